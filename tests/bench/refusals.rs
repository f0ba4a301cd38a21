//! Input past each limit: how soon it is refused, and in how much memory.

use crate::bench::Bench;
use crate::inputs::{LETTERS, grammar, sequences};

/// A graph with `size` nodes and an edge between any two in different ones of `parts` groups.
fn multipartite(size: usize, parts: usize) -> String {
    let pairs = (0..size)
        .flat_map(|a| (0..size).filter(move |b| a % parts != b % parts).map(move |b| format!("edge({a}, {b})")));
    format!("structure over graph {{ {} }}", pairs.collect::<Vec<_>>().join(", "))
}

pub fn jobs(bench: &Bench) {
    let bans = sequences(&mut bench.random(20), LETTERS, 200, 3);
    let subsequences = grammar(LETTERS, bans.iter().map(|gram| format!("not <{}>", gram.join(" .. "))));
    let weighted = bans.iter().map(|gram| format!("1: not <{}>\n", gram.join(" .. ")));
    let far_from_end = format!("<a{} #>", " []".repeat(28));
    let symbols: Vec<String> = (0..70_000).map(|number| format!("s{number}")).collect();
    let jobs = [
        ("steps: the automaton of 200 forbidden 3-subsequences", format!("{subsequences}states(f)")),
        ("states: the automaton for an `a` 29 symbols from the end", format!("use letters; states({far_from_end})")),
        ("items: `generate(true, upto = 20)`", "use letters; generate(true, upto = 20)".to_owned()),
        (
            "items: `substructures` with k = 12",
            format!("use letters; substructures(\"{LETTERS}\", signature {{ precedence, symbols }}, k = 12)"),
        ),
        (
            "states: a comparison that needs that automaton",
            format!("use letters; {far_from_end} == ({far_from_end} iff <[]>)"),
        ),
        (
            "learning: `cnpl(k = 8)` from 1,000,000 words",
            "use letters; learn g = cnpl(k = 8) from words(\"words.txt\")".to_owned(),
        ),
        (
            "steps: a clique of 12 in an 11-partite graph",
            format!("signature graph = {{ edge/2 }}\n{} <= {}", multipartite(12, 12), multipartite(110, 11)),
        ),
        (
            "states: normalizing 200 weighted 3-subsequences",
            format!("use letters; score(weights {{ {} }}, \"abc\")", weighted.collect::<String>()),
        ),
        ("nesting: 100,000 brackets", "(".repeat(100_000)),
        ("symbols: 70,000", format!("alphabet many = {{{}}}", symbols.join(" "))),
    ];
    for (title, script) in jobs {
        bench.time(&format!("limit on {title}"), || bench.script(&script).refused());
    }
}
