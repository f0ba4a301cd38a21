//! Sets of columns.

use crate::bits;
use std::ops::Deref;
use std::sync::Arc;

/// The column of the word boundary. The symbols have the columns after it.
pub const EDGE: usize = 0;

/// A set of columns that is cheap to clone, and reads as [`bits`]. All masks of one inventory have the same blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask(Arc<[u64]>);

impl Deref for Mask {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl From<&[u64]> for Mask {
    fn from(blocks: &[u64]) -> Self {
        Self(blocks.into())
    }
}

impl Mask {
    /// These columns, of `width` in all.
    pub fn of(width: usize, columns: impl IntoIterator<Item = usize>) -> Self {
        Self(bits::of(width, columns).into())
    }

    #[inline]
    pub fn has(&self, column: usize) -> bool {
        bits::contains(self, column)
    }

    pub fn count(&self) -> usize {
        bits::count(self)
    }

    pub fn is_empty(&self) -> bool {
        bits::is_empty(self)
    }

    #[inline]
    pub fn columns(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        bits::members(self)
    }

    pub fn union(&self, other: &Self) -> Self {
        self.changed(|blocks| bits::union_with(blocks, other))
    }

    pub fn difference(&self, other: &Self) -> Self {
        self.changed(|blocks| bits::difference_with(blocks, other))
    }

    pub fn with(&self, column: usize) -> Self {
        self.changed(|blocks| bits::insert(blocks, column))
    }

    pub fn without(&self, column: usize) -> Self {
        self.changed(|blocks| bits::remove(blocks, column))
    }

    /// Its columns that pass a test.
    pub fn those(&self, test: impl Fn(usize) -> bool) -> Self {
        self.changed(|blocks| self.columns().filter(|&it| !test(it)).for_each(|it| bits::remove(blocks, it)))
    }

    fn changed(&self, change: impl FnOnce(&mut [u64])) -> Self {
        let mut blocks: Arc<[u64]> = Arc::from(&**self);
        change(Arc::make_mut(&mut blocks));
        Self(blocks)
    }
}
