//! The bit-parallel matcher: one bit for each step of each chain, all advanced at once
//! (the shift-and method). A configuration is those bits, then one cell for each automaton.

use super::chain::{Chain, Test};
use super::circuit::{Circuit, Source, Wire};
use super::{Domain, Formula};
use crate::alphabet::{Alphabet, Partition};
use crate::{Limit, Result, Watch};
use std::ops::Range;
use std::sync::Arc;

/// Formulas compiled for judging many words. Threads share it and each takes a [`super::Scanner`] or [`super::Reporter`].
#[derive(Debug)]
pub struct Matcher {
    pub(super) alphabet: Arc<Alphabet>,
    /// Two more columns follow these, for the word's start and end.
    pub(super) columns: Partition,
    pub(super) circuit: Circuit,
    pub(super) roots: Vec<Wire>,
    /// The number of cells that hold bits.
    pub(super) cells: usize,
    /// For each column, the steps that it satisfies.
    pub(super) enter: Vec<u64>,
    /// For each column, the steps that stay reached across it: before a gap, or off the tier.
    pub(super) keep: Vec<u64>,
    pub(super) first: Vec<u64>,
    pub(super) last: Vec<u64>,
    pub(super) gaps: Vec<u64>,
    /// The gap steps of bans: a configuration with fewer of them is never worse off.
    pub(super) ban_gaps: Vec<u64>,
    /// For each bit, its union and the next gap step, which makes it moot once reached.
    pub(super) owners: Vec<(usize, usize)>,
    pub(super) union_bits: Vec<Range<usize>>,
    /// For each union, the roots that only ban it; the other roots are in `compound_roots`.
    pub(super) banning_roots: Vec<Vec<usize>>,
    pub(super) compound_roots: Vec<usize>,
}

pub(super) fn set(cells: &mut [u64], bit: usize) {
    cells[bit / 64] |= 1 << (bit % 64);
}

impl Matcher {
    pub fn new(formula: &Formula, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        Self::of_each(std::slice::from_ref(formula), alphabet, watch)
    }

    /// One matcher for several formulas, which [`super::Reporter::failing`] tells apart.
    pub fn of_each(formulas: &[Formula], alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        let mut circuit = Circuit::new(alphabet);
        let mut roots = Vec::new();
        for formula in formulas {
            formula.domain().join(&Domain::Words(alphabet.clone()))?;
            roots.push(circuit.add(formula, watch)?);
        }
        let columns = columns_of(&circuit, alphabet);
        let cells = circuit.unions.iter().flatten().map(|chain| chain.steps.len()).sum::<usize>().div_ceil(64).max(1);
        let table = cells * (columns.len() + 2);
        watch.within(Limit::States, table as u64 / 16, "matching this formula", "use fewer symbols with `only`")?;
        let mut matcher = Self {
            alphabet: alphabet.clone(),
            columns,
            cells,
            enter: vec![0; table],
            keep: vec![0; table],
            first: vec![0; cells],
            last: vec![0; cells],
            gaps: vec![0; cells],
            ban_gaps: vec![0; cells + circuit.automata.len()],
            owners: Vec::new(),
            union_bits: Vec::new(),
            banning_roots: vec![Vec::new(); circuit.unions.len()],
            compound_roots: Vec::new(),
            circuit: Circuit::new(alphabet),
            roots,
        };
        matcher.lay_out(&circuit, watch)?;
        Ok(Self { circuit, ..matcher })
    }

    fn lay_out(&mut self, circuit: &Circuit, watch: &Watch) -> Result<()> {
        let bans = self.roots.first().map(|&root| circuit.bans(root)).unwrap_or_default();
        for (union, chains) in circuit.unions.iter().enumerate() {
            let start = self.owners.len();
            for chain in chains {
                watch.check()?;
                self.lay_out_chain(chain, union, bans[union]);
            }
            self.union_bits.push(start..self.owners.len());
        }
        for row in self.keep.chunks_mut(self.cells) {
            row.iter_mut().zip(&self.gaps).for_each(|(keep, gaps)| *keep |= gaps);
        }
        for (index, root) in self.roots.iter().enumerate() {
            match *root {
                Wire { source: Source::Union(union), positive: false } => self.banning_roots[union].push(index),
                _ => self.compound_roots.push(index),
            }
        }
        Ok(())
    }

    fn lay_out_chain(&mut self, chain: &Chain, union: usize, is_ban: bool) {
        let row = 64 * self.cells;
        let off_tier = chain.tier.as_ref().map(|tier| tier.complement());
        set(&mut self.first, self.owners.len());
        for block in chain.steps.split_inclusive(|step| step.gap) {
            let gap = self.owners.len() + block.len() - 1;
            for step in block {
                let bit = self.owners.len();
                self.owners.push((union, gap));
                match &step.test {
                    Test::Start => set(&mut self.enter, self.columns.len() * row + bit),
                    Test::End => set(&mut self.enter, (self.columns.len() + 1) * row + bit),
                    Test::Symbols(symbols) => {
                        symbols.iter().for_each(|symbol| set(&mut self.enter, self.columns.column(symbol) * row + bit))
                    }
                }
                for symbol in off_tier.iter().flat_map(|symbols| symbols.iter()) {
                    set(&mut self.keep, self.columns.column(symbol) * row + bit);
                }
            }
            set(&mut self.gaps, gap);
            if is_ban {
                set(&mut self.ban_gaps, gap);
            }
        }
        set(&mut self.last, self.owners.len() - 1);
    }

    /// The number of cells in a configuration.
    pub(super) fn width(&self) -> usize {
        self.cells + self.circuit.automata.len()
    }
}

fn columns_of(circuit: &Circuit, alphabet: &Alphabet) -> Partition {
    let chains = || circuit.unions.iter().flatten();
    let slots = chains().flat_map(|chain| &chain.steps).filter_map(|step| match &step.test {
        Test::Symbols(symbols) => Some(symbols),
        Test::Start | Test::End => None,
    });
    let tiers = chains().map(|chain| &chain.tier).chain(circuit.automata.iter().map(|(_, tier)| tier)).flatten();
    let by_classes = Partition::separating(alphabet, slots.chain(tiers));
    if circuit.automata.is_empty() {
        return by_classes;
    }
    let by_automata =
        |symbol| circuit.automata.iter().map(|(automaton, _)| automaton.columns().column(symbol)).collect::<Vec<_>>();
    Partition::by_key(alphabet, |symbol| (by_classes.column(symbol), by_automata(symbol)))
}
