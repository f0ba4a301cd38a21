//! The formula engines against a naive reading of the definitions.

mod chains;
mod comparison;
pub mod naive;
mod satisfaction;
mod strategy;
