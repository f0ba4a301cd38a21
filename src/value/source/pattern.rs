//! Patterns.

use super::slot::slot;
use crate::alphabet::{Alphabet, Slot};
use crate::structure::{Link, Pattern, Position};

pub fn pattern(alphabet: &Alphabet, pattern: &Pattern) -> String {
    chain(pattern, |each| slot(alphabet, each))
}

/// A pattern whose slots are written in the given way.
pub(super) fn chain(pattern: &Pattern, slot: impl Fn(&Slot) -> String) -> String {
    let mut text = String::from("<");
    for (index, position) in pattern.positions().iter().enumerate() {
        text.push_str(match index.checked_sub(1).map(|before| pattern.links()[before]) {
            None => "",
            Some(Link::Successor) => " ",
            Some(Link::Precedence) => " .. ",
        });
        match position {
            Position::Slot(each) => text.push_str(&slot(each)),
            Position::Start if pattern.links().is_empty() => text.push('⋊'),
            Position::End if pattern.links().is_empty() => text.push('⋉'),
            Position::Start | Position::End => text.push('#'),
        }
    }
    text + ">"
}
