//! The line editor, and its history across runs.

use super::typing::TypingAids;
use crate::cli::console::{Console, wants_colour};
use crate::interpreter::Session;
use crate::syntax::tokens::Lexer;
use crate::{Error, Result};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{
    Behavior, Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Event, EventContext, EventHandler,
    KeyEvent, RepeatCount,
};
use std::io::{ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const HISTORY_ENTRIES: usize = 2000;
/// Nobody types two keys as fast as this.
const PASTE_PACE: Duration = Duration::from_millis(15);

pub enum Input {
    /// One line, or several that were pasted or recalled.
    Lines(String),
    Interrupted,
    Garbled,
    Ended,
}

pub struct Editor {
    lines: rustyline::Editor<TypingAids, FileHistory>,
    /// None once it has proved useless.
    history: Option<PathBuf>,
}

fn unusable(error: ReadlineError) -> Error {
    Error::new(format!("cannot read from the terminal: {error}"))
}

/// `CNPL_HISTORY`, or none if that is empty; by default a file in the user's folder for state.
fn history_file() -> Option<PathBuf> {
    if let Some(chosen) = std::env::var_os("CNPL_HISTORY") {
        return (!chosen.is_empty()).then(|| chosen.into());
    }
    let state = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let state = state.or_else(|| std::env::home_dir().map(|home| home.join(".local/state")))?;
    Some(state.join("cnpl/history"))
}

impl Editor {
    /// Only someone at a terminal gets a history.
    pub fn new(is_attended: bool) -> Result<Self> {
        // With the results in a file or pipe, the prompt still belongs on the terminal.
        let is_redirected = is_attended && !std::io::stdout().is_terminal();
        let config = Config::builder()
            .max_history_size(HISTORY_ENTRIES)
            .map_err(unusable)?
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .color_mode(if wants_colour(&std::io::stdin()) { ColorMode::Enabled } else { ColorMode::Disabled })
            .behavior(if is_redirected { Behavior::PreferTerm } else { Behavior::Stdio });
        let mut lines = rustyline::Editor::with_config(config.build()).map_err(unusable)?;
        lines.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(PastedTabs(Mutex::new(Instant::now())))));
        // rustyline would wait on a pipe, and change the permissions of a device.
        let history = history_file().filter(|file| is_attended && (file.is_file() || !file.exists()));
        if let Some(file) = &history {
            // There is none on the first run, and `remember` tells of any other trouble.
            let _ = lines.load_history(file);
        }
        Ok(Self { lines, history })
    }

    pub fn read(&mut self, prompt: &str, session: &Session, lexer: &Lexer) -> Result<Input> {
        self.lines.set_helper(Some(TypingAids { session: session.clone(), lexer: lexer.clone() }));
        match self.lines.readline(prompt) {
            Ok(text) => Ok(Input::Lines(text)),
            Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => Ok(Input::Interrupted),
            Err(ReadlineError::Eof) => Ok(Input::Ended),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => Ok(Input::Garbled),
            Err(error) => Err(unusable(error)),
        }
    }

    /// Adds an entry to the history at once, so that it outlasts a closed window. rustyline keeps the file private.
    pub fn remember(&mut self, entry: &str, console: &Console) {
        let _ = self.lines.add_history_entry(entry);
        let Some(file) = &self.history else { return };
        let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(ReadlineError::from);
        if let Err(error) = folder.and_then(|()| self.lines.append_history(file)) {
            console.tell(&format!("note: the history cannot be kept in {}: {error}", file.display()));
            self.history = None;
        }
    }
}

/// Makes Tab a space where it cannot be asking for completion: in indentation, and in a paste that the terminal
/// does not bracket. It holds the time of the last key.
struct PastedTabs(Mutex<Instant>);

impl ConditionalEventHandler for PastedTabs {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, context: &EventContext<'_>) -> Option<Cmd> {
        let mut last_key = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_pasted = last_key.elapsed() < PASTE_PACE;
        *last_key = Instant::now();
        let is_indenting =
            || context.line()[..context.pos()].rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
        let is_space = event.get(0) == Some(&KeyEvent::from('\t')) && (is_pasted || is_indenting());
        is_space.then(|| Cmd::Insert(1, "  ".to_owned()))
    }
}
