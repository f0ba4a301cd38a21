//! What a notebook or another language needs of a session. A *cell* is a script that runs as one step.

use super::session::{Session, syntax_name};
use crate::Watch;
use crate::value::{Context, Names, Value};

impl Session {
    /// A copy in which to run the next cell, and which takes this session's place if the cell succeeds.
    ///
    /// The cell may write what earlier ones read, and imports each file anew, since the user may have edited it.
    #[must_use]
    pub fn for_next_cell(&self, watch: Watch) -> Self {
        self.with_only(self.names.clone(), watch)
    }

    /// Names a value that came from outside, as `let` would.
    pub fn bind(&mut self, name: &str, value: Value) {
        let name = syntax_name(name);
        self.define(&name, value.named_by_let(&name));
    }

    /// [`Session::for_next_cell`], with just these names.
    #[must_use]
    pub fn with_only(&self, names: Names, watch: Watch) -> Self {
        self.context.storage.forget_inputs();
        let mut session = Self::default();
        session.names = names;
        session.context = Context { watch, ..self.context.clone() };
        session
    }
}
