//! Figures, drawings, tables and the HTML report.
//!
//! [`plot`] charts some [`Observations`], which come from a run or a CSV file, and a [`Drawing`]
//! shows a graph or a position. Both give a [`Scene`], whose text is [`Rich`] and which can be saved
//! in any [`ImageFormat`]. An [`Outcome`] writes all the tables and figures of a run into its folder.
//! Its report and `claims.tex` give one `account` of the claims, in the order of a paper's [`Outline`].

mod account;
pub(crate) mod chart;
pub(crate) mod drawing;
mod html;
mod latex;
mod outcome;
mod rich;
mod scene;
mod sequence;
pub(crate) mod tables;
mod two_way;
mod witness;

pub use account::Outline;
pub use chart::{CsvTable, Observations, RunTable, plot};
pub use drawing::{Dot, Drawing, gallery};
pub use outcome::{Outcome, provenance, write_overview};
pub use rich::{Flaw, Rich};
pub use scene::{ImageFormat, Scene};
pub use two_way::TableFormat;
