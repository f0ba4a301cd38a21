//! Automata, their classes and their files.

mod att;
mod classes;
mod commands;
mod compiling;
mod definitions;
mod expressible;
mod function_classes;
mod kernel;
mod mlregtest;
mod operations;
mod random;
mod regular;
mod witnesses;
