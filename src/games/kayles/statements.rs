//! Each shortcut of the fast solver as a statement, over every position of many graphs.

use super::board::{Board, Sum};
use super::mirror::Mirrors;
use super::{NodeKayles, kernel};
use crate::games::tests::{graphs, subsets};
use crate::graph::{Graph, Set};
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
            if set.len() > Board::<1>::SMALL {
                assert!((0..6).all(|k| board.is_at_a_glance(set, k) == (nimber(set) == k)));
            }
        }
    }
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
