//! An IPA symbol taken apart into its letters, their marks, and the pitches of its tone.

use super::bundle::Bundle;
use super::letters::{SYNONYMS, split_letter};
use super::marks::{Mark, NONSYLLABIC, pitches, raised_letter};
use crate::alphabet::segments::is_tie;
use crate::alphabet::{canonical, identified};

/// The places of a symbol's letters, and of its pitches. It cannot have more of either.
pub(super) const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// Longer text is refused unread.
const MOST_CHARACTERS: usize = 64;

pub(super) struct Letter {
    pub plain: &'static Bundle,
    pub marks: Vec<Mark>,
}

impl Letter {
    /// The letter's features as its marks change them.
    pub fn features(&self) -> Bundle {
        self.marks.iter().fold(self.plain.clone(), |marked, mark| mark.apply(self.plain, marked))
    }
}

#[derive(Default)]
pub(super) struct Spelling {
    pub letters: Vec<Letter>,
    /// The marks of a symbol that has no letter, such as `˦ˀ˥`.
    pub loose_marks: Vec<Mark>,
    pub pitches: Vec<u8>,
    /// Whether a tie bar says that the letters are one segment.
    pub is_tied: bool,
}

impl Spelling {
    /// The parts of a symbol, or why it is not IPA.
    pub fn of(symbol: &str) -> Result<Self, String> {
        if symbol.chars().nth(MOST_CHARACTERS).is_some() {
            return Err("it is too long for one segment".to_owned());
        }
        let mut spelling = Self { is_tied: symbol.contains(is_tie), ..Self::default() };
        let text = with_raised_letters_lowered(&in_chart_letters(symbol));
        let mut rest = text.as_str();
        while let Some(first) = rest.chars().next() {
            if let Some((plain, after)) = split_letter(rest) {
                let marks = spelling.loose_marks.drain(..).map(Mark::leading).collect();
                spelling.letters.push(Letter { plain, marks });
                rest = after;
            } else {
                spelling.add_mark(first)?;
                rest = &rest[first.len_utf8()..];
            }
        }
        match spelling.fault() {
            Some(fault) => Err(fault.to_owned()),
            None => Ok(spelling),
        }
    }

    fn add_mark(&mut self, character: char) -> Result<(), String> {
        if let Some(pitches) = pitches(character) {
            self.pitches.extend_from_slice(pitches);
            return Ok(());
        }
        let Some(mark) = Mark::of(character) else {
            return Err(format!("{} is no IPA letter or diacritic", identified(&character.to_string())));
        };
        match self.letters.last_mut() {
            Some(letter) => letter.marks.push(mark),
            None => self.loose_marks.push(mark),
        }
        Ok(())
    }

    fn fault(&self) -> Option<&'static str> {
        let needs_letter = self.pitches.is_empty() && !self.loose_marks.iter().any(|mark| mark.is_free);
        if self.letters.is_empty() && needs_letter {
            Some("it has no letter")
        } else if self.is_tied && self.letters.len() < 2 {
            Some("its tie bar does not join two letters")
        } else if self.letters.len().max(self.pitches.len()) > ORDINALS.len() {
            Some("it is too long for one segment")
        } else {
            None
        }
    }
}

/// The canonical text without tie bars, and with the chart's own letters for ligatures and the like.
fn in_chart_letters(symbol: &str) -> String {
    let mut text = String::new();
    for character in canonical(symbol).chars().filter(|&character| !is_tie(character)) {
        match SYNONYMS.iter().find(|(synonym, _)| *synonym == character) {
            Some((_, letters)) => text.push_str(letters),
            None => text.push(character),
        }
    }
    text
}

/// Some raised letters are parts of the segment like any letter: `aⁱ` is `ai̯`, and `ᵑǃ` is `ŋǃ`.
fn with_raised_letters_lowered(text: &str) -> String {
    let has_letter = |text: &str, kind| {
        text.char_indices().any(|(at, _)| split_letter(&text[at..]).is_some_and(|(letter, _)| letter.is(kind)))
    };
    let mut lowered = String::new();
    for (at, character) in text.char_indices() {
        match raised_letter(character) {
            Some((plain, letter)) if letter.is("+syllabic") && has_letter(text, "+syllabic") => {
                lowered.push_str(&plain);
                lowered.push(NONSYLLABIC);
            }
            Some((plain, letter)) if letter.is("-continuant") && has_letter(&text[at..], "+click") => {
                lowered.push_str(&plain);
            }
            _ => lowered.push(character),
        }
    }
    lowered
}
