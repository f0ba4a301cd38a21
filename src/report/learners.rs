//! What the learners of formulas have to say.

use crate::alphabet::Alphabet;
use crate::formula::{Formula, Node};
use crate::learn::cnpl::{Inseparable, Learned, TraceRow};
use crate::phrase::{counted, grouped, listed};
use crate::structure::Signature;
use crate::value::{Collection, source};
use serde::Serialize;
use std::fmt;

/// How many data or symbols a line names.
const NAMED: usize = 10;

/// The remarks below a learned formula.
#[derive(Default, Serialize)]
pub struct Lesson {
    /// `word` or `structure`.
    #[serde(skip)]
    noun: &'static str,
    /// The distinct well-formed data; none for a whole language.
    data: Option<usize>,
    required: usize,
    bans: usize,
    /// Conjuncts that are not literals.
    clauses: usize,
    trace: Vec<TraceLine>,
    /// Well-formed data that the tolerance lets the result reject.
    exceptions: Vec<String>,
    accepted_ill_formed: Vec<String>,
    inseparable: Vec<Shadowed>,
}

/// One datum of a trace.
#[derive(Serialize)]
struct TraceLine {
    datum: String,
    /// Whether there were data enough for the tolerance.
    has_grammar: bool,
    added: Vec<String>,
    removed: Vec<String>,
    permitted: Option<usize>,
    required: Option<usize>,
}

/// A symbol that no ban can exclude alone, and one that has all its labels.
#[derive(Serialize)]
struct Shadowed {
    symbol: String,
    along_with: String,
}

fn title(data: &Collection, index: usize) -> String {
    let item = data.item(index);
    item.title.map_or_else(|| source::value(&item.value), |title| title.to_string())
}

/// A learner's data, and the items on which its result disagrees with their marks.
pub struct Training {
    pub data: Collection,
    /// None if the learner tolerates none.
    pub exceptions: Option<Collection>,
    pub accepted_ill_formed: Collection,
}

fn titles(data: &Collection) -> Vec<String> {
    (0..data.len()).map(|index| title(data, index)).collect()
}

impl Lesson {
    /// There is no `training` if the learner was given a whole language.
    pub fn new(signature: &Signature, learned: &Learned, training: Option<&Training>) -> Self {
        let mut lesson = Self { noun: "structure", ..Self::default() };
        lesson.count_conjuncts(&learned.formula);
        if let Signature::Word(signature) = signature {
            lesson.noun = "word";
            lesson.inseparable = shadowed(signature.alphabet(), &learned.inseparable);
        }
        if let Some(Training { data, exceptions, accepted_ill_formed }) = training {
            let well_formed = (0..data.len()).filter(|&index| !data.count_and_mark(index).1);
            lesson.data = Some(well_formed.clone().count());
            lesson.trace = trace_lines(&learned.trace, well_formed.map(|index| title(data, index)));
            lesson.exceptions = exceptions.as_ref().map(titles).unwrap_or_default();
            lesson.accepted_ill_formed = titles(accepted_ill_formed);
        }
        lesson
    }

    fn count_conjuncts(&mut self, formula: &Formula) {
        match formula.node() {
            Node::On(inner, _) => self.count_conjuncts(inner),
            Node::And(parts) => parts.iter().for_each(|part| self.count_conjuncts(part)),
            Node::Constant(_) => {}
            Node::Atom(atom) if atom.is_sub_structure() => self.required += 1,
            Node::Not(_) => self.bans += 1,
            Node::Atom(_) | Node::Or(_) | Node::Implies(..) | Node::Iff(..) | Node::Named(..) => self.clauses += 1,
        }
    }
}

fn trace_lines(rows: &[TraceRow], data: impl Iterator<Item = String>) -> Vec<TraceLine> {
    let mut sizes = None;
    let line = |(row, datum): (&TraceRow, String)| {
        let mut added = Vec::new();
        let mut removed = Vec::new();
        if let TraceRow::Changed(change) = row {
            added.extend(change.added.iter().map(source::citation));
            removed.extend(change.removed.iter().map(source::citation));
            sizes = change.sizes;
        }
        let (permitted, required) = sizes.unzip();
        TraceLine { datum, has_grammar: !matches!(row, TraceRow::Waiting), added, removed, permitted, required }
    };
    rows.iter().zip(data).map(line).collect()
}

fn shadowed(alphabet: &Alphabet, groups: &[Inseparable]) -> Vec<Shadowed> {
    let spelled = |symbol| alphabet.spelling(symbol).to_owned();
    let symbols = groups.iter().flat_map(|group| group.symbols.iter().map(move |&symbol| (symbol, &group.class)));
    let named = symbols.filter_map(|(symbol, class)| {
        let other = class.iter().filter(|&other| other != symbol).min_by_key(|&other| alphabet.rank(other))?;
        Some(Shadowed { symbol: spelled(symbol), along_with: spelled(other) })
    });
    named.collect()
}

impl TraceLine {
    fn write(&self, f: &mut fmt::Formatter<'_>, number: usize) -> fmt::Result {
        write!(f, "{}. {}", grouped(number), self.datum)?;
        if !self.has_grammar {
            return writeln!(f, ": too few data yet for the tolerance");
        }
        if self.added.is_empty() && self.removed.is_empty() {
            return writeln!(f, ": no change");
        }
        if let Some((permitted, required)) = self.permitted.zip(self.required) {
            write!(f, ": {} permitted, {} required", counted(permitted, "sub-structure"), grouped(required))?;
        }
        writeln!(f)?;
        self.removed.iter().try_for_each(|conjunct| writeln!(f, "   - {conjunct}"))?;
        self.added.iter().try_for_each(|conjunct| writeln!(f, "   + {conjunct}"))
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.trace.iter().zip(1..).try_for_each(|(line, number)| line.write(f, number))?;
        let counts = [(self.required, "required structure"), (self.bans, "ban"), (self.clauses, "disjunction")];
        let parts = listed(counts.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)), 3);
        let data = self.data.map_or_else(|| "the whole language".to_owned(), |count| counted(count, self.noun));
        write!(f, "{} from {data}", if parts.is_empty() { "no literals" } else { &parts })?;
        if !self.exceptions.is_empty() {
            let count = counted(self.exceptions.len(), "exception");
            write!(f, "\nit rejects {count}: {}", listed(&self.exceptions, NAMED))?;
        }
        if !self.accepted_ill_formed.is_empty() {
            let count = counted(self.accepted_ill_formed.len(), &format!("ill-formed {}", self.noun));
            write!(f, "\nit accepts {count}: {}", listed(&self.accepted_ill_formed, NAMED))?;
        }
        if !self.inseparable.is_empty() {
            let pairs = self.inseparable.iter().map(|each| format!("{} (also {})", each.symbol, each.along_with));
            write!(f, "\nany ban on these symbols also hits one that has all their labels: {}", listed(pairs, NAMED))?;
        }
        Ok(())
    }
}
