use crate::command::{CNPL, cnpl_in, folder_with};
use std::fs::File;
use std::path::Path;
use std::process::Command;

#[test]
fn an_import_runs_once_quietly_with_paths_relative_to_its_file() {
    let folder = folder_with(&[
        ("main.cnpl", "let runs = 0\nimport \"lib/base.cnpl\"\nimport \"lib/../lib/base.cnpl\"\nruns\ndata"),
        ("lib/base.cnpl", "alphabet ab = {a b}\nlet runs = runs + 1\nlet data = words(\"words.txt\")\n\"hidden\""),
        ("lib/words.txt", "ab\n"),
        ("one.cnpl", "import \"two.cnpl\""),
        ("two.cnpl", "import \"one.cnpl\""),
    ]);
    assert_eq!(cnpl_in(folder.path(), &["run", "main.cnpl"], "").out, "1\n{\"ab\"}\n");
    let cycle = cnpl_in(folder.path(), &["run", "one.cnpl"], "");
    assert!(cycle.status == 2 && cycle.err.contains("one.cnpl imports two.cnpl imports one.cnpl"), "{cycle:?}");
}

#[test]
fn a_key_marks_each_script_on_its_own() {
    let folder = folder_with(&[
        ("right.cnpl", "use letters; formula answer = not <a a>"),
        ("empty.cnpl", ""),
        ("wrong.cnpl", "use letters; formula answer = not <a .. a>"),
        ("key.cnpl", "assert \"aba\" |= answer"),
    ]);
    let ran = cnpl_in(folder.path(), &["run", "right.cnpl", "empty.cnpl", "wrong.cnpl", "--then", "key.cnpl"], "");
    let verdicts: Vec<&str> = ran.out.lines().filter(|line| line.starts_with("==") && line.contains(':')).collect();
    assert_eq!(verdicts, ["== right.cnpl: passed", "== empty.cnpl: error", "== wrong.cnpl: failed"]);
    assert_eq!(ran.status, 2);
    assert_eq!(cnpl_in(folder.path(), &["run", "wrong.cnpl", "--then", "key.cnpl"], "").status, 1);
    assert_eq!(cnpl_in(folder.path(), &["run", "right.cnpl", "--then", "key.cnpl"], "").status, 0);
}

#[test]
fn a_key_runs_as_if_alone() {
    let key = "import \"lib.cnpl\"\nuse letters\nassert answer == target\ncheck answer against words(\"data.txt\")
        assert size(generate(true, upto = 1)) == 27; assert size(letters) == 26";
    let right = "use letters; formula answer = not <a a>";
    let wrong = "use letters; formula answer = true";
    for (homework, verdict) in [
        (right.to_owned(), "passed"),
        (format!("{right}; let words = 1; let size = 2; alphabet letters = {{a}}"), "passed"),
        (format!("{right}; assert false; check answer against {{\"aa\"}}"), "passed"),
        (format!("import \"key/lib.cnpl\"; {wrong}; formula target = answer"), "failed"),
        ("alphabet letters = {b}; formula answer = not <b b>".to_owned(), "error"),
        (format!("{wrong}; save({{\"b\"}}, \"key/data.txt\")"), "error"),
        (format!("{wrong}; let target = answer; save(target, \"key/lib.cnpl\")"), "error"),
        (format!("{right}; nothing"), "error"),
    ] {
        let (library, data) = ("use letters; formula target = not <a a>", "ab\n*aa\n");
        let files = [("key/key.cnpl", key), ("key/lib.cnpl", library), ("key/data.txt", data), ("h.cnpl", &homework)];
        let folder = folder_with(&files);
        let ran = cnpl_in(folder.path(), &["run", "h.cnpl", "--then", "key/key.cnpl"], "");
        assert!(ran.out.ends_with(&format!("== h.cnpl: {verdict}\n")), "{homework}\n{ran:?}");
        assert_eq!(ran.status == 0, verdict == "passed");
        for (name, text) in files {
            assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_key_from_a_pipe_marks_every_script() {
    let folder = folder_with(&[("a.cnpl", "let x = 1"), ("b.cnpl", "let x = 2")]);
    let ran = cnpl_in(folder.path(), &["run", "a.cnpl", "b.cnpl", "--then", "/dev/stdin"], "assert x == 1");
    assert!(ran.out.contains("a.cnpl: passed") && ran.out.contains("b.cnpl: failed"), "{ran:?}");
}

#[test]
fn a_script_saved_on_windows_runs() {
    let folder = folder_with(&[("a.cnpl", "\u{feff}use\u{a0}letters\r\nformula f = <a>\r\n  and <b>\r\nsize(f)")]);
    assert_eq!(cnpl_in(folder.path(), &["run", "a.cnpl"], "").out, "2\n");
}

/// Runs `cnpl` with its output in a pipe that nobody reads. Gives the exit status and standard error.
fn unheard(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(CNPL).args(arguments).current_dir(folder).stdout(writer).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_skips_no_statement() {
    let folder = folder_with(&[
        ("held.cnpl", "use dna; generate(true, upto = 6); save({\"A\"}, \"out.txt\"); let f = <A>"),
        ("fails.cnpl", "1; assert 1 == 2"),
        ("good.txt", "A\n"),
        ("bad.txt", "C\n"),
    ]);
    assert_eq!(unheard(folder.path(), &["run", "held.cnpl"]), (Some(0), String::new()));
    assert_eq!(std::fs::read_to_string(folder.path().join("out.txt")).unwrap(), "A\n");
    assert_eq!(unheard(folder.path(), &["filter", "held.cnpl", "f", "good.txt"]), (Some(0), String::new()));
    for (line, said) in [
        ("run fails.cnpl", "1 == 2"),
        ("run -i fails.cnpl", "1 == 2"),
        ("--json run held.cnpl fails.cnpl", "1 == 2"),
        ("run fails.cnpl --then fails.cnpl", "1 == 2"),
        ("check held.cnpl f good.txt bad.txt", "bad.txt"),
    ] {
        let (status, told) = unheard(folder.path(), &line.split(' ').collect::<Vec<_>>());
        assert!(status == Some(1) && told.contains(said), "{line}: {status:?} {told}");
    }
}

#[test]
#[cfg(unix)]
fn no_command_appends_to_its_own_input() {
    let folder =
        folder_with(&[("s.cnpl", "use letters; let f = <a>; rule r = a -> b; 1"), ("d.txt", "a\n"), ("e.txt", "a\n")]);
    let path = |name: &str| folder.path().join(name);
    std::fs::hard_link(path("d.txt"), path("link.txt")).unwrap();
    let run = |line: &str, output: &str| {
        let input = File::open(path("d.txt")).unwrap();
        let output = File::options().append(true).open(path(output)).unwrap();
        let mut command = Command::new(CNPL);
        command.args(line.split(' ')).current_dir(folder.path()).stdin(input).stdout(output).output().unwrap()
    };
    for (line, output) in [
        ("filter s.cnpl f d.txt", "d.txt"),
        ("filter s.cnpl f e.txt link.txt", "d.txt"),
        ("filter s.cnpl f", "d.txt"),
        ("apply s.cnpl r d.txt", "d.txt"),
        ("check s.cnpl f d.txt", "d.txt"),
        ("run s.cnpl", "s.cnpl"),
        ("filter s.cnpl f d.txt", "s.cnpl"),
    ] {
        let before = std::fs::read(path(output)).unwrap();
        let ran = run(line, output);
        assert!(ran.status.code() == Some(2) && String::from_utf8_lossy(&ran.stderr).contains("both"), "{line}");
        assert_eq!(std::fs::read(path(output)).unwrap(), before, "{line}");
    }
    assert!(run("filter s.cnpl f d.txt", "e.txt").status.success());
    assert_eq!(std::fs::read_to_string(path("e.txt")).unwrap(), "a\na\n");
}
