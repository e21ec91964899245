//! SVG in which text is drawn as outlines, so that it needs no font.

use super::{Colour, Mark, Paint, Scene, Text, rounded};
use crate::report::Rich;
use crate::report::rich::Glyph;
use std::collections::BTreeSet;
use tiny_skia::PathSegment;

/// Outlines have this many units to the em.
const EM: f32 = 1000.0;
/// The size in points at which a formula within a line of HTML is drawn, before it is scaled.
const INLINE_SIZE: f32 = 100.0;
/// Computer Modern looks smaller than the faces of browsers.
const INLINE_SCALE: f32 = 1.03;

pub(in crate::report) fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn attributes(paint: &Paint) -> String {
    let stroke = paint.stroke.map(|(colour, width)| {
        format!(
            r#" stroke="{}" stroke-width="{}""#,
            hex(colour),
            rounded(width)
        )
    });
    format!(
        r#"fill="{}"{}"#,
        paint.fill.map_or("none".into(), hex),
        stroke.unwrap_or_default()
    )
}

fn id(glyph: Glyph) -> String {
    format!("f{}-{:x}", glyph.font.0, u32::from(glyph.character))
}

fn definition(glyph: Glyph) -> String {
    let scale = EM * glyph.font.unit();
    let point =
        |at: tiny_skia::Point| format!("{} {}", rounded(scale * at.x), rounded(-scale * at.y));
    let step = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", point(to)),
        PathSegment::LineTo(to) => format!("L{}", point(to)),
        PathSegment::QuadTo(by, to) => format!("Q{} {}", point(by), point(to)),
        PathSegment::CubicTo(one, two, to) => {
            format!("C{} {} {}", point(one), point(two), point(to))
        }
        PathSegment::Close => "Z".into(),
    };
    let outline = glyph.outline();
    let steps = outline.iter().flat_map(|path| path.segments()).map(step);
    format!(
        r#"<path id="{}" d="{}"/>"#,
        id(glyph),
        String::from_iter(steps)
    )
}

/// Writes the pictures of one file, which holds the outline of each glyph once.
#[derive(Default)]
pub(in crate::report) struct SvgWriter {
    glyphs: BTreeSet<Glyph>,
}

impl SvgWriter {
    /// The outlines that its pictures refer to.
    pub fn definitions(&self) -> String {
        let paths: Vec<_> = self.glyphs.iter().copied().map(definition).collect();
        format!("<defs>\n{}\n</defs>", paths.join("\n"))
    }

    /// An element for a page that also holds the [`Self::definitions`].
    pub fn picture(&mut self, scene: &Scene) -> String {
        format!("{}\n{}\n</svg>", opening(scene), self.body(scene))
    }

    /// An element that sits on the baseline of a line of HTML.
    pub fn inline(&mut self, formula: &Rich) -> String {
        let setting = formula.setting();
        let extent = [setting.width, setting.height + setting.depth];
        let [width, height] = extent.map(|ems| rounded(ems * INLINE_SIZE));
        let [css_width, css_height, css_depth] =
            [extent[0], extent[1], setting.depth].map(|ems| ems * INLINE_SCALE);
        let baseline = (0.0, setting.height * INLINE_SIZE);
        let text = Text::new(formula.clone(), baseline, INLINE_SIZE, 0.0);
        format!(
            "<svg class=\"math\" viewBox=\"0 0 {width} {height}\" width=\"{css_width:.2}em\" \
             height=\"{css_height:.2}em\" style=\"vertical-align:{:.2}em\">{}</svg>",
            -css_depth,
            self.text(&text)
        )
    }

    fn body(&mut self, scene: &Scene) -> String {
        let width = rounded(scene.width);
        let height = rounded(scene.height);
        let paper = format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##);
        let marks = scene.all_marks().map(|mark| self.mark(&mark));
        Vec::from_iter([paper].into_iter().chain(marks)).join("\n")
    }

    fn mark(&mut self, mark: &Mark) -> String {
        match mark {
            Mark::Path(points, paint) => {
                let points: Vec<_> = points
                    .iter()
                    .map(|&(x, y)| format!("{},{}", rounded(x), rounded(y)))
                    .collect();
                let element = match paint.fill {
                    Some(_) => "polygon",
                    None => "polyline",
                };
                format!(
                    r#"<{element} points="{}" {}/>"#,
                    points.join(" "),
                    attributes(paint)
                )
            }
            Mark::Circle((x, y), radius, paint) => format!(
                r#"<circle cx="{}" cy="{}" r="{}" {}/>"#,
                rounded(*x),
                rounded(*y),
                rounded(*radius),
                attributes(paint)
            ),
            Mark::Text(text) => self.text(text),
        }
    }

    /// A group whose label is the text, for screen readers and for search.
    fn text(&mut self, text: &Text) -> String {
        let (glyphs, rules) = text.set();
        let mut svg = format!(
            r#"<g role="img" aria-label="{}" fill="{}">"#,
            escape_xml(&text.rich.to_string()),
            hex(text.colour)
        );
        let turn = if text.upright { " rotate(-90)" } else { "" };
        for placed in glyphs.iter().filter(|at| at.glyph.character != ' ') {
            self.glyphs.insert(placed.glyph);
            svg += &format!(
                r##"<use xlink:href="#{}" transform="translate({} {}){turn} scale({})"/>"##,
                id(placed.glyph),
                rounded(placed.at.0),
                rounded(placed.at.1),
                f64::from(placed.scale * 100.0).round() / f64::from(100.0 * EM)
            );
        }
        svg.extend(rules.iter().map(|rule| self.mark(rule)));
        svg + "</g>"
    }
}

fn opening(scene: &Scene) -> String {
    let width = rounded(scene.width);
    let height = rounded(scene.height);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\" \
         stroke-linejoin=\"round\" stroke-linecap=\"round\">"
    )
}

pub(super) fn encode(scene: &Scene) -> String {
    let mut writer = SvgWriter::default();
    let body = writer.body(scene);
    let definitions = writer.definitions();
    format!("{}\n{definitions}\n{body}\n</svg>\n", opening(scene))
}
