//! What a value is drawn as: its structures, its machine or its chart.

use super::drawing::Drawing;
use super::graph::{Capacity, Figure};
use super::{curve, derivation, layout, machines, scatter, structures, transducers};
use crate::formula::Domain;
use crate::report::natural::LearningCurve;
use crate::report::weights::Correlation;
use crate::structure::{Structure, WordSignature, model};
use crate::value::{Context, FromValue, Value, Word};
use crate::{Error, Result, Watch};
use std::sync::Arc;

/// A machine that is built to be drawn gets this share of the usual limits, so that a refusal is quick.
const SEARCH_SHARE: f64 = 0.05;

/// A figure still needs a layout, while a chart has its places already.
pub enum Scene {
    Figure(Figure),
    Chart(Drawing),
}

impl Scene {
    pub fn of(value: &Value, capacity: Capacity, context: &Context) -> Result<Self> {
        if let Some(steps) = derivation::behind(value) {
            return derivation::figure(steps, capacity).map(Self::Figure);
        }
        if let Some(scores) = learning_curve(value) {
            return Ok(Self::Chart(curve::draw(scores)));
        }
        if let Some(correlation) = Correlation::behind(value) {
            return Ok(Self::Chart(scatter::draw(correlation)));
        }
        if let Some(all) = structures_of(value, capacity, context)? {
            let mut figure = Figure::default();
            for (structure, caption) in all {
                context.watch.check()?;
                structures::add(&mut figure, &structure, caption, capacity)?;
            }
            return Ok(Self::Figure(figure));
        }
        let search = context.watch.scaled(SEARCH_SHARE);
        match value {
            Value::Formula(formula) if matches!(formula.domain(), Domain::Own) => {
                Err(Error::new("a formula about your own structures has no automaton to draw")
                    .with_help("draw its literals, `forbidden(…)` or `required(…)`, or save it as `.tex`"))
            }
            Value::Formula(formula) => {
                let alphabet = formula.domain().alphabet().map_or_else(|| context.alphabet(), Ok)?;
                machines::of_automaton(&formula.minimal_automaton(alphabet, &search)?, capacity, &search)
            }
            Value::Function(function) => transducers::of_function(function, capacity, &search),
            _ => Err(Error::new(format!("there is no picture of {}", described(value))).with_help(
                "draw a structure, a word, a formula, a function, a learning curve or a correlation, or save this as `.html`",
            )),
        }
        .map(Self::Figure)
    }

    pub fn drawing(self, watch: &Watch) -> Result<Drawing> {
        match self {
            Self::Figure(figure) => layout::draw(&figure, watch),
            Self::Chart(chart) => Ok(chart),
        }
    }
}

fn described(value: &Value) -> String {
    match value {
        Value::Collection(items) => format!("a collection of {}", items.sort()),
        _ => value.kind().to_owned(),
    }
}

pub fn learning_curve(value: &Value) -> Option<&LearningCurve> {
    let Value::Report(report) = value else { return None };
    report.as_kind()
}

pub type Captioned = (Arc<Structure>, Option<String>);

/// The structures that a value is drawn as, if any. A pattern that has a name is drawn as a formula.
pub fn structures_of(value: &Value, capacity: Capacity, context: &Context) -> Result<Option<Vec<Captioned>>> {
    Ok(match value {
        Value::Text(_) | Value::Word(_) => {
            let word = Word::from_value(value, context)?;
            capacity.expect_room(word.symbols.len(), 0)?;
            let structure = model(&word.symbols, &WordSignature::default_for(&word.alphabet), &context.watch)?;
            Some(vec![(Arc::new(structure), None)])
        }
        Value::Collection(items) if items.is_empty() => Some(Vec::new()),
        Value::Collection(items) => items.structures().map(|all| {
            let caption = |index: usize| {
                let item = items.item(index);
                let star = if item.ill_formed { "*" } else { "" };
                Some(format!("{star}{}", item.title.as_deref().unwrap_or_default())).filter(|text| !text.is_empty())
            };
            all.into_iter().enumerate().map(|(index, structure)| (structure, caption(index))).collect()
        }),
        Value::Formula(formula) if formula.name().is_some() && formula.domain().alphabet().is_some() => None,
        _ => value.as_structure().map(|structure| vec![(structure, None)]),
    })
}
