//! A derivation as a table, from the underlying form at the top to the surface form at the bottom.

use super::text::escaped;
use crate::report::functions::Derivation;

pub fn table(derivation: &Derivation) -> String {
    let mut rows = String::new();
    let mut surface = &derivation.input;
    for stage in derivation.shown() {
        let rule: Vec<String> = stage.step.split(" -> ").map(escaped).collect();
        let form = match &stage.output {
            Some(output) if stage.changed => {
                surface = output;
                escaped(output)
            }
            _ => "---".to_owned(),
        };
        rows += &format!("  {} & {form} \\\\\n", rule.join(" $\\rightarrow$ "));
    }
    let top = format!("  underlying & /{}/ \\\\ \\hline\n", escaped(&derivation.input));
    let bottom = format!("  \\hline surface & [{}]\n", escaped(surface));
    format!("\\begin{{center}}\n\\begin{{tabular}}{{ll}}\n{top}{rows}{bottom}\\end{{tabular}}\n\\end{{center}}\n")
}
