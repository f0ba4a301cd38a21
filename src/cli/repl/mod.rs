//! The interactive prompt.
//!
//! An *entry* is the lines that run together: a statement with its continuations, or a paste. A *command* is a line
//! that starts with a colon. `prompt` reads both through the `editor`. The `workspace` holds the names, and its
//! `transcript` is what has run without error, which `:save` writes as a script.

mod commands;
mod editor;
mod help;
mod listing;
mod prompt;
mod transcript;
mod typing;
mod workspace;

pub use prompt::run;
