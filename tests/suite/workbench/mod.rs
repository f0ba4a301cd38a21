//! The REPL, the formatter, the language server and the shell's helpers.

mod format;
#[cfg(unix)]
mod prompt;
mod repl;
mod server;
mod shell;
#[cfg(unix)]
mod terminal;
mod tokens;

use crate::command::folder_with;
use tempfile::TempDir;

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Every script in a folder and below it.
fn scripts_in(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { scripts_in(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "cnpl")).collect()
}
