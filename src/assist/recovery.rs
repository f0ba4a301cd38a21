//! Parsing past syntax errors. The grammar stops at the first, so the lines of that statement are overwritten with
//! spaces and the text is parsed again. The other statements keep their places.

use crate::Error;
use crate::syntax::tokens::{Kind, Lexer, STATEMENT_WORDS};
use crate::syntax::tree::{Name, Statement};
use crate::syntax::{Source, Span, Spanned, is_name, parse};
use unicode_normalization::UnicodeNormalization;

/// The rest of a document is not read after this many syntax errors.
const MOST_ERRORS: usize = 20;

/// A statement, or the lines that were meant as one.
pub enum Part {
    Parsed(Spanned<Statement>),
    /// `keyword` is its first word, and `name` what it seems to declare.
    Broken {
        span: Span,
        keyword: String,
        name: Option<Name>,
    },
}

impl Part {
    pub fn span(&self) -> &Span {
        match self {
            Self::Parsed(Spanned { span, .. }) | Self::Broken { span, .. } => span,
        }
    }

    pub fn declared(&self) -> Option<&Name> {
        match self {
            Self::Parsed(statement) => statement.node.declared(),
            Self::Broken { name, .. } => name.as_ref(),
        }
    }

    fn broken(source: &Source, span: Span) -> Self {
        let text = source.slice(&span);
        let tokens = Lexer::default().read(text);
        let mut words = tokens.into_iter().filter(|token| token.kind != Kind::Comment).map(|token| token.span);
        let keyword = words.next().map_or("", |word| &text[word]);
        let declares = STATEMENT_WORDS.contains(&keyword) && !matches!(keyword, "use" | "check" | "assert" | "import");
        let name = words.next().filter(|word| declares && is_name(&text[word.clone()]));
        let name = name.map(|word| Name {
            span: span.start + word.start..span.start + word.end,
            node: text[word].nfc().collect(),
        });
        Self::Broken { span, keyword: keyword.to_owned(), name }
    }
}

/// The parts of a script in order, and its syntax errors.
pub fn parts(source: &Source) -> (Vec<Part>, Vec<Error>) {
    let mut remaining = source.clone();
    let mut parts = Vec::new();
    let mut errors = Vec::new();
    while errors.len() < MOST_ERRORS {
        let error = match parse(&remaining) {
            Ok(statements) => {
                parts.extend(statements.into_iter().map(Part::Parsed));
                break;
            }
            Err(error) => error,
        };
        let line = error.places().first().map_or(1, |place| place.line);
        errors.push(error);
        let start = broken_start(&remaining.text, line);
        let span = start..start + broken_length(&remaining.text[start..]);
        let broken = remaining.slice(&span);
        if broken.trim().is_empty() {
            break;
        }
        let spaces: String = broken.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        remaining.text.replace_range(span.clone(), &spaces);
        parts.push(Part::broken(source, span));
    }
    parts.sort_by_key(|part| part.span().start);
    (parts, errors)
}

/// Where the script was last whole before an error on this line. An open bracket may show only many lines later.
fn broken_start(text: &str, line: usize) -> usize {
    let mut lexer = Lexer::default();
    let mut candidates = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive('\n').take(line) {
        if !lexer.is_inside_brackets() && !line.trim().is_empty() {
            candidates.push(offset);
        }
        lexer.read(line);
        offset += line.len();
    }
    let is_whole_before = |&offset: &usize| parse(&Source::new("", &text[..offset])).is_ok();
    candidates.into_iter().rfind(is_whole_before).unwrap_or(0)
}

/// A broken statement reaches to the next line that surely starts another.
fn broken_length(text: &str) -> usize {
    let starts_statement =
        |line: &str| line.split_whitespace().next().is_some_and(|word| STATEMENT_WORDS.contains(&word));
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let later: usize = lines.take_while(|line| !starts_statement(line)).map(str::len).sum();
    first.len() + later
}
