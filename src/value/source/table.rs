//! Alphabets and feature tables.

use super::slot::{class, label, symbol, word};
use crate::alphabet::Alphabet;
use crate::phrase::{aligned, indented};

/// An alphabet as an expression.
pub(super) fn table(alphabet: &Alphabet) -> String {
    if alphabet.has_features() { rows(alphabet) } else { format!("alphabet {}", class(alphabet, &alphabet.all())) }
}

/// The statement that names an alphabet and makes it the current one.
pub(super) fn table_declaration(name: &str, alphabet: &Alphabet) -> String {
    if alphabet.has_features() {
        format!("features {name} = {}", rows(alphabet))
    } else {
        format!("alphabet {name} = {}", class(alphabet, &alphabet.all()))
    }
}

/// The rows of a feature table, with each feature's labels in a column.
fn rows(alphabet: &Alphabet) -> String {
    let mut cells: Vec<Vec<String>> = Vec::new();
    for &each in alphabet.symbols() {
        let mut row = vec![String::new(); 1 + alphabet.features().len()];
        row[0] = format!("{}:", symbol(alphabet, each));
        for &which in alphabet.labels_of(each) {
            let cell = &mut row[1 + which.feature.index()];
            *cell = format!("{cell} {}", label(alphabet, which)).trim_start().to_owned();
        }
        cells.push(row);
    }
    let mut lines = vec![aligned(&cells, " ")];
    for node in alphabet.nodes() {
        let features: Vec<String> = node.features.iter().map(|&one| word(alphabet.feature_name(one))).collect();
        lines.push(format!("node {} = {{{}}}", node.name, features.join(" ")));
    }
    lines.extend(alphabet.follows_ipa().then(|| "changes follow ipa".to_owned()));
    format!("{{\n{}\n}}", indented(lines.join("\n"), "  "))
}
