//! No file makes a reader panic, and none makes `filter` and `words` disagree.

use super::*;
use cnpl::files::{self, DataOptions, Selection, TableOptions};
use cnpl::formula::{Matcher, Node};
use cnpl::value::Context;

const PIECES: [&str; 43] = [
    "\n", "\n", "\n", "\r", "\t", "\t", ",", ";", " ", "\"", "#", "*", ">", "+", "-", "0", "1", "2.0", "a", "a", "n",
    "n", "na", "ã", "\u{303}", "t", "ʰ", ".", "q", "TRUE", "no", "word", "symbol", "nasal", "\u{feff}", "\u{a0}", "`",
    "->", "[", "]", "/", "NA", "\0",
];

/// Set `CNPL_FUZZ_ROUNDS` for a longer search.
fn rounds() -> u64 {
    std::env::var("CNPL_FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap())
}

fn random_options(random: &mut ChaCha8Rng) -> DataOptions {
    let mut column =
        || random.random_bool(0.15).then(|| (*["0", "1", "2", "3", "-1", "word"].choose(random).unwrap()).into());
    let (column, output, counts, label) = (column(), column(), column(), column());
    let ignore = if random.random_bool(0.3) { vec![".".to_owned(), "\u{303}".to_owned()] } else { Vec::new() };
    let header = *[None, None, Some(true), Some(false)].choose(random).unwrap();
    DataOptions {
        column,
        output,
        counts,
        label,
        ignore,
        header,
        spaces: random.random_bool(0.15).then_some(files::Spaces::Symbols),
        skip_unknown: random.random_bool(0.5),
        ..DataOptions::default()
    }
}

#[track_caller]
fn assert_placed<T>(result: cnpl::Result<T>) {
    for place in result.err().iter().flat_map(Error::places) {
        assert!(place.text.get(place.bytes.clone()).is_some() && place.line > 0, "{place:?}");
    }
}

#[test]
fn random_text_is_read_or_refused() {
    let (folder, alphabet, watch) = (Folder::new(), alphabet("a ã n t tʰ 1"), Watch::default());
    let everything = Matcher::new(&Node::Constant(true).into(), &alphabet, &watch).unwrap();
    for seed in 0..rounds() {
        let mut random = random(seed);
        let some: Vec<&str> = PIECES.sample(&mut random, 9).copied().chain(["\n", "a"]).collect();
        let mut bytes = pieces(&mut random, &some, 30).into_bytes();
        if random.random_bool(0.05) {
            bytes.truncate(bytes.len() / 2);
        }
        let path = folder.file(["f.txt", "f.csv", "f.tsv", "f.fa"].choose(&mut random).unwrap(), &bytes);
        let options = random_options(&mut random);
        assert_placed(files::read_table(&path, &TableOptions::default(), &watch));
        assert_placed(files::read_words(&path, &alphabet, &options, &watch));
        assert_placed(files::read_pairs(&path, &alphabet, &options, &watch));
        assert_placed(files::read_symbols(&path, &options, &watch));
        assert_placed(files::read_ipa_symbols(&path, &Default::default(), &[], &watch));

        let options = DataOptions { counts: None, label: None, output: None, unlabelled: true, ..options };
        let loaded = files::read_words(&path, &alphabet, &options, &watch)
            .map(|words| words.iter().map(|entry| entry.count.as_whole().unwrap()).sum::<u64>());
        let streamed =
            files::filter_words(&path, &alphabet, &everything, Selection::default(), &options, &mut Vec::new(), &watch);
        let [loaded, streamed] = [loaded, streamed].map(|result| result.map_err(|error| error.to_string()));
        assert_eq!(loaded, streamed, "seed {seed}: {:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn damaged_files_are_read_or_refused() {
    let (folder, alphabet, watch) = (Folder::new(), alphabet("a n d"), Watch::default());
    let context = Context { alphabet: Some(alphabet.clone()), ..Context::default() };
    let stored = |name| std::fs::read(crate::command::project().join(name)).unwrap();
    let samples = [
        ("f.xlsx", stored("tests/suite/files/data/workbook.xlsx")),
        ("f.ods", stored("tests/suite/files/data/workbook.ods")),
        ("f.json", stored("examples/data/syllables.json")),
        ("f.json", br#"[{"word": "na", "count": 2}, ["an", 1], "da", null]"#.to_vec()),
        (
            "f.cnpl",
            b"signature s = {r/2}\nstructure t over s = {r(x, y), z}\nlet all = {t, *structure over s {r(1, 1)}}"
                .to_vec(),
        ),
    ];
    for seed in 0..rounds() / 3 {
        let mut random = random(seed);
        let (name, mut bytes) = samples.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..4) {
            let [from, to] = [(); 2].map(|()| random.random_range(0..bytes.len()));
            bytes[to] = bytes[from];
        }
        let (path, sheet) = (folder.file(name, bytes), name.ends_with(['x', 's']).then(|| "1".into()));
        assert_placed(files::read_table(
            &path,
            &TableOptions { sheet: sheet.clone(), ..TableOptions::default() },
            &watch,
        ));
        assert_placed(files::read_words(&path, &alphabet, &DataOptions { sheet, ..DataOptions::default() }, &watch));
        assert_placed(cnpl::saving::read_structures(&path, None, &context));
    }
}
