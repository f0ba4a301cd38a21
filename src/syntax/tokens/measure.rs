//! Where one token ends, and its kind, once its setting is known.

use super::token::{JOINING_WORDS, Kind, QUANTIFIERS, RULE_WORDS, STATEMENT_WORDS, Setting};

const LONG_OPERATORS: [&str; 8] = ["|/=", "|=", "==", "!=", "<=", ">=", "->", ".."];
const NOT_IN_WORDS: &str = ",:;#\"()[]{}<>";

fn length_while(text: &str, keep: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !keep(letter)).unwrap_or(text.len())
}

fn digits_length(text: &str) -> usize {
    length_while(text, |letter| letter.is_ascii_digit() || letter == '.')
}

pub fn word_length(text: &str) -> usize {
    let ends = |&(at, letter): &(usize, char)| {
        letter.is_whitespace()
            || NOT_IN_WORDS.contains(letter)
            || ["..", "->", "//"].iter().any(|end| text[at..].starts_with(end))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// Up to the closing quote, or else to the end of the line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1).peekable();
    while let Some((at, letter)) = letters.next() {
        let escapes = |&(_, next): &(usize, char)| match quote {
            '"' => letter == '\\' && matches!(next, '"' | '\\'),
            _ => letter == quote && next == quote,
        };
        match letter {
            '\n' => return at,
            _ if letters.next_if(escapes).is_none() && letter == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// What stands before a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum After {
    Name,
    OtherValue,
    NoValue,
}

fn name_length(text: &str) -> usize {
    let starts_name = text.starts_with(|first: char| first.is_alphabetic() || first == '_');
    if starts_name { length_while(text, pest::unicode::XID_CONTINUE) } else { 0 }
}

fn starts_variable(text: &str) -> bool {
    let name = &text[..name_length(text)];
    !name.is_empty() && !JOINING_WORDS.contains(&name)
}

/// Whether a text starts as the brackets of an atom do: `(x)` or `(x,`.
pub fn starts_variables(text: &str) -> bool {
    let inside = text.trim_start_matches([' ', '\t']).strip_prefix('(').unwrap_or_default().trim_start();
    starts_variable(inside) && inside[name_length(inside)..].trim_start().starts_with([')', ','])
}

/// The kind and length of the token at the start of a text.
pub fn measure(text: &str, first: char, setting: &Setting, after: After) -> (Kind, usize) {
    let follows_value = after != After::NoValue;
    let long_operator = LONG_OPERATORS.iter().find(|operator| text.starts_with(**operator));
    match first {
        '/' if text.starts_with("//") => (Kind::Comment, length_while(text, |letter| letter != '\n')),
        '"' => (Kind::Text, quoted_length(text, first)),
        '`' => {
            let quoted = quoted_length(text, first);
            let has_arity = *setting == Setting::Signature && text[quoted..].starts_with('/');
            let (word, rest) = text.split_at(quoted + if has_arity { word_length(&text[quoted..]) } else { 0 });
            (word_kind(word, rest, setting), word.len())
        }
        _ if let Some(operator) = long_operator.filter(|_| !setting.takes_words() || "-.".contains(first)) => {
            (Kind::Operator, operator.len())
        }
        '#' | '!' => (Kind::Operator, 1),
        '<' if after == After::Name && !setting.takes_words() => (Kind::Operator, 1),
        _ if NOT_IN_WORDS.contains(first) => (Kind::Punctuation, 1),
        '+' | '-' if setting.takes_words() && text[1..].starts_with('`') => {
            (Kind::Label, 1 + quoted_length(&text[1..], '`'))
        }
        _ if setting.takes_words() => {
            let (word, rest) = text.split_at(word_length(text));
            (word_kind(word, rest, setting), word.len())
        }
        // A label or symbol that is applied to a variable, as in `+voice(x)`.
        _ if !follows_value
            && name_length(text) == 0
            && !"¬∃∀=*".contains(first)
            && starts_variables(&text[word_length(text)..]) =>
        {
            (Kind::Word, word_length(text))
        }
        '0'..='9' => (Kind::Number, digits_length(text)),
        '-' if (!follows_value || is_weight(text)) && digits_length(&text[1..]) > 0 => {
            (Kind::Number, 1 + digits_length(&text[1..]))
        }
        _ if first.is_alphabetic() || first == '_' => {
            let (name, rest) = text.split_at(length_while(text, pest::unicode::XID_CONTINUE).max(first.len_utf8()));
            (name_kind(name, rest.trim_start_matches([' ', '\t']), setting, after), name.len())
        }
        _ => (Kind::Operator, first.len_utf8()),
    }
}

/// Whether a text that starts with `-` is a weight, which may follow the formula of the row before.
fn is_weight(text: &str) -> bool {
    text[1 + digits_length(&text[1..])..].trim_start_matches([' ', '\t']).starts_with(':')
}

fn word_kind(word: &str, rest: &str, setting: &Setting) -> Kind {
    match setting {
        Setting::Bundle => Kind::Label,
        Setting::Rows if !rest.trim_start().starts_with(':') => Kind::Label,
        Setting::Rule if RULE_WORDS.contains(&word) => Kind::Keyword,
        Setting::Rule | Setting::Slot if matches!(word, "/" | "_" | "∅" | "→" | "⋊" | "⋉" | "+" | "-") => {
            Kind::Operator
        }
        _ => Kind::Word,
    }
}

/// Whether a name and `=` follow.
fn declares(rest: &str) -> bool {
    let (name, rest) = rest.split_at(length_while(rest, pest::unicode::XID_CONTINUE));
    !name.is_empty() && rest.trim_start_matches([' ', '\t']).starts_with('=')
}

fn name_kind(name: &str, rest: &str, setting: &Setting, after: After) -> Kind {
    let is_keyword = match name {
        "true" | "false" => return Kind::Number,
        "weights" => rest.starts_with('{') || *setting == Setting::Statement && declares(rest),
        "node" => *setting == Setting::Statement && declares(rest),
        "lengths" => rest.starts_with(':'),
        _ if *setting == Setting::Statement && STATEMENT_WORDS.contains(&name) => !rest.starts_with('='),
        "alphabet" | "signature" | "structure" | "class" => {
            rest.starts_with(['{', '[', '!']) || rest.starts_with("over ")
        }
        _ if QUANTIFIERS.contains(&name) => starts_variable(rest) && *setting != Setting::NewName,
        "in" => after == After::Name,
        "over" => rest.starts_with(|next: char| next.is_alphabetic() || next == '{'),
        _ => JOINING_WORDS.contains(&name),
    };
    if is_keyword { Kind::Keyword } else { Kind::Name }
}
