//! The subject of a hover or a jump: the token at the cursor, and what it means at that point of the script.

use super::analysis::Analysis;
use super::summary::summary;
use super::topics;
use crate::alphabet::{Alphabet, Sign};
use crate::interpreter::Preview;
use crate::phrase::listed;
use crate::report::terminal;
use crate::syntax::tokens::{Kind, Lexer, Setting, Token};
use crate::syntax::{Source, unquoted, without_suffixes};
use crate::value::{Value, source};
use crate::{Place, builtins};
use serde::Serialize;
use std::path::PathBuf;
use unicode_normalization::UnicodeNormalization;

const HOVER_WIDTH: usize = 80;
/// A label's hover lists no more symbols than this.
const MOST_SYMBOLS: usize = 200;
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// A part of a description.
#[derive(Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Passage {
    Code(String),
    Prose(String),
}

pub struct Subject {
    pub token: Token,
    text: String,
    preview: Preview,
}

impl Subject {
    /// Between two tokens, a word comes before an operator, and then the one that starts at the cursor.
    /// `analyse` gives what is known before a byte of the source.
    pub fn at(source: &Source, cursor: usize, analyse: impl FnOnce(usize) -> Option<Analysis>) -> Option<Self> {
        let tokens = Lexer::default().read(&source.text);
        let touching = tokens.into_iter().filter(|token| (token.span.start..=token.span.end).contains(&cursor));
        let meaningful = touching.filter(|token| token.kind != Kind::Punctuation);
        let token = meaningful.min_by_key(|token| (token.kind == Kind::Operator, token.span.end == cursor))?;
        let text = source.slice(&token.span).nfc().collect();
        let preview = analyse(token.span.start)?.preview;
        let mut subject = Self { token, text, preview };
        // `C*` and `V1` are about `C` and `V`.
        if subject.is_in_slot() && !subject.is_hidden() && subject.preview.place_of(&subject.text).is_none() {
            subject.text.truncate(without_suffixes(&subject.text).len());
        }
        Some(subject)
    }

    fn is_in_slot(&self) -> bool {
        matches!(
            (self.token.kind, &self.token.setting),
            (Kind::Word, Setting::Slot | Setting::Rule) | (Kind::Label, Setting::Bundle)
        )
    }

    /// In a slot a symbol hides a name, and in a bundle a feature does.
    fn is_hidden(&self) -> bool {
        self.alphabet().is_some_and(|alphabet| match self.token.kind {
            Kind::Label => {
                alphabet.feature(self.text.trim_start_matches('+').trim_start_matches(MINUS_SIGNS)).is_some()
            }
            _ => alphabet.symbol(&self.text).is_some(),
        })
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.preview.session().context().alphabet.as_deref()
    }

    /// Where it was declared, if it is one of the user's names.
    pub fn declaration(&self) -> Option<&Place> {
        let is_name = self.token.kind == Kind::Name || self.is_in_slot() && !self.is_hidden();
        self.preview.place_of(&self.text).filter(|_| is_name)
    }

    /// The file that it leads to, if it is a text.
    pub fn file(&self) -> Option<PathBuf> {
        let context = self.preview.session().context();
        let path = context.folder.join(self.text.trim_matches('"'));
        let is_file = self.token.kind == Kind::Text && context.storage.is_file(&path);
        is_file.then(|| context.storage.identity(&path))
    }

    /// What a hover says of it, which may be nothing.
    pub fn description(&self) -> Vec<Passage> {
        if let Some(place) = self.declaration() {
            return vec![Passage::Code(match self.preview.value(&self.text) {
                Some(Value::Class(slot)) => terminal::class(slot, HOVER_WIDTH),
                Some(value) => format!("// {}\n{}", value.kind(), summary(value)),
                None => place.text.trim().to_owned(),
            })];
        }
        let from_alphabet = |describe: fn(&Alphabet, &str) -> Option<String>| {
            self.alphabet().and_then(|alphabet| describe(alphabet, &self.text)).map(Passage::Code).into_iter().collect()
        };
        match (self.token.kind, &self.token.setting) {
            (Kind::Word, Setting::Slot | Setting::Rule | Setting::Structure) => from_alphabet(labels_of_symbol),
            (Kind::Label, Setting::Bundle) => from_alphabet(symbols_with_label),
            (Kind::Name, _) if builtins::find(&self.text).is_some() => help_on(&self.text),
            (Kind::Keyword | Kind::Operator, _) => help_on(&self.text),
            _ => Vec::new(),
        }
    }
}

fn help_on(topic: &str) -> Vec<Passage> {
    let Some(help) = topics::find(topic) else { return Vec::new() };
    vec![Passage::Code(help.usage), Passage::Prose(help.text.to_owned()), Passage::Code(help.example.to_owned())]
}

fn labels_of_symbol(alphabet: &Alphabet, written: &str) -> Option<String> {
    let labels = alphabet.labels_of(alphabet.symbol(&unquoted(written))?);
    let mut row = vec![format!("{written}:")];
    row.extend(labels.iter().map(|&label| source::label(alphabet, label)));
    (!labels.is_empty()).then(|| terminal::wrapped(row.iter().map(String::as_str), HOVER_WIDTH, "  "))
}

fn symbols_with_label(alphabet: &Alphabet, written: &str) -> Option<String> {
    let sign = if written.starts_with(MINUS_SIGNS) { Sign::Minus } else { Sign::Plus };
    let name = unquoted(written.trim_start_matches('+').trim_start_matches(MINUS_SIGNS));
    let label = alphabet.feature(&name)?.with(sign);
    let symbols = alphabet.in_order(alphabet.having(label));
    let spellings = symbols.iter().map(|&symbol| alphabet.spelling(symbol));
    let row = format!("{written}: {}", listed(spellings, MOST_SYMBOLS));
    Some(terminal::wrapped(row.split(' '), HOVER_WIDTH, "  "))
}
