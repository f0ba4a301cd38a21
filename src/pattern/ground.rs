//! Writing indices and variables out: `<C1 C1>` is `<p p>` or `<t t>` or `<k k>`.

use super::binding::{Binding, Value};
use super::item::{Item, NamedPattern, size, terms};
use super::term::Term;
use super::unknown::Unknown;
use crate::alphabet::{Sign, Slot};
use crate::{Limit, Result, Watch};
use std::collections::{BTreeMap, BTreeSet};

/// A written-out item holds a set of symbols, and so counts as this many items against the limit.
const ITEM_COST: u64 = 5;

/// Fails if a pattern of this [`size`] is past the limit.
pub fn expect_room(items: u64, watch: &Watch) -> Result<()> {
    let advice = "use fewer indices and named parts, or put the indices on smaller classes";
    watch.within(Limit::Items, items.saturating_mul(ITEM_COST), "writing out this pattern", advice)
}

/// The values that each unknown can take in some term.
fn values_of(terms: &[&Term]) -> BTreeMap<Unknown, BTreeSet<Value>> {
    let mut values: BTreeMap<Unknown, BTreeSet<Value>> = BTreeMap::new();
    for term in terms.iter().filter(|term| !term.is_ground()) {
        for variable in &term.variables {
            values.insert(Unknown::Sign(variable.letter), Sign::BOTH.map(Value::Sign).into());
        }
        for binding in term.slot.symbols().iter().filter_map(|symbol| term.bind(symbol, &Binding::default())) {
            for (unknown, value) in binding.entries() {
                values.entry(unknown.clone()).or_default().insert(*value);
            }
        }
    }
    values
}

/// `items_each` is what the caller will make of each binding.
fn combinations(values: &BTreeMap<Unknown, BTreeSet<Value>>, items_each: u64, watch: &Watch) -> Result<Vec<Binding>> {
    expect_room(values.values().map(|each| each.len() as u64).fold(items_each, u64::saturating_mul), watch)?;
    let mut all = vec![Binding::default()];
    for (unknown, choices) in values {
        let extended = |binding: &Binding| -> Vec<Binding> {
            choices.iter().filter_map(|&value| binding.clone().with(unknown.clone(), value)).collect()
        };
        all = all.iter().flat_map(extended).collect();
    }
    Ok(all)
}

/// Ground patterns that together match just what this one does. An unknown that a match meets only once ties
/// nothing together, and is not written out.
pub fn ground(items: &[Item], watch: &Watch) -> Result<Vec<Vec<Item>>> {
    let mut uses = BTreeMap::new();
    count_uses(items, 1, &mut uses);
    let mut values = values_of(&terms(items));
    values.retain(|unknown, _| uses.get(unknown) > Some(&1));
    let mut patterns = Vec::new();
    for binding in combinations(&values, size(items), watch)? {
        watch.check()?;
        patterns.extend(under(items, &binding));
    }
    Ok(patterns)
}

fn count_uses(items: &[Item], times: usize, uses: &mut BTreeMap<Unknown, usize>) {
    for item in items {
        match item {
            Item::Term(term) => term.unknowns().for_each(|unknown| *uses.entry(unknown).or_default() += times),
            Item::Repeated(inner) => count_uses(inner, 2, uses),
            Item::Named(_) => {}
            other => other.sequences().into_iter().for_each(|inner| count_uses(inner, times, uses)),
        }
    }
}

/// The ground pattern for one binding, unless nothing can match it.
fn under(items: &[Item], binding: &Binding) -> Option<Vec<Item>> {
    let mut ground = Vec::with_capacity(items.len());
    for item in items {
        match item {
            Item::Term(term) if !term.is_ground() => {
                let symbols = Some(term.symbols_under(binding)).filter(|symbols| !symbols.is_empty())?;
                let only = symbols.iter().next().filter(|_| symbols.len() == 1);
                let alphabet = term.slot.alphabet();
                let slot = only.map_or_else(|| Slot::class(alphabet, symbols), |only| Slot::symbol(alphabet, only));
                ground.push(Item::Term(slot.into()));
            }
            Item::Optional(inner) => ground.extend(under(inner, binding).map(Item::Optional)),
            Item::Repeated(inner) => ground.extend(under(inner, binding).map(Item::Repeated)),
            Item::Choice(sequences) => {
                let possible: Vec<_> = sequences.iter().filter_map(|inner| under(inner, binding)).collect();
                ground.push((!possible.is_empty()).then_some(Item::Choice(possible))?);
            }
            Item::Term(_) | Item::Boundary(_) | Item::Gap | Item::Named(_) => ground.push(item.clone()),
        }
    }
    Some(ground)
}

/// A pattern under a name.
pub fn named(name: &str, items: Vec<Item>, watch: &Watch) -> Result<NamedPattern> {
    expect_room(size(&items), watch)?;
    let is_ground = terms(&items).into_iter().all(Term::is_ground);
    let ground = if is_ground { None } else { Some(vec![Item::Choice(ground(&items, watch)?)]) };
    let meaning = ground.as_ref().unwrap_or(&items);
    let size = size(meaning);
    let depth = meaning.iter().map(Item::depth).max().unwrap_or(0);
    Ok(NamedPattern { name: name.to_owned(), items, ground, size, depth })
}
