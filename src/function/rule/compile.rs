//! Compiling a rule to a relation.
//!
//! A state pairs the progress of the second sweep with a *guess* at the state of the first. Exactly one sequence of
//! guesses survives to the end of a word, so a rule that is not optional gives a function.

use super::context::AT_EDGE;
use super::lookahead::Sight;
use super::rewriter::{Decision, Rewriter};
use crate::alphabet::{Miss, Symbol};
use crate::automaton::kernel::Numbering;
use crate::function::transducer::{Relation, RelationBuilder, expect_room};
use crate::{Result, Watch};

/// The tables of the sweeps take this many times the room of an arc for each entry.
const ARCS_PER_ENTRY: usize = 4;

pub struct Compiled {
    /// It has no path where a result has no symbol.
    pub relation: Relation,
    /// Each distinct result without a symbol.
    pub misses: Vec<Miss>,
}

struct Compiler<'a> {
    rewriter: &'a mut Rewriter,
    misses: Vec<Miss>,
    /// What each decision of the latest step wrote.
    outputs: [Vec<Symbol>; 2],
}

pub fn compile(rewriter: &mut Rewriter, watch: &Watch) -> Result<Compiled> {
    let plan = rewriter.plan.clone();
    let continuations = continuations(rewriter, watch)?;
    let mut compiler = Compiler { rewriter, misses: Vec::new(), outputs: Default::default() };
    let mut builder = RelationBuilder::new(&plan.alphabet);
    let mut states = Numbering::default();
    for guess in 0..continuations.len() as u32 {
        compiler.each_outcome(
            |rewriter, decision, output| rewriter.begin(guess, decision, output),
            |progress, output| builder.start(states.number((progress, guess)), output),
        );
    }
    while let Some((state, (progress, guess))) = states.visit() {
        builder.check(watch)?;
        expect_room(compiler.rewriter.size() * ARCS_PER_ENTRY, watch)?;
        if guess == AT_EDGE {
            compiler.each_outcome(
                |rewriter, decision, output| rewriter.finish(progress, decision, output),
                |(), output| builder.end(state, output),
            );
        }
        for &(column, sight) in &continuations[guess as usize] {
            for &symbol in plan.columns.members(column) {
                compiler.each_outcome(
                    |rewriter, decision, output| rewriter.step(progress, (symbol, sight), decision, output),
                    |next, output| builder.arc(state, symbol, output, states.number((next, sight.far))),
                );
            }
        }
    }
    let relation = builder.build().known_total(compiler.misses.is_empty());
    Ok(Compiled { relation: if plan.is_leftward { relation.reversed() } else { relation }, misses: compiler.misses })
}

/// For each guess, the columns that can come next if it is right, each with its sight.
fn continuations(rewriter: &mut Rewriter, watch: &Watch) -> Result<Vec<Vec<(usize, Sight)>>> {
    let Rewriter { plan, lookahead, .. } = rewriter;
    let mut continuations = vec![Vec::new()];
    let mut far = 0;
    while far < lookahead.state_count() {
        expect_room((lookahead.state_count() * plan.alphabet.len()).max(lookahead.size() * ARCS_PER_ENTRY), watch)?;
        for column in 0..plan.columns.len() {
            let sight = lookahead.sight(plan, far as u32, plan.columns.first(column));
            continuations.resize_with(lookahead.state_count(), Vec::new);
            continuations[sight.near as usize].push((column, sight));
        }
        far += 1;
    }
    Ok(continuations)
}

impl Compiler<'_> {
    /// Takes a step by each decision, and hands each distinct outcome to `keep`.
    fn each_outcome<T: Copy + PartialEq>(
        &mut self,
        step: impl Fn(&mut Rewriter, Decision, &mut Vec<Symbol>) -> Result<T, Miss>,
        mut keep: impl FnMut(T, &[Symbol]),
    ) {
        let mut previous = None;
        for (&decision, output) in self.rewriter.decisions().iter().zip(&mut self.outputs) {
            output.clear();
            match step(self.rewriter, decision, output) {
                Ok(next) if previous != Some((next, &output[..])) => {
                    keep(next, output);
                    previous = Some((next, &output[..]));
                }
                Err(miss) if !self.misses.contains(&miss) => self.misses.push(miss),
                Ok(_) | Err(_) => {}
            }
        }
    }
}
