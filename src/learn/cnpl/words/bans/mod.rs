//! The bans, shape by shape from the smallest.
//!
//! A gram is *open* if no ban of a smaller shape excludes it, and a *target* if it is open and not frequent in the
//! data. For each shape:
//!
//! 1. `open` lists the open grams. Once `<b>` is banned, the gram `ab` is not open.
//! 2. `listed` or `grown` finds a *pool* of boxes that the data ban, that cannot grow, and that hold targets.
//!    The first serves when bundles are limited in length, and the second when they are not.
//! 3. `cover` keeps a few boxes of the pool that hold as many targets as all of it does.
//!
//! The open grams outside those boxes are *permitted*, and the open grams of larger shapes are built from them.

mod border;
mod cover;
mod grown;
mod listed;
mod open;

use super::evidence::{Attested, Evidence};
use super::grams::Grams;
use super::letters::Letters;
use super::shapes::Shape;
use super::space::WordSpace;
use super::spelling::{Speller, slotless_literal};
use crate::alphabet::NaturalClasses;
use crate::formula::{Atom, Formula, entailment_witness};
use crate::structure::Link;
use crate::{Limit, Result, Watch, bits};
use rayon::prelude::*;

/// Unordered bans are compared with the others only in grammars this small, and with this share of the limits.
const MOST_COMPARED: usize = 200;
const COMPARISON_SHARE: f64 = 0.001;

/// Shapes that do not contain each other are learned side by side, this many at most, once the job has taken these steps.
const AT_ONCE: usize = 8;
const WORTH_THREADS: u64 = 200_000;

/// The banned structures, smallest first.
pub fn literals(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Formula>> {
    let watch = &watch.budgeted("learning", grown::ADVICE);
    let Some(single_slot) = space.shapes.first() else { return Ok(Vec::new()) };
    let finder = BanFinder::new(space, space.letters.clone(), evidence, watch)?;
    let attested = finder.attested(single_slot)?;
    let on_letters = finder.bans_among(single_slot, &attested, &open::every_letter(&space.letters))?;
    let mut literals = finder.speller().literals(single_slot, &on_letters.boxes, watch)?;

    // Letters that are banned and in no word have no bearing on longer bans.
    let mut relevant = bits::of(space.letters.len(), []);
    bits::union_with(&mut relevant, &on_letters.permitted.rows().all_lasts);
    bits::union_with(&mut relevant, &attested.rare.rows().all_lasts);
    let finder = BanFinder::new(space, space.letters.restricted_to(&relevant), evidence, watch)?;
    let new_numbers = finder.letters.renumbering_of(&space.letters);
    let permitted_letters = on_letters.permitted.rows().renumbered(&new_numbers, finder.letters.blocks());
    literals.extend(finder.literals_of_larger_shapes(permitted_letters.into())?);

    if space.letters.signature.has(Link::Precedence) && literals.len() <= MOST_COMPARED {
        drop_implied_unordered(&mut literals, space, watch)?;
    }
    Ok(literals)
}

/// The bans of one shape.
struct ShapeBans {
    /// Side by side.
    boxes: Vec<u64>,
    permitted: Grams,
}

struct BanFinder<'a> {
    space: &'a WordSpace,
    evidence: &'a dyn Evidence,
    /// Those of the space's letters that bans may name.
    letters: Letters,
    /// All their classes, when bundles are limited.
    classes: Option<NaturalClasses>,
    watch: &'a Watch,
}

impl<'a> BanFinder<'a> {
    fn new(space: &'a WordSpace, letters: Letters, evidence: &'a dyn Evidence, watch: &'a Watch) -> Result<Self> {
        let list_classes = |longest| letters.table.classes(&letters.table.all_labels(), longest, watch);
        let classes = space.longest_bundle.map(list_classes).transpose()?;
        Ok(Self { space, evidence, letters, classes, watch })
    }

    fn speller(&self) -> Speller<'_> {
        Speller::new(&self.letters, self.classes.as_ref())
    }

    fn attested(&self, shape: &Shape) -> Result<Attested> {
        Attested::new(self.evidence, shape, &self.space.letters, &self.letters, self.watch)
    }

    /// The literals of every shape after the first.
    fn literals_of_larger_shapes(&self, permitted_letters: Grams) -> Result<Vec<Formula>> {
        self.expect_few_candidates()?;
        let Self { space, watch, .. } = *self;
        let mut speller = self.speller();
        let mut literals = Vec::new();
        let mut classes_written = 0;
        // By shape; None for a shape without slots.
        let mut permitted = vec![Some(permitted_letters)];
        while permitted.len() < space.shapes.len() {
            watch.progress("learning bans", permitted.len() as u64 - 1, space.shapes.len() as u64 - 1);
            let batch = next_batch(&space.shapes, permitted.len());
            let learn = |shape: &Shape| (!shape.is_slotless()).then(|| self.bans_of(shape, &permitted)).transpose();
            let found: Vec<Option<ShapeBans>> = if watch.spent() < WORTH_THREADS {
                batch.iter().map(learn).collect::<Result<_>>()?
            } else {
                batch.par_iter().map(learn).collect::<Result<_>>()?
            };
            for (shape, bans) in batch.iter().zip(found) {
                match &bans {
                    None if !self.evidence.has_slotless(shape) => literals.push(slotless_literal(shape)),
                    Some(ShapeBans { boxes, .. }) if !boxes.is_empty() => {
                        classes_written += (boxes.len() / self.letters.blocks()) as u64;
                        watch.within(Limit::Items, classes_written, "this grammar", "use a smaller `k` or a tier")?;
                        literals.extend(speller.literals(shape, boxes, watch)?);
                    }
                    _ => {}
                }
                permitted.push(bans.map(|bans| bans.permitted));
            }
        }
        Ok(literals)
    }

    /// With limited bundles every class may be tried in every slot, so a job that is too large can be refused at once.
    fn expect_few_candidates(&self) -> Result<()> {
        let Some(classes) = &self.classes else { return Ok(()) };
        let most_slots = self.space.shapes[1..].iter().map(|shape| shape.slots.len()).max().unwrap_or(0);
        let candidates = (classes.len() as u64).saturating_pow(most_slots.min(self.evidence.longest_word()) as u32);
        self.watch.within(Limit::Candidates, candidates, "learning", listed::ADVICE)
    }

    /// The bans of a shape, given what is `permitted` in each earlier one.
    fn bans_of(&self, shape: &Shape, permitted: &[Option<Grams>]) -> Result<ShapeBans> {
        let open = open::open_grams(shape, permitted, &self.letters, self.watch)?;
        if open.is_empty() {
            return Ok(ShapeBans { boxes: Vec::new(), permitted: open });
        }
        self.bans_among(shape, &self.attested(shape)?, &open)
    }

    fn bans_among(&self, shape: &Shape, attested: &Attested, open: &Grams) -> Result<ShapeBans> {
        let targets = open.without(&attested.frequent);
        let whole_shape = self.letters.all().repeat(shape.slots.len());
        let pool = match &self.classes {
            _ if targets.is_empty() => Vec::new(),
            _ if attested.bans(&whole_shape) => whole_shape,
            Some(classes) => listed::pool(classes, self.letters.len(), attested, &targets, self.watch)?,
            None => grown::pool(&self.letters, shape, attested, &targets, self.watch)?,
        };
        let cover = cover::choose(shape, &pool, &targets, self.watch)?;
        Ok(ShapeBans { boxes: cover.boxes, permitted: open.without(&cover.covered) })
    }
}

/// The next shapes whose parts are all among the first `done`.
fn next_batch(shapes: &[Shape], done: usize) -> &[Shape] {
    let is_ready = |shape: &&Shape| shape.parts.iter().chain(&shape.stem).all(|part| part.shape < done);
    let ready = shapes[done..].iter().take(AT_ONCE).take_while(is_ready).count();
    &shapes[done..done + ready]
}

/// A ban that leaves its order open is chosen before those that fix one, which together may come to imply it.
fn drop_implied_unordered(bans: &mut Vec<Formula>, space: &WordSpace, watch: &Watch) -> Result<()> {
    let alphabet = space.letters.signature.alphabet();
    for index in (0..bans.len()).rev() {
        let is_unordered = bans[index].as_atom().and_then(Atom::as_structure).is_some();
        if !is_unordered {
            continue;
        }
        let obeys_others = Formula::any([&bans[..index], &bans[index + 1..]].concat()).negated();
        let obeys_this = bans[index].negated();
        let find_witness = |watch: &Watch| entailment_witness(&obeys_others, &obeys_this, alphabet, watch);
        if let Ok(None) = watch.attempt(COMPARISON_SHARE, find_witness)? {
            bans.remove(index);
        }
    }
    Ok(())
}
