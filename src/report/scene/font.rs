//! The one typeface, DejaVu Serif, and where its glyphs go.

use crate::report::Rich;
use crate::report::rich::{Level, Run};
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId};

/// The upright and the italic font.
pub(super) fn data(italic: bool) -> &'static [u8] {
    if italic {
        dejavu::serif::italic()
    } else {
        dejavu::serif::regular()
    }
}

pub(super) fn face(italic: bool) -> &'static Face<'static> {
    static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
        [false, true]
            .map(|italic| Face::parse(data(italic), 0).expect("the built-in font is sound"))
    });
    &FACES[usize::from(italic)]
}

/// The glyph of a character and its advance, in sizes.
pub(super) fn glyph(c: char, italic: bool) -> (GlyphId, f32) {
    let face = face(italic);
    let id = face.glyph_index(c).unwrap_or_default();
    (
        id,
        f32::from(face.glyph_hor_advance(id).unwrap_or(0)) / f32::from(face.units_per_em()),
    )
}

impl Run {
    /// Its size, and the height of its baseline, in sizes of the whole text.
    pub(super) fn scale_and_rise(&self) -> (f32, f32) {
        match self.level {
            Level::Base => (1.0, 0.0),
            Level::Below => (0.72, -0.2),
            Level::Above => (0.72, 0.38),
        }
    }

    pub(super) fn width(&self, size: f32) -> f32 {
        self.text
            .chars()
            .map(|c| glyph(c, self.italic).1)
            .sum::<f32>()
            * self.scale_and_rise().0
            * size
    }
}

impl Rich {
    pub(in crate::report) fn width(&self, size: f32) -> f32 {
        self.0.iter().map(|run| run.width(size)).sum()
    }
}

impl super::Text {
    /// Each run with the start of its baseline and its size.
    pub(super) fn placed(&self) -> impl Iterator<Item = (&Run, super::Point, f32)> {
        let mut along = -self.anchor * self.rich.width(self.size);
        self.rich.0.iter().map(move |run| {
            let (scale, rise) = run.scale_and_rise();
            let (x, y) = self.at;
            let start = if self.upright {
                (x - rise * self.size, y - along)
            } else {
                (x + along, y - rise * self.size)
            };
            along += run.width(self.size);
            (run, start, scale * self.size)
        })
    }
}
