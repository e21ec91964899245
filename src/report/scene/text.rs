//! A line of text in its place.

use super::{Colour, Mark, Paint, Point};
use crate::report::Rich;
use crate::report::rich::Placed;

/// The width of the strokes of a formula that are not filled, in ems.
const STROKE: f32 = 0.04;

#[derive(Clone, Debug)]
pub(in crate::report) struct Text {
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
    pub const MIDDLE: f32 = 0.33;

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

    /// Its glyphs, each with its place and size in points, and the rules of its formulas.
    pub(super) fn set(&self) -> (Vec<Placed>, Vec<Mark>) {
        let setting = self.rich.setting();
        let on_page = |&(x, y): &Point| {
            let along = (x - self.anchor * setting.width) * self.size;
            let down = y * self.size;
            match self.upright {
                true => (self.at.0 + down, self.at.1 - along),
                false => (self.at.0 + along, self.at.1 + down),
            }
        };
        let glyphs = setting.glyphs.iter().map(|placed| Placed {
            glyph: placed.glyph,
            at: on_page(&placed.at),
            scale: placed.scale * self.size,
        });
        let rules = setting.rules.iter().map(|rule| {
            let paint = match rule.is_filled {
                true => Paint::fill(self.colour),
                false => Paint::stroke(self.colour, STROKE * self.size),
            };
            Mark::Path(rule.corners.iter().map(on_page).collect(), paint)
        });
        (glyphs.collect(), rules.collect())
    }
}
