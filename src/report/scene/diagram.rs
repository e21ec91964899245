//! A graph in a picture. It stays whole until it is encoded, so that TikZ can name its parts.

use super::{Colour, Mark, Paint, Point, Text, bezier};
use crate::registry::Shade;
use crate::report::Rich;

/// The sizes of what is written inside and beside a vertex. Computer Modern has fonts of both.
pub(in crate::report) const INSIDE_SIZE: f32 = 7.0;
pub(in crate::report) const TAG_SIZE: f32 = 6.0;

pub(super) const OUTLINE: Paint = Paint::stroke(Colour::INK, 0.6);
pub(super) const RING: Paint = Paint::stroke(Colour::INK, 1.1);
pub(super) const RING_GAP: f32 = 2.2;
pub(super) const SQUARE: Paint = Paint::fill(Colour([232; 3]));
pub(super) const TAG_COLOUR: Colour = Colour([80; 3]);
/// TikZ puts the control points of a bent line this part of its length from the ends.
const HANDLE: f32 = 0.3915;

#[derive(Clone, Debug)]
pub(in crate::report) struct Diagram {
    /// Where the place (0, 0) lies.
    pub origin: Point,
    /// The points between places that are 1 apart.
    pub unit: f32,
    pub radius: f32,
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub(in crate::report) struct Vertex {
    pub place: Point,
    pub shade: Shade,
    pub inside: Rich,
    pub tag: Rich,
    /// From its centre to the tag's, in points.
    pub tag_offset: Point,
    pub is_ringed: bool,
    /// Whether it stands on a dark square of a board.
    pub is_on_square: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::report) struct Edge {
    pub ends: [usize; 2],
    pub kind: EdgeKind,
    /// The angle in degrees at which it leaves to the left of the straight line.
    pub bend: f32,
}

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::report) enum EdgeKind {
    /// It no longer matters to the game.
    Faint,
    /// It passes over squares of a board.
    Long,
    Plain,
}

impl EdgeKind {
    pub(super) fn paint(self) -> Paint {
        match self {
            Self::Faint => Paint::stroke(Colour([205; 3]), 0.5),
            Self::Long => Paint::stroke(Colour([90; 3]), 0.35),
            Self::Plain => Paint::stroke(Colour::INK, 0.7),
        }
    }
}

impl Edge {
    /// The bend at which an edge of this `length` strays by `distance` from the straight line.
    pub fn bend_for(length: f32, distance: f32) -> f32 {
        let sine = distance / (0.75 * HANDLE * length);
        sine.min(1.0).asin().to_degrees().round()
    }
}

/// The colours of a vertex and of the text in it.
pub(super) fn colours(shade: Shade) -> [Colour; 2] {
    match shade {
        Shade::White => [Colour::WHITE, Colour::INK],
        Shade::Grey => [Colour([215; 3]), Colour::INK],
        Shade::Black => [Colour::INK, Colour::WHITE],
        Shade::Blue => [Colour([130, 195, 240]), Colour::INK],
        Shade::Red => [Colour([190, 60, 10]), Colour::WHITE],
    }
}

impl Diagram {
    fn centre(&self, vertex: &Vertex) -> Point {
        let (x, y) = vertex.place;
        (self.origin.0 + self.unit * x, self.origin.1 + self.unit * y)
    }

    /// The text in `vertex`, made small enough for it.
    pub(super) fn inside(&self, vertex: &Vertex) -> Text {
        let (x, y) = self.centre(vertex);
        let text = Text::new(vertex.inside.clone(), (x, y), INSIDE_SIZE, 0.5);
        let text = text.fitted(2.0 * self.radius - 2.0);
        Text {
            at: (x, y + Text::MIDDLE * text.size),
            colour: colours(vertex.shade)[1],
            ..text
        }
    }

    fn tag(&self, vertex: &Vertex) -> Text {
        let (x, y) = self.centre(vertex);
        let (dx, dy) = vertex.tag_offset;
        let at = (x + dx, y + dy + Text::MIDDLE * TAG_SIZE);
        Text {
            colour: TAG_COLOUR,
            ..Text::new(vertex.tag.clone(), at, TAG_SIZE, 0.5)
        }
    }

    fn course(&self, edge: &Edge) -> Vec<Point> {
        let [from, to] = edge.ends.map(|v| self.centre(&self.vertices[v]));
        if edge.bend == 0.0 {
            return vec![from, to];
        }
        let dx = HANDLE * (to.0 - from.0);
        let dy = HANDLE * (to.1 - from.1);
        let (sin, cos) = edge.bend.to_radians().sin_cos();
        let leaving = (from.0 + dx * cos + dy * sin, from.1 + dy * cos - dx * sin);
        let arriving = (to.0 - dx * cos + dy * sin, to.1 - dy * cos - dx * sin);
        bezier(&[from, leaving, arriving, to])
    }

    pub(super) fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for vertex in self.vertices.iter().filter(|vertex| vertex.is_on_square) {
            let (x, y) = self.centre(vertex);
            let half = self.unit / 2.0;
            marks.push(Mark::rectangle(
                (x - half, y - half),
                (x + half, y + half),
                SQUARE,
            ));
        }
        for edge in &self.edges {
            marks.push(Mark::Path(self.course(edge), edge.kind.paint()));
        }
        for vertex in &self.vertices {
            let centre = self.centre(vertex);
            if vertex.is_ringed {
                marks.push(Mark::Circle(centre, self.radius + RING_GAP, RING));
            }
            let paint = Paint {
                fill: Some(colours(vertex.shade)[0]),
                ..OUTLINE
            };
            marks.push(Mark::Circle(centre, self.radius, paint));
            let texts = [self.inside(vertex), self.tag(vertex)].into_iter();
            marks.extend(texts.filter(|text| !text.rich.is_empty()).map(Mark::Text));
        }
        marks
    }
}
