//! Models and sub-structures.

use super::call::{Builtin, Call, Effect};
use super::learners::{BUNDLE, K, SHAPES, SIGNATURE, Settings, TrainingData};
use super::parameter::{Parameter, Takes};
use crate::learn::cnpl::{Data, Scope};
use crate::structure::{Structure, WordSignature, is_word, model};
use crate::value::{Collection, Value, Word};
use crate::{Result, Watch};
use std::sync::Arc;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "model",
        parameters: &[Parameter::required("word", Takes::Word), SIGNATURE],
        effect: Effect::Computes,
        help: "A word's model: the structure that a signature gives it.",
        example: "alphabet abc = {a b c}; model(\"cabb\", signature { precedence, symbols })",
        run: |call| Ok(model(&call.get::<Word>("word")?.symbols, &word_signature(call)?, call.watch())?.into()),
    },
    Builtin {
        name: "is_word",
        parameters: &[Parameter::required("structure", Takes::Structure), SIGNATURE],
        effect: Effect::Computes,
        help: "Whether a structure is the model of some word.",
        example: "alphabet abc = {a b c}; is_word(structure { a(x), b(y) }, signature { successor, symbols })",
        run: |call| {
            let structure: Arc<Structure> = call.get("structure")?;
            Ok((structure.alphabet().is_some() && is_word(&structure, &word_signature(call)?, call.watch())?).into())
        },
    },
    Builtin {
        name: "substructures",
        parameters: &[Parameter::required("x", Takes::Anything), SIGNATURE, K, BUNDLE, SHAPES],
        effect: Effect::Computes,
        help: "The sub-structures of at most k elements that a word or structure has, or that some datum has.",
        example: "use stress; substructures(\"LĹ\", signature { precedence, features }, k = 2)",
        run: |call| listed(call, "x", Scope::substructures),
    },
    Builtin {
        name: "common",
        parameters: &[Parameter::required("data", Takes::Data), SIGNATURE, K, BUNDLE, SHAPES],
        effect: Effect::Computes,
        help: "The sub-structures of at most k elements that every datum has.",
        example: "use stress; common({\"LLĹ\", \"H́HL\"}, signature { precedence, features }, k = 2)",
        run: |call| listed(call, "data", Scope::common),
    },
];

fn word_signature(call: &Call<'_>) -> Result<WordSignature> {
    call.option("signature")?.map_or_else(|| Ok(WordSignature::default_for(call.context.alphabet()?)), Ok)
}

fn listed(call: &Call<'_>, name: &str, list: fn(&Scope, Data<'_>, &Watch) -> Result<Vec<Structure>>) -> Result<Value> {
    let (settings, data) = (Settings::of(call)?, call.get::<Value>(name)?);
    // Here a bare pattern is a structure, and any other formula its language.
    let data = data.as_structure().map_or(data, Value::Structure);
    let source = TrainingData::of(&data, &call.context).map_err(|error| call.blame(name, error))?;
    let scope = settings.scope(&source, &call.context)?;
    let structures = source.with_data(|data| list(&scope, data, call.watch()))?;
    Ok(Value::Collection(Collection::of_distinct(structures.into_iter().map(Value::from))))
}
