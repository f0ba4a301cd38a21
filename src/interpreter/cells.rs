//! What a notebook or another language needs of a session. A *cell* is a script that runs as one step.

use super::session::Session;
use crate::Watch;
use crate::value::{Context, Names};

impl Session {
    /// A copy in which to run the next cell, and which takes this session's place if the cell succeeds.
    ///
    /// The cell may write what earlier ones read, and imports each file anew, since the user may have edited it.
    #[must_use]
    pub fn for_next_cell(&self, watch: Watch) -> Self {
        self.context.storage.forget_inputs();
        self.with_only(self.names.clone(), watch)
    }

    /// A session with the same alphabet and files, and just these names.
    #[must_use]
    pub fn with_only(&self, names: Names, watch: Watch) -> Self {
        let mut session = Self::default();
        session.names = names;
        session.context = Context { watch, ..self.context.clone() };
        session
    }
}
