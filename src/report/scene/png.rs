use super::{Colour, Mark, Paint, Scene, Text};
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
    for mark in scene.all_marks() {
        add(&mut pixmap, &mark, page);
    }
    Ok(pixmap.encode_png()?)
}

fn add(pixmap: &mut Pixmap, mark: &Mark, page: Transform) {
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
            draw(pixmap, path.finish(), paint, page);
        }
        Mark::Circle((x, y), radius, paint) => {
            let circle = PathBuilder::from_circle(*x, *y, *radius);
            draw(pixmap, circle, paint, page);
        }
        Mark::Text(text) => write(pixmap, text, page),
    }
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
    let (glyphs, rules) = text.set();
    for placed in glyphs {
        let scale = placed.scale * placed.glyph.font.unit();
        let pen = page
            .pre_translate(placed.at.0, placed.at.1)
            .pre_rotate(if text.upright { -90.0 } else { 0.0 })
            .pre_scale(scale, -scale);
        draw(
            pixmap,
            placed.glyph.outline(),
            &Paint::fill(text.colour),
            pen,
        );
    }
    rules.iter().for_each(|rule| add(pixmap, rule, page));
}
