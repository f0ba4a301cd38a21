//! Why a function has no output for a word.

use crate::alphabet::{Alphabet, Feature, Label, Miss, Misses, Slot, SlotForm, Symbol};
use crate::phrase::{grouped, listed};
use std::fmt;
use std::sync::Arc;

/// How many symbols one learned machine's output may run ahead of another's.
pub const MAX_DRIFT: usize = 12;
/// Each inserting rule can double a word, so a few dozen would fill any memory.
/// An output is too long once it passes both this length and this multiple of its input's.
const MAX_LENGTH: usize = 10_000_000;
const MAX_GROWTH: usize = 64;
/// Each match of an optional rule can double the number of outputs. Those of one word are limited in number, and in
/// how many symbols all but the first have.
pub const MAX_OUTPUTS: usize = 100_000;
const MAX_OUTPUT_SYMBOLS: usize = 10_000_000;

pub(super) fn expect_few_outputs(outputs: usize, further_symbols: usize) -> Result<(), NoOutput> {
    if outputs > MAX_OUTPUTS || further_symbols > MAX_OUTPUT_SYMBOLS { Err(NoOutput::TooMany) } else { Ok(()) }
}

/// For a caller that can take just one output, so that no other is dropped in silence.
pub(super) fn only_output(outputs: Vec<Vec<Symbol>>) -> Result<Vec<Symbol>, NoOutput> {
    <[_; 1]>::try_from(outputs).map(|[only]| only).map_err(|_| NoOutput::Several)
}

#[inline]
pub(super) fn expect_modest_growth(input: &[Symbol], output: &[Symbol]) -> Result<(), NoOutput> {
    let is_too_long = output.len() > MAX_LENGTH && output.len() > MAX_GROWTH * input.len();
    if is_too_long { Err(NoOutput::TooLong) } else { Ok(()) }
}

/// The cause of there being no output. It prints as a clause in the user's terms.
#[derive(Clone, Debug)]
pub enum NoOutput {
    /// A rule's change of labels lands on no one symbol.
    Lacking { alphabet: Arc<Alphabet>, miss: Miss },
    /// Learned machines ask for labels that no symbol has, or that all of `candidates` have.
    Labels { alphabet: Arc<Alphabet>, labels: Vec<Label>, candidates: Vec<Symbol> },
    /// No path of a transducer reads the word. `stuck_at` is the first symbol that none reads, if any.
    NoPath { alphabet: Arc<Alphabet>, stuck_at: Option<(usize, Symbol)> },
    /// A learned machine needs an arc that its sample never showed. None in `window` is an edge of the word,
    /// and `state` is given for a skeleton that is not strictly local.
    NoEvidence { alphabet: Arc<Alphabet>, feature: Option<Feature>, window: Vec<Option<Slot>>, state: Option<u64> },
    /// One feature's machine has written too much more than another's.
    Drift,
    /// The features' machines have written outputs of different lengths.
    UnequalLengths,
    /// Insertions made the word longer than memory allows.
    TooLong,
    /// Optional rules give more outputs than can be listed.
    TooMany,
    /// Optional rules give several outputs where just one is wanted.
    Several,
}

impl NoOutput {
    /// What the user can do about it.
    pub fn help(&self) -> String {
        let advice = match self {
            Self::Lacking { alphabet, miss } => return Misses::new(alphabet, [miss.clone()]).help(),
            Self::Labels { .. } => {
                "give each output symbol its own labels in the table, or use whole symbols in place of features"
            }
            Self::NoPath { .. } => "add the missing arc or final state to the transducer",
            Self::NoEvidence { .. } | Self::Drift | Self::UnequalLengths => {
                "learn from more pairs: `needed(f)` gives the inputs that the sample lacks"
            }
            Self::TooLong => "give the inserting rules a narrower context",
            Self::TooMany => "give the optional rules a narrower context, or use a shorter word",
            Self::Several => "drop `optional`",
        };
        advice.to_owned()
    }
}

impl fmt::Display for NoOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lacking { alphabet, miss } => Misses::new(alphabet, [miss.clone()]).fmt(f),
            Self::Labels { alphabet, labels, candidates } => {
                write!(f, "the output needs {}", bundle(alphabet, labels))?;
                if candidates.is_empty() {
                    return f.write_str(", and no symbol has exactly those labels");
                }
                let spellings = candidates.iter().map(|&symbol| alphabet.spelling(symbol));
                write!(f, ", and several symbols have those labels: {}", listed(spellings, 8))
            }
            Self::NoPath { alphabet, stuck_at: Some((index, symbol)) } => {
                write!(f, "the transducer has no arc for `{}` at position {}", alphabet.spelling(*symbol), index + 1)
            }
            Self::NoPath { stuck_at: None, .. } => f.write_str("the transducer does not end in a final state"),
            Self::NoEvidence { alphabet, feature, window, state } => {
                let window: Vec<String> =
                    window.iter().map(|slot| slot.as_ref().map_or("#".into(), position)).collect();
                write!(f, "the sample has no evidence for <{}>", window.join(" "))?;
                if let Some(state) = state {
                    write!(f, " in state {state}")?;
                }
                if let Some(feature) = feature {
                    write!(f, " in the machine for `{}`", alphabet.feature_name(*feature))?;
                }
                Ok(())
            }
            Self::TooMany => {
                let [outputs, symbols] = [MAX_OUTPUTS, MAX_OUTPUT_SYMBOLS].map(grouped);
                write!(f, "there are too many optional outputs: more than {outputs}, or {symbols} symbols in all")
            }
            Self::Several => f.write_str("an optional rule gives several outputs, where just one is needed"),
            Self::Drift => write!(f, "the features' machines drift more than {MAX_DRIFT} symbols apart"),
            Self::UnequalLengths => f.write_str("the features' machines write outputs of different lengths"),
            Self::TooLong => {
                write!(f, "the word grows past {} symbols and {MAX_GROWTH} times its length", grouped(MAX_LENGTH))
            }
        }
    }
}

fn bundle(alphabet: &Alphabet, labels: &[Label]) -> String {
    format!("[{}]", labels.iter().map(|&label| alphabet.label_name(label)).collect::<Vec<_>>().join(" "))
}

fn position(slot: &Slot) -> String {
    let alphabet = slot.alphabet();
    match slot.form() {
        SlotForm::Symbol(symbol) => alphabet.spelling(*symbol).to_owned(),
        SlotForm::Bundle(labels) => bundle(alphabet, labels),
        SlotForm::Class => {
            format!(
                "{{{}}}",
                listed(alphabet.in_order(slot.symbols()).into_iter().map(|one| alphabet.spelling(one)), 8)
            )
        }
    }
}

/// A word for a message, cut short if it is very long.
pub(crate) fn quoted(alphabet: &Alphabet, word: &[Symbol]) -> String {
    match word.split_at_checked(100) {
        Some((start, [_, ..])) => format!("\"{}…\"", alphabet.spell(start)),
        _ => format!("\"{}\"", alphabet.spell(word)),
    }
}
