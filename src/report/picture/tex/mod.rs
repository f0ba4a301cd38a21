//! Formulas, rules and pictures as LaTeX files, which compile by themselves and can be `\input` too.

mod logic;
mod patterns;
mod rules;
mod sentence;
mod table;
mod text;
mod tikz;
mod weights;

use super::derivation::behind;
use super::graph::Capacity;
use super::scene::{Scene, structures_of};
use crate::formula::Atom;
use crate::function::Action;
use crate::report::handout::{derivation_table, table_of};
use crate::value::{Context, Value};
use crate::{Result, phrase::listed};
use std::borrow::Cow;
use text::WITHIN_LINE;

/// Fonts with the IPA, of which a file that stands alone takes the last one installed.
/// CMU Serif is the last resort, as it lacks tone numbers such as ⁵.
const FONTS: [&str; 4] = ["CMU Serif", "DejaVu Serif", "Doulos SIL", "Charis SIL"];

pub fn write(value: &Value, context: &Context) -> Result<String> {
    let derived = behind(value).map(|one| {
        let titles: Vec<String> = one.stages.iter().map(|stage| stage.step.clone()).collect();
        Cow::Owned(derivation_table(&titles, std::slice::from_ref(one)))
    });
    if let Some(table) = derived.or_else(|| table_of(value)) {
        return Ok(file(&table::blocks(&table), Some(table::package(&table))));
    }
    match value {
        Value::Formula(formula) if formula.unnamed().as_atom().is_none_or(Atom::has_notation) => {
            return Ok(file(&logic::formula(formula)?, None));
        }
        Value::Predicate(predicate) => return Ok(file(&logic::predicate(predicate)?, None)),
        Value::Function(function) if !function.steps().is_empty() => {
            let rules = function.steps().iter().map(|step| match &step.action {
                Action::Rule(rule) => Some(rules::rule(step.name.as_deref(), rule)),
                _ => None,
            });
            if let Some(rules) = rules.collect::<Option<Vec<String>>>() {
                return Ok(file(&logic::lines(rules), None));
            }
        }
        Value::Weights(grammar) => return Ok(file(&weights::rows(grammar)?, None)),
        _ => {}
    }
    let picture = tikz::picture(&Scene::of(value, Capacity::DRAWN, context)?.drawing(&context.watch)?)?;
    let mut body = format!("\\begin{{center}}\n{WITHIN_LINE}{{%\n{picture}}}\n\\end{{center}}\n");
    if let Some(structures) = structures_of(value, Capacity::DRAWN, context)?.filter(|all| !all.is_empty()) {
        body += "% The same in first-order logic.\n";
        body += &logic::lines(structures.iter().map(|(structure, _)| logic::sentence(structure)));
    }
    Ok(file(&body, Some("tikz")))
}

/// The body inside a preamble that is skipped once a document has begun, as LaTeX then clears `\@nodocument`.
fn file(body: &str, package: Option<&str>) -> String {
    let mut packages = vec!["amsmath", "amssymb"];
    packages.extend(package);
    let (engine, fonts, body) = match text::in_ascii(body) {
        Some(ascii) => {
            packages.extend((ascii != body).then_some("tipa"));
            ("", String::new(), ascii)
        }
        None => {
            packages.push("fontspec");
            let fonts = FONTS.map(|font| format!("  \\IfFontExistsTF{{{font}}}{{\\setmainfont{{{font}}}}}{{}}\n"));
            ("% It needs XeLaTeX or LuaLaTeX, and a main font that has its symbols.\n", fonts.concat(), body.to_owned())
        }
    };
    // tipa would take `\;` and other spaces of mathematics for its own.
    let load =
        |&package: &&str| format!("  \\usepackage{}{{{package}}}\n", if package == "tipa" { "[safe]" } else { "" });
    format!(
        "% Written by cnpl. Compile this file, or \\input it in a paper that loads {}.\n{engine}\
         \\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\n  \\def\\cnplbegin{{}}\\def\\cnplend{{}}\n\\else\n  \
         \\documentclass{{article}}\n{}{fonts}  \\pagestyle{{empty}}\n  \
         \\def\\cnplbegin{{\\begin{{document}}}}\\def\\cnplend{{\\end{{document}}}}\n\\fi\n\\cnplbegin\n{body}\\cnplend\n",
        listed(&packages, packages.len()),
        packages.iter().map(load).collect::<String>(),
    )
}
