//! Formulas, with only the brackets that they need.

use super::guests::Guests;
use super::pattern::chain;
use super::slot::{slot, tier};
use super::structure::{Over, structure_over};
use crate::alphabet::{Alphabet, Slot};
use crate::formula::{Atom, Formula, Node};
use crate::phrase::counted;

/// A conjunction longer than this gets a line for each part.
const LINE: usize = 80;
/// A formula of more literals than this is not tried on one line.
const FEW_LITERALS: u64 = 19;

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
    /// None in a report, which need not read back.
    guests: Option<&'a Guests>,
    text: String,
}

impl<'a> Printer<'a> {
    fn new(formula: &'a Formula, over: Over<'a>, guests: Option<&'a Guests>) -> Self {
        let alphabet = formula.domain().alphabet().map(AsRef::as_ref);
        Self { alphabet, cites_classes: false, over, guests, text: String::new() }
    }

    fn slot(&self, each: &Slot, spelled_out: impl Fn(&Alphabet) -> String) -> String {
        let name = each.name().filter(|_| self.cites_classes);
        name.map_or_else(|| spelled_out(self.alphabet.unwrap_or(each.alphabet())), str::to_owned)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn atom(&self, atom: &Atom) -> String {
        match atom {
            Atom::Pattern(slots) => chain(slots, |each| self.slot(each, |alphabet| slot(alphabet, each))),
            Atom::Structure(shape) => {
                let source = structure_over(shape, self.over);
                match self.guests {
                    Some(guests) => guests.source_or_name(shape.alphabet(), source),
                    None => source,
                }
            }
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

    fn line(mut self, formula: &Formula) -> String {
        self.write(formula, Binding::Tier);
        self.text
    }

    /// One line if that is short, and otherwise a line for each operand.
    fn write_lines(&mut self, formula: &Formula) {
        let is_short = formula.literal_count() <= FEW_LITERALS && self.fits_on_a_line(formula);
        match formula.unnamed().node() {
            Node::And(parts) if !is_short => self.join(parts.iter(), "\n  and ", Binding::And),
            Node::Or(parts) if !is_short => self.join(parts.iter(), "\n  or ", Binding::Or),
            // A learned grammar on a tier is one long conjunction too.
            Node::On(inner, slot) if !is_short && matches!(inner.unnamed().node(), Node::And(_)) => {
                self.text.push('(');
                self.write_lines(inner);
                self.text.push_str(") on ");
                self.text.push_str(&tier(self.alphabet.unwrap_or(slot.alphabet()), slot.symbols()));
            }
            _ => self.write(formula, Binding::Tier),
        }
    }

    fn fits_on_a_line(&self, formula: &Formula) -> bool {
        Printer::new(formula, self.over, None).line(formula).chars().count() <= LINE
    }
}

/// A formula on one line, with its inner names written out.
pub fn formula(formula: &Formula) -> String {
    Printer::new(formula, Over::Relations, None).line(formula)
}

/// A formula as a report cites it: on one line, with classes by their names and without signatures.
pub fn citation(formula: &Formula) -> String {
    Printer { cites_classes: true, ..Printer::new(formula, Over::Unsaid, None) }.line(formula)
}

pub(super) fn formula_lines(formula: &Formula, over: Over<'_>, guests: &Guests) -> String {
    let mut printer = Printer::new(formula, over, Some(guests));
    printer.write_lines(formula);
    printer.text
}
