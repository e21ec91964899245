//! Drawings of graphs and positions.

mod boards;
mod layout;
mod positions;

use super::scene::Text;
use super::scene::diagram::{Diagram, Edge, EdgeKind, INSIDE_SIZE, TAG_SIZE, Vertex};
use super::{Rich, Scene};
use crate::graph::Graph;
use crate::graph::structure::is_forest;
use crate::registry::Shade;
use anyhow::{Result, ensure};
use boards::Board;

const MAX_ORDER: usize = 2000;
const MAX_FOREST_ORDER: usize = 20_000;
const MAX_SIZE: usize = 50_000;
const CAPTION: f32 = 8.0;
/// The width in points that a gallery fills before it starts a new row. It fits LaTeX's `article`.
const PAGE: f32 = 343.0;
/// The least length of an edge, in points.
const MIN_UNIT: f32 = 16.0;
/// The radius of a plain vertex, and the bounds on that of one with text.
const PLAIN_RADIUS: f32 = 2.1;
const MIN_RADIUS: f32 = 5.2;
const MAX_RADIUS: f32 = 16.0;

/// How a vertex is drawn.
#[derive(Clone)]
pub struct Dot {
    shade: Shade,
    /// Written inside it.
    text: String,
    /// Written beside it.
    tag: String,
    is_ringed: bool,
}

impl Dot {
    /// A vertex with `text` inside, which may be empty.
    pub fn named(text: &str) -> Self {
        Self {
            shade: match text {
                "" => Shade::Black,
                _ => Shade::White,
            },
            text: text.into(),
            tag: String::new(),
            is_ringed: false,
        }
    }
}

/// A graph with its vertices placed, to be drawn in any number of states.
pub struct Drawing<'g> {
    graph: &'g Graph,
    places: Vec<layout::Place>,
    board: Option<Board>,
}

impl<'g> Drawing<'g> {
    /// Lays out `graph`, unless it is too large to be legible.
    ///
    /// # Errors
    /// If it has too many vertices or edges.
    pub fn new(graph: &'g Graph) -> Result<Self> {
        Self::check_size(graph)?;
        let board = Board::of(graph);
        let places = match &board {
            Some(board) => board.places(),
            None => layout::layout(graph),
        };
        Ok(Self {
            graph,
            places,
            board,
        })
    }

    /// Checks that `graph` can be drawn.
    ///
    /// # Errors
    /// If it is too large to be legible. The error states the limit.
    pub fn check_size(graph: &Graph) -> Result<()> {
        let most = if is_forest(graph) {
            MAX_FOREST_ORDER
        } else {
            MAX_ORDER
        };
        ensure!(
            graph.order() <= most && graph.size() <= MAX_SIZE,
            "too large to draw: the limit is {most} vertices and {MAX_SIZE} edges"
        );
        Ok(())
    }

    /// The graph with plain vertices.
    pub fn plain(&self) -> Scene {
        self.with(&vec![Dot::named(""); self.graph.order()], |_, _| true)
    }

    /// The graph with these vertices. Edges that are not `live` are drawn faintly.
    pub fn with(&self, dots: &[Dot], live: impl Fn(usize, usize) -> bool) -> Scene {
        let widest = |text: fn(&Dot) -> &String, size| {
            dots.iter()
                .map(|dot| Rich::plain(text(dot)).width(size))
                .fold(0.0, f32::max)
        };
        let inside = widest(|dot| &dot.text, INSIDE_SIZE);
        let beside = widest(|dot| &dot.tag, TAG_SIZE);
        // Every frame of a game has tags, and so the same scale.
        let radius = match inside + beside {
            0.0 => PLAIN_RADIUS,
            _ => (inside / 2.0 + 1.8).clamp(MIN_RADIUS, MAX_RADIUS),
        };
        let unit = (radius * 4.6).max(MIN_UNIT) + beside.min(20.0) / 2.0;
        let mut margin = radius + 4.0 + if beside > 0.0 { beside.max(6.0) } else { 0.0 };
        if self.board.as_ref().is_some_and(Board::needs_border) {
            margin = margin.max(unit / 2.0 + 1.0);
        }
        let vertex = |(v, dot): (usize, &Dot)| {
            let (dx, dy) = self.open_side(v);
            let reach = radius + if dot.is_ringed { 3.8 } else { 2.0 };
            Vertex {
                place: (self.places[v].0 as f32, self.places[v].1 as f32),
                shade: dot.shade,
                inside: Rich::plain(&dot.text),
                tag: Rich::plain(&dot.tag),
                tag_offset: (dx * (reach + beside / 2.0), dy * (reach + 2.5)),
                is_ringed: dot.is_ringed,
                is_on_square: self.board.as_ref().is_some_and(|board| board.is_dark(v)),
            }
        };
        let edge = |(u, v): (usize, usize)| {
            let bend = self.board.as_ref().map_or(0.0, |board| board.bend(u, v));
            let kind = match bend {
                _ if !live(u, v) => EdgeKind::Faint,
                0.0 => EdgeKind::Plain,
                _ => EdgeKind::Long,
            };
            let ends = [u, v];
            Edge { ends, kind, bend }
        };
        let mut edges: Vec<_> = self.graph.edges().map(edge).collect();
        edges.sort_by_key(|edge| edge.kind);
        let (width, height) = layout::extent(&self.places);
        let [width, height] = [width, height].map(|side| 2.0 * margin + unit * side as f32);
        let mut scene = Scene::blank(width, height);
        scene.diagrams.push(Diagram {
            origin: (margin, margin),
            unit,
            radius,
            vertices: dots.iter().enumerate().map(vertex).collect(),
            edges,
        });
        scene
    }

    /// The direction from `v` that keeps farthest from its edges.
    fn open_side(&self, v: usize) -> (f32, f32) {
        let angle_to = |u: usize| {
            (self.places[u].1 - self.places[v].1).atan2(self.places[u].0 - self.places[v].0) as f32
        };
        let crowding = |angle: &f32| {
            self.graph
                .neighbours(v)
                .map(|u| (1000.0 * (angle - angle_to(u)).cos()) as i32)
                .max()
        };
        let angle = (0..16)
            .map(|i| (i - 4) as f32 * std::f32::consts::TAU / 16.0)
            .min_by_key(crowding)
            .unwrap_or(0.0);
        (angle.cos(), angle.sin())
    }
}

/// Pictures in rows, each above its caption.
pub fn gallery(mut pictures: Vec<(Scene, Rich)>) -> Scene {
    let caption_width = |caption: &Rich| caption.width(CAPTION).min(150.0);
    let cell = pictures
        .iter()
        .map(|(scene, caption)| scene.width.max(caption_width(caption)))
        .fold(1.0, f32::max)
        + 10.0;
    // Many pictures make a wider page rather than a long ribbon.
    let rows = pictures.len().div_ceil(
        ((PAGE / cell) as usize)
            .max((pictures.len() * 2 / 3).isqrt())
            .max(1),
    );
    let across = pictures.len().div_ceil(rows.max(1));
    let mut page = Scene::blank(cell, 4.0);
    while !pictures.is_empty() {
        let row: Vec<_> = pictures.drain(..across.min(pictures.len())).collect();
        let top = page.height;
        let height = row
            .iter()
            .map(|(scene, _)| scene.height)
            .fold(0.0, f32::max);
        let has_captions = row.iter().any(|(_, caption)| !caption.is_empty());
        for (i, (scene, caption)) in row.into_iter().enumerate() {
            let middle = (i as f32 + 0.5) * cell;
            let corner = (
                middle - scene.width / 2.0,
                top + (height - scene.height) / 2.0,
            );
            page.paste(scene, corner);
            page.write(
                Text::new(caption, (middle, top + height + CAPTION), CAPTION, 0.5)
                    .fitted(cell - 8.0),
            );
            page.width = page.width.max(middle + cell / 2.0);
        }
        page.height = top + height + if has_captions { CAPTION + 9.0 } else { 4.0 };
    }
    page
}
