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

#[derive(Clone, Copy, Default)]
struct Vertex {
    is_white: bool,
    white_neighbours: u32,
    /// Of a white vertex: the blue neighbours that have no other white neighbour.
    blue_leaves: u32,
    /// The sum of its neighbours' offers, so that a gain takes no longer at a high degree.
    offered: Offer,
}

/// What white vertices add to the gain of a neighbour.
#[derive(Clone, Copy, Default, PartialEq)]
struct Offer {
    /// Those without a white neighbour, which a move at a blue neighbour turns red.
    isolated: u32,
    /// Those with one white neighbour, which a move at that one turns red.
    pendant: u32,
    /// Their blue leaves.
    blue_leaves: u32,
}

impl Vertex {
    fn offer(self) -> Offer {
        if !self.is_white {
            return Offer::default();
        }
        Offer {
            isolated: u32::from(self.white_neighbours == 0),
            pendant: u32::from(self.white_neighbours == 1),
            blue_leaves: self.blue_leaves,
        }
    }

    fn is_blue_leaf(self) -> bool {
        !self.is_white && self.white_neighbours == 1
    }
}

impl Offer {
    /// Changes one term of this sum.
    fn replace(&mut self, old: Self, new: Self) {
        self.isolated = self.isolated + new.isolated - old.isolated;
        self.pendant = self.pendant + new.pendant - old.pendant;
        self.blue_leaves = self.blue_leaves + new.blue_leaves - old.blue_leaves;
    }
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
        let is_white = |v: usize| !game.is_dominated(v);
        let fresh = |v| Vertex {
            is_white: is_white(v),
            white_neighbours: forest.neighbours(v).filter(|&u| is_white(u)).count() as u32,
            ..Vertex::default()
        };
        let mut residual = Self {
            forest,
            vertices: forest.vertices().map(fresh).collect(),
            points: 0,
            reds: 0,
        };
        for v in forest.vertices() {
            residual.points += residual.colour(v) as usize;
            residual.reds += usize::from(residual.colour(v) == Red);
            if let Some(stem) = residual.stem_of_blue_leaf(v) {
                residual.vertices[stem].blue_leaves += 1;
            }
        }
        for v in forest.vertices() {
            residual.announce(v, Offer::default(), &mut |_| {});
        }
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
        // In a forest no blue vertex is adjacent to two of the vertices that one move dominates, except the move itself.
        let (whites, blues) = match own.is_white {
            true => (
                own.offered.pendant,
                own.offered.blue_leaves + own.blue_leaves,
            ),
            false => (
                own.offered.isolated,
                own.offered.blue_leaves - u32::from(own.is_blue_leaf()),
            ),
        };
        // A white neighbour loses a point by being dominated, and whatever turns red two more.
        let others = (whites + blues) as usize;
        let gain = colour as usize + own.white_neighbours as usize + 2 * others;
        Some((gain, 1 + others))
    }

    /// Plays `v`. `touch` hears of each vertex whose gain may have changed, or that may have ceased
    /// to be a white stem.
    pub fn play(&mut self, v: usize, mut touch: impl FnMut(usize)) {
        // If `v` came last, each of its leaves would change its offer to all the others.
        self.dominate(v, &mut touch);
        for u in self.forest.neighbours(v) {
            self.dominate(u, &mut touch);
        }
    }

    fn dominate(&mut self, v: usize, touch: &mut impl FnMut(usize)) {
        if !self.vertices[v].is_white {
            return;
        }
        self.points -= 1;
        self.change(v, |vertex| vertex.is_white = false, touch);
        self.settle(v, touch);
        for u in self.forest.neighbours(v) {
            self.change(u, |vertex| vertex.white_neighbours -= 1, touch);
            self.settle(u, touch);
        }
    }

    /// Accounts for `v` having just become dominated or lost a white neighbour.
    fn settle(&mut self, v: usize, touch: &mut impl FnMut(usize)) {
        if self.colour(v) == Red {
            self.points -= 2;
            self.reds += 1;
        } else if let Some(stem) = self.stem_of_blue_leaf(v) {
            self.change(stem, |vertex| vertex.blue_leaves += 1, touch);
        }
    }

    fn stem_of_blue_leaf(&self, v: usize) -> Option<usize> {
        let is_blue_leaf = self.vertices[v].is_blue_leaf();
        is_blue_leaf.then(|| self.whites(v).next())?
    }

    fn change(&mut self, v: usize, edit: impl FnOnce(&mut Vertex), touch: &mut impl FnMut(usize)) {
        let old = self.vertices[v].offer();
        edit(&mut self.vertices[v]);
        touch(v);
        self.announce(v, old, touch);
    }

    /// Tells the neighbours of `v` if its offer is no longer `old`.
    fn announce(&mut self, v: usize, old: Offer, touch: &mut impl FnMut(usize)) {
        let new = self.vertices[v].offer();
        if new == old {
            return;
        }
        for u in self.forest.neighbours(v) {
            self.vertices[u].offered.replace(old, new);
            touch(u);
        }
    }
}
