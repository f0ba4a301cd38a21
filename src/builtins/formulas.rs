//! Asking about formulas and patterns.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::check::{find_matches, sift};
use crate::formula::{Finder, Formula, Fragment, Literal, Locator, Node, difference_witness, generate};
use crate::function::Function;
use crate::structure::StructureBuilder;
use crate::value::{Collection, Item, Number, Value, source};
use crate::{Error, Result};

const F: Parameter = Parameter::required("f", Takes::Formula);
const EITHER: Parameter = Parameter::required("f", Takes::FormulaOrFunction);
const DATA: Parameter = Parameter::required("data", Takes::Data);
const WORDS: Parameter = Parameter::required("data", Takes::Words);
const PATTERN: Parameter = Parameter::required("pattern", Takes::Formula);

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "accepted",
        parameters: &[EITHER, DATA],
        effect: Effect::Computes,
        help: "The words or structures that satisfy a formula, or the pairs that a function gets right.",
        example: "use letters; accepted(not <# b n>, {\"blick\", \"bnick\"})",
        run: |call| sifted(call, true),
    },
    Builtin {
        name: "rejected",
        parameters: &[EITHER, DATA],
        effect: Effect::Computes,
        help: "The words or structures that do not satisfy a formula, or the pairs that a function gets wrong.",
        example: "use letters; rejected(not <# b n>, {\"blick\", \"bnick\"})",
        run: |call| sifted(call, false),
    },
    Builtin {
        name: "matches",
        parameters: &[PATTERN, WORDS],
        effect: Effect::Computes,
        help: "Each match of a pattern in the distinct words, with its positions; overlapping ones too. The pattern may be `on` a tier.",
        example: "use letters; matches(<a n a>, {\"banana\"})",
        run: |call| located(call, |finder| Ok(Value::report(find_matches(finder, call.words("data")?, call.watch())?))),
    },
    Builtin {
        name: "occurrences",
        parameters: &[PATTERN, WORDS],
        effect: Effect::Computes,
        help: "The number of matches of a pattern in the distinct words.",
        example: "use letters; occurrences(<a .. n>, {\"banana\"})",
        run: |call| {
            let words = call.words("data")?;
            located(call, |finder| {
                Ok(Value::Number(Number::whole(finder.count(words.iter().map(|entry| entry.word), call.watch())?)))
            })
        },
    },
    Builtin {
        name: "generate",
        parameters: &[F, Parameter::required("upto", Takes::Number)],
        effect: Effect::Computes,
        help: "Every word of a formula with at most `upto` symbols, shortest first.",
        example: "use stress; generate(<[stress] #>, upto = 2)",
        run: |call| Ok(generate(&call.get("f")?, call.context.alphabet()?, call.get("upto")?, call.watch())?.into()),
    },
    Builtin {
        name: "counterexample",
        parameters: &[EITHER, Parameter::required("g", Takes::FormulaOrFunction)],
        effect: Effect::Computes,
        help: "A shortest word on which two formulas or two functions differ, the first in alphabet order.",
        example: "use letters; counterexample(<a b>, <a .. b>)",
        run: counterexample,
    },
    Builtin {
        name: "required",
        parameters: &[F],
        effect: Effect::Computes,
        help: "The positive literals of a CNPL formula.",
        example: "use stress; required(<[stress]> and not <[heavy] .. [stress]>)",
        run: |call| literals(call, true),
    },
    Builtin {
        name: "forbidden",
        parameters: &[F],
        effect: Effect::Computes,
        help: "The negative literals of a CNPL formula.",
        example: "use stress; forbidden(<[stress]> and not <[heavy] .. [stress]>)",
        run: |call| literals(call, false),
    },
    Builtin {
        name: "fragment",
        parameters: &[F],
        effect: Effect::Computes,
        help: "The logic in which a formula is written: \"CNL\", \"CNPL\", \"2-CNF\", …, \"propositional\", \"FO\" or \"MSO\".",
        example: "use stress; fragment(<[stress]> and not <[heavy] .. [stress]>)",
        run: |call| Ok(call.get::<Formula>("f")?.fragment().to_string().as_str().into()),
    },
];

fn sifted(call: &Call<'_>, keep_accepted: bool) -> Result<Value> {
    if let Value::Function(function) = call.get("f")? {
        let pairs = call.pairs("data")?;
        let right = function.agreement(&pairs, call.watch())?;
        return Ok(pairs
            .select((0..right.len()).filter(|&index| (right[index] == Some(true)) == keep_accepted))
            .into());
    }
    let formula = call.get("f")?;
    sift(&formula, &call.get("data")?, keep_accepted, &call.context).map(Value::Collection)
}

fn located(call: &Call<'_>, answer: impl FnOnce(&Finder<'_>) -> Result<Value>) -> Result<Value> {
    let formula: Formula = call.get("pattern")?;
    if let [only] = &formula.conjuncts()[..]
        && only.positive
    {
        if let Some(chain) = only.structure().and_then(|structure| structure.as_pattern()) {
            return answer(&Finder::Chain(Locator::new(&chain, only.tier.as_ref())));
        }
        if let Some(finder) = only.finder(call.watch())? {
            return answer(&finder);
        }
    }
    let error = Error::new("expected one pattern, perhaps on a tier")
        .with_help("for example `<a .. b>` or `<a b> on V`; `rejected` takes any formula");
    Err(call.blame("pattern", error))
}

fn counterexample(call: &Call<'_>) -> Result<Value> {
    let witness = match call.get("f")? {
        Value::Function(function) => function.first_difference(&call.get::<Function>("g")?, call.watch())?,
        _ => difference_witness(&call.get("f")?, &call.get("g")?, call.context.alphabet()?, call.watch())?,
    };
    let none = || {
        Error::new("there is no counterexample: the two agree on every word")
            .with_help("`f == g` tells whether there is one")
    };
    Ok(Value::word(call.context.alphabet()?, witness.ok_or_else(none)?))
}

fn literals(call: &Call<'_>, positive: bool) -> Result<Value> {
    let formula: Formula = call.get("f")?;
    // A required pattern of several chains is their `or`, and so no literal.
    let as_literals = |conjunct: Literal| match conjunct.clone().written_out() {
        chains if conjunct.positive && chains.len() != 1 => vec![conjunct],
        chains => chains,
    };
    let mut conjuncts: Vec<Literal> = formula.conjuncts().into_iter().flat_map(as_literals).collect();
    // `false` bans the empty structure, which everything has.
    for conjunct in conjuncts.iter_mut().filter(|conjunct| matches!(conjunct.core.node(), Node::Constant(_))) {
        let core = StructureBuilder::words(call.context.alphabet()?).build().into();
        *conjunct = Literal { name: None, core, tier: None, positive: false };
    }
    if let Some(odd) = conjuncts.iter().find(|conjunct| !conjunct.is_literal()) {
        let shown: String = source::formula(&odd.formula()).chars().take(60).collect();
        let message = format!("this formula is not {}: its part `{shown}` is no literal", Fragment::Cnpl);
        return Err(call.blame(
            "f",
            Error::new(message).with_help("a CNPL formula joins patterns and negated patterns with `and`"),
        ));
    }
    let item = |literal: &Literal| match literal.structure() {
        Some(structure) if literal.tier.is_none() => Item::from(Value::Structure(structure.clone())),
        _ => Item::from(Value::Formula(literal.unsigned())),
    };
    let items = conjuncts.iter().filter(|literal| literal.positive == positive).map(item).collect();
    Collection::new(items, &call.context).map(Value::Collection)
}
