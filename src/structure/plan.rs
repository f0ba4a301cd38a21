//! The order in which a search places the elements of a sub-structure.

use super::relational::Structure;
use super::tuples::{Element, Incident, Role};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Placing one element.
pub(super) struct Placement {
    pub element: Element,
    /// How many tuples the element has in each role; its image needs as many.
    pub degrees: Vec<(Role, usize)>,
    pub anchor: Option<Anchor>,
    /// The tuples whose last element to be placed this is.
    pub completed: Vec<u32>,
    /// The latest earlier step whose element can swap with this one. Their images are tried in one order only.
    pub twin: Option<usize>,
    /// How many later steps are twins of this one.
    pub twins_to_come: usize,
}

/// An element placed earlier that shares a tuple with this one, so that only its image's tuples need be looked at.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub element: Element,
    /// Its role in that tuple.
    pub role: Role,
    /// Where in that tuple the element to be placed is.
    pub position: usize,
}

/// Most constrained first: the element tied to the most placed ones, then the one with the fewest `choices`.
pub(super) fn plan(structure: &Structure, choices: impl Fn(Element) -> usize) -> Vec<Placement> {
    let incidence = structure.incidence();
    let choices: Vec<usize> = structure.elements().map(choices).collect();
    let priority = |element: Element, ties: usize, reached: usize| {
        // Among equals the element reached last comes first, so that a branch fails before its siblings are placed.
        (ties, reached, Reverse(choices[element.index()]), incidence.of(element).len(), Reverse(element))
    };
    let mut queue: BinaryHeap<_> = structure.elements().map(|element| priority(element, 0, 0)).collect();
    let mut ties = vec![0; structure.size()];
    let mut placed = vec![false; structure.size()];
    let mut steps = Vec::with_capacity(structure.size());
    while let Some((.., Reverse(element))) = queue.pop() {
        if std::mem::replace(&mut placed[element.index()], true) {
            continue;
        }
        steps.push(placement(structure, element, &placed));
        for &other in structure.tuples_with(element).flat_map(|tuple| tuple.elements) {
            if !placed[other.index()] {
                ties[other.index()] += 1;
                queue.push(priority(other, ties[other.index()], steps.len()));
            }
        }
    }
    link_twins(structure, &mut steps);
    steps
}

fn placement(structure: &Structure, element: Element, placed: &[bool]) -> Placement {
    let incidence = structure.incidence();
    let entries = incidence.of(element);
    let degrees = entries.chunk_by(|a, b| a.role == b.role).map(|run| (run[0].role, run.len())).collect();
    let mut anchors = Vec::new();
    let mut completed = Vec::new();
    for &Incident { role: (relation, position), tuple } in entries {
        let elements = structure.tuples().get(tuple as usize).elements;
        let earlier = elements.iter().enumerate().filter(|&(_, &other)| other != element && placed[other.index()]);
        anchors.extend(earlier.map(|(at, &other)| Anchor {
            element: other,
            role: (relation, at as u32),
            position: position as usize,
        }));
        if elements.len() > 1 && elements.iter().all(|other| placed[other.index()]) {
            completed.push(tuple);
        }
    }
    let anchor = anchors.into_iter().min_by_key(|it| (incidence.in_role(it.element, it.role).len(), it.role));
    Placement { element, degrees, anchor, completed, twin: None, twins_to_come: 0 }
}

/// Twins have the same labels and the same tuples but for themselves, so they share none.
fn link_twins(structure: &Structure, steps: &mut [Placement]) {
    let mut latest = FxHashMap::default();
    for (depth, step) in steps.iter_mut().enumerate() {
        let mut surroundings = Vec::new();
        for tuple in structure.tuples_with(step.element) {
            surroundings.push(tuple.relation);
            surroundings
                .extend(tuple.elements.iter().map(|&other| if other == step.element { u32::MAX } else { other.0 }));
        }
        step.twin = latest.insert((structure.kinds().get(step.element.index()), surroundings), depth);
    }
    for depth in (0..steps.len()).rev() {
        if let Some(twin) = steps[depth].twin {
            steps[twin].twins_to_come = steps[depth].twins_to_come + 1;
        }
    }
}
