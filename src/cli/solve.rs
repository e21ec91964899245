use super::options::{Input, Work, listed};
use super::progress::Progress;
use super::{Status, say};
use crate::experiment::judge::summary;
use crate::experiment::plan::Reading;
use crate::experiment::run;
use crate::experiment::spec::{Condition, Spec};
use crate::experiment::store::RowWriter;
use crate::expr::Expr;
use crate::registry::Registry;
use anyhow::Result;
use std::io::IsTerminal;

/// Compute invariants of graphs, as CSV in input order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames solve nimber,gamma_g --graphs 'grid rows=3 cols=1..8'
  nauty-geng -c 7 | graphgames solve 'b_g,b_g/b' --where 'max_degree <= 3'
  graphgames solve gamma_g --graphs 'trees n=12' --tabulate
  graphgames solve gamma_g --graphs 'cycle n=12' --dominated 0,1 --verify")]
pub struct Args {
    /// Invariants or expressions, separated by commas; `graphgames list` names them
    invariants: String,
    /// Only the graphs that meet this condition
    #[arg(long = "where", value_name = "EXPR")]
    given: Option<String>,
    /// Print how many graphs have each combination of values, instead of a row for each graph
    #[arg(long)]
    tabulate: bool,
    /// Compute again by other code, where there is some, for up to 10 s a graph or --timeout, in a column `verified`
    #[arg(long, conflicts_with = "tabulate")]
    verify: bool,
    /// Give a family's member by its name, such as 'queen n=12', in place of graph6 [default: on a terminal, if the graph6 is long]
    #[arg(long, conflicts_with = "tabulate")]
    names: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: Work,
}

impl Args {
    /// Programs read graph6, so they get names only on request.
    fn longest_code(&self) -> usize {
        const READABLE: usize = 40;
        if self.names {
            0
        } else if std::io::stdout().is_terminal() {
            READABLE
        } else {
            usize::MAX
        }
    }

    pub fn run(self, registry: &Registry) -> Result<Status> {
        let registry = &self.input.names(registry);
        let filter = self
            .given
            .as_deref()
            .map(|text| Expr::parse_condition(text, registry))
            .transpose()?
            .map(Condition);
        let invariants = match self.tabulate {
            true => Expr::parse_list(&self.invariants, registry)?,
            false => Expr::parse_row(&self.invariants, registry)?,
        };
        let keep = self.tabulate.then(Condition::never);
        let plan = self.work.plan(Spec {
            invariants,
            filter,
            keep,
            verify: self.verify,
            ..self.input.spec(registry)?
        })?;
        let progress = Progress::new(!self.tabulate);
        let limits = self.work.limits(&progress, Default::default());
        let shown = progress.begin("solve", &plan, 1);
        if self.tabulate {
            let census = run::survey(&plan, &limits, |delivery| {
                progress.advance(&plan, &delivery);
                Ok(())
            })?;
            drop(shown);
            report_skipped(census.skipped(&plan, &[]));
            let undecided = summary::tabulate(&plan, &census, std::io::stdout())?;
            return Ok(Status::of([].iter(), undecided));
        }
        let mut rows =
            RowWriter::plain(&plan, std::io::stdout())?.naming_beyond(self.longest_code());
        let mut undecided = 0;
        let mut unverified = 0;
        let mut wrong = 0;
        let mut skipped = 0;
        let mut without_start = 0;
        run::stream(&plan, &limits, |delivery| {
            progress.advance(&plan, &delivery);
            without_start += delivery.slice.without_start;
            let cells = delivery.slice.cells.iter();
            skipped += cells
                .filter(|cell| cell.is_skipped(&plan))
                .map(|cell| cell.count)
                .sum::<u64>();
            undecided += rows.write(delivery.part, &delivery.batch.params, delivery.slice)?;
            for cell in delivery
                .slice
                .cells
                .iter()
                .filter(|cell| self.verify && !cell.is_filtered_out(&plan))
            {
                unverified += if cell.readings.last() == Some(&Reading::Unmet) {
                    cell.count
                } else {
                    0
                };
                wrong += if cell.readings.last() == Some(&Reading::False) {
                    cell.count
                } else {
                    0
                };
            }
            rows.flush()
        })?;
        rows.flush()?;
        drop(shown);
        report_skipped(skipped);
        if without_start > 0 {
            say(format!(
                "{without_start} graph(s) lack a vertex of the starting position, so their values are undefined"
            ));
        }
        if let Some(verification) = &plan.verification
            && !verification.unconfirmed.is_empty()
        {
            say(format!(
                "not verified, for want of a second opinion: {}",
                listed(&verification.unconfirmed)
            ));
        }
        if unverified > 0 {
            say(format!(
                "{unverified} graph(s) ran into a limit and were not verified"
            ));
        }
        if wrong > 0 {
            say(format!(
                "the two solvers disagree on {wrong} graph(s), which is a bug in graphgames"
            ));
            return Ok(Status::Refuted);
        }
        Ok(Status::of([].iter(), undecided))
    }
}

fn report_skipped(graphs: u64) {
    if graphs > 0 {
        say(format!(
            "{graphs} graph(s) were skipped, since --where is undefined on them"
        ));
    }
}
