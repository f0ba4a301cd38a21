//! `minimal_sample`, for any learner.

use super::call::Call;
use crate::alphabet::{Corpus, Symbol};
use crate::formula::{Formula, difference_witness};
use crate::function::Function;
use crate::learn::minimal_sample;
use crate::value::{Collection, Context, Learner, Value, source};
use crate::{ErrorKind, Result};
use std::sync::Arc;

/// How many of the latest telling words are tried before two functions are compared in full.
const TELLING_WORDS_TRIED: usize = 64;

/// What a learner gets from all the data, made ready to be compared with many other results.
enum Goal {
    /// The words that told earlier results from it mostly tell later ones too.
    Function {
        function: Function,
        telling: Vec<Vec<Symbol>>,
    },
    Formula {
        formula: Formula,
        source: String,
    },
    Other,
}

impl Goal {
    fn new(value: &Value) -> Self {
        match value.plain() {
            Value::Function(function) => Self::Function { function: function.clone(), telling: Vec::new() },
            Value::Formula(formula) => Self::Formula { formula: formula.clone(), source: source::formula(formula) },
            _ => Self::Other,
        }
    }

    fn is_met_by(&mut self, value: &Value, context: &Context) -> Result<bool> {
        match (self, value.plain()) {
            (Self::Function { function, telling }, Value::Function(other)) => {
                let mut latest = telling.iter().rev().take(TELLING_WORDS_TRIED);
                if latest.any(|word| function.apply(word).ok() != other.apply(word).ok()) {
                    return Ok(false);
                }
                let difference = function.first_difference(other, &context.watch)?;
                let is_same = difference.is_none();
                telling.extend(difference);
                Ok(is_same)
            }
            // Formulas about own structures cannot be compared, but a learner always writes one result the same way.
            (Self::Formula { formula, source }, Value::Formula(other)) => {
                match formula.domain().alphabet().or(other.domain().alphabet()) {
                    _ if source::has_source(value) && source::formula(other) == *source => Ok(true),
                    Some(alphabet) => Ok(difference_witness(formula, other, alphabet, &context.watch)?.is_none()),
                    None => Ok(false),
                }
            }
            _ => Ok(false),
        }
    }
}

pub(super) fn run(call: &Call<'_>) -> Result<Value> {
    let learner: Arc<dyn Learner> = call.get("learner")?;
    let data: Collection = call.get("data")?;
    let (data, sizes): (Collection, Vec<usize>) = match data.structures() {
        Some(structures) => (data, structures.iter().map(|structure| structure.size()).collect()),
        None => {
            let corpus: Arc<Corpus> = call.get("data")?;
            let sizes = corpus.iter().map(|entry| entry.word.len()).collect();
            (Collection::Corpus(corpus), sizes)
        }
    };
    let mut goal = Goal::new(&learner.learn(&Value::Collection(data.clone()), &call.context)?.value);
    let quiet = Context { watch: call.watch().quiet(), ..call.context.clone() };
    let part = |items: &[usize]| {
        let mut items = items.to_vec();
        items.sort_unstable();
        Value::Collection(data.select(items))
    };
    let suffices = |items: &[usize]| match learner.learn(&part(items), &quiet) {
        Ok(learned) => goal.is_met_by(&learned.value, &quiet),
        Err(error) if error.kind() == ErrorKind::Invalid => Ok(false),
        Err(error) => Err(error),
    };
    let mut shortest_first: Vec<usize> = (0..data.len()).collect();
    shortest_first.sort_by_key(|&index| sizes[index]);
    Ok(part(&minimal_sample(shortest_first, suffices, call.watch())?))
}
