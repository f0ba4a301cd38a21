//! Projection: forgetting part of what a table reads.
//!
//! If a column is a symbol with or without a mark for the variable x, then letting the bare symbol act as either gives
//! the words that are accepted for *some* choice of x. That is the existential quantifier.
//!
//! A state of the result is a subset of the old states. One state *covers* another if it accepts all that the other
//! does. A subset keeps no state that it covers, which often spares nearly all subsets.

use super::{State, Table};
use crate::{Result, Watch};

/// Which states cover which is worked out in full only if one round over all pairs of rows takes no more than this.
const MOST_COMPARISONS: usize = 1 << 20;

impl Table {
    /// The table whose column i acts as either column of `choices[i]`, and accepts if some way of choosing does.
    /// It is not minimized, and is smallest if this one is minimal.
    pub fn projected(&self, choices: &[[usize; 2]], watch: &Watch) -> Result<Self> {
        let states = self.state_count();
        if states <= u128::BITS as usize && states * states * self.width() <= MOST_COMPARISONS {
            self.projected_by_bits(choices, watch)
        } else {
            self.projected_by_lists(choices, watch)
        }
    }

    /// A subset is one number, with a bit for each state.
    fn projected_by_bits(&self, choices: &[[usize; 2]], watch: &Watch) -> Result<Self> {
        let covered = self.covered_states();
        Self::explore(choices.len(), 1_u128, watch, |&subset, row| {
            for choice in choices {
                let mut reached = 0;
                let mut needless = 0;
                for target in members(subset).flat_map(|state| choice.map(|column| self.target(state, column))) {
                    reached |= 1 << target.0;
                    needless |= covered[target.index()];
                }
                row.push(reached & !needless);
            }
            Ok(members(subset).any(|state| self.is_accepting(state)))
        })
    }

    /// For each state, the bits of those that it covers and that do not cover it.
    fn covered_states(&self) -> Vec<u128> {
        let bits_where = |test: &dyn Fn(State) -> bool| -> u128 {
            self.states().filter(|&state| test(state)).map(|state| 1 << state.0).sum()
        };
        let at_first_sight = |state| bits_where(&|other| self.is_accepting(state) || !self.is_accepting(other));
        let mut covered: Vec<u128> = self.states().map(at_first_sight).collect();
        let covers = |covered: &[u128], state: State, other: State| covered[state.index()] >> other.0 & 1 == 1;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for state in self.states().rev() {
                for other in members(covered[state.index()]) {
                    let mut targets = self.row(state).iter().zip(self.row(other));
                    if !targets.all(|(&ours, &theirs)| covers(&covered, ours, theirs)) {
                        covered[state.index()] &= !(1 << other.0);
                        has_changed = true;
                    }
                }
            }
        }
        self.states()
            .map(|state| covered[state.index()] & !bits_where(&|other| covers(&covered, other, state)))
            .collect()
    }

    /// A subset is a sorted list. All that is known of covering is that the sinks accept everything and nothing.
    fn projected_by_lists(&self, choices: &[[usize; 2]], watch: &Watch) -> Result<Self> {
        let storage = watch.meter("making the automaton deterministic", "use a smaller automaton");
        let accepts_all = self.sink_where(|accepts| accepts);
        let accepts_none = self.sink_where(|accepts| !accepts);
        let mut reached = Vec::new();
        let start: Box<[State]> = Box::from([State::START]);
        Self::explore(choices.len(), start, watch, |subset, row| {
            for choice in choices {
                reached.clear();
                let targets = subset.iter().flat_map(|&state| choice.map(|column| self.target(state, column)));
                reached.extend(targets.filter(|&target| Some(target) != accepts_none));
                reached.sort_unstable();
                reached.dedup();
                let decided = accepts_all.filter(|sink| reached.contains(sink));
                row.push(decided.map_or_else(|| Box::from(&reached[..]), |sink| Box::from([sink])));
            }
            // A step is charged for each byte, so that large subsets are refused before they fill the memory.
            storage.spend(row.iter().map(|subset| size_of_val::<[State]>(subset)).sum())?;
            Ok(subset.iter().any(|&state| self.is_accepting(state)))
        })
    }
}

fn members(mut subset: u128) -> impl Iterator<Item = State> {
    std::iter::from_fn(move || {
        let lowest = (subset != 0).then(|| State(subset.trailing_zeros()))?;
        subset &= subset - 1;
        Some(lowest)
    })
}
