//! Which row is the header, and which column has which role.

use super::cases::{Case, expect};

#[test]
fn a_header_is_known_by_its_names_by_what_it_stands_over_or_by_being_no_word() {
    expect(&[
        ("pairs", "singular\tplural\npat\tpade\n", &["{pat>pade}", "line 1 is the header"]),
        ("pairs", "Orth\tPhon\nrad\trat\n", &["{rad>rat}"]),
        ("words", "word\tnoted by\npata\tme\n", &["{pata}"]),
        ("words", "thing\trt\npata\t512\ntaki\t498\n", &["{pata taki}"]),
        ("words", "thing\tlegal\npata\tTRUE\nptak\tFALSE\n", &["{pata *ptak}"]),
        ("symbols", "sep=,\nword,gloss\npa,foot\n", &["{p a}"]),
        ("words", "XP1\tXP2\npata\tfoot\ntaki\twater\n", &["{pata taki}"]),
        ("words", "#,word,attested\n1,pata,1\n2,ptak,0\n", &["{pata *ptak}"]),
        ("words", "My list, draft 2\n\nword,gloss\npata,foot\n", &["{pata}", "under a title"]),
        ("words", "ta\nki\nXx\tGloss\nka\t4\nku\t5\n", &[":1:1", "above the header", "header = true"]),
    ]);
}

#[test]
fn no_word_is_taken_for_a_header() {
    let stray: &[&str] = &[":1:", "not a symbol"];
    expect(&[
        ("pairs", "ŋø\tŋøː\npat\tpate\n", stray),
        ("pairs", "pa:\tpa:\nka\tga\n", stray),
        ("words", "Taka\tdog\nka\thouse\nku\tcow\n", stray),
        ("words", "p A t\tmany\nk a\t4\nk u\t5\n", stray),
        ("words", "pAta\t3\nka\t4\n", stray),
        ("words", "pata\tNA\nka\t4\n", &["{pata ka}"]),
        ("words", "pata\t1-Mar\nka\t4\nku\t5\n", &["{pata ka ku}"]),
        ("words", "pata\tFLASE\nka\tFALSE\nku\tTRUE\n", &[":1:6", "FLASE"]),
        ("words", "pata\tbad\nka\tgood\n", &["{*pata ka}"]),
        ("words", "form\tf o m\nroot\tr u t\n", &["{fom rut}"]),
        ("words", "form  f o m\nroot  r u t\n", &["{fom rut}"]),
        ("words", "gloss\npata\n", &["{gloss pata}"]),
    ]);
}

#[test]
fn what_could_be_a_header_or_a_word_is_an_error_with_both_calls() {
    let both: &[&str] = &["w.txt\", header = true)", "w.txt\", header = false)"];
    expect(&[
        ("words", "Word\npata\n", both),
        ("words", "root\t12\nleaf\t3\n", both),
        ("words", "thing\tgrammatical\nta\tgood\nka\tbad\n", both),
        ("symbols", "stem\npata\n", both),
        ("symbols", "Nom\tGen\npata\tpatan\n", both),
        ("words, header=true", "form\npata\n", &["{pata}"]),
        ("words, header=false", "form\npata\n", &["{form pata}"]),
    ]);
}

#[test]
fn a_role_never_comes_from_another_column_failing_to_read() {
    expect(&[
        ("words", "word,gloss\nˈpata,foot\n", &[":2:1", "U+02C8"]),
        ("words", "ˈpata,foot\ntaˈki,water\n", &[":1:1", "U+02C8"]),
        ("words", "english,hausa\nfoot,kafa\n", &["{kafa}"]),
        ("words", "gloss,frequency\nfoot,3\n", &["does not have a column of words", "column = 1)"]),
        ("words", "1\tpata\tfoot\n2\ttaki\twater\n", &["{pata taki}", "words are in column 2"]),
        ("words", "cat\tk a t\ndog\td o g\n", &["{kat dog}"]),
        ("words", "cat\t/kat/\n", &["{kat}"]),
        ("words", "cat\t/kat/\tk a t\n", &["could be the words", "column = 2)", "column = 3)"]),
        ("words", "pata, taki, manu\n", &["3 columns"]),
        ("words", "pata\tI, me\n", &["{pata}"]),
        ("words", "word,tokens\npata,3\n", &["{pata}"]),
        ("words", "UF,SF\nrad,rat\n", &["column = \"UF\")", "column = \"SF\")"]),
        (
            "words, counts=3",
            "Form,Segments,n\npata,p a t a,1\n",
            &["pata  p a t a", "column = \"Segments\", counts = 3)"],
        ),
        ("words, column=-1", "pata\t0.9\tp a t a\ntaki\tt a k i\n", &["{pata taki}"]),
        ("words, column=-1", "pata\tp a t a\ntaki\n", &[":2:", "no word"]),
        ("pairs", "name\tSF\tUF\none\trat\trad\n", &["{rad>rat}"]),
        ("pairs", "Surface form\tunderlying_form\nrat\trad\n", &["{rad>rat}"]),
        ("pairs", "gloss\tsingular\tplural\nwheel\trat\trada\n", &["{rat>rada}"]),
        ("pairs", "wheel\t/rad/\t[rat]\n", &["{rad>rat}"]),
        ("pairs", "wheel\trad\t[rat]\n", &["unclear", "input = 1, output = 2)"]),
        ("pairs", "UF,UR,SF\nrad,rad,rat\n", &["input = \"UF\")", "input = \"UR\")"]),
    ]);
}

#[test]
fn only_a_label_column_marks_words() {
    expect(&[
        ("words", "Form,Loan\npata,false\ntaki,true\n", &["{pata taki}", "`label = \"Loan\"`"]),
        ("words", "pata\tyes\ntaki\tno\n", &["{pata taki}", "`label = 2`"]),
        ("words", "word,type\npata,licit\nptak,illicit\n", &["{pata ptak}", "`label = \"type\"`"]),
        ("words, label=2", "pata\tyes\nptak\tno\n", &["{pata *ptak}"]),
        ("words, label=2", "pata\t1\nptak\t0\n", &["{pata *ptak}"]),
        ("words", "pata\tlicit\nptak\tillicit\n", &["{pata *ptak}"]),
        ("words", "pata\tok\nptak\t*\n", &["{pata *ptak}"]),
        ("words", "word,loan,grammatical\nta,no,1\nka,yes,0\n", &["{ta *ka}"]),
        ("words", "word,judgement\nta,fine\nka,odd\n", &["the labels are \"fine\", \"odd\""]),
        ("words", "word,legal,attested\nta,1,1\nka,1,0\n", &["could be labels", "label = \"attested\")"]),
        ("words", "word\tillegal\nta\tgood\nka\tbad\n", &["{ta *ka}"]),
        ("pairs", "cat\tcbt\tgood\ncat\tcat\tbad\n", &["{cat>cbt *cat>cat}", "labels are in column 3"]),
        ("pairs", "yes\tno\ngood\tbad\n", &["{yes>no good>bad}"]),
    ]);
    for header in ["grammatical", "Well-formed", "attested?", "no violation"] {
        expect(&[("words", &format!("word\t{header}\nta\tTRUE\nka\tFALSE\n"), &["{ta *ka}", "`false` means ill"])]);
    }
    for header in ["illegal", "Ungrammatical?", "bad", "is_ill_formed", "not attested"] {
        expect(&[("words", &format!("word\t{header}\nta\tno\nka\tyes\n"), &["{ta *ka}", "`yes` means ill"])]);
    }
}

#[test]
fn counts_are_read_under_their_header_or_when_asked_for() {
    expect(&[
        ("words", "Word,Count\nta,2\nka,3\n", &["{ta×2 ka×3}", "counts are in column 2"]),
        ("words", "word,frequency\nta,2\n", &["{ta}"]),
        ("words", "word,count\nta,2\nku,NA\n", &[":3:4", "`counts = false`"]),
        ("words", "word,count\nta,1-Mar\n", &[":2:4", "a date"]),
        ("words", "word,count\nta,#DIV/0!\n", &[":2:4", "spreadsheet's error"]),
        ("words", "word\tcount\nta\t1.125\n", &["two ways"]),
        ("words", "word\tcount\nta\t1.125\nka\t0.5\n", &["{ta×1.125 ka×0.5}"]),
        ("words", "word;count\nta;1.125\nka;0,5\n", &["{ta×1125 ka×0.5}"]),
    ]);
}

#[test]
fn where_keeps_the_rows_with_a_value() {
    let text = "Language_ID,Form\naaa,pata\nbbb,ŋa\naaa,kita\n";
    expect(&[
        ("words, where=language_id = aaa", text, &["{pata kita}"]),
        ("words, where=1 = aaa, where=Form = kita", text, &["{kita}"]),
        ("symbols, where=Language_ID = bbb", text, &["{ŋ a}"]),
        ("words, where=Language_ID = aab", text, &["no row", "did you mean aaa?"]),
        ("symbols, where=Language_ID = x", text, &["no row", "aaa, bbb"]),
        ("words, where=Language = aaa", text, &["no column \"Language\""]),
    ]);
}

#[test]
fn spaces_separate_columns_only_beside_counts_verdicts_or_headwords() {
    let cases: &[Case] = &[
        ("words", "pata 12\ntaka 3\n", &["{pata taka}"]),
        ("words", "     12 pata\n      3 taka\n", &["{pata taka}"]),
        ("words", "pata good\ntaka bad\n", &["{pata *taka}"]),
        ("words", "CAT  k a t\n", &["{kat}"]),
        ("symbols", "pata 12\ntaka 3\n", &["{p a t k}"]),
        ("symbols", "m a 1\np a 2\n", &["{m a 1 p 2}"]),
        ("symbols", "cat K AE1 T\ntack T AE1 K # rare\n", &["{K AE1 T}"]),
    ];
    expect(cases);
}
