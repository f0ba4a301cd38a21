//! Running scripts: one, a batch, or a batch of homework. A *key* is the script that marks each piece of homework.

use super::console::{Console, Status};
use crate::Result;
use crate::interpreter::Session;
use crate::syntax::Source;
use std::path::{Path, PathBuf};

struct Key<'a> {
    source: Source,
    folder: &'a Path,
}

pub fn run_text(source: &Source, console: &mut Console) -> Result<()> {
    let mut session = console.session();
    session.run(source, Path::new(""), &mut |outcome, place| console.show(&outcome, Some(place)))?;
    abandon(session);
    Ok(())
}

pub fn run_each(scripts: &[PathBuf], key: Option<&Path>, console: &mut Console) -> Result<()> {
    if let ([script], None) = (scripts, key) {
        return run_file(script, console.session(), console).map(abandon);
    }
    // The key is read once, since it may be a pipe.
    let key = key.map(|path| Key::read(path, console)).transpose()?;
    for script in scripts {
        if !console.json {
            console.print(&format!("== {}", script.display()))?;
        }
        let earlier = std::mem::replace(&mut console.status, Status::Held);
        console.storage.forget_inputs();
        let result = match &key {
            Some(key) => key.mark(script, console),
            None => run_file(script, console.session(), console).map(drop),
        };
        if let Err(error) = &result {
            console.fail(error);
        }
        let verdict = verdict_line(script, console.status, console.json);
        console.status = console.status.max(earlier);
        console.print(&verdict)?;
    }
    Ok(())
}

fn run_file(script: &Path, mut session: Session, console: &mut Console) -> Result<Session> {
    session.run_file(script, &mut |outcome, place| console.show(&outcome, Some(place)))?;
    Ok(session)
}

/// Freeing a session's data only delays the exit.
fn abandon(session: Session) {
    std::mem::forget(session);
}

impl<'a> Key<'a> {
    fn read(path: &'a Path, console: &Console) -> Result<Self> {
        Ok(Self { source: console.read_script(Some(path))?, folder: path.parent().unwrap_or(Path::new("")) })
    }

    /// Runs the homework, and then the key in a session of its own, to which only the homework's names pass.
    fn mark(&self, homework: &Path, console: &mut Console) -> Result<()> {
        let storage = console.storage.read_only("a script that is marked with `--then` cannot save");
        let answers = run_file(homework, Session::with_storage(console.watch.clone(), storage), console)?;
        // Only the key's checks count.
        console.status = Status::Held;
        let mut session = console.session();
        session.adopt_names(&answers);
        session.run(&self.source, self.folder, &mut |outcome, place| console.show(&outcome, Some(place)))
    }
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
