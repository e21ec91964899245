use super::options::{Input, for_each_specimen};
use super::{Status, print};
use anyhow::{Context, Result, ensure};
use graphgames::experiment::{Plan, Spec};
use graphgames::report::drawing::{Dot, Drawing, gallery};
use graphgames::report::{ImageFormat, Rich, Scene};
use std::ops::ControlFlow;
use std::path::PathBuf;

const MAX_GRAPHS: usize = 1000;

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
            graphgames::text::spare_inputs(out, inputs)?;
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
        let bytes = scene.encode(self.format()?)?;
        match &self.out {
            Some(path) => graphgames::text::write(path, bytes)?,
            None => print(bytes)?,
        }
        Ok(Status::Done)
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.picture.check(&self.input.paths())?;
        let (plan, mut pictures) = (
            Plan::new(Spec {
                seed: self.seed,
                ..self.input.spec()?
            })?,
            Vec::new(),
        );
        ensure!(
            plan.spec.setup().is_empty(),
            "`graphgames play` draws positions"
        );
        for_each_specimen(&plan, |specimen| {
            ensure!(
                pictures.len() < MAX_GRAPHS,
                "too many graphs: the limit is {MAX_GRAPHS}"
            );
            let (label, names) = (specimen.label().into_owned(), specimen.names());
            let is_labelled = self.labels || specimen.vertex_names.is_some() && !self.no_labels;
            let graph = specimen.into_graph()?;
            let drawing =
                Drawing::new(&graph).with_context(|| format!("graph {}", pictures.len() + 1))?;
            let dots: Vec<_> = names
                .iter()
                .map(|name| Dot::named(if is_labelled { name } else { "" }))
                .collect();
            let caption = if label.len() > 30 {
                format!("graph {}", pictures.len() + 1)
            } else {
                label
            };
            pictures.push((
                drawing.with(&dots, |_, _| true),
                Rich::plain(if self.no_captions { "" } else { &caption }),
            ));
            Ok(ControlFlow::Continue(()))
        })?;
        ensure!(!pictures.is_empty(), "there is no graph to draw");
        self.picture.write(&if pictures.len() == 1 {
            pictures.remove(0).0
        } else {
            gallery(pictures)
        })
    }
}
