//! Where text falls into segments when no alphabet says so.
//!
//! A segment is a letter with its modifiers, and with the next letter if a tie bar joins them.

use unicode_normalization::char::is_combining_mark;

const VOICELESS_RINGS: [char; 2] = ['\u{325}', '\u{30a}'];

pub(super) fn is_tie(letter: char) -> bool {
    matches!(letter, '\u{361}' | '\u{35c}')
}

/// Whether a character changes the letter before it: a combining mark, a superscript or a length mark.
/// Stress marks and tone letters stand by themselves.
pub fn is_modifier(letter: char) -> bool {
    !letter.is_ascii()
        && (is_combining_mark(letter)
            || matches!(letter, 'ʰ'..='ʸ' | 'ʼ' | 'ˀ' | 'ˁ' | 'ː' | 'ˑ' | '˞' | 'ˠ'..='ˤ' | 'ⁿ' | 'ᴬ'..='ᵡ' | 'ᶛ'..='ᶿ'))
}

/// The sound that a piece between spaces stands for. Lexibank writes `u/w` for "written u, taken as w".
pub fn taken_as(piece: &str) -> &str {
    match piece.split_once('/') {
        Some((written, taken)) if !written.is_empty() && !taken.is_empty() && !taken.contains('/') => taken,
        _ => piece,
    }
}

/// Whether a letter can be prenasalized or ejective.
fn is_obstruent(letter: char) -> bool {
    "pbtdʈɖcɟkgɡqɢɸβfvθðszʃʒʂʐɕʑxɣχɬɮʦʣʧʤʨʥ".contains(letter)
}

/// Whether a text starts with a raised letter that belongs to the letter after it, as in `ⁿd`, `ᶢǃ` and `ᵑ̊ǃ`.
fn starts_with_onset(text: &str) -> bool {
    let after = |onsets: &[char]| text.strip_prefix(onsets).map(|rest| rest.trim_start_matches(VOICELESS_RINGS));
    let after_nasal = after(&['ᵐ', 'ᶬ', 'ⁿ', 'ᶯ', 'ᶮ', 'ᵑ', 'ᶰ']);
    let after_closure = after(&['ᵏ', 'ᶢ', 'ᵑ', 'ᶰ']);
    after_nasal.is_some_and(|rest| rest.starts_with(is_obstruent))
        || after_closure.is_some_and(|rest| rest.starts_with(['ʘ', 'ǀ', 'ǃ', 'ǂ', 'ǁ', '‼']))
}

/// Korean vowels and finals belong to their syllable, whether or not it is composed.
fn continues_hangul(letter: char) -> bool {
    matches!(letter, '\u{1160}'..='\u{11ff}')
}

/// The segments of a text in any script.
pub fn segments(text: &str) -> impl Iterator<Item = &str> {
    segments_with(text, |_, _| false)
}

/// The segments of a text that is known to be IPA, where more characters are diacritics.
/// As typed on a keyboard, a colon is length, and an apostrophe after an obstruent makes it an ejective.
pub fn typed_segments(text: &str) -> impl Iterator<Item = &str> {
    segments_with(text, |before, letter| {
        let is_ejective_mark = matches!(letter, '\'' | '’') && before.contains(is_obstruent);
        is_ejective_mark || ":ⁱ˔˕˖˗˭⁽⁾".contains(letter)
    })
}

/// `joins` tells whether a further character belongs to the segment so far.
fn segments_with(mut text: &str, joins: fn(&str, char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (segment, rest) = text.split_at(first_segment_length(text, joins));
        text = rest;
        (!segment.is_empty()).then_some(segment)
    })
}

fn first_segment_length(text: &str, joins: fn(&str, char) -> bool) -> usize {
    let mut needs_letter = true;
    for (at, letter) in text.char_indices() {
        let modifies = is_modifier(letter) && (needs_letter || !starts_with_onset(&text[at..]));
        let is_attached = modifies || continues_hangul(letter) || joins(&text[..at], letter);
        if !is_attached && !needs_letter {
            return at;
        }
        needs_letter = is_tie(letter) || needs_letter && is_attached;
    }
    text.len()
}
