//! What could be written where the cursor is.

use super::{complete_path, escapes};
use crate::alphabet::{Alphabet, BUILTIN_ALPHABETS, canonical};
use crate::builtins::{self, Builtin, Takes};
use crate::interpreter::Session;
use crate::report::marked::visible;
use crate::syntax::tokens::{JOINING_WORDS, Kind, Lexer, QUANTIFIERS, RULE_WORDS, STATEMENT_WORDS, Setting, Token};
use crate::value::{Value, source};

const LINKS: [&str; 2] = ["successor", "precedence"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Keyword,
    Name,
    Builtin,
    Option,
    Symbol,
    Label,
    File,
    Escape,
}

pub struct Candidate {
    /// What a list shows.
    pub label: String,
    /// What replaces the typed part.
    pub text: String,
    pub sort: Sort,
}

#[derive(Default)]
pub struct Completions {
    /// Where the typed part starts.
    pub start: usize,
    pub candidates: Vec<Candidate>,
}

fn offered(sort: Sort, texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<Candidate> {
    texts.into_iter().map(Into::into).map(|text: String| Candidate { label: text.clone(), text, sort }).collect()
}

/// The ways to go on at the end of `text`, which `lexer` is about to read.
pub fn complete(mut lexer: Lexer, text: &str, session: &Session) -> Completions {
    let mut tokens = lexer.read(text);
    let is_word = |token: &mut Token| !matches!(token.kind, Kind::Punctuation | Kind::Operator);
    let last = tokens.pop_if(|token| token.span.end == text.len() && is_word(token));
    let (start, kind, setting) = match last {
        Some(Token { span, kind, setting }) => (span.start, Some(kind), setting),
        None => (text.len(), None, lexer.setting()),
    };
    let typed = &text[start..];
    let before: Vec<&str> = tokens.iter().rev().take(2).map(|token| &text[token.span.clone()]).collect();
    let mut candidates = vocabulary(&setting, typed, &before, session);
    if !setting.takes_words() && is_in_sentence(&tokens, text) {
        candidates.extend(relations(typed, session));
    }
    let plain = match kind {
        Some(Kind::Comment | Kind::Number) => Completions::default(),
        Some(Kind::Text) => in_string(&typed[1..], start + 1, &setting, &before, session),
        _ => Completions { start, candidates: starting_with(typed, candidates) },
    };
    // In X-SAMPA a backslash is part of a symbol, and the alphabet's symbols come first.
    match escapes::name_at_end(text, kind == Some(Kind::Text)) {
        Some(name) if plain.candidates.is_empty() || !typed.contains('\\') => {
            by_name(name, text.len() - name.len() - 1)
        }
        _ => plain,
    }
}

fn starting_with(typed: &str, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let typed = canonical(typed);
    let fits = |text: &str| canonical(text).starts_with(&*typed);
    let mut seen = rustc_hash::FxHashSet::default();
    candidates
        .retain(|Candidate { text, .. }| (fits(text) || fits(&text.replacen('`', "", 1))) && seen.insert(text.clone()));
    candidates
}

fn by_name(typed: &str, start: usize) -> Completions {
    let is_exact = escapes::all().any(|(name, _)| name == typed);
    let fitting = escapes::all().filter(|(name, _)| if is_exact { *name == typed } else { name.starts_with(typed) });
    let candidate = |(name, sign): (&str, &str)| Candidate {
        label: format!("\\{name} {}", visible(sign)),
        text: sign.to_owned(),
        sort: Sort::Escape,
    };
    Completions { start, candidates: fitting.map(candidate).collect() }
}

/// A string is a path where a file is wanted, and may be a feature's name in other calls.
fn in_string(typed: &str, start: usize, setting: &Setting, before: &[&str], session: &Session) -> Completions {
    let builtin = called(setting);
    let wants_file = |builtin: &Builtin| match before {
        ["=", option] => builtin.parameter(option).is_some_and(|parameter| parameter.takes == Takes::File),
        _ => builtin.parameters.iter().any(|parameter| parameter.takes == Takes::File),
    };
    if *setting == Setting::Import || builtin.is_some_and(wants_file) {
        let (offset, names) = complete_path(typed, session.context());
        let escaped = |name: String| name.replace('\\', "\\\\").replace('"', "\\\"");
        return Completions { start: start + offset, candidates: offered(Sort::File, names.into_iter().map(escaped)) };
    }
    let takes_feature =
        builtin.is_some_and(|builtin| builtin.parameters.iter().any(|each| each.takes == Takes::Feature));
    let alphabet = session.context().alphabet.iter().filter(|_| takes_feature);
    let features = alphabet.flat_map(|alphabet| alphabet.features().map(|feature| alphabet.feature_name(feature)));
    Completions { start, candidates: starting_with(typed, offered(Sort::Label, features)) }
}

fn called(setting: &Setting) -> Option<&'static Builtin> {
    if let Setting::Arguments(callee) = setting { builtins::find(callee) } else { None }
}

/// Everything that fits a setting. `before` holds the last two tokens, the nearer first.
fn vocabulary(setting: &Setting, typed: &str, before: &[&str], session: &Session) -> Vec<Candidate> {
    let names = |keep: fn(&Value) -> bool| {
        offered(Sort::Name, session.names().iter().filter(|(_, value)| keep(value)).map(|(name, _)| name))
    };
    let keywords = |words: &[&str]| offered(Sort::Keyword, words.iter().copied());
    let alphabet = session.context().alphabet.as_deref();
    let symbols = || alphabet.map(symbols).unwrap_or_default();
    let labels = || alphabet.map(|alphabet| labels(alphabet, typed)).unwrap_or_default();
    let classes = || names(|value| matches!(value, Value::Class(_)));
    let slots = || [symbols(), classes(), names(|value| value.as_regular().is_some())];
    let values = || {
        let builtins = builtins::all().map(|builtin| Candidate {
            label: builtin.name.to_owned(),
            text: format!("{}(", builtin.name),
            sort: Sort::Builtin,
        });
        [
            names(|_| true),
            builtins.collect(),
            keywords(&JOINING_WORDS),
            keywords(&["true", "false"]),
            keywords(&QUANTIFIERS),
        ]
    };
    let lists: Vec<Vec<Candidate>> = match setting {
        Setting::Statement => [keywords(&STATEMENT_WORDS)].into_iter().chain(values()).collect(),
        Setting::Alphabet => vec![names(|value| matches!(value, Value::Alphabet(_))), keywords(&BUILTIN_ALPHABETS)],
        Setting::NewName if before.first() == Some(&"over") => {
            vec![names(|value| matches!(value, Value::Signature(_)))]
        }
        Setting::NewName | Setting::Import | Setting::Symbols | Setting::Rows => Vec::new(),
        Setting::Slot => slots().into(),
        Setting::Bundle => vec![labels(), classes()],
        Setting::Rule => [names(|value| matches!(value, Value::Function(_))), keywords(&RULE_WORDS)]
            .into_iter()
            .chain(slots())
            .collect(),
        Setting::Signature => vec![keywords(&LINKS), keywords(&["boundaries", "symbols", "features"]), labels()],
        Setting::Structure => vec![keywords(&LINKS), symbols(), labels()],
        Setting::Expression | Setting::Arguments(_) => match called(setting).map(|builtin| options(builtin, before)) {
            Some(choices) if !choices.is_empty() && before.first() == Some(&"=") => vec![choices],
            options => {
                options.into_iter().chain(values()).chain([keywords(&["signature", "structure", "class"])]).collect()
            }
        },
    };
    lists.into_iter().flatten().collect()
}

/// Whether a quantifier or a predicate's variables stand among these tokens, since the last declaration.
fn is_in_sentence(tokens: &[Token], text: &str) -> bool {
    let written = |token: &Token| &text[token.span.clone()];
    let mut since_declaration =
        tokens.iter().rev().take_while(|token| token.kind != Kind::Name || token.setting != Setting::NewName);
    since_declaration.any(|token| match written(token) {
        "∃" | "∀" => true,
        "(" => token.setting == Setting::NewName,
        word => token.kind == Kind::Keyword && QUANTIFIERS.contains(&word),
    })
}

/// What a sentence can apply to variables, besides classes and predicates.
fn relations(typed: &str, session: &Session) -> Vec<Candidate> {
    let own = session.names().values().filter_map(Value::own_signature).flat_map(|own| own.relations());
    let mut relations = offered(Sort::Label, own.map(|(name, _)| source::word(name)));
    relations.extend(offered(Sort::Keyword, LINKS));
    relations.extend(session.context().alphabet.iter().flat_map(|alphabet| labels(alphabet, typed)));
    relations
}

/// A built-in's options where an argument starts, and an option's choices after its `=`.
fn options(builtin: &Builtin, before: &[&str]) -> Vec<Candidate> {
    let parameters = builtin.parameters.iter();
    match before {
        ["=", option] => {
            let choices = parameters.filter(|parameter| parameter.name == *option).flat_map(|each| each.choices());
            offered(Sort::Option, choices.copied())
        }
        ["(" | ",", ..] => {
            let named = parameters.enumerate().filter(|(index, parameter)| *index > 0 || !parameter.is_required());
            offered(Sort::Option, named.map(|(_, parameter)| format!("{} = ", parameter.name)))
        }
        _ => Vec::new(),
    }
}

fn symbols(alphabet: &Alphabet) -> Vec<Candidate> {
    offered(Sort::Symbol, alphabet.symbols().iter().map(|&symbol| source::symbol(alphabet, symbol)))
}

/// Features as the typed part starts: with a sign, a Greek variable or neither. A variable takes nodes too.
fn labels(alphabet: &Alphabet, typed: &str) -> Vec<Candidate> {
    if typed.is_empty() {
        return offered(Sort::Label, alphabet.labels().map(|label| source::label(alphabet, label)));
    }
    let name = typed.trim_start_matches(|letter| matches!(letter, '+' | '-' | '−' | '0' | 'α'..='ω'));
    let marks = &typed[..typed.len() - name.len()];
    let has_variable = marks.ends_with(|letter| matches!(letter, 'α'..='ω'));
    let nodes = alphabet.nodes().iter().filter(|_| has_variable).map(|node| node.name.as_str());
    let names = alphabet.features().map(|feature| alphabet.feature_name(feature)).chain(nodes);
    offered(Sort::Label, names.map(|name| format!("{marks}{}", source::word(name))))
}
