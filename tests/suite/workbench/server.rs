//! `cnpl lsp`, as an editor talks to it.

use super::{folder_with, scripts_in};
use crate::command::{cnpl_in, project};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};
use std::path::Path;

/// Opens a script in this folder and asks one thing. Gives the answer and the script's errors.
fn ask(folder: &Path, script: &str, method: &str, position: (u32, u32)) -> (Json, Vec<Json>) {
    ask_at(&format!("file://{}/new%20script.cnpl", folder.display()), script, method, position)
}

fn ask_at(uri: &str, script: &str, method: &str, (line, character): (u32, u32)) -> (Json, Vec<Json>) {
    let request = |id: i32, method: &str, params| Message::from(Request::new(id.into(), method.to_owned(), params));
    let notification = |method: &str, params| Message::from(Notification::new(method.to_owned(), params));
    let position = json!({ "line": line, "character": character });
    let opened = json!({ "uri": uri, "languageId": "cnpl", "version": 1, "text": "(" });
    let options = json!({ "tabSize": 2, "insertSpaces": true });
    let question = json!({ "textDocument": { "uri": uri }, "position": position, "options": options });
    let messages = [
        request(1, "initialize", json!({ "capabilities": {} })),
        notification("initialized", json!({})),
        notification("textDocument/didOpen", json!({ "textDocument": opened })),
        notification(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [{ "text": script }] }),
        ),
        request(2, &format!("textDocument/{method}"), question),
        request(3, "shutdown", Json::Null),
        notification("exit", Json::Null),
    ];
    let mut input = Vec::new();
    messages.iter().for_each(|message| message.write(&mut input).unwrap());
    let ran = cnpl_in(project(), &["lsp"], input);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let mut output = ran.out.as_bytes();
    let replies: Vec<Json> =
        std::iter::from_fn(|| Message::read(&mut output).unwrap()).map(|reply| json!(reply)).collect();
    let answer = replies.iter().find(|reply| reply["id"] == 2).unwrap()["result"].clone();
    let published = replies.iter().find(|reply| reply["params"]["version"] == 2).unwrap();
    assert_eq!(published["params"]["uri"], uri);
    assert!(!holds_null(&answer) && !holds_null(&published["params"]), "{answer} {published}");
    (answer, published["params"]["diagnostics"].as_array().unwrap().clone())
}

/// The protocol leaves out an optional field; only a whole answer may be null.
fn holds_null(json: &Json) -> bool {
    let inner = json.as_array().into_iter().flatten().chain(json.as_object().into_iter().flat_map(|map| map.values()));
    inner.into_iter().any(|value| value.is_null() || holds_null(value))
}

/// Each error as `line:column message`, counted from 0.
fn errors(folder: &Path, script: &str) -> Vec<String> {
    let brief = |error: &Json| {
        let (start, message) = (&error["range"]["start"], error["message"].as_str().unwrap());
        format!("{}:{} {}", start["line"], start["character"], message.lines().next().unwrap())
    };
    let mut errors: Vec<String> = ask(folder, script, "hover", (0, 0)).1.iter().map(brief).collect();
    errors.sort();
    errors
}

#[track_caller]
fn expect_errors(folder: &Path, script: &str, starts: &[&str]) {
    let found = errors(folder, script);
    assert!(found.len() == starts.len() && found.iter().zip(starts).all(|(f, s)| f.starts_with(s)), "{found:#?}");
}

#[test]
fn each_fault_is_reported_once_at_its_utf16_column() {
    let script = "use dna\r\nformula f = <A> and (\r\nlet t = {\"𝔞\", nope}\r\nclass P = [+purin]\r\n\
        formula g = f and <P> and <Q>\r\nsize(generate(g, upt = 3))\r\ncheck <A> against {\"AX\"}\r\n\
        words(\"none.txt\")\r\nlet = 3\r\nassert f == <A [+odd]>";
    let starts = [
        "2:15 there is no name `nope`",
        "2:4 expected",
        "3:11 there is no feature `purin`",
        "4:27 ",
        "5:17 `generate` has no option `upt`",
        "6:19 ",
        "7:6 there is no file",
        "8:4 expected",
        "9:16 there is no feature `odd`",
    ];
    expect_errors(folder_with(&[]).path(), script, &starts);
}

#[test]
fn nothing_is_saved_learned_or_worked_out_even_through_an_import() {
    let work = "use letters\nlet all = generate(true, upto = 40)\nlearn g = cnpl(k = 9) from {}\nsave(<a>, \"out.cnpl\")\n\
        let saved = save(<a>, \"out.cnpl\")\nassert counterexample(g, g) == \"a\"\n";
    let folder = folder_with(&[("work.cnpl", work)]);
    expect_errors(
        folder.path(),
        &format!("import \"work.cnpl\"\n{work}check g and h against all"),
        &["7:12 there is no name `h`"],
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    expect_errors(folder.path(), "features f = table(\"/dev/stdin\")\n<a>\nimport \"/dev/stdin\"\nx", &[]);
}

#[test]
fn nested_comparisons_are_each_read_once() {
    let script = format!("use dna\n{}\n\"X\" |= <A>{}", "\"A\" |= (".repeat(60), ")".repeat(60));
    expect_errors(folder_with(&[]).path(), &script, &["2:0 "]);
}

#[test]
fn a_fault_in_an_import_is_reported_at_the_import() {
    let folder = folder_with(&[("bad.cnpl", "\nlet x = y"), ("loop.cnpl", "import \"loop.cnpl\"")]);
    let found = errors(folder.path(), "import \"bad.cnpl\"\nx\nimport \"loop.cnpl\"");
    assert!(found[0].starts_with("0:7") && found[0].ends_with("bad.cnpl:2:9: there is no name `y`"), "{found:?}");
    assert!(found.len() == 2 && found[1].contains("cycle"), "{found:?}");
}

#[test]
fn hover_and_definition_follow_the_declaration_in_force() {
    let folder = folder_with(&[("my lib.cnpl", "use dna\nformula shared = <A>")]);
    let script = "import \"my lib.cnpl\"\nclass P = [+purine]\nsize(<P> and shared)\nclass P = {C}\n<P [-amino]";
    let hover = |at| ask(folder.path(), script, "hover", at).0["contents"]["value"].as_str().unwrap().to_owned();
    assert!(hover((2, 6)).contains("class {A G} // [+purine]"));
    assert!(hover((3, 6)).contains("class {C}"));
    assert!(hover((2, 1)).contains("size(x)"));
    assert!(hover((4, 6)).contains("G, T"));
    let definition = |at| ask(folder.path(), script, "definition", at).0;
    assert_eq!(definition((2, 6))["range"]["start"], json!({ "line": 1, "character": 6 }));
    assert_eq!(definition((4, 1))["range"]["start"]["line"], 3);
    assert!(definition((2, 15))["uri"].as_str().unwrap().ends_with("/my%20lib.cnpl"));
    assert_eq!(definition((99, 99)), Json::Null);
}

#[test]
fn completion_works_in_an_unfinished_statement() {
    let folder = folder_with(&[]);
    let (answer, _) = ask(folder.path(), "use dna\n{\"𝔞\", <[+pu\nuse stress", "completion", (1, 12));
    let range = json!({ "start": { "line": 1, "character": 9 }, "end": { "line": 1, "character": 12 } });
    assert_eq!(answer["items"].as_array().unwrap().len(), 1);
    assert_eq!(answer["items"][0]["textEdit"], json!({ "range": range, "newText": "+purine" }));
    assert_eq!(ask(folder.path(), "let x=1", "formatting", (0, 0)).0[0]["newText"], "let x = 1\n");
}

#[test]
fn only_built_ins_are_completed_with_a_detail() {
    let (answer, _) = ask(folder_with(&[]).path(), "let sizes = 1\nsiz", "completion", (1, 3));
    let items = answer["items"].as_array().unwrap();
    let details: Vec<_> = items.iter().map(|item| (item["label"].as_str().unwrap(), item.get("detail"))).collect();
    assert_eq!(details, [("sizes", None), ("size", Some(&json!("size(x)")))]);
}

#[test]
fn every_spelling_of_a_file_address_finds_its_folder() {
    let folder = folder_with(&[("ü b/lib.cnpl", "let x = 1")]);
    let path = format!("{}/%C3%BC%20b", folder.path().canonicalize().unwrap().display());
    for start in ["file:", "file://", "file://localhost", "FILE://LocalHost"] {
        let uri = format!("{start}{path}/new.cnpl");
        for position in [(0, 9), (1, 0)] {
            let (found, errors) = ask_at(&uri, "import \"lib.cnpl\"\nx", "definition", position);
            assert_eq!((&found["uri"], errors.len()), (&json!(format!("file://{path}/lib.cnpl")), 0), "{uri}");
        }
    }
    assert_eq!(ask_at("untitled:Untitled-1", "let x = 1\nx", "definition", (1, 0)).0["uri"], "untitled:Untitled-1");
}

fn expect_no_errors(scripts: impl Iterator<Item = std::path::PathBuf>) {
    for script in scripts {
        expect_errors(script.parent().unwrap(), &cnpl::files::read_text(&script).unwrap(), &[]);
    }
}

#[test]
fn examples_have_no_errors() {
    expect_no_errors(scripts_in(&project().join("examples")).into_iter());
}

#[test]
#[ignore = "reads the shared acceptance scripts"]
fn acceptance_scripts_have_no_errors() {
    let folder = project().join("../shared/acceptance");
    expect_no_errors(scripts_in(&folder).into_iter().filter(|script| script.parent() == Some(&folder)));
}
