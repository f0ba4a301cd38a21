//! The language on a host that has no disk, and on a thread that has little stack.

use cnpl::host::{Memory, Storage};
use cnpl::interpreter::Session;
use cnpl::report::outcome;
use cnpl::syntax::Source;
use cnpl::{Result, Watch};
use std::path::Path;
use std::sync::Arc;

fn session_on(memory: &Arc<Memory>) -> Session {
    Session::with_storage(Watch::default(), Storage::new(memory.clone()))
}

fn printed(session: &mut Session, script: &str) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    session.run(&Source::new("script", script), Path::new(""), &mut |result, _| {
        lines.push(outcome::text(&result, None));
        Ok(())
    })?;
    Ok(lines)
}

#[test]
fn a_script_imports_reads_and_saves_in_memory() {
    let memory = Arc::new(Memory::default());
    memory.insert("lib/lexicon.cnpl", "use letters; let data = words(\"../list.txt\")");
    memory.insert("list.txt", "pata\ntaki\n");
    let script = "import \"lib/lexicon.cnpl\"; size(data); save(accepted(<k>, data), \"new/kept.txt\")";
    assert_eq!(printed(&mut session_on(&memory), script).unwrap()[0], "2");
    assert_eq!(*memory.get("new/kept.txt").unwrap(), *b"taki\n");
    assert!(!Path::new("new").exists());
}

#[test]
fn a_host_in_memory_cannot_see_the_disk() {
    let memory = Arc::new(Memory::default());
    memory.insert("Cargo.tom", "pata\n");
    let error = printed(&mut session_on(&memory), "use letters; words(\"Cargo.toml\")").unwrap_err();
    assert_eq!(error.message(), "there is no file Cargo.toml");
    assert_eq!(error.help(), Some("did you mean Cargo.tom?"));
}

#[test]
fn each_session_protects_only_its_own_inputs() {
    let memory = Arc::new(Memory::default());
    memory.insert("list.txt", "pata\n");
    let overwrite = "use letters; save({\"taki\"}, \"./list.txt\")";
    let mut reader = session_on(&memory);
    printed(&mut reader, "use letters; words(\"list.txt\")").unwrap();
    assert!(printed(&mut reader, overwrite).unwrap_err().message().contains("never overwritten"));
    printed(&mut session_on(&memory), overwrite).unwrap();
    assert_eq!(*memory.get("list.txt").unwrap(), *b"taki\n");
}

#[test]
fn only_the_command_advises_its_own_flag() {
    let mut session = Session::new(Watch::default().scaled(1e-6));
    let error = printed(&mut session, "use dna; generate(true, upto = 6)").unwrap_err();
    assert!(!error.help().unwrap().contains("--limit"));
}

#[test]
fn deep_nesting_needs_no_large_stack_of_the_caller() {
    let script = format!("use dna; \"A\" |= {}<A>{}", "(".repeat(200), ")".repeat(200));
    let small = std::thread::Builder::new().stack_size(128 << 10);
    let lines = small.spawn(move || printed(&mut Session::default(), &script)).unwrap().join().unwrap().unwrap();
    assert!(lines[0].starts_with("true"));
}
