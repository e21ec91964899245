//! A picture as a list of marks, from which SVG, PNG, PDF and TikZ are all written.

mod backend;
pub(super) mod diagram;
mod pdf;
mod png;
mod svg;
mod text;
mod tikz;

pub(super) use backend::{Recorder, UNITS};
pub(super) use svg::{SvgWriter, escape_xml};
pub(super) use text::Text;

use super::Flaw;
use anyhow::{Result, bail};
use diagram::Diagram;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

/// A place in points, from the top left corner.
pub(super) type Point = (f32, f32);

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Colour(pub [u8; 3]);

impl Colour {
    pub const INK: Self = Self([0x1a; 3]);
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

impl Paint {
    pub const fn fill(colour: Colour) -> Self {
        Self {
            fill: Some(colour),
            stroke: None,
        }
    }

    pub const fn stroke(colour: Colour, width: f32) -> Self {
        Self {
            fill: None,
            stroke: Some((colour, width)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    /// Closed if it is filled.
    Path(Vec<Point>, Paint),
    Circle(Point, f32, Paint),
    Text(Text),
}

impl Mark {
    pub fn rectangle((left, top): Point, (right, bottom): Point, paint: Paint) -> Self {
        let corners = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        Self::Path(corners, paint)
    }
}

/// Points along the Bézier curve with these control points, from its start to its end.
pub(super) fn bezier(controls: &[Point]) -> Vec<Point> {
    const STEPS: u8 = 16;
    let at = |t: f32| {
        let between = |pair: &[Point]| {
            let mix = |from: f32, to: f32| from + t * (to - from);
            (mix(pair[0].0, pair[1].0), mix(pair[0].1, pair[1].1))
        };
        let mut points = controls.to_vec();
        while points.len() > 1 {
            points = points.windows(2).map(between).collect();
        }
        points[0]
    };
    (0..=STEPS)
        .map(|step| at(f32::from(step) / f32::from(STEPS)))
        .collect()
}

/// A picture.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(super) width: f32,
    pub(super) height: f32,
    /// They lie below the other marks.
    pub(super) diagrams: Vec<Diagram>,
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
    /// If the extension names no format, or checking, encoding or writing fails.
    pub fn save(&self, path: &Path) -> Result<()> {
        let format = ImageFormat::of(path)?;
        self.check(format)?;
        crate::text::write(path, self.encode(format)?)
    }

    /// The characters that `format` shows by their codes.
    ///
    /// # Errors
    /// If it cannot typeset a formula.
    pub fn check(&self, format: ImageFormat) -> Result<BTreeSet<Flaw>> {
        let flaws = self.flaws(format);
        match flaws
            .iter()
            .find(|flaw| matches!(flaw, Flaw::Formula { .. }))
        {
            Some(flaw) => bail!("{flaw}"),
            None => Ok(flaws),
        }
    }

    /// What `format` cannot show of its text.
    pub(super) fn flaws(&self, format: ImageFormat) -> BTreeSet<Flaw> {
        let mut flaws = BTreeSet::new();
        for mark in self.all_marks() {
            match (&*mark, format) {
                (Mark::Text(text), ImageFormat::Tikz) => flaws.extend(text.rich.latex_flaws()),
                (Mark::Text(text), _) => flaws.extend(text.rich.flaws()),
                _ => {}
            }
        }
        flaws
    }

    /// An empty picture of this size.
    pub(super) fn blank(width: f32, height: f32) -> Self {
        Self {
            width,
            height,
            ..Self::default()
        }
    }

    /// The marks of the diagrams, and then the others.
    fn all_marks(&self) -> impl Iterator<Item = Cow<'_, Mark>> {
        let of_diagrams = self.diagrams.iter().flat_map(Diagram::marks);
        of_diagrams
            .map(Cow::Owned)
            .chain(self.marks.iter().map(Cow::Borrowed))
    }

    pub(super) fn write(&mut self, text: Text) {
        if !text.rich.is_empty() {
            self.marks.push(Mark::Text(text));
        }
    }

    /// Adds `other` with its corner at `corner`, growing to hold it.
    pub(super) fn paste(&mut self, other: Self, corner: Point) {
        let shift = |point: &mut Point| *point = (point.0 + corner.0, point.1 + corner.1);
        self.width = self.width.max(corner.0 + other.width);
        self.height = self.height.max(corner.1 + other.height);
        for mut diagram in other.diagrams {
            shift(&mut diagram.origin);
            self.diagrams.push(diagram);
        }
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
