//! A map that forgets nothing, for the textbook solvers and for counting.

use crate::limits::{Budget, Limit, Meter, Reservation};
use std::hash::Hash;

/// A hash map that stops its user when the time or the memory runs out.
pub(crate) struct Memo<'a, K, V> {
    map: foldhash::HashMap<K, V>,
    reservation: Reservation,
    /// What a key owns on the heap.
    key_bytes: usize,
    pub meter: Meter<'a>,
}

impl<'a, K: Hash + Eq, V: Copy> Memo<'a, K, V> {
    pub fn new(budget: &'a Budget, key_bytes: usize) -> Self {
        Self {
            map: Default::default(),
            reservation: Reservation::none(&budget.resources),
            key_bytes,
            meter: budget.meter(),
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).copied()
    }

    #[inline(always)]
    pub fn insert(&mut self, key: K, value: V) -> Result<V, Limit> {
        self.meter.tick()?;
        let entries = self.map.len();
        if entries == self.map.capacity()
            && entries * (size_of::<(K, V)>() + self.key_bytes) > 16 << 10
        {
            // The map is about to double. It fills 7 of 8 buckets, and both copies exist for a moment.
            let buckets = 3 * entries * 8 / 7;
            self.reservation
                .require(buckets * (size_of::<(K, V)>() + 1) + 2 * entries * self.key_bytes)?;
            self.map.try_reserve(1).map_err(|_| Limit::Memory)?;
        }
        self.map.insert(key, value);
        Ok(value)
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    pub fn into_keys(self) -> impl Iterator<Item = K> {
        self.map.into_keys()
    }
}
