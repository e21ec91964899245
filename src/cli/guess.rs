use super::asking::{Asking, report_skipped};
use super::{Status, print, say};
use crate::experiment::questions::Guess;
use crate::expr::Expr;
use crate::registry::Registry;
use anyhow::Result;

/// Conjecture a formula for a sequence, or linear bounds for a class of graphs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames guess nimber --in n --graphs 'path n=1..150'
  graphgames guess 'max(gamma)' --in n --graphs 'trees n=2..14'
  graphgames guess gamma_g --in gamma,n --graphs 'connected n=1..8'

Each line is a claim for `graphgames check`. It fits these graphs, and may fail on the next.")]
pub struct Args {
    /// What to find a formula or bounds for
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    value: String,
    /// What they may mention: one expression, or two separated by a comma
    #[arg(long = "in", value_name = "EXPR[,EXPR]", allow_hyphen_values = true)]
    variables: String,
    #[command(flatten)]
    asking: Asking,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let registry = &self.asking.input.names(registry);
        let question = Guess {
            value: Expr::parse(&self.value, registry)?,
            variables: Expr::parse_list(&self.variables, registry)?,
        };
        let guesses = self.asking.ask("guess", &question, registry)?;
        for conjecture in &guesses.conjectures {
            print(format!("{conjecture}\n"))?;
        }
        if let Some(failure) = &guesses.failure {
            print(format!("nothing fits: {failure}\n"))?;
        }
        report_skipped(guesses.skipped);
        if guesses.undecided > 0 {
            say(format!(
                "{} graph(s) are undecided, and were left out",
                guesses.undecided
            ));
        }
        Ok(Status::of([].iter(), guesses.undecided))
    }
}
