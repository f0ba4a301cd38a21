//! A change that a learned machine makes, restated as a linguist would write it.

use super::value::Value;
use crate::alphabet::SymbolSet;

/// `window[changed] -> output`, with the rest of the window as its context. All is in written order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alternation {
    pub window: Vec<SymbolSet>,
    pub changed: std::ops::Range<usize>,
    pub output: Vec<Value>,
    /// Whether the window touches the start and the end of the word.
    pub edges: [bool; 2],
    /// The arc's state, in a skeleton that is not strictly local.
    pub state: Option<u64>,
}

impl Alternation {
    /// The same change in the reversed word.
    pub(super) fn mirrored(mut self) -> Self {
        self.window.reverse();
        self.output.reverse();
        self.edges.reverse();
        self.changed = self.window.len() - self.changed.end..self.window.len() - self.changed.start;
        self
    }
}
