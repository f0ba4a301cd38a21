//! The questions that a phonologist puts to a lexicon.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::alphabet::{Slot, Symbol, SymbolSet};
use crate::check::lexicon::{self, Shown};
use crate::value::{Collection, Value, Word, source};
use crate::{Error, Result};
use std::sync::Arc;

const DATA: Parameter = Parameter::required("data", Takes::Words);
const FIRST: Parameter = Parameter::required("first", Takes::Sound);
const SECOND: Parameter = Parameter::required("second", Takes::Sound);
const TIER: Parameter = Parameter::optional("tier", Takes::Class);

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "minimal_pairs",
        parameters: &[DATA, FIRST, SECOND],
        effect: Effect::Computes,
        help: "The pairs of words that differ only in having `first` or `second` at one place.",
        example: "use letters; minimal_pairs({\"sip\", \"zip\", \"sap\"}, \"s\", \"z\")",
        run: |call| {
            let (firsts, seconds) = (stretches(call, "first")?, stretches(call, "second")?);
            Ok(lexicon::minimal_pairs(&*call.words("data")?, &firsts, &seconds, call.watch())?.into())
        },
    },
    Builtin {
        name: "environments",
        parameters: &[Parameter::required("sound", Takes::Sound), DATA, TIER],
        effect: Effect::Computes,
        help: "A table of what stands before and after a symbol, or each symbol of a class.",
        example: "use letters; environments(\"n\", {\"anta\", \"na\", \"anda\"})",
        run: |call| {
            let sound = sound(call, "sound")?;
            let tier = tier_with(call, [&sound])?;
            let table = lexicon::environments(sound.symbols(), &*call.words("data")?, &tier, call.watch())?;
            Ok(Value::Report(Arc::new(table)))
        },
    },
    Builtin {
        name: "complementary",
        parameters: &[FIRST, SECOND, DATA, TIER],
        effect: Effect::Computes,
        help: "Whether two sounds never stand between the same neighbours, with the environment of each or a clash.",
        example: "features f = ipa(\"n ŋ t k a\"); complementary(\"n\", \"ŋ\", {\"anta\", \"aŋka\", \"na\"})",
        run: |call| {
            let sounds = [&sound(call, "first")?, &sound(call, "second")?];
            let tier = tier_with(call, sounds)?;
            let report = lexicon::complementary(sounds, &*call.words("data")?, &tier, call.watch())?;
            Ok(Value::from(report.clashes.is_empty()).because(report))
        },
    },
    Builtin {
        name: "cooccurrence",
        parameters: &[FIRST, SECOND, DATA, TIER, Parameter::choice("show", &["ratio", "observed", "expected"])],
        effect: Effect::Computes,
        help: "The table of observed over expected for adjacent symbols of two classes, with expected counts from its margins.",
        example: "use letters; class V = {a i}; cooccurrence(V, V, {\"tata\", \"titi\", \"kiti\", \"tika\"}, tier = V)",
        run: cooccurrence,
    },
    Builtin {
        name: "bundles",
        parameters: &[Parameter::required("class", Takes::Sound)],
        effect: Effect::Computes,
        help: "The shortest bundles that pick out exactly a class, as texts; none if it is no natural class.",
        example: "features f = ipa(\"p t k m n a\"); bundles(class {m n})",
        run: |call| {
            let class = sound(call, "class")?;
            let bundles = class.alphabet().shortest_bundles(class.symbols(), call.watch())?;
            let slots = bundles.into_iter().map(|labels| Slot::bundle(class.alphabet(), labels));
            let texts = slots.map(|slot| source::slot(class.alphabet(), &slot).as_str().into());
            Ok(Value::Collection(Collection::of_distinct(texts)))
        },
    },
];

fn cooccurrence(call: &Call<'_>) -> Result<Value> {
    let sounds = [&sound(call, "first")?, &sound(call, "second")?];
    let tier = tier_with(call, sounds)?;
    let shown = match call.option::<String>("show")?.as_deref() {
        Some("observed") => Shown::Observed,
        Some("expected") => Shown::Expected,
        _ => Shown::Ratio,
    };
    let table = lexicon::cooccurrence(sounds.map(Slot::symbols), &*call.words("data")?, &tier, shown, call.watch())?;
    Ok(Value::Report(Arc::new(table)))
}

/// A class, or one symbol in quotes.
fn sound(call: &Call<'_>, name: &str) -> Result<Slot> {
    if !matches!(call.get(name)?, Value::Text(_) | Value::Word(_)) {
        return call.get(name);
    }
    let Word { alphabet, symbols } = call.get(name)?;
    if let [only] = symbols[..] {
        return Ok(Slot::symbol(&alphabet, only));
    }
    let members = source::class(&alphabet, &alphabet.set_of(symbols.iter().copied()));
    let error = Error::new(format!("expected one symbol or a class, but this word has {} symbols", symbols.len()));
    Err(call.blame(name, error.with_help(format!("for any of its symbols, write `class {members}`"))))
}

/// Each symbol of a class, or one word of any length.
fn stretches(call: &Call<'_>, name: &str) -> Result<Vec<Vec<Symbol>>> {
    match call.get(name)? {
        Value::Class(slot) => Ok(slot.symbols().iter().map(|symbol| vec![symbol]).collect()),
        _ => Ok(vec![call.get::<Word>(name)?.symbols.to_vec()]),
    }
}

/// The symbols that are seen: those of `tier`, which must have these sounds, or else all.
fn tier_with<const N: usize>(call: &Call<'_>, sounds: [&Slot; N]) -> Result<SymbolSet> {
    let alphabet = call.context.alphabet()?;
    let tier = call.option::<Slot>("tier")?.map_or_else(|| alphabet.all(), |tier| tier.symbols().clone());
    let Some(unseen) = sounds.iter().map(|sound| sound.symbols().difference(&tier)).find(|it| !it.is_empty()) else {
        return Ok(tier);
    };
    let error = Error::new(format!("the tier lacks {}", source::class(alphabet, &unseen)));
    Err(call.blame("tier", error.with_help("widen the tier, or ask only about its symbols")))
}
