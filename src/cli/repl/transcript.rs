//! What has been run at the prompt, and saving it as a script.
//!
//! A script differs from the prompt in two ways: its paths start from its own folder, and it has no last value, `_`.
//! So a passage records where its paths stand, and whether it sets or uses that value.

use crate::host::Storage;
use crate::interpreter::Session;
use crate::syntax::tree::{Form, Statement};
use crate::syntax::{Source, Span, Spanned};
use crate::value::source;
use crate::{Error, Result};
use rustc_hash::FxHashMap;
use std::path::{Component, Path, PathBuf};

/// The name of the last value.
pub const LAST: &str = "_";

#[derive(Default)]
pub struct Transcript {
    pub passages: Vec<Passage>,
    /// What `:save` last wrote to each file.
    saved: FxHashMap<PathBuf, String>,
}

/// A statement with the comments before it, or comments alone.
#[derive(Default)]
pub struct Passage {
    text: String,
    /// Where the statement starts in the text.
    start: usize,
    pub declared: Option<String>,
    /// The paths in the text, and where they lead from the working folder.
    paths: Vec<(Span, PathBuf)>,
    uses_last: bool,
    /// Whether it prints a value or learns one, which is then the last value.
    sets_last: bool,
}

impl Passage {
    pub fn remark(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// The text from `from` to the end of a statement that is about to run in this session.
    pub fn new(statement: &Spanned<Statement>, source: &Source, from: usize, session: &Session) -> Self {
        let placed = |path: Spanned<String>| {
            (path.span.start - from..path.span.end - from, session.context().folder.join(path.node))
        };
        let mut paths: Vec<_> = session.paths_in(&statement.node).into_iter().map(placed).collect();
        paths.sort_by_key(|(span, _)| span.start);
        let mut expressions = statement.node.all_expressions();
        Self {
            text: source.slice(&(from..statement.span.end)).to_owned(),
            start: statement.span.start - from,
            declared: statement.node.declared().map(|name| name.node.clone()),
            paths,
            uses_last: expressions.any(|expression| matches!(&expression.node, Form::Name(name) if name == LAST))
                || matches!(&statement.node, Statement::Use(name) if name.node == LAST),
            sets_last: matches!(statement.node, Statement::Print(_) | Statement::Learn { .. }),
        }
    }

    /// The passage in a script that stands in `folder`. A script has no last value unless it names one.
    fn written(&self, folder: &Path, names_last: bool) -> Result<String> {
        let mut text = self.text.clone();
        for (span, path) in self.paths.iter().rev() {
            let path = seen_from(folder, path)?;
            text.replace_range(span.clone(), &source::text(&path.to_string_lossy()));
        }
        match &self.declared {
            _ if !names_last => {}
            Some(name) => text += &format!("; let {LAST} = {name}"),
            None => text = format!("{}let {LAST} = {}; {LAST}", &text[..self.start], &text[self.start..]),
        }
        Ok(text)
    }
}

impl Transcript {
    fn script(&self, folder: &Path) -> Result<String> {
        let mut texts = Vec::new();
        // Going backwards, whether a later passage uses the last value as it stands here.
        let mut is_last_used = false;
        for passage in self.passages.iter().rev() {
            texts.push(passage.written(folder, is_last_used && passage.sets_last)?);
            let replaces_last = passage.sets_last || passage.declared.as_deref() == Some(LAST);
            is_last_used = passage.uses_last || is_last_used && !replaces_last;
        }
        Ok(texts.into_iter().rev().collect::<String>().trim().to_owned() + "\n")
    }

    /// Writes a new file, or one that holds just what an earlier `:save` put there.
    pub fn save(&mut self, path: &Path, storage: &Storage) -> Result<()> {
        if self.passages.iter().all(|passage| passage.text.trim().is_empty()) {
            return Err(Error::new("there is nothing to save yet").with_help("enter a statement first"));
        }
        let real = resolved(path)?;
        let is_ours =
            |saved: &String| real.is_file() && std::fs::read(&real).is_ok_and(|held| held == saved.as_bytes());
        if path.symlink_metadata().is_ok() && !self.saved.get(&real).is_some_and(is_ours) {
            return Err(Error::new(format!("{} exists already, and `:save` would lose what it holds", path.display()))
                .with_help("choose another name, or remove the file first"));
        }
        let script = self.script(real.parent().unwrap_or(&real))?;
        storage.write(path, &script)?;
        self.saved.insert(real, script);
        Ok(())
    }
}

/// The whole path, with the links among its folders followed, so that `..` leads where it seems to.
fn resolved(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let folder = whole.parent().and_then(|folder| folder.canonicalize().ok());
    Ok(folder.zip(whole.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(whole))
}

/// A path of the working folder as a script in `folder` must write it.
fn seen_from(folder: &Path, path: &Path) -> Result<PathBuf> {
    if path.is_absolute() || std::env::current_dir()? == folder {
        return Ok(path.to_owned());
    }
    let target = resolved(path)?;
    let shared = folder.components().zip(target.components()).take_while(|(ours, theirs)| ours == theirs).count();
    let upward = folder.components().skip(shared).map(|_| Component::ParentDir);
    Ok(upward.chain(target.components().skip(shared)).collect())
}
