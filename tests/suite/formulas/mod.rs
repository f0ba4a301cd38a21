//! The formula engines against a naive reading of the definitions.

mod chains;
mod comparison;
mod naive;
mod satisfaction;
mod strategy;
