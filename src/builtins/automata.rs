//! Automata: reading them, and counting and drawing their words.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use super::weights;
use crate::alphabet::Corpus;
use crate::automaton::Automaton;
use crate::files::Source;
use crate::files::att::{AttOptions, read_automaton, read_transducer};
use crate::formula::Formula;
use crate::value::{Number, Value};
use crate::{Error, Result};

const F: Parameter = Parameter::required("f", Takes::Formula);
const FILE: &[Parameter] = &[
    Parameter::required("path", Takes::File),
    Parameter::optional("symbols", Takes::File),
    Parameter::optional("start", Takes::Number),
];

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "automaton",
        parameters: FILE,
        effect: Effect::Computes,
        help: "An automaton from AT&T text, which goes wherever a formula does. `symbols` is an OpenFst symbol table, and `start` the start state.",
        example: "alphabet ab = {a b}; \"abab\" |= automaton(\"even-a.att\")",
        run: |call| {
            let (source, options) = att_file(call)?;
            let automaton = read_automaton(source, options, call.context.alphabet()?, call.watch())?;
            Ok(Value::Formula(automaton.into()))
        },
    },
    Builtin {
        name: "transducer",
        parameters: FILE,
        effect: Effect::Computes,
        help: "A function from AT&T text. `symbols` is an OpenFst symbol table, and `start` the start state.",
        example: "alphabet ab = {a b}; let swap = transducer(\"swap.att\"); swap(\"aab\")",
        run: |call| {
            let (source, options) = att_file(call)?;
            let transducer = read_transducer(source, options, call.context.alphabet()?, call.watch())?;
            Ok(Value::Function(transducer.into()))
        },
    },
    Builtin {
        name: "states",
        parameters: &[
            Parameter::required("f", Takes::FormulaOrFunction),
            Parameter::optional("feature", Takes::Feature),
        ],
        effect: Effect::Computes,
        help: "The states of a formula's minimal automaton, without the dead one; or of a function's machine, or of one feature's.",
        example: "use stress; states(<[stress]> and not <[heavy] .. [stress]>)",
        run: states,
    },
    Builtin {
        name: "count",
        parameters: &[F, Parameter::required("length", Takes::Number)],
        effect: Effect::Computes,
        help: "The exact number of a formula's words of this length.",
        example: "use dna; count(not <C G>, length = 100)",
        run: |call| {
            let length = call.get("length")?;
            Ok(Value::Number(Number::whole(upto(call, length)?.count(length, call.watch())?)))
        },
    },
    Builtin {
        name: "sample",
        parameters: &[
            Parameter::required("f", Takes::FormulaOrWeights),
            Parameter::required("n", Takes::Number),
            Parameter::number("length", 8),
            Parameter::number("seed", 1),
        ],
        effect: Effect::Computes,
        help: "`n` independent draws from a formula's words of this length, each word as likely as any other; or from a weighted grammar, which if learned has lengths of its own.",
        example: "use dna; sample(not <C G>, 3, length = 12)",
        run: |call| {
            if let Value::Weights(grammar) = call.get("f")? {
                return weights::sample(call, &grammar);
            }
            let draws = call.get("n")?;
            let length = call.get("length")?;
            let words = upto(call, length as u64)?.sample(draws, length, call.get("seed")?, call.watch())?;
            Ok(Corpus::of_many_words(call.context.alphabet()?, &words, call.watch())?.into())
        },
    },
    Builtin {
        name: "simplify",
        parameters: &[F],
        effect: Effect::Computes,
        help: "An equivalent formula from which no literal can go.",
        example: "use letters; simplify(not <a b> and not <a .. b>)",
        run: |call| Ok(Value::Formula(call.get::<Formula>("f")?.simplify(call.context.alphabet()?, call.watch())?)),
    },
];

fn att_file(call: &Call<'_>) -> Result<(Source, AttOptions)> {
    Ok((call.get("path")?, AttOptions { symbols: call.option("symbols")?, start: call.option("start")? }))
}

fn minimal(call: &Call<'_>) -> Result<Automaton> {
    call.get::<Formula>("f")?.minimal_automaton(call.context.alphabet()?, call.watch())
}

fn upto(call: &Call<'_>, length: u64) -> Result<Automaton> {
    call.get::<Formula>("f")?.automaton_upto(length, call.context.alphabet()?, call.watch())
}

fn states(call: &Call<'_>) -> Result<Value> {
    let count = match (call.get("f")?, call.option::<String>("feature")?) {
        (Value::Function(function), feature) => function.state_count(feature.as_deref(), call.watch())?,
        (_, None) => minimal(call)?.live_state_count() as u64,
        (_, Some(_)) => {
            let error = Error::new("only a function learned by `sosfia` has a machine for each feature");
            return Err(call.blame("feature", error.with_help("write `states(f)`")));
        }
    };
    Ok(Value::Number(Number::whole(count)))
}
