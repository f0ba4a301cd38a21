//! Tables of paradigms, and their analyses.

use super::call::{Builtin, Call, Effect};
use super::files::{ENCODING, IGNORE, PATH, SHEET, spellings};
use super::parameter::{Parameter, Takes};
use crate::alphabet::{Alphabet, Symbol, canonical};
use crate::files::{self, Column, DataOptions, Source};
use crate::learn::analysis::{self, Affixes, Analysis, respelled};
use crate::phrase::{counted, listed};
use crate::report::analysis::{AnalysisReport, ParadigmTable};
use crate::value::{Context, Learned, Learner, Report, Value};
use crate::{Error, Result};
use std::sync::Arc;

const ANALYSIS: Parameter = Parameter::required("a", Takes::Function);
const COLUMN: Parameter = Parameter::required("column", Takes::Column);

/// An example that first learns an analysis.
macro_rules! on_nouns {
    ($source:literal) => {
        concat!(
            "features f = ipa(\"p t k b d ɡ s z m n l r i e a o u\")\n",
            "learn a = analysis() from paradigms(\"tavi-nouns.tsv\")\n",
            $source
        )
    };
}

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "paradigms",
        parameters: &[PATH, IGNORE, SHEET, ENCODING],
        effect: Effect::Computes,
        help: "A file's table of inflected forms, with a row for each stem and a header that names the inflections.",
        example: "features f = ipa(\"p t k b d ɡ s z m n l r i e a o u\"); paradigms(\"tavi-nouns.tsv\")",
        run: paradigms,
    },
    Builtin {
        name: "analysis",
        parameters: &[],
        effect: Effect::MakesLearner,
        help: "The learner of stems, affixes and ordered rules from paradigms, with no settings.",
        example: on_nouns!("size(a)"),
        run: |_| Ok(Value::Learner(Arc::new(Analyser))),
    },
    Builtin {
        name: "stem",
        parameters: &[ANALYSIS, Parameter::required("row", Takes::Number)],
        effect: Effect::Computes,
        help: "The underlying form of the stem in a row of an analysis, counted from 1.",
        example: on_nouns!("stem(a, 1)"),
        run: stem,
    },
    Builtin {
        name: "prefix",
        parameters: &[ANALYSIS, COLUMN],
        effect: Effect::Computes,
        help: "The underlying prefix of an inflection, given by its header or its number.",
        example: on_nouns!("prefix(a, \"plural\")"),
        run: |call| affix(call, |affixes| &affixes.prefix),
    },
    Builtin {
        name: "suffix",
        parameters: &[ANALYSIS, COLUMN],
        effect: Effect::Computes,
        help: "The underlying suffix of an inflection, given by its header or its number.",
        example: on_nouns!("suffix(a, \"plural\")"),
        run: |call| affix(call, |affixes| &affixes.suffix),
    },
    Builtin {
        name: "underlying",
        parameters: &[ANALYSIS],
        effect: Effect::Computes,
        help: "The pairs of underlying and surface forms that an analysis derives, with the missing forms predicted.",
        example: on_nouns!("underlying(a)"),
        run: |call| Ok(analysis_in(call)?.pairs().into()),
    },
];

fn paradigms(call: &Call<'_>) -> Result<Value> {
    let options = DataOptions {
        ignore: spellings(call, "ignore")?.unwrap_or_default(),
        sheet: call.option("sheet")?,
        encoding: call.option("encoding")?,
        ..DataOptions::default()
    };
    let table = files::read_paradigms(call.get::<Source>("path")?, call.context.alphabet()?, &options, call.watch())?;
    Ok(Value::report(ParadigmTable::of(table)))
}

struct Analyser;

impl Learner for Analyser {
    fn source(&self) -> String {
        "analysis()".to_owned()
    }

    fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        None
    }

    /// The result is the rules, with the handout as their reason. The other built-ins find the morphemes there.
    fn learn(&self, data: &Value, context: &Context) -> Result<Learned> {
        let table = match data.plain() {
            Value::Report(report) if let Some(table) = report.as_kind::<ParadigmTable>() => table,
            other => {
                return Err(other.is_not("a table of paradigms", "paradigms(\"nouns.tsv\"); pairs are for `rules()`"));
            }
        };
        let analysis = analysis::learn(&table.paradigms, &context.watch)?;
        let rules = Value::Function(analysis.solution.function.clone());
        let handout: Arc<dyn Report> = Arc::new(AnalysisReport::of(analysis));
        Ok(Learned { value: Value::Explained(Arc::new(rules), handout.clone()), report: Some(handout) })
    }
}

fn analysis_in<'a>(call: &'a Call<'_>) -> Result<&'a Analysis> {
    let handout = call.argument("a").and_then(|argument| AnalysisReport::behind(&argument.value));
    match handout {
        Some(handout) => Ok(&handout.analysis),
        None => {
            let example = "learn a = analysis() from paradigms(\"nouns.tsv\")";
            Err(call.blame("a", call.get::<Value>("a")?.is_not("an analysis", example)))
        }
    }
}

/// Morphemes are words of the table's alphabet, so that they mix with the user's other data.
fn word(analysis: &Analysis, morpheme: &[Symbol]) -> Value {
    let alphabet = &analysis.table.alphabet;
    Value::word(alphabet, respelled(morpheme, analysis.solution.function.alphabet(), alphabet))
}

fn stem(call: &Call<'_>) -> Result<Value> {
    let (analysis, row): (_, usize) = (analysis_in(call)?, call.get("row")?);
    let stems = &analysis.solution.stems;
    let error = match row.checked_sub(1).and_then(|index| stems.get(index)) {
        Some(Some(stem)) => return Ok(word(analysis, stem)),
        Some(None) => Error::new(format!("row {row} has no forms, so its stem is unknown")),
        None => Error::new(format!("there is no row {row}"))
            .with_help(format!("the table has {}, counted from 1 below the header", counted(stems.len(), "row"))),
    };
    Err(call.blame("row", error))
}

fn affix(call: &Call<'_>, side: fn(&Affixes) -> &Vec<Symbol>) -> Result<Value> {
    let (analysis, column): (_, Column) = (analysis_in(call)?, call.get("column")?);
    let names = &analysis.table.inflections;
    let folded = |name: &str| canonical(name).to_lowercase();
    let index = match &column {
        Column::Number(number) => number.checked_sub(1),
        Column::Last => names.len().checked_sub(1),
        Column::Name(wanted) => {
            let exact = names.iter().position(|name| name == wanted);
            exact.or_else(|| names.iter().position(|name| folded(name) == folded(wanted)))
        }
    };
    let error = match index.and_then(|index| analysis.solution.affixes.get(index)) {
        Some(Some(affixes)) => return Ok(word(analysis, side(affixes))),
        Some(None) => Error::new(format!("the inflection {column} has no forms, so its affixes are unknown")),
        None => Error::new(format!("there is no inflection {column}"))
            .with_help(format!("counted from 1, the inflections are {}", listed(names, 20))),
    };
    Err(call.blame("column", error))
}
