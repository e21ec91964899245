//! A plot of some columns, as a user describes it.

use crate::experiment::spec::{Condition, Figure, FigureKind};
use crate::expr::Expr;
use crate::registry::Registry;
use anyhow::Result;
use std::num::NonZeroUsize;

#[derive(clap::Args, serde::Deserialize)]
pub struct Plot {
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
    /// Mark the periods of this length, from where the first --y starts to repeat
    #[arg(long, value_name = "N")]
    period: Option<NonZeroUsize>,
}

impl Plot {
    /// The figure of a table with these `columns`.
    pub fn figure(&self, columns: &[String], registry: &Registry) -> Result<Figure> {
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
            period: self.period,
            ..Figure::default()
        })
    }
}
