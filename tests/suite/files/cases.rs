//! Tables of small files, each with what reading it must give.

use super::*;
use cnpl::Result;
use cnpl::alphabet::builtin;
use cnpl::files::{DataOptions, Spaces, read_ipa_symbols, read_pairs, read_symbols, read_words};
use std::path::Path;

/// A reader with its options, as `words, column=2`; a file's text; and parts of what [`said`] must give.
pub type Case<'a> = (&'a str, &'a str, &'a [&'a str]);

/// Options written as `column=2, unknown=skip`.
pub fn options(written: &str) -> DataOptions {
    let mut options = DataOptions::default();
    for (name, value) in written.split(',').filter_map(|option| option.trim().split_once('=')) {
        match name {
            "column" => options.column = Some(value.into()),
            "output" => options.output = Some(value.into()),
            "counts" => options.counts = Some(value.into()),
            "label" => options.label = Some(value.into()),
            "sheet" => options.sheet = Some(value.into()),
            "bad" => options.bad.push(value.to_owned()),
            "ignore" => options.ignore.push(value.to_owned()),
            "header" => options.header = value.parse().ok(),
            "where" => options.conditions.push(value.parse().unwrap()),
            "spaces" => options.spaces = Some(if value == "words" { Spaces::Words } else { Spaces::Symbols }),
            "encoding" => options.encoding = Some(value.parse().unwrap()),
            "unknown" => options.skip_unknown = true,
            _ => panic!("there is no option {name}"),
        }
    }
    options
}

/// The items in braces or the error, and then the notes. Words are read in the letters a to z.
pub fn said(reader: &str, path: &Path) -> String {
    let (letters, options) = (builtin("letters").unwrap(), options(reader));
    let read = |watch: &Watch| -> Result<String> {
        Ok(match reader.split(',').next().unwrap() {
            "words" => shown(&read_words(path, &letters, &options, watch)?),
            "pairs" => shown(&read_pairs(path, &letters, &options, watch)?),
            "ipa" => read_ipa_symbols(path, &options, &[], watch)?.join(" "),
            _ => read_symbols(path, &options, watch).map(|found| found.spell_with(found.symbols(), " "))?,
        })
    };
    match noted(read) {
        (Ok(items), notes) => format!("{{{items}}}\n{notes}"),
        (Err(error), notes) => format!("{error}\n{}\n{notes}", error.help().unwrap_or_default()),
    }
}

#[track_caller]
pub fn expect(cases: &[Case]) {
    expect_of("w.txt", cases);
}

#[track_caller]
pub fn expect_of(name: &str, cases: &[Case]) {
    let wrong = cases.iter().filter_map(|&(reader, text, wanted)| {
        let said = said(reader, &Folder::new().file(name, text));
        let lacking = wanted.iter().find(|&part| !said.contains(part))?;
        Some(format!("{reader} of {text:?} lacks {lacking:?}:\n{said}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}
