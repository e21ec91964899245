//! Fractions whose denominators are powers of 2, and what a table can hold about one.

use super::cache::Knowledge;

/// A fraction, in units of `1 / ONE`.
pub(crate) type Dyadic = i64;

pub(crate) const ONE: Dyadic = 1 << 19;

/// The finest step between numbers. The units below it are kept for strict bounds.
pub(crate) const FINEST: Dyadic = 4;

#[inline(always)]
pub(crate) fn whole(number: u32) -> Dyadic {
    Dyadic::from(number) * ONE
}

/// The distance from `x` to the next fractions with smaller denominators, or 1 for an integer.
#[inline(always)]
pub(crate) fn grain(x: Dyadic) -> Dyadic {
    1 << (x | ONE).trailing_zeros()
}

/// A fraction lies in `low..=high`. A strict bound is one unit further in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: Dyadic,
    pub high: Dyadic,
}

impl Interval {
    /// The largest whole number that an entry holds exactly.
    pub const LARGEST_EXACT: u32 = Self::EXACT / ONE as u32 - 1;
    /// Marks an entry that is the fraction itself. Any other has a scale and then two codes.
    const EXACT: u32 = 1 << 31;
    /// The bits of a bound's code: a multiple of the spacing, and a bit for lying past it.
    const CODE_BITS: u32 = 14;

    #[inline(always)]
    pub fn exactly(number: Dyadic) -> Self {
        Self {
            low: number,
            high: number,
        }
    }

    #[inline(always)]
    pub fn at_least(low: Dyadic) -> Self {
        Self {
            low,
            ..Self::NOTHING
        }
    }

    #[inline(always)]
    pub fn at_most(high: Dyadic) -> Self {
        Self {
            high,
            ..Self::NOTHING
        }
    }

    #[inline(always)]
    pub fn number(self) -> Option<Dyadic> {
        (self.low == self.high).then_some(self.low)
    }

    /// The logarithm of the spacing at which codes reach all fractions below `4^(scale + 1)`.
    #[inline(always)]
    fn spacing(scale: u32) -> u32 {
        ONE.ilog2() + 2 * (scale + 1) - (Self::CODE_BITS - 1)
    }
}

impl Knowledge for Interval {
    const NOTHING: Self = Self {
        low: 0,
        high: (ONE << 16) - 1,
    };

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let low = self.low.max(other.low);
        let high = self.high.min(other.high);
        debug_assert!(low <= high, "{self:?} contradicts {other:?}");
        Self { low, high }
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        if self.low == self.high && self.low < Self::EXACT.into() {
            return Self::EXACT | self.low as u32;
        }
        let scale = ((self.high / ONE) | 1).ilog2() / 2;
        let spacing = Self::spacing(scale);
        let code = |bound: Dyadic| {
            let is_between = bound.trailing_zeros() < spacing;
            2 * (bound >> spacing) as u32 + u32::from(is_between)
        };
        (scale << Self::CODE_BITS | code(self.low)) << Self::CODE_BITS | code(self.high)
    }

    #[inline(always)]
    fn unpack(entry: u32) -> Self {
        if let Some(number) = entry.checked_sub(Self::EXACT) {
            return Self::exactly(number.into());
        }
        let spacing = Self::spacing(entry >> (2 * Self::CODE_BITS));
        let mask = (1 << Self::CODE_BITS) - 1;
        let low = Dyadic::from(entry >> Self::CODE_BITS & mask);
        let high = Dyadic::from(entry & mask);
        // An odd code stands for the open stretch between two multiples of the spacing.
        Self {
            low: ((low / 2) << spacing) + low % 2,
            high: (((high + 1) / 2) << spacing) - high % 2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_only_ever_widens_and_keeps_coarse_bounds() {
        for most in [1, 3, 4, 7, 8, 60, 4096, 65_535] {
            let top = whole(most);
            let marks = [0, 1, 77, ONE / 4, ONE / 2 + 1, top - 1, top, top + ONE - 1];
            for (i, &low) in marks.iter().enumerate() {
                for &high in &marks[i..] {
                    let interval = Interval { low, high };
                    assert_eq!(Interval::unpack(interval.pack()).and(interval), interval);
                }
            }
            let coarse = Interval {
                low: 1,
                high: top - 1,
            };
            assert!(most > 4096 || Interval::unpack(coarse.pack()) == coarse);
        }
    }
}
