//! Every built-in, by topic.

use super::call::Builtin;
use super::{
    automata, classes, collections, files, formulas, functions, learners, lexicon, maxent, natural, paradigms, regular,
    structures, weights,
};

/// Every built-in, under its topic's heading.
pub const TOPICS: &[(&str, &[Builtin])] = &[
    ("Files", files::BUILTINS),
    ("Collections", collections::BUILTINS),
    ("Questions to a lexicon", lexicon::BUILTINS),
    ("Formulas", formulas::BUILTINS),
    ("Structures", structures::BUILTINS),
    ("Learning formulas", learners::BUILTINS),
    ("Functions", functions::BUILTINS),
    ("Automata", automata::BUILTINS),
    ("Regular operations", regular::BUILTINS),
    ("Classes", classes::BUILTINS),
    ("Learning constraints", maxent::BUILTINS),
    ("Natural data", natural::BUILTINS),
    ("Paradigms", paradigms::BUILTINS),
    ("Weighted grammars", weights::BUILTINS),
];

pub fn all() -> impl Iterator<Item = &'static Builtin> + Clone {
    TOPICS.iter().flat_map(|(_, builtins)| *builtins)
}

pub fn find(name: &str) -> Option<&'static Builtin> {
    all().find(|builtin| builtin.name == name)
}
