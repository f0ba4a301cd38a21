//! Marks, and what each does to its letter.
//!
//! A mark is a diacritic, a raised letter, or a sign of length, stress or intonation. Tone marks give pitches instead.

use super::bundle::{Bundle, values};
use super::letters::{ROUNDED, letter};
use crate::alphabet::is_modifier;
use unicode_normalization::UnicodeNormalization;

/// The bundle that a mark gives a consonant, a vowel, and a letter that it stands before.
#[derive(Clone, Copy)]
struct Effect {
    on_consonant: &'static str,
    on_vowel: &'static str,
    leading: Option<&'static str>,
}

const fn always(bundle: &'static str) -> Effect {
    by_kind(bundle, bundle)
}

const fn by_kind(on_consonant: &'static str, on_vowel: &'static str) -> Effect {
    Effect { on_consonant, on_vowel, leading: None }
}

impl Effect {
    const fn or_leading(self, bundle: &'static str) -> Self {
        Self { leading: Some(bundle), ..self }
    }
}

pub(super) const PALATALIZED: &str = "+dorsal +high -low +front -back";
const VELARIZED: Effect = by_kind("+dorsal +high -low -front +back", "+velarized");
const RHOTIC_VOWEL: &str = "+coronal -anterior +distributed -strident +rhotic";
pub(super) const NONSYLLABIC: char = '\u{32f}';

/// The characters of each diacritic, its name, and its effect. No name is that of a main feature.
const DIACRITICS: &[(&str, &str, Effect)] = &[
    ("ː:", "lengthened", always("+long")),
    ("ˑ", "half_long", always("+half_long")),
    ("\u{306}", "short", always("+short")),
    ("ˈ", "primary", always("+stress")),
    ("ˌ", "secondary", always("+stress +secondary")),
    ("\u{303}", "nasalized", always("+nasal")),
    ("\u{34a}", "denasalized", always("+denasalized")),
    ("ʰ", "aspirated", always("+spread_glottis").or_leading("+spread_glottis +preaspirated")),
    ("˭", "unaspirated", always("+unaspirated")),
    ("ʱ", "breathy_release", always("+spread_glottis +voice")),
    ("\u{324}", "breathy", always("+spread_glottis +voice")),
    ("ʼ'’", "ejective", always("+constricted_glottis")),
    ("ˀ", "glottalized", always("+constricted_glottis")),
    ("\u{330}", "creaky", always("+constricted_glottis")),
    ("\u{325}\u{30a}", "devoiced", always("-voice +devoiced")),
    ("\u{32c}", "voicing", always("+voice")),
    ("\u{329}\u{30d}", "syllabicized", always("+syllabic")),
    ("\u{32f}\u{311}", "nonsyllabic", always("-syllabic")),
    ("ʷ\u{32b}", "labialized", always(ROUNDED)),
    ("ᵝ", "compressed", always("+labial +compressed")),
    ("ʲ\u{321}", "palatalized", by_kind(PALATALIZED, "+palatalized")),
    ("ᶣ", "labiopalatalized", by_kind("+labial +round +dorsal +high -low +front -back", "+labial +round +palatalized")),
    ("ˠ", "velarized", VELARIZED),
    ("\u{334}", "dark", VELARIZED),
    ("ˤˁ", "pharyngealized", by_kind("+dorsal -high +low -front +back +pharyngealized", "+pharyngealized")),
    ("\u{32a}\u{346}", "dental", always("+dental")),
    ("\u{347}", "alveolar", always("+alveolar")),
    ("\u{322}", "retroflex", always("+retroflex")),
    ("\u{33a}", "apical", always("+apical")),
    ("\u{33b}", "laminal", always("+laminal")),
    ("\u{33c}", "linguolabial", always("+labial +linguolabial")),
    ("\u{31f}˖", "advanced", always("+advanced")),
    ("\u{320}˗", "retracted", always("+retracted")),
    ("\u{308}", "centralized", by_kind("+centralized", "-front -back +centralized")),
    ("\u{33d}", "mid_centralized", always("+mid_centralized")),
    ("\u{31d}˔", "raised", always("+raised")),
    ("\u{31e}˕", "lowered", always("+lowered")),
    ("\u{318}", "advanced_tongue_root", always("+advanced_tongue_root")),
    ("\u{319}", "retracted_tongue_root", always("+retracted_tongue_root")),
    ("\u{339}\u{357}", "more_round", always("+more_round")),
    ("\u{31c}\u{351}", "less_round", always("+less_round")),
    ("˞", "rhotic", by_kind("+rhotic", RHOTIC_VOWEL)),
    ("\u{31a}", "unreleased", always("+unreleased")),
    ("\u{353}", "fricated", always("+fricated")),
    ("\u{348}", "fortis", always("+fortis")),
    ("\u{349}", "lenis", always("+lenis")),
    ("⁽", "opening_bracket", always("+optional_mark")),
    ("⁾", "closing_bracket", always("+optional_mark")),
];

/// Marks that are symbols without a letter too. The digits number a language's tones, and say nothing of pitch.
const FREE_MARKS: &[(&str, &str, Effect)] = &[
    ("ꜜ", "downstep", always("+downstep")),
    ("ꜛ", "upstep", always("+upstep")),
    ("↗", "global_rise", always("+global_rise")),
    ("↘", "global_fall", always("+global_fall")),
    // Some write these for a step in pitch, and others for the direction of the airflow.
    ("↓", "down_arrow", always("+down_arrow")),
    ("↑", "up_arrow", always("+up_arrow")),
    ("⁻", "tone_change", always("+tone_change")),
    ("⁰", "tone_0", always("+tone +tone_0")),
    ("⁶", "tone_6", always("+tone +tone_6")),
    ("⁷", "tone_7", always("+tone +tone_7")),
    ("⁸", "tone_8", always("+tone +tone_8")),
    ("⁹", "tone_9", always("+tone +tone_9")),
];

/// Any other raised letter says how a segment ends or starts. The first row that fits the letter counts.
const RAISED_LETTERS: [(&str, Effect); 7] = [
    ("+nasal", by_kind("+nasal_release", "+nasal").or_leading("+nasal")),
    ("+syllabic", always("+vocalic_release").or_leading("+vocalic_onset")),
    ("+lateral", always("+lateral_release").or_leading("+lateral_onset")),
    ("+sonorant +coronal", by_kind("+rhotic_release", RHOTIC_VOWEL).or_leading("+rhotic_onset")),
    ("+sonorant", always("+glide_release").or_leading("+glide_onset")),
    ("+continuant", always("+fricated_release").or_leading("+fricated_onset")),
    ("-continuant", always("+stop_release").or_leading("+prestopped")),
];

/// Features that only record a mark. Where other features show the same change, those are set instead:
/// the feature, what the letter must be, and the change.
const REALIZATIONS: [(&str, &str, &str); 10] = [
    ("dental", "+coronal -dorsal", "+anterior +distributed"),
    ("dental", "+labial -coronal", "+labiodental"),
    ("retroflex", "+coronal -dorsal", "-anterior -distributed"),
    ("retracted", "-syllabic +coronal +anterior -dorsal", "-anterior +distributed"),
    ("retracted", "-syllabic +dorsal 0back", "-front +back"),
    ("advanced", "-syllabic +dorsal 0front", "+front -back"),
    ("lowered", "-sonorant +continuant", "+sonorant +approximant 0delayed_release"),
    ("devoiced", "+sonorant", ""),
    ("pharyngealized", "+coronal -syllabic", ""),
    ("pharyngealized", "+labial -syllabic", ""),
];

/// Tone marks, and their pitches from 1 (lowest) to 5.
const TONES: [(&str, &[u8]); 13] = [
    ("˥⁵\u{30b}", &[5]),
    ("˦⁴\u{301}", &[4]),
    ("˧³\u{304}", &[3]),
    ("˨²\u{300}", &[2]),
    ("˩¹\u{30f}", &[1]),
    ("\u{30c}", &[2, 4]),
    ("\u{302}", &[4, 2]),
    ("\u{1dc4}", &[3, 5]),
    ("\u{1dc5}", &[1, 3]),
    ("\u{1dc6}", &[3, 1]),
    ("\u{1dc7}", &[5, 3]),
    ("\u{1dc8}", &[3, 4, 2]),
    ("\u{1dc9}", &[3, 2, 4]),
];

/// Symbols that take no marks and are no sounds, and so have only these labels.
const BOUNDARIES: [(&str, &str); 9] = [
    ("ˈ", "+stress -secondary"),
    ("ˌ", "+stress +secondary"),
    (".", "+syllable_boundary"),
    ("-", "+morpheme_boundary"),
    ("+", "+morpheme_boundary"),
    ("_", "+word_break"),
    ("|", "+minor_group"),
    ("‖", "+major_group"),
    ("‿", "+linking"),
];

pub(super) fn boundary(symbol: &str) -> Option<Bundle> {
    let (_, bundle) = BOUNDARIES.iter().find(|(boundary, _)| *boundary == symbol)?;
    Some(Bundle::default().with(bundle))
}

/// The usual character of each diacritic, with the bundle that it gives a vowel or a consonant.
pub(super) fn diacritics(on_vowel: bool) -> impl Iterator<Item = (char, &'static str)> {
    DIACRITICS.iter().filter_map(move |(characters, _, effect)| {
        Some((characters.chars().next()?, if on_vowel { effect.on_vowel } else { effect.on_consonant }))
    })
}

/// The accent for each tone, with its pitches.
pub(super) fn tone_accents() -> impl Iterator<Item = (char, &'static [u8])> {
    TONES.iter().filter_map(|&(marks, pitches)| Some((marks.chars().last()?, pitches)))
}

pub(super) fn pitches(character: char) -> Option<&'static [u8]> {
    TONES.iter().find(|(marks, _)| marks.contains(character)).map(|&(_, pitches)| pitches)
}

/// The letter of which a character is the raised form, with its features, unless it is a diacritic such as `ʰ`.
pub(super) fn raised_letter(character: char) -> Option<(String, &'static Bundle)> {
    let is_diacritic = DIACRITICS.iter().any(|(characters, ..)| characters.contains(character));
    if is_diacritic || !(is_modifier(character) || character == 'ⁱ') {
        return None;
    }
    let plain = character.nfkd().collect::<String>().replace('g', "ɡ");
    letter(&plain).map(|features| (plain, features))
}

/// One mark of a symbol.
pub(super) struct Mark {
    /// Such as `aspirated`, `raised_ə` or `leading_glottalized`.
    pub name: String,
    /// Whether it is a symbol without a letter too.
    pub is_free: bool,
    effect: Effect,
}

impl Mark {
    pub fn of(character: char) -> Option<Self> {
        for (table, is_free) in [(DIACRITICS, false), (FREE_MARKS, true)] {
            if let Some(&(_, name, effect)) = table.iter().find(|(characters, ..)| characters.contains(character)) {
                return Some(Self { name: name.to_owned(), is_free, effect });
            }
        }
        let (plain, features) = raised_letter(character)?;
        let &(_, effect) = RAISED_LETTERS.iter().find(|(kind, _)| features.is(kind))?;
        Some(Self { name: format!("raised_{plain}"), is_free: false, effect })
    }

    /// The mark as it is read before its letter.
    pub fn leading(self) -> Self {
        let effect = self.effect.leading.map_or(self.effect, always);
        Self { name: format!("leading_{}", self.name), effect, ..self }
    }

    /// Changes `marked`, which is `letter` with the marks so far. The change depends on the letter alone,
    /// so the order of marks does not matter. A mark on a tone acts as on the vowel that bears the tone.
    pub fn apply(&self, letter: &Bundle, mut marked: Bundle) -> Bundle {
        let effect = if letter.is("-syllabic") { self.effect.on_consonant } else { self.effect.on_vowel };
        for (feature, sign) in values(effect) {
            let realization = REALIZATIONS.iter().find(|(name, condition, _)| *name == feature && letter.is(condition));
            match realization {
                Some((.., change)) => marked = marked.with_mark(change),
                None => marked.mark(feature, sign),
            }
        }
        marked
    }
}
