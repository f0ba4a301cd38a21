//! Building literals, the values that are written out in full: texts, patterns, tables, structures and rules.

use super::grammar::{Pair, Parts, Rule, name, spanned};
use super::pattern::pieces;
use super::slot::{label, slot, tier, word, words};
use super::source::{Source, Spanned};
use super::structure::{over, signature};
use super::tree::{Form, Node, Row, TableEntry};
use crate::Result;

/// The text between the quotes. A backslash before anything but `"` or `\` stands for itself.
pub(super) fn text(pair: &Pair<'_>) -> Spanned<String> {
    let quoted = pair.as_str();
    let mut letters = quoted[1..quoted.len() - 1].chars().peekable();
    let mut plain = String::new();
    while let Some(letter) = letters.next() {
        plain.push(letters.next_if(|next| letter == '\\' && matches!(next, '"' | '\\')).unwrap_or(letter));
    }
    spanned(pair, plain)
}

fn row(pair: Pair<'_>) -> Result<Row> {
    let mut parts = Parts::of(pair);
    Ok(Row { symbol: word(&parts.required()?), labels: parts.map(label).collect::<Result<_>>()? })
}

pub(super) fn node(pair: Pair<'_>) -> Result<Node> {
    let mut parts = Parts::of(pair);
    Ok(Node { name: name(&parts.required()?), features: words(parts.required()?) })
}

fn table_entry(pair: Pair<'_>) -> Result<TableEntry> {
    match pair.as_rule() {
        Rule::node => node(pair).map(TableEntry::Node),
        Rule::follows_ipa => Ok(TableEntry::FollowsIpa),
        _ => row(pair).map(TableEntry::Row),
    }
}

impl Source {
    pub(super) fn literal(&self, pair: Pair<'_>) -> Result<Form> {
        Ok(match pair.as_rule() {
            Rule::number => Form::Number(pair.as_str().to_owned()),
            Rule::text => Form::Text(text(&pair).node),
            Rule::constant => Form::Constant(pair.as_str() == "true"),
            Rule::symbols => Form::Symbols(words(pair)),
            Rule::rows => Form::Rows(Parts::of(pair).map(table_entry).collect::<Result<_>>()?),
            Rule::slot_value => Form::Class(tier(pair)?),
            Rule::slot_sum => Form::Class(slot(pair)?),
            Rule::pattern => Form::Pattern(pieces(pair)?),
            Rule::relations => signature(pair)?,
            Rule::tuples => Form::Structure { over: None, tuples: self.tuples(pair)? },
            Rule::structure_value => {
                let mut parts = Parts::of(pair);
                Form::Structure {
                    over: parts.optional(Rule::over).map(over).transpose()?,
                    tuples: self.tuples(parts.required()?)?,
                }
            }
            Rule::rewrite => Form::Rewrite(Box::new(self.rewrite(pair)?)),
            _ => Form::Name(name(&pair).node),
        })
    }
}
