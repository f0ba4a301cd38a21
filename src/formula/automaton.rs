//! The minimal automaton of a formula, as a product of *factors*: the automata of its conjuncts.

use super::atom::Recognizer;
use super::chain::Chain;
use super::conjunct::Conjunct;
use super::domain::Domain;
use super::matcher::Matcher;
use super::subsequences::SubsequenceBans;
use super::tree::{Formula, Node};
use crate::alphabet::{Alphabet, SymbolSet};
use crate::automaton::kernel::backward;
use crate::automaton::{Automaton, Connective, State};
use crate::{Error, Result, Watch};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Small factors are multiplied together up to this many states before they meet the product so far.
const BATCH: usize = 64;
/// A product this large meets batches of its own size, so it ends, or passes the limit, in very few steps.
const LARGE: usize = 100_000;
/// The shares of the limits that [`Formula::automaton_upto`] spends on its two cheaper ways.
const SHARE_FOR_SMALL: f64 = 0.01;
const SHARE_FOR_UNROLLED: f64 = 0.1;

impl Formula {
    /// The minimal automaton of the words over this alphabet that satisfy the formula.
    pub fn minimal_automaton(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Automaton> {
        if matches!(self.domain(), Domain::Own) {
            return Err(Error::new("a formula about your own structures has no automaton")
                .with_help("automata, counts and classes are for formulas about words"));
        }
        self.domain().join(&Domain::Words(alphabet.clone()))?;
        Compiler { alphabet, watch, shared: FxHashMap::default() }.conjunction(&Conjunct::whole(self))
    }

    /// An automaton that agrees with the formula on words of up to `length` symbols. Where the whole
    /// automaton is large, short words may still reach only a small part of it.
    pub fn automaton_upto(&self, length: u64, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Automaton> {
        if let Ok(small) = watch.attempt(SHARE_FOR_SMALL, |watch| self.minimal_automaton(alphabet, watch))? {
            return Ok(small);
        }
        let unrolled = watch.attempt(SHARE_FOR_UNROLLED, |watch| self.unrolled(length, alphabet, watch))?;
        unrolled.or_else(|_| self.minimal_automaton(alphabet, watch))
    }

    /// A state is a matcher's state and the number of symbols read, until that passes `length`.
    fn unrolled(&self, length: u64, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Automaton> {
        let matcher = Matcher::new(self, alphabet, watch)?;
        let mut scanner = matcher.scanner();
        Automaton::explore(alphabet, matcher.columns.clone(), Some((scanner.start(), 0)), watch, |&key, row| {
            for column in 0..matcher.columns.len() {
                let next = |(state, read)| Ok::<_, Error>((scanner.explore(state, column, watch)?, read + 1));
                row.push(key.filter(|&(_, read)| read < length).map(next).transpose()?);
            }
            Ok(key.is_some_and(|(state, _)| scanner.is_accepting(state)))
        })
    }
}

struct Compiler<'a> {
    alphabet: &'a Arc<Alphabet>,
    watch: &'a Watch,
    /// The automata of compound nodes, which a formula may share any number of times.
    shared: FxHashMap<usize, Automaton>,
}

impl Compiler<'_> {
    /// Bans go in groups, since part of a grammar can have a far larger automaton than all of it.
    fn conjunction(&mut self, whole: &Conjunct) -> Result<Automaton> {
        let mut local: IndexMap<Option<SymbolSet>, Vec<Formula>> = IndexMap::new();
        let mut distant = SubsequenceBans::default();
        let mut factors = Vec::new();
        for part in whole.split() {
            match part.banned_pattern().map(|pattern| Chain::new(pattern, part.tier.as_ref())) {
                Some(ban) if distant.add(&ban) => {}
                Some(ban) if ban.is_local() => local.entry(ban.tier).or_default().push(part.formula()),
                _ => factors.push(self.conjunct(&part)?),
            }
        }
        for bans in local.into_values() {
            factors.push(self.by_matcher(&Formula::all(bans))?);
        }
        // Whatever shuts words out for good goes first, since it keeps the later products small.
        let (mut closing, open): (Vec<_>, Vec<_>) =
            factors.into_iter().partition(|factor| factor.dead_state().is_some());
        if closing.len() > 2 {
            closing.sort_by_cached_key(|factor| survival(factor).to_bits());
        }
        let closed = distant.restrict(self.intersection(closing.into_iter())?, self.watch)?;
        let accepts_all = closed.state_count() == 1 && closed.dead_state().is_none();
        self.intersection((!accepts_all).then_some(closed).into_iter().chain(open))
    }

    fn conjunct(&mut self, part: &Conjunct) -> Result<Automaton> {
        let mut automaton = self.core(&part.core)?;
        if let Some(tier) = &part.tier {
            automaton = automaton.on_tier(tier.symbols()).minimized(self.watch)?;
        }
        Ok(if part.positive { automaton } else { automaton.complement() })
    }

    fn core(&mut self, core: &Formula) -> Result<Automaton> {
        if let Some(automaton) = self.shared.get(&core.identity()) {
            return Ok(automaton.clone());
        }
        let automaton = match core.node() {
            Node::Constant(value) => return Ok(Automaton::constant(self.alphabet, *value)),
            Node::Atom(atom) => match atom.recognizer(self.alphabet, self.watch)? {
                Recognizer::Pattern(_) | Recognizer::Structure(_) | Recognizer::Union(_) => {
                    return self.by_matcher(core);
                }
                Recognizer::Automaton(automaton) => return Arc::unwrap_or_clone(automaton).minimized(self.watch),
            },
            Node::Iff(left, right) => {
                let left = self.conjunction(&Conjunct::whole(left))?;
                let right = self.conjunction(&Conjunct::whole(right))?;
                left.product(Connective::Iff, &right, self.watch)?.minimized(self.watch)?
            }
            Node::Or(_) | Node::Implies(..) => self.conjunction(&Conjunct::whole(core).negated())?.complement(),
            Node::And(_) | Node::Not(_) | Node::On(..) | Node::Named(..) => self.conjunction(&Conjunct::whole(core))?,
        };
        self.shared.insert(core.identity(), automaton.clone());
        Ok(automaton)
    }

    fn by_matcher(&self, formula: &Formula) -> Result<Automaton> {
        Matcher::new(formula, self.alphabet, self.watch)?.automaton(self.watch)?.minimized(self.watch)
    }

    fn intersection(&self, mut factors: impl Iterator<Item = Automaton>) -> Result<Automaton> {
        let both = |left: Automaton, right: &Automaton| {
            let product = left.product(Connective::And, right, self.watch)?;
            drop(left);
            product.minimized(self.watch)
        };
        let mut product = factors.next().unwrap_or_else(|| Automaton::constant(self.alphabet, true));
        while let Some(mut batch) = factors.next() {
            let size = product.state_count();
            let batch_size = if size < LARGE { size.min(BATCH) } else { size };
            while batch.state_count() < batch_size
                && let Some(factor) = factors.next()
            {
                batch = both(batch, &factor)?;
            }
            product = both(product, &batch)?;
        }
        Ok(product)
    }
}

/// The chance that a random word of some length can still be completed.
fn survival(automaton: &Automaton) -> f64 {
    const LENGTH: usize = 24;
    let columns = automaton.columns();
    let share = |column| columns.members(column).len() as f64 / automaton.alphabet().len() as f64;
    let shares: Vec<f64> = (0..columns.len()).map(share).collect();
    let dead = automaton.dead_state();
    let mut chances: Vec<f64> = automaton.states().map(|state| f64::from(Some(state) != dead)).collect();
    for _ in 0..LENGTH {
        chances = backward(automaton.table().weighted_arcs(&shares), &chances);
    }
    chances[State::START.index()]
}
