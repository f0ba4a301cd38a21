//! Rules, transducers and SOSFIA.

mod commands;
mod definition;
mod foma;
mod forms;
mod learning;
mod machines;
mod random;
mod relations;
mod rules;
mod wild;
