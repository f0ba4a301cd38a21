//! Sets of symbols in the few words that fit on an arrow.

use crate::alphabet::{Alphabet, Label, Symbol, SymbolSet};
use crate::phrase::grouped;
use unicode_width::UnicodeWidthStr;

/// A label is broken into lines of about this many characters.
const LINE: usize = 28;
/// A longer list ends with the number of its other symbols.
const MOST_LISTED: usize = 80;
/// How many symbols are tried as the seed of a natural class within a set.
const SEEDS: usize = 24;
/// A natural class that covers fewer symbols of a set says no more than they do.
const WORTH_A_BUNDLE: usize = 4;
const MOST_BUNDLES: usize = 8;

/// A label with a true minus sign.
pub fn label(alphabet: &Alphabet, label: Label) -> String {
    let name = alphabet.label_name(label);
    name.strip_prefix('-').filter(|_| !alphabet.is_bare(label)).map_or_else(|| name.clone(), |rest| format!("−{rest}"))
}

pub fn bundle(alphabet: &Alphabet, labels: &[Label]) -> String {
    format!("[{}]", labels.iter().map(|&each| label(alphabet, each)).collect::<Vec<_>>().join(" "))
}

/// A set as `Σ`, a natural class, or else the shorter of a union of classes and symbols and `Σ` less one.
pub fn class(alphabet: &Alphabet, symbols: &SymbolSet) -> String {
    if symbols.is_full() && symbols.len() > 1 {
        return "Σ".to_owned();
    }
    let (parts, others) = (parts(alphabet, symbols), parts(alphabet, &symbols.complement()));
    let listed = parts.join(", ");
    let excluded = match &others[..] {
        [only] => format!("Σ − {only}"),
        _ => format!("Σ − {{{}}}", others.join(", ")),
    };
    let reads_better = parts.len() > 3 && others.len() + 1 < parts.len();
    if reads_better { excluded } else { listed }
}

/// Natural classes and single symbols whose union is the set.
fn parts(alphabet: &Alphabet, symbols: &SymbolSet) -> Vec<String> {
    let whole = alphabet.shortest_bundle(symbols).filter(|labels| symbols.len() > 1 && labels.len() <= symbols.len());
    if let Some(labels) = whole {
        return vec![bundle(alphabet, &labels)];
    }
    let mut classes = Vec::<SymbolSet>::new();
    let mut left = symbols.clone();
    while left.len() >= WORTH_A_BUNDLE && classes.len() < MOST_BUNDLES {
        let seeds = left.iter().step_by(left.len().div_ceil(SEEDS));
        let gain = |class: &SymbolSet| class.intersection(&left).len();
        let best = seeds.filter_map(|seed| widest_class(alphabet, seed, symbols)).max_by_key(gain);
        let Some(best) = best.filter(|class| gain(class) >= WORTH_A_BUNDLE) else { break };
        left = left.difference(&best);
        classes.retain(|earlier| !earlier.is_subset(&best));
        classes.push(best);
    }
    let bundles = classes.iter().filter_map(|class| alphabet.shortest_bundle(class));
    let mut parts: Vec<String> = bundles.map(|labels| bundle(alphabet, &labels)).collect();
    let rest = alphabet.in_order(&left);
    parts.extend(rest.iter().take(MOST_LISTED).map(|&symbol| alphabet.spelling(symbol).to_owned()));
    parts.extend((rest.len() > MOST_LISTED).then(|| format!("and {} more", grouped(rest.len() - MOST_LISTED))));
    parts
}

/// A natural class around a symbol and inside a set, made by adding the label that shuts out most of the others.
fn widest_class(alphabet: &Alphabet, seed: Symbol, within: &SymbolSet) -> Option<SymbolSet> {
    let mut class = alphabet.all();
    while !class.is_subset(within) {
        let outsiders = class.difference(within);
        let kept = |label: &&Label| outsiders.bits().intersection_count(alphabet.having(**label).bits());
        let best = alphabet.labels_of(seed).iter().min_by_key(kept).filter(|label| kept(label) < outsiders.len())?;
        class = class.intersection(alphabet.having(*best));
    }
    Some(class)
}

/// A text broken at its spaces, and inside a bundle only if that is longer than a line.
pub fn wrapped(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    let mut rest = text;
    while !rest.is_empty() {
        let end = rest.char_indices().take(LINE).find(|&(_, letter)| letter == ']' && rest.starts_with('['));
        let bundle = end.map_or(0, |(end, _)| end);
        let (piece, after) = rest.split_at(rest[bundle..].find(' ').map_or(rest.len(), |space| bundle + space));
        match lines.last_mut().filter(|line| line.width() + piece.width() < LINE) {
            Some(line) => *line = format!("{line} {piece}"),
            None => lines.push(piece.to_owned()),
        }
        rest = after.trim_start_matches(' ');
    }
    lines
}
