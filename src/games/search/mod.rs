//! What the solvers of all the games share.

pub(crate) mod length;
pub(crate) mod memo;
mod probe;
pub(crate) mod shape;
mod table;

pub(crate) use probe::{Probe, Stop};
pub(crate) use table::{Key, Table};
