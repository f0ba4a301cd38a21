//! Patterns and formulas, with only the brackets that they need.

use super::structure::{Over, structure_over};
use super::{slot, tier};
use crate::alphabet::{Alphabet, Slot};
use crate::formula::{Atom, Formula, Node};
use crate::phrase::counted;
use crate::structure::{Link, Pattern, Position};

/// A conjunction longer than this gets a line for each part.
const LINE: usize = 80;

pub fn pattern(alphabet: &Alphabet, pattern: &Pattern) -> String {
    chain(pattern, |each| slot(alphabet, each))
}

fn chain(pattern: &Pattern, slot: impl Fn(&Slot) -> String) -> String {
    let mut text = String::from("<");
    for (index, position) in pattern.positions().iter().enumerate() {
        text.push_str(match index.checked_sub(1).map(|before| pattern.links()[before]) {
            None => "",
            Some(Link::Successor) => " ",
            Some(Link::Precedence) => " .. ",
        });
        match position {
            Position::Slot(each) => text.push_str(&slot(each)),
            Position::Start if pattern.links().is_empty() => text.push('⋊'),
            Position::End if pattern.links().is_empty() => text.push('⋉'),
            Position::Start | Position::End => text.push('#'),
        }
    }
    text + ">"
}

/// How tightly a formula binds. A tier comes last: it is bracketed inside any connective.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Tier,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Atom,
}

struct Printer<'a> {
    alphabet: Option<&'a Alphabet>,
    /// Classes go by their names, which reads better but may not read back.
    cites_classes: bool,
    over: Over<'a>,
    text: String,
}

impl Printer<'_> {
    fn slot(&self, each: &Slot, spelled_out: impl Fn(&Alphabet) -> String) -> String {
        let name = each.name().filter(|_| self.cites_classes);
        name.map_or_else(|| spelled_out(self.alphabet.unwrap_or(each.alphabet())), str::to_owned)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn atom(&self, atom: &Atom) -> String {
        match atom {
            Atom::Pattern(slots) => chain(slots, |each| self.slot(each, |alphabet| slot(alphabet, each))),
            Atom::Structure(shape) => structure_over(shape, self.over),
            Atom::Automaton(automaton) => {
                let live = automaton.state_count() - usize::from(automaton.dead_state().is_some());
                format!("‹an automaton of {}›", counted(live, "state"))
            }
        }
    }

    fn write(&mut self, formula: &Formula, least: Binding) {
        let node = formula.unnamed().node();
        let binding = match node {
            Node::On(..) => Binding::Tier,
            Node::Iff(..) => Binding::Iff,
            Node::Implies(..) => Binding::Implies,
            Node::Or(_) => Binding::Or,
            Node::And(_) => Binding::And,
            Node::Not(_) => Binding::Not,
            Node::Constant(_) | Node::Atom(_) | Node::Named(..) => Binding::Atom,
        };
        let (open, close) = if binding < least { ("(", ")") } else { ("", "") };
        self.text.push_str(open);
        match node {
            Node::Constant(truth) => self.text.push_str(if *truth { "true" } else { "false" }),
            Node::Atom(atom) => self.text.push_str(&self.atom(atom)),
            Node::Named(_, inner) => self.write(inner, least),
            Node::Not(inner) => {
                self.text.push_str("not ");
                self.write(inner, Binding::Not);
            }
            Node::On(inner, slot) => {
                self.write(inner, Binding::Atom);
                self.text.push_str(" on ");
                self.text.push_str(&self.slot(slot, |alphabet| tier(alphabet, slot.symbols())));
            }
            Node::And(parts) => self.join(parts.iter(), " and ", Binding::And),
            Node::Or(parts) => self.join(parts.iter(), " or ", Binding::Or),
            Node::Implies(..) => self.join(node.operands(), " implies ", Binding::Or),
            Node::Iff(..) => self.join(node.operands(), " iff ", Binding::Implies),
        }
        self.text.push_str(close);
    }

    fn join<'f>(&mut self, parts: impl Iterator<Item = &'f Formula>, connective: &str, least: Binding) {
        for (index, part) in parts.enumerate() {
            self.text.push_str(if index > 0 { connective } else { "" });
            self.write(part, least);
        }
    }
}

fn printed(formula: &Formula, over: Over<'_>, write: impl FnOnce(&mut Printer<'_>)) -> String {
    let alphabet = formula.domain().alphabet().map(AsRef::as_ref);
    let mut printer = Printer { alphabet, cites_classes: false, over, text: String::new() };
    write(&mut printer);
    printer.text
}

/// A formula on one line, with its inner names written out.
pub fn formula(formula: &Formula) -> String {
    printed(formula, Over::Relations, |printer| printer.write(formula, Binding::Tier))
}

/// A formula as a report cites it: on one line, with classes by their names and without signatures.
pub fn citation(formula: &Formula) -> String {
    printed(formula, Over::Unsaid, |printer| {
        printer.cites_classes = true;
        printer.write(formula, Binding::Tier);
    })
}

/// A formula on one line if it is short, and otherwise with a line for each operand.
pub fn formula_lines(whole: &Formula) -> String {
    lines_over(whole, Over::Relations)
}

pub(super) fn lines_over(whole: &Formula, over: Over<'_>) -> String {
    let line = || printed(whole, over, |printer| printer.write(whole, Binding::Tier));
    let lines = |parts: &[Formula], connective, least| {
        printed(whole, over, |printer| printer.join(parts.iter(), connective, least))
    };
    let is_short = whole.literal_count() < 20 && line().chars().count() <= LINE;
    match whole.unnamed().node() {
        Node::And(parts) if !is_short => lines(parts, "\n  and ", Binding::And),
        Node::Or(parts) if !is_short => lines(parts, "\n  or ", Binding::Or),
        // A learned grammar on a tier is one long conjunction too.
        Node::On(inner, slot) if !is_short && matches!(inner.unnamed().node(), Node::And(_)) => {
            let alphabet = whole.domain().alphabet().unwrap_or(slot.alphabet());
            format!("({}) on {}", lines_over(inner, over), tier(alphabet, slot.symbols()))
        }
        _ => line(),
    }
}
