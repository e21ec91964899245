//! The fast solver, which asks "is the nimber of this component `k`?" where that is cheaper than
//! finding it (Lemoine and Viennot, "Nimbers are inevitable").

use crate::games::search::shape::{self, Payoff, Shaper};
use crate::games::search::{Key, Probe, Stop};
use crate::games::{Solver, Window};
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::Limit;

pub(super) fn nimber(graph: &Graph, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
    let symmetry = solver.uses_symmetry();
    by_width!(graph.order(), W => {
        let closed = graph.closed_sets::<W>();
        solver.search(|probe| {
            let payoff = symmetry.then(|| Payoff::new(8));
            let mut search = Search { closed: &closed, probe, stack: Vec::new(), shaper: Shaper::new(), payoff };
            let mut nimber = 0;
            while nimber < window.high && !search.sum_is(Set::below(closed.len()), nimber)? {
                nimber += 1;
                search.probe.budget().prove(nimber, None);
            }
            Ok(window.clamp(nimber))
        })
    })
}

/// What is known of a nimber: itself, or the set of values below 31 that it is not.
#[derive(Clone, Copy, Default)]
struct Known(u32);

impl Known {
    const EXACT: u32 = 1 << 31;

    #[inline(always)]
    fn exactly(nimber: u32) -> Self {
        Self(Self::EXACT | nimber)
    }

    #[inline(always)]
    fn nimber(self) -> Option<u32> {
        self.0.checked_sub(Self::EXACT)
    }

    #[inline(always)]
    fn is(self, k: u32) -> Option<bool> {
        match self.nimber() {
            Some(nimber) => Some(nimber == k),
            None => (self.0.unbounded_shr(k) & 1 == 1).then_some(false),
        }
    }

    #[inline(always)]
    fn excluding(self, k: u32) -> Self {
        self.and(Self(1u32.unbounded_shl(k) & !Self::EXACT))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(if (self.0 | other.0) < Self::EXACT { self.0 | other.0 } else { self.0.max(other.0) })
    }
}

struct Search<'a, const W: usize> {
    closed: &'a [Set<W>],
    probe: Probe<'a, W>,
    stack: Vec<Set<W>>,
    shaper: Shaper<W>,
    payoff: Option<Payoff>,
}

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    fn recall(&self, part: Set<W>) -> Known {
        if part.len() <= 2 {
            return Known::exactly(part.len().min(1) as u32);
        }
        Known(self.probe.positions.get(&Key::new(part.0, false)).unwrap_or(0))
    }

    #[inline(always)]
    fn sum_is(&mut self, set: Set<W>, mut k: u32) -> Result<bool, Stop> {
        let mut largest = Set::EMPTY;
        for mut part in set.components(self.closed) {
            if part.len() > largest.len() {
                std::mem::swap(&mut part, &mut largest);
            }
            let mut known = self.recall(part);
            let mut guess = 0;
            k ^= loop {
                if let Some(nimber) = known.nimber() {
                    break nimber;
                }
                known = self.learn(part, guess, known)?;
                guess += 1;
            };
        }
        let known = self.recall(largest);
        Ok(self.learn(largest, k, known)?.nimber() == Some(k))
    }

    /// Adds to `known` whether the nimber of the connected set `part` is `k`.
    #[inline(always)]
    fn learn(&mut self, part: Set<W>, k: u32, known: Known) -> Result<Known, Stop> {
        if known.is(k).is_some() { Ok(known) } else { self.search(part, k, known) }
    }

    fn search(&mut self, part: Set<W>, k: u32, mut known: Known) -> Result<Known, Stop> {
        with_fast_bits(
            #[inline(always)]
            || {
                let (size, before) = (part.len(), self.probe.searched);
                let mut shape_key = None;
                if self.payoff.as_mut().is_some_and(|payoff| payoff.pays(size)) {
                    let describe = |v: usize| (self.closed[v].without(v) & part, 0);
                    let key = Key::new(
                        shape::words(self.shaper.fingerprint(self.closed.len(), part, describe)),
                        false,
                    );
                    known = known.and(Known(self.probe.shapes.get(&key).unwrap_or(0)));
                    shape_key = Some(key);
                }
                if known.is(k).is_none() {
                    known = self.search_moves(part, k, known)?;
                }
                let work = self.probe.searched - before;
                self.probe.positions.put(&Key::new(part.0, false), known.0, work);
                if let (Some(key), Some(payoff)) = (shape_key, &mut self.payoff) {
                    self.probe.shapes.put(&key, known.0, work);
                    payoff.record(size, work);
                }
                Ok(known)
            },
        )
    }

    #[inline(always)]
    fn search_moves(&mut self, part: Set<W>, k: u32, mut known: Known) -> Result<Known, Stop> {
        self.probe.tick()?;
        let first = self.stack.len();
        for v in part {
            self.stack.push(part - self.closed[v]);
        }
        self.stack[first..].sort_unstable_by_key(|rest| rest.len());
        for j in 0..=k {
            if known.is(j).is_some() {
                continue;
            }
            let hash = |search: &Self, i: usize| Key::new(search.stack[i].0, false).hash;
            let test = |search: &mut Self, i: usize| search.sum_is(search.stack[i], j);
            if self.probe.crowd().find(self, first..first + part.len(), hash, test)?.is_none() {
                known = Known::exactly(j);
                break;
            }
            known = known.excluding(j);
        }
        self.stack.truncate(first);
        Ok(known)
    }
}
