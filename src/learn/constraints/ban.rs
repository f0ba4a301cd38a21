//! A candidate constraint, read as the symbols that it bans at each position of a word.

use super::sample::Sample;
use super::terms::Terms;
use crate::bits;
use crate::formula::Formula;
use crate::learn::inventory::{Choice, EDGE, Inventory, Menu};
use crate::structure::{Link, Pattern, Position};

const LABEL_DISCOUNT: f32 = 0.85;

#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    /// Neighbours among the symbols of a class, which may be all of them.
    Tier(Choice),
    /// One symbol anywhere after another.
    Precedence,
    /// The pair must occur: until it has, the word may not end.
    Required(Link),
}

#[derive(Clone, Debug)]
pub struct Ban {
    pub scope: Scope,
    /// One chain of two or three slots, or several pairs that say "identical" or "not identical" together.
    pub chains: Vec<Vec<Choice>>,
    pub cost: f32,
    /// How many expected matches each exception cancels.
    pub charge: f32,
}

impl Ban {
    /// Whether it bans the words that have nothing on its tier, and so requires one of the tier's symbols.
    pub fn is_requirement(&self) -> bool {
        self.chains.iter().flatten().all(Choice::is_edge)
    }

    /// Whether it is a tendency or a harmony, which many words may break.
    pub fn is_lax(&self) -> bool {
        self.charge <= Terms::TENDENCY.charge
    }

    pub fn required_class(&self) -> Option<Choice> {
        match &self.scope {
            Scope::Tier(class) if self.is_requirement() => Some(class.clone()),
            _ => None,
        }
    }

    /// Whether it requires a pair, one of whose symbols meets the other requirement.
    pub fn requires_as_much_as(&self, requirement: &Self) -> bool {
        let (Scope::Required(_), Scope::Tier(class)) = (&self.scope, &requirement.scope) else { return false };
        self.chains.iter().flatten().any(|slot| slot.mask.is_subset(&class.mask))
    }

    /// The classes of a pair that is banned at any distance. When two slots fill their tier, nothing on it
    /// can come between them, so they are such a pair too.
    fn at_any_distance(&self, chain: &[Choice], inventory: &Inventory) -> Option<[Choice; 2]> {
        match (&self.scope, chain) {
            (Scope::Precedence, [first, last]) => Some([first.clone(), last.clone()]),
            (Scope::Tier(tier), [first, last]) if first.mask.union(&last.mask) == tier.mask => {
                let menu = inventory.menu(inventory.all(), false);
                Some([first, last].map(|slot| menu.naming(&slot.mask))).filter(|it| it.iter().all(|it| it.length <= 3))
            }
            _ => None,
        }
    }

    /// For a ban at any distance, those with one class widened, under a name of at most one more label.
    pub fn widenings(&self, inventory: &Inventory, menu: &Menu) -> Vec<Self> {
        let [chain] = self.chains.as_slice() else { return Vec::new() };
        let Some(pair) = self.at_any_distance(chain, inventory) else { return Vec::new() };
        let mut bans = Vec::new();
        for (index, slot) in pair.iter().enumerate() {
            for wider in menu.up_to(slot.length + 1) {
                if wider.mask != slot.mask && slot.mask.is_subset(&wider.mask) {
                    let mut chain = pair.to_vec();
                    chain[index] = wider.clone();
                    let cost = self.cost + Terms::STRICT.price(wider.cost, 2) - Terms::STRICT.price(slot.cost, 2);
                    bans.push(Self { scope: Scope::Precedence, chains: vec![chain], cost, charge: self.charge });
                }
            }
        }
        bans
    }

    /// Calls `visit` with each position of the words' columns at which something is banned, and the banned columns.
    #[inline]
    pub fn walk(&self, words: &[u16], mut visit: impl FnMut(usize, &[u64])) {
        let Some([.., first, last]) = self.chains.first().map(Vec::as_slice) else { return };
        let blocks = last.mask.len();
        let mut after = vec![0; bits::BLOCK * blocks * blocks];
        let mut opener = None;
        for chain in &self.chains {
            if let [earlier @ .., previous, last] = chain.as_slice() {
                previous.mask.columns().for_each(|it| bits::union_with(&mut after[bits::span(it, blocks)], &last.mask));
                if let [first] = earlier {
                    opener = Some(&first.mask);
                }
            }
        }
        let after: Vec<Option<&[u64]>> = after.chunks(blocks).map(|it| (!bits::is_empty(it)).then_some(it)).collect();
        let positions = words.iter().map(|&column| usize::from(column)).enumerate();
        match &self.scope {
            Scope::Tier(tier) => {
                let seen: &[u64] = &tier.mask.with(EDGE);
                let (mut previous, mut banned) = (EDGE, after[EDGE]);
                for (position, column) in positions {
                    if let Some(banned) = banned {
                        visit(position, banned);
                    }
                    if bits::contains(seen, column) {
                        banned = after[column].filter(|_| column == EDGE || opener.is_none_or(|it| it.has(previous)));
                        previous = column;
                    }
                }
            }
            Scope::Precedence => {
                let (mut banned, mut bans_any) = (vec![0; blocks], false);
                for (position, column) in positions {
                    if bans_any {
                        visit(position, &banned);
                    }
                    if column == EDGE {
                        banned.fill(0);
                        bans_any = false;
                    } else if let Some(more) = after[column] {
                        bits::union_with(&mut banned, more);
                        bans_any = true;
                    }
                }
            }
            Scope::Required(link) => {
                let (mut wait, edge) = (Wait::default(), bits::of(bits::BLOCK * blocks, [EDGE]));
                for (position, column) in positions {
                    if !wait.over {
                        visit(position, &edge);
                    }
                    wait = if column == EDGE { Wait::default() } else { wait.step(*link, [first, last], column) };
                }
            }
        }
    }

    /// The share of its gain that counts in choosing among bans. Each label takes a little off, so that
    /// however large the lexicon, a contrived class must explain clearly more than a plain one.
    pub fn plainness(&self, sample: &Sample) -> f32 {
        let slots: usize = self.chains.first().map_or(0, |chain| chain.iter().map(|slot| slot.length).sum());
        let tier = match &self.scope {
            Scope::Tier(tier) if !bits::meets(&tier.mask, &sample.vowels) || tier.mask.is_subset(&sample.vowels) => {
                tier.length.saturating_sub(1)
            }
            // A tier that mixes vowels with consonants is seldom more than a way round some exceptions.
            Scope::Tier(tier) if tier.cost > 0.0 => tier.length + 2,
            _ => 0,
        };
        LABEL_DISCOUNT.powi((slots + tier) as i32)
    }

    /// One literal for each chain.
    pub fn literals<'a>(&'a self, inventory: &'a Inventory) -> impl Iterator<Item = Formula> + 'a {
        self.chains.iter().filter_map(|chain| self.literal(chain, inventory))
    }

    fn literal(&self, chain: &[Choice], inventory: &Inventory) -> Option<Formula> {
        let pattern = |link, chain: &[Choice]| {
            let positions = chain.iter().enumerate().map(|(index, choice)| match (choice.is_edge(), index) {
                (true, 0) => Position::Start,
                (true, _) => Position::End,
                (false, _) => Position::Slot(inventory.slot(choice)),
            });
            Pattern::chain(inventory.alphabet(), link, positions).map(Formula::from)
        };
        let tier = match &self.scope {
            Scope::Required(link) => return pattern(*link, chain),
            Scope::Precedence => return Some(pattern(Link::Precedence, chain)?.negated()),
            Scope::Tier(tier) if self.is_requirement() => return pattern(Link::Successor, std::slice::from_ref(tier)),
            Scope::Tier(tier) if tier.mask == *inventory.all() => {
                return Some(pattern(Link::Successor, chain)?.negated());
            }
            Scope::Tier(tier) => tier,
        };
        if let Some(pair) = self.at_any_distance(chain, inventory) {
            return Some(pattern(Link::Precedence, &pair)?.negated());
        }
        Some(pattern(Link::Successor, chain)?.on(inventory.slot(tier)).negated())
    }
}

/// The wait for a pair of classes in a word.
#[derive(Clone, Copy, Default)]
pub struct Wait {
    /// Whether the second class would complete the pair now.
    is_begun: bool,
    pub over: bool,
}

impl Wait {
    #[inline]
    pub fn step(self, link: Link, [first, second]: [&Choice; 2], column: usize) -> Self {
        let is_begun = self.is_begun && link == Link::Precedence || first.mask.has(column);
        Self { is_begun, over: self.over || self.is_begun && second.mask.has(column) }
    }
}
