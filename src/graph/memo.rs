//! What a search remembers, within the budget's memory.

use crate::limits::{Budget, Reservation};
use foldhash::HashMap;
use std::hash::Hash;

/// A map that forgets everything when it may not grow.
pub(super) struct Memo<'a, K, V> {
    entries: HashMap<K, V>,
    budget: &'a Budget,
    space: Option<Reservation>,
}

impl<'a, K: Eq + Hash, V: Copy> Memo<'a, K, V> {
    /// A full map doubles, and keeps an eighth of its slots free.
    const BYTES_PER_ENTRY_AFTER_GROWTH: usize = (size_of::<(K, V)>() + 1) * 16 / 7 + 1;

    pub fn new(budget: &'a Budget) -> Self {
        Self {
            entries: HashMap::default(),
            budget,
            space: None,
        }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.entries.get(key).copied()
    }

    pub fn insert(&mut self, key: K, value: V) {
        if self.entries.len() == self.entries.capacity() {
            let bytes = self.entries.len() * Self::BYTES_PER_ENTRY_AFTER_GROWTH;
            match self.budget.reserve(bytes) {
                Ok(space) => {
                    // The old reservation lasts until the old slots are freed.
                    self.entries.reserve(1);
                    self.space = space;
                }
                Err(_) => self.entries.clear(),
            }
        }
        self.entries.insert(key, value);
    }
}
