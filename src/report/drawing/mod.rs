//! Drawings of graphs and positions.

mod layout;
mod positions;

use super::scene::{Colour, Mark, Paint, Text};
use super::{Rich, Scene};
use crate::graph::Graph;
use crate::graph::structure::is_forest;
use anyhow::{Result, ensure};

const MAX_ORDER: usize = 2000;
const MAX_FOREST_ORDER: usize = 20_000;
const MAX_SIZE: usize = 50_000;
const CAPTION: f32 = 7.5;
/// The width in points that a gallery fills before it starts a new row.
const PAGE: f32 = 504.0;

/// How a vertex is drawn.
#[derive(Clone)]
pub struct Dot {
    fill: Colour,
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
            fill: if text.is_empty() {
                Colour::INK
            } else {
                Colour::WHITE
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
}

impl<'g> Drawing<'g> {
    /// Lays out `graph`, unless it is too large to be legible.
    ///
    /// # Errors
    /// If it has too many vertices or edges.
    pub fn new(graph: &'g Graph) -> Result<Self> {
        Self::check_size(graph)?;
        Ok(Self {
            graph,
            places: layout::layout(graph),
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
        let inside = widest(|dot| &dot.text, 6.5);
        let beside = widest(|dot| &dot.tag, 5.5);
        // Every frame of a game has tags, and so the same scale.
        let radius = if inside + beside > 0.0 {
            (inside / 2.0 + 1.8).clamp(5.2, 16.0)
        } else {
            2.3
        };
        let unit = (radius * 4.6).max(19.0) + beside.min(20.0) / 2.0;
        let margin = radius + 4.0 + if beside > 0.0 { beside.max(6.0) } else { 0.0 };
        let at = |v: usize| {
            (
                margin + unit * self.places[v].0 as f32,
                margin + unit * self.places[v].1 as f32,
            )
        };
        let (width, height) = layout::extent(&self.places);
        let mut scene = Scene {
            width: 2.0 * margin + unit * width as f32,
            height: 2.0 * margin + unit * height as f32,
            marks: Vec::new(),
        };
        for is_live in [false, true] {
            let paint = Paint {
                fill: None,
                stroke: Some(if is_live {
                    (Colour::INK, 0.7)
                } else {
                    (Colour([205; 3]), 0.5)
                }),
            };
            let edges = self.graph.edges().filter(|&(u, v)| live(u, v) == is_live);
            scene
                .marks
                .extend(edges.map(|(u, v)| Mark::Path(vec![at(u), at(v)], paint)));
        }
        for (v, dot) in dots.iter().enumerate() {
            let (x, y) = at(v);
            let outline = Some((Colour::INK, 0.6));
            scene.marks.extend(dot.is_ringed.then_some(Mark::Circle(
                (x, y),
                radius + 2.2,
                Paint {
                    fill: None,
                    stroke: Some((Colour::INK, 1.1)),
                },
            )));
            scene.marks.push(Mark::Circle(
                (x, y),
                radius,
                Paint {
                    fill: Some(dot.fill),
                    stroke: outline,
                },
            ));
            let is_dark = dot
                .fill
                .0
                .iter()
                .map(|&channel| u32::from(channel))
                .sum::<u32>()
                < 380;
            let text =
                Text::new(Rich::plain(&dot.text), (x, y), 6.5, 0.5).fitted(2.0 * radius - 2.0);
            scene.write(Text {
                at: (x, y + Text::MIDDLE * text.size),
                colour: if is_dark { Colour::WHITE } else { Colour::INK },
                ..text
            });
            let (dx, dy) = self.open_side(v);
            let reach = radius + if dot.is_ringed { 3.8 } else { 2.0 };
            let tag_at = (
                x + dx * (reach + beside / 2.0),
                y + dy * (reach + 2.5) + Text::MIDDLE * 5.5,
            );
            scene.write(Text {
                colour: Colour::GREY.towards(Colour::INK, 0.4),
                ..Text::new(Rich::plain(&dot.tag), tag_at, 5.5, 0.5)
            });
        }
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
    let mut page = Scene {
        width: cell,
        height: 4.0,
        marks: Vec::new(),
    };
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
