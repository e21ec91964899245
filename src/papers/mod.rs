//! What only the checks of the three papers need: their strategies, couplings, lemmas and notation.
//!
//! Each paper registers its invariants and audits, and its experiments use them by name.

pub mod bujtas;
#[cfg(feature = "cli")]
pub(crate) mod experiments;
mod kinnersley_pralat;
pub mod kobayashi;
#[cfg(feature = "report")]
pub(crate) mod notation;

use crate::registry::Registry;

pub(crate) fn register(registry: &mut Registry) {
    kobayashi::register(registry);
    bujtas::register(registry);
    kinnersley_pralat::register(registry);
}
