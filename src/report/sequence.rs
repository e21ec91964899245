//! A sequence as a b-file of the On-Line Encyclopedia of Integer Sequences.
//!
//! By <https://oeis.org/wiki/B-files>, that is ASCII with a line `n a(n)` for each term. Both are
//! whole numbers, `n` rises by 1, each line ends in a line feed, and a comment starts with `#`.

use crate::experiment::plan::Plan;
use crate::experiment::questions::{Entry, TwoWayTable};
use crate::experiment::run::Census;
use crate::experiment::spec::Figure;
use crate::expr::Expr;
use anyhow::{Result, bail};
use num_bigint::BigInt;

/// The terms of a table with one column, as far as they are a sequence.
pub(super) struct Sequence {
    pub index: Expr,
    pub value: Expr,
    pub terms: Vec<[BigInt; 2]>,
    /// Why it stops before the table does, if it does.
    pub stop: Option<Stop>,
}

pub(super) enum Stop {
    /// A limit was hit.
    Undecided(String),
    /// The table is no sequence of whole numbers.
    Unfit(String),
}

impl Stop {
    pub fn reason(&self) -> &str {
        let (Self::Undecided(reason) | Self::Unfit(reason)) = self;
        reason
    }
}

fn whole(entry: &Entry) -> Option<BigInt> {
    match entry {
        Entry::Value(number) => number.big().filter(|exact| exact.is_integer()),
        _ => None,
    }
    .map(|exact| exact.to_integer())
}

impl Sequence {
    /// The sequence `y` of `figure`, by its `x`.
    pub fn of_figure(figure: &Figure, plan: &Plan, census: &Census) -> Result<Self> {
        let column = Figure {
            x: Some(Expr::Number(0.into())),
            y: figure.x.iter().cloned().collect(),
            value: figure.y.first().cloned(),
            ..figure.clone()
        };
        Self::of_table(&TwoWayTable::of_figure(&column, plan, census)?)
    }

    pub fn of_table(table: &TwoWayTable) -> Result<Self> {
        if table.columns.len() > 1 {
            bail!("a b-file holds one sequence: leave out --cols");
        }
        let mut sequence = Self {
            index: table.question.rows.clone(),
            value: table.question.value.clone(),
            terms: Vec::new(),
            stop: None,
        };
        let mut rows = table.rows.iter().zip(&table.entries);
        sequence.stop = rows
            .try_for_each(|(heading, entries)| sequence.add(heading, &entries[0]))
            .err();
        Ok(sequence)
    }

    fn add(&mut self, heading: &Entry, entry: &Entry) -> Result<(), Stop> {
        if *entry == Entry::Undecided {
            return Err(Stop::Undecided(format!("term {heading} is undecided")));
        }
        let index = whole(heading)
            .ok_or_else(|| Stop::Unfit(format!("the index {heading} is no whole number")))?;
        let expected = self.terms.last().map(|[last, _]| last + 1);
        if let Some(missing) = expected.filter(|expected| *expected != index) {
            return Err(Stop::Unfit(format!("term {missing} is missing")));
        }
        let value = whole(entry)
            .ok_or_else(|| Stop::Unfit(format!("term {index} is {entry}, not one whole number")))?;
        self.terms.push([index, value]);
        Ok(())
    }

    pub fn to_b_file(&self) -> String {
        let line = |[index, value]: &[BigInt; 2]| format!("{index} {value}\n");
        let comment = |stop: &Stop| format!("# It stops here, since {}.\n", stop.reason());
        let lines = self.terms.iter().map(line);
        lines.chain(self.stop.iter().map(comment)).collect()
    }
}
