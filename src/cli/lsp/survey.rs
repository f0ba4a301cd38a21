//! Reading a document that may be half written, within a time limit.

use super::document::Document;
use crate::host::Storage;
use crate::interpreter::Preview;
use crate::syntax::tokens::{Kind, Lexer, STATEMENT_WORDS};
use crate::syntax::tree::{Name, Statement};
use crate::syntax::{Source, Span, Spanned, is_name, parse};
use crate::{Error, Watch};
use std::sync::mpsc;
use std::time::Duration;

/// After this long no more values are worked out, and after as long again the answer is given up.
const PATIENCE: Duration = Duration::from_secs(2);
/// As much as the main thread has, on which the limit on nesting is safe.
const STACK: usize = 8 << 20;
/// The rest of a document is not read after this many syntax errors.
const MOST_ERRORS: usize = 20;

pub struct Survey {
    pub preview: Preview,
    pub syntax_errors: Vec<Error>,
}

enum Part {
    Read(Spanned<Statement>),
    /// A statement with a syntax error: its first word, and the name that it seems to declare.
    Broken {
        span: Span,
        keyword: String,
        name: Option<Name>,
    },
}

/// The document as it stands before the statement at `cursor`, or after it if the cursor is on the name that it declares.
pub fn survey(document: &Document, cursor: usize) -> Option<Survey> {
    let (watch, (sender, receiver)) = (Watch::default(), mpsc::channel());
    let (source, mut preview) =
        (document.source.clone(), Preview::new(&document.path(), watch.clone(), Storage::default()));
    let work = move || {
        let (parts, syntax_errors) = parts(&source);
        for part in &parts {
            let (span, name) = match part {
                Part::Read(statement) => (&statement.span, statement.node.declared()),
                Part::Broken { span, name, .. } => (span, name.as_ref()),
            };
            if span.end >= cursor && !name.is_some_and(|name| (name.span.start..=name.span.end).contains(&cursor)) {
                break;
            }
            match part {
                Part::Read(statement) => preview.visit(statement, &source),
                Part::Broken { keyword, .. } => preview.skip(keyword, name, &source),
            }
        }
        // Nobody listens once the answer has been given up.
        let _ = sender.send(Survey { preview, syntax_errors });
    };
    std::thread::Builder::new().stack_size(STACK).spawn(work).ok()?;
    receiver.recv_timeout(PATIENCE).ok().or_else(|| {
        watch.set_cancelled(true);
        receiver.recv_timeout(PATIENCE).ok()
    })
}

/// The statements in order. Each one with a syntax error is blanked out, so that the others keep their places.
fn parts(source: &Source) -> (Vec<Part>, Vec<Error>) {
    let (mut rest, mut parts, mut errors) = (source.clone(), Vec::new(), Vec::new());
    while errors.len() < MOST_ERRORS {
        let error = match parse(&rest) {
            Ok(statements) => {
                parts.extend(statements.into_iter().map(Part::Read));
                break;
            }
            Err(error) => error,
        };
        let span = broken_lines(&rest, error.places().first().map_or(0, |place| place.line - 1));
        errors.push(error);
        if rest.slice(&span).trim().is_empty() {
            break;
        }
        parts.push(broken(source, span.clone()));
        let blank: String = rest.slice(&span).bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        rest.text.replace_range(span, &blank);
    }
    parts.sort_by_key(|part| match part {
        Part::Read(Spanned { span, .. }) | Part::Broken { span, .. } => span.start,
    });
    (parts, errors)
}

/// The lines to blame for an error on this one: from where the script was last whole, up to the next line that
/// surely starts a statement. An open bracket may show only many lines later.
fn broken_lines(source: &Source, line: usize) -> Span {
    let (mut lexer, mut starts, mut offset) = (Lexer::default(), Vec::new(), 0);
    for text in source.text.split_inclusive('\n').take(line + 1) {
        starts.extend((!lexer.is_inside_brackets() && !text.trim().is_empty()).then_some(offset));
        lexer.read(text);
        offset += text.len();
    }
    let start = starts.into_iter().rfind(|&end| parse(&Source::new("", &source.text[..end])).is_ok()).unwrap_or(0);
    let goes_on = |text: &str| !text.split_whitespace().next().is_some_and(|word| STATEMENT_WORDS.contains(&word));
    let lines = source.text[start..].split_inclusive('\n').enumerate();
    start
        ..start
            + lines.take_while(|(index, text)| *index == 0 || goes_on(text)).map(|(_, text)| text.len()).sum::<usize>()
}

fn broken(source: &Source, span: Span) -> Part {
    let text = source.slice(&span);
    let mut tokens = Lexer::default().read(text).into_iter().filter(|token| token.kind != Kind::Comment);
    let keyword = tokens.next().map_or("", |token| &text[token.span]);
    let declares = STATEMENT_WORDS.contains(&keyword) && !matches!(keyword, "use" | "check" | "assert" | "import");
    let name = tokens.next().filter(|token| declares && is_name(&text[token.span.clone()])).map(|token| Name {
        node: unicode_normalization::UnicodeNormalization::nfc(&text[token.span.clone()]).collect(),
        span: span.start + token.span.start..span.start + token.span.end,
    });
    Part::Broken { span, keyword: keyword.to_owned(), name }
}
