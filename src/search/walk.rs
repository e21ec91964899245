//! Bounds on a value, and the walk from yes-or-no questions to the value itself.

use super::cache::Knowledge;
use super::worker::Stop;

/// The length of a game that is never finished.
pub const INFINITE: u32 = u32::MAX;

/// The values that a caller needs told apart. A solver returns the true value clamped to the
/// window, and a narrow window is cheaper: `12..=13` only decides whether the value exceeds 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    /// Returned for all values up to it.
    pub low: u32,
    /// Returned for all values from it on. At least `low`.
    pub high: u32,
}

impl Window {
    /// Asks for the exact value.
    pub const ALL: Self = Self {
        low: 0,
        high: INFINITE,
    };

    /// The nearest value in the window.
    pub fn clamp(self, value: u32) -> u32 {
        value.clamp(self.low, self.high)
    }
}

/// A value lies in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The value is at least this.
    pub lower: u32,
    /// The value is at most this.
    pub upper: u32,
}

impl Bounds {
    /// Says nothing.
    pub const UNKNOWN: Self = Self::at_least(0);

    /// What stands for [`INFINITE`] in half a table entry. Only lengths below it are stored well.
    pub(crate) const STORED_INFINITE: u32 = u16::MAX as u32;

    /// Only a lower bound.
    pub const fn at_least(lower: u32) -> Self {
        Self {
            lower,
            upper: INFINITE,
        }
    }

    /// Only an upper bound.
    pub const fn at_most(upper: u32) -> Self {
        Self { lower: 0, upper }
    }

    /// The value itself.
    pub const fn exactly(value: u32) -> Self {
        Self {
            lower: value,
            upper: value,
        }
    }

    /// Whether the value is at most `target`, if the bounds tell.
    #[inline(always)]
    pub fn within(self, target: u32) -> Option<bool> {
        let is_within = self.upper <= target;
        (is_within || self.lower > target).then_some(is_within)
    }

    /// The bounds on a value that is greater by `cost`.
    #[inline(always)]
    pub(super) fn plus(self, cost: u32) -> Self {
        Self {
            lower: self.lower.saturating_add(cost),
            upper: self.upper.saturating_add(cost),
        }
    }
}

impl Knowledge for Bounds {
    const NOTHING: Self = Self::UNKNOWN;

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let lower = self.lower.max(other.lower);
        let upper = self.upper.min(other.upper);
        debug_assert!(lower <= upper, "{self:?} contradicts {other:?}");
        Self { lower, upper }
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        let lower = match self.lower {
            INFINITE => Self::STORED_INFINITE,
            finite => finite.min(Self::STORED_INFINITE - 1),
        };
        lower << 16 | self.upper.min(Self::STORED_INFINITE)
    }

    #[inline(always)]
    fn unpack(entry: u32) -> Self {
        let widen = |half| match half {
            Self::STORED_INFINITE => INFINITE,
            finite => finite,
        };
        Self {
            lower: widen(entry >> 16),
            upper: widen(entry & Self::STORED_INFINITE),
        }
    }
}

/// The value clamped to `window`. `test(target)` gives bounds that decide whether it is at most
/// `target`, and `report` hears what is proved so far.
///
/// Questions far from the value are cheap and the two beside it are unavoidable, so this walks to
/// it from a `guess`.
pub(crate) fn walk(
    window: Window,
    mut guess: u32,
    test: &mut dyn FnMut(u32) -> Result<Bounds, Stop>,
    report: &dyn Fn(Bounds),
) -> Result<u32, Stop> {
    let mut known = Bounds::UNKNOWN;
    loop {
        let lower = window.clamp(known.lower);
        let upper = window.clamp(known.upper);
        if lower == upper {
            return Ok(lower);
        }
        guess = guess.clamp(lower, upper - 1);
        known = known.and(test(guess)?);
        debug_assert!(known.within(guess).is_some());
        report(known);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_only_ever_widens() {
        let marks = [0, 1, 65_533, 65_534, 65_535, 65_536, INFINITE - 1, INFINITE];
        for (i, &lower) in marks.iter().enumerate() {
            for &upper in &marks[i..] {
                let bounds = Bounds { lower, upper };
                let back = Bounds::unpack(bounds.pack());
                assert_eq!(back.and(bounds), bounds);
                assert!(upper >= Bounds::STORED_INFINITE || back == bounds);
                assert_eq!(back.lower == INFINITE, lower == INFINITE);
            }
        }
    }
}
