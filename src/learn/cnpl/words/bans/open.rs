//! The open grams of a shape: those whose letters, on each smaller part, are a permitted gram of that part.
//!
//! In `<[] [] []>`, the gram `tan` is open if `ta` and `an` are permitted in `<[] []>`, and, where the signature
//! has precedence, `tn` in `<[] .. []>`.

use crate::learn::cnpl::words::grams::{Grams, Rows};
use crate::learn::cnpl::words::letters::{Letter, Letters};
use crate::learn::cnpl::words::shapes::{Part, Shape};
use crate::{Limit, Result, Watch, bits};

/// What a slot in a row of grams costs to fill, sort and look up, in search steps.
const SLOT_COST: u64 = 6;

/// The open grams of the first shape, which has one slot and no parts.
pub fn every_letter(letters: &Letters) -> Grams {
    let mut rows = Rows::new(1, letters.blocks());
    rows.push(&[]).copy_from_slice(letters.all());
    rows.into()
}

/// `permitted` has the permitted grams of each earlier shape that has slots.
pub fn open_grams(shape: &Shape, permitted: &[Option<Grams>], letters: &Letters, watch: &Watch) -> Result<Grams> {
    let slots = shape.slots.len();
    let parts: Vec<PermittedPart<'_>> = shape.parts.iter().filter_map(|it| PermittedPart::new(it, permitted)).collect();
    let mut rows = Rows::new(slots, letters.blocks());
    let mut add_row = |gram: &mut [Letter]| {
        if watch.check().is_err() {
            return;
        }
        let lasts = rows.push(&gram[..slots - 1]);
        lasts.copy_from_slice(letters.all());
        parts.iter().for_each(|part| part.restrict(lasts, gram));
    };
    // The prefixes worth trying are the permitted grams of the stem.
    let mut gram = vec![0; slots];
    match shape.stem.as_ref().and_then(|stem| PermittedPart::new(stem, permitted)) {
        None => add_row(&mut gram),
        Some(stem) => {
            let prefixes = stem.grams.len();
            let blocks = (prefixes * letters.blocks()) as u64;
            watch.within(Limit::Items, blocks, "learning", "use a smaller `k` or a tier")?;
            watch.spend(SLOT_COST * (prefixes * slots) as u64)?;
            stem.grams.rows().each_gram(|prefix| {
                stem.slots.iter().zip(prefix).for_each(|(&slot, &letter)| gram[slot] = letter);
                add_row(&mut gram);
            });
        }
    }
    watch.check()?;
    Ok(rows.into())
}

/// The permitted grams of a part, and the slots of the whole on which they lie.
struct PermittedPart<'a> {
    slots: &'a [usize],
    grams: &'a Grams,
}

impl<'a> PermittedPart<'a> {
    fn new(part: &'a Part, permitted: &'a [Option<Grams>]) -> Option<Self> {
        Some(Self { slots: &part.slots, grams: permitted[part.shape].as_ref()? })
    }

    /// Keeps the last letters with which this part permits the gram. The gram's last slot is scratch space.
    fn restrict(&self, lasts: &mut [u64], gram: &mut [Letter]) {
        let Some((&its_last_slot, its_earlier_slots)) = self.slots.split_last() else { return };
        let last_slot = gram.len() - 1;
        let its_lasts = |gram: &[Letter]| self.grams.lasts_after(its_earlier_slots.iter().map(|&slot| gram[slot]));
        let permits =
            |gram: &[Letter]| its_lasts(gram).is_some_and(|it| bits::contains(it, gram[its_last_slot].into()));
        if its_last_slot == last_slot {
            // One row of the part answers for all last letters.
            match its_lasts(gram) {
                Some(allowed) => bits::intersect_with(lasts, allowed),
                None => lasts.fill(0),
            }
        } else if its_earlier_slots.contains(&last_slot) {
            for letter in bits::members(lasts).collect::<Vec<_>>() {
                gram[last_slot] = letter as Letter;
                if !permits(gram) {
                    bits::remove(lasts, letter);
                }
            }
        } else if !permits(gram) {
            lasts.fill(0);
        }
    }
}
