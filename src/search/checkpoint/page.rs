//! Table entries on their way to an archive and back.

use crate::search::table::{Key, View};

const WORK_SHIFT: u32 = 32;
const TAG_SHIFT: u32 = 40;

/// What a page holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Entries of the table of positions.
    Positions,
    /// Entries of the table of shapes.
    Shapes,
    /// The number of a shard, and then the hashes of the moves that it is searching.
    Claims,
}

/// Records of one search, each of `width` words.
///
/// An entry is its key, and a word with the value in bits 0-31, the logarithm of its work in bits
/// 32-39, and the tag from bit 40 on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    pub search: u128,
    pub kind: Kind,
    pub width: usize,
    pub words: Vec<u64>,
}

/// The logarithm of the work that an entry cost.
fn rank(entry: &[u64]) -> u8 {
    (entry[entry.len() - 1] >> WORK_SHIFT) as u8
}

impl Page {
    /// The logarithm of the work of each entry.
    pub fn ranks(&self) -> impl Iterator<Item = u8> {
        self.words.chunks_exact(self.width).map(rank)
    }

    /// Drops the entries of a lower rank than `least`.
    pub fn keep_from(&mut self, least: u8) {
        let entries = self.words.chunks_exact(self.width);
        let kept = entries.filter(|entry| rank(entry) >= least);
        self.words = kept.flatten().copied().collect();
    }
}

/// Puts the entries in `words` into a table.
pub(super) fn restore<const K: usize>(words: &[u64], table: &mut View<K>) {
    let key = |entry: &[u64]| Key::new(std::array::from_fn(|i| entry[i]), entry[K] >> TAG_SHIFT);
    for entry in words.chunks_exact(K + 1) {
        table.prefetch(&key(entry));
    }
    for entry in words.chunks_exact(K + 1) {
        table.put(&key(entry), entry[K] as u32, 1 << rank(entry));
    }
}

/// The costly entries that one thread has put into one table, and not yet handed in.
pub(in crate::search) struct Notes {
    /// An entry is costly if it took this many positions.
    pub least_work: u64,
    pub words: Vec<u64>,
}

impl Notes {
    pub const NONE: Self = Self {
        least_work: u64::MAX,
        words: Vec::new(),
    };

    #[cold]
    #[inline(never)]
    pub fn add<const K: usize>(&mut self, key: [u64; K], tag: u64, value: u32, work: u64) {
        let rank = u64::from((work | 1).ilog2());
        self.words.extend(key);
        self.words
            .push(u64::from(value) | rank << WORK_SHIFT | tag << TAG_SHIFT);
    }
}
