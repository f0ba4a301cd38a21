//! Running a trial: the cheap proofs of a conflict first, then the filling, and only if that fails the dear ones.

use super::conflict::Conflict;
use super::fill::Filled;
use super::probes::Probes;
use super::trial::Trial;
use crate::Result;
use crate::alphabet::Symbol;
use crate::function::LearnedMachine;

/// Conflicts are sought among this many of the shortest pairs, and then among this many times more, and so on.
const FIRST_PART: usize = 256;
const GROWTH: usize = 8;
/// A part is searched before the skeleton is filled if the sample is this many times its size.
const SMALL_PART: usize = 32;
/// How many missing inputs are enough to stop looking at a skeleton's shortest inputs for a conflict.
const ENOUGH_MISSING: usize = 1_000;
/// A sample of up to this many pairs is sorted in a blink.
const SORTED_AT_ONCE: usize = 50_000;

pub(super) enum Verdict<'a> {
    /// The filled machine gets every pair right.
    Explains(Trial<'a>, Filled),
    /// No outputs on this skeleton could.
    Conflicts(Vec<Conflict>),
    /// It gets this pair wrong or only guesses it, but might not with more data.
    Starved(Trial<'a>, Filled, usize),
}

impl<'a> Trial<'a> {
    pub(super) fn run(self) -> Result<Verdict<'a>> {
        // Conflicts mostly show among the shortest pairs, where they cost next to nothing to find.
        let size = self.sample.len();
        let parts = std::iter::successors(Some(FIRST_PART), |part| Some(part * GROWTH)).take_while(|&part| part < size);
        let (early, late): (Vec<usize>, Vec<usize>) = parts.partition(|part| part * SMALL_PART <= size);
        if let Some(conflicts) = self.first_conflicts(early)? {
            return Ok(Verdict::Conflicts(conflicts));
        }
        let mut filled = self.fill()?;
        let Some(wrong) = self.replay(&mut filled.table)?.or(filled.unfounded) else {
            return Ok(Verdict::Explains(self, filled));
        };
        let mut probes = Probes::new(&self, ENOUGH_MISSING)?;
        // The probes' proof is quick but long, and does not say which feature would help. It may spare a large sort.
        let needs_no_feature = self.feature.is_none() || self.reads.len() == self.sample.alphabet().features().len();
        if needs_no_feature
            && size > SORTED_AT_ONCE
            && let Some(conflict) = probes.contradiction(wrong..wrong + 1)?
        {
            return Ok(Verdict::Conflicts(vec![conflict]));
        }
        if let Some(conflicts) = self.first_conflicts(late.into_iter().chain([size]))? {
            return Ok(Verdict::Conflicts(conflicts));
        }
        if let Some(conflict) = probes.contradiction(0..size)? {
            return Ok(Verdict::Conflicts(vec![conflict]));
        }
        // From a characteristic sample SOSFIA finds the function, if this skeleton has one.
        if probes.needed(&filled)?.is_empty() {
            return Ok(Verdict::Conflicts(vec![probes.conflict_with(wrong)]));
        }
        drop(probes);
        Ok(Verdict::Starved(self, filled, wrong))
    }

    /// The conflicts in the first of these parts of the sample that has any.
    fn first_conflicts(&self, parts: impl IntoIterator<Item = usize>) -> Result<Option<Vec<Conflict>>> {
        let mut found = parts.into_iter().map(|part| self.conflicts(part));
        found.find(|conflicts| !conflicts.as_ref().is_ok_and(Vec::is_empty)).transpose()
    }

    /// The inputs that the sample lacks to be characteristic, in reading order; it stops once past `most`.
    pub(super) fn needed(&self, filled: &Filled, most: usize) -> Result<Vec<Vec<Symbol>>> {
        let spelled = |word: Vec<u16>| word.into_iter().map(|column| self.columns.first(column.into())).collect();
        Ok(Probes::new(self, most)?.needed(filled)?.into_iter().map(spelled).collect())
    }

    pub(super) fn into_machine(self, filled: Filled) -> LearnedMachine {
        let Self { feature, reads, columns, skeleton, .. } = self;
        LearnedMachine { feature, reads, columns, skeleton, table: filled.table }
    }
}
