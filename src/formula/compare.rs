//! Exact entailment and equivalence, without building whole automata.
//!
//! `f` entails `g` if no word of `f` breaks a conjunct of `g`. A *goal* is a conjunct of `g`, or several, for which
//! that is not plain from their form, so that a search has to tell.

use super::chain::Chain;
use super::common_word::first_common_word;
use super::conjunct::Conjunct;
use super::domain::Domain;
use super::matcher::Matcher;
use super::tree::Formula;
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::first_in_order;
use crate::{Error, Result, Watch};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Bans on substrings of up to this many slots make one goal, since their product is small.
const SHORT_BAN: usize = 3;

/// A shortest word that satisfies `f` and not `g`, the first in alphabet order.
pub fn entailment_witness(
    f: &Formula,
    g: &Formula,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    earlier_witness(f, g, None, alphabet, watch)
}

/// A shortest word that satisfies just one of the formulas, the first in alphabet order.
pub fn difference_witness(
    f: &Formula,
    g: &Formula,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    let forward = earlier_witness(f, g, None, alphabet, watch)?;
    earlier_witness(g, f, forward, alphabet, watch)
}

/// The first word of `f` that is not in `g`, or `best` if that comes before it.
fn earlier_witness(
    f: &Formula,
    g: &Formula,
    mut best: Option<Vec<Symbol>>,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    if matches!(f.domain().join(g.domain())?, Domain::Own) {
        return Err(Error::new("formulas about own structures cannot be compared")
            .with_help("test them on structures with `|=` or `check`, or compare two structures with `<=`"));
    }
    let goals = open_goals(f, g, watch)?;
    if goals.is_empty() {
        return Ok(best);
    }
    let premise = Matcher::new(f, alphabet, watch)?;
    let mut premise = premise.scanner();
    for goal in goals {
        let breach = Matcher::new(&goal.negated(), alphabet, watch)?;
        let longest = best.as_ref().map_or(usize::MAX, Vec::len);
        let found = first_common_word(&mut premise, &mut breach.scanner(), longest, watch)?;
        best = first_in_order(alphabet, best.into_iter().chain(found));
    }
    Ok(best)
}

/// A chain that is required or banned.
#[derive(PartialEq, Eq, Hash)]
struct SignedChain {
    positive: bool,
    chain: Chain,
}

impl SignedChain {
    fn of(part: &Conjunct) -> Option<Self> {
        Some(Self { positive: part.positive, chain: Chain::new(part.pattern()?, part.tier.as_ref()) })
    }

    /// To require a chain is to require all inside it, and to ban one is to ban all around it.
    fn implies(&self, other: &Self) -> bool {
        match (self.positive, other.positive) {
            (true, true) => other.chain.lies_in(&self.chain),
            (false, false) => self.chain.lies_in(&other.chain),
            (true, false) | (false, true) => false,
        }
    }

    fn is_short_ban(&self) -> bool {
        !self.positive && self.chain.is_local() && self.chain.tier.is_none() && self.chain.slots.len() <= SHORT_BAN
    }
}

/// The chains that a pattern with options, choices or indices stands for, with its sign.
fn written_out(part: &Conjunct) -> Option<FxHashSet<SignedChain>> {
    let is_more_than_a_chain = part.is_pattern() && part.pattern().is_none();
    is_more_than_a_chain.then(|| part.clone().written_out().iter().map(SignedChain::of).collect())?
}

/// A required pattern follows from one with fewer chains, and a banned one from one with more.
fn follows_from_lists(goal: &Conjunct, given: &[FxHashSet<SignedChain>]) -> bool {
    let Some(chains) = given.first().and_then(|_| written_out(goal)) else { return false };
    // An empty list has lost its sign.
    let mut lists = given.iter().filter(|list| !list.is_empty() && !chains.is_empty());
    lists.any(|list| if goal.positive { list.is_subset(&chains) } else { chains.is_subset(list) })
}

/// The conjuncts of `g` that no single conjunct of `f` plainly implies, the short bans together and the rest alone.
fn open_goals(f: &Formula, g: &Formula, watch: &Watch) -> Result<Vec<Formula>> {
    let given = f.conjuncts();
    let given_parts: FxHashSet<_> = given.iter().map(|part| (part.key(), part.positive)).collect();
    let given_chains: FxHashSet<_> = given.iter().filter_map(SignedChain::of).collect();
    let given_lists: Vec<_> = given.iter().filter_map(written_out).collect();
    let mut short_bans = Vec::new();
    let mut others = Vec::new();
    for goal in g.conjuncts().iter().filter(|goal| !given_parts.contains(&(goal.key(), goal.positive))) {
        watch.check()?;
        match SignedChain::of(goal) {
            Some(chain) if given_chains.contains(&chain) => {}
            Some(chain) if chain.is_short_ban() => short_bans.push(goal.formula()),
            Some(chain) if given_chains.iter().any(|given| given.implies(&chain)) => {}
            None if follows_from_lists(goal, &given_lists) => {}
            _ => others.push(goal.formula()),
        }
    }
    let together = (!short_bans.is_empty()).then(|| Formula::all(short_bans));
    Ok(together.into_iter().chain(others).collect())
}
