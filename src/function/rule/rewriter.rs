//! The second sweep, one step at a time: it picks a match, and writes the result over it.
//!
//! Each piece of the result is written in its own place of the target, and the last place takes all that remain.
//! So a symbol off the tier stays where it is, and no symbol is held back. An *edit* is a case together with the
//! values that its result needs. Everything here is in reading order.

use super::context::{AT_EDGE, ContextSweep};
use super::lookahead::{Link, Lookahead, Match, NO_CANDIDATES, Sight};
use super::plan::Plan;
use super::result::symbol_of;
use crate::alphabet::{Miss, Symbol};
use crate::automaton::kernel::Numbering;
use crate::pattern::Binding;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// What is done with a match. Only an optional rule declines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Take,
    Decline,
}

/// All that the sweep remembers at a gap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progress {
    behind: u32,
    inside: Option<Inside>,
}

/// A match that is partly rewritten.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Inside {
    edit: u32,
    thread: u32,
    /// The next symbol's place in the target. Only a rule that reads from the left counts places in this sweep.
    place: u32,
}

pub struct Rewriter {
    pub plan: Arc<Plan>,
    pub lookahead: Lookahead,
    behind: ContextSweep,
    edits: Numbering<(usize, Binding)>,
    /// By the finding behind and the list of candidates: the edit to make, and the link at its first symbol.
    picks: FxHashMap<(u32, u32), Option<(u32, Link)>>,
    /// By the findings behind and ahead.
    insertions: FxHashMap<(u32, u32), Option<u32>>,
    /// By edit, piece and the symbol in its place.
    symbols: FxHashMap<(u32, usize, Option<Symbol>), Result<Symbol, Miss>>,
}

impl Rewriter {
    pub fn new(plan: &Arc<Plan>) -> Self {
        Self {
            plan: plan.clone(),
            lookahead: Lookahead::new(plan),
            behind: ContextSweep::new(&plan.behind),
            edits: Numbering::default(),
            picks: FxHashMap::default(),
            insertions: FxHashMap::default(),
            symbols: FxHashMap::default(),
        }
    }

    /// How many entries its tables have.
    pub fn size(&self) -> usize {
        self.lookahead.size() + self.behind.size() + self.picks.len() + self.insertions.len() + self.symbols.len()
    }

    pub fn decisions(&self) -> &'static [Decision] {
        if self.plan.is_optional { &[Decision::Take, Decision::Decline] } else { &[Decision::Take] }
    }

    /// Starts a word, before whose first symbol the lookahead has the state `ahead`.
    pub fn begin(&mut self, ahead: u32, decision: Decision, output: &mut Vec<Symbol>) -> Result<Progress, Miss> {
        let mut progress = Progress { behind: AT_EDGE, inside: None };
        if self.plan.inserts && !self.plan.is_leftward {
            self.insert(&mut progress, ahead, decision, output)?;
        }
        Ok(progress)
    }

    pub fn finish(&mut self, mut progress: Progress, decision: Decision, output: &mut Vec<Symbol>) -> Result<(), Miss> {
        if self.plan.inserts && self.plan.is_leftward {
            self.insert(&mut progress, AT_EDGE, decision, output)?;
        }
        Ok(())
    }

    /// Writes what becomes of one symbol. An insertion stands directly to the right of a symbol on the tier.
    #[inline]
    pub fn step(
        &mut self,
        mut progress: Progress,
        (symbol, sight): (Symbol, Sight),
        decision: Decision,
        output: &mut Vec<Symbol>,
    ) -> Result<Progress, Miss> {
        if !self.plan.is_on_tier(symbol) {
            output.push(symbol);
        } else if !self.plan.inserts {
            self.rewrite(&mut progress, symbol, sight, decision, output)?;
        } else if self.plan.is_leftward {
            self.insert(&mut progress, sight.near, decision, output)?;
            self.copy(&mut progress, symbol, output);
        } else {
            self.copy(&mut progress, symbol, output);
            self.insert(&mut progress, sight.far, decision, output)?;
        }
        Ok(progress)
    }

    #[inline]
    fn copy(&mut self, progress: &mut Progress, symbol: Symbol, output: &mut Vec<Symbol>) {
        output.push(symbol);
        progress.behind = self.behind.after(&self.plan, progress.behind, symbol);
    }

    fn insert(
        &mut self,
        progress: &mut Progress,
        ahead: u32,
        decision: Decision,
        output: &mut Vec<Symbol>,
    ) -> Result<(), Miss> {
        let key @ (behind, finding_ahead) = (self.behind.finding(progress.behind), self.lookahead.finding(ahead));
        let edit = self.insertions.get(&key).copied().unwrap_or_else(|| {
            let edit = self.edit_for(&Match { case: 0, binding: Binding::default(), finding_ahead }, behind);
            let edit = edit.map(|edit| self.edits.number(edit));
            *self.insertions.entry(key).or_insert(edit)
        });
        match edit {
            Some(edit) if decision == Decision::Take => self.write(progress, edit, 0..self.length(edit), None, output),
            _ => Ok(()),
        }
    }

    #[inline]
    fn rewrite(
        &mut self,
        progress: &mut Progress,
        symbol: Symbol,
        sight: Sight,
        decision: Decision,
        output: &mut Vec<Symbol>,
    ) -> Result<(), Miss> {
        let current = match progress.inside {
            Some(inside) => Some((inside.edit, self.lookahead.link(sight, inside.thread))),
            None if sight.candidates == NO_CANDIDATES || decision == Decision::Decline => None,
            None => self.pick(self.behind.finding(progress.behind), sight.candidates),
        };
        let Some((edit, link)) = current else {
            self.copy(progress, symbol, output);
            return Ok(());
        };
        let length = self.length(edit);
        let (place, is_last_place, next_place) = if self.plan.is_leftward {
            (link.place as usize, progress.inside.is_none(), 0)
        } else {
            let place = progress.inside.map_or(0, |inside| inside.place as usize);
            (place, link.onward.is_none(), length.min(place + 1))
        };
        let end = if is_last_place { length } else { length.min(place + 1) };
        self.write(progress, edit, place..end, Some(symbol), output)?;
        if !self.plan.feeds_itself {
            progress.behind = self.behind.after(&self.plan, progress.behind, symbol);
        }
        progress.inside = link.onward.map(|thread| Inside { edit, thread, place: next_place as u32 });
        Ok(())
    }

    /// The number of pieces in an edit's result.
    fn length(&self, edit: u32) -> usize {
        self.plan.cases[self.edits.key(edit).0].result.len()
    }

    fn write(
        &mut self,
        progress: &mut Progress,
        edit: u32,
        pieces: Range<usize>,
        in_place: Option<Symbol>,
        output: &mut Vec<Symbol>,
    ) -> Result<(), Miss> {
        for turn in 0..pieces.len() {
            let piece = if self.plan.is_leftward { pieces.end - 1 - turn } else { pieces.start + turn };
            let symbol = self.symbols.entry((edit, piece, in_place)).or_insert_with(|| {
                let (case, binding) = self.edits.key(edit);
                symbol_of(&self.plan.alphabet, &self.plan.cases[*case].result[piece], binding, in_place)
            });
            let symbol = symbol.clone()?;
            output.push(symbol);
            if self.plan.feeds_itself {
                progress.behind = self.behind.after(&self.plan, progress.behind, symbol);
            }
        }
        Ok(())
    }

    /// The longest candidate that counts after this finding behind.
    fn pick(&mut self, behind: u32, candidates: u32) -> Option<(u32, Link)> {
        if let Some(&known) = self.picks.get(&(behind, candidates)) {
            return known;
        }
        let mut longest_first = self.lookahead.candidates(candidates).iter();
        let pick = longest_first.find_map(|(candidate, link)| Some((self.edit_for(candidate, behind)?, *link)));
        let pick = pick.map(|(edit, link)| (self.edits.number(edit), link));
        self.picks.insert((behind, candidates), pick);
        pick
    }

    /// The edit that the first environment to hold asks for, unless an exception holds under its binding.
    fn edit_for(&self, candidate: &Match, behind: u32) -> Option<(usize, Binding)> {
        let nearest = |context: usize, binding: &Binding| {
            let ahead = self.lookahead.contexts.bindings(candidate.finding_ahead, context);
            let mut so_far = self.behind.bindings(behind, context).iter().filter_map(|found| binding.meet(found));
            so_far.find_map(|so_far| ahead.iter().find_map(|found| so_far.meet(found)))
        };
        let exceptions = self.plan.environment_count..self.plan.behind.len();
        let is_allowed = |binding: &Binding| exceptions.clone().all(|context| nearest(context, binding).is_none());
        let mut bindings = (0..self.plan.environment_count).filter_map(|context| nearest(context, &candidate.binding));
        let needed = &self.plan.cases[candidate.case].needed;
        Some((candidate.case, bindings.find(is_allowed)?.only(|unknown| needed.contains(unknown))))
    }
}
