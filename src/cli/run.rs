//! Dispatching the command line, and running scripts.

use super::arguments::{Arguments, Command};
use super::console::{Console, Status};
use super::reading::sources;
use super::{apply, check, filter, format, lsp, repl, shell};
use crate::host::Storage;
use crate::interpreter::Session;
use crate::syntax::Source;
use crate::{ErrorKind, Result, files};
use clap::Parser;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut console = Console::new(arguments.json, arguments.limit);
    if let Err(error) = dispatch(arguments.command, &mut console) {
        console.fail(&error);
    }
    ExitCode::from(console.status as u8)
}

fn dispatch(command: Option<Command>, console: &mut Console) -> Result<()> {
    for input in command.iter().flat_map(|command| inputs(command, &console.storage)) {
        console.storage.reserve_input(input.path());
    }
    match command {
        None if std::io::stdin().is_terminal() => repl::run(Vec::new(), console),
        None => run_text(&console.read_script(None)?, console),
        Some(Command::Eval { text }) => run_text(&Source::new("eval", text), console),
        Some(Command::Run { scripts, then, interactive: false }) => run_each(&scripts, then.as_deref(), console),
        Some(Command::Run { mut scripts, then, interactive: true }) => {
            scripts.extend(then);
            repl::run(scripts, console)
        }
        Some(Command::Check { job, html }) => check::run(&job, html.as_deref(), console),
        Some(Command::Filter { job, invert, count }) => filter::run(&job, invert, count, console),
        Some(Command::Apply { job }) => apply::run(&job, console),
        Some(Command::Fmt { scripts, check }) => format::run(&scripts, check, console),
        Some(Command::Lsp { .. }) => lsp::run(console),
        Some(Command::Completions { shell }) => shell::completions(shell),
        Some(Command::Man { folder }) => shell::manual(folder.as_deref()),
    }
}

/// The files that a command will read, which no script that runs before then may overwrite.
fn inputs(command: &Command, storage: &Storage) -> Vec<files::Source> {
    match command {
        Command::Run { scripts, then, .. } => {
            scripts.iter().chain(then).map(|script| files::Source::file(storage, script)).collect()
        }
        Command::Check { job, .. } | Command::Filter { job, .. } | Command::Apply { job } => {
            sources(&job.files, storage)
        }
        _ => Vec::new(),
    }
}

/// Freeing a session's data only delays the exit.
fn abandon(session: Session) {
    std::mem::forget(session);
}

fn run_text(source: &Source, console: &mut Console) -> Result<()> {
    let mut session = console.session();
    session.run(source, Path::new(""), &mut |outcome, place| console.show(&outcome, Some(place)))?;
    abandon(session);
    Ok(())
}

fn run_each(scripts: &[PathBuf], key: Option<&Path>, console: &mut Console) -> Result<()> {
    let is_batch = scripts.len() > 1 || key.is_some();
    for script in scripts {
        let earlier = std::mem::replace(&mut console.status, Status::Held);
        if is_batch && !console.json {
            console.print(&format!("== {}", script.display()))?;
        }
        console.storage.forget_inputs();
        let mut session = console.session();
        let mut files = [script.as_path()].into_iter().chain(key);
        let result = files
            .try_for_each(|file| session.run_file(file, &mut |outcome, place| console.show(&outcome, Some(place))));
        if let Err(error) = &result {
            console.fail(error);
        }
        let status = console.status;
        console.status = status.max(earlier);
        match result {
            Err(error) if error.kind() == ErrorKind::ClosedPipe => break,
            _ if is_batch => console.print(&verdict_line(script, status, console.json))?,
            _ => abandon(session),
        }
    }
    Ok(())
}

fn verdict_line(script: &Path, status: Status, json: bool) -> String {
    let verdict = match status {
        Status::Held => "passed",
        Status::Failed => "failed",
        Status::Error => "error",
    };
    if json {
        serde_json::json!({ "kind": "script", "file": script.to_string_lossy(), "status": verdict }).to_string()
    } else {
        format!("== {}: {verdict}", script.display())
    }
}
