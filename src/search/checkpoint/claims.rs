//! How shards that run one search stay out of each other's way.
//!
//! Each runs the whole search. Now and then it unwinds, writes its line of play with its results,
//! and reads those of the others. That changes only the order in which it tries moves.
//!
//! The shards that are at one position search its first move together, since that often decides
//! it, and part further down. They divide the other moves by their hashes. A shard that is through
//! with its share takes moves that nobody has *claimed*, and last joins the others in theirs.

use super::{Kind, Page};
use foldhash::HashMap;

/// The bit of a hash that says whether its move is claimed.
const CLAIMED: u64 = 1;

/// Where the shards were when they were last heard of.
#[derive(Default)]
pub(in crate::search) struct Claims {
    own: usize,
    lines: HashMap<usize, Vec<u64>>,
    /// The shards that are searching a move, in order, each with whether it has claimed it.
    visitors: HashMap<u64, Vec<(usize, bool)>>,
}

/// When a shard tries a move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    AtOnce,
    OwnShare,
    Unclaimed,
    Claimed,
}

impl Claims {
    /// A move as part of a line.
    pub fn step(hash: u64, is_claimed: bool) -> u64 {
        hash & !CLAIMED | u64::from(is_claimed)
    }

    pub(super) fn page(search: u128, shard: usize, line: Vec<u64>) -> Page {
        Page {
            search,
            kind: Kind::Claims,
            width: 1,
            words: [shard as u64].into_iter().chain(line).collect(),
        }
    }

    /// Replaces the line of a shard.
    pub(super) fn hear(&mut self, page: &Page) {
        if let [shard, line @ ..] = page.words.as_slice() {
            self.lines.insert(*shard as usize, line.to_vec());
        }
    }

    /// Indexes all that was heard, for the shard with the number `own`.
    pub(super) fn index(&mut self, own: usize) {
        self.own = own;
        self.visitors.clear();
        for (&shard, line) in &self.lines {
            for step in line {
                let visitors = self.visitors.entry(step & !CLAIMED).or_default();
                visitors.push((shard, step & CLAIMED != 0));
            }
        }
        self.visitors.values_mut().for_each(|all| all.sort());
    }

    fn visitors(&self, hash: u64) -> &[(usize, bool)] {
        self.visitors
            .get(&(hash & !CLAIMED))
            .map_or(&[], Vec::as_slice)
    }

    /// Whether any shard was searching this move.
    pub fn is_visited(&self, hash: u64) -> bool {
        !self.visitors(hash).is_empty()
    }

    /// Of several shards that claim a move, the first keeps it.
    fn claimant(&self, hash: u64) -> Option<usize> {
        let mut visitors = self.visitors(hash).iter();
        visitors
            .find(|(_, claims)| *claims)
            .map(|&(shard, _)| shard)
    }

    /// The order in which to try the moves with these `hashes`, and whether the shards have parted
    /// here. Then the first move is like any other: the one that was first may have left the list.
    pub fn arrange(&self, hashes: &[u64]) -> (Vec<usize>, bool) {
        let visitors = hashes.iter().flat_map(|&hash| self.visitors(hash));
        let mut present: Vec<_> = visitors.map(|&(shard, _)| shard).collect();
        present.push(self.own);
        present.sort_unstable();
        present.dedup();
        let have_parted = hashes.iter().any(|&hash| self.claimant(hash).is_some());
        let is_own_share = |hash: u64| present[(hash >> 32) as usize % present.len()] == self.own;
        let mut order: Vec<_> = (0..hashes.len()).collect();
        order.sort_by_cached_key(|&i| match self.claimant(hashes[i]) {
            Some(shard) if shard == self.own => Turn::AtOnce,
            Some(_) => Turn::Claimed,
            None if i == 0 && !have_parted => Turn::AtOnce,
            None if is_own_share(hashes[i]) => Turn::OwnShare,
            None => Turn::Unclaimed,
        });
        (order, have_parted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The order of six moves for shard `own`, if shard `i` is on the move `places[i]`.
    fn order(own: usize, places: &[usize]) -> Vec<usize> {
        let hashes: Vec<u64> = (0..6).map(|i| i << 32).collect();
        let mut claims = Claims::default();
        for (shard, &at) in places.iter().enumerate() {
            claims.hear(&Claims::page(
                0,
                shard,
                vec![Claims::step(hashes[at], at > 0)],
            ));
        }
        claims.index(own);
        claims.arrange(&hashes).0
    }

    #[test]
    fn shards_share_the_first_move_and_divide_the_others() {
        assert_eq!(order(0, &[0]), [0, 1, 2, 3, 4, 5]);
        assert_eq!(order(0, &[0, 0]), [0, 2, 4, 1, 3, 5]);
        assert_eq!(order(1, &[0, 0]), [0, 1, 3, 5, 2, 4]);
        assert_eq!(order(1, &[2, 3]), [3, 1, 5, 0, 4, 2]);
        assert_eq!(order(0, &[3, 3]), [3, 0, 2, 4, 1, 5]);
        assert_eq!(order(1, &[3, 3]), [1, 5, 0, 2, 4, 3]);
    }
}
