//! The first layer: from a file or pipe to blocks of whole lines of UTF-8, and work on those blocks on every core.

mod blocks;
mod pipeline;
mod source;

pub(super) use blocks::{Block, Blocks, line_count, whole_lines};
pub(super) use pipeline::work_in_order;
pub use source::{Encoding, Source, read_text};
