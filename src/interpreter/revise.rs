//! What a prompt or an editor needs of a session, beyond running scripts.

use super::Session;
use crate::builtins::{self, Builtin, Takes};
use crate::syntax::Spanned;
use crate::syntax::tree::{Argument, Expression, Form, Statement};
use crate::value::Value;
use std::path::Path;

impl Session {
    /// Makes the paths of later statements relative to this folder.
    pub fn set_folder(&mut self, folder: &Path) {
        folder.clone_into(&mut self.context.folder);
    }

    /// The session with only some of its names, and ready to import every file anew.
    #[must_use]
    pub fn keeping(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        let mut session = Self::default();
        (session.names, session.context) = (self.names.clone(), self.context.clone());
        session.names.retain(|name, _| is_kept(name));
        session
    }

    /// The built-in that a callee stands for, unless the user's own name hides it.
    pub(super) fn builtin_called(&self, callee: &Expression) -> Option<&'static Builtin> {
        let Form::Name(name) = &callee.node else { return None };
        builtins::find(name).filter(|_| !self.names.contains_key(name))
    }

    /// The text that an expression is, or names.
    fn text_of(&self, expression: &Expression) -> Option<Spanned<String>> {
        let text = match &expression.node {
            Form::Text(text) => text.clone(),
            Form::Name(name) if let Some(Value::Text(text)) = self.names.get(name) => text.to_string(),
            _ => return None,
        };
        Some(Spanned { node: text, span: expression.span.clone() })
    }

    /// The paths that this expression gives to a built-in, if it is such a call.
    pub(super) fn paths_given(&self, expression: &Expression) -> Vec<Spanned<String>> {
        let Form::Call { callee, arguments } = &expression.node else { return Vec::new() };
        let paths = self.builtin_called(callee).into_iter().flat_map(|builtin| path_arguments(builtin, arguments));
        paths.filter_map(|path| self.text_of(path)).collect()
    }

    /// The paths of the files that a statement would read or write, each where it is written or named.
    pub fn paths_in(&self, statement: &Statement) -> Vec<Spanned<String>> {
        match statement {
            Statement::Import(path) => vec![path.clone()],
            _ => statement.all_expressions().flat_map(|expression| self.paths_given(expression)).collect(),
        }
    }
}

fn path_arguments<'a>(builtin: &Builtin, arguments: &'a [Argument]) -> impl Iterator<Item = &'a Expression> {
    let mut free: Vec<&str> = builtin.parameters.iter().map(|parameter| parameter.name).collect();
    arguments.iter().filter_map(move |argument| {
        let filled = argument.option.as_ref().map(|option| option.node.as_str()).or(free.first().copied())?;
        free.retain(|name| *name != filled);
        (builtin.parameter(filled)?.takes == Takes::File).then_some(&argument.value)
    })
}
