//! Consecutive numbers for the states of a construction, given as they are found.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Numbers keys from 0 in the order of their first sight, at four bytes each beyond the keys themselves.
/// It is also the queue of a breadth-first construction: see [`Numbering::visit`].
#[derive(Clone, Debug)]
pub struct Numbering<K> {
    keys: Vec<K>,
    numbers: HashTable<u32>,
    visited: u32,
}

impl<K> Default for Numbering<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), numbers: HashTable::new(), visited: 0 }
    }
}

impl<K: Hash + Eq> Numbering<K> {
    /// A numbering in which this key is number 0.
    pub fn starting_with(key: K) -> Self {
        let mut numbering = Self::default();
        numbering.insert(key);
        numbering
    }

    /// The key's number, and whether the key is new.
    #[inline]
    pub fn insert(&mut self, key: K) -> (u32, bool) {
        let hash = FxBuildHasher.hash_one(&key);
        match self.find(hash, &key) {
            Some(number) => (number, false),
            None => (self.push(hash, key), true),
        }
    }

    /// The key's number, which is the next one if the key is new.
    #[inline]
    pub fn number(&mut self, key: K) -> u32 {
        self.insert(key).0
    }

    /// As [`Self::number`], but it copies the key only if it is new.
    #[inline]
    pub fn number_of(&mut self, key: &K) -> u32
    where
        K: Clone,
    {
        let hash = FxBuildHasher.hash_one(key);
        self.find(hash, key).unwrap_or_else(|| self.push(hash, key.clone()))
    }

    /// Hands out each key once, with its number, in order. Keys may be added between calls.
    pub fn visit(&mut self) -> Option<(u32, K)>
    where
        K: Clone,
    {
        let number = self.visited;
        let key = self.keys.get(number as usize)?.clone();
        self.visited += 1;
        Some((number, key))
    }

    #[inline]
    pub fn key(&self, number: u32) -> &K {
        &self.keys[number as usize]
    }

    /// All keys, by their numbers.
    #[inline]
    pub fn keys(&self) -> &[K] {
        &self.keys
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    #[inline]
    fn find(&self, hash: u64, key: &K) -> Option<u32> {
        self.numbers.find(hash, |&number| self.key(number) == key).copied()
    }

    #[inline]
    fn push(&mut self, hash: u64, key: K) -> u32 {
        let number = self.keys.len() as u32;
        self.numbers.insert_unique(hash, number, |&known| FxBuildHasher.hash_one(&self.keys[known as usize]));
        self.keys.push(key);
        number
    }
}
