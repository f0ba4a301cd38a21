//! The loop that reads lines, gathers them into entries, and runs entries and commands.

use super::editor::{Editor, Input};
use super::workspace::Workspace;
use super::{commands, help, listing};
use crate::assist::escapes;
use crate::cli::console::{Console, Status};
use crate::phrase::counted;
use crate::syntax::is_unfinished;
use crate::syntax::tokens::Lexer;
use crate::{Error, ErrorKind, Result};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

/// Past this many lines, an open bracket alone shows that an entry goes on. Parsing it for each line would be slow.
const LONG_ENTRY: usize = 40;

struct Repl<'a> {
    console: &'a mut Console,
    workspace: Workspace,
    editor: Editor,
    entry: Entry,
    is_timing: bool,
    is_over: bool,
}

/// The lines so far of a statement that is not finished.
#[derive(Default)]
struct Entry {
    text: String,
    lines: usize,
    lexer: Lexer,
    is_timed: bool,
}

/// Loads the scripts, and reads statements and commands until the user leaves.
pub fn run(scripts: Vec<PathBuf>, console: &mut Console) -> Result<()> {
    let watch = console.watch.clone();
    ctrlc::set_handler(move || watch.set_cancelled(true))
        .map_err(|error| Error::new(format!("cannot listen for Ctrl-C: {error}")))?;
    let is_attended = std::io::stdin().is_terminal();
    if is_attended {
        console.tell(concat!("cnpl ", env!("CARGO_PKG_VERSION"), ". Type :help for help, :quit to leave."));
    }
    let workspace = Workspace::new(console.session());
    let editor = Editor::new(is_attended)?;
    let mut repl = Repl { console, workspace, editor, entry: Entry::default(), is_timing: false, is_over: false };
    for script in scripts {
        repl.attempt(false, |repl| repl.workspace.load(script, repl.console));
    }
    // Piped statements run to their end, as a script's do. Someone at the keyboard would be typing blind.
    while !(repl.is_over || is_attended && repl.console.is_output_closed()) {
        repl.read()?;
    }
    // Freeing the data only delays the exit.
    std::mem::forget(repl.workspace);
    if is_attended {
        console.status = Status::Held;
    }
    Ok(())
}

impl Repl<'_> {
    fn read(&mut self) -> Result<()> {
        let prompt = if self.entry.lines == 0 { "cnpl> " } else { "  ... " };
        match self.editor.read(prompt, self.workspace.session(), &self.entry.lexer)? {
            Input::Lines(text) => self.take(&text),
            Input::Interrupted => self.entry = Entry::default(),
            Input::Garbled => {
                self.entry = Entry::default();
                self.console.fail(&Error::new("this input is not UTF-8").with_help("set the terminal to UTF-8"));
            }
            Input::Ended => {
                self.is_over = self.entry.lines == 0;
                self.run_entry();
            }
        }
        Ok(())
    }

    /// Takes one line, or all the lines of a paste, among which may be commands.
    fn take(&mut self, text: &str) {
        for line in text.split('\n') {
            if self.is_over {
                return;
            }
            match commands::split(line) {
                Some(("time", statement)) if !statement.is_empty() => {
                    self.run_entry();
                    self.entry.is_timed = true;
                    self.entry.push(statement);
                }
                Some((name, argument)) => {
                    self.run_entry();
                    self.editor.remember(line, self.console);
                    self.attempt(false, |repl| repl.command(name, argument));
                }
                None => self.entry.push(line),
            }
        }
        let is_open = self.entry.lines > LONG_ENTRY && self.entry.lexer.is_inside_brackets();
        if !is_open && !is_unfinished(&self.workspace.in_full(&self.entry.text)) {
            self.run_entry();
        }
    }

    fn run_entry(&mut self) {
        let Entry { text, lines, is_timed, .. } = std::mem::take(&mut self.entry);
        if text.trim().is_empty() {
            return self.workspace.pass_over(&text);
        }
        let command = if is_timed { ":time " } else { "" };
        self.editor.remember(&format!("{command}{}", text.trim_end()), self.console);
        if self.attempt(is_timed || self.is_timing, |repl| repl.workspace.enter(&text, repl.console)) {
            return;
        }
        if let Some((name, sign)) = escapes::unexpanded(&text) {
            self.console.tell(&format!("note: Tab after `\\{name}` turns it into {sign}"));
        } else if matches!(text.trim().trim_end_matches("()"), "help" | "?" | "quit" | "exit") {
            self.console.tell("note: commands start with a colon: :help, :quit");
        } else if lines > 1 {
            self.console.tell(&format!("note: these {} changed nothing; ↑ brings them back", counted(lines, "line")));
        }
    }

    fn command(&mut self, name: &str, argument: &str) -> Result<()> {
        match (name, argument.is_empty()) {
            ("help", _) => self.console.print(&help::text(argument)?)?,
            ("list", true) => self.console.print(&listing::names(self.workspace.session()))?,
            ("load", false) => self.workspace.load(commands::path_of(argument), self.console)?,
            ("reload", true) => self.workspace.reload(self.console)?,
            ("save", false) => {
                self.workspace.transcript.save(&commands::path_of(argument), &self.console.storage)?;
                self.console.tell(&format!("saved {}", commands::path_of(argument).display()));
            }
            ("time", true) => {
                self.is_timing = !self.is_timing;
                self.console.tell(if self.is_timing { "timing is on" } else { "timing is off" });
            }
            ("quit", true) => self.is_over = true,
            _ => return Err(commands::misuse(name)),
        }
        Ok(())
    }

    /// Does some work that Ctrl-C may stop, and reports its error. Tells whether it succeeded.
    fn attempt(&mut self, is_timed: bool, work: impl FnOnce(&mut Self) -> Result<()>) -> bool {
        self.console.watch.set_cancelled(false);
        let start = Instant::now();
        let result = work(self);
        self.console.end_progress();
        match &result {
            Err(error) if error.kind() == ErrorKind::Cancelled => self.console.tell("\rinterrupted; nothing changed"),
            Err(error) => self.console.fail(error),
            Ok(()) => {}
        }
        if is_timed {
            self.console.tell(&format!("time: {:.2?}", start.elapsed()));
        }
        result.is_ok()
    }
}

impl Entry {
    fn push(&mut self, line: &str) {
        let line = format!("{line}\n");
        self.lexer.read(&line);
        self.text += &line;
        self.lines += 1;
    }
}
