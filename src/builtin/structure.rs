//! The invariants that belong to no game.

use crate::graph::{Graph, modules, paths, structure, vertex_cover};
use crate::limits::{Budget, Limit};
use crate::number::{Gap, Number, Value};
use crate::registry::{Call, Invariant, Reach, Registry, Revision};

const TOPIC: &str = "Structure";

const NOW_INFINITE: Revision = Revision {
    reach: Reach::Everywhere,
    reason: "the girth of a forest and the diameter of a disconnected graph are now infinite",
};

/// A computation that keeps to a budget.
type Budgeted<T> = fn(&Graph, &Budget) -> Result<T, Limit>;

pub(super) fn register(registry: &mut Registry) {
    registry.add_invariants(TOPIC, numbers());
    registry.add_invariants(TOPIC, properties());
}

fn numbers() -> Vec<Invariant> {
    vec![
        Invariant::number("n", "order", |call| Ok(call.order_and_size()?.0)).given_with_the_graph(),
        Invariant::number("m", "size", |call| Ok(call.order_and_size()?.1)).given_with_the_graph(),
        Invariant::number("min_degree", "least degree", |call| {
            call.graph()?.degrees().min().ok_or(Gap::Undefined)
        }),
        Invariant::number("max_degree", "greatest degree", |call| {
            call.graph()?.degrees().max().ok_or(Gap::Undefined)
        }),
        Invariant::number("leaves", "vertices of degree 1", |call| {
            count_degrees(call, |degree| degree == 1)
        }),
        Invariant::number("odd_vertices", "vertices of odd degree", |call| {
            count_degrees(call, |degree| degree % 2 == 1)
        }),
        Invariant::number("components", "connected components", |call| {
            Ok(structure::components(call.graph()?))
        }),
        Invariant::number(
            "diameter",
            "greatest distance; inf if the graph is disconnected",
            diameter,
        )
        .revised(&[NOW_INFINITE]),
        Invariant::number("girth", "length of a shortest cycle; inf on forests", girth)
            .revised(&[NOW_INFINITE]),
        Invariant::number("tau", "vertex cover number", vertex_cover_number).with_textbook(),
        Invariant::number("nd", "neighbourhood diversity", |call| {
            with_room(call, modules::neighbourhood_diversity)
        }),
        Invariant::number(
            "mw",
            "modular-width: 1 for K1, 2 for other cographs",
            |call| with_room(call, modules::modular_width),
        ),
    ]
}

fn properties() -> Vec<Invariant> {
    let quick = |name, about, test: fn(&Graph) -> bool| {
        Invariant::truth(name, about, move |call| Ok(test(call.graph()?)))
    };
    let slow = |name, about, test: Budgeted<bool>| {
        Invariant::truth(name, about, move |call| {
            Ok(test(call.graph()?, &call.solver.budget)?)
        })
    };
    vec![
        quick(
            "connected",
            "has exactly one component",
            structure::is_connected,
        ),
        quick("tree", "is connected and has no cycle", structure::is_tree),
        quick("forest", "has no cycle", structure::is_forest),
        quick(
            "caterpillar",
            "is a tree whose inner vertices lie on one path",
            structure::is_caterpillar,
        ),
        quick("bipartite", "has no odd cycle", structure::is_bipartite),
        slow(
            "traceable",
            "has a path through every vertex",
            paths::is_traceable,
        ),
        slow(
            "claw_free",
            "has no induced star with three leaves",
            structure::is_claw_free,
        ),
        slow(
            "leaves_at_distance_4",
            "has two leaves at distance 4",
            structure::has_leaves_at_distance_four,
        ),
    ]
}

fn with_room(call: &mut Call, compute: Budgeted<usize>) -> Result<usize, Gap> {
    let graph = call.graph()?;
    Ok(call.solver.with_room(|budget| compute(graph, budget))?)
}

fn vertex_cover_number(call: &mut Call) -> Result<usize, Gap> {
    if call.solver.method.assumes_theorems() {
        with_room(call, vertex_cover::vertex_cover_number)
    } else {
        with_room(call, vertex_cover::textbook_vertex_cover_number)
    }
}

fn or_infinite(length: Option<usize>) -> Number {
    length.map_or(Number::INFINITY, Into::into)
}

fn girth(call: &mut Call) -> Value {
    let girth = structure::girth(call.graph()?, &call.solver.budget)?;
    Ok(or_infinite(girth))
}

fn diameter(call: &mut Call) -> Value {
    let graph = call.graph()?;
    if graph.order() == 0 {
        return Err(Gap::Undefined);
    }
    let diameter = structure::diameter(graph, &call.solver.budget)?;
    Ok(or_infinite(diameter))
}

fn count_degrees(call: &Call, counts: fn(usize) -> bool) -> Result<usize, Gap> {
    let degrees = call.graph()?.degrees();
    Ok(degrees.filter(|&degree| counts(degree)).count())
}
