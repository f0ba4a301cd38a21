//! Analysing a table of any length: the search reads a sample of the rows, and then only stems are found for the rest.

use super::search::{Analyst, Hypothesis};
use super::stems::Row;
use crate::Result;
use crate::learn::rules::costs;
use crate::learn::rules::objective::{is_shorter, weight_of_a_form};
use crate::learn::rules::pairs::widen_sample;
use crate::learn::rules::search::Search;
use crate::learn::rules::sounds::Sounds;

/// How many rivals are reported.
const RIVALS: usize = 3;

pub struct Found {
    pub best: Hypothesis,
    /// Other morphemes that are nearly as good, each with how much longer its description is.
    pub rivals: Vec<(Hypothesis, f32)>,
}

/// The rows come in a random order, and each has a form.
pub fn analyse(rows: &[&Row], columns: usize, sounds: &Sounds, search: &Search<'_>) -> Result<Found> {
    let weight = weight_of_a_form(rows.iter().map(|row| row.iter().flatten().count()).sum());
    let mut whole = Analyst::new(rows, sounds, search, weight);
    if rows.len() <= costs::SAMPLED_ROWS {
        let best = whole.best(columns, None)?;
        return Ok(Found { rivals: rivals(&best, &whole), best });
    }
    let on_sample = |is_sampled: &[bool], earlier| {
        let sample: Vec<&Row> = (0..rows.len()).filter(|&row| is_sampled[row]).map(|row| rows[row]).collect();
        whole.extended(&Analyst::new(&sample, sounds, search, weight).best(columns, earlier)?)
    };
    let mut is_sampled = first_sample(rows, columns);
    let mut best = on_sample(&is_sampled, None)?;
    for _ in 1..costs::SAMPLING_ROUNDS {
        if !widen_sample(&mut is_sampled, |row| best.is_right[row], costs::SAMPLED_ROWS / 2) {
            break;
        }
        let next = on_sample(&is_sampled, Some(best.clone()))?;
        if !is_shorter(whole.length(&next), whole.length(&best)) {
            break;
        }
        best = next;
    }
    Ok(Found { best, rivals: Vec::new() })
}

/// The first rows, and enough others that every inflection is well shown.
fn first_sample(rows: &[&Row], columns: usize) -> Vec<bool> {
    let mut is_sampled: Vec<bool> = (0..rows.len()).map(|row| row < costs::SAMPLED_ROWS).collect();
    for column in 0..columns {
        let having = (0..rows.len()).filter(|&row| rows[row][column].is_some());
        having.take(costs::SAMPLED_ROWS / 4).for_each(|row| is_sampled[row] = true);
    }
    is_sampled
}

fn rivals(best: &Hypothesis, analyst: &Analyst<'_>) -> Vec<(Hypothesis, f32)> {
    let mut weighed: Vec<_> = analyst.seen.iter().map(|it| (it, analyst.length(it) - analyst.length(best))).collect();
    weighed.retain(|(_, longer_by)| *longer_by < costs::NEARLY_AS_GOOD);
    weighed.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut rivals: Vec<(Hypothesis, f32)> = Vec::new();
    for (rival, longer_by) in weighed {
        let has_same_morphemes = |other: &Hypothesis| other.affixes == rival.affixes && other.stems == rival.stems;
        if !has_same_morphemes(best) && !rivals.iter().any(|(other, _)| has_same_morphemes(other)) {
            rivals.push((rival.clone(), longer_by.max(0.0)));
        }
    }
    rivals.truncate(RIVALS);
    rivals
}
