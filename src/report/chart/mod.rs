//! Plots of a run's census or of a CSV file.

mod axis;
mod cells;
mod csv_table;
mod data;
mod legend;
mod omissions;
mod period;
mod render;
mod series;
mod table;

pub use csv_table::CsvTable;
pub use table::{Observations, RunTable};

use super::Scene;
use crate::experiment::spec::Figure;
use anyhow::Result;

/// Draws `figure` from the rows of `table`.
///
/// # Errors
/// If the figure is faulty, or does not fit the rows.
pub fn plot(figure: &Figure, table: &dyn Observations) -> Result<Scene> {
    figure.check()?;
    render::render(&data::Chart::new(figure, table))
}
