//! Cutting text into symbols, against the definition, and what is said about stray ones.

use super::*;
use cnpl::alphabet::{CorpusBuilder, Entry, canonical, composed};

const PARTS: [&str; 9] = ["a", "a", "b", "t", "ʰ", "ʲ", "ã", "\u{301}", "\u{323}"];

/// Every cut of canonical text, longest symbol first.
fn all_cuts(alphabet: &Alphabet, text: &str) -> Vec<Vec<Symbol>> {
    if text.is_empty() {
        return vec![Vec::new()];
    }
    let mut starts: Vec<Symbol> =
        alphabet.all().iter().filter(|&symbol| text.starts_with(alphabet.key(symbol))).collect();
    starts.sort_by_key(|&symbol| std::cmp::Reverse(alphabet.key(symbol).len()));
    let cuts_from = |first: Symbol| {
        all_cuts(alphabet, &text[alphabet.key(first).len()..]).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    starts.into_iter().flat_map(cuts_from).collect()
}

fn by_definition(alphabet: &Alphabet, text: &str) -> Option<Vec<Symbol>> {
    match text.split_whitespace().count() {
        0 | 1 => all_cuts(alphabet, &canonical(text.trim())).into_iter().next(),
        _ => text.split_whitespace().map(|piece| alphabet.symbol(piece)).collect(),
    }
}

#[test]
fn the_cutter_and_the_lexer_follow_the_definition() {
    let (mut random, mut lexed) = (random(1), 0);
    for _ in 0..400 {
        let alphabet = random_alphabet(&mut random, &PARTS);
        let (mut lexer, spellings) =
            (alphabet.lexer(), alphabet.symbols().iter().map(|&symbol| alphabet.spelling(symbol)));
        let parts: Vec<&str> = spellings.clone().chain(spellings).chain([" ", "\u{a0}", "a", "\u{301}"]).collect();
        for round in 0..60 {
            let text = pieces(&mut random, &parts, 5);
            let text = if round % 2 == 0 { composed(&text) } else { text };
            let (expected, mut word) = (by_definition(&alphabet, &text), Vec::new());
            assert_eq!(alphabet.cut_into(&text, &mut word).ok().map(|()| word), expected, "{text:?} in {parts:?}");
            assert_eq!(alphabet.strays(&text).is_empty(), expected.is_some(), "{text:?} in {parts:?}");
            let mut word = Vec::new();
            if lexer.cut_into(&text, &mut word) {
                assert_eq!(Some(word), expected, "{text:?} in {parts:?}");
                lexed += 1;
            }
        }
    }
    assert!(lexed > 8000, "the lexer answered only {lexed} times");
}

#[test]
fn a_word_has_spaces_just_when_joined_it_would_cut_otherwise() {
    let mut random = random(2);
    for _ in 0..1000 {
        let alphabet = random_alphabet(&mut random, &PARTS);
        for _ in 0..20 {
            let word = random_word(&mut random, &alphabet, 5);
            let joins = by_definition(&alphabet, &alphabet.spell_with(&word, "")) == Some(word.clone());
            let expected = alphabet.spell_with(&word, if joins { "" } else { " " });
            let mut bytes = Vec::new();
            alphabet.spell_into(&word, false, &mut bytes);
            assert_eq!((alphabet.spell(&word), bytes), (expected.clone(), expected.into_bytes()));
        }
    }
}

#[test]
fn a_note_tells_of_another_cut_just_when_there_is_one_and_only_once() {
    let mut random = random(3);
    for _ in 0..2000 {
        let alphabet = random_alphabet(&mut random, &["a", "b"]);
        let text = alphabet.spell_with(&random_word(&mut random, &alphabet, 4), "");
        let ((), notes) = noted(|watch| (0..2).for_each(|_| drop(alphabet.word(&text, watch).unwrap())));
        assert_eq!(notes.lines().count(), usize::from(all_cuts(&alphabet, &text).len() > 1), "{text}");
    }
    let (_, notes) = noted(|watch| alphabet("k o e oe").word("koek", watch));
    assert!(notes.contains("read `oe` in \"koek\", where `o e` is possible"), "{notes}");
}

#[test]
fn a_stray_symbol_is_named_with_its_look_alike() {
    let cases: [(&str, &str, &[&str]); 10] = [
        ("ɡ a", "ga", &["`g` (U+0067 LATIN SMALL LETTER G)", "`ɡ` (U+0261"]),
        ("t a aː", "ta:", &["U+003A COLON", "`aː`"]),
        ("k kʼ a", "k’a", &["U+2019", "`kʼ`"]),
        ("t͡ʃ a", "tʃ a", &["`tʃ`", "has `t͡ʃ`"]),
        ("t͡ʃ a", "atʃa", &["has `t͡ʃ`"]),
        ("t ʃ tʃ a", "at͡ʃa", &["U+0361", "has `tʃ`"]),
        ("n a", "n\u{200b}a", &["invisible character U+200B ZERO WIDTH SPACE"]),
        ("n a", "n\u{430}", &["CYRILLIC SMALL LETTER A", "has `a`"]),
        ("n e", "ne\u{301}", &["`é` (U+00E9", "nearest symbol is `e`"]),
        ("n a", "na n", &["`na`", "write `n a`"]),
    ];
    for (symbols, text, said) in cases {
        assert_says(&alphabet(symbols).word(text, &Watch::default()).unwrap_err(), said);
    }
}

#[test]
fn a_corpus_adds_up_repeats_in_first_seen_order() {
    let (mut random, alphabet) = (random(4), alphabet("a b c"));
    let (mut builder, mut expected) = (CorpusBuilder::pairs(&alphabet), indexmap::IndexMap::new());
    for _ in 0..20_000 {
        let [word, output] = [4, 2].map(|most| random_word(&mut random, &alphabet, most));
        let ill_formed = random.random_bool(0.2);
        builder.push(Entry { count: 2.into(), ill_formed, ..Entry::pair(&word, &output) });
        *expected.entry((word, output, ill_formed)).or_insert(0) += 2;
    }
    let corpus = builder.build();
    let found = corpus
        .iter()
        .map(|entry| ((entry.word.to_vec(), entry.output.to_vec(), entry.ill_formed), entry.count.as_whole().unwrap()));
    assert!(found.eq(expected));
}
