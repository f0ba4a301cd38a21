//! Applying a function to many words.
//!
//! Neighbouring steps are composed for as long as their tables stay small, so a whole grammar usually
//! costs two table lookups a symbol, however many rules it has. A *pass* is one such table, or one step without any.

use super::bimachine::Bimachine;
use super::no_output::{NoOutput, expect_modest_growth};
use super::outputs::{Outputs, fed};
use super::sequence::Function;
use super::step::FunctionStep;
use super::transducer::Transducer;
use crate::alphabet::{Corpus, Symbol};
use crate::{Result, Watch};
use std::sync::Arc;

/// The share of the limits that compiling one pass may use. Past it, compiling costs more than it saves.
const SHARE_FOR_A_PASS: f64 = 0.03;
/// The fewest words that repay compiling.
const WORTH_COMPILING: usize = 20_000;
const MAX_MOVES: usize = 1 << 22;
/// Two passes are quicker than one whose table does not stay in the processor's cache.
const MAX_COMPOSED_MOVES: usize = 1 << 17;

enum Pass {
    Table(Bimachine),
    /// A step that is optional, or too large to compile.
    Direct(FunctionStep),
}

/// A function made ready for many words. Threads share it, each with its own [`Scratch`].
pub struct Applier {
    function: Function,
    is_optional: bool,
    passes: Vec<Pass>,
}

/// The buffers that spare [`Applier::each_output`] from allocating.
#[derive(Default)]
pub struct Scratch {
    columns: Vec<u32>,
    form: Vec<Symbol>,
    previous: Vec<Symbol>,
}

impl Applier {
    pub fn new(function: &Function, watch: &Watch) -> Result<Self> {
        let mut passes = Vec::new();
        // The machine of the last pass, if that is a table.
        let mut last: Option<Arc<Transducer>> = None;
        for step in function.steps() {
            let compile = |watch: &Watch| step.transducer(watch);
            let machine = if step.is_optional() { None } else { watch.attempt(SHARE_FOR_A_PASS, compile)?.ok() };
            if let (Some(first), Some(second)) = (last.take(), &machine)
                && let Ok(both) = watch.attempt(SHARE_FOR_A_PASS, |watch| first.then(second, watch))?
                && let Some(table) = Bimachine::new(&both, MAX_COMPOSED_MOVES)
            {
                passes.pop();
                passes.push(Pass::Table(table));
                last = Some(Arc::new(both));
            } else if let Some(table) = machine.as_deref().and_then(|machine| Bimachine::new(machine, MAX_MOVES)) {
                passes.push(Pass::Table(table));
                last = machine;
            } else {
                passes.push(Pass::Direct(step.clone()));
            }
        }
        Ok(Self::of_passes(function, passes))
    }

    fn of_passes(function: &Function, passes: Vec<Pass>) -> Self {
        Self { function: function.clone(), is_optional: function.is_optional(), passes }
    }

    /// Compiles the function only if the corpus is large enough to repay it.
    pub fn for_corpus(function: &Function, corpus: &Corpus, watch: &Watch) -> Result<Self> {
        if corpus.len() >= WORTH_COMPILING {
            return Self::new(function, watch);
        }
        Ok(Self::of_passes(function, function.steps().iter().cloned().map(Pass::Direct).collect()))
    }

    /// Hands each output for a word to `take`, in order. If there is none, [`Function::failure`] says why.
    #[inline]
    pub fn each_output(&self, word: &[Symbol], scratch: &mut Scratch, mut take: impl FnMut(&[Symbol])) -> Option<()> {
        if !self.is_optional {
            return self.only_output(word, scratch).map(take);
        }
        // A table does not say why it fails, and that decides whether the other outputs stand.
        let outputs = self.all_outputs(word, scratch).or_else(|_| self.function.outputs(word)).ok()?;
        outputs.iter().for_each(|output| take(output));
        Some(())
    }

    fn all_outputs(&self, word: &[Symbol], scratch: &mut Scratch) -> Result<Outputs, NoOutput> {
        let mut forms = vec![word.to_vec()];
        for pass in &self.passes {
            forms = fed(self.function.alphabet(), word, &forms, |form| match pass {
                Pass::Table(table) => {
                    let mut output = Vec::new();
                    table.apply(form, &mut scratch.columns, &mut output).ok_or(NoOutput::Several)?;
                    Ok(vec![output])
                }
                Pass::Direct(step) => step.outputs(form),
            })?;
        }
        Ok(forms)
    }

    #[inline]
    fn only_output<'a>(&self, word: &'a [Symbol], scratch: &'a mut Scratch) -> Option<&'a [Symbol]> {
        let Scratch { columns, form, previous } = scratch;
        for (index, pass) in self.passes.iter().enumerate() {
            if index > 0 {
                std::mem::swap(form, previous);
            }
            form.clear();
            let input = if index == 0 { word } else { &previous[..] };
            match pass {
                Pass::Table(table) => table.apply(input, columns, form)?,
                Pass::Direct(step) => *form = step.apply(input).ok()?,
            }
            expect_modest_growth(word, form).ok()?;
        }
        Some(if self.passes.is_empty() { word } else { form })
    }
}
