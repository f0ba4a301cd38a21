//! Atoms: the leaves of a formula, apart from `true` and `false`.
//!
//! This is the one file of the mathematics that tells the kinds of atom apart, and no match here has a wildcard arm,
//! so the compiler lists what a new kind must answer. The engines for many words see only an atom's [`Recognizer`].

#![deny(clippy::wildcard_enum_match_arm)]

use super::domain::Domain;
use super::locate::Locator;
use super::regular::{RegularPattern, Union};
use super::sentence::{Sentence, Witness};
use super::subject::Subject;
use crate::alphabet::{Alphabet, Slot, Symbol};
use crate::automaton::Automaton;
use crate::structure::{Link, Pattern, Structure};
use crate::{Error, Result, Watch};
use std::sync::Arc;

/// A statement about a word or structure that no connective divides.
#[derive(Clone, Debug)]
pub enum Atom {
    /// The subject has this pattern.
    Pattern(Pattern),
    /// Some stretch of the word matches this pattern, which is more than a chain of slots, or has a name.
    Regular(Arc<RegularPattern>),
    /// The subject has this sub-structure.
    Structure(Arc<Structure>),
    /// The subject satisfies this first-order or monadic second-order sentence.
    Sentence(Arc<Sentence>),
    /// The automaton accepts the word. If a call such as `star("ab")` made it, that is kept as its source.
    Automaton(Arc<Automaton>, Option<Arc<str>>),
}

/// How an atom picks out its words. Patterns and structures become chains in the matcher; all else is an automaton.
pub(super) enum Recognizer<'a> {
    Pattern(&'a Pattern),
    Structure(&'a Structure),
    /// Any of some chains and automata.
    Union(&'a Union),
    /// It reads the whole word, or the whole tier if the atom is on one.
    Automaton(Arc<Automaton>),
}

impl Atom {
    /// What the atom is about.
    pub fn domain(&self) -> Domain {
        match self {
            Self::Pattern(pattern) => Domain::Words(pattern.alphabet().clone()),
            Self::Regular(pattern) => Domain::Words(pattern.alphabet().clone()),
            Self::Structure(structure) => Domain::of_structure(structure),
            Self::Sentence(sentence) => sentence.domain().clone(),
            Self::Automaton(automaton, _) => Domain::Words(automaton.alphabet().clone()),
        }
    }

    /// The atom as a plain chain of slots.
    pub fn as_pattern(&self) -> Option<&Pattern> {
        if let Self::Pattern(pattern) = self { Some(pattern) } else { self.as_regular()?.chain() }
    }

    pub fn as_regular(&self) -> Option<&Arc<RegularPattern>> {
        if let Self::Regular(pattern) = self { Some(pattern) } else { None }
    }

    /// The atom as a pattern of any kind.
    pub fn to_regular(&self) -> Option<Arc<RegularPattern>> {
        self.as_regular().cloned().or_else(|| Some(Arc::new(RegularPattern::of_chain(self.as_pattern()?))))
    }

    pub fn as_structure(&self) -> Option<&Arc<Structure>> {
        if let Self::Structure(structure) = self { Some(structure) } else { None }
    }

    pub fn as_sentence(&self) -> Option<&Arc<Sentence>> {
        if let Self::Sentence(sentence) = self { Some(sentence) } else { None }
    }

    /// Whether the atom says just that a sub-structure is there, as those of CNL, CNPL and CNF do.
    pub fn is_sub_structure(&self) -> bool {
        match self {
            Self::Regular(pattern) => pattern.chain().is_some(),
            Self::Pattern(_) | Self::Structure(_) => true,
            Self::Sentence(_) | Self::Automaton(..) => false,
        }
    }

    /// The sub-structure that the atom asks for, if [`Atom::is_sub_structure`].
    pub fn to_structure(&self) -> Option<Arc<Structure>> {
        match self {
            Self::Pattern(pattern) => Some(Arc::new(Structure::of_pattern(pattern))),
            Self::Regular(pattern) => Some(Arc::new(Structure::of_pattern(pattern.chain()?))),
            Self::Structure(structure) => Some(structure.clone()),
            Self::Sentence(_) | Self::Automaton(..) => None,
        }
    }

    /// Whether the atom can be written down as logic. One that cannot is drawn as a machine.
    pub fn has_notation(&self) -> bool {
        match self {
            Self::Pattern(_) | Self::Regular(_) | Self::Structure(_) => true,
            Self::Sentence(sentence) => sentence.claim().measure().has_notation,
            Self::Automaton(..) => false,
        }
    }

    /// Whether the atom prints as source. One that does not is only described, and is saved as a machine.
    pub fn has_source(&self) -> bool {
        match self {
            Self::Pattern(_) | Self::Regular(_) | Self::Structure(_) => true,
            Self::Sentence(sentence) => sentence.claim().measure().has_source,
            Self::Automaton(_, call) => call.is_some(),
        }
    }

    /// Whether the atom's form alone shows that its language is star-free.
    pub(super) fn is_first_order(&self) -> bool {
        match self {
            Self::Regular(pattern) => pattern.is_first_order(),
            Self::Pattern(_) | Self::Structure(_) => true,
            Self::Sentence(sentence) => sentence.claim().measure().is_first_order,
            Self::Automaton(..) => false,
        }
    }

    /// Whether the atom is a pattern with no link but this one.
    pub(super) fn is_linked_only_by(&self, link: Link) -> bool {
        self.as_pattern().is_some_and(|pattern| pattern.links().iter().all(|&own| own == link))
    }

    /// The atom as the engines for words over this alphabet take it. An atom with a tree of its own compiles here.
    pub(super) fn recognizer(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Recognizer<'_>> {
        watch.check()?;
        Ok(match self {
            Self::Pattern(pattern) => Recognizer::Pattern(pattern),
            Self::Regular(pattern) => Recognizer::Union(pattern.union(watch)?),
            Self::Structure(structure) => Recognizer::Structure(structure),
            Self::Sentence(sentence) => Recognizer::Automaton(sentence.automaton(alphabet, watch)?),
            Self::Automaton(own, _) if Arc::ptr_eq(own.alphabet(), alphabet) => Recognizer::Automaton(own.clone()),
            Self::Automaton(foreign, _) => Recognizer::Automaton(Arc::new(foreign.over(alphabet))),
        })
    }

    /// The atom's definition: `None` if it is false of the subject, and otherwise where it is true.
    /// That is positions as [`Locator`] counts them, or a structure's elements, or nothing if no place can be named.
    pub(super) fn find(&self, subject: Subject<'_>, tier: Option<&Slot>, watch: &Watch) -> Result<Option<Vec<usize>>> {
        match subject {
            Subject::Word(alphabet, word) => match self {
                Self::Pattern(pattern) => Ok(Locator::new(pattern, tier).first(word)),
                Self::Regular(pattern) => match pattern.chain() {
                    Some(chain) => Ok(Locator::new(chain, tier).first(word)),
                    None => pattern.first_match(word, tier, watch),
                },
                Self::Structure(structure) => structure_in_word(structure, tier, word, watch),
                Self::Sentence(sentence) => {
                    Ok(sentence.holds(Subject::Word(alphabet, &on_tier(word, tier)), watch)?.then(Vec::new))
                }
                Self::Automaton(automaton, _) => Ok(automaton.accepts(&on_tier(word, tier)).then(Vec::new)),
            },
            Subject::Structure(_) if tier.is_some() => Err(only_about_words()),
            Subject::Structure(whole) => match self {
                Self::Pattern(pattern) => structure_in_structure(&Structure::of_pattern(pattern), whole, watch),
                Self::Regular(pattern) => {
                    let chain = pattern.chain().ok_or_else(more_than_a_chain)?;
                    structure_in_structure(&Structure::of_pattern(chain), whole, watch)
                }
                Self::Structure(part) => structure_in_structure(part, whole, watch),
                Self::Sentence(sentence) => Ok(sentence.holds(subject, watch)?.then(Vec::new)),
                Self::Automaton(..) => Err(only_about_words()),
            },
        }
    }

    /// For a sentence, the values that witness its `exists` or break its `forall`, counted in the whole word.
    pub(super) fn witnesses(&self, subject: Subject<'_>, tier: Option<&Slot>, watch: &Watch) -> Result<Vec<Witness>> {
        let Some(sentence) = self.as_sentence() else { return Ok(Vec::new()) };
        let (Subject::Word(alphabet, word), Some(slot)) = (subject, tier) else {
            return sentence.witnesses(subject, watch);
        };
        let positions: Vec<usize> = (0..word.len()).filter(|&position| slot.matches(word[position])).collect();
        let mut witnesses = sentence.witnesses(Subject::Word(alphabet, &on_tier(word, tier)), watch)?;
        for element in witnesses.iter_mut().flat_map(|witness| &mut witness.elements) {
            *element = positions[*element];
        }
        Ok(witnesses)
    }
}

fn on_tier(word: &[Symbol], tier: Option<&Slot>) -> Vec<Symbol> {
    word.iter().copied().filter(|&symbol| tier.is_none_or(|tier| tier.matches(symbol))).collect()
}

fn structure_in_word(
    structure: &Structure,
    tier: Option<&Slot>,
    word: &[Symbol],
    watch: &Watch,
) -> Result<Option<Vec<usize>>> {
    let mut positions = Vec::new();
    for part in structure.independent_parts() {
        let orderings = part.orderings(watch)?;
        let found = orderings.iter().find_map(|pattern| Locator::new(pattern, tier).first(word));
        let Some(found) = found else { return Ok(None) };
        positions.extend(found);
    }
    positions.sort_unstable();
    Ok(Some(positions))
}

fn structure_in_structure(part: &Structure, whole: &Structure, watch: &Watch) -> Result<Option<Vec<usize>>> {
    let images = part.embedding(whole, watch)?;
    Ok(images.map(|images| images.iter().map(|element| element.index()).collect()))
}

fn more_than_a_chain() -> Error {
    Error::new("a pattern with options, repetition, indices or variables is about words, and this is a structure")
        .with_help("give the word itself")
}

fn only_about_words() -> Error {
    Error::new("a formula with a tier or an automaton is about words, and this is a structure")
        .with_help("give the word itself, or put the tier in the signature of its `model`")
}
