use super::options::{Input, Work};
use super::progress::Progress;
use super::{Status, say};
use crate::certificate::NO_PROOFS;
use crate::experiment::judge::tabulation::Tabulation;
use crate::experiment::judge::verified::Verified;
use crate::experiment::plan::Plan;
use crate::experiment::run::{self, Delivery};
use crate::experiment::spec::{Condition, Spec};
use crate::experiment::store::RowWriter;
use crate::expr::{Expr, Mismatch};
use crate::limits::Limit;
use crate::registry::Registry;
use crate::text;
use anyhow::{Result, anyhow, ensure};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Compute invariants of graphs, as CSV in input order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames solve nimber,gamma_g --graphs 'grid rows=3 cols=1..8'
  nauty-geng -c 7 | graphgames solve 'b_g,b_g/b' --where 'max_degree <= 3'
  graphgames solve gamma_g --graphs 'trees n=12' --tabulate
  graphgames solve gamma_g --graphs 'cycle n=12' --dominated 0,1 --verify
  graphgames solve nimber --graphs 'queen n=8' --certificate queen.proof")]
pub struct Args {
    /// Invariants or expressions, separated by commas; `graphgames list` names them
    invariants: String,
    /// Only the graphs that meet this condition
    #[arg(long = "where", value_name = "EXPR")]
    given: Option<String>,
    /// Print how many graphs have each combination of values, instead of a row for each graph
    #[arg(long)]
    tabulate: bool,
    /// Verify each value, by a certificate or else by a second solver, and add a column `verified`
    #[arg(long)]
    verify: bool,
    /// Write a proof of each value to this file, for `graphgames verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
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
            keeps_certificates: self.certificate.is_some(),
            ..self.input.spec(registry)?
        })?;
        let Some(path) = &self.certificate else {
            return self.solve(&plan, &mut std::io::sink());
        };
        self.check_certificate(path, &plan)?;
        text::replace(path, |out| {
            self.solve(&plan, out).map_err(|error| {
                // Even a closed pipe is a failure here, and need not be the fault of this file.
                match error.is::<Mismatch>() || error.is::<Limit>() {
                    true => error,
                    false => anyhow!("{error:#}; {} was not written", path.display()),
                }
            })
        })
    }

    /// Fails unless there are certificates to write, and `path` can take them.
    fn check_certificate(&self, path: &Path, plan: &Plan) -> Result<()> {
        let is_special = path == Path::new("-") || path.exists() && !path.is_file();
        ensure!(
            !is_special,
            "--certificate needs a plain file, which {} is not",
            path.display()
        );
        text::spare_inputs(path, &self.input.paths())?;
        if let Some(caveat) = plan.check_certificates()? {
            say(caveat);
        }
        Ok(())
    }

    fn solve(&self, plan: &Plan, certificates: &mut (dyn Write + Send)) -> Result<Status> {
        let progress = Progress::new(!self.tabulate);
        let limits = self.work.limits(&progress, Default::default());
        let shown = progress.begin("solve", plan, 1);
        let mut rows = match self.tabulate {
            true => None,
            false => {
                Some(RowWriter::plain(plan, std::io::stdout())?.naming_beyond(self.longest_code()))
            }
        };
        let mut tabulation = Tabulation::default();
        let mut verified = Verified::begin(plan);
        let mut undecided = 0;
        let mut skipped = 0;
        let mut without_start = 0;
        let mut has_proofs = false;
        run::stream(plan, &limits, |delivery| {
            progress.advance(plan, &delivery);
            let Delivery {
                part, batch, slice, ..
            } = delivery;
            certificates.write_all(slice.certificates.as_bytes())?;
            has_proofs |= !slice.certificates.is_empty();
            without_start += slice.without_start;
            for cell in &slice.cells {
                if cell.is_skipped(plan) {
                    skipped += cell.count;
                }
                if let Some(verified) = &mut verified {
                    verified.add(cell.evidence(), cell.count);
                }
            }
            match &mut rows {
                Some(rows) => {
                    undecided += rows.write(part, &batch.params, slice)?;
                    rows.flush()?;
                }
                None => tabulation.add(plan, &delivery),
            }
            Ok(())
        })?;
        drop(shown);
        if !has_proofs {
            certificates.write_all(NO_PROOFS.as_bytes())?;
        }
        match &mut rows {
            Some(rows) => rows.flush()?,
            None => undecided = tabulation.write(plan, std::io::stdout())?,
        }
        report_skipped(skipped);
        if without_start > 0 {
            say(format!(
                "{without_start} graph(s) lack a vertex of the starting position, so their values are undefined"
            ));
        }
        if let Some(verified) = verified {
            say(verified);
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
