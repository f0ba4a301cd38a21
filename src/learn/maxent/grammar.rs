//! `maxent()`: a weighted grammar from a word list, with no settings.

use super::constraint::{Constraint, Scope};
use super::model::{Chosen, Model};
use super::sample::{Sample, WeightedWords};
use super::search::Search;
use super::writing::Writer;
use crate::alphabet::{Corpus, Symbol};
use crate::learn::inventory::Inventory;
use crate::weighted::{Row, WeightedGrammar};
use crate::{Result, Watch};
use indexmap::IndexMap;

/// The search reads at most this many symbols of a larger list.
const MOST_SYMBOLS_READ: usize = 2_000_000;
/// If the data have at least this many symbols for each that they lack, those are weighed like the rest. More would
/// make the model too large, so they get one row, and no other class takes them in.
const USED_PER_UNUSED: usize = 4;

pub struct Learned {
    /// Its rows are the chosen constraints, strongest first, then the single symbols, then the pairs for smoothing.
    pub grammar: WeightedGrammar,
    /// For the row of each chosen constraint, its violations in the words, and those that were expected without it.
    pub counts: Vec<(f64, f64)>,
    pub symbol_rows: usize,
    pub smoothing_rows: usize,
}

/// The parts of a grammar, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Chosen,
    Symbols,
    Smoothing,
}

struct Entry<'a> {
    part: Part,
    chosen: &'a Chosen,
    weight: f64,
}

impl Entry<'_> {
    fn strength(&self) -> f64 {
        match self.part {
            Part::Chosen => self.chosen.strength(self.weight),
            Part::Symbols | Part::Smoothing => self.weight.abs(),
        }
    }
}

pub fn learn(corpus: &Corpus, watch: &Watch) -> Result<Learned> {
    let words = WeightedWords::of(corpus)?;
    let alphabet = corpus.alphabet();
    let unused: Vec<Symbol> =
        alphabet.set_of(words.iter().flat_map(|(word, _)| word).copied()).complement().iter().collect();
    let generalizes = unused.len() * USED_PER_UNUSED <= alphabet.len() - unused.len();
    let weighed_unused = unused.chunks(1).filter(|_| generalizes);
    let inventory = Inventory::new(alphabet, words.iter().map(|(word, _)| word).chain(weighed_unused), watch)?;
    let sample = Sample::of(&words, |symbol| inventory.column(symbol), MOST_SYMBOLS_READ);
    let mut search = Search::run(&inventory, &sample, false, watch)?;
    search.finish()?;

    let writer = Writer { inventory: &inventory, generalizes };
    let entries = entries(&search.model);
    let in_part = |part| entries.iter().filter(move |entry| entry.part == part);
    let row = |entry: &Entry| Row { weight: entry.weight, formula: writer.ban(&entry.chosen.constraint) };
    let mut rows: Vec<Row> = in_part(Part::Chosen).map(row).collect();
    let counts: Vec<_> =
        in_part(Part::Chosen).map(|it| (it.chosen.observed.into(), it.chosen.expected.into())).collect();
    // Together, the symbols that were not weighed are rarer than the rarest used one by as much as the data are large.
    let rarest = in_part(Part::Symbols).map(|entry| entry.weight).fold(0.0, f64::max);
    let weight = rounded(rarest + (unused.len().max(1) as f64 * sample.columns.len() as f64).ln());
    rows.extend(writer.ban_on_unused().map(|formula| Row { weight, formula }));
    rows.extend(in_part(Part::Symbols).map(row));
    let symbol_rows = rows.len() - counts.len();
    rows.extend(in_part(Part::Smoothing).map(row));
    let smoothing_rows = in_part(Part::Smoothing).count();
    let grammar = WeightedGrammar::new(corpus.alphabet(), rows, Some(words.lengths()))?;
    Ok(Learned { grammar, counts, symbol_rows, smoothing_rows })
}

/// The model's constraints in the grammar's order, each once.
fn entries(model: &Model) -> Vec<Entry<'_>> {
    let mut merged = IndexMap::new();
    for (chosen, term) in model.chosen.iter().zip(&model.terms) {
        let part = match &chosen.constraint {
            Constraint { scope: Scope::Word, slots } if slots.len() == 1 => Part::Symbols,
            _ if chosen.observed == chosen.expected => Part::Smoothing,
            _ => Part::Chosen,
        };
        let entry = merged.entry(chosen.constraint.key()).or_insert(Entry { part, chosen, weight: 0.0 });
        if part < entry.part {
            (entry.part, entry.chosen) = (part, chosen);
        }
        entry.weight += term.weight;
    }
    let mut entries: Vec<Entry> = merged.into_values().map(|it| Entry { weight: rounded(it.weight), ..it }).collect();
    entries.retain(|entry| entry.weight != 0.0);
    entries.sort_by(|a, b| a.part.cmp(&b.part).then(b.strength().total_cmp(&a.strength())));
    entries
}

fn rounded(weight: f64) -> f64 {
    (weight * 100.0).round() / 100.0
}
