//! First-order and monadic second-order sentences.

mod language;
mod mona;
mod random;
mod structures;
mod words;

use cnpl::formula::Formula;
use cnpl::interpreter::Session;
use cnpl::syntax::Source;
use cnpl::value::Value;
use std::path::Path;

/// The session after a script.
#[track_caller]
fn after(script: &str) -> Session {
    let mut session = Session::default();
    let ran = session.run(&Source::new("test", script.to_owned()), Path::new(""), &mut |_, _| Ok(()));
    ran.unwrap_or_else(|error| panic!("{script}\n{error}"));
    session
}

/// The formula that a session calls `f`.
fn formula_in(session: &Session) -> Formula {
    let Ok(Value::Formula(formula)) = session.lookup("f") else { panic!("`f` is no formula") };
    formula.unnamed().clone()
}
