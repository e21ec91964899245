//! Figures, drawings, tables and the HTML report.

pub mod chart;
pub mod drawing;
mod html;
mod outcome;
mod rich;
mod scene;
pub mod tables;

pub use outcome::{Outcome, provenance, write_overview};
pub use rich::Rich;
pub use scene::{ImageFormat, Scene};
