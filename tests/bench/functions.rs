//! SOSFIA beside SigmaPie's OSTIA.

use crate::bench::{Bench, Race};
use crate::inputs::{NASAL_TABLE, all_words, nasalized};
use crate::program::Program;
use rand::seq::IndexedRandom;

pub fn jobs(bench: &mut Bench) {
    let (short, long): (Vec<_>, Vec<_>) =
        all_words("a A i I m n p t l", 4).into_iter().partition(|word| word.len() < 4);
    let extra = long.sample(&mut bench.random(3), 2955 - short.len()).cloned();
    bench.write("sample.tsv", nasalized(short.into_iter().chain(extra)));
    let learning =
        format!("{NASAL_TABLE}let sample = pairs(\"sample.tsv\") + {{\"\" -> \"\"}}\nlearn f = sosfia() from sample\n");
    bench.race(Race {
        title: "`sosfia()`, 2,955 nasalization pairs",
        aim: 1000.0,
        ours: bench.script(&learning),
        peers: vec![Program::sigmapie(&["ostia", "sample.tsv"])],
        agree: &|bench, _, theirs| {
            bench.write("replayed.tsv", theirs);
            bench.holds(&format!("{learning}assert f == nasalize\ncheck f against pairs(\"replayed.tsv\")"))
        },
    });
}
