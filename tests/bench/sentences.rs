//! Sentences beside MONA, which gets each symbol as bits, and beside the same grammar written as patterns.

use crate::bench::{Bench, Race};
use crate::inputs::{LETTERS, MILLION, lines, words};
use crate::program::Program;

/// Some elements lie in this way. Each is named by its number.
#[derive(Default)]
struct Occurrence {
    /// Elements with the numbers of their symbols.
    labels: Vec<(usize, usize)>,
    /// The elements that the next one follows at once. After the others it comes at any distance.
    adjacent: Vec<usize>,
    size: usize,
    is_final: bool,
}

impl Occurrence {
    fn of_symbols(symbols: &[usize], adjacent: &[usize]) -> Self {
        let labels = symbols.iter().copied().enumerate().collect();
        Self { labels, adjacent: adjacent.to_vec(), size: symbols.len(), is_final: false }
    }

    /// Quantifiers are nested, which MONA needs for a long chain.
    fn sentence(&self, syntax: &Syntax<'_>) -> String {
        let mut parts = Vec::new();
        for at in 0..self.size {
            let link = at.checked_sub(1).map(|before| match self.adjacent.contains(&before) {
                true => (syntax.successor)(before),
                false => format!("x{before} < x{at}"),
            });
            let labels =
                self.labels.iter().filter(|label| label.0 == at).map(|&(_, symbol)| (syntax.label)(at, symbol));
            let atoms: Vec<String> = link.into_iter().chain(labels).collect();
            parts.push(format!("{} x{at}: {}", syntax.exists, atoms.join(syntax.and)));
        }
        parts.extend(self.is_final.then(|| format!("{} {} y: x{} < y", syntax.not, syntax.exists, self.size - 1)));
        format!("({})", parts.join(syntax.and))
    }
}

struct Syntax<'a> {
    exists: &'a str,
    not: &'a str,
    and: &'a str,
    successor: &'a dyn Fn(usize) -> String,
    label: &'a dyn Fn(usize, usize) -> String,
}

/// Races MONA to the minimal automaton of a conjunction, over 2^`bits` symbols.
fn states(bench: &mut Bench, title: &str, bits: usize, is_banned: bool, occurrences: &[Occurrence]) {
    let conjunction = |syntax: Syntax<'_>| {
        let sign = if is_banned { syntax.not } else { "" };
        occurrences.iter().map(|each| format!("{sign} {}", each.sentence(&syntax))).collect::<Vec<_>>().join(syntax.and)
    };
    let ours = conjunction(Syntax {
        exists: "exists",
        not: "not",
        and: " and ",
        successor: &|at| format!("x{at} ◁ x{}", at + 1),
        label: &|at, symbol| format!("s{symbol}(x{at})"),
    });
    let in_bits = |at, symbol: usize| {
        let bit = |bit: usize| format!("x{at} {} B{bit}", if symbol >> bit & 1 == 1 { "in" } else { "notin" });
        (0..bits).map(bit).collect::<Vec<_>>().join(" & ")
    };
    let theirs = conjunction(Syntax {
        exists: "ex1",
        not: "~",
        and: " & ",
        successor: &|at| format!("x{} = x{at} + 1", at + 1),
        label: &in_bits,
    });
    let tracks: Vec<String> = (0..bits).map(|bit| format!("B{bit}")).collect();
    let symbols: Vec<String> = (0..1 << bits).map(|symbol| format!("s{symbol}")).collect();
    bench.write("job.mona", format!("m2l-str;\nvar2 {};\n{theirs};\n", tracks.join(", ")));
    bench.race(Race {
        title,
        aim: 5.0,
        ours: bench.script(&format!("alphabet s = {{{}}}\nstates({ours})", symbols.join(" "))),
        peers: vec![Program::installed("mona", &["job.mona"])],
        agree: &|_, ours, theirs| {
            // MONA also counts a state before the word, one for the empty word, and any dead state.
            let after = theirs.split_once("Automaton has ").map_or("", |(_, after)| after);
            let [ours, theirs] = [ours, after].map(|text| text.split_whitespace().next()?.parse::<usize>().ok());
            ours.zip(theirs).is_some_and(|(ours, theirs)| (ours..=ours + 3).contains(&theirs))
        },
    });
}

pub fn jobs(bench: &mut Bench) {
    let far = Occurrence { labels: vec![(0, 0)], adjacent: (0..17).collect(), size: 18, is_final: true };
    states(bench, "sentence: the 18th symbol from the end is `a`", 1, false, &[far]);
    let bans: Vec<_> = (0..16).map(|ban| Occurrence::of_symbols(&[2 * ban, 2 * ban + 1], &[])).collect();
    states(bench, "sentence: 16 independent bans on subsequences", 5, true, &bans);
    let thrice = |factor: usize| Occurrence::of_symbols(&[2 * factor, 2 * factor + 1].repeat(3), &[0, 2, 4]);
    states(bench, "sentence: each of 8 factors occurs at most twice", 4, true, &Vec::from_iter((0..8).map(thrice)));
}

const HARMONY: &str = "forall x, y: not (Back(x) and Front(y))";

/// Jobs without a peer, each beside the job that it should take no longer than.
pub fn alone(bench: &Bench) {
    let classes = "class Back = {a o u}\nclass Front = {e i y}\n";
    let forty = format!("alphabet s = {{{LETTERS} A B C D E F G H I J K L M N}}\n{classes}");
    bench.time("sentence: harmony over 40 symbols", || bench.script(&format!("{forty}states({HARMONY})")));
    bench.time("sentence: start-up, to compare", || bench.script(&format!("{forty}1")));
    for (kind, formula) in
        [("a sentence", HARMONY), ("patterns, to compare", "not <Back .. Front> and not <Front .. Back>")]
    {
        bench.time(&format!("sentence: `filter -c`, 1,000,000 words, harmony as {kind}"), || {
            bench.write("sentence-words.txt", lines(&words(&mut bench.random(1), LETTERS, MILLION), ""));
            bench.write("harmony.cnpl", format!("alphabet s = {{{LETTERS}}}\n{classes}formula f = {formula}"));
            Program::cnpl(&["filter", "-c", "harmony.cnpl", "f", "sentence-words.txt"])
        });
    }
    bench.time("sentence: three variables on a tree of 10,000 elements", || {
        let edges: Vec<String> = (1..10_000).map(|child| format!("parent({}, {child})", (child - 1) / 2)).collect();
        let one_parent = "forall x, y, z: parent(x, z) and parent(y, z) implies x = y";
        bench.script(&format!("structure t over {{ parent/2 }} = {{ {} }}\nt |= {one_parent}", edges.join(", ")))
    });
    bench.time("sentence: refusing the automaton for an `a` 40 symbols from the end", || {
        let steps: String = (1..40).map(|at| format!("exists x{0}: x{at} ◁ x{0} and ", at + 1)).collect();
        bench.script(&format!("use letters; states(exists x1: a(x1) and {steps}not exists y: x40 < y)")).refused()
    });
}
