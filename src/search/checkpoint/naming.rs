//! The name of a search, which must differ from that of any search whose entries mean something else.
//!
//! It is a 128-bit hash of two descriptions, which are made independently.
//!
//! - **What was asked.** The archive gives the graph and the build. Callers open *scopes*, whose
//!   labels say what is computed and on which derived graph. Within a scope, a search is known by
//!   the methods and outcomes of those before it. One outside every scope is never recorded.
//! - **What it does.** The search is run afresh for a few positions, and all the moves and entries
//!   that it meets are hashed. This tells searches apart even if a caller is not deterministic, as
//!   one that takes components in the order of a hash map.

use super::Keeper;
use crate::limits::Limit;
use crate::search::{Method, Solver};
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

/// How many positions of a search are run to name it.
pub(in crate::search) const SAMPLE_POSITIONS: u64 = 256;

/// All the bytes that values feed to a hasher. Gathering them is cheaper than hashing them.
#[derive(Clone, Default)]
struct Spelling(Vec<u8>);

impl Hasher for Spelling {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}

/// Where a solver is in the work on one graph.
#[derive(Default)]
pub(in crate::search) struct Trail {
    /// The labels of the open scopes.
    labels: Spelling,
    /// A hash of the searches so far in the innermost one.
    history: u128,
}

/// What to go back to when a scope ends.
#[must_use]
#[derive(Default)]
pub(crate) struct Outer {
    length: usize,
    history: u128,
}

impl Trail {
    pub fn is_in_scope(&self) -> bool {
        !self.labels.0.is_empty()
    }

    /// Notes that a search has ended.
    pub fn pass(&mut self, method: Method, has_proofs: bool, outcome: Result<u32, Limit>) {
        let outcome = match outcome {
            Ok(value) => u64::from(value) << 8,
            Err(limit) => limit as u64 + 1,
        };
        let step = outcome << 8 | (method as u64) << 1 | u64::from(has_proofs);
        self.history = xxh3_128_with_seed(&self.history.to_le_bytes(), step);
    }
}

impl Keeper {
    /// The name of the search that is running, given all else that is known `about` it.
    pub fn name(&mut self, about: impl Hash) -> u128 {
        let mut spelling = self.trail.labels.clone();
        (self.recorder().identity(), self.trail.history, about).hash(&mut spelling);
        xxh3_128(&spelling.0)
    }
}

impl Solver {
    /// Opens a scope, which lasts until [`Self::leave`]. With the labels of the scopes around it,
    /// `label` must determine what is computed.
    pub(crate) fn enter(&mut self, label: impl Hash) -> Outer {
        let Some(keeper) = &mut self.keeper else {
            return Outer::default();
        };
        let trail = &mut keeper.trail;
        let length = trail.labels.0.len();
        label.hash(&mut trail.labels);
        Outer {
            length,
            history: std::mem::take(&mut trail.history),
        }
    }

    pub(crate) fn leave(&mut self, outer: Outer) {
        if let Some(keeper) = &mut self.keeper {
            keeper.trail.labels.0.truncate(outer.length);
            keeper.trail.history = outer.history;
        }
    }
}
