//! The regular operations, images and preimages against their definitions, and as users call them.

use super::random::{Dice, all_words, letters};
use crate::command::{expect_error, output_of};
use cnpl::Watch;
use cnpl::alphabet::Symbol;
use cnpl::automaton::Automaton;
use cnpl::function::{Relation, RelationBuilder};
use std::collections::BTreeSet;

fn in_star(language: &Automaton, word: &[Symbol]) -> bool {
    word.is_empty() || (1..=word.len()).any(|cut| language.accepts(&word[..cut]) && in_star(language, &word[cut..]))
}

#[test]
fn the_operations_follow_their_definitions() {
    let (alphabet, mut dice, watch) = (letters(3), Dice::new(21), Watch::default());
    for _ in 0..80 {
        let [f, g] = [(); 2].map(|()| dice.language(&alphabet));
        let listed: Vec<_> = (0..dice.below(5)).map(|_| dice.word(&alphabet, 4)).collect();
        let finite = Automaton::of_words(&alphabet, listed.iter().map(Vec::as_slice), &watch).unwrap();
        let [both, star, reverse] =
            [f.followed_by(&g, &watch), f.repeated(&watch), f.reversed(&watch)].map(Result::unwrap);
        for word in all_words(&alphabet, 5) {
            let splits = (0..=word.len()).any(|cut| f.accepts(&word[..cut]) && g.accepts(&word[cut..]));
            assert_eq!(both.accepts(&word), splits);
            assert_eq!(star.accepts(&word), in_star(&f, &word));
            assert_eq!(reverse.accepts(&word), f.accepts(&word.iter().rev().copied().collect::<Vec<_>>()));
            assert_eq!(finite.accepts(&word), listed.contains(&word));
        }
    }
}

fn outputs(relation: &Relation, word: &[Symbol]) -> BTreeSet<Vec<Symbol>> {
    let mut paths: Vec<_> = relation.starts().map(|(state, output)| (state, output.to_vec())).collect();
    for &symbol in word {
        let longer = |(state, written): &(u32, Vec<Symbol>)| {
            relation.arcs_on(*state, symbol).map(|arc| (arc.to, [written, arc.output].concat())).collect::<Vec<_>>()
        };
        paths = paths.iter().flat_map(longer).collect();
    }
    paths
        .iter()
        .flat_map(|(state, written)| relation.final_outputs(*state).map(|end| [written, end].concat()))
        .collect()
}

#[test]
fn images_and_preimages_keep_every_output_of_a_relation() {
    let (alphabet, mut dice, watch) = (letters(2), Dice::new(22), Watch::default());
    for _ in 0..150 {
        let mut builder = RelationBuilder::new(&alphabet);
        for _ in 0..2 {
            builder.start(dice.below(3) as u32, &dice.word(&alphabet, 2));
            builder.end(dice.below(3) as u32, &dice.word(&alphabet, 2));
        }
        for _ in 0..7 {
            let input = alphabet.symbols()[dice.below(2)];
            builder.arc(dice.below(3) as u32, input, &dice.word(&alphabet, 3), dice.below(3) as u32);
        }
        let (relation, language) = (builder.build(), dice.language(&alphabet));
        let preimage = relation.preimage(&language, &watch).unwrap();
        let mut short = all_words(&alphabet, 4);
        for word in &short {
            assert_eq!(preimage.accepts(word), outputs(&relation, word).iter().any(|output| language.accepts(output)));
        }
        // The image of finitely many words can be compared whole.
        short.retain(|word| language.accepts(word));
        let of_words =
            |words: &[Vec<Symbol>]| Automaton::of_words(&alphabet, words.iter().map(Vec::as_slice), &watch).unwrap();
        let expected: Vec<_> = short.iter().flat_map(|word| outputs(&relation, word)).collect();
        assert_eq!(relation.image(&of_words(&short), &watch).unwrap().table(), of_words(&expected).table());
    }
}

const DEVOICE: &str = "alphabet tda = {t d a}; rule devoice = d -> t / _ #;";

#[test]
fn a_broken_constraint_comes_with_a_shortest_input_and_its_output() {
    let printed = output_of(&format!("{DEVOICE} devoice |= not <d> and not <a t>"));
    assert!(printed.starts_with("false\n  on \"dt\", `devoice` gives \"dt\""), "{printed}");
    let printed = output_of(&format!("{DEVOICE} (devoice then a -> ∅ / _ #) |= not <d #>"));
    assert!(printed.contains("on \"da\", ") && printed.contains("gives \"d\""), "{printed}");
}

#[test]
fn results_are_formulas_like_any_other() {
    output_of(&format!(
        "{DEVOICE} assert concat(\"t\", star(\"a\"), <# d #>, true) == concat(concat(\"t\", star(\"a\")), <# d>)
         assert count(devoice(<d>) and not <d>, length = 2) == 2
         assert language({{\"ta\", *\"da\"}}) == <# t a #>
         assert language({{}}) == false
         assert star(false) == language({{\"\"}})
         assert preimage(devoice, <d #>) == false
         assert (reverse(<t d>) on {{t d}}) == (<d t> on {{t d}})"
    ));
    expect_error(&format!("{DEVOICE} concat(<t>)"), &["`concat` needs `g`", "concat(f, g, …)"]);
    expect_error(&format!("{DEVOICE} concat(<t>, <d>, 3)"), &["expected a formula"]);
    expect_error(&format!("{DEVOICE} star({{\"t\"}})"), &["language("]);
}

#[test]
fn results_print_as_source_that_reads_back_equal() {
    let names = "class Stop = {t d}; formula open = <Stop a> or <a a>; rule both = devoice then a -> ∅ / _ #;";
    let results = [
        "concat(open, star(\"ta\"), reverse(<# t d>))",
        "not language({\"\", \"ta\", *\"da\"}) and <a>",
        "both(open and not <t>)",
        "preimage(both, devoice(\"ad\"))",
        "star(forall x: Stop(x)) on {t a}",
    ];
    for result in results {
        let printed = output_of(&format!("{DEVOICE} {names} {result}"));
        output_of(&format!("{DEVOICE} formula read = {printed}\n{names} assert read == ({result})"));
    }
}
