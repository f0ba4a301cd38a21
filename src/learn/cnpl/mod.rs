//! The learners of Strother-Garcia, Heinz and Hwangbo's model theory paper, and its sets of sub-structures.
//!
//! Their *equation 3* keeps the sub-structures of some datum (G_per, the permitted ones) and those of every datum
//! (G_req, the required ones). A word is in the result when it has all of the second and none outside the first.
//! From `ab` and `aa`, with adjacent pairs of symbols, it requires `<a>` and bans `<b a>` and `<b b>`.
//!
//! A `scope` says which sub-structures count, and `items` are the data once they are checked against it. A `space`
//! solves equation 3, through `words` or `own`. The richer logics, `cnf` and `propositional`, build on that, and
//! `learner` chooses among them.

mod cnf;
mod cnf_atoms;
mod grammar;
mod items;
mod learner;
mod literals;
mod own;
mod propositional;
mod scope;
mod space;
mod trace;
mod words;

pub use grammar::Inseparable;
pub use items::Data;
pub use learner::{Learned, Learner, Logic};
pub use scope::{Scope, Shapes};
pub use trace::{Change, TraceRow};

use crate::structure::Structure;
use crate::{Result, Watch};
use items::with_items;
use scope::Purpose;
use space::Space;

impl Scope {
    /// The non-empty sub-structures of some datum, smallest first: G_per.
    pub fn substructures(&self, data: Data<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        with_items(self, data, watch, |items| {
            if items.is_empty() {
                return Ok(Vec::new());
            }
            Space::new(self, items, Purpose::Listing, watch)?.substructures(items, watch)
        })
    }

    /// The non-empty sub-structures of every datum, smallest first: G_req.
    pub fn common(&self, data: Data<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        with_items(self, data, watch, |items| {
            items.expect_some("compare")?;
            Space::new(self, items, Purpose::Listing, watch)?.common(items, watch)
        })
    }
}
