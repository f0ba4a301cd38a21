//! Slots: symbols, classes, bundles and their sums.

use super::Scope;
use crate::alphabet::{Feature, Label, Sign, Slot, SlotForm};
use crate::pattern::Term;
use crate::syntax::tree::{self, Mark};
use crate::syntax::{Span, Spanned};
use crate::value::{Value, source};
use crate::{Error, Result};
use unicode_normalization::UnicodeNormalization;

impl Scope<'_> {
    pub fn slot(&self, slot: &Spanned<tree::Slot>) -> Result<Slot> {
        let alphabet = self.alphabet(&slot.span)?;
        match &slot.node {
            tree::Slot::Word(word) => self.at(&slot.span, self.symbol_or_class(word)),
            tree::Slot::Bundle(labels) => self.ground(self.bundle_term(&[], labels, &slot.span)?, &slot.span),
            tree::Slot::Narrowed(lists, labels) => {
                self.ground(self.bundle_term(lists, labels, &slot.span)?, &slot.span)
            }
            tree::Slot::Not(inner) => Ok(self.slot(inner)?.excluded()),
            tree::Slot::List(members) => {
                Ok(Slot::any_of(alphabet, members.iter().map(|member| self.slot(member)).collect::<Result<_>>()?))
            }
            tree::Slot::Groups(groups) => Err(self.commas_and_spaces(groups, &slot.span)),
            tree::Slot::Sum(terms) if let [(_, only)] = &terms[..] => {
                let only = self.slot(only)?;
                Ok(if *only.form() == SlotForm::Class { only } else { Slot::class(alphabet, only.symbols().clone()) })
            }
            tree::Slot::Sum(terms) => {
                let mut symbols = alphabet.set_of([]);
                for (sign, term) in terms {
                    let term = self.slot(term)?;
                    symbols = if *sign == Sign::Plus {
                        symbols.union(term.symbols())
                    } else {
                        symbols.difference(term.symbols())
                    };
                }
                Ok(Slot::class(alphabet, symbols))
            }
            tree::Slot::Boundary(_) => Err(self.source.error(
                &slot.span,
                "a boundary is not a symbol, so it cannot be part of this slot",
                "a pattern can offer it as a choice: `<a {b #}>`",
            )),
        }
    }

    fn ground(&self, term: Term, span: &Span) -> Result<Slot> {
        if term.is_ground() {
            return Ok(term.slot);
        }
        let message = "an index or variable cannot stand in a class, in a tier or after `!`";
        Err(self.source.error(
            span,
            message,
            "use it in a plain slot of a pattern or rule, where `-α` is the opposite of `α`",
        ))
    }

    fn commas_and_spaces(&self, groups: &[Vec<Spanned<tree::Slot>>], span: &Span) -> Error {
        let written = |group: &Vec<Spanned<tree::Slot>>| {
            group.iter().map(|member| self.source.slice(&member.span)).collect::<Vec<_>>().join(" ")
        };
        let groups: Vec<String> = groups.iter().map(written).collect();
        let (list, sequences) = (groups.join(" "), groups.join(", "));
        let help = format!(
            "for any one of the symbols, write `{{{list}}}`\n\
             sequences are no class, but a pattern can hold them: `pattern P = <{{{sequences}}}>`"
        );
        self.source.error(span, "with both commas and spaces, this could list symbols or sequences", help)
    }

    /// The slot for these labels, which some symbol must have.
    pub(super) fn bundle(&self, labels: Vec<Label>, span: &Span) -> Result<Slot> {
        let alphabet = self.alphabet(span)?;
        let slot = Slot::bundle(alphabet, labels.clone());
        if !slot.symbols().is_empty() || labels.is_empty() {
            return Ok(slot);
        }
        let help = match labels.iter().find(|&&label| alphabet.having(label).is_empty()) {
            Some(label) => {
                let opposite = source::label(alphabet, label.feature.with(label.sign.opposite()));
                format!(
                    "a symbol that omits a feature has no label for it; `![{opposite}]` is every symbol without `{opposite}`"
                )
            }
            None => "a bundle asks for all its labels at once; for any of them write `{[+a] [+b]}`".to_owned(),
        };
        Err(self.source.error(span, format!("no symbol has the labels {}", source::slot(alphabet, &slot)), help))
    }

    pub(super) fn label(&self, label: &Spanned<tree::Label>) -> Result<Label> {
        let name = label.node.whole_name();
        let feature = self.feature(&name, &label.span)?;
        match label.node.mark {
            Mark::Bare => Ok(feature.with(Sign::Plus)),
            Mark::Signed(sign) => Ok(feature.with(sign)),
            Mark::Zero => Err(self.source.error(
                &label.span,
                format!("`0{name}` is the absence of a label, which a bundle cannot ask for"),
                format!(
                    "`![+{name}]` is every symbol without `+{name}`; a class can subtract: `[] - [+{name}] - [-{name}]`"
                ),
            )),
        }
    }

    pub(super) fn feature(&self, name: &str, span: &Span) -> Result<Feature> {
        let alphabet = self.alphabet(span)?;
        alphabet.feature(name).ok_or_else(|| {
            self.source.error(span, format!("there is no feature `{name}`"), self.advice_on_feature(name, alphabet))
        })
    }

    pub(super) fn value_named(&self, word: &str) -> Option<&Value> {
        self.names.get(&word.nfc().collect::<String>())
    }

    pub(super) fn symbol_or_class(&self, word: &str) -> Result<Slot> {
        let alphabet = self.context.alphabet()?;
        if let Some(symbol) = alphabet.symbol(word) {
            return Ok(Slot::symbol(alphabet, symbol));
        }
        match self.value_named(word) {
            Some(Value::Class(class)) => {
                class.alphabet().expect_same_symbols(alphabet)?;
                Ok(class.called(word, alphabet))
            }
            Some(other) if other.as_regular().is_some() => {
                Err(Error::new(format!("`{word}` is a pattern, and this place takes one symbol or class"))
                    .with_help(format!("a pattern stands by itself in another, as in `<# {word}>`, or in a rule")))
            }
            Some(other) => {
                Err(Error::new(format!("`{word}` is {}, and a slot needs a symbol or a class", other.kind()))
                    .with_help(format!("a class is declared as `class {word} = {{a b}}`")))
            }
            None => Err(self.unknown_symbol(word, alphabet)),
        }
    }
}
