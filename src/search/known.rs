//! Nimbers: the mex, and partial knowledge of one.

use super::cache::Knowledge;

/// A set of nimbers, kept to find the least that is missing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mex {
    /// Those below 64, as bits.
    small: u64,
    large: Vec<u32>,
}

impl Mex {
    #[inline(always)]
    pub fn of_bits(small: u64) -> Self {
        Self {
            small,
            large: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, nimber: u32) {
        match nimber {
            ..u64::BITS => self.small |= 1 << nimber,
            _ => self.large.push(nimber),
        }
    }

    #[inline(always)]
    pub fn least_missing(&self) -> u32 {
        let mut least = self.small.trailing_ones();
        while self.large.contains(&least) {
            least += 1;
        }
        least
    }
}

/// The least number that is not among the `nimbers`.
#[inline(always)]
pub(crate) fn mex(nimbers: impl IntoIterator<Item = u32>) -> u32 {
    let mut seen = Mex::default();
    for nimber in nimbers {
        seen.insert(nimber);
    }
    seen.least_missing()
}

/// What a search for nimbers is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ask {
    /// Whether the nimber is this, which is below [`Known::SEPARATE`].
    Is(u32),
    Exact,
}

/// Either the nimber, or a set of values that it is not. Bit 30 stands for all values from 30 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Known(u32);

impl Known {
    const EXACT: u32 = 1 << 31;
    const ALL: u32 = Self::EXACT - 1;
    /// Values from this on are not told apart, so they must be found exactly.
    pub const SEPARATE: u32 = 30;

    #[inline(always)]
    pub fn exactly(nimber: u32) -> Self {
        Self(Self::EXACT | nimber)
    }

    #[inline(always)]
    pub fn nimber(self) -> Option<u32> {
        self.0.checked_sub(Self::EXACT)
    }

    /// Whether the nimber is `k`, if that is known.
    #[inline(always)]
    pub fn is(self, k: u32) -> Option<bool> {
        match self.nimber() {
            Some(nimber) => Some(nimber == k),
            None => (self.0 >> k.min(Self::SEPARATE) & 1 == 1).then_some(false),
        }
    }

    #[inline(always)]
    pub fn answers(self, ask: Ask) -> bool {
        match ask {
            Ask::Is(k) => self.is(k).is_some(),
            Ask::Exact => self.nimber().is_some(),
        }
    }

    /// The nimber is none of the `values`, which are bits.
    #[inline(always)]
    pub fn excluding(self, values: u64) -> Self {
        self.and(Self(values as u32 & (Self::ALL >> 1)))
    }

    /// Adds whether some option has the nimber `j`, which is below [`Self::SEPARATE`]. If one has,
    /// the position's nimber is not `j`. If none has, it is at most `j`.
    #[inline(always)]
    pub fn given_option(self, j: u32, exists: bool) -> Self {
        debug_assert!(j < Self::SEPARATE);
        match exists {
            true => self.excluding(1 << j),
            false => self.and(Self(!1 << j & Self::ALL)),
        }
    }
}

impl Knowledge for Known {
    const NOTHING: Self = Self(0);

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        debug_assert!(self.nimber().is_none_or(|k| other.is(k) != Some(false)));
        debug_assert!(other.nimber().is_none_or(|k| self.is(k) != Some(false)));
        let excluded = self.0 | other.0;
        if excluded >= Self::EXACT {
            return Self(self.0.max(other.0));
        }
        let is_small = excluded >> Self::SEPARATE == 1;
        if is_small && excluded.count_ones() == Self::SEPARATE {
            Self::exactly(excluded.trailing_ones())
        } else {
            Self(excluded)
        }
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn unpack(entry: u32) -> Self {
        Self(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mex_goes_past_one_word() {
        assert_eq!(mex([1, 2]), 0);
        assert_eq!(mex([0, 1, 3, 64]), 2);
        assert_eq!(mex((0..70).rev().chain([71])), 70);
    }

    #[test]
    fn knowledge_of_the_options_never_denies_the_mex_and_in_the_end_names_it() {
        for nimber in 0..40 {
            let mut known = Known::NOTHING;
            for j in (0..Known::SEPARATE).rev() {
                known = known.given_option(j, j < nimber || j == nimber + 2);
                assert_ne!(known.is(nimber), Some(false));
            }
            assert_eq!(known.nimber(), (nimber < Known::SEPARATE).then_some(nimber));
        }
    }
}
