//! A word with some of its positions marked underneath.

use crate::alphabet::{Alphabet, Symbol};
use unicode_width::UnicodeWidthStr;

/// A longer word shows only the symbols near its marks.
const LONGEST_WHOLE: usize = 40;
const NEAR: usize = 5;
const MOST_MARKS: usize = 12;

/// A spelling that takes up room: a lone combining mark gets a dotted circle to sit on.
pub fn visible(spelling: &str) -> String {
    if spelling.width() == 0 { format!("◌{spelling}") } else { spelling.to_owned() }
}

/// A word for a report: whole, or its first symbols if it is very long.
pub fn abridged(alphabet: &Alphabet, word: &[Symbol]) -> String {
    match word.split_at_checked(10 * LONGEST_WHOLE) {
        Some(_) => format!("{}…", alphabet.spell(&word[..LONGEST_WHOLE])),
        None => alphabet.spell(word),
    }
}

/// The word, spaced, and a line of `^` under the positions, which count from 1 with a boundary at each end.
pub fn marked(alphabet: &Alphabet, word: &[Symbol], positions: &[usize]) -> [String; 2] {
    let end = word.len() + 1;
    let mut shown: Vec<usize> = if word.len() <= LONGEST_WHOLE {
        (1..end).chain(positions.iter().copied()).collect()
    } else {
        let near = |&at: &usize| (at.saturating_sub(NEAR).max(1)..end.min(at + NEAR + 1)).chain([at]);
        positions.iter().take(MOST_MARKS).flat_map(near).chain(1..NEAR).collect()
    };
    shown.extend(if word.is_empty() { vec![0, end] } else { Vec::new() });
    shown.sort_unstable();
    shown.dedup();
    let mut symbols = Vec::new();
    let mut marks = Vec::new();
    for (index, &at) in shown.iter().enumerate() {
        let spelling = word.get(at.wrapping_sub(1)).map_or("#", |&symbol| alphabet.spelling(symbol));
        let cell = visible(spelling);
        marks.push(if positions.contains(&at) { "^" } else { " " }.repeat(cell.width()));
        symbols.push(cell);
        if shown.get(index + 1).copied().unwrap_or(end) > at + 1 {
            symbols.push("…".to_owned());
            marks.push(" ".to_owned());
        }
    }
    [symbols.join(" "), marks.join(" ").trim_end().to_owned()]
}

/// Whether a line of a report is the marks under the line before it.
pub fn is_marks(line: &str) -> bool {
    line.ends_with('^') && line.bytes().all(|byte| matches!(byte, b' ' | b'^'))
}

/// A report whose marked words are broken to fit a width, each piece above its own marks.
pub fn folded(report: &str, width: usize) -> String {
    let mut lines = report.split('\n').peekable();
    let mut result = Vec::new();
    while let Some(line) = lines.next() {
        let Some(mut marks) = lines.next_if(|next| line.width() > width && is_marks(next)) else {
            result.push(line.to_owned());
            continue;
        };
        let (indent, mut rest) = line.split_at(line.len() - line.trim_start_matches(' ').len());
        marks = marks.get(indent.len()..).unwrap_or_default();
        while !rest.is_empty() {
            let ends = rest.match_indices(' ').map(|(at, _)| at + 1).chain([rest.len()]);
            let fitting = ends.clone().take_while(|&end| indent.len() + rest[..end].trim_end().width() <= width).last();
            let (piece, later) = rest.split_at(fitting.or(ends.min()).unwrap_or(rest.len()));
            let (below, later_marks) = marks.split_at(piece.width().min(marks.len()));
            rest = later;
            marks = later_marks;
            let shown = [piece, below].map(str::trim_end).into_iter().filter(|part| !part.is_empty());
            result.extend(shown.map(|part| format!("{indent}{part}")));
        }
    }
    result.join("\n")
}
