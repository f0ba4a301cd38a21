//! Exact entailment and equivalence, without building whole automata.

use super::chain::Chain;
use super::scanner::REJECTED;
use super::{Conjunct, Domain, Formula, Matcher, Scanner};
use crate::alphabet::{Alphabet, Partition, Symbol};
use crate::automaton::State;
use crate::{Error, Limit, Result, Watch};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use std::hash::Hasher;
use std::sync::Arc;

/// How many earlier states a new one is compared with. The earliest make most others needless.
const RIVALS: usize = 64;

/// A shortest word that satisfies `f` and not `g`, the first in alphabet order.
pub fn entailment_witness(
    f: &Formula,
    g: &Formula,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    earlier_witness(f, g, None, alphabet, watch)
}

/// A shortest word that satisfies just one of the formulas, the first in alphabet order.
pub fn difference_witness(
    f: &Formula,
    g: &Formula,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    let forward = earlier_witness(f, g, None, alphabet, watch)?;
    earlier_witness(g, f, forward, alphabet, watch)
}

/// The first word of `f` that is not in `g`, or `best` if that comes before it.
fn earlier_witness(
    f: &Formula,
    g: &Formula,
    mut best: Option<Vec<Symbol>>,
    alphabet: &Arc<Alphabet>,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    if matches!(f.domain().join(g.domain())?, Domain::Own) {
        return Err(Error::new("formulas about own structures cannot be compared")
            .with_help("test them on structures with `|=` or `check`, or compare two structures with `<=`"));
    }
    let goals = open_goals(f, g, watch)?;
    if goals.is_empty() {
        return Ok(best);
    }
    let premise = Matcher::new(f, alphabet, watch)?;
    let mut premise = premise.scanner();
    let order = |word: &Vec<Symbol>| (word.len(), word.iter().map(|&symbol| alphabet.rank(symbol)).collect::<Vec<_>>());
    for goal in goals {
        let breach = Matcher::new(&goal.negated(), alphabet, watch)?;
        let longest = best.as_ref().map_or(usize::MAX, Vec::len);
        let found = first_common_word(&mut premise, &mut breach.scanner(), longest, watch)?;
        best = best.into_iter().chain(found).min_by_key(order);
    }
    Ok(best)
}

/// The conjuncts of `g` that no single conjunct of `f` plainly implies. Local bans stay
/// together, since their product is small; any other goal is searched alone.
fn open_goals(f: &Formula, g: &Formula, watch: &Watch) -> Result<Vec<Formula>> {
    let chain_of =
        |part: &Conjunct| part.pattern().map(|pattern| (part.positive, Chain::new(pattern, part.tier.as_ref())));
    let place_of =
        |part: &Conjunct| (part.core.identity(), part.positive, part.tier.as_ref().map(|tier| tier.symbols().clone()));
    let given = f.conjuncts();
    let places: FxHashSet<_> = given.iter().map(place_of).collect();
    let chains: FxHashSet<_> = given.iter().filter_map(chain_of).collect();
    let (mut local, mut others) = (Vec::new(), Vec::new());
    for goal in g.conjuncts().iter().filter(|goal| !places.contains(&place_of(goal))) {
        watch.check()?;
        let implies = |(sign, ours): &(bool, Chain), theirs: &Chain| {
            *sign == goal.positive && if *sign { theirs.lies_in(ours) } else { ours.lies_in(theirs) }
        };
        match chain_of(goal) {
            Some(literal) if chains.contains(&literal) => {}
            Some((false, chain)) if chain.is_local() && chain.tier.is_none() && chain.slots.len() < 4 => {
                local.push(goal.formula())
            }
            Some((_, chain)) if chains.iter().any(|given| implies(given, &chain)) => {}
            _ => others.push(goal.formula()),
        }
    }
    Ok((!local.is_empty()).then(|| Formula::all(local)).into_iter().chain(others).collect())
}

struct Visit {
    states: [State; 2],
    length: usize,
    /// The visit before, and the symbol read since.
    from: Option<(usize, Symbol)>,
}

/// Searches the product breadth-first. A pair of states is dropped when an earlier pair differs
/// only in having advanced fewer bans, since every way on from it works for that one too.
fn first_common_word(
    left: &mut Scanner<'_>,
    right: &mut Scanner<'_>,
    longest: usize,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    let matchers = [left.matcher, right.matcher];
    let columns_of = |symbol| matchers.map(|matcher| matcher.columns.column(symbol));
    let columns = Partition::by_key(&matchers[0].alphabet, columns_of);
    let mut visits = vec![Visit { states: [left.start(), right.start()], length: 0, from: None }];
    let mut seen = FxHashSet::default();
    let mut rivals: FxHashMap<[u64; 2], Vec<[State; 2]>> = FxHashMap::default();
    let mut index = 0;
    while let Some(&Visit { states, length, .. }) = visits.get(index) {
        if left.is_accepting(states[0]) && right.is_accepting(states[1]) {
            let path = std::iter::successors(visits[index].from, |&(before, _)| visits[before].from);
            let mut word: Vec<Symbol> = path.map(|(_, symbol)| symbol).collect();
            word.reverse();
            return Ok(Some(word));
        }
        let held = seen.len() + rivals.len() + left.weight() + right.weight();
        watch.within(Limit::States, held as u64, "this comparison", "compare smaller parts of the formulas")?;
        for symbol in (0..columns.len()).map(|column| columns.first(column)).filter(|_| length < longest) {
            let [on_left, on_right] = columns_of(symbol);
            let targets = [left.explore(states[0], on_left, watch)?, right.explore(states[1], on_right, watch)?];
            if targets.contains(&REJECTED) || !seen.insert(targets) {
                continue;
            }
            let rivals =
                rivals.entry([hash_without_bans(left, targets[0]), hash_without_bans(right, targets[1])]).or_default();
            if rivals
                .iter()
                .any(|rival| is_no_worse(left, rival[0], targets[0]) && is_no_worse(right, rival[1], targets[1]))
            {
                continue;
            }
            if rivals.len() < RIVALS {
                rivals.push(targets);
            }
            visits.push(Visit { states: targets, length: length + 1, from: Some((index, symbol)) });
        }
        index += 1;
    }
    Ok(None)
}

fn hash_without_bans(side: &Scanner<'_>, state: State) -> u64 {
    let mut hasher = FxHasher::default();
    side.configuration(state)
        .iter()
        .zip(&side.matcher.ban_gaps)
        .for_each(|(cell, bans)| hasher.write_u64(cell & !bans));
    hasher.finish()
}

fn is_no_worse(side: &Scanner<'_>, ours: State, theirs: State) -> bool {
    if side.is_decided(ours) || side.is_decided(theirs) {
        return ours == theirs;
    }
    let cells = side.configuration(ours).iter().zip(side.configuration(theirs));
    cells.zip(&side.matcher.ban_gaps).all(|((ours, theirs), bans)| (ours ^ theirs) & (ours | !bans) == 0)
}
