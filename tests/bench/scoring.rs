//! `cnpl score`, beside `cnpl filter` on the same bans, which it should take at most three times as long as.

use crate::bench::{Bench, Race};
use crate::inputs::{LETTERS, MILLION, ban, grammar, lines, local_bans, symbols, words};
use crate::program::Program;
use std::collections::BTreeMap;

/// The words that have the best score of their length, a line for each.
fn best_words(scored: &str) -> String {
    let rows = scored.lines().filter_map(|line| line.split_once('\t'));
    let rows: Vec<(&str, f64)> = rows.map(|(word, score)| (word, score.parse().unwrap())).collect();
    let mut best = BTreeMap::new();
    for &(word, score) in &rows {
        best.entry(word.len()).and_modify(|best: &mut f64| *best = best.max(score)).or_insert(score);
    }
    rows.iter().filter(|(word, score)| *score == best[&word.len()]).map(|(word, _)| format!("{word}\n")).collect()
}

pub fn jobs(bench: &mut Bench) {
    bench.write("words.txt", lines(&words(&mut bench.random(1), LETTERS, MILLION), ""));
    let (back, front) = (symbols("a o u"), symbols("e i y"));
    let mut bans: Vec<String> = local_bans(&mut bench.random(2), LETTERS, 500).iter().map(|it| ban(it, " ")).collect();
    bans.extend([ban(&[back.clone(), front.clone()], " .. "), ban(&[front, back], " .. ")]);
    let rows: String = bans.iter().enumerate().map(|(index, ban)| format!("{}.25: {ban}\n", index % 5)).collect();
    bench.write("weights.cnpl", format!("{}weights g = {{\n{rows}}}\n", grammar(LETTERS, bans.into_iter())));
    let mut filter = Program::cnpl(&["filter", "weights.cnpl", "f", "words.txt"]);
    filter.name = "`cnpl filter`".to_owned();
    bench.race(Race {
        title: "`score`, 1,000,000 words, 500 local and 2 long-distance bans",
        aim: 0.34,
        ours: Program::cnpl(&["score", "weights.cnpl", "g", "words.txt"]),
        peers: vec![Some(filter)],
        agree: &|_, ours, theirs| best_words(ours).trim() == theirs.trim(),
    });
}
