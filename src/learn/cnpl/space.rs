//! One face for the two engines: that for words and that for own structures.

use super::grammar::{Grammar, Inseparable, Sought};
use super::items::Items;
use super::own::OwnSpace;
use super::scope::{Purpose, Scope};
use super::words::{WordSpace, Words};
use crate::formula::{Formula, Matcher, Subject};
use crate::structure::{Signature, Structure};
use crate::{Result, Watch};

enum Engine {
    Words(Box<WordSpace>),
    Own(OwnSpace),
}

/// A scope made ready for some data and for any part of them.
pub struct Space<'a> {
    pub scope: &'a Scope,
    engine: Engine,
}

impl<'a> Space<'a> {
    pub fn new(scope: &'a Scope, items: Items<'_>, purpose: Purpose, watch: &Watch) -> Result<Self> {
        let largest = items.structures().iter().map(|structure| structure.size()).max();
        let longest = largest.unwrap_or_else(|| items.words().longest());
        let engine = match &scope.signature {
            Signature::Word(signature) => {
                Engine::Words(Box::new(WordSpace::new(signature, scope, longest, purpose, watch)?))
            }
            Signature::Own(signature) => Engine::Own(OwnSpace::new(signature, scope)),
        };
        Ok(Self { scope, engine })
    }

    pub fn words(&self) -> Option<&WordSpace> {
        match &self.engine {
            Engine::Words(space) => Some(space),
            Engine::Own(_) => None,
        }
    }

    /// Solves equation 3.
    pub fn grammar(&self, items: Items<'_>, tolerance: usize, sought: Sought, watch: &Watch) -> Result<Grammar> {
        match &self.engine {
            Engine::Words(space) => space.grammar(items.words(), tolerance, sought, watch),
            Engine::Own(space) => space.grammar(items.structures(), tolerance, sought, watch),
        }
    }

    pub fn substructures(&self, items: Items<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        match &self.engine {
            Engine::Words(space) => match items {
                Items::Words(words) => space.substructures(words, watch),
                Items::Structures(structures) => space.substructures_within(structures, watch),
            },
            Engine::Own(space) => space.substructures(items.structures(), watch),
        }
    }

    pub fn common(&self, items: Items<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        match (&self.engine, items) {
            (Engine::Own(space), _) => space.common(items.structures(), watch),
            (Engine::Words(space), Items::Words(words)) => space.common(words, watch),
            (Engine::Words(_), Items::Structures(structures)) => {
                let mut common = self.substructures(items.part(0..1), watch)?;
                for whole in &structures[1..] {
                    for part in std::mem::take(&mut common) {
                        if part.is_within(whole, watch)? {
                            common.push(part);
                        }
                    }
                }
                Ok(common)
            }
        }
    }

    pub fn inseparable(&self) -> Vec<Inseparable> {
        self.words().map(|space| space.letters.inseparable()).unwrap_or_default()
    }

    /// The conjunction, on the signature's tier.
    pub fn formula(&self, conjuncts: Vec<Formula>) -> Formula {
        let tier = match &self.scope.signature {
            Signature::Word(signature) if !conjuncts.is_empty() => signature.tier(),
            _ => None,
        };
        let formula = Formula::all(conjuncts);
        tier.map_or_else(|| formula.clone(), |tier| formula.on(tier.clone()))
    }

    /// The first datum from `from` on that does not satisfy the formula.
    pub fn first_rejected(
        &self,
        formula: &Formula,
        items: Items<'_>,
        from: usize,
        watch: &Watch,
    ) -> Result<Option<usize>> {
        if let (Signature::Word(signature), Words::Listed(words)) = (&self.scope.signature, items.words()) {
            let matcher = Matcher::new(formula, signature.alphabet(), watch)?;
            let mut scanner = matcher.scanner();
            return Ok((from..words.len()).find(|&index| !scanner.accepts(words[index])));
        }
        for (index, structure) in items.structures().iter().enumerate().skip(from) {
            if !Subject::Structure(structure).judge(formula, watch)?.holds {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
