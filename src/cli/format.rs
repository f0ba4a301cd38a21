//! `cnpl fmt`.

use super::console::{Console, Status};
use crate::Result;
use crate::syntax::{Source, format};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Lays out each script in place, going on after one fails; with none, standard input to standard output.
pub fn run(scripts: &[PathBuf], only_check: bool, console: &mut Console) -> Result<()> {
    if scripts.is_empty() {
        let source = console.read_script(None)?;
        let text = format(&source)?;
        return if only_check {
            report(&source, &text, console)
        } else {
            Ok(std::io::stdout().write_all(text.as_bytes())?)
        };
    }
    for script in scripts {
        if let Err(error) = format_file(script, only_check, console) {
            console.fail(&error);
        }
    }
    Ok(())
}

fn format_file(script: &Path, only_check: bool, console: &mut Console) -> Result<()> {
    let source = console.read_script(Some(script))?;
    let text = format(&source)?;
    if only_check || text == source.text {
        return report(&source, &text, console);
    }
    // This is the one command whose job is to replace what it read.
    console.storage.forget_inputs();
    console.storage.write(script, text)
}

fn report(source: &Source, formatted: &str, console: &mut Console) -> Result<()> {
    if formatted == source.text {
        return Ok(());
    }
    console.status = console.status.max(Status::Failed);
    let line = 1 + source.text.lines().zip(formatted.lines()).take_while(|(old, new)| old == new).count();
    let object = serde_json::json!({ "kind": "unformatted", "file": &*source.name, "line": line });
    console.print(&if console.json { object.to_string() } else { format!("{}:{line}: not formatted", source.name) })
}
