//! What a rule does, as the manual words it: by trying every match at every place, with nothing remembered.

use cnpl::alphabet::{Alphabet, Label, Sign, Symbol};
use cnpl::function::{Direction, Environment, Piece, RuleParts, Setting};
use cnpl::pattern::{self, Item, Term, Unknown};
use std::collections::{BTreeMap, BTreeSet};

pub type Word = Vec<Symbol>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    NoSymbol,
    /// Two equally long and equally near matches ask for different things, and the manual does not say which counts.
    Tie,
}

#[derive(Clone, Default, PartialEq)]
struct Values {
    indices: BTreeMap<u8, Symbol>,
    signs: BTreeMap<char, BTreeSet<Sign>>,
    nodes: BTreeMap<char, Vec<Label>>,
}

/// One way to match the start of a sequence.
#[derive(Clone)]
struct Way {
    length: usize,
    values: Values,
    /// How far off each slot is whose value the rule puts to use.
    distances: Vec<usize>,
}

pub struct Definition<'a> {
    pub alphabet: &'a Alphabet,
    pub parts: &'a RuleParts,
}

fn agree<K: Ord, V: PartialEq + Clone>(known: &mut BTreeMap<K, V>, key: K, value: V) -> Option<()> {
    (*known.entry(key).or_insert(value.clone()) == value).then_some(())
}

fn the_same<T: PartialEq>(mut all: Vec<T>) -> Result<Option<T>, Failure> {
    all.dedup();
    if all.len() > 1 { Err(Failure::Tie) } else { Ok(all.pop()) }
}

impl Definition<'_> {
    fn is_leftward(&self) -> bool {
        self.parts.direction == Some(Direction::Leftward)
    }

    fn is_on_tier(&self, symbol: Symbol) -> bool {
        self.parts.tier.as_ref().is_none_or(|tier| tier.matches(symbol))
    }

    fn on_tier(&self, word: &[Symbol]) -> Word {
        word.iter().copied().filter(|&symbol| self.is_on_tier(symbol)).collect()
    }

    fn fit(&self, term: &Term, symbol: Symbol, mut values: Values) -> Option<Values> {
        let labels = self.alphabet.labels_of(symbol);
        term.index.map_or(Some(()), |index| agree(&mut values.indices, index, symbol))?;
        for variable in &term.variables {
            let signs = values.signs.entry(variable.letter).or_insert(Sign::BOTH.into());
            let own = |sign: Sign| if variable.opposite { sign.opposite() } else { sign };
            signs.retain(|&sign| labels.contains(&variable.feature.with(own(sign))));
            signs.first()?;
        }
        for node in &term.nodes {
            let under = labels.iter().copied().filter(|label| node.features.contains(&label.feature));
            agree(&mut values.nodes, node.letter, under.collect())?;
        }
        term.slot.matches(symbol).then_some(values)
    }

    fn is_put_to_use(&self, unknown: &Unknown) -> bool {
        let is_set_by = |setting: &Setting| match (setting, unknown) {
            (Setting::Variable(variable), Unknown::Sign(letter)) => variable.letter == *letter,
            (Setting::Node(node), Unknown::Node(letter, _)) => node.letter == *letter,
            _ => false,
        };
        let needs_it = |piece: &Piece| {
            let is_copied = matches!(piece, Piece::Copy { index, .. } if *unknown == Unknown::Index(*index));
            is_copied || piece.settings().iter().any(is_set_by)
        };
        let mut exceptions = self.parts.exceptions.iter().flat_map(Environment::sides);
        self.parts.result.iter().flat_map(Piece::leaves).any(needs_it)
            || exceptions.any(|items| pattern::unknowns(items).contains(unknown))
    }

    /// Every way to go on through `items`. The edge of the word lies just past `symbols`.
    fn ways(&self, items: &[Item], symbols: &[Symbol], way: Way) -> Vec<Way> {
        let Some((first, rest)) = items.split_first() else { return vec![way] };
        let after_first = match first {
            Item::Term(term) => {
                let values = symbols.get(way.length).and_then(|&symbol| self.fit(term, symbol, way.values.clone()));
                let mut distances = way.distances.clone();
                distances.extend(term.unknowns().any(|it| self.is_put_to_use(&it)).then_some(way.length));
                Vec::from_iter(values.map(|values| Way { length: way.length + 1, values, distances }))
            }
            Item::Boundary(_) if way.length == symbols.len() => vec![Way { length: way.length + 1, ..way }],
            Item::Boundary(_) => Vec::new(),
            Item::Gap => {
                (way.length..=symbols.len().max(way.length)).map(|length| Way { length, ..way.clone() }).collect()
            }
            Item::Optional(inner) => [self.ways(inner, symbols, way.clone()), vec![way]].concat(),
            Item::Repeated(inner) => {
                let longer = self.ways(inner, symbols, way.clone()).into_iter().filter(|next| next.length > way.length);
                let again = longer.flat_map(|next| self.ways(&items[..1], symbols, next));
                again.chain([way.clone()]).collect()
            }
            Item::Choice(_) | Item::Named(_) => {
                first.sequences().into_iter().flat_map(|inner| self.ways(inner, symbols, way.clone())).collect()
            }
        };
        after_first.into_iter().flat_map(|next| self.ways(rest, symbols, next)).collect()
    }

    fn ways_from(&self, items: &[Item], symbols: &[Symbol], values: &Values) -> Vec<Way> {
        self.ways(items, symbols, Way { length: 0, values: values.clone(), distances: Vec::new() })
    }

    /// The values of the nearest matches of an environment. The side that the rule has passed counts first.
    fn nearest(&self, environment: &Environment, [before, after]: [&[Symbol]; 2], values: &Values) -> Vec<Values> {
        let left = (pattern::reversed(&environment.left), self.on_tier(before).into_iter().rev().collect::<Word>());
        let right = (environment.right.clone(), self.on_tier(after));
        let (behind, ahead) = if self.is_leftward() { (right, left) } else { (left, right) };
        let mut found = Vec::new();
        for first in self.ways_from(&behind.0, &behind.1, values) {
            for second in self.ways_from(&ahead.0, &ahead.1, &first.values) {
                let nearness = [&first.distances[..], &[usize::MAX], &second.distances, &[usize::MAX]].concat();
                found.push((nearness, second.values));
            }
        }
        let least = found.iter().map(|(nearness, _)| nearness.clone()).min();
        found.into_iter().filter(|(nearness, _)| Some(nearness) == least.as_ref()).map(|(_, values)| values).collect()
    }

    /// The result for a match of the target, if the contexts let the rule apply. A missing symbol is None.
    fn result(
        &self,
        pieces: &[Piece],
        matched: &[Symbol],
        around: [&[Symbol]; 2],
        values: &Values,
    ) -> Result<Option<Option<Word>>, Failure> {
        let everywhere = [Environment::default()];
        let environments = if self.parts.environments.is_empty() { &everywhere } else { &self.parts.environments[..] };
        for environment in environments {
            let written = |values: Values| {
                let is_excepted = self.parts.exceptions.iter().any(|it| !self.nearest(it, around, &values).is_empty());
                let symbol = |(place, piece)| self.symbol(piece, matched.get(place).copied(), &values);
                (!is_excepted).then(|| pieces.iter().enumerate().map(symbol).collect())
            };
            if let Some(Some(result)) =
                the_same(self.nearest(environment, around, values).into_iter().map(written).collect())?
            {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn symbol(&self, piece: &Piece, in_place: Option<Symbol>, values: &Values) -> Option<Symbol> {
        let source = match piece {
            Piece::Symbol(symbol) => return Some(*symbol),
            Piece::Copy { index, .. } => Some(values.indices[index]),
            Piece::Changed(_) | Piece::Paired { .. } => in_place,
        };
        let labels_of = |symbol| self.alphabet.labels_of(symbol).iter().copied().collect::<BTreeSet<_>>();
        let mut labels = source.map(labels_of).unwrap_or_default();
        for setting in piece.settings() {
            labels.retain(|label| !setting.features().contains(&label.feature));
            match setting {
                Setting::Value(feature, sign) => labels.extend(sign.map(|sign| feature.with(sign))),
                Setting::Variable(variable) => {
                    let own = |&sign: &Sign| if variable.opposite { sign.opposite() } else { sign };
                    labels.extend(values.signs[&variable.letter].iter().map(|sign| variable.feature.with(own(sign))));
                }
                Setting::Node(node) => labels.extend(&values.nodes[&node.letter]),
            }
        }
        if source.is_some_and(|symbol| labels_of(symbol) == labels) {
            return source;
        }
        let all = || self.alphabet.symbols().iter().copied();
        let mut found: Word = all().filter(|&other| labels_of(other) == labels).collect();
        if found.is_empty() && source.is_none() {
            found = all().filter(|&other| labels_of(other).is_superset(&labels)).collect();
        }
        found.first().copied().filter(|_| found.len() == 1)
    }

    /// Each target with its result. A list is paired with the one in the same place.
    fn cases(&self) -> Vec<(Vec<Item>, Vec<Piece>)> {
        let RuleParts { target, result, .. } = self.parts;
        for (place, piece) in result.iter().enumerate() {
            let Piece::Paired { members, .. } = piece else { continue };
            let case = |(items, pieces): (Vec<Item>, &Vec<Piece>)| {
                let target = [&target[..place], &items, &target[place + 1..]].concat();
                (target, [&result[..place], pieces, &result[place + 1..]].concat())
            };
            return target[place].alternatives().unwrap().into_iter().zip(members).map(case).collect();
        }
        vec![(target.clone(), result.clone())]
    }

    /// What a stretch of the word becomes, if the rule applies to just that stretch.
    fn rewritten(&self, stretch: &[Symbol], around: [&[Symbol]; 2]) -> Result<Option<Word>, Failure> {
        let matched = self.on_tier(stretch);
        for (target, pieces) in self.cases() {
            let ways = self.ways_from(&target, &matched, &Values::default()).into_iter();
            let results = ways.filter(|way| way.length == matched.len());
            let results = results.filter_map(|way| self.result(&pieces, &matched, around, &way.values).transpose());
            let Some(result) = the_same(results.collect::<Result<_, _>>()?)? else { continue };
            let mut result = result.ok_or(Failure::NoSymbol)?.into_iter();
            let filled = stretch.iter().filter_map(|&it| if self.is_on_tier(it) { result.next() } else { Some(it) });
            return Ok(Some([filled.collect::<Word>(), result.collect()].concat()));
        }
        Ok(None)
    }

    /// All outputs, given that `done` symbols have been passed and have become `output`.
    fn outputs_from(&self, word: &[Symbol], done: usize, output: &[Symbol]) -> Result<BTreeSet<Word>, Failure> {
        let is_leftward = self.is_leftward();
        let range = |length: usize| {
            if is_leftward { word.len() - done - length..word.len() - done } else { done..done + length }
        };
        let longer = |output: &[Symbol], more: &[Symbol]| {
            if is_leftward { [more, output].concat() } else { [output, more].concat() }
        };
        let rewritten = |length: usize| {
            let (before, after) = (&word[..range(length).start], &word[range(length).end..]);
            let around = match self.parts.direction {
                None => [before, after],
                Some(Direction::Rightward) => [output, after],
                Some(Direction::Leftward) => [before, output],
            };
            self.rewritten(&word[range(length)], around)
        };
        let pass_one = |output: &[Symbol]| match done == word.len() {
            true => Ok(BTreeSet::from([output.to_vec()])),
            false => self.outputs_from(word, done + 1, &longer(output, &word[range(1)])),
        };
        let mut taken = None;
        if self.parts.target.is_empty() {
            let follows_tier = word[..range(0).start].last().is_none_or(|&symbol| self.is_on_tier(symbol));
            if follows_tier && let Some(inserted) = rewritten(0)? {
                taken = Some(pass_one(&longer(output, &inserted))?);
            }
        } else {
            for length in (1..=word.len() - done).rev() {
                let ends = [word[range(length).start], word[range(length).end - 1]];
                if ends.iter().all(|&end| self.is_on_tier(end))
                    && let Some(result) = rewritten(length)?
                {
                    taken = Some(self.outputs_from(word, done + length, &longer(output, &result))?);
                    break;
                }
            }
        }
        match taken {
            Some(outputs) if !self.parts.is_optional => Ok(outputs),
            taken => Ok(&taken.unwrap_or_default() | &pass_one(output)?),
        }
    }

    pub fn outputs(&self, word: &[Symbol]) -> Result<BTreeSet<Word>, Failure> {
        self.outputs_from(word, 0, &[])
    }
}
