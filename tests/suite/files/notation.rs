//! What stands around and between words is never made into symbols, words or counts.

use super::cases::{expect, expect_of, options, said};
use super::*;
use cnpl::files::read_words;

#[test]
fn slashes_and_brackets_are_dropped_and_may_list_variants() {
    expect(&[
        ("words", "/pata/\n[taki]\n*/ptak/\n/ k a /\n", &["{pata taki *ptak ka}"]),
        ("words", "/kat/, /kit/\n[tak] ~ *[tik]\n", &["{kat kit tak *tik}"]),
        ("words, counts=2", "/kat/, /kit/\t3\n", &["{kat×3 kit×3}"]),
        ("words", "/pata\n", &[":1:1", "SOLIDUS"]),
        ("pairs", "/kad/\t[kat], [kad]\n", &["{kad>kat kad>kad}"]),
        ("pairs", "/a/, /b/\t[c], [d]\n", &["which of this row's inputs"]),
        ("symbols", "/pa/, /pi/\n[ta]\n", &["{p a i t}"]),
        ("words", "k u/w a\nu/w\n", &["{kwa w}"]),
        ("words", "kat/kit\n", &["SOLIDUS"]),
        ("ipa", "k u/w a\nt a\n", &["{k w a t}"]),
    ]);
    let folder = Folder::new();
    let own = read_words(folder.file("w.txt", "[a]\n/a/\n"), &alphabet("[ ] / a"), &options(""), &Watch::default());
    assert_eq!(shown(&own.unwrap()), "[a] /a/");
}

#[test]
fn a_line_that_starts_with_a_number_sign_is_a_comment_unless_it_is_a_word_or_an_error() {
    expect(&[
        ("words", "# one, two, three\n# four, five\npata\n#####\n# t a #\n#ki#\n", &["{pata ta ki}"]),
        ("words", "# a list\nword\tgloss\npata\tfoot\n# taki\twater\n", &["{pata}"]),
        ("words", "pata\n#NAME?\n", &[":2:1", "spreadsheet's error", "unknown = skip"]),
        ("words, unknown=skip", "pata\n#NAME?\n", &["{pata}", "skipped 1 line"]),
        ("symbols", "# Nouns\npa\n", &["{p a}"]),
    ]);
}

#[test]
fn a_quoted_cell_may_have_lines_but_not_rows() {
    expect(&[
        ("words", "word\tgloss\npata\t\"one\ntwo\"\ntaki\tx\n", &["{pata taki}"]),
        ("words", "word,gloss\npata,\"foot, leg\npaw, hoof\"\ntaki,x\n", &["{pata taki}"]),
        ("words", "ta,\"5 inch\nka,x\nki,6\"\n", &[":1:5", "quoted cell"]),
        ("words", "ta\t\"5 inch\nka\tx\nki\t6\"\n", &[":1:5", "quoted cell"]),
        ("words", "ta\t5\" nail\nka\t\"x\nki\ty\n", &["{ta ka ki}"]),
    ]);
}

#[test]
fn spaces_separate_words_only_when_the_user_says_so() {
    let both: &[&str] = &["spaces = words)", "spaces = symbols)"];
    expect(&[
        ("words", "pata taki\nmanu sipa\n", &["`spaces = words`"]),
        ("words, spaces=words", "pata *taki\nmanu\n", &["{pata *taki manu}"]),
        ("words, spaces=words", "pata taki, manu\nsipa, ka\n", &["COMMA"]),
        ("pairs, spaces=words", "rad bad\trat bat\n", &["{rad>rat bad>bat}"]),
        ("symbols", "ma pa\nki ta ma\n", both),
        ("symbols", "pata\ntaka\nkapa\nat a\n", both),
        ("symbols, spaces=words", "ma pa\nki ta ma\n", &["{m a p k i t}"]),
        ("symbols, spaces=symbols", "ma pa\nki ta ma\nku\n", &["{ma pa ki ta ku}"]),
        ("symbols", "K\nCH\nSH\nS T\n", &["{K CH SH S T}"]),
        ("symbols", "tsh ai ng\nkita\n\nja AH0\n", &["{tsh ai ng k i t a ja AH0}"]),
        ("ipa", "ma pa\nki ta ma\n", &[":1:1", "spaces = words)"]),
    ]);
}

#[test]
fn no_symbol_is_made_of_what_is_no_word() {
    for cell in ["NA", "#NAME?", "#N/A", "2024-03-01", "1-Mar", "“ki”", "(ki)", "/ki", "ki/ku", "ki[u]"] {
        let text = format!("pata\n{cell}\ntapa\n");
        expect(&[
            ("symbols", &text, &["w.txt:2:1", "unknown = skip)"]),
            ("ipa", &text, &["w.txt:2:1", "unknown = skip)"]),
            ("symbols, unknown=skip", &text, &["{p a t}", "(line 2)"]),
        ]);
    }
    expect(&[
        ("symbols", "\"pata\"\t1\n\"tapa\"\t2\n", &["{p a t}"]),
        ("symbols", "'pata'\n'tapa'\n", &["ignore = \"'\")"]),
        ("symbols", "'a'\npa\nta\n", &["{' a p t}"]),
        ("symbols", "NAT\nNA\n", &["{N A T}"]),
        ("symbols", "[]\n[[]]\n", &["{[ ]}"]),
        ("symbols", "ta\u{200b}\n", &["U+200B"]),
    ]);
}

#[test]
fn ipa_names_each_line_that_it_cannot_read() {
    let text = "pata\tp a t a\nsumo\ts u § o\nkita\tk i t a\nlo\tl o Q\n";
    expect(&[
        ("ipa", text, &["w.txt:2:6", "`§` (line 2), `Q` (line 4)"]),
        ("ipa, unknown=skip", text, &["{p a t k i}", "2 lines"]),
        ("ipa", "aⁿda\nⁿda\naᵐba\ndⁿa\nta:\nk'a\n", &["{a ⁿd ᵐb dⁿ t a: k'}"]),
    ]);
}

#[test]
fn json_gives_rows_whatever_keys_its_objects_have() {
    expect_of(
        "w.json",
        &[
            ("words", r#"[{"word": "ta", "loan": false}, {"word": "ka", "ill_formed": true}]"#, &["{ta *ka}"]),
            ("words", r#"[{"gloss": "a,\"\n\tb", "segments": ["t", "a"], "count": 1.125}]"#, &["{ta×1.125}"]),
            ("words", r#"["word", "form"]"#, &["{word form}"]),
            ("words", r##"["ta", "#ka"]"##, &[":2:1", "NUMBER SIGN"]),
            ("pairs", r#"[["SF", "UF"], ["rat", "rad"]]"#, &["{rad>rat}"]),
        ],
    );
}

#[test]
fn each_kind_of_workbook_fills_merged_cells_and_passes_over_hidden_sheets_and_charts() {
    let data = crate::command::project().join("tests/suite/files/data");
    for name in ["judged.xlsx", "judged.xls", "judged.ods"] {
        for (reader, wanted) in [
            ("words", "{pata taki *ptak *kpat}"),
            ("words, where=language = two", "{*ptak *kpat}"),
            ("words, sheet=old", "{zzz}"),
            ("words, counts=heard", "`2024-03-01` is a date"),
            ("symbols, column=variant", "`#NAME?` is a spreadsheet's error"),
        ] {
            let said = said(reader, &data.join(name));
            assert!(said.contains(wanted), "{name}, {reader}: {said}");
        }
    }
    assert!(said("words", &data.join("uncalculated.xlsx")).contains("row 2, column 1 has no saved value"));
}

#[test]
fn the_options_are_flags_too() {
    let folder = Folder::new();
    folder.file("g.cnpl", "alphabet s = {p t k a i ã}; formula f = not <k>; rule r = t -> k");
    folder.file("w.csv", b"lang,Form,Segments\nx,p\xe3 ta,p \xe3\ny,ka,k a\nx,ta ki,t a\n");
    let ran = |line: &str| folder.cnpl(&line.split(' ').collect::<Vec<_>>(), "");
    let western = "w.csv --encoding windows-1252";
    assert!(ran("filter g.cnpl f w.csv").err.contains("--encoding="));
    assert!(ran(&format!("filter g.cnpl f {western}")).err.contains("--column=\"Segments\""));
    assert_eq!(ran(&format!("filter g.cnpl f {western} --column -1 -c")).out, "2\n");
    assert_eq!(ran(&format!("filter g.cnpl f {western} --column 2 --spaces words")).out, "x,pã ta,p ã\n");
    let applied = ran(&format!("apply g.cnpl r {western} --column 2 --spaces words --where lang=x"));
    assert_eq!(applied.out, "pã\tpã\nta\tka\nta\tka\nki\tki\n");
    assert_eq!(ran(&format!("check g.cnpl f {western} --column -1 --where lang=x")).status, 0);
    folder.run(
        r#"import "g.cnpl"
        assert words("w.csv", column = -1, where = {"lang = x", "Form = ta ki"}, encoding = "latin1") == {"ta"}
        assert size(symbols("w.csv", column = 2, spaces = words, unknown = skip, encoding = "latin1")) == 6"#,
    );
}

#[test]
fn a_saved_list_never_starts_with_what_could_be_a_header() {
    let folder = Folder::new();
    for name in ["w.txt", "w.tsv", "w.csv", "w.json"] {
        folder.run(&format!(
            r#"use letters; let w = {{"form", "word"}}; save(w, "{name}"); assert words("{name}") == w"#
        ));
    }
    assert_eq!(folder.read("w.txt"), "# f o r m #\nword\n");
}
