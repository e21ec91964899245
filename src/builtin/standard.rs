//! The standard parameters and classes that the literature sets the games against.

use super::structure::{Budgeted, TOPIC, by_method, eccentricity, with_room};
use crate::graph::{
    cliques, colouring, connectivity, matching, paths, structure, symmetry, textbook, vertex_cover,
};
use crate::number::{Gap, Number, Value};
use crate::registry::{Call, Invariant, Registry, SelfReduction};
use num_bigint::BigInt;

pub(super) fn register(registry: &mut Registry) {
    registry.add_invariants(TOPIC, numbers());
    registry.add_invariants(TOPIC, properties());
}

fn numbers() -> Vec<Invariant> {
    let hard = |name, about, fast: Budgeted<usize>, textbook| {
        Invariant::number(name, about, move |call| by_method(call, fast, textbook)).with_textbook()
    };
    vec![
        hard(
            "alpha",
            "independence number",
            vertex_cover::independence_number,
            textbook::independence_number,
        )
        .attained_by(SelfReduction::DeleteVertex),
        hard(
            "omega",
            "clique number",
            cliques::clique_number,
            textbook::clique_number,
        )
        .attained_by(SelfReduction::DeleteVertex),
        hard(
            "chi",
            "chromatic number",
            colouring::chromatic_number,
            textbook::chromatic_number,
        ),
        Invariant::number("matching", "most edges without a common end", |call| {
            with_room(call, matching::matching_number)
        })
        .attained_by(SelfReduction::DeleteEdge),
        Invariant::number(
            "radius",
            "least distance within which one vertex has all; inf if the graph is disconnected",
            |call| eccentricity(call, structure::radius),
        ),
        Invariant::number(
            "connectivity",
            "vertex connectivity: n - 1 if the graph is complete, 0 if it is disconnected",
            |call| with_room(call, connectivity::vertex_connectivity),
        ),
        Invariant::number("triangles", "number of triangles", |call| {
            with_room(call, cliques::triangles)
        }),
        Invariant::number(
            "automorphisms",
            "order of the automorphism group",
            automorphisms,
        )
        .with_textbook(),
        Invariant::number("orbits", "orbits of that group on the vertices", |call| {
            Ok(symmetries(call)?.orbits)
        })
        .with_textbook(),
    ]
}

fn properties() -> Vec<Invariant> {
    let easy = |name, about, test: Budgeted<bool>| {
        Invariant::truth(name, about, move |call| with_room(call, test))
    };
    let hard = |name, about, fast: Budgeted<bool>, textbook| {
        Invariant::truth(name, about, move |call| by_method(call, fast, textbook)).with_textbook()
    };
    vec![
        Invariant::truth("regular", "has equal degrees", |call| {
            Ok(structure::is_regular(call.graph()?))
        }),
        easy(
            "triangle_free",
            "has no triangle",
            cliques::is_triangle_free,
        ),
        easy(
            "chordal",
            "has no induced cycle longer than 3",
            structure::is_chordal,
        ),
        easy(
            "planar",
            "can be drawn in the plane without crossings",
            structure::is_planar,
        ),
        hard(
            "traceable",
            "has a path through every vertex",
            paths::is_traceable,
            textbook::is_traceable,
        ),
        hard(
            "hamiltonian",
            "has a cycle through every vertex, so at least three vertices",
            paths::is_hamiltonian,
            textbook::is_hamiltonian,
        ),
        hard(
            "vertex_transitive",
            "has automorphisms that take any vertex to any other",
            symmetry::is_vertex_transitive,
            textbook::is_vertex_transitive,
        ),
    ]
}

fn symmetries(call: &mut Call) -> Result<symmetry::Symmetries, Gap> {
    by_method(call, symmetry::symmetries, textbook::symmetries)
}

fn automorphisms(call: &mut Call) -> Value {
    let count = BigInt::from(symmetries(call)?.automorphisms());
    Number::exact(count.into())
}
