//! Fitting formulas and bounds to exact numbers. Nothing here knows of graphs.
//!
//! [`sequence::fit`] finds a linear plus periodic [`Pattern`](pattern::Pattern) in a sequence.
//! [`hull::bounds`] finds the tight [`Linear`](linear::Linear) bounds on a set of points. Both kinds
//! of formula write themselves in the language of expressions.

pub mod hull;
pub mod linear;
pub mod pattern;
pub mod sequence;

/// An exact number.
pub type Fraction = num_rational::BigRational;
