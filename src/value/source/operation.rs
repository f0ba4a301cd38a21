//! The call that made an automaton, such as `star("ab")`, which is that automaton's source.

use super::guests::Guests;
use super::whole::{expression, has_source};
use crate::alphabet::Alphabet;
use crate::value::Value;
use std::sync::Arc;

/// Names let a source double with each line, so a longer one is dropped.
const MOST_BYTES: usize = 1 << 20;

/// A value on one line, if it reads back under this table with no declaration before it.
pub fn operand(value: &Value, alphabet: &Arc<Alphabet>) -> Option<String> {
    if !has_source(value) || value.alphabet().is_some_and(|own| own != alphabet) {
        return None;
    }
    let guests = Guests::new("value", Some(alphabet));
    let source = expression(value.plain(), &guests);
    let lines: Vec<&str> = source.lines().map(str::trim_start).collect();
    let line = lines.join(" ");
    // A rule is an expression only in brackets.
    let is_rule = matches!(value.plain(), Value::Function(_));
    guests.is_empty().then(|| if is_rule { format!("({line})") } else { line })
}

/// The call, if each argument is an [`operand`].
pub fn call<'a>(
    callee: &str,
    arguments: impl IntoIterator<Item = &'a Value>,
    alphabet: &Arc<Alphabet>,
) -> Option<Arc<str>> {
    let operands: Vec<String> = arguments.into_iter().map(|value| operand(value, alphabet)).collect::<Option<_>>()?;
    let source = format!("{callee}({})", operands.join(", "));
    (source.len() <= MOST_BYTES).then(|| source.into())
}
