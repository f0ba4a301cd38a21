//! A value of the language, made from Python's values or turned into them.

use crate::job::raised;
use crate::session::Session;
use cnpl::alphabet::Count;
use cnpl::check::{TextJudge, scores_of_texts};
use cnpl::formula::Formula;
use cnpl::report::{inline, outcome};
use cnpl::value::{self, Collection, Context, FromValue, Item, Number, source};
use cnpl::weighted::WeightedGrammar;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use std::sync::{Arc, OnceLock};

/// Texts of up to this many bytes in all are judged without handing them to another thread.
const QUICK_BYTES: usize = 4096;

#[pyclass(frozen, from_py_object, module = "cnpl._native")]
#[derive(Clone)]
pub struct Value {
    pub value: value::Value,
    /// A formula over an alphabet of its own is compiled once.
    judge: OnceLock<Arc<TextJudge>>,
}

impl From<value::Value> for Value {
    fn from(value: value::Value) -> Self {
        Self { value, judge: OnceLock::new() }
    }
}

/// A text, a truth value or a value that is native already.
fn simple(object: &Bound<'_, PyAny>) -> PyResult<value::Value> {
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(text.to_str()?.into());
    }
    if let Ok(truth) = object.cast::<PyBool>() {
        return Ok(truth.is_true().into());
    }
    Ok(object.cast::<Value>()?.get().value.clone())
}

/// An item's value, its output if it is a pair, its count in digits if that is not 1, and whether it is ill-formed.
type ItemParts<'py> = (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Option<String>, bool);

fn item((value, output, count, ill_formed): ItemParts<'_>) -> PyResult<Item> {
    let parsed =
        |digits: String| Count::parse(&digits).ok_or_else(|| PyValueError::new_err(format!("{digits} is no count")));
    Ok(Item {
        output: output.as_ref().map(simple).transpose()?,
        count: count.map_or(Ok(Count::ONE), parsed)?,
        ill_formed,
        ..Item::from(simple(&value)?.plain().clone())
    })
}

#[pyfunction]
pub fn collection(py: Python<'_>, items: Vec<ItemParts<'_>>, session: &Session) -> PyResult<Value> {
    let items = items.into_iter().map(item).collect::<PyResult<_>>()?;
    let context = session.context();
    let made = session.job().run(py, |watch| Collection::new(items, &Context { watch: watch.clone(), ..context }))?;
    Ok(value::Value::Collection(made).into())
}

/// A value as Python's own where it is a word, a text or a truth value, and otherwise as it is.
fn plain<'py>(py: Python<'py>, value: &value::Value) -> PyResult<Bound<'py, PyAny>> {
    Ok(match value.plain() {
        value::Value::Text(text) => PyString::new(py, text).into_any(),
        value::Value::Word(word) => PyString::new(py, &word.alphabet.spell(&word.symbols)).into_any(),
        _ if let Some(truth) = value.as_truth() => PyBool::new(py, truth).to_owned().into_any(),
        _ => Bound::new(py, Value::from(value.clone()))?.into_any(),
    })
}

#[pymethods]
impl Value {
    #[new]
    fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        simple(object).map(Self::from)
    }

    #[staticmethod]
    fn number(digits: &str) -> PyResult<Self> {
        let number = Number::parse(digits).ok_or_else(|| PyValueError::new_err(format!("{digits} is no number")))?;
        Ok(value::Value::Number(number).into())
    }

    /// Its kind, as messages name it: `formula`.
    fn kind(&self) -> &'static str {
        self.value.noun()
    }

    fn plain<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        plain(py, &self.value)
    }

    /// The items of a collection; nothing for any other value.
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Vec<ItemParts<'py>>> {
        let value::Value::Collection(items) = self.value.plain() else { return Ok(Vec::new()) };
        let parts = |item: Item| {
            let output = item.output.map(|output| plain(py, &output)).transpose()?;
            let count = (item.count != Count::ONE).then(|| item.count.to_string());
            Ok((plain(py, &item.value)?, output, count, item.ill_formed))
        };
        (0..items.len()).map(|index| parts(items.item(index))).collect()
    }

    fn source(&self) -> String {
        source::value(&self.value)
    }

    fn reason(&self) -> Option<String> {
        self.value.reason().map(ToString::to_string)
    }

    fn json(&self) -> String {
        outcome::data(&self.value).to_string()
    }

    /// Its rows in JSON, if it has rows.
    fn rows(&self) -> Option<String> {
        inline::rows(&self.value).map(|rows| rows.to_string())
    }

    /// Its text, picture or table as part of a page.
    fn html(&self, py: Python<'_>, session: &Session) -> PyResult<String> {
        let context = session.context();
        session.job().run(py, |watch| inline::of_value(&self.value, &Context { watch: watch.quiet(), ..context }))
    }

    fn accepts(&self, py: Python<'_>, texts: Vec<Bound<'_, PyString>>, session: &Session) -> PyResult<Vec<bool>> {
        let judge = self.judge(py, session)?;
        let texts = borrowed(&texts)?;
        let is_quick = texts.len() <= QUICK_BYTES && texts.iter().map(|text| text.len()).sum::<usize>() <= QUICK_BYTES;
        let work = |watch: &cnpl::Watch| judge.accepts(&texts, watch);
        if is_quick { session.job().run_here(py, work) } else { session.job().run(py, work) }
    }

    fn score(&self, py: Python<'_>, texts: Vec<Bound<'_, PyString>>, session: &Session) -> PyResult<Vec<f64>> {
        let grammar = Arc::<WeightedGrammar>::from_value(&self.value, &session.context());
        let texts = borrowed(&texts)?;
        session.job().run(py, |watch| scores_of_texts(&*grammar?, &texts, watch))
    }
}

fn borrowed<'a>(texts: &'a [Bound<'_, PyString>]) -> PyResult<Vec<&'a str>> {
    texts.iter().map(|text| text.to_str()).collect()
}

impl Value {
    fn judge(&self, py: Python<'_>, session: &Session) -> PyResult<Arc<TextJudge>> {
        if let Some(judge) = self.judge.get() {
            return Ok(judge.clone());
        }
        let context = session.context().meeting([&self.value]).map_err(|error| raised(&error))?;
        let judge = Arc::new(session.job().run(py, |watch| {
            TextJudge::new(&Formula::from_value(&self.value, &context)?, context.alphabet()?, watch)
        })?);
        if self.value.alphabet().is_some() {
            self.judge.get_or_init(|| judge.clone());
        }
        Ok(judge)
    }
}
