//! Where a change of features lands: `[+voice]` makes `b` of `p`.
//!
//! A symbol that has exactly the changed labels always wins. If there is none, a table that follows the IPA also
//! changes the features that depend on the written ones (`dependents`). Any other table is left exact.

use super::{Alphabet, Label, Relabelling, Symbol};

/// A change that lands on no symbol, or on several. [`Misses`](super::Misses) puts it into words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Miss {
    /// None if the bundle is inserted.
    pub source: Option<Symbol>,
    pub change: Relabelling,
    /// The symbols that fit equally well, in the declared order.
    pub candidates: Vec<Symbol>,
}

impl Alphabet {
    /// The symbol that `source` becomes. Without a source, it is the symbol that the bundle inserts.
    pub fn relabelled(&self, source: Option<Symbol>, change: &Relabelling) -> Result<Symbol, Miss> {
        let before = source.map_or(&[][..], |symbol| self.labels_of(symbol));
        let labels = change.applied_to(before);
        if let Some(unchanged) = source.filter(|_| labels == before) {
            return Ok(unchanged);
        }
        let candidates = match (self.with_exactly(&labels), source) {
            (&[only], _) => return Ok(only),
            // An inserted symbol has no other labels to keep, so its bundle need only pick it out.
            ([], None) => self.in_order(&self.matching(&labels)),
            ([], Some(source)) => self.dependents().map_or_else(Vec::new, |table| table.landing(source, change)),
            (twins, _) => twins.to_vec(),
        };
        match candidates[..] {
            [only] => Ok(only),
            _ => Err(Miss { source, change: change.clone(), candidates }),
        }
    }

    fn with_exactly(&self, labels: &[Label]) -> &[Symbol] {
        let sorted = self.sorted_by_labels();
        let rest = &sorted[sorted.partition_point(|&symbol| self.labels_of(symbol) < labels)..];
        &rest[..rest.partition_point(|&symbol| self.labels_of(symbol) == labels)]
    }
}
