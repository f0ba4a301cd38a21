//! AT&T text for automata and transducers, in the dialects of OpenFst, foma, HFST and pyfoma.
//!
//! An arc is a line `source target input [output] [weight]` and a final state a line `state [weight]`.
//! A `file` is split into `fields`, which make `lines`. Then `labels` says what each label stands for,
//! and `start` which state the machine starts in.

mod fields;
mod file;
mod labels;
mod lines;
mod start;
mod writing;

use super::Source;
use crate::alphabet::Alphabet;
use crate::automaton::{Automaton, Nondeterministic, State};
use crate::function::{Edge, Listing, Transducer};
use crate::{Error, Limit, Result, Watch};
use file::File;
use labels::{Label, Labels};
use lines::{ArcLine, Lines};
use rustc_hash::FxHashMap;
use start::start_state;
use std::sync::Arc;
pub use writing::{automaton_text, transducer_text};

/// What a file does not say for itself.
#[derive(Default)]
pub struct AttOptions {
    /// An OpenFst symbol table, for labels that are numbers.
    pub symbols: Option<Source>,
    /// The start state, if it is not the first line's.
    pub start: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Machine {
    Acceptor,
    Transducer,
}

/// The minimal automaton of a file.
pub fn read_automaton(
    source: impl Into<Source>,
    options: AttOptions,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Automaton> {
    let listing = read_listing(source.into(), options, alphabet, Machine::Acceptor, watch)?;
    nondeterministic(&listing).determinized(alphabet, watch)?.minimized(watch)
}

/// The transducer of a file, which must be a function.
pub fn read_transducer(
    source: impl Into<Source>,
    options: AttOptions,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Transducer> {
    let listing = read_listing(source.into(), options, alphabet, Machine::Transducer, watch)?;
    Transducer::from_listing(alphabet, &listing, watch)
}

/// States are numbered afresh from the start, since a file's numbers may lie far apart.
fn nondeterministic(listing: &Listing) -> Nondeterministic {
    // Most files number their states without gaps, and a list is much faster to look in than a map.
    let mut of_small_numbers = vec![None; 2 * listing.edges.len()];
    let mut of_large_numbers = FxHashMap::default();
    let mut unused = 0..;
    let mut state = |number: u32| {
        let known = of_small_numbers.get_mut(number as usize);
        let known = known.unwrap_or_else(|| of_large_numbers.entry(number).or_insert(None));
        *known.get_or_insert_with(|| State(unused.next().unwrap_or_default()))
    };
    state(listing.start);
    let mut machine = Nondeterministic::default();
    for edge in &listing.edges {
        machine.add_arc(state(edge.from), edge.input, state(edge.to));
    }
    for &number in &listing.finals {
        machine.accept(state(number));
    }
    machine
}

fn read_listing(
    source: Source,
    options: AttOptions,
    alphabet: &Alphabet,
    machine: Machine,
    watch: &Watch,
) -> Result<Listing> {
    let file = File::read(source)?;
    let symbol_table = options.symbols.map(File::read).transpose()?;
    let lines = Lines::read(&file, alphabet, watch)?;
    let labels = Labels::new(&file, &lines, symbol_table.as_ref(), alphabet, watch)?;
    let mut edges = Vec::with_capacity(lines.arcs.len());
    for arc in &lines.arcs {
        let (input, output) = (labels.of(arc.input), labels.of(arc.output));
        if machine == Machine::Acceptor && input != output {
            return Err(not_an_acceptor(&file, arc));
        }
        let wants_change = machine == Machine::Transducer && input == Label::Unknown && output == Label::Unknown;
        let copies = input == output && !wants_change;
        for read in labels.symbols(&input) {
            let candidates = if copies { std::slice::from_ref(read) } else { labels.symbols(&output) };
            let written = candidates.iter().filter(|&written| !wants_change || written != read);
            edges.extend(written.map(|&output| Edge { from: arc.from, to: arc.to, input: *read, output }));
            let added = edges.len().saturating_sub(lines.arcs.len()) as u64;
            let advice = "keep fewer symbols with `only`";
            watch.within(Limit::Items, added, "spelling out the arcs for any symbol", advice)?;
        }
    }
    let start = start_state(&file, &lines, options.start, watch)?;
    Ok(Listing { start, edges, finals: lines.finals })
}

fn not_an_acceptor(file: &File, arc: &ArcLine) -> Error {
    let [input, output] =
        [arc.input, arc.output].map(|label| if label.is_empty() { "nothing".to_owned() } else { format!("`{label}`") });
    let message = format!("this arc reads {input} but writes {output}, so the file is no automaton");
    let slip = match arc.output {
        "" => "; if the arc has one label, remove the tab after it".to_owned(),
        number if number.parse::<u64>().is_ok() => format!("; if `{number}` is a weight, write it as `{number}.0`"),
        _ => String::new(),
    };
    file.error(arc.output, message).with_help(format!("load it with `transducer(…)`{slip}"))
}
