//! Which procedure decides each class, and which finds its least k.

use super::class::Class;
use super::verdict::{LeastK, Verdict};
use super::view::ClassView;
use super::{
    definite, finite, locally_testable, piecewise_testable, star_free, strictly_local, strictly_piecewise,
    threshold_testable, two_variables, window,
};
use crate::automaton::Automaton;
use crate::{Result, Watch};

/// The search for a least k is NP-hard for some classes, so there it gets only this share of the limits.
const SHARE_FOR_HARD_K: f64 = 0.1;

type RaiseK = fn(&ClassView, &mut usize) -> Result<()>;

impl Class {
    /// Whether the language of a minimal automaton is in this class.
    pub fn test(self, automaton: &Automaton, watch: &Watch) -> Result<Verdict> {
        let view = ClassView::new(automaton, self, watch);
        let witness = match self {
            Self::Finite => finite::witness(&view),
            Self::Sl | Self::Tsl | Self::CoSl | Self::TcoSl => strictly_local::witness(&view),
            Self::Sp | Self::CoSp => strictly_piecewise::witness(&view),
            Self::Lt | Self::Tlt => locally_testable::witness(&view),
            Self::Pt => piecewise_testable::witness(&view),
            Self::Ltt | Self::Tltt => threshold_testable::witness(&view),
            Self::Definite => definite::witness_against_end(&view),
            Self::ReverseDefinite => definite::witness_against_start(&view),
            Self::GeneralizedDefinite => definite::witness_against_both(&view),
            Self::Fo2 => two_variables::witness(&view),
            Self::StarFree => star_free::witness(&view),
            Self::Regular => Ok(None),
        };
        let Some(witness) = witness? else { return Ok(Verdict::Yes { tier: view.tier() }) };
        let mut on_every_tier = Vec::new();
        if self.has_tier() {
            for symbol in witness.symbols() {
                on_every_tier.extend(view.insertion(symbol)?);
            }
        }
        Ok(Verdict::No { witness, on_every_tier })
    }

    /// The least k, from 1, of a language that passed [`Class::test`]; `None` if the class has no k.
    pub fn least_k(self, automaton: &Automaton, watch: &Watch) -> Result<Option<LeastK>> {
        let (raise_k, share): (RaiseK, f64) = match self {
            Self::Finite | Self::Fo2 | Self::StarFree | Self::Regular => return Ok(None),
            Self::Definite => (definite::raise_k_for_end, 1.0),
            Self::ReverseDefinite => (definite::raise_k_for_start, 1.0),
            Self::GeneralizedDefinite => (definite::raise_k_for_both, SHARE_FOR_HARD_K),
            Self::Sl | Self::Tsl | Self::CoSl | Self::TcoSl => (strictly_local::raise_k, 1.0),
            Self::Sp | Self::CoSp => (strictly_piecewise::raise_k, SHARE_FOR_HARD_K),
            Self::Lt | Self::Tlt => (window::raise_k_for_sets, SHARE_FOR_HARD_K),
            Self::Pt => (piecewise_testable::raise_k, SHARE_FOR_HARD_K),
            Self::Ltt | Self::Tltt => (window::raise_k_for_counts, SHARE_FOR_HARD_K),
        };
        let mut k = 1;
        let finished = watch.attempt(share, |watch| raise_k(&ClassView::new(automaton, self, watch), &mut k))?;
        Ok(Some(if finished.is_ok() { LeastK::Exactly(k) } else { LeastK::AtLeast(k) }))
    }
}
