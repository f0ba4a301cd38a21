//! A session: the names and the current alphabet that statements build up.

use crate::alphabet::BUILTIN_ALPHABETS;
use crate::host::Storage;
use crate::syntax::{Source, parse};
use crate::value::{Context, Names, Outcome, Value};
use crate::watch::{MAX_NESTING, with_room_to_nest};
use crate::{Error, ErrorKind, Place, Result, Watch, builtins, files, phrase};
use std::path::{Path, PathBuf};

/// Takes each outcome as it comes, with the place of its statement.
pub type Sink<'a> = &'a mut dyn FnMut(Outcome, &Place) -> Result<()>;

/// Cloning a session copies only its list of names, so a REPL can try a line on a clone.
#[derive(Clone, Default)]
pub struct Session {
    pub(super) names: Names,
    pub(super) context: Context,
    /// The files that have been run to their end.
    finished: Vec<PathBuf>,
    /// The files that are being run, outermost first.
    running: Vec<PathBuf>,
}

impl Session {
    pub fn new(watch: Watch) -> Self {
        Self::with_storage(watch, Storage::default())
    }

    /// A session whose files are those of this storage, and not the disk's.
    pub fn with_storage(watch: Watch, storage: Storage) -> Self {
        Self { context: Context { watch, storage, ..Context::default() }, ..Self::default() }
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The value of a user's name, or else of a built-in alphabet's.
    pub fn lookup(&self, name: &str) -> Result<Value> {
        let known = self.names.get(&syntax_name(name)).cloned();
        known.or_else(|| crate::alphabet::builtin(name).map(Value::Alphabet)).ok_or_else(|| self.unknown_name(name))
    }

    /// Whether a name stands for a function or a built-in.
    pub(super) fn is_callable(&self, name: &str) -> bool {
        self.names.get(name).map_or(builtins::find(name).is_some(), |value| matches!(value, Value::Function(_)))
    }

    /// Gives a value a name, replacing any earlier one.
    pub fn define(&mut self, name: &str, value: Value) {
        self.names.insert(name.to_owned(), value);
    }

    /// Takes on another session's names, except those that would hide a built-in or a built-in alphabet.
    pub fn adopt_names(&mut self, other: &Self) {
        for (name, value) in &other.names {
            let is_built_in = builtins::find(name).is_some() || BUILTIN_ALPHABETS.contains(&name.as_str());
            if !is_built_in {
                self.define(name, value.clone());
            }
        }
    }

    fn unknown_name(&self, name: &str) -> Error {
        if let Some(builtin) = builtins::find(name) {
            return Error::new(format!("`{name}` is a built-in, and needs brackets")).with_help(builtin.usage());
        }
        let alphabet = self.context.alphabet.as_ref();
        let known = self.names.keys().map(String::as_str).chain(builtins::all().map(|builtin| builtin.name));
        let help = if alphabet.is_some_and(|alphabet| alphabet.symbol(name).is_some()) {
            format!("a symbol stands in a pattern, `<{name}>`, a class, `class {{{name}}}`, or a word, `\"{name}\"`")
        } else if ["successor", "precedence", "boundaries"].contains(&name) {
            format!("a signature is written `signature {{ {name}, … }}`")
        } else if alphabet.is_some_and(|alphabet| alphabet.feature(name).is_some()) {
            format!("a feature stands in a bundle, `[+{name}]`, or a text, `\"{name}\"`")
        } else if let Some(meant) = phrase::nearest(name, known) {
            format!("did you mean `{meant}`?")
        } else {
            format!("declare it first, as in `let {name} = …`; a word needs quotes: `\"{name}\"`")
        };
        Error::new(format!("there is no name `{name}`")).with_help(help)
    }

    /// Runs a script, whose paths are relative to `folder`. It stops at the first error.
    pub fn run(&mut self, source: &Source, folder: &Path, sink: Sink<'_>) -> Result<()> {
        let outer = std::mem::replace(&mut self.context.folder, folder.to_owned());
        let result =
            with_room_to_nest(|| parse(source)?.iter().try_for_each(|statement| self.execute(statement, source, sink)));
        self.context.folder = outer;
        result
    }

    pub(super) fn read_text(&self, path: &Path) -> Result<String> {
        files::read_text(files::Source::file(&self.context.storage, path))
    }

    pub fn run_file(&mut self, path: &Path, sink: Sink<'_>) -> Result<()> {
        let source = Source::new(&path.to_string_lossy(), self.read_text(path)?);
        let file = self.context.storage.identity(path);
        if self.running.contains(&file) {
            let cycle = self.running.iter().skip_while(|running| **running != file).chain([&file]);
            let names: Vec<_> = cycle.map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
            return Err(Error::new(format!("this import is a cycle: {}", names.join(" imports ")))
                .with_help("move what the files share into a third file"));
        }
        if self.running.len() > MAX_NESTING {
            return Err(Error::of_kind(
                ErrorKind::Limit,
                format!("imports are nested deeper than the limit of {MAX_NESTING} levels"),
            ));
        }
        self.running.push(file);
        let result = self.run(&source, path.parent().unwrap_or(Path::new("")), sink);
        let file = self.running.pop();
        self.finished.extend(file.filter(|_| result.is_ok()));
        result
    }

    /// Runs a file unless it has been run, passing on only its failed checks and assertions.
    pub fn import(&mut self, path: &Path, sink: Sink<'_>) -> Result<()> {
        if self.finished.contains(&self.context.storage.identity(path)) {
            return Ok(());
        }
        self.run_file(path, &mut |outcome, place| if outcome.is_failure() { sink(outcome, place) } else { Ok(()) })
    }
}

pub(super) fn syntax_name(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}
