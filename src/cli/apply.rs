//! `cnpl apply`.

use super::arguments::Job;
use super::console::Console;
use super::reading::sources;
use crate::Result;
use crate::alphabet::Symbol;
use crate::files::{StreamedWord, stream_words};
use crate::function::{Applier, Function, Scratch};
use crate::value::FromValue;
use serde_json::json;

pub fn run(job: &Job, console: &mut Console) -> Result<()> {
    let (value, context) = console.load(job)?;
    let function = Function::from_value(&value, &context)
        .map_err(|error| error.with_help("`apply` takes a rule or a learned function; `filter` takes a formula"))?;
    let alphabet = function.alphabet();
    let watch = &context.watch;
    let applier = Applier::new(&function, watch);
    let line = |word: &StreamedWord<'_>, output: &[Symbol], text: &mut Vec<u8>| {
        if console.json {
            let output = if word.spaced { alphabet.spell_with(output, " ") } else { alphabet.spell(output) };
            text.extend(json!({ "input": word.text, "output": output }).to_string().bytes());
        } else {
            text.extend_from_slice(word.text.as_bytes());
            text.push(b'\t');
            match output {
                // An empty cell would read back as a missing form.
                [] => text.extend_from_slice(b"# #"),
                _ => alphabet.spell_into(output, word.spaced, text),
            }
        }
        text.push(b'\n');
    };
    let lines = |scratch: &mut Scratch, word: &StreamedWord<'_>, text: &mut Vec<u8>| {
        let written = applier.each_output(word.symbols, scratch, |output| line(word, output, text));
        written.ok_or_else(|| function.failure(word.symbols))
    };
    let options = job.reading.options();
    let out = &mut std::io::stdout();
    sources(&job.files, &context.storage)
        .into_iter()
        .try_for_each(|source| stream_words(source, alphabet, &options, out, watch, Scratch::default, lines))
}
