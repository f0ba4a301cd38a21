//! The space between two pieces on one line.

use super::pieces::Piece;
use crate::syntax::grammar::Rule;

/// Braces with a space inside, as in `{ successor, symbols }`.
const PADDED: [Rule; 4] = [Rule::rows, Rule::relations, Rule::tuples, Rule::weight_rows];

pub(super) fn between<'a>(left: &Piece<'_>, right: &Piece<'a>) -> &'a str {
    // Runs of spaces inside a feature row are the table's columns.
    let is_column = left.is_in_row && right.is_in_row && !right.lead.is_empty();
    if is_tight(left, right) {
        ""
    } else if is_column {
        right.lead
    } else {
        " "
    }
}

fn is_tight(left: &Piece<'_>, right: &Piece<'_>) -> bool {
    // These would fuse into `->` and `<=`.
    if left.text.ends_with('-') && right.text == ">" || left.text == "<" && right.text.starts_with('=') {
        return false;
    }
    // A space would choose one reading of `V[+high]`, which is an error that offers both.
    if left.rule == Rule::word && right.text == "[" && right.lead.is_empty() {
        return true;
    }
    if left.opens() {
        return right.closes() || !PADDED.contains(&left.rule);
    }
    if right.closes() {
        return !PADDED.contains(&right.parent);
    }
    let is_arity = |piece: &Piece<'_>| piece.text == "/" && piece.rule == Rule::relation;
    [Rule::sign, Rule::variable, Rule::excluded, Rule::star].contains(&left.rule)
        || left.rule == Rule::not && left.text == "¬"
        || left.rule == Rule::quantifier && !left.text.is_ascii()
        || right.rule == Rule::suffix
        || matches!(right.text, "," | ";" | ":")
        || right.text == "(" && [Rule::arguments, Rule::elements, Rule::variables].contains(&right.rule)
        || is_arity(left)
        || is_arity(right)
}
