use super::Status;
use crate::families::Selection;
use crate::graph::formats::Format;
use crate::registry::Registry;
use anyhow::{Context, Result, ensure};
use std::io::{BufWriter, Write};

/// Print the graphs of a family
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames gen trees n=5..12
  graphgames gen gnp n=30 p=0.1,0.5 samples=100 --seed 7
  graphgames gen path n=2..4 x cycle n=5 --format dimacs")]
pub struct Args {
    /// The family and its ranges; `graphgames list families` names them, and operators such as `A x B` and `line(A)`
    #[arg(required = true, value_name = "FAMILY")]
    words: Vec<String>,
    /// The format to write
    #[arg(long, default_value = "graph6")]
    format: Format,
    /// Seed for random graphs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let text = self.words.join(" ");
        let selection = Selection::parse(&text, &[], registry.families())?;
        ensure!(
            self.format != Format::Edges || selection.graphs(self.seed).nth(1).is_none(),
            "an edge list holds one graph: use --format dimacs for more"
        );
        let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
        for graph in selection.graphs(self.seed) {
            self.format
                .write(&graph.with_context(|| format!("in `{text}`"))?, &mut out)?;
        }
        out.flush()?;
        Ok(Status::Done)
    }
}
