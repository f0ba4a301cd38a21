//! Checking formulas and functions against the user's data.
//!
//! An item of the data may be *marked* ill-formed. A check passes if a formula accepts, or a function gives, just the
//! items that are not marked. Any other item is a *mismatch*. This folder does the deciding, and fills in the plain
//! reports that [`crate::report`] shows.

mod changes;
mod formula;
pub mod lexicon;
mod matches;
mod page;
mod pairs;
mod subjects;
mod texts;

pub use formula::{Checker, check_formula};
pub use matches::find_matches;
pub use page::{formula_page, function_page};
pub use pairs::{check_pairs, derivation, derivations, ill_formed_given};
pub use subjects::{Mismatches, expect_data, sift};
pub use texts::{TextJudge, scores_of_texts};
