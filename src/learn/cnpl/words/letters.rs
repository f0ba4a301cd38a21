//! Letters: the symbols as far as a signature tells them apart, and the labels that they have.
//!
//! If the signature has only `voice`, then `p t k` are one letter and `b d g` another. Letters are numbered in the
//! alphabet's order. Labels are numbered too: first the signature's features, then the symbols that it names.

use crate::alphabet::{Alphabet, LabelTable, Partition, Symbol};
use crate::bits;
use crate::learn::cnpl::grammar::Inseparable;
use crate::structure::{Kind, Labels, WordSignature};

pub type Letter = u16;

#[derive(Clone)]
pub struct Letters {
    pub signature: WordSignature,
    /// Which letters have which labels.
    pub table: LabelTable,
    /// The symbols that are labels, in declared order.
    named: Vec<Symbol>,
    /// By letter.
    symbols: Vec<Vec<Symbol>>,
    /// By symbol; None for one that is off the tier.
    letter_of: Vec<Option<Letter>>,
}

impl Letters {
    pub fn new(signature: &WordSignature) -> Self {
        let as_seen = |symbol| signature.keeps(symbol).then(|| signature.kind_of(symbol));
        let groups = Partition::by_key(signature.alphabet(), as_seen);
        let on_tier = (0..groups.len()).filter(|&group| signature.keeps(groups.first(group)));
        Self::of_groups(signature, on_tier.map(|group| groups.members(group).to_vec()).collect())
    }

    fn of_groups(signature: &WordSignature, symbols: Vec<Vec<Symbol>>) -> Self {
        let alphabet = signature.alphabet();
        let features = signature.labels();
        let named = alphabet.in_order(signature.symbols());
        let mut letter_of = vec![None; alphabet.len()];
        let mut letters_having = vec![bits::of(symbols.len(), []); features.len() + named.len()];
        for (letter, group) in symbols.iter().enumerate() {
            group.iter().for_each(|symbol| letter_of[symbol.index()] = Some(letter as Letter));
            let its_features = alphabet.labels_of(group[0]).iter().filter_map(|it| features.binary_search(it).ok());
            let its_name = named.binary_search_by_key(&alphabet.rank(group[0]), |&symbol| alphabet.rank(symbol));
            for label in its_features.chain(its_name.ok().map(|place| features.len() + place)) {
                bits::insert(&mut letters_having[label], letter);
            }
        }
        let table = LabelTable::new(bits::of(symbols.len(), 0..symbols.len()), letters_having);
        Self { signature: signature.clone(), table, named, symbols, letter_of }
    }

    /// Only these letters, renumbered in order. Labels keep their numbers.
    pub fn restricted_to(&self, letters: &[u64]) -> Self {
        Self::of_groups(&self.signature, bits::members(letters).map(|letter| self.symbols[letter].clone()).collect())
    }

    /// For each letter of `whole`, its number here; 0 for those that are not here.
    pub fn renumbering_of(&self, whole: &Self) -> Vec<Letter> {
        whole.symbols.iter().map(|symbols| self.of_symbol(symbols[0]).unwrap_or(0)).collect()
    }

    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    pub fn all(&self) -> &[u64] {
        self.table.all_members()
    }

    /// The blocks of a set of letters.
    pub fn blocks(&self) -> usize {
        bits::blocks_for(self.len())
    }

    /// The blocks of a set of labels.
    pub fn label_blocks(&self) -> usize {
        bits::blocks_for(self.table.label_count())
    }

    /// The most labels that one letter has.
    pub fn most_labels(&self) -> usize {
        (0..self.len()).map(|letter| bits::count(self.table.labels_of(letter))).max().unwrap_or(0)
    }

    pub fn symbols(&self, letter: usize) -> &[Symbol] {
        &self.symbols[letter]
    }

    #[inline]
    pub fn of_symbol(&self, symbol: Symbol) -> Option<Letter> {
        self.letter_of[symbol.index()]
    }

    /// The letters of a word, without what is off the tier.
    #[inline]
    pub fn of_word<'a>(&'a self, word: &'a [Symbol]) -> impl Iterator<Item = Letter> + 'a {
        word.iter().filter_map(|&symbol| self.of_symbol(symbol))
    }

    /// The label that is this letter's own symbol, if there is one.
    pub fn own_label(&self, letter: usize) -> Option<usize> {
        bits::members(self.table.labels_of(letter)).find(|&label| label >= self.signature.labels().len())
    }

    /// The element that has these labels.
    pub fn kind(&self, bundle: &[usize]) -> Kind {
        let features = self.signature.labels();
        let (of_features, of_symbols) = bundle.split_at(bundle.partition_point(|&label| label < features.len()));
        let symbols = of_symbols.iter().map(|label| self.named[label - features.len()]).collect();
        Labels::new(symbols, of_features.iter().map(|&label| features[label]).collect()).into()
    }

    /// Those of an element's labels that the signature has. The element is from `alphabet`.
    pub fn visible_labels(&self, labels: &Labels, alphabet: &Alphabet) -> Vec<u64> {
        let features = self.signature.labels();
        let feature_number = |&label| {
            let ours = self.signature.alphabet().label_from(alphabet, label)?;
            features.binary_search(&ours).ok()
        };
        let symbol_number = |symbol| Some(features.len() + self.named.iter().position(|named| named == symbol)?);
        let of_features = labels.features().iter().filter_map(feature_number);
        let of_symbols = labels.symbols().iter().filter_map(symbol_number);
        bits::of(self.table.label_count(), of_features.chain(of_symbols))
    }

    /// Each symbol whose labels are all among another's, with those others.
    pub fn inseparable(&self) -> Vec<Inseparable> {
        let mut found = Vec::new();
        for (letter, symbols) in self.symbols.iter().enumerate() {
            let tightest_class = self.table.matching(self.table.labels_of(letter));
            if symbols.len() > 1 || bits::count(&tightest_class) > 1 {
                let members = bits::members(&tightest_class).flat_map(|other| self.symbols(other)).copied();
                found.push(Inseparable { symbols: symbols.clone(), class: self.signature.alphabet().set_of(members) });
            }
        }
        found
    }
}
