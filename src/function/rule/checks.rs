//! What makes a rule's parts senseless.

use super::cases::Case;
use super::fault::{Fault, Part};
use super::parts::{Environment, Piece, RuleParts, Setting};
use crate::alphabet::{Alphabet, Feature, SymbolSet};
use crate::pattern::{self, Item, Unknown};
use crate::phrase::{counted, listed};

pub fn check(alphabet: &Alphabet, parts: &RuleParts, cases: &[Case]) -> Result<(), Fault> {
    check_target(parts)?;
    for case in cases {
        for (place, piece) in &case.result {
            let part = Part::Piece(*place);
            check_settings(alphabet, piece.settings(), part)?;
            check_bare_bundle(case, piece, part)?;
            piece.unknowns().iter().try_for_each(|unknown| check_bound(parts, case, unknown, part))?;
        }
    }
    parts.tier.iter().try_for_each(|tier| check_tier(alphabet, parts, tier.symbols()))
}

fn check_target(parts: &RuleParts) -> Result<(), Fault> {
    if parts.inserts() && parts.result.is_empty() {
        let help = "insert with `∅ -> a`, or delete with `a -> ∅`";
        return Err(Fault::new(Part::Whole, "this rule rewrites nothing as nothing", help));
    }
    let (least_length, _) = pattern::lengths(&parts.target);
    if !parts.inserts() && least_length == 0 {
        let help = "ask for at least one symbol, as in `C C*`, and insert with a rule of its own: `∅ -> a`";
        return Err(Fault::new(Part::Target, "this target may be empty", help));
    }
    Ok(())
}

fn check_settings(alphabet: &Alphabet, settings: &[Setting], part: Part) -> Result<(), Fault> {
    // A feature that is named beside its node overrides the node's value.
    let single = settings.iter().filter(|setting| !matches!(setting, Setting::Node(_)));
    let mut features: Vec<Feature> = single.flat_map(Setting::features).copied().collect();
    features.sort_unstable();
    let Some(pair) = features.windows(2).find(|pair| pair[0] == pair[1]) else { return Ok(()) };
    let message = format!("the result sets `{}` twice", alphabet.feature_name(pair[0]));
    Err(Fault::new(part, message, "give each feature one value"))
}

fn check_bare_bundle(case: &Case, piece: &Piece, part: Part) -> Result<(), Fault> {
    let length = case.result.len();
    let (least, most) = pattern::lengths(&case.target);
    let is_as_long = least == length && most == Some(length);
    if !matches!(piece, Piece::Changed(_)) || case.target.is_empty() || is_as_long {
        return Ok(());
    }
    let target = if most == Some(least) { counted(least, "symbol") } else { "no fixed length".to_owned() };
    let message = format!(
        "a bare bundle changes the symbol in the same place, so both sides must be equally long, \
         but the target has {target} and the result has {}",
        counted(length, "symbol"),
    );
    Err(Fault::new(part, message, "say which symbol changes with an index, as in `V1 s -> [V1 +long]`"))
}

/// Every match must give the unknown a value: in the target, or else in each environment.
fn check_bound(parts: &RuleParts, case: &Case, unknown: &Unknown, part: Part) -> Result<(), Fault> {
    let binds = |items: &[Item]| pattern::always_bound(items).contains(unknown);
    let environment_binds = |environment: &Environment| environment.sides().into_iter().any(binds);
    let is_in_every_environment = !parts.environments.is_empty() && parts.environments.iter().all(environment_binds);
    if binds(&case.target) || is_in_every_environment {
        return Ok(());
    }
    let (name, example) = match unknown {
        Unknown::Index(index) => (format!("the index {index}"), format!("the index {index}, as in `C{index}`,")),
        Unknown::Sign(letter) => (format!("`{letter}`"), format!("`{letter}`")),
        Unknown::Node(letter, node) => (format!("`{letter}{node}`"), format!("`{letter}{node}`")),
    };
    let mut patterns = parts.environments.iter().flat_map(Environment::sides).chain([&parts.target[..]]);
    if patterns.any(|items| pattern::unknowns(items).contains(unknown)) {
        let help = "put it on a slot that every match has, in the target or in each environment";
        return Err(Fault::new(part, format!("{name} may be unbound, as some matches give it no value"), help));
    }
    let message = format!("nothing gives {name} in the result a value, so it is unbound");
    let help = format!("use {example} in the target or the context too, outside any named pattern");
    Err(Fault::new(part, message, help))
}

fn check_tier(alphabet: &Alphabet, parts: &RuleParts, tier: &SymbolSet) -> Result<(), Fault> {
    let spelled =
        |symbols: &SymbolSet| listed(alphabet.in_order(symbols).into_iter().map(|it| alphabet.spelling(it)), 8);
    // `[]` is whatever the tier has.
    let targets = pattern::terms(&parts.target).into_iter().map(|term| term.symbols()).filter(|it| !it.is_full());
    if let Some(outside) = targets.map(|symbols| symbols.difference(tier)).find(|outside| !outside.is_empty()) {
        let message = format!("the target is not on the tier, which lacks {}", spelled(&outside));
        return Err(Fault::new(Part::Target, message, "widen the tier after `on`, or narrow the target"));
    }
    let environments = parts.environments.iter().zip((0..).map(Part::Environment));
    let exceptions = parts.exceptions.iter().zip((0..).map(Part::Exception));
    for (environment, part) in environments.chain(exceptions) {
        if let Some(unseen) = environment.sides().into_iter().find_map(|items| needed_off_tier(items, tier)) {
            let message = format!("the context never holds, as the tier lacks {}", spelled(unseen));
            return Err(Fault::new(part, message, "widen the tier after `on`"));
        }
    }
    Ok(())
}

/// The symbols of a slot that keeps the pattern from ever matching on the tier.
fn needed_off_tier<'a>(items: &'a [Item], tier: &SymbolSet) -> Option<&'a SymbolSet> {
    items.iter().find_map(|item| match item {
        Item::Term(term) => Some(term.slot.symbols()).filter(|symbols| symbols.is_disjoint(tier)),
        Item::Named(named) => needed_off_tier(&named.items, tier),
        Item::Choice(choices) => choices.iter().map(|choice| needed_off_tier(choice, tier)).reduce(Option::and)?,
        Item::Boundary(_) | Item::Gap | Item::Optional(_) | Item::Repeated(_) => None,
    })
}
