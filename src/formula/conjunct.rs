//! A formula's conjuncts: `not (<a> or <b>) on V` has two, each negative and on the tier `V`.

use super::atom::Atom;
use super::tree::{Formula, Node};
use crate::alphabet::{Slot, SymbolSet};
use crate::structure::{Pattern, Structure};
use rustc_hash::FxHashSet;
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

/// A node by its address, with its tier: equal keys are true of the same subjects.
pub(super) type PartKey = (usize, Option<SymbolSet>);

impl Conjunct {
    pub(super) fn whole(formula: &Formula) -> Self {
        Self { name: None, core: formula.clone(), tier: None, positive: true }
    }

    pub(super) fn key(&self) -> PartKey {
        (self.core.identity(), self.tier.as_ref().map(|tier| tier.symbols().clone()))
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

    /// Whether the core is a pattern of any kind.
    pub fn is_pattern(&self) -> bool {
        self.core.as_atom().is_some_and(|atom| atom.as_pattern().is_some() || atom.as_regular().is_some())
    }

    /// The conjunct as literals, one for each chain that its pattern stands for: a positive one holds if any of them
    /// does, and a negative one if all do. Anything else, and a pattern that is no list of chains, stays as it is.
    pub fn written_out(self) -> Vec<Self> {
        let regular = self.core.as_atom().and_then(|atom| atom.as_regular()).filter(|it| it.chain().is_none());
        match regular.and_then(|regular| regular.written_out()) {
            Some(chains) => chains.into_iter().map(|chain| Self { core: chain.into(), ..self.clone() }).collect(),
            None => vec![self],
        }
    }

    /// The pattern that the conjunct bans, if it is a ban.
    pub fn banned_pattern(&self) -> Option<&Pattern> {
        self.pattern().filter(|_| !self.positive)
    }

    pub fn structure(&self) -> Option<&Arc<Structure>> {
        self.core.as_atom()?.as_structure()
    }

    /// Splits through `and`, negated `or`, tiers and names. A shared part comes once.
    pub fn split(&self) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut pending = vec![self.clone()];
        let mut seen = FxHashSet::default();
        while let Some(part) = pending.pop() {
            if !seen.insert((part.key(), part.positive)) {
                continue;
            }
            match part.core.node() {
                Node::Named(_, inner) | Node::Not(inner) | Node::On(inner, _) => pending.push(part.below(inner)),
                Node::And(operands) if part.positive => pending.extend(operands.iter().rev().map(|it| part.below(it))),
                Node::Or(operands) if !part.positive => pending.extend(operands.iter().rev().map(|it| part.below(it))),
                Node::Implies(premise, conclusion) if !part.positive => {
                    pending.extend([part.below(conclusion), part.below(premise).negated()]);
                }
                Node::Constant(value) if *value == part.positive => {}
                Node::Constant(_) | Node::Atom(_) | Node::And(_) | Node::Or(_) | Node::Implies(..) | Node::Iff(..) => {
                    parts.push(part);
                }
            }
        }
        parts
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
}
