//! Colours, markers and dashes, and the legend that explains them above the plot.

use super::axis::Axis;
use super::data::{Series, Style};
use crate::report::scene::{Colour, Mark, Paint, Point, Text};
use crate::report::{Rich, Scene};
use indicatif::HumanCount;

pub(super) const TEXT: f32 = 8.0;
pub(super) const MARKER: f32 = 2.1;
const ROW: f32 = 11.5;
const SAMPLE: f32 = 16.0;

/// Okabe and Ito's colours for colour-blind readers, without the yellow.
const PALETTE: [[u8; 3]; 7] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    [26; 3],
];
/// Points along the viridis scale, which darkens steadily in greyscale too.
const VIRIDIS: [[u8; 3]; 5] = [
    [253, 231, 37],
    [94, 201, 98],
    [33, 145, 140],
    [59, 82, 139],
    [68, 1, 84],
];
const DASHES: [&[f32]; 4] = [&[4.0, 2.6], &[0.3, 2.2], &[6.0, 2.2, 0.3, 2.2], &[9.0, 3.0]];

pub(super) fn shade(fraction: f64) -> Colour {
    let at = fraction.clamp(0.0, 1.0) as f32 * 4.0;
    let below = (at as usize).min(3);
    Colour(VIRIDIS[below]).towards(Colour(VIRIDIS[below + 1]), at - below as f32)
}

/// How one series looks. Shape or dash alone tells it from the others.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub colour: Colour,
    number: usize,
}

pub(super) fn looks(all: &[Series]) -> Vec<Look> {
    let look = |(i, series): (usize, &Series)| {
        let is_curve = series.style == Style::Curve;
        let number = all[..i]
            .iter()
            .filter(|other| (other.style == Style::Curve) == is_curve)
            .count();
        let has_partner = all
            .iter()
            .any(|other| other.colour == series.colour && other.style != Style::Curve);
        let is_grouped = all
            .iter()
            .filter(|other| other.style == Style::Curve && other.colour == series.colour)
            .count()
            == 1
            && has_partner;
        Look {
            colour: if is_curve && !is_grouped {
                Colour([70; 3])
            } else {
                Colour(PALETTE[series.colour % PALETTE.len()])
            },
            number,
        }
    };
    all.iter().enumerate().map(look).collect()
}

impl Look {
    /// Later markers are hollow, so that one on top of another leaves both in sight.
    pub fn marker(self, (x, y): Point, radius: f32) -> Mark {
        let paint = Paint {
            fill: (self.number.is_multiple_of(6)).then_some(self.colour),
            stroke: Some((self.colour, 0.7)),
        };
        let corners: &[Point] = match self.number % 5 {
            0 => return Mark::Circle((x, y), 0.85 * radius, paint),
            1 => &[(-1.1, -1.1), (1.1, -1.1), (1.1, 1.1), (-1.1, 1.1)],
            2 => &[(0.0, -1.5), (1.35, 0.9), (-1.35, 0.9)],
            3 => &[(0.0, -1.5), (1.3, 0.0), (0.0, 1.5), (-1.3, 0.0)],
            _ => &[(0.0, 1.5), (1.35, -0.9), (-1.35, -0.9)],
        };
        Mark::Path(
            corners
                .iter()
                .chain(&corners[..1])
                .map(|(dx, dy)| (x + dx * radius, y + dy * radius))
                .collect(),
            paint,
        )
    }

    /// The line through `points` in this look's dashes.
    pub fn dashed(self, points: &[Point]) -> Vec<Mark> {
        let mut path = tiny_skia::PathBuilder::new();
        points.iter().enumerate().for_each(|(i, &(x, y))| {
            if i == 0 {
                path.move_to(x, y)
            } else {
                path.line_to(x, y)
            }
        });
        let pattern = tiny_skia::StrokeDash::new(DASHES[self.number % DASHES.len()].to_vec(), 0.0);
        let mut dashes: Vec<Vec<Point>> = Vec::new();
        for segment in path
            .finish()
            .zip(pattern)
            .and_then(|(path, pattern)| path.dash(&pattern, 1.0))
            .iter()
            .flat_map(|path| path.segments())
        {
            match (segment, dashes.last_mut()) {
                (tiny_skia::PathSegment::MoveTo(to), _) => dashes.push(vec![(to.x, to.y)]),
                (tiny_skia::PathSegment::LineTo(to), Some(dash)) => dash.push((to.x, to.y)),
                _ => {}
            }
        }
        dashes
            .into_iter()
            .map(|dash| {
                Mark::Path(
                    dash,
                    Paint {
                        fill: None,
                        stroke: Some((self.colour, 0.8)),
                    },
                )
            })
            .collect()
    }

    /// Bars lighten from one series to the next, which survives greyscale.
    pub fn bar_colour(self) -> Colour {
        self.colour
            .towards(Colour::WHITE, [0.0, 0.35, 0.65][self.number % 3])
    }
}

/// How the marks of a scatter grow with the graphs that they stand for.
#[derive(Clone, Copy)]
pub(super) struct MarkSizes {
    least_radius: f32,
    heaviest: f64,
}

impl MarkSizes {
    /// More marks than this are drawn small.
    const CROWD: usize = 1000;

    pub fn of(all: &[Series]) -> Self {
        let scatters = all.iter().filter(|series| series.style == Style::Marks);
        let marks = scatters.flat_map(|series| &series.points);
        let heaviest = marks.clone().fold(1.0, |most, point| point.z.max(most));
        let least_radius = match marks.count() {
            Self::CROWD.. => 0.9,
            _ if heaviest > 1.0 => 1.2,
            _ => MARKER,
        };
        Self {
            least_radius,
            heaviest,
        }
    }

    pub fn radius(self, weight: f64) -> f32 {
        let share = weight.max(1.0).ln() / self.heaviest.max(20.0).ln();
        self.least_radius * (1.0 + 2.0 * share as f32)
    }

    /// The weights that the key shows: the least, a power of ten between, and the greatest.
    fn key(self) -> Vec<f64> {
        let middle = 10f64.powf((self.heaviest.log10() / 2.0).round());
        let mut weights = vec![1.0, middle, self.heaviest];
        weights.dedup();
        weights.retain(|_| self.heaviest > 1.0);
        weights
    }
}

fn rectangle(from: Point, to: Point, colour: Colour) -> Mark {
    let paint = Paint {
        fill: Some(colour),
        ..Paint::stroke(colour, 0.2)
    };
    Mark::rectangle(from, to, paint)
}

/// An entry of the legend, around the line y = 0: some marks that end at `indent`, and a label.
fn entry(marks: Vec<Mark>, indent: f32, label: Rich, width: f32) -> Scene {
    let text = Text::new(label, (indent, Text::MIDDLE * TEXT), TEXT, 0.0).fitted(width - indent);
    let mut scene = Scene::blank(indent + text.rich.width(text.size), ROW / 2.0);
    scene.marks = marks;
    scene.write(text);
    scene
}

fn sample(style: Style, look: Look) -> Vec<Mark> {
    let ends = [(0.0, 0.0), (SAMPLE, 0.0)];
    let marker = look.marker((SAMPLE / 2.0, 0.0), MARKER);
    match style {
        Style::Curve => look.dashed(&ends),
        Style::Line => vec![
            Mark::Path(ends.to_vec(), Paint::stroke(look.colour, 0.9)),
            marker,
        ],
        Style::Bars(_) => vec![rectangle((4.0, -3.0), (SAMPLE, 3.0), look.bar_colour())],
        Style::Marks | Style::Cells => vec![marker],
    }
}

/// Marks of a few sizes, with the numbers of graphs that they stand for.
fn size_key(sizes: MarkSizes, look: Look, width: f32) -> Scene {
    let mut key = entry(Vec::new(), 0.0, Rich::plain("graphs per mark:"), width);
    for weight in sizes.key() {
        let radius = sizes.radius(weight);
        let marker = vec![look.marker((radius, 0.0), radius)];
        let count = Rich::plain(&HumanCount(weight as u64).to_string());
        let one = entry(marker, 2.0 * radius + 2.5, count, width);
        key.paste(one, (key.width + 6.0, 0.0));
    }
    key
}

/// Rows that fit in `width`: the series, the sizes of marks, and then `note`.
pub(super) fn legend(all: &[Series], sizes: MarkSizes, note: &str, width: f32) -> Scene {
    let styled = || all.iter().zip(looks(all));
    let mut entries: Vec<_> = styled()
        .filter(|(series, _)| all.len() > 1 && !series.label.is_empty())
        .map(|(series, look)| {
            let marks = sample(series.style, look);
            entry(marks, SAMPLE + 3.0, series.label.clone(), width)
        })
        .collect();
    let scatter = styled().find(|(series, _)| series.style == Style::Marks);
    if let Some((_, look)) = scatter.filter(|_| !sizes.key().is_empty()) {
        entries.push(size_key(sizes, look, width));
    }
    if !note.is_empty() {
        entries.push(entry(Vec::new(), 0.0, Rich::plain(note), width));
    }
    let mut scene = Scene::default();
    let mut x = 0.0;
    let mut y = ROW / 2.0;
    for entry in entries {
        if x > 0.0 && x + entry.width > width {
            x = 0.0;
            y += ROW;
        }
        let corner = (x, y);
        x += entry.width + 9.0;
        scene.paste(entry, corner);
    }
    scene
}

/// The scale of a heat map, as a labelled bar.
pub(super) fn colour_bar(label: Rich, scale: &Axis, width: f32) -> Scene {
    const STEPS: usize = 48;
    let text = Text::new(label, (0.0, 8.0), TEXT, 0.0).fitted(0.4 * width);
    let left = text.rich.width(text.size) + 10.0;
    let mut scene = Scene {
        height: 21.0,
        ..Scene::default()
    };
    let at = |fraction: f64| left + (width - left - 8.0) * fraction as f32;
    scene.write(text);
    for step in (0..STEPS).map(|i| i as f64 / STEPS as f64) {
        scene.marks.push(rectangle(
            (at(step), 2.0),
            (at(step + 1.0 / STEPS as f64), 8.5),
            shade(step),
        ));
    }
    for (value, label) in &scale.ticks {
        let x = at(scale.fraction(*value));
        scene.marks.push(Mark::Path(
            vec![(x, 8.5), (x, 10.5)],
            Paint {
                fill: None,
                stroke: Some((Colour::INK, 0.5)),
            },
        ));
        scene.write(Text::new(Rich::marked(label), (x, 18.0), TEXT - 0.5, 0.5));
    }
    scene
}
