//! The search for affixes while the rules stay as they are.

use super::affixes::{Affixes, Morpheme, cuts, end_of};
use super::stems::{Grammar, Row};
use crate::Result;
use crate::alphabet::Symbol;
use crate::learn::rules::costs;
use crate::learn::rules::effort::Effort;
use crate::learn::rules::objective::is_shorter;
use crate::learn::rules::place::Side;
use indexmap::IndexMap;
use std::cmp::Reverse;

/// An entry for each column.
pub type Inflections = Vec<Affixes>;

/// A part of the affixes that is changed in one move.
#[derive(Clone, Copy)]
enum Part {
    One(usize, Side),
    /// The boundary between the stems and all the affixes on one side.
    Boundary(Side),
}

pub struct Segmenter<'a> {
    pub rows: &'a [&'a Row],
    /// Its affixes are where the search starts.
    pub grammar: Grammar<'a>,
    pub effort: &'a Effort<'a>,
}

impl Segmenter<'_> {
    /// Makes the best move in each part, for as long as that shortens the description.
    pub fn refitted(&self) -> Result<(Inflections, f32)> {
        let mut best = self.grammar.affixes.to_vec();
        let mut length = self.length_below(f32::INFINITY, &best)?;
        let parts = self.parts();
        let mut unchanged = 0;
        for &part in parts.iter().cycle() {
            if unchanged == parts.len() || self.effort.is_exhausted() {
                break;
            }
            unchanged += 1;
            for rival in self.moves(&best, part, true) {
                let rival_length = self.length_below(length, &rival)?;
                if is_shorter(rival_length, length) {
                    (best, length, unchanged) = (rival, rival_length, 0);
                }
            }
        }
        Ok((best, length))
    }

    /// The affixes that one move makes, with the best under the present rules first. Other rules may make them better.
    pub fn neighbours(&self) -> Result<Vec<Inflections>> {
        let mut weighed = Vec::new();
        for rival in self.parts().into_iter().flat_map(|part| self.moves(self.grammar.affixes, part, false)) {
            weighed.push((self.length_below(f32::INFINITY, &rival)?, rival));
        }
        weighed.sort_by(|a, b| a.0.total_cmp(&b.0));
        weighed.dedup_by(|a, b| a.1 == b.1);
        Ok(weighed.into_iter().map(|(_, rival)| rival).collect())
    }

    fn parts(&self) -> Vec<Part> {
        let sides = [Side::Right, Side::Left];
        let single = (0..self.grammar.affixes.len()).flat_map(|column| sides.map(|side| Part::One(column, side)));
        single.chain(sides.map(Part::Boundary)).collect()
    }

    fn length_below(&self, bound: f32, affixes: &[Affixes]) -> Result<f32> {
        let grammar = Grammar { affixes, ..self.grammar };
        let mut length: f32 = affixes.iter().map(Affixes::cost).sum();
        for row in self.rows {
            if length >= bound {
                break;
            }
            let symbols: usize = row.iter().flatten().map(Vec::len).sum();
            self.effort.spend(symbols * (costs::SHAPES + 2 * grammar.rules.len()))?;
            length += grammar.best_shape(row).1;
        }
        Ok(length)
    }

    /// `from_ends` also guesses affixes from the ends of the forms alone, which finds them before any stem is known.
    fn moves(&self, affixes: &[Affixes], part: Part, from_ends: bool) -> Vec<Inflections> {
        let grammar = Grammar { affixes, ..self.grammar };
        let stems: Vec<&[Symbol]> = self.rows.iter().map(|row| grammar.best_shape(row).0).collect();
        let mut moves: Vec<Inflections> = Vec::new();
        match part {
            Part::One(column, side) => {
                let mut guesses = self.beside_stems(&stems, &affixes[column], column, side);
                if from_ends {
                    guesses.extend(self.common_ends(affixes[column].on(side).len(), column, side));
                }
                for guess in guesses {
                    let mut rival = affixes.to_vec();
                    rival[column] = affixes[column].with(side, guess.to_vec());
                    if !moves.contains(&rival) {
                        moves.push(rival);
                    }
                }
            }
            Part::Boundary(side) => moves = shifts(affixes, &stems, side),
        }
        moves.retain(|rival| rival != affixes);
        moves
    }

    /// What most often stands beside the stem in a column.
    fn beside_stems(&self, stems: &[&[Symbol]], affixes: &Affixes, column: usize, side: Side) -> Vec<&[Symbol]> {
        let other_side = if side == Side::Left { Side::Right } else { Side::Left };
        let mut rests = Vec::new();
        for (row, stem) in self.rows.iter().zip(stems) {
            let Some(form) = &row[column] else { continue };
            let known = affixes.with(side, Morpheme::new()).around(stem, None);
            let lengths = cuts(&known, form, other_side, self.grammar.sounds);
            rests.extend(lengths.into_iter().map(|length| end_of(form, side, form.len() - length)));
        }
        commonest(rests, costs::AFFIX_SHAPES)
    }

    /// The commonest ends of a column's forms, of each length up to a few more than the affix has.
    fn common_ends(&self, length: usize, column: usize, side: Side) -> Vec<&[Symbol]> {
        let forms = || self.rows.iter().filter_map(|row| row[column].as_deref());
        let of_length =
            |length| commonest(forms().filter(|form| form.len() > length).map(|form| end_of(form, side, length)), 2);
        (0..=length + costs::AFFIX_GROWTH).flat_map(of_length).collect()
    }
}

/// The longest start and end that most forms of a column share, short of the whole of any.
pub fn shared_ends(rows: &[&Row], column: usize) -> Affixes {
    let forms: Vec<&[Symbol]> = rows.iter().filter_map(|row| row[column].as_deref()).collect();
    let shortest = forms.iter().map(|form| form.len()).min().unwrap_or(0);
    let shared = |side, longest: usize| {
        let of_length = |length| {
            let ends = || forms.iter().map(|form| end_of(form, side, length));
            commonest(ends(), 1).pop().filter(|&end| 3 * ends().filter(|&it| it == end).count() > 2 * forms.len())
        };
        (1..longest).map_while(of_length).last().filter(|_| forms.len() > 1).unwrap_or_default().to_vec()
    };
    let suffix = shared(Side::Right, shortest);
    Affixes { prefix: shared(Side::Left, shortest - suffix.len()), suffix }
}

/// The affixes with a symbol that many stems end in taken from the stems, or with one of theirs given to the stems.
fn shifts(affixes: &[Affixes], stems: &[&[Symbol]], side: Side) -> Vec<Inflections> {
    let inner_side = if side == Side::Left { Side::Right } else { Side::Left };
    let each =
        |change: &dyn Fn(&[Symbol]) -> Morpheme| affixes.iter().map(|it| it.with(side, change(it.on(side)))).collect();
    let mut shifts: Vec<Inflections> = Vec::new();
    for taken in commonest(stems.iter().map(|stem| end_of(stem, side, 1)), 2) {
        shifts.push(each(&|affix| if side == Side::Left { [affix, taken].concat() } else { [taken, affix].concat() }));
    }
    let inner_ends = affixes.iter().map(|it| end_of(it.on(side), inner_side, 1)).filter(|end| !end.is_empty());
    for given in commonest(inner_ends, 2) {
        let lost = |affix: &[Symbol]| usize::from(end_of(affix, inner_side, 1) == given);
        shifts.push(each(&|affix| end_of(affix, side, affix.len() - lost(affix)).to_vec()));
    }
    shifts
}

fn commonest<'a>(pieces: impl IntoIterator<Item = &'a [Symbol]>, count: usize) -> Vec<&'a [Symbol]> {
    let mut counts: IndexMap<&[Symbol], usize> = IndexMap::new();
    pieces.into_iter().for_each(|piece| *counts.entry(piece).or_default() += 1);
    counts.sort_by_cached_key(|&piece, &count| (Reverse(count), piece));
    counts.into_keys().take(count).collect()
}
