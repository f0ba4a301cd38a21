//! One shape, with what the learner needs to know of it.

use super::layout::Layout;
use crate::formula::ShortChain;
use crate::structure::{Element, Kind, Structure};

pub struct Shape {
    pub skeleton: Structure,
    /// The elements that stand for symbols, ascending. A slot's number is its place here.
    pub slots: Vec<Element>,
    /// A word has the shape where it has one of these.
    pub orderings: Vec<Ordering>,
    /// The permutations of the slots that leave the shape as it is, but for the identity.
    pub symmetries: Vec<Vec<usize>>,
    /// The shapes with one element or tuple less.
    pub parts: Vec<Part>,
    /// The shape of all slots but the last, without boundaries.
    pub stem: Option<Part>,
}

/// One order in which a word can have the slots of a shape.
#[derive(Clone)]
pub struct Ordering {
    pub layout: Layout,
    /// The shape's slots from left to right.
    pub slots: Vec<usize>,
}

/// A shape within a larger one. `<[] .. []>` is a part of `<[] .. [] .. []>` three times, once on the slots `[0, 2]`.
pub struct Part {
    /// The smaller shape's place in the list of shapes.
    pub shape: usize,
    /// For each of its slots, the slot of the larger shape on which it lies.
    pub slots: Vec<usize>,
}

impl Shape {
    /// Whether it has only boundaries, as `<# #>` does.
    pub fn is_slotless(&self) -> bool {
        self.slots.is_empty()
    }

    /// A chain for each ordering, which accepts a letter in a slot if it `fits(slot, letter)`.
    pub fn chains(&self, letters: usize, fits: impl Fn(usize, usize) -> bool) -> Vec<ShortChain> {
        let chain = |Ordering { layout, slots }: &Ordering| {
            ShortChain::new(slots.len(), layout.gaps(), letters, |place, letter| fits(slots[place], letter))
        };
        self.orderings.iter().map(chain).collect()
    }

    /// The skeleton with these elements in its slots.
    pub fn filled(&self, mut kind_in: impl FnMut(usize) -> Kind) -> Structure {
        let mut kinds = self.skeleton.kinds().to_vec();
        for (slot, element) in self.slots.iter().enumerate() {
            kinds[element.index()] = kind_in(slot);
        }
        self.skeleton.with_kinds(kinds)
    }

    /// Contents that a symmetry turns into each other are one structure. Of each such group, this holds of the least.
    pub fn is_canonical<T: Ord>(&self, contents: &[T]) -> bool {
        self.symmetries.iter().all(|symmetry| contents.iter().le(symmetry.iter().map(|&slot| &contents[slot])))
    }
}
