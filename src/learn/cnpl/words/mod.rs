//! Learning a grammar from words (the paper's Equation 3): ban the smallest sub-structures that no word has, and
//! require the largest that every word has. A word has too many underspecified sub-structures to list, so none is.
//!
//! # Terms
//!
//! - The *signature* says which labels and relations the learner sees, and the *scope* how large a sub-structure may be.
//! - A *literal* is one ban or requirement, such as `not <[+C] [+C]>`.
//! - A *letter* is a group of symbols that the signature cannot tell apart. Symbols off the tier have none.
//! - A *bundle* is a set of labels, such as `[+nasal]`, and its *class* is the letters that have them all.
//! - A *shape* is a sub-structure with its labels left off, such as `<[] []>`, `<# []>` or `<[] .. []>`. Its
//!   *slots* are the elements that stand for symbols. A sub-structure is a shape with a bundle in each slot.
//! - A *gram* of a shape is a letter for each slot. In the shape `<[] []>`, the word `tan` has the grams `ta` and `an`.
//! - A *box* is the grams that have, in each slot, a letter of that slot's class. It is stored as those classes one
//!   after another, and is called a `region` in the code, since `box` is a keyword.
//!
//! # The idea
//!
//! A word has a sub-structure exactly when one of its grams lies in the sub-structure's box. So the bans are the
//! largest boxes that hold no gram of the data, and the requirements are the smallest that hold a gram of every word.
//!
//! Let `t` and `n` be `[+C]`, let `a` be `[+V]`, and take the words `ta` and `ana`. Their grams in `<[] []>` are
//! `ta`, `an` and `na`. The box `{t n} × {t n}` holds none of them and cannot grow, so `<[+C] [+C]>` is banned.
//! The box `{t n} × {a}` holds a gram of each word and cannot shrink, so `<[+C] [+V]>` is required.
//!
//! # The files
//!
//! Each imports only from those before it.
//!
//! | file | job |
//! |---|---|
//! | `letters`, `boxes` | Number the letters and labels; take boxes apart. |
//! | `shapes/` | List the shapes that the scope allows, each after those that it contains. |
//! | `space` | Hold the letters and the shapes. |
//! | `grams/` | Read grams from a word, and keep sets of them. |
//! | `evidence/` | Say which grams a word list or a whole language has, and which words lack a box. |
//! | `spelling` | Write boxes as literals. |
//! | `bans/`, `required/` | Find the two halves of a grammar. |
//! | `listing`, `profiles` | List the sub-structures of some word (G_per) and of every word (G_req); stand in for a language with a few of its words. |

mod bans;
mod boxes;
mod evidence;
mod grams;
mod letters;
mod listing;
mod profiles;
mod required;
mod shapes;
mod space;
mod spelling;

pub(super) use evidence::Words;
pub(super) use space::WordSpace;

use super::grammar::{Grammar, Sought};
use crate::alphabet::Symbol;
use crate::automaton::Automaton;
use crate::structure::Structure;
use crate::{Result, Watch};

impl WordSpace {
    pub fn grammar(&self, words: Words<'_>, tolerance: usize, sought: Sought, watch: &Watch) -> Result<Grammar> {
        let evidence = words.evidence(&self.letters, tolerance);
        let find_bans = || bans::literals(self, &*evidence, watch);
        let find_required = || required::literals(self, &*evidence, watch);
        let (banned, required) = match sought {
            Sought::Bans => (find_bans(), Ok(Vec::new())),
            Sought::BansAndRequirements if words.are_worth_threads() => rayon::join(find_bans, find_required),
            Sought::BansAndRequirements => (find_bans(), find_required()),
        };
        Ok(Grammar { banned: banned?, required: required? })
    }

    /// The sub-structures of some word: G_per.
    pub fn substructures(&self, words: Words<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        listing::of_some_word(self, &*words.evidence(&self.letters, 0), watch)
    }

    /// The sub-structures of some of these word structures, which need not be models.
    pub fn substructures_within(&self, structures: &[&Structure], watch: &Watch) -> Result<Vec<Structure>> {
        listing::of_some_structure(self, structures, watch)
    }

    /// The sub-structures of every word: G_req.
    pub fn common(&self, words: Words<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        listing::of_every_word(self, &*words.evidence(&self.letters, 0), watch)
    }

    /// Words of the language that between them have every set of sub-structures that a word of it has.
    pub fn representatives(&self, automaton: &Automaton, watch: &Watch) -> Result<Vec<Vec<Symbol>>> {
        profiles::representatives(self, automaton, watch)
    }
}
