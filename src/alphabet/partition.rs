//! Columns: groups of symbols that a machine need not tell apart.

use super::{Alphabet, Symbol, SymbolSet};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// The alphabet split into columns, numbered by their first symbols in declared order.
/// Trying columns in turn therefore finds the first word in alphabet order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    column_of: Vec<u16>,
    members: Vec<Vec<Symbol>>,
}

impl Partition {
    /// Symbols with equal keys share a column.
    pub fn by_key<K: Hash + Eq>(alphabet: &Alphabet, mut key: impl FnMut(Symbol) -> K) -> Self {
        let mut partition = Self { column_of: vec![0; alphabet.len()], members: Vec::new() };
        let mut columns = FxHashMap::default();
        for &symbol in alphabet.symbols() {
            let column = *columns.entry(key(symbol)).or_insert_with(|| {
                partition.members.push(Vec::new());
                partition.members.len() - 1
            });
            partition.column_of[symbol.index()] = column as u16;
            partition.members[column].push(symbol);
        }
        partition
    }

    /// The fewest columns of which every one of these classes is a union.
    pub fn separating<'a>(alphabet: &Alphabet, classes: impl IntoIterator<Item = &'a SymbolSet>) -> Self {
        // Each class moves its members out of their groups, into one new group for each old one.
        let mut group_of = vec![0_usize; alphabet.len()];
        let mut group_count = 1;
        let mut seen = FxHashSet::default();
        for class in classes.into_iter().filter(|class| seen.insert(*class)) {
            let mut new_group_for = FxHashMap::default();
            for symbol in class.iter() {
                let unused = group_count + new_group_for.len();
                let group = &mut group_of[symbol.index()];
                *group = *new_group_for.entry(*group).or_insert(unused);
            }
            group_count += new_group_for.len();
        }
        Self::by_key(alphabet, |symbol| group_of[symbol.index()])
    }

    /// The number of columns.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    #[inline]
    pub fn column(&self, symbol: Symbol) -> usize {
        usize::from(self.column_of[symbol.index()])
    }

    /// A column's symbols, in declared order.
    pub fn members(&self, column: usize) -> &[Symbol] {
        &self.members[column]
    }

    pub fn first(&self, column: usize) -> Symbol {
        self.members[column][0]
    }
}
