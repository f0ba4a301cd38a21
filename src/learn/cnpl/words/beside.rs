//! Counting the grams that lie just beside a box: outside it in one slot, and inside it in all others.

use super::grams::Grams;
use crate::bits;

/// One walk through a trie of grams. With `ANY` it only tells a count of zero from the others.
pub struct Beside<'a, const ANY: bool> {
    pub grams: &'a Grams,
    /// For each row the last letters that count.
    pub masks: &'a [u64],
    pub region: &'a [u64],
    /// For each slot the letters outside the box that are of interest.
    pub fringe: &'a [u64],
    /// A count for each bit of the fringe.
    pub counts: &'a mut [usize],
}

impl<const ANY: bool> Beside<'_, ANY> {
    /// Adds to the counts, and gives the number of nodes visited.
    pub fn count(mut self) -> u64 {
        let mut visits = 0;
        if !self.grams.is_empty() {
            self.inside(0, 0, &mut visits);
        }
        visits
    }

    /// Goes on from a node to which only letters of the box lead.
    fn inside(&mut self, depth: usize, node: usize, visits: &mut u64) {
        *visits += 1;
        let (grams, rows) = (self.grams, self.grams.rows());
        let (fringe, first) = (&self.fringe[rows.span(depth)], depth * rows.blocks * 64);
        if depth + 1 == rows.slots {
            bits::each_shared(&self.masks[rows.span(node)], fringe, |letter| self.counts[first + letter] += 1);
            return;
        }
        let first_child = grams.first_child(depth, node);
        bits::each_shared(grams.letters(depth, node), fringe, |letter| {
            if !ANY || self.counts[first + letter] == 0 {
                self.counts[first + letter] +=
                    self.below(depth + 1, first_child + bits::rank(grams.letters(depth, node), letter), visits);
            }
        });
        let class = &self.region[rows.span(depth)];
        grams.all_children(depth, node, class, |child| {
            self.inside(depth + 1, child, visits);
            true
        });
    }

    /// The grams below a node whose further letters all lie in the box.
    #[inline]
    fn below(&self, depth: usize, node: usize, visits: &mut u64) -> usize {
        *visits += 1;
        let rows = self.grams.rows();
        if depth + 1 == rows.slots {
            return bits::count_shared(&self.masks[rows.span(node)], &self.region[rows.span(depth)]);
        }
        self.below_children(depth, node, visits)
    }

    fn below_children(&self, depth: usize, node: usize, visits: &mut u64) -> usize {
        let mut count = 0;
        self.grams.all_children(depth, node, &self.region[self.grams.rows().span(depth)], |child| {
            count += self.below(depth + 1, child, visits);
            !ANY || count == 0
        });
        count
    }
}
