//! Output-empty transducers: the states and arcs whose outputs SOSFIA fills in.

use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::kernel::{Predecessors, State};
use crate::function::transducer::Transducer;
use crate::{Error, ErrorKind, Result};
use std::sync::Arc;

/// A skeleton over numbered columns. Its states are computed on demand, as a sample visits few of them.
#[derive(Clone, Debug)]
pub enum Skeleton {
    /// Input strictly local: a state is the last `k - 1` columns, as digits from 1 in base `columns + 1`.
    Local {
        k: usize,
        columns: usize,
        /// The base to the power `k - 1`. Taking the remainder by it forgets the oldest column.
        modulus: u64,
    },
    Given(Arc<GivenSkeleton>),
}

/// A deterministic transducer whose outputs are ignored. Its columns are the symbols in declared order.
#[derive(Debug)]
pub struct GivenSkeleton {
    machine: Arc<Transducer>,
    symbols: Vec<Symbol>,
    /// For each state that is not final, the column and target of the first arc of a shortest way to one that is.
    way_out: Vec<Option<(u16, u32)>>,
}

impl Skeleton {
    pub(crate) fn local(k: usize, columns: usize) -> Result<Self> {
        let base = columns as u64 + 1;
        let exponent = u32::try_from(k).ok().filter(|k| (1..u64::BITS).contains(k));
        match exponent.and_then(|k| base.checked_pow(k)) {
            Some(windows) => Ok(Self::Local { k, columns, modulus: windows / base }),
            None => Err(Error::of_kind(ErrorKind::Limit, format!("a window of {k} has too many states to number"))
                .with_help("use a smaller `k`")),
        }
    }

    /// The skeleton of a deterministic transducer, read under `alphabet`'s order of symbols.
    pub(crate) fn given(machine: Arc<Transducer>, alphabet: &Alphabet) -> Self {
        let way_out = ways_out(&machine, alphabet);
        Self::Given(Arc::new(GivenSkeleton { machine, symbols: alphabet.symbols().to_vec(), way_out }))
    }

    /// The window, if the skeleton is strictly local.
    pub fn k(&self) -> Option<usize> {
        match self {
            Self::Local { k, .. } => Some(*k),
            Self::Given(_) => None,
        }
    }

    pub fn state_count(&self) -> u64 {
        match self {
            Self::Local { k, columns, .. } => (0..*k as u32).map(|length| (*columns as u64).pow(length)).sum(),
            Self::Given(given) => given.machine.state_count() as u64,
        }
    }

    pub fn arc_count(&self) -> u64 {
        match self {
            Self::Local { columns, .. } => self.state_count() * *columns as u64,
            Self::Given(given) => given.machine.arc_count() as u64,
        }
    }

    pub(crate) fn start(&self) -> u64 {
        match self {
            Self::Local { .. } => 0,
            Self::Given(given) => given.machine.starts().next().map_or(0, |(state, _)| state.into()),
        }
    }

    #[inline]
    pub(crate) fn next(&self, state: u64, column: u16) -> Option<u64> {
        match self {
            Self::Local { columns, modulus, .. } => {
                let base = *columns as u64 + 1;
                let digit = u64::from(column) + 1;
                Some((state * base + digit) % modulus)
            }
            Self::Given(given) => {
                let symbol = given.symbols[usize::from(column)];
                given.machine.arcs_on(state as u32, symbol).next().map(|arc| arc.to.into())
            }
        }
    }

    /// The columns of a shortest way from a state to the end of a word.
    pub(crate) fn way_out(&self, state: u64) -> Vec<u16> {
        let Self::Given(given) = self else { return Vec::new() };
        let arcs = std::iter::successors(given.way_out[state as usize], |&(_, to)| given.way_out[to as usize]);
        arcs.map(|(column, _)| column).collect()
    }

    /// Whether a state with this memory has read so little that its window holds the edge of the word.
    pub(super) fn reaches_edge(&self, memory: &[u16]) -> bool {
        self.k().is_some_and(|k| memory.len() + 1 < k)
    }

    /// The columns that a strictly local state remembers, oldest first.
    pub(crate) fn memory(&self, state: u64) -> Vec<u16> {
        let Self::Local { columns, .. } = self else { return Vec::new() };
        let base = *columns as u64 + 1;
        let digits = std::iter::successors(Some(state), |rest| Some(rest / base)).take_while(|&rest| rest > 0);
        let mut memory: Vec<u16> = digits.map(|rest| (rest % base - 1) as u16).collect();
        memory.reverse();
        memory
    }
}

/// For each state that is not final, the column and target of an arc to the state that is nearest to a final one.
fn ways_out(machine: &Transducer, alphabet: &Alphabet) -> Vec<Option<(u16, u32)>> {
    let arcs = machine.states().flat_map(|from| machine.arcs(from).map(move |arc| (State(from), State(arc.to))));
    let finals = machine.states().filter(|&state| machine.is_final(state)).map(State);
    let distances = Predecessors::new(machine.state_count(), arcs).distances(finals);
    let mut rank = vec![usize::MAX; machine.state_count()];
    for (place, state) in distances.nearest_first().iter().enumerate() {
        rank[state.index()] = place;
    }
    let way_out = |state| {
        let arc = machine.arcs(state).min_by_key(|arc| rank[arc.to as usize])?;
        (!machine.is_final(state)).then(|| (alphabet.rank(arc.input) as u16, arc.to))
    };
    machine.states().map(way_out).collect()
}
