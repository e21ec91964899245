use super::options::{Input, for_each_graph};
use super::{Status, print, say};
use crate::experiment::plan::Plan;
use crate::experiment::spec::Spec;
use crate::graph::Graph;
use crate::registry::Registry;
use crate::report::drawing::{Dot, Drawing, gallery};
use crate::report::{ImageFormat, Rich, Scene};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::ops::ControlFlow;
use std::path::PathBuf;

const MAX_GRAPHS: usize = 1000;
/// For all graphs together.
const MAX_VERTICES: u128 = 50_000;
const MAX_EDGES: u128 = 100_000;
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
        let bytes = scene.encode(self.format()?)?;
        match &self.out {
            Some(path) => crate::text::write(path, bytes)?,
            None => print(bytes)?,
        }
        Ok(Status::Done)
    }
}

/// A graph to draw, with the text in its vertices and below it.
struct Subject {
    graph: Graph,
    dots: Vec<Dot>,
    caption: String,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        self.picture.check(&self.input.paths())?;
        let subjects = self.subjects(registry)?;
        ensure!(!subjects.is_empty(), "there is no graph to draw");
        let vertices: usize = subjects.iter().map(|subject| subject.graph.order()).sum();
        let edges: usize = subjects.iter().map(|subject| subject.graph.size()).sum();
        if vertices + edges > QUICK_MARKS {
            say(format!("drawing {vertices} vertices and {edges} edges"));
        }
        let draw = |subject: &Subject| {
            let scene = Drawing::new(&subject.graph)?.with(&subject.dots, |_, _| true);
            Ok((scene, Rich::plain(&subject.caption)))
        };
        let mut pictures: Vec<_> = subjects.par_iter().map(draw).collect::<Result<_>>()?;
        self.picture.write(&if pictures.len() == 1 {
            pictures.remove(0).0
        } else {
            gallery(pictures)
        })
    }

    /// All the graphs, so that a limit is met before any is laid out.
    fn subjects(&self, registry: &Registry) -> Result<Vec<Subject>> {
        const MAX_CAPTION: usize = 40;
        let plan = Plan::new(Spec {
            seed: self.seed,
            ..self.input.spec(registry)?
        })?;
        ensure!(
            plan.spec.setup().is_empty(),
            "`graphgames play` draws positions"
        );
        let too_much = format!(
            "too much to draw: the limit is {MAX_VERTICES} vertices and {MAX_EDGES} edges in all"
        );
        let mut subjects = Vec::new();
        let mut vertices = 0;
        let mut edges = 0;
        for_each_graph(&plan, |lazy_graph| {
            ensure!(
                subjects.len() < MAX_GRAPHS,
                "too many graphs: the limit is {MAX_GRAPHS}"
            );
            let place = format!("graph {}", subjects.len() + 1);
            let order = lazy_graph.order().unwrap_or(0);
            ensure!(order <= MAX_VERTICES - vertices, "{too_much}");
            vertices += order;
            edges += lazy_graph.order_and_size().map_or(0, |(_, size)| size);
            ensure!(edges <= MAX_EDGES, "{too_much}");

            let is_labelled = self.labels || lazy_graph.vertex_names.is_some() && !self.no_labels;
            let dot = |name: &String| Dot::named(if is_labelled { name } else { "" });
            let dots = lazy_graph.names().iter().map(dot).collect();
            let caption = match lazy_graph
                .origin
                .as_deref()
                .map_or_else(|| lazy_graph.label(), Into::into)
            {
                _ if self.no_captions => String::new(),
                label if label.len() > MAX_CAPTION => place.clone(),
                label => label.into_owned(),
            };
            let graph = lazy_graph.into_graph()?;
            Drawing::check_size(&graph).context(place)?;
            subjects.push(Subject {
                graph,
                dots,
                caption,
            });
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(subjects)
    }
}
