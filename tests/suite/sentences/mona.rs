//! Sentences against MONA, which compiles the same logic by other means. It gets each symbol as two bits.

use super::random::{Dice, FIRST_SET, Logic, VARIABLES};
use super::words::{ABC, RELATIONS};
use super::{after, formula_in};
use cnpl::Watch;
use cnpl::automaton::State;
use std::collections::HashSet;
use std::process::Command;

/// The values of `B0` and `B1` for `a`, `b` and `c`.
const CODES: [&str; 3] = ["00", "10", "01"];

fn for_mona(logic: &Logic, predicates: &mut Vec<String>) -> String {
    let order = |variable: usize| if variable < FIRST_SET { 1 } else { 2 };
    match logic {
        Logic::Related(name, arguments) => {
            match (*name, VARIABLES[arguments[0]], VARIABLES[arguments[arguments.len() - 1]]) {
                ("a", x, _) => format!("({x} notin B0 & {x} notin B1)"),
                ("b", x, _) => format!("{x} in B0"),
                ("successor", x, y) => format!("({x} < {y} & ~ex1 w: {x} < w & w < {y})"),
                ("precedence", x, y) => format!("{x} < {y}"),
                (_, x, _) => format!("({x} in B0 | {x} in B1)"),
            }
        }
        Logic::Equal(left, right) => format!("{} = {}", VARIABLES[*left], VARIABLES[*right]),
        Logic::Member(element, set) => format!("{} in {}", VARIABLES[*element], VARIABLES[*set]),
        Logic::Not(inner) => format!("~({})", for_mona(inner, predicates)),
        Logic::Joined(word, sides) => {
            let signs = [("and", "&"), ("or", "|"), ("implies", "=>"), ("iff", "<=>")];
            let (_, sign) = signs.iter().find(|(each, _)| each == word).unwrap();
            format!("({} {sign} {})", for_mona(&sides[0], predicates), for_mona(&sides[1], predicates))
        }
        Logic::Exists(it, body) => format!("(ex{} {}: {})", order(*it), VARIABLES[*it], for_mona(body, predicates)),
        Logic::Forall(it, body) => format!("(all{} {}: {})", order(*it), VARIABLES[*it], for_mona(body, predicates)),
        Logic::Call(body, argument) => {
            let body = for_mona(body, predicates);
            predicates.push(format!("pred p{}(var1 x) = {body};\n", predicates.len()));
            format!("p{}({})", predicates.len() - 1, VARIABLES[*argument])
        }
    }
}

/// An automaton as `mona -w` prints it.
struct Printed(String);

impl Printed {
    fn accepts(&self, state: &str) -> bool {
        let states = self.0.lines().find_map(|line| line.strip_prefix("Accepting states:")).unwrap();
        states.split_whitespace().any(|each| each == state)
    }

    fn target(&self, state: &str, code: &str) -> &str {
        let start = format!("State {state}: ");
        let mut arcs = self.0.lines().filter_map(|line| line.strip_prefix(&start)?.split_once(" -> state "));
        let fits = |bits: &str| bits.chars().zip(code.chars()).all(|(bit, wanted)| bit == 'X' || bit == wanted);
        arcs.find(|(bits, _)| fits(bits)).unwrap().1.trim()
    }
}

#[test]
#[ignore = "needs mona"]
fn mona_accepts_the_same_words() {
    let folder = tempfile::tempdir().unwrap();
    let mut dice = Dice::new(6, RELATIONS);
    for _ in 0..400 {
        let logic = dice.sentence();
        let mut predicates = Vec::new();
        let sentence = for_mona(&logic, &mut predicates);
        let program = format!("m2l-str;\nvar2 B0, B1;\n{}{sentence};\n", predicates.concat());
        std::fs::write(folder.path().join("job.mona"), &program).unwrap();
        let ran =
            Command::new("mona").args(["-q", "-w", "-u", "-n", "job.mona"]).current_dir(&folder).output().unwrap();
        let theirs = Printed(String::from_utf8(ran.stdout).unwrap());
        assert!(theirs.0.contains("free variables: B0 B1"), "{program}{}", theirs.0);

        let formula = formula_in(&after(&(ABC.to_owned() + &logic.script())));
        let alphabet = formula.domain().alphabet().unwrap();
        let ours = formula.minimal_automaton(alphabet, &Watch::default()).unwrap();
        // MONA reads one letter before the word, and has no empty word. All other words are compared.
        let mut pending = vec![(State::START, theirs.target("0", CODES[0]))];
        let mut seen = HashSet::new();
        while let Some((our_state, their_state)) = pending.pop() {
            for (&symbol, code) in alphabet.symbols().iter().zip(CODES) {
                let next = (ours.step(our_state, symbol), theirs.target(their_state, code));
                assert_eq!(ours.is_accepting(next.0), theirs.accepts(next.1), "{program}");
                pending.extend(seen.insert(next).then_some(next));
            }
        }
    }
}
