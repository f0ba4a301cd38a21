//! The positions that a rule looks at.

/// How many positions a context reaches on each side.
pub const REACH: usize = 3;
/// The target, then the left context and the right one, each from the target outwards.
pub const SLOTS: usize = 1 + 2 * REACH;
pub const TARGET: usize = 0;
pub const LEFT: usize = 1;
pub const RIGHT: usize = 1 + REACH;
