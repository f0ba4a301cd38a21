//! What the learners of formulas have to say.

use super::check::sift;
use crate::Result;
use crate::alphabet::Alphabet;
use crate::formula::{Formula, Node};
use crate::learn::cnpl::{Inseparable, Learned, Learner, TraceRow};
use crate::phrase::{counted, grouped, listed};
use crate::structure::Signature;
use crate::value::{Collection, Context, source};
use serde::Serialize;
use std::fmt;

/// How many data or symbols a line names.
const NAMED: usize = 10;

/// The remarks below a learned formula.
#[derive(Serialize)]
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
    trace: Vec<Step>,
    /// Well-formed data that the tolerance lets the result reject.
    exceptions: Vec<String>,
    accepted_ill_formed: Vec<String>,
    inseparable: Vec<Shadowed>,
}

/// One datum of a trace.
#[derive(Serialize)]
struct Step {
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

impl Lesson {
    pub fn new(learner: &Learner, learned: &Learned, data: Option<&Collection>, context: &Context) -> Result<Self> {
        let marked = |mark: bool| -> Vec<usize> {
            data.iter().flat_map(|data| (0..data.len()).filter(|&index| data.count_and_mark(index).1 == mark)).collect()
        };
        let sifted = |indices: &[usize], accepted: bool| -> Result<Vec<String>> {
            let Some(data) = data else { return Ok(Vec::new()) };
            let found = sift(&learned.formula, &data.select(indices.iter().copied()), accepted, context)?;
            Ok((0..found.len()).map(|index| title(&found, index)).collect())
        };
        let (good, (required, bans, clauses)) = (marked(false), census(&learned.formula));
        let (noun, inseparable) = match &learner.scope.signature {
            Signature::Word(signature) => ("word", shadowed(signature.alphabet(), &learned.inseparable)),
            Signature::Own(_) => ("structure", Vec::new()),
        };
        Ok(Self {
            noun,
            data: data.map(|_| good.len()),
            required,
            bans,
            clauses,
            trace: data
                .map(|data| steps(&learned.trace, good.iter().map(|&index| title(data, index))))
                .unwrap_or_default(),
            exceptions: if learner.tolerance > 0 { sifted(&good, false)? } else { Vec::new() },
            accepted_ill_formed: sifted(&marked(true), true)?,
            inseparable,
        })
    }
}

/// The numbers of positive literals, negative literals and other conjuncts.
fn census(formula: &Formula) -> (usize, usize, usize) {
    match formula.node() {
        Node::On(inner, _) => census(inner),
        Node::And(parts) => parts.iter().map(census).fold((0, 0, 0), |a, b| (a.0 + b.0, a.1 + b.1, a.2 + b.2)),
        Node::Constant(_) => (0, 0, 0),
        Node::Atom(atom) if atom.is_sub_structure() => (1, 0, 0),
        Node::Not(_) => (0, 1, 0),
        Node::Atom(_) | Node::Or(_) | Node::Implies(..) | Node::Iff(..) | Node::Named(..) => (0, 0, 1),
    }
}

fn steps(rows: &[TraceRow], data: impl Iterator<Item = String>) -> Vec<Step> {
    let mut sizes = None;
    let step = |(row, datum): (&TraceRow, String)| {
        let (mut added, mut removed) = (Vec::new(), Vec::new());
        if let TraceRow::Changed(change) = row {
            added.extend(change.added.iter().map(source::citation));
            removed.extend(change.removed.iter().map(source::citation));
            sizes = change.sizes;
        }
        let (permitted, required) = sizes.unzip();
        Step { datum, has_grammar: !matches!(row, TraceRow::Waiting), added, removed, permitted, required }
    };
    rows.iter().zip(data).map(step).collect()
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

impl Step {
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
        self.trace.iter().zip(1..).try_for_each(|(step, number)| step.write(f, number))?;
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
