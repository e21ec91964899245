use super::Status;
use super::draw::Picture;
use crate::front::plot::Plot;
use crate::registry::Registry;
use crate::report::chart::{CsvTable, plot};
use anyhow::Result;
use std::path::PathBuf;

/// Plot the columns of a CSV file, without solving anything
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames solve n,gamma_g --graphs 'trees n=2..14' > trees.csv
  graphgames plot trees.csv --x n --y 'max(gamma_g)' --y 'mean(gamma_g)' --y 3n/5 --out extremes.pdf
  graphgames plot trees.csv --x gamma_g --where 'n == 14' --log-y --out histogram.png

In titles and labels, an expression or LaTeX between dollar signs is typeset:
  --title '$gamma_g$ of trees' --y-label '$\\gamma_g(P_m \\square P_n)$'")]
pub struct Args {
    /// The CSV file, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    picture: Picture,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        self.picture.check(std::slice::from_ref(&self.file))?;
        let describe = |columns: &[String]| self.plot.figure(columns, registry);
        let (table, figure) = CsvTable::read(&self.file, describe)?;
        self.picture.write(&plot(&figure, &table)?)
    }
}
