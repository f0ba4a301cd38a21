//! Following one context of a rule through a word, from the word's edge towards the target.
//!
//! The *progress* has an entry for each number of terms, from none to all: the binding with which the last symbols
//! read match that many outermost terms. So the last entry says whether the whole context holds here.

use super::binding::Binding;
use super::parts::Boundary;
use crate::alphabet::{Symbol, SymbolSet};

#[derive(Clone, Debug)]
pub struct ContextMatcher {
    /// For each term, the outermost first, the binding with which each symbol matches it.
    pub terms: Vec<Vec<Binding>>,
    pub boundary: Boundary,
    pub tier: Option<SymbolSet>,
}

impl ContextMatcher {
    /// The progress at the edge of the word.
    pub fn start(&self) -> Vec<Binding> {
        let matched_by_edge = usize::from(self.boundary == Boundary::Alternative);
        let entry = |terms| if terms <= matched_by_edge { Binding::FREE } else { Binding::NO_MATCH };
        (0..=self.terms.len()).map(entry).collect()
    }

    #[inline]
    pub fn advance(&self, progress: &mut [Binding], symbol: Symbol) {
        if self.tier.as_ref().is_some_and(|tier| !tier.contains(symbol)) {
            return;
        }
        for (index, term) in self.terms.iter().enumerate().rev() {
            progress[index + 1] = progress[index].meet(term[symbol.index()]);
        }
        // Past the edge, no match of a context that touches it can begin.
        if self.boundary == Boundary::Required {
            progress[0] = Binding::NO_MATCH;
        }
    }

    /// The binding of the whole context.
    #[inline]
    pub fn binding(&self, progress: &[Binding]) -> Binding {
        progress[self.terms.len()]
    }
}
