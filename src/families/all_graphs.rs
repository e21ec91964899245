//! One graph of each isomorphism class, by canonaut's port of McKay's geng.

use super::family::Args;
use super::{Graphs, LazyGraph};
use crate::graph::symmetry::from_dense;
use anyhow::Result;
use canonaut::enumerate::{EnumerateError, EnumerateOptions, GraphEnumerator};
use num_integer::gcd;
use std::ops::ControlFlow;

/// The greatest order of a bipartite or triangle-free class.
pub(super) const MAX_ORDER: usize = 14;
/// The greatest order of any other class.
const MAX_FREE_ORDER: usize = 12;
/// These limits in words.
pub(super) const LIMITS: &str = "the limit is 12, or 14 with `bipartite` or `triangle_free`";

/// The graphs of one order that are within some limits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Class {
    pub order: usize,
    pub connected: bool,
    pub min_degree: usize,
    pub max_degree: Option<usize>,
    pub max_edges: Option<usize>,
    pub bipartite: bool,
    pub triangle_free: bool,
}

impl Class {
    /// The class that the parameters of `connected` or `graphs` describe.
    pub fn new(args: &Args, connected: bool) -> Self {
        Self {
            order: args.at(0),
            connected,
            min_degree: args.optional(1).unwrap_or(0),
            max_degree: args.optional(2),
            max_edges: args.optional(3),
            bipartite: args.optional(4) == Some(1),
            triangle_free: args.optional(5) == Some(1),
        }
    }

    pub fn lacks_triangles(self) -> bool {
        self.bipartite || self.triangle_free
    }

    pub fn can_be_listed(self) -> bool {
        self.order <= MAX_FREE_ORDER || self.lacks_triangles()
    }

    /// The number of parts that can be generated apart, each small enough to hold in memory.
    pub fn parts(self) -> u64 {
        let has_low_degrees = self.max_degree.is_some_and(|most| most <= 4);
        let has_few_edges = self
            .max_edges
            .is_some_and(|most| 2 * most <= 3 * self.order);
        match self.order {
            ..=7 => 1,
            8 | 9 => 64,
            _ if has_low_degrees || has_few_edges => 64,
            10..=12 if self.lacks_triangles() => 64,
            10 => 256,
            11 => 8192,
            12 => 1 << 19,
            13 => 256,
            _ if self.bipartite => 256,
            _ => 4096,
        }
    }

    /// The number of graphs without the limits.
    pub fn unlimited_count(self) -> u64 {
        let all: Vec<i128> = (0..=self.order).map(count_graphs).collect();
        if !self.connected {
            return all[self.order] as u64;
        }
        // A graph is a multiset of connected ones, so invert the Euler transform.
        let mut connected = vec![0; all.len()];
        let mut weights = vec![0; all.len()];
        for n in 1..all.len() {
            weights[n] = n as i128 * all[n] - (1..n).map(|k| weights[k] * all[n - k]).sum::<i128>();
            let from_divisors: i128 = (1..n)
                .filter(|d| n % d == 0)
                .map(|d| d as i128 * connected[d])
                .sum();
            connected[n] = (weights[n] - from_divisors) / n as i128;
        }
        connected[self.order] as u64
    }

    pub fn generate(self, part: u64) -> Result<Listed> {
        let mut options = EnumerateOptions::new(self.order);
        options.connected = self.connected;
        options.min_degree = self.min_degree;
        options.max_degree = self.max_degree.map(|degree| degree.min(self.order - 1));
        options.max_edges = self.max_edges;
        options.bipartite = self.bipartite;
        options.triangle_free = self.triangle_free;
        options.res = part;
        options.modulus = self.parts();
        let mut graphs = Listed::new(self.order);
        let mut enumerator = match GraphEnumerator::new(options) {
            Err(EnumerateError::InvalidBounds) => return Ok(graphs),
            other => other?,
        };
        enumerator.generate(|graph| {
            let rows = graph.adjacency().iter();
            graphs.push(rows.map(|row| (row >> ROW_SHIFT) as u32));
            ControlFlow::Continue(())
        })?;
        Ok(graphs)
    }
}

/// Burnside's lemma: the mean, over all permutations, of the number of graphs that they fix.
fn count_graphs(order: usize) -> i128 {
    fn sum(cycles: &mut Vec<usize>, left: usize, permutations: i128) -> i128 {
        if left == 0 {
            let orbits_at = |(i, &a): (usize, &usize)| {
                a / 2 + cycles[..i].iter().map(|&b| gcd(a, b)).sum::<usize>()
            };
            return permutations << cycles.iter().enumerate().map(orbits_at).sum::<usize>();
        }
        let longest = cycles.last().map_or(left, |&last| last.min(left));
        let with_cycle = |length| {
            cycles.push(length);
            let repeats = cycles.iter().filter(|&&other| other == length).count();
            let total = sum(
                cycles,
                left - length,
                permutations / (length * repeats) as i128,
            );
            cycles.pop();
            total
        };
        (1..=longest).map(with_cycle).sum()
    }
    let factorial = (1..=order as i128).product();
    sum(&mut Vec::new(), order, factorial) / factorial
}

/// From a row of [`Listed`] to a machine word.
const ROW_SHIFT: u32 = usize::BITS - u32::BITS;

/// Graphs of one order, which is from 1 to 32.
pub(super) struct Listed {
    order: usize,
    /// The adjacency matrices, one after another. Vertex 0 is the highest bit of a row.
    rows: Vec<u32>,
}

impl Listed {
    pub fn new(order: usize) -> Self {
        let rows = Vec::new();
        Self { order, rows }
    }

    pub fn push(&mut self, rows: impl Iterator<Item = u32>) {
        self.rows.extend(rows);
    }
}

impl Graphs for Listed {
    fn count(&self) -> usize {
        self.rows.len() / self.order
    }

    fn get(&self, index: usize) -> Result<LazyGraph<'_>> {
        let rows = &self.rows[index * self.order..][..self.order];
        let mut words = [0; u32::BITS as usize];
        let mut degree_sum = 0;
        for (word, &row) in words.iter_mut().zip(rows) {
            *word = (row as usize) << ROW_SHIFT;
            degree_sum += row.count_ones() as usize;
        }
        Ok(from_dense(&words, self.order, degree_sum).into())
    }
}
