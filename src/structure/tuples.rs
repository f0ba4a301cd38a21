//! The tuples of a structure, sorted in one buffer, and an index of them by element.

/// An element's number in its structure, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(pub u32);

impl Element {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Elements that stand in a relation, which is given by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tuple<'a> {
    pub relation: u32,
    pub elements: &'a [Element],
}

/// A list of tuples. Those of a structure are sorted and distinct.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tuples {
    /// Each tuple's relation, and where its elements end.
    heads: Vec<(u32, u32)>,
    elements: Vec<Element>,
}

impl Tuples {
    pub fn push(&mut self, relation: u32, elements: impl IntoIterator<Item = Element>) {
        self.elements.extend(elements);
        self.heads.push((relation, self.elements.len() as u32));
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Tuple<'_> {
        let start = index.checked_sub(1).map_or(0, |previous| self.heads[previous].1);
        let (relation, end) = self.heads[index];
        Tuple { relation, elements: &self.elements[start as usize..end as usize] }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Tuple<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The tuples of one relation, in a sorted list.
    pub fn of(&self, relation: u32) -> impl ExactSizeIterator<Item = Tuple<'_>> + Clone {
        let start = self.heads.partition_point(|head| head.0 < relation);
        let end = self.heads.partition_point(|head| head.0 <= relation);
        (start..end).map(|index| self.get(index))
    }

    /// The same tuples sorted, each once.
    #[must_use]
    pub fn sorted(self) -> Self {
        if self.iter().is_sorted_by(|a, b| a < b) {
            return self;
        }
        let mut order: Vec<Tuple<'_>> = self.iter().collect();
        order.sort_unstable();
        order.dedup();
        let mut sorted = Self::default();
        order.into_iter().for_each(|tuple| sorted.push(tuple.relation, tuple.elements.iter().copied()));
        sorted
    }

    /// The sorted tuples with every element renamed.
    #[must_use]
    pub fn renamed(&self, rename: impl Fn(Element) -> Element) -> Self {
        Self { heads: self.heads.clone(), elements: self.elements.iter().map(|&old| rename(old)).collect() }.sorted()
    }
}

/// A place in a relation: its number, and the position in its tuples.
pub(super) type Role = (u32, u32);

/// A tuple that holds some element, by its index, and the element's role in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Incident {
    pub role: Role,
    pub tuple: u32,
}

/// One bit for each of these roles. Roles may share a bit, so the bits can only rule an element out.
fn role_bits(entries: &[Incident]) -> u64 {
    // Three bits for each relation keep the roles of most signatures apart.
    let bit = |(relation, position): Role| relation.wrapping_mul(3).wrapping_add(position) % u64::BITS;
    entries.iter().fold(0, |bits, entry| bits | 1 << bit(entry.role))
}

/// For each element the tuples that hold it, sorted by its role in them and then by tuple.
#[derive(Clone, Debug)]
pub(super) struct Incidence {
    starts: Vec<usize>,
    entries: Vec<Incident>,
    /// Each element's [`role_bits`].
    pub roles: Vec<u64>,
}

impl Incidence {
    pub fn new(size: usize, tuples: &Tuples) -> Self {
        let mut starts = vec![0; size + 1];
        tuples.elements.iter().for_each(|element| starts[element.index() + 1] += 1);
        (0..size).for_each(|element| starts[element + 1] += starts[element]);
        let mut next = starts.clone();
        let mut entries = vec![Incident::default(); tuples.elements.len()];
        for (index, tuple) in tuples.iter().enumerate() {
            for (position, element) in tuple.elements.iter().enumerate() {
                entries[next[element.index()]] =
                    Incident { role: (tuple.relation, position as u32), tuple: index as u32 };
                next[element.index()] += 1;
            }
        }
        starts.windows(2).for_each(|range| entries[range[0]..range[1]].sort_unstable());
        let roles = starts.windows(2).map(|range| role_bits(&entries[range[0]..range[1]])).collect();
        Self { starts, entries, roles }
    }

    #[inline]
    pub fn of(&self, element: Element) -> &[Incident] {
        &self.entries[self.starts[element.index()]..self.starts[element.index() + 1]]
    }

    #[inline]
    pub fn in_role(&self, element: Element, role: Role) -> &[Incident] {
        let entries = self.of(element);
        let entries = &entries[entries.partition_point(|entry| entry.role < role)..];
        &entries[..entries.partition_point(|entry| entry.role == role)]
    }
}
