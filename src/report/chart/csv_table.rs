//! A CSV file as the rows of a plot.

use super::Observations;
use crate::experiment::plan::Reading;
use crate::experiment::spec::Figure;
use crate::expr::{Expr, Leaf, Op, Scope};
use crate::families::parse_rational;
use crate::limits::Limit;
use crate::names::unknown;
use crate::number::{BLANK_CELLS, Gap, Number, Value};
use crate::search::Window;
use crate::sheet::{Brackets, HEAD_LINES, Lines, Row, Splitter, declared_separator, has_content};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;

/// The columns of `summary.csv` that are about the decided graphs alone.
const STATISTICS: [&str; 5] = ["min", "max", "mean", "mean_low", "mean_high"];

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

/// A cell's contents. An empty one has no value, for the reason `gap`.
fn field(cell: &str, gap: Gap) -> Field {
    match Number::in_cell(cell) {
        Some(number) => Field::Value(Ok(number)),
        None if BLANK_CELLS.contains(&cell) => Field::Value(Err(gap)),
        None => Field::Text(cell.into()),
    }
}

/// Where a file keeps what a figure needs.
struct Layout {
    header: Row,
    /// The columns that the figure uses, and their places.
    columns: Vec<(String, usize)>,
    /// The column that names the series, which alone may hold text.
    series: Option<String>,
    status: Option<usize>,
    /// The column that says how many graphs a row stands for.
    count: Option<usize>,
    /// The column of `summary.csv` that counts the undecided graphs.
    undecided: Option<usize>,
}

/// The column called `name`: as spelt if there is one, or else in any case.
fn find_column(header: &Row, name: &str) -> Result<Option<usize>> {
    let is_spelt_so = header.cells.iter().any(|cell| cell == name);
    let mut places = (0..header.cells.len()).filter(|&at| match is_spelt_so {
        true => header.cells[at] == name,
        false => header.cells[at].eq_ignore_ascii_case(name),
    });
    let first = places.next();
    ensure!(places.next().is_none(), "two columns are called `{name}`");
    Ok(first)
}

/// Whether the figure does its own weighting, as in `sum(count)`.
fn aggregates_counts(figure: &Figure) -> Result<bool> {
    let uses_count = |expr: &Expr| {
        let leaves = expr.leaves(|_| false);
        (leaves.iter()).any(|leaf| leaf.name.eq_ignore_ascii_case("count"))
    };
    let aggregates: Vec<_> = figure.expressions().flat_map(Expr::aggregates).collect();
    let is_weighted = |op: &Op| matches!(op, Op::Mean | Op::Sum | Op::Count);
    let weighted = aggregates.iter().filter(|(op, _)| is_weighted(op));
    let (own, others): (Vec<&(Op, &Expr)>, Vec<_>) =
        weighted.partition(|(_, operand)| uses_count(operand));
    ensure!(
        own.is_empty() || others.is_empty(),
        "each row already stands for `count` graphs: write `count()` for their number"
    );
    Ok(!own.is_empty() || figure.x.iter().any(uses_count))
}

impl Layout {
    fn new(header: Row, describe: impl Fn(&[String]) -> Result<Figure>) -> Result<(Self, Figure)> {
        let lowered = header.filled().iter().map(|name| name.to_ascii_lowercase());
        let known: Vec<String> = header.filled().iter().cloned().chain(lowered).collect();
        let figure = describe(&known)?;
        let leaves = figure.expressions().flat_map(|expr| expr.leaves(|_| false));
        let mut names: Vec<String> = leaves.map(|leaf| leaf.name.clone()).collect();
        names.sort();
        names.dedup();
        let find = |name: &str| find_column(&header, name);
        let place = |name: String| match find(&name)? {
            Some(at) => Ok((name, at)),
            None => bail!(unknown("column", &name, header.filled())),
        };
        let is_summary = find("invariant")?.is_some();
        let is_tabulated = find("count")?.is_some() && !is_summary && find("graph6")?.is_none();
        let is_weighted = is_tabulated && !aggregates_counts(&figure)?;
        let layout = Self {
            columns: names.into_iter().map(place).collect::<Result<_>>()?,
            series: figure.by.as_ref().map(Expr::to_string),
            status: find("status")?,
            count: find("count")?.filter(|_| is_weighted),
            undecided: find("undecided")?.filter(|_| is_summary),
            header,
        };
        Ok((layout, figure))
    }

    /// Takes the first line that has the figure's columns for the header, and those above for titles.
    fn find(
        lines: &mut Lines,
        describe: impl Fn(&[String]) -> Result<Figure>,
    ) -> Result<(Splitter, Self, Figure)> {
        let mut declared = None;
        let mut failures = Vec::new();
        while failures.len() < HEAD_LINES
            && let Some(line) = lines.next()?
        {
            if let Some(separator) = declared_separator(&line.text) {
                declared = Some(separator);
                continue;
            } else if !has_content(&line.text) {
                continue;
            }
            let mut splitter = Splitter::like(&line.text, declared, Brackets::Plain);
            let Some(header) = splitter.push(&line)? else {
                continue;
            };
            let width = header.width();
            match Self::new(header, &describe) {
                Ok((layout, figure)) => return Ok((splitter, layout, figure)),
                Err(error) => {
                    failures.push((width, error.context(format!("line {}", line.number))))
                }
            }
        }
        // The first of the widest rows is likeliest to be the header.
        let likeliest = failures.into_iter().rev().max_by_key(|(width, _)| *width);
        Err(likeliest.map_or_else(|| anyhow!("line 1: there is no header"), |(_, error)| error))
    }

    /// The fields of a row, and the number of graphs that it stands for.
    fn read(&self, row: &Row) -> Result<(Vec<Field>, u64)> {
        let status = self
            .status
            .map_or("ok".into(), |at| row.cell(at).to_lowercase());
        ensure!(!status.is_empty(), "a row without a status is not a result");
        let is_total = ["total", "totals"].contains(&row.cell(0).to_lowercase().as_str());
        let names_series =
            |(name, at): &(String, usize)| *at == 0 && self.series.as_ref() == Some(name);
        ensure!(
            !is_total || self.columns.iter().any(names_series),
            "a row of totals is not a result"
        );
        // Any limit will do where the file does not tell which: they all leave a value undecided.
        let undecided = Gap::Limit(Limit::Timeout);
        let gap = match Reading::try_from(status.clone()) {
            _ if status == "ok" => Gap::Undefined,
            Ok(Reading::Gap(gap)) => gap,
            _ => undecided,
        };
        let is_partial = self
            .undecided
            .is_some_and(|at| !["", "0"].contains(&row.cell(at)));
        let of_column = |(name, at): &(String, usize)| match field(row.cell(*at), gap) {
            _ if is_partial && STATISTICS.contains(&name.to_lowercase().as_str()) => {
                Ok(Field::Value(Err(undecided)))
            }
            Field::Text(text) if self.series.as_ref() != Some(name) => {
                bail!("`{text}` in column `{name}` is not a number")
            }
            field => Ok(field),
        };
        let fields = self.columns.iter().map(of_column).collect::<Result<_>>()?;
        let count = self.count.map_or("1", |at| row.cell(at));
        let whole = parse_rational(count)
            .ok()
            .filter(|count| count.is_integer());
        let weight = whole.and_then(|count| u64::try_from(count.to_integer()).ok());
        let weight = weight
            .with_context(|| format!("`{count}` in column `count` is not a number of graphs"))?;
        Ok((fields, weight))
    }
}

impl CsvTable {
    /// Reads the file at `path`, or standard input if that is `-`. `describe` gives the figure
    /// for some names of columns.
    ///
    /// # Errors
    /// If the file cannot be read, lacks a column, or has a row that does not fit the header.
    pub fn read(
        path: &Path,
        describe: impl Fn(&[String]) -> Result<Figure>,
    ) -> Result<(Self, Figure)> {
        let (name, input) = crate::text::open(path)?;
        Self::of_input(&name, input, describe)
    }

    /// As [`Self::read`], for the text that errors call `name`.
    pub(crate) fn of_input(
        name: &str,
        input: crate::text::Input,
        describe: impl Fn(&[String]) -> Result<Figure>,
    ) -> Result<(Self, Figure)> {
        Self::of_lines(Lines::new(input), describe).map_err(|error| anyhow!("{name}, {error:#}"))
    }

    fn of_lines(
        mut lines: Lines,
        describe: impl Fn(&[String]) -> Result<Figure>,
    ) -> Result<(Self, Figure)> {
        let (mut splitter, layout, figure) = Layout::find(&mut lines, describe)?;
        let mut rows: Vec<(Vec<Field>, u64)> = Vec::new();
        let mut index = foldhash::HashMap::default();
        let mut graphs = 0u64;
        while let Some(row) = splitter.read(&mut lines)? {
            // Tables that were joined repeat it.
            if row.filled() == layout.header.filled() {
                continue;
            }
            row.check_against(&layout.header)?;
            let place = || format!("line {}", row.line);
            let (fields, weight) = layout.read(&row).with_context(place)?;
            let too_many = || format!("{}: the counts add up to more than 2^64", place());
            graphs = graphs.checked_add(weight).with_context(too_many)?;
            let is_undefined = |field: &Field| *field == Field::Value(Err(Gap::Undefined));
            if weight == 0 || !fields.is_empty() && fields.iter().all(is_undefined) {
                continue;
            }
            let at = *index.entry(fields).or_insert_with_key(|fields| {
                rows.push((fields.clone(), 0));
                rows.len() - 1
            });
            rows[at].1 += weight;
        }
        let columns = layout.columns.into_iter().map(|(name, _)| name).collect();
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

impl Observations for CsvTable {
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
