//! The theorems of the covering games. `docs/solvers.md` has the proofs.

use super::{Covering, Items};
use crate::graph::Set;
use crate::graph::centre::remoteness;
use crate::search::{Bounds, Fingerprint, Player, Shaper, Sums, Theorems};
use std::hint::select_unpredictable;

/// What an item adds to an estimate, by the most that a move which covers it gains: `1/sqrt(gain)`.
/// These were fitted on grids and random graphs.
const ITEM_HUNDREDTHS: [u32; 5] = [100, 71, 58, 50, 45];
/// What a component of several items adds besides.
const COMPONENT_HUNDREDTHS: u32 = 33;

impl<const W: usize> Covering<W> {
    /// The fingerprint of the graph that is left, without the rules.
    #[inline(always)]
    pub fn shape(&self, left: Set<W>, shaper: &mut Shaper<W>) -> Fingerprint {
        let (members, describe) = self.described(left);
        shaper.fingerprint(self.open.len(), members, describe)
    }

    /// The vertices of the graph that is left, and each one's neighbours and colour.
    ///
    /// Only the edges at undominated vertices matter. Dominated vertices with one such edge are all
    /// alike to its other end, which just records that it has one.
    #[inline(always)]
    pub(super) fn described(&self, left: Set<W>) -> (Set<W>, impl Fn(usize) -> (Set<W>, u32)) {
        let order = self.open.len();
        let white = match &self.items {
            Items::Edges(ends) => left.union_of(ends),
            _ => left & Set::below(order),
        };
        let has_seconds = matches!(self.items, Items::VerticesTwice);
        let (once, twice) = white.once_and_twice(&self.open);
        let members = white | twice;
        let leaves = once - members;
        (
            members,
            #[inline(always)]
            move |v: usize| {
                let has_leaf = self.open[v].meets(leaves);
                let is_unplayed = has_seconds && left.contains(order + v);
                let colour = 1 + u32::from(has_leaf) + 2 * u32::from(is_unplayed);
                match white.contains(v) {
                    true => (self.open[v] & members, colour),
                    false => (self.open[v] & white, 0),
                }
            },
        )
    }
}

impl<const W: usize> Theorems for Covering<W> {
    type Game = Self;
    type Scratch = Shaper<W>;

    #[inline(always)]
    fn rules(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn bounds(&self, left: Set<W>, mover: Player, target: u32) -> Bounds {
        let mut bounds = Bounds {
            lower: self.packing(left),
            upper: left.len() as u32,
        };
        // Min can follow a cover of `g` vertices, and so end the game within his `g` turns.
        let min_starts = u32::from(mover == Player::Min);
        let turns = target.saturating_add(min_starts) / 2;
        if bounds.within(target).is_none()
            && bounds.lower <= turns
            && let Some(size) = self.greedy_cover(left, turns, |_| {})
        {
            bounds.upper = 2 * size - min_starts;
        }
        if mover == Player::Max && bounds.within(target).is_none() {
            bounds.lower = bounds.lower.max(self.stalling(left));
        }
        bounds
    }

    /// Min needs only moves whose gains are maximal under inclusion, and Max only minimal ones.
    #[inline(always)]
    fn sensible_moves(&self, left: Set<W>, mover: Player) -> impl Iterator<Item = usize> {
        let legal = left.union_of(self.legal_by());
        let mut moves = legal;
        for v in legal {
            let others = moves.without(v);
            let mut no_smaller = others;
            for item in self.cover[v] & left {
                no_smaller &= self.coverers[item];
            }
            moves = match mover {
                Player::Min => select_unpredictable(no_smaller.is_empty(), moves, others),
                Player::Max => select_unpredictable(moves.contains(v), moves - no_smaller, moves),
            };
        }
        moves.iter()
    }

    #[inline(always)]
    fn fingerprint(&self, left: Set<W>, shaper: &mut Shaper<W>) -> Option<Fingerprint> {
        Some(self.shape(left, shaper) + self.rules)
    }

    #[inline(always)]
    fn size(&self, left: Set<W>) -> usize {
        left.len()
    }
}

impl<const W: usize> Sums for Covering<W> {
    #[inline(always)]
    fn components(&self, left: Set<W>) -> impl Iterator<Item = Set<W>> {
        left.components(&self.near)
    }

    /// The Continuation Principle (Kinnersley, West and Zamani, "Extremal problems for game
    /// domination number", Lemma 2.1, for the ordinary game).
    fn is_no_harder(&self, easier: Set<W>, harder: Set<W>) -> bool {
        easier.is_subset(harder)
    }

    #[inline(always)]
    fn most_moves(&self, left: Set<W>) -> u32 {
        left.len() as u32
    }

    /// Theorem 4.6 of Kinnersley, West and Zamani, on partially dominated forests.
    fn passing_never_helps(&self) -> bool {
        self.is_ordinary && self.is_forest
    }

    #[inline(always)]
    fn harder_halves(&self, part: Set<W>) -> Option<[Set<W>; 2]> {
        self.halves(part)
    }

    #[inline(always)]
    fn easier_sum(&self, part: Set<W>) -> Option<Set<W>> {
        self.loosened(part)
    }

    fn is_tree_like(&self) -> bool {
        self.is_forest
    }

    #[inline(always)]
    fn estimate(&self, part: Set<W>) -> u32 {
        self.weigh(part, ITEM_HUNDREDTHS) + u32::from(part.len() > 1) * COMPONENT_HUNDREDTHS
    }

    #[inline(always)]
    fn remoteness(&self, v: usize) -> u32 {
        self.remoteness.get_or_init(|| remoteness(&self.open))[v]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tests::graphs;
    use crate::graph::structure::is_isolate_free;
    use crate::search::Referee;

    #[test]
    fn the_theorems_hold_in_every_position() {
        let mut referee = Referee::default();
        let selections = [
            "graphs n=1..6",
            "connected n=7,8 max_degree=3",
            "trees n=7..9",
            "cycle n=9,10",
            "gnp n=9 p=0.3 samples=20",
        ];
        for (i, graph) in graphs(&selections).enumerate() {
            let all = Set::<1>::below(graph.order());
            // Not every position with a predominated vertex can arise from the start.
            for left in [all, all.without(i % graph.order())] {
                let mut games = vec![
                    Covering::ordinary(&graph, left),
                    Covering::of_edges(&graph, |v| left.contains(v)),
                ];
                if is_isolate_free(&graph) {
                    games.push(Covering::total(&graph, left));
                    games.push(Covering::z(&graph, left));
                    games.push(Covering::l(&graph, left, Set::EMPTY));
                }
                for game in games {
                    let outcome = referee.check_sums(&game);
                    assert!(outcome.is_ok(), "{outcome:?} in {graph:?}");
                }
            }
        }
        assert!(referee.repeated_shapes > 10_000 && referee.skipped_moves > 10_000);
        assert!(referee.cuts > 10_000);
    }

    #[test]
    fn the_referee_finds_where_a_pass_helps() {
        let cycle = crate::families::graph("cycle n=6").unwrap();
        let mut game = Covering::<1>::ordinary(&cycle, Set::below(6));
        game.is_forest = true;
        let error = Referee::default().check_sums(&game).unwrap_err();
        assert!(error.to_string().contains("a pass helps"), "{error}");
    }
}
