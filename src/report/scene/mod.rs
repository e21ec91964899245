//! A picture as a list of marks, from which SVG, PNG, PDF and TikZ are all written.

mod backend;
mod font;
mod pdf;
mod png;
mod svg;
mod tikz;

pub(super) use backend::{Recorder, UNITS};

use super::Rich;
use anyhow::{Result, bail};
use std::path::Path;

/// A place in points, from the top left corner.
pub(super) type Point = (f32, f32);

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Colour(pub [u8; 3]);

impl Colour {
    pub const INK: Self = Self([0x1a; 3]);
    pub const GREY: Self = Self([0x88; 3]);
    pub const WHITE: Self = Self([0xff; 3]);

    /// A blend that has `amount` of `other`. Blends stand in for transparency, which journals dislike.
    pub fn towards(self, other: Self, amount: f32) -> Self {
        Self([0, 1, 2].map(|i| {
            (f32::from(self.0[i]) * (1.0 - amount) + f32::from(other.0[i]) * amount).round() as u8
        }))
    }
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Paint {
    pub fill: Option<Colour>,
    pub stroke: Option<(Colour, f32)>,
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    /// Closed if it is filled.
    Path(Vec<Point>, Paint),
    Circle(Point, f32, Paint),
    Text(Text),
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub rich: Rich,
    /// A point on the baseline.
    pub at: Point,
    pub size: f32,
    /// How much of the width comes before `at`: 0, 0.5 or 1.
    pub anchor: f32,
    /// Whether it reads upwards.
    pub upright: bool,
    pub colour: Colour,
}

impl Text {
    /// How far the baseline lies below the middle of the digits, in sizes.
    pub const MIDDLE: f32 = 0.36;

    pub fn new(rich: Rich, at: Point, size: f32, anchor: f32) -> Self {
        Self {
            rich,
            at,
            size,
            anchor,
            upright: false,
            colour: Colour::INK,
        }
    }

    /// Made smaller if it would be wider than `width`.
    pub fn fitted(self, width: f32) -> Self {
        Self {
            size: self.size.min(width / self.rich.width(1.0).max(0.01)),
            ..self
        }
    }
}

/// A picture.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) marks: Vec<Mark>,
}

/// A file format for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ImageFormat {
    /// Vector graphics for the web
    Svg,
    /// Pixels, at 300 to the inch
    Png,
    /// Vector graphics with embedded fonts
    Pdf,
    /// A `tikzpicture` for LaTeX
    Tikz,
}

impl ImageFormat {
    /// The format that the extension of `path` names.
    ///
    /// # Errors
    /// If it names none.
    pub fn of(path: &Path) -> Result<Self> {
        Ok(
            match path
                .extension()
                .unwrap_or_default()
                .to_ascii_lowercase()
                .to_str()
            {
                Some("svg") => Self::Svg,
                Some("png") => Self::Png,
                Some("pdf") => Self::Pdf,
                Some("tex" | "tikz") => Self::Tikz,
                _ => bail!(
                    "{}: the name must end in .svg, .png, .pdf or .tex",
                    path.display()
                ),
            },
        )
    }
}

impl Scene {
    /// The picture as a file's bytes, which are the same on every run.
    ///
    /// # Errors
    /// If the format cannot hold the picture.
    pub fn encode(&self, format: ImageFormat) -> Result<Vec<u8>> {
        match format {
            ImageFormat::Svg => Ok(svg::encode(self).into()),
            ImageFormat::Png => png::encode(self),
            ImageFormat::Pdf => pdf::encode(self),
            ImageFormat::Tikz => Ok(tikz::encode(self).into()),
        }
    }

    /// Writes the picture in the format that the extension names.
    ///
    /// # Errors
    /// If the extension names no format, or encoding or writing fails.
    pub fn save(&self, path: &Path) -> Result<()> {
        crate::text::write(path, self.encode(ImageFormat::of(path)?)?)
    }

    pub(super) fn svg(&self) -> String {
        svg::encode(self)
    }

    pub(super) fn write(&mut self, text: Text) {
        if !text.rich.is_empty() {
            self.marks.push(Mark::Text(text));
        }
    }

    /// Adds `other` with its corner at `corner`, growing to hold it.
    pub(super) fn paste(&mut self, other: Self, corner: Point) {
        let shift = |point: &mut Point| *point = (point.0 + corner.0, point.1 + corner.1);
        (self.width, self.height) = (
            self.width.max(corner.0 + other.width),
            self.height.max(corner.1 + other.height),
        );
        for mut mark in other.marks {
            match &mut mark {
                Mark::Path(points, _) => points.iter_mut().for_each(shift),
                Mark::Circle(point, ..) | Mark::Text(Text { at: point, .. }) => shift(point),
            }
            self.marks.push(mark);
        }
    }
}

/// A length to a hundredth of a point.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0 + 0.0
}
