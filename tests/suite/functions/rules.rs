//! Rules against their definition, written out naively.

use super::definition::{Definition, Failure, Word};
use super::random::{Dice, all_words, four_sounds, odd_sounds};
use crate::command::output_of;
use cnpl::Watch;
use cnpl::alphabet::Symbol;
use cnpl::function::{Function, Relation, Rule};
use cnpl::value::{Value, source};
use std::collections::BTreeSet;

/// The outputs of all paths.
fn outputs_of(relation: &Relation, word: &[Symbol]) -> BTreeSet<Word> {
    let mut runs: BTreeSet<(u32, Word)> = relation.starts().map(|(state, output)| (state, output.to_vec())).collect();
    for &symbol in word {
        let arcs =
            runs.iter().flat_map(|(state, so_far)| relation.arcs_on(*state, symbol).map(move |arc| (so_far, arc)));
        runs = arcs.map(|(so_far, arc)| (arc.to, [so_far, arc.output].concat())).collect();
    }
    let ends =
        runs.iter().flat_map(|(state, so_far)| relation.final_outputs(*state).map(move |end| [so_far, end].concat()));
    ends.collect()
}

#[derive(Debug, Default)]
struct Seen {
    changed: usize,
    several: usize,
    undefined: usize,
    ties: usize,
}

/// Checks the rule applied directly, and its machine if that is small.
fn expect_as_defined(rule: &Rule, words: impl Iterator<Item = Word>, seen: &mut Seen) {
    let alphabet = rule.alphabet();
    let definition = Definition { alphabet, parts: rule.parts() };
    let relation = rule.relation(&Watch::default().scaled(0.0005)).ok();
    for word in words {
        let expected = definition.outputs(&word);
        if expected == Err(Failure::Tie) {
            seen.ties += 1;
            continue;
        }
        let case = || format!("{} on {}", source::rule(rule), alphabet.spell(&word));
        let direct = rule.outputs(&word).map(BTreeSet::from_iter).map_err(|_| Failure::NoSymbol);
        assert_eq!(direct, expected, "{}", case());
        // An optional rule's machine keeps the outputs that need no missing symbol.
        if let Some(relation) = relation.as_ref().filter(|_| expected.is_ok() || !rule.parts().is_optional) {
            assert_eq!(outputs_of(relation, &word), expected.clone().unwrap_or_default(), "compiled, {}", case());
        }
        seen.changed += usize::from(expected.as_ref().is_ok_and(|all| all.iter().any(|output| *output != word)));
        seen.several += usize::from(expected.as_ref().is_ok_and(|all| all.len() > 1));
        seen.undefined += usize::from(expected.is_err());
    }
}

#[test]
fn a_rule_over_one_symbol_does_what_its_definition_says() {
    let mut seen = Seen::default();
    for alphabet in [four_sounds(), odd_sounds()] {
        let mut dice = Dice::new(&alphabet, 1);
        for _ in 0..100 {
            let rule = dice.rule();
            expect_as_defined(
                &rule,
                all_words(&alphabet, 1).into_iter().chain((0..15).map(|_| dice.word(9))),
                &mut seen,
            );
        }
    }
    assert!(seen.changed > 250 && seen.undefined > 40 && seen.ties == 0, "{seen:?}");
}

#[test]
fn a_rule_of_any_form_does_what_its_definition_says() {
    let mut seen = Seen::default();
    let rounds = std::env::var("CNPL_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    for alphabet in [four_sounds(), odd_sounds()] {
        let mut dice = Dice::new(&alphabet, 14);
        for _ in 0..rounds {
            let rule = dice.wild_rule(true);
            expect_as_defined(&rule, (0..10).map(|_| dice.word(7)), &mut seen);
        }
    }
    assert!(
        seen.changed > 600 && seen.several > 60 && seen.undefined > 20 && seen.ties < seen.changed / 10,
        "{seen:?}"
    );
}

#[test]
fn a_sequence_keeps_every_output_of_its_optional_rules() {
    let (alphabet, watch) = (four_sounds(), Watch::default().scaled(0.001));
    let (mut dice, mut several) = (Dice::new(&alphabet, 15), 0);
    for _ in 0..60 {
        let rules = [dice.wild_rule(false), dice.wild_rule(false)];
        let function = Function::from(rules[0].clone()).then(&rules[1].clone().into()).unwrap();
        let relation = function.relation(&watch).ok();
        for word in (0..8).map(|_| dice.word(2)) {
            let middle = rules[0].outputs(&word).unwrap();
            let expected: BTreeSet<Word> = middle.iter().flat_map(|form| rules[1].outputs(form).unwrap()).collect();
            assert_eq!(BTreeSet::from_iter(function.outputs(&word).unwrap()), expected);
            relation.iter().for_each(|relation| assert_eq!(outputs_of(relation, &word), expected));
            several += usize::from(expected.len() > 1);
        }
    }
    assert!(several > 20, "{several}");
}

#[test]
fn a_printed_rule_reads_back() {
    for alphabet in [four_sounds(), odd_sounds()] {
        let mut dice = Dice::new(&alphabet, 2);
        let mut script = source::declaration("sounds", &Value::Alphabet(alphabet.clone()));
        for round in 0..80 {
            let rule = if round % 4 == 0 { dice.rule() } else { dice.wild_rule(true) };
            if rule.parts().terms().any(|term| !term.nodes.is_empty()) {
                continue;
            }
            script += &format!("\nrule r = {}", source::rule(&rule));
            for word in (0..6).map(|_| dice.word(5)) {
                let Ok(outputs) = rule.outputs(&word) else { continue };
                let outputs: Vec<_> = outputs.iter().map(|output| source::text(&alphabet.spell(output))).collect();
                let [open, close] = if rule.parts().is_optional { ["{", "}"] } else { ["", ""] };
                script += &format!("\nassert r(\"{}\") == {open}{}{close}", alphabet.spell(&word), outputs.join(", "));
            }
        }
        assert_eq!(output_of(&script), "");
    }
}
