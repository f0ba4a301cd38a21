//! A whole function as one machine.

use super::direction::Direction;
use super::sequence::Function;
use super::step::{Action, FunctionStep};
use super::transducer::{Relation, Transducer};
use crate::{Result, Watch};
use std::sync::Arc;

/// The share of the limits that looking for a deterministic machine to show may use, in each direction.
const SHARE_FOR_SHOWING: f64 = 0.1;

impl Function {
    /// All steps as one transducer. It is an error if one of them is optional.
    pub fn transducer(&self, watch: &Watch) -> Result<Arc<Transducer>> {
        let Some((first, rest)) = self.steps().split_first() else {
            return Ok(Arc::new(Transducer::identity(self.alphabet())));
        };
        let mut so_far = first.transducer(watch)?;
        for step in rest {
            let next = step.transducer(watch)?;
            so_far = Arc::new(so_far.then(&next, watch)?);
        }
        Ok(so_far)
    }

    /// All steps as one relation, which keeps every output of an optional rule.
    pub fn relation(&self, watch: &Watch) -> Result<Relation> {
        let mut so_far = Relation::identity(self.alphabet());
        for step in self.steps() {
            so_far = so_far.then(&step.relation(watch)?, watch)?.merged(watch)?;
        }
        Ok(so_far)
    }

    /// A deterministic machine for words read in this direction, if there is one. A function that is
    /// such a machine keeps its states; any other gets the fewest.
    pub fn deterministic(&self, direction: Direction, watch: &Watch) -> Result<Option<Arc<Transducer>>> {
        let machine = self.transducer(watch)?;
        let machine = if direction == Direction::Leftward { Arc::new(machine.reversed()) } else { machine };
        let is_machine = match self.steps() {
            [FunctionStep { action: Action::Transducer(_), .. }] => true,
            _ => {
                self.learned().is_some_and(|learned| learned.machines().iter().all(|machine| machine.feature.is_none()))
            }
        };
        if is_machine && machine.is_deterministic() {
            return Ok(Some(machine));
        }
        Ok(machine.minimal(watch)?.map(Arc::new))
    }

    /// The machine to show or save. It is deterministic from the left if it can be, else from the right if it can be.
    pub fn machine(&self, watch: &Watch) -> Result<Relation> {
        if self.is_optional() {
            self.expect_every_output(watch)?;
            return self.relation(watch);
        }
        let attempt = |direction| watch.attempt(SHARE_FOR_SHOWING, |watch| self.deterministic(direction, watch));
        if let Ok(Some(machine)) = attempt(Direction::Rightward)? {
            return Ok(Relation::clone(&machine));
        }
        if let Ok(Some(machine)) = attempt(Direction::Leftward)? {
            return Ok(Relation::reversed(&machine));
        }
        Ok(Relation::clone(&*self.transducer(watch)?))
    }
}
