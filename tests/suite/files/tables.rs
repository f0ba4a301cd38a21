//! Feature tables as people save them.

use super::*;
use cnpl::Result;
use cnpl::files::{DataOptions, TableOptions, read_table, read_words};

fn clean() -> Arc<Alphabet> {
    Alphabet::labelled([("n", "+nasal +voice"), ("d", "-nasal +voice"), ("a", "+voice")]).unwrap()
}

fn table(name: &str, text: &str, options: &TableOptions) -> Result<Arc<Alphabet>> {
    let folder = Folder::new();
    read_table(folder.file(name, text), options, &Watch::default())
}

#[test]
fn ordinary_tables_equal_the_clean_one() {
    for (name, text) in [
        ("t.txt", "\tnasal\tvoice\nn\t+\t+\nd\t-\t+\na\t0\t+"),
        ("t.txt", "nasal\tvoice\nn\t+\t+\nd\t–\t+\t\na\t?\t+\n"),
        ("t.txt", "\"nasal\"\t\"voice\"\n\"n\"\t\"+\"\t\"+\"\n\"d\"\t\"-\"\t\"+\"\n\"a\"\t\"0\"\t\"+\"\n"),
        ("t.txt", "   nasal voice\nn  +     +\nd  -     +\na  0     +\n"),
        ("t.tsv", "voice;nasal;\n+;+;n\n+;-;d\n+;0;a\n"),
        ("t.csv", "```\n,nasal,voice\nn,+,+\nd,-,+\na,0,+\nAfter a draft of May\n```\n"),
        ("t.csv", "Draft 2, May;;\n\nSegment ;nasal;voice;\nn;+;+\n;;\nd ; −;+\na;;+\n"),
        ("t.csv", "\u{feff}symbol,n,d,a,#,\r\nnasal,+,-,0,0,\r\nvoice,+,+,+,0,\r\nwb,-,-,-,+,\r\n"),
        ("t.csv", "id,name,ipa,nasal,example,voice\n1,en,n,+,no,+\n2,dee,d,-,do,+\n3,ah,a,0,-,+\n"),
        ("t.csv", ",,,\n,,nasal,voice\n,n,+,+\n,d,-,+\n,a,0,+\n,n,+,+\n"),
        (
            "t.json",
            r#"[{"symbol": "n", "nasal": "+", "voice": "+"}, {"symbol": "d", "nasal": "-", "voice": "+"}, {"symbol": "a", "voice": "+"}]"#,
        ),
    ] {
        assert_eq!(
            table(name, text, &TableOptions::default()).map_err(|error| error.to_string()),
            Ok(clean()),
            "{text:?}"
        );
    }
}

#[test]
fn faults_in_a_table_are_placed() {
    let cases: &[(&str, &[&str])] = &[
        ("symbol,voice,round\np,-,n/a\nm,+,n/a\nu,+,+\n", &["t.csv:2:5", "`n/a`", "`without = \"round\"`"]),
        ("symbol,voice,flat\np,-,NA\nm,+,NA\ni,+,-\n", &["t.csv:2:5", "`NA`"]),
        ("symbol,voice,flat\np,-,NA\nm,+,1\ni,+,0\n", &["t.csv:2:5", "`NA`"]),
        ("voice,round\np,-,n/a\nm,+,n/a\nu,+,+\n", &["`round` of `p`"]),
        (",p,m,u\nvoice,-,+,+\nround,n/a,n/a,+\n", &["t.csv:3:7", "`round` of `p`"]),
        (",nasal,voice\nConsonants,,\nn,+,+\nd,-,+\n", &["t.csv:2:1", "`without = \"Consonants\"`", "`extra"]),
        (",nasal,voice\nn,+,+\nVoiced stops\nd,-,+\n", &["t.csv:3:1", "`Voiced stops` has no values"]),
        (",n,d\nnasal,+,-\nLaryngeal,,\nvoice,+,+\n", &["t.csv:3:1", "`Laryngeal` has no values"]),
        (",n,Stops,d\nnasal,+,,-\nvoice,+,,+\n", &["t.csv:1:4", "`Stops` has no values"]),
        (",voice,nasal\np,-,no\nm,+,yes\n", &["`no` is not a feature value"]),
        (",voice,nasal\np,-,\nm,+,✓\n", &["`✓` is not a feature value"]),
        (",voice,nasal\np,-,#NAME?\nm,+,#NAME?\n", &["`#NAME?` is not a feature value"]),
        (",voice,flat\np,-,n/a\nm,+,-\nb,+,x\n", &["`n/a` is not a feature value"]),
        (",voice,notes\np,-,\nVowels,,see below\na,+,\n", &["`Vowels` has no values"]),
        (",nasal\nn,+\nd,++\n", &["t.csv:3:3", "`++`", "`nasal` of `d`"]),
        (",nasal,voice\nn,1,+\nd,0,+\n", &["t.csv:2:3", "`1`"]),
        (",nasal\nn,+\n,-\n", &["t.csv:3:1", "no symbol"]),
        (",nasal\nã,+\na\u{303},-\n", &["t.csv:3:1", "twice", "t.csv:2:1"]),
        (",nasal,nasal\nn,+,-\n", &["t.csv:1:8", "twice"]),
        (",nasal,\nn,+,-\n", &["no name"]),
        ("n,+,+\nd,-,+\n", &["no header"]),
        ("n\nd\n", &["one column"]),
        ("", &["empty"]),
    ];
    for (text, said) in cases {
        assert_says(&table("t.csv", text, &TableOptions::default()).expect_err(text), said);
    }
}

#[test]
fn options_keep_drop_and_add_symbols() {
    let text = ",voice\nɡ,+\nk,-\nx,bad\nt,-\n";
    let list = |symbols: &str| symbols.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let expected = Alphabet::labelled([("ɡ", "+voice"), ("k", "-voice"), (".", "")]).unwrap();
    let only = TableOptions { only: Some(list("ɡ k .")), extra: list("."), ..TableOptions::default() };
    assert_eq!(table("t.csv", text, &only).unwrap(), expected);
    let without = TableOptions { without: list("x t"), extra: list(". k"), ..TableOptions::default() };
    assert_eq!(table("t.csv", text, &without).unwrap(), expected);
    let absent = TableOptions { only: Some(list("g k q")), ..TableOptions::default() };
    assert_says(&table("t.csv", text, &absent).unwrap_err(), &["2 symbols", "looks like `ɡ`", "extra = \"g q\""]);
}

#[test]
fn the_options_that_errors_name_get_past_headings_and_odd_cells() {
    let folder = Folder::new();
    folder.file("rows.csv", ",nasal,round\nNasal stops,,\nn,+,n/a\nVowels,,\nu,-,+\n.,,\n");
    folder.file("columns.csv", ",n,u,.\nManner,,,\nnasal,+,-,0\n");
    folder.run(
        r#"features clean = { n: +nasal; u: -nasal; `.`: }
        assert table("rows.csv", without = "Nasal stops Vowels round", extra = ".") == clean
        assert table("columns.csv", without = "Manner") == clean
        assert size(table("rows.csv", only = "u")) == 1"#,
    );
}

#[test]
fn workbooks_hold_tables_and_words() {
    let watch = Watch::default();
    for name in ["workbook.xlsx", "workbook.ods"] {
        let path = crate::command::project().join("tests/suite/files/data").join(name);
        let table = |sheet: Option<&str>| {
            read_table(&path, &TableOptions { sheet: sheet.map(Into::into), ..TableOptions::default() }, &watch)
        };
        assert_eq!(table(Some("features")).unwrap(), clean());
        assert_says(&table(None).unwrap_err(), &["several sheets", "\"Features\", \"Words\""]);
        assert_says(&table(Some("3")).unwrap_err(), &["no sheet 3"]);
        let options = DataOptions { sheet: Some("2".into()), counts: Some("freq".into()), ..DataOptions::default() };
        assert_eq!(shown(&read_words(&path, &clean(), &options, &watch).unwrap()), "na×3 da×2");
    }
}

#[test]
fn a_short_row_is_an_error_unless_the_line_ends_are_trimmed() {
    let read = |text| table("t.tsv", text, &TableOptions::default());
    assert_says(&read("\tvoice\tnasal\nm\t+\t+\nb\t+\np\t-\t-\n").unwrap_err(), &["t.tsv:3:1", "fewer values"]);
    assert_says(&read("\tvoice\tnasal\nm\t\t+\nb\t+\np\t-\t\n").unwrap_err(), &["t.tsv:3:1", "fewer values"]);
    assert_eq!(read("\tvoice\tnasal\nm\t\t+\nb\t+\n").unwrap(), read("\tvoice\tnasal\nm\t0\t+\nb\t+\t0\n").unwrap());
    let folder = Folder::new();
    let table = folder.file("t.txt", "   voice nasal labial\np  -     -     +\nm        +     +\n");
    let error = read_table(table, &Default::default(), &Watch::default()).unwrap_err();
    assert_says(&error, &["t.txt:3:1", "fewer values", "`0`"]);
}

#[test]
fn a_merged_value_fills_its_cells() {
    let path = crate::command::project().join("tests/suite/files/data/merged.xlsx");
    let table = read_table(path, &Default::default(), &Watch::default()).unwrap();
    assert!(table.symbols().iter().all(|&symbol| table.labels_of(symbol).len() == 2));
}
