//! Tables of paradigms, and their analyses as handouts.

mod handout;
mod paradigms;

pub use handout::AnalysisReport;
pub use paradigms::ParadigmTable;
