//! Well-formed words against ill-formed ones.

use crate::phrase::{counted, grouped};
use serde::Serialize;
use std::fmt;

/// Of all pairs of a well-formed and an ill-formed word, how often the first scores higher, the same or lower.
#[derive(Clone, Debug, Serialize)]
pub struct Separation {
    pub higher: u64,
    pub tied: u64,
    pub lower: u64,
    /// The word and its score.
    pub worst_well_formed: (String, f64),
    pub best_ill_formed: (String, f64),
}

impl fmt::Display for Separation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = counted(self.higher + self.tied + self.lower, "pair");
        let [higher, tied, lower] = [self.higher, self.tied, self.lower].map(grouped);
        writeln!(
            f,
            "of {pairs}, the well-formed word scores higher in {higher}, the same in {tied} and lower in {lower}"
        )?;
        let ((worst, low), (best, high)) = (&self.worst_well_formed, &self.best_ill_formed);
        write!(
            f,
            "the worst well-formed word is \"{worst}\" ({low:.2}), and the best ill-formed one \"{best}\" ({high:.2})"
        )
    }
}
