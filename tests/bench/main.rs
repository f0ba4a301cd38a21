//! Times every feature as a whole process beside its peers, checks that the answers agree, and
//! prints the tables of `docs/performance.md`.
//!
//! `cargo bench -- WORD…` runs only the jobs whose titles hold one of the words. `CNPL_BUFIA`,
//! `CNPL_PLEBBY` and `CNPL_PYTHON` (a Python with SigmaPie) name the peers that are not on the
//! path, and `CNPL_SEED` changes the inputs.

mod alone;
mod automata;
mod bench;
mod cascades;
mod functions;
mod inputs;
mod learning;
mod maxent;
mod program;
mod refusals;
mod repl;
mod scanning;
mod scoring;
mod sentences;

use std::process::ExitCode;

fn main() -> ExitCode {
    let wanted = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let mut bench = bench::Bench::new(wanted);
    println!("| job | cnpl | memory | fastest peer | its time | its memory | times faster | aim |");
    println!("|---|--:|--:|---|--:|--:|--:|---|");
    for jobs in [
        scanning::jobs,
        cascades::races,
        scoring::jobs,
        functions::jobs,
        learning::jobs,
        automata::jobs,
        sentences::jobs,
    ] {
        jobs(&mut bench);
    }
    println!("\n| job without a peer | cnpl | memory |\n|---|--:|--:|");
    alone::jobs(&mut bench);
    maxent::alone(&bench);
    cascades::alone(&bench);
    sentences::alone(&bench);
    println!("\n| input past a limit | refused after | memory |\n|---|--:|--:|");
    refusals::jobs(&bench);
    println!("\n| in the REPL, with 1,000,000 words loaded | answer after |\n|---|--:|");
    repl::jobs(&bench);
    bench.finish()
}
