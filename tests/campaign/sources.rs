//! The graphs of the campaign.

use graphgames::families::Selection;
use graphgames::graph::Graph;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::HashMap;

/// Selections of graphs, each with how often it is drawn from.
pub type Menu = &'static [(u32, &'static str)];

/// Deals the graphs of each selection in a random order, and all of them before any comes again.
/// So a long campaign exhausts each class, and a short one samples it evenly.
#[derive(Default)]
pub struct Sources {
    decks: HashMap<&'static str, Vec<Graph>>,
}

impl Sources {
    /// A randomly relabelled graph from the `menu`.
    pub fn next(&mut self, menu: Menu, rng: &mut ChaCha8Rng) -> Graph {
        let &(_, selection) = menu.choose_weighted(rng, |&(weight, _)| weight).unwrap();
        let deck = self.decks.entry(selection).or_default();
        if deck.is_empty() {
            // Random families get new graphs for each deal.
            let seed = rng.random();
            let selection: Selection = selection.parse().unwrap();
            deck.extend(selection.graphs(seed).map(Result::unwrap));
            deck.shuffle(rng);
        }
        relabelled(&deck.pop().unwrap(), rng).0
    }
}

/// A copy under random labels, and the old label of each vertex.
pub fn relabelled(graph: &Graph, rng: &mut ChaCha8Rng) -> (Graph, Vec<usize>) {
    let mut old: Vec<usize> = graph.vertices().collect();
    old.shuffle(rng);
    (graph.induced(&old), old)
}
