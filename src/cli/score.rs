//! `cnpl score`.

use super::arguments::Job;
use super::console::Console;
use super::reading::sources;
use crate::Result;
use crate::files::{StreamedWord, stream_words};
use crate::value::FromValue;
use crate::weighted::{ScoreStream, WeightedGrammar};
use serde_json::json;
use std::io::Write;
use std::sync::Arc;

const PLACES: usize = 6;
const UNITS_IN_ONE: f64 = 1e6;
/// Up to here a score's units fit in 64 bits.
const LARGEST_IN_UNITS: f64 = 1e12;

pub fn run(job: &Job, console: &mut Console) -> Result<()> {
    let (value, context) = console.load(job)?;
    let grammar = Arc::<WeightedGrammar>::from_value(&value, &context).map_err(|error| {
        error.with_help("`score` takes `weights` or a grammar learned by `maxent`; `filter` takes a formula")
    })?;
    let watch = &context.watch;
    let scorer = grammar.scorer(watch)?;
    let line = |stream: &mut ScoreStream<'_>, word: &StreamedWord<'_>, text: &mut Vec<u8>| {
        let score = stream.score(word.symbols, watch)?;
        if console.json {
            write!(text, "{}", json!({ "word": word.text, "score": score }))?;
        } else {
            text.extend_from_slice(word.text.as_bytes());
            text.push(b'\t');
            write_score(score, text);
        }
        text.push(b'\n');
        Ok(())
    };
    let options = job.reading.options();
    let out = &mut std::io::stdout();
    sources(&job.files, &context.storage)
        .into_iter()
        .try_for_each(|source| stream_words(source, grammar.alphabet(), &options, out, watch, || scorer.stream(), line))
}

/// Writes a score, which is never above 0, with six decimals. The standard formatter would take longer than all the
/// rest of a word's work.
#[inline]
fn write_score(score: f64, text: &mut Vec<u8>) {
    if score < -LARGEST_IN_UNITS {
        return text.extend(format!("{score:.PLACES$}").bytes());
    }
    let units = (0.5 - score * UNITS_IN_ONE) as i64 as u64;
    let mut digits = [b'.'; 24];
    let point = digits.len() - PLACES - 1;
    let mut left = units;
    for digit in digits[point + 1..].iter_mut().rev() {
        *digit = b'0' + (left % 10) as u8;
        left /= 10;
    }
    let mut start = point;
    while left > 0 || start == point {
        start -= 1;
        digits[start] = b'0' + (left % 10) as u8;
        left /= 10;
    }
    text.extend((units > 0).then_some(b'-'));
    text.extend_from_slice(&digits[start..]);
}

#[test]
fn scores_are_written_as_the_standard_formatter_would() {
    for score in [0.0, -0.0000014, -0.8746964, -9.9999996, -120.5, -987_654_321.125, -3e15] {
        let mut text = Vec::new();
        write_score(score, &mut text);
        assert_eq!(String::from_utf8(text).unwrap(), format!("{score:.6}"));
    }
}
