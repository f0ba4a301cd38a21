//! A statement's outcome as text, and as one JSON object.

use super::members::Members;
use crate::Place;
use crate::phrase::indented;
use crate::value::{Collection, Item, Outcome, Report, Value, source};
use serde_json::{Value as Json, json};
use std::sync::Arc;

fn with_report(head: String, report: Option<&Arc<dyn Report>>, prefix: &str) -> String {
    match report.map(|report| indented(report, prefix)).filter(|lines| !lines.is_empty()) {
        Some(lines) => format!("{head}\n{lines}"),
        None => head,
    }
}

/// The outcome's lines, without a last newline; `place` is its statement.
pub fn text(outcome: &Outcome, place: Option<&Place>) -> String {
    match outcome {
        Outcome::Printed(value, vocabulary) => with_report(source::value_in(value, vocabulary), value.reason(), "  "),
        // As comments, a learner's remarks leave its result loadable.
        Outcome::Learned { name, learned } => {
            let members: Arc<dyn Report> = Arc::new(Members::of(&learned.value));
            let reported = with_report(source::declaration(name, &learned.value), learned.report.as_ref(), "// ");
            with_report(reported, Some(&members), "// ")
        }
        Outcome::Checked(checked) => checked.report.to_string(),
        Outcome::Refuted { claim, reason } => {
            let line = place.map(|place| format!("{}:{}: ", place.file, place.line)).unwrap_or_default();
            with_report(format!("{line}assert {claim}: FAILED"), reason.as_ref(), "  ")
        }
    }
}

/// The outcome as an object whose `kind` is `value`, `learn`, `check` or `assert`.
pub fn json(outcome: &Outcome, place: Option<&Place>) -> Json {
    let report = |report: Option<&Arc<dyn Report>>| report.map(|report| report.json());
    let (kind, fields) = match outcome {
        Outcome::Printed(value, _) => {
            let noun = if value.as_truth().is_some() { "truth value" } else { value.noun() };
            ("value", json!({ "type": noun, "value": data(value), "reason": report(value.reason()) }))
        }
        Outcome::Learned { name, learned } => {
            let value = &learned.value;
            let report = report(learned.report.as_ref());
            ("learn", json!({ "name": name, "value": data(value), "report": report, "classes": Members::of(value) }))
        }
        Outcome::Checked(checked) => ("check", checked.report.json()),
        Outcome::Refuted { claim, reason } => {
            ("assert", json!({ "passed": false, "claim": claim, "reason": report(reason.as_ref()) }))
        }
    };
    let mut object =
        json!({ "kind": kind, "file": place.map(|place| &*place.file), "line": place.map(|place| place.line) });
    if let (Json::Object(object), Json::Object(fields)) = (&mut object, fields) {
        object.extend(fields);
    }
    object
}

/// A value in JSON's own terms where it has them, and otherwise as source.
pub fn data(value: &Value) -> Json {
    match value.plain() {
        Value::Number(number) => number.to_string().parse().map_or(Json::Null, Json::Number),
        Value::Text(text) => json!(&**text),
        Value::Word(word) => json!(word.alphabet.spell(&word.symbols)),
        Value::Class(slot) => {
            slot.alphabet().in_order(slot.symbols()).iter().map(|&symbol| slot.alphabet().spelling(symbol)).collect()
        }
        Value::Collection(collection) => items(collection),
        Value::Report(report) => report.json(),
        other => other.as_truth().map_or_else(|| json!(source::value(other)), Json::Bool),
    }
}

/// The longest list of objects in a report's JSON, and of several the first.
pub fn longest_rows(report: &Json) -> Option<&[Json]> {
    let fields = report.as_object().into_iter().flat_map(|object| object.values());
    let lists = [report].into_iter().chain(fields).filter_map(Json::as_array);
    let tables = lists.filter(|rows| rows.first().is_some_and(Json::is_object));
    tables.min_by_key(|rows| std::cmp::Reverse(rows.len())).map(Vec::as_slice)
}

fn items(collection: &Collection) -> Json {
    let item = |Item { value, output, count, ill_formed, .. }| match (output, value) {
        (Some(output), input) => {
            json!({ "input": data(&input), "output": data(&output), "count": count, "ill_formed": ill_formed })
        }
        (None, word @ (Value::Word(_) | Value::Text(_))) => {
            json!({ "word": data(&word), "count": count, "ill_formed": ill_formed })
        }
        (None, other) => json!({ "item": data(&other), "count": count, "ill_formed": ill_formed }),
    };
    (0..collection.len()).map(|index| item(collection.item(index))).collect()
}
