//! Automata for claims with free variables.
//!
//! A *marked word* gives the variables their values: each symbol bears a *mark* for every variable that is, or has,
//! its position. A *letter* is a class of symbols with a choice of marks. An automaton has letters only for its own
//! free variables and the classes that it tells apart, and letters that act alike share a column.
//!
//! A variable for an element must be marked once. Only its quantifier checks that, so negation is a plain complement.

use super::normal::Id;
use crate::alphabet::{Alphabet, Partition, Symbol};
use crate::automaton::kernel::{Numbering, Table};
use crate::automaton::{Automaton, Connective};
use crate::{Limit, Result, Watch};
use std::hash::Hash;
use std::sync::Arc;

/// A minimal automaton over marked words.
pub(super) struct Marked {
    alphabet: Arc<Alphabet>,
    pub letters: Letters,
    pub table: Table,
}

pub(super) struct Letters {
    /// Sorted. Variable i has bit i of a letter's marks.
    pub variables: Vec<Id>,
    pub classes: Partition,
    /// For each class in turn, the column of each choice of marks.
    columns: Vec<u32>,
}

impl Letters {
    /// Letters with equal keys share a column. It also gives each column's key.
    fn by_key<K: Hash + Eq>(
        variables: Vec<Id>,
        classes: Partition,
        watch: &Watch,
        key: impl Fn(Symbol, usize) -> K,
    ) -> Result<(Self, Numbering<K>)> {
        let choices = expect_few_letters(variables.len(), classes.len(), watch)?;
        let mut keys = Numbering::default();
        let mut columns = Vec::with_capacity(classes.len() * choices);
        for class in 0..classes.len() {
            columns.extend((0..choices).map(|marks| keys.number(key(classes.first(class), marks))));
        }
        Ok((Self { variables, classes, columns }, keys))
    }

    /// A symbol's column for each choice of marks.
    pub fn columns_of(&self, symbol: Symbol) -> &[u32] {
        let choices = 1 << self.variables.len();
        &self.columns[self.classes.column(symbol) * choices..][..choices]
    }

    fn column(&self, symbol: Symbol, marks: usize) -> usize {
        self.columns_of(symbol)[marks] as usize
    }
}

/// The number of choices of marks.
fn expect_few_letters(variables: usize, classes: usize, watch: &Watch) -> Result<usize> {
    let choices = 2_u64.saturating_pow(variables as u32);
    let job = format!("relating {variables} variables at once");
    watch.within(Limit::Items, choices.saturating_mul(classes.max(1) as u64), &job, "use fewer")?;
    Ok(choices as usize)
}

/// The marks of the variables `wanted`, in their order, out of those of the sorted variables `all`.
fn marks_of(wanted: &[Id], all: &[Id], marks: usize) -> usize {
    let is_marked = |variable| all.binary_search(variable).is_ok_and(|bit| marks >> bit & 1 == 1);
    wanted.iter().enumerate().map(|(bit, variable)| usize::from(is_marked(variable)) << bit).sum()
}

fn sorted(mut variables: Vec<Id>) -> Vec<Id> {
    variables.sort_unstable();
    variables.dedup();
    variables
}

impl Marked {
    /// The automaton of a small machine. `step` gets a state, a symbol, and bit i set if argument i is marked.
    pub fn of_machine<S: Hash + Eq + Copy>(
        alphabet: &Arc<Alphabet>,
        classes: Partition,
        arguments: &[Id],
        [start, goal]: [S; 2],
        step: impl Fn(S, Symbol, usize) -> S,
        watch: &Watch,
    ) -> Result<Self> {
        let variables = sorted(arguments.to_vec());
        let key = |symbol, marks| (symbol, marks_of(arguments, &variables, marks));
        let (letters, keys) = Letters::by_key(variables.clone(), classes, watch, key)?;
        let table = Table::explore(keys.len(), start, watch, |&state, row| {
            row.extend(keys.keys().iter().map(|&(symbol, marks)| step(state, symbol, marks)));
            Ok(state == goal)
        })?;
        Self::minimal(alphabet, &letters, table, watch)
    }

    pub fn of_automaton(automaton: &Automaton) -> Self {
        let classes = automaton.columns().clone();
        let letters = Letters { variables: Vec::new(), columns: (0..classes.len() as u32).collect(), classes };
        Self { alphabet: automaton.alphabet().clone(), letters, table: automaton.table().clone() }
    }

    /// The plain automaton, once no variable is free.
    pub fn into_automaton(self) -> Automaton {
        // Classes and columns are both numbered by their first symbols, so each class has the column of its number.
        Automaton::new(&self.alphabet, self.letters.classes, self.table)
    }

    /// Merges the states, then the columns, and then the classes that act alike.
    fn minimal(alphabet: &Arc<Alphabet>, letters: &Letters, table: Table, watch: &Watch) -> Result<Self> {
        let mut table = table.minimized(watch)?;
        let firsts = table.first_equal_columns();
        let mut rows = Numbering::default();
        let row_of_class = |class| {
            let columns = letters.columns_of(letters.classes.first(class));
            rows.number(columns.iter().map(|&column| firsts[column as usize] as u32).collect::<Vec<_>>())
        };
        let row_of_class: Vec<u32> = (0..letters.classes.len()).map(row_of_class).collect();
        let classes = Partition::by_key(alphabet, |symbol| row_of_class[letters.classes.column(symbol)]);
        let first_equal = |symbol, marks| Some(firsts[letters.column(symbol, marks)]);
        let (letters, sources) = Letters::by_key(letters.variables.clone(), classes, watch, first_equal)?;
        if !sources.keys().iter().copied().eq((0..table.width()).map(Some)) {
            table = table.with_columns(sources.keys());
        }
        Ok(Self { alphabet: alphabet.clone(), letters, table })
    }

    #[must_use]
    pub fn complement(self) -> Self {
        Self { table: self.table.complement(), ..self }
    }

    pub fn joined(self, connective: Connective, other: Self, watch: &Watch) -> Result<Self> {
        let sides = [&self.letters, &other.letters];
        let variables = sorted(sides.iter().flat_map(|side| side.variables.iter().copied()).collect());
        let classes = Partition::by_key(&self.alphabet, |symbol| sides.map(|side| side.classes.column(symbol)));
        let choices = expect_few_letters(variables.len(), classes.len(), watch)?;
        let own_marks =
            |side: &Letters| (0..choices).map(|marks| marks_of(&side.variables, &variables, marks)).collect();
        let [left, right]: [Vec<usize>; 2] = sides.map(own_marks);
        let pair = |symbol, marks: usize| (sides[0].column(symbol, left[marks]), sides[1].column(symbol, right[marks]));
        let (letters, pairs) = Letters::by_key(variables, classes, watch, pair)?;
        let product = self.table.product(connective, &other.table, pairs.keys(), watch)?;
        drop((self.table, other.table));
        Self::minimal(&self.alphabet, &letters, product, watch)
    }

    /// Accepts a word if this one does with some marks for the variable.
    pub fn without(self, variable: Id, watch: &Watch) -> Result<Self> {
        let Ok(bit) = self.letters.variables.binary_search(&variable) else { return Ok(self) };
        let mut others = self.letters.variables.clone();
        others.remove(bit);
        let both_ways = |symbol, marks: usize| {
            let lower = marks & ((1 << bit) - 1);
            let unmarked = (marks - lower) << 1 | lower;
            [unmarked, unmarked | 1 << bit].map(|marks| self.letters.column(symbol, marks))
        };
        let (letters, choices) = Letters::by_key(others, self.letters.classes.clone(), watch, both_ways)?;
        let projection = self.table.projected(choices.keys(), watch)?;
        drop(self.table);
        Self::minimal(&self.alphabet, &letters, projection, watch)
    }
}
