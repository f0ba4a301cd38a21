//! The commands that start with a colon.

use super::{Repl, help};
use crate::assist::summary;
use crate::cli::console::terminal_width;
use crate::phrase::{aligned, nearest};
use crate::value::Value;
use crate::{Error, Result};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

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
    path.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

impl Repl<'_> {
    pub(super) fn command(&mut self, name: &str, argument: &str) -> Result<()> {
        match (name, argument.is_empty()) {
            ("help", _) => self.console.print(&help::text(argument)?)?,
            ("list", true) => self.console.print(&self.list())?,
            ("load", false) => self.workspace.load(path_of(argument), self.console)?,
            ("reload", true) => self.workspace.reload(self.console)?,
            ("save", false) => {
                self.workspace.transcript.save(&path_of(argument), &self.console.storage)?;
                self.console.tell(&format!("saved {}", path_of(argument).display()));
            }
            ("time", true) => {
                self.is_timing = !self.is_timing;
                self.console.tell(if self.is_timing { "timing is on" } else { "timing is off" });
            }
            ("quit", true) => self.is_over = true,
            _ => return Err(misuse(name)),
        }
        Ok(())
    }

    fn list(&self) -> String {
        let session = self.workspace.session();
        let row = |(name, value): (&String, &Value)| {
            let current = session.context().alphabet.as_ref();
            let is_current = matches!(value, Value::Alphabet(own) if current.is_some_and(|current| std::sync::Arc::ptr_eq(own, current)));
            vec![name.clone(), value.noun().to_owned(), summary(value) + if is_current { " (current)" } else { "" }]
        };
        let rows: Vec<Vec<String>> = session.names().iter().map(row).collect();
        if rows.is_empty() {
            return "no names yet".to_owned();
        }
        let width = terminal_width();
        aligned(&rows, "  ").lines().map(|line| clipped(line, width)).collect::<Vec<_>>().join("\n")
    }
}

fn misuse(name: &str) -> Error {
    if let Some((_, argument, _)) = COMMANDS.iter().find(|(known, ..)| *known == name) {
        let fault = if argument.is_empty() { "takes nothing after it" } else { "needs a file" };
        return Error::new(format!("`:{name}` {fault}")).with_help(format!(":{name} {argument}"));
    }
    let meant = nearest(name, COMMANDS.map(|(name, ..)| name));
    Error::new(format!("there is no command `:{name}`"))
        .with_help(meant.map_or_else(|| "`:help` lists them".to_owned(), |meant| format!("did you mean `:{meant}`?")))
}

fn clipped(line: &str, width: usize) -> String {
    if line.width() <= width {
        return line.to_owned();
    }
    let ends = line.char_indices().map(|(end, _)| end);
    format!("{}…", &line[..ends.take_while(|&end| line[..end].width() < width).last().unwrap_or(0)])
}
