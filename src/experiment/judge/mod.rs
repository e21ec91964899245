//! What follows from a census: verdicts on claims, and summaries.

pub mod claims;
pub mod summary;
pub mod tabulation;
pub mod verified;
mod witness;
