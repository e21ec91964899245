//! Drawing the graphs of a plan.

use crate::experiment::plan::Plan;
use crate::graph::Graph;
use crate::report::drawing::{Dot, Drawing, gallery};
use crate::report::{Rich, Scene};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

const MAX_GRAPHS: usize = 1000;
/// For all graphs together.
const MAX_VERTICES: u128 = 50_000;
const MAX_EDGES: u128 = 100_000;
const MAX_CAPTION: usize = 40;

/// A graph to draw, with the text in its vertices and below it.
pub struct Subject {
    pub graph: Graph,
    dots: Vec<Dot>,
    caption: String,
}

/// All the graphs, so that a limit is met before any is laid out. By default they have `labels` if
/// their vertices have names.
pub fn subjects(plan: &Plan, labels: Option<bool>, has_captions: bool) -> Result<Vec<Subject>> {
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
    plan.for_each_graph(|lazy_graph| {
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

        let is_labelled = labels.unwrap_or(lazy_graph.vertex_names.is_some());
        let dot = |name: &String| Dot::named(if is_labelled { name } else { "" });
        let dots = lazy_graph.names().iter().map(dot).collect();
        let caption = match lazy_graph
            .origin
            .as_deref()
            .map_or_else(|| lazy_graph.label(), Into::into)
        {
            _ if !has_captions => String::new(),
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
        Ok(())
    })?;
    ensure!(!subjects.is_empty(), "there is no graph to draw");
    Ok(subjects)
}

/// The one graph, or a gallery.
pub fn draw(subjects: &[Subject]) -> Result<Scene> {
    let draw = |subject: &Subject| {
        let scene = Drawing::new(&subject.graph)?.with(&subject.dots, |_, _| true);
        Ok((scene, Rich::plain(&subject.caption)))
    };
    let mut pictures: Vec<_> = subjects.par_iter().map(draw).collect::<Result<_>>()?;
    Ok(match pictures.len() {
        1 => pictures.remove(0).0,
        _ => gallery(pictures),
    })
}
