//! Minimal automata and start-up beside foma, class membership beside plebby, and the classes of functions.

use crate::bench::{Bench, Race};
use crate::inputs::{grammar, sequences};
use crate::program::Program;

const SIXTEEN: &str = "a b c d e f g h i j k l m n o p";

/// Races foma to the number of states of a conjunction.
fn states(bench: &mut Bench, title: &str, aim: f64, literals: Vec<(String, String)>) {
    let (ours, theirs): (Vec<_>, Vec<_>) = literals.into_iter().unzip();
    bench.write("job.foma", format!("regex [{}]* & {};\nprint size\n", SIXTEEN.replace(' ', "|"), theirs.join(" & ")));
    bench.race(Race {
        title,
        aim,
        ours: bench.script(&format!("{}states(f)", grammar(SIXTEEN, ours.into_iter()))),
        peers: vec![Program::installed("foma", &["-q", "-f", "job.foma"])],
        agree: &|_, ours, theirs| theirs.contains(&format!(" {} state", ours.trim())),
    });
}

fn membership(bench: &mut Bench) -> Option<()> {
    for (language, class) in
        [("SL.4.1.3", "SL"), ("SP.6.1.2", "SP"), ("LT.6.1.2", "LT"), ("PT.2.1.5", "PT"), ("SF.0.0.0", "LT")]
    {
        let path = bench.shared(&format!("mlregtest/att/64.64.{language}.att"))?;
        let arcs = std::fs::read_to_string(&path).ok()?;
        let symbols: indexmap::IndexSet<&str> = arcs.lines().filter_map(|arc| arc.split('\t').nth(2)).collect();
        let alphabet = Vec::from_iter(symbols).join(" ");
        bench.write("job.plebby", format!(":readatt {path} _ _\n:is{class} it\n"));
        bench.race(Race {
            title: &format!("`belongs(f, \"{class}\")`, MLRegTest's 64.64.{language}"),
            aim: 10.0,
            ours: bench.script(&format!("alphabet s = {{{alphabet}}}\nbelongs(automaton({path:?}), \"{class}\")")),
            peers: vec![Program::named_by("CNPL_PLEBBY", "plebby", &[]).map(|plebby| plebby.reading("job.plebby"))],
            agree: &|_, ours, theirs| theirs.contains(if ours.starts_with("true") { "True" } else { "False" }),
        });
    }
    Some(())
}

/// Jobs that no peer in the benchmark does: the classes of functions, and what functions do to languages.
fn functions(bench: &mut Bench) {
    let rules = format!(
        "alphabet s = {{{SIXTEEN}}}
         rule local = (a -> b / c d _ e f) then (g -> ∅ / _ h i) then (∅ -> j / k _ l) then (m -> n / _ #)
         rule harmony = (o -> p / p _ on {{o p}} rightward) then (a -> e / e _ on {{a e i}} rightward)\n"
    );
    for (title, job) in [
        ("`classify`, four local rules over 16 symbols", "classify(local)"),
        ("`classify`, two harmonies over 16 symbols", "classify(harmony)"),
        ("`r |= f`, six rules over 16 symbols", "(local then harmony) |= not <p .. o> and not <k l> and not <m #>"),
    ] {
        bench.time(title, || bench.script(&format!("{rules}{job}")));
    }
}

/// Races foma to the states of the words whose 14th symbol from the end is `a`, made by reversal.
fn reversal(bench: &mut Bench) {
    bench.write("job.foma", "regex [[a|b]^13 a [a|b]*].r;\nprint size\n");
    bench.race(Race {
        title: "`reverse`, to an automaton of 16,384 states",
        aim: 1.0,
        ours: bench.script(&format!("alphabet s = {{a b}}\nstates(reverse(<# {}a>))", "[] ".repeat(13))),
        peers: vec![Program::installed("foma", &["-q", "-f", "job.foma"])],
        agree: &|_, ours, theirs| theirs.contains(&format!(" {} state", ours.trim())),
    });
}

pub fn jobs(bench: &mut Bench) {
    let forbidden = |gram: &Vec<&str>| (format!("not <{}>", gram.join(" .. ")), format!("~$[{}]", gram.join(" ?* ")));
    let required = |gram: &Vec<&str>| (format!("<{}>", gram.join(" ")), format!("$[{}]", gram.join(" ")));
    let grams = sequences(&mut bench.random(5), SIXTEEN, 30, 3);
    for (count, aim) in [(22, 15.0), (30, 15.0)] {
        states(
            bench,
            &format!("minimal automaton, {count} forbidden 3-subsequences"),
            aim,
            grams[..count].iter().map(forbidden).collect(),
        );
    }
    for (count, aim) in [(12, 1.0), (16, 3.0)] {
        states(
            bench,
            &format!("minimal automaton, {count} required 3-substrings"),
            aim,
            grams[..count].iter().map(required).collect(),
        );
    }
    membership(bench);
    reversal(bench);
    functions(bench);
    states(bench, "start, answer one query, exit", 0.5, vec![forbidden(&grams[0])]);
}
