use super::asking::{Asking, report_skipped};
use super::{Status, print, say};
use crate::experiment::questions::Tabulation;
use crate::expr::Expr;
use crate::registry::Registry;
use crate::report::TableFormat;
use crate::text;
use anyhow::Result;
use std::path::PathBuf;

/// Lay out a value by rows and columns, as text, CSV, Markdown, LaTeX or an OEIS b-file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames table gamma_g --rows param.rows --cols param.cols --graphs 'grid rows=1..5 cols=1..5' --out grids.tex
  graphgames table 'count()' --rows n --cols nimber --graphs 'trees n=2..12'
  graphgames table 'max(gamma_g)' --rows n --cols min_degree --graphs 'connected n=2..8'
  graphgames table nimber --rows n --graphs 'path n=0..100' --to b-file")]
pub struct Args {
    /// What each entry shows: an expression, or an aggregate over the entry's graphs
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    value: String,
    /// A row for each value of this
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    rows: String,
    /// A column for each value of this [default: one column]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    cols: Option<String>,
    /// The file to write: .txt, .csv, .md or .tex [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The kind of table [default: by the name of --out, or text]
    #[arg(long, value_name = "KIND")]
    to: Option<TableFormat>,
    #[command(flatten)]
    asking: Asking,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let registry = &self.asking.input.names(registry);
        let format = match (self.to, &self.out) {
            (Some(format), _) => format,
            (None, Some(path)) => TableFormat::of(path)?,
            (None, None) => TableFormat::Text,
        };
        if let Some(path) = &self.out {
            text::spare_inputs(path, &self.asking.input.paths())?;
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty());
            anyhow::ensure!(
                folder.is_none_or(|folder| folder.is_dir()),
                "cannot write {}: its folder does not exist",
                path.display()
            );
        }
        let question = Tabulation {
            value: Expr::parse(&self.value, registry)?,
            rows: Expr::parse(&self.rows, registry)?,
            columns: Expr::parse(self.cols.as_deref().unwrap_or("0"), registry)?,
        };
        let table = self.asking.ask("table", &question, registry)?;
        let contents = format.encode(&table)?;
        match &self.out {
            Some(path) => text::write(path, contents)?,
            None => print(contents)?,
        }
        report_skipped(table.skipped);
        if table.undecided > 0 {
            say("some entries are undecided");
        }
        Ok(Status::of([].iter(), table.undecided))
    }
}
