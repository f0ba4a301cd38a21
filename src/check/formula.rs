//! `check` on words or structures.

use super::subjects::Subjects;
use crate::formula::{CompiledGrammar, Constraint, Formula, Judge, Tally};
use crate::report::check::{Check, ConstraintRow, Example, Sample};
use crate::report::marked::abridged;
use crate::report::reason::Reason;
use crate::value::{Checked, Collection, Context, source};
use crate::{Result, Watch};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// How many mismatches of each kind are explained.
const MISMATCHES: usize = 5;

/// Checks that the formula accepts just the items that are not marked; `title` is the statement as written.
pub fn check_formula(title: &str, formula: &Formula, data: &Collection, context: &Context) -> Result<Checked> {
    Checker::new(formula).check(title, data, context)
}

/// Checks one formula against any number of collections over one alphabet, and does once what they have in common.
pub struct Checker<'a> {
    formula: &'a Formula,
    constraints: Vec<Constraint>,
    /// The source of each constraint that has no name.
    citations: Vec<Option<String>>,
    grammar: Option<CompiledGrammar>,
}

impl<'a> Checker<'a> {
    pub fn new(formula: &'a Formula) -> Self {
        let constraints = formula.constraints();
        let cite = |constraint: &Constraint| constraint.name.is_none().then(|| source::citation(&constraint.formula));
        Self { formula, citations: constraints.iter().map(cite).collect(), constraints, grammar: None }
    }

    /// As [`check_formula`].
    pub fn check(&mut self, title: &str, data: &Collection, context: &Context) -> Result<Checked> {
        let (formula, constraints, watch) = (self.formula, &self.constraints, &context.watch);
        let subjects = Subjects::new(data, context)?;
        let Tally { accepted, breaches } = subjects.tally(formula, constraints, &mut self.grammar, watch)?;
        let data = subjects.collection();
        let marked: Vec<bool> = (0..data.len()).map(|index| data.count_and_mark(index).1).collect();

        let mut explainer = Explainer { subjects: &subjects, formula, watch, judges: FxHashMap::default() };
        let items = 0..data.len();
        let wrongly_rejected =
            explainer.mismatches(items.clone().filter(|&index| !accepted[index] && !marked[index]))?;
        let wrongly_accepted = explainer.mismatches(items.filter(|&index| accepted[index] && marked[index]))?;
        let rows = constraints.iter().zip(&self.citations).zip(&breaches).map(|((constraint, citation), breaches)| {
            Ok(ConstraintRow {
                name: constraint.name.as_deref().map(str::to_owned),
                formula: citation.clone(),
                broken_by: explainer.sample(breaches.count, &breaches.first, &constraint.formula)?,
            })
        });

        let passed = wrongly_rejected.count + wrongly_accepted.count == 0;
        let accepted = accepted.iter().filter(|&&verdict| verdict).count();
        let report = Check {
            title: title.to_owned(),
            passed,
            item: if matches!(subjects, Subjects::Words(_)) { "word" } else { "structure" },
            items: data.len(),
            accepted,
            rejected: data.len() - accepted,
            marked_ill_formed: marked.iter().filter(|&&mark| mark).count(),
            wrongly_rejected,
            wrongly_accepted,
            constraints: rows.collect::<Result<_>>()?,
        };
        Ok(Checked { passed, report: Arc::new(report) })
    }
}

/// Finds out why items fail. One genome may be the example of every constraint, so each item keeps its judge.
struct Explainer<'a> {
    subjects: &'a Subjects,
    formula: &'a Formula,
    watch: &'a Watch,
    judges: FxHashMap<usize, Judge<'a>>,
}

impl<'a> Explainer<'a> {
    fn mismatches(&mut self, items: impl Iterator<Item = usize> + Clone) -> Result<Sample> {
        let first: Vec<usize> = items.clone().take(MISMATCHES).collect();
        self.sample(items.count(), &first, self.formula)
    }

    fn sample(&mut self, count: usize, first: &[usize], part: &'a Formula) -> Result<Sample> {
        Ok(Sample { count, first: first.iter().map(|&index| self.example(index, part)).collect::<Result<_>>()? })
    }

    fn example(&mut self, index: usize, part: &'a Formula) -> Result<Example> {
        let subject = self.subjects.get(index);
        let judge = match self.judges.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Judge::new(subject, self.formula, self.watch)?),
        };
        let judgement = judge.judge(part)?;
        let findings = if judgement.holds { Vec::new() } else { Reason::of(&judgement, subject).findings };
        Ok(match self.subjects {
            Subjects::Words(words) => {
                let entry = words.get(index);
                let item = source::text(&abridged(words.alphabet(), entry.word));
                Example { item, place: entry.origin.map(|origin| origin.to_string()), findings }
            }
            Subjects::Structures(_, data) => {
                let title = data.item(index).title.as_deref().map(str::to_owned);
                Example { item: title.unwrap_or_else(|| format!("structure {}", index + 1)), place: None, findings }
            }
        })
    }
}
