//! Knowing a grid or a chess piece's graph by its structure, however its vertices are numbered.

use super::layout::Place;
use crate::families::Selection;
use crate::graph::Graph;
use crate::graph::structure::{is_connected, is_forest};
use crate::graph::symmetry::canonical_order;
use crate::report::scene::diagram::Edge;
use num_integer::gcd;

/// The families of boards. Of two that have a graph, the earlier one draws it more simply.
const FAMILIES: [&str; 7] = [
    "grid",
    "king",
    "knight",
    "rook",
    "queen",
    "torus",
    "torus-queen",
];
/// How far an edge strays to pass by one vertex, and to pass by very many, in squares.
const LEAST_DETOUR: f32 = 0.3;
const MOST_DETOUR: f32 = 0.46;

/// A graph's vertices as the squares of a board.
pub(super) struct Board {
    family: &'static str,
    /// The column and the row of each vertex.
    squares: Vec<[usize; 2]>,
}

/// A board's graph, numbered row by row.
struct Model {
    family: &'static str,
    rows: usize,
    graph: Graph,
}

impl Model {
    /// The board of this family and shape, if there is one and it has `size` edges.
    fn new(family: &'static str, [rows, cols]: [usize; 2], size: usize) -> Option<Self> {
        let selection: Selection = format!("{family} rows={rows} cols={cols}").parse().ok()?;
        let batch = selection.batches(0).next()?;
        let graphs = (batch.open)().ok()?;
        let lazy_graph = graphs.get(0).ok()?;
        (lazy_graph.order_and_size()?.1 == size as u128).then_some(())?;
        Some(Self {
            family,
            rows,
            graph: lazy_graph.into_graph().ok()?,
        })
    }

    /// Whether to show a graph as this board though it is numbered otherwise. A prism, say, is a
    /// rook's graph of two rows, but is seldom meant as one.
    fn is_striking(&self) -> bool {
        let has_own_look = self.rows > 2 || matches!(self.family, "grid" | "king");
        let is_wide = self.rows * self.rows <= self.graph.order();
        has_own_look && is_wide && is_connected(&self.graph)
    }

    /// The board on which each vertex `v` has the square of the model's vertex `images[v]`.
    fn board(&self, images: impl Iterator<Item = usize>) -> Board {
        let cols = self.graph.order() / self.rows;
        Board {
            family: self.family,
            squares: images.map(|v| [v % cols, v / cols]).collect(),
        }
    }
}

/// The image of each vertex under an isomorphism from `graph` to `other`, if there is one.
fn isomorphism(graph: &Graph, other: &Graph) -> Option<Vec<usize>> {
    let [degrees, other_degrees] = [graph, other].map(|graph| {
        let mut degrees: Vec<_> = graph.degrees().collect();
        degrees.sort_unstable();
        degrees
    });
    (degrees == other_degrees).then_some(())?;
    let mut images = vec![0; graph.order()];
    for (v, image) in canonical_order(graph)
        .into_iter()
        .zip(canonical_order(other))
    {
        images[v] = image;
    }
    let is_kept = |(u, v): (usize, usize)| other.has_edge(images[u], images[v]);
    graph.edges().all(is_kept).then_some(images)
}

impl Board {
    pub fn of(graph: &Graph) -> Option<Self> {
        let order = graph.order();
        let is_complete = graph.degrees().all(|degree| degree + 1 == order);
        if is_complete || is_forest(graph) {
            return None;
        }
        let shapes = (2..=order / 2)
            .filter(|&rows| order.is_multiple_of(rows))
            .map(|rows| [rows, order / rows]);
        let of_family = |family| {
            let shapes = shapes.clone();
            shapes.filter_map(move |shape| Model::new(family, shape, graph.size()))
        };
        let models: Vec<_> = FAMILIES.into_iter().flat_map(of_family).collect();
        if let Some(model) = models.iter().find(|model| model.graph == *graph) {
            return Some(model.board(graph.vertices()));
        }
        let mut striking = models.iter().filter(|model| model.is_striking());
        striking.find_map(|model| Some(model.board(isomorphism(graph, &model.graph)?.into_iter())))
    }

    pub fn places(&self) -> Vec<Place> {
        let place = |&[column, row]: &[usize; 2]| (column as f64, row as f64);
        self.squares.iter().map(place).collect()
    }

    /// Whether it has shaded squares or bent edges, which reach beyond its vertices.
    pub fn needs_border(&self) -> bool {
        self.family != "grid"
    }

    pub fn is_dark(&self, v: usize) -> bool {
        let [column, row] = self.squares[v];
        let is_chequered = !matches!(self.family, "grid" | "torus");
        is_chequered && (column + row).is_multiple_of(2)
    }

    /// The bend that takes an edge past the vertices between its ends.
    pub fn bend(&self, u: usize, v: usize) -> f32 {
        let [from, to] = [self.squares[u], self.squares[v]];
        let [across, down] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
        let passed = gcd(across, down) - 1;
        if passed == 0 {
            return 0.0;
        }
        let detour = MOST_DETOUR - (MOST_DETOUR - LEAST_DETOUR) / passed as f32;
        let bend = Edge::bend_for((across as f32).hypot(down as f32), detour).max(1.0);
        if from < to { bend } else { -bend }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::symmetry::canonical;

    fn graph(selection: &str) -> Graph {
        let selection: Selection = selection.parse().unwrap();
        selection.graphs(0).next().unwrap().unwrap()
    }

    #[test]
    fn a_board_is_known_however_it_is_numbered() {
        for family in FAMILIES {
            let model = graph(&format!("{family} rows=4 cols=6"));
            for graph in [canonical(&model), model.clone()] {
                let board = Board::of(&graph).unwrap();
                let square = |v: usize| 6 * board.squares[v][1] + board.squares[v][0];
                assert_eq!(board.family, family);
                let mut edges = graph.edges();
                assert!(edges.all(|(u, v)| model.has_edge(square(u), square(v))));
            }
        }
    }

    #[test]
    fn other_graphs_are_no_boards() {
        for other in [
            "complete n=9",
            "petersen n=5 k=2",
            "circulant n=16 steps=1,4",
        ] {
            assert!(Board::of(&graph(other)).is_none(), "{other}");
        }
    }
}
