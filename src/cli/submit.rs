use super::options::{Work, parse_memory};
use super::run::{Profile, default_folder, quoted};
use super::{Status, print, say};
use crate::experiment::spec::Spec;
use crate::experiment::store::{self, Shard};
use crate::registry::Registry;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// Run an experiment as a Slurm job array, then merge it; again, it submits only the unfinished shards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames submit mine.toml --shards 64 --partition long --time 12:00:00 --mem 8GiB --cpus 4
  graphgames submit mine.toml --shards 64 --print")]
pub struct Args {
    /// The experiment, a TOML file
    file: PathBuf,
    /// The number of array tasks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Shard::MAX as i64))]
    shards: u32,
    /// The run folder, which all nodes must share [default: named after the file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Wait for the merge, and exit with its status
    #[arg(long)]
    wait: bool,
    /// Print the job array's script instead of submitting it
    #[arg(long, visible_alias = "dry-run", conflicts_with = "wait")]
    print: bool,
    /// Slurm's partition
    #[arg(long, value_name = "NAME", value_parser = directive)]
    partition: Option<String>,
    /// Slurm's account
    #[arg(long, value_name = "NAME", value_parser = directive)]
    account: Option<String>,
    /// Slurm's time limit for each task, such as 12:00:00 or 12h
    #[arg(long, value_name = "TIME", value_parser = slurm_time)]
    time: Option<String>,
    /// Memory for each task, such as 8GiB [default: a little over --memory, or the cluster's]
    #[arg(long, value_name = "SIZE", value_parser = slurm_memory)]
    mem: Option<usize>,
    /// Cores for each task [default: --threads, or 1]
    #[arg(long, visible_alias = "cpus-per-task", value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    cpus: Option<u16>,
    /// Which of the experiment's ranges to use
    #[arg(long, default_value = "quick")]
    profile: Profile,
    /// Verify every value, by a certificate or else by a second solver
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    work: Work,
}

/// Text that cannot end or extend an `#SBATCH` line.
fn directive(text: &str) -> Result<String> {
    ensure!(
        !text.is_empty()
            && text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_.,:".contains(c)),
        "use only letters, digits and -_.,:"
    );
    Ok(text.into())
}

/// Slurm's own notation, or whole minutes for a time with units.
fn slurm_time(text: &str) -> Result<String> {
    match humantime::parse_duration(text) {
        Ok(time) => Ok(time.as_secs().div_ceil(60).to_string()),
        Err(_) => directive(text),
    }
}

/// To Slurm a bare `G` is binary, and a bare number is mebibytes.
fn slurm_memory(text: &str) -> Result<usize> {
    let unit = if text.ends_with(|c: char| c.is_ascii_digit()) {
        "MiB"
    } else if text.ends_with(['b', 'B']) {
        ""
    } else {
        "iB"
    };
    parse_memory(&format!("{text}{unit}"))
}

/// Indices as Slurm writes them: `0-3,7`.
fn ranges(indices: &[usize]) -> String {
    let range = |run: &[usize]| {
        if let [first, .., last] = run {
            format!("{first}-{last}")
        } else {
            run[0].to_string()
        }
    };
    indices
        .chunk_by(|a, b| a + 1 == *b)
        .map(range)
        .collect::<Vec<_>>()
        .join(",")
}

fn call(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    command
        .output()
        .with_context(|| format!("cannot run {name}: is this a Slurm login node?"))
}

/// What a Slurm command prints, if it succeeds.
fn ask(command: &mut Command) -> Result<String> {
    let output = call(command)?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let plan = self.work.plan(Spec {
            verify: self.verify,
            full: self.profile == Profile::Full,
            ..Spec::read(&self.file, registry)?
        })?;
        let out = std::path::absolute(self.out.clone().unwrap_or_else(|| default_folder(&plan)))?;
        let count = self.shards as usize;
        ensure!(
            out.to_str().is_some() && self.file.to_str().is_some(),
            "the paths must be valid UTF-8"
        );
        store::check_fit(&out, &plan, Shard { index: 0, count })?;
        // Jobs of one folder share a name, by which they are found again and wait for one another.
        let name = format!(
            "graphgames-{:08x}",
            crc32fast::hash(quoted(&out.components().collect::<PathBuf>()).as_bytes())
        );
        let queued = match self.print {
            true => String::new(),
            false => ask(Command::new("squeue").args([
                "--noheader",
                "--array",
                "--me",
                "--states=PD,R,CF,S",
                "--format=%K %i %t",
                "--name",
                &name,
            ]))?,
        };
        let active: Vec<usize> = queued
            .lines()
            .filter_map(|line| line.split(' ').next()?.parse().ok())
            .collect();
        let idle = (0..count)
            .filter(|index| !active.contains(index))
            .map(|index| Shard { index, count });
        let pending: Vec<_> =
            store::unfinished_shards(&out, &plan, idle, self.work.timeout, self.work.memory)?
                .iter()
                .map(|shard| shard.index)
                .collect();
        let array = self.array_script(&name, &out, &pending)?;
        if self.print {
            ensure!(
                !pending.is_empty(),
                "every shard is finished: run graphgames merge {}",
                quoted(&out)
            );
            return print(array).map(|()| Status::Done);
        }
        store::prepare(&out)?;
        let logs = out.join("slurm");
        std::fs::create_dir_all(&logs)
            .with_context(|| format!("cannot create {}", logs.display()))?;
        let sbatch = |file: &str, script: &str| -> Result<Command> {
            std::fs::write(logs.join(file), script)
                .with_context(|| format!("cannot write {}", logs.join(file).display()))?;
            let mut command = Command::new("sbatch");
            command.current_dir(&logs).arg("--parsable");
            Ok(command)
        };
        // A merge that is still waiting would run too soon.
        for stale in queued
            .lines()
            .filter_map(|line| line.strip_prefix("N/A ")?.strip_suffix(" PD"))
        {
            ask(Command::new("scancel").arg(stale))?;
        }
        if !pending.is_empty() {
            let job = ask(sbatch("array.sh", &array)?.arg("array.sh"))?;
            say(format!(
                "Submitted shards {} of {count} as job {job}",
                ranges(&pending)
            ));
        }
        let merge = self.script(
            &name,
            &["dependency=singleton".into(), "output=merge.log".into()],
            &format!("merge {}", quoted(&out)),
        )?;
        let mut submission = sbatch("merge.sh", &merge)?;
        if !self.wait {
            say(format!(
                "Submitted the merge as job {}; logs go to {}",
                ask(submission.arg("merge.sh"))?,
                logs.display()
            ));
            return Ok(Status::Done);
        }
        let _ = std::fs::remove_file(logs.join("merge.log"));
        let finished = call(submission.args(["--wait", "merge.sh"]))?;
        let log = std::fs::read_to_string(logs.join("merge.log"))
            .unwrap_or_else(|_| String::from_utf8_lossy(&finished.stderr).into());
        // sbatch also exits with 1 if the job was killed, so the log must show that the merge ended.
        match finished
            .status
            .code()
            .filter(|_| log.contains("report.html"))
        {
            Some(code @ (0 | 1 | 3)) => print(log)
                .map(|()| [Status::Done, Status::Refuted, Status::Undecided][code.min(2) as usize]),
            _ => bail!(
                "the merge did not succeed; see {}, and submit again\n{}",
                logs.display(),
                log.trim()
            ),
        }
    }

    fn array_script(&self, name: &str, out: &Path, indices: &[usize]) -> Result<String> {
        let work = &self.work;
        let cpus = self.cpus.or(self.work.threads).unwrap_or(1);
        let options = [
            Some(format!("--threads {}", work.threads.unwrap_or(cpus))),
            work.memory.map(|bytes| format!("--memory {bytes}B")),
            work.timeout
                .map(|timeout| format!("--timeout {}", timeout.as_secs_f64())),
            work.seed.map(|seed| format!("--seed {seed}")),
            work.solver
                .map(|solver| format!("--solver {}", solver.name())),
            (self.profile == Profile::Full).then(|| "--profile full".into()),
            self.verify.then(|| "--verify".into()),
        ];
        let file = quoted(&std::path::absolute(&self.file)?);
        let options = options.into_iter().flatten().collect::<Vec<_>>().join(" ");
        // The count is written out, since SLURM_ARRAY_TASK_COUNT is smaller on a resubmission.
        let run = format!(
            "run {file} --out {} --shard \"$SLURM_ARRAY_TASK_ID/{}\" {options}",
            quoted(out),
            self.shards
        );
        self.script(
            name,
            &[
                format!("array={}", ranges(indices)),
                format!("cpus-per-task={cpus}"),
                "output=shard-%a-job-%A.log".into(),
            ],
            &run,
        )
    }

    fn script(&self, name: &str, own: &[String], arguments: &str) -> Result<String> {
        let bytes = self.mem.or(self
            .work
            .memory
            .map(|tables| tables.saturating_add(tables / 10 + (256 << 20))));
        let shared = [
            Some(format!("job-name={name}")),
            self.partition
                .as_ref()
                .map(|partition| format!("partition={partition}")),
            self.account
                .as_ref()
                .map(|account| format!("account={account}")),
            self.time.as_ref().map(|time| format!("time={time}")),
            bytes.map(|bytes| format!("mem={}M", bytes.div_ceil(1 << 20))),
        ];
        let directives: String = shared
            .iter()
            .flatten()
            .chain(own)
            .map(|directive| format!("#SBATCH --{directive}\n"))
            .collect();
        Ok(format!(
            "#!/bin/sh\n{directives}exec {} {arguments}\n",
            super::program()?
        ))
    }
}
