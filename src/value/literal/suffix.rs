//! Suffixes: the star of `C*` and the index of `C1`.

use super::Scope;
use crate::pattern::{self, Item, Term, Unknown};
use crate::syntax::tree::Suffix;
use crate::syntax::{Span, Spanned};
use crate::value::Value;
use crate::{Error, Result};

impl Scope<'_> {
    pub(super) fn is_class(&self, word: &str) -> bool {
        matches!(self.value_named(word), Some(Value::Class(_)))
    }

    fn is_symbol(&self, word: &str) -> bool {
        self.context.alphabet.as_ref().is_some_and(|alphabet| alphabet.symbol(word).is_some())
    }

    /// Whether a word is a symbol, a class or the name of a pattern.
    pub(super) fn is_known(&self, word: &str) -> bool {
        self.is_symbol(word) || self.is_class(word) || self.pattern_named(word).is_some()
    }

    /// A word that ends at the end of `span`, less the suffix that it seems to have. Backticks keep a word whole.
    pub(super) fn split_suffix<'w>(&self, word: &'w str, span: &Span) -> Option<(&'w str, Spanned<Suffix>)> {
        let (at, last) = word.char_indices().next_back().filter(|_| !self.source.slice(span).ends_with('`'))?;
        let suffix = Spanned { node: Suffix::of(last)?, span: span.end - last.len_utf8()..span.end };
        Some((&word[..at], suffix))
    }

    /// The index that a suffix is, or none for a star. It must not be a symbol too.
    pub fn index(&self, suffix: &Spanned<Suffix>) -> Result<Option<u8>> {
        self.expect_no_symbol(suffix, suffix.span.start)?;
        Ok(if let Suffix::Index(index) = suffix.node { Some(index) } else { None })
    }

    /// What bears the suffix starts at `start`.
    fn expect_no_symbol(&self, suffix: &Spanned<Suffix>, start: usize) -> Result<()> {
        let written = self.source.slice(&suffix.span);
        let stem = self.source.slice(&(start..suffix.span.start));
        // Round brackets and a star are the way out where `*` is a symbol.
        if !self.is_symbol(written) || written == "*" && stem.ends_with(')') {
            return Ok(());
        }
        let (meaning, clear) = match suffix.node {
            Suffix::Star if self.is_symbol("*") => ("any number", format!("({stem})*")),
            Suffix::Star => ("any number", format!("{stem}*")),
            Suffix::Index(index) => {
                let subscript = pattern::subscript(index).to_string();
                ("an index", format!("{stem}{}", if subscript == written { index.to_string() } else { subscript }))
            }
        };
        let message = format!("this `{written}` could be the symbol, or mean {meaning}");
        let help = format!("put spaces between symbols, as in `{stem} {written}`; for {meaning}, write `{clear}`");
        Err(self.source.error(&suffix.span, message, help))
    }

    /// An item with its suffix. `span` holds both.
    pub(super) fn suffixed(&self, item: Item, suffix: &Spanned<Suffix>, span: &Span) -> Result<Item> {
        self.expect_no_symbol(suffix, span.start)?;
        let repeated = match (suffix.node, item) {
            (Suffix::Index(index), Item::Term(term)) => return self.indexed(term, index, span).map(Item::Term),
            (Suffix::Index(_), _) => {
                let help = "put one on each slot: `(C1 V2)`";
                return Err(self.source.error(span, "an index stands on one slot, not on a sequence", help));
            }
            (Suffix::Star, Item::Optional(items)) => items,
            (Suffix::Star, other) => vec![other],
        };
        if pattern::unknowns(&repeated).iter().any(|unknown| matches!(unknown, Unknown::Index(_))) {
            return Err(self.starred_index(span));
        }
        Ok(Item::Repeated(repeated))
    }

    fn starred_index(&self, span: &Span) -> Error {
        let help = "drop the index, or name the part, since a named pattern binds its indices afresh each time: \
            `pattern Twin = <C1 C1>`, then `Twin*`";
        self.source.error(span, "an index stands for one symbol, so it cannot be repeated", help)
    }

    pub(super) fn indexed(&self, term: Term, index: u8, span: &Span) -> Result<Term> {
        if term.index.is_some() {
            return Err(self.source.error(span, "a slot has one index, from 1 to 9", "remove the other"));
        }
        Ok(Term { index: Some(index), ..term })
    }
}
