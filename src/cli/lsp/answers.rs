//! What the server says about a document.

use super::document::{Document, range_of};
use super::survey::survey;
use crate::alphabet::{Alphabet, Sign};
use crate::assist::{Completions, Sort, complete, summary, topics};
use crate::interpreter::Preview;
use crate::phrase::listed;
use crate::report::terminal;
use crate::syntax::tokens::{Kind, Lexer, Setting, Token};
use crate::syntax::{Span, format, unquoted};
use crate::value::{Value, source};
use crate::{Error, builtins};
use serde_json::{Value as Json, json};
use unicode_normalization::UnicodeNormalization;

const HOVER_WIDTH: usize = 80;
const MOST_SYMBOLS: usize = 200;

pub fn errors(document: &Document) -> Vec<Json> {
    let Some(survey) = survey(document, usize::MAX) else { return Vec::new() };
    let diagnostic = |error: &Error| {
        let here = error.places().last()?;
        // A fault in another file says where it is.
        let message = if error.places().len() > 1 { error.to_string() } else { error.message().to_owned() };
        let message = error.help().map_or_else(|| message.clone(), |help| format!("{message}\nhelp: {help}"));
        Some(json!({ "range": range_of(here), "severity": 1, "source": "cnpl", "message": message }))
    };
    survey.syntax_errors.iter().chain(survey.preview.faults()).filter_map(diagnostic).collect()
}

pub fn formatting(document: &Document) -> Option<Json> {
    let text = format(&document.source).ok()?;
    let edit = json!({ "range": document.range(&(0..document.source.text.len())), "newText": text });
    Some(if text == document.source.text { json!([]) } else { json!([edit]) })
}

pub fn completion(document: &Document, cursor: usize) -> Option<Json> {
    let preview = survey(document, cursor)?.preview;
    let text = &document.source.text;
    let Completions { start, candidates } = complete(Lexer::default(), &text[..cursor], preview.session());
    let range = document.range(&(start..cursor));
    let items = candidates.into_iter().map(|candidate| {
        let builtin = builtins::find(&candidate.label).filter(|_| candidate.sort == Sort::Builtin);
        // Editors close brackets themselves, when the user opens them.
        let new_text = builtin.map_or(candidate.text.as_str(), |builtin| builtin.name);
        json!({
            "label": candidate.label,
            "kind": item_kind(candidate.sort),
            "detail": builtin.map(|builtin| builtin.usage()),
            "documentation": builtin.map(|builtin| builtin.help),
            "textEdit": { "range": range, "newText": new_text },
        })
    });
    Some(json!({ "isIncomplete": true, "items": items.collect::<Vec<_>>() }))
}

/// The protocol's `CompletionItemKind`.
fn item_kind(sort: Sort) -> u8 {
    match sort {
        Sort::Escape => 1,
        Sort::Builtin => 3,
        Sort::Name => 6,
        Sort::Option => 10,
        Sort::Keyword => 14,
        Sort::File => 17,
        Sort::Label => 20,
        Sort::Symbol => 21,
    }
}

/// The token under the cursor, or else the word that ends there, with the script as it stands at that point.
struct Subject {
    token: Token,
    word: String,
    preview: Preview,
}

impl Subject {
    fn at(document: &Document, cursor: usize) -> Option<Self> {
        let tokens = Lexer::default().read(&document.source.text);
        let touches = |Span { start, end }: &Span| (*start..=*end).contains(&cursor);
        let near = tokens.into_iter().filter(|token| token.kind != Kind::Punctuation && touches(&token.span));
        let token = near.min_by_key(|token| (token.kind == Kind::Operator, token.span.end == cursor))?;
        let word = document.source.slice(&token.span).nfc().collect();
        Some(Self { word, preview: survey(document, token.span.start)?.preview, token })
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.preview.session().context().alphabet.as_deref()
    }

    /// In a slot, a symbol hides a name.
    fn is_users_name(&self) -> bool {
        let is_slot = self.token.kind == Kind::Word && matches!(self.token.setting, Setting::Slot | Setting::Rule);
        let is_symbol = self.alphabet().is_some_and(|alphabet| alphabet.symbol(&self.word).is_some());
        (self.token.kind == Kind::Name || is_slot && !is_symbol) && self.preview.place_of(&self.word).is_some()
    }

    fn description(&self) -> Option<String> {
        let word = self.word.as_str();
        match self.token.kind {
            _ if self.is_users_name() => Some(code(&match self.preview.value(word) {
                Some(Value::Class(slot)) => terminal::class(slot, HOVER_WIDTH),
                Some(value) => format!("// {}\n{}", value.kind(), summary(value)),
                None => self.preview.place_of(word)?.text.trim().to_owned(),
            })),
            Kind::Word if matches!(self.token.setting, Setting::Slot | Setting::Rule | Setting::Structure) => {
                symbol(self.alphabet()?, word).map(|row| code(&row))
            }
            Kind::Label if self.token.setting == Setting::Bundle => {
                label(self.alphabet()?, word).map(|list| code(&list))
            }
            Kind::Name | Kind::Keyword | Kind::Operator => {
                let is_call = self.token.kind == Kind::Name && builtins::find(word).is_some();
                let help = topics::find(word).filter(|_| is_call || self.token.kind != Kind::Name)?;
                Some(format!("{}\n\n{}\n\n{}", code(&help.usage), help.text, code(help.example)))
            }
            _ => None,
        }
    }
}

/// Source in Markdown. Its fence is longer than any run of backticks inside, so it stays text.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}cnpl\n{text}\n{fence}")
}

fn symbol(alphabet: &Alphabet, word: &str) -> Option<String> {
    let labels = alphabet.labels_of(alphabet.symbol(&unquoted(word))?);
    let labels: Vec<String> = labels.iter().map(|&label| source::label(alphabet, label)).collect();
    let head = format!("{word}:");
    let row = std::iter::once(&head).chain(&labels).map(String::as_str);
    (!labels.is_empty()).then(|| terminal::wrapped(row, HOVER_WIDTH, "  "))
}

fn label(alphabet: &Alphabet, word: &str) -> Option<String> {
    let sign = if word.starts_with(['-', '−', '–']) { Sign::Minus } else { Sign::Plus };
    let feature = alphabet.feature(&unquoted(word.trim_start_matches(['+', '-', '−', '–'])))?;
    let symbols = alphabet.in_order(alphabet.having(feature.with(sign)));
    let list = format!("{word}: {}", listed(symbols.iter().map(|&each| alphabet.spelling(each)), MOST_SYMBOLS));
    Some(terminal::wrapped(list.split(' '), HOVER_WIDTH, "  "))
}

pub fn hover(document: &Document, cursor: usize) -> Option<Json> {
    let subject = Subject::at(document, cursor)?;
    let contents = json!({ "kind": "markdown", "value": subject.description()? });
    Some(json!({ "contents": contents, "range": document.range(&subject.token.span) }))
}

pub fn definition(document: &Document, cursor: usize) -> Option<Json> {
    let subject = Subject::at(document, cursor)?;
    if subject.token.kind == Kind::Text {
        let file = subject.preview.session().context().folder.join(subject.word.trim_matches('"'));
        let file = file.canonicalize().ok().filter(|file| file.is_file())?;
        let start = crate::Place { file: file.to_string_lossy().into(), line: 1, text: String::new(), bytes: 0..0 };
        return Some(json!({ "uri": document.address_of(&start), "range": range_of(&start) }));
    }
    let place = subject.preview.place_of(&subject.word).filter(|_| subject.is_users_name())?;
    Some(json!({ "uri": document.address_of(place), "range": range_of(place) }))
}
