//! Compiling a function's steps to as few tables as stay small.
//!
//! A *pass* is one table for several neighbouring steps, which costs two look-ups a symbol however many rules it holds,
//! or one step without any table.

use super::bimachine::Bimachine;
use super::step::FunctionStep;
use super::transducer::Transducer;
use crate::{Result, Watch};
use std::sync::Arc;

/// The shares of the limits that compiling one step, and composing several, may use. The second keeps a table in the
/// processor's cache. Past either, compiling costs more than it saves.
const SHARE_FOR_A_STEP: f64 = 0.03;
const SHARE_FOR_COMPOSING: f64 = 0.004;
const MAX_MOVES: usize = 1 << 20;

pub enum Pass {
    Table(Bimachine),
    /// A step that is optional, or too large to compile.
    Direct(FunctionStep),
}

/// Neighbouring steps, and their one machine unless it is too large.
struct Group<'a> {
    steps: Vec<&'a FunctionStep>,
    machine: Option<Arc<Transducer>>,
}

pub fn compiled(steps: &[FunctionStep], watch: &Watch) -> Result<Vec<Pass>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    for step in steps {
        let compile = |watch: &Watch| step.transducer(watch);
        let machine = if step.is_optional() { None } else { watch.attempt(SHARE_FOR_A_STEP, compile)?.ok() };
        if let Some(last) = groups.last_mut()
            && let Some((first, second)) = last.machine.as_ref().zip(machine.as_ref())
            && let Ok(both) = watch.attempt(SHARE_FOR_COMPOSING, |watch| first.then(second, watch))?
        {
            last.steps.push(step);
            last.machine = Some(Arc::new(Transducer::by_construction(both.merged(watch)?)));
        } else {
            groups.push(Group { steps: vec![step], machine });
        }
    }
    let mut passes = Vec::new();
    for Group { steps, machine } in groups {
        watch.check()?;
        match machine.and_then(|machine| Bimachine::new(&machine, MAX_MOVES)) {
            Some(table) => passes.push(Pass::Table(table)),
            None => passes.extend(steps.into_iter().cloned().map(Pass::Direct)),
        }
    }
    Ok(passes)
}
