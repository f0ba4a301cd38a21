//! Laying a script out in the standard way. Only white space changes, and the author's line breaks stay.
//!
//! The script is cut into *pieces*: its words, signs and comments, each with the rule of the grammar that holds it.
//! `spacing` sets the space between two pieces on a line, and `lines` the indentation.

mod lines;
mod pieces;
mod spacing;

use super::source::Source;
use super::statement::parse;
use crate::{Error, Result};
use pieces::{Piece, pieces};

/// The script with standard spacing and indentation, or its first syntax error.
pub fn format(source: &Source) -> Result<String> {
    parse(source)?;
    let before = pieces(&source.text).unwrap_or_default();
    let text = lines::lay_out(&before);
    // Symbols may hold most punctuation, so that spaces can carry meaning. A script is never changed on trust.
    let meaning = |piece: &Piece<'_>| (piece.text.to_owned(), piece.rule, piece.depth);
    if pieces(&text).is_some_and(|after| after.iter().map(meaning).eq(before.iter().map(meaning))) {
        return Ok(text);
    }
    Err(Error::new(format!("{} cannot be laid out without changing its meaning", source.name))
        .with_help("put backticks around symbols that hold punctuation"))
}
