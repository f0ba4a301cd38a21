//! The grams that one word has in one layout.

use crate::bits;
use crate::learn::cnpl::words::letters::Letter;
use crate::learn::cnpl::words::shapes::Layout;
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

/// Words longer than this are worth indexing before their subsequences are listed.
const LONG_WORD: usize = 32;
/// The letters below this are remembered without a hash table.
const LOW_LETTERS: usize = 128;

/// Calls `visit` with prefixes and their lasts until it breaks. For `<[] .. []>` and `tan`, these are `t` with `an`,
/// and `a` with `n`. A gram may come more than once. `scratch` saves an allocation. The layout must have a slot.
#[inline]
pub fn each_row<B>(
    layout: &Layout,
    word: &[Letter],
    scratch: &mut Vec<Letter>,
    visit: &mut impl FnMut(&[Letter], &[Letter]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    // The first three cases are the commonest, and need no search.
    match layout.runs[..] {
        [1] if layout.is_free() => visit(&[], word),
        [length] => layout.places(0, 0, word.len()).try_for_each(|start| {
            let last = start + length - 1;
            visit(&word[start..last], &word[last..=last])
        }),
        [1, 1] if layout.is_free() && word.len() <= LONG_WORD => {
            (1..word.len()).try_for_each(|rest| visit(&word[rest - 1..rest], &word[rest..]))
        }
        _ => {
            scratch.clear();
            let suffixes = (word.len() > LONG_WORD).then(|| SuffixLetters::new(word));
            RunPlacer { layout, word, suffixes: suffixes.as_ref(), prefix: scratch }.place(0, 0, visit)
        }
    }
}

/// The distinct letters of each suffix of a word. In the order of their last occurrences, those are a tail of the list.
struct SuffixLetters {
    letters: Vec<Letter>,
    last_places: Vec<usize>,
}

impl SuffixLetters {
    fn new(word: &[Letter]) -> Self {
        let mut seen = FxHashSet::default();
        let mut last_places: Vec<usize> = (0..word.len()).rev().filter(|&place| seen.insert(word[place])).collect();
        last_places.reverse();
        Self { letters: last_places.iter().map(|&place| word[place]).collect(), last_places }
    }

    fn from(&self, start: usize) -> &[Letter] {
        &self.letters[self.last_places.partition_point(|&place| place < start)..]
    }
}

/// Puts the runs of a layout in a word, from left to right.
struct RunPlacer<'a> {
    layout: &'a Layout,
    word: &'a [Letter],
    /// Only for a long word.
    suffixes: Option<&'a SuffixLetters>,
    /// The letters under the runs placed so far.
    prefix: &'a mut Vec<Letter>,
}

impl RunPlacer<'_> {
    /// Tries this run at each place from `from` on, and the later runs after it.
    fn place<B>(
        &mut self,
        run: usize,
        from: usize,
        visit: &mut impl FnMut(&[Letter], &[Letter]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let word = self.word;
        let length = self.layout.runs[run];
        let is_last_run = run + 1 == self.layout.runs.len();
        if is_last_run && length == 1 && !self.layout.ends_word {
            let lasts = self.suffixes.map_or(&word[from..], |suffixes| suffixes.from(from));
            return visit(self.prefix, lasts);
        }
        // Of the places that have the same letters only the earliest matters, since it leaves the most for later runs.
        let mut seen_letters = [0; LOW_LETTERS / bits::BLOCK];
        let mut seen_windows = FxHashSet::default();
        let repeats_are_cheap = self.suffixes.is_none() || is_last_run;
        let mut unseen = match self.suffixes {
            Some(suffixes) if length == 1 => suffixes.from(from).len(),
            _ => usize::MAX,
        };
        let prefix_length = self.prefix.len();
        for start in self.layout.places(run, from, word.len()) {
            let window = &word[start..start + length];
            let is_new = match *window {
                [letter] if usize::from(letter) < LOW_LETTERS => {
                    let was_seen = bits::contains(&seen_letters, letter.into());
                    bits::insert(&mut seen_letters, letter.into());
                    !was_seen
                }
                _ => repeats_are_cheap || seen_windows.insert(window),
            };
            if !is_new {
                continue;
            }
            if is_last_run {
                let (before, last) = window.split_at(length - 1);
                self.prefix.extend(before.iter().copied());
                visit(self.prefix, last)?;
            } else {
                self.prefix.extend(window.iter().copied());
                self.place(run + 1, start + length, visit)?;
            }
            self.prefix.truncate(prefix_length);
            unseen -= 1;
            if unseen == 0 {
                break;
            }
        }
        ControlFlow::Continue(())
    }
}
