//! Changing a feature table: `table + { … }`, and `node`.

use super::Session;
use super::evaluate::Evaluator;
use crate::Result;
use crate::alphabet::{Alphabet, Sign};
use crate::syntax::Source;
use crate::syntax::tree::{Expression, Form, Node, TableEntry};
use crate::value::Value;
use std::sync::Arc;

impl Evaluator<'_> {
    /// The table with each further term of a sum added to it.
    pub(super) fn table_sum(&self, first: &Arc<Alphabet>, terms: &[(Sign, Expression)]) -> Result<Value> {
        let mut table = first.clone();
        for (sign, term) in terms {
            self.scope.context.watch.check()?;
            table = match (sign, &term.node) {
                (Sign::Minus, _) => {
                    let help = "`0voice` in an added row takes a value away, and `table(…)` has `only` and `without`";
                    return Err(self.scope.source.error(&term.span, "nothing can be subtracted from a table", help));
                }
                // As a table of its own, `{ a: 0tense }` would no longer say which value to take away.
                (Sign::Plus, Form::Rows(entries)) => self.scope.changed_table((&*table).into(), entries)?,
                (Sign::Plus, _) => {
                    let other: Arc<Alphabet> = self.read(&self.value(term)?, term, self.scope.context)?;
                    self.scope.at(&term.span, table.plus(&other))?
                }
            };
        }
        Ok(Value::Alphabet(table))
    }
}

impl Session {
    /// Adds a node to the current table, under each of its names too.
    pub(super) fn declare_node(&mut self, node: &Node, source: &Source) -> Result<()> {
        let before = self.context.alphabet()?.clone();
        let entries = [TableEntry::Node(node.clone())];
        let after = Evaluator::new(self, source).scope.changed_table((&*before).into(), &entries)?;
        for value in self.names.values_mut() {
            if let Value::Alphabet(table) = value
                && Arc::ptr_eq(table, &before)
            {
                *table = after.clone();
            }
        }
        self.context.alphabet = Some(after);
        Ok(())
    }
}
