//! Tokens of text that is still being typed, for colour and completion.
//!
//! The grammar decides what a script means, but it stops at the first fault. This reads any text, and guesses. One
//! spelling is a name in `size(a)`, a symbol in `<a>` and a label in `[a]`, so each token has a *setting*: what the
//! brackets and keywords before it allow there. The tests hold its tokens to the grammar's on whole scripts.

mod lexer;
mod measure;
mod token;

pub use lexer::Lexer;
pub use token::{JOINING_WORDS, Kind, QUANTIFIERS, RULE_WORDS, STATEMENT_WORDS, Setting, Token};
