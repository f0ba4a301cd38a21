//! Bundles: labels, classes, indices and variables between square brackets, as in `[V₁ +long αback]`.

use super::Scope;
use crate::Result;
use crate::alphabet::{Sign, Slot};
use crate::pattern::{NodeVariable, Term, Variable};
use crate::syntax::tree::{self, Mark, Suffix};
use crate::syntax::{Span, Spanned};

type Label = Spanned<tree::Label>;

impl Scope<'_> {
    /// `lists` are the classes that it has in braces.
    pub(super) fn bundle_term(&self, lists: &[Spanned<tree::Slot>], written: &[Label], span: &Span) -> Result<Term> {
        let alphabet = self.alphabet(span)?;
        let mut term = Term::from(Slot::bundle(alphabet, Vec::new()));
        let mut classes = lists.iter().map(|list| self.slot(list)).collect::<Result<Vec<_>>>()?;
        let mut labels = Vec::new();
        for label in written {
            if let Some(class) = self.class_in_bundle(label)? {
                if let Some(index) = class.index {
                    term = self.indexed(term, index, &label.span)?;
                }
                classes.push(class.slot);
            } else if let Some(node) = self.node_variable(label)? {
                term.nodes.push(node);
            } else if let Some(variable) = self.variable(label)? {
                term.variables.push(variable);
            } else {
                labels.push(self.label(label)?);
            }
        }
        if classes.is_empty() {
            return Ok(Term { slot: self.bundle(labels, span)?, ..term });
        }
        let slot = Slot::narrowed(alphabet, classes, labels);
        if slot.symbols().is_empty() {
            let message = format!("no symbol is `{}`", self.source.slice(span));
            return Err(self.source.error(span, message, "a bundle asks for all that it holds at once"));
        }
        Ok(Term { slot, ..term })
    }

    /// The class that a label names, perhaps with an index: `V` or `V1`. A feature comes before a class.
    pub(super) fn class_in_bundle(&self, Spanned { node: label, span }: &Label) -> Result<Option<Term>> {
        let alphabet = self.alphabet(span)?;
        let word = label.whole_name();
        let is_feature = |name: &str| alphabet.feature(name).is_some() || alphabet.node(name).is_some();
        if label.mark != Mark::Bare || is_feature(&word) || is_feature(&label.feature) {
            return Ok(None);
        }
        if self.is_class(&word) {
            return self.at(span, self.symbol_or_class(&word)).map(|class| Some(class.into()));
        }
        match self.split_suffix(&word, span) {
            // Inside a bundle a digit can be no symbol, so nothing is unclear.
            Some((stem, Spanned { node: Suffix::Index(index), .. })) if self.is_class(stem) => {
                let class = self.at(span, self.symbol_or_class(stem))?;
                Ok(Some(Term { index: Some(index), ..class.into() }))
            }
            _ => Ok(None),
        }
    }

    /// The Greek letter of a label, unless it is part of a feature's name.
    fn letter(&self, Spanned { node: label, span }: &Label) -> Result<Option<char>> {
        let alphabet = self.alphabet(span)?;
        let letter = label.variable.filter(|_| alphabet.feature(&label.whole_name()).is_none());
        if letter.is_some() && label.mark == Mark::Zero {
            let help = format!("write `{}` or `0{}`", label.whole_name(), label.feature);
            return Err(self.source.error(span, "a variable stands for `+` or `-`, so it takes no `0`", help));
        }
        Ok(letter)
    }

    /// The variable over one feature that a label is.
    pub(super) fn variable(&self, label: &Label) -> Result<Option<Variable>> {
        let Some(letter) = self.letter(label)? else { return Ok(None) };
        if self.alphabet(&label.span)?.node(&label.node.feature).is_some() {
            return Ok(None);
        }
        let feature = self.feature(&label.node.feature, &label.span)?;
        Ok(Some(Variable { letter, feature, opposite: label.node.mark == Mark::Signed(Sign::Minus) }))
    }

    /// The variable over a node that a label is.
    pub(super) fn node_variable(&self, label: &Label) -> Result<Option<NodeVariable>> {
        let node = self.alphabet(&label.span)?.node(&label.node.feature);
        let Some((letter, node)) = self.letter(label)?.zip(node) else { return Ok(None) };
        if label.node.mark == Mark::Signed(Sign::Minus) {
            let whole = label.node.whole_name();
            let help = format!("say where the two agree, with `{whole}` in both, after `not` or `except`");
            return Err(self.source.error(&label.span, "a node has many values, so it has no opposite", help));
        }
        Ok(Some(NodeVariable { letter, name: node.name.as_str().into(), features: node.features[..].into() }))
    }
}
