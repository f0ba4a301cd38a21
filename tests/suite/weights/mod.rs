//! Weighted grammars.

mod normalizing;
