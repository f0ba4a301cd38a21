//! Functions from words to words, and their learner.

use super::call::{Builtin, Call, Effect};
use super::minimal_sample;
use super::parameter::{Parameter, Takes};
use crate::Result;
use crate::alphabet::{Alphabet, Corpus};
use crate::check::{derivation, derivations, ill_formed_given};
use crate::function::{Direction, Function};
use crate::learn::sosfia::{By, Sosfia};
use crate::report::functions::SampleReport;
use crate::value::{Collection, Context, Learned, Learner, Value, Word, source};
use std::sync::Arc;

const F: Parameter = Parameter::required("f", Takes::Function);

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "derive",
        parameters: &[F, Parameter::required("word", Takes::Words)],
        effect: Effect::Computes,
        help: "A function's output for a word, with the form after each rule. For several words, a table with a column for each.",
        example: "use letters; rule r = e -> ∅ / _ # then d -> t / _ #; derive(r, \"fade\")",
        run: derive,
    },
    super::syllables::SYLLABIFY,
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
        run: minimal_sample::run,
    },
];

fn derive(call: &Call<'_>) -> Result<Value> {
    let function: Function = call.get("f")?;
    if let Value::Collection(_) = call.get::<Value>("word")?.plain() {
        return Ok(Value::Report(Arc::new(derivations(&function, &*call.get::<Arc<Corpus>>("word")?, call.watch())?)));
    }
    let word = call.get::<Word>("word")?.symbols;
    Ok(Value::output_of(&function, &word)?.because(derivation(&function, &word)))
}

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

    fn stands_alone(&self) -> bool {
        self.settings.skeleton.is_none()
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        self.settings.skeleton.as_ref().map(Function::alphabet)
    }

    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let pairs = data.pairs(context)?;
        let function = self.settings.learn(&pairs, &context.watch)?;
        let learned = function.expect_learned()?;
        let report = Arc::new(SampleReport::new(learned, &ill_formed_given(learned, &pairs)));
        Ok(Learned { value: Value::Function(function), report: Some(report) })
    }
}
