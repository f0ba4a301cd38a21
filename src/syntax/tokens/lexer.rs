//! Following the setting from token to token.

use super::measure::{After, measure, starts_variables, word_length};
use super::token::{JOINING_WORDS, Kind, STATEMENT_WORDS, Setting, Token};
use crate::syntax::grammar::{is_suffix, starts_rewrite};

/// It remembers what is open, so a text can be given to it a line at a time.
#[derive(Clone, Default)]
pub struct Lexer {
    /// The setting inside each open bracket, outermost first.
    open: Vec<Setting>,
    /// The setting outside all brackets.
    outside: Setting,
    /// What a declaration takes after `=`. The next line may go on in it.
    body: Setting,
    /// What the next `{` opens, where a keyword has said so.
    braces: Option<Setting>,
    /// The last token of this statement but for comments, and its kind.
    previous: String,
    previous_kind: Option<Kind>,
    /// After `on` or `class`, one slot follows.
    wants_slot: bool,
    /// After an operator, the statement goes on past the end of the line.
    wants_more: bool,
}

impl Lexer {
    /// What may come next.
    pub fn setting(&self) -> Setting {
        if self.wants_slot { Setting::Slot } else { self.open.last().unwrap_or(&self.outside).clone() }
    }

    pub fn is_inside_brackets(&self) -> bool {
        !self.open.is_empty()
    }

    /// The tokens of more text.
    pub fn read(&mut self, text: &str) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut at = 0;
        while let Some(first) = text[at..].chars().next() {
            if first == '\n' && !self.wants_more {
                self.end_statement();
            }
            if first.is_whitespace() {
                at += first.len_utf8();
                continue;
            }
            self.notice_rewrite(&text[at..]);
            let setting = self.setting();
            let (kind, length) = measure(&text[at..], first, &setting, self.after());
            let kind = self.by_neighbours(kind, &text[..at], &text[at..at + length], &setting);
            if kind != Kind::Comment {
                self.advance(kind, &text[at..at + length], &text[at + length..], &setting);
            }
            tokens.push(Token { kind, span: at..at + length, setting });
            at += length;
        }
        tokens
    }

    /// A rule needs no keyword at the start of a statement, after `let NAME =` or `then`, or in round brackets.
    fn notice_rewrite(&mut self, rest: &str) {
        let may_start = match self.setting() {
            Setting::Statement => !STATEMENT_WORDS.contains(&&rest[..word_length(rest)]),
            Setting::Expression => matches!(self.previous.as_str(), "(" | "=" | "then"),
            _ => false,
        };
        if !may_start || !starts_rewrite(rest) {
            return;
        }
        match self.open.last_mut() {
            Some(inside) => *inside = Setting::Rule,
            None => (self.outside, self.body) = (Setting::Rule, Setting::Rule),
        }
    }

    /// A star or digit that touches a bracket is a suffix, and `+` or `-` is a symbol unless it joins two classes.
    fn by_neighbours(&self, kind: Kind, before: &str, token: &str, setting: &Setting) -> Kind {
        let joins_classes =
            *setting == Setting::Slot && self.open.is_empty() && !matches!(self.after(), After::NoValue);
        match (kind, token) {
            (Kind::Word, _) if before.ends_with([')', ']', '}', '`']) && is_suffix(token) => Kind::Operator,
            (Kind::Operator, "+" | "-") if setting.takes_words() && !joins_classes => Kind::Word,
            _ => kind,
        }
    }

    /// After a value, `-` subtracts, and elsewhere it may start a number. After a name, `<` opens no pattern.
    fn after(&self) -> After {
        match self.previous_kind {
            Some(Kind::Name) => After::Name,
            Some(Kind::Punctuation) if !matches!(self.previous.as_str(), ")" | "]" | "}" | ">") => After::NoValue,
            Some(Kind::Keyword | Kind::Operator) | None => After::NoValue,
            Some(_) => After::OtherValue,
        }
    }

    fn end_statement(&mut self) {
        if self.open.is_empty() {
            self.outside = Setting::Statement;
            self.braces = None;
            self.wants_slot = false;
            self.previous_kind = None;
        }
    }

    fn advance(&mut self, kind: Kind, token: &str, rest: &str, setting: &Setting) {
        if *setting == Setting::Statement {
            self.begin_statement(kind, token);
        }
        match (kind, token) {
            (Kind::Keyword, "alphabet" | "node") => self.braces = Some(Setting::Symbols),
            (Kind::Keyword, "features") => self.braces = Some(Setting::Rows),
            (Kind::Keyword, "signature") => self.braces = Some(Setting::Signature),
            (Kind::Keyword, "structure") => self.braces = Some(Setting::Structure),
            (Kind::Keyword, "weights") => self.braces = Some(Setting::Expression),
            (Kind::Operator, "=") if *setting == Setting::NewName => self.outside = self.body.clone(),
            (Kind::Punctuation, ";") => self.end_statement(),
            (Kind::Punctuation, "(" | "[" | "{" | "<") => {
                let inside = self.inside(token, rest, setting);
                self.open.push(inside);
            }
            (Kind::Punctuation, ")" | "]" | "}" | ">") => drop(self.open.pop()),
            _ => {}
        }
        self.wants_slot = match (kind, token) {
            (Kind::Keyword, "on") => true,
            (Kind::Keyword, "class") => *setting != Setting::Statement,
            (_, "!") => self.wants_slot || !setting.takes_words(),
            _ => false,
        };
        self.wants_more = kind == Kind::Keyword && JOINING_WORDS.contains(&token)
            || token == ":" && !setting.takes_words()
            || kind == Kind::Operator && !matches!(token, "_" | "#" | "∅" | "⋊" | "⋉" | "..") && !is_suffix(token)
            || *setting == Setting::Rule && matches!(token, "," | "except");
        token.clone_into(&mut self.previous);
        self.previous_kind = Some(kind);
    }

    fn begin_statement(&mut self, kind: Kind, token: &str) {
        (self.outside, self.body) = match (kind, token) {
            (Kind::Keyword, "then") | (Kind::Operator, "+" | "-") if self.body.takes_words() => {
                (self.body.clone(), self.body.clone())
            }
            (Kind::Name, "except") if self.body == Setting::Rule => (Setting::Rule, Setting::Rule),
            (Kind::Keyword, "class") => (Setting::NewName, Setting::Slot),
            (Kind::Keyword, "rule") => (Setting::NewName, Setting::Rule),
            (Kind::Keyword, "use") => (Setting::Alphabet, Setting::Expression),
            (Kind::Keyword, "import") => (Setting::Import, Setting::Expression),
            (Kind::Keyword, "check" | "assert") => (Setting::Expression, Setting::Expression),
            (Kind::Keyword, _) if STATEMENT_WORDS.contains(&token) => (Setting::NewName, Setting::Expression),
            _ => (Setting::Expression, Setting::Expression),
        };
    }

    fn inside(&mut self, bracket: &str, rest: &str, outside: &Setting) -> Setting {
        match bracket {
            "[" => Setting::Bundle,
            "<" => Setting::Slot,
            "(" if outside.takes_words() => outside.clone(),
            "(" => {
                self.braces = None;
                if self.previous_kind == Some(Kind::Name) {
                    Setting::Arguments(self.previous.clone())
                } else {
                    Setting::Expression
                }
            }
            _ if outside.takes_words() => Setting::Slot,
            _ if self.previous == "over" => Setting::Signature,
            // The rows of a weighted grammar start as those of a table do.
            _ if rest.split_once('}').is_some_and(|(_, after)| starts_variables(after)) => Setting::Slot,
            _ if starts_row(rest.trim_start()) && self.braces != Some(Setting::Expression) => Setting::Rows,
            _ => self.braces.take().unwrap_or(Setting::Expression),
        }
    }
}

fn starts_row(text: &str) -> bool {
    text[word_length(text)..].trim_start_matches([' ', '\t']).starts_with(':')
}
