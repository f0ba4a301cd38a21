//! What the editor asks while the user types. The page counts in units of UTF-16, and the language in bytes.

use crate::Project;
use cnpl::assist::{self, Analysis, Subject, escapes};
use cnpl::interpreter::Preview;
use cnpl::syntax::tokens::Lexer;
use cnpl::syntax::{Source, format};
use cnpl::{Error, Watch, builtins};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

/// The editor's work gets this share of the limits, since there is no clock to stop it by.
const SHARE_OF_LIMITS: f64 = 0.05;

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

fn byte_at(text: &str, cursor: usize) -> usize {
    let mut passed = 0;
    let is_past = |letter: char| {
        passed += letter.len_utf16();
        passed > cursor
    };
    text.find(is_past).unwrap_or(text.len())
}

fn fault(error: &Error) -> Option<Json> {
    let place = error.places().last()?;
    let column = |byte: usize| units(place.text.get(..byte).unwrap_or(&place.text));
    let message = assist::fault_message(error);
    Some(
        json!({ "line": place.line, "from": column(place.bytes.start), "to": column(place.bytes.end), "message": message }),
    )
}

impl Project {
    fn source(&self, text: &str) -> Source {
        Source::new(&self.script.to_string_lossy(), text)
    }

    fn analysis(&self, source: &Source, cursor: usize) -> Analysis {
        let preview = Preview::new(&self.script, Watch::default().scaled(SHARE_OF_LIMITS), self.storage());
        Analysis::up_to(cursor, source, preview)
    }
}

#[wasm_bindgen]
impl Project {
    pub fn faults(&self, text: &str) -> String {
        self.analysis(&self.source(text), usize::MAX).faults().filter_map(fault).collect::<Json>().to_string()
    }

    pub fn completions(&self, text: &str, cursor: usize) -> String {
        let cursor = byte_at(text, cursor);
        let preview = self.analysis(&self.source(text), cursor).preview;
        let found = assist::complete(Lexer::default(), &text[..cursor], preview.session());
        let options = found.candidates.iter().map(|candidate| {
            let builtin = builtins::find(&candidate.label).filter(|_| candidate.sort == assist::Sort::Builtin);
            let typed = builtin.map_or(candidate.text.as_str(), |builtin| builtin.name);
            let info = builtin.map(|builtin| format!("{}\n{}", builtin.usage(), builtin.help));
            json!({ "label": candidate.label, "apply": typed, "info": info })
        });
        json!({ "from": units(&text[..found.start]), "options": options.collect::<Json>() }).to_string()
    }

    /// The passages of help on what is at the cursor.
    pub fn help(&self, text: &str, cursor: usize) -> String {
        let source = self.source(text);
        let subject = Subject::at(&source, byte_at(text, cursor), |start| Some(self.analysis(&source, start)));
        json!(subject.map(|subject| subject.description()).unwrap_or_default()).to_string()
    }

    /// The script laid out as `cnpl fmt` would, unless it has a syntax error.
    pub fn formatted(&self, text: &str) -> Option<String> {
        format(&self.source(text)).ok()
    }
}

/// The start, end and role of each stretch that gets a colour.
#[wasm_bindgen]
pub fn highlights(text: &str) -> String {
    let mut bytes_passed = 0;
    let mut units_passed = 0;
    let mut units_at = |byte: usize| {
        units_passed += units(&text[bytes_passed..byte]);
        bytes_passed = byte;
        units_passed
    };
    let stretches = assist::highlights(Lexer::default(), text).into_iter();
    stretches.map(|(span, role)| json!([units_at(span.start), units_at(span.end), role])).collect::<Json>().to_string()
}

/// Each sign that can be typed by name, after its name.
#[wasm_bindgen]
pub fn signs() -> String {
    json!(escapes::all().collect::<Vec<_>>()).to_string()
}
