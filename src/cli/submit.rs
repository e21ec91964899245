use super::run::{Experiment, Profile, quoted};
use super::slurm::{self, Job, Queued};
use super::{Status, print, say};
use crate::experiment::plan::Plan;
use crate::experiment::store::{self, Shard};
use crate::front::limits::table_memory;
use crate::registry::Registry;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What a task gets beyond `--memory` and a tenth of it.
const SPARE_MEBIBYTES: usize = 256;
const MERGE_ROLE: &str = "merge";
const MERGE_LOG: &str = "merge.log";

/// Run an experiment as Slurm job arrays, then merge it; again, it submits only the unfinished shards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames submit mine.toml --shards 64 --partition long --time 12:00:00 --mem 8GiB --cpus 4
  graphgames submit mine.toml --shards 5000 --throttle 200 -- --qos=low --constraint=avx2
  graphgames submit mine.toml --shards 64 --print")]
pub struct Args {
    /// The number of array tasks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Shard::MAX as i64))]
    shards: u32,
    /// The most tasks that run at once [default: no limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    throttle: Option<u32>,
    /// The most tasks in one array [default: the cluster's limit, or 1001 with --print]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    array_size: Option<u32>,
    /// Wait for the merge, and exit with its status
    #[arg(long)]
    wait: bool,
    /// Print the scripts of the arrays and the merge instead of submitting them
    #[arg(long, visible_alias = "dry-run", conflicts_with = "wait")]
    print: bool,
    /// Slurm's partition
    #[arg(long, value_name = "NAME", value_parser = slurm::parse_name)]
    partition: Option<String>,
    /// Slurm's account
    #[arg(long, value_name = "NAME", value_parser = slurm::parse_name)]
    account: Option<String>,
    /// Slurm's time limit for each task, such as 12:00:00 or 12h
    #[arg(long, value_name = "TIME", value_parser = slurm::parse_time)]
    time: Option<String>,
    /// Memory for each task, such as 8G [default: a little over --memory, or the cluster's]
    #[arg(long = "mem", value_name = "SIZE", value_parser = slurm::parse_mebibytes)]
    mebibytes: Option<usize>,
    /// Cores for each task [default: --threads, or 1]
    #[arg(long, visible_alias = "cpus-per-task", value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    cpus: Option<u16>,
    /// More options for sbatch, each as --NAME or --NAME=VALUE
    #[arg(last = true, index = 2, value_name = "SBATCH_OPTION", value_parser = slurm::parse_option)]
    sbatch_options: Vec<String>,
    #[command(flatten)]
    experiment: Experiment,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let plan = self.experiment.plan(registry)?;
        let out = std::path::absolute(self.experiment.folder(&plan))?;
        let file = std::path::absolute(&self.experiment.file)?;
        ensure!(
            out.to_str().is_some() && file.to_str().is_some(),
            "the paths must be valid UTF-8"
        );
        let count = self.shards as usize;
        store::check_fit(&out, &plan, Shard { index: 0, count })?;
        let array_size = match self.array_size {
            Some(size) => size as usize,
            None if self.print => slurm::DEFAULT_ARRAY_SIZE,
            None => slurm::array_size()?,
        };
        if !self.print {
            store::prepare(&out)?;
        }
        let submission = Submission {
            prefix: job_prefix(&out),
            program: super::program()?,
            args: self,
            plan,
            file,
            out,
            count,
            array_size,
        };
        match submission.args.print {
            true => submission.print(),
            false => submission.submit(),
        }
    }

    /// The `--memory` of each task. It is settled here, so that a later submission can tell whether it allows more.
    fn memory(&self) -> Option<usize> {
        // To Slurm, 0 is all of the node's memory.
        let asked = self.mebibytes.filter(|&mebibytes| mebibytes > 0);
        let half = asked.map(|mebibytes| mebibytes << 19);
        self.experiment.work.memory.or(half)
    }
}

/// The start of the names of a folder's jobs, by which they are found again.
fn job_prefix(out: &Path) -> String {
    let path = out.canonicalize().unwrap_or_else(|_| out.into());
    let hash = crc32fast::hash(path.as_os_str().as_encoded_bytes());
    format!("graphgames-{hash:08x}-")
}

/// The jobs that run one plan in one folder.
struct Submission {
    args: Args,
    plan: Plan,
    program: String,
    file: PathBuf,
    out: PathBuf,
    prefix: String,
    count: usize,
    array_size: usize,
}

impl Submission {
    fn print(&self) -> Result<Status> {
        let pending = self.pending(&[])?;
        ensure!(
            !pending.is_empty(),
            "every shard is finished: run graphgames merge {}",
            quoted(&self.out)
        );
        let arrays = self.by_array(&pending).map(|shards| self.array(shards));
        let jobs = arrays.chain([self.merge()]);
        print(jobs.map(|job| job.script()).collect::<Vec<_>>().join("\n"))?;
        Ok(Status::Done)
    }

    fn submit(&self) -> Result<Status> {
        let queued = slurm::queue(&self.prefix)?;
        let (merges, tasks): (Vec<_>, Vec<_>) =
            queued.into_iter().partition(|job| job.role == MERGE_ROLE);
        let pending = self.pending(&tasks)?;
        let logs = self.out.join("slurm");
        std::fs::create_dir_all(&logs)
            .with_context(|| format!("cannot create {}", logs.display()))?;
        // An earlier merge would run too soon, and keeps shards out of the folder until it has ended.
        let cancelled: Vec<_> = merges.into_iter().map(|job| job.id).collect();
        cancelled.iter().try_for_each(|id| slurm::cancel(id))?;
        let arrays: BTreeSet<_> = tasks.into_iter().map(|task| task.id).collect();
        let mut earlier: Vec<_> = cancelled.iter().cloned().chain(arrays).collect();
        for shards in self.by_array(&pending) {
            // Slurm throttles each array by itself, so throttled arrays take turns.
            let after = match self.args.throttle {
                Some(_) => &earlier,
                None => &cancelled,
            };
            let names = format!("shards {} of {}", slurm::ranges(shards), self.count);
            let id = self.array(shards).submit(&logs, after).with_context(|| {
                format!("Slurm refused {names}; the same command submits whatever is left")
            })?;
            say(format!("Submitted {names} as job {id}"));
            earlier.push(id);
        }
        if self.args.wait {
            return self.wait_for_merge(&logs, &earlier);
        }
        let id = self.merge().submit(&logs, &earlier)?;
        say(format!(
            "Submitted the merge as job {id}; logs go to {}",
            logs.display()
        ));
        Ok(Status::Done)
    }

    fn wait_for_merge(&self, logs: &Path, after: &[String]) -> Result<Status> {
        crate::text::remove(&logs.join(MERGE_LOG))?;
        let ended = self.merge().submit_and_wait(logs, after)?;
        let log = std::fs::read_to_string(logs.join(MERGE_LOG))
            .unwrap_or_else(|_| String::from_utf8_lossy(&ended.stderr).into());
        // sbatch also exits with 1 if the job was killed, so the log must show that the merge ended.
        let status = match ended.status.code().filter(|_| log.contains("report.html")) {
            Some(0) => Status::Done,
            Some(1) => Status::Refuted,
            Some(3) => Status::Undecided,
            _ => bail!(
                "the merge did not succeed; see {}, and submit again\n{}",
                logs.display(),
                log.trim()
            ),
        };
        print(log)?;
        Ok(status)
    }

    /// The shards that have work left, and are not among the queued `tasks`.
    fn pending(&self, tasks: &[Queued]) -> Result<Vec<usize>> {
        let count = self.count;
        let shard_of = |task: &Queued| {
            let offset = task.role.strip_suffix(&format!("-of-{count}"));
            let offset = offset.and_then(|offset| offset.parse::<usize>().ok());
            let index = offset.zip(task.task).map(|(offset, task)| offset + task);
            index.with_context(|| {
                format!(
                    "job {} has another number of shards: keep that number, or cancel it",
                    task.id
                )
            })
        };
        let queued: BTreeSet<_> = tasks.iter().map(shard_of).collect::<Result<_>>()?;
        let idle = (0..count)
            .filter(|index| !queued.contains(index))
            .map(|index| Shard { index, count });
        let timeout = self.args.experiment.work.timeout;
        let memory = self.args.memory().map(table_memory);
        let unfinished = store::unfinished_shards(&self.out, &self.plan, idle, timeout, memory)?;
        Ok(unfinished.iter().map(|shard| shard.index).collect())
    }

    /// Divides `shards` among arrays, since a cluster limits the index of a task.
    fn by_array<'a>(&self, shards: &'a [usize]) -> impl Iterator<Item = &'a [usize]> {
        let size = self.array_size;
        shards.chunk_by(move |a, b| a / size == b / size)
    }

    /// The array for one group of [`Self::by_array`]. Its task `i` runs shard `offset + i`.
    fn array(&self, shards: &[usize]) -> Job {
        let offset = shards[0] - shards[0] % self.array_size;
        let tasks: Vec<_> = shards.iter().map(|shard| shard - offset).collect();
        let mut array = slurm::ranges(&tasks);
        if let Some(most) = self.args.throttle {
            array += &format!("%{most}");
        }
        let plus = match offset {
            0 => String::new(),
            _ => format!("{offset}+"),
        };
        let count = self.count;
        let mut options = self.options(&format!("{offset}-of-{count}"));
        options.extend([
            format!("array={array}"),
            format!("cpus-per-task={}", self.cpus()),
            format!("output=shard-{plus}%a-job-%A.log"),
            // A requeued task keeps its log.
            "open-mode=append".into(),
        ]);
        Job {
            file: format!("array-{offset}.sh"),
            remark: format!("shards {} of {count}", slurm::ranges(shards)),
            options,
            // The count is written out, since SLURM_ARRAY_TASK_COUNT is that of one array.
            command: format!(
                "{} run {} --out {} --shard \"$(({plus}SLURM_ARRAY_TASK_ID))/{count}\" {}",
                self.program,
                quoted(&self.file),
                quoted(&self.out),
                self.run_options().join(" ")
            ),
        }
    }

    fn merge(&self) -> Job {
        let mut options = self.options(MERGE_ROLE);
        options.extend([format!("output={MERGE_LOG}"), "open-mode=truncate".into()]);
        Job {
            file: "merge.sh".into(),
            remark: "submit with --dependency=afterany:ID:ID... for the ids of all arrays".into(),
            options,
            command: format!("{} merge {}", self.program, quoted(&self.out)),
        }
    }

    fn cpus(&self) -> u16 {
        let threads = self.args.experiment.work.threads;
        self.args.cpus.or(threads).unwrap_or(1)
    }

    /// The options of each task's `run`.
    fn run_options(&self) -> Vec<String> {
        let experiment = &self.args.experiment;
        let work = &experiment.work;
        let seconds = work.timeout.map(|timeout| timeout.as_secs_f64());
        let options = [
            Some(format!("--threads {}", work.threads.unwrap_or(self.cpus()))),
            self.args.memory().map(|bytes| format!("--memory {bytes}B")),
            seconds.map(|seconds| format!("--timeout {seconds}")),
            work.seed.map(|seed| format!("--seed {seed}")),
            work.solver.map(|kind| format!("--solver {}", kind.name())),
            (experiment.profile == Profile::Full).then(|| "--profile full".into()),
            experiment.verify.then(|| "--verify".into()),
        ];
        options.into_iter().flatten().collect()
    }

    /// The options for `sbatch` that the arrays and the merge share.
    fn options(&self, role: &str) -> Vec<String> {
        let args = &self.args;
        let with_room = |bytes: usize| {
            let mebibytes = bytes.div_ceil(1 << 20);
            mebibytes + mebibytes / 10 + SPARE_MEBIBYTES
        };
        let needed = args.experiment.work.memory.map(with_room);
        let own = [
            Some(format!("job-name={}{role}", self.prefix)),
            args.partition.as_ref().map(|it| format!("partition={it}")),
            args.account.as_ref().map(|it| format!("account={it}")),
            args.time.as_ref().map(|it| format!("time={it}")),
            args.mebibytes.or(needed).map(|it| format!("mem={it}M")),
        ];
        let more = args.sbatch_options.iter().cloned();
        more.chain(own.into_iter().flatten()).collect()
    }
}
