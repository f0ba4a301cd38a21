//! Bans on patterns that are no plain chain, such as `not <C1 C1>`.

use crate::alphabet::{Slot, Symbol};
use crate::formula::{Formula, RegularPattern};
use crate::pattern::{Binding, Token};
use crate::{Result, Watch};
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct RegularBan {
    pub pattern: Arc<RegularPattern>,
    tier: Option<Slot>,
}

impl RegularBan {
    pub fn of(formula: &Formula) -> Option<Self> {
        let denied = formula.as_denial()?;
        Some(Self { pattern: denied.core.as_atom()?.as_regular()?.clone(), tier: denied.tier })
    }

    pub fn sees(&self, symbol: Symbol) -> bool {
        self.tier.as_ref().is_none_or(|tier| tier.matches(symbol))
    }

    /// Calls `visit` with each position at which a match ends. It builds no automaton, which may be too large.
    pub fn each_end(&self, word: &[Symbol], mut visit: impl FnMut(usize), watch: &Watch) -> Result<()> {
        let graph = self.pattern.graph(watch)?;
        let seen = (1..).zip(word).filter(|&(_, &symbol)| self.sees(symbol));
        let inner = seen.map(|(position, &symbol)| (position, Token::Symbol(symbol)));
        let fresh = graph.start(&Binding::default());
        let mut threads = fresh.clone();
        for (position, token) in [(0, Token::Start)].into_iter().chain(inner).chain([(word.len() + 1, Token::End)]) {
            watch.check()?;
            threads = graph.advance(&threads, token);
            threads.extend_from_slice(&fresh);
            if graph.matches(&threads).next().is_some() {
                visit(position);
            }
        }
        Ok(())
    }
}
