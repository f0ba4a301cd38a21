//! The names at the prompt. Work is done on a copy, so that an error or Ctrl-C changes nothing.

use super::transcript::{Step, Transcript};
use crate::cli::console::Console;
use crate::interpreter::Session;
use crate::syntax::tokens::{Kind, Lexer};
use crate::syntax::{Source, is_unfinished, parse};
use crate::value::Outcome;
use crate::{Error, Result};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// The name of the last value.
pub const LAST: &str = "_";

pub struct Workspace {
    session: Session,
    pub transcript: Transcript,
    /// What `:reload` runs, also the scripts that failed.
    scripts: Vec<PathBuf>,
    /// The names that came from those scripts.
    loaded: FxHashSet<String>,
    /// The length of the transcript after the last statement that was typed.
    typed_steps: usize,
    previous: Option<Previous>,
}

/// The last statement, which the next line may turn out to continue.
struct Previous {
    text: String,
    /// The session, and the length of the transcript, before it.
    session: Session,
    steps: usize,
}

/// A text that has been run on a copy of a session.
struct Trial {
    session: Session,
    steps: Vec<Step>,
    /// The session before the last statement, and where that statement's step starts in the text.
    before_last: Option<(Session, usize)>,
}

impl Workspace {
    pub fn new(session: Session) -> Self {
        let (transcript, loaded) = Default::default();
        Self { session, transcript, scripts: Vec::new(), loaded, typed_steps: 0, previous: None }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The statement that a text goes on with, as when it starts with `and`.
    fn continued(&self, text: &str) -> Option<&Previous> {
        let tokens = Lexer::default().read(text);
        let first = tokens.iter().find(|token| token.kind != Kind::Comment)?;
        // A word that starts no statement, but can follow a value.
        let word = &text[first.span.clone()];
        let is_negative_number = word == "-" && text[first.span.end..].starts_with(|next: char| next.is_ascii_digit());
        let joins = !is_negative_number && !is_unfinished(word) && is_unfinished(&format!("x\n{word}"));
        self.previous.as_ref().filter(|_| joins || matches!(word, "from" | "against"))
    }

    /// The text, behind the statement that it continues.
    pub fn in_full<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.continued(text).map_or(Cow::Borrowed(text), |previous| Cow::Owned(previous.text.clone() + text))
    }

    /// Keeps blank lines or comments, after which the last statement may still go on.
    pub fn pass_over(&mut self, text: &str) {
        self.transcript.steps.push(Step::remark(text));
        self.previous.iter_mut().for_each(|previous| previous.text += text);
    }

    /// Runs lines that were typed or pasted.
    pub fn enter(&mut self, text: &str, console: &mut Console) -> Result<()> {
        let source = Source::new("input", self.in_full(text));
        let continued = self.continued(text).map(|previous| (previous.session.clone(), previous.steps));
        let is_new = continued.is_none();
        let (session, steps) = continued.unwrap_or_else(|| (self.session.clone(), self.transcript.steps.len()));
        let trial = match try_on(session.clone(), &source, console) {
            Ok(trial) => trial,
            Err(error) => {
                // The rest of a statement that failed must not join the one before it.
                if is_new {
                    self.previous = Some(Previous { text: source.text, session, steps });
                }
                return Err(error);
            }
        };
        let Some((before, start)) = trial.before_last else {
            self.pass_over(text);
            self.typed_steps = self.transcript.steps.len();
            return Ok(());
        };
        for name in trial.steps.iter().filter_map(|step| step.declared.as_ref()) {
            self.loaded.remove(name);
        }
        self.session = trial.session;
        self.transcript.steps.truncate(steps);
        self.transcript.steps.extend(trial.steps);
        self.typed_steps = self.transcript.steps.len();
        // The last step is what follows the last statement.
        let steps = self.typed_steps - 2;
        self.previous = Some(Previous { text: source.text[start..].to_owned(), session: before, steps });
        Ok(())
    }

    /// Runs a script, and adds it to those that `:reload` runs.
    pub fn load(&mut self, script: PathBuf, console: &mut Console) -> Result<()> {
        if script.is_file() {
            self.scripts.retain(|earlier| *earlier != script);
            self.scripts.push(script.clone());
        }
        self.run_scripts(self.session.clone(), &[script], console)
    }

    /// Runs the scripts and their imports again. Names that they no longer declare go; typed ones stay.
    pub fn reload(&mut self, console: &mut Console) -> Result<()> {
        if self.scripts.is_empty() {
            return Err(Error::new("no script has been loaded").with_help("load one with `:load FILE`"));
        }
        let unused = self.typed_steps..self.transcript.steps.len();
        self.run_scripts(self.session.keeping(|name| !self.loaded.contains(name)), &self.scripts.clone(), console)?;
        // No typed statement rests on these versions of the scripts.
        self.transcript.steps.drain(unused);
        Ok(())
    }

    fn run_scripts(&mut self, mut session: Session, scripts: &[PathBuf], console: &mut Console) -> Result<()> {
        // A script that saves a file and reads it back can run again. Other inputs stay protected.
        console.storage.forget_saved_inputs();
        let (mut steps, kept) = (Vec::new(), session.names().len());
        for script in scripts {
            let source = console.read_script(Some(script))?;
            session.set_folder(script.parent().unwrap_or(Path::new("")));
            let trial = try_on(session, &source, console)?;
            steps.push(Step::remark(&format!("// From {:?}:\n", source.name)));
            steps.extend(trial.steps);
            steps.push(Step::remark("\n"));
            session = trial.session;
        }
        session.set_folder(Path::new(""));
        self.loaded.extend(session.names().keys().skip(kept).cloned());
        self.loaded.extend(steps.iter().filter_map(|step| step.declared.clone()));
        self.transcript.steps.extend(steps);
        (self.session, self.previous) = (session, None);
        Ok(())
    }
}

fn try_on(session: Session, source: &Source, console: &mut Console) -> Result<Trial> {
    let statements = parse(source)?;
    let (mut trial, mut done) = (Trial { session, steps: Vec::new(), before_last: None }, 0);
    for (index, statement) in statements.iter().enumerate() {
        if index + 1 == statements.len() {
            trial.before_last = Some((trial.session.clone(), done));
        }
        trial.steps.push(Step::new(statement, source, done, &trial.session));
        done = statement.span.end;
        let mut last = None;
        trial.session.execute(statement, source, &mut |outcome, place| {
            match &outcome {
                Outcome::Printed(value) => last = Some(value.clone()),
                Outcome::Learned { learned, .. } => last = Some(learned.value.clone()),
                Outcome::Checked(_) | Outcome::Refuted { .. } => {}
            }
            console.show(&outcome, Some(place))
        })?;
        last.into_iter().for_each(|value| trial.session.define(LAST, value));
    }
    console.watch.check()?;
    trial.steps.push(Step::remark(&source.text[done..]));
    Ok(trial)
}
