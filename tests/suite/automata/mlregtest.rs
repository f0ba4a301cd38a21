//! The published automata of MLRegTest against their published sizes, words and classes.

use super::witnesses::verify;
use crate::command::project;
use cnpl::Watch;
use cnpl::alphabet::Alphabet;
use cnpl::automaton::Automaton;
use cnpl::automaton::classes::{Class, LeastK, Verdict, classify};
use cnpl::files::att::{AttOptions, read_automaton};
use cnpl::learn::expressible::{Answer, in_each_setting};
use std::fs;
use std::path::PathBuf;

fn data(name: &str) -> PathBuf {
    project().join("../shared/data/mlregtest").join(name)
}

fn names_in(folder: &str) -> Vec<String> {
    let stem = |entry: fs::DirEntry| entry.path().file_stem().unwrap().to_str().unwrap().to_owned();
    fs::read_dir(data(folder)).unwrap().flatten().map(stem).collect()
}

/// Names are `alphabet.tier.class.k.t.index`.
fn language(name: &str) -> Automaton {
    let table = fs::read_to_string(data(&format!("symbols/alph{}.txt", name[..2].trim_start_matches('0')))).unwrap();
    let alphabet = Alphabet::plain(table.lines().skip(1).map(|line| line.split('\t').next().unwrap())).unwrap();
    let path = data(&format!("att/{}.att", name.replace("co", "")));
    let automaton = read_automaton(&path, AttOptions::default(), &alphabet, &Watch::default()).unwrap();
    if name.contains("co") { automaton.complement() } else { automaton }
}

#[test]
#[ignore = "needs the shared data"]
fn sizes_and_words_are_as_published() {
    let counts = fs::read_to_string(data("counts.tsv")).unwrap();
    assert_eq!(names_in("att").len(), 120);
    for name in names_in("att") {
        let size = format!("\n{}\t{}\t", name.replace('.', "\t"), language(&name).live_state_count());
        assert!(counts.contains(&size), "{size}");
    }
    for file in names_in("words") {
        let automaton = language(file.split('_').next().unwrap());
        for line in fs::read_to_string(data(&format!("words/{file}.txt"))).unwrap().lines() {
            let (word, label) = line.split_once('\t').unwrap();
            let word = automaton.alphabet().word(word, &Watch::default()).unwrap();
            assert_eq!(automaton.accepts(&word), label == "TRUE", "{file}: {line}");
        }
    }
}

/// The classes that a language of this name is in, and those below that it is not in.
fn expected(class: &str) -> (&'static [Class], &'static [Class]) {
    use Class::*;
    match class {
        "SL" => (&[Sl, Tsl, Lt, Tlt, Ltt, Tltt, StarFree], &[Finite]),
        "SP" => (&[Sp, Pt, StarFree], &[Finite]),
        "TSL" => (&[Tsl, Tlt, Tltt, StarFree], &[Finite, Sl]),
        "LT" => (&[Lt, Tlt, Ltt, Tltt, StarFree], &[Finite, Sl, CoSl]),
        "PT" => (&[Pt, StarFree], &[Finite, Sp, CoSp]),
        "TLT" => (&[Tlt, Tltt, StarFree], &[Finite, Sl, CoSl, Tsl, TcoSl, Lt]),
        "LTT" => (&[Ltt, Tltt, StarFree], &[Finite, Sl, CoSl, Lt]),
        "TLTT" => (&[Tltt, StarFree], &[Finite, Sl, CoSl, Tsl, TcoSl, Lt, Tlt, Ltt]),
        "PLT" => (&[StarFree], &[Finite, Sl, CoSl, Sp, CoSp, Lt, Pt, Ltt]),
        "TPLT" | "SF" => (&[StarFree], &[Finite, Sl, Sp, Tsl, CoSl, CoSp, TcoSl, Lt, Pt, Tlt, Ltt, Tltt]),
        _ => (&[Regular], &Class::ALL[..Class::ALL.len() - 1]),
    }
}

#[test]
#[ignore = "needs the shared data"]
fn each_is_in_the_class_of_its_name_and_none_below() {
    let watch = Watch::default();
    for name in names_in("att") {
        let (automaton, parts) = (language(&name), name.split('.').collect::<Vec<_>>());
        let (inside, outside) = expected(parts[2]);
        let mut standings = classify(&automaton, &watch).unwrap();
        for standing in &standings {
            let (class, verdict) = (standing.class, standing.verdict.as_ref().unwrap());
            verify(&automaton, class, verdict);
            assert!(!if verdict.holds() { outside } else { inside }.contains(&class), "{name} {class:?}");
            assert!(!matches!(standing.k, Some(LeastK::AtLeast(_))), "{name} {class:?}");
            // The threshold languages count occurrences that do not overlap, which can take a wider window.
            if class.name() == parts[2] && !parts[2].ends_with("LTT") {
                assert!(standing.k.unwrap().lower_bound() <= parts[3].parse().unwrap(), "{name} {:?}", standing.k);
            }
            if let (true, Verdict::Yes { tier: Some(tier) }) = (class.name() == parts[2], verdict) {
                assert!(tier.len() <= parts[1].parse().unwrap(), "{name}");
            }
        }
        for (class, complement) in [(Class::Sl, Class::CoSl), (Class::Sp, Class::CoSp), (Class::Tsl, Class::TcoSl)] {
            let holds = complement.test(&automaton.clone().complement(), &watch).unwrap().holds();
            assert!(holds || class.name() != parts[2], "{name}");
        }
        for row in in_each_setting(&automaton, &mut standings, &watch).unwrap() {
            assert!(![row.cnl, row.cnpl].iter().any(|answer| matches!(answer, Answer::Undecided(_))), "{name}");
        }
    }
}
