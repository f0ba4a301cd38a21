//! The open documents, and what each message of the protocol does with them.

use super::answers;
use super::document::Document;
use gen_lsp_types::{
    CompletionOptions, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DocumentFormattingParams, InitializeResult, LspNotificationMethod, LspRequestMethod, PositionEncodingKind,
    PublishDiagnosticsParams, ServerCapabilities, ServerInfo, TextDocumentContentChangeEvent,
    TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The signs after which an editor asks for completions by itself.
const COMPLETION_TRIGGERS: [&str; 6] = ["[", "+", "-", "\\", "\"", "/"];

#[derive(Default)]
pub struct Server {
    documents: BTreeMap<Uri, Document>,
    /// The documents whose errors have yet to be sent.
    stale: BTreeSet<Uri>,
    phase: Phase,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Uninitialized,
    Serving,
    ShutDown,
}

impl Server {
    pub fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    pub fn has_errors_to_publish(&self) -> bool {
        !self.stale.is_empty()
    }

    pub fn answer(&mut self, request: Request) -> Response {
        let id = request.id.clone();
        let refusal = |code: ErrorCode, why: &str| {
            Response::new_err(request.id.clone(), code as i32, format!("{}: {why}", request.method))
        };
        let response = match (request.method.as_str().into(), self.phase) {
            (LspRequestMethod::Initialize, _) => {
                self.phase = Phase::Serving;
                Ok(Response::new_ok(id, introduction()))
            }
            (_, Phase::Uninitialized) => Ok(refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first")),
            (_, Phase::ShutDown) => Ok(refusal(ErrorCode::InvalidRequest, "the server has been shut down")),
            (LspRequestMethod::Shutdown, _) => {
                self.phase = Phase::ShutDown;
                Ok(Response::new_ok(id, ()))
            }
            (LspRequestMethod::TextDocumentHover, _) => self.at_cursor(id, &request, answers::hover),
            (LspRequestMethod::TextDocumentDefinition, _) => self.at_cursor(id, &request, answers::definition),
            (LspRequestMethod::TextDocumentCompletion, _) => self.at_cursor(id, &request, answers::completion),
            (LspRequestMethod::TextDocumentFormatting, _) => self.formatting(id, &request),
            _ => Ok(refusal(ErrorCode::MethodNotFound, "cnpl does not offer this")),
        };
        response.unwrap_or_else(|error| refusal(ErrorCode::InvalidParams, &error.to_string()))
    }

    /// Answers a request about one place in a document.
    fn at_cursor<T: Serialize>(
        &self,
        id: RequestId,
        request: &Request,
        answer: fn(&Document, usize) -> Option<T>,
    ) -> serde_json::Result<Response> {
        let asked = TextDocumentPositionParams::deserialize(&request.params)?;
        let document = self.documents.get(&asked.text_document.uri);
        let result = document.and_then(|document| answer(document, document.offset(asked.position)));
        Ok(Response::new_ok(id, result))
    }

    fn formatting(&self, id: RequestId, request: &Request) -> serde_json::Result<Response> {
        let asked = DocumentFormattingParams::deserialize(&request.params)?;
        let document = self.documents.get(&asked.text_document.uri);
        Ok(Response::new_ok(id, document.and_then(answers::formatting)))
    }

    pub fn notice(&mut self, Notification { method, params }: &Notification) -> serde_json::Result<()> {
        match method.as_str().into() {
            LspNotificationMethod::TextDocumentDidOpen => {
                let opened = DidOpenTextDocumentParams::deserialize(params)?.text_document;
                self.store(Document::new(opened.uri, &opened.text, opened.version));
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let mut changed = DidChangeTextDocumentParams::deserialize(params)?;
                // The server asks for whole texts, so the last change is all that counts.
                if let Some(TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole)) =
                    changed.content_changes.pop()
                {
                    let address = changed.text_document.text_document_identifier.uri;
                    self.store(Document::new(address, &whole.text, changed.text_document.version));
                }
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let address = DidCloseTextDocumentParams::deserialize(params)?.text_document.uri;
                self.documents.remove(&address);
                self.stale.insert(address);
            }
            // Any other document may import the one that was saved.
            LspNotificationMethod::TextDocumentDidSave => self.stale.extend(self.documents.keys().cloned()),
            _ => {}
        }
        Ok(())
    }

    fn store(&mut self, document: Document) {
        self.stale.insert(document.address.clone());
        self.documents.insert(document.address.clone(), document);
    }

    /// A message for each stale document. One that has been closed has no errors.
    pub fn publish_errors(&mut self) -> Vec<Message> {
        let stale = std::mem::take(&mut self.stale);
        let publish = |uri: Uri| {
            let document = self.documents.get(&uri);
            let version = document.map(|document| document.version);
            let diagnostics = document.map(answers::errors).unwrap_or_default();
            let method = LspNotificationMethod::TextDocumentPublishDiagnostics;
            Notification::new(method.into(), PublishDiagnosticsParams { uri, version, diagnostics }).into()
        };
        stale.into_iter().map(publish).collect()
    }
}

/// The server's name, and what it offers.
fn introduction() -> InitializeResult {
    let synchronization = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Full),
        save: Some(true.into()),
        ..Default::default()
    };
    let triggers = COMPLETION_TRIGGERS.map(str::to_owned).into();
    let capabilities = ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(synchronization.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: Some(triggers), ..Default::default() }),
        ..Default::default()
    };
    let name = ServerInfo { name: "cnpl".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(name) }
}
