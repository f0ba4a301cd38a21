//! Completing the path of a file.

use crate::value::Context;
use std::path::Path;

/// Where the last part of a typed path starts, and the names that could stand there. A folder's ends in `/`.
pub fn complete_path(typed: &str, context: &Context) -> (usize, Vec<String>) {
    let (parent, begun) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let folder = Path::new(".").join(&context.folder).join(parent);
    let mut names = context.storage.host().names_in(&folder);
    // Hidden files are offered only once their dot is typed.
    names.retain(|name| name.starts_with(begun) && (!name.starts_with('.') || !begun.is_empty()));
    for name in names.iter_mut().filter(|name| context.storage.is_folder(&folder.join(name))) {
        name.push('/');
    }
    names.sort_unstable();
    (parent.len(), names)
}
