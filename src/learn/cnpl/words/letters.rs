//! Letters: the symbols as far as a signature tells them apart, and the labels that they have.

use crate::alphabet::{Alphabet, Partition, Symbol};
use crate::bits;
use crate::learn::cnpl::Inseparable;
use crate::structure::{Kind, Labels, WordSignature};
use crate::{Limit, Result, Watch};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub type Letter = u16;

/// Labels by number, ascending: first the signature's features, then its symbols.
pub type Bundle = Vec<usize>;

/// Sets of letters, each with a shortest bundle that picks it out; shorter bundles come first.
pub type Classes = IndexMap<Vec<u64>, Bundle, FxBuildHasher>;

#[derive(Clone)]
pub struct Letters {
    pub signature: WordSignature,
    /// The symbols that are labels, in declared order.
    named: Vec<Symbol>,
    members: Vec<Vec<Symbol>>,
    /// For each symbol its letter, unless it is off the tier.
    of_symbol: Vec<Option<Letter>>,
    /// For each letter its labels.
    intents: Vec<Vec<u64>>,
    /// For each label its letters.
    extents: Vec<Vec<u64>>,
}

impl Letters {
    pub fn new(signature: &WordSignature) -> Self {
        let alphabet = signature.alphabet();
        let columns = Partition::by_key(alphabet, |symbol| signature.keeps(symbol).then(|| signature.kind_of(symbol)));
        let members = (0..columns.len()).filter(|&column| signature.keeps(columns.first(column)));
        Self::of(signature, members.map(|column| columns.members(column).to_vec()).collect())
    }

    fn of(signature: &WordSignature, members: Vec<Vec<Symbol>>) -> Self {
        let (alphabet, features) = (signature.alphabet(), signature.labels());
        let named = alphabet.in_order(signature.symbols());
        let mut of_symbol = vec![None; alphabet.len()];
        let mut extents = vec![bits::of(members.len(), []); features.len() + named.len()];
        let mut intents = Vec::new();
        for (letter, symbols) in members.iter().enumerate() {
            symbols.iter().for_each(|symbol| of_symbol[symbol.index()] = Some(letter as Letter));
            let own = named.binary_search_by_key(&alphabet.rank(symbols[0]), |&symbol| alphabet.rank(symbol));
            let labels = alphabet.labels_of(symbols[0]).iter().filter_map(|label| features.binary_search(label).ok());
            let intent = bits::of(extents.len(), labels.chain(own.ok().map(|rank| features.len() + rank)));
            bits::members(&intent).for_each(|label| bits::insert(&mut extents[label], letter));
            intents.push(intent);
        }
        Self { signature: signature.clone(), named, members, of_symbol, intents, extents }
    }

    /// Only these letters, renumbered in order. Labels keep their numbers.
    pub fn restricted_to(&self, letters: &[u64]) -> Self {
        Self::of(&self.signature, bits::members(letters).map(|letter| self.members[letter].clone()).collect())
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// The blocks of a set of letters.
    pub fn blocks(&self) -> usize {
        bits::blocks_for(self.len())
    }

    pub fn label_count(&self) -> usize {
        self.extents.len()
    }

    pub fn most_labels(&self) -> usize {
        self.intents.iter().map(|intent| bits::count(intent)).max().unwrap_or(0)
    }

    pub fn all(&self) -> Vec<u64> {
        bits::of(self.len(), 0..self.len())
    }

    pub fn all_labels(&self) -> Vec<u64> {
        bits::of(self.label_count(), 0..self.label_count())
    }

    pub fn members(&self, letter: usize) -> &[Symbol] {
        &self.members[letter]
    }

    #[inline]
    pub fn of_symbol(&self, symbol: Symbol) -> Option<Letter> {
        self.of_symbol[symbol.index()]
    }

    /// For each letter of `whole`, its number here; 0 for those that are not here.
    pub fn numbering(&self, whole: &Self) -> Vec<Letter> {
        whole.members.iter().map(|symbols| self.of_symbol(symbols[0]).unwrap_or(0)).collect()
    }

    /// A letter's labels.
    #[inline]
    pub fn intent(&self, letter: usize) -> &[u64] {
        &self.intents[letter]
    }

    /// The labels that all these letters have.
    pub fn shared(&self, letters: &[u64]) -> Vec<u64> {
        let mut labels = self.all_labels();
        bits::members(letters).for_each(|letter| bits::intersect_with(&mut labels, &self.intents[letter]));
        labels
    }

    /// The letters that have all these labels.
    pub fn extent(&self, labels: &[u64]) -> Vec<u64> {
        let mut letters = self.all();
        bits::members(labels).for_each(|label| bits::intersect_with(&mut letters, &self.extents[label]));
        letters
    }

    /// The non-empty classes that at most `most` of these labels pick out.
    pub fn classes(&self, labels: &[u64], most: usize, watch: &Watch) -> Result<Classes> {
        let mut classes = Classes::default();
        classes.insert(self.all(), Bundle::new());
        let mut next = 0;
        while let Some((class, bundle)) = classes.get_index(next).filter(|(_, bundle)| bundle.len() < most) {
            let (class, bundle) = (class.clone(), bundle.clone());
            for label in bits::members(labels).filter(|&label| bits::meets(&class, &self.extents[label])) {
                classes.entry(bits::intersection(&class, &self.extents[label])).or_insert_with(|| {
                    let mut longer = [&bundle[..], &[label]].concat();
                    longer.sort_unstable();
                    longer
                });
            }
            let size = (classes.len() * (self.blocks() + 16)) as u64;
            watch.within(Limit::Items, size, "listing the natural classes", "use a smaller `bundle`, or none")?;
            next += 1;
        }
        Ok(classes)
    }

    /// The label that is this letter's own symbol, if there is one.
    pub fn own_label(&self, letter: usize) -> Option<usize> {
        bits::members(&self.intents[letter]).find(|&label| label >= self.signature.labels().len())
    }

    /// The element that has these labels.
    pub fn kind(&self, bundle: &[usize]) -> Kind {
        let features = self.signature.labels();
        let (labels, symbols) = bundle.split_at(bundle.partition_point(|&label| label < features.len()));
        let symbols = symbols.iter().map(|label| self.named[label - features.len()]).collect();
        Labels::new(symbols, labels.iter().map(|&label| features[label]).collect()).into()
    }

    /// Those of an element's labels that the signature has.
    pub fn visible(&self, labels: &Labels, alphabet: &Alphabet) -> Vec<u64> {
        let features = self.signature.labels();
        let ours = labels.features().iter().filter_map(|&label| self.signature.alphabet().label_from(alphabet, label));
        let symbols = labels.symbols().iter().filter_map(|symbol| self.named.iter().position(|named| named == symbol));
        let numbers = ours.filter_map(|label| features.binary_search(&label).ok());
        bits::of(self.label_count(), numbers.chain(symbols.map(|rank| features.len() + rank)))
    }

    pub fn inseparable(&self) -> Vec<Inseparable> {
        let alphabet = self.signature.alphabet();
        let mut found = Vec::new();
        for (letter, symbols) in self.members.iter().enumerate() {
            let class = self.extent(&self.intents[letter]);
            if symbols.len() > 1 || bits::count(&class) > 1 {
                let class =
                    alphabet.set_of(bits::members(&class).flat_map(|other| self.members[other].iter().copied()));
                found.push(Inseparable { symbols: symbols.clone(), class });
            }
        }
        found
    }
}
