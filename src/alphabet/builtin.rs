//! The alphabets that need no declaration.

use super::Alphabet;
use super::ipa::transcribed;
use crate::{Result, Watch};
use std::sync::Arc;

/// The names that [`builtin`] knows.
pub const BUILTIN_ALPHABETS: [&str; 5] = ["stress", "letters", "dna", "arpabet", "plain_arpabet"];

const STRESS: [(&str, &str); 4] = [("L", "light"), ("H", "heavy"), ("Ĺ", "light stress"), ("H́", "heavy stress")];

const DNA: [(&str, &str); 4] = [
    ("A", "+purine +amino -strong"),
    ("C", "-purine +amino +strong"),
    ("G", "+purine -amino +strong"),
    ("T", "-purine -amino -strong"),
];

const ARPABET_VOWELS: &str = "AA=ɑ AE=æ AH=ʌ AO=ɔ AW=aʊ AY=aɪ EH=ɛ ER=ɝ EY=e IH=ɪ IY=i OW=o OY=ɔɪ UH=ʊ UW=u";
const ARPABET_CONSONANTS: &str = "B=b CH=tʃ D=d DH=ð DX=ɾ F=f G=ɡ HH=h JH=dʒ K=k L=l M=m N=n NG=ŋ P=p R=ɹ S=s SH=ʃ \
    T=t TH=θ V=v W=w Y=j Z=z ZH=ʒ";

/// The digits of an unstressed vowel, and of one with primary or secondary stress, with their IPA marks.
const STRESS_DIGITS: [(&str, &str); 3] = [("0", ""), ("1", "ˈ"), ("2", "ˌ")];

/// The built-in alphabet of this name.
pub fn builtin(name: &str) -> Option<Arc<Alphabet>> {
    match name {
        "stress" => Alphabet::labelled(STRESS).ok(),
        "letters" => Alphabet::plain("a b c d e f g h i j k l m n o p q r s t u v w x y z".split(' ')).ok(),
        "dna" => Alphabet::labelled(DNA).ok(),
        "arpabet" => arpabet(&STRESS_DIGITS).ok(),
        "plain_arpabet" => arpabet(&[("", "")]).ok(),
        _ => None,
    }
}

/// ARPAbet, in which each vowel comes once with each of these digits.
fn arpabet(digits: &[(&str, &str)]) -> Result<Arc<Alphabet>> {
    let names_and_sounds = |list: &'static str| list.split_whitespace().filter_map(|pair| pair.split_once('='));
    let mut symbols = Vec::new();
    for (name, sound) in names_and_sounds(ARPABET_VOWELS) {
        symbols.extend(digits.iter().map(|(digit, mark)| (format!("{name}{digit}"), format!("{mark}{sound}"))));
    }
    symbols.extend(names_and_sounds(ARPABET_CONSONANTS).map(|(name, sound)| (name.to_owned(), sound.to_owned())));
    transcribed(symbols.iter().map(|(name, sound)| (name.as_str(), Some(sound.as_str()))), &Watch::default())
}
