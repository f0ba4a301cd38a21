//! `maxent()` on public lexicons. The UCLA learner takes about 45 s on the Polish onsets and 190 s on the English
//! words, and the aim is a hundredth of that. The aim for memory is 500 MB on 100,000 words.

use crate::bench::Bench;

pub fn alone(bench: &Bench) {
    let lexicons = [
        ("384 Polish onsets", "ratings/polish-onsets-features.tsv", "ratings/polish-onsets-words.txt", ", counts = 2"),
        ("2,468 Quechua roots", "quechua/features.txt", "quechua/roots.txt", ""),
        ("25,767 English words", "ratings/english-features.tsv", "ratings/english-words.txt", ""),
        ("71,131 Hungarian words", "hungarian/features.txt", "hungarian/words.txt", ""),
        ("93,056 Finnish words", "finnish/features.csv", "finnish/words.txt", ""),
    ];
    for (name, table, words, options) in lexicons {
        let (Some(table), Some(words)) = (bench.shared(table), bench.shared(words)) else { continue };
        let script = format!("features t = table({table:?})\nlearn g = maxent() from words({words:?}{options})");
        bench.time(&format!("`maxent()`, {name}"), || bench.script(&script));
    }
}
