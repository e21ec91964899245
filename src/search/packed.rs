//! Positions as machine words, which the tables store whole.

use crate::graph::Set;
use std::fmt::Debug;
use std::hash::Hash;

/// A position that can be written as words. Vertex sets, `bool` and unsigned integers can, and so
/// can tuples and arrays of these.
pub trait Packed: Copy + Debug + Eq + Hash + Send + Sync {
    /// How many words it takes: at most 128.
    const WORDS: usize;

    /// Fills the first [`Self::WORDS`] of `words`. Unequal positions must fill them differently.
    fn pack(&self, words: &mut [u64]);
}

/// Evaluates `$body` with the constant `$k` set to a number of words that holds a `$position`.
macro_rules! by_words {
    ($position:ty, $k:ident => $body:expr) => {
        by_words!($position, $k => $body, among 1, 2, 4, 5, 8, 16, 64, 128)
    };
    ($position:ty, $k:ident => $body:expr, among $($words:literal),+) => {
        $(if const { <$position as $crate::search::Packed>::WORDS <= $words } {
            const $k: usize = $words;
            $body
        } else)+ {
            Err($crate::limits::Limit::TooLarge)
        }
    };
}
pub(crate) use by_words;

/// The position's words, followed by zeros.
#[inline(always)]
pub(crate) fn words<const K: usize>(position: &impl Packed) -> [u64; K] {
    let mut words = [0; K];
    position.pack(&mut words);
    words
}

impl<const W: usize> Packed for Set<W> {
    const WORDS: usize = W;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        words[..W].copy_from_slice(&self.0);
    }
}

macro_rules! one_word {
    ($($number:ty),+) => {$(
        impl Packed for $number {
            const WORDS: usize = 1;

            #[inline(always)]
            fn pack(&self, words: &mut [u64]) {
                words[0] = *self as u64;
            }
        }
    )+};
}
one_word!(bool, u8, u16, u32, u64, usize);

macro_rules! tuple {
    ($($part:ident $index:tt),+) => {
        impl<$($part: Packed),+> Packed for ($($part,)+) {
            const WORDS: usize = 0 $(+ $part::WORDS)+;

            #[inline(always)]
            fn pack(&self, words: &mut [u64]) {
                let mut end = 0;
                $(
                    end += $part::WORDS;
                    self.$index.pack(&mut words[end - $part::WORDS..end]);
                )+
            }
        }
    };
}
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);

impl<P: Packed, const N: usize> Packed for [P; N] {
    const WORDS: usize = N * P::WORDS;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        for (i, part) in self.iter().enumerate() {
            part.pack(&mut words[i * P::WORDS..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_lie_side_by_side() {
        let position = (Set::<2>::single(64), true, [7u8, 9]);
        assert_eq!(words::<8>(&position), [0, 1, 1, 7, 9, 0, 0, 0]);
    }
}
