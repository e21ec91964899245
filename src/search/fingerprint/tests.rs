//! Equal fingerprints must mean equal canonical forms.

use super::*;
use crate::games::tests::graphs;
use crate::games::{brushing, domination, kayles};
use crate::graph::Graph;
use crate::search::{Player, Solver, When};
use canonaut::structs::{CanonautManager, DenseGraph};
use std::cell::RefCell;
use std::collections::HashMap;

/// The colours in canonical order, and the graph in that order.
type Form = (Vec<u32>, Graph);

#[derive(Default)]
struct Seen {
    forms: HashMap<Fingerprint, Form>,
    repeats: usize,
}

thread_local! {
    /// The fingerprints that this thread has taken, if it is being watched.
    static SEEN: RefCell<Option<Seen>> = const { RefCell::new(None) };
}

fn canonical_form(graph: &Graph, colours: &[u32]) -> Form {
    if graph.order() == 0 {
        return (Vec::new(), graph.clone());
    }
    let mut dense = DenseGraph::new(graph.order());
    graph.edges().for_each(|(u, v)| dense.add_edge(u, v));
    dense.set_colors(colours.to_vec());
    let mut manager = CanonautManager::new(graph.order()).with_canonization();
    manager.canonize_graph(&dense);
    let order: Vec<_> = manager.labeling().iter().map(|&v| v as usize).collect();
    (
        order.iter().map(|&v| colours[v]).collect(),
        graph.induced(&order),
    )
}

/// Hears of every fingerprint that a [`Shaper`] takes.
pub(super) fn observe<const W: usize>(
    fingerprint: Fingerprint,
    members: Set<W>,
    describe: &dyn Fn(usize) -> (Set<W>, u32),
) {
    SEEN.with_borrow_mut(|seen| {
        let Some(seen) = seen else { return };
        let place = |v: usize| (members & Set::below(v)).len();
        let mut edges = Vec::new();
        for v in members {
            for u in describe(v).0 {
                assert!(describe(u).0.contains(v));
                edges.push((place(u), place(v)));
            }
        }
        let graph = Graph::from_edges(members.len(), &edges).unwrap();
        let colours: Vec<_> = members.iter().map(|v| describe(v).1).collect();
        let form = canonical_form(&graph, &colours);
        if let Some(earlier) = seen.forms.insert(fingerprint, form.clone()) {
            assert_eq!(earlier, form, "these have one fingerprint");
            seen.repeats += 1;
        }
    });
}

fn watch(work: impl FnOnce()) -> Seen {
    SEEN.set(Some(Seen::default()));
    work();
    SEEN.take().unwrap()
}

fn take<const W: usize>(graph: &Graph, colour: impl Fn(usize) -> u32) -> Fingerprint {
    let open = graph.open_sets::<W>();
    let all = Set::below(graph.order());
    Shaper::default().fingerprint(graph.order(), all, |v| (open[v], colour(v)))
}

#[test]
fn all_small_coloured_graphs_are_told_apart() {
    let cases = [
        (4u32, "graphs n=1..4"),
        (3, "graphs n=5,6"),
        (2, "graphs n=7 max_edges=9"),
        (2, "connected n=8,9 max_edges=9"),
    ];
    let seen = watch(|| {
        for (colours, selection) in cases {
            for graph in graphs(&[selection]) {
                for digits in 0..colours.pow(graph.order() as u32) {
                    take::<1>(&graph, |v| digits / colours.pow(v as u32) % colours);
                }
            }
        }
    });
    assert!(seen.forms.len() > 100_000 && seen.repeats > 100_000);
}

#[test]
fn an_edge_between_late_vertices_of_a_wide_graph_matters() {
    let seen = watch(|| {
        for graph in graphs(&["gnp n=140 p=0.04"]) {
            for (u, v) in graph.edges() {
                assert_eq!(
                    take::<4>(&graph.without_edge(u, v), |_| 0),
                    take::<16>(&graph.without_edge(u, v), |_| 0)
                );
            }
        }
    });
    assert!(seen.forms.len() > 300);
}

#[test]
fn real_searches_meet_no_collision() {
    let mut solver = Solver::default();
    solver.tuning.fingerprints = When::Always;
    solver.tuning.sums = When::Always;
    let seen = watch(|| {
        for graph in graphs(&[
            "connected n=8 max_edges=10",
            "random-regular n=14 d=3 samples=3",
        ]) {
            domination::Game::new(&graph)
                .length(Player::Max, &mut solver)
                .unwrap();
        }
        for graph in graphs(&["connected n=8 max_degree=3"]) {
            brushing::Game::new(&graph)
                .length(Player::Min, &mut solver)
                .unwrap();
        }
        for graph in graphs(&["grid rows=4 cols=7", "gnp n=24 p=0.12 samples=5"]) {
            kayles::nimber(&graph, &mut solver).unwrap();
        }
    });
    assert!(seen.forms.len() > 10_000 && seen.repeats > 10_000);
}
