//! The ordinary game on sparse graphs, where a finer value than the length adds over components.
//!
//! The finished game has the *number* 0, and a position's number is the sum of its components'.
//! If in a component Staller can leave at most the number `a` and Dominator at least `b`, its number
//! is the fraction strictly between `a` and `b + 2` whose denominator is the least power of 2.
//! Of several integers it is the one that the *passer* prefers, a player who may skip turns.
//!
//! **A position of number `x` lasts `floor(x)` moves if Dominator starts, and `ceil(x)` if Staller does.**
//! `docs/solvers.md` has the proof. In a forest a pass never helps, so this is the true length.
//! Elsewhere the two choices of passer bound it, and they nearly always agree.
//!
//! So the smaller components of a position are evaluated outright, and only the largest is compared
//! with a threshold, as in Conway's theory. With `g` the [`grain`] of `y`:
//!
//! - its number is at least `y` just if `b + 2 > y`, and the number exceeds `y - g`;
//! - its number is at most `y` just if `a < y`, and the number is below `y + g`.
//!
//! For a whole `y` the second condition is dropped, unless the player who would refute may pass.

use super::dyadic::{Dyadic, ONE, Range, grain};
use super::fast::{Covering, Scratch};
use crate::games::search::length::LengthGame;
use crate::games::search::shape::Payoff;
use crate::games::search::{Key, Probe, Stop};
use crate::games::{Player, Solver, Window};
use crate::graph::{Set, with_fast_bits};
use crate::limits::Limit;

/// What a vertex adds to an estimate, by the most that a move which dominates it gains: `1/sqrt(gain)`.
/// This and the other weights were fitted on grids and random graphs, and only order the moves.
const SHARES: [Dyadic; 5] = [ONE, ONE * 71 / 100, ONE * 58 / 100, ONE / 2, ONE * 45 / 100];
/// An estimate is seldom off by more than this.
const MARGIN: Dyadic = ONE * 3 / 10;

/// The length clamped to `window`, or `None` if a pass matters or some denominator is too large.
pub(super) fn length<const W: usize>(
    rules: &Covering<W>,
    left: Set<W>,
    is_forest: bool,
    mover: Player,
    window: Window,
    solver: &mut Solver,
) -> Result<Option<u32>, Limit> {
    let uses_shapes = solver.uses_symmetry();
    let mut with_passer = |passer, window| {
        solver.search(|probe| {
            let (scratch, payoff) = (
                rules.scratch(),
                uses_shapes.then(|| Payoff::new(if is_forest { 0 } else { 20 })),
            );
            // Tags 0 and 1 are those of the plain search. A forest has the same number with either passer.
            let tag = 2 + u64::from(passer == Some(Player::Max));
            Search {
                rules,
                passer,
                tag,
                probe,
                scratch,
                payoff,
                options: Vec::new(),
            }
            .length(left, mover, window)
        })
    };
    let found = with_passer((!is_forest).then_some(Player::Min), window).and_then(|low| {
        let is_exact = is_forest
            || low == window.high
            || with_passer(Some(Player::Max), Window { low, high: low + 1 })? == low;
        Ok(is_exact.then_some(low))
    });
    if found == Err(Limit::TooLarge) {
        Ok(None)
    } else {
        found
    }
}

struct Search<'a, const W: usize> {
    rules: &'a Covering<W>,
    passer: Option<Player>,
    tag: u64,
    probe: Probe<'a, W>,
    scratch: Scratch<W>,
    payoff: Option<Payoff>,

    /// The open options of every position on the current line, each with its place in the order.
    options: Vec<(Dyadic, Sum<W>)>,
}

/// A position as its largest component and the number of the rest.
#[derive(Clone, Copy)]
struct Sum<const W: usize> {
    largest: Set<W>,
    rest: Dyadic,
}

/// Whether a number in `range` is at least `y` (for Dominator to refute) or at most `y` (for Staller), if that is known.
#[inline(always)]
fn answer(range: Range, refuter: Player, y: Dyadic) -> Option<bool> {
    match refuter {
        Player::Min => (range.low >= y || range.high < y).then_some(range.low >= y),
        Player::Max => (range.high <= y || range.low > y).then_some(range.high <= y),
    }
}

impl<const W: usize> Search<'_, W> {
    fn length(&mut self, left: Set<W>, mover: Player, window: Window) -> Result<u32, Stop> {
        let Sum { largest, rest } = self.split(left)?;
        let (mut lower, mut upper) = (self.rules.packing(left), left.len() as u32);
        // Before any move the estimate is about 1 too high.
        let mut guess = (((rest + self.estimate(largest)) / ONE) as u32).saturating_sub(1);
        while window.clamp(lower) < window.clamp(upper) {
            guess = guess.clamp(window.clamp(lower), window.clamp(upper) - 1);
            let is_within = match mover {
                Player::Min => {
                    !self.compare(largest, mover, Dyadic::from(guess + 1) * ONE - rest)?
                }
                Player::Max => self.compare(largest, mover, Dyadic::from(guess) * ONE - rest)?,
            };
            (lower, upper) = if is_within {
                (lower, guess)
            } else {
                (guess + 1, upper)
            };
            let is_fair_to = |side| self.passer != Some(side);
            self.probe.budget().prove(
                if is_fair_to(Player::Max) {
                    lower
                } else {
                    window.low
                },
                is_fair_to(Player::Min).then_some(upper),
            );
        }
        Ok(window.clamp(lower))
    }

    #[inline(always)]
    fn key(&self, part: Set<W>) -> Key<W> {
        Key::new(part.0, self.tag)
    }

    /// A guess at the number of a component.
    #[inline(always)]
    fn estimate(&self, part: Set<W>) -> Dyadic {
        self.rules.weigh(part, SHARES) + if part.len() > 1 { ONE / 3 } else { 0 }
    }

    #[inline(always)]
    fn split(&mut self, left: Set<W>) -> Result<Sum<W>, Stop> {
        let mut sum = Sum {
            largest: Set::EMPTY,
            rest: 0,
        };
        for mut part in left.components(&self.rules.near) {
            if part.len() > sum.largest.len() {
                std::mem::swap(&mut part, &mut sum.largest);
            }
            sum.rest += match self.recall(part) {
                Range { low, high } if low == high => low,
                _ => self.number(part)?,
            };
        }
        Ok(sum)
    }

    fn number(&mut self, part: Set<W>) -> Result<Dyadic, Stop> {
        with_fast_bits(
            #[inline(always)]
            || {
                let (range, shape_key) = self.recall_shape(part);
                let number = if range.low == range.high {
                    range.low
                } else {
                    self.walk_to_number(part)?
                };
                let exact = Range {
                    low: number,
                    high: number,
                }
                .pack(part.len());
                self.probe
                    .positions
                    .put(&self.key(part), exact, 1 << part.len().min(30));
                shape_key
                    .filter(|_| range.low < range.high)
                    .inspect(|key| self.probe.shapes.put(key, exact, u64::MAX));
                Ok(number)
            },
        )
    }

    /// What is known of components of this shape, and where.
    #[inline(always)]
    fn recall_shape(&mut self, part: Set<W>) -> (Range, Option<Key<2>>) {
        let key = if self
            .payoff
            .as_mut()
            .is_some_and(|payoff| payoff.pays(part.len()))
        {
            Some(Key::new(
                self.rules.shape(&part, &mut self.scratch).words(),
                self.tag,
            ))
        } else {
            None
        };
        (
            Range::unpack(key.and_then(|key| self.probe.shapes.get(&key)), part.len()),
            key,
        )
    }

    /// Reaches the number of a component through ever finer fractions.
    fn walk_to_number(&mut self, part: Set<W>) -> Result<Dyadic, Stop> {
        let mut y = Dyadic::from(self.rules.packing(part)) * ONE;
        while self.compare(part, Player::Min, y + ONE)? {
            y += ONE;
        }
        // The number is in `y..y + step`. The finest steps are kept for strict bounds.
        let mut step = ONE;
        while !self.compare(part, Player::Max, y)? {
            loop {
                step /= 2;
                if step < 4 {
                    return Err(Stop::Limit(Limit::TooLarge));
                } else if self.compare(part, Player::Min, y + step)? {
                    break;
                }
            }
            y += step;
        }

        Ok(y)
    }

    #[inline(always)]
    fn recall(&self, part: Set<W>) -> Range {
        match part.len() {
            size @ ..=1 => Range {
                low: size as Dyadic * ONE,
                high: size as Dyadic * ONE,
            },
            size => Range::unpack(self.probe.positions.get(&self.key(part)), size),
        }
    }

    /// Whether the number of a component is at least `y`, if Dominator is the `refuter`, or at most `y`.
    fn compare(&mut self, part: Set<W>, refuter: Player, y: Dyadic) -> Result<bool, Stop> {
        with_fast_bits(
            #[inline(always)]
            || {
                let (range, before) = (self.recall(part), self.probe.searched);
                if let Some(answer) = answer(range, refuter, y) {
                    return Ok(answer);
                }
                let (by_shape, shape_key) = self.recall_shape(part);
                let mut range = range.and(by_shape);
                let holds = match answer(range, refuter, y) {
                    Some(holds) => holds,
                    None => {
                        self.probe.tick()?;
                        let simpler = if refuter == Player::Min {
                            y - grain(y)
                        } else {
                            y + grain(y)
                        };
                        let is_bounded = grain(y) < ONE || self.passer == Some(refuter);
                        let holds = !(self.is_refuted(part, refuter, y)?
                            || is_bounded && self.compare(part, refuter.other(), simpler)?);
                        range = range.and(self.recall(part));
                        match (refuter, holds) {
                            (Player::Min, true) => range.low = y,
                            (Player::Min, false) => range.high = range.high.min(y - 1),
                            (Player::Max, true) => range.high = y,
                            (Player::Max, false) => range.low = range.low.max(y + 1),
                        }
                        shape_key.inspect(|key| {
                            self.probe.shapes.put(
                                key,
                                range.pack(part.len()),
                                self.probe.searched - before,
                            )
                        });
                        holds
                    }
                };
                if let (Some(_), Some(payoff)) = (shape_key, &mut self.payoff) {
                    payoff.record(part.len(), self.probe.searched - before);
                }
                self.probe.positions.put(
                    &self.key(part),
                    range.pack(part.len()),
                    self.probe.searched - before,
                );
                Ok(holds)
            },
        )
    }

    /// Whether Dominator can leave at most `y - 2`, or Staller at least `y`.
    #[inline(always)]
    fn is_refuted(&mut self, part: Set<W>, refuter: Player, y: Dyadic) -> Result<bool, Stop> {
        let first = self.options.len();
        let (goal, sign) = if refuter == Player::Min {
            (y - 2 * ONE, 1)
        } else {
            (y, -1)
        };

        for v in self.rules.sensible(part, refuter) {
            let option = self.split(self.rules.after(part, v))?;
            self.probe.positions.prefetch(&self.key(option.largest));
            self.options.push((0, option));
        }
        let (mut end, mut is_refuted) = (first, false);
        for i in first..self.options.len() {
            let option = self.options[i].1;
            match answer(
                self.recall(option.largest),
                refuter.other(),
                goal - option.rest,
            ) {
                Some(true) => {
                    is_refuted = true;
                    break;
                }
                Some(false) => {}
                None => (self.options[end].1, end) = (option, end + 1),
            }
        }
        self.options.truncate(end);
        if !is_refuted {
            for i in first..end {
                let Sum { largest, rest } = self.options[i].1;
                // Of the moves that look safe, the one that leaves least is the cheapest to prove.
                let slack = sign * (goal - rest - self.estimate(largest));
                self.options[i].0 =
                    largest.len() as Dyadic * ONE / 2 - slack + 4 * (MARGIN - slack).max(0);
            }
            self.options[first..].sort_unstable_by_key(|option| option.0);
            let hash = |search: &Self, i: usize| search.key(search.options[i].1.largest).hash;
            let test = |search: &mut Self, i: usize| {
                search.compare(
                    search.options[i].1.largest,
                    refuter.other(),
                    goal - search.options[i].1.rest,
                )
            };
            is_refuted = self
                .probe
                .crowd()
                .find(self, first..self.options.len(), hash, test)?
                .is_some();
        }
        self.options.truncate(first);
        Ok(is_refuted)
    }
}
