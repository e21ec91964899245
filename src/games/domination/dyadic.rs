//! Fractions whose denominators are powers of 2, and what a table can hold about one.

/// A fraction, in units of `1 / ONE`.
pub(super) type Dyadic = i64;

pub(super) const ONE: Dyadic = 1 << 19;

/// The distance from `x` to the next fractions with smaller denominators, or 1 for an integer.
#[inline(always)]
pub(super) fn grain(x: Dyadic) -> Dyadic {
    1 << (x | ONE).trailing_zeros()
}

/// A fraction lies in `low..=high`. A strict bound is one unit further in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub low: Dyadic,
    pub high: Dyadic,
}

impl Range {
    const EXACT: u32 = 1 << 31;
    const FIELD: u32 = 15;

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    /// The spacing at which two bounds on a value of at most `most` fit in one entry, each with a
    /// bit for being strict.
    #[inline(always)]
    fn spacing(most: usize) -> u32 {
        ONE.ilog2() + (most | 1).ilog2() + 2 - Self::FIELD
    }

    /// An entry that says no more than this does about a value between 0 and `most`.
    #[inline(always)]
    pub fn pack(self, most: usize) -> u32 {
        if self.low == self.high && self.low < Self::EXACT.into() {
            return Self::EXACT | self.low as u32;
        }
        let code = |bound: Dyadic| {
            (2 * (bound >> Self::spacing(most))
                + Dyadic::from(bound.trailing_zeros() < Self::spacing(most))) as u32
        };
        code(self.low) << Self::FIELD | code(self.high)
    }

    #[inline(always)]
    pub fn unpack(entry: Option<u32>, most: usize) -> Self {
        match entry {
            None => Self {
                low: 0,
                high: most as Dyadic * ONE,
            },
            Some(exact @ Self::EXACT..) => Self {
                low: (exact - Self::EXACT).into(),
                high: (exact - Self::EXACT).into(),
            },
            Some(entry) => {
                // An odd code stands for the open stretch between two marks.
                let [low, high] =
                    [entry >> Self::FIELD, entry & ((1 << Self::FIELD) - 1)].map(Dyadic::from);
                Self {
                    low: ((low / 2) << Self::spacing(most)) + low % 2,
                    high: (((high + 1) / 2) << Self::spacing(most)) - high % 2,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_only_ever_widens_and_keeps_coarse_bounds() {
        for most in [1, 7, 8, 60, 4096] {
            let marks = [
                0,
                1,
                77,
                ONE / 4,
                ONE / 2 + 1,
                most as Dyadic * ONE - 1,
                most as Dyadic * ONE,
            ];
            for range in marks
                .iter()
                .flat_map(|&low| marks.map(|high| Range { low, high }))
                .filter(|range| range.low <= range.high)
            {
                let back = Range::unpack(Some(range.pack(most)), most);
                assert_eq!(back.and(range), range, "{most}");
            }
            let coarse = Range {
                low: 1,
                high: most as Dyadic * ONE - 1,
            };
            assert_eq!(Range::unpack(Some(coarse.pack(most)), most), coarse);
        }
    }
}
