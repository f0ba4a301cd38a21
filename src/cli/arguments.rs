//! The command line.

use super::reading::Reading;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

const EXIT_STATUS: &str = "With no command, cnpl opens its REPL, or runs piped input as a script.

Exit status: 0 all held, 1 a check or assert failed, 2 an error.";

/// State, check and learn grammars and sound changes.
#[derive(Parser)]
#[command(name = "cnpl", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON object for each result
    #[arg(long, global = true)]
    pub json: bool,
    /// Multiply the limits on states, items, candidate bans and search steps
    #[arg(long, global = true, value_name = "FACTOR", default_value = "1", value_parser = positive)]
    pub limit: f64,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|factor| *factor > 0.0).ok_or("expected a number above 0, such as 10")
}

#[derive(Subcommand)]
pub enum Command {
    /// Run each script on its own, going on after one fails
    Run {
        #[arg(required = true, value_name = "FILE")]
        scripts: Vec<PathBuf>,
        /// Mark each script with this key, which sees only its names
        #[arg(long, value_name = "KEY", conflicts_with = "interactive")]
        then: Option<PathBuf>,
        /// Open the REPL on the scripts' names
        #[arg(short, long)]
        interactive: bool,
    },
    /// Run one line
    Eval {
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Report how a formula or function fares on data files
    Check {
        #[command(flatten)]
        job: Job,
        /// Also write the report as one web page that can be sorted and searched
        #[arg(long, value_name = "FILE")]
        html: Option<PathBuf>,
    },
    /// Print the lines whose word satisfies a formula
    Filter {
        #[command(flatten)]
        job: Job,
        /// Print the other lines
        #[arg(short = 'v', long)]
        invert: bool,
        /// Print only the number of lines
        #[arg(short, long)]
        count: bool,
    },
    /// Print each word with its output under a function
    Apply {
        #[command(flatten)]
        job: Job,
    },
    /// Print each word with its score under a weighted grammar
    Score {
        #[command(flatten)]
        job: Job,
    },
    /// Give scripts the standard spacing and indentation
    Fmt {
        /// Scripts to rewrite in place; standard input to standard output if there are none
        #[arg(value_name = "FILE")]
        scripts: Vec<PathBuf>,
        /// Change nothing; name the scripts that would change, and exit with 1 if any would
        #[arg(long)]
        check: bool,
    },
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp {
        // Some editors pass it unasked.
        #[arg(long = "stdio", hide = true)]
        _stdio: bool,
    },
    /// Print the script that completes cnpl's commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man {
        /// Write it into this folder instead, with a page for each command
        folder: Option<PathBuf>,
    },
}

/// A named value of a script, and the data to use it on.
#[derive(Args)]
pub struct Job {
    /// The script, which is run quietly
    pub script: PathBuf,
    /// The formula, function or weighted grammar, as the script names it
    pub name: String,
    /// Data files; standard input if there are none
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}
