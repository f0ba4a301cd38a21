//! Saying why a piece of text is no symbol, and which symbol was probably meant.
//!
//! Such a piece is a stray. Two texts look alike if they have the same skeleton.

use super::look_alike::{is_invisible, skeleton};
use super::{Alphabet, Stray, canonical, composed, is_spaced, segments};
use crate::Error;
use crate::phrase::listed;
use std::ops::Range;
use unicode_normalization::char::is_combining_mark;

/// How many characters on each side of a stray may belong to the symbol that was meant.
const CONTEXT: usize = 4;
/// Longer text is clipped in messages, and has no nearest symbol.
const LONGEST: usize = 40;

/// Text in backticks, with the code points and names of the characters that could be mistaken.
pub fn identified(text: &str) -> String {
    let text = composed(&format!("{text:.LONGEST$}"));
    let single = text.chars().count() == 1;
    let names = listed(text.chars().filter(|letter| single || !letter.is_ascii_alphanumeric()).map(code_point), 4);
    let base = if text.starts_with(is_combining_mark) { "◌" } else { "" };
    match text.replace(is_invisible, "") {
        visible if visible.is_empty() && !text.is_empty() => format!("the invisible character {names}"),
        visible if names.is_empty() => format!("`{visible}`"),
        visible => format!("`{base}{visible}` ({names})"),
    }
}

fn code_point(letter: char) -> String {
    let name = unicode_names2::name(letter).map(|name| format!(" {name}"));
    format!("U+{:04X}{}", u32::from(letter), name.unwrap_or_default())
}

/// The text from `start` to `end`, alone and with each number of its neighbours in the same piece.
fn windows(text: &str, start: usize, end: usize) -> impl Iterator<Item = &str> {
    let is_in_piece = |&(_, letter): &(usize, char)| !letter.is_whitespace();
    let before = text[..start].char_indices().rev().take(CONTEXT).take_while(is_in_piece);
    let after = text[end..].char_indices().take(CONTEXT).take_while(is_in_piece);
    let starts = before.map(|(at, _)| at).chain([start]);
    let ends = after.map(move |(at, letter)| end + at + letter.len_utf8()).chain([end]);
    starts.flat_map(move |start| ends.clone().map(move |end| &text[start..end]))
}

impl Alphabet {
    /// The error for a stray part of `text`: a word, or one symbol in a script.
    pub fn stray_error(&self, text: &str, stray: &Stray) -> Error {
        let symbol = &text[stray.bytes.clone()];
        let help = self.advice(text, stray).unwrap_or_else(|| {
            let all = listed(self.symbols().iter().map(|&symbol| self.spelling(symbol)), 40);
            let nearest = self.nearest(symbol).map(|nearest| format!("the nearest symbol is `{nearest}`; "));
            format!("{}the alphabet has {all}", nearest.unwrap_or_default())
        });
        Error::new(format!("{} is not a symbol of the alphabet", identified(symbol))).with_help(help)
    }

    /// A stray part of `text` for a list, with the symbol that it looks like.
    pub fn describe_stray(&self, text: &str, stray: &Stray) -> String {
        let alike = self.look_alike(text, stray).map(|symbol| format!(", which looks like `{symbol}`"));
        identified(&text[stray.bytes.clone()]) + &alike.unwrap_or_default()
    }

    /// Whether a stray part of `text` is invisible or looks like a symbol, so that the text looks right.
    pub fn is_deceptive(&self, text: &str, stray: &Stray) -> bool {
        text[stray.bytes.clone()].contains(is_invisible) || self.look_alike(text, stray).is_some()
    }

    /// What to do, if the cause is clear.
    fn advice(&self, text: &str, stray: &Stray) -> Option<String> {
        let (symbol, mut word) = (&text[stray.bytes.clone()], Vec::new());
        if symbol.contains(is_invisible) {
            return Some("delete the invisible character, which probably came with pasted text".to_owned());
        }
        if let Some(alike) = self.look_alike(text, stray) {
            return Some(format!("the alphabet has {}, which looks like it", identified(alike)));
        }
        if symbol == "#" && symbol != text {
            return Some("`#` is a word boundary: a word in a file has one at both ends or none".to_owned());
        }
        (is_spaced(text) && self.try_cut_into(symbol, &mut word)).then(|| {
            format!("in a word with spaces each piece is one symbol: write `{:.LONGEST$}`", self.spell_with(&word, " "))
        })
    }

    /// The longest symbol that looks like the stray, perhaps with its neighbours: `t͡ʃ` for the `t` of `tʃa`.
    fn look_alike(&self, text: &str, stray: &Stray) -> Option<&str> {
        let Range { start, end } = stray.bytes;
        if end - start > 4 * LONGEST || skeleton(&text[start..end]).is_empty() {
            return None;
        }
        let windows: Vec<(String, &str)> = windows(text, start, end).map(|window| (skeleton(window), window)).collect();
        let looks_like_window = |symbol: &&str| {
            let shape = skeleton(symbol);
            windows.iter().any(|(other, window)| *other == shape && canonical(window) != canonical(symbol))
        };
        // Of equally long ones the last is taken, so going backwards takes the first declared.
        let spellings = self.symbols().iter().rev().map(|&symbol| self.spelling(symbol));
        spellings.filter(looks_like_window).max_by_key(|symbol| skeleton(symbol).len())
    }

    /// The symbol in the other letter case, or else the closest that shares a letter with `stray`.
    fn nearest(&self, stray: &str) -> Option<&str> {
        let fold = |text: &str| skeleton(text).to_lowercase();
        if segments(stray).nth(LONGEST).is_some() {
            return None;
        }
        let typed = fold(stray);
        let spellings =
            self.symbols().iter().map(|&symbol| self.spelling(symbol)).filter(|symbol| symbol.len() <= 4 * LONGEST);
        let sharing = spellings
            .map(|symbol| (fold(symbol), symbol))
            .filter(|(key, _)| key.chars().any(|letter| typed.contains(letter)));
        sharing.min_by_key(|(key, _)| strsim::osa_distance(&typed, key)).map(|(_, symbol)| symbol)
    }
}
