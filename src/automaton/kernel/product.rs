//! Boolean combinations of two tables.

use super::{State, Table};
use crate::{Result, Watch};

/// How the verdicts of two tables make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
    Implies,
    Iff,
}

impl Connective {
    fn of(self, left: bool, right: bool) -> bool {
        match self {
            Self::And => left && right,
            Self::Or => left || right,
            Self::Implies => !left || right,
            Self::Iff => left == right,
        }
    }
}

/// Stands for every pair of states in which one side has decided the verdict for good.
const DECIDED: (State, State) = (State(u32::MAX), State(u32::MAX));

impl Table {
    /// Runs both tables at once. Column i of the product is column `columns[i].0` of this table and `columns[i].1`
    /// of the other. It has only reachable states, and is not minimized.
    pub fn product(
        &self,
        connective: Connective,
        other: &Self,
        columns: &[(usize, usize)],
        watch: &Watch,
    ) -> Result<Self> {
        let left_decider = self.sink_where(|left| connective.of(left, false) == connective.of(left, true));
        let right_decider = other.sink_where(|right| connective.of(false, right) == connective.of(true, right));
        let pair = |left, right| {
            if Some(left) == left_decider || Some(right) == right_decider { DECIDED } else { (left, right) }
        };
        Self::explore(columns.len(), pair(State::START, State::START), watch, |&(left, right), row| {
            if (left, right) == DECIDED {
                row.resize(columns.len(), DECIDED);
                // One side alone can only make `And` false, or `Or` and `Implies` true.
                return Ok(connective != Connective::And);
            }
            let left_row = self.row(left);
            let right_row = other.row(right);
            row.extend(columns.iter().map(|&(ours, theirs)| pair(left_row[ours], right_row[theirs])));
            Ok(connective.of(self.is_accepting(left), other.is_accepting(right)))
        })
    }

    /// The first sink whose verdict passes the test.
    pub(crate) fn sink_where(&self, test: impl Fn(bool) -> bool) -> Option<State> {
        self.states().find(|&state| test(self.is_accepting(state)) && self.is_sink(state))
    }
}
