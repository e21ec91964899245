//! Options that several commands share.

use super::progress::Progress;
use super::{INTERRUPTED, say};
use crate::experiment::plan::Plan;
use crate::experiment::run::Limits;
use crate::experiment::spec::{GraphsSpec, Spec};
use crate::front::limits::{MAX_THREADS, resources};
pub use crate::front::limits::{parse_memory, parse_time};
use crate::graph::formats::{Format, ReadOptions};
use crate::registry::Registry;
use crate::search::Method;
use anyhow::{Context, Result, ensure};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub const HOW_TO_GO_ON: &str =
    "Stopped. Finished work is saved: run the same command again to go on.";

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Limits and solvers")]
pub struct Work {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub threads: Option<u16>,
    /// Memory for all tables together, such as 4GiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<usize>,
    /// Time for each graph, such as 30s or 2h [default: no limit]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub timeout: Option<Duration>,
    /// Seed for random graphs and plays [default: the experiment's, or 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Which solvers to use [default: the experiment's, or fast]
    #[arg(long, value_name = "KIND")]
    pub solver: Option<Method>,
}

impl Work {
    /// Lets these options overrule the experiment's own.
    pub fn plan(&self, spec: Spec) -> Result<Plan> {
        let plan = Plan::new(spec.overruled(self.seed, self.solver))?;
        if let Some(caveat) = plan.caveat() {
            say(caveat);
        }
        Ok(plan)
    }

    /// Limits whose long searches report to `progress`, and which stop when `stop` is set.
    pub fn limits(&self, progress: &Arc<Progress>, stop: Arc<AtomicBool>) -> Limits {
        let progress = progress.clone();
        let resources = resources(self.threads.map(usize::from), self.memory);
        Limits {
            resources: Arc::new(
                resources
                    .interrupted_by(stop)
                    .observed_by(move |pulse| progress.pulse(pulse)),
            ),
            timeout: self.timeout,
        }
    }
}

/// Runs `install`, which handles hangups, and ignores them again if `nohup` had them ignored.
#[cfg(unix)]
fn heeding_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal installs no code.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let before = ignore_hangups();
    let installed = install();
    if before == libc::SIG_IGN {
        ignore_hangups();
    }
    installed
}

#[cfg(not(unix))]
fn heeding_nohup<T>(install: impl FnOnce() -> T) -> T {
    install()
}

/// A flag that Ctrl-C, SIGTERM and a hangup set. A step that cannot be cut short is abandoned, which the journal survives.
pub fn stop_on_signal() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    let stop = flag.clone();
    let handler = move || {
        stop.store(true, Ordering::Relaxed);
        std::thread::sleep(Duration::from_millis(1500));
        say(HOW_TO_GO_ON);
        std::process::exit(INTERRUPTED.into());
    };
    heeding_nohup(|| ctrlc::set_handler(handler))?;
    Ok(flag)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Graphs")]
pub struct Input {
    /// Graph files; with none and no --graphs, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A family with ranges, such as 'grid rows=3 cols=1..20'; may be repeated
    #[arg(long, value_name = "FAMILY")]
    graphs: Vec<String>,
    /// The format of the files, if their names and contents leave a doubt
    #[arg(long)]
    format: Option<Format>,
    /// An edge list's first row names its columns
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// An edge list's first row is an edge
    #[arg(long)]
    no_header: bool,
    /// Ignore loops instead of refusing them
    #[arg(long)]
    drop_loops: bool,
    /// Vertices that are dominated before the domination games start; `last` is each graph's last
    #[arg(long, value_name = "V,V,...", value_delimiter = ',')]
    dominated: Vec<String>,
    /// Brushes placed before the brushing game starts
    #[arg(long, value_name = "V=COUNT,...", value_delimiter = ',', value_parser = parse_brushes)]
    brushes: Vec<(String, u32)>,
}

fn parse_brushes(text: &str) -> Result<(String, u32)> {
    let (vertex, count) = text.rsplit_once('=').unwrap_or((text, "1"));
    Ok((
        vertex.into(),
        count.trim().parse().context("expected VERTEX=COUNT")?,
    ))
}

impl Input {
    fn reads_standard_input(&self) -> bool {
        self.files.is_empty() && self.graphs.is_empty()
    }

    /// The files to read, where `-` is standard input.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.reads_standard_input() {
            vec!["-".into()]
        } else {
            self.files.clone()
        }
    }

    /// The names that expressions about these graphs may use: a file may bring columns of its own.
    pub fn names(&self, registry: &Registry) -> Registry {
        match self.paths().is_empty() {
            true => registry.clone(),
            false => registry.with_columns(),
        }
    }

    /// An experiment on these graphs that as yet measures nothing.
    pub fn spec(&self, registry: &Registry) -> Result<Spec> {
        ensure!(
            !self.reads_standard_input() || !std::io::stdin().is_terminal(),
            "name a FILE or --graphs, or pipe graphs in"
        );
        let options = ReadOptions {
            format: self.format,
            header: (self.header || self.no_header).then_some(self.header),
            drop_loops: self.drop_loops,
        };
        let of_file = |path| GraphsSpec::of_file(path, options);
        let files = self.paths().into_iter().map(of_file);
        let families = self.graphs.iter().map(|text| GraphsSpec::of_family(text));
        let mut spec = Spec {
            graphs: files.chain(families).map(Into::into).collect(),
            registry: registry.clone(),
            dominated: self
                .dominated
                .iter()
                .map(|name| name.trim().into())
                .collect(),
            ..Spec::default()
        };
        self.brushes.iter().for_each(|(name, count)| {
            *spec.brushes.entry(name.trim().into()).or_default() += u64::from(*count)
        });
        Ok(spec)
    }
}
