//! Texts, symbols, labels and slots.

use crate::alphabet::{Alphabet, Label, Slot, SlotForm, Symbol, SymbolSet};
use crate::syntax::is_bare_word;

/// A class of up to this many symbols reads better as a list than as a bundle.
const SHORT_LIST: usize = 3;

pub fn text(text: &str) -> String {
    crate::phrase::quoted(text)
}

pub(super) fn quoted(word: &str) -> String {
    format!("`{}`", word.replace('`', "``"))
}

/// A symbol, feature or element name, in backticks if it needs them anywhere.
pub fn word(word: &str) -> String {
    // A last `-` would join a pattern's `>` into an arrow; the others are words of a rule.
    let needs_quotes = word.ends_with('-')
        || matches!(word, "on" | "then" | "leftward" | "rightward" | "except" | "optional" | "→" | "/_");
    if needs_quotes || !is_bare_word(word) { quoted(word) } else { word.to_owned() }
}

pub fn symbol(alphabet: &Alphabet, symbol: Symbol) -> String {
    word(alphabet.spelling(symbol))
}

pub fn label(alphabet: &Alphabet, label: Label) -> String {
    let name = alphabet.feature_name(label.feature);
    let looks_marked =
        name.starts_with(['+', '-', '−', '–', '0']) || name.starts_with(|letter| ('α'..='ω').contains(&letter));
    let name = if looks_marked { quoted(name) } else { word(name) };
    if alphabet.is_bare(label) { name } else { format!("{}{name}", label.sign.as_char()) }
}

fn bundle(alphabet: &Alphabet, labels: &[Label]) -> String {
    format!("[{}]", labels.iter().map(|&each| label(alphabet, each)).collect::<Vec<_>>().join(" "))
}

/// Symbols between braces, in the declared order.
pub fn class(alphabet: &Alphabet, symbols: &SymbolSet) -> String {
    format!(
        "{{{}}}",
        alphabet.in_order(symbols).into_iter().map(|each| symbol(alphabet, each)).collect::<Vec<_>>().join(" ")
    )
}

/// The most readable slot for these symbols, where only the symbols matter, as after `on`.
pub fn tier(alphabet: &Alphabet, symbols: &SymbolSet) -> String {
    let as_bundle = |symbols: &SymbolSet| alphabet.shortest_bundle(symbols).map(|labels| bundle(alphabet, &labels));
    let others = symbols.complement();
    let described = (symbols.len() > SHORT_LIST).then(|| {
        let excluded = || as_bundle(&others).filter(|_| others.len() > SHORT_LIST);
        let fewer = || (2 * others.len() < symbols.len()).then(|| class(alphabet, &others));
        as_bundle(symbols).or_else(|| excluded().or_else(fewer).map(|slot| format!("!{slot}")))
    });
    described.flatten().unwrap_or_else(|| class(alphabet, symbols))
}

/// A slot as it reads under `alphabet`, which has the same symbols as its own but maybe other labels.
pub fn slot(alphabet: &Alphabet, slot: &Slot) -> String {
    let as_written = match slot.form() {
        SlotForm::Symbol(only) => Some(symbol(alphabet, *only)),
        SlotForm::Bundle(labels) => {
            let labels: Option<Vec<Label>> =
                labels.iter().map(|&label| alphabet.label_from(slot.alphabet(), label)).collect();
            labels.filter(|labels| alphabet.matching(labels) == *slot.symbols()).map(|labels| bundle(alphabet, &labels))
        }
        SlotForm::Class => None,
    };
    // Braces keep a class a class: as part of a structure, a bare bundle would ask for its labels.
    as_written.unwrap_or_else(|| match tier(alphabet, slot.symbols()) {
        bundle if bundle.starts_with('[') => format!("{{{bundle}}}"),
        other => other,
    })
}
