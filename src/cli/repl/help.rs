//! What `:help` prints.

use super::commands::COMMANDS;
use super::typing::coloured;
use crate::assist::escapes;
use crate::assist::topics::{self, GROUPS, Help};
use crate::builtins::TOPICS;
use crate::cli::console::{terminal_width, wants_colour};
use crate::interpreter::Session;
use crate::phrase::{indented, nearest};
use crate::report::marked::visible;
use crate::report::terminal::wrapped;
use crate::syntax::tokens::Lexer;
use crate::syntax::{Source, parse};
use crate::{Error, Result};

/// Prose is not set wider than this.
const MEASURE: usize = 100;
/// A narrower terminal has no room for headings beside their lists.
const TWO_COLUMNS: usize = 60;

const KEYS: &str = "Tab completes, and turns \\alpha into α (:help escapes). _ is the last value. \
    Ctrl-C stops the work or drops the entry.";
const LAST_VALUE: Help = Help {
    usage: String::new(),
    text: "`_` is the value that was last printed or learned.",
    example: "use stress; generate(<[stress]>, upto = 2); size(_)",
};

pub fn text(topic: &str) -> Result<String> {
    let width = terminal_width().min(MEASURE);
    let name = topic.strip_suffix("()").unwrap_or(topic);
    let command = COMMANDS.iter().find(|(command, ..)| *command == name.trim_start_matches(':'));
    let described = |(name, argument, what): &(&str, &str, &str)| entry(&format!(":{name} {argument}"), what, width);
    match (name, topics::find(name), command) {
        ("", ..) => Ok(overview(COMMANDS.iter().map(described), width)),
        ("escapes", ..) => {
            let pairs: Vec<String> =
                escapes::all().map(|(name, sign)| format!("\\{name} {} ", visible(sign))).collect();
            Ok(wrapped(pairs.iter().map(String::as_str), width, ""))
        }
        ("_", ..) => Ok(page(&LAST_VALUE, width)),
        (_, Some(help), _) => Ok(page(&help, width)),
        (_, None, Some(command)) => Ok(described(command)),
        (_, None, None) => {
            let meant = nearest(name, topics::names()).map(|meant| format!("did you mean `:help {meant}`?"));
            Err(Error::new(format!("there is no help on `{name}`"))
                .with_help(meant.unwrap_or_else(|| "`:help` lists the topics".to_owned())))
        }
    }
}

/// A heading with its text beside it, or below it on a narrow terminal.
fn entry(heading: &str, text: &str, width: usize) -> String {
    let margin = 22;
    if width < TWO_COLUMNS {
        return format!("{}\n{}", heading.trim_end(), paragraph(text, width));
    }
    let head = format!("{heading:<0$}", margin - 1);
    wrapped(std::iter::once(head.as_str()).chain(text.split(' ')), width, &" ".repeat(margin))
}

fn paragraph(text: &str, width: usize) -> String {
    indented(wrapped(text.split(' '), width.saturating_sub(2), ""), "  ")
}

fn overview(commands: impl Iterator<Item = String>, width: usize) -> String {
    let language = GROUPS.map(|(heading, topics)| {
        (heading, topics.iter().filter_map(|topic| topic.names.split(' ').next()).collect::<Vec<_>>())
    });
    let builtins = TOPICS.iter().map(|&(heading, builtins)| (heading, builtins.iter().map(|each| each.name).collect()));
    let lists = language.into_iter().chain(builtins).map(|(heading, names)| entry(heading, &names.join(" "), width));
    let keys = wrapped(KEYS.split(' '), width, "");
    [commands.collect::<Vec<_>>().join("\n"), keys, lists.collect::<Vec<_>>().join("\n")].join("\n\n")
}

fn page(help: &Help, width: usize) -> String {
    let example = if wants_colour(&std::io::stdout()) {
        coloured(Lexer::default(), help.example)
    } else {
        help.example.to_owned()
    };
    let heading =
        if reads_files(help.example) { "Example, with the files in cnpl's examples/data:" } else { "Example:" };
    let usage = wrapped(help.usage.split_inclusive(", ").map(str::trim_end), width, "    ");
    let heading = wrapped(heading.split(' '), width, "");
    format!("{usage}\n{}\n{heading}\n{}", paragraph(help.text, width), indented(example, "  ")).trim_start().to_owned()
}

fn reads_files(example: &str) -> bool {
    let statements = parse(&Source::new("example", example)).unwrap_or_default();
    !example.contains("save(") && statements.iter().any(|each| !Session::default().paths_in(&each.node).is_empty())
}
