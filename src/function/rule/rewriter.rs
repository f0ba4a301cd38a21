//! What a rule does at one place in a word, and applying it to a whole word.

use super::binding::{Binding, VariableLetters};
use super::context::ContextMatcher;
use super::parts::{Change, Context, RuleParts, Setting};
use crate::alphabet::{Alphabet, Label, Sign, Symbol};
use crate::function::direction::Direction;
use crate::function::no_output::NoOutput;
use std::sync::{Arc, OnceLock};

/// A rule in the order in which it reads: a leftward one sees the word reversed.
#[derive(Clone, Debug)]
pub struct Rewriter {
    pub alphabet: Arc<Alphabet>,
    pub behind: ContextMatcher,
    pub ahead: ContextMatcher,
    pub is_leftward: bool,
    /// The context behind reads what the rule has written, and not its input.
    feeds_itself: bool,
    /// The binding with which each symbol matches the target. None inserts.
    target: Option<Vec<Binding>>,
    change: Change,
    letters: VariableLetters,
    /// The symbols sorted by their labels, which only a rule that changes labels needs.
    by_labels: OnceLock<Vec<Symbol>>,
}

impl Rewriter {
    pub fn new(alphabet: &Arc<Alphabet>, parts: &RuleParts) -> Self {
        let letters = VariableLetters(parts.letters());
        let matcher_of = |context: &Context| ContextMatcher {
            terms: context.terms.iter().map(|term| letters.bindings_of(term, alphabet)).collect(),
            boundary: context.boundary,
            tier: parts.tier.as_ref().map(|tier| tier.symbols().clone()),
        };
        let left = matcher_of(&parts.left);
        let mut right = matcher_of(&parts.right);
        right.terms.reverse();
        let is_leftward = parts.direction == Some(Direction::Leftward);
        let (behind, ahead) = if is_leftward { (right, left) } else { (left, right) };
        Self {
            alphabet: alphabet.clone(),
            behind,
            ahead,
            is_leftward,
            feeds_itself: parts.direction.is_some(),
            target: parts.target.as_ref().map(|term| letters.bindings_of(term, alphabet)),
            change: parts.result.clone(),
            letters,
            by_labels: OnceLock::new(),
        }
    }

    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        if let Some(target) = &self.target
            && !word.iter().any(|symbol| target[symbol.index()].is_match())
        {
            return Ok(word.to_vec());
        }
        if !self.is_leftward {
            return self.apply_in_reading_order(word);
        }
        let mut output = self.apply_in_reading_order(&Direction::Leftward.in_reading_order(word))?;
        output.reverse();
        Ok(output)
    }

    /// One sweep back finds the context ahead of every gap, and one sweep forth rewrites.
    fn apply_in_reading_order(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        let mut progress = self.ahead.start();
        let mut ahead_of_gap = vec![self.ahead.binding(&progress); word.len() + 1];
        for (gap, &symbol) in word.iter().enumerate().rev() {
            self.ahead.advance(&mut progress, symbol);
            ahead_of_gap[gap] = self.ahead.binding(&progress);
        }
        let mut behind = self.behind.start();
        let mut output = Vec::with_capacity(word.len() + 1);
        for (gap, &symbol) in word.iter().enumerate() {
            self.visit_gap(&mut behind, ahead_of_gap[gap], &mut output)?;
            self.visit_symbol(&mut behind, symbol, ahead_of_gap[gap + 1], &mut output)?;
        }
        self.visit_gap(&mut behind, ahead_of_gap[word.len()], &mut output)?;
        Ok(output)
    }

    /// Writes what is inserted in a gap, given the progress of the context behind and the binding of that ahead.
    #[inline]
    pub fn visit_gap(&self, behind: &mut [Binding], ahead: Binding, output: &mut Vec<Symbol>) -> Result<(), NoOutput> {
        if self.target.is_some() {
            return Ok(());
        }
        let binding = self.behind.binding(behind).meet(ahead);
        if binding.is_match()
            && let Some(inserted) = self.replacement(None, binding)?
        {
            output.push(inserted);
            if self.feeds_itself {
                self.behind.advance(behind, inserted);
            }
        }
        Ok(())
    }

    /// Writes what becomes of a symbol, and advances the context behind past it.
    #[inline]
    pub fn visit_symbol(
        &self,
        behind: &mut [Binding],
        symbol: Symbol,
        ahead: Binding,
        output: &mut Vec<Symbol>,
    ) -> Result<(), NoOutput> {
        let target = self.target.as_ref().map_or(Binding::NO_MATCH, |target| target[symbol.index()]);
        let binding = target.meet(ahead).meet(self.behind.binding(behind));
        let written = if binding.is_match() { self.replacement(Some(symbol), binding)? } else { Some(symbol) };
        output.extend(written);
        let seen = if self.feeds_itself { written } else { Some(symbol) };
        if let Some(seen) = seen {
            self.behind.advance(behind, seen);
        }
        Ok(())
    }

    /// What the rule writes where it matches `source`. None is nothing, on either side.
    fn replacement(&self, source: Option<Symbol>, binding: Binding) -> Result<Option<Symbol>, NoOutput> {
        match &self.change {
            Change::Delete => Ok(None),
            Change::Symbol(symbol) => Ok(Some(*symbol)),
            Change::Labels(settings) => self.relabelled(source, settings, binding).map(Some),
        }
    }

    /// The one symbol that has the labels of `source` but for these settings.
    fn relabelled(&self, source: Option<Symbol>, settings: &[Setting], binding: Binding) -> Result<Symbol, NoOutput> {
        let before = source.map_or(&[][..], |symbol| self.alphabet.labels_of(symbol));
        let mut labels = before.to_vec();
        for &setting in settings {
            labels.retain(|label| label.feature != setting.feature());
            let signs = Sign::BOTH.into_iter().filter(|&sign| match setting {
                Setting::Value(_, value) => value == Some(sign),
                Setting::Variable(variable) => self.letters.allows(binding, variable, sign),
            });
            labels.extend(signs.map(|sign| setting.feature().with(sign)));
        }
        labels.sort_unstable();
        if let Some(unchanged) = source.filter(|_| labels == before) {
            return Ok(unchanged);
        }
        let mut candidates = self.with_exactly(&labels).to_vec();
        // An inserted symbol has no other labels to keep, so its bundle need only pick it out.
        if candidates.is_empty() && source.is_none() {
            candidates = self.alphabet.in_order(&self.alphabet.matching(&labels));
        }
        match candidates[..] {
            [only] => Ok(only),
            _ => Err(NoOutput::Labels { alphabet: self.alphabet.clone(), source, labels, candidates }),
        }
    }

    fn with_exactly(&self, labels: &[Label]) -> &[Symbol] {
        let sorted = self.by_labels.get_or_init(|| {
            let mut symbols = self.alphabet.symbols().to_vec();
            symbols.sort_by_key(|&symbol| self.alphabet.labels_of(symbol));
            symbols
        });
        let rest = &sorted[sorted.partition_point(|&symbol| self.alphabet.labels_of(symbol) < labels)..];
        &rest[..rest.partition_point(|&symbol| self.alphabet.labels_of(symbol) == labels)]
    }
}
