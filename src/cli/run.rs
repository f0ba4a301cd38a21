//! Dispatching the command line.

use super::arguments::{Arguments, Command};
use super::console::Console;
use super::reading::sources;
use super::{apply, check, filter, format, lsp, repl, score, scripts, shell};
use crate::host::Storage;
use crate::syntax::Source;
use crate::{Error, Result, files};
use clap::Parser;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Arguments::parse_from(words);
    let mut console = Console::new(arguments.json, arguments.limit);
    if let Err(error) = dispatch(arguments.command, &mut console) {
        console.fail(&error);
    }
    console.status as u8
}

fn dispatch(command: Option<Command>, console: &mut Console) -> Result<()> {
    for input in command.iter().flat_map(|command| inputs(command, &console.storage)) {
        expect_other_than_output(&input)?;
        console.storage.reserve_input(input.path());
    }
    match command {
        None if std::io::stdin().is_terminal() => repl::run(Vec::new(), console),
        None => scripts::run_text(&console.read_script(None)?, console),
        Some(Command::Eval { text }) => scripts::run_text(&Source::new("eval", text), console),
        Some(Command::Run { scripts, then, interactive: false }) => {
            scripts::run_each(&scripts, then.as_deref(), console)
        }
        Some(Command::Run { scripts, interactive: true, .. }) => repl::run(scripts, console),
        Some(Command::Check { job, html }) => check::run(&job, html.as_deref(), console),
        Some(Command::Filter { job, invert, count }) => filter::run(&job, invert, count, console),
        Some(Command::Apply { job }) => apply::run(&job, console),
        Some(Command::Score { job }) => score::run(&job, console),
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
        Command::Check { job, .. } | Command::Filter { job, .. } | Command::Apply { job } | Command::Score { job } => {
            let mut inputs = sources(&job.files, storage);
            inputs.push(files::Source::file(storage, &job.script));
            inputs
        }
        _ => Vec::new(),
    }
}

/// After `>> data.txt`, a stream from data.txt would read its own output without end.
fn expect_other_than_output(input: &files::Source) -> Result<()> {
    let output = file_number(Path::new("/dev/stdout"));
    if output.is_some() && output == file_number(input.path()) {
        return Err(Error::new(format!("{} is both an input and the output of this command", input.name()))
            .with_help("send the output to another file"));
    }
    Ok(())
}

/// What tells an ordinary file from all others, under any of its names: its device and its inode.
#[cfg(unix)]
fn file_number(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn file_number(_: &Path) -> Option<(u64, u64)> {
    None
}
