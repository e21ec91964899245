//! Slurm's notations, and its commands `sbatch`, `squeue`, `scancel` and `scontrol`.

use super::options::parse_memory;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

/// Slurm's default for `MaxArraySize`.
pub const DEFAULT_ARRAY_SIZE: usize = 1001;
/// The states of a job that will not run again.
const ENDED: [&str; 10] = ["BF", "CA", "CD", "DL", "F", "NF", "OOM", "PR", "RV", "TO"];
/// A little over Slurm's default for `KillWait`.
const COMPLETING_TIME: Duration = Duration::from_secs(40);
/// The options of `sbatch` that `submit` must control.
const RESERVED_OPTIONS: [&str; 12] = [
    "array",
    "chdir",
    "clusters",
    "cpus-per-task",
    "dependency",
    "error",
    "job-name",
    "mem",
    "output",
    "test-only",
    "wait",
    "wrap",
];
/// Exported variables that would hide jobs from us, or give a job a reserved option.
const UNWANTED_VARIABLES: [&str; 3] = ["SBATCH_ARRAY_INX", "SBATCH_ERROR", "SBATCH_WAIT"];
const UNWANTED_PREFIXES: [&str; 2] = ["SQUEUE_", "SCANCEL_"];

/// The name of a partition or an account.
pub fn parse_name(text: &str) -> Result<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:".contains(c);
    ensure!(
        !text.is_empty() && text.chars().all(is_plain),
        "use only letters, digits and -_.,:"
    );
    Ok(text.into())
}

/// Slurm's own notation, or whole minutes for a time with units.
pub fn parse_time(text: &str) -> Result<String> {
    match humantime::parse_duration(text) {
        Ok(time) => Ok(time.as_secs().div_ceil(60).to_string()),
        Err(_) => parse_name(text),
    }
}

/// A size in whole mebibytes. To Slurm `G` and `GB` are binary, and a bare number is mebibytes.
pub fn parse_mebibytes(text: &str) -> Result<usize> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match text[number.len()..].to_uppercase().as_str() {
        "" => "MiB".into(),
        unit @ ("K" | "M" | "G" | "T" | "KB" | "MB" | "GB" | "TB") => format!("{}iB", &unit[..1]),
        unit => unit.into(),
    };
    Ok(parse_memory(&format!("{number}{unit}"))?.div_ceil(1 << 20))
}

/// A user's own option for `sbatch`, without its dashes.
pub fn parse_option(text: &str) -> Result<String> {
    let option = text.strip_prefix("--").unwrap_or_default();
    let name = option.split('=').next().unwrap_or_default();
    ensure!(
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
        "write each option for sbatch as --NAME or --NAME=VALUE"
    );
    // sbatch also takes the start of a name.
    ensure!(
        !RESERVED_OPTIONS.iter().any(|own| own.starts_with(name)),
        "submit itself controls --{name}"
    );
    ensure!(
        !option.contains(|c: char| c.is_control() || "\"'\\".contains(c)),
        "the value may hold no quote, backslash or line break"
    );
    Ok(option.into())
}

/// Indices as Slurm writes them: `0-3,7`.
pub fn ranges(indices: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let runs = indices.chunk_by(|a, b| a + 1 == *b);
    runs.map(range).collect::<Vec<_>>().join(",")
}

/// One of Slurm's commands.
fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        let has_prefix = UNWANTED_PREFIXES.iter().any(|one| text.starts_with(one));
        if has_prefix || UNWANTED_VARIABLES.contains(&&*text) {
            command.env_remove(&name);
        }
    }
    // All four commands must speak to the cluster that sbatch chooses.
    if let Some(clusters) = std::env::var_os("SBATCH_CLUSTERS") {
        command.env("SLURM_CLUSTERS", clusters);
    }
    command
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

/// The most tasks that the cluster allows in one array, counted from 0.
pub fn array_size() -> Result<usize> {
    let config = ask(command("scontrol").args(["show", "config"]))?;
    let words: Vec<_> = config
        .split(|c: char| c.is_whitespace() || c == '=' || c == ',')
        .filter(|word| !word.is_empty())
        .collect();
    let is_limit = |word: &str| {
        word.eq_ignore_ascii_case("MaxArraySize") || word.eq_ignore_ascii_case("max_array_tasks")
    };
    let settings = words.windows(2).filter(|pair| is_limit(pair[0]));
    let size = settings.filter_map(|pair| pair[1].parse().ok()).min();
    ensure!(size != Some(0), "this cluster allows no job arrays");
    Ok(size.unwrap_or(DEFAULT_ARRAY_SIZE))
}

/// A job, or a task of an array, that has not ended.
pub struct Queued {
    /// The id of the job, or of the whole array.
    pub id: String,
    /// Its index, if it is in an array.
    pub task: Option<usize>,
    /// What follows the prefix in its name.
    pub role: String,
    is_completing: bool,
}

/// The user's jobs whose names start with `prefix`. It waits for those that are completing, since
/// only then does it show whether they were requeued.
pub fn queue(prefix: &str) -> Result<Vec<Queued>> {
    let parse = |line: &str| {
        let [id, task, state, name] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let queued = Queued {
            id: id.into(),
            task: task.parse().ok(),
            role: name.strip_prefix(prefix)?.into(),
            is_completing: state == "CG",
        };
        (!ENDED.contains(&state)).then_some(queued)
    };
    let began = Instant::now();
    loop {
        let listing = ask(command("squeue")
            .args(["--me", "--all", "--states=all", "--array", "--noheader"])
            .arg("--format=%F %K %t %j"))?;
        let jobs: Vec<_> = listing.lines().filter_map(parse).collect();
        if !jobs.iter().any(|job| job.is_completing) || began.elapsed() > COMPLETING_TIME {
            return Ok(jobs);
        }
        std::thread::sleep(Duration::from_secs(2));
    }
}

/// Cancels the job with this id.
pub fn cancel(id: &str) -> Result<()> {
    ask(command("scancel").arg(id)).map(drop)
}

/// A batch job.
pub struct Job {
    /// The name of its script.
    pub file: String,
    /// A line for the reader of the script.
    pub remark: String,
    /// Options for `sbatch`, without their dashes.
    pub options: Vec<String>,
    /// The shell command that it runs.
    pub command: String,
}

impl Job {
    pub fn script(&self) -> String {
        let mut script = format!("#!/bin/sh\n# {}: {}\n", self.file, self.remark);
        for option in &self.options {
            let needs_quotes = option.contains(|c: char| c.is_whitespace() || c == '#');
            let quote = if needs_quotes { "\"" } else { "" };
            script += &format!("#SBATCH {quote}--{option}{quote}\n");
        }
        script + &format!("exec {}\n", self.command)
    }

    /// Saves the script in `folder`, and gives the `sbatch` that runs it there once the jobs `after` have ended.
    fn sbatch(&self, folder: &Path, after: &[String]) -> Result<Command> {
        crate::text::write(&folder.join(&self.file), self.script())?;
        let mut sbatch = command("sbatch");
        sbatch.current_dir(folder).arg("--parsable");
        // Exported SBATCH_ variables override a script's lines, but not the command line.
        sbatch.args(self.options.iter().map(|option| format!("--{option}")));
        if !after.is_empty() {
            sbatch.arg(format!("--dependency=afterany:{}", after.join(":")));
        }
        Ok(sbatch)
    }

    /// Submits the job and returns its id.
    pub fn submit(&self, folder: &Path, after: &[String]) -> Result<String> {
        let answer = ask(self.sbatch(folder, after)?.arg(&self.file))?;
        // A site's own messages may come before the id, and the cluster's name after it.
        let line = answer.lines().last().unwrap_or_default();
        Ok(line.split(';').next().unwrap_or_default().into())
    }

    /// Submits the job and waits until it has ended.
    pub fn submit_and_wait(&self, folder: &Path, after: &[String]) -> Result<Output> {
        call(self.sbatch(folder, after)?.args(["--wait", &self.file]))
    }
}
