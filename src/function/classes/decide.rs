//! Deciding the classes of one function, which share its machines.

use super::class::{FunctionClass, Memory};
use super::sequential::{Clash, Sequential};
use super::tiers::{Greatest, TierSearch, least_k};
use super::track::{Sharing, sharing};
use super::twinning::{ADVICE, JOB, drift};
use super::witness::{Confusion, Drift};
use crate::alphabet::SymbolSet;
use crate::automaton::classes::LeastK;
use crate::function::direction::Direction;
use crate::function::transducer::{MAX_DELAY, Transducer};
use crate::{Error, ErrorKind, Result, Watch};
use std::cell::OnceCell;

/// The search of smaller tiers for a smaller k can take exponential time, so it gets only this share of the limits.
const SHARE_FOR_SMALLER_TIERS: f64 = 0.1;

#[derive(Clone, Debug)]
pub enum FunctionVerdict {
    /// The tier is one that has this k, or any that works if the k is only a bound.
    /// For a class without a tier, `too_narrow` has tracks that end in the same k − 2 symbols, so no smaller k will do.
    Yes { k: Option<LeastK>, tier: Option<SymbolSet>, too_narrow: Option<Confusion> },
    /// Not subsequential, and so in no smaller class either. The direction is that of the class.
    Drifts(Drift),
    /// For a tier class, no tier can have a repeated symbol of `off_every_tier`. Each of those holds without the symbols
    /// of the ones before it, and the witness holds without them all.
    Confuses { witness: Confusion, off_every_tier: Vec<Confusion> },
}

impl FunctionVerdict {
    pub fn holds(&self) -> bool {
        matches!(self, Self::Yes { .. })
    }
}

/// The function as it is read from one side.
struct Side {
    machine: Transducer,
    drift: OnceCell<Result<Option<Drift>>>,
    sequential: OnceCell<Result<Sequential>>,
}

pub struct Classifier<'a> {
    machine: &'a Transducer,
    from_left: OnceCell<Side>,
    from_right: OnceCell<Side>,
    watch: &'a Watch,
}

impl<'a> Classifier<'a> {
    pub fn new(machine: &'a Transducer, watch: &'a Watch) -> Self {
        Self { machine, from_left: OnceCell::new(), from_right: OnceCell::new(), watch }
    }

    fn side(&self, direction: Direction) -> &Side {
        let side = |machine| Side { machine, drift: OnceCell::new(), sequential: OnceCell::new() };
        match direction {
            Direction::Rightward => self.from_left.get_or_init(|| side(self.machine.clone())),
            Direction::Leftward => self.from_right.get_or_init(|| side(self.machine.reversed())),
        }
    }

    /// The witness that no deterministic machine can compute the function in this direction, if none can.
    pub fn drift(&self, direction: Direction) -> Result<Option<Drift>> {
        let side = self.side(direction);
        let found = side.drift.get_or_init(|| drift(&side.machine, self.watch)).clone()?;
        Ok(if direction == Direction::Leftward { found.as_ref().map(Drift::reversed) } else { found })
    }

    fn sequential(&self, direction: Direction) -> Result<&Sequential> {
        let side = self.side(direction);
        let too_late = || {
            let message = format!("this function's machine holds back more than the limit of {MAX_DELAY} symbols");
            Error::of_kind(ErrorKind::Limit, message).with_help("use shorter contexts")
        };
        let build = || side.machine.minimal(self.watch)?.map(Sequential::new).ok_or_else(too_late);
        side.sequential.get_or_init(build).as_ref().map_err(Error::clone)
    }

    pub fn test(&self, class: FunctionClass) -> Result<FunctionVerdict> {
        if let Some(drift) = self.drift(class.direction)? {
            return Ok(FunctionVerdict::Drifts(drift));
        }
        if class.memory == Memory::States {
            return Ok(FunctionVerdict::Yes { k: None, tier: None, too_narrow: None });
        }
        let sequential = self.sequential(class.direction)?;
        let search = |watch: &Watch| TierSearch { sequential, memory: class.memory, meter: watch.meter(JOB, ADVICE) };
        if class.has_tier {
            return match search(self.watch).greatest()? {
                Greatest::Tier(tier, k) => self.with_least_k(search, tier, k),
                Greatest::None(clash, exclusions) => self.refutation(class, &clash, &exclusions),
            };
        }
        let all = self.machine.alphabet().all();
        match sharing(sequential, class.memory, &all, &self.watch.meter(JOB, ADVICE))? {
            Sharing::AtMost(shared) => Ok(FunctionVerdict::Yes {
                k: Some(LeastK::Exactly(least_k(shared.as_ref()))),
                tier: None,
                too_narrow: shared.map(|shared| self.confusion(class, &shared.clash)).transpose()?,
            }),
            Sharing::Unbounded(clashes) => self.refutation(class, &clashes[0], &[]),
        }
    }

    /// Tries each k below that of the greatest tier. Only a machine of one state has k = 1, on any tier.
    fn with_least_k<'s>(
        &self,
        search: impl Fn(&Watch) -> TierSearch<'s>,
        greatest: SymbolSet,
        most: usize,
    ) -> Result<FunctionVerdict> {
        let mut k = most.min(2);
        let found = self.watch.attempt(SHARE_FOR_SMALLER_TIERS, |watch| {
            let search = search(watch);
            while k < most {
                if let Some(tier) = search.part_with(&greatest, k)? {
                    return Ok(Some(tier));
                }
                k += 1;
            }
            Ok(None)
        })?;
        let k = if found.is_ok() { LeastK::Exactly(k) } else { LeastK::AtLeast(k) };
        Ok(FunctionVerdict::Yes { k: Some(k), tier: Some(found.ok().flatten().unwrap_or(greatest)), too_narrow: None })
    }

    fn confusion(&self, class: FunctionClass, clash: &Clash) -> Result<Confusion> {
        let confusion = self.sequential(class.direction)?.confusion(clash, self.watch)?;
        Ok(if class.direction == Direction::Leftward { confusion.reversed() } else { confusion })
    }

    fn refutation(&self, class: FunctionClass, clash: &Clash, exclusions: &[Clash]) -> Result<FunctionVerdict> {
        let off_every_tier = exclusions.iter().map(|clash| self.confusion(class, clash)).collect::<Result<_>>()?;
        Ok(FunctionVerdict::Confuses { witness: self.confusion(class, clash)?, off_every_tier })
    }
}
