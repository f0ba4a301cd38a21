//! The fragment of logic that a formula is written in.
//!
//! A *literal* is a pattern or structure, perhaps negated or on a tier, and a *clause* is an `or` of literals.
//! CNL is a conjunction of negative literals, CNPL one of any literals, and CNF one of clauses.

use super::atom::Atom;
use super::conjunct::Conjunct;
use super::tree::Formula;
use crate::alphabet::Slot;
use std::fmt;

/// The fragments, each within the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fragment {
    Cnl,
    Cnpl,
    /// Clauses of at most this many literals.
    Cnf(u64),
    Propositional,
    FirstOrder,
    MonadicSecondOrder,
}

impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cnl => f.write_str("CNL"),
            Self::Cnpl => f.write_str("CNPL"),
            Self::Cnf(width) => write!(f, "{width}-CNF"),
            Self::Propositional => f.write_str("propositional"),
            Self::FirstOrder => f.write_str("FO"),
            Self::MonadicSecondOrder => f.write_str("MSO"),
        }
    }
}

impl Formula {
    /// The least fragment that the formula is written in.
    pub fn fragment(&self) -> Fragment {
        // An atom that is no list of sub-structures needs quantifiers, and sets too if it may count.
        let unlisted: Vec<&Atom> = self.atoms().filter(|atom| !lists_sub_structures(atom)).collect();
        if !unlisted.iter().all(|atom| atom.is_first_order()) {
            return Fragment::MonadicSecondOrder;
        }
        if !unlisted.is_empty() {
            return Fragment::FirstOrder;
        }
        self.conjuncts().into_iter().map(fragment_of_clause).max().unwrap_or(Fragment::Cnl)
    }
}

fn lists_sub_structures(atom: &Atom) -> bool {
    atom.is_sub_structure() || atom.as_regular().is_some_and(|pattern| pattern.written_out().is_some())
}

fn fragment_of_clause(clause: Conjunct) -> Fragment {
    // The disjuncts of `a or b` are the negated conjuncts of `not (a or b)`.
    let disjuncts = clause.negated().split().into_iter().map(Conjunct::negated);
    // A required pattern adds all its chains to the clause. A banned one makes a clause for each, all equally wide.
    let chains = |disjunct: Conjunct| {
        let in_one_clause = if disjunct.positive { usize::MAX } else { 1 };
        disjunct.written_out().into_iter().take(in_one_clause)
    };
    let disjuncts: Vec<Conjunct> = disjuncts.flat_map(chains).collect();
    if !disjuncts.iter().all(Conjunct::is_literal) {
        return Fragment::Propositional;
    }
    match disjuncts.iter().map(literals_in).fold(0, u64::saturating_add) {
        0 | 1 if disjuncts.iter().all(|literal| !literal.positive) => Fragment::Cnl,
        0 | 1 => Fragment::Cnpl,
        width => Fragment::Cnf(width),
    }
}

/// How many literals a disjunct stands for: a slot that is no natural class is an `or` of symbols.
fn literals_in(disjunct: &Conjunct) -> u64 {
    let choices =
        |slot: &Slot| if slot.alphabet().is_natural(slot.symbols()) { 1 } else { slot.symbols().len() as u64 };
    match disjunct.pattern() {
        Some(pattern) if disjunct.positive => pattern.slots().map(choices).fold(1, u64::saturating_mul),
        _ => 1,
    }
}
