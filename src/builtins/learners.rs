//! The learners of formulas.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::alphabet::{Alphabet, Corpus};
use crate::automaton::Automaton;
use crate::check::Mismatches;
use crate::learn::cnpl::{self, Data, Logic, Scope, Shapes};
use crate::report::learners::{Lesson, Training};
use crate::structure::{Signature, Structure, WordSignature};
use crate::value::{Collection, Context, FromValue, Learned, Learner, Value, source};
use crate::{Error, Result};
use std::sync::Arc;

pub const SIGNATURE: Parameter = Parameter::optional("signature", Takes::Signature);
pub const K: Parameter = Parameter::number("k", 2);
pub const BUNDLE: Parameter = Parameter::optional("bundle", Takes::Number);
pub const SHAPES: Parameter = Parameter::choice("shapes", &["chains", "connected", "all"]);
const TOLERANCE: Parameter = Parameter::number("tolerance", 0);
const TRACE: Parameter = Parameter::switch("trace");
const OPTIONS: &[Parameter] = &[SIGNATURE, K, BUNDLE, SHAPES, TOLERANCE, TRACE];

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "cnpl",
        parameters: OPTIONS,
        effect: Effect::MakesLearner,
        help: "A learner that bans each sub-structure of at most k elements that no datum has, and requires each that all have.",
        example: "use stress; learn g = cnpl(signature { precedence, features }, k = 2) from {\"LLĹ\", \"H́HL\", \"H́\", \"LH́\"}",
        run: |call| learner(call, Logic::Cnpl),
    },
    Builtin {
        name: "cnl",
        parameters: OPTIONS,
        effect: Effect::MakesLearner,
        help: "A learner of bans only: SL languages under successor, SP under precedence, TSL on a tier.",
        example: "alphabet abc = {a b c}; learn g = cnl(k = 2) from {\"abc\", \"aab\", \"b\"}",
        run: |call| learner(call, Logic::Cnl),
    },
    Builtin {
        name: "cnf",
        parameters: &[SIGNATURE, K, Parameter::number("m", 2), BUNDLE, SHAPES, TOLERANCE, TRACE],
        effect: Effect::MakesLearner,
        help: "Valiant's learner, which keeps each clause of at most m literals that all the data satisfy.",
        example: "alphabet abc = {a b c}; learn g = cnf(k = 1, m = 2) from {\"a\", \"b\", \"abc\"}",
        run: |call| learner(call, Logic::Cnf { m: positive(call, "m", "a clause has at least one literal")? }),
    },
    Builtin {
        name: "propositional",
        parameters: OPTIONS,
        effect: Effect::MakesLearner,
        help: "A learner that accepts exactly the sets of sub-structures that it saw: LT and PT languages.",
        example: "alphabet ab = {a b}; learn g = propositional(k = 2) from {\"aab\", \"b\"}",
        run: |call| learner(call, Logic::Propositional),
    },
];

/// A count of 1 or more.
fn positive(call: &Call<'_>, name: &str, why: &str) -> Result<usize> {
    match call.get(name)? {
        0 => Err(call.blame(name, Error::new(why).with_help(format!("write `{name} = 1` or more")))),
        count => Ok(count),
    }
}

fn learner(call: &Call<'_>, logic: Logic) -> Result<Value> {
    let tolerance = call.get("tolerance")?;
    let trace = call.get("trace")?;
    Ok(Value::Learner(Arc::new(FormulaLearner { logic, settings: Settings::of(call)?, tolerance, trace })))
}

/// A scope whose signature may be left to the data.
pub struct Settings {
    signature: Option<Signature>,
    k: usize,
    bundle: Option<usize>,
    shapes: Shapes,
}

impl Settings {
    pub fn of(call: &Call<'_>) -> Result<Self> {
        let is_all = call.option::<String>("shapes")?.is_some_and(|shapes| shapes == "all");
        Ok(Self {
            signature: call.option("signature")?,
            k: positive(call, "k", "a sub-structure has at least one element")?,
            bundle: call.option("bundle")?,
            shapes: if is_all { Shapes::All } else { Shapes::Connected },
        })
    }

    pub fn scope(&self, data: &TrainingData, context: &Context) -> Result<Scope> {
        let own = match data {
            TrainingData::Structures(structures, _) => structures.first().and_then(|first| first.own_signature()),
            TrainingData::Words(_) | TrainingData::Language(_) => None,
        };
        let signature = match (&self.signature, own) {
            (Some(signature), _) => signature.clone(),
            (None, Some(own)) => Signature::Own(own.clone()),
            (None, None) => Signature::Word(WordSignature::default_for(context.alphabet()?)),
        };
        Ok(Scope { signature, k: self.k, bundle: self.bundle, shapes: self.shapes })
    }
}

/// A value as data for these learners.
pub enum TrainingData {
    Words(Arc<Corpus>),
    /// Each structure of the collection.
    Structures(Vec<Arc<Structure>>, Collection),
    Language(Automaton),
}

impl TrainingData {
    pub fn of(data: &Value, context: &Context) -> Result<Self> {
        if let Value::Formula(formula) = data {
            if formula.domain().alphabet().is_none() && formula.literal_count() > 0 {
                return Err(Error::new("only a formula about words has a language to learn from")
                    .with_help("give the structures themselves, as in `from {s, t}`"));
            }
            return formula.minimal_automaton(context.alphabet()?, &context.watch).map(Self::Language);
        }
        let collection = Collection::from_value(data, context)?;
        match collection.structures() {
            Some(structures) => Ok(Self::Structures(structures, collection)),
            None if collection.is_empty() && context.alphabet.is_none() => Ok(Self::Structures(Vec::new(), collection)),
            None => FromValue::from_value(data, context).map(Self::Words),
        }
    }

    pub fn with_data<T>(&self, job: impl FnOnce(Data<'_>) -> T) -> T {
        match self {
            Self::Words(corpus) => job(Data::Words(corpus)),
            Self::Language(automaton) => job(Data::Language(automaton)),
            Self::Structures(structures, collection) => {
                let well_formed = (0..structures.len()).filter(|&index| !collection.count_and_mark(index).1);
                job(Data::Structures(&well_formed.map(|index| &*structures[index]).collect::<Vec<_>>()))
            }
        }
    }

    fn into_collection(self) -> Option<Collection> {
        match self {
            Self::Words(corpus) => Some(Collection::Corpus(corpus)),
            Self::Structures(_, collection) => Some(collection),
            Self::Language(_) => None,
        }
    }
}

struct FormulaLearner {
    logic: Logic,
    settings: Settings,
    tolerance: usize,
    trace: bool,
}

impl Learner for FormulaLearner {
    fn source(&self) -> String {
        let Settings { signature, k, bundle, shapes } = &self.settings;
        let (name, m) = match self.logic {
            Logic::Cnl => ("cnl", None),
            Logic::Cnpl => ("cnpl", None),
            Logic::Cnf { m } => ("cnf", Some(m)),
            Logic::Propositional => ("propositional", None),
        };
        let arguments = [
            signature.as_ref().map(|signature| format!("signature {}", source::signature(signature))),
            Some(format!("k = {k}")),
            m.map(|m| format!("m = {m}")),
            bundle.map(|bundle| format!("bundle = {bundle}")),
            (*shapes == Shapes::All).then(|| "shapes = all".to_owned()),
            (self.tolerance > 0).then(|| format!("tolerance = {}", self.tolerance)),
            self.trace.then(|| "trace = true".to_owned()),
        ];
        format!("{name}({})", arguments.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        match &self.settings.signature {
            Some(Signature::Word(signature)) => Some(signature.alphabet()),
            _ => None,
        }
    }

    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let data = TrainingData::of(data, context)?;
        let scope = self.settings.scope(&data, context)?;
        let learner = cnpl::Learner { logic: self.logic, scope, tolerance: self.tolerance, trace: self.trace };
        let learned = data.with_data(|data| learner.learn(data, &context.watch))?;
        let training = data.into_collection().map(|data| {
            let mismatches = |kind: Mismatches| kind.among(&data, &learned.formula, context);
            let exceptions = (self.tolerance > 0).then(|| mismatches(Mismatches::RejectedUnmarked)).transpose()?;
            let accepted_ill_formed = mismatches(Mismatches::AcceptedMarked)?;
            Ok::<_, Error>(Training { data, exceptions, accepted_ill_formed })
        });
        let lesson = Lesson::new(&learner.scope.signature, &learned, training.transpose()?.as_ref());
        Ok(Learned { value: Value::Formula(learned.formula), report: Some(Arc::new(lesson)) })
    }
}
