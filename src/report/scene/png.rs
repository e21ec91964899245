use super::{Colour, Mark, Paint, Scene, Text, font};
use anyhow::{Context, Result};
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// Larger pictures get fewer pixels to the inch.
const MAX_PIXELS: f32 = 30e6;

pub(super) fn encode(scene: &Scene) -> Result<Vec<u8>> {
    let scale = PIXELS_PER_POINT.min((MAX_PIXELS / (scene.width * scene.height)).sqrt());
    let pixels = |length: f32| ((length * scale).ceil() as u32).max(1);
    let mut pixmap = Pixmap::new(pixels(scene.width), pixels(scene.height))
        .context("the picture is too large")?;
    pixmap.fill(tiny_skia::Color::WHITE);
    let page = Transform::from_scale(scale, scale);
    for mark in &scene.marks {
        match mark {
            Mark::Path(points, paint) => {
                let mut path = PathBuilder::new();
                for (i, &(x, y)) in points.iter().enumerate() {
                    if i == 0 {
                        path.move_to(x, y)
                    } else {
                        path.line_to(x, y)
                    }
                }
                paint.fill.inspect(|_| path.close());
                draw(&mut pixmap, path.finish(), paint, page);
            }
            Mark::Circle((x, y), radius, paint) => draw(
                &mut pixmap,
                PathBuilder::from_circle(*x, *y, *radius),
                paint,
                page,
            ),
            Mark::Text(text) => write(&mut pixmap, text, page),
        }
    }
    Ok(pixmap.encode_png()?)
}

fn draw(pixmap: &mut Pixmap, path: Option<Path>, paint: &Paint, transform: Transform) {
    let Some(path) = path else { return };
    let ink = |Colour([red, green, blue])| {
        let mut ink = tiny_skia::Paint::default();
        ink.set_color_rgba8(red, green, blue, 255);
        ink
    };
    if let Some(colour) = paint.fill {
        pixmap.fill_path(&path, &ink(colour), FillRule::Winding, transform, None);
    }
    if let Some((colour, width)) = paint.stroke {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        pixmap.stroke_path(&path, &ink(colour), &stroke, transform, None);
    }
}

fn write(pixmap: &mut Pixmap, text: &Text, page: Transform) {
    for (run, (x, y), size) in text.placed() {
        let face = font::face(run.italic);
        let mut pen = page
            .pre_translate(x, y)
            .pre_rotate(if text.upright { -90.0 } else { 0.0 })
            .pre_scale(size, -size);
        for (id, advance) in run.text.chars().map(|c| font::glyph(c, run.italic)) {
            let mut outline = Outline(PathBuilder::new());
            let unit = 1.0 / f32::from(face.units_per_em());
            face.outline_glyph(id, &mut outline);
            draw(
                pixmap,
                outline.0.finish(),
                &Paint {
                    fill: Some(text.colour),
                    stroke: None,
                },
                pen.pre_scale(unit, unit),
            );
            pen = pen.pre_translate(advance, 0.0);
        }
    }
}

struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
