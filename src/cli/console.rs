//! Where results and errors go, and the exit status that they add up to.

use super::arguments::Job;
use super::progress::Progress;
use crate::host::Storage;
use crate::interpreter::Session;
use crate::report::{diagnostic, outcome, terminal};
use crate::syntax::Source;
use crate::value::{Context, Outcome, Value};
use crate::{Error, ErrorKind, Place, Result, Watch, files};
use std::cell::Cell;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

/// The width of a terminal that does not tell its own.
const USUAL_WIDTH: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Held = 0,
    Failed = 1,
    Error = 2,
}

pub struct Console {
    pub json: bool,
    pub watch: Watch,
    pub storage: Storage,
    /// The worst so far.
    pub status: Status,
    progress: Arc<Progress>,
    is_output_closed: Cell<bool>,
}

/// Whether to colour what is written to this stream.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    stream.is_terminal() && !is_dumb && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn terminal_width() -> usize {
    terminal_size::terminal_size().map_or(USUAL_WIDTH, |(width, _)| width.0.into())
}

impl Console {
    pub fn new(json: bool, limit: f64) -> Self {
        let progress = Arc::new(Progress::new());
        let watch = Watch::default().scaled(limit).raised_by("`--limit 10`").telling(progress.clone());
        Self {
            json,
            watch,
            storage: Storage::default(),
            status: Status::Held,
            progress,
            is_output_closed: Cell::new(false),
        }
    }

    pub fn session(&self) -> Session {
        Session::with_storage(self.watch.clone(), self.storage.clone())
    }

    /// The script in a file, or else on standard input.
    pub fn read_script(&self, path: Option<&Path>) -> Result<Source> {
        let from = match path {
            Some(path) => files::Source::file(&self.storage, path),
            None => files::Source::standard_input(&self.storage),
        };
        Ok(Source::new(&from.name(), files::read_text(from)?))
    }

    /// Removes the progress bar, once work has ended without printing.
    pub fn end_progress(&self) {
        self.progress.clear();
    }

    /// Prints lines on standard output. Once its reader has gone, as `head` does, they are dropped and the work goes
    /// on: a later statement may still save a file or fail.
    pub fn print(&self, text: &str) -> Result<()> {
        self.progress.clear();
        match writeln!(std::io::stdout().lock(), "{text}") {
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => self.is_output_closed.set(true),
            written => written?,
        }
        Ok(())
    }

    pub fn is_output_closed(&self) -> bool {
        self.is_output_closed.get()
    }

    /// Prints lines on standard error.
    pub fn tell(&self, text: &str) {
        self.progress.clear();
        // With standard error closed there is nobody to tell.
        let _ = writeln!(std::io::stderr(), "{text}");
    }

    fn count(&mut self, outcome: &Outcome) {
        self.status = self.status.max(if outcome.is_failure() { Status::Failed } else { Status::Held });
    }

    pub fn show(&mut self, result: &Outcome, place: Option<&Place>) -> Result<()> {
        self.count(result);
        let text = if self.json {
            outcome::json(result, place).to_string()
        } else if std::io::stdout().is_terminal() {
            terminal::text(result, place, terminal_width())
        } else {
            outcome::text(result, place)
        };
        self.print(&text)?;
        // A pipeline hides the exit status, so a failure that nobody reads would go unnoticed.
        if result.is_failure() && self.is_output_closed() {
            self.tell(&text);
        }
        Ok(())
    }

    /// Reports an error. A stream that stops because its reader has gone is no fault.
    pub fn fail(&mut self, error: &Error) {
        if error.kind() == ErrorKind::ClosedPipe {
            return;
        }
        self.status = Status::Error;
        let colour = wants_colour(&std::io::stderr());
        self.tell(&if self.json { diagnostic::json(error).to_string() } else { diagnostic::text(error, colour) });
    }

    /// Runs a job's script quietly, and gives the value that it names with the context for its data.
    pub fn load(&mut self, job: &Job) -> Result<(Value, Context)> {
        let mut session = self.session();
        session.import(&job.script, &mut |failure, place| {
            self.count(&failure);
            self.tell(&outcome::text(&failure, Some(place)));
            Ok(())
        })?;
        let value = session.lookup(&job.name).map_err(|_| unknown_name(job, &session))?;
        let context = session.context().meeting([&value])?;
        Ok((value, context))
    }
}

fn unknown_name(job: &Job, session: &Session) -> Error {
    let usable = session
        .names()
        .iter()
        .filter(|(_, value)| matches!(value, Value::Formula(_) | Value::Function(_) | Value::Weights(_)));
    let names = crate::phrase::listed(usable.map(|(name, _)| name), 20);
    let help = if names.is_empty() {
        "it declares no formula or rule".to_owned()
    } else {
        format!("its formulas and rules are {names}")
    };
    Error::new(format!("{} has no name `{}`", job.script.display(), job.name)).with_help(help)
}
