//! `filter` and `check` on the command line read files just as `words` does.

use super::*;
use cnpl::files::{DataOptions, Selection, filter_words, stream_words};
use cnpl::formula::{Formula, Matcher};
use cnpl::interpreter::Session;
use cnpl::value::FromValue;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const GRAMMAR: &str = "alphabet s = {a ã t tʰ ʃ tʃa}\nformula f = not <ã .. t> and not <ʃ #> and not <# tʰ a>\n";

#[test]
fn filtering_selects_the_lines_whose_words_the_formula_accepts() {
    let (mut session, folder, watch) = (Session::default(), Folder::new(), Watch::default());
    session.run(&cnpl::syntax::Source::new("grammar", GRAMMAR), "".as_ref(), &mut |_, _| Ok(())).unwrap();
    let alphabet = session.context().alphabet().unwrap();
    let formula = Formula::from_value(&session.lookup("f").unwrap(), session.context()).unwrap();
    let matcher = Matcher::new(&formula, alphabet, &watch).unwrap();
    let (mut random, mut scanner) = (random(5), matcher.scanner());
    let layouts = [
        ("w.txt", "", "", None),
        ("w.tsv", "", "\tglöss \"x", Some("1")),
        ("w.csv", "7,é,", ",x", Some("3")),
        ("w.csv", "\"a,\nb\",", "", Some("2")),
    ];
    for (round, (name, before, after, column)) in layouts.into_iter().cycle().take(8).enumerate() {
        let invert = round >= 4;
        let (mut text, mut expected, mut spelled) = (String::new(), String::new(), String::new());
        for _ in 0..12_000 {
            let word = random_word(&mut random, alphabet, 7);
            let cell = match random.random_range(0..20) {
                _ if word.is_empty() => "# #".to_owned(),
                0 => format!("*{}", alphabet.spell(&word)),
                1 => format!(" {}\u{a0}", cnpl::alphabet::canonical(&alphabet.spell(&word))),
                2 => alphabet.spell_with(&word, "."),
                3 => format!("/{}/", alphabet.spell(&word)),
                4..10 => alphabet.spell_with(&word, " "),
                _ => alphabet.spell(&word),
            };
            let line = format!("{before}{cell}{after}{}", ["\n", "\r\n"].choose(&mut random).unwrap());
            text.extend([&line, *["", "", "", "\n", "\r\n", "#,é,ta\n"].choose(&mut random).unwrap()]);
            expected.extend((scanner.accepts(&word) != invert).then_some(line));
            spelled.extend([&alphabet.spell(&word), "\n"]);
        }
        let path = folder.file(name, text);
        let options =
            DataOptions { column: column.map(Into::into), ignore: vec![".".to_owned()], ..DataOptions::default() };
        for count_only in [false, true] {
            let (selection, mut out) = (Selection { invert, count_only, json: false }, Vec::new());
            let count = filter_words(&path, alphabet, &matcher, selection, &options, &mut out, &watch).unwrap();
            assert_eq!(count as usize, expected.lines().count() / (1 + before.matches('\n').count()));
            assert!(out == if count_only { &[] } else { expected.as_bytes() }, "round {round}");
        }
        let mut out = Vec::new();
        let echo = |(): &mut (), word: &cnpl::files::StreamedWord, out: &mut Vec<u8>| {
            Ok(writeln!(out, "{}", alphabet.spell(word.symbols))?)
        };
        stream_words(&path, alphabet, &options, &mut out, &watch, || (), echo).unwrap();
        assert!(out == spelled.as_bytes(), "round {round}");
    }
}

#[test]
fn words_keep_their_text_and_line_among_unusual_and_long_lines() {
    let (alphabet, folder, watch) = (Alphabet::plain(["a", "ã", "t", "tʰ"]).unwrap(), Folder::new(), Watch::default());
    let mut random = random(6);
    for (name, before, after, column) in [("w.txt", "", "", None), ("w.csv", "é, ", " ,x", Some("2"))] {
        let (mut text, mut echoed, mut first_lines) = (String::new(), String::new(), indexmap::IndexMap::new());
        for line in 1..=30_000 {
            let length = if line % 9000 == 0 { 3000 } else { random.random_range(1..9) };
            let word: Vec<_> = (0..length).map(|_| *alphabet.symbols().choose(&mut random).unwrap()).collect();
            let (cell, is_spaced) = match random.random_range(0..10) {
                0 => (String::new(), false),
                1 => (format!("/{}/", alphabet.spell(&word)), false),
                2..5 => (alphabet.spell_with(&word, " "), length > 1),
                _ => (alphabet.spell(&word), false),
            };
            if !cell.is_empty() {
                text.extend([before, &cell, after]);
                echoed += &format!("{cell} {is_spaced}\n");
                first_lines.entry(word).or_insert(line);
            }
            text.push('\n');
        }
        let path = folder.file(name, text);
        let options = DataOptions { column: column.map(Into::into), ..DataOptions::default() };
        let words = cnpl::files::read_words(&path, &alphabet, &options, &watch).unwrap();
        assert!(words.iter().map(|entry| (entry.word.to_vec(), entry.origin.unwrap().line)).eq(first_lines), "{name}");
        let mut out = Vec::new();
        let echo = |(): &mut (), word: &cnpl::files::StreamedWord, out: &mut Vec<u8>| {
            Ok(writeln!(out, "{} {}", word.text, word.spaced)?)
        };
        stream_words(&path, &alphabet, &options, &mut out, &watch, || (), echo).unwrap();
        assert!(out == echoed.as_bytes(), "{name}");
    }
}

#[test]
fn filter_stops_printing_at_a_stray_symbol_and_lists_them_all() {
    let folder = Folder::new();
    folder.file("g.cnpl", GRAMMAR);
    let text = "ta\n".repeat(100_000) + "taq\n" + &"ta\n".repeat(100_000) + "xa\n";
    folder.file("w.txt", &text);
    let ran = folder.cnpl(&["filter", "g.cnpl", "f", "w.txt"], "");
    assert_eq!((ran.status, ran.out.lines().count()), (2, 100_000));
    assert!(
        ["w.txt:100001:3", "w.txt:200002:1", "--unknown=skip"].iter().all(|text| ran.err.contains(text)),
        "{}",
        ran.err
    );
    let ran = folder.cnpl(&["filter", "-c", "--unknown=skip", "g.cnpl", "f", "w.txt", "-"], text);
    assert_eq!((ran.status, ran.out.as_str()), (0, "400000\n"));
}

#[test]
fn filter_answers_while_a_pipe_is_still_open() {
    let folder = Folder::new();
    let mut command = Command::new(crate::command::CNPL);
    command
        .arg("filter")
        .arg(folder.file("g.cnpl", GRAMMAR))
        .arg("f")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (written, answer) in [("a\n", "a"), ("ãt\ntaa\n", "taa")] {
        input.write_all(written.as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    input.write_all(b"q\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn filter_tells_of_another_cut_wherever_the_word_stands() {
    let folder = Folder::new();
    folder.file("g.cnpl", "alphabet s = {k o e oe}; formula f = not <oe>");
    let text = "k oe\nko\n".repeat(50_000);
    assert_eq!(folder.cnpl(&["filter", "-c", "g.cnpl", "f"], &text).err, "");
    let ran = folder.cnpl(&["filter", "-c", "g.cnpl", "f"], format!("{text}koek\noek\n{text}koe\n"));
    assert_eq!((ran.out.as_str(), ran.err.lines().count()), ("100000\n", 1));
    assert!(ran.err.contains("koek"), "{}", ran.err);
}

#[test]
fn filter_keeps_line_ends_under_a_header() {
    let folder = Folder::new();
    folder.file("g.cnpl", GRAMMAR);
    let printed = |input| folder.cnpl(&["filter", "g.cnpl", "f"], input).out;
    assert_eq!(printed("word,gloss\r\nta,x\r\nãt,y\r\nat,z\n"), "ta,x\r\nat,z\n");
    assert_eq!(printed("ta\rat\r"), "ta\nat\n");
}

#[test]
fn check_reads_labels_and_exits_by_them() {
    let folder = Folder::new();
    folder.file("g.cnpl", GRAMMAR);
    let status = |flags: &[&str], input| folder.cnpl(&[&["check", "g.cnpl", "f"], flags].concat(), input).status;
    assert_eq!(status(&[], "ta\tgood\nãt\tbad\n"), 0);
    assert_eq!(status(&["--label=false"], "ta\tgood\nãt\tbad\n"), 1);
    assert_eq!(status(&["--label", "kind", "--bad", "odd"], "item,kind\nta,usual\nãt,odd\n"), 0);
    assert_eq!(status(&[], ""), 2);
}
