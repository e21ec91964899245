//! Longest dominating sequences.
//!
//! A sequence that is legal for some targets is legal for more. So a move is no better than one that
//! gains a part of what it gains. One target fewer costs at most the one move that gained it, so a
//! move that gains a single target is always best.

use super::as_set;
use crate::graph::memo::Memo;
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// Positions with fewer targets are solved sooner than they are stored.
const LEAST_STORED: usize = 8;

pub(super) fn longest(graph: &Graph, targets: &[bool], budget: &Budget) -> Result<usize, Limit> {
    by_width!(graph.order(), W => recurse(graph.order(), || {
        let closed = graph.closed_sets::<W>();
        let left = without_twins(as_set(graph, targets), &closed);
        let mut search = Search {
            rivals: closed.iter().map(|set| set.union_of(&closed)).collect(),
            closed,
            known: Memo::new(budget),
            meter: budget.meter(),
        };
        search.longest(left, 0)
    }))
}

/// Targets with the same closed neighbourhood are always gained together, so one stands for all.
fn without_twins<const W: usize>(targets: Set<W>, closed: &[Set<W>]) -> Set<W> {
    let is_first = |&v: &usize| {
        let mut earlier = (closed[v] & targets & Set::below(v)).iter();
        earlier.all(|u| closed[u] != closed[v])
    };
    targets.iter().filter(is_first).collect()
}

#[derive(Clone, Copy)]
enum Length {
    Exactly(u16),
    AtMost(u16),
}

struct Search<'a, const W: usize> {
    closed: Vec<Set<W>>,
    /// For each vertex, those that one move can dominate together with it.
    rivals: Vec<Set<W>>,
    known: Memo<'a, Set<W>, Length>,
    meter: Meter<'a>,
}

impl<const W: usize> Search<'_, W> {
    /// The length of a longest sequence for the targets `left`, or `floor` if that is larger.
    fn longest(&mut self, left: Set<W>, floor: usize) -> Result<usize, Limit> {
        with_fast_bits(
            #[inline(always)]
            || {
                self.meter.spend(W * W)?;
                let rest = self.after_single_gains(left);
                let moves = left.len() - rest.len();
                Ok(moves + self.recall_or_branch(rest, floor.saturating_sub(moves))?)
            },
        )
    }

    #[inline(always)]
    fn after_single_gains(&self, mut left: Set<W>) -> Set<W> {
        loop {
            let (once, twice) = left.once_and_twice(&self.closed);
            if once == twice {
                return left;
            }
            left -= (once - twice).union_of(&self.closed);
        }
    }

    /// As [`Self::longest`], if no move gains a single target.
    #[inline(always)]
    fn recall_or_branch(&mut self, left: Set<W>, floor: usize) -> Result<usize, Limit> {
        if left.len() <= floor + 1 {
            return Ok(floor);
        }
        match self.known.get(&left) {
            Some(Length::Exactly(length)) => return Ok(floor.max(length.into())),
            Some(Length::AtMost(length)) if usize::from(length) <= floor => return Ok(floor),
            _ => {}
        }
        let length = self.branch(left, floor)?;
        if left.len() >= LEAST_STORED {
            let known = match length > floor {
                true => Length::Exactly(length as u16),
                false => Length::AtMost(length as u16),
            };
            self.known.insert(left, known);
        }
        Ok(length)
    }

    #[inline(always)]
    fn branch(&mut self, left: Set<W>, mut floor: usize) -> Result<usize, Limit> {
        let part = left.components(&self.rivals).next().unwrap_or(left);
        if part != left {
            let small = std::cmp::min_by_key(part, left - part, |set| set.len());
            let first = self.longest(small, 0)?;
            return Ok(first + self.longest(left - small, floor.saturating_sub(first))?);
        }
        // Each later move needs a target of its own.
        let may_beat = |gain: Set<W>, floor: usize| left.len() - gain.len() >= floor;
        let movers = left.union_of(&self.closed).iter();
        let mut moves: Set<W> = movers
            .filter(|&v| may_beat(self.closed[v] & left, floor))
            .collect();
        while let Some(v) = moves.iter().min_by_key(|&v| (self.closed[v] & left).len())
            && let gain = self.closed[v] & left
            && may_beat(gain, floor)
        {
            floor = 1 + self.longest(left - gain, floor.saturating_sub(1))?;
            let gaining_all_that = gain.iter().fold(moves, |common, u| common & self.closed[u]);
            moves -= gaining_all_that;
        }
        Ok(floor)
    }
}
