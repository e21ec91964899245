use super::Status;
use super::options::Work;
use super::progress::Progress;
use super::run::{command, conclude};
use crate::experiment::store::Folder;
use crate::registry::Registry;
use crate::report::Outcome;
use anyhow::Result;
use std::path::PathBuf;

/// Join the shards that ran with the same --out
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  seq 0 7 | parallel graphgames run mine.toml --out mine --threads 1 --shard {}/8
  graphgames merge mine")]
pub struct Args {
    /// The run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let (folder, plan) = Folder::open_shards(&self.folder, registry)?;
        let command = command(&plan);
        let limits = Work::default().limits(&Progress::new(false), Default::default());
        let outcome = Outcome::write(plan, &folder, &self.folder, &limits, command)?;
        conclude(&[outcome], &self.folder)
    }
}
