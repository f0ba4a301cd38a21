//! From features back to a spelling: the IPA symbol for a sound that an alphabet lacks.
//!
//! Only marks that show some of the wanted values can help. Letters that differ in anything else are ruled out,
//! and the few that remain are tried with each set of those marks, smallest first.

use super::bundle::{Bundle, values};
use super::letters::{chart_letters, is_main, split_letter};
use super::marks::{diacritics, tone_accents};
use super::segment::{Segment, with_tone};
use crate::alphabet::dependents::Value;
use crate::alphabet::segments::is_tie;
use crate::alphabet::{Alphabet, Relabelling, Sign, Symbol, composed};
use indexmap::IndexSet;
use std::sync::LazyLock;
use unicode_normalization::char::is_combining_mark;

/// A sound that takes more marks than this goes unnamed.
const MOST_MARKS: u32 = 4;
/// How many wishes are tried, and how many of the marks that could help.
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

static LETTERS: LazyLock<Vec<(String, Bundle)>> = LazyLock::new(|| {
    let letters = chart_letters().chain(COMPLEX_LETTERS.split_whitespace().map(str::to_owned));
    letters.filter_map(|letter| Some((letter.clone(), features_of(&letter)?))).collect()
});

struct Name {
    spelling: String,
    /// How many marks stand above or below its letter. `t` is plainer than `t̪`, but `c` is no plainer than `kʲ`.
    accents: usize,
}

/// A wish, with the names of its features.
struct Wanted<'a> {
    names: &'a IndexSet<String>,
    values: &'a [Value],
}

/// The plainest spelling of a sound on which a change would land, if the table follows the IPA.
pub fn missing_sound(alphabet: &Alphabet, source: Symbol, change: &Relabelling) -> Option<String> {
    let dependents = alphabet.dependents().filter(|dependents| !dependents.is_underspecified(source))?;
    let wishes = dependents.wishes(source, change);
    let names =
        wishes.iter().take(MOST_TRIED).filter_map(|wish| name_of(dependents.names(), wish, alphabet.key(source)));
    names.min_by_key(|name| name.accents).map(|name| name.spelling)
}

/// The symbol with the fewest marks that fits a wish. The letters of `source` are tried too, as in `aiː` for `ai`.
fn name_of(names: &IndexSet<String>, values: &[Value], source: &str) -> Option<Name> {
    let wanted = Wanted { names, values };
    let (marks, shown): (Vec<char>, Vec<Vec<&str>>) = wanted.useful_marks().into_iter().take(MOST_TRIED).unzip();
    let shown: Vec<usize> = shown.concat().into_iter().filter_map(|name| names.get_index_of(name)).collect();
    let own_letters = letters_of(source);
    let own = features_of(&own_letters).map(|segment| (own_letters, segment));
    let letters = LETTERS.iter().chain(&own).filter(|(_, segment)| wanted.fits(segment, &shown));
    let letters: Vec<&String> = letters.map(|(letter, _)| letter).collect();

    let mut sets: Vec<u32> = (0..1 << marks.len()).filter(|set: &u32| set.count_ones() <= MOST_MARKS).collect();
    sets.sort_by_key(|set| set.count_ones());
    sets.into_iter().find_map(|set| {
        let chosen = marks.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, &mark)| mark);
        let chosen: Vec<char> = chosen.collect();
        let mut spellings = letters.iter().map(|letter| spelled(letter, &chosen));
        let spelling =
            spellings.find(|spelling| features_of(spelling).is_some_and(|sound| wanted.fits(&sound, &[])))?;
        Some(Name { spelling, accents: chosen.iter().filter(|&&mark| is_combining_mark(mark)).count() })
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

    /// Whether a sound has the wanted values, but for the features to overlook, which are given by number.
    fn fits(&self, sound: &Bundle, overlooked: &[usize]) -> bool {
        let admits = |feature: usize, value| self.values[feature].admits(value) || overlooked.contains(&feature);
        let mut values = vec![Value::Absent; self.values.len()];
        for (name, sign) in sound.labels() {
            match self.names.get_index_of(name) {
                Some(feature) if !admits(feature, Value::Absent.with(sign)) => return false,
                Some(feature) => values[feature] = values[feature].with(sign),
                None if sign == Sign::Plus => return false,
                None => {}
            }
        }
        self.names.iter().zip(values).enumerate().all(|(feature, (name, value))| {
            admits(feature, value) || value == Value::Absent && admits(feature, Value::Minus) && !is_main(name)
        })
    }
}

fn features_of(spelling: &str) -> Option<Bundle> {
    Segment::of(spelling).ok().map(Segment::into_features)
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
        _ if is_combining_mark(*mark) => 1,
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
