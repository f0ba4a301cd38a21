//! The least k of a locally testable or locally threshold testable language.
//!
//! Read a word as a path whose nodes are its contexts, the factors of k − 1 symbols. Two paths have the same set of
//! arcs exactly when repeating and swapping loops turns one into the other (Simon's theorem on graphs), and the
//! same counts when exchanging two stretches between the same contexts does (Thérien and Weiss 1985,
//! "Graph congruences and wreath products"). So k is enough when none of these changes the state.

use super::state_set::{StateMap, StateSet, places, state_set};
use super::threshold_testable::first_failed_exchange;
use super::view::{ClassView, LOOKUP};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::Numbering;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// What must hold of the loops on a context: that swapping two, and perhaps repeating one, changes no state.
#[derive(Clone, Copy, PartialEq)]
enum Law {
    Commute,
    CommuteAndRepeat,
}

/// Whether contexts whose suffixes have the same images are merged. What holds of that far smaller graph holds of the
/// exact one, so it is tried first.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Merged,
    Exact,
}

pub fn raise_k_for_sets(view: &ClassView, k: &mut usize) -> Result<()> {
    raise_until_loops(view, Law::CommuteAndRepeat, k)
}

pub fn raise_k_for_counts(view: &ClassView, k: &mut usize) -> Result<()> {
    // Whatever sets of factors decide, their counts decide too.
    if !raise_until_loops_commute(view, k)? {
        while !stretches_exchange(view, *k, Detail::Merged)? && !stretches_exchange(view, *k, Detail::Exact)? {
            *k += 1;
        }
    }
    Ok(())
}

/// Also says whether the language is locally testable with that k.
fn raise_until_loops_commute(view: &ClassView, k: &mut usize) -> Result<bool> {
    raise_until_loops(view, Law::Commute, k)?;
    let mut contexts = first_contexts(view);
    for _ in 1..*k {
        contexts = longer_contexts(view, &breaking_law(view, contexts, Law::CommuteAndRepeat)?)?;
    }
    Ok(breaking_law(view, contexts, Law::CommuteAndRepeat)?.is_empty())
}

struct Context {
    /// By the places of its letters.
    word: Vec<usize>,
    /// The states in which the word can end.
    states: StateSet,
}

/// For each node, its target by each letter.
type Rows = Vec<Vec<usize>>;

fn first_contexts(view: &ClassView) -> Vec<Context> {
    vec![Context { word: Vec::new(), states: view.states().collect() }]
}

/// A context whose loops break the law has only such factors, so few contexts are ever tried.
fn raise_until_loops(view: &ClassView, law: Law, k: &mut usize) -> Result<()> {
    let mut contexts = breaking_law(view, first_contexts(view), law)?;
    while !contexts.is_empty() {
        *k += 1;
        contexts = breaking_law(view, longer_contexts(view, &contexts)?, law)?;
    }
    Ok(())
}

/// The words one letter longer that both begin and end with one of these.
fn longer_contexts(view: &ClassView, contexts: &[Context]) -> Result<Vec<Context>> {
    let known: FxHashSet<&[usize]> = contexts.iter().map(|context| &context.word[..]).collect();
    let mut longer = Vec::new();
    for Context { word, states } in contexts {
        for (place, &letter) in view.letters.iter().enumerate() {
            view.spend(LOOKUP + 4 * (word.len() + states.len()))?;
            let word = [&word[..], &[place]].concat();
            if known.contains(&word[1..]) {
                let states = state_set(states.iter().map(|&state| view.step(state, letter)));
                longer.push(Context { word, states });
            }
        }
    }
    Ok(longer)
}

fn breaking_law(view: &ClassView, contexts: Vec<Context>, law: Law) -> Result<Vec<Context>> {
    let mut breaking = Vec::new();
    for context in contexts {
        if !loops_obey(view, &context, law)? {
            breaking.push(context);
        }
    }
    Ok(breaking)
}

/// Loops on one state, or on one beside a sink, obey every law.
fn obeys_trivially(view: &ClassView, states: &[State]) -> bool {
    states.len() == 1 || states.len() == 2 && states.iter().any(|&state| view.automaton.is_sink(state))
}

/// Tests the words that lead from one occurrence of the context to the next.
fn loops_obey(view: &ClassView, Context { word, states }: &Context, law: Law) -> Result<bool> {
    if obeys_trivially(view, states) {
        return Ok(true);
    }
    let progress = progress_table(word, view.letters.len());
    let mut loops: Vec<StateMap> = Vec::new();
    walk(view, &progress, (word.len(), states), |node, ends| {
        if node != word.len() {
            return Ok(Walk::Onward);
        }
        let new = places(states, ends);
        view.spend(loops.len() * new.len())?;
        let commutes = |old: &StateMap| (0..new.len()).all(|p| old[new[p] as usize] == new[old[p] as usize]);
        let repeats_idly = || new.iter().all(|&p| new[p as usize] == p);
        let obeys = loops.iter().all(commutes) && (law == Law::Commute || repeats_idly());
        loops.push(new);
        Ok(if obeys { Walk::NoFurther } else { Walk::Fail })
    })
}

/// The Knuth–Morris–Pratt automaton: for each matched length and letter, the next matched length.
fn progress_table(word: &[usize], letters: usize) -> Rows {
    let mut table = vec![vec![0; letters]];
    // The length of the longest proper suffix of the matched part that also begins the word.
    let mut border = 0;
    for (matched, &letter) in word.iter().enumerate() {
        border = table[border][letter];
        table[matched][letter] = matched + 1;
        table.push(table[border].clone());
    }
    table
}

enum Walk {
    Onward,
    NoFurther,
    Fail,
}

/// Follows all words from a node of a graph and from all the states at once. False if a visit fails.
fn walk(
    view: &ClassView,
    graph: &[Vec<usize>],
    (start, states): (usize, &[State]),
    mut visit: impl FnMut(usize, &[State]) -> Result<Walk>,
) -> Result<bool> {
    let mut seen = Numbering::starting_with((start, Box::<[State]>::from(states)));
    let mut open = VecDeque::from([0]);
    while let Some(current) = open.pop_front() {
        view.spend(view.letters.len() * (LOOKUP + 2 * states.len()))?;
        for (place, &letter) in view.letters.iter().enumerate() {
            let (node, ends) = seen.key(current);
            let (number, is_new) = seen.insert((graph[*node][place], view.step_all(ends, letter)));
            if !is_new {
                continue;
            }
            let (node, ends) = seen.key(number);
            match visit(*node, ends)? {
                Walk::Onward => open.push_back(number),
                Walk::NoFurther => {}
                Walk::Fail => return Ok(false),
            }
        }
    }
    Ok(true)
}

/// A node of the graph of contexts.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ContextKey {
    /// The number of the image of each suffix, the empty one first.
    suffix_images: Vec<u32>,
    /// The letters, the last one first. They are left out where contexts are merged.
    letters: Vec<Symbol>,
}

/// The graph of the contexts of k − 1 letters, and the states of each.
fn context_graph(view: &ClassView, k: usize, detail: Detail) -> Result<(Rows, Vec<StateSet>)> {
    const ALL_STATES: u32 = 0;
    let letters_kept = if detail == Detail::Exact { k - 1 } else { 0 };
    let mut images = Numbering::starting_with(state_set(view.states()));
    let mut image_after = FxHashMap::default();
    let mut step = |context: &ContextKey, letter: Symbol| -> Result<ContextKey> {
        let mut suffix_images = vec![ALL_STATES];
        for &image in context.suffix_images.iter().take(k - 1) {
            view.spend(LOOKUP + 4 * images.key(image).len())?;
            let next = image_after.entry((image, letter)).or_insert_with(|| {
                let targets = images.key(image).iter().map(|&state| view.step(state, letter));
                images.number(state_set(targets))
            });
            suffix_images.push(*next);
        }
        let letters = [letter].into_iter().chain(context.letters.iter().copied()).take(letters_kept).collect();
        Ok(ContextKey { suffix_images, letters })
    };
    // Every context reaches every other, so any one will do as the start.
    let mut start = ContextKey { suffix_images: vec![ALL_STATES], letters: Vec::new() };
    for &letter in view.letters.iter().cycle().take(k - 1) {
        start = step(&start, letter)?;
    }
    let mut contexts = Numbering::starting_with(start);
    let mut graph = Vec::new();
    while let Some((_, context)) = contexts.visit() {
        let targets = view.letters.iter().map(|&letter| Ok(contexts.number(step(&context, letter)?) as usize));
        graph.push(targets.collect::<Result<_>>()?);
    }
    let states = contexts.keys().iter().map(|context| images.key(context.suffix_images[k - 1]).clone());
    Ok((graph, states.collect()))
}

/// Whether no exchange of two stretches between the same contexts changes the state.
fn stretches_exchange(view: &ClassView, k: usize, detail: Detail) -> Result<bool> {
    let (graph, states) = context_graph(view, k, detail)?;
    let active: Vec<usize> = (0..graph.len()).filter(|&node| states[node].len() > 1).collect();
    // maps[i][node] holds the maps from the context active[i] to that node.
    let mut maps: Vec<Vec<Vec<StateMap>>> = Vec::new();
    for (last, &from) in active.iter().enumerate() {
        view.spend(LOOKUP * graph.len())?;
        let mut own = vec![Vec::new(); graph.len()];
        own[from].push(places(&states[from], &states[from]));
        walk(view, &graph, (from, &states[from]), |node, ends| {
            own[node].push(places(&states[node], ends));
            Ok(Walk::Onward)
        })?;
        maps.push(own);
        for (other, &to) in active[..=last].iter().enumerate() {
            let there = &maps[last][to];
            let back = &maps[other][from];
            if first_failed_exchange(view, there, back)?.is_some()
                || first_failed_exchange(view, back, there)?.is_some()
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
