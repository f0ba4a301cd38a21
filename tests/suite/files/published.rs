//! The published tables and lists beside the project. Their sizes are those in the data's own README.

use super::*;
use cnpl::alphabet::{Sign, ipa};
use cnpl::files::{TableOptions, read_table};
use std::collections::BTreeMap;

fn data() -> PathBuf {
    crate::command::project().join("../shared/data")
}

/// Each table, its options and size, and the lists that it is for with their options and numbers of items.
type Lists = &'static [(&'static str, &'static str, usize)];
const TABLES: &[(&str, &str, usize, Lists)] = &[
    ("quechua/features.txt", "", 39, &[("roots.txt", "", 2468), ("nonce.txt", "", 23_506)]),
    ("quechua/words-features.txt", "", 39, &[("words.txt", "", 10_848), ("words-nonce.txt", "", 23_032)]),
    ("quechua/bufia-features.csv", "", 39, &[]),
    ("quechua/bufia-features-wb.csv", "", 39, &[]),
    ("quechua/bufia-features-ordered.csv", "", 39, &[]),
    (
        "aymara/features.txt",
        "",
        39,
        &[
            ("roots.txt", "", 1845),
            ("roots-without-exceptions.txt", "", 1834),
            ("nonce.txt", "", 125),
            ("nonce-key.txt", "unknown = skip, bad = {\"ejective-ejective\"}", 26_947 - 4390),
        ],
    ),
    ("aymara/words-features.txt", "", 39, &[("words.txt", "", 46_164)]),
    ("shona/features.txt", "", 42, &[("words.txt", "", 4688), ("nonce.txt", "", 10_002)]),
    ("wargamay/features.txt", "", 31, &[("words.txt", "", 5910)]),
    ("hungarian/features.txt", "", 63, &[("words.txt", "", 71_136)]),
    (
        "english-onsets/features.txt",
        "",
        24,
        &[("words.txt", "", 31_688), ("nonce.txt", "", 96), ("judgments.csv", "unknown = skip", 0)],
    ),
    ("polish-onsets/features.txt", "", 38, &[("words.txt", "", 39_174), ("nonce.txt", "", 12_879)]),
    (
        "turkish/features.txt",
        "",
        40,
        &[("words.txt", "", 65_825), ("nonce.txt", "", 36), ("nonce-first-test.txt", "unknown = skip", 64 - 28)],
    ),
    ("finnish/features.csv", "", 23, &[("words.txt", "", 93_821), ("nonce.txt", "", 20_000)]),
    ("features/hayes.csv", "", 143, &[]),
    ("features/hayes.tsv", "", 345, &[]),
    ("features/panphon-all.csv", "", 6367, &[]),
    ("features/panphon-bases.csv", "", 147, &[]),
    ("features/phoible-segments.tsv", "", 2162, &[]),
    ("features/phoible-components.csv", "without = \"|\"", 176, &[]),
    ("features/pct-hayes.xlsx", "sheet = 1", 45, &[]),
    ("features/bufia-english.csv", "", 24, &[]),
    ("features/bufia-quechua.csv", "", 32, &[]),
    ("features/bufia-malarky.csv", "", 29, &[]),
    ("features/bufia-parupa.csv", "", 12, &[]),
    ("features/bufia-vv.csv", "", 5, &[]),
    ("pairs/german-features.txt", "", 35, &[("german.txt", "ignore = \".\"", 9538)]),
    ("pairs/polish-features.txt", "", 28, &[("polish.txt", "", 60)]),
    ("pairs/turkish-features.txt", "", 33, &[("turkish.txt", "", 1727)]),
    ("pairs/latin-features.txt", "", 20, &[("latin.txt", "", 121)]),
];

/// Loads a file with its options, after checking that without them the error names the first.
fn load(before: &str, loader: &str, path: &str, options: &str) -> String {
    if let Some(option) = options.split(' ').next().filter(|option| !option.is_empty()) {
        let ran = crate::command::cnpl_in(&data(), &[], format!("{before}{loader}(\"{path}\")"));
        assert!(ran.status == 2 && ran.err.contains(&format!("`{option}")), "{path}: {}", ran.err);
    }
    format!("{loader}(\"{path}\"{}{options})", if options.is_empty() { "" } else { ", " })
}

#[test]
#[ignore = "needs the shared data"]
fn every_table_and_list_loads_or_names_the_option_that_it_needs() {
    for (path, options, size, lists) in TABLES {
        let declaration = format!("features f = {}\n", load("", "table", path, options));
        let (folder, mut script) =
            (path.split('/').next().unwrap(), format!("{declaration}assert size(f) == {size}\n"));
        for (name, options, items) in *lists {
            let loader = if folder == "pairs" { "pairs" } else { "words" };
            script += &format!(
                "assert tokens({}) == {items}\n",
                load(&declaration, loader, &format!("{folder}/{name}"), options)
            );
        }
        let ran = crate::command::cnpl_in(&data(), &[], &script);
        assert_eq!(ran.status, 0, "{script}{}{}", ran.out, ran.err);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn lists_load_under_their_own_symbols() {
    let mut script =
        "use dna; assert size(symbols(\"dna/lambda.fa\")) == 4; assert size(words(\"dna/lambda.fa\")) == 1\n"
            .to_owned();
    for file in std::fs::read_dir(data().join("mlregtest/words")).unwrap() {
        let path = format!("\"mlregtest/words/{}\"", file.unwrap().file_name().display());
        script += &format!(
            "alphabet a = symbols({path}); assert tokens(words({path})) == 1000; assert size(bad(words({path}))) != 0\n"
        );
    }
    let ran = crate::command::cnpl_in(&data(), &[], &script);
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}

/// For each feature, the symbols to which `ipa` gives the opposite sign from a published table, as a row of the manual.
fn opposite_signs(path: &str, names: &str) -> Vec<String> {
    let theirs = read_table(data().join(path), &TableOptions::default(), &Watch::default()).unwrap();
    let spellings = theirs.symbols().iter().map(|&symbol| theirs.spelling(symbol));
    let ours = ipa(spellings, &[], &Watch::default()).unwrap();
    let mut found = BTreeMap::new();
    for (their_name, our_name) in names.split(' ').map(|name| name.split_once('=').unwrap_or((name, name))) {
        let (their, our) = (theirs.feature(their_name).unwrap(), ours.feature(&our_name.to_lowercase()).unwrap());
        let differing = |[a, b]: [Sign; 2]| theirs.having(their.with(a)).intersection(ours.having(our.with(b)));
        let class = differing([Sign::Plus, Sign::Minus]).union(&differing([Sign::Minus, Sign::Plus]));
        found.extend((!class.is_empty()).then(|| (our_name, theirs.spell_with(&theirs.in_order(&class), " "))));
    }
    found.iter().map(|(name, symbols)| format!("| `{name}` | {} |", cnpl::alphabet::composed(symbols))).collect()
}

#[test]
#[ignore = "needs the shared data"]
fn ipa_differs_from_hayes_and_panphon_only_as_documented() {
    let hayes = "syllabic stress long consonantal sonorant continuant delayed.release=delayed_release approximant tap trill nasal voice \
        spread.gl=spread_glottis constr.gl=constricted_glottis LABIAL round labiodental CORONAL anterior distributed strident lateral DORSAL high low front back tense";
    let panphon = "syl=syllabic son=sonorant cons=consonantal cont=continuant delrel=delayed_release lat=lateral nas=nasal strid=strident voi=voice \
        sg=spread_glottis cg=constricted_glottis ant=anterior cor=coronal distr=distributed lab=labial hi=high lo=low back round tense long velaric=click";
    let page = std::fs::read_to_string(crate::command::project().join("docs/features.md")).unwrap();
    for (path, names) in [("features/hayes.csv", hayes), ("features/panphon-bases.csv", panphon)] {
        let rows = opposite_signs(path, names);
        assert!(rows.iter().all(|row| page.contains(row)), "docs/features.md lacks one of {rows:#?}");
    }
    for path in ["features/hayes.tsv", "features/panphon-all.csv"] {
        let table = read_table(data().join(path), &TableOptions::default(), &Watch::default()).unwrap();
        let spellings = table.symbols().iter().map(|&symbol| table.spelling(symbol));
        let unknown: Vec<&str> = spellings.filter(|symbol| !cnpl::alphabet::is_ipa(symbol)).collect();
        assert!(unknown.iter().all(|symbol| ["pt", "bd"].contains(symbol)), "{unknown:?}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn ipa_tells_apart_whatever_published_tables_do() {
    for path in ["features/hayes.tsv", "features/panphon-all.csv", "features/phoible-segments.tsv"] {
        let theirs = read_table(data().join(path), &TableOptions::default(), &Watch::default()).unwrap();
        let spellings = theirs.symbols().iter().map(|&symbol| theirs.spelling(symbol));
        let ours = ipa(spellings.filter(|symbol| cnpl::alphabet::is_ipa(symbol)), &[], &Watch::default()).unwrap();
        // PHOIBLE writes clusters such as `tr` as segments, without a tie bar.
        assert!(ours.len() * 100 > theirs.len() * 90, "{path}: {} of {}", ours.len(), theirs.len());
        // Twins may differ in a tie bar, in the order of their marks, in the place of a ring, or as `ɫ` and `lˠ`.
        let characters = |symbol| {
            let plain = ours.key(symbol).replace('\u{361}', "").replace('ɫ', "lˠ").replace('\u{30a}', "\u{325}");
            let mut characters: Vec<char> = plain.chars().collect();
            characters.sort_unstable();
            characters
        };
        let their_labels = |symbol| theirs.labels_of(theirs.symbol(ours.spelling(symbol)).unwrap());
        let (mut first_with_labels, mut merged) = (BTreeMap::new(), Vec::new());
        for &symbol in ours.symbols() {
            let twin = *first_with_labels.entry(ours.labels_of(symbol)).or_insert(symbol);
            if their_labels(twin) != their_labels(symbol) && characters(twin) != characters(symbol) {
                merged.push(ours.spell_with(&[twin, symbol], " = "));
            }
        }
        assert!(merged.is_empty(), "{path}: {merged:?}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn a_mark_gives_the_plus_that_published_tables_give() {
    let marks =
        [("ʰ", "spread_glottis"), ("ʼ", "constricted_glottis"), ("ː", "long"), ("\u{303}", "nasal"), ("ʷ", "round")];
    for (path, their_names) in [
        ("features/panphon-all.csv", ["sg", "cg", "long", "nas", "round"]),
        ("features/phoible-segments.tsv", ["spreadGlottis", "constrictedGlottis", "long", "nasal", "round"]),
    ] {
        let theirs = read_table(data().join(path), &TableOptions::default(), &Watch::default()).unwrap();
        let spellings = theirs.symbols().iter().map(|&symbol| theirs.spelling(symbol));
        let ours = ipa(spellings.filter(|symbol| cnpl::alphabet::is_ipa(symbol)), &[], &Watch::default()).unwrap();
        for ((mark, our_name), their_name) in marks.into_iter().zip(their_names) {
            let their_class = theirs.having(theirs.feature(their_name).unwrap().with(Sign::Plus));
            let our_class = ours.having(ours.feature(our_name).unwrap().with(Sign::Plus));
            let marked = their_class.iter().map(|symbol| theirs.key(symbol)).filter(|key| key.contains(mark));
            let shared: Vec<_> = marked.filter_map(|key| ours.symbol(key)).collect();
            let lost: Vec<_> = shared.iter().copied().filter(|&symbol| !our_class.contains(symbol)).collect();
            assert!(shared.len() > 50 && lost.is_empty(), "{path}, {our_name}: {}", ours.spell_with(&lost, " "));
        }
    }
}
