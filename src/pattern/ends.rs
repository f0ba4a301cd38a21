//! A pattern made deterministic: followed from one position of a word, or from all of them at once.

use super::binding::Binding;
use super::graph::PatternGraph;
use super::term::columns;
use super::threads::{Threads, Token};
use crate::alphabet::{Alphabet, Partition, Symbol, SymbolSet};
use crate::automaton::Automaton;
use crate::automaton::kernel::{State, Table};
use crate::{Meter, Result, Watch};
use std::sync::Arc;

/// Advancing a thread takes about as long as this many steps of a search.
const STEPS_PER_THREAD: usize = 16;

/// The minimal machine for "a match ends here".
///
/// Its start is the state after the word's start, and a state accepts if a match ends at what has just been read.
/// The table has the columns of `columns`, and one more for the end of the word.
#[derive(Clone, Debug)]
pub struct MatchEnds {
    pub columns: Partition,
    pub table: Table,
}

impl MatchEnds {
    pub fn end_column(&self) -> usize {
        self.columns.len()
    }

    /// The number of positions at which a match ends, the two boundaries among them. Off its tier, none does.
    pub fn count(&self, word: &[Symbol], tier: Option<&SymbolSet>) -> usize {
        let visible = word.iter().filter(|&&symbol| tier.is_none_or(|tier| tier.contains(symbol)));
        let mut state = State::START;
        let mut count = usize::from(self.table.is_accepting(state));
        for column in visible.map(|&symbol| self.columns.column(symbol)).chain([self.end_column()]) {
            state = self.table.target(state, column);
            count += usize::from(self.table.is_accepting(state));
        }
        count
    }
}

type Advance = fn(&PatternGraph, &[(State, Binding)], Token) -> Threads;

fn meter(watch: &Watch) -> Meter {
    watch.meter("this pattern's automaton", "use fewer indices and gaps, or put the indices on smaller classes")
}

impl PatternGraph {
    /// The threads after a token, with one that begins a new match there.
    fn advance_and_restart(&self, threads: &[(State, Binding)], token: Token) -> Threads {
        let mut next = self.advance(threads, token);
        next.insert(0, (State::START, Binding::default()));
        next
    }

    fn after_start(&self) -> Threads {
        self.advance_and_restart(&self.start(&Binding::default()), Token::Start)
    }

    fn has_match(&self, threads: &Threads) -> bool {
        self.matches(threads).next().is_some()
    }

    /// The table that accepts just the matches among these tokens, one for each column. No arc leads to its start.
    pub fn determinized(&self, tokens: &[Token], watch: &Watch) -> Result<Table> {
        self.explored(self.start(&Binding::default()), tokens, Self::advance, watch)
    }

    fn explored(&self, start: Threads, tokens: &[Token], step: Advance, watch: &Watch) -> Result<Table> {
        let meter = meter(watch);
        Table::explore(tokens.len(), start, watch, |threads, row| {
            meter.spend(threads.len() * tokens.len() * STEPS_PER_THREAD)?;
            row.extend(tokens.iter().map(|&token| step(self, threads, token)));
            Ok(self.has_match(threads))
        })
    }

    pub fn match_ends(&self, alphabet: &Alphabet, watch: &Watch) -> Result<MatchEnds> {
        let columns = columns(alphabet, self.terms());
        let tokens: Vec<Token> = Token::of_columns(&columns).chain([Token::End]).collect();
        let table = self.explored(self.after_start(), &tokens, Self::advance_and_restart, watch)?;
        Ok(MatchEnds { columns, table: table.minimized(watch)? })
    }

    /// The minimal automaton of the words in which some stretch matches.
    pub fn containing(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Automaton> {
        let columns = columns(alphabet, self.terms());
        let tokens: Vec<Token> = Token::of_columns(&columns).collect();
        // After one match nothing else matters, so all such states are `None`.
        let unless_matched = |threads: Threads| Some(threads).filter(|threads| !self.has_match(threads));
        let meter = meter(watch);
        let automaton =
            Automaton::explore(alphabet, columns, unless_matched(self.after_start()), watch, |key, row| {
                let Some(threads) = key else {
                    row.resize(tokens.len(), None);
                    return Ok(true);
                };
                meter.spend(threads.len() * tokens.len() * STEPS_PER_THREAD)?;
                row.extend(tokens.iter().map(|&token| unless_matched(self.advance_and_restart(threads, token))));
                Ok(self.has_match(&self.advance(threads, Token::End)))
            })?;
        automaton.minimized(watch)
    }
}
