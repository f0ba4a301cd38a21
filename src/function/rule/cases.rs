//! Parallel lists. `{p t} -> {b d}` stands for the two cases `p -> b` and `t -> d`, which apply at once.

use super::fault::{Fault, Part};
use super::parts::{Piece, RuleParts};
use crate::pattern::{Item, Term};
use crate::phrase::{counted, grouped};

/// Several lists in one rule multiply.
const MAX_CASES: usize = 10_000;

/// A target and its result, in which no list is left.
#[derive(Clone)]
pub struct Case {
    pub target: Vec<Item>,
    /// Each piece with its place in the written result.
    pub result: Vec<(usize, Piece)>,
}

/// A list of the result, and its partner in the target.
struct Pairing<'a> {
    result_place: usize,
    results: &'a [Vec<Piece>],
    target_place: usize,
    targets: Vec<Vec<Item>>,
}

/// The cases in written order.
pub fn cases(parts: &RuleParts) -> Result<Vec<Case>, Fault> {
    let pairings = pairings(parts)?;
    let count = pairings.iter().fold(1, |count: usize, pairing| count.saturating_mul(pairing.targets.len()));
    if count > MAX_CASES {
        let message = format!("the lists of a rule pair off in at most {} ways", grouped(MAX_CASES));
        return Err(Fault::new(Part::Result, message, "split the rule, or change features in place of a list"));
    }
    Ok((0..count).map(|number| case(parts, &pairings, number)).collect())
}

/// The digits of `number`, each in the base of its list's length, say which members are taken.
fn case(parts: &RuleParts, pairings: &[Pairing<'_>], mut number: usize) -> Case {
    let mut targets: Vec<&[Item]> = parts.target.chunks(1).collect();
    let mut results: Vec<&[Piece]> = parts.result.chunks(1).collect();
    for pairing in pairings.iter().rev() {
        let member = number % pairing.targets.len();
        number /= pairing.targets.len();
        targets[pairing.target_place] = &pairing.targets[member];
        results[pairing.result_place] = &pairing.results[member];
    }
    let placed =
        results.iter().enumerate().flat_map(|(place, pieces)| pieces.iter().map(move |it| (place, it.clone())));
    Case { target: targets.concat(), result: placed.collect() }
}

fn pairings(parts: &RuleParts) -> Result<Vec<Pairing<'_>>, Fault> {
    let list_at = |(place, item): (usize, &Item)| Some((place, members(item)?));
    let mut free_lists: Vec<(usize, Vec<Vec<Item>>)> = parts.target.iter().enumerate().filter_map(list_at).collect();
    let mut pairings = Vec::new();
    for (result_place, piece) in parts.result.iter().enumerate() {
        let Piece::Paired { members: results, .. } = piece else { continue };
        let part = Part::Piece(result_place);
        if results.iter().flatten().any(|piece| matches!(piece, Piece::Paired { .. })) {
            return Err(Fault::new(part, "a list in a result cannot hold another list", "write one flat list"));
        }
        // Its partner is a list of the same length, in the same place if there is one, or else the first.
        let misfit =
            |(place, targets): &(usize, Vec<Vec<Item>>)| (targets.len() != results.len(), *place != result_place);
        let Some(partner) = (0..free_lists.len()).min_by_key(|&number| misfit(&free_lists[number])) else {
            let message = "a result is one symbol for each place, or a list that pairs off with a list in the target";
            return Err(Fault::new(part, message, "list the target too, as in `{p t k} -> {b d g}`"));
        };
        let (target_place, targets) = free_lists.remove(partner);
        if targets.len() != results.len() {
            let message = format!(
                "these lists are of unequal length: the target's has {}, and the result's has {}",
                counted(targets.len(), "member"),
                results.len(),
            );
            return Err(Fault::new(part, message, "give each member of the target its own result; `∅` deletes one"));
        }
        pairings.push(Pairing { result_place, results, target_place, targets });
    }
    Ok(pairings)
}

/// The members of a list in the target. Each keeps the list's index.
fn members(item: &Item) -> Option<Vec<Vec<Item>>> {
    let Item::Term(term) = item else { return item.alternatives() };
    Some(term.slot.listed()?.iter().map(|slot| vec![Term { slot: slot.clone(), ..term.clone() }.into()]).collect())
}
