//! What remains of a skeleton that loses something.
//!
//! What remains of a chain is a chain, with a gap where something was lost: `<[] [] []>` without its middle
//! element is `<[] .. []>`, and so is `<[] []>` without its successor tuple.

use crate::learn::cnpl::scope::Shapes;
use crate::structure::{Element, Link, Structure, Tuple};

pub struct Remnant {
    pub skeleton: Structure,
    /// For each of its elements, the element of the whole that it was.
    pub elements: Vec<Element>,
}

/// The remnants with one element or one tuple less.
pub fn loosened(whole: &Structure, shapes: Shapes) -> Vec<Remnant> {
    let all: Vec<Element> = whole.elements().collect();
    let mut remnants = Vec::new();
    for &lost in &all {
        let rest: Vec<Element> = whole.elements().filter(|&element| element != lost).collect();
        remnants.push(remnant_on(whole, &rest, shapes));
    }
    for lost in whole.tuples().iter() {
        let skeleton = match shapes {
            Shapes::All => without_tuple(whole, lost),
            Shapes::Connected if lost.relation == Link::Successor as u32 => {
                chain_on(whole, &all, Some(lost.elements[0]))
            }
            Shapes::Connected => continue,
        };
        remnants.push(Remnant { skeleton, elements: all.clone() });
    }
    remnants
}

/// The remnant on these ascending elements.
pub fn remnant_on(whole: &Structure, elements: &[Element], shapes: Shapes) -> Remnant {
    let skeleton = match shapes {
        Shapes::All => whole.restricted_to(elements),
        Shapes::Connected => chain_on(whole, elements, None),
    };
    Remnant { skeleton, elements: elements.to_vec() }
}

/// Two runs of adjacent elements are ordered as wholes, so the precedence tuples between them go together.
fn without_tuple(whole: &Structure, lost: Tuple<'_>) -> Structure {
    let runs = whole.blocks().unwrap_or_default();
    let run_of = |element: &Element| runs.iter().position(|run| run.contains(element));
    let orders_same_runs = |other: Tuple<'_>| {
        let are_precedence = lost.relation == Link::Precedence as u32 && other.relation == lost.relation;
        are_precedence && other.elements.iter().map(run_of).eq(lost.elements.iter().map(run_of))
    };
    whole.without_tuples(|other| other == lost || orders_same_runs(other))
}

fn chain_on(whole: &Structure, elements: &[Element], gap_after: Option<Element>) -> Structure {
    let Some(alphabet) = whole.alphabet() else { return whole.clone() };
    let link = |pair: &[Element]| {
        let stay_adjacent = gap_after != Some(pair[0]) && whole.has_link(Link::Successor, pair[0], pair[1]);
        if stay_adjacent { Link::Successor } else { Link::Precedence }
    };
    let kinds = elements.iter().map(|element| whole.kinds()[element.index()].clone()).collect();
    let links: Vec<Link> = elements.windows(2).map(link).collect();
    Structure::chain(alphabet, kinds, &links)
}
