//! Games with every kind of move, a family and some invariants.

use graphgames::families::{Family, Parameter};
use graphgames::graph::{Graph, VertexSet};
use graphgames::registry::{GameEntry, Gap, Invariant, Registry};
use graphgames::search::{Method, Player, Rules, Scoring};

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
    registry.add_game(crate::staller_passes::entry());
    let arcs = GameEntry::from_rules("arcs", "Arc Kayles", Arcs::new).needing("an edge");
    registry.add_game(arcs.value("arc_nimber", Player::Min, "its nimber"));
    registry.add_family(&SCATTERED);
    let degree_sum = Invariant::number("degree_sum", "the sum of the degrees", |call| {
        Ok(call.graph()?.degrees().sum::<usize>())
    });
    let clashing = Invariant::number("sqrt", "has the name of a function", |_| Ok(0));
    let faulty = Invariant::number("faulty", "0, but the fast solver errs on order 4", |call| {
        let errs = call.solver.method == Method::Fast && call.graph()?.order() == 4;
        Ok(usize::from(errs))
    });
    registry.add_invariants("Mine", [degree_sum, clashing, faulty.with_textbook()]);
    registry
}
