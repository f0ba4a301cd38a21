//! A value in a few words, without the work of printing all of it.

use crate::phrase::counted;
use crate::syntax::abridged;
use crate::value::{Value, source};

/// A formula of more literals is only counted.
const FEW: u8 = 12;

pub fn summary(value: &Value) -> String {
    match value.plain() {
        Value::Alphabet(alphabet) if alphabet.has_features() => {
            format!("{}, {}", counted(alphabet.len(), "symbol"), counted(alphabet.features().len(), "feature"))
        }
        Value::Alphabet(alphabet) => counted(alphabet.len(), "symbol"),
        Value::Collection(collection) => counted(collection.len(), "item"),
        Value::Structure(structure) => counted(structure.size(), "element"),
        Value::Formula(formula) if formula.literal_count() > FEW.into() => counted(formula.literal_count(), "literal"),
        Value::Weights(grammar) => counted(grammar.rows().len(), "row"),
        Value::Report(_) => String::new(),
        Value::Formula(formula) => abridged(&source::citation(formula)),
        other => abridged(&source::value(other)),
    }
}
