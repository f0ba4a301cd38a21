//! One word for each profile that the words of a language can have.
//!
//! A word's *profile* is all its grams in all layouts. Words with one profile have the same sub-structures, so a
//! learner can tell no more from both than from one: with `<[] []>` at most, `abab` adds nothing to `aba`.
//!
//! The search goes breadth first. It drops a word if an earlier one has the same state and profile, and has begun the
//! same grams, because the two then have the same future.

use super::evidence::telling_symbols;
use super::grams::each_row;
use super::letters::Letter;
use super::shapes::Layout;
use super::space::WordSpace;
use crate::alphabet::Symbol;
use crate::automaton::{Automaton, State};
use crate::{Limit, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::VecDeque;
use std::ops::ControlFlow;

const JOB: &str = "listing this language's sets of sub-structures";
const ADVICE: &str = "use a smaller `k` or a tier, or ask `belongs`";
/// A profile counts as one state, and one more for this many letters.
const LETTERS_PER_STATE: u64 = 4;

type Layouts = IndexSet<Layout, FxBuildHasher>;

pub fn representatives(space: &WordSpace, automaton: &Automaton, watch: &Watch) -> Result<Vec<Vec<Symbol>>> {
    let orderings = space.shapes.iter().filter(|shape| !shape.is_slotless()).flat_map(|shape| &shape.orderings);
    let whole: Layouts = orderings.map(|ordering| ordering.layout.clone()).collect();
    let begun: Layouts = whole.iter().flat_map(beginnings).filter(|layout| !whole.contains(layout)).collect();

    let mut representatives = Vec::new();
    let mut represented = FxHashSet::default();
    let mut visited = FxHashSet::default();
    let mut states = 0;
    let mut visit_if_new = |state: State, word: &[Symbol]| -> Result<bool> {
        let letters: Vec<Letter> = space.letters.of_word(word).collect();
        let profile = grams_of(&letters, &whole);
        states += 1 + profile.len() as u64 / LETTERS_PER_STATE;
        watch.within(Limit::States, states, JOB, ADVICE)?;
        if automaton.is_accepting(state) && represented.insert(profile.clone()) {
            representatives.push(word.to_vec());
        }
        Ok(visited.insert((state, profile, grams_of(&letters, &begun))))
    };

    let symbols = telling_symbols(&space.letters, automaton);
    let is_live = automaton.live_states();
    visit_if_new(State::START, &[])?;
    let mut queue = VecDeque::from([(State::START, Vec::new())]);
    while let Some((state, word)) = queue.pop_front() {
        for &symbol in &symbols {
            let next = automaton.step(state, symbol);
            let longer = [&word[..], &[symbol]].concat();
            if is_live[next.index()] && visit_if_new(next, &longer)? {
                queue.push_back((next, longer));
            }
        }
    }
    Ok(representatives)
}

/// The layouts of a layout's first slots. One that stops inside a run can go on only from the word's end.
fn beginnings(layout: &Layout) -> Vec<Layout> {
    let mut beginnings = Vec::new();
    for (run, &length) in layout.runs.iter().enumerate() {
        let run_ends_word = layout.ends_word && run + 1 == layout.runs.len();
        for kept in 1..=length {
            beginnings.push(Layout {
                begins_word: layout.begins_word,
                runs: [&layout.runs[..run], &[kept]].concat(),
                ends_word: kept < length || run_ends_word,
            });
        }
    }
    beginnings
}

/// The word's distinct grams in each layout, sorted and side by side, with a mark after each layout.
fn grams_of(word: &[Letter], layouts: &Layouts) -> Vec<Letter> {
    const MARK: Letter = Letter::MAX;
    let mut profile = Vec::new();
    let mut grams = Vec::new();
    let mut scratch = Vec::new();
    for layout in layouts {
        grams.clear();
        let _ = each_row(layout, word, &mut scratch, &mut |prefix, lasts| {
            lasts.iter().for_each(|last| grams.extend(prefix.iter().chain([last])));
            ControlFlow::<()>::Continue(())
        });
        let mut sorted: Vec<&[Letter]> = grams.chunks_exact(layout.slots()).collect();
        sorted.sort_unstable();
        sorted.dedup();
        profile.extend(sorted.into_iter().flatten());
        profile.push(MARK);
    }
    profile
}
