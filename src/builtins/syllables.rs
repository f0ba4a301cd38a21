//! Syllabification.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::alphabet::{Alphabet, Sign, Slot};
use crate::function::{Function, first_clusters, syllabifier};
use crate::pattern::{Item, Term};
use crate::value::Value;
use crate::{Error, Result};
use std::sync::Arc;

pub const SYLLABIFY: Builtin = Builtin {
    name: "syllabify",
    parameters: &[Parameter::optional("onset", Takes::Anything), Parameter::optional("nucleus", Takes::Class)],
    effect: Effect::Computes,
    help: "The rule that puts `.` between each two nuclei, before the longest allowed onset. `onset` is a pattern, or words whose first clusters are the onsets, and by default one consonant. `nucleus` is `[+syllabic]` by default.",
    example: "features f = ipa(\"p t r a i .\"); syllabify(onset = <{p t} (r)>)(\"patri\")",
    run: syllabify,
};

fn syllabify(call: &Call<'_>) -> Result<Value> {
    let nucleus = match call.option("nucleus")? {
        Some(nucleus) => nucleus,
        None => syllabic(call.context.alphabet()?)?,
    };
    let onset = call.option::<Value>("onset")?.map(|given| onset(call, &given, &nucleus)).transpose()?;
    let rule = syllabifier(&nucleus, onset.as_deref(), call.watch())?;
    Ok(Value::Function(Function::from(rule).named(SYLLABIFY.name)))
}

fn syllabic(alphabet: &Arc<Alphabet>) -> Result<Slot> {
    let feature = alphabet.feature("syllabic").ok_or_else(|| {
        Error::new("this alphabet has no feature `syllabic`, so it does not say what a nucleus is")
            .with_help("name a class, as in `syllabify(nucleus = V)` or `syllabify(nucleus = class {a i u})`")
    })?;
    Ok(Slot::bundle(alphabet, vec![feature.with(Sign::Plus)]))
}

fn onset(call: &Call<'_>, given: &Value, nucleus: &Slot) -> Result<Vec<Item>> {
    if let Some(pattern) = given.as_regular() {
        nucleus.alphabet().expect_same_symbols(pattern.alphabet())?;
        return Ok(pattern.items().to_vec());
    }
    match given.plain() {
        Value::Class(class) => {
            nucleus.alphabet().expect_same_symbols(class.alphabet())?;
            Ok(vec![Term::from(class.clone()).into()])
        }
        Value::Collection(_) => {
            let words = call.words("onset")?;
            nucleus.alphabet().expect_same_symbols(words.alphabet())?;
            Ok(first_clusters(&words, nucleus))
        }
        _ => Err(call.blame("onset", given.is_not("a pattern or words", "<(s) C (r)>"))),
    }
}
