//! Which stretches of a script get a colour.

use crate::builtins;
use crate::syntax::Span;
use crate::syntax::tokens::{Kind, Lexer};
use serde::Serialize;

/// Each front end has its own colour for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Comment,
    Text,
    Keyword,
    Number,
    Symbol,
    Label,
    Operator,
    Builtin,
}

/// The coloured stretches of `text`, in order, which `lexer` is about to read.
pub fn highlights(mut lexer: Lexer, text: &str) -> Vec<(Span, Role)> {
    let is_builtin_call =
        |span: &Span| builtins::find(&text[span.clone()]).is_some() && text[span.end..].starts_with('(');
    let role = |kind: Kind, span: &Span| match kind {
        Kind::Comment => Some(Role::Comment),
        Kind::Text => Some(Role::Text),
        Kind::Keyword => Some(Role::Keyword),
        Kind::Number => Some(Role::Number),
        Kind::Word => Some(Role::Symbol),
        Kind::Label => Some(Role::Label),
        Kind::Operator => Some(Role::Operator),
        Kind::Name if is_builtin_call(span) => Some(Role::Builtin),
        Kind::Name | Kind::Punctuation => None,
    };
    let tokens = lexer.read(text).into_iter();
    tokens.filter_map(|token| role(token.kind, &token.span).map(|role| (token.span, role))).collect()
}
