//! Renumbering at most 64 vertices from 0 in their order, and back.

use super::{Pext, Set};

/// A bit moves down by less than `2^STEPS` places.
const STEPS: usize = 6;

pub(crate) struct Ranking<const W: usize> {
    within: Set<W>,
    pext: Option<Pext>,
    /// Without `pext`: for each word, the bits that move down by 1, then by 2, 4 and so on, from where
    /// they then are (Warren, "Hacker's Delight", section 7-4).
    movers: [[u64; W]; STEPS],
}

impl<const W: usize> Ranking<W> {
    /// A ranking of no vertices.
    pub fn new(pext: Option<Pext>) -> Self {
        Self {
            within: Set::EMPTY,
            pext,
            movers: [[0; W]; STEPS],
        }
    }

    /// Becomes the ranking of `within`, which has at most 64 members.
    #[inline(always)]
    pub fn reset(&mut self, within: Set<W>) {
        self.within = within;
        if self.pext.is_some() {
            return;
        }
        // A bit moves as far as there are gaps below it. Each step reads one binary digit of that count.
        let mut places = within.0;
        let mut gaps = within.0.map(|word| !word << 1);
        for (step, movers) in self.movers.iter_mut().enumerate() {
            for i in 0..W {
                let odd = (0..STEPS).fold(gaps[i], |parity, k| parity ^ parity << (1 << k));
                movers[i] = places[i] & odd;
                places[i] = places[i] & !odd | movers[i] >> (1 << step);
                gaps[i] &= !odd;
            }
        }
    }

    /// The ranks of those members of `set` that have one.
    #[inline(always)]
    pub fn ranks(&self, set: Set<W>) -> Set<1> {
        let mut words = (set & self.within).0;
        if let Some(pext) = self.pext {
            (0..W).for_each(|i| words[i] = pext.extract(words[i], self.within.0[i]));
        } else {
            for (step, movers) in self.movers.iter().enumerate() {
                (0..W).for_each(|i| {
                    words[i] = words[i] & !movers[i] | (words[i] & movers[i]) >> (1 << step)
                });
            }
        }
        let mut ranks = 0;
        let mut offset = 0;
        for (word, within) in words.into_iter().zip(self.within.0) {
            ranks |= word.wrapping_shl(offset);
            offset += within.count_ones();
        }
        Set([ranks])
    }

    /// The vertices with these `ranks`.
    #[inline(always)]
    pub fn vertices(&self, Set([mut ranks]): Set<1>) -> Set<W> {
        let mut words = self.within.0;
        for word in &mut words {
            let members = word.count_ones();
            *word = ranks;
            ranks = ranks.wrapping_shr(members);
        }
        if let Some(pext) = self.pext {
            (0..W).for_each(|i| words[i] = pext.deposit(words[i], self.within.0[i]));
            return Set(words);
        }
        for (step, movers) in self.movers.iter().enumerate().rev() {
            (0..W).for_each(|i| {
                words[i] = words[i] & !movers[i] | words[i] << (1 << step) & movers[i]
            });
        }
        Set(words) & self.within
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn ranks_are_places_in_the_sorted_list_with_and_without_pext() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for (pext, span) in [None, Pext::if_present()]
            .into_iter()
            .flat_map(|p| [(p, 64), (p, 70), (p, 192)])
        {
            let mut ranking = Ranking::<3>::new(pext);
            let mut all = Vec::from_iter(192 - span..192);
            for size in (0..=64).cycle().take(1000) {
                all.shuffle(&mut rng);
                let within = Set::from_iter(all[..size].iter().copied());
                let set = Set(rng.random());
                let ranks = (0..)
                    .zip(within)
                    .filter(|&(_, v)| set.contains(v))
                    .map(|(rank, _)| rank)
                    .collect();
                ranking.reset(within);
                assert_eq!(ranking.ranks(set), ranks);
                assert_eq!(ranking.vertices(ranks), set & within);
            }
        }
    }
}
