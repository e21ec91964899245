use super::options::{Input, Work};
use super::progress::Progress;
use super::{Status, print, say};
use crate::experiment::judge::claims;
use crate::experiment::judge::verified::Verified;
use crate::experiment::plan::Reading;
use crate::experiment::run::{self, Delivery};
use crate::experiment::spec::Spec;
use crate::front::check::{Check, Pass, report};
use crate::graph::formats::Format;
use crate::registry::Registry;
use anyhow::Result;

/// Test a conjecture on graphs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames check 'gamma_g <= 3n/5' --graphs 'trees n=2..14' --slack
  graphgames check 'gamma_g <= ceil(n/2)' --where 'min_degree >= 2' --graphs 'connected n=3..8'
  graphgames check 'gamma_g <= 3n/5' --graphs 'trees n=15' --pass tight | graphgames draw --out tight.svg")]
pub struct Args {
    /// The conjecture, such as 'gamma <= gamma_g <= 2 gamma - 1'
    #[arg(allow_hyphen_values = true)]
    claim: String,
    /// Its hypothesis
    #[arg(long = "where", value_name = "EXPR")]
    given: Option<String>,
    /// Also show the least slack of the inequality, which takes exact values
    #[arg(long)]
    slack: bool,
    /// Print these graphs as graph6, and the report on standard error
    #[arg(long, value_name = "WHICH")]
    pass: Option<Pass>,
    /// Verify every value, by a certificate or else by a second solver
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: Work,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let registry = &self.input.names(registry);
        let check = Check {
            claim: &self.claim,
            given: self.given.as_deref(),
            slack: self.slack,
            pass: self.pass,
        };
        let graphs = Spec {
            verify: self.verify,
            ..self.input.spec(registry)?
        };
        let plan = self.work.plan(check.spec(graphs, registry)?)?;
        let progress = Progress::new(self.pass.is_some());
        let limits = self.work.limits(&progress, Default::default());
        let shown = progress.begin("check", &plan, 1);
        let census = run::survey(&plan, &limits, |delivery| {
            progress.advance(&plan, &delivery);
            if self.pass.is_some() {
                pass_on(&delivery)
            } else {
                Ok(())
            }
        })?;
        drop(shown);
        let finding = &claims::judge(&plan, &census)[0];
        let evidence = finding.verify_witness(&plan, &plan.claims[0], &limits)?;
        let report = report(&plan, &census, finding);
        if self.pass.is_some() {
            say(report.trim_end())
        } else {
            print(report)?
        }
        if let Some(evidence) = evidence {
            let role = finding.role(&plan.claims[0]).to_lowercase();
            say(format!("the {role} is {evidence}"));
        }
        if let Some(verified) = Verified::of_all(&plan, &census) {
            say(verified);
        }
        Ok(Status::of([finding].into_iter(), 0))
    }
}

fn pass_on(Delivery { batch, slice, .. }: &Delivery) -> Result<()> {
    let mut lines = Vec::new();
    let is_kept = |cell: usize| {
        let keep = slice.cells[cell].readings.last();
        keep.is_some_and(Reading::holds)
    };
    for ((label, _), &(index, _)) in slice
        .stored()
        .zip(&slice.rows)
        .filter(|&((_, cell), _)| is_kept(cell))
    {
        if label.contains(' ') {
            // A large graph has only a name, which the next tool could not read.
            Format::Sparse6.write(
                &(batch.open)()?.get(index as usize)?.into_graph()?,
                &mut lines,
            )?;
        } else {
            lines.extend(label.bytes().chain([b'\n']));
        }
    }
    print(lines)
}
