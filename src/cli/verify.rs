use super::{Status, say};
use crate::certificate::{self, Proved};
use crate::text;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Check a file of certificates, and print what it proves as CSV
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  graphgames solve gamma_g --graphs 'grid rows=5 cols=5' --certificate grid.proof
  graphgames verify grid.proof

It exits with 1 if a proof is invalid, and with 2 if the file cannot be read.")]
pub struct Args {
    /// The certificates, or - for standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (name, input) = text::open(&self.file)?;
        let mut out = csv::Writer::from_writer(std::io::stdout().lock());
        let mut written = out.write_record(["graph6", "invariant", "value", "theorems"]);
        // The exit status speaks for the whole file, even if no one reads the rows.
        let checked = certificate::verify(input, |proved| {
            if written.is_ok() {
                written = out.write_record(row(&proved));
            }
        });
        let flushed = out.flush();
        match checked {
            Ok(()) => {
                written?;
                flushed?;
                Ok(Status::Done)
            }
            Err(error) if error.is::<std::io::Error>() => {
                Err(error.context(format!("cannot read {name}")))
            }
            Err(error) => {
                say(format!("invalid: {name}, {error}"));
                Ok(Status::Refuted)
            }
        }
    }
}

fn row(proved: &Proved) -> [String; 4] {
    let value = match (proved.at_least, proved.at_most) {
        (least, None) => format!(">={least}"),
        (least, Some(most)) if least == most => most.to_string(),
        (..=0, Some(most)) => format!("<={most}"),
        (least, Some(most)) => format!("{least}..{most}"),
    };
    [
        proved.graph6.clone(),
        proved.invariant.clone() + &position(proved),
        value,
        Vec::from_iter(proved.theorems.iter().copied()).join(" "),
    ]
}

/// The starting position, as the option of `solve` that gives it.
fn position(proved: &Proved) -> String {
    let mut mentions = BTreeMap::<i64, u64>::new();
    for &vertex in &proved.given {
        *mentions.entry(vertex).or_default() += 1;
    }
    if mentions.is_empty() {
        String::new()
    } else if proved.invariant.starts_with("b_g") {
        let brushes = mentions
            .iter()
            .map(|(vertex, count)| format!("{vertex}={count}"));
        format!(" --brushes {}", Vec::from_iter(brushes).join(","))
    } else {
        let vertices = mentions.keys().map(i64::to_string);
        format!(" --dominated {}", Vec::from_iter(vertices).join(","))
    }
}
