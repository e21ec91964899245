//! Games with every kind of move, a family and some invariants.

use graphgames::families::{Family, Parameter};
use graphgames::graph::{Graph, VertexSet};
use graphgames::limits::Limit;
use graphgames::registry::{GameEntry, Gap, Invariant, Registry};
use graphgames::search::{Player, Rules, Scoring};

/// The domination game in which Staller may pass once.
struct Passing(Vec<VertexSet>);

impl Passing {
    fn new(graph: &Graph) -> Result<Self, Limit> {
        graph.closed_neighbourhoods().map(Self)
    }
}

impl Rules for Passing {
    /// The undominated vertices, and whether the pass is left.
    type Position = (VertexSet, bool);
    type Move = Option<usize>;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Self::Position {
        (VertexSet::below(self.0.len()), true)
    }

    fn moves(
        &self,
        (left, has_pass): Self::Position,
        mover: Player,
    ) -> impl Iterator<Item = Option<usize>> {
        let may_pass = has_pass && mover == Player::Max && !left.is_empty();
        let vertices = (0..self.0.len()).filter(move |&v| self.0[v].meets(left));
        may_pass
            .then_some(None)
            .into_iter()
            .chain(vertices.map(Some))
    }

    fn play(
        &self,
        (left, has_pass): Self::Position,
        _: Player,
        chosen: Option<usize>,
    ) -> Self::Position {
        match chosen {
            Some(v) => (left - self.0[v], has_pass),
            None => (left, false),
        }
    }

    fn is_counted(&self, chosen: Option<usize>) -> bool {
        chosen.is_some()
    }
}

/// Arc Kayles: a move removes both ends of an edge.
struct Arcs(Graph);

impl Arcs {
    fn new(graph: &Graph) -> Result<Self, Gap> {
        graph.closed_neighbourhoods::<4>()?;
        match graph.size() {
            0 => Err(Gap::Undefined),
            _ => Ok(Self(graph.clone())),
        }
    }
}

impl Rules for Arcs {
    type Position = VertexSet;
    type Move = (usize, usize);
    const SCORING: Scoring = Scoring::Nimber;

    fn start(&self) -> VertexSet {
        VertexSet::below(self.0.order())
    }

    fn moves(&self, left: VertexSet, _: Player) -> impl Iterator<Item = (usize, usize)> {
        let is_left = move |&(u, v): &(usize, usize)| left.contains(u) && left.contains(v);
        self.0.edges().filter(is_left)
    }

    fn play(&self, left: VertexSet, _: Player, (u, v): (usize, usize)) -> VertexSet {
        left.without(u).without(v)
    }
}

static SCATTERED: Family = Family::new(
    "scattered",
    &[Parameter::between("edges", 1, 100)],
    "disjoint edges",
    |values| {
        let edges: Vec<_> = (0..values[0]).map(|i| (2 * i, 2 * i + 1)).collect();
        Graph::from_edges(2 * values[0], &edges)
    },
);

pub fn registry() -> Registry {
    let mut registry = Registry::builtin();
    let passing = GameEntry::from_rules("passing", "Staller may pass once", Passing::new);
    registry.add_game(passing.value("gamma_sp", Player::Min, "its length"));
    let arcs = GameEntry::from_rules("arcs", "Arc Kayles", Arcs::new).needing("an edge");
    registry.add_game(arcs.value("arc_nimber", Player::Min, "its nimber"));
    registry.add_family(&SCATTERED);
    let degree_sum = Invariant::number("degree_sum", "the sum of the degrees", |call| {
        Ok(call.graph()?.degrees().sum::<usize>())
    });
    let clashing = Invariant::number("sqrt", "has the name of a function", |_| Ok(0));
    registry.add_invariants("Mine", [degree_sum, clashing]);
    registry
}
