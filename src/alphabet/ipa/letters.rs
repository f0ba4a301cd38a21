//! The IPA chart as features: a letter is its place, its manner and its voicing.
//!
//! The features are those of Hayes's *Introductory Phonology* (2009), with more where the IPA makes a distinction
//! that they do not.

use super::bundle::Bundle;
use crate::alphabet::Sign;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Every table has these. A segment is minus for each unless something below says otherwise.
pub(super) const MAIN_FEATURES: &str = "syllabic stress long consonantal sonorant continuant delayed_release approximant \
    tap trill nasal voice spread_glottis constricted_glottis labial round labiodental coronal anterior distributed \
    strident lateral dorsal high low front back tense";

/// The features that only some kinds of segment have a value for.
const UNSPECIFIED: &str = "0delayed_release 0anterior 0distributed 0strident 0high 0low 0front 0back 0tense";

const BILABIAL: &str = "+labial";
const LABIODENTAL: &str = "+labial +labiodental";
const DENTAL: &str = "+coronal +anterior +distributed -strident";
const ALVEOLAR: &str = "+coronal +anterior -distributed -strident";
const POSTALVEOLAR: &str = "+coronal -anterior +distributed -strident";
const RETROFLEX: &str = "+coronal -anterior -distributed -strident";
const ALVEOLOPALATAL: &str = "+coronal +anterior +distributed -strident +dorsal +high -low +front -back";
const PALATAL: &str = "+coronal -anterior +distributed -strident +dorsal +high -low +front -back";
const VELAR: &str = "+dorsal +high -low";
const UVULAR: &str = "+dorsal -high -low -front +back";
const PHARYNGEAL: &str = "+dorsal -high +low -front +back";
const EPIGLOTTAL: &str = "+dorsal -high +low -front +back +epiglottal";

const STOP: &str = "+consonantal -delayed_release";
const IMPLOSIVE: &str = "+consonantal -delayed_release +constricted_glottis +implosive";
const CLICK: &str = "+consonantal -delayed_release +click";
const FRICATIVE: &str = "+consonantal +continuant +delayed_release";
const SIBILANT: &str = "+consonantal +continuant +delayed_release +strident";
const NASAL: &str = "+consonantal +sonorant +nasal";
const LIQUID: &str = "+consonantal +sonorant +continuant +approximant";
const GLIDE: &str = "+sonorant +continuant +approximant";
const HIGH_GLIDE: &str = "+sonorant +continuant +approximant +dorsal +high -low +tense";

/// Voiceless letters, voiced letters, and the bundles that they share.
const CONSONANTS: &[(&str, &str, &[&str])] = &[
    ("p", "b", &[BILABIAL, STOP]),
    ("t", "d", &[ALVEOLAR, STOP]),
    ("ʈ", "ɖ", &[RETROFLEX, STOP]),
    ("ȶ", "ȡ", &[ALVEOLOPALATAL, STOP]),
    ("c", "ɟ", &[PALATAL, STOP]),
    ("k", "ɡ", &[VELAR, STOP]),
    ("q", "ɢ", &[UVULAR, STOP]),
    ("ʡ", "", &[EPIGLOTTAL, STOP]),
    ("ʔ", "", &[STOP, "+constricted_glottis"]),
    ("ƥ", "ɓ", &[BILABIAL, IMPLOSIVE]),
    ("ƭ", "ɗ", &[ALVEOLAR, IMPLOSIVE]),
    ("", "ᶑ", &[RETROFLEX, IMPLOSIVE]),
    ("ƈ", "ʄ", &[PALATAL, IMPLOSIVE]),
    ("ƙ", "ɠ", &[VELAR, IMPLOSIVE]),
    ("ʠ", "ʛ", &[UVULAR, IMPLOSIVE]),
    ("ʘ", "", &[BILABIAL, CLICK]),
    ("ǀ", "", &[DENTAL, CLICK]),
    ("ǃ", "", &[ALVEOLAR, CLICK]),
    ("ǂ", "", &[POSTALVEOLAR, CLICK]),
    ("‼", "", &[RETROFLEX, CLICK]),
    ("ǁ", "", &[ALVEOLAR, CLICK, "+lateral"]),
    ("ɸ", "β", &[BILABIAL, FRICATIVE]),
    ("f", "v", &[LABIODENTAL, FRICATIVE]),
    ("θ", "ð", &[DENTAL, FRICATIVE]),
    ("s", "z", &[ALVEOLAR, SIBILANT]),
    ("ɬ", "ɮ", &[ALVEOLAR, FRICATIVE, "+lateral"]),
    ("ꞎ", "𝼅", &[RETROFLEX, FRICATIVE, "+lateral"]),
    ("𝼆", "", &[PALATAL, FRICATIVE, "+lateral"]),
    ("𝼄", "", &[VELAR, FRICATIVE, "+lateral"]),
    ("ʃ", "ʒ", &[POSTALVEOLAR, SIBILANT]),
    ("ʂ", "ʐ", &[RETROFLEX, SIBILANT]),
    ("ɕ", "ʑ", &[ALVEOLOPALATAL, SIBILANT]),
    ("c\u{327}", "ʝ", &[PALATAL, FRICATIVE]),
    ("x", "ɣ", &[VELAR, FRICATIVE]),
    ("ɧ", "", &[POSTALVEOLAR, VELAR, SIBILANT]),
    ("χ", "ʁ", &[UVULAR, FRICATIVE]),
    ("ħ", "ʕ", &[PHARYNGEAL, FRICATIVE]),
    ("ʜ", "ʢ", &[EPIGLOTTAL, FRICATIVE]),
    ("h", "ɦ", &[FRICATIVE, "-consonantal +spread_glottis"]),
    ("ʍ", "", &[FRICATIVE, VELAR, "-consonantal +spread_glottis +labial +round -front +back +tense"]),
    ("", "m", &[BILABIAL, NASAL]),
    ("", "ɱ", &[LABIODENTAL, NASAL]),
    ("", "n", &[ALVEOLAR, NASAL]),
    ("", "ɳ", &[RETROFLEX, NASAL]),
    ("", "ȵ", &[ALVEOLOPALATAL, NASAL]),
    ("", "ɲ", &[PALATAL, NASAL]),
    ("", "ŋ", &[VELAR, NASAL]),
    ("", "ɴ", &[UVULAR, NASAL]),
    ("", "ʙ", &[BILABIAL, LIQUID, "+trill"]),
    ("", "r", &[ALVEOLAR, LIQUID, "+trill"]),
    ("", "ʀ", &[UVULAR, LIQUID, "+trill"]),
    ("", "ⱱ", &[LABIODENTAL, LIQUID, "+tap"]),
    ("", "ɾ", &[ALVEOLAR, LIQUID, "+tap"]),
    ("", "ɽ", &[RETROFLEX, LIQUID, "+tap"]),
    ("", "ɺ", &[ALVEOLAR, LIQUID, "+tap +lateral"]),
    ("", "l", &[ALVEOLAR, LIQUID, "+lateral"]),
    ("", "ɭ", &[RETROFLEX, LIQUID, "+lateral"]),
    ("", "ȴ", &[ALVEOLOPALATAL, LIQUID, "+lateral"]),
    ("", "ʎ", &[PALATAL, LIQUID, "+lateral"]),
    ("", "ʟ", &[VELAR, LIQUID, "+lateral"]),
    ("", "ʋ", &[LABIODENTAL, GLIDE]),
    ("", "ɹ", &[POSTALVEOLAR, GLIDE]),
    ("", "ɻ", &[RETROFLEX, GLIDE]),
    ("", "j", &[HIGH_GLIDE, "+front -back"]),
    ("", "ɰ", &[HIGH_GLIDE, "-front +back"]),
    ("", "ɥ", &[HIGH_GLIDE, "+front -back", ROUNDED]),
    ("", "w", &[HIGH_GLIDE, "-front +back", ROUNDED]),
];

const VOWEL: &str = "+syllabic +sonorant +continuant +approximant +voice +dorsal";
pub(super) const ROUNDED: &str = "+labial +round";
const BACKNESS: [&str; 3] = ["+front -back", "-front -back", "-front +back"];

/// For each height, the front, central and back vowels, each unrounded and then rounded; `_` is a gap.
const VOWELS: [(&str, &str); 7] = [
    ("iyɨʉɯu", "+high -low +tense"),
    ("ɪʏᵻᵿ_ʊ", "+high -low -tense"),
    ("eøɘɵɤo", "-high -low +tense"),
    ("ɛœɜɞʌɔ", "-high -low -tense"),
    ("__ə___", "-high -low -tense +reduced"),
    ("__ɐ___", "-high +low +reduced"),
    ("æɶa_ɑɒ", "-high +low"),
];

/// The vowels that Chinese dictionaries write after sibilants, made with the tip of the tongue.
const APICAL_VOWEL: &str = "+high -low -front -back +tense +apical";
const APICAL_VOWELS: [(&str, &str, &str); 4] =
    [("ɿ", ALVEOLAR, ""), ("ʮ", ALVEOLAR, ROUNDED), ("ʅ", RETROFLEX, ""), ("ʯ", RETROFLEX, ROUNDED)];

/// Ligatures, and older or typed letters, with what they stand for.
pub(super) const SYNONYMS: &[(char, &str)] = &[
    ('g', "ɡ"),
    ('ǝ', "ə"),
    ('ɫ', "lˠ"),
    ('ɚ', "ə˞"),
    ('ɝ', "ɜ˞"),
    ('ʦ', "ts"),
    ('ʣ', "dz"),
    ('ʧ', "tʃ"),
    ('ʤ', "dʒ"),
    ('ʨ', "tɕ"),
    ('ʥ', "dʑ"),
    ('ꭧ', "ʈʂ"),
    ('ꭦ', "ɖʐ"),
    ('ɩ', "ɪ"),
    ('ɷ', "ʊ"),
    ('ᴜ', "ʊ"),
    ('ᴀ', "a\u{308}"),
    ('ᴇ', "e\u{31e}"),
    ('ɼ', "r\u{31d}"),
    ('ʆ', "ʃʲ"),
    ('ʓ', "ʒʲ"),
    ('ʇ', "ǀ"),
    ('ʗ', "ǃ"),
    ('ʖ', "ǁ"),
];

/// Each letter, in its canonical spelling, with its features.
static CHART: LazyLock<FxHashMap<String, Bundle>> = LazyLock::new(|| {
    let mut chart = FxHashMap::default();
    for &(voiceless, voiced, bundles) in CONSONANTS {
        chart.insert(voiceless.to_owned(), sound(bundles));
        chart.insert(voiced.to_owned(), sound(bundles).with("+voice"));
    }
    for (row, height) in VOWELS {
        for (place, letter) in row.chars().enumerate() {
            let rounding = if place % 2 == 1 { ROUNDED } else { "" };
            chart.insert(letter.to_string(), sound(&[VOWEL, height, BACKNESS[place / 2], rounding]));
        }
    }
    for (letter, place, rounding) in APICAL_VOWELS {
        chart.insert(letter.to_owned(), sound(&[VOWEL, APICAL_VOWEL, place, rounding]));
    }
    // These two stand for the gaps in the tables above.
    chart.remove("");
    chart.remove("_");
    chart
});

/// A sound with these bundles, which is otherwise minus for the main features.
fn sound(bundles: &[&'static str]) -> Bundle {
    let mut sound = Bundle::default();
    MAIN_FEATURES.split_whitespace().for_each(|feature| sound.set(feature, Some(Sign::Minus)));
    bundles.iter().copied().fold(sound.with(UNSPECIFIED), Bundle::with)
}

/// The letters in the order of the tables above.
pub(super) fn chart_letters() -> impl Iterator<Item = String> {
    let consonants = CONSONANTS.iter().flat_map(|&(voiceless, voiced, _)| [voiceless, voiced]).map(str::to_owned);
    let vowels = VOWELS.iter().flat_map(|(row, _)| row.chars()).map(String::from);
    consonants.chain(vowels).filter(|text| letter(text).is_some())
}

/// The features of a letter.
pub(super) fn letter(text: &str) -> Option<&'static Bundle> {
    CHART.get(text)
}

/// The letter that starts a canonical text, and the rest of the text. `ç` is two characters there.
pub(super) fn split_letter(text: &str) -> Option<(&'static Bundle, &str)> {
    let ends = text.char_indices().take(2).map(|(at, character)| at + character.len_utf8());
    ends.filter_map(|end| Some((letter(&text[..end])?, &text[end..]))).last()
}

pub(super) fn is_main(feature: &str) -> bool {
    MAIN_FEATURES.split_whitespace().any(|main| main == feature)
}
