//! AT&T text in each dialect, its faults, and foma and OpenFst reading ours back.

use super::random::{Dice, all_words, letters};
use crate::command::{Ran, cnpl_in};
use cnpl::Watch;
use cnpl::files::att::{AttOptions, automaton_text, read_automaton};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs a script over `a b c` beside `m.att` and a symbol table.
fn run_with(file: &str, script: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.att"), file).unwrap();
    fs::write(folder.path().join("m.syms"), "<nothing> 0\nb 1\na 2\nc 7\n").unwrap();
    cnpl_in(folder.path(), &[], format!("alphabet abc = {{a b c}}\n{script}"))
}

#[test]
fn every_dialect_gives_the_same_language() {
    let dialects = [
        ("foma", "0\t1\ta\ta\n1\t1\tb\tb\n1\n", ""),
        ("HFST", "0\t1\ta\ta\t0.000000\n1\t2\t@0@\t@_EPSILON_SYMBOL_@\t1.5\n2\t2\tb\tb\t0.000000\n2\t0.000000\n", ""),
        ("acceptor", "7 3 a\n3 3 b\n3\n", ""),
        ("weighted acceptor", "7 3 a 0.5\n3 3 b 2\n3 1.25\n", ""),
        ("partly weighted", "7 3 a\n3 3 b 2\n3 9 c\n3\n9 Infinity\n", ""),
        ("nondeterministic", "5 1 <eps> <eps>\n1 5 <EPS> <EPS>\n1 2 a a\n1 3 a a\n3 3 b b\n3 2 b b\n2\n", ""),
        ("empty labels", "0\t1\ta\ta\n1\t2\t\t\n2\t3\t\t\t0.5\n3\t3\tb\tb\t\n3\t\t\t\n", ""),
        ("aligned", "0\t\t1\t\ta\ta\n1 1\tb b\t\n1\t0.0\t\t\n", ""),
        ("pyfoma", "1\t1\tb\tb\t0.0\n0\t1\ta\ta\t0.0\n1\t0.0\n", ", start = 0"),
        ("unreachable 0", "1 2 a a\n2 2 b b\n0 2 c c\n2\n", ", start = 1"),
        ("reachable 0", "1 0 a a\n0 0 b b\n0\n", ""),
        ("Windows", "\u{feff}0\t1\ta\ta \r\n\r\n1\t1\tb\tb\r\n1", ""),
        ("places", "0 1 1 1\n1 2 0 0\n2 2 2 2\n2\n", ""),
        ("code points", "0 1 97 97\n1 1 98 98\n1\n", ""),
        ("table", "0 1 2 2\n1 2 0 0\n2 2 1 1\n2\n", ", symbols = \"m.syms\""),
        ("names and table", "0 1 a a\n1 2 <nothing> <nothing>\n2 2 b b\n2\n", ", symbols = \"m.syms\""),
        ("any other", "0 1 a a\n0 2 c c\n1 1 @_IDENTITY_SYMBOL_@ @_IDENTITY_SYMBOL_@\n1\n", ""),
    ];
    for (name, file, options) in dialects {
        let ran = run_with(file, &format!("assert automaton(\"m.att\"{options}) == (<# a> and not <[] {{a c}}>)"));
        assert_eq!(ran.status, 0, "{name}: {ran:?}");
    }
    assert_eq!(run_with("", "states(automaton(\"m.att\"))").out, "0\n");
}

#[test]
fn a_fault_is_named_with_its_line() {
    let faults = [
        ("0 1 a a\n1 x b b\n", "m.att:2:3", "`x` is not the number of a state"),
        ("0 1 a a\n1 2 d d\n", "m.att:2:5", "`d`"),
        ("0 1 a a\n1 a\n", "m.att:2:3", "`a` is not a weight"),
        ("0 1 a a 0 0\n", "m.att:1:11", "more than five columns"),
        ("0 1 a b\n1\n", "m.att:1:7", "transducer("),
        ("0\t1\ta\t2\n1\n", "m.att:1:7", "output or its weight"),
        ("0 1 a\n1 2 a b\n2 3 b 2\n3\n", "m.att:3:7", "output or its weight"),
        ("0\t1\ta\t\n1\n", "m.att:1:7", "writes nothing"),
        ("0\t1\ta\ta\n1\t0\t\n", "m.att:2:3", "an empty arc or the weight"),
        ("0\t1\ta\ta\t1\n1\t0\t\t\t\n", "m.att:2:3", "an empty arc or the weight"),
        ("1 2 b b\n0 1 a a\n2\n", "m.att:1:1", "`start = 0`"),
        ("2\n0 2 a a\n", "m.att:1:1", "`start = 2`"),
        ("0\n--\n0\n", "m.att:2:1", "several machines"),
        ("0 1 1 1\n1 2 40 40\n", "m.att:2:5", "symbols = "),
        ("0 1 @U.x.y@ @U.x.y@\n", "m.att:1:5", "flag diacritic"),
        ("0\t1\t \t \n1\n", "m.att:1:5", "a space"),
        ("0 99999999999 a a\n", "m.att:1:3", "not the number of a state"),
    ];
    for (file, place, message) in faults {
        let ran = run_with(file, "automaton(\"m.att\")");
        assert!(ran.status == 2 && ran.err.contains(place) && ran.err.contains(message), "{file}: {}", ran.err);
    }
}

#[test]
fn transducers_load_and_must_be_functions() {
    let foma = "0\t0\ta\ta\n0\t0\tb\tb\n0\t0\t@_IDENTITY_SYMBOL_@\t@_IDENTITY_SYMBOL_@\n0\n";
    let script = "rule r = a -> a\nassert transducer(\"m.att\") == r";
    assert_eq!(run_with(foma, script).status, 0);
    let ran =
        run_with("4 4 1 0\n4 5 2 2\n5 4 0 3\n4\n", "let f = transducer(\"m.att\"); assert f(\"abab\") == \"bcbc\"");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(run_with("0 1 a a\n0 1 a b\n1\n", "transducer(\"m.att\")").err.contains("not a function"));
}

#[test]
fn between_tabs_an_empty_label_is_the_empty_string() {
    for (file, output) in [
        ("0\t1\ta\t\n1\n", ""),
        ("0\t1\ta\t\t0.0\n1\t0.0\n", ""),
        ("0\t1\ta\t0.0\n1\t2\t\tb\t0.0\n2\t0.0\n", "ab"),
        ("0\t1\t\t3\n1\t2\t1\t\n2\n", "c"),
    ] {
        let ran = run_with(file, &format!("assert transducer(\"m.att\")(\"a\") == \"{output}\""));
        assert_eq!(ran.status, 0, "{file:?}: {ran:?}");
    }
}

#[test]
fn a_transducer_is_not_guessed_at() {
    for (file, options, said) in [
        ("0\t1\ta\t2\n1\n", ", symbols = \"m.syms\"", "output or its weight"),
        ("0\t1\ta\t0\n1\n", "", "output or its weight"),
        ("1 2 b c\n0 1 a c\n2\n", "", "`start = 0`"),
        ("0 1 a b\n1\n", ", start = 5", "no state 5"),
    ] {
        let ran = run_with(file, &format!("transducer(\"m.att\"{options})"));
        assert!(ran.status == 2 && ran.err.contains(said), "{file:?}: {}", ran.err);
    }
}

#[test]
fn what_is_written_reads_back() {
    let (folder, mut dice, watch) = (tempfile::tempdir().unwrap(), Dice::new(11), Watch::default());
    let path = folder.path().join("m.att");
    for spellings in [["a", "b", "c"], ["2", "0", "1"], ["ε", "t͡ʃ", "1.5"]] {
        let alphabet = cnpl::alphabet::Alphabet::plain(spellings).unwrap();
        for _ in 0..40 {
            let automaton = dice.language(&alphabet);
            fs::write(&path, automaton_text(&automaton, &watch).unwrap()).unwrap();
            let read = read_automaton(&path, AttOptions::default(), &alphabet, &watch).unwrap();
            assert!(all_words(&alphabet, 5).iter().all(|word| read.accepts(word) == automaton.accepts(word)));
        }
    }
}

fn foma(folder: &Path, commands: &[&str]) -> String {
    let arguments = commands.iter().flat_map(|command| ["-e", command]);
    let output = Command::new("foma").current_dir(folder).arg("-q").args(arguments).arg("-s").output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs foma"]
fn foma_reads_our_automata_and_we_read_what_it_makes_of_them() {
    let (folder, alphabet, mut dice, watch) =
        (tempfile::tempdir().unwrap(), letters(3), Dice::new(12), Watch::default());
    for _ in 0..60 {
        let automaton = dice.language(&alphabet);
        fs::write(folder.path().join("ours.att"), automaton_text(&automaton, &watch).unwrap()).unwrap();
        foma(folder.path(), &["read att ours.att", "define L", "regex [a|b|c]* - L;", "write att theirs.att"]);
        let theirs =
            read_automaton(folder.path().join("theirs.att"), AttOptions::default(), &alphabet, &watch).unwrap();
        assert!(all_words(&alphabet, 6).iter().all(|word| theirs.accepts(word) != automaton.accepts(word)));
    }
}

#[test]
#[ignore = "needs foma"]
fn foma_and_we_agree_on_transducers() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "alphabet abc = {a b c}\nrule r = a -> b / _ c then ∅ -> a / b _ # then c -> ∅ / c _\n";
    assert_eq!(cnpl_in(folder.path(), &[], format!("{rules}save(r, \"ours.att\")")).status, 0);
    let regex = "regex [a|b|c]* .o. a -> b || _ c .o. [..] -> a || b _ .#. .o. c -> 0 || c _;";
    foma(folder.path(), &[regex, "write att theirs.att", "read att ours.att", "minimize net", "write att again.att"]);
    let script = format!("{rules}assert r == transducer(\"theirs.att\"); assert r == transducer(\"again.att\")");
    let ran = cnpl_in(folder.path(), &[], script);
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
#[ignore = "needs OpenFst"]
fn openfst_reads_our_text_as_the_manual_says() {
    let page = fs::read_to_string(crate::command::project().join("docs/hierarchy.md")).unwrap();
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let compile: String = blocks.filter(|block| block.contains("fstcompile")).collect();
    let print = "fstrmepsilon x.fst > y.fst
        fstprint --isymbols=x.syms --osymbols=x.syms y.fst > names.att
        fstprint y.fst > numbers.att";
    for (value, loader) in [
        ("(a -> t͡ʃ / _ c then ∅ -> a / t͡ʃ _ # then c -> ∅ / c _)", "transducer"),
        ("(<a .. t͡ʃ> and not <c c>)", "automaton"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let declarations = format!("alphabet abc = {{a t͡ʃ c}}\nlet x = {value}\n");
        assert_eq!(cnpl_in(folder.path(), &[], format!("{declarations}save(x, \"x.att\")")).status, 0);
        let mut shell = Command::new("sh");
        assert!(shell.current_dir(&folder).arg("-ec").arg(format!("{compile}{print}")).status().unwrap().success());
        let script = format!(
            r#"{declarations}assert x == {loader}("names.att"); assert x == {loader}("numbers.att", symbols = "x.syms")"#
        );
        let ran = cnpl_in(folder.path(), &[], script);
        assert_eq!(ran.status, 0, "{ran:?}");
    }
}
