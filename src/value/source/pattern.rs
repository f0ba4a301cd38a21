//! Patterns and their slots, as the user wrote them.

use super::slot::{self, label, symbol, tier, word};
use super::vocabulary::Vocabulary;
use crate::Watch;
use crate::alphabet::{Alphabet, Feature, Label, Sign, Slot, SlotForm, Written};
use crate::pattern::{self, Edge, Item, NamedPattern, Term, Variable};
use crate::structure::{Link, Pattern, Position};
use crate::syntax::is_bare_word;
use crate::value::Value;

/// A chain with its classes written out.
pub fn pattern(alphabet: &Alphabet, pattern: &Pattern) -> String {
    Writer { alphabet, vocabulary: &Vocabulary::default() }.chain(pattern)
}

/// A feature's name as it stands after a sign.
pub(super) fn feature_name(alphabet: &Alphabet, feature: Feature) -> String {
    label(alphabet, feature.with(Sign::Minus)).split_off(1)
}

pub fn variable(alphabet: &Alphabet, Variable { letter, feature, opposite }: Variable) -> String {
    format!("{}{letter}{}", if opposite { "-" } else { "" }, feature_name(alphabet, feature))
}

/// Writes source that reads under `alphabet`. That has the symbols of what is written, and the table too of any
/// term with a variable.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub alphabet: &'a Alphabet,
    pub vocabulary: &'a Vocabulary,
}

impl Writer<'_> {
    pub fn chain(&self, pattern: &Pattern) -> String {
        let mut parts = Vec::new();
        for (link, position) in [&Link::Successor].into_iter().chain(pattern.links()).zip(pattern.positions()) {
            parts.extend((*link == Link::Precedence).then(|| "..".to_owned()));
            parts.push(match position {
                Position::Slot(each) => self.slot(each),
                Position::Start if pattern.links().is_empty() => "⋊".to_owned(),
                Position::End if pattern.links().is_empty() => "⋉".to_owned(),
                Position::Start | Position::End => "#".to_owned(),
            });
        }
        in_angles(&parts)
    }

    /// A pattern between angle brackets.
    pub fn pattern(&self, items: &[Item]) -> String {
        let mut parts = self.items(items);
        // There, `..` stands only between two other things.
        for at in 0..parts.len() {
            if parts[at] == ".." && (at == 0 || at + 1 == parts.len() || parts[at - 1] == "..") {
                "[]*".clone_into(&mut parts[at]);
            }
        }
        in_angles(&parts)
    }

    /// The pieces of a sequence, to be joined with spaces.
    pub fn items(&self, items: &[Item]) -> Vec<String> {
        items.iter().flat_map(|item| self.item(item)).collect()
    }

    fn item(&self, item: &Item) -> Vec<String> {
        vec![match item {
            Item::Term(term) => self.term(term),
            Item::Boundary(Edge::Start) => "⋊".to_owned(),
            Item::Boundary(Edge::End) => "⋉".to_owned(),
            Item::Boundary(Edge::Either) => "#".to_owned(),
            Item::Gap => "..".to_owned(),
            Item::Optional(inner) => format!("({})", self.sequence(inner)),
            Item::Repeated(inner) => self.repeated(inner),
            Item::Choice(sequences) if let [only] = &sequences[..] => return self.items(only),
            Item::Choice(sequences) => {
                let pieces: Vec<Vec<String>> = sequences.iter().map(|inner| self.items(inner)).collect();
                let separator = if pieces.iter().all(|inner| inner.len() == 1) { " " } else { ", " };
                format!("{{{}}}", pieces.iter().map(|inner| spaced(inner)).collect::<Vec<_>>().join(separator))
            }
            Item::Named(named) if self.keeps_pattern(named) => word(&named.name),
            Item::Named(named) => return self.items(named.meaning()),
        }]
    }

    fn sequence(&self, items: &[Item]) -> String {
        spaced(&self.items(items))
    }

    fn repeated(&self, items: &[Item]) -> String {
        let pieces = self.items(items);
        let starred = format!("{}*", spaced(&pieces));
        let is_one_piece = match items {
            [Item::Term(_)] => true,
            [Item::Choice(sequences)] => sequences.len() != 1,
            [Item::Named(named)] => pieces == [word(&named.name)],
            _ => false,
        };
        if is_one_piece && self.is_no_symbol("*") && self.is_no_symbol(starred.trim_start_matches('!')) {
            return starred;
        }
        format!("({})*", spaced(&pieces))
    }

    fn is_no_symbol(&self, text: &str) -> bool {
        self.alphabet.symbol(text).is_none()
    }

    pub fn term(&self, term: &Term) -> String {
        let variables = term.variables.iter().map(|&each| variable(self.alphabet, each));
        let nodes = term.nodes.iter().map(|node| format!("{}{}", node.letter, word(&node.name)));
        let variables: Vec<String> = variables.chain(nodes).collect();
        let plain = match &variables[..] {
            [] => self.set(&term.slot),
            _ => format!("[{}]", [self.inside_bundle(&term.slot), variables].concat().join(" ")),
        };
        term.index.map_or_else(|| plain.clone(), |index| self.indexed(&plain, index))
    }

    /// No name holds a subscript, so one reads back whatever classes there are.
    pub fn indexed(&self, slot: &str, index: u8) -> String {
        let subscript = pattern::subscript(index).to_string();
        let whole = format!("{slot}{subscript}");
        match (self.is_no_symbol(&subscript), self.is_no_symbol(whole.trim_start_matches('!'))) {
            (true, true) => whole,
            (true, false) => format!("{{{slot}}}{subscript}"),
            (false, _) => format!("{{{slot}}}{index}"),
        }
    }

    /// A slot of a chain, which is a structure too and so must tell a class from a bundle.
    pub fn slot(&self, slot: &Slot) -> String {
        self.as_written(slot).unwrap_or_else(|| slot::slot(self.alphabet, slot))
    }

    /// A slot where only its symbols and their order matter, as in a rule or after `on`.
    pub fn set(&self, slot: &Slot) -> String {
        match (self.as_written(slot), slot.form()) {
            (Some(written), _) => written,
            (None, SlotForm::Symbol(only)) if is_bare_hyphen(self.alphabet.spelling(*only)) => {
                self.alphabet.spelling(*only).to_owned()
            }
            (None, SlotForm::Symbol(_) | SlotForm::Bundle(_)) => slot::slot(self.alphabet, slot),
            (None, SlotForm::Class) => self.spelled_out(slot),
        }
    }

    fn spelled_out(&self, class: &Slot) -> String {
        class.listed().map_or_else(|| tier(self.alphabet, class.symbols()), |members| self.list(members))
    }

    fn as_written(&self, slot: &Slot) -> Option<String> {
        Some(match slot.written()? {
            Written::Name(name, _) => self.keeps_class(name, slot).then(|| word(name))?,
            Written::Not(inner) => format!("!{}", self.set(inner)),
            Written::List(members) => self.list(members),
            Written::Narrowed(..) => format!("[{}]", self.inside_bundle(slot).join(" ")),
        })
    }

    fn list(&self, members: &[Slot]) -> String {
        format!("{{{}}}", members.iter().map(|member| self.set(member)).collect::<Vec<_>>().join(" "))
    }

    /// The classes and labels that say a slot between square brackets.
    pub fn inside_bundle(&self, slot: &Slot) -> Vec<String> {
        let (classes, labels) = match (slot.written(), slot.form()) {
            (Some(Written::Narrowed(classes, labels)), _) => (&classes[..], &labels[..]),
            (_, SlotForm::Bundle(labels)) => (&[][..], &labels[..]),
            _ => return vec![self.class_in_bundle(slot)],
        };
        let meaning_the_same = |&theirs: &Label| {
            let ours = self.alphabet.label_from(slot.alphabet(), theirs)?;
            (self.alphabet.having(ours) == slot.alphabet().having(theirs)).then(|| label(self.alphabet, ours))
        };
        match labels.iter().map(meaning_the_same).collect::<Option<Vec<_>>>() {
            Some(labels) => classes.iter().map(|class| self.class_in_bundle(class)).chain(labels).collect(),
            None => vec![slot::class(self.alphabet, slot.symbols())],
        }
    }

    /// A class by its name, unless that would read as a feature or a variable, and otherwise in braces.
    pub fn class_in_bundle(&self, class: &Slot) -> String {
        let reads_as_label = |name: &str| {
            let after_letter = name.strip_prefix(|letter| ('α'..='ω').contains(&letter));
            let is_feature = |name| self.alphabet.feature(name).is_some() || self.alphabet.node(name).is_some();
            is_feature(name) || after_letter.is_some_and(is_feature)
        };
        match (class.name(), class.form()) {
            (Some(name), _) if !reads_as_label(name) && self.keeps_class(name, class) => name.to_owned(),
            (_, SlotForm::Symbol(only)) => format!("{{{}}}", symbol(self.alphabet, *only)),
            _ => match self.spelled_out(class) {
                list if list.starts_with('{') => list,
                other => format!("{{{other}}}"),
            },
        }
    }

    fn keeps_class(&self, name: &str, class: &Slot) -> bool {
        let members =
            |slot: &Slot| slot.listed().map(|all| all.iter().map(|it| it.symbols().clone()).collect::<Vec<_>>());
        let is_same = |value: &Value| {
            matches!(value, Value::Class(now) if now.alphabet().has_same_symbols(self.alphabet)
                && now.symbols() == class.symbols()
                && members(now) == members(class))
        };
        self.is_no_symbol(name) && self.vocabulary.keeps(name, is_same)
    }

    pub(super) fn keeps_pattern(&self, named: &NamedPattern) -> bool {
        let plain = Writer { vocabulary: &Vocabulary::default(), ..*self };
        let is_same = |value: &Value| {
            let now = value.as_regular().filter(|now| now.alphabet().has_same_symbols(self.alphabet));
            let now = now.and_then(|now| pattern::named(&named.name, now.items().to_vec(), &Watch::default()).ok());
            now.is_some_and(|now| plain.items(now.meaning()) == plain.items(named.meaning()))
        };
        self.is_no_symbol(&named.name) && self.vocabulary.keeps(&named.name, is_same)
    }

    /// Whether the variables of these items mean the same under the writer's table.
    pub(super) fn reads_variables_of(&self, items: &[Item]) -> bool {
        let has_variables = |term: &&Term| !term.variables.is_empty() || !term.nodes.is_empty();
        let mut with_variables = pattern::terms(items).into_iter().filter(has_variables);
        with_variables.all(|term| {
            let has_node = |node: &pattern::NodeVariable| {
                self.alphabet.node(&node.name).is_some_and(|ours| ours.features[..] == node.features[..])
            };
            let theirs = term.slot.alphabet();
            let is_numbered_alike = |feature| theirs.feature(self.alphabet.feature_name(feature)) == Some(feature);
            **theirs == *self.alphabet
                && self.alphabet.features().all(is_numbered_alike)
                && term.nodes.iter().all(has_node)
        })
    }
}

/// A last `-` needs its backticks only before a `>`.
fn is_bare_hyphen(spelling: &str) -> bool {
    spelling.ends_with('-') && is_bare_word(spelling)
}

pub(super) fn spaced(pieces: &[String]) -> String {
    if pieces.is_empty() { "∅".to_owned() } else { pieces.join(" ") }
}

fn in_angles(pieces: &[String]) -> String {
    let inside = spaced(pieces);
    // These would fuse into `<=` and `->`.
    let before = if inside.starts_with('=') { " " } else { "" };
    let after = if inside.ends_with('-') { " " } else { "" };
    format!("<{before}{inside}{after}>")
}
