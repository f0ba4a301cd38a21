//! LaTeX.

use super::{AWKWARD, between, refused, saved};

/// The lines of mathematics, without what only spaces or breaks them.
fn mathematics(latex: &str) -> Vec<String> {
    between(latex, "em $", "$\\par").iter().map(|line| line.replace("\\allowbreak ", "").trim().to_owned()).collect()
}

#[test]
fn a_formula_keeps_its_brackets_and_tiers() {
    let script = "alphabet abc = {a b c}\nformula f = not (<# a .. b> or (<c #> on {b c}))";
    let expected = r"\textit{f} = \neg (\langle {\rtimes}\;\text{a} \cdots\text{b} \rangle \lor (\langle \text{c}\;{\ltimes} \rangle \mathrel{\text{on}} \{\text{b},\text{c}\}))";
    assert_eq!(mathematics(&saved(script, "f", "tex")), [expected]);
}

#[test]
fn a_structure_comes_with_its_sentence() {
    let latex = saved("alphabet ab = {a b}", "structure { a(1), precedence(1, 2) }", "tex");
    assert!(latex.contains("\\begin{tikzpicture}") && latex.contains("\\usepackage{tikz}"));
    let sentence = mathematics(&latex)[0].replace("_{\\text{1}}", "").replace("x_{\\text{2}}", "y");
    let expected = r"\exists x,y\, \bigl(\text{a}(x) \land {x < y}\bigr)";
    assert_eq!(sentence, expected);
}

#[test]
fn a_rule_has_its_contexts_in_written_order() {
    let latex = saved("alphabet abc = {a b c}\nrule r = ∅ -> c / # a b _ b a leftward", "r", "tex");
    let expected = r"\textit{r:}\quad \varnothing \rightarrow \text{c} \mathrel{/} \#\;\text{a}\;\text{b}\;\underline{\hspace{1.5em}}\;\text{b}\;\text{a} \quad\text{(right to left)}";
    assert_eq!(mathematics(&latex), [expected]);
}

#[test]
fn awkward_symbols_stay_text() {
    let latex = saved(AWKWARD, r#"<`<` `&` `"` `\` `%` `_` `{`>"#, "tex");
    for text in [r"\ensuremath{<}", r"\&", r"\texttt{\char34}", r"\textbackslash{}", r"\%", r"\_", r"\{"] {
        assert!(latex.contains(&format!("\\text{{{text}}}")), "{text}\n{latex}");
    }
}

#[test]
fn the_ipa_needs_only_pdflatex_and_other_scripts_say_what_they_need() {
    let latex = saved("alphabet ipa = {t͡ʃ kʰ ɛ̃ í H́ ṍ}", "<t͡ʃ kʰ ɛ̃ í H́ ṍ>", "tex");
    assert!(latex.is_ascii() && latex.contains("\\usepackage[safe]{tipa}"));
    let expected = r"\langle \text{\texttoptiebar{t\textipa{\textesh}}}\;\text{k\textsuperscript{h}}\;\text{\textipa{\~{\textepsilon}}}\;\text{\'{\i}}\;\text{\'{H}}\;\text{\textipa{\'{\~{o}}}} \rangle";
    assert_eq!(mathematics(&latex), [expected]);
    let latex = saved("alphabet mixed = {ʃ ж}", "<ʃ ж>", "tex");
    assert!(latex.contains("XeLaTeX") && latex.contains(r"\text{ʃ}\;") && !latex.contains("tipa"));
}

#[test]
fn a_formula_that_names_have_doubled_is_refused() {
    for atom in ["<a>", "true on {a}"] {
        let script = format!("alphabet ab = {{a b}}\nformula f = {atom}\n{}", "formula f = f iff f\n".repeat(14));
        refused(&script, "f iff <b>", "tex", "at most 10,000 literals");
    }
}
