//! Applying a rule to one word.

use super::context::AT_EDGE;
use super::lookahead::Sight;
use super::rewriter::{Decision, Progress, Rewriter};
use crate::alphabet::{Miss, Symbol};
use crate::automaton::kernel::Numbering;
use crate::function::no_output::{NoOutput, expect_few_outputs};

/// The number of the empty output among [`Prefixes`].
const EMPTY: u32 = 0;

/// Outputs as a tree, in which each is a shorter one and a symbol. Equal outputs get one number.
struct Prefixes(Numbering<Option<(u32, Symbol)>>);

impl Prefixes {
    fn extended(&mut self, prefix: u32, symbols: &[Symbol]) -> u32 {
        symbols.iter().fold(prefix, |prefix, &symbol| self.0.number(Some((prefix, symbol))))
    }

    fn last_to_first(&self, prefix: u32) -> Vec<Symbol> {
        let links = std::iter::successors(*self.0.key(prefix), |&(shorter, _)| *self.0.key(shorter));
        links.map(|(_, symbol)| symbol).collect()
    }
}

impl Rewriter {
    /// The output when every match is taken.
    pub fn output(&mut self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        self.taking_all(word).map_err(|miss| self.lacking(miss))
    }

    /// The distinct outputs of all ways to take and decline matches.
    pub fn outputs(&mut self, word: &[Symbol]) -> Result<Vec<Vec<Symbol>>, NoOutput> {
        let (ahead, sights) = self.first_sweep(word);
        let mut prefixes = Prefixes(Numbering::starting_with(None));
        let mut ways = self.branched(&[((), EMPTY)], &mut prefixes, |rewriter, (), decision, output| {
            rewriter.begin(ahead, decision, output)
        })?;
        let mut symbols_written = 0;
        for &seen in sights.iter().rev() {
            ways = self.branched(&ways, &mut prefixes, |rewriter, progress: Progress, decision, output| {
                rewriter.step(progress, seen, decision, output)
            })?;
            symbols_written += ways.len();
            // Ways that differ may still end in one output, so this early test leaves them room.
            expect_few_outputs(ways.len() / 8, symbols_written.saturating_sub(word.len()) / 8)?;
        }
        let ends = self.branched(&ways, &mut prefixes, Self::finish)?;
        expect_few_outputs(ends.len(), (ends.len() - 1) * word.len())?;
        let written = |&((), prefix): &((), u32)| {
            let mut output = prefixes.last_to_first(prefix);
            if !self.plan.is_leftward {
                output.reverse();
            }
            output
        };
        Ok(ends.iter().map(written).collect())
    }

    fn taking_all(&mut self, word: &[Symbol]) -> Result<Vec<Symbol>, Miss> {
        let (ahead, sights) = self.first_sweep(word);
        let mut output = Vec::with_capacity(word.len() + 1);
        let mut progress = self.begin(ahead, Decision::Take, &mut output)?;
        for &seen in sights.iter().rev() {
            progress = self.step(progress, seen, Decision::Take, &mut output)?;
        }
        self.finish(progress, Decision::Take, &mut output)?;
        if self.plan.is_leftward {
            output.reverse();
        }
        Ok(output)
    }

    /// The state in which the sweep ends, and each symbol with its sight, in the order of the sweep.
    fn first_sweep(&mut self, word: &[Symbol]) -> (u32, Vec<(Symbol, Sight)>) {
        let mut state = AT_EDGE;
        let see = |&symbol: &Symbol| {
            let sight = self.lookahead.sight(&self.plan, state, symbol);
            state = sight.near;
            (symbol, sight)
        };
        let sights =
            if self.plan.is_leftward { word.iter().map(see).collect() } else { word.iter().rev().map(see).collect() };
        (state, sights)
    }

    /// Continues each way, which is a progress and a prefix, by each decision.
    fn branched<Before: Copy, After: Ord>(
        &mut self,
        ways: &[(Before, u32)],
        prefixes: &mut Prefixes,
        step: impl Fn(&mut Self, Before, Decision, &mut Vec<Symbol>) -> Result<After, Miss>,
    ) -> Result<Vec<(After, u32)>, NoOutput> {
        let mut next = Vec::with_capacity(2 * ways.len());
        let mut output = Vec::new();
        for &(progress, prefix) in ways {
            for &decision in self.decisions() {
                output.clear();
                let progress = step(self, progress, decision, &mut output).map_err(|miss| self.lacking(miss))?;
                next.push((progress, prefixes.extended(prefix, &output)));
            }
        }
        next.sort_unstable();
        next.dedup();
        Ok(next)
    }

    fn lacking(&self, miss: Miss) -> NoOutput {
        NoOutput::Lacking { alphabet: self.plan.alphabet.clone(), miss }
    }
}
