//! One graph of each isomorphism class, by canonaut's port of McKay's geng.

use super::{Graphs, LazyGraph};
use crate::graph::symmetry::from_dense;
use anyhow::Result;
use canonaut::enumerate::{EnumerateError, EnumerateOptions, GraphEnumerator};
use std::ops::ControlFlow;

pub(super) const MAX_ORDER: usize = 12;

/// The graphs of one order, perhaps only the connected ones, with limits on degrees and size.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub order: usize,
    pub connected: bool,
    pub degrees: (Option<usize>, Option<usize>),
    pub max_edges: Option<usize>,
}

impl Class {
    /// The number of parts that can be generated apart, each small enough to hold in memory.
    pub fn parts(self) -> u64 {
        let is_sparse = self.degrees.1.is_some_and(|most| most <= 4)
            || self
                .max_edges
                .is_some_and(|most| 2 * most <= 3 * self.order);
        match self.order {
            ..=7 => 1,
            _ if is_sparse => 64,
            8 | 9 => 64,
            10 => 256,
            11 => 8192,
            _ => 1 << 19,
        }
    }

    /// The number of graphs without the limits.
    pub fn unlimited_count(self) -> u64 {
        let all: Vec<i128> = (0..=self.order).map(count_graphs).collect();
        if !self.connected {
            return all[self.order] as u64;
        }
        // A graph is a multiset of connected ones, so invert the Euler transform.
        let (mut connected, mut weights) = (vec![0; all.len()], vec![0; all.len()]);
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

    pub fn generate(self, part: u64) -> Result<Part> {
        let mut options = EnumerateOptions::new(self.order);
        options.connected = self.connected;
        options.min_degree = self.degrees.0.unwrap_or(0);
        options.max_degree = self.degrees.1.map(|degree| degree.min(self.order - 1));
        options.max_edges = self.max_edges;
        (options.res, options.modulus) = (part, self.parts());
        let mut rows = Vec::new();
        let mut enumerator = match GraphEnumerator::new(options) {
            Err(EnumerateError::InvalidBounds) => {
                return Ok(Part {
                    order: self.order,
                    rows,
                });
            }
            other => other?,
        };
        enumerator.generate(|graph| {
            rows.extend(
                graph
                    .adjacency()
                    .iter()
                    .map(|row| (row >> (usize::BITS - 16)) as u16),
            );
            ControlFlow::Continue(())
        })?;
        Ok(Part {
            order: self.order,
            rows,
        })
    }
}

/// Burnside's lemma: the mean, over all permutations, of the number of graphs that they fix.
fn count_graphs(order: usize) -> i128 {
    fn sum(cycles: &mut Vec<usize>, left: usize, permutations: i128) -> i128 {
        if left == 0 {
            let gcd = |a: usize, b: usize| {
                (1..=a)
                    .rfind(|d| a.is_multiple_of(*d) && b.is_multiple_of(*d))
                    .unwrap_or(1)
            };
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

pub(super) struct Part {
    order: usize,
    /// The adjacency matrices, one after another.
    rows: Vec<u16>,
}

impl Graphs for Part {
    fn count(&self) -> usize {
        self.rows.len() / self.order
    }

    fn get(&self, index: usize) -> Result<LazyGraph<'_>> {
        let (mut words, mut degree_sum) = ([0; MAX_ORDER], 0);
        for (word, &row) in words
            .iter_mut()
            .zip(&self.rows[index * self.order..][..self.order])
        {
            *word = usize::from(row) << (usize::BITS - 16);
            degree_sum += row.count_ones() as usize;
        }
        Ok(from_dense(&words, self.order, degree_sum).into())
    }
}
