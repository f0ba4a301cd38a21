//! Rules against foma's replace rules, which are an independent definition.

use super::random::{Dice, four_sounds};
use cnpl::alphabet::{Alphabet, Symbol};
use cnpl::function::{Direction, Environment, Piece, Rule, RuleParts};
use cnpl::pattern::{Item, lengths};
use std::collections::BTreeSet;
use std::process::Command;

fn regex(alphabet: &Alphabet, items: &[Item]) -> String {
    let of_item = |item: &Item| {
        let inner = item.sequences().iter().map(|inner| regex(alphabet, inner)).collect::<Vec<_>>().join("|");
        match item {
            Item::Term(term) => {
                format!(
                    "[{}]",
                    term.slot.symbols().iter().map(|it| alphabet.spelling(it)).collect::<Vec<_>>().join("|")
                )
            }
            Item::Boundary(_) => ".#.".to_owned(),
            Item::Gap => "?*".to_owned(),
            Item::Optional(_) => format!("({inner})"),
            Item::Repeated(_) => format!("[{inner}]*"),
            Item::Choice(_) | Item::Named(_) => format!("[{inner}]"),
        }
    };
    items.iter().map(of_item).collect::<Vec<_>>().join(" ")
}

/// None where foma has no such form, or defines it otherwise.
fn replace_rule(alphabet: &Alphabet, parts: &RuleParts) -> Option<String> {
    let is_short = lengths(&parts.target).1.is_some_and(|most| most <= 1);
    let inserts = parts.target.is_empty();
    let arrow = match (parts.direction, parts.is_optional) {
        (Some(_), _) | (_, true) if inserts => return None,
        (_, false) if is_short => "->",
        (_, true) if is_short => "(->)",
        (None, false) => "@->",
        _ => return None,
    };
    let target = if inserts { "[..]".to_owned() } else { format!("[{}]", regex(alphabet, &parts.target)) };
    let spelled = |piece: &Piece| if let Piece::Symbol(symbol) = piece { alphabet.spelling(*symbol) } else { "?" };
    let result: Vec<&str> = parts.result.iter().map(spelled).chain(["0"]).collect();
    let side = match parts.direction {
        None => "||",
        Some(Direction::Rightward) => "//",
        Some(Direction::Leftward) => "\\\\",
    };
    let context = |it: &Environment| format!("{} _ {}", regex(alphabet, &it.left), regex(alphabet, &it.right));
    let contexts: Vec<String> = parts.environments.iter().map(context).collect();
    let contexts = if contexts.is_empty() { "_".to_owned() } else { contexts.join(" , ") };
    Some(format!("{target} {arrow} [{}] {side} {contexts}", result.join(" ")))
}

/// The lines that flookup prints: an input, a tab and an output.
fn looked_up(regex: &str, inputs: &str) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("words"), inputs).unwrap();
    let mut foma = Command::new("foma");
    foma.args(["-q", "-e", &format!("regex {regex};"), "-e", "save stack rule.bin", "-s"]).current_dir(&folder);
    assert!(foma.output().unwrap().status.success());
    let mut lookup = Command::new("flookup");
    lookup.args(["-i", "-w", "", "rule.bin"]).current_dir(&folder);
    let printed = lookup.stdin(std::fs::File::open(folder.path().join("words")).unwrap()).output().unwrap().stdout;
    String::from_utf8(printed).unwrap().lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs foma"]
fn foma_gives_the_same_outputs() {
    let alphabet = four_sounds();
    let (mut dice, mut compared) = (Dice::new(&alphabet, 13), 0);
    while compared < 200 {
        let rule: Rule = dice.wild_rule(false);
        let Some(regex) = replace_rule(&alphabet, rule.parts()) else { continue };
        let words: Vec<_> = (0..40).map(|_| dice.word(7)).filter(|word| !word.is_empty()).collect();
        let inputs: String = words.iter().map(|word| alphabet.spell(word) + "\n").collect();
        let line = |word: &[Symbol], output: &[Symbol]| format!("{}\t{}", alphabet.spell(word), alphabet.spell(output));
        let lines = words.iter().flat_map(|word| rule.outputs(word).unwrap().into_iter().map(|it| line(word, &it)));
        let (ours, theirs) = (lines.collect::<BTreeSet<_>>(), looked_up(&regex, &inputs));
        assert!(ours == theirs, "{regex}: {:?} against {:?}", &ours - &theirs, &theirs - &ours);
        compared += 1;
    }
}
