//! A rule's patterns as graphs, each in the order in which its sweep reads it.

use super::cases::Case;
use super::parts::{Environment, Piece, RuleParts};
use crate::alphabet::{Alphabet, Partition, Symbol, SymbolSet};
use crate::automaton::kernel::{LabelledArc, State};
use crate::function::direction::Direction;
use crate::pattern::{self, Item, PatternGraph, Step, Unknown};
use crate::{Result, Watch};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Arc;

pub type Unknowns = BTreeSet<Unknown>;

pub struct Plan {
    pub alphabet: Arc<Alphabet>,
    /// The symbols of a column are alike to every pattern and to the tier.
    pub columns: Partition,
    /// One side of each environment and then of each exception, read from the word's edge towards the target.
    pub behind: Arc<[ContextPlan]>,
    pub ahead: Arc<[ContextPlan]>,
    pub environment_count: usize,
    pub cases: Vec<CasePlan>,
    pub inserts: bool,
    pub is_leftward: bool,
    /// The contexts behind read what the rule has written, and not its input.
    pub feeds_itself: bool,
    pub is_optional: bool,
    tier: SymbolSet,
    /// Every match of the target has one of these.
    target_symbols: SymbolSet,
}

pub struct ContextPlan {
    pub graph: PatternGraph,
    /// The states after a slot whose value is put to use, so that the nearest such slot must be known.
    pub ranking: FxHashSet<State>,
    /// The unknowns that one slot binds and nothing compares. A nearer value of one replaces a farther one for good.
    pub uncompared: Unknowns,
}

pub struct CasePlan {
    /// It is read against the reading direction.
    pub target: PatternGraph,
    pub result: Vec<Piece>,
    /// The unknowns that the result needs.
    pub needed: Unknowns,
}

impl Plan {
    pub fn new(alphabet: &Arc<Alphabet>, parts: &RuleParts, cases: &[Case], watch: &Watch) -> Result<Self> {
        let is_leftward = parts.direction == Some(Direction::Leftward);
        let everywhere = [Environment::default()];
        let environments = if parts.environments.is_empty() { &everywhere } else { &parts.environments[..] };
        let (left, right) = context_plans(alphabet, parts, environments, watch)?;
        let (behind, ahead) = if is_leftward { (right, left) } else { (left, right) };
        let tier = parts.tier.as_ref().map_or_else(|| alphabet.all(), |tier| tier.symbols().clone());
        let target_terms = || cases.iter().flat_map(|case| pattern::terms(&case.target));
        let by_terms = pattern::columns(alphabet, parts.terms().chain(target_terms()));
        Ok(Self {
            alphabet: alphabet.clone(),
            columns: Partition::by_key(alphabet, |symbol| tier.contains(symbol).then(|| by_terms.column(symbol))),
            behind: behind.into(),
            ahead: ahead.into(),
            environment_count: environments.len(),
            cases: cases.iter().map(|case| CasePlan::new(alphabet, case, is_leftward, watch)).collect::<Result<_>>()?,
            inserts: parts.inserts(),
            is_leftward,
            feeds_itself: parts.direction.is_some(),
            is_optional: parts.is_optional,
            tier,
            target_symbols: alphabet.set_of(target_terms().flat_map(|term| term.slot.symbols().iter())),
        })
    }

    #[inline]
    pub fn is_on_tier(&self, symbol: Symbol) -> bool {
        self.tier.contains(symbol)
    }

    /// A quick test that spares most words both sweeps.
    #[inline]
    pub fn may_change(&self, word: &[Symbol]) -> bool {
        self.inserts || word.iter().any(|&symbol| self.target_symbols.contains(symbol))
    }
}

impl CasePlan {
    fn new(alphabet: &Arc<Alphabet>, case: &Case, is_leftward: bool, watch: &Watch) -> Result<Self> {
        let target = if is_leftward { case.target.clone() } else { pattern::reversed(&case.target) };
        let result: Vec<Piece> = case.result.iter().map(|(_, piece)| piece.clone()).collect();
        let needed = result.iter().flat_map(Piece::unknowns).collect();
        Ok(Self { target: PatternGraph::new(alphabet, &target, watch)?, result, needed })
    }
}

/// The left sides and the right ones.
fn context_plans(
    alphabet: &Arc<Alphabet>,
    parts: &RuleParts,
    environments: &[Environment],
    watch: &Watch,
) -> Result<(Vec<ContextPlan>, Vec<ContextPlan>)> {
    let unknowns_of = |all: &[Environment]| -> Unknowns {
        all.iter().flat_map(Environment::sides).flat_map(pattern::unknowns).collect()
    };
    let mut put_to_use = unknowns_of(&parts.exceptions);
    put_to_use.extend(parts.result.iter().flat_map(Piece::unknowns));
    let of_environments = unknowns_of(environments);
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for (number, environment) in environments.iter().chain(&parts.exceptions).enumerate() {
        let is_exception = number >= environments.len();
        let side = |own: &[Item], opposite: &[Item]| -> Result<ContextPlan> {
            let mut compared = &pattern::unknowns(&parts.target) | &pattern::unknowns(opposite);
            if is_exception {
                compared.extend(of_environments.iter().cloned());
            }
            let ranked = if is_exception { Unknowns::new() } else { put_to_use.clone() };
            let graph = PatternGraph::new(alphabet, own, watch)?.forgetting(&(&compared | &ranked));
            let is_uncompared = |unknown: &&Unknown| !compared.contains(unknown) && uses(own, unknown) == 1;
            let uncompared = ranked.iter().filter(is_uncompared).cloned().collect();
            Ok(ContextPlan { ranking: states_after(&graph, &ranked), graph, uncompared })
        };
        left.push(side(&environment.left, &environment.right)?);
        right.push(side(&pattern::reversed(&environment.right), &environment.left)?);
    }
    Ok((left, right))
}

/// The states that a slot with one of these unknowns leads to.
fn states_after(graph: &PatternGraph, unknowns: &Unknowns) -> FxHashSet<State> {
    let reads_one = |arc: &&LabelledArc<Step>| match arc.input {
        Some(Step::Term(number)) => graph.term(number).unknowns().any(|unknown| unknowns.contains(&unknown)),
        _ => false,
    };
    graph.graph().arcs().iter().filter(reads_one).map(|arc| arc.target).collect()
}

/// How many slots of one match can have the unknown. A starred slot counts as two.
fn uses(items: &[Item], unknown: &Unknown) -> usize {
    let of_item = |item: &Item| match item {
        Item::Optional(inner) => uses(inner, unknown),
        Item::Repeated(inner) => uses(inner, unknown).saturating_mul(2),
        Item::Choice(choices) => choices.iter().map(|choice| uses(choice, unknown)).max().unwrap_or(0),
        Item::Term(_) | Item::Named(_) | Item::Boundary(_) | Item::Gap => {
            usize::from(pattern::unknowns(std::slice::from_ref(item)).contains(unknown))
        }
    };
    items.iter().map(of_item).fold(0, usize::saturating_add)
}
