//! Every place where a new rule could act at one stage of the derivations, and what acting there is worth.

use super::alignment::{Edit, useful_edits};
use super::cascade::{Pair, Pairs, Step, derive, errors};
use super::effect::{Demand, Effect, Outcome};
use super::window::{LEFT, REACH, RIGHT, SLOTS, TARGET};
use crate::alphabet::Symbol;
use crate::function::Direction;
use crate::learn::inventory::{EDGE, Inventory, Mask};
use crate::{Result, Watch};
use std::borrow::Cow;
use std::ops::Range;

/// How many of the commonest edits are tried at every place, in words up to which length.
const TRIED_EVERYWHERE: usize = 2;
const LONGEST_TRIED: usize = 50;

/// A pair part of the way through the rules.
struct Derivation<'a> {
    pair: &'a Pair<'a>,
    form: Cow<'a, [Symbol]>,
    /// The errors that the later rules leave.
    now: usize,
    /// The edits worth trying, by place.
    edits: Vec<(usize, Edit)>,
}

/// A symbol with the gap before it, or a word's end with its last gap.
struct Site {
    column: u16,
    weight: f32,
    /// Its useful edits, in [`Sites::useful`].
    useful: Range<u32>,
    /// Whether the symbol comes out wrong as things stand, so that changing it otherwise loses nothing.
    is_wrong: bool,
}

pub struct Sites {
    sites: Vec<Site>,
    /// Edits, each with the number of errors that it would remove from the end of the derivation.
    useful: Vec<(Edit, f32)>,
    pub demand: Demand,
}

/// The columns around a site, and how many errors an effect would remove there.
pub struct Row {
    pub window: [u16; SLOTS],
    pub gain: f32,
}

/// An effect at the sites.
pub struct Action<'a> {
    pub effect: &'a Effect,
    sites: &'a Sites,
    outcomes: Vec<Outcome>,
    width: usize,
    /// For each site, its column once the effect has done what is wanted there.
    results: Vec<u16>,
    /// The columns at which it can gain, and the one at which it can gain most.
    pub targets: Mask,
    pub main_target: usize,
    /// The most that it can gain.
    pub most: f32,
    /// The columns for which it has no result in any context.
    pub unfit: Mask,
    /// The columns that it would change, though it gains at none of their sites.
    pub unattested: Mask,
}

impl Sites {
    /// The sites after the first `stage` steps.
    pub fn new(pairs: &Pairs<'_>, steps: &[Step], stage: usize, inventory: &Inventory, watch: &Watch) -> Result<Self> {
        let (earlier, later) = steps.split_at(stage);
        let mut derivations = Vec::new();
        for pair in &pairs.items {
            watch.check()?;
            derivations.extend(derive(earlier, pair.input).and_then(|form| {
                let now = errors(later, &form, pair.output);
                // No one edit lowers the cost of a garbled pair, so it holds no clues.
                (now <= pair.cap).then(|| Derivation { edits: useful_edits(&form, pair.output), form, pair, now })
            }));
        }
        let direct = Self::of(&derivations, later, inventory, watch)?;
        if later.is_empty() {
            return Ok(direct);
        }
        // An edit that feeds a later rule may lie on no best alignment, so the commonest are tried everywhere.
        let mut common: Vec<_> = direct.demand.into_iter().collect();
        common.sort_by(|a, b| b.1.total_cmp(&a.1));
        common.truncate(TRIED_EVERYWHERE);
        for Derivation { form, edits, .. } in derivations.iter_mut().filter(|it| !it.edits.is_empty()) {
            for &((from, edit), _) in common.iter().filter(|_| form.len() <= LONGEST_TRIED) {
                let places = (0..=form.len()).filter(|&at| from.is_none() || from.as_ref() == form.get(at));
                edits.extend(places.map(|at| (at, edit)));
            }
            edits.sort_unstable();
            edits.dedup();
        }
        Self::of(&derivations, later, inventory, watch)
    }

    fn of(derivations: &[Derivation<'_>], later: &[Step], inventory: &Inventory, watch: &Watch) -> Result<Self> {
        let mut all = Self { sites: Vec::new(), useful: Vec::new(), demand: Demand::new() };
        for Derivation { pair, form, now, edits } in derivations {
            let mut edits = edits.iter().peekable();
            for at in 0..=form.len() {
                let (start, mut is_wrong) = (all.useful.len() as u32, false);
                while let Some(&(_, edit)) = edits.next_if(|edit| edit.0 == at) {
                    watch.check()?;
                    // With no later rule to react, a useful edit removes exactly one error.
                    let gain = match later {
                        [] => 1.0,
                        _ => *now as f32 - errors(later, &edit.applied(form, at), pair.output) as f32,
                    };
                    let symbol = form.get(at).copied().filter(|_| !matches!(edit, Edit::Insert(_)));
                    all.useful.push((edit, gain));
                    if gain > 0.0 {
                        is_wrong |= symbol.is_some();
                        *all.demand.entry((symbol, edit)).or_default() += pair.weight * gain;
                    }
                }
                let column = form.get(at).map_or(EDGE, |&symbol| inventory.column(symbol)) as u16;
                all.sites.push(Site { column, weight: pair.weight, useful: start..all.useful.len() as u32, is_wrong });
            }
        }
        Ok(all)
    }

    fn useful(&self, site: &Site) -> &[(Edit, f32)] {
        &self.useful[site.useful.start as usize..site.useful.end as usize]
    }

    pub fn action<'a>(&'a self, effect: &'a Effect, inventory: &Inventory) -> Action<'a> {
        let (outcomes, width) = (effect.outcomes(inventory), inventory.width());
        let of_column = |column: usize| outcomes.iter().skip(column).step_by(width);
        let mut gains = vec![0.0; width];
        let result = |site: &Site| {
            let column = usize::from(site.column);
            let made =
                self.useful(site).iter().find(|it| of_column(column).any(|&outcome| outcome == Outcome::Edited(it.0)));
            gains[column] += made.map_or(0.0, |(_, gain)| gain.max(0.0) * site.weight);
            if let Some(&(Edit::Substitute(symbol), _)) = made { inventory.column(symbol) as u16 } else { site.column }
        };
        let results = self.sites.iter().map(result).collect();
        let targets = inventory.all().those(|column| gains[column] > 0.0);
        let main_target = (0..width).max_by(|&a, &b| gains[a].total_cmp(&gains[b])).unwrap_or(EDGE);
        let unfit = inventory.all().those(|column| outcomes[column] == Outcome::NoSymbol);
        let changes = |column: usize| {
            of_column(column).any(|outcome| !matches!(outcome, Outcome::Unchanged | Outcome::Edited(Edit::Insert(_))))
        };
        let unattested = inventory.all().those(|column| gains[column] == 0.0 && changes(column));
        Action {
            effect,
            sites: self,
            outcomes,
            width,
            results,
            targets,
            main_target,
            most: gains.iter().sum(),
            unfit,
            unattested,
        }
    }
}

impl Action<'_> {
    /// The column of what lies beyond the boundary, which no slot matches.
    pub fn beyond(&self) -> u16 {
        self.width as u16
    }

    /// The sites among the columns `targets` at which the effect would gain or lose. A rule with a direction
    /// reads its own output behind it, which is taken to be the wanted one.
    pub fn rows(&self, tier: &Mask, targets: &Mask, direction: Option<Direction>) -> Vec<Row> {
        let sites = &self.sites.sites;
        let tier = tier.with(EDGE);
        let inserts = matches!(self.effect, Effect::Insert(_));
        let (mut rows, mut visible) = (Vec::new(), Vec::new());
        for (index, site) in sites.iter().enumerate().filter(|(_, it)| tier.has(usize::from(it.column))) {
            visible.push(index);
            if usize::from(site.column) != EDGE {
                continue;
            }
            let column = |at: usize, behind: Direction| match visible.get(at) {
                Some(&index) if direction == Some(behind) => self.results[index],
                Some(&index) => sites[index].column,
                None if at == usize::MAX => EDGE as u16,
                None => self.beyond(),
            };
            for (at, site) in visible.iter().map(|&index| &sites[index]).enumerate() {
                if !inserts && !targets.has(usize::from(site.column)) {
                    continue;
                }
                let mut window = [site.column; SLOTS];
                for step in 0..REACH {
                    window[LEFT + step] = column(at.wrapping_sub(step + 1), Direction::Rightward);
                    window[RIGHT + step] = column(at + step + usize::from(!inserts), Direction::Leftward);
                }
                let gain = site.weight * self.gain(site, &window);
                if gain != 0.0 {
                    rows.push(Row { window, gain });
                }
            }
            visible.clear();
        }
        rows
    }

    fn gain(&self, site: &Site, window: &[u16; SLOTS]) -> f32 {
        let trigger = self.effect.trigger().map_or(0, |slot| usize::from(window[slot]));
        match self.outcomes[trigger * self.width + usize::from(window[TARGET])] {
            Outcome::Unchanged => 0.0,
            Outcome::NoSymbol => -2.0,
            Outcome::Edited(edit) => match self.sites.useful(site).iter().find(|useful| useful.0 == edit) {
                Some(&(_, gain)) => gain,
                None if site.is_wrong && matches!(edit, Edit::Substitute(_)) => 0.0,
                None => -1.0,
            },
        }
    }
}
