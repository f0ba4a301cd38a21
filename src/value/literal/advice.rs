//! What was probably meant by a word that is no symbol, class or feature.

use super::Scope;
use crate::Error;
use crate::alphabet::{Alphabet, Stray};
use crate::phrase::{listed, nearest};
use crate::syntax::{AFTER_A_FUNCTION, without_suffixes};
use crate::value::{Value, source};

/// A word of more symbols than this is not offered with spaces between them.
const LONGEST_SPACED: usize = 19;

impl Scope<'_> {
    pub(super) fn unknown_symbol(&self, word: &str, alphabet: &Alphabet) -> Error {
        let error = alphabet.stray_error(word, &Stray { bytes: 0..word.len() });
        match self.advice_on_notation(word).or_else(|| self.advice_on_spelling(word, alphabet)) {
            Some(help) => error.with_help(help),
            None => error,
        }
    }

    /// For the habits of other notations.
    fn advice_on_notation(&self, word: &str) -> Option<String> {
        if let Some(stem) = word.strip_suffix(['+', '?']).filter(|stem| stem.is_empty() || self.is_known(stem)) {
            let stem = if stem.is_empty() { "C" } else { stem };
            return Some(format!("one or more is `{stem} {stem}*`, and one or none is `({stem})`"));
        }
        let help = match word {
            "0" | "Ø" | "ø" | "ε" | "λ" => "nothing is written `∅` or `()`",
            "." | "…" => "a gap is two dots between two slots: `<a .. b>`",
            "except" => "an environment follows `except`, as in `t -> s / _ i except s _`",
            _ if word == "check" || AFTER_A_FUNCTION.contains(&word) => {
                "in `check` and in a comparison, a rule needs brackets: `(f then a -> b) == g`"
            }
            _ if word.contains('/') && word.contains('_') => "put spaces around `/` and `_`, as in `a -> e / _ i`",
            _ if without_suffixes(word).is_empty() => "a star or index touches its slot, as in `C*` and `[+nasal]1`",
            _ if word.contains('|') => "a choice stands in braces, as in `{a i}` and `{C C, C #}`",
            _ => return None,
        };
        Some(help.to_owned())
    }

    fn advice_on_spelling(&self, word: &str, alphabet: &Alphabet) -> Option<String> {
        let stem = without_suffixes(word);
        let mut symbols = Vec::new();
        if alphabet.feature(stem.trim_start_matches(['+', '-'])).is_some() {
            Some(format!("a label goes in square brackets: `[{stem}]{}`", &word[stem.len()..]))
        } else if let Some(name) =
            nearest(stem, self.names_of(|value| value.as_regular().is_some())).filter(|_| stem.len() > 2)
        {
            Some(format!("did you mean the pattern `{name}`?"))
        } else if let Some(class) = nearest(stem, self.class_names()) {
            Some(format!("did you mean the class `{class}`?"))
        } else if alphabet.cut_into(word, &mut symbols).is_ok() && symbols.len() <= LONGEST_SPACED {
            let slots: Vec<String> = symbols.iter().map(|&symbol| source::symbol(alphabet, symbol)).collect();
            Some(format!("put spaces between symbols, as in `<{}>`", slots.join(" ")))
        } else {
            (stem != word && stem.starts_with(char::is_uppercase))
                .then(|| format!("declare the class first: `class {stem} = …`"))
        }
    }

    pub(super) fn advice_on_feature(&self, name: &str, alphabet: &Alphabet) -> String {
        let features = alphabet.features().map(|feature| alphabet.feature_name(feature));
        let is_akin = |feature: &&str| name.len() > 2 && (feature.starts_with(name) || name.starts_with(feature));
        let stem = without_suffixes(name);
        match nearest(name, features.clone()).or_else(|| features.clone().find(is_akin)) {
            _ if alphabet.node(name).is_some() => format!("`{name}` is a node, which takes a variable: `[α{name}]`"),
            _ if alphabet.symbol(stem).is_some() => {
                "square brackets hold labels; a choice of symbols is `{a b}`, and with labels `[{a b} +long]`"
                    .to_owned()
            }
            _ if self.is_class(stem) => {
                format!("a class takes no sign there, and a star follows the bracket: `[{stem}]*`")
            }
            Some(meant) => format!("did you mean `{}`?", source::word(meant)),
            None if name.starts_with(char::is_uppercase)
                && let Some(class) = nearest(stem, self.class_names()) =>
            {
                format!("did you mean the class `{class}`?")
            }
            None if alphabet.has_features() => format!("the features are {}", listed(features, 40)),
            None => "this alphabet has no features; declare it with `features`".to_owned(),
        }
    }

    fn class_names(&self) -> impl Iterator<Item = &str> {
        self.names_of(|value| matches!(value, Value::Class(_)))
    }

    fn names_of(&self, is_wanted: fn(&Value) -> bool) -> impl Iterator<Item = &str> {
        self.names.iter().filter(move |(_, value)| is_wanted(value)).map(|(name, _)| name.as_str())
    }
}
