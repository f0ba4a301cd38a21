//! Every script in `examples/` prints what its snapshot holds. `INSTA_UPDATE=always` rewrites the snapshots,
//! and `CNPL_EXAMPLES=functions/` runs only the scripts whose paths hold that text.

use crate::command::{cnpl_in, copy_of_manual};
use std::path::Path;

#[test]
fn every_example_prints_its_snapshot() {
    let (copy, scripts) = copy_of_manual("cnpl");
    let examples = copy.path().join("examples");
    assert!(scripts.len() > 10);
    let wanted = std::env::var("CNPL_EXAMPLES").unwrap_or_default();
    for script in scripts.iter().filter(|script| script.to_string_lossy().contains(&wanted)) {
        let path = script.strip_prefix(&examples).unwrap();
        let ran = cnpl_in(&examples, &["run", path.to_str().unwrap()], "");
        assert_eq!(ran.status, 0, "{}\n{}{}", path.display(), ran.out, ran.err);
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(snapshot_name(path), ran.out + &ran.err);
        });
    }
}

/// `learning-lhor` for `learning/lhor.cnpl`.
fn snapshot_name(script: &Path) -> String {
    let without_extension = script.with_extension("");
    let parts: Vec<_> = without_extension.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("-")
}
