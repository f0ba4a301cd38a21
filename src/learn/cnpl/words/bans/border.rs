//! Counting the grams on the *border* of a box: outside it in one slot, and inside it in all others.
//!
//! For the box `{m n} × {p}`, the grams `mt` and `nt` count for `t` in the second slot, and `lt` counts for nothing.
//! A letter's count is thus how many grams the box would gain with that letter.

use crate::bits;
use crate::learn::cnpl::words::grams::Grams;

#[derive(Clone, Copy)]
pub struct Border<'a> {
    pub grams: &'a Grams,
    /// For each row of the grams, the last letters that count.
    pub lasts: &'a [u64],
    pub region: &'a [u64],
    /// For each slot, the letters outside the box that are of interest.
    pub fringe: &'a [u64],
}

impl Border<'_> {
    /// Adds to `counts`, which has a count for each bit of the fringe. Gives the number of trie nodes visited.
    pub fn count(self, counts: &mut [usize]) -> u64 {
        BorderCounter::<false> { border: self, counts, visits: 0 }.run()
    }

    /// The same but faster, for a caller that asks only whether each count is zero.
    pub fn detect(self, counts: &mut [usize]) -> u64 {
        BorderCounter::<true> { border: self, counts, visits: 0 }.run()
    }
}

struct BorderCounter<'a, const ONE_IS_ENOUGH: bool> {
    border: Border<'a>,
    counts: &'a mut [usize],
    visits: u64,
}

impl<const ONE_IS_ENOUGH: bool> BorderCounter<'_, ONE_IS_ENOUGH> {
    fn run(mut self) -> u64 {
        if let Some(root) = self.border.grams.root() {
            self.leave_box_at_or_after(0, root);
        }
        self.visits
    }

    /// Goes on from a node to which only letters of the box lead.
    fn leave_box_at_or_after(&mut self, depth: usize, node: usize) {
        self.visits += 1;
        let Border { grams, lasts, region, fringe } = self.border;
        let rows = grams.rows();
        let fringe = &fringe[rows.span(depth)];
        let first_bit = depth * rows.blocks * bits::BLOCK;
        if depth + 1 == rows.slots {
            bits::each_shared(&lasts[rows.span(node)], fringe, |letter| self.counts[first_bit + letter] += 1);
            return;
        }
        bits::each_shared(grams.letters(depth, node), fringe, |letter| {
            let is_answered = ONE_IS_ENOUGH && self.counts[first_bit + letter] > 0;
            if !is_answered {
                let count = self.count_inside(depth + 1, grams.child(depth, node, letter));
                self.counts[first_bit + letter] += count;
            }
        });
        grams.each_child(depth, node, &region[rows.span(depth)], |child| self.leave_box_at_or_after(depth + 1, child));
    }

    /// The grams below a node whose further letters all lie in the box.
    #[inline]
    fn count_inside(&mut self, depth: usize, node: usize) -> usize {
        self.visits += 1;
        let Border { grams, lasts, region, .. } = self.border;
        let rows = grams.rows();
        if depth + 1 == rows.slots {
            return bits::count_shared(&lasts[rows.span(node)], &region[rows.span(depth)]);
        }
        self.count_inside_children(depth, node)
    }

    /// The recursion stands apart so that the common case above can be inlined.
    fn count_inside_children(&mut self, depth: usize, node: usize) -> usize {
        let Border { grams, region, .. } = self.border;
        let mut count = 0;
        grams.all_children(depth, node, &region[grams.rows().span(depth)], |child| {
            count += self.count_inside(depth + 1, child);
            !ONE_IS_ENOUGH || count == 0
        });
        count
    }
}
