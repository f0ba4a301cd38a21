//! The files that are made from the table of built-ins. `CNPL_UPDATE_DOCS=1` rewrites them.

use crate::command::project;
use cnpl::builtins::{Builtin, IfMissing, Parameter, TOPICS, Takes, all};
use std::fs;

fn expect_file(path: &str, text: &str) {
    let file = project().join(path);
    if std::env::var_os("CNPL_UPDATE_DOCS").is_some() {
        fs::write(&file, text).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == text, "{path} is out of date: run this test with CNPL_UPDATE_DOCS=1");
}

#[test]
fn the_page_of_builtins_and_the_python_methods_are_their_table() {
    expect_file("docs/builtins.md", &page());
    // The packaged crate comes without the bindings.
    if project().join("bindings").exists() {
        expect_file("bindings/python/cnpl/_builtins.py", &python_methods());
    }
}

fn page() -> String {
    let mut page = String::from(
        "# Built-ins\n\nArguments without a name fill the parameters in order, and any can be given by name. Those shown with `=` are\n\
         optional. The examples run in `examples/data/`.\n\n\
         <!-- Generated from the table in src/builtins/: CNPL_UPDATE_DOCS=1 cargo test the_page_of_builtins -->\n",
    );
    for &(topic, builtins) in TOPICS {
        page += &format!("\n## {topic}\n");
        for builtin @ Builtin { name, help, example, .. } in builtins {
            let usage = builtin.usage();
            let types = builtin.types().map(|types| format!("\n\n{types}")).unwrap_or_default();
            page += &format!("\n### {name}\n\n`{usage}`\n\n{help}{types}\n\n```text\n{example}\n```\n");
        }
    }
    page
}

const PYTHON_HEAD: &str = r#"# Generated from the table in src/builtins/: CNPL_UPDATE_DOCS=1 cargo test the_page_of_builtins
"""A method for each built-in of the language."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal

from ._values import Value


class Builtins(ABC):
    @abstractmethod
    def _call(self, builtin: str, values: Mapping[str, object], choices: Mapping[str, str | None], *more: object) -> Any: ...
"#;

fn python_methods() -> String {
    [PYTHON_HEAD.to_owned()].into_iter().chain(all().map(python_method)).collect()
}

fn python_method(builtin: &Builtin) -> String {
    let Builtin { name, help, example, parameters, .. } = builtin;
    let more = if parameters.iter().any(|each| each.repeats) { ", *more" } else { "" };
    let mut declared: String = parameters.iter().map(|each| format!("        {},\n", python_parameter(each))).collect();
    if !more.is_empty() {
        declared += "        *more: object,\n";
    }
    let passed = |are_choices: bool| -> String {
        let chosen = parameters.iter().filter(|each| each.choices().is_empty() != are_choices);
        let entries: Vec<String> = chosen.map(|each| format!("\"{}\": {}", each.name, python_name(each))).collect();
        entries.join(", ")
    };
    let example = example.replace('\n', "; ");
    let docstring = format!("{help}\n\n        In a script: {example}").replace('\\', "\\\\");
    let head = format!("\n    def {name}(\n        self,\n{declared}    ) -> Any:\n");
    let call = format!("self._call(\"{name}\", {{{}}}, {{{}}}{more})", passed(false), passed(true));
    format!("{head}        \"\"\"{docstring}\n        \"\"\"\n        return {call}\n")
}

/// A keyword of Python gets an underscore, as is the custom there.
fn python_name(parameter: &Parameter) -> String {
    let is_keyword = matches!(parameter.name, "class" | "from" | "in" | "is" | "with" | "as" | "lambda" | "global");
    format!("{}{}", parameter.name, if is_keyword { "_" } else { "" })
}

fn python_parameter(parameter: &Parameter) -> String {
    let name = python_name(parameter);
    let taken = python_type(parameter.takes);
    match parameter.if_missing {
        IfMissing::Error => format!("{name}: {taken}"),
        IfMissing::Nothing => format!("{name}: {taken} | None = None"),
        IfMissing::Number(number) => format!("{name}: {taken} = {number}"),
        IfMissing::False => format!("{name}: {taken} = False"),
    }
}

fn python_type(takes: Takes) -> String {
    let name = match takes {
        Takes::Choice(words) => return format!("Literal{words:?}"),
        Takes::Number => "int",
        Takes::Truth => "bool",
        Takes::Text | Takes::Feature | Takes::Word => "str",
        Takes::Texts => "str | int | Iterable[str | int]",
        Takes::File => "str | PathLike[str]",
        Takes::Column => "int | str",
        Takes::Symbols => "str | Iterable[str] | Value",
        Takes::Words | Takes::Pairs | Takes::Data => "Iterable[Any] | Value",
        Takes::Formula | Takes::FormulaOrFunction => "Value | bool",
        Takes::Anything => "object",
        // Python has no values of its own for the other kinds.
        _ => "Value",
    };
    name.to_owned()
}
