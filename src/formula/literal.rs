//! A formula's shape: its conjuncts, its literals, and the fragment of logic it is written in.

use super::atom::Atom;
use super::tree::{Formula, Node};
use crate::alphabet::Slot;
use crate::structure::{Pattern, Structure};
use rustc_hash::FxHashSet;
use std::fmt;
use std::sync::Arc;

/// One of the parts that must all hold.
#[derive(Clone, Debug)]
pub struct Conjunct {
    /// The innermost name around it.
    pub name: Option<Arc<str>>,
    /// The part under its tiers and negations: never a name, a negation or a tier itself.
    pub core: Formula,
    pub tier: Option<Slot>,
    pub positive: bool,
}

/// A conjunct whose core is a pattern or a structure.
pub type Literal = Conjunct;

impl Conjunct {
    pub(super) fn whole(formula: &Formula) -> Self {
        Self { name: None, core: formula.clone(), tier: None, positive: true }
    }

    /// The same place in the formula, one node further down.
    pub(super) fn below(&self, operand: &Formula) -> Self {
        let mut part = Self { core: operand.clone(), ..self.clone() };
        match self.core.node() {
            Node::Named(name, _) => part.name = Some(name.clone()),
            Node::Not(_) => part.positive = !self.positive,
            Node::On(_, inner) => {
                let both = |outer: &Slot| Slot::class(outer.alphabet(), outer.symbols().intersection(inner.symbols()));
                part.tier = Some(self.tier.as_ref().map_or_else(|| inner.clone(), both));
            }
            Node::Constant(_) | Node::Atom(_) | Node::And(_) | Node::Or(_) | Node::Implies(..) | Node::Iff(..) => {}
        }
        part
    }

    #[must_use]
    pub fn negated(self) -> Self {
        Self { positive: !self.positive, ..self }
    }

    /// The core on its tier, without the sign.
    pub fn unsigned(&self) -> Formula {
        self.tier.as_ref().map_or_else(|| self.core.clone(), |tier| self.core.on(tier.clone()))
    }

    /// The conjunct as a formula of its own, without its name.
    pub fn formula(&self) -> Formula {
        if self.positive { self.unsigned() } else { self.unsigned().negated() }
    }

    pub fn is_literal(&self) -> bool {
        self.core.as_atom().is_some_and(Atom::is_sub_structure)
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        self.core.as_atom()?.as_pattern()
    }

    pub fn structure(&self) -> Option<&Arc<Structure>> {
        self.core.as_atom()?.as_structure()
    }

    /// Splits through `and`, negated `or`, tiers and names. A shared part comes once.
    pub fn split(&self) -> Vec<Self> {
        let (mut parts, mut pending, mut seen) = (Vec::new(), vec![self.clone()], FxHashSet::default());
        while let Some(part) = pending.pop() {
            if !seen.insert((
                part.core.identity(),
                part.positive,
                part.tier.as_ref().map(|tier| tier.symbols().clone()),
            )) {
                continue;
            }
            match (part.core.node(), part.positive) {
                (Node::Named(_, inner) | Node::Not(inner) | Node::On(inner, _), _) => pending.push(part.below(inner)),
                (Node::And(operands), true) | (Node::Or(operands), false) => {
                    pending.extend(operands.iter().rev().map(|operand| part.below(operand)));
                }
                (Node::Implies(premise, conclusion), false) => {
                    pending.extend([part.below(conclusion), part.below(premise).negated()])
                }
                (Node::Constant(value), sign) if *value == sign => {}
                _ => parts.push(part),
            }
        }
        parts
    }

    /// How many literals a disjunct stands for: a slot that is no natural class is an `or` of symbols.
    fn width(&self) -> u64 {
        let choices =
            |slot: &Slot| if slot.alphabet().is_natural(slot.symbols()) { 1 } else { slot.symbols().len() as u64 };
        match self.pattern() {
            Some(pattern) if self.positive => pattern.slots().map(choices).fold(1, u64::saturating_mul),
            _ => 1,
        }
    }
}

/// The least fragment of propositional logic that a formula is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fragment {
    Cnl,
    Cnpl,
    /// Clauses of at most this many literals.
    Cnf(u64),
    Propositional,
}

impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cnl => f.write_str("CNL"),
            Self::Cnpl => f.write_str("CNPL"),
            Self::Cnf(width) => write!(f, "{width}-CNF"),
            Self::Propositional => f.write_str("propositional"),
        }
    }
}

impl Formula {
    /// The parts that must all hold, in written order.
    pub fn conjuncts(&self) -> Vec<Conjunct> {
        Conjunct::whole(self).split()
    }

    /// The formula's only conjunct, if that is a literal.
    pub fn as_literal(&self) -> Option<Literal> {
        let [only] = <[Conjunct; 1]>::try_from(self.conjuncts()).ok()?;
        only.is_literal().then_some(only)
    }

    pub fn fragment(&self) -> Fragment {
        let of_clause = |clause: Conjunct| {
            let disjuncts: Vec<Conjunct> = clause.negated().split().into_iter().map(Conjunct::negated).collect();
            match disjuncts.iter().map(Conjunct::width).fold(0, u64::saturating_add) {
                _ if !disjuncts.iter().all(Conjunct::is_literal) => Fragment::Propositional,
                0 | 1 if disjuncts.iter().all(|literal| !literal.positive) => Fragment::Cnl,
                0 | 1 => Fragment::Cnpl,
                width => Fragment::Cnf(width),
            }
        };
        self.conjuncts().into_iter().map(of_clause).max().unwrap_or(Fragment::Cnl)
    }
}
