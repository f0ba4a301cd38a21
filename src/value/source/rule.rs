//! Rewrite rules.

use super::pattern::{Writer, feature_name, spaced, variable};
use super::slot::{label, symbol, word};
use super::vocabulary::Vocabulary;
use crate::alphabet::{Alphabet, Slot};
use crate::function::{Direction, Environment, Piece, Rule, Setting};
use crate::pattern::{Term, subscript};

/// A rule for a report, with every name that it was written with.
pub fn rule(rule: &Rule) -> String {
    Writer { alphabet: rule.alphabet(), vocabulary: &Vocabulary::as_written() }.rule(rule)
}

/// Whether another table of the same symbols could give the rule another effect. Its slots are only sets of symbols,
/// but a variable and a change of labels look features up.
pub(super) fn depends_on_table(rule: &Rule) -> bool {
    let parts = rule.parts();
    let changes_labels = |piece: &Piece| matches!(piece, Piece::Changed(_)) || !piece.settings().is_empty();
    let has_variables = |term: &Term| !term.variables.is_empty() || !term.nodes.is_empty();
    parts.result.iter().flat_map(Piece::leaves).any(changes_labels) || parts.terms().any(has_variables)
}

impl Writer<'_> {
    /// The writer's table must be the rule's own if it depends on its table.
    pub fn rule(&self, rule: &Rule) -> String {
        let parts = rule.parts();
        let mut text = format!("{} -> {}", spaced(&self.items(&parts.target)), self.result(&parts.result));
        if !matches!(&parts.environments[..], [only] if only.is_empty()) {
            text += &self.environments(" / ", &parts.environments);
        }
        text += &self.environments(" except ", &parts.exceptions);
        text.extend(parts.tier.as_ref().map(|tier| format!(" on {}", self.set(tier))));
        text.extend(parts.direction.map(|way| format!(" {}", direction(way))));
        text.extend(parts.is_optional.then_some(" optional"));
        text
    }

    /// Nothing if there are none.
    fn environments(&self, opening: &str, environments: &[Environment]) -> String {
        let each = environments.iter().map(|it| environment(&self.items(&it.left), &self.items(&it.right)));
        let all = each.collect::<Vec<_>>().join(", ");
        if all.is_empty() { all } else { format!("{opening}{all}") }
    }

    fn result(&self, pieces: &[Piece]) -> String {
        spaced(&pieces.iter().map(|piece| self.piece(piece)).collect::<Vec<_>>())
    }

    fn piece(&self, piece: &Piece) -> String {
        let settings = piece.settings().iter().map(|each| setting(self.alphabet, each));
        let name_of = |class: &Option<Slot>| {
            let class = class.as_ref()?;
            class.name().map(word).filter(|name| *name == self.set(class))
        };
        match piece {
            Piece::Symbol(only) => symbol(self.alphabet, *only),
            Piece::Changed(_) => bracketed(settings),
            Piece::Copy { index, class, .. } => match (name_of(class), class) {
                (Some(name), _) if piece.settings().is_empty() => self.indexed(&name, *index),
                (Some(name), Some(class)) if name == self.class_in_bundle(class) => {
                    bracketed([format!("{name}{}", subscript(*index))].into_iter().chain(settings))
                }
                _ => self.indexed(&bracketed(settings), *index),
            },
            Piece::Paired { members, class } => name_of(class).unwrap_or_else(|| {
                let separator = if members.iter().all(|member| member.len() <= 1) { " " } else { ", " };
                format!("{{{}}}", members.iter().map(|it| self.result(it)).collect::<Vec<_>>().join(separator))
            }),
        }
    }
}

pub fn direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Rightward => "rightward",
        Direction::Leftward => "leftward",
    }
}

/// `target -> result / left _ right`, with no slash if there is no context.
pub(super) fn rewrite(target: &str, result: &str, left: &[String], right: &[String]) -> String {
    if left.is_empty() && right.is_empty() {
        return format!("{target} -> {result}");
    }
    format!("{target} -> {result} / {}", environment(left, right))
}

fn environment(left: &[String], right: &[String]) -> String {
    [left, &["_".to_owned()], right].concat().join(" ")
}

pub(super) fn bracketed(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(" "))
}

pub(super) fn setting(alphabet: &Alphabet, setting: &Setting) -> String {
    match setting {
        Setting::Value(feature, Some(sign)) => label(alphabet, feature.with(*sign)),
        Setting::Value(feature, None) => format!("0{}", feature_name(alphabet, *feature)),
        Setting::Variable(each) => variable(alphabet, *each),
        Setting::Node(node) => format!("{}{}", node.letter, word(&node.name)),
    }
}
