//! The figures of docs/constraints.md, on the public data in `shared/data`.

use crate::command::{cnpl_in, project};
use rustc_hash::FxHashMap;

/// Runs a script in the folder of the data, and gives its last line.
#[track_caller]
fn run(script: &str) -> String {
    let ran = cnpl_in(&project().join("../shared/data"), &["--json"], script);
    assert_eq!(ran.status, 0, "{}{}", ran.out.lines().last().unwrap_or_default(), ran.err);
    ran.out.lines().last().unwrap_or_default().to_owned()
}

#[test]
#[ignore = "needs the shared data"]
fn the_published_figures_hold() {
    let ran = cnpl_in(&project().join("tests/suite/natural_data"), &["run", "figures.cnpl"], "");
    let failures: Vec<_> = ran.out.lines().filter(|line| line.contains("FAILED")).collect();
    assert_eq!(ran.status, 0, "{failures:#?}{}", ran.err);
}

fn padded(word: &str) -> Vec<&str> {
    ["#", "#"].into_iter().chain(word.split_whitespace()).chain(["#"]).collect()
}

/// The bits per symbol of the test words under an interpolated Kneser-Ney trigram with a discount of 0.75.
fn kneser_ney(training: &[&str], test: &[&str]) -> f64 {
    // For each context, the counts of what follows. A shorter context counts the longer ones in which that was new.
    let mut counts: FxHashMap<Vec<&str>, FxHashMap<&str, f64>> = FxHashMap::default();
    for word in training {
        for gram in padded(word).windows(3) {
            for start in 0..3 {
                let count = counts.entry(gram[start..2].to_vec()).or_default().entry(gram[2]).or_default();
                *count += 1.0;
                if *count > 1.0 {
                    break;
                }
            }
        }
    }
    let probability = |gram: &[&str]| {
        let known = (0..3).rev().filter_map(|start| counts.get(&gram[start..2]));
        known.fold(1.0 / counts[&vec![]].len() as f64, |shorter, next| {
            let own = next.get(gram[2]).map_or(0.0, |count| count - 0.75);
            (own + 0.75 * next.len() as f64 * shorter) / next.values().sum::<f64>()
        })
    };
    let bits = |word: &&str| padded(word).windows(3).map(|gram| -probability(gram).log2()).collect::<Vec<_>>();
    let bits: Vec<f64> = test.iter().flat_map(bits).collect();
    bits.iter().sum::<f64>() / bits.len() as f64
}

#[test]
#[ignore = "needs the shared data"]
fn held_out_words_take_fewer_bits_than_under_a_trigram() {
    let lexicons = [
        ("quechua/features.txt", "quechua/roots.txt"),
        ("quechua/words-features.txt", "quechua/words.txt"),
        ("aymara/features.txt", "aymara/roots.txt"),
        ("aymara/features.txt", "aymara/words.txt"),
        ("shona/features.txt", "shona/words.txt"),
        ("wargamay/features.txt", "wargamay/words.txt"),
        ("hungarian/features.txt", "hungarian/words.txt"),
        ("turkish/features.txt", "turkish/words.txt"),
        ("finnish/features.csv", "finnish/words.txt"),
        ("ratings/english-features.tsv", "ratings/english-words.txt"),
        ("ratings/turkish-features.tsv", "ratings/turkish-words.txt"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (table, list) in lexicons {
        let text = std::fs::read_to_string(project().join("../shared/data").join(list)).unwrap();
        let mut words: Vec<&str> = text.lines().map(str::trim).filter(|word| !word.is_empty()).collect();
        words.sort_unstable();
        words.dedup();
        let test: Vec<&str> = words.iter().copied().skip(9).step_by(10).collect();
        words.retain(|word| test.binary_search(word).is_err());
        let [training_file, test_file] = [("training.txt", &words), ("test.txt", &test)].map(|(name, words)| {
            std::fs::write(folder.path().join(name), words.join("\n")).unwrap();
            folder.path().join(name).display().to_string()
        });
        let last = run(&format!(
            "features t = table({table:?})\nlearn g = maxent() from words({training_file:?})\nsurprisal(g, words({test_file:?}))"
        ));
        let ours = serde_json::from_str::<serde_json::Value>(&last).unwrap()["value"].as_f64().unwrap();
        let theirs = kneser_ney(&words, &test);
        println!("{list}: {ours:.3} against {theirs:.3}");
        assert!(ours < theirs, "{list}: {ours} against {theirs}");
    }
}
