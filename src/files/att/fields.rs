//! Splitting a line into fields, and telling whether an arc's fourth field is an output or a weight.
//!
//! An acceptor's arc is `source target label [weight]` and a transducer's is `source target input output [weight]`,
//! so four fields may be either.

use super::file::{Field, File};
use crate::alphabet::Alphabet;
use std::cell::OnceCell;

/// The first six fields of a line, which is one more than any may have.
pub struct Fields<'a> {
    fields: [Field<'a>; 6],
    count: usize,
}

impl<'a> Fields<'a> {
    /// Between single tabs a label may be empty, or one space. Otherwise any white space separates two fields.
    pub fn of(line: &'a str) -> Self {
        let by_spaces = Self::first_of(line.split_whitespace());
        let has_blank_field = || line.split('\t').any(|field| field.trim().is_empty());
        if by_spaces.count < 2 || !has_blank_field() {
            return by_spaces;
        }
        let trimmed = |field: &'a str| if field == " " { field } else { field.trim() };
        let mut by_tabs = Self::first_of(line.split('\t').map(trimmed));
        let is_blank = |field: &Field| field.trim().is_empty();
        let filled = by_tabs.all().iter().filter(|field| !is_blank(field)).count();
        let has_two_states = by_tabs.fields[..2].iter().all(|field| field.parse::<u32>().is_ok());
        if !has_two_states || filled != by_spaces.count {
            return by_spaces;
        }
        if filled == 2 && by_tabs.count > 4 {
            // Too many tabs for two empty labels: they may only pad a final state and its weight.
            by_tabs.count = 3;
        }
        while by_tabs.count > 4 && is_blank(&by_tabs.fields[by_tabs.count - 1]) {
            by_tabs.count -= 1;
        }
        by_tabs
    }

    fn first_of(pieces: impl Iterator<Item = Field<'a>>) -> Self {
        let mut first = Self { fields: [""; 6], count: 0 };
        for piece in pieces.take(first.fields.len()) {
            first.fields[first.count] = piece;
            first.count += 1;
        }
        first
    }

    pub fn all(&self) -> &[Field<'a>] {
        &self.fields[..self.count]
    }
}

/// A number, or OpenFst's `Infinity`.
pub fn weight(field: &str) -> Option<f64> {
    let has_digit = field.contains(|letter: char| letter.is_ascii_digit());
    let is_numeric = has_digit || ["Infinity", "inf", "INF"].contains(&field);
    is_numeric.then(|| field.parse().ok()).flatten()
}

fn is_whole(field: &str) -> bool {
    field.parse::<u64>().is_ok()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Output,
    Weight,
}

/// Which kinds of arc a file has beyond doubt.
#[derive(Default)]
struct Evidence {
    has_one_label: bool,
    has_two_labels: bool,
}

/// Decides the roles of the fourth fields of one file.
pub struct FourthFields<'a> {
    file: &'a File,
    alphabet: &'a Alphabet,
    evidence: OnceCell<Evidence>,
}

impl<'a> FourthFields<'a> {
    pub fn new(file: &'a File, alphabet: &'a Alphabet) -> Self {
        Self { file, alphabet, evidence: OnceCell::new() }
    }

    /// The role of the last field of `source target input fourth`, or `None` if it could have either.
    pub fn role(&self, input: Field, fourth: Field) -> Option<Role> {
        self.evident_role(fourth).or_else(|| self.role_in_file(input, fourth))
    }

    /// A whole number may number a symbol, and a symbol may look like a number. Any other field speaks for itself.
    fn evident_role(&self, fourth: Field) -> Option<Role> {
        if weight(fourth).is_none() {
            Some(Role::Output)
        } else if is_whole(fourth) || self.alphabet.symbol(fourth).is_some() {
            None
        } else {
            Some(Role::Weight)
        }
    }

    fn role_in_file(&self, input: Field, fourth: Field) -> Option<Role> {
        let evidence = self.evidence.get_or_init(|| self.evidence());
        let is_symbol = self.alphabet.symbol(fourth).is_some();
        if evidence.has_one_label {
            (!evidence.has_two_labels && !is_symbol).then_some(Role::Weight)
        } else {
            // Given only an input symbol table, OpenFst prints names beside numbers, as it does for weights.
            (is_symbol || is_whole(input) || evidence.has_two_labels).then_some(Role::Output)
        }
    }

    fn evidence(&self) -> Evidence {
        let mut evidence = Evidence::default();
        for line in self.file.lines() {
            match *Fields::of(line).all() {
                [_, _, _] => evidence.has_one_label = true,
                [_, _, _, fourth] => match self.evident_role(fourth) {
                    Some(Role::Weight) => evidence.has_one_label = true,
                    Some(Role::Output) => evidence.has_two_labels = true,
                    None => {}
                },
                [_, _, _, _, _] => evidence.has_two_labels = true,
                _ => {}
            }
        }
        evidence
    }
}
