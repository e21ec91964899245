//! The registry of the `graphgames` command.

mod standard;
mod structure;

use crate::families::FAMILIES;
use crate::registry::Registry;
use crate::{games, papers};
use std::sync::LazyLock;

pub(crate) static BUILTIN: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::empty();
    for family in FAMILIES {
        registry.add_family(family);
    }
    structure::register(&mut registry);
    standard::register(&mut registry);
    games::register(&mut registry);
    papers::register(&mut registry);
    registry
});

impl Registry {
    /// All the invariants, games and families that come with the library.
    pub fn builtin() -> Self {
        BUILTIN.clone()
    }
}

impl Default for Registry {
    /// The same as [`Registry::builtin`].
    fn default() -> Self {
        Self::builtin()
    }
}
