//! Equation 3 on own structures, level by level: a structure can be permitted only if all its parts are.
//!
//! A *level* is the candidates with one number of tuples. For graphs, the first is a lone node, the second an edge
//! and a loop, and the third each way to add an edge to those of the second that the data have.

use super::grammar::{Grammar, Sought};
use super::scope::{Scope, Shapes};
use crate::formula::Formula;
use crate::structure::{Element, Finder, OwnSignature, Structure, StructureSet, Tuple, Tuples};
use crate::{Limit, Result, Watch};
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// What making and comparing one candidate costs, in search steps.
const CANDIDATE_COST: u64 = 1_000;
const ADVICE: &str = "use a smaller `k` or `bundle`";

pub struct OwnSpace {
    signature: Arc<OwnSignature>,
    k: usize,
    bundle: usize,
    shapes: Shapes,
}

/// What the data say of a structure all of whose parts they permit, from the rarest to the commonest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Standing {
    Banned,
    Permitted,
    Required,
    /// Required, and part of a larger structure that is.
    Implied,
}

/// Every structure all of whose parts are permitted, each after its parts.
#[derive(Default)]
struct Assessed {
    structures: StructureSet,
    standings: Vec<Standing>,
}

impl Assessed {
    fn structures_that(&self, wanted: impl Fn(Standing) -> bool) -> Vec<Structure> {
        let all = self.structures.as_slice().iter().zip(&self.standings);
        let mut found: Vec<Structure> =
            all.filter(|(_, standing)| wanted(**standing)).map(|(found, _)| in_reading_order(found)).collect();
        found.sort_by_key(Structure::size);
        found
    }
}

/// The same structure with its elements numbered as its tuples mention them.
fn in_reading_order(structure: &Structure) -> Structure {
    let mentioned = structure.facts().into_iter().flat_map(|(_, elements)| elements).chain(structure.elements());
    structure.restricted_to(&Vec::from_iter(IndexSet::<Element, FxBuildHasher>::from_iter(mentioned)))
}

impl OwnSpace {
    pub fn new(signature: &Arc<OwnSignature>, scope: &Scope) -> Self {
        Self {
            signature: signature.clone(),
            k: scope.k,
            bundle: scope.bundle.unwrap_or(usize::MAX),
            shapes: scope.shapes,
        }
    }

    pub fn grammar(&self, data: &[&Structure], tolerance: usize, sought: Sought, watch: &Watch) -> Result<Grammar> {
        let assessed = self.assess_all(data, tolerance, Standing::Permitted, watch)?;
        let literals =
            |wanted| assessed.structures_that(|standing| standing == wanted).into_iter().map(Formula::from).collect();
        let required = if sought == Sought::BansAndRequirements { literals(Standing::Required) } else { Vec::new() };
        Ok(Grammar { required, banned: literals(Standing::Banned) })
    }

    pub fn substructures(&self, data: &[&Structure], watch: &Watch) -> Result<Vec<Structure>> {
        Ok(self
            .assess_all(data, 0, Standing::Permitted, watch)?
            .structures_that(|standing| standing != Standing::Banned))
    }

    pub fn common(&self, data: &[&Structure], watch: &Watch) -> Result<Vec<Structure>> {
        let assessed = self.assess_all(data, 0, Standing::Required, watch)?;
        Ok(assessed.structures_that(|standing| matches!(standing, Standing::Required | Standing::Implied)))
    }

    /// Grows the structures that are at least as common as `least` by one tuple at a time.
    fn assess_all(&self, data: &[&Structure], tolerance: usize, least: Standing, watch: &Watch) -> Result<Assessed> {
        let watch = &watch.budgeted("learning", ADVICE);
        let mut assessed = Assessed::default();
        let largest = data.iter().map(|datum| datum.size()).max().unwrap_or(0);
        // Connected structures gain their elements with their tuples; any others start with all of them.
        let most_bare = if self.shapes == Shapes::All { self.k.min(largest + 1) } else { 1 };
        watch.within(Limit::Steps, (most_bare as u64).saturating_pow(2), "learning", ADVICE)?;
        let mut level: Vec<Structure> =
            (1..=most_bare).map(|size| Structure::over_own(&self.signature, size, Tuples::default())).collect();
        while !level.is_empty() {
            let first = assessed.standings.len();
            for same_size in level.chunk_by(|a, b| a.size() == b.size()) {
                self.assess_some(&mut assessed, same_size, data, tolerance, watch)?;
            }
            let grows = |index: &usize| assessed.standings[*index] >= least;
            let stems: Vec<&Structure> = (first..assessed.standings.len())
                .filter(grows)
                .map(|index| &assessed.structures.as_slice()[index])
                .collect();
            let cost = stems.iter().map(|stem| self.growth_cost(stem)).fold(0, u64::saturating_add);
            watch.spend(cost)?;
            let mut next = StructureSet::default();
            for larger in stems.into_iter().flat_map(|stem| self.grown(stem)) {
                watch.check()?;
                next.insert(larger, watch)?;
            }
            level = next.into_vec();
            level.sort_by_key(Structure::size);
        }
        Ok(assessed)
    }

    /// Adds those of the candidates whose parts are all permitted, with their standing.
    fn assess_some(
        &self,
        assessed: &mut Assessed,
        candidates: &[Structure],
        data: &[&Structure],
        tolerance: usize,
        watch: &Watch,
    ) -> Result<()> {
        let known = &*assessed;
        let assess = |candidate: &Structure| -> Result<Option<(Standing, Vec<usize>)>> {
            let mut parts = Vec::new();
            for part in self.parts(candidate) {
                match known.structures.index_of(&part, watch)? {
                    Some(index) if known.standings[index] != Standing::Banned => parts.push(index),
                    _ => return Ok(None),
                }
            }
            let may_be_required = parts.iter().all(|&part| known.standings[part] != Standing::Permitted);
            Ok(Some((standing(candidate, may_be_required, data, tolerance, watch)?, parts)))
        };
        let results: Vec<_> = candidates.par_iter().map(assess).collect::<Result<_>>()?;
        for (candidate, result) in candidates.iter().zip(results) {
            let Some((standing, parts)) = result else { continue };
            assessed.structures.insert(candidate.clone(), watch)?;
            assessed.standings.push(standing);
            if standing == Standing::Required {
                parts.into_iter().for_each(|part| assessed.standings[part] = Standing::Implied);
            }
        }
        Ok(())
    }

    /// The largest proper sub-structures that count.
    fn parts(&self, whole: &Structure) -> Vec<Structure> {
        let smaller = whole.tuples().iter().map(|lost| whole.without_tuples(|tuple| tuple == lost));
        if self.shapes == Shapes::Connected {
            let pieces =
                |rest: Structure| rest.components().iter().map(|piece| rest.restricted_to(piece)).collect::<Vec<_>>();
            return smaller.flat_map(pieces).collect();
        }
        let without = |bare: &Element| whole.elements().filter(|element| element != bare).collect::<Vec<_>>();
        let fewer =
            whole.bare_elements().first().filter(|_| whole.size() > 1).map(|bare| whole.restricted_to(&without(bare)));
        smaller.chain(fewer).collect()
    }

    /// The most elements that a structure may have after it gains a tuple of this arity.
    fn most_elements(&self, stem: &Structure, arity: usize) -> usize {
        if self.shapes == Shapes::All { stem.size() } else { self.k.min(stem.size().saturating_add(arity - 1)) }
    }

    fn growth_cost(&self, stem: &Structure) -> u64 {
        let tuples = |(_, arity): (&str, usize)| {
            (self.most_elements(stem, arity) as u64)
                .saturating_pow(arity.try_into().unwrap_or(u32::MAX))
                .max(arity as u64)
        };
        self.signature.relations().map(tuples).fold(0, u64::saturating_add).saturating_mul(CANDIDATE_COST)
    }

    /// The structure with one more tuple, in every way.
    fn grown(&self, stem: &Structure) -> Vec<Structure> {
        let mut grown = Vec::new();
        for &relation in self.signature.numbers() {
            for elements in self.possible_tuples(stem, self.signature.arity(relation)) {
                let touches_stem = elements.iter().any(|element| element.index() < stem.size());
                let overfills_bundle = || elements.len() == 1 && label_count(stem, elements[0]) >= self.bundle;
                if !touches_stem || stem.has(Tuple { relation, elements: &elements }) || overfills_bundle() {
                    continue;
                }
                let size = size_with(stem, &elements);
                let mut tuples = stem.tuples().clone();
                tuples.push(relation, elements);
                grown.push(Structure::over_own(&self.signature, size, tuples));
            }
        }
        grown
    }

    /// Each sequence of `arity` elements, of the stem or new. New ones are numbered as they come.
    fn possible_tuples(&self, stem: &Structure, arity: usize) -> Vec<Vec<Element>> {
        let most = self.most_elements(stem, arity);
        let mut beginnings = vec![Vec::new()];
        for _ in 0..arity {
            for beginning in std::mem::take(&mut beginnings) {
                let choices = most.min(size_with(stem, &beginning) + 1) as u32;
                beginnings.extend((0..choices).map(|next| [&beginning[..], &[Element(next)]].concat()));
            }
        }
        beginnings
    }
}

/// The size of the stem once it has these elements.
fn size_with(stem: &Structure, elements: &[Element]) -> usize {
    elements.iter().map(|element| element.index() + 1).fold(stem.size(), usize::max)
}

fn label_count(structure: &Structure, element: Element) -> usize {
    structure.tuples_with(element).filter(|tuple| tuple.elements.len() == 1).count()
}

/// Looks through the data until the candidate's standing is certain.
fn standing(
    candidate: &Structure,
    may_be_required: bool,
    data: &[&Structure],
    tolerance: usize,
    watch: &Watch,
) -> Result<Standing> {
    let finder = Finder::new(candidate);
    let mut having = 0;
    for (before, datum) in data.iter().enumerate() {
        having += usize::from(finder.is_within(datum, watch)?);
        let lacking = before + 1 - having;
        if having > tolerance && (!may_be_required || lacking > tolerance) {
            return Ok(Standing::Permitted);
        }
    }
    Ok(if having > tolerance { Standing::Required } else { Standing::Banned })
}
