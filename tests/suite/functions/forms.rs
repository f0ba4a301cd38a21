//! The forms of rules as users meet them: their errors, their printing, and what becomes of optional outputs.

use super::random::all_words;
use crate::command::{cnpl_in, expect_error, folder_with, output_of};
use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Corpus, Slot};
use cnpl::function::{first_clusters, syllabifier};

const SOUNDS: &str = "features sounds = ipa(\"p t k b d ɡ s m n r a i u ə aː - .\")
class V = [+syllabic]
class C = [-syllabic]
pattern Rhyme = <V C*>
rule drop = ə -> ∅ / V C _ C V optional
rule devoice = d -> t / _ m
rule both = drop then devoice
";

fn printed(script: &str) -> String {
    output_of(&format!("{SOUNDS}{script}"))
}

#[test]
fn an_error_points_at_its_part_of_the_rule() {
    for (rule, culprit, message) in [
        ("a -> t C1", "C1", "unbound"),
        ("a -> C1 / _ (C1)", "C1", "may be unbound"),
        ("a -> C1 / _ C1, i _", "C1", "may be unbound"),
        ("n -> [αplace] / _ C", "[αplace]", "nothing gives `αplace`"),
        ("{p t k} -> {b d}", "{b d}", "unequal length"),
        ("C -> {b d}", "{b d}", "list the target too"),
        ("a s -> [+long]", "[+long]", "equally long"),
        ("V -> [V +long]", "[V +long]", "needs an index"),
        ("(C) C* -> a", "(C) C*", "may be empty"),
        ("a -> (i)", "(i)", "optional"),
        ("a -> i / _ u except t _ on V", "t _", "never holds"),
    ] {
        let column = 1 + rule[..rule.find(culprit).unwrap()].chars().count();
        expect_error(&format!("{SOUNDS}{rule}"), &[message, &format!(":8:{column}]")]);
    }
    expect_error(&format!("{SOUNDS}both on V"), &["in `drop`", "never holds"]);
}

#[test]
fn rules_print_with_the_names_that_were_written() {
    for rule in [
        "V₁ s -> [V₁ +long] / _ C, _ # except Rhyme _",
        "C₁ C₂ -> C₂ C₁ / V _ # on !- leftward optional",
        "{t p k} -> {d b ɡ} / V (r) _ {C C, C #}",
        "{a i, a u, s} -> {i, u u, ∅}",
        "[+nasal] -> [αplace] / _ [-sonorant αplace]",
        "drop\n  then devoice on !-\n  then (a -> i)",
    ] {
        assert_eq!(printed(rule), format!("{rule}\n"));
    }
    assert_eq!(printed("rule devoice = a -> i; both"), "drop\n  then (d -> t / _ m)\n");
}

#[test]
fn every_optional_output_reaches_the_user() {
    assert_eq!(printed("both(\"adəma\")"), "{\"atma\", \"adəma\"}\n");
    assert_eq!(printed("both(\"ata\")"), "{\"ata\"}\n");
    assert_eq!(printed("both({\"adəma\"})"), "{\"adəma\" -> \"atma\", \"adəma\" -> \"adəma\"}\n");
    assert!(printed("derive(both, \"adəma\")").contains("atma ~ adəma"));
    assert!(printed("derive(both, {\"adəma\", \"ata\"})").contains("adma ~ adəma"));
    assert_eq!(printed("assert both(language({\"adəma\"})) == language({\"atma\", \"adəma\"})"), "");
    expect_error(&format!("{SOUNDS}both == both"), &["optional", "f(words) == g(words)"]);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.cnpl"), SOUNDS).unwrap();
    // The later words go through the compiled tables.
    let ran = cnpl_in(folder.path(), &["apply", "s.cnpl", "both"], "adəma\nata\n".repeat(4000));
    assert!(ran.out == "adəma\tatma\nadəma\tadəma\nata\tata\n".repeat(4000));
    let saving = "import \"s.cnpl\"; save(both, \"b.att\"); save(both, \"b.svg\"); save(both, \"b.cnpl\")";
    assert_eq!(cnpl_in(folder.path(), &[], saving).status, 0);
    let machine = std::fs::read_to_string(folder.path().join("b.att")).unwrap();
    assert!(machine.contains("ə\tə") && machine.contains("ə\t@0@"), "{machine}");
    assert_eq!(cnpl_in(folder.path(), &[], "import \"b.cnpl\"; size(both(\"adəma\"))").out, "2\n");
}

#[test]
fn too_many_optional_outputs_are_an_error() {
    let script = format!("{SOUNDS}rule vary = a -> i optional\nlet long = \"{}\"\n", "a".repeat(17));
    expect_error(&format!("{script}vary(long)"), &["too many optional outputs", "`vary`", ":10:1]"]);
    // Outputs that are equal count once.
    assert_eq!(printed(&format!("size((a -> ∅ optional)(\"{}\"))", "a".repeat(60))), "61\n");
}

#[test]
fn one_error_lists_the_sounds_that_all_rules_lack() {
    let script = "({k ɡ} -> [+continuant] / a _ then u -> [-back])(\"aka\")";
    expect_error(&format!("{SOUNDS}{script}"), &["`x`", "ɣ", "y"]);
}

#[test]
fn syllabify_takes_the_longest_allowed_onset() {
    let alphabet = Alphabet::plain(["a", "s", "t", "."]).unwrap();
    let [a, s, t] = [0, 1, 2].map(|rank| alphabet.symbols()[rank]);
    let nucleus = Slot::symbol(&alphabet, a);
    let onsets = first_clusters(&Corpus::of_words(&alphabet, [vec![t, a, s], vec![s, s, t]]), &nucleus);
    let rule = syllabifier(&nucleus, Some(&onsets), &Watch::default()).unwrap();
    for word in all_words(&alphabet, 6) {
        let spelled = alphabet.spell(&word);
        let mut clusters: Vec<String> = spelled.split('a').map(str::to_owned).collect();
        let last = clusters.len() - 1;
        for cluster in clusters.iter_mut().take(last).skip(1).filter(|cluster| !cluster.contains('.')) {
            let onset = ["sst", "t", ""].into_iter().find(|onset| cluster.ends_with(onset)).unwrap();
            cluster.insert(cluster.len() - onset.len(), '.');
        }
        assert_eq!(alphabet.spell(&rule.apply(&word).unwrap()), clusters.join("a"));
    }
    assert_eq!(printed("syllabify()(\"aistra\")"), "\"a.ist.ra\"\n");
    assert_eq!(printed("(syllabify() on !-)(\"pat-a\")"), "\"pa.t-a\"\n");
    assert_eq!(printed("syllabify(onset = <[]*>)(\"atiska\")"), "\"a.ti.ska\"\n");
    expect_error("features f = ipa(\"t a\"); syllabify()", &["no such symbol"]);
}

#[test]
fn a_derivation_calls_syllabify_by_its_name() {
    assert!(printed("derive(syllabify() then a -> i / _ ., \"ata\")").contains("  syllabify  "));
    let source = printed("syllabify() then a -> i / _ .");
    printed(&format!("assert ({source}) == (syllabify() then a -> i / _ .)"));
}

#[test]
fn a_rule_that_obeys_a_ban_for_lack_of_a_sound_says_so() {
    assert!(printed("(k -> [+continuant] / a _) |= not <a k>").ends_with(", but \"ak\" has no output\n"));
    assert!(printed("(k -> s / a _) |= not <a k>").ends_with("satisfies `not <a k>`\n"));
}

#[test]
fn a_rule_that_is_almost_right_gets_what_to_type() {
    for (script, help) in [
        ("check f then - -> ∅ against {\"a-\" -> \"a\"}", "`(f then - -> ∅) against …`"),
        ("check f then - -> ∅ against data", "`(f then - -> ∅) against …`"),
        ("check d -> t / _ # against {\"d\" -> \"t\"}", "`(d -> t / _ #) against …`"),
        ("check d -> t against data", "a rule needs brackets"),
        ("assert d -> t == f", "`(d -> t) == …`"),
        ("f then d -> t == f", "a rule needs brackets"),
        ("d -> t / _ # |= not <d #>", "`(d -> t / _ #) |= …`"),
        ("a -> i on V / _ i", "the environment comes before the tier"),
        ("a -> i / _ !#", "`_ []`"),
        ("a -> i/_ i", "spaces around `/` and `_`"),
        ("pattern First = <V1 C>; First -> V1", "outside any named pattern"),
        ("classify((a -> i optional))", "the obligatory rule"),
    ] {
        expect_error(&format!("{SOUNDS}rule f = a -> i\n{script}"), &[help]);
    }
}

#[test]
fn a_language_loses_no_optional_output_to_a_missing_sound() {
    for rule in ["k -> [+continuant] optional", "t -> k optional then k -> [+continuant]"] {
        for question in ["r |= not <[+continuant]>", "r(language(\"kt\"))", "preimage(r, true)"] {
            expect_error(&format!("{SOUNDS}rule r = {rule}\n{question}"), &["optional outputs are missing", "`x`"]);
        }
    }
    let saving =
        cnpl_in(folder_with(&[]).path(), &[], format!("{SOUNDS}save((k -> [+continuant] optional), \"r.att\")"));
    assert!(saving.err.contains("optional outputs are missing"), "{}", saving.err);
    printed("assert (k -> [+continuant] then t -> d optional) |= not <k>");
}
