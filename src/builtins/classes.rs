//! The classes of languages and of functions.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::automaton::classes::{Class, LeastK, Standing, classify};
use crate::formula::{Formula, Fragment};
use crate::function::Function;
use crate::function::classes::{Classifier, FunctionClass, FunctionVerdict};
use crate::learn::expressible::{Answer, in_each_setting, in_one_logic};
use crate::phrase::nearest;
use crate::report::automata::{Classification, FunctionClassification, FunctionMembership, Membership, Statings};
use crate::report::reason::Reason;
use crate::value::Value;
use crate::{Error, Limit, Result};

const F: Parameter = Parameter::required("f", Takes::FormulaOrFunction);
const LOGICS: [(&str, Fragment); 2] = [("CNL", Fragment::Cnl), ("CNPL", Fragment::Cnpl)];

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "classify",
        parameters: &[F],
        effect: Effect::Computes,
        help: "The classes of a language or a function, the least first, with least k and tier; and the signatures under which a language is CNL or CNPL.",
        example: "use stress; classify(<[stress]> and not <[stress] .. [stress]>)",
        run: |call| match call.get("f")? {
            Value::Function(function) => classify_function(call, &function),
            _ => classify_language(call),
        },
    },
    Builtin {
        name: "belongs",
        parameters: &[F, Parameter::required("name", Takes::Text), Parameter::optional("k", Takes::Number)],
        effect: Effect::Computes,
        help: "Whether a language or a function is in a class, such as \"SL\", \"FO2\" or \"ISL\", perhaps with this `k`; if not, a witness.",
        example: "use letters; belongs(<a b>, \"SL\")",
        run: belongs,
    },
];

fn classify_language(call: &Call<'_>) -> Result<Value> {
    let automaton = call.get::<Formula>("f")?.minimal_automaton(call.context.alphabet()?, call.watch())?;
    let mut standings = classify(&automaton, call.watch())?;
    let survey = in_each_setting(&automaton, &mut standings, call.watch())?;
    Ok(Value::report(Classification::new(&automaton, &standings, &survey)))
}

fn classify_function(call: &Call<'_>, function: &Function) -> Result<Value> {
    let machine = function.transducer(call.watch())?;
    let classifier = Classifier::new(&machine, call.watch());
    let decide = |class| Ok((class, call.watch().attempt(1.0, |_| classifier.test(class))?));
    let verdicts = FunctionClass::ALL.into_iter().map(decide).collect::<Result<Vec<_>>>()?;
    Ok(Value::report(FunctionClassification::new(function.alphabet(), &verdicts)))
}

fn belongs(call: &Call<'_>) -> Result<Value> {
    let name = call.get::<String>("name")?;
    let class = Class::named(&name);
    let logic = LOGICS.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(&name));
    let of_functions = FunctionClass::named(&name);
    match (call.get("f")?, class, logic) {
        (Value::Function(function), ..) if !of_functions.is_empty() => function_belongs(call, &function, &of_functions),
        (Value::Function(_), ..) => {
            let known_as = (class.is_some() || logic.is_some()).then_some("languages, and this is a function");
            Err(no_such_class(call, &name, known_as, &FunctionClass::ALL.map(|class| class.name)))
        }
        (_, Some(class), _) => language_belongs(call, class),
        (_, _, Some((_, logic))) => logic_states(call, logic),
        _ => {
            call.get::<Formula>("f")?;
            let names: Vec<&str> = Class::ALL.map(Class::name).into_iter().chain(LOGICS.map(|(own, _)| own)).collect();
            let known_as = (!of_functions.is_empty()).then_some("functions, and this is a formula");
            Err(no_such_class(call, &name, known_as, &names))
        }
    }
}

fn no_such_class(call: &Call<'_>, name: &str, known_as: Option<&str>, names: &[&str]) -> Error {
    let message = match known_as {
        Some(kind) => format!("\"{name}\" is a class of {kind}"),
        None => format!("there is no class \"{name}\""),
    };
    let guess = nearest(name, names.iter().copied()).map(|guess| format!("did you mean \"{guess}\"? "));
    let help = format!("{}the classes are {}", guess.unwrap_or_default(), names.join(", "));
    call.blame("name", Error::new(message).with_help(help))
}

/// The argument `k`, if it is given.
fn greatest_k(call: &Call<'_>, class: &str, has_k: bool) -> Result<Option<usize>> {
    let message = match call.option::<usize>("k")? {
        Some(_) if !has_k => format!("the class {class} has no k"),
        Some(0) => "k is at least 1".to_owned(),
        most => return Ok(most),
    };
    Err(call.blame("k", Error::new(message).with_help("leave `k` out to ask about every k")))
}

/// Whether a member of a class is in it with the k that was asked for, if any was.
fn is_small_enough(call: &Call<'_>, least: Option<LeastK>, most: Option<usize>) -> Result<bool> {
    match least.zip(most) {
        Some((LeastK::AtLeast(least), most)) if least <= most => {
            Err(call.watch().refusal(Limit::Steps, "finding the least k", "leave `k` out"))
        }
        Some((least, most)) => Ok(least.lower_bound() <= most),
        None => Ok(true),
    }
}

fn language_belongs(call: &Call<'_>, class: Class) -> Result<Value> {
    let most = greatest_k(call, class.name(), class.has_k())?;
    let formula = call.get::<Formula>("f")?;
    if class == Class::Regular && formula.domain().alphabet().is_some() {
        return Ok(Value::from(true).because(Reason::saying("every formula about words is regular")));
    }
    if most.is_none() && !class.has_tier() && formula.is_written_in(class) {
        let reason = Reason::saying(format!("the formula is {} as it is written", class.names().1));
        return Ok(Value::from(true).because(reason));
    }
    let automaton = formula.minimal_automaton(call.context.alphabet()?, call.watch())?;
    let verdict = class.test(&automaton, call.watch())?;
    let k = if verdict.holds() && most.is_some() { class.least_k(&automaton, call.watch())? } else { None };
    let holds = verdict.holds() && is_small_enough(call, k, most)?;
    Ok(Value::from(holds).because(Membership::new(&automaton, &Standing { class, verdict: Ok(verdict), k })))
}

/// Whether the logic states the language under some signature.
fn logic_states(call: &Call<'_>, logic: Fragment) -> Result<Value> {
    let most = greatest_k(call, "", true)?;
    let automaton = call.get::<Formula>("f")?.minimal_automaton(call.context.alphabet()?, call.watch())?;
    let answers = in_one_logic(&automaton, logic == Fragment::Cnpl, most, call.watch())?;
    let holds = answers.iter().any(|(_, answer)| matches!(answer, Answer::Yes { .. }));
    for (_, answer) in answers.iter().filter(|_| !holds) {
        if let Answer::Undecided(refusal) = answer {
            return Err(refusal.clone());
        }
    }
    Ok(Value::from(holds).because(Statings::new(automaton.alphabet(), logic, &answers)))
}

/// Whether the function is in any of these classes, which differ only in their side.
fn function_belongs(call: &Call<'_>, function: &Function, classes: &[FunctionClass]) -> Result<Value> {
    let most = greatest_k(call, classes[0].name, classes[0].has_k())?;
    let machine = function.transducer(call.watch())?;
    let classifier = Classifier::new(&machine, call.watch());
    let mut reasons = Vec::new();
    let mut refusal = None;
    for &class in classes {
        let decided = call.watch().attempt(1.0, |_| {
            let verdict = classifier.test(class)?;
            let holds = matches!(verdict, FunctionVerdict::Yes { k, .. } if is_small_enough(call, k, most)?);
            Ok((holds, FunctionMembership::new(function.alphabet(), class, &Ok(verdict))))
        })?;
        match decided {
            Ok((true, reason)) => return Ok(Value::from(true).because(reason)),
            Ok((false, reason)) => reasons.push(reason),
            Err(error) => refusal = Some(error),
        }
    }
    match (refusal, reasons.len()) {
        (Some(error), _) => Err(error),
        (None, 1) => Ok(Value::from(false).because(reasons.remove(0))),
        (None, _) => {
            let lines: Vec<String> = reasons.iter().map(ToString::to_string).collect();
            Ok(Value::from(false).because(Reason::saying(lines.join("\n"))))
        }
    }
}
