//! Why SOSFIA stopped, in terms of the user's pairs.

use super::conflict::Conflict;
use super::sample::Sample;
use super::settings::{MAX_K, Sosfia};
use crate::alphabet::{Feature, Symbol};
use crate::function::classes::Classifier;
use crate::function::{Coverage, Direction, LearnedMachine, MAX_DELAY, NoOutput, Transducer};
use crate::phrase::{counted, grouped, listed};
use crate::{Error, ErrorKind, Watch};
use rustc_hash::FxHashMap;

const NATURAL_DATA: &str = "`rules()` is the learner for natural data";
const MOST_PAIRS: usize = 12;
const MOST_INPUTS: usize = 100;

fn quoted(sample: &Sample<'_>, word: &[Symbol]) -> String {
    crate::function::quoted(sample.alphabet(), word)
}

/// A pair and its line.
fn cited(sample: &Sample<'_>, pair: usize) -> String {
    let entry = sample.entry(pair);
    let line = entry.origin.map(|origin| format!(" ({origin})")).unwrap_or_default();
    format!("{} -> {}{line}", quoted(sample, entry.word), quoted(sample, entry.output))
}

/// Pairs on a line each. Of too many, the last is kept, as it is the one that the others contradict.
fn cited_all(sample: &Sample<'_>, pairs: &[usize]) -> String {
    let line = |&pair: &usize| format!("\n  {}", cited(sample, pair));
    match pairs.split_last() {
        Some((last, rest)) if pairs.len() > MOST_PAIRS + 1 => {
            let shown: String = rest[..MOST_PAIRS - 1].iter().map(line).collect();
            format!("{shown}\n  {} more, and{}", grouped(pairs.len() - MOST_PAIRS), line(last))
        }
        _ => pairs.iter().map(line).collect(),
    }
}

/// An input with two outputs makes learning fail in any of several ways, and is the thing to report.
pub(super) fn root_cause(sample: &Sample<'_>, error: Error) -> Error {
    if error.kind() == ErrorKind::Cancelled {
        return error;
    }
    let mut seen = FxHashMap::default();
    let mut clashes = (0..sample.len()).filter_map(|pair| Some([seen.insert(sample.input(pair), pair)?, pair]));
    let Some(clash) = clashes.next() else { return error };
    let input = quoted(sample, sample.entry(clash[0]).word);
    let more = match clashes.count() {
        0 => String::new(),
        more => format!("\n  and {} like these", counted(more, "more pair")),
    };
    Error::new(format!("the sample is not a function: {input} has two outputs{}{more}", cited_all(sample, &clash)))
        .with_help(format!("keep one output for each input; {NATURAL_DATA}, and allows exceptions"))
}

/// Why a function gave no deterministic machine in this direction, and whether the other direction could.
pub(super) fn no_skeleton(function: &Transducer, direction: Direction, watch: &Watch) -> crate::Result<Error> {
    let (side, other_side, other, other_name) = match direction {
        Direction::Rightward => ("left", "right", Direction::Leftward, "leftward"),
        Direction::Leftward => ("right", "left", Direction::Rightward, "rightward"),
    };
    let classifier = Classifier::new(function, watch);
    let alphabet = function.alphabet();
    let Some(drift) = classifier.drift(direction)? else {
        let message = format!("from the {side}, the skeleton holds back more than the limit of {MAX_DELAY} symbols");
        return Ok(Error::of_kind(ErrorKind::Limit, message).with_help("use shorter contexts"));
    };
    let here = format!("the function is not {side}-subsequential, as it {}", drift.describe(alphabet));
    Ok(match classifier.drift(other)? {
        None => Error::new(format!("no skeleton that reads from the {side} can exist: {here}"))
            .with_help(format!("it is {other_side}-subsequential, so use `direction = {other_name}`")),
        Some(drift) => Error::new(format!(
            "no skeleton of either direction can exist: {here}\nnor is it {other_side}-subsequential, as it {}",
            drift.describe(alphabet)
        ))
        .with_help("split it into a rightward and a leftward pass, and learn each from its own pairs"),
    })
}

pub(super) fn outside_skeleton(sample: &Sample<'_>, pair: usize) -> Error {
    Error::new(format!("the skeleton has no path to a final state for the input of {}", cited(sample, pair)))
        .with_help("add the missing arc or final state to the skeleton, or drop the pair")
}

pub(super) fn conflict(
    settings: &Sosfia,
    sample: &Sample<'_>,
    feature: Option<Feature>,
    conflicts: &[Conflict],
) -> Error {
    let alphabet = sample.alphabet();
    let size = |conflict: &&Conflict| conflict.pairs.iter().map(|&pair| sample.input(pair).len() + 1).sum::<usize>();
    let shortest = conflicts.iter().min_by_key(size);
    let pairs = shortest.map(|conflict| cited_all(sample, &conflict.pairs)).unwrap_or_default();
    if settings.skeleton.is_some() {
        return Error::new(format!("no outputs on this skeleton explain these pairs together:{pairs}"))
            .with_help("give the skeleton a state for what these inputs need it to remember");
    }
    let machine = feature.map_or("no machine".into(), |one| format!("no machine for `{}`", alphabet.feature_name(one)));
    let window = settings.k.map_or(format!("k up to {MAX_K}"), |k| format!("k = {k}"));
    let error = Error::new(format!("{machine} with {window} explains these pairs together:{pairs}"));
    if let Some(twins) = shortest.and_then(|conflict| conflict.alike.as_ref()?.first()) {
        let [a, b] = twins.map(|symbol| alphabet.spelling(symbol));
        return error.with_help(format!("`{a}` and `{b}` have the same labels: add a feature, or use `by = symbols`"));
    }
    let other = if settings.direction == Direction::Leftward { "rightward" } else { "leftward" };
    let wider = settings.k.unwrap_or(MAX_K) + 1;
    error.with_help(format!(
        "try `k = {wider}`, or for a long-distance process a `skeleton`, perhaps with `direction = {other}`; {NATURAL_DATA}"
    ))
}

pub(super) fn starved(sample: &Sample<'_>, machine: &LearnedMachine, wrong: usize, coverage: &Coverage) -> Error {
    let feature =
        machine.feature.map(|one| format!(" for `{}`", sample.alphabet().feature_name(one))).unwrap_or_default();
    let window = machine.skeleton.k().map(|k| format!(" with k = {k}")).unwrap_or_default();
    let at_least = if coverage.cut_short { "at least " } else { "" };
    let inputs = listed(coverage.needed.iter().map(|word| quoted(sample, word)), MOST_INPUTS);
    let wrong = cited(sample, wrong);
    Error::new(format!(
        "the sample is not characteristic: the machine{feature}{window} lacks the evidence to explain {wrong}\n\
         it still needs the outputs of {at_least}{inputs}"
    ))
    .with_help(format!("add pairs for those inputs; {NATURAL_DATA}"))
}

pub(super) fn unzippable(sample: &Sample<'_>, pair: usize, outcome: &Result<Vec<Symbol>, NoOutput>) -> Error {
    let cause = match outcome {
        Ok(output) => format!("it has the same labels as {}, which keeps the input's symbols", quoted(sample, output)),
        Err(cause) => cause.to_string(),
    };
    Error::new(format!("the features cannot give the output of {}: {cause}", cited(sample, pair)))
        .with_help("use `by = symbols`, or give each symbol its own labels")
}
