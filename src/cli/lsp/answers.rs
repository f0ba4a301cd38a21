//! What the server says about a document. A cursor is a byte of its text.

use super::address::address_of;
use super::analysis::analyse;
use super::document::{Document, range_of};
use crate::assist::{Completions, Passage, Sort, Subject, complete, fault_message};
use crate::syntax::format;
use crate::syntax::tokens::Lexer;
use crate::{Error, builtins};
use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, Diagnostic, DiagnosticSeverity, Hover, Location, MarkupContent,
    MarkupKind, Range, TextEdit,
};

pub fn errors(document: &Document) -> Vec<Diagnostic> {
    let Some(analysis) = analyse(document, usize::MAX) else { return Vec::new() };
    analysis.faults().filter_map(diagnostic).collect()
}

fn diagnostic(error: &Error) -> Option<Diagnostic> {
    let place_in_document = error.places().last()?;
    Some(Diagnostic {
        range: range_of(place_in_document),
        severity: Some(DiagnosticSeverity::Error),
        source: Some("cnpl".to_owned()),
        message: fault_message(error).into(),
        ..Default::default()
    })
}

pub fn formatting(document: &Document) -> Option<Vec<TextEdit>> {
    let new_text = format(&document.source).ok()?;
    if new_text == document.source.text {
        return Some(Vec::new());
    }
    let range = document.range(&(0..document.source.text.len()));
    Some(vec![TextEdit { range, new_text }])
}

pub fn completion(document: &Document, cursor: usize) -> Option<CompletionList> {
    let preview = analyse(document, cursor)?.preview;
    let typed = &document.source.text[..cursor];
    let Completions { start, candidates } = complete(Lexer::default(), typed, preview.session());
    let range = document.range(&(start..cursor));
    let items = candidates.into_iter().map(|candidate| {
        let builtin = builtins::find(&candidate.label).filter(|_| candidate.sort == Sort::Builtin);
        // Editors close brackets themselves, when the user opens them.
        let new_text = builtin.map_or(candidate.text, |builtin| builtin.name.to_owned());
        CompletionItem {
            label: candidate.label,
            kind: Some(item_kind(candidate.sort)),
            detail: builtin.map(|builtin| builtin.usage()),
            documentation: builtin.map(|builtin| builtin.help.to_owned().into()),
            text_edit: Some(TextEdit { range, new_text }.into()),
            ..Default::default()
        }
    });
    Some(CompletionList { is_incomplete: true, items: items.collect(), ..Default::default() })
}

fn item_kind(sort: Sort) -> CompletionItemKind {
    match sort {
        Sort::Escape => CompletionItemKind::Text,
        Sort::Builtin => CompletionItemKind::Function,
        Sort::Name => CompletionItemKind::Variable,
        Sort::Option => CompletionItemKind::Property,
        Sort::Keyword => CompletionItemKind::Keyword,
        Sort::File => CompletionItemKind::File,
        Sort::Label => CompletionItemKind::EnumMember,
        Sort::Symbol => CompletionItemKind::Constant,
    }
}

pub fn hover(document: &Document, cursor: usize) -> Option<Hover> {
    let subject = subject_at(document, cursor)?;
    let passages: Vec<String> = subject.description().into_iter().map(markdown).collect();
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: passages.join("\n\n") };
    (!passages.is_empty())
        .then(|| Hover { contents: contents.into(), range: Some(document.range(&subject.token.span)) })
}

fn subject_at(document: &Document, cursor: usize) -> Option<Subject> {
    Subject::at(&document.source, cursor, |start| analyse(document, start))
}

fn markdown(passage: Passage) -> String {
    match passage {
        Passage::Prose(text) => text,
        // The fence is longer than any run of backticks inside, so the code stays text.
        Passage::Code(text) => {
            let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            format!("{fence}cnpl\n{text}\n{fence}")
        }
    }
}

pub fn definition(document: &Document, cursor: usize) -> Option<Location> {
    let subject = subject_at(document, cursor)?;
    match subject.file() {
        Some(file) => Some(Location { uri: address_of(&file)?, range: Range::default() }),
        None => document.location_of(subject.declaration()?),
    }
}
