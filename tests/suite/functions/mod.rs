//! Rules, transducers and SOSFIA.

mod commands;
mod foma;
mod learning;
mod machines;
mod random;
mod relations;
mod rules;
