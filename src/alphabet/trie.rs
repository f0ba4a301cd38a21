//! A trie of the bytes of the symbols' canonical spellings.

use super::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

pub(super) const ROOT: Node = Node(0);

/// A node's edges are a dense run, from its lowest byte to its highest.
#[derive(Debug, Default)]
struct Branches {
    first_edge: usize,
    lowest_byte: u8,
    edge_count: u16,
    symbol: Option<Symbol>,
}

#[derive(Debug)]
pub(super) struct Trie {
    nodes: Vec<Branches>,
    /// The root stands for no edge.
    edges: Vec<Node>,
}

impl Trie {
    /// `keys` is indexed by symbol, and sorted. So the symbols under a node are a run, and its own comes first.
    pub fn new(keys: &[&str]) -> Self {
        let symbols: Vec<Symbol> = (0..keys.len()).map(|index| Symbol(index as u16)).collect();
        let mut trie = Self { nodes: vec![Branches::default()], edges: Vec::new() };
        let mut pending = vec![(ROOT, 0, &symbols[..])];
        while let Some((node, depth, under_node)) = pending.pop() {
            let own_symbol = under_node.first().copied().filter(|symbol| keys[symbol.index()].len() == depth);
            let longer = &under_node[usize::from(own_symbol.is_some())..];
            let next_byte = |symbol: &Symbol| keys[symbol.index()].as_bytes()[depth];
            let first_edge = trie.edges.len();
            let lowest_byte = longer.first().map_or(0, next_byte);
            for run in longer.chunk_by(|a, b| next_byte(a) == next_byte(b)) {
                let child = Node(trie.nodes.len() as u32);
                trie.nodes.push(Branches::default());
                trie.edges.resize(first_edge + usize::from(next_byte(&run[0]) - lowest_byte), ROOT);
                trie.edges.push(child);
                pending.push((child, depth + 1, run));
            }
            let edge_count = (trie.edges.len() - first_edge) as u16;
            trie.nodes[node.0 as usize] = Branches { first_edge, lowest_byte, edge_count, symbol: own_symbol };
        }
        trie
    }

    #[inline]
    pub fn child(&self, node: Node, byte: u8) -> Option<Node> {
        let branches = &self.nodes[node.0 as usize];
        let offset = byte.wrapping_sub(branches.lowest_byte);
        (u16::from(offset) < branches.edge_count)
            .then(|| self.edges[branches.first_edge + usize::from(offset)])
            .filter(|&child| child != ROOT)
    }

    pub fn walk(&self, from: Node, text: &str) -> Option<Node> {
        text.bytes().try_fold(from, |node, byte| self.child(node, byte))
    }

    #[inline]
    pub fn symbol(&self, node: Node) -> Option<Symbol> {
        self.nodes[node.0 as usize].symbol
    }

    pub fn is_leaf(&self, node: Node) -> bool {
        self.nodes[node.0 as usize].edge_count == 0
    }

    /// The symbols that start `text`, shortest first, with their lengths.
    #[inline]
    pub fn prefixes<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = (Symbol, usize)> + 'a {
        let path = text.iter().scan(ROOT, |node, &byte| {
            *node = self.child(*node, byte)?;
            Some(*node)
        });
        path.zip(1..).filter_map(|(node, length)| Some((self.symbol(node)?, length)))
    }
}
