//! Colour and completion while a line is typed.

use super::commands::{self, COMMANDS};
use crate::assist::{Completions, Role, Sort, complete, complete_path, highlights, topics};
use crate::interpreter::Session;
use crate::syntax::tokens::Lexer;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use std::borrow::Cow;

/// A longer line is coloured only when it is entered, since each key would draw all of it again.
const LONG_LINE: usize = 1000;
/// rustyline counts candidates in 16 bits.
const MOST_CANDIDATES: usize = 65_000;

#[derive(Default)]
pub struct TypingAids {
    pub session: Session,
    /// After the earlier lines of this entry.
    pub lexer: Lexer,
}

/// Source with the terminal's codes for colour.
pub fn coloured(lexer: Lexer, text: &str) -> String {
    let mut painted = String::new();
    let mut done = 0;
    for (span, role) in highlights(lexer, text) {
        let code = match role {
            Role::Comment => "2",
            Role::Text => "32",
            Role::Keyword => "1;35",
            Role::Number => "31",
            Role::Symbol => "36",
            Role::Label => "33",
            Role::Operator => "35",
            Role::Builtin => "34",
        };
        painted += &format!("{}\x1b[{code}m{}\x1b[0m", &text[done..span.start], &text[span.clone()]);
        done = span.end;
    }
    painted + &text[done..]
}

/// The command at the start of a line, and where its argument starts.
fn command_in(line: &str) -> Option<(&str, usize)> {
    let (name, argument) = commands::split(line)?;
    Some((name, if argument.is_empty() { line.len() } else { line.trim_end().len() - argument.len() }))
}

impl Highlighter for TypingAids {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let Some((name, start)) = command_in(line) else { return coloured(self.lexer.clone(), line).into() };
        let (command, argument) = line.split_at(start);
        let argument = if name == "time" { coloured(Lexer::default(), argument) } else { argument.to_owned() };
        format!("\x1b[1m{command}\x1b[0m{argument}").into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        format!("\x1b[1m{prompt}\x1b[0m").into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind == CmdKind::ForcedRefresh || kind == CmdKind::Other && line.len() < LONG_LINE
    }
}

impl TypingAids {
    fn complete_source(&self, typed: &str, offset: usize) -> (usize, Vec<Pair>) {
        let Completions { start, candidates } = complete(self.lexer.clone(), &typed[offset..], &self.session);
        // Until only one is left, an escape is completed as far as the names agree.
        let is_undecided = candidates.iter().any(|candidate| candidate.text != candidates[0].text);
        let pairs = candidates.into_iter().take(MOST_CANDIDATES).map(|candidate| Pair {
            replacement: match candidate.label.split_once(' ') {
                Some((name, _)) if is_undecided && candidate.sort == Sort::Escape => name.to_owned(),
                _ => candidate.text,
            },
            display: candidate.label,
        });
        (offset + start, pairs.collect())
    }
}

impl Completer for TypingAids {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = &line[..cursor];
        let Some((name, start)) = command_in(typed) else { return Ok(self.complete_source(typed, 0)) };
        let (start, words): (usize, Vec<String>) = match name {
            _ if !typed.trim_start().contains(' ') => {
                (typed.len() - typed.trim_start().len(), COMMANDS.map(|(name, ..)| format!(":{name} ")).into())
            }
            "time" => return Ok(self.complete_source(typed, start)),
            "help" => (start, topics::names().chain(["escapes"]).map(str::to_owned).collect()),
            "load" | "save" => {
                let path = commands::path_of(typed[start..].trim_start_matches(['"', '\'']));
                let path = path.to_string_lossy();
                let (offset, names) = complete_path(&path, &Default::default());
                (typed.len().saturating_sub(path.len() - offset), names)
            }
            _ => (start, Vec::new()),
        };
        let fitting = words.into_iter().filter(|word| typed.get(start..).is_some_and(|begun| word.starts_with(begun)));
        let pairs = fitting.take(MOST_CANDIDATES).map(|word| Pair { display: word.clone(), replacement: word });
        Ok((start, pairs.collect()))
    }
}

impl rustyline::hint::Hinter for TypingAids {
    type Hint = String;
}

impl rustyline::validate::Validator for TypingAids {}

impl rustyline::Helper for TypingAids {}
