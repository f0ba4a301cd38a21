//! Where the slots of a chain may stand in a word, whatever they hold.

/// *Runs* of adjacent slots, with a *gap* of any length between each run and the next.
/// `<# [] [] .. []>` has the runs `[2, 1]`, and begins the word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    pub begins_word: bool,
    /// The number of slots in each run.
    pub runs: Vec<usize>,
    pub ends_word: bool,
}

impl Layout {
    pub fn slots(&self) -> usize {
        self.runs.iter().sum()
    }

    /// Bit `i` says whether other letters may come after the first `i` slots.
    pub fn gaps(&self) -> u64 {
        let mut gaps = u64::from(!self.begins_word);
        let mut slots = 0;
        for run in &self.runs {
            slots += run;
            gaps |= 1 << slots;
        }
        if self.ends_word {
            gaps &= !(1 << slots);
        }
        gaps
    }

    pub fn has_gap_after(&self, slots: usize) -> bool {
        crate::bits::contains(&[self.gaps()], slots)
    }

    /// Whether it may stand anywhere in a word.
    #[inline]
    pub fn is_free(&self) -> bool {
        !self.begins_word && !self.ends_word
    }

    /// The places, from `from` on, at which a run may begin and leave room for the later ones.
    #[inline]
    pub fn places(&self, run: usize, from: usize, word_length: usize) -> std::ops::Range<usize> {
        let slots_left: usize = self.runs[run..].iter().sum();
        let too_late = (word_length + 1).saturating_sub(slots_left);
        let must_end_word = self.ends_word && run + 1 == self.runs.len();
        let must_begin_word = self.begins_word && run == 0;
        let start = if must_end_word { from.max(too_late.saturating_sub(1)) } else { from };
        let end = if must_begin_word { too_late.min(1) } else { too_late };
        start..end
    }
}
