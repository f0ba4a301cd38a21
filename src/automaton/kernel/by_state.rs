//! A list for each state, all in one allocation.

use super::State;

#[derive(Clone, Debug)]
pub(crate) struct ByState<T> {
    /// Where each state's items start, and then where the last state's end.
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy> ByState<T> {
    /// Sorts items by their states in linear time. Those of one state keep their order.
    pub fn new(state_count: usize, owned: impl Iterator<Item = (State, T)> + Clone) -> Self {
        let mut starts = vec![0; state_count + 1];
        let Some((_, filler)) = owned.clone().next() else { return Self { starts, items: Vec::new() } };
        // Entry `s + 1` first counts the items of state s, then marks its next free place, and so ends where they end.
        owned.clone().for_each(|(state, _)| starts[state.index() + 1] += 1);
        let mut total = 0;
        for entry in &mut starts {
            let count = std::mem::replace(entry, total);
            total += count;
        }
        let mut items = vec![filler; total];
        owned.for_each(|(state, item)| {
            let free = &mut starts[state.index() + 1];
            items[*free] = item;
            *free += 1;
        });
        Self { starts, items }
    }

    pub fn state_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, state: State) -> &[T] {
        &self.items[self.starts[state.index()]..self.starts[state.index() + 1]]
    }

    /// The items of all states, in the order of the states.
    pub fn all(&self) -> &[T] {
        &self.items
    }
}
