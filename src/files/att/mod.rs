//! AT&T text for automata and transducers, in the dialects of OpenFst, foma and HFST.
//!
//! An arc is a line `source target input [output] [weight]` and a final state a line `state [weight]`.
//! The start is the first line's state.

mod labels;
mod lines;

use super::{Source, read_text};
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::{Automaton, Nondeterministic, State};
use crate::function::{Edge, Listing, Transducer};
use crate::{Error, Limit, Result, Watch};
use labels::{EMPTY, Label, Labels, is_reserved};
use lines::{Field, File, Lines};
use rustc_hash::FxHashMap;
use std::fmt::Write;
use std::sync::Arc;

/// The minimal automaton of a file. `symbols` is an OpenFst symbol table, for labels that are numbers.
pub fn read_automaton(
    source: impl Into<Source>,
    symbols: Option<Source>,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Automaton> {
    nondeterministic(read_listing(source, symbols, alphabet, true, watch)?)
        .determinized(alphabet, watch)?
        .minimized(watch)
}

/// States are numbered afresh from the start, since a file's numbers may lie far apart.
fn nondeterministic(listing: Listing) -> Nondeterministic {
    let (mut small, mut large) = (vec![None; 2 * listing.edges.len()], FxHashMap::default());
    let mut fresh = 0..;
    let mut number = |state: u32| {
        let known = small.get_mut(state as usize).unwrap_or_else(|| large.entry(state).or_insert(None));
        *known.get_or_insert_with(|| State(fresh.next().unwrap_or_default()))
    };
    let mut machine = Nondeterministic::default();
    number(listing.start);
    listing.edges.iter().for_each(|edge| machine.add_arc(number(edge.from), edge.input, number(edge.to)));
    listing.finals.iter().for_each(|&state| machine.accept(number(state)));
    machine
}

/// The transducer of a file, which must be a function. `symbols` is as for [`read_automaton`].
pub fn read_transducer(
    source: impl Into<Source>,
    symbols: Option<Source>,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Transducer> {
    Transducer::from_listing(alphabet, &read_listing(source, symbols, alphabet, false, watch)?, watch)
}

fn read_listing(
    source: impl Into<Source>,
    symbols: Option<Source>,
    alphabet: &Alphabet,
    acceptor: bool,
    watch: &Watch,
) -> Result<Listing> {
    let open = |source: Source| Ok::<_, Error>(File { name: source.name(), text: read_text(source)? });
    let (file, table) = (open(source.into())?, symbols.map(open).transpose()?);
    let lines = Lines::read(&file, alphabet, watch)?;
    let labels = Labels::new(&file, &lines, table.as_ref(), alphabet, watch)?;
    let mut edges = Vec::with_capacity(lines.arcs.len());
    for arc in &lines.arcs {
        let (input, output) = (labels.of(arc.input), labels.of(arc.output));
        if acceptor && input != output {
            return Err(not_an_acceptor(&file, arc.input, arc.output));
        }
        let copies = input == output && (acceptor || input != Label::Unknown);
        for read in labels.symbols(&input) {
            let written = if copies { std::slice::from_ref(read) } else { labels.symbols(&output) };
            let allowed = written.iter().filter(|&written| copies || input != output || written != read);
            edges.extend(allowed.map(|&output| Edge { from: arc.from, to: arc.to, input: *read, output }));
            let added = edges.len().saturating_sub(lines.arcs.len()) as u64;
            watch.within(
                Limit::Items,
                added,
                "spelling out the arcs for any symbol",
                "keep fewer symbols with `only`",
            )?;
        }
    }
    Ok(Listing { start: lines.start, edges, finals: lines.finals })
}

fn not_an_acceptor(file: &File, input: Field, output: Field) -> Error {
    let message = format!("this arc reads `{input}` but writes `{output}`, so the file is no automaton");
    let mut help = "load it with `transducer(…)`".to_owned();
    if output.parse::<u64>().is_ok() {
        _ = write!(help, "; if `{output}` is a weight, write it as `{output}.0`");
    }
    file.error(output, message).with_help(help)
}

/// Four columns with start 0, as all three toolkits read them. Arcs into dead ends are left out.
pub fn automaton_text(automaton: &Automaton, watch: &Watch) -> Result<String> {
    let (alphabet, live) = (automaton.alphabet(), automaton.live_states());
    let numbers: Vec<u32> =
        live.iter().scan(0, |next, &live| Some(std::mem::replace(next, *next + u32::from(live)))).collect();
    let states = || automaton.states().filter(|state| live[0] && live[state.index()]);
    let edges = states().flat_map(|state| {
        let arcs = alphabet.symbols().iter().map(move |&symbol| (Some(symbol), automaton.step(state, symbol).index()));
        let (from, numbers) = (numbers[state.index()], &numbers);
        arcs.filter(|&(_, to)| live[to]).map(move |(input, to)| Edge { from, to: numbers[to], input, output: input })
    });
    let finals = states().filter(|&state| automaton.is_accepting(state)).map(|state| numbers[state.index()]);
    text(alphabet, edges, finals, watch)
}

/// Four columns with start 0. An arc that writes several symbols becomes a chain of arcs.
pub fn transducer_text(transducer: &Transducer, watch: &Watch) -> Result<String> {
    let mut listing = transducer.listing();
    // The first line names the start, so without arcs of its own it must stand alone.
    if listing.edges.first().is_none_or(|edge| edge.from != listing.start) {
        listing.edges.clear();
        listing.finals.retain(|&state| state == listing.start);
    }
    text(transducer.alphabet(), listing.edges.into_iter(), listing.finals.into_iter(), watch)
}

fn text(
    alphabet: &Alphabet,
    edges: impl Iterator<Item = Edge>,
    finals: impl Iterator<Item = u32>,
    watch: &Watch,
) -> Result<String> {
    let label = |symbol: Option<Symbol>| match symbol.map(|symbol| alphabet.spelling(symbol)) {
        Some(spelling) if is_reserved(spelling) => {
            Err(Error::new(format!("the symbol `{spelling}` has a meaning of its own in AT&T text"))
                .with_help("rename it"))
        }
        spelling => Ok(spelling.unwrap_or(EMPTY)),
    };
    let mut text = String::new();
    for Edge { from, to, input, output } in edges {
        _ = writeln!(text, "{from}\t{to}\t{}\t{}", label(input)?, label(output)?);
        watch.within(Limit::Steps, text.len() as u64, "writing this machine", "keep fewer symbols with `only`")?;
    }
    finals.for_each(|state| _ = writeln!(text, "{state}"));
    Ok(text)
}
