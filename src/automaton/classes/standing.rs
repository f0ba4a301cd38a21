//! A language against all classes at once, where the answer for one class can spare or improve that for another.

use super::class::Class;
use super::verdict::{LeastK, Verdict};
use super::view::ClassView;
use crate::automaton::Automaton;
use crate::{Result, Watch};

/// How a language stands to one class.
#[derive(Clone, Debug)]
pub struct Standing {
    pub class: Class,
    /// An error here is a limit that this class alone ran into.
    pub verdict: Result<Verdict>,
    pub k: Option<LeastK>,
}

impl Standing {
    /// Whether the language is known to be in the class.
    pub fn holds(&self) -> bool {
        self.verdict.as_ref().is_ok_and(Verdict::holds)
    }

    /// Takes in that the language is in this class with at most this k, where a limit left that open.
    pub fn learn_bound(&mut self, automaton: &Automaton, most: usize, watch: &Watch) -> Result<()> {
        if self.verdict.is_err() {
            self.verdict = Ok(Verdict::Yes { tier: ClassView::new(automaton, self.class, watch).tier() });
            self.k = self.class.least_k(automaton, watch)?;
        }
        if self.k == Some(LeastK::AtLeast(most)) {
            self.k = Some(LeastK::Exactly(most));
        }
        Ok(())
    }
}

/// How the language of a minimal automaton stands to every class.
pub fn classify(automaton: &Automaton, watch: &Watch) -> Result<Vec<Standing>> {
    let tier_is_full = ClassView::new(automaton, Class::Tsl, watch).tier().is_some_and(|tier| tier.is_full());
    let mut standings: Vec<Standing> = Vec::new();
    for class in Class::ALL {
        watch.progress("classifying", standings.len() as u64, Class::ALL.len() as u64);
        let below = || standings.iter().filter(|below| below.class.is_within(class) && below.holds());
        let mut alike = standings.iter().filter(|earlier| begin_alike(earlier.class, class, tier_is_full));
        let verdict = match alike.find_map(|earlier| earlier.verdict.as_ref().err()) {
            _ if below().next().is_some() => Ok(Verdict::Yes { tier: ClassView::new(automaton, class, watch).tier() }),
            Some(refusal) => Err(refusal.clone()),
            None => watch.attempt(1.0, |watch| class.test(automaton, watch))?,
        };
        watch.check()?;
        let k = if verdict.as_ref().is_ok_and(Verdict::holds) { class.least_k(automaton, watch)? } else { None };
        let mut standing = Standing { class, verdict, k };
        for below in below() {
            if let Some(LeastK::Exactly(most)) = below.k {
                let boundary = usize::from(below.class.is_about_edges() && !class.is_about_edges());
                standing.learn_bound(automaton, most + boundary, watch)?;
            }
        }
        standings.push(standing);
    }
    Ok(standings)
}

/// Whether the later test begins with the work of the earlier, and so would only run into the same limit.
fn begin_alike(earlier: Class, later: Class, tier_is_full: bool) -> bool {
    use Class::*;
    match (earlier, later) {
        (Lt, Ltt) | (Tlt, Tltt) => true,
        (Sl, Tsl) | (CoSl, TcoSl) | (Lt, Tlt) | (Ltt, Tltt) => tier_is_full,
        _ => false,
    }
}
