//! Graphs that are made from one or two others. Each is refused before it outgrows the limits.

use crate::graph::{Graph, GraphError, Pace, check_limits};
use num_integer::binomial;

type Made = Result<Graph, GraphError>;

fn order(graph: &Graph) -> u128 {
    graph.order() as u128
}

fn size(graph: &Graph) -> u128 {
    graph.size() as u128
}

fn build(
    order: u128,
    size: u128,
    edges: impl Iterator<Item = (usize, usize)> + Clone,
    pace: &Pace,
) -> Made {
    check_limits(order, size)?;
    Graph::build_at(order as usize, edges, pace)
}

pub(super) fn line(graph: &Graph, pace: &Pace) -> Made {
    let meetings = graph
        .degrees()
        .map(|degree| binomial(degree as u128, 2))
        .sum();
    check_limits(size(graph), meetings)?;
    let mut edges_at = vec![Vec::new(); graph.order()];
    for (edge, (u, v)) in graph.edges().enumerate() {
        edges_at[u].push(edge);
        edges_at[v].push(edge);
        pace.advance(1)?;
    }
    let edges = edges_at.iter().flat_map(|meeting| {
        let with_earlier = move |i| meeting[..i].iter().map(move |&other| (other, meeting[i]));
        (0..meeting.len()).flat_map(with_earlier)
    });
    Graph::build_at(graph.size(), edges, pace)
}

pub(super) fn complement(graph: &Graph, pace: &Pace) -> Made {
    let pairs = graph.vertices().flat_map(|v| (0..v).map(move |u| (u, v)));
    let edges = pairs.filter(|&(u, v)| !graph.has_edge(v, u));
    build(
        order(graph),
        binomial(order(graph), 2) - size(graph),
        edges,
        pace,
    )
}

pub(super) fn corona(graph: &Graph, pace: &Pace) -> Made {
    let edges = graph.edges().chain(graph.vertices().zip(graph.order()..));
    build(2 * order(graph), size(graph) + order(graph), edges, pace)
}

pub(super) fn subdivide(graph: &Graph, pace: &Pace) -> Made {
    let middles = graph.edges().zip(graph.order()..);
    let edges = middles.flat_map(|((u, v), middle)| [(u, middle), (v, middle)]);
    build(order(graph) + size(graph), 2 * size(graph), edges, pace)
}

pub(super) fn power(graph: &Graph, exponent: usize, pace: &Pace) -> Made {
    let mut edges: Vec<(u32, u32)> = Vec::new();
    let mut last_seen_from = vec![usize::MAX; graph.order()];
    let mut ball = Vec::new();
    for centre in graph.vertices() {
        last_seen_from[centre] = centre;
        ball.clear();
        ball.push((centre, 0));
        let mut next = 0;
        while let Some(&(v, distance)) = ball.get(next).filter(|(_, far)| *far < exponent) {
            for u in graph.neighbours(v) {
                if std::mem::replace(&mut last_seen_from[u], centre) != centre {
                    ball.push((u, distance + 1));
                }
            }
            pace.advance(graph.degree(v))?;
            next += 1;
        }
        let later = ball.iter().filter(|&&(v, _)| v > centre);
        edges.extend(later.map(|&(v, _)| (centre as u32, v as u32)));
        check_limits(0, edges.len() as u128)?;
    }
    let edges = edges.iter().map(|&(u, v)| (u as usize, v as usize));
    Graph::build_at(graph.order(), edges, pace)
}

pub(super) fn join(left: &Graph, right: &Graph, pace: &Pace) -> Made {
    let total = size(left) + size(right) + order(left) * order(right);
    check_limits(0, total)?;
    let union = left.union_at(right, pace)?;
    let later = left.order()..union.order();
    let between = later.flat_map(|v| left.vertices().map(move |u| (u, v)));
    Graph::build_at(union.order(), union.edges().chain(between), pace)
}

/// The edges of a product along which both coordinates change.
fn diagonals<'a>(
    left: &'a Graph,
    right: &'a Graph,
) -> impl Iterator<Item = (usize, usize)> + Clone + 'a {
    let pair = move |a: usize, b: usize| a * right.order() + b;
    left.edges().flat_map(move |(a, c)| {
        let both = move |(b, d)| [(pair(a, b), pair(c, d)), (pair(a, d), pair(c, b))];
        right.edges().flat_map(both)
    })
}

pub(super) fn direct(left: &Graph, right: &Graph, pace: &Pace) -> Made {
    let total = 2 * size(left) * size(right);
    build(
        order(left) * order(right),
        total,
        diagonals(left, right),
        pace,
    )
}

pub(super) fn strong(left: &Graph, right: &Graph, pace: &Pace) -> Made {
    let straight = order(left) * size(right) + size(left) * order(right);
    check_limits(0, straight + 2 * size(left) * size(right))?;
    let cartesian = left.product_at(right, pace)?;
    let edges = cartesian.edges().chain(diagonals(left, right));
    Graph::build_at(cartesian.order(), edges, pace)
}
