//! The search for the conditions under which a change helps and does no harm.
//!
//! It is a beam search that starts from no conditions and adds one test at a time.

use super::change::Effect;
use super::class::Class;
use super::clues::Evidence;
use super::costs::{self, WHOLE_EDIT};
use super::draft::{Condition, Draft, admits_target};
use super::place::{Place, Places};
use super::sites::{BLOCK, Sites};
use super::sounds::Sounds;
use crate::alphabet::Symbol;
use std::rc::Rc;

/// A guess at what it costs to shut out harmful sites, for each factor of e in their number.
const COST_OF_SHUTTING_OUT: f32 = 2.5;
/// Helpful sites that are less rare than one in twenty keep some of their worth even before any test.
const LEAST_RARITY: f32 = 3.0;

/// Some sites of one block, which are all worth the same.
#[derive(Clone, Copy)]
struct Group {
    block: usize,
    sites: u64,
    tenths: u32,
}

/// A context, with the sites that it still lets through.
#[derive(Clone)]
struct Context {
    conditions: Vec<Condition>,
    places: Places,
    cost: f32,
    helps: Vec<Group>,
    harms: Vec<Group>,
}

/// A context with one more condition, before its sites are worked out.
struct Narrowing {
    parent: usize,
    test: Test,
    cost: f32,
    /// In tenths of an edit.
    gain: u32,
    harms: u32,
}

enum Test {
    Single(Place, usize),
    /// With the columns of its members.
    List(Place, Rc<Class>, Vec<usize>),
    Twins,
}

/// A rule, and a guess at how much it shortens the description.
pub struct Proposal {
    pub draft: Draft,
    pub saving: f32,
    /// Whether it helps wherever its change could, and harms nowhere.
    pub is_perfect: bool,
}

pub struct ContextSearch<'a> {
    pub sites: &'a Sites,
    pub sounds: &'a Sounds,
    pub effect: &'a Rc<Effect>,
    /// The cost of an edit.
    pub price: f32,
    /// A rule that saves no more than this is of no interest.
    pub floor: f32,
}

impl ContextSearch<'_> {
    /// The best few rules, best first, and how many blocks of sites were read.
    pub fn run(&self, evidence: &Evidence) -> (Vec<Proposal>, usize) {
        let bare = Draft::new(self.effect, Vec::new(), &self.sites.view);
        let root = Context {
            conditions: Vec::new(),
            places: bare.places(),
            cost: bare.cost(),
            helps: grouped(evidence.helps.iter().copied()),
            harms: grouped(evidence.harms.iter().map(|&site| (site, 1))),
        };
        let all_gain = worth(&root.helps, |_| u64::MAX);
        let mut best = Vec::new();
        self.keep(&root, all_gain, &mut best);
        let (mut beam, mut blocks_read) = (vec![root], 0);
        for _ in 0..costs::TESTS {
            let floor = best.first().map_or(self.floor, |it: &Proposal| self.floor.max(it.saving - costs::LABEL));
            let mut narrowings = Vec::new();
            for (parent, context) in beam.iter().enumerate() {
                blocks_read += 1 + context.helps.len() + context.harms.len();
                self.narrowings(parent, context, floor, &mut narrowings);
            }
            let narrowed = |it: &Narrowing| self.narrowed(&beam[it.parent], it);
            for finished in best_by(&narrowings, costs::TRIED_PER_CHANGE, |it| self.saving(it.gain, it.harms, it.cost))
            {
                if self.saving(finished.gain, finished.harms, finished.cost) > floor {
                    self.keep(&narrowed(finished), all_gain, &mut best);
                }
            }
            beam = self
                .most_promising(&narrowings, rarity(all_gain, evidence.harms.len() as u32))
                .into_iter()
                .map(narrowed)
                .collect();
        }
        (best, blocks_read)
    }

    fn saving(&self, gain: u32, harms: u32, cost: f32) -> f32 {
        self.price * (gain as f32 / WHOLE_EDIT as f32 - harms as f32) - cost
    }

    fn keep(&self, context: &Context, all_gain: u32, best: &mut Vec<Proposal>) {
        let (gain, harms) = (worth(&context.helps, |_| u64::MAX), worth(&context.harms, |_| u64::MAX));
        let saving = self.saving(gain, harms, context.cost);
        let draft = Draft::new(self.effect, context.conditions.clone(), &self.sites.view);
        if saving > self.floor && best.iter().all(|other| other.draft != draft) {
            let place = best.partition_point(|other| other.saving >= saving);
            best.insert(place, Proposal { draft, saving, is_perfect: gain == all_gain && harms == 0 });
            best.truncate(costs::TRIED_PER_CHANGE);
        }
    }

    /// One guess hopes that a few more tests will shut out all harm. The other charges for telling each helpful site
    /// from the harmful ones, as a share of the [`rarity`] that it had `at_first`, and so prefers contexts that
    /// are nearly done.
    fn most_promising<'n>(&self, narrowings: &'n [Narrowing], at_first: f32) -> Vec<&'n Narrowing> {
        let hopeful =
            |it: &Narrowing| self.saving(it.gain, 0, it.cost) - COST_OF_SHUTTING_OUT * (it.harms as f32).ln_1p();
        let wary = |it: &Narrowing| {
            let helps = it.gain as f32 / WHOLE_EDIT as f32;
            let telling_apart = self.price * helps * rarity(it.gain, it.harms) / at_first.max(LEAST_RARITY);
            self.saving(it.gain, 0, it.cost) - telling_apart
        };
        let mut chosen = best_by(narrowings, costs::BEAM, hopeful);
        for narrowing in best_by(narrowings, 2 * costs::BEAM, wary) {
            if chosen.len() < 2 * costs::BEAM && !chosen.iter().any(|&other| std::ptr::eq(other, narrowing)) {
                chosen.push(narrowing);
            }
        }
        chosen
    }

    /// Adds each way to narrow a context that could still save more than the floor.
    fn narrowings(&self, parent: usize, context: &Context, floor: f32, found: &mut Vec<Narrowing>) {
        let mut gains = vec![0; self.sites.width()];
        for group in &context.helps {
            for (gain, passing) in gains.iter_mut().zip(self.sites.row(group.block)) {
                *gain += (passing & group.sites).count_ones() * group.tenths;
            }
        }
        let harms_at = |column: usize| worth(&context.harms, |block| self.sites.row(block)[column]);
        let all_harms = worth(&context.harms, |_| u64::MAX);
        let cost_with = |places: Places| context.cost - context.places.cost() + places.cost();
        let is_target = |symbol| admits_target(&context.conditions, symbol);
        let risk = self.effect.risk(is_target);
        let could_pay = |gain, cost| gain > 0 && self.saving(gain, 0, cost) > floor;
        let mut offer = |test, cost, gain, harms| {
            // A test that shuts out nothing is still worth having in place of a wildcard.
            if harms < all_harms || cost < context.cost {
                found.push(Narrowing { parent, test, cost, gain, harms });
            }
        };
        for place in Place::all() {
            let base = cost_with(context.places.testing(place));
            if base.is_infinite() {
                continue;
            }
            let cost_of = |class: &Class| match place {
                Place::Target => {
                    base + class.cost - risk + self.effect.risk(|it| class.members.contains(it) && is_target(it))
                }
                _ => base + class.cost,
            };
            for (test, class) in self.sounds.tests.iter().enumerate() {
                let column = self.sites.column(place, test);
                if gains[column] > 0 && could_pay(gains[column], cost_of(class)) {
                    offer(Test::Single(place, test), cost_of(class), gains[column], harms_at(column));
                }
            }
            let all_gain = gains[self.sites.column(place, self.sounds.tests.len() - 1)];
            if all_harms > 0 && could_pay(all_gain, base + costs::LIST + 2.0 * costs::SYMBOL) {
                for (class, columns) in self.lists(place, &gains, harms_at) {
                    let (cost, gain) = (cost_of(&class), columns.iter().map(|&column| gains[column]).sum());
                    if could_pay(gain, cost) {
                        let harms = columns.iter().map(|&column| harms_at(column)).sum();
                        offer(Test::List(place, Rc::new(class), columns), cost, gain, harms);
                    }
                }
            }
        }
        let twins = self.sites.twins_column();
        let cost = cost_with(Condition::Twins.added_to(context.places, self.sites.are_gaps)) + costs::INDEX;
        if could_pay(gains[twins], cost) {
            offer(Test::Twins, cost, gains[twins], harms_at(twins));
        }
    }

    /// The symbols at which the change ever helps, and those at which it mostly does, with their columns. A long list
    /// is written as all but the symbols at which it harms.
    fn lists(&self, place: Place, gains: &[u32], harms_at: impl Fn(usize) -> u32) -> Vec<(Class, Vec<usize>)> {
        let (named, alphabet) = (self.sounds.named(), &self.sounds.alphabet);
        let column = |rank| self.sites.column(place, rank);
        // The test of the edge follows those of the symbols.
        let edge = named.len();
        let ever: Vec<usize> = (0..=edge).filter(|&rank| gains[column(rank)] > 0).collect();
        let is_mostly = |rank: &usize| gains[column(*rank)] > harms_at(column(*rank)) * WHOLE_EDIT;
        let mostly: Vec<usize> = ever.iter().copied().filter(is_mostly).collect();
        let symbols =
            |ranks: &[usize]| -> Vec<Symbol> { ranks.iter().filter_map(|&it| named.get(it).copied()).collect() };
        let mut lists = Vec::new();
        let choices = if mostly == ever { vec![ever] } else { vec![ever, mostly] };
        for mut ranks in choices.into_iter().filter(|ranks| ranks.len() > 1) {
            let has_edge = ranks.contains(&edge);
            let mut class = Class::listing(&symbols(&ranks), alphabet);
            if !alphabet.has_features() || ranks.len() > named.len() / 2 {
                let is_shut_out = |rank: &usize| !ranks.contains(rank) && harms_at(column(*rank)) > 0;
                let shut_out: Vec<usize> = (0..edge).filter(is_shut_out).collect();
                let rest = Class::all_but(&symbols(&shut_out), alphabet);
                if rest.cost < class.cost {
                    class = rest;
                    ranks = (0..edge).filter(|rank| !shut_out.contains(rank)).chain(has_edge.then_some(edge)).collect();
                }
            }
            lists.push((if has_edge { class.or_edge() } else { class }, ranks.into_iter().map(column).collect()));
        }
        lists
    }

    fn narrowed(&self, context: &Context, narrowing: &Narrowing) -> Context {
        let (condition, columns) = match &narrowing.test {
            Test::Single(place, test) => {
                (Condition::In(*place, self.sounds.tests[*test].clone()), vec![self.sites.column(*place, *test)])
            }
            Test::List(place, class, columns) => (Condition::In(*place, class.clone()), columns.clone()),
            Test::Twins => (Condition::Twins, vec![self.sites.twins_column()]),
        };
        let passing = |groups: &[Group]| {
            let narrow = |group: &Group| {
                let passing = columns.iter().fold(0, |sites, &column| sites | self.sites.row(group.block)[column]);
                Group { sites: group.sites & passing, ..*group }
            };
            groups.iter().map(narrow).filter(|group| group.sites != 0).collect()
        };
        Context {
            places: condition.added_to(context.places, self.sites.are_gaps),
            conditions: [&context.conditions[..], &[condition]].concat(),
            cost: narrowing.cost,
            helps: passing(&context.helps),
            harms: passing(&context.harms),
        }
    }
}

/// What it takes to tell one helpful site from the harmful ones, in nats.
fn rarity(gain: u32, harms: u32) -> f32 {
    ((harms * WHOLE_EDIT) as f32 / gain.max(1) as f32).ln_1p()
}

/// Sites in ascending order, each with its worth.
fn grouped(sites: impl Iterator<Item = (usize, u32)>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (site, tenths) in sites {
        let (block, bit) = (site / BLOCK, 1 << (site % BLOCK));
        let mut in_block = groups.iter_mut().rev().take_while(|group| group.block == block);
        match in_block.find(|group| group.tenths == tenths) {
            Some(group) => group.sites |= bit,
            None => groups.push(Group { block, sites: bit, tenths }),
        }
    }
    groups
}

/// The worth of the sites that pass, given those that do in each block.
#[inline]
fn worth(groups: &[Group], passing: impl Fn(usize) -> u64) -> u32 {
    groups.iter().map(|group| (group.sites & passing(group.block)).count_ones() * group.tenths).sum()
}

/// The best few. Of those that let the same number of sites through, only the best counts, as they are mostly alike.
fn best_by(narrowings: &[Narrowing], count: usize, score: impl Fn(&Narrowing) -> f32) -> Vec<&Narrowing> {
    let mut best: Vec<(f32, &Narrowing)> = Vec::new();
    for narrowing in narrowings {
        let score = score(narrowing);
        let rank = best.partition_point(|other| other.0 >= score);
        let is_alike = |other: &(f32, &Narrowing)| (other.1.gain, other.1.harms) == (narrowing.gain, narrowing.harms);
        if rank < count && !best[..rank].iter().any(is_alike) {
            best.retain(|other| !is_alike(other));
            best.insert(rank, (score, narrowing));
            best.truncate(count);
        }
    }
    best.into_iter().map(|(_, narrowing)| narrowing).collect()
}
