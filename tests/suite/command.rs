//! Running the built `cnpl` as a user would.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub const CNPL: &str = env!("CARGO_BIN_EXE_cnpl");

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs `cnpl` in a folder, with these bytes on standard input.
pub fn cnpl_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(CNPL);
    command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The command may exit without reading.
    let writer = std::thread::spawn(move || stdin.write_all(&input).is_ok());
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs a script that must succeed, in `examples/data`, and gives what it printed.
#[track_caller]
pub fn output_of(script: &str) -> String {
    let ran = cnpl_in(&project().join("examples/data"), &[], script);
    assert_eq!(ran.status, 0, "{script}\n{}{}", ran.out, ran.err);
    ran.out
}

/// Runs a script that must stop with an error that holds each of these texts.
#[track_caller]
pub fn expect_error(script: &str, texts: &[&str]) {
    let ran = cnpl_in(&project().join("examples/data"), &[], script);
    assert_eq!(ran.status, 2, "{script}\n{}{}", ran.out, ran.err);
    for text in texts {
        assert!(ran.err.contains(text), "{script}\nlacks {text:?}:\n{}", ran.err);
    }
}

/// A temporary folder that holds these files.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// A copy of the docs and examples, in which scripts can save, and its files with this extension.
pub fn copy_of_manual(extension: &str) -> (TempDir, Vec<PathBuf>) {
    let copy = TempDir::new().unwrap();
    let folders = ["examples", "docs"].into_iter().flat_map(|folder| files_under(&project().join(folder)));
    for file in folders.chain([project().join("README.md")]) {
        let twin = copy.path().join(file.strip_prefix(project()).unwrap());
        fs::create_dir_all(twin.parent().unwrap()).unwrap();
        fs::copy(file, twin).unwrap();
    }
    let chosen = files_under(copy.path())
        .into_iter()
        .filter(|file| file.extension().is_some_and(|own| own == extension))
        .collect();
    (copy, chosen)
}
