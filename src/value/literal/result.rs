//! The result of a rule. It is written as a pattern is, but each piece says what to write, not what to match.

use super::Scope;
use super::pattern::Place;
use crate::alphabet::{Sign, Slot, Symbol};
use crate::function::{Piece, Setting};
use crate::pattern::{Item, Term};
use crate::syntax::tree::{self, Mark};
use crate::syntax::{Span, Spanned};
use crate::{Error, Result};

fn only_symbol(slot: &Slot) -> Option<Symbol> {
    slot.symbols().iter().next().filter(|_| slot.symbols().len() == 1)
}

impl Scope<'_> {
    pub(super) fn result_piece(&self, written: &Spanned<tree::Piece>) -> Result<Piece> {
        let span = &written.span;
        match &written.node {
            tree::Piece::Slot(Spanned { node: tree::Slot::Bundle(labels), .. }) => {
                self.result_bundle(labels, None, span)
            }
            tree::Piece::Suffixed(inner, suffix)
                if let tree::Piece::Slot(Spanned { node: tree::Slot::Bundle(labels), .. }) = &inner.node =>
            {
                let index = self.index(suffix)?.ok_or_else(|| self.no_result(span))?;
                self.result_bundle(labels, Some(index), span)
            }
            tree::Piece::Choice(members) => self.result_list(members),
            tree::Piece::Boundary(_) => {
                Err(self.source.error(span, "a rule cannot write a boundary", "put it in the context: `a -> b / _ #`"))
            }
            _ => match &self.items(std::slice::from_ref(written), Place::Target)?[..] {
                [Item::Term(term)] => self.result_term(term, span),
                _ => Err(self.no_result(span)),
            },
        }
    }

    fn no_result(&self, span: &Span) -> Error {
        let help =
            "write symbols, bundles and indices; for a change that may or may not happen, end the rule with `optional`";
        self.source.error(span, "a result has no options, repetitions or patterns", help)
    }

    fn result_term(&self, Term { slot, index, .. }: &Term, span: &Span) -> Result<Piece> {
        if let Some(index) = *index {
            return Ok(Piece::Copy { index, class: Some(slot.clone()), settings: Vec::new() });
        }
        if let Some(symbol) = only_symbol(slot) {
            return Ok(Piece::Symbol(symbol));
        }
        let member = |slot: &Slot| Some(vec![Piece::Symbol(only_symbol(slot)?)]);
        match slot.listed().and_then(|members| members.iter().map(member).collect()) {
            Some(members) => Ok(Piece::Paired { members, class: Some(slot.clone()) }),
            None => {
                let class = self.source.slice(span);
                let help = format!(
                    "write a symbol, `∅`, or a bundle of the labels that change, as in `[+voice]`; \
                    to copy what matched, give it an index on both sides, as in `{class}1`"
                );
                Err(self.source.error(span, format!("a result is one symbol, but `{class}` is a class"), help))
            }
        }
    }

    /// Braces that hold just one symbol are that symbol.
    fn result_list(&self, written: &[tree::Pieces]) -> Result<Piece> {
        let member = |pieces: &tree::Pieces| {
            let pieces = pieces.iter().filter(|piece| !matches!(piece.node, tree::Piece::Nothing));
            pieces.map(|piece| self.result_piece(piece)).collect::<Result<Vec<_>>>()
        };
        let members = written.iter().map(member).collect::<Result<Vec<_>>>()?;
        let as_symbol = |member: &Vec<Piece>| if let [Piece::Symbol(only)] = member[..] { Some(only) } else { None };
        let first = members.first().and_then(as_symbol);
        let only = first.filter(|_| members.iter().all(|member| as_symbol(member) == first));
        Ok(only.map_or(Piece::Paired { members, class: None }, Piece::Symbol))
    }

    /// `[+long]`, `[V1 +long]` or `[+long]1`.
    fn result_bundle(&self, labels: &[Spanned<tree::Label>], mut index: Option<u8>, span: &Span) -> Result<Piece> {
        let mut class = None;
        let mut settings = Vec::new();
        for label in labels {
            let Some(term) = self.class_in_bundle(label)? else {
                settings.push(self.setting(label)?);
                continue;
            };
            if class.is_some() || index.is_some() && term.index.is_some() {
                return Err(self.source.error(&label.span, "a bundle in a result changes one symbol", "remove this"));
            }
            index = index.or(term.index);
            class = Some(term.slot);
        }
        match (index, class) {
            (Some(index), class) => Ok(Piece::Copy { index, class, settings }),
            (None, None) => Ok(Piece::Changed(settings)),
            (None, Some(class)) => {
                let name = class.name().unwrap_or("V");
                let help = format!("drop `{name}` and keep the labels that change, or write `{name}1` on both sides");
                Err(self.source.error(span, "a class in a result needs an index, to say which symbol is meant", help))
            }
        }
    }

    fn setting(&self, label: &Spanned<tree::Label>) -> Result<Setting> {
        if let Some(node) = self.node_variable(label)? {
            return Ok(Setting::Node(node));
        }
        if let Some(variable) = self.variable(label)? {
            return Ok(Setting::Variable(variable));
        }
        let sign = match label.node.mark {
            Mark::Bare => Some(Sign::Plus),
            Mark::Signed(sign) => Some(sign),
            Mark::Zero => None,
        };
        Ok(Setting::Value(self.feature(&label.node.whole_name(), &label.span)?, sign))
    }
}
