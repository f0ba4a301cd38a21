//! An analysis as a script that reproduces its table.

use crate::alphabet::Symbol;
use crate::learn::analysis::Cell;
use crate::phrase::indented;
use crate::report::analysis::AnalysisReport;
use crate::value::{Value, source};

/// The rules, then each row's pairs of underlying and surface forms, and a check of the one against the other.
/// Exceptions are not derived, so they stand only in comments.
pub(super) fn script(name: &str, rules: &Value, handout: &AnalysisReport) -> String {
    let analysis = &handout.analysis;
    let text = |word: &[Symbol]| source::text(&analysis.solution.function.alphabet().spell(word));
    let pair = |cell: &Cell| Some(format!("{} -> {}", text(&cell.underlying), text(cell.derived.as_ref()?)));
    let line =
        |row: &[Cell]| row.iter().filter(|cell| !cell.is_exception()).filter_map(pair).collect::<Vec<_>>().join(", ");
    let lines: Vec<String> =
        analysis.cells.chunk_by(|a, b| a.row == b.row).map(line).filter(|it| !it.is_empty()).collect();
    let mut parts = vec![indented(handout, "// "), source::script(name, rules).trim_end().to_owned()];
    if !lines.is_empty() {
        parts.push(format!("let {name}_forms = {{\n  {}\n}}\ncheck {name} against {name}_forms", lines.join(",\n  ")));
    }
    parts.join("\n\n") + "\n"
}
