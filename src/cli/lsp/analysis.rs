//! What is known of a document up to the cursor, worked out within a time limit.

use super::address::path_of;
use super::document::Document;
use super::recovery::{Part, parts};
use crate::host::Storage;
use crate::interpreter::Preview;
use crate::syntax::Source;
use crate::watch::with_room_to_nest;
use crate::{Error, Watch};
use std::sync::mpsc;
use std::time::Duration;

/// After this long no more values are worked out, and after as long again the answer is given up.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Analysis {
    /// The names, values and faults before the cursor.
    pub preview: Preview,
    /// Those of the whole document.
    pub syntax_errors: Vec<Error>,
}

/// None if the answer was given up.
pub fn analyse(document: &Document, cursor: usize) -> Option<Analysis> {
    let watch = Watch::default();
    let path = path_of(&document.address).unwrap_or_default();
    let preview = Preview::new(&path, watch.clone(), Storage::default());
    let source = document.source.clone();
    let (sender, receiver) = mpsc::channel();
    let work = move || {
        let analysis = with_room_to_nest(|| read_up_to(cursor, &source, preview));
        // Nobody listens once the answer has been given up.
        let _ = sender.send(analysis);
    };
    std::thread::Builder::new().spawn(work).ok()?;
    receiver.recv_timeout(PATIENCE).ok().or_else(|| {
        watch.set_cancelled(true);
        receiver.recv_timeout(PATIENCE).ok()
    })
}

/// Stops before the statement at the cursor, or after it if the cursor is on the name that it declares.
fn read_up_to(cursor: usize, source: &Source, mut preview: Preview) -> Analysis {
    let (parts, syntax_errors) = parts(source);
    for part in &parts {
        let is_on_its_name = part.declared().is_some_and(|name| (name.span.start..=name.span.end).contains(&cursor));
        if part.span().end >= cursor && !is_on_its_name {
            break;
        }
        match part {
            Part::Parsed(statement) => preview.visit(statement, source),
            Part::Broken { keyword, name, .. } => preview.skip(keyword, name.as_ref(), source),
        }
    }
    Analysis { preview, syntax_errors }
}
