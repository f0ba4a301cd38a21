//! Languages made from others: the regular operations, and the image and preimage under a function.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::Result;
use crate::automaton::Automaton;
use crate::formula::{Atom, Formula};
use crate::function::{Cascade, Function};
use crate::value::{Context, FromValue, Value, Word, source};
use std::sync::Arc;

const F: Parameter = Parameter::required("f", Takes::Formula);

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "concat",
        parameters: &[F, Parameter::repeated("g", Takes::Formula)],
        effect: Effect::Computes,
        help: "The formula of a word of `f` followed by a word of `g`, and so on. Any of them may be one word.",
        example: "alphabet ab = {a b}; concat(<# a #>, <b #>) == (<# a> and <b #>)",
        run: |call| {
            let mut whole = language_of(call, "f")?;
            for next in call.each::<Language>("g")? {
                whole = whole.followed_by(&next.0, call.watch())?;
            }
            Ok(formula(whole, call.as_source()))
        },
    },
    Builtin {
        name: "star",
        parameters: &[F],
        effect: Effect::Computes,
        help: "The formula of any number of words of `f` in a row, none too. `f` may be one word.",
        example: "alphabet ab = {a b}; generate(star(\"ab\"), upto = 4)",
        run: |call| language_of(call, "f")?.repeated(call.watch()).map(|result| formula(result, call.as_source())),
    },
    Builtin {
        name: "reverse",
        parameters: &[F],
        effect: Effect::Computes,
        help: "The formula of the words of `f` written backwards.",
        example: "alphabet ab = {a b}; reverse(<# a b>) == <b a #>",
        run: |call| language_of(call, "f")?.reversed(call.watch()).map(|result| formula(result, call.as_source())),
    },
    Builtin {
        name: "language",
        parameters: &[Parameter::required("words", Takes::Words)],
        effect: Effect::Computes,
        help: "The formula of just these words, without any that are marked ill-formed.",
        example: "alphabet ab = {a b}; states(language({\"ab\", \"b\"}))",
        run: |call| {
            let words = call.words("words")?;
            let well_formed = words.iter().filter(|entry| !entry.ill_formed).map(|entry| entry.word);
            Automaton::of_words(words.alphabet(), well_formed, call.watch())
                .map(|result| formula(result, call.as_source()))
        },
    },
    Builtin {
        name: "preimage",
        parameters: &[Parameter::required("r", Takes::Function), F],
        effect: Effect::Computes,
        help: "The formula of the inputs for which `r` has an output that satisfies `f`, or that is the word `f`.",
        example: "alphabet tda = {t d a}; rule r = d -> t / _ #; generate(preimage(r, \"at\"), upto = 2)",
        run: |call| {
            let cascade = Cascade::new(&call.get::<Function>("r")?, call.watch())?;
            cascade.preimage(language_of(call, "f")?, call.watch()).map(|result| formula(result, call.as_source()))
        },
    },
];

/// The minimal automaton of a formula, or of one word.
struct Language(Automaton);

impl FromValue for Language {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        match value.plain() {
            Value::Text(_) | Value::Word(_) => {
                let word = Word::from_value(value, context)?;
                Automaton::of_words(&word.alphabet, [&word.symbols[..]], &context.watch).map(Self)
            }
            Value::Collection(_) => Err(value.is_not("a formula or one word", "language({\"ab\", \"c\"})")),
            _ => Formula::from_value(value, context)?.minimal_automaton(context.alphabet()?, &context.watch).map(Self),
        }
    }
}

fn language_of(call: &Call<'_>, name: &str) -> Result<Automaton> {
    Ok(call.get::<Language>(name)?.0)
}

fn formula(automaton: Automaton, source: Option<Arc<str>>) -> Value {
    Value::Formula(Atom::Automaton(Arc::new(automaton), source).into())
}

/// The formula of a function's outputs on the words of a formula.
pub fn image(function: &Function, inputs: &Value, context: &Context) -> Result<Value> {
    let language = Language::from_value(inputs, context)?.0;
    let outputs = Cascade::new(function, &context.watch)?.image(language, &context.watch)?;
    let callee = source::operand(&Value::Function(function.clone()), outputs.alphabet());
    let source = callee.and_then(|callee| source::call(&callee, [inputs], outputs.alphabet()));
    Ok(formula(outputs, source))
}
