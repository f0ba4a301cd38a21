//! Weighted grammars.

mod agreement;
mod normalizing;
mod scripts;
