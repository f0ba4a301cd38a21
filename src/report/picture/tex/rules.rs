//! Rewrite rules in LaTeX, with bundles as feature matrices.

use super::patterns::{self, COMMA, SPACE, bundle, class, text, variable};
use super::text::escaped;
use crate::alphabet::{Alphabet, Slot};
use crate::function::{Direction, Environment, Piece, Rule, Setting};
use crate::pattern::Item;

const NOTHING: &str = "\\varnothing";
/// More choices than this stand in a row, where a line can break.
const MOST_STACKED: usize = 6;

fn matrix(rows: &[String]) -> String {
    match rows {
        [] => "[\\,]".to_owned(),
        [only] => format!("[{only}]"),
        _ => format!("\\left[\\begin{{array}}{{@{{}}l@{{}}}} {} \\end{{array}}\\right]", rows.join(" \\\\ ")),
    }
}

/// Alternatives above each other, between braces.
fn stacked(rows: &[String]) -> String {
    let rows: Vec<String> = rows.iter().map(|row| format!("{{{row}}}")).collect();
    format!("\\left\\{{\\begin{{array}}{{@{{}}c@{{}}}} {} \\end{{array}}\\right\\}}", rows.join(" \\\\ "))
}

fn spaced(pieces: &[String]) -> String {
    if pieces.is_empty() { NOTHING.to_owned() } else { pieces.join(SPACE) }
}

/// As a formula has them, but with the choices between sequences stacked.
fn items(sequence: &[Item]) -> Vec<String> {
    let item = |item: &Item| match item {
        Item::Choice(choices) if choices.len() <= MOST_STACKED => {
            vec![stacked(&choices.iter().map(|choice| spaced(&items(choice))).collect::<Vec<_>>())]
        }
        _ => patterns::items(std::slice::from_ref(item), matrix),
    };
    sequence.iter().flat_map(item).collect()
}

fn setting(alphabet: &Alphabet, setting: &Setting) -> String {
    match setting {
        Setting::Value(feature, Some(sign)) => bundle(alphabet, &[feature.with(*sign)]).concat(),
        Setting::Value(feature, None) => text(&format!("0{}", alphabet.feature_name(*feature))),
        Setting::Variable(each) => variable(each.letter, each.opposite, alphabet.feature_name(each.feature)),
        Setting::Node(node) => variable(node.letter, false, &node.name),
    }
}

fn result(alphabet: &Alphabet, pieces: &[Piece]) -> String {
    spaced(&pieces.iter().map(|each| piece(alphabet, each)).collect::<Vec<_>>())
}

fn piece(alphabet: &Alphabet, piece: &Piece) -> String {
    let settings = piece.settings().iter().map(|each| setting(alphabet, each));
    let indexed = |slot: String, index: u8| format!("{{{slot}}}_{{{index}}}");
    match piece {
        Piece::Symbol(symbol) => text(alphabet.spelling(*symbol)),
        Piece::Changed(_) => matrix(&settings.collect::<Vec<_>>()),
        Piece::Copy { index, class: None, .. } => indexed(matrix(&settings.collect::<Vec<_>>()), *index),
        Piece::Copy { index, class: Some(class), .. } => {
            let rows: Vec<String> = [indexed(patterns::slot(class), *index)].into_iter().chain(settings).collect();
            if let [only] = &rows[..] { only.clone() } else { matrix(&rows) }
        }
        Piece::Paired { members, class } => class.as_ref().and_then(Slot::name).map(text).unwrap_or_else(|| {
            format!("\\{{{}\\}}", members.iter().map(|it| result(alphabet, it)).collect::<Vec<_>>().join(COMMA))
        }),
    }
}

/// Nothing if there are none.
fn environments(opening: &str, environments: &[Environment]) -> String {
    let focus = || vec!["\\underline{\\hspace{1.5em}}".to_owned()];
    let one = |it: &Environment| [items(&it.left), focus(), items(&it.right)].concat().join(SPACE);
    match &environments.iter().map(one).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => format!("{opening}{only}"),
        several => format!("{opening}{}", stacked(several)),
    }
}

pub fn rule(name: Option<&str>, rule: &Rule) -> String {
    let parts = rule.parts();
    let name = name.map(|name| format!("\\textit{{{}:}}\\quad ", escaped(name))).unwrap_or_default();
    let mut line =
        format!("{name}{} \\rightarrow {}", spaced(&items(&parts.target)), result(rule.alphabet(), &parts.result));
    if !matches!(&parts.environments[..], [only] if only.is_empty()) {
        line += &environments(" \\mathrel{/} ", &parts.environments);
    }
    line += &environments(" \\quad\\allowbreak \\text{except } ", &parts.exceptions);
    let tier = |it: &Slot| if it.written().is_some() { patterns::set(it) } else { class(it.alphabet(), it.symbols()) };
    line.extend(parts.tier.as_ref().map(|it| format!(" \\quad\\allowbreak \\text{{on }} {}", tier(it))));
    let direction = parts.direction.map(|direction| match direction {
        Direction::Rightward => "left to right",
        Direction::Leftward => "right to left",
    });
    let manner = direction.into_iter().chain(parts.is_optional.then_some("optional")).collect::<Vec<_>>().join(", ");
    line.extend((!manner.is_empty()).then(|| format!(" \\quad\\allowbreak \\text{{({manner})}}")));
    line
}
