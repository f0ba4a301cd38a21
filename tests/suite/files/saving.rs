//! All that `save` writes reads back equal, and it destroys nothing.

use super::*;
use cnpl::alphabet::{AlphabetBuilder, CorpusBuilder, Count, Entry, Sign};
use cnpl::files::{DataOptions, TableOptions, read_pairs, read_table, read_words};
use cnpl::saving::save;
use cnpl::value::{Context, Value};

const AWKWARD: [&str; 24] = [
    "\"", ",", ";", "`", "'", "=", "+", "-", "@", "#", "*", ">", "\\", "0", "1", "?", "a", "é", "no", "word", "symbol",
    "low", "→", "\u{301}",
];
const EXTENSIONS: [&str; 5] = ["txt", "tsv", "csv", "json", "csv.gz"];

/// Saves in every format, and gives each file after checking that no cell is a formula.
fn saved(folder: &Folder, value: &Value) -> impl Iterator<Item = (PathBuf, String)> {
    EXTENSIONS.into_iter().map(move |extension| {
        let path = folder.0.path().join(format!("saved.{extension}"));
        save(value, None, &path, &Context::default()).unwrap();
        let text = cnpl::files::read_text(&path).unwrap();
        if extension != "json" {
            let commas = extension.starts_with("csv");
            let mut reader = csv::ReaderBuilder::new();
            reader.has_headers(false).delimiter(if commas { b',' } else { b'\t' });
            let records: Vec<_> = reader.from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
            let is_formula = |cell: &str| cell.starts_with(['=', '+', '-', '@']) && !matches!(cell, "+" | "-");
            assert!(!records.iter().flatten().any(is_formula), "{text}");
        }
        (path, text)
    })
}

#[test]
fn words_and_pairs_read_back_with_their_counts_and_marks() {
    let mut random = random(6);
    for round in 0..300 {
        let (alphabet, paired) = (random_alphabet(&mut random, &AWKWARD), round % 3 == 0);
        let mut builder = CorpusBuilder::new(&alphabet, paired);
        for _ in 0..random.random_range(0..5) {
            let [word, output] = [2, if paired { 2 } else { 0 }].map(|most| random_word(&mut random, &alphabet, most));
            let counts = if round % 2 == 0 {
                &["1"][..]
            } else {
                &["1", "0", "2.5", "1.125", "0.1", "1e-18", "1234567890123.5"]
            };
            let count = Count::parse(counts[random.random_range(0..counts.len())]).unwrap();
            builder.push(Entry {
                count,
                ill_formed: !paired && random.random_bool(0.15),
                ..Entry::pair(&word, &output)
            });
        }
        let corpus = builder.build();
        let read = if paired { read_pairs } else { read_words };
        for (path, text) in saved(&Folder::new(), &corpus.clone().into()) {
            let again = read(path.clone(), &alphabet, &DataOptions::default(), &Watch::default());
            let again = again.unwrap_or_else(|error| panic!("{error}\n{text}"));
            let same = again
                .iter()
                .map(|entry| (entry.key(), entry.count))
                .eq(corpus.iter().map(|entry| (entry.key(), entry.count)));
            assert!(same, "{path:?}\n{text}\n{}\n{}", shown(&corpus), shown(&again));
        }
    }
}

#[test]
fn feature_tables_read_back() {
    let mut random = random(7);
    for round in 0..200 {
        let [symbols, names] = [(); 2].map(|()| random_alphabet(&mut random, &AWKWARD));
        let mut builder = AlphabetBuilder::default();
        let features: Vec<_> =
            names.all().iter().take(round % 5).map(|name| builder.feature(names.spelling(name))).collect();
        for symbol in symbols.all().iter() {
            let labels = features.iter().flat_map(|feature| Sign::BOTH.map(|sign| feature.with(sign)));
            builder.symbol(symbols.spelling(symbol), labels.filter(|_| random.random_bool(0.4)).collect()).unwrap();
        }
        let table = builder.build();
        for (path, text) in saved(&Folder::new(), &Value::Alphabet(table.clone())) {
            let again = read_table(&path, &TableOptions::default(), &Watch::default());
            assert!(again.unwrap_or_else(|error| panic!("{error}\n{text}")) == table, "{path:?}\n{text}");
            if !table.has_features() {
                assert!(
                    cnpl::files::read_symbols(&path, &DataOptions::default(), &Watch::default()).unwrap() == table,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_saved_script_stands_alone() {
    let folder = Folder::new();
    let declare = "features t = { `a,`: +x; `\"`: -x; ````: -x y }\nformula f = not <[+x] .. ````>\nrule r = `a,` -> `\"` / _ #\nlet w = {\"a,`\", *\"\"}\n";
    folder.run(&format!("{declare}save(f, \"f.cnpl\"); save(r, \"r.cnpl\"); save(good(w), \"kept.cnpl\"); save(t, \"t.cnpl\"); save(f, \"f.att\")"));
    folder.run(&format!(
        "import \"f.cnpl\"; import \"r.cnpl\"; import \"kept.cnpl\"; import \"t.cnpl\"; let f0 = f; let r0 = r; let t0 = t\n{declare}\
         assert f0 == f; assert r0 == r; assert kept == good(w); assert t0 == t; assert automaton(\"f.att\") == f"
    ));
}

#[test]
fn a_report_is_saved_as_its_rows() {
    let folder = Folder::new();
    folder.run("alphabet s = {a `=`}; save(matches(<a>, {\"=a\", \"aa\"}), \"m.csv\")");
    let text = folder.read("m.csv");
    assert!(text.lines().count() == 4 && text.contains("'=a"), "{text}");
}

#[test]
fn structures_read_back_with_their_marks() {
    let folder = Folder::new();
    let declare = "signature s = { parent/2, `a\"b`/1 }\n\
                   let all = {structure over s { parent(x, y), `a\"b`(y), spare }, *structure over s { parent(1, 1) }}\n";
    for name in ["s.cnpl", "s.json"] {
        folder.run(&format!("{declare}save(all, \"{name}\")"));
        folder.run(&format!(
            "{declare}assert structures(\"{name}\") == all; assert bad(structures(\"{name}\", over = s)) == bad(all)"
        ));
        folder.run(&format!(
            "use stress; let p = {{<# L .. [heavy]>, <H H>}}; save(p, \"w{name}\"); assert structures(\"w{name}\") == p"
        ));
        let ran = folder.cnpl(&[], format!("signature o = {{ child/2 }}; structures(\"{name}\", over = o)"));
        assert!(ran.status == 2 && ran.err.contains("not a relation"), "{}", ran.err);
    }
}

#[test]
fn an_input_is_never_overwritten_and_a_failure_leaves_nothing() {
    let folder = Folder::new();
    folder.file("w.txt", "na\n");
    folder.file("old.tsv", "old\n");
    folder.file("self.cnpl", "use letters; save(<a>, \"self.cnpl\")");
    for (script, said) in [
        ("use letters; save(words(\"w.txt\") + {\"an\"}, \"./w.txt\")", "loaded as input"),
        ("import \"self.cnpl\"", "loaded as input"),
        ("use letters; save(<a>, \"old.tsv\")", ".cnpl"),
        ("use letters; save(<a>, \"new/f.cnpl\")", "folder"),
        ("use letters; save(<a>, \"f.doc\")", "format"),
    ] {
        let ran = folder.cnpl(&[], script);
        assert!(ran.status == 2 && ran.err.contains(said), "{script}\n{}", ran.err);
    }
    assert_eq!((folder.read("w.txt"), folder.read("old.tsv")), ("na\n".to_owned(), "old\n".to_owned()));
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 3);
}

#[test]
fn no_file_on_the_command_line_is_overwritten_before_it_is_read() {
    let folder = Folder::new();
    folder.file("in.txt", "true\n");
    folder.file("k.cnpl", "use letters; let f = <a>; rule r = a -> b; save({\"b\"}, \"./in.txt\")");
    for line in [
        "check k.cnpl f in.txt",
        "filter k.cnpl f in.txt",
        "apply k.cnpl r in.txt",
        "run k.cnpl in.txt",
        "run in.txt k.cnpl",
    ] {
        let ran = folder.cnpl(&line.split(' ').collect::<Vec<_>>(), "");
        assert!(ran.status == 2 && ran.err.contains("never overwritten"), "{line}\n{}", ran.err);
        assert_eq!(folder.read("in.txt"), "true\n", "{line}");
    }
}

/// The limit on a file's size kills the process in the middle of its write, as Ctrl-C might.
#[test]
#[cfg(target_os = "linux")]
fn a_save_that_is_killed_leaves_the_folder_as_it_was() {
    use std::os::unix::process::ExitStatusExt;
    let folder = Folder::new();
    folder.file("old.txt", "old\n");
    for name in ["old.txt", "new.txt"] {
        let script = format!("use dna; save(generate(true, upto = 6), \"{name}\")");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"ulimit -c 0; ulimit -f 1; exec "$0" eval "$1""#, crate::command::CNPL, &script]);
        assert!(shell.current_dir(folder.0.path()).output().unwrap().status.signal().is_some());
        assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
        assert_eq!(folder.read("old.txt"), "old\n");
    }
}

/// Only root can set up files of other users. For anyone else this tests the permissions alone.
#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    let folder = Folder::new();
    let (path, program) = (folder.0.path().join("s.cnpl"), folder.0.path().join("cnpl"));
    set_permissions(folder.0.path(), Permissions::from_mode(0o777)).unwrap();
    // Another user may not be able to reach the build folder. `cp` keeps the open copy out of other tests' children.
    assert!(std::process::Command::new("cp").arg(crate::command::CNPL).arg(&program).status().unwrap().success());
    for (untidy, other_user) in [("let x=1", None), ("let x=1", Some(4321)), ("let    x   =   1", Some(4321))] {
        folder.file("s.cnpl", untidy);
        set_permissions(&path, Permissions::from_mode(0o646)).unwrap();
        let is_root = chown(&path, Some(1234), Some(1234)).is_ok();
        let attributes = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = attributes();
        let mut command = std::process::Command::new(&program);
        if let Some(user) = other_user.filter(|_| is_root) {
            command.uid(user).gid(user);
        }
        assert!(command.arg("fmt").arg(&path).status().unwrap().success());
        assert_eq!((folder.read("s.cnpl").as_str(), attributes()), ("let x = 1\n", before));
    }
}

#[test]
fn a_script_keeps_the_counts_of_a_collection_or_refuses() {
    let folder = crate::command::folder_with(&[("halves.tsv", "word\tcount\npata\t2.5\n")]);
    let run = |script: &str| crate::command::cnpl_in(folder.path(), &["eval", script], "");
    assert_eq!(run(r#"use letters; let data = {"pa", "ta", "pa"}; save(data, "data.cnpl")"#).status, 0);
    assert_eq!(run(r#"import "data.cnpl"; size(data); tokens(data)"#).out, "2\n3\n");
    let refused = run(r#"use letters; save(words("halves.tsv"), "halves.cnpl")"#);
    assert!(refused.err.contains("cannot hold the count 2.5"), "{}", refused.err);
}
