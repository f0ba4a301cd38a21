//! Formulas as trees with shared nodes.

use super::atom::Atom;
use super::domain::Domain;
use crate::alphabet::Slot;
use crate::automaton::Automaton;
use crate::structure::{Pattern, Structure};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A Boolean combination of atoms. Cloning it shares it.
#[derive(Clone, Debug)]
pub struct Formula(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    node: Node,
    domain: Domain,
    depth: usize,
    literals: u64,
}

/// The top of a formula.
#[derive(Debug)]
pub enum Node {
    Constant(bool),
    Atom(Atom),
    Not(Formula),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Implies(Formula, Formula),
    Iff(Formula, Formula),
    /// The formula holds of the word with all symbols outside the slot removed.
    On(Formula, Slot),
    /// Reports cite the formula by this name.
    Named(Arc<str>, Formula),
}

impl Node {
    /// The formulas directly below this one.
    pub fn operands(&self) -> impl Iterator<Item = &Formula> {
        let (parts, last): (&[Formula], _) = match self {
            Self::Constant(_) | Self::Atom(_) => (&[], None),
            Self::And(parts) | Self::Or(parts) => (parts, None),
            Self::Implies(left, right) | Self::Iff(left, right) => (std::slice::from_ref(left), Some(right)),
            Self::Not(inner) | Self::On(inner, _) | Self::Named(_, inner) => (&[], Some(inner)),
        };
        parts.iter().chain(last)
    }

    fn domain(&self) -> Domain {
        if let Self::Atom(atom) = self {
            return atom.domain();
        }
        let domains = || self.operands().map(Formula::domain);
        let narrowest = domains().find(|domain| matches!(domain, Domain::Words(_) | Domain::Own));
        match (narrowest, self) {
            (Some(domain), _) => domain.clone(),
            (None, Self::On(_, tier)) => Domain::Words(tier.alphabet().clone()),
            (None, _) => domains().find(|domain| !matches!(domain, Domain::Any)).cloned().unwrap_or(Domain::Any),
        }
    }
}

impl From<Node> for Formula {
    fn from(node: Node) -> Self {
        let domain = node.domain();
        let sentence = if let Node::Atom(atom) = &node { atom.as_sentence() } else { None };
        let inner = sentence.map(|sentence| sentence.claim().measure());
        let own_literals = inner.map_or(u64::from(matches!(node, Node::Atom(_))), |measure| measure.literals);
        let literals = node.operands().map(Self::literal_count).fold(own_literals, u64::saturating_add);
        let own_level = usize::from(!matches!(node, Node::Named(..)));
        let depth = node.operands().map(|operand| operand.depth() + own_level).max();
        let depth = depth.or(inner.map(|measure| measure.depth)).unwrap_or(0);
        Self(Arc::new(Shared { node, domain, depth, literals }))
    }
}

impl From<Atom> for Formula {
    fn from(atom: Atom) -> Self {
        Node::Atom(atom).into()
    }
}

impl From<Pattern> for Formula {
    fn from(pattern: Pattern) -> Self {
        Atom::Pattern(pattern).into()
    }
}

impl From<Structure> for Formula {
    fn from(structure: Structure) -> Self {
        Atom::Structure(Arc::new(structure)).into()
    }
}

impl From<Automaton> for Formula {
    fn from(automaton: Automaton) -> Self {
        Atom::Automaton(Arc::new(automaton), None).into()
    }
}

impl Formula {
    pub fn node(&self) -> &Node {
        &self.0.node
    }

    /// The formula's atom, if it is just that, with no name around it.
    pub fn as_atom(&self) -> Option<&Atom> {
        if let Node::Atom(atom) = self.node() { Some(atom) } else { None }
    }

    /// The formula and all those inside it. A shared one comes once.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            pending.extend(part.node().operands().filter(|operand| seen.insert(operand.identity())));
            Some(part)
        })
    }

    /// The atoms among [`Formula::parts`].
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.parts().filter_map(Self::as_atom)
    }

    pub fn has_sentence(&self) -> bool {
        self.atoms().any(|atom| atom.as_sentence().is_some())
    }

    /// What the formula is about.
    pub fn domain(&self) -> &Domain {
        &self.0.domain
    }

    /// Levels of connectives. Engines recurse this deep, so callers keep it within the nesting limit.
    pub fn depth(&self) -> usize {
        self.0.depth
    }

    /// The number of literals as written out, a shared one counted each time.
    pub fn literal_count(&self) -> u64 {
        self.0.literals
    }

    /// Equal for clones and for nothing else alive: a key for visiting shared nodes once.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub fn name(&self) -> Option<&Arc<str>> {
        if let Node::Named(name, _) = self.node() { Some(name) } else { None }
    }

    /// The formula under its name, if it has one.
    pub fn unnamed(&self) -> &Self {
        if let Node::Named(_, inner) = self.node() { inner } else { self }
    }

    /// The formula under this name alone. A conjunction that extends an earlier one of the
    /// same name absorbs it, so growing a grammar line by line does not deepen it.
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        let absorbed = |part: &Self| {
            let is_namesake = part.name().is_some_and(|old| **old == *name);
            if is_namesake && let Node::And(earlier) = part.unnamed().node() {
                earlier.clone()
            } else {
                vec![part.clone()]
            }
        };
        let mut body = self.unnamed().clone();
        if let Node::And(parts) = body.node() {
            body = Self::all(parts.iter().flat_map(absorbed).collect());
        }
        Node::Named(name.into(), body).into()
    }

    /// The conjunction; `true` if there are no parts.
    pub fn all(mut parts: Vec<Self>) -> Self {
        match parts.len() {
            0 => Node::Constant(true).into(),
            1 => parts.remove(0),
            _ => Node::And(parts).into(),
        }
    }

    /// The disjunction; `false` if there are no parts.
    pub fn any(mut parts: Vec<Self>) -> Self {
        match parts.len() {
            0 => Node::Constant(false).into(),
            1 => parts.remove(0),
            _ => Node::Or(parts).into(),
        }
    }

    #[must_use]
    pub fn negated(&self) -> Self {
        Node::Not(self.clone()).into()
    }

    #[must_use]
    pub fn on(&self, tier: Slot) -> Self {
        Node::On(self.clone(), tier).into()
    }
}
