//! What each statement does.

use super::evaluate::Evaluator;
use super::{Session, Sink};
use crate::check::{check_formula, check_pairs, expect_data};
use crate::syntax::tree::{Declaration, Expression, Name, Statement};
use crate::syntax::{Source, Spanned, abridged};
use crate::value::source::Vocabulary;
use crate::value::{Checked, Collection, Context, FromValue, Learner, Outcome, Value};
use crate::{Error, Result};
use std::sync::Arc;

/// Checks a formula or function against data; `title` heads the report.
pub fn check(title: &str, subject: &Value, data: &Value, context: &Context) -> Result<Checked> {
    let context = context.meeting([subject, data])?;
    let collection = Collection::from_value(data, &context)?;
    expect_data(&collection)?;
    match subject.plain() {
        Value::Function(function) => check_pairs(title, function, &*data.pairs(&context)?, &context.watch),
        _ if matches!(data, Value::Text(_)) => check_formula(
            title,
            &FromValue::from_value(subject, &context)?,
            &Collection::Corpus(data.words(&context)?),
            &context,
        ),
        _ => check_formula(title, &FromValue::from_value(subject, &context)?, &collection, &context),
    }
}

impl Session {
    /// Runs one statement of a script.
    pub fn execute(&mut self, statement: &Spanned<Statement>, source: &Source, sink: Sink<'_>) -> Result<()> {
        let outcome = self.context.watch.check().and_then(|()| self.outcome_of(&statement.node, source, sink));
        match outcome.map_err(|error| source.blame(&statement.span, error))? {
            Some(outcome) => sink(outcome, &source.place(&statement.span)),
            None => Ok(()),
        }
    }

    fn outcome_of(&mut self, statement: &Statement, source: &Source, sink: Sink<'_>) -> Result<Option<Outcome>> {
        let evaluator = Evaluator::new(self, source);
        let written = |expression: &Expression| abridged(source.slice(&expression.span));
        Ok(match statement {
            Statement::Print(expression) => {
                let value = match evaluator.value(expression)? {
                    Value::Collection(items) => Value::Collection(items.distinct_words(&self.context)),
                    other => other,
                };
                let vocabulary = Vocabulary::for_printing(&value, &self.names);
                Some(Outcome::Printed(value, vocabulary))
            }
            Statement::Assert(claim) => {
                let verdict = evaluator.value(claim)?;
                let holds: bool = evaluator.read(&verdict, claim, &self.context)?;
                (!holds).then(|| Outcome::Refuted { claim: written(claim), reason: verdict.reason().cloned() })
            }
            Statement::Check { subject, data } => {
                let title = format!("check {} against {}", written(subject), written(data));
                Some(Outcome::Checked(check(
                    &title,
                    &evaluator.value(subject)?,
                    &evaluator.value(data)?,
                    &self.context,
                )?))
            }
            Statement::Learn { name, learner, data } => {
                let values = [evaluator.value(learner)?, evaluator.value(data)?];
                let learner: Arc<dyn Learner> = evaluator.read(&values[0], learner, &self.context)?;
                let learned = learner.learn(values[1].plain(), &self.context.meeting(&values)?)?;
                self.define(&name.node, learned.value.clone().named(&name.node));
                Some(Outcome::Learned { name: name.node.clone(), learned })
            }
            Statement::Declare { kind, name, value } => {
                let value = self.declared(*kind, name, value, source)?;
                if let (Declaration::Alphabet | Declaration::Features, Value::Alphabet(alphabet)) = (kind, &value) {
                    self.context.alphabet = Some(alphabet.clone());
                }
                self.define(&name.node, value);
                None
            }
            Statement::Use(name) => {
                let help = "`use` takes an alphabet that you declared, or `stress`, `letters`, `dna`, `arpabet` or `plain_arpabet`";
                let builtin = || crate::alphabet::builtin(&name.node);
                self.context.alphabet = Some(match self.names.get(&name.node) {
                    Some(Value::Alphabet(alphabet)) => alphabet.clone(),
                    _ => builtin().ok_or_else(|| {
                        source.error(&name.span, format!("there is no alphabet `{}`", name.node), help)
                    })?,
                });
                None
            }
            Statement::Node(node) => {
                self.declare_node(node, source)?;
                None
            }
            Statement::Import(path) => {
                self.import(&self.context.folder.join(&path.node), sink)?;
                None
            }
        })
    }

    /// The value that a declaration names, as the kind that its keyword asks for.
    fn declared(&self, kind: Declaration, name: &Name, expression: &Expression, source: &Source) -> Result<Value> {
        let evaluator = Evaluator::new(self, source);
        let context = &self.context;
        let value = evaluator.value(expression)?;
        let value = match kind {
            Declaration::Alphabet | Declaration::Features => {
                Value::Alphabet(evaluator.read(&value, expression, context)?)
            }
            Declaration::Class if context.alphabet()?.symbol(&name.node).is_some() => {
                let error =
                    Error::new(format!("`{}` is a symbol, so a class of that name could never be used", name.node));
                return Err(source.blame(&name.span, error.with_help("choose another name")));
            }
            Declaration::Signature => Value::Signature(Arc::new(evaluator.read(&value, expression, context)?)),
            Declaration::Structure => Value::Structure(evaluator.read(&value, expression, context)?),
            Declaration::Formula => Value::Formula(evaluator.read(&value, expression, context)?),
            Declaration::Pattern => Value::Formula(evaluator.scope.declared_pattern(name, &value, &expression.span)?),
            Declaration::Rule => Value::Function(evaluator.read(&value, expression, context)?),
            Declaration::Weights => Value::Weights(evaluator.read(&value, expression, context)?),
            Declaration::Let => return Ok(value.named_by_let(&name.node)),
            Declaration::Class | Declaration::Predicate => value,
        };
        Ok(value.named(&name.node))
    }
}
