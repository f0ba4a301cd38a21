//! Sizes, and parts of data.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::Result;
use crate::alphabet::{CorpusBuilder, Count, Entry};
use crate::formula::Atom;
use crate::report::analysis::ParadigmTable;
use crate::report::matches::Matches;
use crate::value::{Collection, Number, Value, Word};
use num_bigint::BigUint;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const DATA: Parameter = Parameter::required("data", Takes::Data);

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "size",
        parameters: &[Parameter::required("x", Takes::Anything)],
        effect: Effect::Computes,
        help: "The distinct items of a collection, symbols of a class, alphabet or word, elements of a structure or bare pattern, literals of a formula, rules of a sequence, or rows of a weighted grammar.",
        example: "use stress; size({\"LĹ\", \"H́\", \"LĹ\"})",
        run: size,
    },
    Builtin {
        name: "tokens",
        parameters: &[DATA],
        effect: Effect::Computes,
        help: "The items' counts added up.",
        example: "use stress; tokens({\"LĹ\", \"H́\", \"LĹ\"})",
        run: |call| {
            let data: Collection = call.get("data")?;
            let units = (0..data.len()).map(|index| data.count_and_mark(index).0.units());
            Ok(Value::Number(Number::decimal(units.sum::<BigUint>(), Count::PLACES)))
        },
    },
    Builtin {
        name: "good",
        parameters: &[DATA],
        effect: Effect::Computes,
        help: "The items that are not marked ill-formed.",
        example: "use letters; good({\"blick\", *\"bnick\"})",
        run: |call| marked(call, false),
    },
    Builtin {
        name: "bad",
        parameters: &[DATA],
        effect: Effect::Computes,
        help: "The items that are marked ill-formed, with their marks.",
        example: "use letters; bad({\"blick\", *\"bnick\"})",
        run: |call| marked(call, true),
    },
    Builtin {
        name: "take",
        parameters: &[DATA, Parameter::required("n", Takes::Number)],
        effect: Effect::Computes,
        help: "The first n distinct items.",
        example: "use stress; take(generate(<[stress]>, upto = 3), 4)",
        run: |call| {
            let data = distinct(call, "data")?;
            Ok(Value::Collection(data.select(0..data.len().min(call.get("n")?))))
        },
    },
    Builtin {
        name: "shuffle",
        parameters: &[DATA, Parameter::number("seed", 1)],
        effect: Effect::Computes,
        help: "The items in a random order, the same for the same seed.",
        example: "use stress; shuffle(generate(true, upto = 1), seed = 7)",
        run: |call| {
            let data = distinct(call, "data")?;
            let mut order: Vec<usize> = (0..data.len()).collect();
            order.shuffle(&mut ChaCha8Rng::seed_from_u64(call.get("seed")?));
            Ok(Value::Collection(data.select(order)))
        },
    },
    Builtin {
        name: "inputs",
        parameters: &[Parameter::required("pairs", Takes::Pairs)],
        effect: Effect::Computes,
        help: "The pairs' inputs, as words.",
        example: "use letters; inputs({\"rad\" -> \"rat\"})",
        run: |call| side(call, |pair| Entry { output: &[], ill_formed: false, ..pair }),
    },
    Builtin {
        name: "outputs",
        parameters: &[Parameter::required("pairs", Takes::Pairs)],
        effect: Effect::Computes,
        help: "The pairs' outputs, as words.",
        example: "use letters; outputs({\"rad\" -> \"rat\"})",
        run: |call| side(call, |pair| Entry { word: pair.output, output: &[], ..pair }),
    },
];

fn distinct(call: &Call<'_>, name: &str) -> Result<Collection> {
    Ok(call.get::<Collection>(name)?.distinct_words(&call.context))
}

fn size(call: &Call<'_>) -> Result<Value> {
    let value: Value = call.get("x")?;
    let size = match &value {
        Value::Collection(_) => distinct(call, "x")?.len(),
        Value::Text(_) | Value::Word(_) => call.get::<Word>("x")?.symbols.len(),
        Value::Alphabet(alphabet) => alphabet.len(),
        Value::Class(slot) => slot.symbols().len(),
        Value::Structure(structure) => structure.size(),
        Value::Formula(formula) => match formula.as_atom().and_then(Atom::as_pattern) {
            Some(pattern) => pattern.positions().len(),
            None => return Ok(Value::Number(Number::whole(formula.literal_count()))),
        },
        Value::Function(function) => function.steps().len(),
        Value::Weights(grammar) => grammar.rows().len(),
        rated if let Some(ratings) = rated.as_ratings() => ratings.words().len(),
        Value::Report(report) if let Some(table) = report.as_kind::<ParadigmTable>() => table.paradigms.rows.len(),
        Value::Report(report) if let Some(matches) = report.as_kind::<Matches>() => matches.count(),
        _ => return Err(call.blame("x", value.is_not("something with a size", "size({\"ab\", \"ba\"})"))),
    };
    Ok(size.into())
}

fn marked(call: &Call<'_>, ill_formed: bool) -> Result<Value> {
    let data: Collection = call.get("data")?;
    Ok(Value::Collection(data.select((0..data.len()).filter(|&index| data.count_and_mark(index).1 == ill_formed))))
}

fn side(call: &Call<'_>, word_of: fn(Entry<'_>) -> Entry<'_>) -> Result<Value> {
    let pairs = call.pairs("pairs")?;
    let mut words = CorpusBuilder::words(pairs.alphabet());
    pairs.iter().for_each(|pair| words.push(word_of(pair)));
    Ok(words.build().into())
}
