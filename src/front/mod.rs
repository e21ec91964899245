//! What the command line and the Python package share: from a user's options to the library's
//! requests, and from its answers to words.

pub mod check;
pub mod draw;
pub mod limits;
pub mod play;
pub mod plot;
pub mod runs;
