//! The ordinary game on forests, where a finer value than the length adds over components.
//!
//! The finished game has the *number* 0, and a position's number is the sum of its components'.
//! If in a component Staller can leave at most the number `a` and Dominator at least `b`, its number
//! is the fraction strictly between `a` and `b + 2` whose denominator is the least power of 2.
//!
//! **A position of number `x` lasts `floor(x)` moves if Dominator starts, and `ceil(x)` if Staller does.**
//! `docs/solvers.md` has the proof, which needs that in a forest Staller's start is never the shorter.
//!
//! So the smaller components of a position are evaluated outright, and only the largest is compared
//! with a threshold, as in Conway's theory. With `g` the [`grain`] of `y`:
//!
//! - its number is at least `y` just if `b + 2 > y`, and `y` is whole or the number exceeds `y - g`;
//! - its number is at most `y` just if `a < y`, and `y` is whole or the number is below `y + g`.

use super::dyadic::{Dyadic, ONE, Range, grain};
use super::fast::{Covering, Scratch};
use crate::games::search::length::LengthGame;
use crate::games::search::{Key, Probe, Stop, shape};
use crate::games::{Player, Solver, Window};
use crate::graph::{Set, with_fast_bits};
use crate::limits::Limit;

/// The tag of numbers in the tables, after those of the two players.
const TAG: u64 = 2;

/// The length clamped to `window`, or `None` if some number has too large a denominator.
pub(super) fn length<const W: usize>(
    rules: &Covering<W>,
    left: Set<W>,
    mover: Player,
    window: Window,
    solver: &mut Solver,
) -> Result<Option<u32>, Limit> {
    let uses_shapes = solver.uses_symmetry();
    let found = solver.search(|probe| {
        Search { rules, probe, scratch: rules.scratch(), uses_shapes, options: Vec::new() }
            .length(left, mover, window)
    });
    match found {
        Err(Limit::TooLarge) => Ok(None),
        other => other.map(Some),
    }
}

struct Search<'a, const W: usize> {
    rules: &'a Covering<W>,
    probe: Probe<'a, W>,
    scratch: Scratch<W>,
    uses_shapes: bool,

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
        let mut guess = (rest / ONE) as u32 + 4 * largest.len() as u32 / 9;
        while window.clamp(lower) < window.clamp(upper) {
            guess = guess.clamp(window.clamp(lower), window.clamp(upper) - 1);
            let is_within = match mover {
                Player::Min => !self.compare(largest, mover, Dyadic::from(guess + 1) * ONE - rest)?,
                Player::Max => self.compare(largest, mover, Dyadic::from(guess) * ONE - rest)?,
            };
            (lower, upper) = if is_within { (lower, guess) } else { (guess + 1, upper) };
            self.probe.budget().prove(lower, Some(upper));
        }
        Ok(window.clamp(lower))
    }

    #[inline(always)]
    fn split(&mut self, left: Set<W>) -> Result<Sum<W>, Stop> {
        let mut sum = Sum { largest: Set::EMPTY, rest: 0 };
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
                let number = if range.low == range.high { range.low } else { self.walk_to_number(part)? };
                let exact = Range { low: number, high: number }.pack(part.len());
                self.probe.positions.put(&Key::new(part.0, TAG), exact, 1 << part.len().min(30));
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
        let key = if self.uses_shapes {
            Some(Key::new(shape::words(self.rules.shape(&part, &mut self.scratch)), TAG))
        } else {
            None
        };
        (Range::unpack(key.and_then(|key| self.probe.shapes.get(&key)), part.len()), key)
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
            size @ ..=1 => Range { low: size as Dyadic * ONE, high: size as Dyadic * ONE },
            size => Range::unpack(self.probe.positions.get(&Key::new(part.0, TAG)), size),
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
                        let simpler = if refuter == Player::Min { y - grain(y) } else { y + grain(y) };
                        let holds = !(grain(y) < ONE && self.compare(part, refuter.other(), simpler)?)
                            && !self.is_refuted(part, refuter, y)?;
                        range = range.and(self.recall(part));
                        match (refuter, holds) {
                            (Player::Min, true) => range.low = y,
                            (Player::Min, false) => range.high = range.high.min(y - 1),
                            (Player::Max, true) => range.high = y,
                            (Player::Max, false) => range.low = range.low.max(y + 1),
                        }
                        shape_key.inspect(|key| {
                            self.probe.shapes.put(key, range.pack(part.len()), self.probe.searched - before)
                        });
                        holds
                    }
                };
                self.probe.positions.put(
                    &Key::new(part.0, TAG),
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
        let (goal, sign) = if refuter == Player::Min { (y - 2 * ONE, 1) } else { (y, -1) };

        let mut is_refuted = false;
        for v in self.rules.sensible(part, refuter) {
            let option = self.split(self.rules.after(part, v))?;
            let range = self.recall(option.largest);
            match answer(range, refuter.other(), goal - option.rest) {
                Some(true) => {
                    is_refuted = true;
                    break;
                }
                Some(false) => {}
                None => {
                    // A vertex is worth about 0.45. Among equals, a smaller component is cheaper to settle.
                    let size = option.largest.len() as Dyadic * ONE;
                    let estimate = option.rest + (size * 9 / 20).clamp(range.low, range.high);
                    self.options.push((sign * estimate + size / 10, option));
                }
            }
        }

        if !is_refuted {
            self.options[first..].sort_unstable_by_key(|option| option.0);
            let hash = |search: &Self, i: usize| Key::new(search.options[i].1.largest.0, TAG).hash;
            let test = |search: &mut Self, i: usize| {
                search.compare(search.options[i].1.largest, refuter.other(), goal - search.options[i].1.rest)
            };
            is_refuted = self.probe.crowd().find(self, first..self.options.len(), hash, test)?.is_some();
        }
        self.options.truncate(first);
        Ok(is_refuted)
    }
}
