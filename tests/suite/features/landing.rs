//! Changes of features under `ipa`, against the processes that textbooks name. The expected sounds are model-labelled.

use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Miss, Misses, Relabelling, Sign, Symbol, builtin, ipa};
use std::sync::Arc;

/// The letters of the chart that languages commonly use, with a few marks.
const CHART: &str = "p b t d ʈ ɖ c ɟ k ɡ q ɢ ʔ ɸ β f v θ ð s z ʃ ʒ ʂ ʐ ç ʝ x ɣ χ ʁ ħ ʕ h ɦ t͡s d͡z t͡ʃ d͡ʒ p͡f \
    m ɱ n ɳ ɲ ŋ ɴ r ɾ l ɭ ʎ ɬ ɹ ʋ j w ɥ ɰ ɓ ɗ pʰ tʰ kʰ pʼ tʼ kʼ kʷ xʷ tʲ sʲ nʲ pʲ kʲ n̩ l̩ \
    i y ɨ ɯ u ɪ ʏ ʊ e ø ɤ o ɛ œ ʌ ɔ ə æ a ɑ ɒ iː uː aː ã ˈa á à";

/// A change, and what it makes of symbols of the chart. `e|ɛ` says that both fit.
const ON_THE_CHART: &[(&str, &str)] = &[
    ("+voice", "p>b t>d k>ɡ q>ɢ f>v θ>ð s>z ʃ>ʒ x>ɣ h>ɦ t͡ʃ>d͡ʒ m>m a>a pʼ>ɓ"),
    ("-voice", "b>p ɟ>c ʁ>χ d͡z>t͡s l>ɬ ɓ>pʼ"),
    ("+continuant", "p>ɸ b>β t>θ d>ð ʈ>ʂ c>ç ɟ>ʝ k>x ɡ>ɣ q>χ ʔ>h t͡s>s t͡ʃ>ʃ p͡f>f kʷ>xʷ tʲ>sʲ pʰ>ɸ tʰ>θ kʰ>x"),
    ("+continuant +strident", "t>s d>z p>f b>v"),
    ("+continuant -strident", "b>β d>ð ɡ>ɣ"),
    ("-continuant", "ɸ>p β>b f>p͡f v>b θ>t ð>d s>t͡s ʃ>t͡ʃ ʂ>ʈ ç>c x>k ɣ>ɡ χ>q h>ʔ l>d r>d ɾ>d ɹ>d w>b j>ɟ ɭ>ɖ"),
    ("-continuant -delayed_release", "s>t z>d f>p t͡s>t"),
    ("+delayed_release", "t>t͡s d>d͡z p>p͡f c>t͡ʃ"),
    ("-delayed_release", "t͡s>t d͡z>d p͡f>p t͡ʃ>c m>m"),
    ("+strident", "t>t͡s θ>s ð>z ɸ>f ç>ʃ"),
    ("-strident", "s>θ z>ð t͡s>t"),
    ("+nasal", "b>m d>n ɖ>ɳ ɟ>ɲ ɡ>ŋ ɢ>ɴ p>m t>n k>ŋ pʰ>m s>n v>m l>n r>n d͡ʒ>ɲ t͡ʃ>ɲ tʲ>nʲ ɓ>m a>ã"),
    ("-nasal", "m>b ɱ>b n>d ɳ>ɖ ɲ>ɟ ŋ>ɡ ɴ>ɢ ã>a"),
    ("+sonorant", "b>m ɡ>ŋ v>ʋ β>w ɣ>ɰ ʝ>j"),
    ("-sonorant", "m>b n>d ŋ>ɡ w>β ʋ>v j>ʝ ɰ>ɣ r>z"),
    ("+approximant", "b>w ɡ>ɰ v>ʋ"),
    ("-consonantal", "b>w v>ʋ ʎ>j ɣ>ɰ"),
    ("+consonantal", "w>β j>ʝ"),
    ("+lateral", "n>l d>l t>l r>l ɾ>l ɹ>l ɳ>ɭ ɲ>ʎ s>ɬ"),
    ("-lateral", "ɬ>s"),
    ("+tap", "t>ɾ d>ɾ r>ɾ l>ɾ n>ɾ ɹ>ɾ"),
    ("+trill", "d>r ɾ>r l>r z>r s>r"),
    ("-trill", "r>ɾ"),
    ("-tap", "ɾ>r"),
    ("+spread_glottis", "p>pʰ t>tʰ kʼ>kʰ ʔ>h"),
    ("-spread_glottis", "pʰ>p kʰ>k"),
    ("+constricted_glottis", "p>pʼ kʰ>kʼ b>ɓ d>ɗ h>ʔ"),
    ("-constricted_glottis", "tʼ>t ɓ>b"),
    ("+labial", "t>p k>p d>b n>m ŋ>m x>ɸ i>y"),
    ("+labiodental", "m>ɱ ɸ>f β>v θ>f"),
    ("+coronal", "p>t k>t m>n ŋ>n f>s x>s"),
    ("+dorsal", "p>k t>k n>ŋ m>ŋ s>x"),
    ("-coronal", "t>ʔ s>h c>k"),
    ("-dorsal", "k>ʔ x>h tʲ>t nʲ>n"),
    ("+coronal -anterior", "k>t͡ʃ ɡ>d͡ʒ x>ʃ"),
    ("-anterior", "t>ʈ s>ʂ n>ɳ l>ɭ θ>ʃ"),
    ("-anterior +distributed", "t>t͡ʃ d>d͡ʒ s>ʃ z>ʒ t͡s>t͡ʃ n>ɲ l>ʎ"),
    ("+anterior", "ʃ>s ʒ>z t͡ʃ>t͡s ʈ>t ɳ>n"),
    ("+round", "i>y ɪ>ʏ e>ø ɛ>œ ɯ>u ɤ>o ʌ>ɔ ɑ>ɒ a>ɒ k>kʷ x>xʷ j>ɥ ɰ>w"),
    ("-round", "y>i ʏ>ɪ ø>e œ>ɛ u>ɯ ʊ>ɯ o>ɤ ɔ>ʌ ɒ>ɑ kʷ>k ɥ>j w>ɰ"),
    ("+back", "i>ɯ y>u ʏ>ʊ e>ɤ ø>o ɛ>ʌ œ>ɔ æ>ɑ a>ɑ ɨ>ɯ ə>ɤ|ʌ c>k j>ɰ kʲ>k tʲ>t pʲ>p"),
    ("-back", "u>y ʊ>ʏ o>ø ɔ>œ ɯ>ɨ ɑ>a w>ɥ k>kʲ x>ç t>tʲ p>pʲ s>sʲ"),
    ("+front", "u>y ɯ>i ɨ>i o>ø a>æ ɑ>æ ə>e|ɛ k>kʲ"),
    ("-front", "i>ɨ y>u ø>o æ>a tʲ>t"),
    ("+high", "e>i ø>y o>u ɛ>ɪ ɔ>ʊ ə>ɨ a>ɨ q>k χ>x t>tʲ"),
    ("-high", "i>e y>ø u>o ɪ>ɛ ʊ>ɔ ɨ>ə k>q x>χ ŋ>ɴ"),
    ("+low", "e>æ ɛ>æ i>æ ə>a ʌ>ɑ o>ɒ χ>ħ"),
    ("-low", "a>ə"),
    ("-low +round", "a>o|ɔ"),
    ("+tense", "ɪ>i ʊ>u ɛ>e ɔ>o a>a"),
    ("-tense", "i>ɪ u>ʊ e>ɛ o>ɔ a>a"),
    ("-high -low -front -back -round -tense", "i>ə u>ə e>ə o>ə a>ə"),
    ("-syllabic", "i>j u>w y>ɥ ɪ>j ʊ>w iː>j n̩>n"),
    ("+syllabic", "j>i w>u ɥ>y n>n̩ l>l̩"),
    ("+long", "i>iː a>aː"),
    ("-long", "uː>u"),
    ("+stress", "a>ˈa"),
    ("+high_tone", "a>á à>á"),
    ("-high_tone", "á>à"),
    ("-tone", "á>a à>a"),
];

/// A small alphabet, a change, and what it does there. `!x` says that `x` is named as missing.
const IN_SMALL_ALPHABETS: &[(&str, &str, &str)] = &[
    ("p t k f s h", "+continuant", "p>f t>s k>!x"),
    ("k ɡ s a", "+continuant", "k>!x ɡ>!ɣ"),
    ("s f θ x p t k", "-continuant", "s>t f>p θ>t x>k"),
    ("t s ʃ t͡ʃ", "-anterior", "t>t͡ʃ s>ʃ"),
    ("k t c", "-back", "k>c t>!tʲ"),
    ("k ɡʲ t n pʰ b", "+voice", "k>!ɡ t>!d pʰ>!bʰ"),
    ("b d ɡ m n a s", "+nasal", "ɡ>!ŋ a>!ã"),
    ("n r w", "-voice", "n>!n̥ r>!r̥ w>!ʍ"),
    ("i e a o u", "+round", "i>!y e>!ø a>!ɒ"),
    ("i e a o u", "+back", "i>!ɯ e>!ɤ a>!ɑ"),
    ("i e a o u", "-back", "u>!y o>!ø"),
    ("i e a o u", "-round", "u>!ɯ o>!ɤ"),
    ("i e a o u", "-low", "a>!ə"),
    ("i e a o u", "+low", "e>a i>a"),
    ("i e a o u", "+low -round", "o>a u>a"),
    ("i e a o u ə", "-low -back", "a>e"),
    ("i e a o u", "+back +round -low", "i>u e>o a>o"),
    ("i e a o u", "-tense", "i>!ɪ o>!ɔ a>a"),
    ("i ɛ a ɔ u", "+high", "ɛ>i ɔ>u"),
    ("i ɛ a ɔ u", "-high", "i>ɛ u>ɔ"),
    ("e ɛ o ɔ ø", "-back", "o>ø ɔ>!œ"),
    ("i y u ɯ", "-back", "ɯ>i"),
    ("i ai uː t", "+long", "i>!iː ai>!aiː t>!tː"),
    ("iː ũ", "+stress", "iː>!ˈiː ũ>!ˈũ"),
    ("á i", "+high_tone", "i>!í"),
    ("á a", "-high_tone", "á>a"),
    ("tʲ kʷ t͡ʃ", "+spread_glottis", "tʲ>!tʲʰ kʷ>!kʷʰ t͡ʃ>!t͡ʃʰ"),
    ("l r d", "-lateral", "l>r"),
    ("s z r", "+sonorant", "s>r z>r"),
    ("w j v d͡ʒ ʒ", "-sonorant", "w>v j>ʒ"),
];

fn table(symbols: &str) -> Arc<Alphabet> {
    ipa(symbols.split_whitespace(), &[], &Watch::default()).unwrap()
}

fn change(alphabet: &Alphabet, labels: &str) -> Relabelling {
    let mut change = Relabelling::default();
    for (sign, name) in labels.split(' ').map(|label| label.split_at(1)) {
        change.set(alphabet.feature(name).unwrap(), [if sign == "+" { Sign::Plus } else { Sign::Minus }]);
    }
    change
}

fn missing(alphabet: &Arc<Alphabet>, miss: Miss) -> Option<String> {
    Misses::new(alphabet, [miss]).sounds().into_keys().next()
}

fn outcome(alphabet: &Arc<Alphabet>, source: &str, change: &Relabelling) -> String {
    match alphabet.relabelled(Some(alphabet.symbol(source).unwrap()), change) {
        Ok(symbol) => alphabet.spelling(symbol).to_owned(),
        Err(miss) if miss.candidates.is_empty() => format!("!{}", missing(alphabet, miss).unwrap_or_default()),
        Err(miss) => alphabet.spell_with(&miss.candidates, "|"),
    }
}

/// The cases that come out otherwise.
fn faults(alphabet: &Arc<Alphabet>, cases: &str, change: impl Fn(&str) -> (&str, Relabelling)) -> Vec<String> {
    let fault = |case: &str| {
        let (input, expected) = case.split_once('>').unwrap();
        let (source, change) = change(input);
        let got = outcome(alphabet, source, &change);
        (cnpl::alphabet::canonical(&got) != cnpl::alphabet::canonical(expected)).then(|| format!("{case}, not {got}"))
    };
    cases.split_whitespace().filter_map(fault).collect()
}

#[test]
fn changes_land_where_textbooks_say() {
    let on_the_chart = ON_THE_CHART.iter().map(|&(labels, cases)| (CHART, labels, cases));
    let mut wrong = Vec::new();
    for (symbols, labels, cases) in on_the_chart.chain(IN_SMALL_ALPHABETS.iter().copied()) {
        let alphabet = table(symbols);
        let faults = faults(&alphabet, cases, |source| (source, change(&alphabet, labels)));
        wrong.extend(faults.into_iter().map(|fault| format!("[{labels}] {fault}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn arpabet_lands_as_the_ipa_does() {
    let alphabet = builtin("arpabet").unwrap();
    let changes = [
        ("+tap", "T>DX D>DX"),
        ("+nasal", "B>M G>NG"),
        ("-anterior", "S>SH Z>ZH T>CH D>JH"),
        ("+continuant", "P>F T>TH K>!x"),
        ("-stress", "AA1>AA0 AY2>AY0"),
        ("-tense", "IY1>IH1 UW2>UH2"),
        ("-syllabic", "IY1>Y UW0>W"),
    ];
    for (labels, cases) in changes {
        assert_eq!(faults(&alphabet, cases, |source| (source, change(&alphabet, labels))), [""; 0], "{labels}");
    }
}

fn place_of(alphabet: &Alphabet, trigger: Symbol) -> Relabelling {
    let features = &alphabet.node("place").unwrap().features;
    let mut change = Relabelling::default();
    change.set_all(features, &alphabet.labels_under(trigger, features));
    change
}

#[test]
fn every_nasal_takes_every_place() {
    let alphabet = table(&format!("{CHART} t̪ n̪ k͡p ŋ͡m"));
    let places = [
        ("p b ɸ m ɓ pʰ", "m"),
        ("f v", "ɱ"),
        ("t̪ θ", "n̪"),
        ("t d s t͡s l r", "n"),
        ("ʈ ʂ", "ɳ"),
        ("c ç ʃ t͡ʃ d͡ʒ", "ɲ"),
        ("k ɡ x kʼ", "ŋ"),
        ("k͡p", "ŋ͡m"),
        ("tʲ", "nʲ"),
    ];
    for (triggers, expected) in places {
        for trigger in triggers.split(' ') {
            let change = place_of(&alphabet, alphabet.symbol(trigger).unwrap());
            for nasal in ["m", "ɱ", "n̪", "n", "ɳ", "ɲ", "ŋ"] {
                assert_eq!(outcome(&alphabet, nasal, &change), expected, "{nasal} before {trigger}");
            }
        }
    }
}

#[test]
fn other_sounds_take_a_place_too_or_name_what_is_missing() {
    let alphabet = table("p t k b d ɡ f θ s ʃ x t͡ʃ m n");
    let cases = "t+p>p t+k>k d+m>b k+t>t p+k>k s+ʃ>ʃ ʃ+s>s s+θ>θ θ+s>s s+k>x x+t>s s+f>f t+ʃ>t͡ʃ \
        n+k>!ŋ n+f>!ɱ n+ʃ>!ɲ n+θ>!n̪ s+p>!ɸ";
    let faults = faults(&alphabet, cases, |input| {
        let (source, trigger) = input.split_once('+').unwrap();
        (source, place_of(&alphabet, alphabet.symbol(trigger).unwrap()))
    });
    assert_eq!(faults, [""; 0]);
}

/// Every change of one feature, on every symbol of the chart.
#[test]
fn a_result_has_the_written_label_and_a_named_sound_mends_the_miss() {
    let alphabet = table(CHART);
    // The chart has no value for these on some sounds, such as `tense` on `a`, or writes one by the letter for another.
    let shown_otherwise = ["tense", "strident", "delayed_release", "front", "back", "dorsal"];
    let mut wrong = Vec::new();
    for label in alphabet.labels() {
        let name = alphabet.label_name(label);
        for &source in alphabet.symbols() {
            let spelling = alphabet.spelling(source);
            match alphabet.relabelled(Some(source), &change(&alphabet, &name)) {
                Ok(result) if alphabet.having(label).contains(result) || shown_otherwise.contains(&&name[1..]) => {}
                Ok(result) => wrong.push(format!("{spelling} [{name}] is {}", alphabet.spelling(result))),
                // Naming is a search, so only some of the misses are named.
                Err(_) if (source.index() + label.index()) % 29 != 0 => {}
                Err(miss) => {
                    let Some(sound) = missing(&alphabet, miss) else { continue };
                    let larger = table(&format!("{spelling} {sound}"));
                    let got = larger.feature(&name[1..]).map(|_| outcome(&larger, spelling, &change(&larger, &name)));
                    if got.is_some_and(|got| got != sound) {
                        wrong.push(format!("{spelling} [{name}] is not {sound}"));
                    }
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_table_of_ones_own_stays_exact() {
    let rows = [("k", "-continuant -delayed_release"), ("x", "+continuant +delayed_release")];
    let alphabet = Alphabet::labelled(rows).unwrap();
    assert_eq!(outcome(&alphabet, "k", &change(&alphabet, "+continuant")), "!");
    assert_eq!(outcome(&alphabet, "k", &change(&alphabet, "+continuant +delayed_release")), "x");
}

#[test]
fn one_message_lists_every_missing_sound() {
    let alphabet = table("p k ɡ q f a");
    let change = change(&alphabet, "+continuant");
    let misses = alphabet.symbols().iter().filter_map(|&symbol| alphabet.relabelled(Some(symbol), &change).err());
    let misses = Misses::new(&alphabet, misses);
    assert_eq!(
        misses.to_string(),
        "`k` would become `x`, which the alphabet lacks; it also lacks `ɣ` for `ɡ`, `χ` for `q`"
    );
    assert!(misses.help().contains("+ ipa(\"x ɣ χ\")"), "{}", misses.help());
}
