//! Graphs and a budget for the tests of this module.

use super::Graph;
use crate::limits::{Budget, Resources};
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

pub fn budget() -> Budget {
    Budget::new(Arc::new(Resources::new(1 << 30, 1)), None)
}

/// Seeded graphs of every density and of up to `most` vertices.
pub fn random_graphs(most: usize, count: usize) -> impl Iterator<Item = Graph> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    (0..count).map(move |_| {
        let order = rng.random_range(0..=most);
        let density = rng.random();
        let mut edges: Vec<_> = Graph::complete(order).unwrap().edges().collect();
        edges.retain(|_| rng.random_bool(density));
        Graph::from_edges(order, &edges).unwrap()
    })
}
