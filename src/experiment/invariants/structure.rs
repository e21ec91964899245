use super::Yields::{Number, Truth};
use super::{Call, Invariant, defined, entry, found};
use crate::experiment::number::{self, Gap, Value};
use crate::experiment::revision::{Reach, Revision};
use crate::games::Method;
use crate::graph::{Graph, modules, paths, structure, vertex_cover};
use crate::limits::{Budget, Limit};

const NOW_INFINITE: Revision = Revision {
    reach: Reach::Everywhere,
    reason: "the girth of a forest and the diameter of a disconnected graph are now infinite",
};

#[rustfmt::skip]
pub(super) const INVARIANTS: &[Invariant] = &[
    entry("n", Number, "order", |c| Ok(c.order_and_size()?.0.into())).given_with_the_graph(),
    entry("m", Number, "size", |c| Ok(c.order_and_size()?.1.into())).given_with_the_graph(),
    entry("min_degree", Number, "least degree", |c| defined(c.graph()?.degrees().min())),
    entry("max_degree", Number, "greatest degree", |c| defined(c.graph()?.degrees().max())),
    entry("leaves", Number, "vertices of degree 1", |c| count_degrees(c, |degree| degree == 1)),
    entry("odd_vertices", Number, "vertices of odd degree", |c| count_degrees(c, |degree| degree % 2 == 1)),
    entry("components", Number, "connected components", |c| Ok(structure::components(c.graph()?).into())),
    entry("diameter", Number, "greatest distance; inf if the graph is disconnected", diameter)
        .revised(&[NOW_INFINITE]),
    entry("girth", Number, "length of a shortest cycle; inf on forests",
        |c| Ok(or_infinite(structure::girth(c.graph()?, &c.solver.budget)?))).revised(&[NOW_INFINITE]),
    entry("tau", Number, "vertex cover number", |c| with_room(c, match c.solver.method {
        Method::Textbook | Method::Plain => vertex_cover::textbook_vertex_cover_number,
        _ => vertex_cover::vertex_cover_number,
    })).with_textbook(),
    entry("nd", Number, "neighbourhood diversity",
        |c| with_room(c, modules::neighbourhood_diversity)),
    entry("mw", Number, "modular-width: 1 for K1, 2 for other cographs",
        |c| with_room(c, modules::modular_width)),
    entry("connected", Truth, "has exactly one component", |c| Ok(structure::is_connected(c.graph()?).into())),
    entry("tree", Truth, "is connected and has no cycle", |c| Ok(structure::is_tree(c.graph()?).into())),
    entry("forest", Truth, "has no cycle", |c| Ok(structure::is_forest(c.graph()?).into())),
    entry("caterpillar", Truth, "is a tree whose inner vertices lie on one path",
        |c| Ok(structure::is_caterpillar(c.graph()?).into())),
    entry("bipartite", Truth, "has no odd cycle", |c| Ok(structure::is_bipartite(c.graph()?).into())),
    entry("traceable", Truth, "has a path through every vertex",
        |c| found(paths::is_traceable(c.graph()?, &c.solver.budget))),
    entry("claw_free", Truth, "has no induced star with three leaves",
        |c| found(structure::is_claw_free(c.graph()?, &c.solver.budget))),
    entry("leaves_at_distance_4", Truth, "has two leaves at distance 4",
        |c| found(structure::has_leaves_at_distance_four(c.graph()?, &c.solver.budget))),
];

fn with_room(call: &mut Call, compute: fn(&Graph, &Budget) -> Result<usize, Limit>) -> Value {
    let graph = call.graph()?;
    found(call.solver.with_room(|budget| compute(graph, budget)))
}

fn or_infinite(length: Option<usize>) -> number::Number {
    length.map_or(number::Number::INFINITY, Into::into)
}

fn diameter(call: &mut Call) -> Value {
    let graph = call.graph()?;
    if graph.order() == 0 {
        return Err(Gap::Undefined);
    }
    Ok(or_infinite(structure::diameter(
        graph,
        &call.solver.budget,
    )?))
}

fn count_degrees(call: &Call, counts: fn(usize) -> bool) -> Value {
    Ok(call
        .graph()?
        .degrees()
        .filter(|&degree| counts(degree))
        .count()
        .into())
}
