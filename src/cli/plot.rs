use super::Status;
use super::draw::Picture;
use crate::experiment::spec::{Condition, Figure, FigureKind};
use crate::expr::Expr;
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

In titles and labels, an expression between dollar signs is typeset: '$gamma_g$ of trees'.")]
pub struct Args {
    /// The CSV file [default: standard input]
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The expression across
    #[arg(long, short, value_name = "EXPR", allow_hyphen_values = true)]
    x: String,
    /// An expression up: a column, an aggregate for each x, or a formula in x; may be repeated
    #[arg(long, short, value_name = "EXPR", allow_hyphen_values = true)]
    y: Vec<String>,
    /// The kind of plot [default: a histogram without --y, lines if each x has one y, otherwise a scatter]
    #[arg(long)]
    kind: Option<FigureKind>,
    /// A series for each value of this
    #[arg(long, value_name = "EXPR")]
    by: Option<String>,
    /// What colours a heat map [default: the number of rows]
    #[arg(long, value_name = "EXPR")]
    value: Option<String>,
    /// Only the rows that meet this condition
    #[arg(long = "where", value_name = "EXPR")]
    given: Option<String>,
    /// The title
    #[arg(long, default_value = "", hide_default_value = true)]
    title: String,
    /// The legend's name for each --y in turn; may be repeated
    #[arg(long)]
    label: Vec<String>,
    /// The label across
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The label up
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// A logarithmic scale across
    #[arg(long)]
    log_x: bool,
    /// A logarithmic scale up
    #[arg(long)]
    log_y: bool,
    /// The width, in a journal's columns: 1 or 2
    #[arg(long, value_name = "N")]
    columns: Option<u8>,
    #[command(flatten)]
    picture: Picture,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        self.picture.check(std::slice::from_ref(&self.file))?;
        let (table, figure) = CsvTable::read(&self.file, |columns| {
            let parse = |text: &String| Expr::parse_over(text, columns, registry);
            Ok(Figure {
                x: Some(parse(&self.x)?),
                y: self.y.iter().map(parse).collect::<Result<_>>()?,
                by: self.by.as_ref().map(parse).transpose()?,
                value: self.value.as_ref().map(parse).transpose()?,
                given: self.given.as_ref().map(parse).transpose()?.map(Condition),
                kind: self.kind,
                title: self.title.clone(),
                labels: self.label.clone(),
                x_label: self.x_label.clone(),
                y_label: self.y_label.clone(),
                log_x: self.log_x,
                log_y: self.log_y,
                columns: self.columns,
                ..Figure::default()
            })
        })?;
        self.picture.write(&plot(&figure, &table)?)
    }
}
