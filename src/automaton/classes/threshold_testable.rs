//! Locally threshold testable languages: membership depends only on how often each k-factor occurs, up to some t.
//!
//! A language is LTT exactly when it is aperiodic and `e x f u e y f = e y f u e x f` for all idempotents e and f
//! (Beauquier and Pin 1989, "Factors of words"). Only the idempotents that fix the most states need
//! testing, and only on those states, so the monoid is never built.

use super::images::{Images, set};
use super::locally_testable::{drift, padded, twins};
use super::machine::{LOOKUP, Machine};
use super::{Piece, Pumped, Witness};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::BreadthFirst;
use rustc_hash::FxHashSet;

/// How many idempotents, and how many words after each, are tried before the exhaustive test.
const FIRST_LOOK: usize = 16;

pub fn witness(machine: &Machine) -> Result<Option<Witness>> {
    let components = machine.components()?;
    if let Some((p, q)) = twins(machine, &components)? {
        let (cycle, there, back) = (machine.common_loop(p, q)?, machine.path(p, q), machine.path(q, p));
        let rounds = Pumped(vec![Piece::Repeated(padded(&cycle, &[&there]).then(&back))]);
        let words = [rounds.clone().repeating(&cycle), rounds.joined(&padded(&cycle, &[&there]))];
        return machine.lookalikes(p, words);
    }
    // Without twins the automaton is aperiodic, so every word has an idempotent power.
    let letters = machine.letters.iter().take(FIRST_LOOK).map(|&letter| Idempotent::new(machine, vec![letter]));
    if let Some(witness) = failed_exchange(machine, &letters.collect::<Result<Vec<_>>>()?, FIRST_LOOK)? {
        return Ok(Some(witness));
    }
    if drift(machine, &components)?.is_none() {
        return Ok(None);
    }
    failed_exchange(machine, &widest_idempotents(machine)?, usize::MAX)
}

/// A word repeated until that changes nothing more.
struct Idempotent {
    word: Vec<Symbol>,
    fixed: Box<[State]>,
    /// For each state, the place in `fixed` where it comes to rest.
    rest: Vec<u32>,
}

impl Idempotent {
    fn new(machine: &Machine, word: Vec<Symbol>) -> Result<Self> {
        let doublings = usize::BITS - machine.len().leading_zeros();
        machine.spend(machine.len() * (word.len() + doublings as usize))?;
        let mut ends: Vec<State> = machine.states().map(|state| machine.automaton.run(state, &word)).collect();
        for _ in 0..doublings {
            ends = ends.iter().map(|end| ends[end.index()]).collect();
        }
        let fixed = set(ends.iter().copied());
        Ok(Self { word, rest: places(&fixed, &ends).into(), fixed })
    }
}

fn widest_idempotents(machine: &Machine) -> Result<Vec<Idempotent>> {
    let images = Images::new(machine, machine.states().collect(), |_| true)?;
    let mut recurrent: Vec<usize> = images.recurrent().collect();
    recurrent.sort_by_key(|&image| std::cmp::Reverse(images.states(image).len()));
    let mut widest: Vec<Idempotent> = Vec::new();
    for image in recurrent {
        let states = images.states(image);
        machine.spend(widest.len() * states.len())?;
        if !widest.iter().any(|wider| states.iter().all(|state| wider.fixed.binary_search(state).is_ok())) {
            let idempotent = Idempotent::new(machine, images.path(machine, image, image)?)?;
            widest.extend((idempotent.fixed.len() == states.len()).then_some(idempotent));
        }
    }
    Ok(widest)
}

/// A map from one sorted set of states to another, by their places.
pub type Map = Box<[u32]>;

pub fn places(set: &[State], states: &[State]) -> Map {
    states.iter().map(|state| set.partition_point(|member| member < state) as u32).collect()
}

/// Maps x and y among `there`, u among `back` and a place p such that `p x u y` is not `p y u x`.
pub fn unexchangeable(machine: &Machine, there: &[Map], back: &[Map]) -> Result<Option<[usize; 4]>> {
    for (x, first) in there.iter().enumerate() {
        for (y, second) in there[..x].iter().enumerate() {
            machine.spend(back.len() * first.len())?;
            for (u, between) in back.iter().enumerate() {
                let end = |one: &Map, other: &Map, place: usize| other[between[one[place] as usize] as usize];
                if let Some(p) = (0..first.len()).find(|&p| end(first, second, p) != end(second, first, p)) {
                    return Ok(Some([x, u, y, p]));
                }
            }
        }
    }
    Ok(None)
}

/// Where words lead the states that an idempotent fixes, for about `most` words.
fn futures(machine: &Machine, from: &Idempotent, most: usize) -> Result<BreadthFirst<Box<[State]>>> {
    let mut search = BreadthFirst::new([from.fixed.clone()]);
    while let Some(current) = search.pop().filter(|_| search.keys().len() < most) {
        machine.spend(machine.letters.len() * (LOOKUP + 4 * from.fixed.len()))?;
        for &letter in &machine.letters {
            search.reach(current, letter, machine.step_all(&search.keys()[current], letter));
        }
    }
    Ok(search)
}

/// The distinct maps `e x f`, each with the number of its x among the futures of e.
fn maps(machine: &Machine, futures: &BreadthFirst<Box<[State]>>, to: &Idempotent) -> Result<(Vec<usize>, Vec<Map>)> {
    machine.spend(futures.keys().len() * (LOOKUP + futures.keys()[0].len()))?;
    let mut seen = FxHashSet::default();
    let maps = futures.keys().iter().map(|states| states.iter().map(|state| to.rest[state.index()]).collect::<Map>());
    Ok(maps.enumerate().filter(|(_, map)| seen.insert(map.clone())).unzip())
}

fn failed_exchange(machine: &Machine, idempotents: &[Idempotent], most: usize) -> Result<Option<Witness>> {
    let mut all_futures = Vec::new();
    for (last, idempotent) in idempotents.iter().enumerate() {
        all_futures.push(futures(machine, idempotent, most)?);
        for (e, f) in (0..=last).map(|other| (last, other)).chain((0..last).map(|other| (other, last))) {
            let (there_numbers, there) = maps(machine, &all_futures[e], &idempotents[f])?;
            let (back_numbers, back) = maps(machine, &all_futures[f], &idempotents[e])?;
            let Some([x, u, y, p]) = unexchangeable(machine, &there, &back)? else { continue };
            let [x, y] = [x, y].map(|map| {
                let word = all_futures[e].trail(there_numbers[map]);
                Pumped::around(&[], &idempotents[e].word, &word).repeating(&idempotents[f].word)
            });
            let between = all_futures[f].trail(back_numbers[u]);
            let words = [(&x, &y), (&y, &x)].map(|(first, second)| first.clone().then(&between).joined(second));
            return machine.lookalikes(idempotents[e].fixed[p], words);
        }
    }
    Ok(None)
}
