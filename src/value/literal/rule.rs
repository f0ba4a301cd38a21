//! Rewrite rules.

use super::Scope;
use super::pattern::Place;
use crate::alphabet::{Sign, Slot};
use crate::function::{Boundary, Change, Context, Direction, Rule, RuleParts, Setting, Term, Variable};
use crate::pattern::{self, Item};
use crate::syntax::tree::{self, Mark, Piece, Pieces, Rewrite};
use crate::syntax::{Span, Spanned};
use crate::value::source;
use crate::{Error, Result};

fn variable(pattern::Variable { letter, feature, opposite }: pattern::Variable) -> Variable {
    Variable { letter, feature, opposite }
}

impl Scope<'_> {
    pub fn rule(&self, rewrite: &Rewrite, span: &Span) -> Result<Rule> {
        let alphabet = self.alphabet(span)?;
        if rewrite.environments.len() > 1 || !rewrite.exceptions.is_empty() || rewrite.optional.is_some() {
            return Err(self.too_much(span));
        }
        let target = self.items(&rewrite.target.node, Place::Target)?;
        let environment = rewrite.environments.first().map(|environment| &environment.node);
        let parts = RuleParts {
            target: (!target.is_empty()).then(|| self.term(&target, &rewrite.target.span)).transpose()?,
            result: self.change(&rewrite.result)?,
            left: self.rule_context(environment.map_or(&[], |it| &it.left), Place::Left, span)?,
            right: self.rule_context(environment.map_or(&[], |it| &it.right), Place::Right, span)?,
            tier: rewrite.tier.as_ref().map(|tier| self.slot(tier)).transpose()?,
            direction: rewrite.direction.map(|direction| match direction {
                tree::Direction::Rightward => Direction::Rightward,
                tree::Direction::Leftward => Direction::Leftward,
            }),
        };
        self.at(span, Rule::new(alphabet, parts))
    }

    fn too_much(&self, span: &Span) -> Error {
        self.source.error(span, "a rule rewrites one symbol as one symbol", "join several changes with `then`")
    }

    fn term(&self, items: &[Item], span: &Span) -> Result<Term> {
        match items {
            [Item::Term(term)] if term.index.is_none() && term.nodes.is_empty() => {
                Ok(Term { slot: term.slot.clone(), variables: term.variables.iter().copied().map(variable).collect() })
            }
            _ => Err(self.too_much(span)),
        }
    }

    fn change(&self, result: &Spanned<Pieces>) -> Result<Change> {
        match &result.node[..] {
            [] => return Ok(Change::Delete),
            [Spanned { node: Piece::Slot(Spanned { node: tree::Slot::Bundle(labels), .. }), .. }] => {
                return labels.iter().map(|label| self.setting(label)).collect::<Result<_>>().map(Change::Labels);
            }
            _ => {}
        }
        let slot = self.term(&self.items(&result.node, Place::Target)?, &result.span)?.slot;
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
        if let Some(found) = self.variable(label)? {
            return Ok(Setting::Variable(variable(found)));
        }
        let sign = match label.node.mark {
            Mark::Bare => Some(Sign::Plus),
            Mark::Signed(sign) => Some(sign),
            Mark::Zero => None,
        };
        Ok(Setting::Value(self.feature(&label.node.whole_name(), &label.span)?, sign))
    }

    fn rule_context(&self, pieces: &[Spanned<Piece>], place: Place, span: &Span) -> Result<Context> {
        let mut context = Context::default();
        for item in self.items(pieces, place)? {
            match item {
                Item::Boundary(_) => context.boundary = Boundary::Required,
                Item::Choice(sequences) if sequences.iter().all(|sequence| sequence.len() == 1) => {
                    let symbols = sequences.into_iter().flatten().filter(|item| !matches!(item, Item::Boundary(_)));
                    let slots = symbols.map(|item| Ok(self.term(&[item], span)?.slot)).collect::<Result<_>>()?;
                    context.terms.push(Slot::any_of(self.alphabet(span)?, slots).into());
                    context.boundary = Boundary::Alternative;
                }
                other => context.terms.push(self.term(&[other], span)?),
            }
        }
        Ok(context)
    }
}
