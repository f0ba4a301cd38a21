//! The subject of a hover or a jump: the token at the cursor, and what it means at that point of the script.

use super::analysis::analyse;
use super::document::Document;
use crate::alphabet::{Alphabet, Sign};
use crate::assist::{summary, topics};
use crate::interpreter::Preview;
use crate::phrase::listed;
use crate::report::terminal;
use crate::syntax::tokens::{Kind, Lexer, Setting, Token};
use crate::syntax::unquoted;
use crate::value::{Value, source};
use crate::{Place, builtins};
use std::path::PathBuf;
use unicode_normalization::UnicodeNormalization;

const HOVER_WIDTH: usize = 80;
/// A label's hover lists no more symbols than this.
const MOST_SYMBOLS: usize = 200;
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

pub struct Subject {
    pub token: Token,
    text: String,
    preview: Preview,
}

impl Subject {
    /// Between two tokens, a word comes before an operator, and then the one that starts at the cursor.
    pub fn at(document: &Document, cursor: usize) -> Option<Self> {
        let tokens = Lexer::default().read(&document.source.text);
        let touching = tokens.into_iter().filter(|token| (token.span.start..=token.span.end).contains(&cursor));
        let meaningful = touching.filter(|token| token.kind != Kind::Punctuation);
        let token = meaningful.min_by_key(|token| (token.kind == Kind::Operator, token.span.end == cursor))?;
        let text = document.source.slice(&token.span).nfc().collect();
        let preview = analyse(document, token.span.start)?.preview;
        Some(Self { token, text, preview })
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.preview.session().context().alphabet.as_deref()
    }

    /// Where it was declared, if it is one of the user's names. In a slot, a symbol hides a name.
    pub fn declaration(&self) -> Option<&Place> {
        let is_slot = self.token.kind == Kind::Word && matches!(self.token.setting, Setting::Slot | Setting::Rule);
        let is_symbol = self.alphabet().is_some_and(|alphabet| alphabet.symbol(&self.text).is_some());
        let is_name = self.token.kind == Kind::Name || is_slot && !is_symbol;
        self.preview.place_of(&self.text).filter(|_| is_name)
    }

    /// The file that it leads to, if it is a text.
    pub fn file(&self) -> Option<PathBuf> {
        let context = self.preview.session().context();
        let path = context.folder.join(self.text.trim_matches('"'));
        let is_file = self.token.kind == Kind::Text && context.storage.is_file(&path);
        is_file.then(|| context.storage.identity(&path))
    }

    /// What a hover says of it, in Markdown.
    pub fn description(&self) -> Option<String> {
        if let Some(place) = self.declaration() {
            return Some(code(&match self.preview.value(&self.text) {
                Some(Value::Class(slot)) => terminal::class(slot, HOVER_WIDTH),
                Some(value) => format!("// {}\n{}", value.kind(), summary(value)),
                None => place.text.trim().to_owned(),
            }));
        }
        match (self.token.kind, &self.token.setting) {
            (Kind::Word, Setting::Slot | Setting::Rule | Setting::Structure) => {
                labels_of_symbol(self.alphabet()?, &self.text)
            }
            (Kind::Label, Setting::Bundle) => symbols_with_label(self.alphabet()?, &self.text),
            (Kind::Name, _) => help_on(builtins::find(&self.text)?.name),
            (Kind::Keyword | Kind::Operator, _) => help_on(&self.text),
            _ => None,
        }
    }
}

/// Source in Markdown. Its fence is longer than any run of backticks inside, so it stays text.
fn code(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}cnpl\n{text}\n{fence}")
}

fn help_on(topic: &str) -> Option<String> {
    let help = topics::find(topic)?;
    Some(format!("{}\n\n{}\n\n{}", code(&help.usage), help.text, code(help.example)))
}

fn labels_of_symbol(alphabet: &Alphabet, written: &str) -> Option<String> {
    let labels = alphabet.labels_of(alphabet.symbol(&unquoted(written))?);
    let mut row = vec![format!("{written}:")];
    row.extend(labels.iter().map(|&label| source::label(alphabet, label)));
    (!labels.is_empty()).then(|| code(&terminal::wrapped(row.iter().map(String::as_str), HOVER_WIDTH, "  ")))
}

fn symbols_with_label(alphabet: &Alphabet, written: &str) -> Option<String> {
    let sign = if written.starts_with(MINUS_SIGNS) { Sign::Minus } else { Sign::Plus };
    let name = unquoted(written.trim_start_matches('+').trim_start_matches(MINUS_SIGNS));
    let label = alphabet.feature(&name)?.with(sign);
    let symbols = alphabet.in_order(alphabet.having(label));
    let spellings = symbols.iter().map(|&symbol| alphabet.spelling(symbol));
    let row = format!("{written}: {}", listed(spellings, MOST_SYMBOLS));
    Some(code(&terminal::wrapped(row.split(' '), HOVER_WIDTH, "  ")))
}
