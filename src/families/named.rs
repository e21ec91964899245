//! The families with one graph for each choice of parameters.

use crate::graph::{Graph, GraphError, Pace, check_limits};
use num_integer::{binomial, gcd};
use std::iter::{once, repeat_n, successors};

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

fn pairs(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(|v| (0..v).map(move |u| (u, v)))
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
    Blueprint::new(wide(n), binomial(wide(n), 2), move || pairs(n))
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
    let size = steps.iter().map(fitting).sum();
    let steps = steps.to_vec();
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

/// The moves of a piece that goes any distance in these `directions`.
fn rider(rows: usize, cols: usize, directions: &[(usize, isize)]) -> Blueprint {
    let mut steps = Vec::new();
    for distance in 1..rows.max(cols) {
        let scaled = |&(down, right)| (down * distance, right * distance as isize);
        steps.extend(directions.iter().map(scaled));
    }
    board(rows, cols, &steps)
}

pub(super) fn queen(rows: usize, cols: usize) -> Blueprint {
    rider(rows, cols, &[(0, 1), (1, -1), (1, 0), (1, 1)])
}

pub(super) fn rook(rows: usize, cols: usize) -> Blueprint {
    rider(rows, cols, &[(0, 1), (1, 0)])
}

/// A board whose sides wrap around. The `steps` are distinct, not zero, and include their opposites.
fn wrapped(rows: usize, cols: usize, steps: Vec<(usize, usize)>) -> Blueprint {
    let order = wide(rows) * wide(cols);
    let size = order * wide(steps.len()) / 2;
    let edges: Edges = Box::new(move |add| {
        for v in 0..rows * cols {
            for (down, right) in &steps {
                let u = (v / cols + down) % rows * cols + (v + right) % cols;
                if u < v {
                    add(u, v)?;
                }
            }
        }
        Ok(())
    });
    Blueprint { order, size, edges }
}

pub(super) fn torus(rows: usize, cols: usize) -> Blueprint {
    wrapped(
        rows,
        cols,
        vec![(0, 1), (0, cols - 1), (1, 0), (rows - 1, 0)],
    )
}

pub(super) fn torus_queen(rows: usize, cols: usize) -> Blueprint {
    // By the Chinese remainder theorem, there are this many diagonals in each direction.
    let diagonals = gcd(rows, cols);
    let is_move = |&(down, right): &(usize, usize)| {
        let is_straight = down == 0 || right == 0;
        let is_falling = down % diagonals == right % diagonals;
        let is_rising = (down + right).is_multiple_of(diagonals);
        is_straight || is_falling || is_rising
    };
    let steps = (1..rows * cols).map(|v| (v / cols, v % cols));
    wrapped(rows, cols, steps.filter(is_move).collect())
}

/// Each step is from 1 to `n - 1`.
pub(super) fn circulant(n: usize, steps: &[usize]) -> Blueprint {
    let both_ways = steps.iter().flat_map(|&step| [(0, step), (0, n - step)]);
    let mut steps: Vec<_> = both_ways.collect();
    steps.sort_unstable();
    steps.dedup();
    wrapped(1, n, steps)
}

pub(super) fn has_paley_graph(q: usize) -> bool {
    q % 4 == 1 && (2..=q.isqrt()).all(|factor| !q.is_multiple_of(factor))
}

pub(super) fn paley(q: usize) -> Blueprint {
    let squares: Vec<_> = (1..q).map(|x| x * x % q).collect();
    circulant(q, &squares)
}

/// The sets of `k >= 1` numbers below `n`, as bits, in increasing order (Gosper's successor).
fn subsets(n: usize, k: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    successors(Some((1 << k) - 1), next).take_while(move |&set| set < 1 << n)
}

pub(super) fn kneser(n: usize, k: usize) -> Blueprint {
    let order = binomial(wide(n), wide(k));
    let size = order * binomial(wide(n - k), wide(k)) / 2;
    let edges: Edges = Box::new(move |add| {
        let sets: Vec<u64> = subsets(n, k).collect();
        for (v, set) in sets.iter().enumerate() {
            let outside: Vec<_> = (0..n).filter(|i| set >> i & 1 == 0).collect();
            for places in subsets(n - k, k) {
                let members = outside.iter().enumerate();
                let disjoint = members.map(|(place, i)| (places >> place & 1) << i).sum();
                if let Ok(u) = sets[..v].binary_search(&disjoint) {
                    add(u, v)?;
                }
            }
        }
        Ok(())
    });
    Blueprint { order, size, edges }
}

pub(super) fn wheel(spokes: usize) -> Blueprint {
    let edges = move || ring(spokes).flat_map(|(u, v)| [(0, u + 1), (u + 1, v + 1)]);
    Blueprint::new(wide(spokes + 1), wide(2 * spokes), edges)
}

/// `body` with a path of `length` new vertices from its last one.
pub(super) fn with_tail(body: Blueprint, length: usize) -> Blueprint {
    let last = body.order as usize - 1;
    Blueprint {
        order: body.order + wide(length),
        size: body.size + wide(length),
        edges: Box::new(move |add| {
            (body.edges)(add)?;
            chain(last..=last + length).try_for_each(|(u, v)| add(u, v))
        }),
    }
}

pub(super) fn multipartite(parts: &[usize]) -> Blueprint {
    let order = parts.iter().copied().map(wide).sum();
    let within: u128 = parts.iter().map(|&part| binomial(wide(part), 2)).sum();
    let size = binomial(order, 2) - within;
    let parts = parts.to_vec();
    let edges: Edges = Box::new(move |add| {
        let mut first = 0;
        for part in &parts {
            for v in first..first + part {
                (0..first).try_for_each(|u| add(u, v))?;
            }
            first += part;
        }
        Ok(())
    });
    Blueprint { order, size, edges }
}

/// A path whose vertex `v` has `legs[v]` leaves.
pub(super) fn caterpillar(legs: &[usize]) -> Blueprint {
    let spine = legs.len();
    let order = legs.iter().map(|&count| wide(count + 1)).sum();
    let legs = legs.to_vec();
    Blueprint::new(order, order - 1, move || {
        let counts = legs.clone().into_iter().enumerate();
        let feet = counts.flat_map(|(v, count)| repeat_n(v, count));
        chain(0..spine).chain(feet.zip(spine..))
    })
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
    Blueprint::new(size + 1, size, move || legs(repeat_n(0, count), 1, length))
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
