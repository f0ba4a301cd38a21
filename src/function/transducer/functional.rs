//! The checked case of a relation: one that gives each word at most one output.

use super::difference::{first_in_one_domain, first_with_unequal_outputs};
use super::relation::Relation;
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::first_in_order;
use crate::function::no_output::NoOutput;
use crate::{Error, Result, Watch};
use std::ops::Deref;
use std::sync::Arc;

/// A relation in which all paths that read a word write the same output.
#[derive(Clone, Debug)]
pub struct Transducer(Relation);

impl Deref for Transducer {
    type Target = Relation;

    fn deref(&self) -> &Relation {
        &self.0
    }
}

/// The last arc of a path that has read part of a word.
struct PathEnd<'a> {
    state: u32,
    output: &'a [Symbol],
    /// The place of the path one symbol shorter.
    before: Option<usize>,
}

pub(super) fn not_a_function(reason: &str) -> Error {
    Error::new(format!("this transducer is not a function: {reason}"))
        .with_help("remove arcs until every input has at most one output")
}

impl Transducer {
    /// Checks that a relation is a function. If it is not, the error names the first word with several outputs.
    pub fn new(relation: Relation, watch: &Watch) -> Result<Self> {
        if !relation.is_deterministic()
            && let Some(input) = first_with_unequal_outputs([&relation, &relation], watch)?
        {
            let input = relation.alphabet.spell(&input);
            return Err(not_a_function(&format!("it has several outputs for \"{input}\"")));
        }
        Ok(Self(relation))
    }

    /// Skips the check, which can take time quadratic in the states, for a construction that can only give a function.
    pub(in crate::function) fn by_construction(relation: Relation) -> Self {
        Self(relation)
    }

    pub(in crate::function) fn identity(alphabet: &Arc<Alphabet>) -> Self {
        Self(Relation::identity(alphabet))
    }

    /// The transducer that maps each reversed input to the reversed output.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self(self.0.reversed())
    }

    /// The transducer that feeds this one's output to `second`.
    pub fn then(&self, second: &Self, watch: &Watch) -> Result<Self> {
        self.0.then(second, watch).map(Self)
    }

    /// What is written when the word ends in this state, if the state is final.
    pub fn final_output(&self, state: u32) -> Option<&[Symbol]> {
        self.final_outputs(state).next()
    }

    /// The output for a word. It follows all paths at once. Those that meet have written the same, so one is kept.
    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        let no_path = |stuck_at| NoOutput::NoPath { alphabet: self.alphabet.clone(), stuck_at };
        let mut paths: Vec<_> = self.starts().map(|(state, output)| PathEnd { state, output, before: None }).collect();
        let mut longest = 0..paths.len();
        let mut next = Vec::new();
        for (index, &symbol) in word.iter().enumerate() {
            for path in longest {
                let arcs = self.arcs_on(paths[path].state, symbol);
                next.extend(arcs.map(|arc| PathEnd { state: arc.to, output: arc.output, before: Some(path) }));
            }
            if next.is_empty() {
                return Err(no_path(Some((index, symbol))));
            }
            next.sort_by_key(|path| path.state);
            next.dedup_by_key(|path| path.state);
            longest = paths.len()..paths.len() + next.len();
            paths.append(&mut next);
        }
        let complete = longest.find_map(|path| Some((path, self.final_output(paths[path].state)?)));
        let (last, ending) = complete.ok_or_else(|| no_path(None))?;
        let backwards = std::iter::successors(Some(last), |&path| paths[path].before);
        let mut pieces = vec![ending];
        pieces.extend(backwards.map(|path| paths[path].output));
        pieces.reverse();
        Ok(pieces.concat())
    }

    /// The shortest input, and of those the first in alphabet order, for which the two give different
    /// outputs or only one gives any.
    pub fn first_difference(&self, other: &Self, watch: &Watch) -> Result<Option<Vec<Symbol>>> {
        self.alphabet.expect_same_symbols(&other.alphabet)?;
        let in_output = first_with_unequal_outputs([self, other], watch)?;
        if self.is_total && other.is_total {
            return Ok(in_output);
        }
        let longest = in_output.as_ref().map_or(usize::MAX, Vec::len);
        let in_domain = first_in_one_domain([self, other], longest, watch)?;
        Ok(first_in_order(&self.alphabet, in_output.into_iter().chain(in_domain)))
    }
}
