use super::Status;
use super::options::{Work, stop_on_signal};
use super::progress::Progress;
use super::run::{Profile, conclude, work_on};
use crate::experiment::spec::Spec;
use crate::experiment::store::{self, Shard};
use crate::papers::experiments::{EXPERIMENTS, OUTLINES, Paper};
use crate::registry::Registry;
use crate::report::{Outcome, Outline, write_overview};
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use std::path::PathBuf;
use std::time::Duration;

/// The experiments have hundreds of graphs that are beyond any second solver, so each gets little time.
const SECOND_SOLVER_TIME: Duration = Duration::from_millis(100);

/// Check the statements of the three papers, and write a report
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames reproduce
  graphgames reproduce brushing --profile full --out brushing-full")]
pub struct Args {
    /// The paper [default: all three]
    paper: Option<Paper>,
    /// How far to search: quick takes under a minute, full under half an hour
    #[arg(long, default_value = "quick")]
    profile: Profile,
    /// The folder for the report and a run folder for each experiment
    #[arg(long, value_name = "DIR", default_value = "reproduction")]
    out: PathBuf,
    /// Verify every value, by a certificate or else by a second solver
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    work: Work,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let names = store::visible_names(&self.out);
        let is_experiment = |name: &String| EXPERIMENTS.iter().any(|(known, _)| known == name);
        let has_begun =
            |name: &String| is_experiment(name) && store::has_journal(&self.out.join(name));
        let is_ours = names.iter().all(is_experiment) || names.iter().any(has_begun);
        ensure!(
            is_ours,
            "{} holds `{}` and no run of reproduce: choose another folder with --out",
            self.out.display(),
            names[0]
        );
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot create {}", self.out.display()))?;
        // The old report must not pass for this run's, if that is interrupted.
        for name in store::OVERVIEW {
            crate::text::remove(&self.out.join(name))?;
        }

        let paper = self
            .paper
            .and_then(|paper| paper.to_possible_value())
            .map(|paper| paper.get_name().to_owned())
            .unwrap_or_default();
        let progress = Progress::new(false);
        let full = self.profile == Profile::Full;
        let limits = self.work.limits(&progress, stop_on_signal()?);
        let mut outcomes = Vec::new();
        for (name, text) in EXPERIMENTS
            .iter()
            .filter(|(name, _)| name.starts_with(&paper))
        {
            let plan = self.work.plan(Spec {
                verify: self.verify,
                second_solver_time: Some(SECOND_SOLVER_TIME),
                full,
                ..Spec::parse_in(text, format!("{name}.toml"), registry)?
            })?;
            let out = self.out.join(name);
            let folder = work_on(&plan, &out, Shard::WHOLE, &limits, &progress)?;
            let options = [
                full.then(|| " --profile full".into()),
                self.verify.then(|| " --verify".into()),
                self.work.seed.map(|seed| format!(" --seed {seed}")),
                self.work
                    .solver
                    .map(|solver| format!(" --solver {}", solver.name())),
            ];
            let command = format!(
                "graphgames reproduce {}{}",
                name.split('-').next().unwrap_or_default(),
                options.into_iter().flatten().collect::<String>()
            );
            outcomes.push(Outcome::write(plan, &folder, &out, &limits, command)?);
        }
        let outlines = OUTLINES.iter().copied().map(Outline::parse);
        write_overview(
            "Games on graphs: the papers’ statements, checked",
            &outcomes,
            &outlines.collect::<Result<Vec<_>>>()?,
            &self.out,
        )?;
        conclude(&outcomes, &self.out)
    }
}
