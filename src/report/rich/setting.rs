//! Where the glyphs of a text or a formula go. RaTeX, a port of KaTeX, lays out the formulas.

use super::font::Glyph;
use super::{Flaw, code_point};
use crate::report::scene::{Point, bezier};
use ratex_font::FontId;
use ratex_layout::{FallbackGlyphMetrics, LayoutOptions};
use ratex_types::{DisplayItem, MathStyle, PathCommand};
use std::sync::Arc;

/// How far Computer Modern's letters reach above and below the baseline, in ems.
const ASCENT: f32 = 0.7;
const DESCENT: f32 = 0.2;

/// A typeset line. Lengths are in ems, from the start of the baseline, with y downwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::report) struct Setting {
    pub glyphs: Vec<Placed>,
    pub rules: Vec<Rule>,
    pub width: f32,
    pub height: f32,
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) struct Placed {
    pub glyph: Glyph,
    pub at: Point,
    pub scale: f32,
}

/// A part of a formula that is no glyph, such as the bar of a fraction.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::report) struct Rule {
    pub corners: Vec<Point>,
    pub is_filled: bool,
}

impl Setting {
    /// Adds `text`, with its code in place of any character that the fonts lack.
    pub(super) fn add_text(&mut self, text: &str) {
        for character in text.chars() {
            let Some(glyph) = Glyph::of_text(character) else {
                self.add_text(&format!("[{}]", code_point(character)));
                continue;
            };
            self.glyphs.push(Placed {
                glyph,
                at: (self.width, 0.0),
                scale: 1.0,
            });
            self.width += glyph.advance();
            self.height = self.height.max(ASCENT);
            self.depth = self.depth.max(DESCENT);
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        let start = self.width;
        let shifted = |&(x, y): &Point| (start + x, y);
        self.glyphs.extend(other.glyphs.iter().map(|placed| Placed {
            at: shifted(&placed.at),
            ..*placed
        }));
        self.rules.extend(other.rules.iter().map(|rule| Rule {
            corners: rule.corners.iter().map(shifted).collect(),
            ..*rule
        }));
        self.width += other.width;
        self.height = self.height.max(other.height);
        self.depth = self.depth.max(other.depth);
    }

    /// A formula as LaTeX sets it within a line.
    pub(super) fn of_formula(latex: &str) -> Result<Self, Flaw> {
        let flaw = |cause: String| Flaw::Formula {
            latex: latex.into(),
            cause,
        };
        let nodes = ratex_parser::parse(latex).map_err(|error| flaw(error.message))?;
        let options = LayoutOptions::default().with_style(MathStyle::Text);
        let fallback = Arc::new(latex.chars().filter_map(metrics_as_text).collect());
        let boxes = ratex_layout::layout_with_fallback_metrics(&nodes, &options, fallback);
        ratex_layout::validate_layout(&boxes).map_err(flaw)?;
        let list = ratex_layout::to_display_list(&boxes);
        let mut setting = Self {
            width: list.width as f32,
            height: list.height as f32,
            depth: list.depth as f32,
            ..Self::default()
        };
        for item in &list.items {
            setting.add_item(item).map_err(flaw)?;
        }
        Ok(setting)
    }

    /// Adds a part of a formula, whose y counts from the top.
    fn add_item(&mut self, item: &DisplayItem) -> Result<(), String> {
        let (DisplayItem::GlyphPath { x, y, color, .. }
        | DisplayItem::Line { x, y, color, .. }
        | DisplayItem::Rect { x, y, color, .. }
        | DisplayItem::Path { x, y, color, .. }) = item;
        if *color != ratex_types::Color::BLACK {
            return Err("colours are not supported".into());
        }
        let at = (*x as f32, *y as f32 - self.height);
        match item {
            DisplayItem::GlyphPath {
                scale,
                font,
                char_code,
                ..
            } => {
                let character = char::from_u32(*char_code).unwrap_or_default();
                let font = FontId::parse(font).unwrap_or(FontId::MainRegular);
                let glyph = Glyph::of_math(font, character).ok_or_else(|| {
                    format!("the fonts lack `{character}` ({})", code_point(character))
                })?;
                let scale = *scale as f32;
                self.glyphs.push(Placed { glyph, at, scale });
            }
            DisplayItem::Line {
                width, thickness, ..
            } => {
                let corner = (at.0, at.1 - *thickness as f32 / 2.0);
                self.rules.push(rectangle(corner, *width, *thickness));
            }
            DisplayItem::Rect { width, height, .. } => {
                self.rules.push(rectangle(at, *width, *height));
            }
            DisplayItem::Path { commands, fill, .. } => {
                let rules = outlines(commands, at).into_iter().map(|corners| Rule {
                    corners,
                    is_filled: *fill,
                });
                self.rules.extend(rules);
            }
        }
        Ok(())
    }
}

fn metrics_as_text(character: char) -> Option<(char, FallbackGlyphMetrics)> {
    let metrics = FallbackGlyphMetrics {
        width: Glyph::of_text(character)?.advance().into(),
        height: ASCENT.into(),
        depth: 0.0,
    };
    Some((character, metrics))
}

fn rectangle((left, top): Point, width: f64, height: f64) -> Rule {
    let right = left + width as f32;
    let bottom = top + height as f32;
    Rule {
        corners: vec![(left, top), (right, top), (right, bottom), (left, bottom)],
        is_filled: true,
    }
}

/// The pieces of a path from `origin`, with short lines in place of curves.
fn outlines(commands: &[PathCommand], origin: Point) -> Vec<Vec<Point>> {
    let point = |x: f64, y: f64| (origin.0 + x as f32, origin.1 + y as f32);
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for &command in commands {
        if let PathCommand::MoveTo { x, y } = command {
            pieces.push(vec![point(x, y)]);
        }
        let Some(piece) = pieces.last_mut() else {
            continue;
        };
        let pen = piece[piece.len() - 1];
        match command {
            PathCommand::MoveTo { .. } => {}
            PathCommand::LineTo { x, y } => piece.push(point(x, y)),
            PathCommand::QuadTo { x1, y1, x, y } => {
                piece.extend(bezier(&[pen, point(x1, y1), point(x, y)]));
            }
            PathCommand::CubicTo {
                x1,
                y1,
                x2,
                y2,
                x,
                y,
            } => piece.extend(bezier(&[pen, point(x1, y1), point(x2, y2), point(x, y)])),
            PathCommand::Close => piece.push(piece[0]),
        }
    }
    pieces
}
