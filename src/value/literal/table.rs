//! Alphabets and feature tables that are written in a script, whole or as changes to another.

use super::Scope;
use crate::alphabet::{Alphabet, AlphabetBuilder, Relabelling, canonical};
use crate::phrase::{listed, nearest};
use crate::syntax::Span;
use crate::syntax::tree::{Mark, Node, Row, TableEntry, Word};
use crate::{Error, Result};
use rustc_hash::FxHashSet;
use std::sync::Arc;

impl Scope<'_> {
    pub fn symbols(&self, symbols: &[Word], span: &Span) -> Result<Arc<Alphabet>> {
        let row = |symbol: &Word| TableEntry::Row(Row { symbol: symbol.clone(), labels: Vec::new() });
        self.rows(&symbols.iter().map(row).collect::<Vec<_>>(), span)
    }

    pub fn rows(&self, entries: &[TableEntry], span: &Span) -> Result<Arc<Alphabet>> {
        if !entries.iter().any(|entry| matches!(entry, TableEntry::Row(_))) {
            return Err(self.source.error(span, "an alphabet needs a symbol", "for example: alphabet abc = {a b c}"));
        }
        self.changed_table(AlphabetBuilder::default(), entries)
    }

    /// A table with these entries. A row for one of its symbols changes only the features that it names.
    pub fn changed_table(&self, mut table: AlphabetBuilder, entries: &[TableEntry]) -> Result<Arc<Alphabet>> {
        let mut seen = FxHashSet::default();
        for entry in entries {
            match entry {
                TableEntry::Row(row) if seen.insert(canonical(&row.symbol.node)) => self.add_row(&mut table, row)?,
                // The builder has the error for a symbol that is declared twice.
                TableEntry::Row(row) => self.at(&row.symbol.span, table.symbol(&row.symbol.node, Vec::new()))?,
                TableEntry::Node(_) => {}
                TableEntry::FollowsIpa => table.follow_ipa(),
            }
        }
        for entry in entries {
            if let TableEntry::Node(node) = entry {
                self.add_node(&mut table, node)?;
            }
        }
        Ok(table.build())
    }

    fn add_row(&self, table: &mut AlphabetBuilder, row: &Row) -> Result<()> {
        let mut change = Relabelling::default();
        for label in &row.labels {
            let name = label.node.whole_name();
            let feature = table.feature(&name);
            change.features.push(feature);
            change.labels.extend(match label.node.mark {
                Mark::Bare => Some(table.bare_label(&name)),
                Mark::Signed(sign) => Some(feature.with(sign)),
                Mark::Zero => None,
            });
        }
        self.at(&row.symbol.span, table.relabel(&row.symbol.node, &change))
    }

    fn add_node(&self, table: &mut AlphabetBuilder, node: &Node) -> Result<()> {
        let feature = |name: &Word| {
            table.known_feature(&name.node).ok_or_else(|| {
                let help = match nearest(&name.node, table.feature_names()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("a node lists features without signs: {}", listed(table.feature_names(), 40)),
                };
                self.source
                    .blame(&name.span, Error::new(format!("there is no feature `{}`", name.node)).with_help(help))
            })
        };
        let features = node.features.iter().map(feature).collect::<Result<_>>()?;
        self.at(&node.name.span, table.node(&node.name.node, features))
    }
}
