//! Feature tables made from IPA symbols.

use super::*;
use cnpl::alphabet::{builtin, ipa, is_ipa};
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

const LETTERS: &str = "p b t d ʈ ɖ c ɟ k ɡ q ɢ ʔ ʡ m ɱ n ɳ ɲ ŋ ɴ ʙ r ʀ ⱱ ɾ ɽ ɺ ɸ β f v θ ð s z ʃ ʒ ʂ ʐ ɕ ʑ ç ʝ x ɣ ɧ χ ʁ ħ ʕ ʜ ʢ h ɦ ɬ ɮ \
    ʋ ɹ ɻ j ɰ w ɥ ʍ l ɭ ʎ ʟ ʘ ǀ ǃ ǂ ǁ ɓ ɗ ʄ ɠ ʛ i y ɨ ʉ ɯ u ɪ ʏ ʊ e ø ɘ ɵ ɤ o ə ɛ œ ɜ ɞ ʌ ɔ æ ɐ a ɶ ɑ ɒ";

fn class(alphabet: &Alphabet, bundle: &str) -> String {
    let label = |text: &str| alphabet.labels().find(|&label| alphabet.label_name(label) == text).expect(text);
    alphabet.spell_with(&alphabet.in_order(&alphabet.matching(&bundle.split(' ').map(label).collect::<Vec<_>>())), " ")
}

#[test]
fn every_letter_and_common_diacritic_makes_a_distinction() {
    let marked = "pʰ ʰp pʼ bʱ ᵐb t̪ t̠ tʲ tʷ tˠ tˤ t̚ tː t͡s t͡ʃ t͡ʃʰ t͡ɬ k͡p ŋ͡m ɡǃ ŋǃ n̩ n̥ b̥ β̞ r̝ ã aː aˑ a̰ a̤ ḁ ˈa ˌa á à ā ǎ â a˥ a˥˩ ɚ ai au i̯a e̞ ˥ ˩ ˈ .";
    let (table, notes) = noted(|watch| ipa(LETTERS.split(' ').chain(marked.split(' ')), &[], watch));
    assert_eq!((table.map(|_| ()).map_err(|error| error.to_string()), notes.as_str()), (Ok(()), ""));
}

#[test]
fn classes_are_the_usual_ones() {
    let table = ipa("p pʰ b t͡ʃ dʒ s m ⁿd l j w a ã aː i ú".split(' '), &[], &Watch::default()).unwrap();
    for (bundle, expected) in [
        ("+nasal", "m ⁿd ã"),
        ("-sonorant -continuant +delayed_release", "t͡ʃ dʒ"),
        ("-sonorant +voice", "b dʒ ⁿd"),
        ("-consonantal -syllabic", "j w"),
        ("+round", "w ú"),
        ("+spread_glottis", "pʰ"),
        ("+long", "aː"),
        ("+high_tone", "ú"),
    ] {
        assert_eq!(class(&table, bundle), expected, "{bundle}");
    }
}

#[test]
fn what_is_not_ipa_or_not_distinct_is_named() {
    assert_says(
        &ipa(["p", "A", "ta", "ʰ", "ptk"], &[], &Watch::default()).unwrap_err(),
        &["4 symbols", "U+0041", "`ta`", "`extra"],
    );
    let (_, notes) = noted(|watch| ipa(["g", "ɡ", "A", "B"], &["A".to_owned(), "B".to_owned()], watch).unwrap());
    assert_eq!(notes, "these IPA symbols have the same features: g = ɡ\n");
}

#[test]
fn a_cluster_is_one_segment_only_with_a_tie_bar() {
    let made = |symbols: &'static str| noted(|watch| ipa(symbols.split(' '), &[], watch));
    assert_says(&made("pl tr ps ks pt md st").0.unwrap_err(), &["7 symbols", "`ks`: it is a cluster"]);
    let (table, notes) = made("p͡s k͡s t͡l ts pf tɬ kx kp ŋm mb nd ŋɡ ll kw");
    assert_eq!((table.unwrap().len(), notes.as_str()), (14, ""));
}

#[test]
fn a_file_is_an_inventory_or_a_word_list() {
    let folder = Folder::new();
    folder.file("inventory.txt", "tʃ\nt\naː\n");
    folder.file("words.txt", "t͡ʃata\ntaː\n");
    folder.file("both.tsv", "sound\texample\ntʃ\ttaki\na\tata\n");
    folder.run(r#"assert ipa(file = "both.tsv", column = "sound") == ipa("tʃ a")"#);
    folder.run(r#"assert ipa(file = "both.tsv", column = 2, header = true) == ipa("t a k i")"#);
    folder.run("assert ipa(file = \"inventory.txt\") == ipa(\"tʃ t aː\"); assert ipa(file = \"words.txt\") == ipa(\"t͡ʃ a t aː\")");
}

#[test]
fn a_word_without_spaces_falls_into_its_segments() {
    for expected in ["a ᵑ̊ǃ a ᶢǀ u", "a ⁿd aⁱ", "t⁽ʲ⁾ e˕ kᵊ r ɯᵝ", "m a ꜜ t͡sʼ ɿ ↗"] {
        let word = expected.replace(' ', "");
        let found: Vec<&str> = cnpl::alphabet::typed_segments(&word).collect();
        assert_eq!(found.join(" "), expected);
        assert!(found.into_iter().all(is_ipa), "{expected}");
    }
}

#[test]
fn arpabet_has_three_stresses_for_each_vowel_and_the_flap() {
    let table = builtin("arpabet").unwrap();
    assert_eq!(table.len(), 3 * 15 + 24 + 1);
    assert_eq!(cnpl::alphabet::Partition::by_key(&table, |symbol| table.labels_of(symbol)).len(), table.len());
    assert_eq!(class(&table, "+tap"), "DX");
    assert_eq!(class(&table, "+high +front +stress"), "IH1 IH2 IY1 IY2");
    assert_eq!(class(&table, "+strident -voice"), "CH S SH");
}

#[test]
fn plain_arpabet_is_arpabet_without_stress() {
    let (plain, stressed) = (builtin("plain_arpabet").unwrap(), builtin("arpabet").unwrap());
    assert_eq!(plain.len(), 15 + 24 + 1);
    for &symbol in plain.symbols() {
        let name = plain.spelling(symbol);
        let unstressed = if stressed.symbol(name).is_some() { name.to_owned() } else { format!("{name}0") };
        let mut expected = labels(&stressed, &unstressed);
        expected.remove("-secondary");
        assert_eq!(labels(&plain, name), expected, "{name}");
    }
}

fn labels(table: &Alphabet, symbol: &str) -> BTreeSet<String> {
    table.labels_of(table.symbol(symbol).unwrap()).iter().map(|&label| table.label_name(label)).collect()
}

/// A symbol's labels in a table of its own.
fn own_labels(symbol: &str) -> BTreeSet<String> {
    let table = ipa([symbol], &[], &Watch::default()).unwrap_or_else(|error| panic!("{error}"));
    labels(&table, symbol)
}

#[test]
fn what_dictionaries_write_has_its_usual_meaning() {
    for (symbol, expected) in [
        ("tʼʰ", "+constricted_glottis +spread_glottis"),
        ("ɓʰ", "+constricted_glottis +spread_glottis +implosive"),
        ("t̪s", "+anterior +distributed +strident -continuant"),
        ("ʈs", "-anterior -distributed +strident"),
        ("t̠ʃ", "-anterior +distributed"),
        ("n̠d", "-anterior +distributed +nasal -sonorant"),
        ("ɳd", "-anterior -distributed +nasal"),
        ("ɴɡ", "-high +back +nasal"),
        ("qx", "-high +back +delayed_release"),
        ("n̥t", "+nasal -voice"),
        ("tʲs", "+dorsal +front +strident"),
        ("ttʰ", "+long +spread_glottis"),
        ("kɥ", "+round +front"),
        ("qǃ", "+click +dorsal -high +back"),
        ("ᶢǃ", "+click +voice"),
        ("ᵑǀʰ", "+click +nasal +spread_glottis"),
        ("kᵊ", "+vocalic_release -syllabic"),
        ("tˢ", "+fricated_release"),
        ("ᵈn", "+prestopped +nasal"),
        ("ɯᵝ", "+compressed +labial -round"),
        ("aⁱ", "+diphthong +low +glide_high +glide_front"),
        ("aiˤ", "+diphthong +pharyngealized"),
        ("aꜜ", "+downstep +syllabic"),
        ("˦ˀ˥", "+tone +rising +constricted_glottis"),
        ("˥ˤ", "+high_tone +pharyngealized"),
        ("⁶", "+tone +tone_6"),
        ("ɿ", "+syllabic +apical +anterior -round"),
        ("ʯ", "+syllabic +apical -anterior +round"),
        ("↗", "+global_rise"),
        ("t⁽ʲ⁾", "+front +optional_mark"),
        ("tʲˠ", "+front -front +back -back"),
        ("u/w", "-syllabic +round"),
    ] {
        let found = own_labels(symbol);
        assert!(expected.split(' ').all(|label| found.contains(label)), "{symbol}: {found:?}");
    }
    for symbol in ["ː", "t͡", "/", "u/", "a/b/c", "ǃa", "ta˥", "ᵊ", "˥˥˥˥˥˥˥˥˥"] {
        assert!(!is_ipa(symbol), "{symbol}");
    }
}

/// One of each mark that is not another's synonym.
const MARKS: &str = "ːˑ\u{306}\u{303}ʰʱ\u{324}ʼˀ\u{330}\u{325}\u{32c}\u{329}\u{32f}ʷᵝʲᶣˠ\u{334}ˤ\u{32a}\u{347}\u{322}\u{33a}\u{33b}\
    \u{33c}\u{31f}\u{320}\u{308}\u{33d}\u{31d}\u{31e}\u{318}\u{319}\u{339}\u{31c}˞\u{31a}\u{353}\u{348}\u{349}ⁿᵐˡˢˣᵈꜜꜛ↗↘";

#[test]
fn a_mark_keeps_its_labels_beside_any_other() {
    let (mut random, marks): (_, Vec<char>) = (random(21), MARKS.chars().collect());
    let letters: Vec<&str> = LETTERS.split_whitespace().collect();
    for _ in 0..1500 {
        let letter = letters.choose(&mut random).unwrap();
        let [one, other] = [(); 2].map(|()| marks.choose(&mut random).unwrap());
        let together = own_labels(&format!("{letter}{one}{other}"));
        assert_eq!(together, own_labels(&format!("{letter}{other}{one}")), "{letter}{one}{other}");
        let given = &own_labels(&format!("{letter}{one}")) - &own_labels(letter);
        assert!(given.is_subset(&together), "{letter}{one}{other} lacks one of {given:?}");
    }
}

#[test]
fn a_mark_on_either_letter_is_one_on_the_whole() {
    for [first, second] in [["t", "s"], ["n", "d"], ["k", "p"], ["k", "ǃ"], ["ǃ", "x"], ["a", "i"], ["t͡", "l"]] {
        for (mark, label) in
            [("ʰ", "+spread_glottis"), ("ˀ", "+constricted_glottis"), ("ˑ", "+half_long"), ("\u{348}", "+fortis")]
        {
            for symbol in [format!("{first}{mark}{second}"), format!("{first}{second}{mark}")] {
                assert!(own_labels(&symbol).contains(label), "{symbol}");
            }
        }
    }
}

#[test]
fn symbols_with_other_letters_marks_or_pitches_have_other_features() {
    let (mut random, marks): (_, Vec<char>) = (random(22), MARKS.chars().collect());
    let letters: Vec<&str> = LETTERS.split_whitespace().collect();
    for _ in 0..40 {
        // Few letters and marks at a time make many symbols that differ by little.
        let few_letters: Vec<&str> = letters.sample(&mut random, 6).copied().collect();
        let few_marks: Vec<char> = marks.sample(&mut random, 3).copied().collect();
        let mut symbols = BTreeSet::new();
        for _ in 0..150 {
            let mut symbol = String::new();
            for _ in 0..random.random_range(1..=2) {
                symbol += few_letters.choose(&mut random).unwrap();
                symbol.extend(few_marks.iter().filter(|_| random.random_bool(0.3)));
            }
            symbol += ["", "", "", "˥˩", "˥˧", "˥", "˥˥"].choose(&mut random).unwrap();
            symbols.insert(symbol);
        }
        let symbols = symbols.iter().map(String::as_str).filter(|symbol| is_ipa(symbol));
        let (table, notes) = noted(|watch| ipa(symbols, &[], watch));
        assert!(table.unwrap().len() > 20 && notes.is_empty(), "{notes}");
    }
}

#[test]
fn a_detail_is_a_feature_only_of_the_symbols_that_need_it() {
    let table = ipa("a ã m m̃ ʃ s̠ ts ds kw kʷ ˥˩ ˥˧".split(' '), &[], &Watch::default()).unwrap();
    for (label, expected) in [
        ("+nasalized", "m̃"),
        ("+retracted", "s̠"),
        ("+first_voice", "ds"),
        ("+sequence", "kw"),
        ("+second_pitch_1", "˥˩"),
    ] {
        assert_eq!(class(&table, label), expected);
    }
    assert_eq!(own_labels("kw"), own_labels("kʷ"));
}
