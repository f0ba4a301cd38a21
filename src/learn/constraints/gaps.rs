//! Tables of what a ban on each pair or triple of symbols would gain, and the best boxes of classes in them.

use super::chance::Chance;
use super::sample::Sample;
use crate::bits;
use crate::learn::inventory::{Choice, EDGE, Mask, Menu};
use rustc_hash::FxHashSet;

/// How many starting points are followed uphill in one table.
const CLIMBS: usize = 150;
/// What each literal of a ban on identical, or on different, symbols costs.
const LITERAL_COST: f32 = 1.0;

/// A box of classes, and the sum of its cells less the cost of its slots.
type Peak = (Vec<Choice>, f32);

/// The chains of a possible ban, their cost, and an estimate of their gain.
pub struct Scored {
    pub chains: Vec<Vec<Choice>>,
    pub cost: f32,
    pub score: f32,
}

impl Scored {
    pub fn of(slots: Vec<Choice>, score: f32) -> Self {
        Self { cost: slots.iter().map(|slot| slot.cost).sum(), chains: vec![slots], score }
    }
}

/// What the tables are counted from.
#[derive(Clone, Copy)]
pub struct Counting<'a> {
    pub sample: &'a Sample,
    pub chance: &'a Chance,
    pub dispersion: f32,
}

pub struct Gaps {
    /// By the columns of all slots but the last. Among triples, a row that never occurs is empty.
    rows: Vec<Vec<f32>>,
    width: usize,
    arity: usize,
}

/// Adds one position's expected matches to a row, less the charge for what really stands there.
#[inline]
fn tally(row: &mut [f32], model: Counting<'_>, position: usize, charge: f32) {
    if let Some(chances) = model.chance.at(position) {
        let weight = model.sample.weights[position] / model.dispersion;
        row.iter_mut().zip(chances).for_each(|(cell, chance)| *cell += weight * chance);
        row[usize::from(model.sample.columns[position])] -= weight * charge;
    }
}

impl Gaps {
    /// For runs of `arity` neighbours on a tier.
    pub fn on_tier(model: Counting<'_>, tier: &Mask, arity: usize, charge: &impl Fn(usize) -> f32) -> Self {
        let (sample, width) = (model.sample, model.sample.width);
        let mut rows = if arity == 2 { vec![vec![0.0; width]; width] } else { vec![Vec::new(); width * width] };
        for (position, [first, second]) in sample.behind(tier).enumerate() {
            let row = if arity == 2 { second } else { first * width + second };
            if rows[row].is_empty() {
                rows[row] = vec![0.0; width];
            }
            tally(&mut rows[row], model, position, charge(position));
        }
        Self { rows, width, arity }
    }

    /// For one symbol anywhere after another. A box counts a position once for each symbol that
    /// precedes it, so its sum only suggests a ban.
    pub fn at_a_distance(model: Counting<'_>, charge: &impl Fn(usize) -> f32) -> Self {
        let (sample, width) = (model.sample, model.sample.width);
        let (mut rows, mut rest, mut start) = (vec![vec![0.0; width]; width], vec![0.0; width], 0);
        let mut first_of_its_kind = Vec::new();
        let mut seen = bits::of(width, []);
        for word in sample.words() {
            seen.fill(0);
            first_of_its_kind.clear();
            for &column in word {
                first_of_its_kind.push(!bits::contains(&seen, usize::from(column)));
                bits::insert(&mut seen, column.into());
            }
            rest.fill(0.0);
            for (offset, &column) in word.iter().enumerate().rev() {
                if first_of_its_kind[offset] {
                    let row = rows[usize::from(column)].iter_mut();
                    row.zip(&rest).for_each(|(cell, rest)| *cell += rest);
                }
                tally(&mut rest, model, start + offset, charge(start + offset));
            }
            start += word.len();
        }
        // Every symbol precedes the end, so that column would only ban symbols outright.
        rows.iter_mut().for_each(|row| row[EDGE] = f32::MIN / width as f32);
        Self { rows, width, arity: 2 }
    }

    pub fn into_cells(self) -> impl Iterator<Item = f32> {
        self.rows.into_iter().flatten()
    }

    /// What each column is worth in slot `free`, with the other slots as they are.
    fn worth(&self, slots: &[Choice], free: usize, tier: &Mask) -> Vec<f32> {
        let mut worth = vec![0.0; self.width];
        let any = tier.with(EDGE);
        let mask = |slot: usize| if slot == free { &any } else { &slots[slot].mask };
        let (middle, last) = (self.arity - 2, self.arity - 1);
        let ends: Vec<usize> = if free == last { Vec::new() } else { mask(last).columns().collect() };
        for first in bits::members(if self.arity == 3 { mask(0) } else { &[1] }) {
            for second in mask(middle).columns() {
                let row = &self.rows[first * self.width + second];
                if row.is_empty() {
                    continue;
                }
                if free == last {
                    worth.iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell);
                } else {
                    worth[if free == middle { second } else { first }] += ends.iter().map(|&end| row[end]).sum::<f32>();
                }
            }
        }
        worth
    }

    /// The box with the best choice in slot `free`.
    pub fn complete(&self, mut slots: Vec<Choice>, free: usize, menu: &Menu) -> Peak {
        let at_an_end = free == 0 || free == self.arity - 1;
        let (choice, score) = menu.best(&self.worth(&slots, free, menu.tier()), at_an_end);
        let cost = choice.cost;
        slots[free] = choice;
        let others = slots.iter().map(|slot| slot.cost).sum::<f32>() - cost;
        (slots, score - others)
    }

    /// The best boxes and, among pairs, the best bans on identical and on different symbols.
    pub fn best(&self, menu: &Menu) -> Vec<Scored> {
        let identities = [true, false].into_iter().filter(|_| self.arity == 2);
        let boxes = self.peaks(menu).into_iter().map(|(slots, score)| Scored::of(slots, score));
        boxes.chain(identities.filter_map(|identical| self.identity_ban(menu, identical))).collect()
    }

    /// Boxes that no change of one slot improves, climbed to from the best of the simple ones.
    fn peaks(&self, menu: &Menu) -> Vec<Peak> {
        let simple = || menu.up_to(1).iter().cloned().chain([menu.edge()]);
        let mut starts: Vec<Peak> = if self.arity == 2 {
            let firsts = menu.choices().iter().cloned().chain([menu.edge()]).map(|first| (first, 1));
            let both = firsts.chain(simple().map(|last| (last, 0)));
            both.map(|(fixed, free)| self.complete(vec![fixed; 2], free, menu)).collect()
        } else {
            let pairs = simple().flat_map(|first| {
                menu.up_to(1).iter().map(move |middle| vec![first.clone(), middle.clone(), middle.clone()])
            });
            pairs.map(|slots| self.complete(slots, 2, menu)).collect()
        };
        starts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut visited = FxHashSet::default();
        starts.into_iter().take(CLIMBS).filter_map(|start| self.climb(start, menu, &mut visited)).collect()
    }

    /// None if the path joins one that was climbed before.
    fn climb(&self, mut here: Peak, menu: &Menu, visited: &mut FxHashSet<Vec<Mask>>) -> Option<Peak> {
        while visited.insert(here.0.iter().map(|slot| slot.mask.clone()).collect()) {
            let steps = (0..self.arity).map(|free| self.complete(here.0.clone(), free, menu));
            match steps.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|step| step.1 > here.1 + 1e-2) {
                Some(step) => here = step,
                None => return Some(here),
            }
        }
        None
    }

    /// The best ban on two identical members of a class, or on two different ones.
    fn identity_ban(&self, menu: &Menu, identical: bool) -> Option<Scored> {
        let worth = |class: &Mask, member: usize| {
            let row = &self.rows[member];
            if identical { row[member] } else { class.columns().filter(|&it| it != member).map(|it| row[it]).sum() }
        };
        // A member that is hardly expected at all gets no literal.
        let counts = |worth: f32| worth.abs() > LITERAL_COST;
        let score = |class: &Choice| {
            let worths = class.mask.columns().map(|member| worth(&class.mask, member)).filter(|&it| counts(it));
            worths.map(|worth| worth - LITERAL_COST).sum::<f32>() - class.cost
        };
        let classes = menu.up_to(2).iter().filter(|class| class.mask.count() > 2 && !class.is_complement());
        let (class, score) = classes.map(|class| (class, score(class))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let partners = |member| if identical { menu.only(member) } else { menu.naming(&class.mask.without(member)) };
        let pair = |member: usize| vec![menu.only(member), partners(member)];
        let chains: Vec<_> =
            class.mask.columns().filter(|&member| counts(worth(&class.mask, member))).map(pair).collect();
        Some(Scored { cost: class.cost + LITERAL_COST * chains.len() as f32, chains, score })
    }
}
