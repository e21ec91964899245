//! `summary.csv`: the distribution of each exact column, over all graphs whether stored or not.

use crate::experiment::plan::Plan;
use crate::experiment::run::{Census, Group};
use crate::experiment::spec::Source;
use crate::expr::{Expr, mean_with_margin};
use crate::number::{Gap, Number};
use crate::text::inert;
use anyhow::Result;
use std::io::Write;

/// How often each value of an expression occurs.
#[derive(Default)]
pub struct Distribution<'a> {
    /// Each value in increasing order, with its count and the first graph that has it.
    pub values: Vec<(Number, u64, &'a str)>,
    /// The graphs on which it is undefined.
    pub undefined: u64,
    /// The graphs on which it is undecided.
    pub undecided: u64,
}

impl<'a> Distribution<'a> {
    /// The distribution of `expr` over `groups`.
    pub fn of(expr: &Expr, plan: &Plan, groups: &'a [Group]) -> Self {
        let mut all = Self::default();
        for group in groups {
            match group.evaluate(expr, plan, plan.spec.solver) {
                Ok(number) => all
                    .values
                    .push((number, group.cell.count, &group.cell.first.1)),
                Err(Gap::Undefined) => all.undefined += group.cell.count,
                Err(_) => all.undecided += group.cell.count,
            }
        }
        all.values.sort_by(|a, b| {
            a.0.to_f64()
                .total_cmp(&b.0.to_f64())
                .then(a.0.compare(&b.0).unwrap_or(std::cmp::Ordering::Equal))
        });
        all.values
            .dedup_by(|later, kept| later.0 == kept.0 && (kept.1 += later.1, true).1);
        all
    }
}

const STATISTICS: [&str; 13] = [
    "invariant",
    "count",
    "defined",
    "undefined",
    "undecided",
    "min",
    "min_witness",
    "max",
    "max_witness",
    "mean",
    "mean_low",
    "mean_high",
    "histogram",
];

/// Writes a row for each part, choice of parameters and column, or for each choice if there is no column.
///
/// # Errors
/// If writing fails.
pub fn write(plan: &Plan, census: &Census, out: impl Write) -> Result<()> {
    let parameters = plan.parameter_columns();
    let mut out = csv::Writer::from_writer(out);
    let names = parameters.iter().map(Expr::to_string);
    out.write_record(
        ["graphs".into()]
            .into_iter()
            .chain(names)
            .chain(STATISTICS.map(String::from)),
    )?;
    let columns: Vec<_> = plan.exact_columns().into_iter().map(Some).collect();
    for groups in census.by_parameters() {
        let part = &plan.parts[groups[0].part];
        let value_of = |parameter| {
            groups[0]
                .evaluate(parameter, plan, plan.spec.solver)
                .map(|value| value.to_string())
        };
        let front: Vec<_> = [inert(&part.name)]
            .into_iter()
            .chain(parameters.iter().map(|p| value_of(p).unwrap_or_default()))
            .collect();
        let count: u64 = groups.iter().map(|group| group.cell.count).sum();
        for column in if columns.is_empty() {
            &[None][..]
        } else {
            &columns
        } {
            let is_random =
                matches!(&part.source, Source::Family(selection) if selection.is_random());
            let mut row = vec![
                column
                    .as_ref()
                    .map(|column| inert(&column.to_string()))
                    .unwrap_or_default(),
                count.to_string(),
            ];
            row.extend(
                column.iter().flat_map(|column| {
                    statistics(&Distribution::of(column, plan, groups), is_random)
                }),
            );
            row.resize(STATISTICS.len(), String::new());
            out.write_record(front.iter().chain(&row))?;
        }
    }
    Ok(out.flush()?)
}

fn statistics(distribution: &Distribution, is_random: bool) -> Vec<String> {
    let Distribution {
        values,
        undefined,
        undecided,
    } = distribution;
    let mut row = [
        values.iter().map(|value| value.1).sum(),
        *undefined,
        *undecided,
    ]
    .map(|count: u64| count.to_string())
    .to_vec();
    let (Some(least), Some(greatest)) = (values.first(), values.last()) else {
        return row;
    };
    row.extend(
        [least, greatest]
            .into_iter()
            .flat_map(|(value, _, witness)| [value.to_string(), witness.to_string()]),
    );
    let (mean, margin) = mean_with_margin(
        &values
            .iter()
            .map(|(value, count, _)| (value.to_f64(), *count))
            .collect::<Vec<_>>(),
    );
    // With an infinite value the mean has no margin, and with both infinities there is no mean.
    let margin = margin.filter(|margin| is_random && margin.is_finite());
    let decimal = |value: Option<f64>| value.map(|value| format!("{value:.6}")).unwrap_or_default();
    row.extend(
        [
            Some(mean).filter(|mean| !mean.is_nan()),
            margin.map(|margin| mean - margin),
            margin.map(|margin| mean + margin),
        ]
        .map(decimal),
    );
    let bars: Vec<_> = values
        .iter()
        .map(|(value, count, _)| format!("{value}: {count}"))
        .collect();
    row.push(format!("{{{}}}", bars.join(", ")));
    row
}
