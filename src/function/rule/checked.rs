//! A rule whose parts have been checked to make sense.

use super::binding::MAX_VARIABLES;
use super::compile;
use super::parts::{Boundary, Change, RuleParts, Setting, Variable};
use super::rewriter::Rewriter;
use crate::alphabet::{Alphabet, Feature, Symbol, SymbolSet};
use crate::function::no_output::NoOutput;
use crate::function::transducer::Transducer;
use crate::phrase::listed;
use crate::{Error, Result, Watch};
use std::sync::Arc;

/// A rule that rewrites one symbol, or inserts or deletes one, wherever its context holds.
#[derive(Clone, Debug)]
pub struct Rule {
    parts: RuleParts,
    rewriter: Rewriter,
}

impl Rule {
    /// Checks the parts. Features in variables and in the result are those of `alphabet`.
    pub fn new(alphabet: &Arc<Alphabet>, parts: RuleParts) -> Result<Self> {
        for slot in parts.terms().map(|term| &term.slot).chain(&parts.tier) {
            alphabet.expect_same_symbols(slot.alphabet())?;
        }
        parts.check_result(alphabet)?;
        parts.check_variables()?;
        parts.check_tier(alphabet)?;
        Ok(Self { rewriter: Rewriter::new(alphabet, &parts), parts })
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.rewriter.alphabet
    }

    pub fn parts(&self) -> &RuleParts {
        &self.parts
    }

    /// The rule's output for a word.
    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        self.rewriter.apply(word)
    }

    /// The same function as a transducer.
    pub fn transducer(&self, watch: &Watch) -> Result<Transducer> {
        compile::transducer(&self.rewriter, watch)
    }
}

impl RuleParts {
    fn check_result(&self, alphabet: &Alphabet) -> Result<()> {
        if self.target.is_none() && self.result == Change::Delete {
            return Err(Error::new("this rule rewrites nothing as nothing")
                .with_help("insert with `∅ -> a`, or delete with `a -> ∅`"));
        }
        let mut features: Vec<Feature> = self.settings().iter().map(|setting| setting.feature()).collect();
        features.sort_unstable();
        match features.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::new(format!("the result sets `{}` twice", alphabet.feature_name(pair[0])))
                .with_help("give each feature one value")),
            None => Ok(()),
        }
    }

    fn check_variables(&self) -> Result<()> {
        let letters = self.letters();
        if letters.len() > MAX_VARIABLES {
            return Err(Error::new(format!("a rule has at most {MAX_VARIABLES} variables")));
        }
        for setting in self.settings() {
            if let Setting::Variable(Variable { letter, .. }) = setting
                && !letters.contains(letter)
            {
                return Err(Error::new(format!("nothing gives `{letter}` in the result a value"))
                    .with_help(format!("use `{letter}` in the target or the context too")));
            }
        }
        for (context, outermost) in [(&self.left, self.left.terms.first()), (&self.right, self.right.terms.last())] {
            if context.boundary == Boundary::Alternative && outermost.is_none_or(|term| !term.variables.is_empty()) {
                return Err(Error::new("`#` can be the alternative only to a slot without variables")
                    .with_help("write two rules, one for the boundary"));
            }
        }
        Ok(())
    }

    fn check_tier(&self, alphabet: &Alphabet) -> Result<()> {
        let Some(tier) = &self.tier else { return Ok(()) };
        let Some(target) = &self.target else {
            return Err(Error::new("a rule cannot insert on a tier, as a gap on the tier is many places in the word")
                .with_help("drop `on`, and write out the context"));
        };
        let spelled = |symbols: &SymbolSet| {
            listed(alphabet.in_order(symbols).into_iter().map(|symbol| alphabet.spelling(symbol)), 8)
        };
        let outside = target.symbols(alphabet).difference(tier.symbols());
        if !outside.is_empty() {
            return Err(Error::new(format!("the target is not on the tier, which lacks {}", spelled(&outside)))
                .with_help("widen the tier after `on`, or narrow the target"));
        }
        match self.terms().map(|term| term.slot.symbols()).find(|symbols| symbols.is_disjoint(tier.symbols())) {
            Some(unseen) => Err(Error::new(format!("the context never holds, as the tier lacks {}", spelled(unseen)))
                .with_help("widen the tier after `on`")),
            None => Ok(()),
        }
    }
}
