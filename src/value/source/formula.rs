//! Formulas, with only the brackets that they need.

use super::guests::Guests;
use super::pattern::Writer;
use super::sentence::ClaimPrinter;
use super::structure::{Over, structure_over};
use super::vocabulary::Vocabulary;
use crate::Watch;
use crate::alphabet::Alphabet;
use crate::formula::sentence::{Claim, Predicate, Variable};
use crate::formula::{Atom, Domain, Formula, Node, RegularPattern};
use crate::pattern::{self, Item};
use crate::phrase::counted;

/// A conjunction longer than this gets a line for each part.
const LINE: usize = 80;
/// A formula of more literals than this is not tried on one line.
const FEW_LITERALS: u64 = 19;

/// How tightly a formula binds. A tier or a sentence comes last: it is bracketed inside any connective.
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
    vocabulary: &'a Vocabulary,
    /// The whole formula, which is never printed as just its own name.
    whole: &'a Formula,
    over: Over<'a>,
    /// None in a report, which need not read back.
    guests: Option<&'a Guests>,
    text: String,
}

impl<'a> Printer<'a> {
    fn new(formula: &'a Formula, vocabulary: &'a Vocabulary, over: Over<'a>, guests: Option<&'a Guests>) -> Self {
        let alphabet = formula.domain().alphabet().map(AsRef::as_ref);
        Self { alphabet, vocabulary, whole: formula.unnamed(), over, guests, text: String::new() }
    }

    /// `own` is the alphabet of what is written.
    fn writer<'w>(&'w self, own: &'w Alphabet) -> Writer<'w> {
        Writer { alphabet: self.alphabet.unwrap_or(own), vocabulary: self.vocabulary }
    }

    fn regular(&self, regular: &RegularPattern) -> String {
        let (table, items) = (regular.alphabet(), regular.items());
        let writer = self.writer(table);
        let is_whole = self.whole.as_atom().and_then(Atom::as_regular).is_some_and(|it| std::ptr::eq(&**it, regular));
        if let Some(name) = regular.name().filter(|_| !is_whole)
            && pattern::named(name, items.to_vec(), &Watch::default()).is_ok_and(|named| writer.keeps_pattern(&named))
        {
            return name.to_owned();
        }
        if let Some(chain) = regular.chain().filter(|_| !items.iter().any(|item| matches!(item, Item::Named(_)))) {
            return writer.chain(chain);
        }
        if writer.reads_variables_of(items) {
            return writer.pattern(items);
        }
        let source = Writer { alphabet: table, ..writer }.pattern(items);
        self.guests.map_or_else(|| source.clone(), |guests| guests.guest(table, source.clone()))
    }

    fn claim(&self, claim: &Claim, free: &[Variable]) -> String {
        let operand = |inner: &Formula| {
            let mut printer = Printer { text: String::new(), ..*self };
            printer.write(inner, Binding::Not);
            printer.text
        };
        let domains = [self.whole.domain(), claim.domain()];
        let printer = ClaimPrinter {
            vocabulary: self.vocabulary,
            slot: &|slot| self.writer(slot.alphabet()).slot(slot),
            operand: &operand,
            is_only_about_words: domains.iter().any(|domain| matches!(domain, Domain::Words(_))),
        };
        printer.source(claim, free)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn atom(&self, atom: &Atom) -> String {
        match atom {
            Atom::Pattern(slots) => self.writer(slots.alphabet()).chain(slots),
            Atom::Regular(regular) => self.regular(regular),
            Atom::Structure(shape) => {
                let source = structure_over(shape, self.over);
                match self.guests {
                    Some(guests) => guests.source_or_name(shape.alphabet(), source),
                    None => source,
                }
            }
            Atom::Sentence(sentence) => self.claim(sentence.claim(), &[]),
            Atom::Automaton(automaton, Some(call)) if let Some(guests) = self.guests => {
                guests.source_or_name(Some(automaton.alphabet()), call.to_string())
            }
            Atom::Automaton(_, Some(call)) if call.chars().count() <= LINE => call.to_string(),
            Atom::Automaton(automaton, _) => {
                let live = automaton.state_count() - usize::from(automaton.dead_state().is_some());
                format!("‹an automaton of {}›", counted(live, "state"))
            }
        }
    }

    fn write(&mut self, formula: &Formula, least: Binding) {
        let node = formula.unnamed().node();
        let binding = match node {
            Node::On(..) | Node::Atom(Atom::Sentence(_)) => Binding::Tier,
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
                self.text.push_str(&self.writer(slot.alphabet()).set(slot));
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
                self.text.push_str(&self.writer(slot.alphabet()).set(slot));
            }
            _ => self.write(formula, Binding::Tier),
        }
    }

    fn fits_on_a_line(&self, formula: &Formula) -> bool {
        Printer::new(formula, self.vocabulary, self.over, None).line(formula).chars().count() <= LINE
    }
}

/// A formula on one line, with its inner names written out.
pub fn formula(formula: &Formula) -> String {
    Printer::new(formula, &Vocabulary::default(), Over::Relations, None).line(formula)
}

/// A formula as a report cites it: on one line, with classes by their names and without signatures.
pub fn citation(formula: &Formula) -> String {
    Printer::new(formula, &Vocabulary::as_written(), Over::Unsaid, None).line(formula)
}

/// The statement that declares a predicate under this name.
pub(super) fn predicate(name: &str, predicate: &Predicate, guests: &Guests) -> String {
    let Predicate { parameters, body, .. } = predicate;
    let no_formula = Formula::all(Vec::new());
    let printer = Printer::new(&no_formula, guests.vocabulary(), Over::Relations, Some(guests));
    let printer = Printer { alphabet: body.domain().alphabet().map(AsRef::as_ref), ..printer };
    format!("formula {name}({}) = {}", Variable::list(parameters), printer.claim(body, parameters))
}

pub(super) fn formula_lines(formula: &Formula, over: Over<'_>, guests: &Guests) -> String {
    let mut printer = Printer::new(formula, guests.vocabulary(), over, Some(guests));
    printer.write_lines(formula);
    printer.text
}
