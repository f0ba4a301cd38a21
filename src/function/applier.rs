//! Applying a function to many words.
//!
//! The first words go through the steps directly, so a few words need no machine. Once enough have come to repay it,
//! one thread compiles the steps to [`Pass`]es, and all threads use those from then on.

use super::no_output::{NoOutput, expect_modest_growth};
use super::outputs::{Outputs, fed};
use super::passes::{Pass, compiled};
use super::sequence::Function;
use crate::Watch;
use crate::alphabet::Symbol;
use std::sync::OnceLock;

/// A thread that has met this many symbols compiles the function.
const WORTH_COMPILING: usize = 30_000;
/// A small buffer may share a cache line with what other threads read, and then each write to it stalls them.
const LEAST_BUFFER: usize = 4096;

/// A function made ready for many words. Threads share it, each with its own [`Scratch`].
pub struct Applier {
    function: Function,
    is_optional: bool,
    watch: Watch,
    direct: Vec<Pass>,
    /// None inside if compiling was cancelled.
    compiled: OnceLock<Option<Vec<Pass>>>,
}

/// The buffers that spare [`Applier::each_output`] from allocating.
pub struct Scratch {
    columns: Vec<u32>,
    form: Vec<Symbol>,
    previous: Vec<Symbol>,
    symbols_met: usize,
}

impl Default for Scratch {
    fn default() -> Self {
        let [form, previous] = [(); 2].map(|()| Vec::with_capacity(LEAST_BUFFER));
        Self { columns: Vec::with_capacity(LEAST_BUFFER), form, previous, symbols_met: 0 }
    }
}

impl Applier {
    pub fn new(function: &Function, watch: &Watch) -> Self {
        Self {
            function: function.clone(),
            is_optional: function.is_optional(),
            watch: watch.clone(),
            direct: function.steps().iter().cloned().map(Pass::Direct).collect(),
            compiled: OnceLock::new(),
        }
    }

    /// Compiles the function now, unless that is done.
    pub fn compile(&self) {
        self.compiled.get_or_init(|| compiled(self.function.steps(), &self.watch).ok());
    }

    #[inline]
    fn passes(&self, word: &[Symbol], scratch: &mut Scratch) -> &[Pass] {
        if let Some(Some(passes)) = self.compiled.get() {
            return passes;
        }
        scratch.symbols_met = scratch.symbols_met.saturating_add(word.len() + 1);
        if scratch.symbols_met >= WORTH_COMPILING {
            self.compile();
        }
        self.compiled.get().and_then(Option::as_ref).unwrap_or(&self.direct)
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
        for pass in self.passes(word, scratch) {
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
        let passes = self.passes(word, scratch);
        let Scratch { columns, form, previous, .. } = scratch;
        for (index, pass) in passes.iter().enumerate() {
            if index > 0 {
                std::mem::swap(form, previous);
            }
            form.clear();
            let input = if index == 0 { word } else { &previous[..] };
            match pass {
                Pass::Table(table) => table.apply(input, columns, form)?,
                Pass::Direct(step) => form.append(&mut step.apply(input).ok()?),
            }
            expect_modest_growth(word, form).ok()?;
        }
        Some(if passes.is_empty() { word } else { form })
    }
}
