use super::{Colour, Mark, Paint, Scene, Text, rounded};
use crate::report::rich::escape_xml;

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

fn text(text: &Text) -> String {
    let (x, y) = (rounded(text.at.0), rounded(text.at.1));
    let size = rounded(text.size);
    let anchor = ["start", "middle", "end"][(2.0 * text.anchor) as usize];
    let turn = if text.upright {
        format!(r#" transform="rotate(-90 {x} {y})""#)
    } else {
        String::new()
    };
    let mut svg = format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{}"{turn}>"#,
        hex(text.colour)
    );
    let mut height = 0.0;
    for run in text.rich.0.iter().filter(|run| !run.text.is_empty()) {
        let (scale, rise) = run.scale_and_rise();
        let style = [
            (run.italic, r#" font-style="italic""#.into()),
            (
                scale < 1.0,
                format!(r#" font-size="{}""#, rounded(scale * size)),
            ),
            (
                rise != height,
                format!(r#" dy="{}""#, rounded((height - rise) * size)),
            ),
        ];
        svg += &match style
            .into_iter()
            .filter_map(|(needed, attribute)| needed.then_some(attribute))
            .collect::<String>()
        {
            style if style.is_empty() => escape_xml(&run.text),
            style => format!("<tspan{style}>{}</tspan>", escape_xml(&run.text)),
        };
        height = rise;
    }
    svg + "</text>"
}

pub(super) fn encode(scene: &Scene) -> String {
    let width = rounded(scene.width);
    let height = rounded(scene.height);
    let mut lines = vec![format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"'DejaVu Serif', Georgia, serif\" stroke-linejoin=\"round\" stroke-linecap=\"round\" xml:space=\"preserve\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>"
    )];
    lines.extend(scene.marks.iter().map(|mark| match mark {
        Mark::Path(points, paint) => {
            let points: Vec<_> = points
                .iter()
                .map(|&(x, y)| format!("{},{}", rounded(x), rounded(y)))
                .collect();
            let element = if paint.fill.is_some() {
                "polygon"
            } else {
                "polyline"
            };
            format!(
                r#"<{element} points="{}" {}/>"#,
                points.join(" "),
                attributes(paint)
            )
        }
        Mark::Circle((x, y), radius, paint) => {
            format!(
                r#"<circle cx="{}" cy="{}" r="{}" {}/>"#,
                rounded(*x),
                rounded(*y),
                rounded(*radius),
                attributes(paint)
            )
        }
        Mark::Text(words) => text(words),
    }));
    lines.join("\n") + "\n</svg>\n"
}
