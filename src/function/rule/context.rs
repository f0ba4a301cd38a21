//! Following all contexts on one side of a rule through a word, from the word's edge towards the target.
//!
//! A *thread* is a match in progress: a state of the context's graph, and what has been bound on the way to it. Threads
//! are kept with the latest to bind first, which is how the nearest binding comes to count. A *finding* says, for each
//! context, under which bindings it holds at a gap, the nearest first.

use super::plan::{ContextPlan, Plan};
use crate::alphabet::Symbol;
use crate::automaton::kernel::{Numbering, State};
use crate::pattern::{Binding, Token, Unknown};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The state before any symbol is read.
pub const AT_EDGE: u32 = 0;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Thread {
    state: State,
    binding: Binding,
    /// Whether it has passed a slot whose value is put to use.
    is_ranked: bool,
}

pub struct ContextSweep {
    contexts: Arc<[ContextPlan]>,
    /// For each state, the threads of each context.
    states: Numbering<Vec<Vec<Thread>>>,
    finding_of_state: Vec<u32>,
    findings: Numbering<Vec<Vec<Binding>>>,
    /// By state and column.
    arcs: FxHashMap<(u32, u32), u32>,
    threads_held: usize,
}

impl ContextSweep {
    pub fn new(contexts: &Arc<[ContextPlan]>) -> Self {
        let mut sweep = Self {
            contexts: contexts.clone(),
            states: Numbering::default(),
            finding_of_state: Vec::new(),
            findings: Numbering::default(),
            arcs: FxHashMap::default(),
            threads_held: 0,
        };
        let past_edge = |context| advanced(context, &fresh_threads(context), Token::Start);
        sweep.number(contexts.iter().map(past_edge).collect());
        sweep
    }

    /// The state after one more symbol. A symbol off the tier changes nothing.
    #[inline]
    pub fn after(&mut self, plan: &Plan, state: u32, symbol: Symbol) -> u32 {
        let key = (state, plan.columns.column(symbol) as u32);
        if let Some(&known) = self.arcs.get(&key) {
            return known;
        }
        let next = if plan.is_on_tier(symbol) { self.state_after(state, symbol) } else { state };
        self.arcs.insert(key, next);
        next
    }

    /// The number of the state's finding.
    #[inline]
    pub fn finding(&self, state: u32) -> u32 {
        self.finding_of_state[state as usize]
    }

    /// The bindings under which one context holds, the nearest first.
    pub fn bindings(&self, finding: u32, context: usize) -> &[Binding] {
        &self.findings.key(finding)[context]
    }

    /// How many arcs and threads it stores.
    pub fn size(&self) -> usize {
        self.arcs.len() + self.threads_held
    }

    #[cold]
    fn state_after(&mut self, state: u32, symbol: Symbol) -> u32 {
        let contexts = self.contexts.iter().zip(self.states.key(state));
        let next = contexts.map(|(context, threads)| advanced(context, threads, Token::Symbol(symbol))).collect();
        self.number(next)
    }

    fn number(&mut self, threads: Vec<Vec<Thread>>) -> u32 {
        let (state, is_new) = self.states.insert(threads);
        if is_new {
            let threads = self.states.key(state);
            let finding = self.contexts.iter().zip(threads).map(|(context, own)| completed(context, own)).collect();
            self.threads_held += threads.iter().map(Vec::len).sum::<usize>();
            self.finding_of_state.push(self.findings.number(finding));
        }
        state
    }
}

fn fresh_threads(context: &ContextPlan) -> Vec<Thread> {
    let threads = context.graph.start(&Binding::default()).into_iter();
    threads.map(|(state, binding)| Thread { state, binding, is_ranked: false }).collect()
}

fn completed(context: &ContextPlan, threads: &[Thread]) -> Vec<Binding> {
    let complete = threads.iter().filter(|thread| context.graph.graph().is_accepting(thread.state));
    let mut seen = FxHashSet::default();
    complete.map(|thread| &thread.binding).filter(|&binding| seen.insert(binding)).cloned().collect()
}

/// The threads after a token, with those of a match that begins after it.
fn advanced(context: &ContextPlan, threads: &[Thread], token: Token) -> Vec<Thread> {
    let mut just_ranked = Vec::new();
    let mut ranked_earlier = Vec::new();
    let mut unranked = fresh_threads(context);
    for thread in threads {
        for (state, binding) in context.graph.successors(thread.state, &thread.binding, token) {
            if context.ranking.contains(&state) {
                just_ranked.push(Thread { state, binding, is_ranked: true });
            } else if thread.is_ranked {
                ranked_earlier.push(Thread { state, binding, is_ranked: true });
            } else {
                unranked.push(Thread { state, binding, is_ranked: false });
            }
        }
    }
    // Their order means nothing, so one order for all keeps the states few.
    unranked.sort_unstable();
    let mut all: Vec<Thread> = just_ranked.into_iter().chain(ranked_earlier).chain(unranked).collect();
    let is_compared = |unknown: &Unknown| !context.uncompared.contains(unknown);
    let mut seen = FxHashSet::default();
    all.retain(|thread| seen.insert((thread.state, thread.binding.clone().only(is_compared))));
    all
}
