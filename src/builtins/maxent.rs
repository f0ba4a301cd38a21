//! The learners of constraints from a natural word list.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::Result;
use crate::alphabet::Alphabet;
use crate::formula::Formula;
use crate::learn::maxent::{bans, given, grammar};
use crate::report::natural::{ConstraintsReport, GivenReport, MaxentReport};
use crate::value::{Context, Learned, Learner, Value, source};
use std::sync::Arc;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "constraints",
        parameters: &[],
        effect: Effect::MakesLearner,
        help: "The learner of a short formula from a natural word list, with no settings.",
        example: "features f = table(\"kelu-features.tsv\")\nlearn g = constraints() from words(\"kelu-words.txt\")",
        run: |_| Ok(Value::Learner(Arc::new(Constraints))),
    },
    Builtin {
        name: "maxent",
        parameters: &[Parameter::optional("f", Takes::FormulaOrWeights)],
        effect: Effect::MakesLearner,
        help: "The learner of a weighted grammar from a word list. It weighs the conjuncts or rows of `f`, or else finds its own.",
        example: "features f = table(\"kelu-features.tsv\")\nlearn g = maxent(not <s .. ʃ> and not <m .. p>) from words(\"kelu-words.txt\")",
        run: maxent,
    },
];

struct Constraints;

impl Learner for Constraints {
    fn source(&self) -> String {
        "constraints()".to_owned()
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        None
    }

    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let words = data.words(context)?;
        let learned = bans::learn(&words, &context.watch)?;
        let report = ConstraintsReport::of(&learned, &words);
        Ok(Learned { value: Value::Formula(learned.formula), report: Some(Arc::new(report)) })
    }
}

fn maxent(call: &Call<'_>) -> Result<Value> {
    let Some(written) = call.option::<Value>("f")? else { return Ok(Value::Learner(Arc::new(Maxent))) };
    let (rows, alphabet) = if let Value::Weights(grammar) = &written {
        (grammar.formulas(), Some(grammar.alphabet().clone()))
    } else {
        let formula: Formula = call.get("f")?;
        (given::rows_of(&formula), formula.domain().alphabet().cloned())
    };
    Ok(Value::Learner(Arc::new(Given { written, rows, alphabet })))
}

struct Maxent;

impl Learner for Maxent {
    fn source(&self) -> String {
        "maxent()".to_owned()
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        None
    }

    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let words = data.words(context)?;
        let learned = grammar::learn(&words, &context.watch)?;
        let report = MaxentReport::of(&learned, &words);
        Ok(Learned { value: Value::Weights(Arc::new(learned.grammar)), report: Some(Arc::new(report)) })
    }
}

/// The learner that weighs the user's own constraints.
struct Given {
    written: Value,
    rows: Vec<Formula>,
    alphabet: Option<Arc<Alphabet>>,
}

impl Learner for Given {
    fn source(&self) -> String {
        format!("maxent({})", source::value(&self.written))
    }

    fn stands_alone(&self) -> bool {
        source::has_source(&self.written)
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        self.alphabet.as_ref()
    }

    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let words = data.words(context)?;
        let learned = given::learn(&self.rows, &words, &context.watch)?;
        let report = GivenReport::of(&learned, &words);
        Ok(Learned { value: Value::Weights(Arc::new(learned.grammar)), report: Some(Arc::new(report)) })
    }
}
