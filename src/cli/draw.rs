use super::options::Input;
use super::{Status, print, say};
use crate::experiment::plan::Plan;
use crate::experiment::spec::Spec;
use crate::front::draw::{draw, subjects};
use crate::registry::Registry;
use crate::report::{ImageFormat, Scene};
use anyhow::Result;
use std::path::PathBuf;

/// Drawing more vertices and edges than this may take some seconds.
const QUICK_MARKS: usize = 10_000;

/// Draw a graph, or a gallery of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames draw --graphs 'trees n=7' --out trees.pdf
  graphgames draw --graphs 'petersen n=5 k=2' --labels --to tikz")]
pub struct Args {
    #[command(flatten)]
    picture: Picture,
    /// Show the vertices' names [default: if the file names them]
    #[arg(long, conflicts_with = "no_labels")]
    labels: bool,
    /// Show plain dots
    #[arg(long)]
    no_labels: bool,
    /// Leave out the graph6 under each graph of a gallery
    #[arg(long)]
    no_captions: bool,
    /// Seed for random graphs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    input: Input,
}

/// Where a picture goes.
#[derive(clap::Args)]
pub struct Picture {
    /// The file to write: .svg, .png, .pdf or .tex [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The kind of picture [default: by the name of --out, or svg]
    #[arg(long, value_name = "KIND")]
    to: Option<ImageFormat>,
}

impl Picture {
    /// Fails, before any work is done, if the picture has no format or would replace one of `inputs`.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        if let Some(out) = &self.out {
            crate::text::spare_inputs(out, inputs)?;
        }
        self.format().map(drop)
    }

    fn format(&self) -> Result<ImageFormat> {
        self.to.map_or_else(
            || {
                self.out
                    .as_deref()
                    .map_or(Ok(ImageFormat::Svg), ImageFormat::of)
            },
            Ok,
        )
    }

    pub fn write(&self, scene: &Scene) -> Result<Status> {
        let format = self.format()?;
        report_flaws(scene, format)?;
        let bytes = scene.encode(format)?;
        match &self.out {
            Some(path) => crate::text::write(path, bytes)?,
            None => print(bytes)?,
        }
        Ok(Status::Done)
    }
}

/// Names the characters that `format` cannot show, and refuses a formula that it cannot.
pub fn report_flaws(scene: &Scene, format: ImageFormat) -> Result<()> {
    scene.check(format)?.iter().for_each(say);
    Ok(())
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        self.picture.check(&self.input.paths())?;
        let plan = Plan::new(Spec {
            seed: self.seed,
            ..self.input.spec(registry)?
        })?;
        let labels = (self.labels || self.no_labels).then_some(self.labels);
        let subjects = subjects(&plan, labels, !self.no_captions)?;
        let vertices: usize = subjects.iter().map(|subject| subject.graph.order()).sum();
        let edges: usize = subjects.iter().map(|subject| subject.graph.size()).sum();
        if vertices + edges > QUICK_MARKS {
            say(format!("drawing {vertices} vertices and {edges} edges"));
        }
        self.picture.write(&draw(&subjects)?)
    }
}
