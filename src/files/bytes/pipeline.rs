//! Working on a source's blocks on every core, and taking the results in the order of the file.

use super::blocks::{Block, Blocks};
use crate::{Error, ErrorKind, Result};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Whose result is taken next, and how the run has gone.
struct Turn<C> {
    number: usize,
    take: C,
    outcome: Result<()>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each thread makes a state with `start`, then reads a block, does `work` on it, and waits for its turn to `take`
/// the result out of its state. Memory is a block a thread, and the first error in the file is the one returned.
/// A block ends where `whole_rows` says that a row does, and `go_on` can stop the run.
pub(in crate::files) fn work_in_order<S>(
    blocks: Blocks,
    whole_rows: impl Fn(&[u8]) -> usize + Sync,
    go_on: impl Fn() -> Result<()> + Sync,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &Block) -> Result<()> + Sync,
    take: impl FnMut(&mut S) -> Result<()> + Send,
) -> Result<()> {
    let threads = if blocks.is_nearly_done() { 1 } else { thread_count() };
    let input = Mutex::new((blocks, 0));
    let (turn, turned) = (Mutex::new(Turn { number: 0, take, outcome: Ok(()) }), Condvar::new());
    let failed = AtomicBool::new(false);
    let go_on = || match failed.load(Ordering::Relaxed) {
        true => Err(Error::of_kind(ErrorKind::Cancelled, "interrupted")),
        false => go_on(),
    };
    let worker = || {
        let (mut state, mut block) = (None, Block::default());
        loop {
            let (read, number) = {
                let (blocks, handed_out) = &mut *locked(&input);
                let read = go_on().and_then(|()| blocks.next(&mut block, &whole_rows, go_on));
                if matches!(read, Ok(false)) {
                    return;
                }
                *handed_out += 1;
                (read, *handed_out - 1)
            };
            let state = state.get_or_insert_with(&start);
            let worked = read.and_then(|_| work(state, &block));
            let waiting = turned.wait_while(locked(&turn), |turn| turn.number != number);
            let mut turn = waiting.unwrap_or_else(PoisonError::into_inner);
            if turn.outcome.is_ok() {
                // What came before a fault is still taken, so that output does not depend on the blocks' size.
                turn.outcome = (turn.take)(state).and(worked);
            }
            turn.number += 1;
            turned.notify_all();
            if turn.outcome.is_err() {
                return failed.store(true, Ordering::Relaxed);
            }
        }
    };
    std::thread::scope(|scope| {
        // With fewer threads than asked for, the rest do the work.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    turn.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

/// As many as rayon would use, without starting its pool.
fn thread_count() -> usize {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|number| number.parse().ok());
    asked.filter(|&number| number > 0).unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
}
