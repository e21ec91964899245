//! The command line, for a program that has its own [`Registry`].
//!
//! Each command has a file, and [`main`] chooses among them.

mod asking;
mod check;
mod draw;
mod extremal;
mod generate;
mod guess;
mod hunt;
mod list;
mod merge;
mod options;
mod play;
mod plot;
mod progress;
mod reproduce;
mod run;
mod slurm;
mod solve;
mod submit;
mod table;
mod verify;

use crate::experiment::judge::claims::Finding;
use crate::expr::Mismatch;
use crate::limits::Limit;
use crate::registry::Registry;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

const AFTER_HELP: &str = "\
Examples:
  graphgames reproduce
  graphgames solve nimber,gamma_g --graphs 'grid rows=3 cols=1..8'
  graphgames check 'gamma_g <= 3n/5' --graphs 'trees n=2..14'

Exit status:
  0    done, every claim as expected
  1    a claim is refuted, or an expected erratum did not show
  2    bad usage or input
  3    undecided
  4    a value failed verification
  130  interrupted";

/// Exact solvers and reproducible experiments for Node Kayles, the domination game and the brushing game
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Reproduce(reproduce::Args),
    Solve(solve::Args),
    Check(check::Args),
    Verify(verify::Args),
    Table(table::Args),
    Extremal(extremal::Args),
    Guess(guess::Args),
    Gen(generate::Args),
    Run(run::Args),
    Merge(merge::Args),
    Submit(submit::Args),
    Hunt(hunt::Args),
    Play(play::Args),
    Draw(draw::Args),
    Plot(plot::Args),
    List(list::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(graphgames completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command ended, if not in an error. The worse of two is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    Undecided,
    Refuted,
}

impl Status {
    /// The status of some findings, and of `undecided` graphs.
    fn of<'a>(findings: impl Iterator<Item = &'a Finding>, undecided: u64) -> Self {
        let of_one = |finding: &Finding| match finding.is_failure() {
            true => Self::Refuted,
            false if finding.is_open() => Self::Undecided,
            false => Self::Done,
        };
        findings.map(of_one).fold(
            if undecided > 0 {
                Self::Undecided
            } else {
                Self::Done
            },
            Self::max,
        )
    }
}

/// Writes to standard output. Unlike `print!`, it reports a closed pipe instead of panicking.
fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    Ok(out.write_all(text.as_ref()).and_then(|()| out.flush())?)
}

/// Writes a line to standard error, if anyone is still reading it.
fn say(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let of_csv = error.downcast_ref::<csv::Error>().and_then(|error| {
        if let csv::ErrorKind::Io(io) = error.kind() {
            Some(io)
        } else {
            None
        }
    });
    of_csv
        .or(error.downcast_ref())
        .is_some_and(|io: &std::io::Error| io.kind() == std::io::ErrorKind::BrokenPipe)
}

const MISMATCH: u8 = 4;
const INTERRUPTED: u8 = 130;

/// The commands and their options, with the choices that `registry` gives.
fn grammar(registry: &Registry) -> clap::Command {
    Cli::command().mut_subcommand("play", |command| play::with_choices(command, registry))
}

/// Runs the `graphgames` command on the program's arguments, with the names in `registry`.
pub fn main(registry: Registry) -> ExitCode {
    crate::stack::as_main(|| execute(&registry, std::env::args_os().collect())).into()
}

/// The words that start this command, if the running program is an interpreter.
pub(crate) static LAUNCHER: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// What starts this command in a shell script.
fn program() -> Result<String> {
    let words = match LAUNCHER.get() {
        Some(words) => words.clone(),
        None => vec![std::env::current_exe()?],
    };
    Ok(Vec::from_iter(words.iter().map(|word| run::quoted(word))).join(" "))
}

/// Runs the command on `args`, of which the first is its name, and gives the exit status.
pub(crate) fn execute(registry: &Registry, args: Vec<OsString>) -> u8 {
    let parsed = Cli::from_arg_matches(&grammar(registry).get_matches_from(args));
    let outcome = match parsed.unwrap_or_else(|error| error.exit()).command {
        Command::Reproduce(args) => args.run(registry),
        Command::Solve(args) => args.run(registry),
        Command::Check(args) => args.run(registry),
        Command::Verify(args) => args.run(),
        Command::Table(args) => args.run(registry),
        Command::Extremal(args) => args.run(registry),
        Command::Guess(args) => args.run(registry),
        Command::Gen(args) => args.run(registry),
        Command::Run(args) => args.run(registry),
        Command::Merge(args) => args.run(registry),
        Command::Submit(args) => args.run(registry),
        Command::Hunt(args) => args.run(registry),
        Command::Play(args) => args.run(registry),
        Command::Draw(args) => args.run(registry),
        Command::Plot(args) => args.run(registry),
        Command::List(args) => args.run(registry),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(registry), "graphgames", &mut script);
            print(script).map(|()| Status::Done)
        }
    };
    let error = match outcome {
        Ok(status) => return [0, 3, 1][status as usize],
        Err(error) if is_closed_pipe(&error) => return 0,
        Err(error) => error,
    };
    let (message, code) = match error.downcast_ref() {
        _ if error.is::<Mismatch>() => (format!("mismatch: {error:#}"), MISMATCH),
        Some(Limit::Interrupted) => (options::HOW_TO_GO_ON.into(), INTERRUPTED),
        Some(_) => (format!("undecided: {error:#}"), 3),
        None => (format!("error: {error:#}"), 2),
    };
    say(message);
    code
}
