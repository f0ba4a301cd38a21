//! The two places where only the names in use can tell how a rule is meant.

use super::Scope;
use super::pattern::Place;
use crate::Result;
use crate::syntax::tree::{Piece, Rewrite, Slot};
use crate::syntax::{Source, Span, Spanned, as_environment};

impl Scope<'_> {
    /// The rule with a last `optional` as part of its context, if that is a symbol or class.
    pub fn as_meant(&self, written: &Rewrite, span: &Span) -> Result<Rewrite> {
        self.expect_no_environment_in_comment(span)?;
        let mut rewrite = written.clone();
        let last = rewrite.exceptions.last_mut().or(rewrite.environments.last_mut());
        if let Some((last, word)) = last.zip(written.optional.clone())
            && self.is_known("optional")
            && last.span.end < word.start
            && self.source.slice(&(last.span.end..word.start)).trim().is_empty()
        {
            let slot = Spanned { node: Slot::Word("optional".to_owned()), span: word.clone() };
            last.node.right.push(Spanned { node: Piece::Slot(slot), span: word });
            rewrite.optional = None;
        }
        Ok(rewrite)
    }

    /// Other notations put an exception after `//`, and here it would be dropped without a word.
    fn expect_no_environment_in_comment(&self, rule: &Span) -> Result<()> {
        let line = self.source.text[rule.end..].lines().next().unwrap_or_default();
        let Some(comment) = line.trim_start().strip_prefix("//") else { return Ok(()) };
        let text = comment.split("//").next().unwrap_or_default().trim();
        let Some(environment) = as_environment(text).filter(|_| text != "_") else { return Ok(()) };
        let source = Source::new(&self.source.name, text);
        let inside = Scope { source: &source, ..*self };
        if inside.items(&environment.left, Place::Left).and(inside.items(&environment.right, Place::Right)).is_err() {
            return Ok(());
        }
        let end = rule.end + line.trim_end().len();
        let help = format!("for an exception, write `except {text}`; for a comment, add a word: `// as in {text}`");
        let start = rule.end + line.len() - line.trim_start().len();
        Err(self.source.error(&(start..end), "`//` starts a comment, but this reads as an environment", help))
    }
}
