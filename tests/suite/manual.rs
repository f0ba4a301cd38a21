//! The manual's snippets and the built-ins' examples all run, in a copy of the project.

use crate::command::{cnpl_in, copy_of_manual, output_of, project};
use cnpl::builtins::all;
use std::fs;

/// A page's fenced blocks: what follows the opening fence, and the lines inside.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap_or((block, ""))).collect()
}

/// The `cnpl` blocks of a page share their names. A `cnpl fails` block must not succeed, and the
/// lines of an `output` block must be, in order, among those that the block before it prints.
#[test]
fn every_snippet_runs_and_prints_what_its_page_shows() {
    let (_copy, pages) = copy_of_manual("md");
    for path in pages {
        let (page, mut script, mut printed) = (fs::read_to_string(&path).unwrap(), String::new(), String::new());
        let blocks = blocks(&page);
        for (index, &(kind, body)) in blocks.iter().enumerate() {
            let run = |script: &str| cnpl_in(path.parent().unwrap(), &[], script);
            match kind {
                "cnpl" => {
                    script += &format!("{body}\n");
                    let is_last = blocks[index + 1..].iter().all(|(kind, _)| *kind != "cnpl");
                    if is_last || blocks[index + 1].0 == "output" {
                        let ran = run(&script);
                        assert_eq!(ran.status, 0, "{}\n{}{}", path.display(), ran.out, ran.err);
                        printed = ran.out;
                    }
                }
                "cnpl fails" => {
                    let ran = run(&format!("{script}{body}"));
                    assert_ne!(ran.status, 0, "{}\n{body}", path.display());
                    printed = ran.out + &ran.err;
                }
                "output" => {
                    let mut lines = printed.lines();
                    for shown in body.lines().filter(|line| line.trim() != "…") {
                        assert!(
                            lines.any(|line| line == shown),
                            "{} shows\n{shown}\nbut it printed\n{printed}",
                            path.display()
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let (copy, pages) = copy_of_manual("md");
    for path in pages {
        let (page, folder) =
            (fs::read_to_string(&path).unwrap(), path.parent().unwrap().strip_prefix(copy.path()).unwrap());
        let prose: String = page.split("\n```").step_by(2).flat_map(|text| text.split('`').step_by(2)).collect();
        for target in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.contains("://") || project().join(folder).join(target).exists(),
                "{}: {target}",
                path.display()
            );
        }
    }
}

#[test]
fn every_builtin_has_an_example_that_uses_it() {
    let (copy, _) = copy_of_manual("");
    for builtin in all() {
        assert!(builtin.example.contains(&format!("{}(", builtin.name)), "{}", builtin.name);
        let ran = cnpl_in(&copy.path().join("examples/data"), &["eval", builtin.example], "");
        assert_eq!(ran.status, 0, "{}\n{}{}", builtin.example, ran.out, ran.err);
    }
    assert_eq!(output_of(cnpl::builtins::find("size").unwrap().example), "2\n");
}
