//! Building statements: the way in from a script's text.

use super::grammar::{Pair, Parser, Parts, Rule, name, span_of};
use super::source::{Source, Spanned};
use super::tree::{Declaration, Form, Statement};
use super::{expected, literal, structure};
use crate::Result;
use pest::Parser as _;

/// A script's statements, or its first syntax error.
pub fn parse(source: &Source) -> Result<Vec<Spanned<Statement>>> {
    let pairs = Parser::parse(Rule::script, &source.text).map_err(|error| expected::explain(source, &error))?;
    let statements = pairs.filter(|pair| !matches!(pair.as_rule(), Rule::EOI | Rule::statement_end));
    statements.map(|pair| Ok(Spanned { span: span_of(&pair), node: source.statement(pair)? })).collect()
}

/// Whether the text stops inside a bracket or after an operator, so that more lines may finish it.
pub fn is_unfinished(text: &str) -> bool {
    let ended = format!("{text}\n");
    Parser::parse(Rule::script, &ended).is_err_and(|error| expected::offset(&error) == ended.len())
}

impl Source {
    fn statement(&self, pair: Pair<'_>) -> Result<Statement> {
        let rule = pair.as_rule();
        if rule == Rule::node {
            return literal::node(pair).map(Statement::Node);
        }
        let mut parts = Parts::of(pair.clone());
        let first = parts.required()?;
        let kind = match rule {
            Rule::predicate => {
                let value = self.expression(pair)?;
                return Ok(Statement::Declare { kind: Declaration::Predicate, name: name(&first), value });
            }
            Rule::print => return Ok(Statement::Print(self.expression(first)?)),
            Rule::assert => return Ok(Statement::Assert(self.expression(first)?)),
            Rule::import => return Ok(Statement::Import(literal::text(&first))),
            Rule::use_alphabet => return Ok(Statement::Use(name(&first))),
            Rule::check => {
                return Ok(Statement::Check {
                    subject: self.expression(first)?,
                    data: self.expression(parts.required()?)?,
                });
            }
            Rule::learn => {
                let learner = self.expression(parts.required()?)?;
                let data = self.expression(parts.required()?)?;
                return Ok(Statement::Learn { name: name(&first), learner, data });
            }
            Rule::alphabet => Declaration::Alphabet,
            Rule::features => Declaration::Features,
            Rule::class => Declaration::Class,
            Rule::signature => Declaration::Signature,
            Rule::structure => Declaration::Structure,
            Rule::formula => Declaration::Formula,
            Rule::named_pattern => Declaration::Pattern,
            Rule::function => Declaration::Rule,
            Rule::weights => Declaration::Weights,
            _ => Declaration::Let,
        };
        let signature = parts.optional(Rule::over).map(structure::over).transpose()?;
        let mut value = self.expression(parts.required()?)?;
        if let Form::Structure { over: unstated @ None, .. } = &mut value.node {
            *unstated = signature;
        }
        Ok(Statement::Declare { kind, name: name(&first), value })
    }
}
