//! The logic inside sentences and predicates, in LaTeX's mathematics. It reads as it would be typed.

use super::text::escaped;
use crate::Result;
use crate::alphabet::{Slot, SlotForm};
use crate::automaton::Connective;
use crate::formula::Formula;
use crate::formula::sentence::{Claim, Predicate, Quantifier, Relation, Shape, Variable};
use crate::report::picture::classes;
use crate::structure::Link;
use crate::value::source;

/// How the parts that a sentence shares with other formulas are written.
pub struct ClaimWriter<'a> {
    pub slot: &'a dyn Fn(&Slot) -> String,
    pub operand: &'a dyn Fn(&Formula) -> Result<String>,
}

/// `x1` and `x_1` are both x with a subscript.
fn variable(variable: &Variable) -> String {
    let name = variable.name();
    let digits_start = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    let (stem, subscript) = name.split_once('_').unwrap_or(name.split_at(digits_start));
    let is_letter = stem.len() == 1 && stem.starts_with(|letter: char| letter.is_ascii_alphabetic());
    match subscript {
        _ if !is_letter => format!("\\textit{{{}}}", escaped(name)),
        "" => stem.to_owned(),
        _ => format!("{stem}_{{\\text{{{}}}}}", escaped(subscript)),
    }
}

fn listed(variables: &[Variable]) -> String {
    variables.iter().map(variable).collect::<Vec<_>>().join(",\\allowbreak ")
}

fn applied(name: &str, variables: &[Variable]) -> String {
    format!("\\text{{{}}}({})", escaped(name), listed(variables))
}

fn infix([left, right]: &[Variable; 2], sign: &str) -> String {
    format!("{{{} {sign} {}}}", variable(left), variable(right))
}

impl ClaimWriter<'_> {
    /// `and_further` is one more conjunct for the body of a quantifier.
    pub fn claim(&self, claim: &Claim, and_further: &str) -> Result<String> {
        Ok(match claim.shape() {
            Shape::Related(Relation::Link(link), pair) if let Some(pair) = pair.as_array() => {
                infix(pair, if *link == Link::Successor { "\\triangleleft" } else { "<" })
            }
            Shape::Related(Relation::Link(link), variables) => applied(link.name(), variables),
            Shape::Related(Relation::Own { name, .. }, variables) => applied(name, variables),
            Shape::Related(Relation::Slot(slot), variables) => self.of_slot(slot, variables),
            Shape::Call(predicate, variables) => applied(&predicate.name, variables),
            Shape::Equal(pair) => infix(pair, "="),
            Shape::Member(pair) => infix(pair, "\\in"),
            Shape::Closed(closed) => closed.as_formula().map(self.operand).transpose()?.unwrap_or_default(),
            Shape::Not(inner) => match inner.shape() {
                Shape::Equal(pair) => infix(pair, "\\neq"),
                Shape::Member(pair) => infix(pair, "\\notin"),
                Shape::Related(Relation::Link(_), _) => format!("\\neg ({})", self.claim(inner, "")?),
                _ => format!("\\neg {}", self.operand(inner)?),
            },
            Shape::Joined(Connective::Or, operands) if operands.is_empty() => "\\bot".to_owned(),
            Shape::Joined(_, operands) if operands.is_empty() => "\\top".to_owned(),
            Shape::Joined(connective, operands) => {
                let sign = match connective {
                    Connective::And => " \\land ",
                    Connective::Or => " \\lor ",
                    Connective::Implies => " \\rightarrow ",
                    Connective::Iff => " \\leftrightarrow ",
                };
                operands.iter().map(|operand| self.operand(operand)).collect::<Result<Vec<_>>>()?.join(sign)
            }
            Shape::Quantified(quantifier, variables, body) => {
                let sign = if *quantifier == Quantifier::Exists { "\\exists" } else { "\\forall" };
                format!("{sign} {}\\, \\bigl({}{and_further}\\bigr)", listed(variables), self.claim(body, "")?)
            }
        })
    }

    /// Readers of a paper know no order of connectives, so each gets brackets.
    fn operand(&self, claim: &Claim) -> Result<String> {
        let is_compound = matches!(claim.shape(), Shape::Joined(_, operands) if operands.len() > 1);
        self.claim(claim, "").map(|inner| if is_compound { format!("({inner})") } else { inner })
    }

    fn of_slot(&self, slot: &Slot, variables: &[Variable]) -> String {
        let alphabet = slot.alphabet();
        let is_hidden = |label| alphabet.symbol(&source::label(alphabet, label)).is_some();
        match (slot.name(), slot.form()) {
            (Some(name), _) => applied(name, variables),
            (_, SlotForm::Bundle(labels)) if labels.len() == 1 && !is_hidden(labels[0]) => {
                applied(&classes::label(alphabet, labels[0]), variables)
            }
            _ => format!("{}({})", (self.slot)(slot), listed(variables)),
        }
    }

    pub fn definition(&self, predicate: &Predicate) -> Result<String> {
        let head = applied(&predicate.name, &predicate.parameters);
        Ok(format!("{head} \\stackrel{{\\text{{def}}}}{{=}} {}", self.claim(&predicate.body, "")?))
    }

    /// A line for each predicate that these claims use.
    pub fn definitions<'c>(&self, claims: impl Iterator<Item = &'c Claim>) -> Result<Vec<String>> {
        let mut lines = indexmap::IndexSet::new();
        for shape in claims.flat_map(Claim::shapes) {
            if let Shape::Call(predicate, _) = shape {
                lines.insert(self.definition(predicate)?);
            }
        }
        Ok(lines.into_iter().collect())
    }
}
