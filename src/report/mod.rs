//! Figures, drawings, tables and the HTML report.
//!
//! [`plot`] charts some [`Observations`], which come from a run or a CSV file, and a [`Drawing`]
//! shows a graph or a position. Both give a [`Scene`], whose text is [`Rich`] and which can be saved
//! in any [`ImageFormat`]. An [`Outcome`] writes all the tables and figures of a run into its folder.

pub(crate) mod chart;
pub(crate) mod drawing;
mod html;
mod outcome;
mod rich;
mod scene;
pub(crate) mod tables;
mod two_way;

pub use chart::{CsvTable, Observations, RunTable, plot};
pub use drawing::{Dot, Drawing, gallery};
pub use outcome::{Outcome, provenance, write_overview};
pub use rich::Rich;
pub use scene::{ImageFormat, Scene};
pub use two_way::TableFormat;
