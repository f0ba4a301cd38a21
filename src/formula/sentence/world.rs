//! A sentence's tests as they apply to one word or structure.
//!
//! An *element* is a word's position, from 0, or a structure's element. Boundaries are no elements, in a word or in
//! its model.

use super::claim::Relation;
use super::normal::{Id, Legend, Test};
use super::plan::Guard;
use crate::alphabet::{Alphabet, Slot, Symbol};
use crate::formula::subject::Subject;
use crate::structure::{Element, Kind, Link, Position, Structure, Tuple};
use crate::{Error, Result, Watch};
use std::ops::Range;

pub(super) enum Meaning<'a> {
    Constant(bool),
    Equal,
    Member,
    InSlot(&'a Slot, &'a [Symbol]),
    InOrder(Link),
    /// An element of a word structure has the labels of this kind, whose alphabet comes first.
    OfKind(Kind, [&'a Alphabet; 2], &'a [Kind]),
    /// The structure has the tuple in the relation of this number.
    Listed(&'a Structure, u32),
}

pub(super) type Elements<'a> = Box<dyn Iterator<Item = usize> + 'a>;

pub(super) struct World<'a> {
    subject: Subject<'a>,
    pub meanings: Vec<Meaning<'a>>,
}

impl<'a> World<'a> {
    pub fn new(legend: &'a Legend, subject: Subject<'a>, watch: &Watch) -> Result<Self> {
        let meaning = |test: &'a Test| match test {
            Test::Equal => Ok(Meaning::Equal),
            Test::Member => Ok(Meaning::Member),
            Test::Closed(formula) => formula.holds_of(subject, watch).map(Meaning::Constant),
            Test::Related(relation) => meaning_of(relation, subject),
        };
        Ok(Self { subject, meanings: legend.tests.iter().map(meaning).collect::<Result<_>>()? })
    }

    /// Every element is below this.
    pub fn size(&self) -> usize {
        match self.subject {
            Subject::Word(_, word) => word.len(),
            Subject::Structure(structure) => structure.size(),
        }
    }

    /// Whether a test holds of the values of its arguments. Only a search knows what sets have.
    pub fn passes(&self, test: usize, arguments: &[Id], values: &[usize]) -> bool {
        let value = |place: usize| values[arguments[place]];
        match &self.meanings[test] {
            Meaning::Constant(truth) => *truth,
            Meaning::Member => false,
            Meaning::Equal => value(0) == value(1),
            Meaning::InSlot(slot, word) => slot.matches(word[value(0)]),
            Meaning::InOrder(Link::Successor) => value(0) + 1 == value(1),
            Meaning::InOrder(Link::Precedence) => value(0) < value(1),
            Meaning::OfKind(kind, [ours, theirs], kinds) => kind.fits(ours, &kinds[value(0)], theirs),
            Meaning::Listed(structure, relation) => {
                let element = |place| Element(value(place) as u32);
                let has = |elements: &[Element]| structure.has(Tuple { relation: *relation, elements });
                match arguments.len() {
                    1 => has(&[element(0)]),
                    2 => has(&[element(0), element(1)]),
                    arity => has(&(0..arity).map(element).collect::<Vec<_>>()),
                }
            }
        }
    }

    /// Elements among which are all that pass the guards.
    pub fn candidates(&self, guards: &[Guard], values: &[usize]) -> Elements<'a> {
        let mut range = 0..self.size();
        for allowed in guards.iter().filter_map(|guard| self.range_of(guard, values)) {
            range = range.start.max(allowed.start)..range.end.min(allowed.end);
        }
        let Subject::Structure(structure) = self.subject else { return Box::new(range) };
        let offers = guards.iter().filter_map(|guard| self.tuples_of(guard, values));
        let fewest = offers.min_by_key(|(count, _)| *count).filter(|(count, _)| *count < range.len());
        let elements = fewest.map_or_else(|| Box::new(range) as Elements<'a>, |(_, elements)| elements);
        let is_boundary = |element: usize| matches!(structure.kinds().get(element), Some(Kind::Start | Kind::End));
        Box::new(elements.filter(move |&element| !is_boundary(element)))
    }

    fn range_of(&self, guard: &Guard, values: &[usize]) -> Option<Range<usize>> {
        let anchor = values[guard.anchors.first()?.1];
        match (&self.meanings[guard.test], guard.place) {
            (Meaning::Equal, _) => Some(anchor..anchor + 1),
            (Meaning::InOrder(Link::Successor), 0) => Some(anchor.saturating_sub(1)..anchor),
            (Meaning::InOrder(Link::Successor), _) => Some(anchor + 1..anchor + 2),
            (Meaning::InOrder(Link::Precedence), 0) => Some(0..anchor),
            (Meaning::InOrder(Link::Precedence), _) => Some(anchor + 1..usize::MAX),
            _ => None,
        }
    }

    /// The elements in the guard's place of the tuples that could fit it, and the number of those tuples.
    fn tuples_of(&self, guard: &Guard, values: &[usize]) -> Option<(usize, Elements<'a>)> {
        let Meaning::Listed(structure, relation) = self.meanings[guard.test] else { return None };
        let place = guard.place;
        let in_place = move |tuple: Tuple<'_>| tuple.elements[place].index();
        let anchored = |&(at, anchor): &(usize, Id)| structure.tuples_at(Element(values[anchor] as u32), relation, at);
        if let Some(tuples) = guard.anchors.iter().map(anchored).min_by_key(ExactSizeIterator::len) {
            return Some((tuples.len(), Box::new(tuples.map(in_place))));
        }
        let tuples = structure.tuples().of(relation);
        let is_first_with_element =
            move |tuple: &Tuple<'_>| structure.tuples_at(tuple.elements[place], relation, place).next() == Some(*tuple);
        Some((tuples.len(), Box::new(tuples.filter(is_first_with_element).map(in_place))))
    }
}

fn meaning_of<'a>(relation: &'a Relation, subject: Subject<'a>) -> Result<Meaning<'a>> {
    let (name, arity) = match relation {
        Relation::Slot(_) => ("", 1),
        Relation::Link(link) => (link.name(), 2),
        Relation::Own { name, signature, .. } => (&**name, signature.number(name).map_or(0, |at| signature.arity(at))),
    };
    let meaning = match (subject, relation) {
        (Subject::Word(..), Relation::Link(link)) => Some(Meaning::InOrder(*link)),
        (Subject::Word(_, word), _) => relation.slot().map(|slot| Meaning::InSlot(slot, word)),
        (Subject::Structure(structure), _) if let Some(own) = structure.own_signature() => {
            let number = own.number(name).filter(|&number| own.arity(number) == arity);
            number.map(|number| Meaning::Listed(structure, number))
        }
        (Subject::Structure(structure), Relation::Link(link)) => Some(Meaning::Listed(structure, *link as u32)),
        (Subject::Structure(structure), _) => relation.slot().zip(structure.alphabet()).map(|(slot, theirs)| {
            let kind = Kind::of_position(&Position::Slot(slot.clone()), slot.alphabet());
            Meaning::OfKind(kind, [slot.alphabet(), theirs], structure.kinds())
        }),
    };
    meaning.ok_or_else(|| {
        Error::new(format!("the sentence uses `{name}/{arity}`, which this structure's signature lacks")).with_help(
            "add it to the signature; in a structure of your own, `<` is `precedence/2` and `◁` is `successor/2`",
        )
    })
}
