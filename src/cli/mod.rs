//! The command line. Each command has a file, and this one chooses among them.

mod check;
mod draw;
mod generate;
mod hunt;
mod list;
mod merge;
mod options;
mod play;
mod plot;
mod progress;
mod reproduce;
mod run;
mod solve;
mod submit;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use graphgames::experiment::Finding;
use graphgames::limits::Limit;
use std::io::Write;
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Examples:
  graphgames reproduce
  graphgames solve nimber,gamma_g --graphs 'grid rows=3 cols=1..8'
  graphgames check 'gamma_g <= 3n/5' --graphs 'trees n=2..14'

Exit status: 0 done, every claim as expected; 1 a claim is refuted, or an expected erratum did not show;
2 bad usage or input; 3 undecided; 130 interrupted.";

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

const INTERRUPTED: u8 = 130;

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Reproduce(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Submit(args) => args.run(),
        Command::Hunt(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Draw(args) => args.run(),
        Command::Plot(args) => args.run(),
        Command::List(args) => args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "graphgames", &mut script);
            print(script).map(|()| Status::Done)
        }
    };
    let error = match outcome {
        Ok(status) => return [0, 3, 1][status as usize].into(),
        Err(error) if is_closed_pipe(&error) => return ExitCode::SUCCESS,
        Err(error) => error,
    };
    let (message, code) = match error.downcast_ref() {
        Some(Limit::Interrupted) => (options::HOW_TO_GO_ON.into(), INTERRUPTED),
        Some(_) => (format!("undecided: {error:#}"), 3),
        None => (format!("error: {error:#}"), 2),
    };
    say(message);
    code.into()
}
