//! Colours, markers and dashes, and the legend that explains them above the plot.

use super::axis::Axis;
use super::data::{Series, Style};
use crate::report::scene::{Colour, Mark, Paint, Point, Text};
use crate::report::{Rich, Scene};

pub(super) const TEXT: f32 = 7.5;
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

fn rectangle((left, top): Point, (right, bottom): Point, colour: Colour) -> Mark {
    Mark::Path(
        vec![(left, top), (right, top), (right, bottom), (left, bottom)],
        Paint {
            fill: Some(colour),
            stroke: Some((colour, 0.2)),
        },
    )
}

/// Rows of entries that fit in `width`, and then `note`.
pub(super) fn legend(all: &[Series], note: &str, width: f32) -> Scene {
    let mut scene = Scene::default();
    let mut x = 0.0;
    let mut y = ROW / 2.0;
    let entries = all
        .iter()
        .zip(looks(all))
        .filter(|(series, _)| all.len() > 1 && !series.label.is_empty());
    let entries = entries.map(|(series, look)| (series.label.clone(), Some((series.style, look))));
    for (label, sample) in entries.chain((!note.is_empty()).then(|| (Rich::plain(note), None))) {
        let indent = if sample.is_some() { SAMPLE + 3.0 } else { 0.0 };
        if x > 0.0 && x + indent + label.width(TEXT) > width {
            (x, y) = (0.0, y + ROW);
        }
        let ends = [(x, y), (x + SAMPLE, y)];
        let middle = (x + SAMPLE / 2.0, y);
        scene.marks.extend(match sample {
            Some((Style::Curve, look)) => look.dashed(&ends),
            Some((Style::Line, look)) => vec![
                Mark::Path(
                    ends.to_vec(),
                    Paint {
                        fill: None,
                        stroke: Some((look.colour, 0.9)),
                    },
                ),
                look.marker(middle, MARKER),
            ],
            Some((Style::Bars(_), look)) => {
                vec![rectangle(
                    (x + 4.0, y - 3.0),
                    (x + SAMPLE, y + 3.0),
                    look.bar_colour(),
                )]
            }
            Some((_, look)) => vec![look.marker(middle, MARKER)],
            None => Vec::new(),
        });
        let text = Text::new(label, (x + indent, y + Text::MIDDLE * TEXT), TEXT, 0.0)
            .fitted(width - indent);
        x += indent + text.rich.width(text.size) + 9.0;
        scene.write(text);
        scene.height = y + ROW / 2.0;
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
        scene.write(Text::new(Rich::plain(label), (x, 17.5), TEXT - 0.5, 0.5));
    }
    scene
}
