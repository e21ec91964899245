//! Bit instructions that not every processor has, chosen at run time so that one binary is fast everywhere.

/// Runs `body` with the processor's bit instructions if it has them. Only code inlined into `body`
/// gains, hence the `#[inline(always)]` on hot paths.
///
/// A debug build does without the second copy of every search, which would double its build time.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))
)]
pub(crate) fn with_fast_bits<T, F: FnOnce() -> T>(body: F) -> T {
    body()
}

pub(crate) use pext::Pext;

#[cfg(target_arch = "x86_64")]
mod pext {
    use std::arch::x86_64::{__cpuid, _pdep_u64, _pext_u64};
    use std::sync::LazyLock;

    /// AMD's processor families before Zen 3.
    const EMULATING_FAMILIES: std::ops::Range<u32> = 0x15..0x19;

    /// Proof that the processor has the instructions PEXT and PDEP.
    #[derive(Clone, Copy)]
    pub(crate) struct Pext(());

    impl Pext {
        pub fn if_present() -> Option<Self> {
            is_x86_feature_detected!("bmi2").then_some(Self(()))
        }

        /// As [`Self::if_present`], unless the processor emulates them a bit at a time.
        #[inline(always)]
        pub fn if_fast() -> Option<Self> {
            static FAST: LazyLock<Option<Pext>> = LazyLock::new(|| {
                // Only AMD and its licensee Hygon have such family numbers beside BMI2.
                let signature = __cpuid(1).eax;
                let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
                Pext::if_present().filter(|_| !EMULATING_FAMILIES.contains(&family))
            });
            *FAST
        }

        /// The bits of `word` under `mask`, moved together at the low end.
        #[inline(always)]
        pub fn extract(self, word: u64, mask: u64) -> u64 {
            // SAFETY: `self` exists, so the processor has the instruction.
            unsafe { _pext_u64(word, mask) }
        }

        /// The low bits of `word`, spread out under `mask`.
        #[inline(always)]
        pub fn deposit(self, word: u64, mask: u64) -> u64 {
            // SAFETY: as above.
            unsafe { _pdep_u64(word, mask) }
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod pext {
    /// Has no values: only x86-64 has these instructions.
    #[derive(Clone, Copy)]
    pub(crate) enum Pext {}

    impl Pext {
        #[cfg(test)]
        pub fn if_present() -> Option<Self> {
            None
        }

        pub fn if_fast() -> Option<Self> {
            None
        }

        pub fn extract(self, _: u64, _: u64) -> u64 {
            match self {}
        }

        pub fn deposit(self, _: u64, _: u64) -> u64 {
            match self {}
        }
    }
}
