//! The learners, one module each.

pub mod analysis;
pub mod cnpl;
pub mod evidence;
pub mod expressible;
mod inventory;
pub mod maxent;
mod minimal_sample;
pub mod rules;
pub mod sosfia;
pub mod validation;

pub use minimal_sample::minimal_sample;
