//! Dependent features: what else changes, under the IPA, when a rule writes one feature.

mod rows;
mod wish;

pub(super) use wish::{Dependents, Value};
