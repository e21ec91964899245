//! Each shortcut of the fast solver as a statement, over every position of many graphs.

use super::board::{Board, Sum};
use super::mirror::Mirrors;
use super::{NodeKayles, glance, kernel};
use crate::games::tests::{graphs, subsets};
use crate::graph::{Graph, Pext, Set};
use crate::search::textbook::with_textbook;
use crate::search::{Player, Solver, When};

const GRAPHS: [&str; 6] = [
    "graphs n=1..6",
    "gnp n=10,11 p=0.2,0.4 samples=6",
    "path n=2 x connected n=5",
    "grid rows=3 cols=4",
    "king rows=3 cols=4",
    "cycle n=10..12",
];

/// The nimber of every set of vertices, by its bits, from the rules alone.
fn nimbers(graph: &Graph) -> Vec<u32> {
    let rules = NodeKayles::<1>::new(graph).unwrap();
    let budget = Solver::default().budget;
    with_textbook(&rules, &budget, |textbook| {
        subsets(graph)
            .map(|set| textbook.value(set, Player::Min))
            .collect()
    })
    .unwrap()
}

#[test]
fn components_add_and_small_sets_are_looked_up_rightly() {
    for graph in graphs(&GRAPHS) {
        let nimbers = nimbers(&graph);
        let nimber = |set: Set<1>| nimbers[set.0[0] as usize];
        let mut board = Board::new(graph.closed_sets());
        let mut sums: Vec<_> = subsets(&graph).map(Sum::unsplit).collect();
        board.split(&mut sums);
        for (set, sum) in subsets(&graph).zip(sums) {
            assert_eq!(
                nimber(set),
                sum.heap ^ nimber(sum.largest) ^ nimber(sum.others)
            );
        }
    }
}

#[test]
fn a_glance_that_answers_is_right_with_and_without_pext() {
    let mut answers = 0;
    for graph in graphs(&["gnp n=12,14 p=0.2,0.4,0.6", "king rows=3 cols=4"]) {
        let closed = graph.closed_sets::<1>();
        for (set, nimber) in subsets(&graph).zip(nimbers(&graph)) {
            for (k, pext) in (0..4).flat_map(|k| [(k, None), (k, Pext::if_present())]) {
                let is = glance::is(&closed, set, k, pext);
                assert_ne!(is, Some(nimber != k), "{set:?} in {graph:?}");
                answers += usize::from(is.is_some());
            }
        }
    }
    assert!(answers > 500_000);
}

#[test]
fn a_glance_gives_a_sparse_position_up() {
    let closed: Vec<_> = (0..glance::ORDER).map(Set::<1>::single).collect();
    let all = Set::below(glance::ORDER);
    assert_eq!(glance::is(&closed, all, 0, Pext::if_present()), None);
}

#[test]
fn a_balanced_option_has_the_nimber_zero() {
    let mut balanced = 0;
    for graph in graphs(&GRAPHS) {
        let nimbers = nimbers(&graph);
        let closed = graph.closed_sets::<1>();
        let mirrors = Mirrors::of(&graph, When::Always);
        for set in subsets(&graph).filter(|&set| mirrors.has_balanced_option(set)) {
            assert!(
                set.iter()
                    .any(|v| nimbers[(set - closed[v]).0[0] as usize] == 0)
            );
            balanced += 1;
        }
    }
    assert!(balanced > 10_000);
}

#[test]
fn the_kernel_keeps_the_nimber() {
    for graph in graphs(&[
        "graphs n=1..7",
        "random-blow-up n=11 classes=3..6 samples=10",
    ]) {
        assert_eq!(nimbers(&graph).last(), nimbers(&kernel(&graph)).last());
    }
}
