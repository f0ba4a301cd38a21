//! The model of a word under a signature.

use super::{Element, Kind, Link, Structure, Tuples, WordSignature};
use crate::alphabet::Symbol;
use crate::{Limit, Result, Watch};
use rustc_hash::FxHashMap;

/// The structure with an element for each symbol on the signature's tier, and for each boundary if it has them.
pub fn model(word: &[Symbol], signature: &WordSignature, watch: &Watch) -> Result<Structure> {
    let mut known = FxHashMap::default();
    let kept = word.iter().filter(|&&symbol| signature.keeps(symbol));
    let symbols = kept.map(|&symbol| known.entry(symbol).or_insert_with(|| signature.kind_of(symbol)).clone());
    let boundary = |kind| signature.has_boundaries().then_some(kind);
    let kinds: Vec<Kind> = boundary(Kind::Start).into_iter().chain(symbols).chain(boundary(Kind::End)).collect();
    let advice = "use a shorter word or a signature without `precedence`";
    watch.within(Limit::Items, tuple_count(kinds.len(), signature), "this word's model", advice)?;
    let mut tuples = Tuples::default();
    let size = kinds.len() as u32;
    for &link in signature.links() {
        for from in 0..size {
            let end = if link == Link::Successor { size.min(from + 2) } else { size };
            (from + 1..end).for_each(|to| tuples.push(link as u32, [Element(from), Element(to)]));
        }
    }
    Ok(Structure::over_words(signature.alphabet(), kinds, tuples))
}

fn tuple_count(size: usize, signature: &WordSignature) -> u64 {
    let steps = size.saturating_sub(1) as u64;
    let count = |&link| if link == Link::Successor { steps } else { steps.saturating_mul(size as u64) / 2 };
    signature.links().iter().map(count).sum()
}

/// Whether the structure is the model of some word.
pub fn is_word(structure: &Structure, signature: &WordSignature, watch: &Watch) -> Result<bool> {
    Ok(word_of(structure, signature, watch)?.is_some())
}

/// A word whose model the structure is, the first in alphabet order.
pub fn word_of(structure: &Structure, signature: &WordSignature, watch: &Watch) -> Result<Option<Vec<Symbol>>> {
    let (Some(ours), theirs) = (structure.alphabet(), signature.alphabet()) else { return Ok(None) };
    ours.expect_same_symbols(theirs)?;
    let has_enough_tuples = structure.tuples().len() as u64 == tuple_count(structure.size(), signature);
    let Some((order, _)) = structure.lined_up().filter(|_| has_enough_tuples) else { return Ok(None) };
    let kept = theirs.symbols().iter().filter(|&&symbol| signature.keeps(symbol));
    let symbols: Vec<(Symbol, Kind)> = kept.map(|&symbol| (symbol, signature.kind_of(symbol))).collect();
    let mut word = Vec::new();
    let mut known = FxHashMap::default();
    for kind in order.iter().map(|element| &structure.kinds()[element.index()]).filter(|kind| kind.labels().is_some()) {
        watch.check()?;
        let is_same = |other: &Kind| kind.fits(ours, other, theirs) && other.fits(theirs, kind, ours);
        match *known.entry(kind).or_insert_with(|| symbols.iter().find(|(_, other)| is_same(other))) {
            Some((symbol, _)) => word.push(*symbol),
            None => return Ok(None),
        }
    }
    Ok(structure.restricted_to(&order).equals(&model(&word, signature, watch)?, watch)?.then_some(word))
}
