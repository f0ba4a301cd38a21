//! Rows that do not fit the others: repeated headers, and cells that have been split, lost or swallowed.

use super::cases::{expect, expect_of};
use super::*;

#[test]
fn a_repeated_header_is_no_word() {
    expect(&[
        ("words", "word\tgloss\npata\tdog\n\u{feff}word\tgloss\ntaki\tcat\n", &["{pata taki}"]),
        ("words", "word,count\npata,2\nword,count\nword,3\n", &["{pata×2 word×3}"]),
        ("pairs", "uf,sf\nad,at\nuf,sf\nab,ap\n", &["{ad>at ab>ap}"]),
        ("pairs", "input,output\nad,at\ninput,output\n", &["{ad>at input>output}"]),
        ("symbols", "word,gloss\npa,dog\nword,gloss\nta,cat\n", &["{p a t}"]),
        ("words, header=true", "word\npata\nword\n", &["{pata word}"]),
    ]);
}

#[test]
fn a_separator_in_a_cell_moves_no_column() {
    expect(&[
        ("words", "word,count\npata,1,234\ntaki,5\n", &["w.txt:2:8", "more cells than the header"]),
        ("words", "gloss;word\ndog; hound;pata\ncat;taki\n", &["more cells than the header", "`;`"]),
        ("words", "word,gloss\npata,dog, hound\ntaki,cat\n", &["{pata taki}"]),
        ("words", "gloss,word,\ndog,pata,check\ncat,taki,\n", &["{pata taki}"]),
        ("words, column=-1", "gloss,word\ndog, hound,pata\ncat,taki\n", &["{pata taki}"]),
    ]);
}

#[test]
fn filter_holds_rows_against_the_header_too() {
    let (folder, rows) = (Folder::new(), "dog,pata\n".repeat(50_000));
    folder.file("joined.csv", format!("gloss,word\n{rows}gloss,word\n{rows}"));
    folder.file("shifted.csv", format!("gloss,word\n{rows}dog,hound,pata\n"));
    folder.file("g.cnpl", "use letters\nlet f = not <z>\n");
    let filter = |file| folder.cnpl(&["filter", "g.cnpl", "f", file], "");
    let joined = filter("joined.csv");
    assert!(joined.out == rows.repeat(2), "{}", joined.err);
    assert!(filter("shifted.csv").err.contains("more cells than the header"));
}

#[test]
fn a_quote_swallows_no_short_rows() {
    expect(&[
        ("words", "word,gloss,notes\npata,\"dog\ntaki,cat\nmanu,inch\",x\n", &["look like rows"]),
        ("words", "word\tgloss\tnotes\npata\tdog\t\"x\nmanu\tinch\"\n", &["look like rows"]),
        ("words", "word,gloss,notes\npata,\"dog\nhound, cur\npup, whelp\",x\n", &["{pata}"]),
    ]);
}

#[test]
fn a_word_with_a_cell_for_each_symbol_is_not_cut_short() {
    expect(&[
        ("words", "p\ta\tt\ta\nk\ti\n", &["single symbols", "column = 1"]),
        ("symbols", "p,a,t,a\nk,i\n", &["single symbols"]),
        ("words, column=1", "p,a,t,a\nk,i\n", &["{p k}"]),
    ]);
    expect_of("w.json", &[("words", r#"[["p", "a"], ["k", "i", "t"]]"#, &["single symbols"])]);
}

#[test]
fn what_is_no_count_or_symbol_is_refused() {
    expect(&[
        ("words", "word;count\npata;1 2\n", &["`1 2` is not a count"]),
        ("words", "word;count\npata;1 200,5\n", &["{pata×1200.5}"]),
        ("symbols", "pata\n1-mar\n", &["a date"]),
        ("symbols", "<pata>\n<taki>\n", &["punctuation"]),
        ("symbols", "{pata}\n{taki}\n", &["punctuation"]),
    ]);
}
