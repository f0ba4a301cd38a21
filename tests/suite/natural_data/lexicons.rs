//! What a phonologist would look for in the grammars of public lexicons.

use crate::command::{cnpl_in, project};

#[track_caller]
fn holds(language: &str, table: &str, claims: &str) {
    let script =
        format!("features f = table(\"{table}\")\nlearn g = constraints() from words(\"words.txt\")\n{claims}");
    let ran = cnpl_in(&project().join("../shared/data").join(language), &[], script);
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}

#[test]
#[ignore = "needs the shared data"]
fn shona_has_height_harmony() {
    let claims = r#"check g against {"b e r e k a", "b i r i k a", *"b e r i k a", *"b i r e k a", *"b o r u k a"}"#;
    holds("shona", "features.txt", claims);
}

#[test]
#[ignore = "needs the shared data"]
fn finnish_has_backness_harmony() {
    let pairs = [("t a l o a", "t a l o ae"), ("k y l ae", "k y l a"), ("t u l o", "t u l oe")];
    holds("finnish", "features.csv", &prefers(&pairs));
}

#[test]
#[ignore = "needs the shared data"]
fn turkish_has_backness_and_rounding_harmony() {
    let pairs = [("k e d i", "k e d ɯ"), ("k o l u", "k o l ɯ"), ("k i l i", "k i l y"), ("k ɯ z ɯ", "k ɯ z i")];
    holds("turkish", "features.txt", &prefers(&pairs));
}

/// The claims that `maxent()` scores the first word of each pair higher, for what too many words break to be a ban.
fn prefers(pairs: &[(&str, &str)]) -> String {
    let claim = |(good, bad): &(&str, &str)| format!("\nassert score(m, {good:?}) >= score(m, {bad:?}) + 1");
    format!("learn m = maxent() from words(\"words.txt\"){}", pairs.iter().map(claim).collect::<String>())
}

#[test]
#[ignore = "needs the shared data"]
fn wargamay_has_one_main_stress_and_no_clash() {
    let claims = "assert g |= <[+main]> and not <[+main] .. [+main]> and not (<[+stress] [+stress]> on [+syllabic])";
    holds("wargamay", "features.txt", claims);
}

#[test]
#[ignore = "needs the shared data"]
fn inflected_quechua_words_have_no_ejective_after_any_stop() {
    let claims = r#"assert g |= not <[-sonorant -continuant] .. [+cg]>
        assert size(accepted(g, bad(words("words-nonce.txt")))) == 0"#;
    holds("quechua", "words-features.txt", claims);
}
