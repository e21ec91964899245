//! The rows that a plot is drawn from.

use crate::experiment::expr::{Expr, Leaf, Scope};
use crate::experiment::number::{Gap, Number, Value};
use crate::experiment::spec::Figure;
use crate::experiment::{Census, Group, Plan};
use crate::families::parse_rational;
use crate::games::Window;
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, Read};
use std::path::Path;

/// Rows on which expressions can be evaluated.
pub trait Table {
    /// The number of rows.
    fn rows(&self) -> usize;

    /// How many graphs a row stands for.
    fn weight(&self, row: usize) -> u64;

    /// The value of `expr` on a row.
    fn value(&self, row: usize, expr: &Expr) -> Value;

    /// The text in a row's `column`, if that column holds text.
    fn text(&self, row: usize, column: &str) -> Option<&str>;
}

/// The groups of a census that a figure is about.
pub struct RunTable<'a> {
    plan: &'a Plan,
    groups: Vec<&'a Group>,
}

impl<'a> RunTable<'a> {
    /// The groups of the parts that `figure` is on.
    pub fn new(plan: &'a Plan, census: &'a Census, figure: &Figure) -> Self {
        Self {
            plan,
            groups: census
                .groups
                .iter()
                .filter(|group| plan.parts[group.part].is_among(&figure.on))
                .collect(),
        }
    }
}

impl Table for RunTable<'_> {
    fn rows(&self) -> usize {
        self.groups.len()
    }

    fn weight(&self, row: usize) -> u64 {
        self.groups[row].cell.count
    }

    fn value(&self, row: usize, expr: &Expr) -> Value {
        self.groups[row].evaluate(expr, self.plan, self.plan.spec.solver)
    }

    fn text(&self, row: usize, column: &str) -> Option<&str> {
        (column == "graphs").then(|| self.plan.parts[self.groups[row].part].name.as_str())
    }
}

/// The columns of a CSV file that a figure uses, with equal rows counted together.
pub struct CsvTable {
    columns: Vec<String>,
    rows: Vec<(Vec<Field>, u64)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Field {
    Value(Value),
    Text(String),
}

fn field(cell: &str) -> Field {
    let float = || {
        cell.parse()
            .ok()
            .and_then(|value| Number::around([value]).ok())
    };
    match cell
        .parse::<i64>()
        .map(Number::from)
        .ok()
        .or_else(|| parse_rational(cell).ok().map(Number::from))
        .or_else(float)
    {
        Some(number) => Field::Value(Ok(number)),
        None if ["", "NA", "NaN", "nan"].contains(&cell) => Field::Value(Err(Gap::Undefined)),
        None => Field::Text(cell.into()),
    }
}

impl CsvTable {
    /// Reads the file at `path`, or standard input if that is `-`. `describe` gives the figure once the columns are known.
    pub fn read(
        path: &Path,
        describe: impl FnOnce(&[String]) -> Result<Figure>,
    ) -> Result<(Self, Figure)> {
        let (name, mut input) = crate::text::open(path)?;
        let mut first_line = String::new();
        input
            .read_line(&mut first_line)
            .with_context(|| name.clone())?;
        let separator = [b',', b';', b'\t']
            .into_iter()
            .find(|mark| first_line.as_bytes().contains(mark))
            .unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .flexible(true)
            .trim(csv::Trim::Headers)
            .from_reader(first_line.as_bytes().chain(input));
        let header: Vec<String> = reader
            .headers()
            .with_context(|| name.clone())?
            .iter()
            .map(String::from)
            .collect();
        let figure = describe(&header).with_context(|| name.clone())?;
        let mut columns: Vec<String> = figure
            .expressions()
            .flat_map(|expr| expr.leaves(|_| false))
            .map(|leaf| leaf.name.clone())
            .collect();
        columns.sort();
        columns.dedup();
        let find = |column: &String| match header.iter().filter(|other| *other == column).count() {
            0 => bail!(
                "{name}: {}",
                crate::names::unknown("column", column, &header)
            ),
            1 => Ok(header.iter().position(|other| other == column).unwrap_or(0)),
            _ => bail!("{name}: two columns are called `{column}`"),
        };
        let places = columns.iter().map(find).collect::<Result<Vec<_>>>()?;
        let status = header.iter().position(|column| column == "status");
        // Only the column that names the series may hold text.
        let series = figure.by.as_ref().map(Expr::to_string);
        let (mut rows, mut index, mut record) = (
            Vec::<(Vec<Field>, u64)>::new(),
            foldhash::HashMap::default(),
            csv::StringRecord::new(),
        );
        while reader
            .read_record(&mut record)
            .with_context(|| name.clone())?
        {
            if record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let place = || {
                format!(
                    "{name}, line {}",
                    record.position().map_or(0, csv::Position::line)
                )
            };
            ensure!(
                record.len() == header.len(),
                "{}: {} cells, and the header has {}",
                place(),
                record.len(),
                header.len()
            );
            ensure!(
                status.is_none_or(|at| !record[at].is_empty()),
                "{}: a row without a status is not a result",
                place()
            );
            let row: Vec<Field> = places.iter().map(|&at| field(record[at].trim())).collect();
            let is_stray = |(field, column): &(&Field, &String)| {
                matches!(field, Field::Text(_)) && Some(*column) != series.as_ref()
            };
            if let Some((Field::Text(text), column)) = row.iter().zip(&columns).find(is_stray) {
                bail!("{}: `{text}` in column `{column}` is not a number", place());
            }
            let at = *index.entry(row.clone()).or_insert(rows.len());
            rows.extend((at == rows.len()).then_some((row, 0)));
            rows[at].1 += 1;
        }
        rows.retain(|(row, _)| {
            row.is_empty()
                || row
                    .iter()
                    .any(|field| *field != Field::Value(Err(Gap::Undefined)))
        });
        Ok((Self { columns, rows }, figure))
    }

    fn field(&self, row: usize, column: &str) -> Option<&Field> {
        Some(&self.rows[row].0[self.columns.iter().position(|other| other == column)?])
    }
}

impl Scope for (&CsvTable, usize) {
    fn leaf(&mut self, leaf: &Leaf, _: Window) -> Value {
        if let Some(Field::Value(value)) = self.0.field(self.1, &leaf.name) {
            value.clone()
        } else {
            Err(Gap::Undefined)
        }
    }
}

impl Table for CsvTable {
    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn weight(&self, row: usize) -> u64 {
        self.rows[row].1
    }

    fn value(&self, row: usize, expr: &Expr) -> Value {
        expr.evaluate(&mut (self, row))
    }

    fn text(&self, row: usize, column: &str) -> Option<&str> {
        if let Some(Field::Text(text)) = self.field(row, column) {
            Some(text)
        } else {
            None
        }
    }
}
