//! How long a suffix two inputs that lead to different states can share.
//!
//! An input's *track* is what a class may remember of it: the input itself or its output so far, on a tier. The graph
//! here spells tracks, one symbol to an edge. Its nodes are the machine's states and the places inside longer outputs.
//!
//! Walking backwards from two states along edges with the same symbol spells a shared suffix. If the walk comes to
//! one node on both sides, the whole tracks can be equal. If it goes round a cycle, the suffix has no bound.

use super::class::Memory;
use super::sequential::{Approach, Clash, Sequential};
use super::twinning::{ADVICE, JOB, LOOKUP};
use crate::alphabet::{Symbol, SymbolSet};
use crate::automaton::kernel::Numbering;
use crate::watch::Meter;
use crate::{Limit, Result};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    symbol: Symbol,
    source: u32,
    /// The last edge of an arc has the arc's input.
    input: Option<Symbol>,
}

/// The edges by which two nodes are entered.
type Edges = [Edge; 2];
type Pair = [u32; 2];

pub(super) enum Sharing {
    /// There is none if there are no two states.
    AtMost(Option<Shared>),
    /// Never empty.
    Unbounded(Vec<Clash>),
}

/// A longest suffix that the tracks to two states share, and two inputs with such tracks.
pub(super) struct Shared {
    pub suffix: Vec<Symbol>,
    pub clash: Clash,
}

struct TrackGraph<'a> {
    /// For each node, the edges that enter it, sorted.
    entering: Vec<Vec<Edge>>,
    /// For each node, itself if it is a state, or else the state whose arcs it lies on.
    states: Vec<u32>,
    /// The nodes inside arcs, by the node before and the symbol since.
    inner_nodes: FxHashMap<(u32, Symbol), u32>,
    meter: &'a Meter,
}

/// A pair of nodes on the current walk.
struct OpenPair {
    number: usize,
    /// The ways back that it has yet to try, the current one last.
    ways: Vec<Edges>,
}

#[derive(Clone, Copy)]
enum Visit {
    /// With its place on the walk.
    Open(usize),
    Done,
}

/// The longest walk back from a pair that is known: its length, its first edges and the pair after that.
#[derive(Clone, Copy, Default)]
struct Longest {
    length: usize,
    first: Option<(Edges, usize)>,
}

/// A depth-first search of the pairs of nodes. What it finds from one pair of states serves the next.
#[derive(Default)]
struct Walks {
    pairs: Numbering<Pair>,
    visits: Vec<Visit>,
    longest: Vec<Longest>,
}

/// The edges that a part of a walk has taken, in the order of reading.
fn forwards(walk: &[OpenPair]) -> Vec<Edges> {
    walk.iter().rev().filter_map(|open| open.ways.last().copied()).collect()
}

/// What an arc adds to the track, before the tier is applied.
pub(super) fn label<'a>(memory: Memory, input: &'a [Symbol], output: &'a [Symbol]) -> &'a [Symbol] {
    if memory == Memory::Input { input } else { output }
}

pub(super) fn sharing(sequential: &Sequential, memory: Memory, tier: &SymbolSet, meter: &Meter) -> Result<Sharing> {
    let machine = &sequential.machine;
    let on_tier = |word: &[Symbol]| word.iter().copied().filter(|&symbol| tier.contains(symbol)).collect::<Vec<_>>();
    let state_count = machine.state_count();
    meter.spend(4 * LOOKUP * machine.arc_count())?;
    let mut graph = TrackGraph {
        entering: vec![Vec::new(); state_count],
        states: machine.states().collect(),
        inner_nodes: FxHashMap::default(),
        meter,
    };
    // The arcs that loop, by their tracks. Two for one track are a clash that needs no search.
    let mut loops: IndexMap<Vec<Symbol>, Vec<Approach>> = IndexMap::new();
    for state in machine.states() {
        for arc in machine.arcs(state) {
            let track = on_tier(label(memory, &[arc.input], arc.output));
            if track.is_empty() && arc.to != state {
                let approaches = [vec![], vec![arc.input]].map(|tail| Approach { state, cycle: Vec::new(), tail });
                return Ok(Sharing::Unbounded(vec![Clash { approaches, repeated: Vec::new() }]));
            }
            graph.add_path(state, &track, Some(arc.input), arc.to);
            if arc.to == state && !track.is_empty() {
                let known = loops.entry(track).or_default();
                if known.len() < 2 && known.iter().all(|other| other.state != state) {
                    known.push(Approach { state, cycle: vec![arc.input], tail: Vec::new() });
                }
            }
        }
    }
    let as_clash =
        |(repeated, approaches): (_, Vec<_>)| Some(Clash { approaches: approaches.try_into().ok()?, repeated });
    let clashes: Vec<Clash> = loops.into_iter().filter_map(as_clash).collect();
    if !clashes.is_empty() {
        return Ok(Sharing::Unbounded(clashes));
    }
    for (start, output) in machine.starts() {
        let root = graph.add_node(start);
        graph.add_path(root, &on_tier(label(memory, &[], output)), None, start);
    }
    for edges in &mut graph.entering {
        edges.sort_unstable();
        edges.dedup_by_key(|edge| (edge.symbol, edge.source));
    }
    graph.search(state_count as u32)
}

impl TrackGraph<'_> {
    fn add_node(&mut self, state: u32) -> u32 {
        self.entering.push(Vec::new());
        self.states.push(state);
        self.states.len() as u32 - 1
    }

    fn add_path(&mut self, mut source: u32, track: &[Symbol], input: Option<Symbol>, target: u32) {
        let Some((&last, inner)) = track.split_last() else { return };
        for &symbol in inner {
            source = self.inner_nodes.get(&(source, symbol)).copied().unwrap_or_else(|| {
                let node = self.add_node(self.states[source as usize]);
                self.inner_nodes.insert((source, symbol), node);
                self.entering[node as usize].push(Edge { symbol, source, input: None });
                node
            });
        }
        self.entering[target as usize].push(Edge { symbol: last, source, input });
    }

    /// The pairs of edges with the same symbol that enter two nodes. Those from one node come last, to be tried first.
    fn ways_back(&self, pair: Pair) -> Result<Vec<Edges>> {
        let [ours, theirs] = pair.map(|node| &self.entering[node as usize]);
        let mut ways = Vec::new();
        for alike in ours.chunk_by(|one, other| one.symbol == other.symbol) {
            let first = theirs.partition_point(|edge| edge.symbol < alike[0].symbol);
            for &their in theirs[first..].iter().take_while(|edge| edge.symbol == alike[0].symbol) {
                self.meter.spend(LOOKUP * alike.len())?;
                ways.extend(alike.iter().map(|&our| [our, their]));
            }
        }
        self.meter.spend(LOOKUP + ours.len())?;
        ways.reverse();
        ways.sort_by_key(|[our, their]| our.source == their.source);
        Ok(ways)
    }

    fn search(&self, state_count: u32) -> Result<Sharing> {
        let pair_count = u64::from(state_count).pow(2) / 2;
        self.meter.watch().within(Limit::States, pair_count, JOB, ADVICE)?;
        let mut walks = Walks::default();
        let mut best: Option<usize> = None;
        for root in (0..state_count).flat_map(|q| (0..q).map(move |p| [p, q])) {
            if let Some(clash) = self.walk_back(root, &mut walks)? {
                return Ok(Sharing::Unbounded(vec![clash]));
            }
            let number = walks.pairs.number(root) as usize;
            if best.is_none_or(|best| walks.longest[best].length < walks.longest[number].length) {
                best = Some(number);
            }
        }
        Ok(Sharing::AtMost(best.map(|pair| self.shared(pair, &walks))))
    }

    fn shared(&self, pair: usize, walks: &Walks) -> Shared {
        let steps = std::iter::successors(walks.longest[pair].first, |&(_, next)| walks.longest[next].first);
        let mut tail: Vec<Edges> = steps.map(|(edges, _)| edges).collect();
        tail.reverse();
        let nodes = tail.first().map_or(walks.pairs.keys()[pair], |edges| edges.map(|edge| edge.source));
        Shared { suffix: tail.iter().map(|edges| edges[0].symbol).collect(), clash: self.clash(nodes, &tail, &[]) }
    }

    /// The pair's number. If it is new, it joins the walk.
    fn enter(&self, pair: Pair, walks: &mut Walks, walk: &mut Vec<OpenPair>) -> Result<(usize, bool)> {
        let (number, is_new) = walks.pairs.insert(pair);
        if is_new {
            self.meter.watch().within(Limit::States, walks.pairs.len() as u64, JOB, ADVICE)?;
            walks.visits.push(Visit::Open(walk.len()));
            walks.longest.push(Longest::default());
            walk.push(OpenPair { number: number as usize, ways: self.ways_back(pair)? });
        }
        Ok((number as usize, is_new))
    }

    fn walk_back(&self, root: Pair, walks: &mut Walks) -> Result<Option<Clash>> {
        let mut walk = Vec::new();
        self.enter(root, walks, &mut walk)?;
        while let Some(OpenPair { number, ways }) = walk.last() {
            let number = *number;
            let Some(&edges) = ways.last() else {
                walks.visits[number] = Visit::Done;
                walk.pop();
                continue;
            };
            let sources = edges.map(|edge| edge.source);
            if sources[0] == sources[1] {
                return Ok(Some(self.clash(sources, &forwards(&walk), &[])));
            }
            // A new pair is walked first, and this way is then tried again.
            let (earlier, false) = self.enter(sources, walks, &mut walk)? else { continue };
            if let Visit::Open(place) = walks.visits[earlier] {
                return Ok(Some(self.clash(sources, &forwards(&walk[..place]), &forwards(&walk[place..]))));
            }
            let length = walks.longest[earlier].length + 1;
            if length > walks.longest[number].length {
                walks.longest[number] = Longest { length, first: Some((edges, earlier)) };
            }
            walk.last_mut().map(|open| open.ways.pop());
        }
        Ok(None)
    }

    /// The clash whose tracks lead on from these nodes, round `cycle` and along `tail`.
    fn clash(&self, nodes: Pair, tail: &[Edges], cycle: &[Edges]) -> Clash {
        let approach = |side: usize| {
            let [tail, cycle] = [tail, cycle].map(|part| part.iter().filter_map(|edges| edges[side].input).collect());
            Approach { state: self.states[nodes[side] as usize], cycle, tail }
        };
        Clash { approaches: [0, 1].map(approach), repeated: cycle.iter().map(|edges| edges[0].symbol).collect() }
    }
}
