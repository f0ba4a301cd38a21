//! Automata, their classes and their files.

mod att;
mod classes;
mod commands;
mod compiling;
mod definitions;
mod expressible;
mod kernel;
mod mlregtest;
mod operations;
mod random;
mod witnesses;
