//! Counts for each sequence of a few columns.
//!
//! A *cell* is such a sequence, numbered as if the columns were digits. The violations of a constraint are the sum
//! of the cells that its slots cover.

use super::constraint::{Constraint, Scope};
use super::sample::Sample;
use super::score::ratio;
use crate::learn::inventory::EDGE;

#[derive(Clone, Default)]
pub struct Grid {
    pub width: usize,
    pub counts: Vec<f32>,
}

impl Grid {
    /// How often each sequence of `span` columns occurs in a scope. Boundaries stand in for what precedes a word.
    pub fn count(sample: &Sample, scope: &Scope, span: usize, width: usize) -> Self {
        let contexts = width.pow(span as u32 - 1);
        let positions = sample.columns.iter().map(|&column| usize::from(column)).zip(&sample.weights);
        if let Scope::After(class) = scope {
            // The first row takes the positions that do not come after the class.
            let opens: Vec<usize> = (0..width).map(|column| width * usize::from(class.mask.has(column))).collect();
            let mut counts = vec![0.0; 2 * width];
            let mut row = 0;
            for (column, weight) in positions {
                counts[row + column] += weight;
                row = std::hint::select_unpredictable(column == EDGE, 0, row | opens[column]);
            }
            return Self { width, counts: counts.split_off(width) };
        }
        let is_seen = |column| column == EDGE || !matches!(scope, Scope::Tier(tier) if !tier.mask.has(column));
        let seen: Vec<bool> = (0..width).map(is_seen).collect();
        // Where the rows that may follow each row begin. This loop is the hot one, so it has no division or branch.
        let shifted: Vec<usize> = (0..contexts).map(|context| context * width % contexts).collect();
        let keeps = usize::from(span > 1);
        let mut counts = vec![0.0; contexts * width];
        let mut context = 0;
        for (column, weight) in positions {
            counts[context * width + column] += weight;
            let older = if span > 2 && column != EDGE { shifted[context] } else { 0 };
            context = std::hint::select_unpredictable(seen[column], older + keeps * column, context);
        }
        Self { width, counts }
    }

    pub fn total(&self, constraint: &Constraint) -> f32 {
        cells(constraint, self.width, None).iter().map(|&cell| self.counts[cell as usize]).sum()
    }

    pub fn scale(&mut self, constraint: &Constraint, factor: f32) {
        cells(constraint, self.width, None).iter().for_each(|&cell| self.counts[cell as usize] *= factor);
    }

    /// Scales the rows and then the columns of a grid of pairs to the totals of another, among some columns.
    pub fn balance(&mut self, other: &Self, columns: &[usize]) {
        for (along, across) in [(1, self.width), (self.width, 1)] {
            for &line in columns {
                let cells = columns.iter().map(|column| line * across + column * along);
                let total = |grid: &Self| cells.clone().map(|cell| grid.counts[cell]).sum();
                let factor = ratio(total(other), total(self));
                cells.for_each(|cell| self.counts[cell] *= factor);
            }
        }
    }

    /// For each column, the total if that column alone filled one slot. `others` are the [`cells`] without the slot.
    pub fn by_column(&self, others: &[u32], stride: usize) -> Vec<f32> {
        let mut totals = vec![0.0; self.width];
        for &cell in others {
            let counts = &self.counts[cell as usize..];
            if stride == 1 {
                add(&mut totals, counts);
            } else {
                totals.iter_mut().enumerate().for_each(|(column, total)| *total += counts[column * stride]);
            }
        }
        totals
    }
}

#[inline]
pub fn add(totals: &mut [f32], counts: &[f32]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}

/// How far apart the cells are that differ by one in a slot's column.
pub fn stride(constraint: &Constraint, slot: usize, width: usize) -> usize {
    if constraint.scope == Scope::Doubled { width + 1 } else { width.pow((constraint.slots.len() - 1 - slot) as u32) }
}

/// The cells that a constraint covers. A slot that is left out counts as column 0.
pub fn cells(constraint: &Constraint, width: usize, left_out: Option<usize>) -> Vec<u32> {
    let mut cells = vec![0];
    for (index, slot) in constraint.slots.iter().enumerate().filter(|(index, _)| Some(*index) != left_out) {
        let stride = stride(constraint, index, width);
        let steps: Vec<u32> = slot.mask.columns().map(|column| (column * stride) as u32).collect();
        let mut longer = Vec::with_capacity(cells.len() * steps.len());
        cells.iter().for_each(|cell| longer.extend(steps.iter().map(|step| cell + step)));
        cells = longer;
    }
    cells
}
