//! Values whose parts come from several feature tables.
//!
//! Tables with the same symbols mix, but `[+voice]` may mean something else in each, and source is read under one table
//! at a time. A value's first table is its *host*. A part that needs another is a *guest*: it is declared beforehand,
//! under its own table, and the value's source holds only its name.

use super::table::table_declaration;
use super::vocabulary::Vocabulary;
use crate::alphabet::Alphabet;
use std::cell::RefCell;
use std::sync::Arc;

pub(super) struct Guests {
    host: Option<Arc<Alphabet>>,
    /// What the new names start with.
    stem: String,
    /// The guests so far: each one's table and source.
    parts: RefCell<Vec<(Arc<Alphabet>, String)>>,
    vocabulary: Vocabulary,
}

impl Guests {
    pub fn new(stem: &str, host: Option<&Arc<Alphabet>>) -> Self {
        Self {
            host: host.cloned(),
            stem: stem.to_owned(),
            parts: RefCell::default(),
            vocabulary: Vocabulary::default(),
        }
    }

    #[must_use]
    pub fn with(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    /// The names that the value's source may use.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub fn is_empty(&self) -> bool {
        self.parts.borrow().is_empty()
    }

    /// What stands for a part in the value's source, given the part's source under its own table.
    pub fn source_or_name(&self, table: Option<&Arc<Alphabet>>, source: String) -> String {
        let Some(table) = table.filter(|&table| !self.host.as_ref().is_some_and(|host| host.reads_like(table))) else {
            return source;
        };
        self.guest(table, source)
    }

    /// The name of a part that is declared under its own table.
    pub fn guest(&self, table: &Arc<Alphabet>, source: String) -> String {
        let mut parts = self.parts.borrow_mut();
        parts.push((table.clone(), source));
        self.name_of_part(parts.len() - 1)
    }

    fn name_of_part(&self, index: usize) -> String {
        format!("{}_part_{}", self.stem, index + 1)
    }

    /// The statements that come before the value: each other table with its guests, and then the host.
    pub fn preamble(&self) -> Vec<String> {
        let mut groups: Vec<(&Arc<Alphabet>, Vec<String>)> = Vec::new();
        let parts = self.parts.borrow();
        for (index, (table, source)) in parts.iter().enumerate() {
            let declaration = format!("let {} = {source}", self.name_of_part(index));
            match groups.iter_mut().find(|(known, _)| Arc::ptr_eq(known, table)) {
                Some((_, declarations)) => declarations.push(declaration),
                None => groups.push((table, vec![declaration])),
            }
        }
        let mut statements = Vec::new();
        for (index, (table, declarations)) in groups.into_iter().enumerate() {
            statements.push(table_declaration(&format!("{}_alphabet_{}", self.stem, index + 2), table));
            statements.push(declarations.join("\n"));
        }
        statements.extend(self.host.iter().map(|host| table_declaration(&format!("{}_alphabet", self.stem), host)));
        statements
    }
}
