//! The one objective: the length of a description of the data by a grammar and a list of the edits that it misses.

use super::alignment::distance;
use super::costs::{self, WHOLE_EDIT};
use super::sounds::Sounds;
use crate::alphabet::Symbol;

/// Lengths that differ by less than this are equal but for rounding.
const ROUNDING: f32 = 0.004;

/// What is charged for a result that is not its goal, in tenths of an edit.
pub fn miss(input: &[Symbol], result: &[Symbol], goal: &[Symbol], sounds: &Sounds) -> u32 {
    let cap = (goal.len() as u32).div_ceil(2).max(costs::LEAST_CAP) * WHOLE_EDIT;
    let distance = distance(result, goal, sounds);
    if distance == 0 {
        return 0;
    }
    // The cap does not cover what the rules destroy, or deleting would be free on unrelated words.
    let spoken = |form: &[Symbol]| form.iter().filter(|&&symbol| !sounds.is_silent(symbol)).count();
    let destroyed = spoken(input).min(goal.len()).saturating_sub(spoken(result)) as u32;
    distance.min(cap + destroyed * WHOLE_EDIT)
}

/// How many forms one stands for, in a list of so many.
pub fn weight_of_a_form(forms: usize) -> f32 {
    (costs::LONG_LIST / forms as f32).clamp(1.0, costs::MOST_WEIGHT)
}

/// The parts of a description's length.
#[derive(Clone, Copy, Default)]
pub struct Length {
    /// The cost of the rules and the lexicon.
    pub grammar: f32,
    /// The edits that they miss.
    pub edits: f32,
}

impl Length {
    /// With one price for every edit, which is what a search can follow.
    pub fn at(self, price: f32) -> f32 {
        self.grammar + price * self.edits
    }

    /// The objective itself, in which the first few edits of a short list weigh more.
    pub fn in_all(self, weight: f32) -> f32 {
        self.at(costs::EDIT) + (weight - 1.0) * costs::EDIT * self.edits.min(costs::CLEAN_EDITS)
    }
}

pub fn is_shorter(length: f32, other: f32) -> bool {
    length < other - ROUNDING - other * f32::EPSILON * 4.0
}
