//! The data as the subjects of a formula, and sorting it by the formula's verdicts.

use crate::alphabet::Corpus;
use crate::formula::{CompiledGrammar, Constraint, Formula, Subject, Tally};
use crate::structure::Structure;
use crate::value::{Collection, Context, Value};
use crate::{Error, Result, Watch};
use std::sync::Arc;

pub(super) enum Subjects {
    Words(Arc<Corpus>),
    /// The collection keeps their titles and marks.
    Structures(Vec<Arc<Structure>>, Collection),
}

impl Subjects {
    pub fn new(data: &Collection, context: &Context) -> Result<Self> {
        Ok(match data.structures() {
            Some(structures) => Self::Structures(structures, data.clone()),
            None => Self::Words(Value::Collection(data.clone()).words(context)?),
        })
    }

    pub fn get(&self, index: usize) -> Subject<'_> {
        match self {
            Self::Words(words) => Subject::Word(words.alphabet(), words.get(index).word),
            Self::Structures(structures, _) => Subject::Structure(&structures[index]),
        }
    }

    /// `grammar` is as for [`Tally::of_more_words`].
    pub fn tally(
        &self,
        formula: &Formula,
        constraints: &[Constraint],
        grammar: &mut Option<CompiledGrammar>,
        watch: &Watch,
    ) -> Result<Tally> {
        match self {
            Self::Words(words) => Tally::of_more_words(formula, constraints, grammar, words, watch),
            Self::Structures(structures, _) => Tally::of_structures(formula, constraints, structures, watch),
        }
    }

    pub fn collection(&self) -> Collection {
        match self {
            Self::Words(words) => Collection::Corpus(words.clone()),
            Self::Structures(_, data) => data.clone(),
        }
    }
}

/// No data would pass any check, which is surely not what was meant.
pub fn expect_data(data: &Collection) -> Result<()> {
    if data.is_empty() {
        return Err(Error::new("there is no data to check: no words, pairs or structures")
            .with_help("is the file or collection empty?"));
    }
    Ok(())
}

/// The items of the data that satisfy the formula, or those that do not.
pub fn sift(formula: &Formula, data: &Collection, keep_accepted: bool, context: &Context) -> Result<Collection> {
    if data.is_empty() {
        return Ok(data.clone());
    }
    let subjects = Subjects::new(data, context)?;
    let accepted = subjects.tally(formula, &[], &mut None, &context.watch)?.accepted;
    Ok(subjects.collection().select((0..accepted.len()).filter(|&index| accepted[index] == keep_accepted)))
}

/// The two ways in which a formula can disagree with the data's marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mismatches {
    RejectedUnmarked,
    AcceptedMarked,
}

impl Mismatches {
    /// The items of the data that are mismatches of this kind.
    pub fn among(self, data: &Collection, formula: &Formula, context: &Context) -> Result<Collection> {
        let marked = self == Self::AcceptedMarked;
        let candidates = data.select((0..data.len()).filter(|&index| data.count_and_mark(index).1 == marked));
        sift(formula, &candidates, marked, context)
    }
}
