//! The first-order sentence of a structure.

use super::claim::{Claim, Quantifier, Relation, Shape, Variable};
use crate::Result;
use crate::alphabet::Slot;
use crate::automaton::Connective;
use crate::structure::{self, Element, Kind, Link, Structure};
use rustc_hash::FxHashSet;

impl Claim {
    /// The sentence that holds of just the words or structures that have this sub-structure.
    ///
    /// Variables do not range over boundaries, so "right after the start" becomes "nothing is right before it".
    /// Different variables may be one element, so it says of each two that they differ, unless an order shows that.
    /// If that would take more than `most_pairs` inequalities, they are left out, and the second result is false.
    pub fn of_structure(structure: &Structure, most_pairs: usize) -> Result<(Self, bool)> {
        let writer = Writer::new(structure);
        let mut conjuncts = Vec::new();
        for (relation, elements) in structure.facts() {
            conjuncts.extend(writer.fact(relation, &elements)?);
        }
        let count = |wanted: Kind| structure.kinds().iter().filter(|&kind| *kind == wanted).count();
        if count(Kind::Start) > 1 || count(Kind::End) > 1 {
            conjuncts.push(falsehood()?);
        }
        let pairs: Vec<_> = writer.unordered_pairs().take(most_pairs + 1).collect();
        let is_complete = pairs.len() <= most_pairs;
        for pair in pairs.into_iter().filter(|_| is_complete) {
            conjuncts.push(not(Shape::Equal(pair.map(|element| writer.variable(element))))?);
        }
        let variables: Vec<Variable> = writer.inner_elements().map(|element| writer.variable(element)).collect();
        let body = match (conjuncts.len(), variables.first()) {
            (0, Some(only)) => Self::new(Shape::Equal([only.clone(), only.clone()]))?,
            (1, _) => conjuncts.remove(0),
            _ => Self::new(Shape::Joined(Connective::And, conjuncts))?,
        };
        if variables.is_empty() {
            return Ok((body, true));
        }
        Ok((Self::new(Shape::Quantified(Quantifier::Exists, variables, body))?, is_complete))
    }
}

fn not(shape: Shape) -> Result<Claim> {
    Claim::new(Shape::Not(Claim::new(shape)?))
}

fn falsehood() -> Result<Claim> {
    Claim::new(Shape::Joined(Connective::Or, Vec::new()))
}

struct Writer<'a> {
    structure: &'a Structure,
    /// Whether every element's name can be part of a variable's. Otherwise the elements go by number.
    has_plain_names: bool,
}

impl<'a> Writer<'a> {
    fn new(structure: &'a Structure) -> Self {
        let is_plain = |element| structure.name(element).chars().all(|letter| letter.is_ascii_alphanumeric());
        Self { structure, has_plain_names: structure.elements().all(is_plain) }
    }

    fn variable(&self, element: Element) -> Variable {
        let name = if self.has_plain_names { self.structure.name(element) } else { (element.0 + 1).to_string().into() };
        Variable::new(&format!("x_{name}"))
    }

    fn boundary(&self, element: Element) -> Option<&Kind> {
        self.structure.kinds().get(element.index()).filter(|kind| kind.labels().is_none())
    }

    fn inner_elements(&self) -> impl Iterator<Item = Element> {
        self.structure.elements().filter(|&element| self.boundary(element).is_none())
    }

    /// None if the fact holds in every word.
    fn fact(&self, relation: structure::Relation<'_>, elements: &[Element]) -> Result<Option<Claim>> {
        let relation = match (relation, self.structure.alphabet(), self.structure.own_signature()) {
            (structure::Relation::Link(link), ..) => return self.link(link, elements[0], elements[1]),
            (structure::Relation::Symbol(symbol), Some(alphabet), _) => Relation::Slot(Slot::symbol(alphabet, symbol)),
            (structure::Relation::Label(label), Some(alphabet), _) => {
                Relation::Slot(Slot::bundle(alphabet, vec![label]))
            }
            (structure::Relation::Class(class), Some(alphabet), _) => {
                Relation::Slot(Slot::class(alphabet, class.clone()))
            }
            (structure::Relation::Own(name), _, Some(signature)) => {
                Relation::Own { name: name.into(), signature: signature.clone(), in_words: None }
            }
            _ => return Ok(None),
        };
        Claim::new(Shape::Related(relation, elements.iter().map(|&element| self.variable(element)).collect())).map(Some)
    }

    fn link(&self, link: Link, from: Element, to: Element) -> Result<Option<Claim>> {
        let linked = |from, to| Shape::Related(Relation::Link(link), vec![from, to]);
        let other = || Variable::new("y");
        let absent = match (self.boundary(from), self.boundary(to)) {
            (None, None) => return Claim::new(linked(self.variable(from), self.variable(to))).map(Some),
            (Some(Kind::End), _) | (_, Some(Kind::Start)) => return falsehood().map(Some),
            _ if link == Link::Precedence => return Ok(None),
            (Some(_), None) => linked(other(), self.variable(to)),
            (None, Some(_)) => linked(self.variable(from), other()),
            (Some(_), Some(_)) => Shape::Equal([other(), other()]),
        };
        not(Shape::Quantified(Quantifier::Exists, vec![other()], Claim::new(absent)?)).map(Some)
    }

    /// The pairs of elements that no chain of links holds apart.
    fn unordered_pairs(&self) -> impl Iterator<Item = [Element; 2]> {
        self.inner_elements().flat_map(move |element| {
            let [later, earlier] = [0, 1].map(|place| self.linked_from(element, place));
            let is_unordered = move |other: &Element| !later.contains(other) && !earlier.contains(other);
            let others = self.inner_elements().filter(move |&other| other > element);
            others.filter(is_unordered).map(move |other| [element, other])
        })
    }

    /// The elements that links lead to, forwards from `place` 0 or backwards from `place` 1.
    fn linked_from(&self, start: Element, place: usize) -> FxHashSet<Element> {
        let mut reached = FxHashSet::default();
        let mut pending = Vec::from_iter(self.structure.alphabet().map(|_| start));
        while let Some(element) = pending.pop() {
            let links = Link::BOTH.into_iter().flat_map(|link| self.structure.tuples_at(element, link as u32, place));
            pending.extend(links.map(|tuple| tuple.elements[1 - place]).filter(|&next| reached.insert(next)));
        }
        reached
    }
}
