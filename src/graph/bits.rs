//! Bit instructions that not every processor has, chosen at run time so that one binary is fast everywhere.

/// Runs `body` with the processor's bit instructions if it has them. Only code inlined into `body`
/// gains, hence the `#[inline(always)]` on hot paths.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn with_fast_bits<T, F: FnOnce() -> T>(body: F) -> T {
    body()
}

/// The bits of `word` under `mask`, moved together at the low end.
#[inline(always)]
pub(super) fn extract(word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if has_bmi2() {
        // SAFETY: the processor has the instruction.
        return unsafe { std::arch::x86_64::_pext_u64(word, mask) };
    }
    portable_extract(word, mask)
}

/// The low bits of `word`, spread out under `mask`.
#[inline(always)]
pub(super) fn deposit(word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if has_bmi2() {
        // SAFETY: the processor has the instruction.
        return unsafe { std::arch::x86_64::_pdep_u64(word, mask) };
    }
    portable_deposit(word, mask)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn has_bmi2() -> bool {
    is_x86_feature_detected!("bmi2")
}

/// Each set bit of `mask` by itself, lowest first.
fn single_bits(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest & rest.wrapping_neg())
}

#[cfg_attr(target_arch = "x86_64", cold)]
fn portable_extract(word: u64, mask: u64) -> u64 {
    single_bits(word & mask).map(|bit| 1 << (mask & (bit - 1)).count_ones()).sum()
}

#[cfg_attr(target_arch = "x86_64", cold)]
fn portable_deposit(word: u64, mask: u64) -> u64 {
    single_bits(mask).enumerate().map(|(i, bit)| bit * (word >> i & 1)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_versions_match() {
        assert_eq!(
            (portable_extract(0b1001_0110, 0b1111_0010), portable_deposit(0b10011, 0b1111_0010)),
            (0b10011, 0b1001_0010)
        );
        let words = || (0..40u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15)).chain([u64::MAX]);
        for (word, mask) in words().flat_map(|word| words().map(move |mask| (word, mask))) {
            assert_eq!(
                (portable_extract(word, mask), portable_deposit(word, mask)),
                (extract(word, mask), deposit(word, mask))
            );
        }
    }
}
