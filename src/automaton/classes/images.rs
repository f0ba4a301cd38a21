//! Images: the sets of states in which a word can end when its start is not known.
//!
//! A *region* is the states that count; a word that leads out of it from some state loses that state. Only images of
//! several states matter, since those are what a word fails to merge. An image on a cycle is *recurrent*.

use super::components::Components;
use super::longest_paths::{Longest, LongestPaths};
use super::state_set::{StateSet, state_set};
use super::view::{ClassView, LOOKUP};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::Numbering;

/// For each letter, the states `inside` to which it leads, if they are several.
fn successors(
    view: &ClassView,
    states: &[State],
    inside: &impl Fn(State) -> bool,
) -> Result<impl Iterator<Item = Option<StateSet>>> {
    view.spend(view.letters.len() * (LOOKUP + 4 * states.len()))?;
    Ok(view.letters.iter().map(move |&letter| {
        let image = state_set(states.iter().map(|&state| view.step(state, letter)).filter(|&state| inside(state)));
        (image.len() > 1).then_some(image)
    }))
}

pub enum Memory {
    /// Any word of this length that stays in the region ends in one state, wherever in it it starts.
    Lasts(usize),
    /// Some non-empty word loops on both of these states.
    Endless(State, State),
}

/// How long a region of the automaton keeps its states apart.
///
/// Following the whole region at once is nearly always quickest, but can meet exponentially many sets.
/// So it gets as long as following every pair would take, which is then done instead.
pub fn memory(view: &ClassView, region: &[State], inside: impl Fn(State) -> bool) -> Result<Memory> {
    if region.len() < 2 {
        return Ok(Memory::Lasts(0));
    }
    let pair_steps = region.len().pow(2).saturating_mul(LOOKUP * view.letters.len());
    let whole_region = std::iter::once(region.into());
    if let Some(memory) = view.attempt(pair_steps, |view| memory_of(view, whole_region, &inside))? {
        return Ok(memory);
    }
    view.expect_few_nodes(region.len().pow(2) / 2)?;
    let pairs = region.iter().enumerate().flat_map(|(index, &q)| region[..index].iter().map(move |&p| [p, q].into()));
    memory_of(view, pairs, &inside)
}

fn memory_of(
    view: &ClassView,
    roots: impl Iterator<Item = StateSet>,
    inside: &impl Fn(State) -> bool,
) -> Result<Memory> {
    let mut paths = LongestPaths::new();
    let mut length = 0;
    for root in roots {
        let longest = paths.longest(view, root, |states, next| {
            next.extend(successors(view, states, inside)?.flatten());
            Ok((1, true))
        });
        match longest? {
            Longest::Weight(weight) => length = length.max(weight.unwrap_or(0) as usize),
            Longest::Cycle(states) => return Ok(Memory::Endless(states[0], states[1])),
        }
    }
    Ok(Memory::Lasts(length))
}

/// The graph of a region's images of several states.
pub struct Images {
    images: Numbering<StateSet>,
    /// A row for each image, with its target by each letter.
    targets: Vec<Option<u32>>,
    letters: Vec<Symbol>,
    components: Components,
}

impl Images {
    pub fn new(view: &ClassView, region: StateSet, inside: impl Fn(State) -> bool) -> Result<Self> {
        let letters = view.letters.clone();
        let mut images = Numbering::starting_with(region);
        let mut targets = Vec::new();
        while let Some((_, states)) = images.visit() {
            let row = successors(view, &states, &inside)?;
            targets.extend(row.map(|image| image.map(|image| images.number(image))));
        }
        let target = |image: usize, letter: usize| targets[image * letters.len() + letter].map(|next| next as usize);
        let components = Components::new(view, images.len(), letters.len(), target)?;
        Ok(Self { images, targets, letters, components })
    }

    pub fn states(&self, image: usize) -> &[State] {
        &self.images.keys()[image]
    }

    /// One image from each component that has a cycle.
    pub fn recurrent(&self) -> impl Iterator<Item = usize> {
        self.components.groups().map(|group| group[0] as usize).filter(|&image| self.components.is_on_cycle(image))
    }

    /// The letters that keep an image in its component, with their targets.
    pub fn inner_arcs(&self, image: usize) -> impl Iterator<Item = (Symbol, usize)> {
        let arcs = self.letters.iter().zip(&self.targets[image * self.letters.len()..]);
        let arcs = arcs.filter_map(|(&letter, target)| Some((letter, (*target)? as usize)));
        arcs.filter(move |&(_, target)| self.components.together(image, target))
    }

    /// A shortest non-empty word between two images of one recurrent component.
    pub fn path(&self, view: &ClassView, from: usize, to: usize) -> Result<Vec<Symbol>> {
        // A key also says whether anything has been read.
        let step = |(image, _), letter| {
            self.inner_arcs(image).find(|&(read, _)| read == letter).map(|(_, target)| (target, true))
        };
        let found = view.find([(from, false)], step, |key| key == (to, true))?;
        Ok(found.map(|route| route.word).unwrap_or_default())
    }
}
