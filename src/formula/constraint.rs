//! Constraints: the parts of a grammar that reports count on their own.

use super::tree::Formula;
use indexmap::IndexMap;
use std::sync::Arc;

/// The conjuncts that share a name, or one that has none.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub name: Option<Arc<str>>,
    pub formula: Formula,
}

#[derive(PartialEq, Eq, Hash)]
enum Group {
    Named(Arc<str>),
    /// The conjunct with this index.
    Alone(usize),
}

impl Formula {
    /// One constraint for each name used inside the formula, and one for each other conjunct.
    pub fn constraints(&self) -> Vec<Constraint> {
        let conjuncts = self.conjuncts();
        // The grammar's own name would lump its unnamed conjuncts together.
        let tells_apart = |name: &Arc<str>| conjuncts.len() == 1 || self.name() != Some(name);
        let mut groups: IndexMap<Group, Vec<Self>> = IndexMap::new();
        for (index, conjunct) in conjuncts.iter().enumerate() {
            let group = conjunct.name.clone().filter(tells_apart).map_or(Group::Alone(index), Group::Named);
            groups.entry(group).or_default().push(conjunct.formula());
        }
        let constraint = |(group, parts)| {
            let name = if let Group::Named(name) = group { Some(name) } else { None };
            Constraint { name, formula: Self::all(parts) }
        };
        groups.into_iter().map(constraint).collect()
    }
}
