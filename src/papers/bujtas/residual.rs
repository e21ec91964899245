//! Colours, points and the residual graph of a forest.

use crate::games::domination::{Game, Variant};
use crate::graph::{Graph, structure};

/// The state of a vertex, with its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Dominated, as are all its neighbours.
    Red = 0,
    /// Dominated, with an undominated neighbour.
    Blue = 2,
    /// Undominated.
    White = 3,
}
use Colour::{Blue, Red, White};

#[derive(Clone, Copy)]
struct Vertex {
    is_white: bool,
    white_neighbours: u32,
    /// Of a white vertex: the blue neighbours that have no other white neighbour.
    blue_leaves: u32,
}

/// A position of the ordinary game on a forest without isolated vertices.
#[derive(Clone)]
pub struct Residual<'g> {
    forest: &'g Graph,
    vertices: Vec<Vertex>,
    points: usize,
    reds: usize,
}

impl<'g> Residual<'g> {
    /// The position of `game`, if that is the ordinary game on a forest without isolated vertices.
    pub fn of(game: &Game<'g>) -> Option<Self> {
        let forest = game.graph();
        if game.variant() != Variant::Ordinary
            || !structure::is_isolate_free(forest)
            || !structure::is_forest(forest)
        {
            return None;
        }
        let fresh = |degree| Vertex {
            is_white: true,
            white_neighbours: degree as u32,
            blue_leaves: 0,
        };
        let mut residual = Self {
            forest,
            vertices: forest.degrees().map(fresh).collect(),
            points: 3 * forest.order(),
            reds: 0,
        };
        forest
            .vertices()
            .filter(|&v| game.is_dominated(v))
            .for_each(|v| residual.dominate(v, &mut |_| {}));
        Some(residual)
    }

    /// The whole forest.
    pub fn forest(&self) -> &'g Graph {
        self.forest
    }

    /// The points of all vertices together, which are 0 when the game is over.
    pub fn points(&self) -> usize {
        self.points
    }

    /// The number of red vertices.
    pub fn reds(&self) -> usize {
        self.reds
    }

    /// The colour of `v`.
    pub fn colour(&self, v: usize) -> Colour {
        match self.vertices[v] {
            Vertex { is_white: true, .. } => White,
            Vertex {
                white_neighbours: 0,
                ..
            } => Red,
            _ => Blue,
        }
    }

    /// The white neighbours of `v`.
    pub fn whites(&self, v: usize) -> impl Iterator<Item = usize> + '_ {
        self.forest
            .neighbours(v)
            .filter(|&u| self.vertices[u].is_white)
    }

    /// The residual graph: the edges between vertices that are not red and not both blue.
    pub fn graph(&self) -> Graph {
        let stays = |&(u, v): &(usize, usize)| {
            matches!(
                (self.colour(u), self.colour(v)),
                (White, White | Blue) | (Blue, White)
            )
        };
        Graph::build(self.forest.order(), self.forest.edges().filter(stays))
    }

    /// Whether `v` is white and has a white leaf.
    pub fn is_white_stem(&self, v: usize) -> bool {
        self.vertices[v].is_white && self.whites(v).any(|u| self.forest.degree(u) == 1)
    }

    /// Whether `v` is the blue centre of a path WWBWW whose ends are leaves.
    pub fn is_critical_centre(&self, v: usize) -> bool {
        self.colour(v) == Blue
            && self
                .whites(v)
                .filter(|&u| self.is_white_stem(u))
                .nth(1)
                .is_some()
    }

    /// The points that playing `v` gains and the vertices that it turns red, if it is legal.
    pub fn gain(&self, v: usize) -> Option<(usize, usize)> {
        let own = self.vertices[v];
        let colour = Some(self.colour(v)).filter(|&colour| colour != Red)?;
        let mut gain = colour as usize;
        let mut reddened = 1;
        // In a forest no blue vertex is adjacent to two of the vertices that one move dominates, except the move itself.
        let mut leaves = if own.is_white { own.blue_leaves } else { 0 };
        for u in self.whites(v) {
            let turns_red = self.vertices[u].white_neighbours == u32::from(own.is_white);
            (gain, reddened) = (
                gain + if turns_red { 3 } else { 1 },
                reddened + usize::from(turns_red),
            );
            leaves += self.vertices[u].blue_leaves;
        }
        let leaves = leaves as usize - usize::from(colour == Blue && own.white_neighbours == 1);
        Some((gain + 2 * leaves, reddened + leaves))
    }

    /// Plays `v`. `touch` hears of each vertex whose state changed; gains change only there and next to it.
    pub fn play(&mut self, v: usize, mut touch: impl FnMut(usize)) {
        self.forest
            .closed_neighbours(v)
            .for_each(|u| self.dominate(u, &mut touch));
    }

    fn dominate(&mut self, v: usize, touch: &mut impl FnMut(usize)) {
        if !self.vertices[v].is_white {
            return;
        }
        (self.vertices[v].is_white, self.points) = (false, self.points - 1);
        self.settle(v, touch);
        for u in self.forest.neighbours(v) {
            self.vertices[u].white_neighbours -= 1;
            self.settle(u, touch);
        }
    }

    /// Accounts for `v` having just become dominated or lost a white neighbour.
    fn settle(&mut self, v: usize, touch: &mut impl FnMut(usize)) {
        touch(v);
        match self.vertices[v] {
            Vertex {
                is_white: false,
                white_neighbours: 0,
                ..
            } => (self.points, self.reds) = (self.points - 2, self.reds + 1),
            Vertex {
                is_white: false,
                white_neighbours: 1,
                ..
            } => {
                // None is found if the last one is being dominated at this moment.
                let Some(stem) = self.whites(v).next() else {
                    return;
                };
                self.vertices[stem].blue_leaves += 1;
                touch(stem);
            }
            _ => {}
        }
    }
}
