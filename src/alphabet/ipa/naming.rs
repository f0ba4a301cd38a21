//! From features back to a spelling: the IPA symbol for a sound that an alphabet lacks.
//!
//! Only marks that show some of the wanted values can help. Letters that differ in anything else are ruled out,
//! and the few that remain are tried with each set of those marks, smallest first.

use super::bundle::values;
use super::letters::{chart_letters, split_letter};
use super::marks::{diacritics, tone_accents};
use super::segment::{Segment, with_tone};
use super::wish::Value;
use crate::alphabet::segments::is_tie;
use crate::alphabet::{Sign, composed};
use indexmap::IndexSet;
use std::sync::LazyLock;

/// A sound that takes more marks than this goes unnamed.
const MOST_MARKS: u32 = 4;
/// How many of the marks that could help are tried.
const MOST_TRIED: usize = 10;

const COMPLEX_LETTERS: &str = "t͡s d͡z t͡ʃ d͡ʒ t͡ɕ d͡ʑ ʈ͡ʂ ɖ͡ʐ p͡f b͡v p͡ɸ b͡β t͡θ d͡ð t͡ɬ d͡ɮ c͡ç ɟ͡ʝ k͡x ɡ͡ɣ q͡χ ɢ͡ʁ k͡p ɡ͡b ŋ͡m \
    ᵐp ᵐb ⁿt ⁿd ᵑk ᵑɡ";

/// Marks that change the main features of some letters, though the table of marks does not say so.
const REALIZED_MARKS: [(char, &str); 5] = [
    ('\u{325}', "-voice +sonorant"),
    ('\u{32a}', "+anterior +distributed"),
    ('\u{32a}', "+labiodental"),
    ('\u{320}', "-anterior +distributed"),
    ('ˤ', "+consonantal +dorsal -high +low -front +back"),
];

static LETTERS: LazyLock<Vec<(String, Segment)>> = LazyLock::new(|| {
    let letters = chart_letters().chain(COMPLEX_LETTERS.split_whitespace().map(str::to_owned));
    letters.filter_map(|letter| Some((letter.clone(), Segment::of(&letter).ok()?))).collect()
});

pub(super) struct Name {
    pub spelling: String,
    pub marks: u32,
}

/// A wish, with the names of its features.
struct Wanted<'a> {
    names: &'a IndexSet<String>,
    values: &'a [Value],
}

/// The symbol with the fewest marks that fits a wish. The letters of `source` are tried too, as in `aiː` for `ai`.
pub(super) fn name_of(names: &IndexSet<String>, values: &[Value], source: &str) -> Option<Name> {
    let wanted = Wanted { names, values };
    let (marks, shown): (Vec<char>, Vec<Vec<&str>>) = wanted.useful_marks().into_iter().take(MOST_TRIED).unzip();
    let shown = shown.concat();
    let own_letters = letters_of(source);
    let own = Segment::of(&own_letters).ok().map(|segment| (own_letters, segment));
    let letters = LETTERS.iter().chain(&own).filter(|(_, segment)| wanted.fits(segment, &shown));
    let letters: Vec<&String> = letters.map(|(letter, _)| letter).collect();

    let mut sets: Vec<u32> = (0..1 << marks.len()).filter(|set: &u32| set.count_ones() <= MOST_MARKS).collect();
    sets.sort_by_key(|set| set.count_ones());
    sets.into_iter().find_map(|set| {
        let chosen = marks.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, &mark)| mark);
        let chosen: Vec<char> = chosen.collect();
        let mut spellings = letters.iter().map(|letter| spelled(letter, &chosen));
        let spelling = spellings.find(|spelling| Segment::of(spelling).is_ok_and(|sound| wanted.fits(&sound, &[])))?;
        Some(Name { spelling, marks: set.count_ones() })
    })
}

impl Wanted<'_> {
    fn has(&self, feature: &str, sign: Sign) -> bool {
        self.names.get_index_of(feature).is_some_and(|index| self.values[index] == Value::Absent.with(sign))
    }

    /// The marks whose values are all wanted, each with the features that it sets.
    fn useful_marks(&self) -> Vec<(char, Vec<&'static str>)> {
        let labels = |text| values(text).filter_map(|(feature, sign)| Some((feature, sign?))).collect::<Vec<_>>();
        let marks = REALIZED_MARKS.into_iter().chain(diacritics(self.has("syllabic", Sign::Plus)));
        let marks = marks.map(|(mark, text)| (mark, labels(text)));
        let tones = tone_accents().map(|(mark, pitches)| (mark, with_tone(<_>::default(), pitches).labels().collect()));
        let is_wanted = |&(feature, sign): &(&str, Sign)| {
            self.has(feature, sign) || sign == Sign::Minus && !self.names.contains(feature)
        };
        let useful = marks.chain(tones).filter(|(_, labels)| labels.iter().all(is_wanted));
        useful.map(|(mark, labels)| (mark, labels.into_iter().map(|(feature, _)| feature).collect())).collect()
    }

    /// Whether a sound has the wanted values, but for the features to overlook.
    fn fits(&self, sound: &Segment, overlooked: &[&str]) -> bool {
        let value_of = |name: &str| {
            let signs = sound.labels().filter(|&(feature, _)| feature == name).map(|(_, sign)| sign);
            match signs.fold(Value::Absent, Value::with) {
                Value::Absent if sound.is_minus_by_default(name) => Value::Minus,
                value => value,
            }
        };
        let agrees =
            |(name, value): (&String, &Value)| overlooked.contains(&name.as_str()) || value.admits(value_of(name));
        self.names.iter().zip(self.values).all(agrees)
            && sound.labels().all(|(name, sign)| sign == Sign::Minus || self.names.contains(name))
    }
}

/// A canonical spelling without its marks.
fn letters_of(spelling: &str) -> String {
    let is_kept = |&(at, character): &(usize, char)| is_tie(character) || split_letter(&spelling[at..]).is_some();
    spelling.char_indices().filter(is_kept).map(|(_, character)| character).collect()
}

/// A letter with marks in their usual order: stress before it, then accents, raised letters and length.
fn spelled(letter: &str, marks: &[char]) -> String {
    let position = |mark: &char| match mark {
        'ˈ' | 'ˌ' => 0,
        '\u{300}'..='\u{36f}' | '\u{1dc0}'..='\u{1dff}' => 1,
        'ʰ' | 'ʱ' | 'ʼ' => 3,
        'ː' | 'ˑ' => 4,
        _ => 2,
    };
    let mut marks = marks.to_vec();
    marks.sort_by_key(position);
    let (leading, trailing) = marks.split_at(marks.partition_point(|mark| position(mark) == 0));
    let text: String = leading.iter().copied().chain(letter.chars()).chain(trailing.iter().copied()).collect();
    composed(&text).to_string()
}
