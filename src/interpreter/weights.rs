//! The value of a weighted grammar that is written out.

use super::evaluate::Evaluator;
use crate::formula::Formula;
use crate::syntax::tree::{Expression, Form, WeightRow};
use crate::value::{Number, Value};
use crate::weighted::{Lengths, Row, WeightedGrammar};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most words that a length may count.
const MOST_WORDS: f64 = 1e30;

impl Evaluator<'_> {
    pub(super) fn weights(&self, written: &[WeightRow]) -> Result<Value> {
        let scope = &self.scope;
        let mut rows = Vec::new();
        let mut lengths = None;
        for WeightRow { weight, value } in written {
            match &weight.node {
                Some(digits) => {
                    let formula: Formula = self.read(&self.value(value)?, value, scope.context)?;
                    rows.push((Row { weight: digits.parse().unwrap_or(f64::NAN), formula }, weight, value));
                }
                None if lengths.is_some() => {
                    return Err(scope.source.error(&weight.span, "`lengths` is given twice", "join the two rows"));
                }
                None => lengths = Some(self.lengths(value)?),
            }
        }
        let own_alphabet = rows.iter().find_map(|(row, ..)| row.formula.domain().alphabet());
        let alphabet = own_alphabet.map_or_else(|| scope.context.alphabet(), Ok)?.clone();
        for (row, weight, value) in &rows {
            scope.at(&(weight.span.start..value.span.end), row.check(&alphabet))?;
        }
        let rows = rows.into_iter().map(|(row, ..)| row).collect();
        Ok(Value::Weights(Arc::new(WeightedGrammar::new(&alphabet, rows, lengths)?)))
    }

    /// Reads `{3 -> 120, 4 -> 85}`.
    fn lengths(&self, written: &Expression) -> Result<Lengths> {
        let slip = |at: &Expression| {
            let help = "`lengths: {3 -> 120, 4 -> 85}` says that 120 words have 3 symbols, and 85 have 4";
            self.scope
                .source
                .blame(&at.span, Error::new("expected lengths, each with its number of words").with_help(help))
        };
        let number = |at: &Expression| match &at.node {
            Form::Number(digits) => Number::parse(digits).ok_or_else(|| slip(at)),
            _ => Err(slip(at)),
        };
        let Form::Collection(items) = &written.node else { return Err(slip(written)) };
        let mut counts = BTreeMap::new();
        for item in items {
            let output = item.output.as_ref().filter(|_| !item.ill_formed).ok_or_else(|| slip(&item.value))?;
            let length = number(&item.value)?.as_count().and_then(|length| u32::try_from(length).ok());
            let count = Some(number(output)?.to_float()).filter(|count| (0.0..=MOST_WORDS).contains(count));
            let length = length.ok_or_else(|| slip(&item.value))?;
            *counts.entry(length as usize).or_default() += count.ok_or_else(|| slip(output))?;
        }
        Ok(Lengths::new(counts))
    }
}
