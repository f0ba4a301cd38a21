//! Running a script, and telling the page of each result as it comes.

use crate::Project;
use cnpl::interpreter::Session;
use cnpl::report::{diagnostic, inline, outcome};
use cnpl::syntax::Source;
use cnpl::value::{Context, Outcome};
use cnpl::watch::Listener;
use cnpl::{Place, Result, Watch};
use serde_json::{Value as Json, json};
use std::path::Path;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = tellPage)]
    fn tell_page(event: &str);
}

fn tell(event: &Json) {
    tell_page(&event.to_string());
}

struct Page;

impl Listener for Page {
    fn note(&self, text: &str) {
        tell(&json!({ "kind": "note", "text": format!("note: {text}") }));
    }
}

fn show(result: &Outcome, place: &Place, context: &Context) -> Result<()> {
    let text = outcome::text(result, Some(place));
    let html = inline::of_outcome(result, place, context)?;
    tell(&json!({ "kind": "result", "text": text, "html": html, "line": place.line, "failed": result.is_failure() }));
    Ok(())
}

#[wasm_bindgen]
impl Project {
    /// Runs the script, and gives the paths of the files that it saved.
    pub fn run(&self, text: &str) -> Vec<String> {
        let storage = self.storage();
        let mut session = Session::with_storage(Watch::default().telling(Arc::new(Page)), storage.clone());
        let source = Source::new(&self.script.to_string_lossy(), text);
        let folder = self.script.parent().unwrap_or(Path::new(""));
        // A value that is drawn brings its own alphabet.
        let drawing = Context::default();
        if let Err(error) = session.run(&source, folder, &mut |result, place| show(&result, place, &drawing)) {
            let line = error.places().last().map(|place| place.line);
            tell(&json!({ "kind": "error", "text": diagnostic::text(&error, false), "line": line }));
        }
        storage.saved_files().iter().map(|path| path.to_string_lossy().into_owned()).collect()
    }
}
