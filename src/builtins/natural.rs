//! Learning from natural data, and the evidence for the result.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::alphabet::Alphabet;
use crate::check::{expect_data, sift};
use crate::learn::validation::{self, Experiment, Score};
use crate::learn::{evidence, rules};
use crate::report::natural::{CrossValidation, EvidenceReport, EvidenceRow, LearningCurve, RulesReport};
use crate::value::{Collection, Context, FromValue, Learned, Learner, Number, Value};
use crate::{Result, Watch};
use std::sync::Arc;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "rules",
        parameters: &[],
        effect: Effect::MakesLearner,
        help: "The learner of a short sequence of rules from natural pairs, with no settings.",
        example: "features f = table(\"kelu-features.tsv\")\nlearn r = rules() from pairs(\"kelu-pairs.tsv\")",
        run: |_| Ok(Value::Learner(Arc::new(Rules))),
    },
    Builtin {
        name: "evidence",
        parameters: &[Parameter::required("f", Takes::Formula), Parameter::required("data", Takes::Words)],
        effect: Effect::Computes,
        help: "For each literal, its matches or the words that break it: how many in the data, and how many in random words.",
        example: "features f = table(\"kelu-features.tsv\")\nevidence(not <s .. ʃ>, words(\"kelu-words.txt\"))",
        run: weigh_evidence,
    },
    Builtin {
        name: "cross_validate",
        parameters: &[
            Parameter::required("learner", Takes::Learner),
            Parameter::required("data", Takes::Data),
            Parameter::number("folds", 5),
        ],
        effect: Effect::Computes,
        help: "The percentage of items that come out right when the learner has not seen them.",
        example: "features f = table(\"kelu-features.tsv\")\ncross_validate(constraints(), words(\"kelu-words.txt\"))",
        run: cross_validate,
    },
    Builtin {
        name: "learning_curve",
        parameters: &[Parameter::required("learner", Takes::Learner), Parameter::required("data", Takes::Data)],
        effect: Effect::Computes,
        help: "The percentage of held-out items that come out right, by sample size.",
        example: "features f = table(\"kelu-features.tsv\")\nlearning_curve(rules(), pairs(\"kelu-pairs.tsv\"))",
        run: learning_curve,
    },
];

struct Rules;

impl Learner for Rules {
    fn source(&self) -> String {
        "rules()".to_owned()
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        None
    }

    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let pairs = data.pairs(context)?;
        let learned = rules::learn(&pairs, &context.watch)?;
        let report = RulesReport::of(&learned, &pairs);
        Ok(Learned { value: Value::Function(learned.function), report: Some(Arc::new(report)) })
    }
}

fn weigh_evidence(call: &Call<'_>) -> Result<Value> {
    let (formula, words) = (call.get("f")?, call.words("data")?);
    expect_data(&Collection::Corpus(Arc::new(words.filter(|entry| !entry.ill_formed))))
        .map_err(|error| call.blame("data", error))?;
    let literals = EvidenceRow::all(&evidence::evidence_with_matches(&formula, &words, call.watch())?, &words);
    Ok(Value::report(EvidenceReport { words: words.well_formed().count(), literals }))
}

/// A learner and the data that it is tested on.
struct Trials {
    learner: Arc<dyn Learner>,
    data: Collection,
    context: Context,
}

impl Trials {
    fn of(call: &Call<'_>) -> Result<Self> {
        let (learner, mut data): (_, Collection) = (call.get("learner")?, call.get("data")?);
        if data.structures().is_none() {
            data = Collection::Corpus(data.corpus(&call.context).map_err(|error| call.blame("data", error))?);
        }
        Ok(Self { learner, data, context: call.context.clone() })
    }

    fn item(&self) -> &'static str {
        self.data.sort().trim_end_matches('s')
    }
}

impl Experiment for Trials {
    fn items(&self) -> usize {
        self.data.len()
    }

    /// An item is right when the result accepts it, or for one marked ill-formed, when it does not.
    fn trial(&self, training: &[usize], test: &[usize], watch: &Watch) -> Result<usize> {
        let context = Context { watch: watch.clone(), ..self.context.clone() };
        let [training, test] = [training, test].map(|part| self.data.select(part.iter().copied()));
        watch.check()?;
        let accepted = match self.learner.learn(&Value::Collection(training), &context)?.value {
            Value::Function(function) => {
                let pairs = test.corpus(&context)?;
                let agreement = function.agreement(&pairs, watch)?;
                test.select((0..pairs.len()).filter(|&index| agreement[index] == Some(true)))
            }
            other => sift(&FromValue::from_value(&other, &context)?, &test, true, &context)?,
        };
        let marked = |data: &Collection| (0..data.len()).filter(|&index| data.count_and_mark(index).1).count();
        Ok((accepted.len() - marked(&accepted)) + (marked(&test) - marked(&accepted)))
    }

    fn unchanged(&self, test: &[usize]) -> Option<usize> {
        let Collection::Corpus(pairs) = &self.data else { return None };
        let entries = test.iter().map(|&index| pairs.get(index));
        pairs.is_paired().then(|| entries.filter(|pair| (pair.word == pair.output) != pair.ill_formed).count())
    }
}

fn cross_validate(call: &Call<'_>) -> Result<Value> {
    let trials = Trials::of(call)?;
    let scores = validation::cross_validate(&trials, call.get("folds")?, call.watch())?;
    let total = Score::total(&scores);
    let folds = scores.into_iter().map(Into::into).collect();
    let percent = Number::decimal(validation::hundredths(total.right, total.tested), 2);
    Ok(Value::Number(percent).because(CrossValidation { item: trials.item(), total: total.into(), folds }))
}

fn learning_curve(call: &Call<'_>) -> Result<Value> {
    let trials = Trials::of(call)?;
    let points = validation::learning_curve(&trials, call.watch())?.into_iter().map(Into::into).collect();
    Ok(Value::report(LearningCurve { item: trials.item(), points }))
}
