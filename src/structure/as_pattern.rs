//! Between patterns and the structures that are chains.
//!
//! A *chain* is a word structure whose elements stand in a row, each tied to the one before by successor or precedence.

use super::{Element, Kind, Link, Pattern, Structure, Tuples};
use crate::alphabet::Alphabet;
use std::sync::Arc;

impl Structure {
    /// Successor between neighbouring slots, and precedence between any two with a `..` between them.
    pub fn of_pattern(pattern: &Pattern) -> Self {
        let alphabet = pattern.alphabet();
        let kinds = pattern.positions().iter().map(|position| Kind::of_position(position, alphabet)).collect();
        Self::chain(alphabet, kinds, pattern.links())
    }

    /// The chain in which `links[i]` ties element `i + 1` to element `i`.
    pub fn chain(alphabet: &Arc<Alphabet>, kinds: Vec<Kind>, links: &[Link]) -> Self {
        Self::over_words(alphabet, kinds, chain_tuples(links))
    }

    /// The pattern that is exactly this structure, if there is one that can be written.
    pub fn as_pattern(&self) -> Option<Pattern> {
        let alphabet = self.alphabet()?;
        let (order, links) = self.lined_up()?;
        let last = order.len().checked_sub(1)?;
        let in_place = |(at, element): (usize, &Element)| match self.kinds()[element.index()] {
            Kind::Start => at == 0 && last > 0,
            Kind::End => at == last && last > 0,
            Kind::Symbol(_) => true,
        };
        // Counting first spares a long unordered structure the quadratic list of a chain's tuples.
        if !order.iter().enumerate().all(in_place)
            || chain_tuple_count(&links) != self.tuples().len()
            || chain_tuples(&links).renamed(|at| order[at.index()]) != *self.tuples()
        {
            return None;
        }
        let mut positions = order.iter().map(|element| self.kinds()[element.index()].as_position(alphabet));
        let mut pattern = Pattern::new(alphabet, positions.next()??);
        for (link, position) in links.into_iter().zip(positions) {
            pattern.push(link, position?);
        }
        Some(pattern)
    }

    /// The runs of elements that successor joins; none if successor branches or loops, as it does in no word.
    pub(crate) fn blocks(&self) -> Option<Vec<Vec<Element>>> {
        let mut next = vec![None; self.size()];
        let mut follows = vec![false; self.size()];
        for tuple in self.tuples().of(Link::Successor as u32) {
            let (from, to) = (tuple.elements[0], tuple.elements[1]);
            if next[from.index()].replace(to).is_some() || std::mem::replace(&mut follows[to.index()], true) {
                return None;
            }
        }
        let heads = self.elements().filter(|head| !follows[head.index()]);
        let blocks: Vec<Vec<Element>> =
            heads.map(|head| std::iter::successors(Some(head), |element| next[element.index()]).collect()).collect();
        (blocks.iter().map(Vec::len).sum::<usize>() == self.size()).then_some(blocks)
    }

    /// The only order and links that the elements can have if this is a chain or a word's model.
    pub(super) fn lined_up(&self) -> Option<(Vec<Element>, Vec<Link>)> {
        let mut blocks = self.blocks()?;
        blocks.sort_by_cached_key(|block| self.incidence().in_role(block[0], (Link::Precedence as u32, 1)).len());
        let link = |at| if at == 0 { Link::Precedence } else { Link::Successor };
        let links = blocks.iter().flat_map(|block| (0..block.len()).map(link)).skip(1).collect();
        Some((blocks.concat(), links))
    }
}

/// For each element but the last, the first later one that a `..` separates from it, or the chain's length.
fn next_blocks(links: &[Link]) -> Vec<usize> {
    let mut next = vec![0; links.len()];
    let mut start = links.len() + 1;
    for (at, &link) in links.iter().enumerate().rev() {
        if link == Link::Precedence {
            start = at + 1;
        }
        next[at] = start;
    }
    next
}

fn chain_tuple_count(links: &[Link]) -> usize {
    let successors = links.iter().filter(|&&link| link == Link::Successor).count();
    successors + next_blocks(links).into_iter().map(|start| links.len() + 1 - start).sum::<usize>()
}

fn chain_tuples(links: &[Link]) -> Tuples {
    let mut tuples = Tuples::default();
    let pair = |from: usize, to: usize| [Element(from as u32), Element(to as u32)];
    for at in (0..links.len()).filter(|&at| links[at] == Link::Successor) {
        tuples.push(Link::Successor as u32, pair(at, at + 1));
    }
    for (from, start) in next_blocks(links).into_iter().enumerate() {
        (start..=links.len()).for_each(|to| tuples.push(Link::Precedence as u32, pair(from, to)));
    }
    tuples
}
