//! The bans, shape by shape: each shape's cover the grams that no smaller ban already excludes.

use super::evidence::{Attested, Evidence};
use super::grams::{Grams, Rows};
use super::letters::{Classes, Letter, Letters};
use super::shape::{Part, Shape};
use super::spelling::Speller;
use super::{WordSpace, bounded, cover, unbounded};
use crate::bits;
use crate::formula::{Atom, Formula, entailment_witness};
use crate::structure::Link;
use crate::{ErrorKind, Limit, Result, Watch};
use rayon::prelude::*;

/// Unordered bans are compared with the others only in grammars this small, and with this share of the limits.
const MOST_COMPARED: usize = 200;
const COMPARISON_SCALE: f64 = 0.001;

/// Shapes that do not contain each other are learned side by side, this many at most, once the job has taken these steps.
const AT_ONCE: usize = 8;
const WORTH_THREADS: u64 = 200_000;
/// What a slot in a row of grams costs to fill, sort and look up, in search steps.
const SLOT_COST: u64 = 6;

/// The letters and classes from which the bans of a shape draw.
struct Stock {
    letters: Letters,
    /// All classes, when bundles are limited.
    classes: Option<Classes>,
}

impl Stock {
    fn new(letters: Letters, bundle: Option<usize>, watch: &Watch) -> Result<Self> {
        let classes = bundle.map(|most| letters.classes(&letters.all_labels(), most, watch)).transpose()?;
        Ok(Self { letters, classes })
    }
}

/// The banned structures, smallest first.
pub fn bans(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Formula>> {
    let watch = &watch.budgeted("learning", unbounded::ADVICE);
    let Some((single, larger)) = space.shapes.split_first() else { return Ok(Vec::new()) };
    let (whole, mut literals) = (Stock::new(space.letters.clone(), space.bundle, watch)?, Vec::new());
    let attested = Attested::new(evidence, single, &space.letters, &space.letters, watch)?;
    let (boxes, allowed) = settle(single, &whole, &attested, &every_letter(&whole.letters).into(), watch)?;
    literals.extend(Speller::new(&whole.letters, whole.classes.as_ref()).literals(single, &boxes, watch)?);

    // Letters that are banned and in no datum have no bearing on longer bans.
    let mut relevant = bits::of(space.letters.len(), []);
    [&allowed, &attested.rare].iter().for_each(|grams| bits::union_with(&mut relevant, &grams.rows().masks));
    let stock = Stock::new(space.letters.restricted_to(&relevant), space.bundle, watch)?;
    if let Some(classes) = &stock.classes {
        let slots = larger.iter().map(|shape| shape.slots.len()).max().unwrap_or(0).min(evidence.longest());
        let candidates = (classes.len() as u64).saturating_pow(slots as u32);
        watch.within(Limit::Candidates, candidates, "learning", "use a smaller `k` or `bundle`, or a tier")?;
    }
    let numbers = stock.letters.numbering(&space.letters);
    let mut permitted = vec![Some(Grams::from(allowed.rows().renumbered(&numbers, stock.letters.blocks())))];
    let (mut speller, mut size) = (Speller::new(&stock.letters, stock.classes.as_ref()), 0);
    while permitted.len() < space.shapes.len() {
        let done = permitted.len();
        watch.progress("learning bans", done as u64 - 1, larger.len() as u64);
        let is_ready = |shape: &&Shape| shape.parts.iter().chain(&shape.stem).all(|part| part.shape < done);
        let ready = &space.shapes[done..][..space.shapes[done..].iter().take(AT_ONCE).take_while(is_ready).count()];
        let learn = |shape| bans_of_shape(shape, space, &stock, evidence, &permitted, watch);
        let results: Result<Vec<_>> = if watch.spent() < WORTH_THREADS {
            ready.iter().map(learn).collect()
        } else {
            ready.par_iter().map(learn).collect()
        };
        for (shape, result) in ready.iter().zip(results?) {
            let (boxes, allowed) = result.unzip();
            match boxes {
                None => literals.extend((!evidence.permits_bare(shape)).then(|| Speller::bare(shape))),
                Some(boxes) if boxes.is_empty() => {}
                Some(boxes) => {
                    size += (boxes.len() / stock.letters.blocks()) as u64;
                    watch.within(Limit::Items, size, "this grammar", "use a smaller `k` or a tier")?;
                    literals.extend(speller.literals(shape, &boxes, watch)?);
                }
            }
            permitted.push(allowed);
        }
    }
    if space.letters.signature.has(Link::Precedence) && literals.len() <= MOST_COMPARED {
        return without_covered_unordered(literals, space, watch);
    }
    Ok(literals)
}

/// What [`settle`] gives for a shape, unless it has no slots.
fn bans_of_shape(
    shape: &Shape,
    space: &WordSpace,
    stock: &Stock,
    evidence: &dyn Evidence,
    permitted: &[Option<Grams>],
    watch: &Watch,
) -> Result<Option<(Vec<u64>, Grams)>> {
    if shape.slots.is_empty() {
        return Ok(None);
    }
    let open = open_grams(shape, permitted, &stock.letters, watch)?;
    if open.is_empty() {
        return Ok(Some((Vec::new(), open)));
    }
    let attested = Attested::new(evidence, shape, &space.letters, &stock.letters, watch)?;
    settle(shape, stock, &attested, &open, watch).map(Some)
}

/// A ban that leaves its order open is chosen before those that fix one, which together may come to cover it.
fn without_covered_unordered(mut bans: Vec<Formula>, space: &WordSpace, watch: &Watch) -> Result<Vec<Formula>> {
    let (alphabet, briefly) = (space.letters.signature.alphabet(), watch.scaled(COMPARISON_SCALE));
    for index in (0..bans.len()).rev() {
        if bans[index].as_atom().and_then(Atom::as_structure).is_some() {
            let others = Formula::any([&bans[..index], &bans[index + 1..]].concat()).negated();
            match entailment_witness(&others, &bans[index].negated(), alphabet, &briefly) {
                Ok(None) => drop(bans.remove(index)),
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                _ => {}
            }
        }
    }
    Ok(bans)
}

fn every_letter(letters: &Letters) -> Rows {
    let mut rows = Rows::new(1, letters.blocks());
    rows.push(&[]).copy_from_slice(&letters.all());
    rows
}

/// The boxes that ban what the data do not permit of the `open` grams, and the open grams that are left.
fn settle(shape: &Shape, stock: &Stock, attested: &Attested, open: &Grams, watch: &Watch) -> Result<(Vec<u64>, Grams)> {
    let unattested = open.without(&attested.frequent);
    let everything = stock.letters.all().repeat(shape.slots.len());
    let pool = match &stock.classes {
        _ if unattested.is_empty() => Vec::new(),
        _ if attested.bans(&everything) => everything,
        Some(classes) => bounded::largest_boxes(classes, stock.letters.len(), attested, &unattested, watch)?,
        None => unbounded::grown_boxes(&stock.letters, shape, attested, &unattested, watch)?,
    };
    let (boxes, banned) = cover::cover(shape, &pool, &unattested, watch)?;
    Ok((boxes, open.without(&banned)))
}

/// The grams of a shape that no ban of a smaller shape excludes.
fn open_grams(shape: &Shape, permitted: &[Option<Grams>], letters: &Letters, watch: &Watch) -> Result<Grams> {
    let (slots, all) = (shape.slots.len(), letters.all());
    let grams_of = |part: &Part| permitted[part.shape].as_ref();
    let parts: Vec<(&[usize], &Grams)> =
        shape.parts.iter().filter_map(|part| Some((&part.slots[..], grams_of(part)?))).collect();
    let mut rows = Rows::new(slots, letters.blocks());
    let mut add_row = |gram: &mut [Letter]| {
        if watch.check().is_err() {
            return;
        }
        let mask = rows.push(&gram[..slots - 1]);
        mask.copy_from_slice(&all);
        parts.iter().for_each(|(places, grams)| restrict(mask, gram, places, grams));
    };
    let mut gram = vec![0; slots];
    match shape.stem.as_ref().and_then(|stem| Some((&stem.slots, grams_of(stem)?))) {
        None => add_row(&mut gram),
        Some((places, stems)) => {
            let size = (stems.len() * letters.blocks()) as u64;
            watch.within(Limit::Items, size, "learning", "use a smaller `k` or a tier")?;
            watch.spend(SLOT_COST * (stems.len() * slots) as u64)?;
            stems.rows().each_gram(|stem| {
                places.iter().zip(stem).for_each(|(&slot, &letter)| gram[slot] = letter);
                add_row(&mut gram);
            });
        }
    }
    watch.check().map(|()| rows.into())
}

/// Keeps the last letters with which the gram's letters at these places are one of `grams`.
fn restrict(lasts: &mut [u64], gram: &mut [Letter], places: &[usize], grams: &Grams) {
    let Some((&final_place, before)) = places.split_last() else { return };
    let last = gram.len() - 1;
    let mask = |gram: &[Letter]| grams.row(before.iter().map(|&slot| gram[slot])).map(|row| grams.rows().mask(row));
    let has = |gram: &[Letter]| mask(gram).is_some_and(|mask| bits::contains(mask, gram[final_place].into()));
    if before.contains(&last) {
        for letter in bits::members(lasts).collect::<Vec<_>>() {
            gram[last] = letter as Letter;
            if !has(gram) {
                bits::remove(lasts, letter);
            }
        }
    } else if let Some(mask) = mask(gram).filter(|_| final_place == last) {
        bits::intersect_with(lasts, mask);
    } else if final_place == last || !has(gram) {
        lasts.fill(0);
    }
}
