//! The affixes of an inflection, and where a form could be cut to take them off.

use crate::alphabet::Symbol;
use crate::learn::rules::alignment::distances;
use crate::learn::rules::costs;
use crate::learn::rules::place::Side;
use crate::learn::rules::sounds::Sounds;

pub type Morpheme = Vec<Symbol>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Affixes {
    pub prefix: Morpheme,
    pub suffix: Morpheme,
}

impl Affixes {
    pub fn on(&self, side: Side) -> &Morpheme {
        match side {
            Side::Left => &self.prefix,
            Side::Right => &self.suffix,
        }
    }

    pub fn with(&self, side: Side, affix: Morpheme) -> Self {
        match side {
            Side::Left => Self { prefix: affix, suffix: self.suffix.clone() },
            Side::Right => Self { prefix: self.prefix.clone(), suffix: affix },
        }
    }

    pub fn cost(&self) -> f32 {
        costs::MORPHEME_SYMBOL * (self.prefix.len() + self.suffix.len()) as f32
    }

    /// The underlying form of a stem in this inflection. An empty affix has no boundary.
    pub fn around(&self, stem: &[Symbol], boundary: Option<Symbol>) -> Vec<Symbol> {
        let boundary_of = |affix: &Morpheme| boundary.as_slice().iter().filter(|_| !affix.is_empty()).copied().next();
        let mut form = Vec::with_capacity(self.prefix.len() + stem.len() + self.suffix.len() + 2);
        form.extend(&self.prefix);
        form.extend(boundary_of(&self.prefix));
        form.extend(stem);
        form.extend(boundary_of(&self.suffix));
        form.extend(&self.suffix);
        form
    }

    /// What may be left of a form without these affixes. Something always is.
    pub fn stems_in<'a>(&self, form: &'a [Symbol], sounds: &Sounds) -> Vec<&'a [Symbol]> {
        let ends = cuts(&self.suffix, form, Side::Right, sounds);
        let mut stems = Vec::new();
        for start in cuts(&self.prefix, form, Side::Left, sounds) {
            stems.extend(ends.iter().filter_map(|end| form.get(start..form.len() - end)).filter(|it| !it.is_empty()));
        }
        if stems.is_empty() { vec![form] } else { stems }
    }
}

/// How many symbols at one end of a form could be this morpheme: the best number, and any that is nearly as good.
pub fn cuts(morpheme: &[Symbol], form: &[Symbol], side: Side, sounds: &Sounds) -> Vec<usize> {
    let is_intact = if side == Side::Left { form.starts_with(morpheme) } else { form.ends_with(morpheme) };
    if is_intact {
        return vec![morpheme.len()];
    }
    let table = match side {
        Side::Left => distances(morpheme.iter(), form.iter(), sounds),
        Side::Right => distances(morpheme.iter().rev(), form.iter().rev(), sounds),
    };
    let by_length = &table[table.len() - form.len() - 1..];
    let mut lengths: Vec<usize> = (0..=form.len()).collect();
    lengths.sort_by_key(|&length| by_length[length]);
    let best = by_length[lengths[0]];
    lengths.into_iter().take(2).filter(|&length| by_length[length] < best + costs::WRONG_SYMBOL).collect()
}

/// So many symbols from one end of a form, or all that it has.
pub fn end_of(form: &[Symbol], side: Side, length: usize) -> &[Symbol] {
    match side {
        Side::Left => &form[..length.min(form.len())],
        Side::Right => &form[form.len().saturating_sub(length)..],
    }
}
