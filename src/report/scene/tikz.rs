use super::{Colour, Mark, Paint, Point, Scene, rounded};

/// TeX's arithmetic overflows beyond this many points.
const MAX_EXTENT: f32 = 8000.0;

pub(super) fn encode(scene: &Scene) -> String {
    let unit = rounded((MAX_EXTENT / scene.width.max(scene.height)).min(1.0)).max(0.01);
    let colour =
        |Colour([red, green, blue])| format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}");
    let place = |&(x, y): &Point| format!("({},{})", rounded(x * unit), rounded(-y * unit));
    let options = |paint: &Paint| {
        let fill = paint.fill.map(|fill| format!("fill={}", colour(fill)));
        let stroke = paint.stroke.map(|(ink, width)| {
            format!(
                "draw={}, line width={}bp",
                colour(ink),
                rounded(width * unit)
            )
        });
        fill.into_iter()
            .chain(stroke)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut lines = vec![
        r"\begin{tikzpicture}[x=1bp, y=1bp, line join=round, line cap=round, inner sep=0]"
            .to_owned(),
    ];
    lines.extend(scene.marks.iter().map(|mark| match mark {
        Mark::Path(points, paint) => {
            let corners: Vec<_> =
                points.iter().map(place).chain(paint.fill.map(|_| "cycle".into())).collect();
            format!(r"\path[{}] {};", options(paint), corners.join(" -- "))
        }
        Mark::Circle(centre, radius, paint) => {
            format!(
                r"\path[{}] {} circle[radius={}bp];",
                options(paint),
                place(centre),
                rounded(radius * unit)
            )
        }
        Mark::Text(text) => format!(
            r"\node[anchor={}, rotate={}, text={}, scale={}] at {} {{\fontsize{{10}}{{12}}\selectfont {}}};",
            ["base west", "base", "base east"][(2.0 * text.anchor) as usize],
            90 * u8::from(text.upright),
            colour(text.colour),
            rounded(text.size * unit / 9.0),
            place(&text.at),
            text.rich.to_latex(),
        ),
    }));
    lines.join("\n") + "\n\\end{tikzpicture}\n"
}
