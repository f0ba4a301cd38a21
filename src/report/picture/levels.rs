//! Which level of a picture each node stands on.
//!
//! Levels are numbered from 0 along the picture's flow. A *pair* is the two ends of an arrow.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

pub type Pair = (usize, usize);

/// Only this many relations are tried both across and down the page; later ones go down.
const TRIED: usize = 6;

fn targets(size: usize, pairs: impl IntoIterator<Item = Pair>) -> Vec<Vec<usize>> {
    let mut targets = vec![Vec::new(); size];
    pairs.into_iter().filter(|(from, to)| from != to).for_each(|(from, to)| targets[from].push(to));
    targets
}

/// The nodes in an order that the pairs follow. A cycle is entered at the node that was reached first.
pub fn in_order(size: usize, pairs: &[Pair]) -> Vec<usize> {
    let targets = targets(size, pairs.iter().copied());
    let mut waiting = vec![0; size];
    targets.iter().flatten().for_each(|&to| waiting[to] += 1);
    let mut ready: BinaryHeap<_> = (0..size).filter(|&node| waiting[node] == 0).map(Reverse).collect();
    let mut order = Vec::new();
    let mut placed = vec![false; size];
    let mut reached = VecDeque::new();
    let mut rest = 0..size;
    while let Some(node) = ready.pop().map(|first| first.0).or_else(|| reached.pop_front()).or_else(|| rest.next()) {
        if std::mem::replace(&mut placed[node], true) {
            continue;
        }
        order.push(node);
        for &to in &targets[node] {
            waiting[to] -= 1;
            reached.push_back(to);
            ready.extend((waiting[to] == 0).then_some(Reverse(to)));
        }
    }
    order
}

/// Each node's place in an order.
pub fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
    places
}

/// Levels on which no pair's ends stand together, and only pairs that close a cycle lead back.
pub fn apart(size: usize, pairs: &[Pair]) -> Vec<usize> {
    let order = in_order(size, pairs);
    let places = places(&order);
    let forward = pairs.iter().map(|&(from, to)| if places[from] < places[to] { (from, to) } else { (to, from) });
    let targets = targets(size, forward);
    let mut levels = vec![0; size];
    for &node in &order {
        targets[node].iter().for_each(|&to| levels[to] = levels[to].max(levels[node] + 1));
    }
    // A source need not stand higher than just above its highest target.
    for node in 0..size {
        if let Some(highest) = targets[node].iter().map(|&to| levels[to]).min().filter(|_| levels[node] == 0) {
            levels[node] = highest - 1;
        }
    }
    levels
}

/// Levels for the binary relations of an own structure. A signature does not say which relation is a
/// hierarchy and which an order, so each choice is tried and the one with the tidiest picture kept.
pub fn of_relations(size: usize, relations: &[Vec<Pair>]) -> Vec<usize> {
    let all = relations.concat();
    let order = in_order(size, &all);
    let is_a_line = |pairs: &Vec<Pair>| order.windows(2).all(|two| pairs.binary_search(&(two[0], two[1])).is_ok());
    if size > 2 && relations.iter().any(is_a_line) {
        return vec![0; size];
    }
    // A choice has a bit for each relation that goes down.
    let choices = (1..1_usize << relations.len().min(TRIED)).map(|choice| {
        let goes_down = |index: usize| index >= TRIED || choice >> index & 1 == 1;
        let chosen = |down| (0..relations.len()).filter(move |&index| goes_down(index) == down);
        let down: Vec<Pair> = chosen(true).flat_map(|index| relations[index].clone()).collect();
        let across: Vec<&[Pair]> = chosen(false).map(|index| &relations[index][..]).collect();
        arranged(size, &down, &across)
    });
    choices.min_by_key(|(cost, _)| *cost).map_or_else(|| vec![0; size], |(_, levels)| levels)
}

/// How untidy the picture is with these pairs going down and those relations across, and its levels.
fn arranged(size: usize, down: &[Pair], across: &[&[Pair]]) -> (usize, Vec<usize>) {
    let mut levels = apart(size, down);
    let mut has_level = vec![false; size];
    down.iter().flat_map(|&(from, to)| [from, to]).for_each(|node| has_level[node] = true);
    let neighbours = targets(size, across.iter().copied().flatten().flat_map(|&(from, to)| [(from, to), (to, from)]));
    let mut queue: VecDeque<usize> = (0..size).filter(|&node| has_level[node]).collect();
    let mut adopted = 0;
    while let Some(node) = queue.pop_front() {
        for &other in &neighbours[node] {
            if !std::mem::replace(&mut has_level[other], true) {
                levels[other] = levels[node];
                adopted += 1;
                queue.push_back(other);
            }
        }
    }
    let slanted = across.iter().copied().flatten().filter(|&&(from, to)| levels[from] != levels[to]).count();
    let forks: usize = across.iter().map(|pairs| forks(size, pairs)).sum();
    (2 * (levels.iter().max().unwrap_or(&0) + forks) + slanted + adopted, levels)
}

/// How often two targets of one node are unrelated, as they are in a hierarchy but never in an order.
fn forks(size: usize, pairs: &[Pair]) -> usize {
    let unrelated =
        |two: &&[usize]| [(two[0], two[1]), (two[1], two[0])].iter().all(|p| pairs.binary_search(p).is_err());
    targets(size, pairs.iter().copied()).iter().map(|targets| targets.windows(2).filter(unrelated).count()).sum()
}
