//! What the user may set.

use crate::function::{Direction, Function};
use crate::{Error, Result};

/// The widest window that is tried unasked.
pub const MAX_K: usize = 4;

/// What the machines read and write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Symbols,
    Features,
}

/// The learner's settings. The default chooses the window, and works by features where there are any.
#[derive(Clone, Debug, Default)]
pub struct Sosfia {
    pub k: Option<usize>,
    pub by: Option<By>,
    pub direction: Direction,
    /// The function whose machine is filled in place of a strictly local one.
    pub skeleton: Option<Function>,
}

impl Sosfia {
    /// Refuses settings that contradict each other.
    pub fn check(&self) -> Result<()> {
        if self.k == Some(0) {
            return Err(Error::new("the window holds at least the symbol being read").with_help("use `k = 1` or more"));
        }
        match &self.skeleton {
            Some(_) if self.k.is_some() => {
                Err(Error::new("a skeleton has its own states, so it takes no window")
                    .with_help("drop `k` or `skeleton`"))
            }
            Some(_) if self.by == Some(By::Features) => {
                Err(Error::new("a skeleton reads whole symbols").with_help("drop `by = features` or `skeleton`"))
            }
            _ => Ok(()),
        }
    }
}
