//! The changes after which a stored value can no longer be trusted.

use super::{Setup, SetupKind};
use crate::search::Method;

/// A change that can alter values. A run that is resumed computes those values again.
///
/// A revision's number is its place in its list, from 1, so a list only ever grows at its end.
#[derive(Clone, Copy)]
pub struct Revision {
    /// The values that it can alter. The others stay valid.
    pub reach: Reach,
    /// Why they must be computed again, in words for the user.
    pub reason: &'static str,
}

/// The values that a [`Revision`] can alter.
#[derive(Clone, Copy)]
pub enum Reach {
    /// All of them.
    Everywhere,
    /// Those found by one of these solvers.
    Solvers(&'static [Method]),
    /// Those from a starting position of this kind.
    From(SetupKind),
}

impl Reach {
    pub(crate) fn covers(self, method: Method, setup: &Setup) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Solvers(methods) => methods.contains(&method),
            Self::From(kind) => setup.has(kind),
        }
    }
}
