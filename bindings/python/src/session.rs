//! The interpreter's session, and what its statements yield.

use crate::job::{Job, locked, raised};
use crate::value::Value;
use cnpl::interpreter::Sink;
use cnpl::report::{inline, outcome};
use cnpl::syntax::{Source, is_name};
use cnpl::value::{Context, Names};
use cnpl::{Place, Watch, interpreter, value};
use pyo3::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What errors call a script that came from Python.
const SCRIPT_NAME: &str = "python";

#[pyclass(frozen, module = "cnpl._native")]
pub struct Session {
    current: Mutex<interpreter::Session>,
    limit: f64,
}

impl Session {
    pub fn job(&self) -> Job {
        Job::new(self.limit)
    }

    pub fn context(&self) -> Context {
        locked(&self.current).context().clone()
    }

    /// Runs a cell, whose names are kept only if it has no error.
    fn run_cell(
        &self,
        py: Python<'_>,
        run: impl FnOnce(&mut interpreter::Session, Sink<'_>) -> cnpl::Result<()> + Send,
    ) -> PyResult<Vec<Outcome>> {
        let (next, outcomes) = self.job().run(py, |watch| {
            let mut next = locked(&self.current).for_next_cell(watch.clone());
            let outcomes = gathered(|sink| run(&mut next, sink))?;
            Ok((next, outcomes))
        })?;
        *locked(&self.current) = next;
        Ok(outcomes)
    }
}

fn gathered(run: impl FnOnce(Sink<'_>) -> cnpl::Result<()>) -> cnpl::Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    run(&mut |outcome, place| {
        outcomes.push(Outcome { outcome, place: place.clone() });
        Ok(())
    })?;
    Ok(outcomes)
}

#[pymethods]
impl Session {
    #[new]
    fn new(limit: f64) -> Self {
        Self { current: Mutex::new(interpreter::Session::new(Watch::default())), limit }
    }

    /// If it is `strict`, a failed `check` or `assert` is an error.
    #[pyo3(signature = (script, strict = false))]
    fn run(&self, py: Python<'_>, script: &str, strict: bool) -> PyResult<Vec<Outcome>> {
        self.run_cell(py, |session, sink| {
            session.run(&Source::new(SCRIPT_NAME, script), Path::new(""), &mut |result, place| {
                if strict && result.is_failure() {
                    return Err(cnpl::Error::new(outcome::text(&result, None)).at(place.clone()));
                }
                sink(result, place)
            })
        })
    }

    fn run_file(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<Outcome>> {
        self.run_cell(py, |session, sink| session.run_file(&path, sink))
    }

    /// Runs a script that sees only these names, and changes none of the session's.
    fn run_with(&self, py: Python<'_>, script: &str, names: Vec<(String, Value)>) -> PyResult<Vec<Outcome>> {
        let names: Names = names.into_iter().map(|(name, Value { value, .. })| (name, value)).collect();
        self.job().run(py, |watch| {
            let mut scratch = locked(&self.current).with_only(names, watch.clone());
            gathered(|sink| scratch.run(&Source::new(SCRIPT_NAME, script), Path::new(""), sink))
        })
    }

    fn names(&self) -> Vec<String> {
        locked(&self.current).names().keys().cloned().collect()
    }

    fn lookup(&self, name: &str) -> PyResult<Value> {
        locked(&self.current).lookup(name).map(Value::from).map_err(|error| raised(&error))
    }

    fn define(&self, name: &str, value: Value) -> PyResult<()> {
        if !is_name(name) {
            let error = cnpl::Error::new(format!("`{name}` cannot be a name"));
            return Err(raised(&error.with_help("a name has letters, digits and `_`, and is no keyword")));
        }
        locked(&self.current).bind(name, value.value);
        Ok(())
    }
}

/// What one statement yielded.
#[pyclass(frozen, module = "cnpl._native")]
pub struct Outcome {
    outcome: value::Outcome,
    place: Place,
}

#[pymethods]
impl Outcome {
    fn text(&self) -> String {
        outcome::text(&self.outcome, Some(&self.place))
    }

    fn json(&self) -> String {
        outcome::json(&self.outcome, Some(&self.place)).to_string()
    }

    fn html(&self, py: Python<'_>, session: &Session) -> PyResult<String> {
        let context = session.context();
        session.job().run(py, |watch| {
            inline::of_outcome(&self.outcome, &self.place, &Context { watch: watch.quiet(), ..context })
        })
    }

    /// What was printed or learned, with its reason or the learner's report.
    fn value(&self) -> Option<Value> {
        self.outcome.value().map(Value::from)
    }
}
