//! Whether a function is subsequential, by the twinning property (Choffrut 1977; Béal and Carton 2002).
//!
//! Two paths that read the same word have a *delay*: what each has written beyond their common start. The function is
//! subsequential exactly when no word that loops on both their states changes it. If none does there are finitely many
//! delays, so following them all either ends or comes back to a pair of states with another delay.

use super::witness::Drift;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::classes::Pumped;
use crate::automaton::kernel::{BreadthFirst, Numbering, Predecessors};
use crate::function::prefix::shared_length;
use crate::function::transducer::{Transducer, Transition};
use crate::watch::Meter;
use crate::{Limit, Result, Watch};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

pub(super) const JOB: &str = "deciding this class";
pub(super) const ADVICE: &str = "ask about fewer rules at a time, or use fewer symbols with `only`";
/// The steps charged for looking a key up in a table.
pub(super) const LOOKUP: usize = 16;
/// Breadth-first gives the shortest witnesses, but depth-first meets a loop sooner. The first gets this share.
const SHARE_FOR_SHORT_WITNESS: f64 = 0.01;

type Pair = [u32; 2];
type Delay = [Vec<Symbol>; 2];

/// The arcs that leave two states and read the same symbol.
fn arc_pairs(machine: &Transducer, [p, q]: Pair) -> impl Iterator<Item = [Transition<'_>; 2]> {
    machine.arcs(p).flat_map(move |ours| machine.arcs_on(q, ours.input).map(move |theirs| [ours, theirs]))
}

fn start_pairs(machine: &Transducer) -> impl Iterator<Item = (Pair, [&[Symbol]; 2])> {
    machine.starts().flat_map(|(p, ours)| machine.starts().map(move |(q, theirs)| ([p, q], [ours, theirs])))
}

/// The pairs of states that one word reaches and that lead to a loop. Only their delays matter, and that spares
/// the many delays of a guess that a few more symbols settle.
fn pairs_before_loops(machine: &Transducer, meter: &Meter) -> Result<FxHashSet<Pair>> {
    let mut pairs = Numbering::default();
    for (pair, _) in start_pairs(machine) {
        meter.spend(LOOKUP)?;
        pairs.insert(pair);
    }
    let mut arcs = Vec::new();
    let mut ways_on = Vec::new();
    while let Some((source, pair)) = pairs.visit() {
        let mut targets: Vec<u32> = arc_pairs(machine, pair).map(|both| pairs.number(both.map(|arc| arc.to))).collect();
        meter.spend(machine.arcs(pair[0]).len() + LOOKUP * targets.len())?;
        meter.watch().within(Limit::States, pairs.len() as u64, JOB, ADVICE)?;
        targets.sort_unstable();
        targets.dedup();
        ways_on.push(targets.len());
        arcs.extend(targets.into_iter().map(|target| (State(source), State(target))));
    }
    let predecessors = Predecessors::new(pairs.len(), arcs.iter().copied());
    let mut dead_ends: Vec<usize> = (0..pairs.len()).filter(|&pair| ways_on[pair] == 0).collect();
    while let Some(pair) = dead_ends.pop() {
        for source in predecessors.of(State(pair as u32)) {
            ways_on[source.index()] -= 1;
            dead_ends.extend((ways_on[source.index()] == 0).then_some(source.index()));
        }
    }
    Ok(pairs.keys().iter().zip(ways_on).filter(|&(_, ways)| ways > 0).map(|(&pair, _)| pair).collect())
}

fn delay_after(delay: &Delay, outputs: [&[Symbol]; 2]) -> Delay {
    let mut next = [0, 1].map(|side| [&delay[side], outputs[side]].concat());
    let shared = shared_length(&next[0], &next[1]);
    for surplus in &mut next {
        surplus.drain(..shared);
    }
    next
}

/// The last step of two paths. The first step of all reads nothing.
#[derive(Clone, Copy)]
struct Step<'a> {
    before: Option<usize>,
    input: Option<Symbol>,
    outputs: [&'a [Symbol]; 2],
    pair: Pair,
}

struct DelaySearch<'a> {
    machine: &'a Transducer,
    useful: &'a FxHashSet<Pair>,
    /// Numbered alike: each pair with a delay, and the step that first led to it.
    delays: Numbering<(Pair, Delay)>,
    steps: Vec<Step<'a>>,
    waiting: VecDeque<usize>,
    meter: Meter,
}

impl<'a> DelaySearch<'a> {
    fn run(mut self, next: fn(&mut VecDeque<usize>) -> Option<usize>) -> Result<Option<Drift>> {
        for (pair, outputs) in start_pairs(self.machine) {
            self.take(Step { before: None, input: None, outputs, pair })?;
        }
        while let Some(current) = next(&mut self.waiting) {
            let pair = self.steps[current].pair;
            // The delay is new for this pair, so an earlier visit on the same paths had another.
            let earlier = self.trail(current).skip(1).find(|&step| self.steps[step].pair == pair);
            if let Some(earlier) = earlier {
                return Ok(Some(self.drift(earlier, current)));
            }
            self.meter.spend(self.trail(current).count())?;
            for arcs in arc_pairs(self.machine, pair) {
                let outputs = arcs.map(|arc| arc.output);
                let pair = arcs.map(|arc| arc.to);
                self.take(Step { before: Some(current), input: Some(arcs[0].input), outputs, pair })?;
            }
        }
        Ok(None)
    }

    fn take(&mut self, step: Step<'a>) -> Result<()> {
        self.meter.spend(LOOKUP)?;
        if !self.useful.contains(&step.pair) {
            return Ok(());
        }
        let none = Delay::default();
        let delay = delay_after(step.before.map_or(&none, |before| &self.delays.keys()[before].1), step.outputs);
        self.meter.spend(delay[0].len() + delay[1].len())?;
        if let (number, true) = self.delays.insert((step.pair, delay)) {
            // A step is charged for each byte, so that many delays are refused before they fill the memory.
            self.meter.spend(size_of::<Step>() + 2 * size_of::<(Pair, Delay)>())?;
            self.steps.push(step);
            self.waiting.push_back(number as usize);
        }
        Ok(())
    }

    /// A step and those before it, the last first.
    fn trail(&self, last: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(last), |&step| self.steps[step].before)
    }

    fn drift(&self, earlier: usize, later: usize) -> Drift {
        let mut steps: Vec<Step> = self.trail(later).map(|step| self.steps[step]).collect();
        steps.reverse();
        let parts = <[&[Step]; 2]>::from(steps.split_at(self.trail(earlier).count()));
        let [prefix, cycle] = parts.map(|part| part.iter().filter_map(|step| step.input).collect::<Vec<_>>());
        let endings = self.steps[later].pair.map(|state| shortest_ending(self.machine, state));
        let output = |side: usize| {
            let [first, repeated] =
                parts.map(|part| part.iter().flat_map(|step| step.outputs[side]).copied().collect::<Vec<_>>());
            let whole = self.machine.apply(&[&prefix[..], &endings[side]].concat()).unwrap_or_default();
            Pumped::around(&first, &repeated, whole.get(first.len()..).unwrap_or_default())
        };
        Drift {
            outputs: [0, 1].map(output),
            inputs: endings.each_ref().map(|end| Pumped::around(&prefix, &cycle, end)),
        }
    }
}

/// A shortest word from a state to a final one.
fn shortest_ending(machine: &Transducer, state: u32) -> Vec<Symbol> {
    let mut search = BreadthFirst::new([state]);
    while let Some(current) = search.pop() {
        let state = search.keys()[current];
        if machine.is_final(state) {
            return search.trail(current);
        }
        for arc in machine.arcs(state) {
            search.reach(current, arc.input, arc.to);
        }
    }
    Vec::new()
}

/// The witness that no deterministic machine can compute the function from the left, if none can.
pub(super) fn drift(machine: &Transducer, watch: &Watch) -> Result<Option<Drift>> {
    if machine.is_deterministic() {
        return Ok(None);
    }
    let useful = pairs_before_loops(machine, &watch.meter(JOB, ADVICE))?;
    let search = |watch: &Watch| DelaySearch {
        machine,
        useful: &useful,
        delays: Numbering::default(),
        steps: Vec::new(),
        waiting: VecDeque::new(),
        meter: watch.meter(JOB, ADVICE),
    };
    let short = watch.attempt(SHARE_FOR_SHORT_WITNESS, |watch| search(watch).run(VecDeque::pop_front))?;
    short.or_else(|_| search(watch).run(VecDeque::pop_back))
}
