//! Nodes, and tables with changes of one's own.

use crate::command::{cnpl_in, expect_error, folder_with, output_of};

const OWN: &str = "features own = { m: +nasal +labial; n: +nasal +coronal; p: -nasal +labial; t: -nasal +coronal }";
const ASSIMILATION: &str = "[+nasal] -> [αplace] / _ [-nasal αplace]";

#[test]
fn a_node_stays_with_its_table() {
    output_of(&format!(
        "{OWN}; node place = {{labial coronal}}; use letters; use own
        assert ({ASSIMILATION})(\"npmt\") == \"mpnt\"
        features more = own + {{ a: +vowel }}
        assert ({ASSIMILATION})(\"anpa\") == \"ampa\"
        let node = 2; assert node == 2"
    ));
    expect_error(&format!("{OWN}; node place = {{labial corona}}"), &["corona", "coronal"]);
    expect_error(&format!("{OWN}; node nasal = {{labial}}"), &["`nasal` is a feature"]);
    expect_error(&format!("{OWN}; node place = {{}}"), &["a node needs a feature"]);
}

#[test]
fn a_sum_changes_labels_and_adds_symbols() {
    output_of(
        "features f = ipa(\"k x e a\") + { a: +back; e: 0tense; A: +syllabic -high } + ipa(\"ə ɣ ɡ\")
        assert size(f) == 8
        assert [+back] == class {a}
        assert [+low] == class {a}
        assert \"e\" |/= <[αtense]>
        assert [-reduced +syllabic] == class {e a}
        assert ([-continuant] -> [+continuant])(\"kɡ\") == \"xɣ\"
        assert (A -> [+back])(\"kA\") == \"ka\"",
    );
    expect_error("ipa(\"a\") + { a: +back; a: -back }", &["`a` is declared twice"]);
    expect_error("ipa(\"a i\") - ipa(\"a\")", &["without"]);
    expect_error("ipa(\"a i\") + 2", &["a number"]);
}

#[test]
fn a_low_vowel_can_be_made_the_partner_of_e() {
    output_of(
        "features f = ipa(\"i y ɯ u e ø o a\") + { a: +back -low }
        assert ([+syllabic] -> [+back])(\"iyeø\") == \"ɯuao\"
        assert ([+syllabic] -> [-back])(\"ɯuao\") == \"iyeø\"",
    );
}

#[test]
fn nodes_and_dependent_features_survive_saving() {
    let folder = folder_with(&[]);
    let saving = format!(
        "features f = ipa(\"k x t n ŋ a\") + {{ a: +back }}; rule first = k -> [+continuant]
        node height = {{high low}}
        rule r = ({ASSIMILATION}) then first then a -> [αheight] / _ [αheight +low]
        save(r, \"r.cnpl\"); save(f, \"f.cnpl\")"
    );
    let checks = [
        saving.as_str(),
        "import \"r.cnpl\"; assert r(\"anka\") == \"aŋxa\"",
        "import \"f.cnpl\"; assert (k -> [+continuant])(\"k\") == \"x\"; assert \"aa\" |= <[αheight] [αheight]>",
    ];
    // No symbol here has a value for `anterior`, which `place` names.
    let without_coronals = ["features g = ipa(\"p k a\"); save(g, \"g.cnpl\")", "import \"g.cnpl\""];
    for script in checks.into_iter().chain(without_coronals) {
        let ran = cnpl_in(folder.path(), &[], script);
        assert_eq!(ran.status, 0, "{script}\n{}{}", ran.out, ran.err);
    }
    assert_eq!(cnpl_in(folder.path(), &["fmt", "f.cnpl"], "").status, 0);
    assert_eq!(cnpl_in(folder.path(), &[], checks[2]).status, 0);
}
