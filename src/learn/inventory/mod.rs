//! The symbols that some data use and the classes of them that a learner may name, each with its cost.
//!
//! Costs are description lengths in nats: choosing one of n things costs ln n.

mod choice;
mod mask;
mod menu;
mod vowels;

pub use choice::Choice;
pub use mask::{EDGE, Mask};
pub use menu::Menu;

use crate::alphabet::{Alphabet, Label, LabelTable, Slot, Symbol, SymbolSet};
use crate::{Limit, Result, Watch};
use choice::{Form, MAX_LABELS};
use std::cmp::Reverse;
use std::sync::Arc;

const MAX_BUNDLES: usize = 3_000;

/// The *columns* are the boundary and then each symbol of the data, in the alphabet's order.
pub struct Inventory {
    alphabet: Arc<Alphabet>,
    /// The symbol of each column after the boundary.
    symbols: Vec<Symbol>,
    column_of: Vec<u16>,
    all: Mask,
    vowels: Mask,
    bundles: Vec<Vec<Label>>,
    /// Shortest first.
    classes: Vec<Choice>,
}

impl Inventory {
    pub fn new<'a>(
        alphabet: &Arc<Alphabet>,
        words: impl Iterator<Item = &'a [Symbol]> + Clone,
        watch: &Watch,
    ) -> Result<Self> {
        let symbols = alphabet.in_order(&alphabet.set_of(words.clone().flatten().copied()));
        let width = 1 + symbols.len();
        let pairs = (width as u64).pow(2);
        watch.within(
            Limit::Items,
            pairs,
            "a table of the pairs of symbols",
            "use data with fewer different symbols",
        )?;
        let mut column_of = vec![EDGE as u16; alphabet.len()];
        symbols.iter().zip(1..).for_each(|(symbol, column)| column_of[symbol.index()] = column);
        let mut inventory = Self {
            alphabet: alphabet.clone(),
            symbols,
            column_of,
            all: Mask::of(width, 1..width),
            vowels: Mask::of(width, []),
            bundles: Vec::new(),
            classes: Vec::new(),
        };
        inventory.vowels = vowels::find(&inventory.all, inventory.label_masks(), words, &inventory.column_of, watch)?;
        inventory.list_classes();
        Ok(inventory)
    }

    /// The columns of each label, if there are features.
    fn label_masks(&self) -> Option<Vec<Mask>> {
        let masks = self.alphabet.labels().map(|label| self.mask_of(self.alphabet.having(label)));
        self.alphabet.has_features().then(|| masks.collect())
    }

    fn list_classes(&mut self) {
        let class = |mask, length, form| Choice { mask, cost: 0.0, length, form };
        let masks = self.label_masks().unwrap_or_default();
        let mut labels: Vec<(Label, Mask)> = self.alphabet.labels().zip(masks).collect();
        // Of two labels that agree on the data, the one that the table gives more widely is the more basic.
        labels.sort_by_key(|(label, mask)| Reverse(self.alphabet.having(*label).len() - mask.count()));
        let table = LabelTable::new(self.all.to_vec(), labels.iter().map(|(_, mask)| mask.to_vec()).collect());
        self.classes = self.all.columns().map(|column| Choice::listed(self.only(column), 0.0)).collect();
        let mut complements = Vec::new();
        for (index, (members, numbers)) in table.first_classes(MAX_LABELS, MAX_BUNDLES).into_iter().enumerate() {
            let mask = Mask::from(&members[..]);
            let mut bundle: Vec<Label> = numbers.iter().map(|&number| labels[number].0).collect();
            bundle.sort_unstable();
            if bundle.len() == 1 {
                complements.push(class(self.all.difference(&mask), 2, Form::AllBut(index)));
            }
            self.classes.push(class(mask, bundle.len(), Form::Bundle(index)));
            self.bundles.push(bundle);
        }
        self.classes.extend(complements);
        if !self.alphabet.has_features() {
            self.classes.extend([self.vowels.clone(), self.consonants()].map(|mask| Choice::listed(mask, 0.0)));
        }
        self.classes.sort_by_key(|class| class.length);
    }

    /// The distinct classes among the columns of `tier`, each under its shortest name.
    /// With `listing`, any other set of them may be written out as well.
    pub fn menu(&self, tier: &Mask, listing: bool) -> Menu {
        Menu::new(&self.classes, tier, [&self.vowels, &self.consonants()], listing)
    }

    /// The vowels, or what behaves most like them.
    pub fn vowels(&self) -> &Mask {
        &self.vowels
    }

    pub fn consonants(&self) -> Mask {
        self.all.difference(&self.vowels)
    }

    pub fn only(&self, column: usize) -> Mask {
        Mask::of(self.width(), [column])
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    /// The number of columns, the boundary's among them.
    pub fn width(&self) -> usize {
        1 + self.symbols.len()
    }

    /// Every column but the boundary.
    pub fn all(&self) -> &Mask {
        &self.all
    }

    /// The choice `[]`.
    pub fn anything(&self) -> Choice {
        Choice { mask: self.all.clone(), cost: 0.0, length: 0, form: Form::Bundle(0) }
    }

    /// A symbol that the data lack, which only a wrong guess can bring in, counts as the boundary.
    #[inline]
    pub fn column(&self, symbol: Symbol) -> usize {
        usize::from(self.column_of[symbol.index()])
    }

    /// None for the boundary.
    pub fn symbol(&self, column: usize) -> Option<Symbol> {
        self.symbols.get(column.checked_sub(1)?).copied()
    }

    pub fn mask_of(&self, class: &SymbolSet) -> Mask {
        let members = self.symbols.iter().zip(1..).filter(|(symbol, _)| class.contains(**symbol));
        Mask::of(self.width(), members.map(|(_, column)| column))
    }

    /// The symbols of the data that these columns stand for.
    pub fn symbols_of(&self, mask: &Mask) -> SymbolSet {
        self.alphabet.set_of(mask.columns().filter_map(|column| self.symbol(column)))
    }

    /// The slot that a choice stands for. A bundle also takes in symbols that the data lack.
    pub fn slot(&self, choice: &Choice) -> Slot {
        let alphabet = &self.alphabet;
        match choice.form {
            Form::Bundle(index) => Slot::bundle(alphabet, self.bundles[index].clone()),
            Form::AllBut(index) => Slot::class(alphabet, alphabet.matching(&self.bundles[index]).complement()),
            Form::Listed => Slot::describing(alphabet, self.symbols_of(&choice.mask)),
        }
    }
}
