//! Numbers for literals, so that equal ones in different grammars can be recognized and share one formula.

use crate::formula::{Atom, Formula, Node};
use crate::structure::StructureSet;
use crate::{Result, Watch};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

#[derive(Default)]
pub struct LiteralNumbers {
    structures: StructureSet,
    /// By the number of the structure, and whether it is required or banned.
    literals: IndexMap<(usize, bool), Formula, FxBuildHasher>,
}

impl LiteralNumbers {
    pub fn count(&self) -> usize {
        self.literals.len()
    }

    pub fn literal(&self, number: usize) -> &Formula {
        &self.literals[number]
    }

    /// The numbers of the literals in a formula, in written order.
    pub fn numbers_in(&mut self, formula: &Formula, watch: &Watch) -> Result<Vec<usize>> {
        let (unsigned, is_required) = match formula.node() {
            Node::Not(inner) => (inner, false),
            _ => (formula, true),
        };
        let Some(structure) = unsigned.as_atom().and_then(Atom::to_structure) else {
            let mut numbers = Vec::new();
            for operand in unsigned.node().operands() {
                numbers.extend(self.numbers_in(operand, watch)?);
            }
            return Ok(numbers);
        };
        let (structure_number, _) = self.structures.insert(Arc::unwrap_or_clone(structure), watch)?;
        let entry = self.literals.entry((structure_number, is_required));
        let number = entry.index();
        entry.or_insert_with(|| formula.clone());
        Ok(vec![number])
    }
}
