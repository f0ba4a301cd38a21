//! Functions from words to words, and their learner.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::alphabet::{Alphabet, Corpus, Symbol};
use crate::formula::{Formula, difference_witness};
use crate::function::{Direction, Function};
use crate::learn::minimal_sample;
use crate::learn::sosfia::{By, Sosfia};
use crate::report::functions::{Derivation, SampleReport};
use crate::value::{Collection, Context, Learned, Learner, Value, Word, source};
use crate::{ErrorKind, Result};
use std::sync::Arc;

const F: Parameter = Parameter::required("f", Takes::Function);

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "derive",
        parameters: &[F, Parameter::required("word", Takes::Word)],
        effect: Effect::Computes,
        help: "A function's output for a word, with the form after each rule.",
        example: "use letters; rule r = e -> ∅ / _ # then d -> t / _ #; derive(r, \"fade\")",
        run: |call| {
            let (function, word) = (call.get::<Function>("f")?, call.get::<Word>("word")?.symbols);
            Ok(Value::word(function.alphabet(), function.output(&word)?).because(Derivation::of(&function, &word)))
        },
    },
    Builtin {
        name: "sosfia",
        parameters: &[
            Parameter::optional("k", Takes::Number),
            Parameter::choice("by", &["features", "symbols"]),
            Parameter::choice("direction", &["rightward", "leftward"]),
            Parameter::optional("skeleton", Takes::Function),
        ],
        effect: Effect::MakesLearner,
        help: "The learner that fills a transducer's outputs from pairs, with one machine for each feature or one over symbols.",
        example: "alphabet s = {t d a}; rule r = d -> t / _ #; learn f = sosfia() from r(generate(true, upto = 3))",
        run: sosfia,
    },
    Builtin {
        name: "reads",
        parameters: &[F, Parameter::required("feature", Takes::Feature)],
        effect: Effect::Computes,
        help: "The input features that one feature's machine reads, in a function that `sosfia` learned.",
        example: "use stress; rule r = H -> [stress] / # _; learn f = sosfia() from r(generate(true, upto = 3)); reads(f, \"stress\")",
        run: |call| {
            let function: Function = call.get("f")?;
            let reads = &function.machine_for(&call.get::<String>("feature")?)?.reads;
            let names = reads.iter().map(|&feature| function.alphabet().feature_name(feature).into());
            Ok(Value::Collection(Collection::of_distinct(names)))
        },
    },
    Builtin {
        name: "needed",
        parameters: &[F],
        effect: Effect::Computes,
        help: "The inputs that the sample of a function learned by `sosfia` lacks to be characteristic.",
        example: "alphabet s = {t d a}; learn f = sosfia() from {\"\" -> \"\", \"a\" -> \"a\", \"d\" -> \"t\"}; needed(f)",
        run: |call| {
            let function: Function = call.get("f")?;
            Ok(Corpus::of_words(function.alphabet(), &function.expect_learned()?.coverage().needed).into())
        },
    },
    Builtin {
        name: "minimal_sample",
        parameters: &[Parameter::required("learner", Takes::Learner), Parameter::required("data", Takes::Data)],
        effect: Effect::Computes,
        help: "A part of the data from which a learner gets the same result, and from which no item can go.",
        example: "alphabet s = {t d a}; rule r = d -> t / _ #; minimal_sample(sosfia(k = 2), r(generate(true, upto = 3)))",
        run: smallest_sample,
    },
];

fn sosfia(call: &Call<'_>) -> Result<Value> {
    let leftward = call.option::<String>("direction")?.is_some_and(|direction| direction == "leftward");
    let settings = Sosfia {
        k: call.option("k")?,
        by: call.option::<String>("by")?.map(|by| if by == "symbols" { By::Symbols } else { By::Features }),
        direction: if leftward { Direction::Leftward } else { Direction::Rightward },
        skeleton: call.option("skeleton")?,
    };
    settings.check()?;
    let skeleton_name = call.argument("skeleton").and_then(|argument| argument.name.clone());
    Ok(Value::Learner(Arc::new(SosfiaLearner { settings, skeleton_name })))
}

struct SosfiaLearner {
    settings: Sosfia,
    skeleton_name: Option<String>,
}

impl Learner for SosfiaLearner {
    fn source(&self) -> String {
        let Sosfia { k, by, direction, skeleton } = &self.settings;
        let written =
            |skeleton| self.skeleton_name.clone().unwrap_or_else(|| format!("({})", source::function(skeleton)));
        let options = [
            k.map(|k| format!("k = {k}")),
            by.map(|by| format!("by = {}", if by == By::Symbols { "symbols" } else { "features" })),
            (*direction == Direction::Leftward).then(|| format!("direction = {}", source::direction(*direction))),
            skeleton.as_ref().map(|skeleton| format!("skeleton = {}", written(skeleton))),
        ];
        format!("sosfia({})", options.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        self.settings.skeleton.as_ref().map(Function::alphabet)
    }

    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let pairs = data.pairs(context)?;
        let function = self.settings.learn(&pairs, &context.watch)?;
        let report = Arc::new(SampleReport::of(function.expect_learned()?, &pairs));
        Ok(Learned { value: Value::Function(function), report: Some(report) })
    }
}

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
                if telling.iter().rev().take(64).any(|word| function.apply(word).ok() != other.apply(word).ok()) {
                    return Ok(false);
                }
                Ok(function.first_difference(other, &context.watch)?.map(|word| telling.push(word)).is_none())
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

fn smallest_sample(call: &Call<'_>) -> Result<Value> {
    let (learner, data): (Arc<dyn Learner>, Collection) = (call.get("learner")?, call.get("data")?);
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
