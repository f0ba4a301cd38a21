//! Images: the sets of states in which a word can end when its start is not known.

use super::graph::{Components, Longest, Paths};
use super::machine::{LOOKUP, Machine};
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::BreadthFirst;
use crate::{ErrorKind, Result};

pub fn set(states: impl Iterator<Item = State>) -> Box<[State]> {
    let mut states: Vec<State> = states.collect();
    states.sort_unstable();
    states.dedup();
    states.into()
}

/// For each letter, the states `inside` to which it leads, if they are several.
fn successors(
    machine: &Machine,
    states: &[State],
    inside: &impl Fn(State) -> bool,
) -> Result<impl Iterator<Item = Option<Box<[State]>>>> {
    machine.spend(machine.letters.len() * (LOOKUP + 4 * states.len()))?;
    Ok(machine.letters.iter().map(move |&letter| {
        let image = set(states.iter().map(|&state| machine.step(state, letter)).filter(|&state| inside(state)));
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
pub fn memory(machine: &Machine, region: &[State], inside: impl Fn(State) -> bool) -> Result<Memory> {
    if region.len() < 2 {
        return Ok(Memory::Lasts(0));
    }
    let pair_steps = region.len().pow(2).saturating_mul(LOOKUP * machine.letters.len());
    match memory_of(&machine.allowing(pair_steps), [region.into()].into_iter(), &inside) {
        Err(error) if error.kind() == ErrorKind::Limit => machine.hold(region.len().pow(2) / 2)?,
        outcome => return outcome,
    }
    let pairs = region.iter().enumerate().flat_map(|(index, &q)| region[..index].iter().map(move |&p| [p, q].into()));
    memory_of(machine, pairs, &inside)
}

fn memory_of(
    machine: &Machine,
    roots: impl Iterator<Item = Box<[State]>>,
    inside: &impl Fn(State) -> bool,
) -> Result<Memory> {
    let (mut paths, mut length) = (Paths::new(), 0);
    for root in roots {
        let longest = paths.longest(machine, root, |states, next| {
            next.extend(successors(machine, states, inside)?.flatten());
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
    search: BreadthFirst<Box<[State]>>,
    targets: Vec<Option<u32>>,
    letters: Vec<Symbol>,
    pub components: Components,
}

impl Images {
    pub fn new(machine: &Machine, region: Box<[State]>, inside: impl Fn(State) -> bool) -> Result<Self> {
        let (mut search, mut targets, letters) = (BreadthFirst::new([region]), Vec::new(), machine.letters.clone());
        while let Some(current) = search.pop() {
            let images: Vec<_> = successors(machine, &search.keys()[current], &inside)?.collect();
            for (image, &letter) in images.into_iter().zip(&letters) {
                targets.push(image.map(|image| search.reach(current, letter, image).0 as u32));
            }
        }
        let target = |image: usize, letter: usize| targets[image * letters.len() + letter].map(|next| next as usize);
        let components = Components::new(machine, search.keys().len(), letters.len(), target)?;
        Ok(Self { search, targets, letters, components })
    }

    pub fn states(&self, image: usize) -> &[State] {
        &self.search.keys()[image]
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
    pub fn path(&self, machine: &Machine, from: usize, to: usize) -> Result<Vec<Symbol>> {
        let step = |(image, _), letter| self.inner_arcs(image).find(|arc| arc.0 == letter).map(|arc| (arc.1, true));
        let found = machine.find([(from, false)], step, |key| key == (to, true))?;
        Ok(found.map(|(_, word, _)| word).unwrap_or_default())
    }
}
