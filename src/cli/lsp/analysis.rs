//! What is known of a document up to the cursor, worked out within a time limit.

use super::address::path_of;
use super::document::Document;
use crate::Watch;
use crate::assist::Analysis;
use crate::host::Storage;
use crate::interpreter::Preview;
use std::sync::mpsc;
use std::time::Duration;

/// After this long no more values are worked out, and after as long again the answer is given up.
const PATIENCE: Duration = Duration::from_secs(2);

/// None if the answer was given up.
pub fn analyse(document: &Document, cursor: usize) -> Option<Analysis> {
    let watch = Watch::default();
    let path = path_of(&document.address).unwrap_or_default();
    let preview = Preview::new(&path, watch.clone(), Storage::default());
    let source = document.source.clone();
    let (sender, receiver) = mpsc::channel();
    let work = move || {
        let analysis = Analysis::up_to(cursor, &source, preview);
        // Nobody listens once the answer has been given up.
        let _ = sender.send(analysis);
    };
    std::thread::Builder::new().spawn(work).ok()?;
    receiver.recv_timeout(PATIENCE).ok().or_else(|| {
        watch.set_cancelled(true);
        receiver.recv_timeout(PATIENCE).ok()
    })
}
