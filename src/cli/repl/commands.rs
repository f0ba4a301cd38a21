//! The commands that start with a colon.

use crate::Error;
use crate::phrase::nearest;
use std::path::PathBuf;

/// Each command's name, its argument, and what it does.
pub const COMMANDS: [(&str, &str, &str); 7] = [
    ("help", "[TOPIC]", "explains a statement, operator or built-in, with an example"),
    ("list", "", "lists your names"),
    ("load", "FILE", "runs a script and keeps its names"),
    ("reload", "", "runs the loaded scripts again, as they are now"),
    ("save", "FILE", "writes what has run without error as a new script"),
    ("time", "[STATEMENT]", "times a statement; alone, turns timing of each on or off"),
    ("quit", "", "leaves, as Ctrl-D does"),
];

/// A command's name and argument, if the line is one. No line of a script starts with a colon.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let command = line.trim().strip_prefix(':')?;
    let (name, argument) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let name = match name {
        "h" | "?" => "help",
        "l" => "load",
        "r" => "reload",
        "t" => "time",
        "q" | "exit" => "quit",
        _ => name,
    };
    Some((name, argument.trim()))
}

/// A command's file, with or without quotes. `~/` is the home folder, as in a shell.
pub fn path_of(argument: &str) -> PathBuf {
    let unquoted = |quote| argument.strip_prefix(quote)?.strip_suffix(quote);
    let path = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(argument);
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The error for a command that does not exist, or has the wrong argument.
pub fn misuse(name: &str) -> Error {
    if let Some((_, argument, _)) = COMMANDS.iter().find(|(known, ..)| *known == name) {
        let fault = if argument.is_empty() { "takes nothing after it" } else { "needs a file" };
        return Error::new(format!("`:{name}` {fault}")).with_help(format!(":{name} {argument}"));
    }
    let meant = nearest(name, COMMANDS.map(|(name, ..)| name));
    Error::new(format!("there is no command `:{name}`"))
        .with_help(meant.map_or_else(|| "`:help` lists them".to_owned(), |meant| format!("did you mean `:{meant}`?")))
}
