//! The families with one graph for each choice of parameters.

use crate::graph::{Graph, GraphError, Pace, check_limits};
use std::iter::once;

type Step = Result<(), GraphError>;
type Edges = Box<dyn Fn(&mut dyn FnMut(usize, usize) -> Step) -> Step + Send + Sync>;

/// A graph's order and size, and how to list its edges if they are ever wanted.
pub(super) struct Blueprint {
    pub order: u128,
    pub size: u128,
    edges: Edges,
}

impl Blueprint {
    fn new<I: Iterator<Item = (usize, usize)>>(
        order: u128,
        size: u128,
        edges: impl Fn() -> I + Send + Sync + 'static,
    ) -> Self {
        Self {
            order,
            size,
            edges: Box::new(move |add| edges().try_for_each(|(u, v)| add(u, v))),
        }
    }

    pub fn build(&self, pace: &Pace) -> Result<Graph, GraphError> {
        check_limits(self.order, self.size)?;
        let mut edges = Vec::with_capacity(self.size as usize);
        (self.edges)(&mut |u, v| {
            edges.push((u as u32, v as u32));
            pace.advance(1)
        })?;
        let edges = edges.iter().map(|&(u, v)| (u as usize, v as usize));
        Graph::build_at(self.order as usize, edges, pace)
    }
}

fn wide(n: usize) -> u128 {
    n as u128
}

fn chain(vertices: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = (usize, usize)> {
    vertices.clone().zip(vertices.skip(1))
}

fn ring(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).map(move |v| (v, (v + 1) % n))
}

/// A path of `length` new vertices from each of `feet`, numbered from `first`.
fn legs(
    feet: impl Iterator<Item = usize>,
    first: usize,
    length: usize,
) -> impl Iterator<Item = (usize, usize)> {
    feet.enumerate().flat_map(move |(i, foot)| {
        chain(once(foot).chain(first + i * length..first + (i + 1) * length))
    })
}

pub(super) fn path(n: usize) -> Blueprint {
    Blueprint::new(wide(n), wide(n.saturating_sub(1)), move || chain(0..n))
}

pub(super) fn cycle(n: usize) -> Blueprint {
    Blueprint::new(wide(n), wide(n), move || ring(n))
}

pub(super) fn complete(n: usize) -> Blueprint {
    let pairs = move || (0..n).flat_map(|v| (0..v).map(move |u| (u, v)));
    Blueprint::new(wide(n), wide(n) * wide(n.saturating_sub(1)) / 2, pairs)
}

pub(super) fn bipartite(a: usize, b: usize) -> Blueprint {
    let pairs = move || (0..a).flat_map(move |u| (a..a + b).map(move |v| (u, v)));
    Blueprint::new(wide(a + b), wide(a) * wide(b), pairs)
}

/// Squares are adjacent if they are one of `steps` apart, down and to either side.
pub(super) fn board(rows: usize, cols: usize, steps: &[(usize, isize)]) -> Blueprint {
    let fitting = |&(down, right): &(usize, isize)| {
        wide(rows.saturating_sub(down)) * wide(cols.saturating_sub(right.unsigned_abs()))
    };
    let (size, steps) = (steps.iter().map(fitting).sum(), steps.to_vec());
    let edges: Edges = Box::new(move |add| {
        for (v, &(down, right)) in
            (0..rows * cols).flat_map(|v| steps.iter().map(move |step| (v, step)))
        {
            let col = (v % cols)
                .checked_add_signed(right)
                .filter(|&col| col < cols && v / cols + down < rows);
            if let Some(col) = col {
                add(v, (v / cols + down) * cols + col)?;
            }
        }
        Ok(())
    });
    Blueprint {
        order: wide(rows) * wide(cols),
        size,
        edges,
    }
}

pub(super) fn queen(n: usize) -> Blueprint {
    let steps = (1..n).flat_map(|d| [(0, d as isize), (d, -(d as isize)), (d, 0), (d, d as isize)]);
    board(n, n, &steps.collect::<Vec<_>>())
}

pub(super) fn hypercube(d: usize) -> Blueprint {
    let flips = move || {
        (0..1 << d).flat_map(move |v| (0..d).map(move |i| (v, v | 1 << i)).filter(|(u, v)| u != v))
    };
    Blueprint::new(1 << d, (wide(d) << d) / 2, flips)
}

pub(super) fn petersen(n: usize, k: usize) -> Blueprint {
    let edges =
        move || ring(n).chain((0..n).flat_map(move |v| [(v, n + v), (n + v, n + (v + k) % n)]));
    Blueprint::new(wide(2 * n), wide(3 * n), edges)
}

pub(super) fn spider(count: usize, length: usize) -> Blueprint {
    let size = wide(count) * wide(length);
    Blueprint::new(size + 1, size, move || {
        legs(std::iter::repeat_n(0, count), 1, length)
    })
}

/// A path with a leg of `length` vertices at each of its `n` vertices.
pub(super) fn comb(n: usize, length: usize) -> Blueprint {
    let order = wide(n) * wide(length + 1);
    Blueprint::new(order, order - 1, move || {
        chain(0..n).chain(legs(0..n, n, length))
    })
}

pub(super) fn friendship(triangles: usize) -> Blueprint {
    let edges =
        move || (1..=triangles).flat_map(|i| [(0, 2 * i - 1), (0, 2 * i), (2 * i - 1, 2 * i)]);
    Blueprint::new(wide(2 * triangles + 1), wide(3 * triangles), edges)
}

/// The sunlet with `k` consecutive pendant edges each subdivided `2n` times.
pub(super) fn threaded_sunlet(n: usize, k: usize) -> Blueprint {
    let order = 2 * wide(n) * wide(k + 1);
    Blueprint::new(order, order, move || {
        ring(n)
            .chain(legs(k..n, n, 1))
            .chain(legs(0..k, 2 * n - k, 2 * n + 1))
    })
}
