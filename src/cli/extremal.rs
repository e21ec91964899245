use super::asking::{Asking, report_skipped};
use super::{Status, say};
use crate::experiment::questions::Extremal;
use crate::expr::Expr;
use crate::registry::Registry;
use anyhow::Result;

/// List the graphs on which a value is greatest, as CSV
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames extremal gamma_g/n --graphs 'connected n=2..8' --where 'min_degree >= 2'
  graphgames extremal b_g --min --by n,leaves --graphs 'trees n=4..10'
  graphgames extremal nimber --by n --graphs 'trees n=1..10' | graphgames draw --out trees.png")]
pub struct Args {
    /// What is to be extreme
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    value: String,
    /// An extreme for each value of these, separated by commas [default: one for all graphs]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Option<String>,
    /// The least value instead of the greatest
    #[arg(long)]
    min: bool,
    #[command(flatten)]
    asking: Asking,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let registry = &self.asking.input.names(registry);
        let question = Extremal {
            value: Expr::parse(&self.value, registry)?,
            by: match &self.by {
                Some(text) => Expr::parse_list(text, registry)?,
                None => Vec::new(),
            },
            is_minimum: self.min,
        };
        let extremes = self.asking.ask("extremal", &question, registry)?;
        extremes.write_csv(std::io::stdout())?;
        report_skipped(extremes.skipped);
        let unsure = extremes.unsure();
        if unsure > 0 {
            say(format!(
                "undecided: {unsure} of the listed graphs may not be extremal; their status is not `ok`"
            ));
        }
        Ok(Status::of([].iter(), unsure as u64))
    }
}
