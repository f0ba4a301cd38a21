//! How far a form is from its goal, and the edits that bring it nearer.
//!
//! The distance is a weighted edit distance, in tenths of an edit. The silent boundary costs nothing.

use super::costs::{EXTRA_SYMBOL, WHOLE_EDIT, WRONG_SYMBOL};
use super::sounds::Sounds;
use crate::alphabet::Symbol;

/// One change at one index of a form. An insertion goes before the symbol at that index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edit {
    Substitute(Symbol),
    Delete,
    Insert(Symbol),
    /// With the symbol at a later index.
    Swap(usize),
    /// The symbol and the one at a later index become one.
    Fuse(usize, Symbol),
}

impl Edit {
    pub fn make(self, form: &mut Vec<Symbol>, at: usize) {
        match self {
            Self::Substitute(symbol) => form[at] = symbol,
            Self::Delete => drop(form.remove(at)),
            Self::Insert(symbol) => form.insert(at, symbol),
            Self::Swap(partner) => form.swap(at, partner),
            Self::Fuse(partner, symbol) => {
                form[at] = symbol;
                form.remove(partner);
            }
        }
    }
}

pub fn distance(form: &[Symbol], goal: &[Symbol], sounds: &Sounds) -> u32 {
    let (form, goal) = without_shared_start(form.iter(), goal.iter(), sounds);
    let (form, goal) = without_shared_start(form.rev(), goal.rev(), sounds);
    // Most words differ in a few symbols, whose row needs no allocation.
    let (mut short, mut long) = ([0; 16], Vec::new());
    let row = short.get_mut(..=goal.len()).unwrap_or_else(|| {
        long.resize(goal.len() + 1, 0);
        &mut long
    });
    first_row(row);
    form.for_each(|&symbol| next_row(row, symbol, goal.clone(), sounds));
    row[goal.len()]
}

fn without_shared_start<'a, Symbols: Iterator<Item = &'a Symbol> + Clone>(
    mut form: Symbols,
    mut goal: Symbols,
    sounds: &Sounds,
) -> (Symbols, Symbols) {
    loop {
        let (mut form_rest, mut goal_rest) = (form.clone(), goal.clone());
        let spoken = form_rest.find(|&&symbol| !sounds.is_silent(symbol));
        if spoken.is_none() || spoken != goal_rest.next() {
            return (form, goal);
        }
        (form, goal) = (form_rest, goal_rest);
    }
}

fn first_row(row: &mut [u32]) {
    row.iter_mut().zip(0..).for_each(|(cell, missing)| *cell = missing * WHOLE_EDIT);
}

/// Turns the distances from some symbols to each start of the goal into those from one more symbol.
#[inline]
fn next_row<'a>(row: &mut [u32], symbol: Symbol, goal: impl Iterator<Item = &'a Symbol>, sounds: &Sounds) {
    if sounds.is_silent(symbol) {
        return;
    }
    let mut diagonal = row[0];
    row[0] += EXTRA_SYMBOL;
    for (&wanted, column) in goal.zip(1..) {
        let substituted = diagonal + sounds.difference(symbol, wanted);
        diagonal = row[column];
        row[column] = substituted.min(row[column] + EXTRA_SYMBOL).min(row[column - 1] + WHOLE_EDIT);
    }
}

/// The distance from each start of a form to each start of its goal, row by row.
pub fn distances<'a>(
    form: impl Iterator<Item = &'a Symbol>,
    goal: impl ExactSizeIterator<Item = &'a Symbol> + Clone,
    sounds: &Sounds,
) -> Vec<u32> {
    let width = goal.len() + 1;
    let mut table = vec![0; width];
    first_row(&mut table);
    for &symbol in form {
        let start = table.len();
        table.extend_from_within(start - width..);
        next_row(&mut table[start..], symbol, goal.clone(), sounds);
    }
    table
}

/// Every edit that brings the form nearer, with its index. Keeping those of all good alignments leaves it to the
/// rules to decide, say, which of two equal neighbours was deleted.
pub fn useful_edits(form: &[Symbol], goal: &[Symbol], sounds: &Sounds) -> Vec<(usize, Edit)> {
    if form.iter().filter(|&&symbol| !sounds.is_silent(symbol)).eq(goal) {
        return Vec::new();
    }
    let width = goal.len() + 1;
    let before = distances(form.iter(), goal.iter(), sounds);
    let after = distances(form.iter().rev(), goal.iter().rev(), sounds);
    let last = before.len() - 1;
    let mut edits = Vec::new();
    for (cell, so_far) in before.iter().enumerate() {
        let (at, done) = (cell / width, cell % width);
        // Whether an edit that reads the form up to `read`, and writes so many symbols of the goal, saves enough.
        let saves = |read: usize, written: usize, enough: u32| {
            so_far + after[last - read * width - done - written] + enough <= before[last]
        };
        let wanted = goal.get(done).copied();
        if let Some(wanted) = wanted.filter(|_| saves(at, 1, EXTRA_SYMBOL)) {
            edits.push((at, Edit::Insert(wanted)));
        }
        let Some(&symbol) = form.get(at).filter(|&&symbol| !sounds.is_silent(symbol)) else { continue };
        if saves(at + 1, 0, WRONG_SYMBOL) {
            edits.push((at, Edit::Delete));
        }
        let Some(wanted) = wanted.filter(|&wanted| wanted != symbol) else { continue };
        if saves(at + 1, 1, WRONG_SYMBOL) {
            edits.push((at, Edit::Substitute(wanted)));
        }
        let Some(partner) = (at + 1..form.len()).find(|&index| !sounds.is_silent(form[index])) else { continue };
        if form[partner] != wanted && saves(partner + 1, 1, EXTRA_SYMBOL + WRONG_SYMBOL) {
            edits.push((at, Edit::Fuse(partner, wanted)));
        }
        if form[partner] == wanted && goal.get(done + 1) == Some(&symbol) && saves(partner + 1, 2, EXTRA_SYMBOL) {
            edits.push((at, Edit::Swap(partner)));
        }
    }
    edits.sort_unstable();
    edits.dedup();
    edits
}
