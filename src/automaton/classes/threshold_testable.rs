//! Locally threshold testable languages: membership depends only on how often each k-factor occurs, up to some t.
//!
//! A language is LTT exactly when it is aperiodic and `e x f u e y f = e y f u e x f` for all idempotents e and f
//! (Beauquier and Pin 1989, "Factors of words"). Only the idempotents that fix the most states need
//! testing, and only on those states, so the monoid is never built.

use super::components::Components;
use super::images::Images;
use super::locally_testable::{drift, padded, twins};
use super::lookalikes::lookalikes;
use super::state_set::{StateMap, StateSet, places, state_set};
use super::view::{ClassView, LOOKUP};
use super::witness::{Piece, Pumped, Witness};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::BreadthFirst;
use rustc_hash::FxHashSet;

/// How many idempotents, and how many words after each, are tried before the exhaustive test.
const FIRST_LOOK: usize = 16;

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let components = Components::of_states(view)?;
    if let Some((p, q)) = twins(view, &components)? {
        let cycle = view.common_loop(p, q)?;
        let there = view.path(p, q);
        let back = view.path(q, p);
        let rounds = Pumped(vec![Piece::Repeated(padded(&cycle, &[&there]).then(&back))]);
        let words = [rounds.clone().repeating(&cycle), rounds.joined(&padded(&cycle, &[&there]))];
        return lookalikes(view, p, words);
    }
    // Without twins the automaton is aperiodic, so every word has an idempotent power.
    let letters = view.letters.iter().take(FIRST_LOOK).map(|&letter| Idempotent::new(view, vec![letter]));
    if let Some(witness) = exchange_witness(view, &letters.collect::<Result<Vec<_>>>()?, FIRST_LOOK)? {
        return Ok(Some(witness));
    }
    if drift(view, &components)?.is_none() {
        return Ok(None);
    }
    exchange_witness(view, &widest_idempotents(view)?, usize::MAX)
}

/// A word repeated until that changes nothing more.
struct Idempotent {
    word: Vec<Symbol>,
    /// The states that it leaves where they are.
    fixed: StateSet,
    /// For each state, the place in `fixed` where it comes to rest.
    rest: Vec<u32>,
}

impl Idempotent {
    fn new(view: &ClassView, word: Vec<Symbol>) -> Result<Self> {
        // The word is doubled until it has been repeated more often than there are states.
        let doublings = usize::BITS - view.state_count().leading_zeros();
        view.spend(view.state_count() * (word.len() + doublings as usize))?;
        let mut ends: Vec<State> = view.states().map(|state| view.automaton.run(state, &word)).collect();
        for _ in 0..doublings {
            ends = ends.iter().map(|end| ends[end.index()]).collect();
        }
        let fixed = state_set(ends.iter().copied());
        Ok(Self { word, rest: places(&fixed, &ends).into(), fixed })
    }
}

/// An idempotent for each recurrent image that lies within no larger one.
fn widest_idempotents(view: &ClassView) -> Result<Vec<Idempotent>> {
    let images = Images::new(view, view.states().collect(), |_| true)?;
    let mut recurrent: Vec<usize> = images.recurrent().collect();
    recurrent.sort_by_key(|&image| std::cmp::Reverse(images.states(image).len()));
    let mut widest: Vec<Idempotent> = Vec::new();
    for image in recurrent {
        let states = images.states(image);
        view.spend(widest.len() * states.len())?;
        if !widest.iter().any(|wider| states.iter().all(|state| wider.fixed.binary_search(state).is_ok())) {
            let idempotent = Idempotent::new(view, images.path(view, image, image)?)?;
            if idempotent.fixed.len() == states.len() {
                widest.push(idempotent);
            }
        }
    }
    Ok(widest)
}

/// Two maps whose order matters: from the place `start`, `x between y` and `y between x` lead to different states.
/// Each map is known by its place in its list.
pub struct FailedExchange {
    x: usize,
    between: usize,
    y: usize,
    start: usize,
}

/// Takes x and y from the maps `there`, and the one between them from those `back`.
pub fn first_failed_exchange(
    view: &ClassView,
    there: &[StateMap],
    back: &[StateMap],
) -> Result<Option<FailedExchange>> {
    for (x, x_map) in there.iter().enumerate() {
        for (y, y_map) in there[..x].iter().enumerate() {
            view.spend(back.len() * x_map.len())?;
            for (between, between_map) in back.iter().enumerate() {
                let end =
                    |first: &StateMap, last: &StateMap, start: usize| last[between_map[first[start] as usize] as usize];
                let differs = |&start: &usize| end(x_map, y_map, start) != end(y_map, x_map, start);
                if let Some(start) = (0..x_map.len()).find(differs) {
                    return Ok(Some(FailedExchange { x, between, y, start }));
                }
            }
        }
    }
    Ok(None)
}

/// Where words lead the states that an idempotent fixes, for about `most` words.
fn futures(view: &ClassView, from: &Idempotent, most: usize) -> Result<BreadthFirst<Box<[State]>>> {
    let mut search = BreadthFirst::new([from.fixed.clone()]);
    while let Some(current) = search.pop().filter(|_| search.keys().len() < most) {
        view.spend(view.letters.len() * (LOOKUP + 4 * from.fixed.len()))?;
        for &letter in &view.letters {
            search.reach(current, letter, view.step_all(&search.keys()[current], letter));
        }
    }
    Ok(search)
}

/// The distinct maps `e x f`, each with the number of its x among the futures of e.
fn maps(
    view: &ClassView,
    futures: &BreadthFirst<Box<[State]>>,
    to: &Idempotent,
) -> Result<(Vec<usize>, Vec<StateMap>)> {
    view.spend(futures.keys().len() * (LOOKUP + futures.keys()[0].len()))?;
    let mut seen = FxHashSet::default();
    let maps =
        futures.keys().iter().map(|states| states.iter().map(|state| to.rest[state.index()]).collect::<StateMap>());
    Ok(maps.enumerate().filter(|(_, map)| seen.insert(map.clone())).unzip())
}

/// Tests the equation for every two of the idempotents, with about `most` words after each.
fn exchange_witness(view: &ClassView, idempotents: &[Idempotent], most: usize) -> Result<Option<Witness>> {
    let mut all_futures = Vec::new();
    for (last, idempotent) in idempotents.iter().enumerate() {
        all_futures.push(futures(view, idempotent, most)?);
        for (e, f) in (0..=last).map(|other| (last, other)).chain((0..last).map(|other| (other, last))) {
            let (there_numbers, there) = maps(view, &all_futures[e], &idempotents[f])?;
            let (back_numbers, back) = maps(view, &all_futures[f], &idempotents[e])?;
            let Some(failed) = first_failed_exchange(view, &there, &back)? else { continue };
            let [x, y] = [failed.x, failed.y].map(|map| {
                let word = all_futures[e].trail(there_numbers[map]);
                Pumped::around(&[], &idempotents[e].word, &word).repeating(&idempotents[f].word)
            });
            let between = all_futures[f].trail(back_numbers[failed.between]);
            let words = [(&x, &y), (&y, &x)].map(|(first, second)| first.clone().then(&between).joined(second));
            return lookalikes(view, idempotents[e].fixed[failed.start], words);
        }
    }
    Ok(None)
}
