//! A table of paradigms as a value.

use crate::alphabet::Paradigms;
use crate::report::table::{Cell, Table};
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

#[derive(Serialize)]
pub struct ParadigmTable {
    #[serde(flatten)]
    pub table: Table,
    #[serde(skip)]
    pub paradigms: Arc<Paradigms>,
}

impl ParadigmTable {
    /// Saved, it reads back as the same paradigms.
    pub fn of(paradigms: Paradigms) -> Self {
        let has_glosses = paradigms.rows.iter().any(|row| row.gloss.is_some());
        let rows = paradigms.rows.iter().map(|row| {
            let forms = row.forms.iter().map(|form| form.as_ref().map(|form| paradigms.alphabet.spell(form)));
            let texts = has_glosses.then(|| row.gloss.clone()).into_iter().chain(forms);
            texts.map(|text| text.map_or(Cell::Dash, Cell::Text)).collect()
        });
        let columns =
            has_glosses.then_some("gloss").into_iter().chain(paradigms.inflections.iter().map(String::as_str));
        Self { table: Table::new(columns, rows.collect()), paradigms: Arc::new(paradigms) }
    }
}

impl fmt::Display for ParadigmTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.fmt(f)
    }
}
