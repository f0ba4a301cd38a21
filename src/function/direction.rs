//! The way in which a word is read.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    #[default]
    Rightward,
    Leftward,
}

impl Direction {
    /// A copy in the order of reading; done twice, it is in written order again.
    pub fn in_reading_order<T: Clone>(self, items: &[T]) -> Vec<T> {
        match self {
            Self::Rightward => items.to_vec(),
            Self::Leftward => items.iter().rev().cloned().collect(),
        }
    }
}
