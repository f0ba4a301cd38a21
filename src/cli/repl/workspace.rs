//! The names at the prompt. Work is done on a copy, so that an error or Ctrl-C changes nothing.
//!
//! A statement runs as soon as it is whole, but the next line may start with `and` and *continue* it. The two then run
//! as one, on the session as it was before the first.

use super::transcript::{LAST, Passage, Transcript};
use crate::cli::console::Console;
use crate::interpreter::Session;
use crate::syntax::tokens::{Kind, Lexer};
use crate::syntax::{Source, is_unfinished, parse};
use crate::value::Outcome;
use crate::{Error, Result};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub struct Workspace {
    session: Session,
    pub transcript: Transcript,
    /// What `:reload` runs, also the scripts that failed.
    scripts: Vec<PathBuf>,
    /// The names that came from those scripts.
    loaded: FxHashSet<String>,
    /// The length of the transcript after the last statement that was typed.
    typed_passages: usize,
    previous: Option<Previous>,
}

/// The last statement, which the next line may turn out to continue.
struct Previous {
    text: String,
    /// The session, and the length of the transcript, before it.
    session: Session,
    passages: usize,
}

/// A text that has been run on a copy of a session.
struct Trial {
    session: Session,
    passages: Vec<Passage>,
    /// The session before the last statement, and where that statement's passage starts in the text.
    before_last: Option<(Session, usize)>,
}

impl Workspace {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            transcript: Transcript::default(),
            scripts: Vec::new(),
            loaded: FxHashSet::default(),
            typed_passages: 0,
            previous: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The statement that a text goes on with, as when it starts with `and`.
    fn continued(&self, text: &str) -> Option<&Previous> {
        let tokens = Lexer::default().read(text);
        let first = tokens.iter().find(|token| token.kind != Kind::Comment)?;
        let word = &text[first.span.clone()];
        // Such a word starts no statement, but can follow a value.
        let joins = !is_unfinished(word) && is_unfinished(&format!("x\n{word}"));
        self.previous.as_ref().filter(|_| joins || matches!(word, "from" | "against"))
    }

    /// The text, behind the statement that it continues.
    pub fn in_full<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.continued(text).map_or(Cow::Borrowed(text), |previous| Cow::Owned(previous.text.clone() + text))
    }

    /// Keeps blank lines or comments, after which the last statement may still go on.
    pub fn pass_over(&mut self, text: &str) {
        self.transcript.passages.push(Passage::remark(text));
        self.previous.iter_mut().for_each(|previous| previous.text += text);
    }

    /// Runs lines that were typed or pasted.
    pub fn enter(&mut self, text: &str, console: &mut Console) -> Result<()> {
        let source = Source::new("input", self.in_full(text));
        let continued = self.continued(text).map(|previous| (previous.session.clone(), previous.passages));
        let is_new = continued.is_none();
        let (session, passages) = continued.unwrap_or_else(|| (self.session.clone(), self.transcript.passages.len()));
        let trial = match try_on(session.clone(), &source, console) {
            Ok(trial) => trial,
            Err(error) => {
                // The rest of a statement that failed must not join the one before it.
                if is_new {
                    self.previous = Some(Previous { text: source.text, session, passages });
                }
                return Err(error);
            }
        };
        let Some((before, start)) = trial.before_last else {
            self.pass_over(text);
            self.typed_passages = self.transcript.passages.len();
            return Ok(());
        };
        for name in trial.passages.iter().filter_map(|passage| passage.declared.as_ref()) {
            self.loaded.remove(name);
        }
        self.session = trial.session;
        self.transcript.passages.truncate(passages);
        self.transcript.passages.extend(trial.passages);
        self.typed_passages = self.transcript.passages.len();
        // The last passage is what follows the last statement.
        let passages = self.typed_passages - 2;
        self.previous = Some(Previous { text: source.text[start..].to_owned(), session: before, passages });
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
        let unused = self.typed_passages..self.transcript.passages.len();
        let typed_names = self.session.keeping(|name| !self.loaded.contains(name));
        self.run_scripts(typed_names, &self.scripts.clone(), console)?;
        // No typed statement rests on these versions of the scripts.
        self.transcript.passages.drain(unused);
        Ok(())
    }

    fn run_scripts(&mut self, mut session: Session, scripts: &[PathBuf], console: &mut Console) -> Result<()> {
        // A script that saves a file and reads it back can run again. Other inputs stay protected.
        console.storage.forget_saved_inputs();
        let mut passages = Vec::new();
        let kept = session.names().len();
        for script in scripts {
            let source = console.read_script(Some(script))?;
            session.set_folder(script.parent().unwrap_or(Path::new("")));
            let trial = try_on(session, &source, console)?;
            passages.push(Passage::remark(&format!("// From {:?}:\n", source.name)));
            passages.extend(trial.passages);
            passages.push(Passage::remark("\n"));
            session = trial.session;
        }
        session.set_folder(Path::new(""));
        self.loaded.extend(session.names().keys().skip(kept).cloned());
        self.loaded.extend(passages.iter().filter_map(|passage| passage.declared.clone()));
        self.transcript.passages.extend(passages);
        (self.session, self.previous) = (session, None);
        Ok(())
    }
}

fn try_on(session: Session, source: &Source, console: &mut Console) -> Result<Trial> {
    let statements = parse(source)?;
    let mut trial = Trial { session, passages: Vec::new(), before_last: None };
    // Where the last passage ended.
    let mut done = 0;
    for (index, statement) in statements.iter().enumerate() {
        if index + 1 == statements.len() {
            trial.before_last = Some((trial.session.clone(), done));
        }
        trial.passages.push(Passage::new(statement, source, done, &trial.session));
        done = statement.span.end;
        let mut last = None;
        trial.session.execute(statement, source, &mut |outcome, place| {
            match &outcome {
                Outcome::Printed(value, _) => last = Some(value.clone()),
                Outcome::Learned { learned, .. } => last = Some(learned.value.clone()),
                Outcome::Checked(_) | Outcome::Refuted { .. } => {}
            }
            console.show(&outcome, Some(place))
        })?;
        if let Some(value) = last {
            trial.session.define(LAST, value);
        }
    }
    console.watch.check()?;
    trial.passages.push(Passage::remark(&source.text[done..]));
    Ok(trial)
}
