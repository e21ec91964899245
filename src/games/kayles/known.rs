//! Partial knowledge of a nimber.

/// Either the nimber, or a set of values that it is not. Bit 30 stands for all values from 30 on.
#[derive(Clone, Copy, Default)]
pub(super) struct Known(pub u32);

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

    /// The nimber is none of the `values`, which are bits.
    #[inline(always)]
    pub fn excluding(self, values: u64) -> Self {
        self.and(Self(values as u32 & Self::ALL >> 1))
    }

    /// The nimber is at most `k`, which is below [`Self::SEPARATE`].
    #[inline(always)]
    pub fn at_most(self, k: u32) -> Self {
        self.and(Self(!1 << k & Self::ALL))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        match self.0 | other.0 {
            Self::EXACT.. => Self(self.0.max(other.0)),
            excluded
                if excluded >> Self::SEPARATE == 1 && excluded.count_ones() == Self::SEPARATE =>
            {
                Self::exactly(excluded.trailing_ones())
            }
            excluded => Self(excluded),
        }
    }
}
