//! Learning from a natural word list: `maxent()`, `maxent(f)` and `constraints()`.
//!
//! A *constraint* is a pattern of classes, and a *model* gives each constraint a weight, so that a word is as likely
//! among those of its length as exp(−penalty) says. The learners have one score, generators of candidates, and one
//! search:
//!
//! - `score` says what a candidate would add to the likelihood, from how often the words have it and how often the
//!   model expects it, and takes off the length of its description.
//! - `generators` lists *families* of candidates. Each `family` counts all its members in one `grid`, and finds the
//!   best of them slot by slot.
//! - `search` takes the best candidates in a `round`, has `fit` weigh the `model` again, and repeats.
//!
//! [`grammar`] writes out the model, and [`bans`] those of its constraints that hardly any word breaks. [`given`]
//! weighs the user's own constraints with the same fitting.

pub mod bans;
mod constraint;
mod family;
mod fit;
mod generators;
pub mod given;
pub mod grammar;
mod grid;
mod memory;
mod model;
mod round;
mod sample;
mod score;
mod search;
mod tiers;
mod trellis;
mod writing;
