//! TikZ that is meant to be edited: each look is a style, and each vertex a named node.

use super::diagram::{self, Diagram, EdgeKind, INSIDE_SIZE, TAG_SIZE, Vertex};
use super::{Colour, Mark, Paint, Point, Scene, Text, rounded};

/// TeX's arithmetic overflows beyond this many points.
const MAX_EXTENT: f32 = 8000.0;
/// Text is set at this size and then scaled, since Computer Modern has only some sizes.
const FONT_SIZE: f32 = 10.0;

struct Writer {
    /// What every length is multiplied by: 1, unless the picture is huge.
    shrink: f32,
    /// The names and the options of the styles that are in use.
    styles: Vec<(String, String)>,
    lines: Vec<String>,
}

pub(super) fn encode(scene: &Scene) -> String {
    let mut writer = Writer {
        shrink: (MAX_EXTENT / scene.width.max(scene.height)).min(1.0),
        styles: Vec::new(),
        lines: Vec::new(),
    };
    for (i, diagram) in scene.diagrams.iter().enumerate() {
        let prefix = match scene.diagrams.len() {
            1 => "v".into(),
            _ => format!("g{}v", i + 1),
        };
        writer.diagram(diagram, &prefix);
    }
    scene.marks.iter().for_each(|mark| writer.mark(mark));
    let style = |(name, options): &(String, String)| format!("  {name}/.style={{{options}}},\n");
    format!(
        "\\begin{{tikzpicture}}[x=1bp, y=1bp, line join=round, line cap=round, inner sep=0,\n{}]\n{}\n\\end{{tikzpicture}}%\n",
        String::from_iter(writer.styles.iter().map(style)),
        writer.lines.join("\n")
    )
}

fn colour(Colour([red, green, blue]): Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn font(size: f32) -> String {
    format!(r"font=\fontsize{{{size}}}{{{size}}}\selectfont")
}

impl Writer {
    /// The name of a style with these options: `stem`, with a number if that is taken.
    fn style(&mut self, stem: &str, options: String) -> String {
        let is_kin = |name: &str| name.trim_end_matches(char::is_numeric).trim_end() == stem;
        let kin: Vec<_> = self
            .styles
            .iter()
            .filter(|(name, _)| is_kin(name))
            .collect();
        if let Some((name, _)) = kin.iter().find(|(_, other)| *other == options) {
            return name.clone();
        }
        let name = match kin.len() {
            0 => stem.into(),
            count => format!("{stem} {}", count + 1),
        };
        self.styles.push((name.clone(), options));
        name
    }

    fn length(&self, points: f32) -> String {
        format!("{}bp", rounded(points * self.shrink))
    }

    fn place(&self, (x, y): Point) -> String {
        let [x, y] = [x, -y].map(|coordinate| rounded(coordinate * self.shrink));
        format!("({x},{y})")
    }

    fn paint(&self, paint: &Paint) -> String {
        let fill = paint.fill.map(|fill| format!("fill={}", colour(fill)));
        let stroke = paint
            .stroke
            .map(|(ink, width)| format!("draw={}, line width={}", colour(ink), self.length(width)));
        Vec::from_iter(fill.into_iter().chain(stroke)).join(", ")
    }

    /// The option that scales text by `factor`, if it is needed.
    fn scaling(&self, factor: f32) -> String {
        match rounded(factor * self.shrink).max(0.01) {
            1.0 => String::new(),
            scale => format!(", scale={scale}"),
        }
    }

    fn mark(&mut self, mark: &Mark) {
        let (course, paint) = match mark {
            Mark::Text(text) => return self.text(text),
            Mark::Path(points, paint) => {
                let corners = points.iter().map(|&point| self.place(point));
                let closed = corners.chain(paint.fill.map(|_| "cycle".into()));
                (Vec::from_iter(closed).join(" -- "), paint)
            }
            Mark::Circle(centre, radius, paint) => {
                let radius = self.length(*radius);
                let centre = self.place(*centre);
                (format!("{centre} circle[radius={radius}]"), paint)
            }
        };
        let stem = if paint.fill.is_some() { "area" } else { "pen" };
        let style = self.style(stem, self.paint(paint));
        self.lines.push(format!(r"\path[{style}] {course};"));
    }

    fn text(&mut self, text: &Text) {
        let scaling = self.scaling(text.size / FONT_SIZE);
        let options = format!("text={}, {}{scaling}", colour(text.colour), font(FONT_SIZE));
        let style = self.style("caption", options);
        self.lines.push(format!(
            r"\node[{style}, anchor={}{}] at {} {{{}}};",
            ["base west", "base", "base east"][(2.0 * text.anchor) as usize],
            if text.upright { ", rotate=90" } else { "" },
            self.place(text.at),
            text.rich.to_latex(),
        ));
    }

    /// A scope in which an edge has a length of about 1.
    fn diagram(&mut self, diagram: &Diagram, prefix: &str) {
        self.lines.push(format!(
            r"\begin{{scope}}[shift={{{}}}, x={unit}bp, y={unit}bp]",
            self.place(diagram.origin),
            unit = rounded(diagram.unit)
        ));
        for vertex in diagram.vertices.iter().filter(|v| v.is_on_square) {
            let side = self.length(diagram.unit);
            let options = format!("{}, minimum size={side}", self.paint(&diagram::SQUARE));
            let style = self.style("square", options);
            let place = self.place(vertex.place);
            self.lines
                .push(format!(r"  \node[{style}] at {place} {{}};"));
        }
        for (v, vertex) in diagram.vertices.iter().enumerate() {
            self.vertex(diagram, vertex, &format!("{prefix}{v}"));
        }
        for edge in &diagram.edges {
            let stem = match edge.kind {
                EdgeKind::Faint => "faint edge",
                EdgeKind::Long => "long edge",
                EdgeKind::Plain => "edge",
            };
            let style = self.style(stem, self.paint(&edge.kind.paint()));
            let link = match edge.bend {
                0.0 => "--".into(),
                bend => format!("to[bend left={bend}]"),
            };
            let [u, v] = edge.ends;
            self.lines.push(format!(
                r"  \draw[{style}] ({prefix}{u}) {link} ({prefix}{v});"
            ));
        }
        self.lines.push(r"\end{scope}".into());
    }

    fn disc(&self, radius: f32, paint: &Paint) -> String {
        let size = self.length(2.0 * radius);
        format!("circle, minimum size={size}, {}", self.paint(paint))
    }

    fn vertex(&mut self, diagram: &Diagram, vertex: &Vertex, name: &str) {
        let disc = self.disc(diagram.radius, &diagram::OUTLINE);
        let shape = self.style("vertex", format!("{disc}, {}", font(INSIDE_SIZE)));
        let [fill, ink] = diagram::colours(vertex.shade).map(colour);
        let stem = format!("{:?} vertex", vertex.shade).to_lowercase();
        let shade = self.style(&stem, format!("fill={fill}, text={ink}"));
        let place = self.place(vertex.place);
        let node = format!(r"  \node[{shape}, {shade}] ({name}) at {place}");
        let inside = vertex.inside.to_latex();
        let scaling = self.scaling(diagram.inside(vertex).size / INSIDE_SIZE);
        if scaling.is_empty() || inside.is_empty() {
            self.lines.push(format!("{node} {{{inside}}};"));
        } else {
            // Within the node, it would widen the circle.
            let font = font(INSIDE_SIZE);
            self.lines.push(format!("{node} {{}};"));
            self.lines.push(format!(
                r"  \node[text={ink}, {font}{scaling}] at ({name}) {{{inside}}};"
            ));
        }
        if vertex.is_ringed {
            let ring = self.disc(diagram.radius + diagram::RING_GAP, &diagram::RING);
            let style = self.style("played", ring);
            self.lines
                .push(format!(r"  \node[{style}] at ({name}) {{}};"));
        }
        if !vertex.tag.is_empty() {
            let ink = colour(diagram::TAG_COLOUR);
            let options = format!("text={ink}, {}{}", font(TAG_SIZE), self.scaling(1.0));
            let style = self.style("tag", options);
            let (dx, dy) = vertex.tag_offset;
            self.lines.push(format!(
                r"  \path ({name}) ++({},{}) node[{style}] {{{}}};",
                self.length(dx),
                self.length(-dy),
                vertex.tag.to_latex()
            ));
        }
    }
}
