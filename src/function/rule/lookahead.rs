//! The first sweep, which runs against the reading direction and finds the matches that start at each symbol.
//!
//! It meets a match's far end first. There a *thread* sets out through the target, and takes along what the contexts
//! ahead found. Older threads come first, so the longest match does. A thread that gets through is a *candidate*:
//! whether it counts depends on the context behind. Each arc records where its threads came from, and the second
//! sweep follows these *links* to the end of the match that it picks.

use super::context::{AT_EDGE, ContextSweep};
use super::plan::Plan;
use crate::alphabet::Symbol;
use crate::automaton::kernel::{Numbering, State};
use crate::pattern::{Binding, Token};
use rustc_hash::{FxHashMap, FxHashSet};

/// The number of the empty list of candidates.
pub const NO_CANDIDATES: u32 = 0;

/// What is known of a match from its target and the contexts ahead.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Match {
    pub case: usize,
    pub binding: Binding,
    pub finding_ahead: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Thread {
    state: State,
    so_far: Match,
    /// The place in the target of the next symbol that it reads. Only a leftward rule counts places in this sweep.
    place: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Link {
    /// The thread's number at the next symbol in reading order. None if the match ends with this symbol.
    pub onward: Option<u32>,
    /// This symbol's place in the target of a leftward rule.
    pub place: u32,
}

/// What the sweep learns from one symbol.
#[derive(Clone, Copy)]
pub struct Sight {
    /// The states on the two sides of the symbol. The sweep comes from the far one.
    pub near: u32,
    pub far: u32,
    pub candidates: u32,
    /// Where the links of the near state's threads start.
    first_link: u32,
}

pub struct Lookahead {
    pub contexts: ContextSweep,
    /// A state of the contexts, and the threads that can go on.
    states: Numbering<(u32, Vec<Thread>)>,
    /// By the far state and column.
    sights: FxHashMap<(u32, u32), Sight>,
    links: Vec<Link>,
    candidates: Numbering<Vec<(Match, Link)>>,
}

impl Lookahead {
    pub fn new(plan: &Plan) -> Self {
        Self {
            contexts: ContextSweep::new(&plan.ahead),
            states: Numbering::starting_with((AT_EDGE, Vec::new())),
            sights: FxHashMap::default(),
            links: Vec::new(),
            candidates: Numbering::starting_with(Vec::new()),
        }
    }

    #[inline]
    pub fn sight(&mut self, plan: &Plan, far: u32, symbol: Symbol) -> Sight {
        let key = (far, plan.columns.column(symbol) as u32);
        if let Some(&known) = self.sights.get(&key) {
            return known;
        }
        let sight = self.new_sight(plan, far, symbol);
        self.sights.insert(key, sight);
        sight
    }

    /// What the contexts ahead find at a gap with this state.
    #[inline]
    pub fn finding(&self, state: u32) -> u32 {
        self.contexts.finding(self.states.key(state).0)
    }

    /// The longest first.
    pub fn candidates(&self, list: u32) -> &[(Match, Link)] {
        self.candidates.key(list)
    }

    pub fn link(&self, sight: Sight, thread: u32) -> Link {
        self.links[(sight.first_link + thread) as usize]
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// How many arcs and threads it stores.
    pub fn size(&self) -> usize {
        self.contexts.size() + self.sights.len() + self.links.len()
    }

    #[cold]
    fn new_sight(&mut self, plan: &Plan, far: u32, symbol: Symbol) -> Sight {
        let first_link = self.links.len() as u32;
        if !plan.is_on_tier(symbol) {
            return Sight { near: far, far, candidates: NO_CANDIDATES, first_link };
        }
        let mut threads = Vec::new();
        let mut candidates = Vec::new();
        for (thread, link) in self.threads_after(plan, far, symbol) {
            let graph = plan.cases[thread.so_far.case].target.graph();
            if graph.is_accepting(thread.state) {
                candidates.push((thread.so_far.clone(), link));
            }
            if !graph.leaving(thread.state).is_empty() {
                threads.push(thread);
                self.links.push(link);
            }
        }
        let contexts = self.contexts.after(plan, self.states.key(far).0, symbol);
        let near = self.states.number((contexts, threads));
        Sight { near, far, candidates: self.candidates.number(candidates), first_link }
    }

    /// Of threads that have come to be the same, only the oldest is kept.
    fn threads_after(&self, plan: &Plan, far: u32, symbol: Symbol) -> Vec<(Thread, Link)> {
        let running = self.states.key(far).1.iter().cloned().zip((0..).map(Some));
        let fresh = self.fresh_threads(plan, far).into_iter().map(|thread| (thread, None));
        let mut seen = FxHashSet::default();
        let mut all = Vec::new();
        for (Thread { state, so_far, place }, onward) in running.chain(fresh) {
            let case = &plan.cases[so_far.case];
            // Places past the result's end are all alike.
            let next_place = if plan.is_leftward { (place + 1).min(case.result.len() as u32) } else { 0 };
            for (state, binding) in case.target.successors(state, &so_far.binding, Token::Symbol(symbol)) {
                let thread = Thread { state, so_far: Match { binding, ..so_far }, place: next_place };
                if seen.insert(thread.clone()) {
                    all.push((thread, Link { onward, place }));
                }
            }
        }
        all
    }

    /// The threads of the matches that would end at a gap with this state.
    fn fresh_threads(&self, plan: &Plan, state: u32) -> Vec<Thread> {
        let finding_ahead = self.finding(state);
        let holds = |environment| !self.contexts.bindings(finding_ahead, environment).is_empty();
        let mut threads = Vec::new();
        if plan.inserts || !(0..plan.environment_count).any(holds) {
            return threads;
        }
        for (case, case_plan) in plan.cases.iter().enumerate() {
            for (state, binding) in case_plan.target.start(&Binding::default()) {
                threads.push(Thread { state, so_far: Match { case, binding, finding_ahead }, place: 0 });
            }
        }
        threads
    }
}
