//! Lines: their indentation, the blank ones between them, and the comments at their ends.

use super::pieces::Piece;
use super::spacing;
use crate::syntax::grammar::Rule;
use unicode_width::UnicodeWidthStr;

const INDENT: &str = "  ";

struct Line<'a> {
    is_after_blank: bool,
    /// None for a comment on its own, until the line below it is known.
    level: Option<usize>,
    code: String,
    comment: Option<&'a str>,
}

/// An open bracket, and the level of the line on which it stands.
struct Bracket {
    rule: Rule,
    level: usize,
}

pub(super) fn lay_out(pieces: &[Piece<'_>]) -> String {
    let mut lines: Vec<Line<'_>> = Vec::new();
    let mut open: Vec<Bracket> = Vec::new();
    let mut previous: Option<&Piece<'_>> = None;
    for piece in pieces {
        let breaks = piece.lead.replace("\r\n", "\n").matches(['\n', '\r']).count();
        if breaks > 0 || lines.is_empty() {
            let is_after_blank = breaks > 1 && !lines.is_empty();
            lines.push(Line { is_after_blank, level: None, code: String::new(), comment: None });
        }
        let Some((line, earlier)) = lines.split_last_mut() else { continue };
        if piece.is_comment() {
            line.comment = Some(piece.text);
            continue;
        }
        match previous.filter(|_| line.level.is_some()) {
            Some(left) => line.code += spacing::between(left, piece),
            None => {
                let level = level_of(piece, previous, open.last());
                line.level = Some(level);
                for comment in earlier.iter_mut().rev().take_while(|line| line.level.is_none()) {
                    comment.level = Some(level + usize::from(piece.closes()));
                }
            }
        }
        line.code += piece.text;
        if piece.opens() {
            open.push(Bracket { rule: piece.rule, level: line.level.unwrap_or(0) });
        } else if piece.closes() {
            open.pop();
        }
        previous = Some(piece);
    }
    lines
        .chunk_by(|above, line| above.ends_in_comment() && line.ends_in_comment() && !line.is_after_blank)
        .map(block)
        .collect()
}

/// The level of a line that starts with this piece.
fn level_of(first: &Piece<'_>, previous: Option<&Piece<'_>>, bracket: Option<&Bracket>) -> usize {
    let Some(bracket) = bracket else { return usize::from(!first.starts_statement && first.text != ";") };
    let is_list = [Rule::collection, Rule::arguments].contains(&bracket.rule);
    let goes_on = is_list && first.text != "," && previous.is_some_and(|piece| !piece.opens() && piece.text != ",");
    let is_in_weight_row = bracket.rule == Rule::weight_rows && ![Rule::weight, Rule::lengths].contains(&first.rule);
    let goes_on = goes_on || is_in_weight_row;
    if first.closes() { bracket.level } else { bracket.level + 1 + usize::from(goes_on) }
}

impl Line<'_> {
    fn ends_in_comment(&self) -> bool {
        self.comment.is_some() && !self.code.is_empty()
    }

    fn indented(&self) -> String {
        INDENT.repeat(self.level.unwrap_or(0)) + &self.code
    }
}

/// Lines whose comments start in one column.
fn block(lines: &[Line<'_>]) -> String {
    let column = lines.iter().map(|line| line.indented().width()).max().unwrap_or(0);
    let written = |line: &Line<'_>| {
        let code = line.indented();
        let gap = if line.ends_in_comment() { " ".repeat(column - code.width() + 1) } else { String::new() };
        format!("{}{code}{gap}{}\n", if line.is_after_blank { "\n" } else { "" }, line.comment.unwrap_or_default())
    };
    lines.iter().map(written).collect()
}
