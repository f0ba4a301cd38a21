//! Growing a formula until it admits no word outside the language, or some such word has no literal against it.

use super::answer::{Answer, Setting};
use super::bans::BanFinder;
use super::chains::{Chains, Literal};
use super::requirements::RequirementFinder;
use crate::alphabet::Symbol;
use crate::automaton::classes::unbannable;
use crate::automaton::{Automaton, Connective};
use crate::formula::Formula;
use crate::{Result, Watch};

/// A longer formula is left as it was found, since checking each literal against all others would dominate.
const MOST_TO_SIMPLIFY: u64 = 200;
const SHARE_TO_SIMPLIFY: f64 = 0.001;

/// When even the shortest word is this long, shorter ones call for many weak literals whose automaton is large.
const LONG_WORD: usize = 6;
/// Products are the costly part, so each round takes this many intruders for every literal so far.
const INTRUDERS_PER_LITERAL: usize = 4;

/// The literals that the formula may have.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub requirements: bool,
    /// The most slots and boundaries in one.
    pub longest: usize,
}

pub fn find_formula(language: &Automaton, setting: Setting, allowed: Allowed, watch: &Watch) -> Result<Answer> {
    let Some(shortest_word) = language.shortest_word() else {
        return Ok(Answer::Yes { formula: Some(Formula::any(Vec::new())), k: 1 });
    };
    let chains = Chains::new(language, setting, watch);
    let bans = BanFinder::new(&chains);
    let mut requirements = RequirementFinder::new(&chains, &shortest_word);
    let mut literals: Vec<Literal> = Vec::new();
    // The intruders are the words outside the language that the literals so far admit.
    let mut all_intruders = language.clone().complement();
    loop {
        let first_new = literals.len();
        let mut intruders = all_intruders.assorted_words(INTRUDERS_PER_LITERAL * literals.len());
        if literals.is_empty() && shortest_word.len() >= LONG_WORD {
            intruders.splice(0..0, near_misses(&shortest_word).filter(|word| !language.accepts(word)));
        }
        if intruders.is_empty() {
            return finished(literals, &chains, watch);
        }
        // Any one word has a ban under successor, so bans could grow for ever. An endless row of words shows that.
        if setting.is_local()
            && allowed.requirements
            && allowed.longest == usize::MAX
            && let Some(endless) = unbannable(language, &all_intruders, watch)?
        {
            let model = chains.model(&endless.word(requirements.length_bound()));
            let Some(chain) = requirements.shortest_missing_from(&model, usize::MAX)? else {
                return Ok(Answer::Never(endless));
            };
            literals.push(Literal { is_required: true, chain });
            intruders.clear();
        }
        for word in intruders {
            let model = chains.model(&word);
            let new_literals = &literals[first_new..];
            chains.meter.spend(new_literals.len() * model.len())?;
            if new_literals.iter().any(|literal| chains.occurs(&literal.chain, &model) != literal.is_required) {
                continue;
            }
            // A requirement is taken only if it is shorter than the ban.
            let ban = bans.shortest_in(&model)?;
            let longest_useful = ban.as_ref().map_or(allowed.longest, |ban| allowed.longest.min(ban.len() - 1));
            let requirement =
                if allowed.requirements { requirements.shortest_missing_from(&model, longest_useful)? } else { None };
            let all_were_tried = !allowed.requirements || requirements.length_bound() <= allowed.longest;
            literals.push(match (requirement, ban) {
                (Some(chain), _) => Literal { is_required: true, chain },
                (None, Some(ban)) if ban.len() <= allowed.longest => {
                    Literal { is_required: false, chain: bans.widened(ban)? }
                }
                (None, None) if all_were_tried => return Ok(Answer::No(word)),
                _ => return Ok(Answer::NotUpTo { k: allowed.longest, word }),
            });
        }
        let obeying_new = chains.conjunction(&literals[first_new..]).minimal_automaton(language.alphabet(), watch)?;
        all_intruders = chains.product(&all_intruders, Connective::And, &obeying_new)?.minimized(watch)?;
    }
}

/// The word with a symbol doubled, swapped with the next, or left out.
fn near_misses(word: &[Symbol]) -> impl Iterator<Item = Vec<Symbol>> {
    word.windows(2).enumerate().flat_map(move |(place, pair)| {
        let (first, second) = (pair[0], pair[1]);
        let in_place_of_pair = |middle: &[Symbol]| [&word[..place], middle, &word[place + 2..]].concat();
        [&[first, first, second][..], &[second, first], &[second]].map(in_place_of_pair)
    })
}

/// Requirements first, and shorter literals before longer.
fn finished(mut literals: Vec<Literal>, chains: &Chains<'_>, watch: &Watch) -> Result<Answer> {
    literals.sort_by_key(|literal| (!literal.is_required, literal.chain.len()));
    let k = literals.iter().map(|literal| literal.chain.len()).max().unwrap_or(1);
    let mut formula = chains.conjunction(&literals);
    if formula.literal_count() <= MOST_TO_SIMPLIFY {
        let simplified = watch.attempt(SHARE_TO_SIMPLIFY, |watch| formula.simplify(chains.alphabet(), watch))?;
        formula = simplified.unwrap_or(formula);
    }
    Ok(Answer::Yes { formula: Some(formula), k })
}
