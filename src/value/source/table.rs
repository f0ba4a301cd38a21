//! Alphabets and feature tables.

use super::slot::{class, label, symbol, word};
use crate::alphabet::{Alphabet, Feature, Sign};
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
    // Nodes and dependent features may name a feature that no symbol has a value for, so the first row declares it.
    if let Some(first) = cells.first_mut().filter(|_| alphabet.follows_ipa() || !alphabet.nodes().is_empty()) {
        let is_unused =
            |feature: &Feature| Sign::BOTH.iter().all(|&sign| alphabet.having(feature.with(sign)).is_empty());
        for feature in alphabet.features().filter(is_unused) {
            first[1 + feature.index()] = label(alphabet, feature.with(Sign::Minus)).replacen('-', "0", 1);
        }
    }
    let mut lines = vec![aligned(&cells, " ")];
    for node in alphabet.nodes() {
        let features: Vec<String> = node.features.iter().map(|&one| word(alphabet.feature_name(one))).collect();
        lines.push(format!("node {} = {{{}}}", node.name, features.join(" ")));
    }
    lines.extend(alphabet.follows_ipa().then(|| "changes follow ipa".to_owned()));
    format!("{{\n{}\n}}", indented(lines.join("\n"), "  "))
}
