//! The `cnpl` command: its subcommands, the REPL and the language server.

mod apply;
mod arguments;
mod check;
mod console;
mod filter;
mod format;
mod lsp;
mod progress;
mod reading;
mod repl;
mod run;
mod score;
mod scripts;
mod shell;

pub use run::main;
