//! A pattern of any kind as an atom: it holds if some stretch of the word matches it.

use super::expansion::{as_chain, chains};
use crate::alphabet::{Alphabet, Slot, Symbol};
use crate::automaton::Automaton;
use crate::pattern::{self, Edge, Item, MatchEnds, PatternGraph, Stretches};
use crate::structure::{Link, Pattern, Position};
use crate::{Result, Watch};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

/// The share of the limits that is spent on trying for one automaton for all bindings.
const SHARE_FOR_WHOLE: f64 = 0.005;
/// Past this many chains for one binding, each further option costs less in an automaton.
const MOST_CHAINS: u64 = 1024;
/// Options are written out only while all the chains together have about this many slots.
const MOST_SLOTS: u64 = 1 << 20;
/// An automaton for one binding counts as this many slots against the limit.
const SLOTS_PER_AUTOMATON: u64 = 100;

#[derive(Debug)]
pub struct RegularPattern {
    alphabet: Arc<Alphabet>,
    items: Vec<Item>,
    /// What `pattern NAME =` called it.
    name: Option<String>,
    chain: Option<Pattern>,
    graph: OnceLock<PatternGraph>,
    union: OnceLock<Union>,
}

/// A pattern as the engines for many words take it: a word has it if it has one of the chains, or if one of the
/// automata accepts it. The engines run these side by side, so `<V1 .. V1>` needs no state for each set of vowels.
#[derive(Debug, Default)]
pub(super) struct Union {
    pub chains: Vec<Pattern>,
    pub automata: Vec<Arc<Automaton>>,
}

impl RegularPattern {
    pub fn new(alphabet: &Arc<Alphabet>, items: Vec<Item>) -> Self {
        let chain = as_chain(alphabet, &items);
        Self { alphabet: alphabet.clone(), items, name: None, chain, graph: OnceLock::new(), union: OnceLock::new() }
    }

    pub fn of_chain(chain: &Pattern) -> Self {
        let mut items = Vec::new();
        for (link, position) in [&Link::Successor].into_iter().chain(chain.links()).zip(chain.positions()) {
            items.extend((*link == Link::Precedence).then_some(Item::Gap));
            items.push(match position {
                Position::Start => Item::Boundary(Edge::Start),
                Position::Slot(slot) => Item::Term(slot.clone().into()),
                Position::End => Item::Boundary(Edge::End),
            });
        }
        Self::new(chain.alphabet(), items)
    }

    #[must_use]
    pub fn called(&self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::new(&self.alphabet, self.items.clone()) }
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The pattern as a plain chain of slots, if it is one once its names are written out.
    pub fn chain(&self) -> Option<&Pattern> {
        self.chain.as_ref()
    }

    /// Its graph, which remembers only what later terms need.
    pub fn graph(&self, watch: &Watch) -> Result<&PatternGraph> {
        cached(&self.graph, || self.graph_of(&self.items, watch))
    }

    /// The machine for "a match ends here".
    pub fn match_ends(&self, watch: &Watch) -> Result<MatchEnds> {
        self.graph(watch)?.match_ends(&self.alphabet, watch)
    }

    pub fn stretches<'a>(&'a self, word: &'a [Symbol], tier: Option<&Slot>, watch: &Watch) -> Result<Stretches<'a>> {
        Ok(Stretches::new(self.graph(watch)?, word, tier.map(Slot::symbols)))
    }

    /// The leftmost match. It is the longest there, unless a gap could stretch it over unrelated symbols.
    pub(super) fn first_match(
        &self,
        word: &[Symbol],
        tier: Option<&Slot>,
        watch: &Watch,
    ) -> Result<Option<Vec<usize>>> {
        let has_gap = any_item(&self.items, &|item| matches!(item, Item::Gap));
        Ok(self.stretches(word, tier, watch)?.first(!has_gap, watch)?.map(<[usize]>::to_vec))
    }

    /// Repeating one slot cannot count, as `(a a)*` does.
    pub(super) fn is_first_order(&self) -> bool {
        !any_item(&self.items, &|item| matches!(item, Item::Repeated(inner) if !matches!(inner[..], [Item::Term(_)])))
    }

    /// The chains of which a word has one just if it has the pattern, if there are not too many.
    pub(super) fn written_out(&self) -> Option<Vec<Pattern>> {
        let ground = pattern::ground(&self.items, &Watch::default()).ok()?;
        Some(self.expanded(&ground).into_iter().collect::<Option<Vec<_>>>()?.concat())
    }

    pub(super) fn union(&self, watch: &Watch) -> Result<&Union> {
        cached(&self.union, || self.compiled(watch))
    }

    /// Chains if they can say it, or else one small automaton, or else chains or an automaton for each binding.
    fn compiled(&self, watch: &Watch) -> Result<Union> {
        let ground = watch.attempt(1.0, |watch| pattern::ground(&self.items, watch))?;
        let expanded = self.expanded(ground.as_deref().unwrap_or_default());
        let unexpanded = expanded.iter().filter(|chains| chains.is_none()).count() as u64;
        if ground.is_err() || unexpanded > 1 {
            let whole = |watch: &Watch| self.graph(watch)?.containing(&self.alphabet, watch);
            if let Ok(small) = watch.attempt(SHARE_FOR_WHOLE, whole)? {
                return Ok(Union { chains: Vec::new(), automata: vec![Arc::new(small)] });
            }
        }
        pattern::expect_room(unexpanded * SLOTS_PER_AUTOMATON, watch)?;
        let mut union = Union::default();
        for (items, chains) in ground?.iter().zip(expanded) {
            match chains {
                Some(chains) => union.chains.extend(chains),
                None => union.automata.push(Arc::new(self.graph_of(items, watch)?.containing(&self.alphabet, watch)?)),
            }
        }
        Ok(union)
    }

    /// The chains of each ground pattern, where they are few enough.
    fn expanded(&self, ground: &[Vec<Item>]) -> Vec<Option<Vec<Pattern>>> {
        let size: u64 = ground.iter().map(|items| pattern::size(items)).sum();
        let most = (MOST_SLOTS / size.max(1)).clamp(1, MOST_CHAINS) as usize;
        ground.iter().map(|items| chains(&self.alphabet, items, most)).collect()
    }

    fn graph_of(&self, items: &[Item], watch: &Watch) -> Result<PatternGraph> {
        Ok(PatternGraph::new(&self.alphabet, &pattern::with_edges_settled(items), watch)?.forgetting(&BTreeSet::new()))
    }
}

fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

fn any_item(items: &[Item], test: &impl Fn(&Item) -> bool) -> bool {
    items.iter().any(|item| test(item) || item.sequences().into_iter().any(|inner| any_item(inner, test)))
}
