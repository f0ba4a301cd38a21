//! Running the interpreter from Python: without the GIL, open to Ctrl-C, and with its errors and notes passed on.

use cnpl::Watch;
use cnpl::report::diagnostic;
use cnpl::watch::Listener;
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pyo3::create_exception!(cnpl, Error, PyException, "An error of the language, as the `cnpl` command would show it.");

/// How often a waiting caller lets Python handle its signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

pub fn raised(error: &cnpl::Error) -> PyErr {
    Error::new_err(diagnostic::text(error, false))
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The notes of one job, which wait until the caller has the GIL again.
#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Listener for Notes {
    fn note(&self, text: &str) {
        locked(&self.0).push(text.to_owned());
    }
}

impl Notes {
    /// Writes to `sys.stderr`, which a notebook shows under its cell.
    fn print(&self, py: Python<'_>) -> PyResult<()> {
        let notes = std::mem::take(&mut *locked(&self.0));
        for note in notes {
            py.import("sys")?.getattr("stderr")?.call_method1("write", (format!("note: {note}\n"),))?;
        }
        Ok(())
    }
}

/// One call into the interpreter.
pub struct Job {
    watch: Watch,
    notes: Arc<Notes>,
}

impl Job {
    /// `limit` multiplies the stated limits.
    pub fn new(limit: f64) -> Self {
        let notes = Arc::new(Notes::default());
        let watch = Watch::default().scaled(limit).raised_by("`Session(limit=10)`").telling(notes.clone());
        Self { watch, notes }
    }

    /// Does work that takes less time than handing it to another thread would.
    pub fn run_here<T>(self, py: Python<'_>, work: impl FnOnce(&Watch) -> cnpl::Result<T>) -> PyResult<T> {
        let result = work(&self.watch);
        self.notes.print(py)?;
        result.map_err(|error| raised(&error))
    }

    /// Does work on another thread, since Python handles Ctrl-C only when its own thread is free.
    pub fn run<T: Send>(self, py: Python<'_>, work: impl FnOnce(&Watch) -> cnpl::Result<T> + Send) -> PyResult<T> {
        let workers = workers()?;
        let watch = &self.watch;
        let finished = py.detach(|| {
            let (sender, receiver) = channel();
            workers.in_place_scope(|scope| {
                // Nobody listens after an interruption, so sending may fail.
                scope.spawn(move |_| drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(watch))))));
                wait(&receiver).inspect_err(|_| watch.set_cancelled(true))
            })
        })?;
        self.notes.print(py)?;
        finished.unwrap_or_else(|panic| resume_unwind(panic)).map_err(|error| raised(&error))
    }
}

/// The worker's answer, or the exception that a signal's handler raised first.
fn wait<T>(receiver: &Receiver<T>) -> PyResult<T> {
    loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            Ok(answer) => return Ok(answer),
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("cnpl's worker has stopped")),
        }
    }
}

/// This process's threads. A forked child inherits the pool but not its threads, so it makes its own.
fn workers() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);
    let mut known = locked(&POOL);
    let process = std::process::id();
    if let Some((owner, pool)) = *known
        && owner == process
    {
        return Ok(pool);
    }
    let built = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = Box::leak(Box::new(built.map_err(|error| PyRuntimeError::new_err(error.to_string()))?));
    *known = Some((process, pool));
    Ok(pool)
}
