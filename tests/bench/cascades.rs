//! `apply` beside foma's flookup, and long cascades of rules.

use crate::bench::{Bench, Race};
use crate::inputs::LETTERS;
use crate::program::Program;
use rand::RngExt;

/// The same classes and rules in cnpl and in foma.
const CLASSES: [&str; 2] = [
    "class V = {a e i o u}\nclass C = !V",
    "define V [a|e|i|o|u];\ndefine C [b|c|d|f|g|h|j|k|l|m|n|p|q|r|s|t|v|w|x|y|z];",
];
const RULES: [(&str, &str); 20] = [
    ("d -> t / _ #", "d -> t || _ .#."),
    ("n -> m / _ {p b}", "n -> m || _ [p|b]"),
    ("s -> z / V _ V", "s -> z || V _ V"),
    ("h -> ∅ / {p t k} _", "h -> 0 || [p|t|k] _"),
    ("∅ -> e / # _ s {p t k}", "[..] -> e || .#. _ s [p|t|k]"),
    ("x -> k s", "x -> k s"),
    ("m p -> m", "m p -> m"),
    ("{p t k} -> {b d g} / V _ V", "p -> b, t -> d, k -> g || V _ V"),
    ("a -> e / _ C* i", "a -> e || _ C* i"),
    ("k -> c / _ i, i _", "k -> c || _ i, i _"),
    (
        "∅ -> V1 / V1 q _ #",
        "[..] -> a || a q _ .#. ,, [..] -> e || e q _ .#. ,, [..] -> i || i q _ .#. ,, [..] -> o || o q _ .#. ,, [..] -> u || u q _ .#.",
    ),
    ("h {m n l}1 -> []1 h", "h m -> m h, h n -> n h, h l -> l h"),
    ("t -> s / _ i except s _", "t -> s || [.#. | \\s] _ i"),
    ("{a i, a u} -> {e o}", "a i -> e, a u -> o"),
    ("V1 s -> V1 V1 / _ C", "a s -> a a, e s -> e e, i s -> i i, o s -> o o, u s -> u u || _ C"),
    ("e -> ∅ / V C _ C V", "e -> 0 || V C _ C V"),
    ("i -> u / u C* _ rightward", "i -> u // u C* _"),
    ("o -> u / _ {C C, C #}", "o -> u || _ C [C | .#.]"),
    ("r -> l / r (C) V _", "r -> l || r (C) V _"),
    ("∅ -> i / C _ C #", "[..] -> i || C _ C .#."),
];

pub fn races(bench: &mut Bench) {
    for (count, title, aim) in [(1, "one rule", 15.0), (5, "five rules", 8.0), (20, "20 rules of every form", 8.0)] {
        let title = format!("`apply`, 1,000,000 words, {title}");
        if !bench.wants(&title) {
            continue;
        }
        let (ours, theirs): (Vec<_>, Vec<_>) = RULES[..count].iter().copied().unzip();
        let [our_classes, their_classes] = CLASSES;
        let (ours, theirs) = (ours.join("\n  then "), theirs.join("] .o. ["));
        bench.write("rules.cnpl", format!("alphabet letters = {{{LETTERS}}}\n{our_classes}\nrule r = {ours}"));
        bench.write("rules.foma", format!("{their_classes}\nregex [{theirs}];\nsave stack rules.bin\n"));
        let compiled = Program::installed("foma", &["-q", "-f", "rules.foma"]).map(|foma| foma.output(bench.folder()));
        let flookup = compiled.and(Program::installed("flookup", &["-i", "rules.bin"]));
        bench.race(Race {
            title: &title,
            aim,
            ours: Program::cnpl(&["apply", "rules.cnpl", "r", "words.txt"]),
            peers: vec![flookup.map(|flookup| flookup.reading("words.txt"))],
            agree: &|_, ours, theirs| {
                let theirs = theirs.lines().filter(|line| !line.is_empty());
                ours.lines().map(|line| line.trim_end_matches("# #")).eq(theirs)
            },
        });
    }
}

/// A script with a cascade `r` of random rules over 100 symbols, in five shapes.
fn long_cascade(bench: &Bench, count: usize) -> String {
    let mut random = bench.random(21);
    let symbols: Vec<String> = (0..100).map(|number| format!("s{number:02}")).collect();
    let rule = |number: usize| {
        let [a, b, c, d] = [(); 4].map(|()| &symbols[random.random_range(0..100_u32) as usize]);
        match number % 5 {
            0 => format!("{a} {b} -> {c} / _ {d}"),
            1 => format!("C1 C2 -> C2 C1 / {a} _ V"),
            2 => format!("∅ -> V1 / V1 C* {a} _ #"),
            3 => format!("{{{a} {b}}} -> {{{c} {d}}} / V _, _ V except # _"),
            _ => format!("{a} -> {b} / {c} (C) _ {{C C, C #}} rightward"),
        }
    };
    let rules = (0..count).map(rule).collect::<Vec<_>>().join("\n  then ");
    let (all, vowels) = (symbols.join(" "), symbols[..20].join(" "));
    format!("alphabet many = {{{all}}}\nclass V = {{{vowels}}}\nclass C = !V\nrule r = {rules}\n")
}

pub fn alone(bench: &Bench) {
    for (count, title) in [(200, "200 rules"), (10_000, "10,000 rules")] {
        bench.time(&format!("`apply`, one word, {title} over 100 symbols"), || {
            bench.write("job.cnpl", long_cascade(bench, count));
            bench.write("one.txt", "s40 s03 s77 s52 s11 s90 s07 s33\n");
            Program::cnpl(&["apply", "job.cnpl", "r", "one.txt"])
        });
    }
}
