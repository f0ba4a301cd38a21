//! A script as the grammar cuts it, comments and punctuation included.

use crate::syntax::grammar::{Parser, Rule};
use pest::{Parser as _, Token};

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    /// The white space before it.
    pub lead: &'a str,
    /// The innermost rule that holds it; `script` for a comment.
    pub rule: Rule,
    /// The rule around that one.
    pub parent: Rule,
    /// How many rules hold it.
    pub depth: usize,
    pub is_in_row: bool,
    pub starts_statement: bool,
}

impl Piece<'_> {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with("//")
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{" | "<") && self.rule != Rule::infix_sign
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}" | ">")
    }
}

/// None if the text is no script.
pub(super) fn pieces(text: &str) -> Option<Vec<Piece<'_>>> {
    let mut cutter = Cutter { text, pieces: Vec::new(), rules: Vec::new(), done: 0, is_new_statement: false };
    let mut start = 0;
    for token in Parser::parse(Rule::script, text).ok()?.tokens() {
        let (Token::Start { rule, pos } | Token::End { rule, pos }) = &token;
        cutter.cut(start, pos.pos());
        start = pos.pos();
        if matches!(token, Token::Start { .. }) {
            cutter.is_new_statement |= cutter.rules.is_empty();
            cutter.rules.push(*rule);
        } else {
            cutter.rules.pop();
        }
    }
    Some(cutter.pieces)
}

struct Cutter<'a> {
    text: &'a str,
    pieces: Vec<Piece<'a>>,
    /// The rules that are open, outermost first.
    rules: Vec<Rule>,
    /// Where the last piece ended.
    done: usize,
    is_new_statement: bool,
}

impl Cutter<'_> {
    /// Cuts a stretch in which no rule starts or ends.
    fn cut(&mut self, mut start: usize, end: usize) {
        let mut around = self.rules.iter().rev().copied();
        let rule = around.next().unwrap_or(Rule::script);
        let parent = around.next().unwrap_or(Rule::script);
        // A row holds labels, which hold words.
        let is_in_row = rule == Rule::row || parent == Rule::row || around.next() == Some(Rule::row);
        let depth = self.rules.len();
        loop {
            let rest = self.text[start..end].trim_start();
            if rest.is_empty() {
                return;
            }
            start = end - rest.len();
            let text = rest[..first_length(rest, rule)].trim_end();
            let lead = &self.text[self.done..start];
            let mut piece = Piece { text, lead, rule, parent, depth, is_in_row, starts_statement: false };
            if piece.is_comment() || text == ";" {
                (piece.rule, piece.depth) = (Rule::script, 0);
            } else {
                piece.starts_statement = std::mem::take(&mut self.is_new_statement);
            }
            self.pieces.push(piece);
            start += text.len();
            self.done = start;
        }
    }
}

/// The length of the first piece of a text that this rule holds.
fn first_length(text: &str, rule: Rule) -> usize {
    let is_whole = [
        Rule::word,
        Rule::suffix,
        Rule::text,
        Rule::number,
        Rule::weight,
        Rule::relation_name,
        Rule::comparator,
        Rule::infix_sign,
    ]
    .contains(&rule);
    let name = text.find(|letter| !pest::unicode::XID_CONTINUE(letter)).unwrap_or(text.len());
    match text.get(..2) {
        _ if is_whole => text.len(),
        Some("//") => text.find(['\n', '\r']).unwrap_or(text.len()),
        Some("->" | "..") => 2,
        _ => name.max(text.ceil_char_boundary(1)),
    }
}
