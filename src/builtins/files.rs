//! Reading and writing files.

use super::call::{Builtin, Call, Effect};
use super::parameter::{Parameter, Takes};
use crate::alphabet::{self, Alphabet, AlphabetBuilder, SymbolSet};
use crate::files::{self, Column, DataOptions, Encoding, Source, Spaces, TableOptions};
use crate::report::files::Saved;
use crate::value::{Collection, Context, FromValue, Value};
use crate::{Error, Result, saving};
use std::path::PathBuf;

pub(super) const PATH: Parameter = Parameter::required("path", Takes::File);
const COLUMN: Parameter = Parameter::optional("column", Takes::Column);
const OUTPUT: Parameter = Parameter::optional("output", Takes::Column);
const COUNTS: Parameter = Parameter::optional("counts", Takes::Column);
const LABEL: Parameter = Parameter::optional("label", Takes::Column);
const RATING: Parameter = Parameter::optional("rating", Takes::Column);
const BAD: Parameter = Parameter::optional("bad", Takes::Texts);
pub(super) const IGNORE: Parameter = Parameter::optional("ignore", Takes::Symbols);
const UNKNOWN: Parameter = Parameter::choice("unknown", &["error", "skip"]);
const HEADER: Parameter = Parameter::optional("header", Takes::Truth);
pub(super) const SHEET: Parameter = Parameter::optional("sheet", Takes::Column);
const WHERE: Parameter = Parameter::optional("where", Takes::Texts);
const SPACES: Parameter = Parameter::optional("spaces", Takes::Choice(&["symbols", "words"]));
pub(super) const ENCODING: Parameter = Parameter::optional("encoding", Takes::Text);

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "words",
        parameters: &[PATH, COLUMN, COUNTS, LABEL, BAD, IGNORE, UNKNOWN, HEADER, SHEET, WHERE, SPACES, ENCODING],
        effect: Effect::Computes,
        help: "The words of a file: one a line, a table's word column, or FASTA.",
        example: "use letters; words(\"lexicon.csv\", column = \"word\", counts = \"frequency\")",
        run: words,
    },
    Builtin {
        name: "pairs",
        parameters: &[
            PATH,
            Parameter::optional("input", Takes::Column),
            OUTPUT,
            COUNTS,
            LABEL,
            BAD,
            IGNORE,
            UNKNOWN,
            HEADER,
            SHEET,
            WHERE,
            SPACES,
            ENCODING,
        ],
        effect: Effect::Computes,
        help: "The pairs in a file's input and output columns.",
        example: "use letters; pairs(\"lexicon.csv\", input = \"underlying\", output = \"word\")",
        run: |call| {
            let options = DataOptions { output: call.option("output")?, ..loading(call, "input")? };
            Ok(files::read_pairs(call.get::<Source>("path")?, call.context.alphabet()?, &options, call.watch())?.into())
        },
    },
    Builtin {
        name: "ratings",
        parameters: &[PATH, COLUMN, RATING, IGNORE, UNKNOWN, HEADER, SHEET, WHERE, SPACES, ENCODING],
        effect: Effect::Computes,
        help: "The words of a file with a number each, for `correlation`. A repeated word gets the mean of its ratings.",
        example: "features kelu = table(\"kelu-features.tsv\"); size(ratings(\"kelu-ratings.tsv\"))",
        run: ratings,
    },
    Builtin {
        name: "table",
        parameters: &[
            PATH,
            Parameter::optional("only", Takes::Symbols),
            Parameter::optional("extra", Takes::Symbols),
            SHEET,
            Parameter::optional("without", Takes::Symbols),
            Parameter::optional("transposed", Takes::Truth),
            ENCODING,
        ],
        effect: Effect::MakesAlphabet,
        help: "A feature table from a text file or workbook, with its symbols as rows or as columns.",
        example: "table(\"vowels.csv\", only = \"i u a\", extra = \".\")",
        run: table,
    },
    Builtin {
        name: "symbols",
        parameters: &[PATH, COLUMN, OUTPUT, IGNORE, HEADER, SHEET, UNKNOWN, WHERE, SPACES, ENCODING],
        effect: Effect::MakesAlphabet,
        help: "The symbols of a word file, or of a table, class or loaded data, as an alphabet without features.",
        example: "symbols(\"lexicon.csv\", column = \"word\")",
        run: symbols,
    },
    Builtin {
        name: "ipa",
        parameters: &[
            Parameter::optional("symbols", Takes::Symbols),
            Parameter::optional("file", Takes::File),
            Parameter::optional("extra", Takes::Symbols),
            COLUMN,
            OUTPUT,
            IGNORE,
            HEADER,
            SHEET,
            UNKNOWN,
            WHERE,
            SPACES,
            ENCODING,
        ],
        effect: Effect::MakesAlphabet,
        help: "A feature table for IPA symbols, diacritics included: those given, or those of a file of symbols or words.",
        example: "ipa(\"p t kʰ t͡ʃ a ã aː\")",
        run: ipa,
    },
    Builtin {
        name: "structures",
        parameters: &[PATH, Parameter::optional("over", Takes::Signature)],
        effect: Effect::Computes,
        help: "The structures of a `.cnpl` or `.json` file, as `save` writes them.",
        example: "structures(\"syllables.json\")",
        run: |call| {
            let (path, over) = (call.get::<Source>("path")?, call.option("over")?);
            saving::read_structures(path, over.as_ref(), &call.context).map(Value::Collection)
        },
    },
    Builtin {
        name: "save",
        parameters: &[Parameter::required("x", Takes::Anything), PATH],
        effect: Effect::WritesFile,
        help: "Writes a value by extension: .cnpl, .txt, .tsv, .csv, .json, .att, or a picture as .dot, .svg, .tex or .html.",
        example: "use letters; save(generate(<# a b>, upto = 3), \"saved-words.txt\")",
        run: |call| {
            // Unlike `get`, the argument itself keeps its reason, such as a derivation.
            let x = call.argument("x").ok_or_else(|| Error::new("`save` needs a value"))?;
            saving::save(&x.value, x.name.as_deref(), &call.get::<PathBuf>("path")?, &call.context)?;
            Ok(Value::report(Saved { saved: call.get("path")? }))
        },
    },
];

impl FromValue for Source {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        Ok(Self::file(&context.storage, PathBuf::from_value(value, context)?))
    }
}

impl FromValue for Column {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        match value.plain() {
            Value::Number(number) if number.to_string() == "-1" => Ok(Self::Last),
            Value::Number(_) => usize::from_value(value, context).map(Self::Number),
            Value::Text(name) => Ok(Self::Name(name.to_string())),
            other => Err(other.is_not("a number from 1, -1 for the last, or a name in quotes", "2, or \"word\"")),
        }
    }
}

impl FromValue for Encoding {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        String::from_value(value, context)?.parse()
    }
}

/// One text, or a collection of them. Numbers count as their digits, since labels are often 0 and 1.
struct Texts(Vec<String>);

impl FromValue for Texts {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        let text = |value: &Value| match value.plain() {
            Value::Text(text) => Ok(text.to_string()),
            Value::Number(number) => Ok(number.to_string()),
            Value::Word(word) => Ok(word.alphabet.spell_with(&word.symbols, " ")),
            other => other
                .as_truth()
                .map(|truth| truth.to_string())
                .ok_or_else(|| other.is_not("a text", "\"a\", or {\"a\", \"b\"}")),
        };
        match value.plain() {
            Value::Collection(all) => {
                (0..all.len()).map(|index| text(&all.item(index).value)).collect::<Result<_>>().map(Self)
            }
            one => Ok(Self(vec![text(one)?])),
        }
    }
}

/// Symbols, as texts with spaces between them or as anything that has symbols.
struct Spellings(Vec<String>);

impl FromValue for Spellings {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        let spelled = |alphabet: &Alphabet, class: &SymbolSet| {
            alphabet.in_order(class).into_iter().map(|symbol| alphabet.spelling(symbol).to_owned()).collect()
        };
        Ok(Self(match value.plain() {
            Value::Alphabet(alphabet) => spelled(alphabet, &alphabet.all()),
            Value::Class(slot) => spelled(slot.alphabet(), slot.symbols()),
            Value::Collection(Collection::Corpus(corpus)) => {
                let used = corpus.iter().flat_map(|entry| entry.word.iter().chain(entry.output)).copied();
                spelled(corpus.alphabet(), &corpus.alphabet().set_of(used))
            }
            _ => Texts::from_value(value, context)?
                .0
                .iter()
                .flat_map(|text| text.split_whitespace())
                .map(str::to_owned)
                .collect(),
        }))
    }
}

pub(super) fn spellings(call: &Call<'_>, name: &str) -> Result<Option<Vec<String>>> {
    Ok(call.option(name)?.map(|Spellings(all)| all))
}

/// The options that say where a file's words are. `path` and `column` name the parameters for the file and their column.
fn finding(call: &Call<'_>, path: &str, column: &str) -> Result<DataOptions> {
    let conditions = call.option("where")?.map(|Texts(conditions)| conditions).unwrap_or_default();
    let spaces = call.option::<String>("spaces")?;
    Ok(DataOptions {
        column: call.option(column)?,
        ignore: spellings(call, "ignore")?.unwrap_or_default(),
        skip_unknown: call.option::<String>("unknown")?.is_some_and(|choice| choice == "skip"),
        header: call.option("header")?,
        sheet: call.option("sheet")?,
        conditions: conditions.iter().map(|condition| condition.parse()).collect::<Result<_>>()?,
        spaces: spaces.map(|choice| if choice == "words" { Spaces::Words } else { Spaces::Symbols }),
        encoding: call.option("encoding")?,
        written_path: call.get(path).ok(),
        ..DataOptions::default()
    })
}

fn loading(call: &Call<'_>, column: &str) -> Result<DataOptions> {
    let ((counts, uncounted), (label, unlabelled)) = (column_or_none(call, "counts")?, column_or_none(call, "label")?);
    let bad = call.option("bad")?.map(|Texts(labels)| labels).unwrap_or_default();
    Ok(DataOptions { counts, uncounted, label, unlabelled, bad, ..finding(call, "path", column)? })
}

/// An option's column, and whether the option is `false` instead.
fn column_or_none(call: &Call<'_>, name: &str) -> Result<(Option<Column>, bool)> {
    let is_false = call.argument(name).is_some_and(|argument| argument.value.as_truth() == Some(false));
    Ok((if is_false { None } else { call.option(name)? }, is_false))
}

fn words(call: &Call<'_>) -> Result<Value> {
    let options = loading(call, "column")?;
    Ok(files::read_words(call.get::<Source>("path")?, call.context.alphabet()?, &options, call.watch())?.into())
}

fn ratings(call: &Call<'_>) -> Result<Value> {
    let options = DataOptions { rating: call.option("rating")?, ..finding(call, "path", "column")? };
    files::read_ratings(call.get::<Source>("path")?, call.context.alphabet()?, &options, call.watch())
        .map(Value::report)
}

fn table(call: &Call<'_>) -> Result<Value> {
    let options = TableOptions {
        only: spellings(call, "only")?,
        without: spellings(call, "without")?.unwrap_or_default(),
        extra: spellings(call, "extra")?.unwrap_or_default(),
        transposed: call.option("transposed")?,
        encoding: call.option("encoding")?,
        sheet: call.option("sheet")?,
    };
    files::read_table(call.get::<Source>("path")?, &options, call.watch()).map(Value::Alphabet)
}

fn symbols(call: &Call<'_>) -> Result<Value> {
    let options = DataOptions { output: call.option("output")?, ..finding(call, "path", "column")? };
    if let Value::Text(_) = call.get("path")? {
        return files::read_symbols(call.get::<Source>("path")?, &options, call.watch()).map(Value::Alphabet);
    }
    let Spellings(all) = call.get("path")?;
    let distinct: indexmap::IndexSet<_> = all.iter().map(|symbol| alphabet::composed(symbol)).collect();
    let mut builder = AlphabetBuilder::default();
    distinct
        .iter()
        .filter(|symbol| !options.ignore.contains(symbol))
        .try_for_each(|symbol| builder.symbol(symbol, Vec::new()))?;
    Ok(Value::Alphabet(builder.build()))
}

fn ipa(call: &Call<'_>) -> Result<Value> {
    let mut symbols = spellings(call, "symbols")?.unwrap_or_default();
    let extra = spellings(call, "extra")?.unwrap_or_default();
    if let Some(path) = call.option::<Source>("file")? {
        let options = DataOptions { output: call.option("output")?, ..finding(call, "file", "column")? };
        symbols.extend(files::read_ipa_symbols(path, &options, &extra, call.watch())?);
    }
    let advise = |error: Error| match &symbols[..] {
        [path] if call.context.has_file(path) => {
            error.with_help(format!("to read the file, write `ipa(file = \"{path}\")`"))
        }
        _ => error,
    };
    alphabet::ipa(
        symbols.iter().flat_map(|symbols| symbols.split(',')).filter(|symbol| !symbol.is_empty()),
        &extra,
        call.watch(),
    )
    .map(Value::Alphabet)
    .map_err(advise)
}
