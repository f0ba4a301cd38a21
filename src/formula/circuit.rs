//! A formula as a flat Boolean circuit.
//!
//! Its inputs are of two kinds. A *union* is a list of chains, and is true once one of them matches. All the bans of
//! a conjunction are one union, so a grammar of thousands of literals is a circuit of a few gates. Every atom that is
//! no pattern or structure is an *automaton*. A *wire* carries the truth of an input or a gate, or its negation.

use super::atom::Recognizer;
use super::chain::Chain;
use super::conjunct::{Conjunct, PartKey};
use super::regular::Union;
use super::tree::{Formula, Node};
use crate::alphabet::{Alphabet, Slot, Symbol, SymbolSet};
use crate::automaton::{Automaton, State};
use crate::structure::Structure;
use crate::{Result, Watch};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::Not;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// Some chain of this union matches.
    Union(usize),
    Automaton(usize),
    Gate(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wire {
    pub source: Source,
    pub positive: bool,
}

impl From<Source> for Wire {
    fn from(source: Source) -> Self {
        Self { source, positive: true }
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self { positive: !self.positive, ..self }
    }
}

#[derive(Debug)]
enum Gate {
    And(Vec<Wire>),
    Iff([Wire; 2]),
}

/// An automaton that reads only the symbols on a tier.
#[derive(Debug)]
pub(super) struct TierAutomaton {
    pub automaton: Arc<Automaton>,
    pub tier: Option<SymbolSet>,
}

impl TierAutomaton {
    pub fn step(&self, state: State, symbol: Symbol) -> State {
        let is_on_tier = self.tier.as_ref().is_none_or(|tier| tier.contains(symbol));
        if is_on_tier { self.automaton.step(state, symbol) } else { state }
    }

    /// The verdict, if no symbol leads out of this state.
    pub fn final_truth(&self, state: State) -> Option<bool> {
        let is_sink = self.automaton.row(state).iter().all(|&target| target == state);
        is_sink.then(|| self.automaton.is_accepting(state))
    }
}

#[derive(Debug)]
pub(super) struct Circuit {
    alphabet: Arc<Alphabet>,
    pub unions: IndexSet<Vec<Chain>, FxBuildHasher>,
    pub automata: Vec<TierAutomaton>,
    /// Each reads only gates before it.
    gates: Vec<Gate>,
    built: FxHashMap<PartKey, Wire>,
}

/// The truth of every input and gate; `None` while more symbols could change it.
#[derive(Clone, Debug)]
pub(super) struct Truths {
    pub unions: Vec<Option<bool>>,
    pub automata: Vec<Option<bool>>,
    gates: Vec<Option<bool>>,
}

impl Truths {
    pub fn of(&self, wire: Wire) -> Option<bool> {
        let truth = match wire.source {
            Source::Union(index) => self.unions[index],
            Source::Automaton(index) => self.automata[index],
            Source::Gate(index) => self.gates[index],
        };
        truth.map(|truth| truth == wire.positive)
    }
}

impl Circuit {
    pub fn new(alphabet: &Arc<Alphabet>) -> Self {
        Self {
            alphabet: alphabet.clone(),
            unions: IndexSet::default(),
            automata: Vec::new(),
            gates: Vec::new(),
            built: FxHashMap::default(),
        }
    }

    /// Adds a formula, which must outlive the building because nodes are known by address.
    pub fn add(&mut self, formula: &Formula, watch: &Watch) -> Result<Wire> {
        self.conjunction(&Conjunct::whole(formula), watch)
    }

    fn conjunction(&mut self, whole: &Conjunct, watch: &Watch) -> Result<Wire> {
        let mut bans = Vec::new();
        let mut wires = Vec::new();
        for part in whole.split() {
            watch.check()?;
            match part.banned_pattern() {
                Some(pattern) => bans.push(Chain::new(pattern, part.tier.as_ref())),
                None => wires.push(self.conjunct(part, watch)?),
            }
        }
        if !bans.is_empty() {
            wires.push(!self.union(bans));
        }
        Ok(self.and(wires))
    }

    fn conjunct(&mut self, part: Conjunct, watch: &Watch) -> Result<Wire> {
        if !part.positive {
            return self.conjunct(part.negated(), watch).map(Wire::not);
        }
        let tier = part.tier.as_ref();
        let key = part.key();
        if let Some(&wire) = self.built.get(&key) {
            return Ok(wire);
        }
        let wire = match part.core.node() {
            Node::Atom(atom) => match atom.recognizer(&self.alphabet, watch)? {
                Recognizer::Pattern(pattern) => self.union(vec![Chain::new(pattern, tier)]),
                Recognizer::Structure(structure) => self.structure(structure, tier, watch)?,
                Recognizer::Union(any) => self.any_of(any, tier),
                Recognizer::Automaton(automaton) => self.automaton(automaton, tier),
            },
            Node::Iff(left, right) => {
                let sides = [self.conjunction(&part.below(left), watch)?, self.conjunction(&part.below(right), watch)?];
                self.gate(Gate::Iff(sides))
            }
            Node::Or(_) | Node::Implies(..) | Node::Constant(false) => {
                !self.conjunction(&part.clone().negated(), watch)?
            }
            Node::And(_) | Node::Constant(true) | Node::Not(_) | Node::On(..) | Node::Named(..) => {
                self.conjunction(&part, watch)?
            }
        };
        self.built.insert(key, wire);
        Ok(wire)
    }

    fn structure(&mut self, structure: &Structure, tier: Option<&Slot>, watch: &Watch) -> Result<Wire> {
        let mut wires = Vec::new();
        for part in structure.independent_parts() {
            let orderings = part.orderings(watch)?;
            wires.push(self.union(orderings.iter().map(|pattern| Chain::new(pattern, tier)).collect()));
        }
        Ok(self.and(wires))
    }

    fn automaton(&mut self, automaton: Arc<Automaton>, tier: Option<&Slot>) -> Wire {
        self.automata.push(TierAutomaton { automaton, tier: tier.map(|tier| tier.symbols().clone()) });
        Source::Automaton(self.automata.len() - 1).into()
    }

    fn any_of(&mut self, any: &Union, tier: Option<&Slot>) -> Wire {
        let mut unmatched: Vec<Wire> = any.automata.iter().map(|one| !self.automaton(one.clone(), tier)).collect();
        if !any.chains.is_empty() {
            unmatched.push(!self.union(any.chains.iter().map(|pattern| Chain::new(pattern, tier)).collect()));
        }
        !self.and(unmatched)
    }

    fn union(&mut self, chains: Vec<Chain>) -> Wire {
        Source::Union(self.unions.insert_full(Chain::merged(chains)).0).into()
    }

    fn and(&mut self, wires: Vec<Wire>) -> Wire {
        match wires[..] {
            [only] => only,
            _ => self.gate(Gate::And(wires)),
        }
    }

    fn gate(&mut self, gate: Gate) -> Wire {
        self.gates.push(gate);
        Source::Gate(self.gates.len() - 1).into()
    }

    /// Truths in which every union has this value.
    pub fn truths(&self, union: Option<bool>) -> Truths {
        Truths {
            unions: vec![union; self.unions.len()],
            automata: vec![None; self.automata.len()],
            gates: vec![None; self.gates.len()],
        }
    }

    /// Works out the gates from the inputs, in Kleene's three-valued logic.
    pub fn propagate(&self, truths: &mut Truths) {
        for (index, gate) in self.gates.iter().enumerate() {
            truths.gates[index] = match gate {
                Gate::And(wires) if wires.iter().any(|&wire| truths.of(wire) == Some(false)) => Some(false),
                Gate::And(wires) => wires.iter().all(|&wire| truths.of(wire).is_some()).then_some(true),
                Gate::Iff([left, right]) => truths.of(*left).zip(truths.of(*right)).map(|(left, right)| left == right),
            };
        }
    }

    /// For each union, whether matching it can never help `root` to hold.
    pub fn bans(&self, root: Wire) -> Vec<bool> {
        let mut is_ban = vec![true; self.unions.len()];
        let mut visited = FxHashSet::default();
        let mut pending = vec![root];
        while let Some(Wire { source, positive }) = pending.pop() {
            match source {
                Source::Union(index) => is_ban[index] &= !positive,
                Source::Gate(index) if visited.insert((index, positive)) => match &self.gates[index] {
                    Gate::And(wires) => pending.extend(wires.iter().map(|&wire| if positive { wire } else { !wire })),
                    Gate::Iff(sides) => pending.extend(sides.iter().flat_map(|&side| [side, !side])),
                },
                Source::Gate(_) | Source::Automaton(_) => {}
            }
        }
        is_ban
    }
}
