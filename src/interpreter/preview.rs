//! Finding a script's faults without doing its work, for editors.
//!
//! Only *light* expressions are evaluated: literals, operators over them, and the few built-ins that declare
//! something. Nothing is learned, saved or compared. A name whose value would need such work is *unknown*,
//! and whatever depends on it is passed over, so that one fault is reported once.

use super::Session;
use super::evaluate::Evaluator;
use crate::builtins::{Call, Effect};
use crate::host::Storage;
use crate::syntax::tree::{Comparator, Declaration, Expression, Form, Logic, Name, Slot, Statement};
use crate::syntax::{Source, Spanned, parse, without_suffixes};
use crate::value::{FromValue, Value, Word};
use crate::watch::MAX_NESTING;
use crate::{Error, ErrorKind, Place, Result, Watch};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

pub struct Preview {
    session: Session,
    /// Where each name was last declared.
    places: FxHashMap<String, Place>,
    unknown: FxHashSet<String>,
    is_alphabet_unknown: bool,
    /// After an import that failed, any name may exist.
    are_names_unknown: bool,
    /// After a `save`, any file may exist.
    are_files_unknown: bool,
    finished: FxHashSet<PathBuf>,
    running: Vec<PathBuf>,
    faults: Vec<Error>,
}

impl Preview {
    /// The start of the script at this path.
    pub fn new(script: &Path, watch: Watch, storage: Storage) -> Self {
        let running = vec![storage.identity(script)];
        let mut session = Session::with_storage(watch, storage);
        session.set_folder(script.parent().unwrap_or(Path::new("")));
        Self {
            session,
            places: FxHashMap::default(),
            unknown: FxHashSet::default(),
            is_alphabet_unknown: false,
            are_names_unknown: false,
            are_files_unknown: false,
            finished: FxHashSet::default(),
            running,
            faults: Vec::new(),
        }
    }

    /// Every name so far, and the current alphabet. See [`Preview::value`] for the names' values.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// A name's value, if it is known.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.session.names.get(name).filter(|_| !self.unknown.contains(name))
    }

    pub fn place_of(&self, name: &str) -> Option<&Place> {
        self.places.get(name)
    }

    /// The faults so far. The last place of each is in the script itself.
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    /// Passes over a statement that cannot be read, given its first word and the name after it.
    pub fn skip(&mut self, keyword: &str, name: Option<&Name>, source: &Source) {
        self.is_alphabet_unknown |= matches!(keyword, "alphabet" | "features" | "node" | "use" | "import");
        self.are_names_unknown |= keyword == "import";
        name.into_iter().for_each(|name| self.declare(name, false, source));
    }

    pub fn visit(&mut self, statement: &Spanned<Statement>, source: &Source) {
        let expressions = statement.node.expressions();
        match &statement.node {
            Statement::Import(path) => {
                if let Err(error) = self.import(path, source) {
                    self.skip("import", None, source);
                    self.report(source.blame(&path.span, error));
                }
            }
            Statement::Use(name) => {
                let is_known = !self.unknown.contains(&name.node) && self.session.lookup(&name.node).is_ok();
                let is_excused = self.unknown.contains(&name.node) || !is_known && self.are_names_unknown;
                self.is_alphabet_unknown = is_excused || !self.execute(statement, source);
            }
            Statement::Node(_) => {
                self.is_alphabet_unknown = self.is_alphabet_unknown || !self.execute(statement, source)
            }
            Statement::Declare { kind, name, value } => {
                let faults = self.faults.len();
                let is_known =
                    self.inspect(value, source) && self.faults.len() == faults && self.execute(statement, source);
                if matches!(kind, Declaration::Alphabet | Declaration::Features) {
                    self.is_alphabet_unknown = !is_known;
                }
                self.declare(name, is_known, source);
            }
            other => {
                let values: Vec<_> =
                    expressions.iter().map(|expression| self.light_value(expression, source)).collect();
                if let ([Some(subject), _], [_, data]) = (&values[..], &expressions[..]) {
                    self.read_words(data, subject, source);
                }
                other.declared().into_iter().for_each(|name| self.declare(name, false, source));
            }
        }
    }

    fn declare(&mut self, name: &Name, is_known: bool, source: &Source) {
        self.places.insert(name.node.clone(), source.place(&name.span));
        if is_known {
            self.unknown.remove(&name.node);
        } else {
            // Any value will do to make the name exist.
            self.session.define(&name.node, true.into());
            self.unknown.insert(name.node.clone());
        }
    }

    fn execute(&mut self, statement: &Spanned<Statement>, source: &Source) -> bool {
        let result = self.session.execute(statement, source, &mut |_, _| Ok(()));
        result.map_err(|error| self.report(error)).is_ok()
    }

    fn report(&mut self, error: Error) {
        let blamed = error.places().first().and_then(|place| place.text.get(place.bytes.clone())).unwrap_or_default();
        let is_unknown = |name: &str| self.unknown.contains(&name.nfc().collect::<String>());
        let is_excused = match error.kind() {
            // A slot may name an unknown class, perhaps with a star or an index.
            ErrorKind::Invalid => [blamed, without_suffixes(blamed)].into_iter().any(is_unknown),
            _ => true,
        };
        if !is_excused {
            self.faults.push(error);
        }
    }

    fn import(&mut self, path: &Spanned<String>, source: &Source) -> Result<()> {
        self.session.context.watch.check()?;
        let file = self.session.context.folder.join(&path.node);
        if !self.is_readable(path, source) {
            self.skip("import", None, source);
            return Ok(());
        }
        let identity = self.session.context.storage.identity(&file);
        if self.running.contains(&identity) || self.running.len() > MAX_NESTING {
            return Err(Error::new("this import is a cycle").with_help("move what the files share into a third file"));
        }
        if !self.finished.insert(identity.clone()) {
            return Ok(());
        }
        let imported = Source::new(&identity.to_string_lossy(), self.session.read_text(&file)?);
        let statements = parse(&imported)?;
        let folder = self.session.context.folder.clone();
        let earlier_faults = self.faults.len();
        self.session.set_folder(file.parent().unwrap_or(Path::new("")));
        self.running.push(identity);
        statements.iter().for_each(|statement| self.visit(statement, &imported));
        self.running.pop();
        self.session.set_folder(&folder);
        let first = self.faults.drain(earlier_faults..).next();
        self.faults.extend(first.map(|error| source.blame(&path.span, error)));
        Ok(())
    }

    /// Whether a path leads to an ordinary file; reading a pipe could wait for ever. A missing file is a fault.
    fn is_readable(&mut self, path: &Spanned<String>, source: &Source) -> bool {
        let file = self.session.context.folder.join(&path.node);
        if !self.are_files_unknown
            && self.session.context.storage.host().kind(&file).is_err()
            && let Err(error) = self.session.read_text(&file)
        {
            self.faults.push(source.blame(&path.span, error));
        }
        self.session.context.storage.is_file(&file)
    }

    /// The value of a light expression, unless it has a fault.
    fn evaluate(&mut self, expression: &Expression, source: &Source) -> Option<Value> {
        let value = self.session.context.watch.check();
        let value = value.and_then(|()| Evaluator::new(&self.session, source).value(expression));
        value.map_err(|error| self.report(error)).ok()
    }

    /// Evaluates an expression if it is light, and otherwise its light parts.
    fn light_value(&mut self, expression: &Expression, source: &Source) -> Option<Value> {
        if self.inspect(expression, source) { self.evaluate(expression, source) } else { None }
    }

    /// Whether an expression is light. If it is not, its light parts have been evaluated.
    fn inspect(&mut self, expression: &Expression, source: &Source) -> bool {
        let (is_light, operands) = match &expression.node {
            Form::Name(name) if self.are_names_unknown => return self.value(name).is_some(),
            Form::Name(name) => return !self.unknown.contains(name),
            Form::Number(_) | Form::Text(_) | Form::Constant(_) | Form::Symbols(_) | Form::Rows(_) => return true,
            Form::Call { .. } => self.inspect_call(expression, source),
            // The parts of a sentence have no values of their own.
            Form::Logic(_) => return !self.is_alphabet_unknown && !self.are_names_unknown && self.is_plain(expression),
            form @ Form::Compare(..) => (false, form.operands()),
            form => (!self.is_alphabet_unknown && !self.are_names_unknown, form.operands()),
        };
        let light: Vec<_> =
            operands.into_iter().map(|operand| self.inspect(operand, source).then_some(operand)).collect();
        if is_light && light.iter().all(Option::is_some) {
            return true;
        }
        let values: Vec<_> = light.into_iter().map(|operand| self.evaluate(operand?, source)).collect();
        if let Form::Compare(Comparator::Satisfies | Comparator::NotSatisfies, sides) = &expression.node
            && let [_, Some(subject)] = &values[..]
        {
            self.read_words(&sides[0], subject, source);
        }
        false
    }

    /// Whether a part of a sentence calls nothing, and names nothing whose value is unknown.
    fn is_plain(&self, part: &Expression) -> bool {
        let is_plain_itself = match &part.node {
            Form::Call { .. } => false,
            Form::Name(name) => !self.unknown.contains(name),
            Form::Logic(logic) if let Logic::Applied { head, .. } = &**logic => match &head.node {
                Slot::Word(name) => !self.unknown.contains(name) && !self.session.is_callable(name),
                _ => true,
            },
            _ => true,
        };
        is_plain_itself && part.node.operands().into_iter().all(|operand| self.is_plain(operand))
    }

    /// Whether the call itself is light, and those of its operands that are expressions.
    fn inspect_call<'a>(&mut self, call: &'a Expression, source: &Source) -> (bool, Vec<&'a Expression>) {
        let Form::Call { callee, arguments } = &call.node else { return (false, Vec::new()) };
        let Some(builtin) = self.session.builtin_called(callee) else { return (false, call.node.operands()) };
        // Matching arguments to parameters finds wrong options, and tells which arguments are evaluated.
        let evaluated = std::cell::RefCell::new(FxHashSet::default());
        let matched = Call::new(builtin, arguments, source, &self.session.context, |argument| {
            evaluated.borrow_mut().insert(argument.span.start);
            Ok(true.into())
        });
        let is_matched = matched.map_err(|error| self.faults.push(source.blame(&call.span, error))).is_ok();
        self.are_files_unknown |= builtin.effect == Effect::WritesFile;
        let is_readable = self.session.paths_given(call).iter().all(|path| self.is_readable(path, source));
        let is_declaring = match builtin.effect {
            Effect::MakesAlphabet => true,
            Effect::MakesLearner => !self.is_alphabet_unknown,
            Effect::Computes | Effect::WritesFile => false,
        };
        let operands = arguments.iter().map(|argument| &argument.value);
        (
            is_matched && is_readable && is_declaring,
            operands.filter(|operand| evaluated.borrow().contains(&operand.span.start)).collect(),
        )
    }

    /// Cuts the texts that are written out in `data` into symbols of the value that they meet.
    fn read_words(&mut self, data: &Expression, subject: &Value, source: &Source) {
        let context = subject.alphabet().and_then(|_| self.session.context.meeting([subject]).ok());
        let Some(context) = context else { return };
        let items = if matches!(data.node, Form::Collection(_)) { data.node.operands() } else { vec![data] };
        for item in items {
            if let Form::Text(text) = &item.node
                && let Err(error) = Word::from_value(&text.as_str().into(), &context)
            {
                self.report(source.blame(&item.span, error));
            }
        }
    }
}
