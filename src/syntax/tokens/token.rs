//! The kinds of token, their settings, and the keywords.

use crate::syntax::source::Span;

pub const STATEMENT_WORDS: [&str; 16] = [
    "alphabet",
    "features",
    "use",
    "class",
    "signature",
    "structure",
    "formula",
    "pattern",
    "node",
    "rule",
    "weights",
    "let",
    "learn",
    "check",
    "assert",
    "import",
];
pub const JOINING_WORDS: [&str; 9] = ["not", "and", "or", "implies", "iff", "then", "on", "from", "against"];
pub const QUANTIFIERS: [&str; 2] = ["exists", "forall"];
pub const RULE_WORDS: [&str; 6] = ["on", "then", "leftward", "rightward", "except", "optional"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    Text,
    Keyword,
    Name,
    Number,
    /// A symbol, class, relation or element.
    Word,
    Label,
    Operator,
    Punctuation,
}

/// What may be written at a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Setting {
    #[default]
    Statement,
    /// The name that a statement declares.
    NewName,
    /// After `use`.
    Alphabet,
    /// After `import`.
    Import,
    Expression,
    /// Between the brackets of a call of this name.
    Arguments(String),
    Slot,
    Bundle,
    Rule,
    /// The symbols of a new alphabet.
    Symbols,
    Rows,
    Signature,
    Structure,
}

impl Setting {
    /// Whether a bare word is a symbol or label here, and not a name.
    pub fn takes_words(&self) -> bool {
        use Setting::{Bundle, Rows, Rule, Signature, Slot, Structure, Symbols};
        matches!(self, Slot | Bundle | Rule | Symbols | Rows | Signature | Structure)
    }
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub setting: Setting,
}
