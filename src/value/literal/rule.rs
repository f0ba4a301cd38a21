//! Rewrite rules.

use super::Scope;
use crate::Result;
use crate::alphabet::{Sign, Slot};
use crate::function::{Boundary, Change, Context, Direction, Rule, RuleParts, Setting, Term, Variable};
use crate::syntax::tree::{self, Mark, Position, Rewrite};
use crate::syntax::{Span, Spanned};
use crate::value::source;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

impl Scope<'_> {
    pub fn rule(&self, rewrite: &Rewrite, span: &Span) -> Result<Rule> {
        let alphabet = self.alphabet(span)?;
        let parts = RuleParts {
            target: rewrite.target.as_ref().map(|target| self.term(target)).transpose()?,
            result: rewrite.result.as_ref().map_or(Ok(Change::Delete), |result| self.change(result))?,
            left: self.rule_context(&rewrite.left, Side::Left)?,
            right: self.rule_context(&rewrite.right, Side::Right)?,
            tier: rewrite.tier.as_ref().map(|tier| self.slot(tier)).transpose()?,
            direction: rewrite.direction.map(|direction| match direction {
                tree::Direction::Rightward => Direction::Rightward,
                tree::Direction::Leftward => Direction::Leftward,
            }),
        };
        self.at(span, Rule::new(alphabet, parts))
    }

    /// The variable that a label is, unless its Greek letter is part of a feature's name.
    fn variable(&self, Spanned { node: label, span }: &Spanned<tree::Label>) -> Result<Option<Variable>> {
        let alphabet = self.alphabet(span)?;
        let Some(letter) = label.variable.filter(|_| alphabet.feature(&label.whole_name()).is_none()) else {
            return Ok(None);
        };
        if label.mark == Mark::Zero {
            let help = format!("write `{}` or `0{}`", label.whole_name(), label.feature);
            return Err(self.source.error(span, "a variable stands for `+` or `-`, so it takes no `0`", help));
        }
        let feature = self.feature(&label.feature, span)?;
        Ok(Some(Variable { letter, feature, opposite: label.mark == Mark::Signed(Sign::Minus) }))
    }

    /// A slot, with help for the notations of other traditions.
    fn rule_slot(&self, slot: &Spanned<tree::Slot>) -> Result<Slot> {
        self.slot(slot).map_err(|error| {
            let tree::Slot::Word(word) = &slot.node else { return error };
            let is_slot = |stem: &str| {
                self.slot(&Spanned { node: tree::Slot::Word(stem.to_owned()), span: slot.span.clone() }).is_ok()
            };
            if ["0", "Ø", "ø", "ε", "λ"].contains(&word.as_str()) {
                error.with_help("nothing is written `∅` or `()`")
            } else if word.strip_suffix(['*', '+', '0', '₀']).is_some_and(is_slot) {
                error.with_help(
                    "a slot is one symbol; to skip any number, read the context on a tier: `a -> e / i _ on V`",
                )
            } else {
                error
            }
        })
    }

    fn term(&self, slot: &Spanned<tree::Slot>) -> Result<Term> {
        let tree::Slot::Bundle(written) = &slot.node else {
            self.expect_no_variables(slot)?;
            return Ok(self.rule_slot(slot)?.into());
        };
        let mut labels = Vec::new();
        let mut variables = Vec::new();
        for label in written {
            match self.variable(label)? {
                Some(variable) => variables.push(variable),
                None => labels.push(self.label(label)?),
            }
        }
        Ok(Term { slot: self.bundle(labels, &slot.span)?, variables })
    }

    fn expect_no_variables(&self, slot: &Spanned<tree::Slot>) -> Result<()> {
        match &slot.node {
            tree::Slot::Word(_) | tree::Slot::Boundary(_) => Ok(()),
            tree::Slot::Not(inner) => self.expect_no_variables(inner),
            tree::Slot::Sum(terms) => terms.iter().try_for_each(|(_, term)| self.expect_no_variables(term)),
            tree::Slot::Bundle(labels) => labels.iter().try_for_each(|label| match self.variable(label)? {
                None => Ok(()),
                Some(_) => Err(self.source.error(
                    &label.span,
                    "a variable cannot stand inside `{…}` or after `!`",
                    "use a plain bundle, where `-α` is the opposite of `α`, or write one rule for each choice",
                )),
            }),
        }
    }

    fn change(&self, result: &Spanned<tree::Slot>) -> Result<Change> {
        if let tree::Slot::Bundle(labels) = &result.node {
            return labels.iter().map(|label| self.setting(label)).collect::<Result<_>>().map(Change::Labels);
        }
        let slot = self.rule_slot(result)?;
        match slot.symbols().iter().take(2).collect::<Vec<_>>()[..] {
            [only] => Ok(Change::Symbol(only)),
            _ => Err(self.source.error(
                &result.span,
                format!("a result is one symbol, but this is the class {}", source::slot(slot.alphabet(), &slot)),
                "write a symbol, `∅`, or a bundle of the labels that change, as in `[+voice]`",
            )),
        }
    }

    fn setting(&self, label: &Spanned<tree::Label>) -> Result<Setting> {
        if let Some(variable) = self.variable(label)? {
            return Ok(Setting::Variable(variable));
        }
        let sign = match label.node.mark {
            Mark::Bare => Some(Sign::Plus),
            Mark::Signed(sign) => Some(sign),
            Mark::Zero => None,
        };
        Ok(Setting::Value(self.feature(&label.node.whole_name(), &label.span)?, sign))
    }

    fn rule_context(&self, positions: &[Spanned<Position>], side: Side) -> Result<Context> {
        let mut context = Context::default();
        let outermost = if side == Side::Left { 0 } else { positions.len().saturating_sub(1) };
        for (index, position) in positions.iter().enumerate() {
            let (sign, slot) = without_boundary(&position.node);
            if let Some(sign) = sign {
                self.expect_edge(sign, side, index == outermost, &position.span)?;
                context.boundary = if slot.is_some() { Boundary::Alternative } else { Boundary::Required };
            }
            context.terms.extend(slot.map(|slot| self.term(&slot)).transpose()?);
        }
        Ok(context)
    }

    fn expect_edge(&self, sign: char, side: Side, is_outermost: bool, span: &Span) -> Result<()> {
        if is_outermost && sign != if side == Side::Left { '⋉' } else { '⋊' } {
            return Ok(());
        }
        let message = "the start of a word comes first in the left context, and its end last in the right one";
        Err(self.source.error(span, message, "for example: `/ # C _` or `/ _ C #`"))
    }
}

/// A position as its boundary and the rest: `{C #}` has both.
fn without_boundary(position: &Position) -> (Option<char>, Option<Spanned<tree::Slot>>) {
    let slot = match position {
        Position::Boundary(sign) => return (Some(*sign), None),
        Position::Slot(slot) => slot,
    };
    let sign_of = |(_, term): &(Sign, Spanned<tree::Slot>)| match term.node {
        tree::Slot::Boundary(sign) => Some(sign),
        _ => None,
    };
    match &slot.node {
        tree::Slot::Boundary(sign) => (Some(*sign), None),
        tree::Slot::Sum(terms) if terms.iter().any(|term| sign_of(term).is_some()) => {
            let rest: Vec<_> = terms.iter().filter(|term| sign_of(term).is_none()).cloned().collect();
            let rest = (!rest.is_empty()).then(|| Spanned { node: tree::Slot::Sum(rest), span: slot.span.clone() });
            (terms.iter().find_map(sign_of), rest)
        }
        _ => (None, Some(slot.clone())),
    }
}
