//! The stretches of one word that match a pattern.
//!
//! Positions count the word's start as 0, its symbols from 1, and its end last. A stretch is one or more positions in
//! a row, among those on the tier. The word is read once: starts that have led to the same threads go on as one group.

use super::binding::Binding;
use super::graph::PatternGraph;
use super::threads::{Threads, Token};
use crate::alphabet::{Symbol, SymbolSet};
use crate::automaton::kernel::State;
use crate::{Result, Watch};
use std::ops::{ControlFlow, RangeInclusive};

/// Matches that began at different places and can only go on alike.
struct Group {
    threads: Threads,
    /// Places among the visible positions, with the earliest first.
    starts: Vec<usize>,
}

/// A word as a pattern on a tier sees it.
pub struct Stretches<'a> {
    graph: &'a PatternGraph,
    word: &'a [Symbol],
    /// Both boundaries and the symbols on the tier.
    visible: Vec<usize>,
}

impl<'a> Stretches<'a> {
    pub fn new(graph: &'a PatternGraph, word: &'a [Symbol], tier: Option<&SymbolSet>) -> Self {
        let on_tier = (1..=word.len()).filter(|&at| tier.is_none_or(|tier| tier.contains(word[at - 1])));
        Self { graph, word, visible: [0].into_iter().chain(on_tier).chain([word.len() + 1]).collect() }
    }

    /// The leftmost stretch, and of those the longest or the shortest. It is empty if only nothing matches.
    pub fn first(&self, is_longest: bool, watch: &Watch) -> Result<Option<&[usize]>> {
        let mut best: Option<RangeInclusive<usize>> = None;
        self.sweep(watch, |end, groups| {
            let could_win = |best: &Option<RangeInclusive<usize>>, start: usize| {
                best.as_ref().is_none_or(|best| start < *best.start() || is_longest && start == *best.start())
            };
            let earliest = self.matching(groups).map(|group| group.starts[0]).min();
            if let Some(start) = earliest.filter(|&start| could_win(&best, start)) {
                best = Some(start..=end);
            }
            let is_open = best.is_none() || groups.iter().any(|group| could_win(&best, group.starts[0]));
            if is_open { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        let empty = self.graph.graph().is_accepting(State::START).then_some(&[][..]);
        Ok(best.map(|stretch| &self.visible[stretch]).or(empty))
    }

    /// The number of stretches.
    pub fn count(&self, watch: &Watch) -> Result<u64> {
        let mut count = 0;
        self.sweep(watch, |_, groups| {
            count += self.matching(groups).map(|group| group.starts.len() as u64).sum::<u64>();
            ControlFlow::Continue(())
        })?;
        Ok(count)
    }

    /// Every stretch, by its start and then by its end.
    pub fn all(&self, watch: &Watch) -> Result<Vec<&[usize]>> {
        let mut found = Vec::new();
        self.sweep(watch, |end, groups| {
            found.extend(self.matching(groups).flat_map(|group| &group.starts).map(|&start| (start, end)));
            ControlFlow::Continue(())
        })?;
        found.sort_unstable();
        Ok(found.into_iter().map(|(start, end)| &self.visible[start..=end]).collect())
    }

    fn matching<'g>(&self, groups: &'g [Group]) -> impl Iterator<Item = &'g Group> {
        groups.iter().filter(|group| self.graph.matches(&group.threads).next().is_some())
    }

    /// Calls `visit` after each visible position, with its place among them and the groups that are alive.
    fn sweep(&self, watch: &Watch, mut visit: impl FnMut(usize, &[Group]) -> ControlFlow<()>) -> Result<()> {
        let fresh = self.graph.start(&Binding::default());
        let mut groups: Vec<Group> = Vec::new();
        for (place, &at) in self.visible.iter().enumerate() {
            watch.check()?;
            let token = match at.checked_sub(1) {
                Some(index) => self.word.get(index).map_or(Token::End, |&symbol| Token::Symbol(symbol)),
                None => Token::Start,
            };
            for group in &mut groups {
                group.threads = self.graph.advance(&group.threads, token);
            }
            groups.retain(|group| !group.threads.is_empty());
            let threads = self.graph.advance(&fresh, token);
            if !threads.is_empty() {
                groups.push(Group { threads, starts: vec![place] });
            }
            merge_equal(&mut groups);
            if visit(place, &groups).is_break() {
                break;
            }
        }
        Ok(())
    }
}

fn merge_equal(groups: &mut Vec<Group>) {
    groups.sort_unstable_by(|a, b| (&a.threads, a.starts[0]).cmp(&(&b.threads, b.starts[0])));
    groups.dedup_by(|later, earlier| {
        let is_equal = later.threads == earlier.threads;
        if is_equal {
            earlier.starts.append(&mut later.starts);
        }
        is_equal
    });
}
