//! Compiling a rule to a transducer.
//!
//! A state pairs the progress of the context behind with a *guess* at the progress of the context ahead.
//! Exactly one sequence of guesses survives to the end of a word, and no state stores a symbol, so
//! the size depends on the contexts and not on the alphabet.

use super::binding::Binding;
use super::context::ContextMatcher;
use super::rewriter::Rewriter;
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::kernel::Numbering;
use crate::function::transducer::{RelationBuilder, Transducer, expect_room};
use crate::{Result, Watch};

/// The number of a context's progress at the edge of the word from which it is read.
const AT_EDGE: u32 = 0;

/// One progress of the context ahead, which is read from the far end of the word.
struct Guess {
    binding: Binding,
    /// The symbols that can come next if the guess is right, each with the guess for the gap beyond it.
    continuations: Vec<(Symbol, u32)>,
}

fn all_guesses(ahead: &ContextMatcher, alphabet: &Alphabet, watch: &Watch) -> Result<Vec<Guess>> {
    let guess_at = |progress: &[Binding]| Guess { binding: ahead.binding(progress), continuations: Vec::new() };
    let mut progresses = Numbering::starting_with(ahead.start());
    let mut guesses = vec![guess_at(progresses.key(AT_EDGE))];
    while let Some((beyond, progress)) = progresses.visit() {
        expect_room(progresses.len() * alphabet.len().max(progress.len()), watch)?;
        for &symbol in alphabet.symbols() {
            let mut next = progress.clone();
            ahead.advance(&mut next, symbol);
            let (guess, is_new) = progresses.insert(next);
            if is_new {
                guesses.push(guess_at(progresses.key(guess)));
            }
            guesses[guess as usize].continuations.push((symbol, beyond));
        }
    }
    Ok(guesses)
}

pub fn transducer(rewriter: &Rewriter, watch: &Watch) -> Result<Transducer> {
    let guesses = all_guesses(&rewriter.ahead, &rewriter.alphabet, watch)?;
    let binding_of = |guess: u32| guesses[guess as usize].binding;
    let mut builder = RelationBuilder::new(&rewriter.alphabet);
    let mut progresses = Numbering::starting_with(rewriter.behind.start());
    let mut states = Numbering::default();
    for guess in 0..guesses.len() as u32 {
        builder.start(states.number((AT_EDGE, guess)), &[]);
    }
    let mut is_total = true;
    let mut behind = Vec::new();
    let mut output = Vec::new();
    while let Some((state, (progress, guess))) = states.visit() {
        builder.check(watch)?;
        let mut past_gap = progresses.key(progress).clone();
        let mut inserted = Vec::new();
        if rewriter.visit_gap(&mut past_gap, binding_of(guess), &mut inserted).is_err() {
            is_total = false;
            continue;
        }
        if guess == AT_EDGE {
            builder.end(state, &inserted);
        }
        for &(symbol, beyond) in &guesses[guess as usize].continuations {
            behind.clone_from(&past_gap);
            output.clone_from(&inserted);
            if rewriter.visit_symbol(&mut behind, symbol, binding_of(beyond), &mut output).is_err() {
                is_total = false;
                continue;
            }
            let to = states.number((progresses.number_of(&behind), beyond));
            builder.arc(state, symbol, &output, to);
        }
    }
    let machine = Transducer::by_construction(builder.build().known_total(is_total));
    Ok(if rewriter.is_leftward { machine.reversed() } else { machine })
}
