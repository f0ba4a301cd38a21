//! Lists of words and pairs as people save them.

use super::cases::options;
use super::*;
use cnpl::Result;
use cnpl::files::{read_pairs, read_symbols, read_words};
use std::io::Write;

const SYMBOLS: &str = "a ã ç n d t s ts";

fn words(name: &str, contents: impl AsRef<[u8]>, written: &str) -> Result<String> {
    let folder = Folder::new();
    read_words(folder.file(name, contents), &alphabet(SYMBOLS), &options(written), &Watch::default())
        .map(|corpus| shown(&corpus))
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| "\u{feff}ãn\r\nçad\r\nna".encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&utf16(u16::to_le_bytes)).unwrap();
    let packed = packed.finish().unwrap();
    let texts = [
        "\u{feff}ãn\nçad\n\u{feff}na",
        "ãn\r\n\r\nçad\rna\r",
        "a\u{303}n\nc\u{327} a d\nna\n",
        "\n ã\u{a0}n \n\tç  a d\nna\t\t\n \t \n",
        "# ã n #\n#çad#\n# na #\n",
        "\"ãn\"\n\"çad\"\n\"na\"\n",
        "ãn,,\nçad,,\n,,\nna,,\n",
    ];
    let binary = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), packed.clone()];
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(binary) {
        assert_eq!(words("w.txt", &bytes, "").unwrap(), "ãn çad na", "{bytes:?}");
    }
    assert_says(&words("w.txt", b"na\n\xe3n\n", "").unwrap_err(), &["w.txt:2:1", "UTF-8", "`encoding = "]);
    assert_says(&words("w.txt", b"na\n\xe3n\n", "encoding=utf-8").unwrap_err(), &["w.txt:2:1", "UTF-8"]);
    assert_eq!(words("w.txt", b"na\n\xe3n\n", "encoding=windows-1252").unwrap(), "na ãn");
    assert_says(&words("w.txt", b"n\0a\0\n\0", "").unwrap_err(), &["UTF-8"]);
    assert_says(&words("w.txt.gz", &packed[..packed.len() - 9], "").unwrap_err(), &["cannot read"]);
}

#[test]
fn columns_headers_counts_and_labels_are_found() {
    let cases = [
        ("w.csv", "Gloss,Word\n\"a, b\nc \"\"d\"\"\",na\nhere,an\n", "", "na an"),
        ("w.csv", "My list;;\n\nWORD;Freq;\nna;2,0;\nan;1 200;\n", "column=word, counts=freq", "na×2 an×1200"),
        ("w.csv", "\"\",\"form\"\n\"1\",\"na\"\n\"2\",\"an\"\n", "", "na an"),
        ("w.txt", "na\t202.0\nan\t1e+03\nna\t1\n", "counts=2", "na×203 an×1000"),
        ("w.txt", "na\t0.1\nan\t1.234,5\nna\t0,2\nda\t2.5e-03\n", "counts=2", "na×0.3 an×1234.5 da×0.0025"),
        ("w.txt", "na 3\nan 4\n", "counts=2", "na×3 an×4"),
        ("w.txt", "na\t\t3\nandant\t4\n", "counts=2", "na×3 andant×4"),
        ("w.txt", "Item\tOK\nna\tYes\nnn\tno\n", "", "na *nn"),
        ("w.txt", "na\tlegal\nnn\tillegal-geminate\n", "", "na *nn"),
        ("w.txt", "na\t1\nnn\t0\n", "bad=0", "na *nn"),
        ("w.txt", "na\t\nnn\t*\n", "label=2, bad=*", "na *nn"),
        ("w.txt", "na\n*nn\n# #\n", "", "na *nn "),
        ("w.txt", "na\tNA\nan\t3\nda\t4\n", "", "na an da"),
        ("w.txt", "stem\nna\t1\tx\nan\t2\ty\n", "header=true", "na an"),
        ("w.txt", ";;; made up\nNAH  n a\nANT(1)  a n t # rare\nDAD d a d\n", "", "na ant dad"),
        ("w.txt", "data\nna\n", "header=true", "na"),
        ("w.txt", "ˈna.ta\nˈn a . d a\ná\n", "ignore=., ignore=ˈ, ignore=\u{301}", "nata nada a"),
        ("w.txt", "na\nnqa\nq q\n", "unknown=skip", "na"),
        ("w.json", r#"["na", ""]"#, "", "na "),
        ("w.json", r#"[{"word": "na", "count": 2, "ill_formed": true}]"#, "", "*na×2"),
        ("w.fa", ">one\r\nNA\r\nan\r\n\r\n>two, three\r\nd a\r\n", "", "naan da"),
        ("w.txt", "", "", ""),
    ];
    for (name, text, written, expected) in cases {
        assert_eq!(words(name, text, written).map_err(|error| error.to_string()).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn what_could_lose_a_word_is_an_error() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("nqa\t5\nan\t3\n", "", &["w.txt:1:2", "`q`", "header = true"]),
        ("nqa\tTRUE\nan\tFALSE\n", "", &["w.txt:1:2"]),
        ("n q a\tyear\na n\tstone\n", "", &["w.txt:1:3"]),
        ("nqa\tyear\nan\tstone\nda\there\n", "", &["w.txt:1:2"]),
        ("nqa\tword\nan\tstone\n", "", &["w.txt:1:2"]),
        ("na\nnqa\tx\nda\t4\nad\t5\n", "", &["w.txt:1:1", "above the header"]),
        ("q a\nx a\nk n\n", "", &["w.txt:1:1"]),
        ("na\nan\nnqa\tremark\n", "", &["w.txt:3:2"]),
        ("na\nan,da\nad\n", "", &["w.txt:2:3", "COMMA"]),
        ("na\t3\n\t4\n", "", &["w.txt:2:1", "no word"]),
        ("na\tFLASE\nan\tTRUE\nda\tTRUE\n", "", &["w.txt:1:4", "FLASE"]),
        ("na\tcontrol\nnn\tgeminate\n", "label=2, bad=geminat", &["\"control\", \"geminate\""]),
        ("na\t1.234\n", "counts=2", &["w.txt:1:4", "two ways"]),
        ("na\t-2.5\n", "counts=2", &["not a count"]),
        ("na\t1e-30\n", "counts=2", &["not a count"]),
        ("na\t1.234.5\n", "counts=2", &["not a count"]),
        ("Word\tGloss\nna\there\n", "column=form", &["no column \"form\"", "1 (`Word`), 2 (`Gloss`)"]),
        (">one\n>two\nna\n", "", &["w.txt:1:1", "no sequence"]),
    ];
    for &(text, written, said) in cases {
        assert_says(&words("w.txt", text, written).expect_err(text), said);
    }
    let late_column = "na\n".repeat(2000) + "an\tda\n";
    assert_says(&words("w.txt", late_column, "").unwrap_err(), &["w.txt:2001:4", "more columns"]);
}

#[test]
fn every_stray_symbol_is_listed_once_and_skipping_is_counted() {
    let text = "nqa\r\n".to_owned() + &"nana\r\n".repeat(60_000) + "qaxa\r\nn é\r\nne\u{301}\r\n";
    let said = [
        "`q` (U+0071 LATIN SMALL LETTER Q): 2 times, first at",
        "1 time, first at",
        "w.txt:60002:3",
        "E WITH ACUTE): 2 times",
        "4 lines",
    ];
    assert_says(&words("w.txt", &text, "").unwrap_err(), &said);
    let folder = Folder::new();
    let (_, notes) =
        noted(|watch| read_words(folder.file("w.txt", text), &alphabet(SYMBOLS), &options("unknown=skip"), watch));
    assert!(notes.contains("skipped 4 lines"), "{notes}");
}

#[test]
fn quoted_line_breaks_survive_the_ends_of_blocks() {
    let folder = Folder::new();
    let text = "gloss,word\n".to_owned() + &"\"x, an\ny, an\nz\",na\n".repeat(40_000) + "last,da\n";
    let (corpus, notes) =
        noted(|watch| read_words(folder.file("w.csv", text), &alphabet(SYMBOLS), &options(""), watch).unwrap());
    assert_eq!((shown(&corpus).as_str(), corpus.get(1).origin.unwrap().line), ("na×40000 da", 120_002));
    assert!(notes.contains("line 1 is the header (gloss, word)"), "{notes}");
}

#[test]
fn ignored_symbols_keep_their_neighbours_apart() {
    let folder = Folder::new();
    let corpus =
        read_words(folder.file("w.txt", "t.s\nts\n"), &alphabet(SYMBOLS), &options("ignore=."), &Watch::default());
    assert_eq!(corpus.unwrap().iter().map(|entry| entry.word.len()).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn pairs_are_read_in_the_same_ways() {
    let folder = Folder::new();
    let read = |text, written| {
        read_pairs(folder.file("p.txt", text), &alphabet(SYMBOLS), &options(written), &Watch::default())
    };
    for (text, written) in [
        ("an\tãn\nad\tat\n", ""),
        ("UF\tSF\t\tFreq\nan\tãn\t1\nad\tat\t1\n", "counts=freq"),
        ("surface;underlying\nãn;an\nat;ad\n", ""),
        ("ãn\tan\nat\tad\n", "column=2"),
        ("an ãn\nad at\n", ""),
        ("an -> ãn\nad → at\n", ""),
    ] {
        assert_eq!(shown(&read(text, written).unwrap()), "an>ãn ad>at", "{text:?}");
    }
    assert_says(&read("aq\tãn\nad\tat\n", "").unwrap_err(), &["p.txt:1:2"]);
    assert_says(&read("an\nad\n", "").unwrap_err(), &["an input and an output column"]);
}

#[test]
fn symbols_are_pieces_between_spaces_or_else_letters_with_their_diacritics() {
    let folder = Folder::new();
    for (text, expected) in [
        ("ts a\nch\n# a ng #\n", "ts a ch ng"),
        ("ˈt͡ʃʰa\u{303}ː.ta\n*tã\n", "ˈ t͡ʃʰ ãː . t a ã"),
        ("word,freq\nna,3\n", "n a"),
        ("UF\tSF\nad\tat\n", "a d t"),
        ("k a\tlegal\nk k\tillegal\n", "k a"),
    ] {
        let found = read_symbols(folder.file("w.txt", text), &options(""), &Watch::default()).unwrap();
        assert_eq!(found.spell_with(found.symbols(), " "), expected);
    }
}

#[test]
fn a_list_that_is_read_as_fasta_is_pointed_out() {
    super::cases::expect(&[("words", ">cat\ndog\nfish\n", &["{dogfish}", "read as FASTA"])]);
}
