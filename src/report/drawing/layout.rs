//! Deterministic places for a graph's vertices, in units of about one edge.

use super::boards::Board;
use crate::graph::Graph;
use crate::graph::structure::{Traversal, split};
use crate::graph::symmetry::{self, Permutation};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::iter::successors;

pub(super) type Place = (f64, f64);

/// Larger trees are drawn in layers without trying anything slower.
const MAX_RELAXED_TREE: usize = 120;
/// With more edges, counting crossings to choose among drawings takes too long.
const MAX_COMPARED_SIZE: usize = 600;
/// How near a vertex may come to another, or to an edge that does not end at it.
const CLEARANCE: f64 = 0.3;

/// The components side by side in rows, with the top left corner at the origin.
pub(super) fn layout(graph: &Graph) -> Vec<Place> {
    let parts: Vec<Vec<Place>> = split(graph)
        .iter()
        .map(|part| to_corner(of_connected(part)))
        .collect();
    let area: f64 = parts
        .iter()
        .map(|part| extent(part))
        .map(|(width, height)| (width + 1.0) * (height + 1.0))
        .sum();
    let mut places = vec![(0.0, 0.0); graph.order()];
    let (mut x, mut y) = (0.0, 0.0);
    let mut row_height = 0f64;
    for (members, part) in Traversal::of(graph).components().zip(&parts) {
        let (width, height) = extent(part);
        let mut members = members.to_vec();
        if x > 0.0 && x + width > 1.4 * area.sqrt() {
            (x, y, row_height) = (0.0, y + row_height + 1.0, 0.0);
        }
        members.sort_unstable();
        members
            .iter()
            .zip(part)
            .for_each(|(&v, place)| places[v] = (x + place.0, y + place.1));
        (x, row_height) = (x + width + 1.0, row_height.max(height));
    }
    places
}

pub(super) fn extent(places: &[Place]) -> Place {
    places.iter().fold((0.0, 0.0), |(width, height), &(x, y)| {
        (x.max(width), y.max(height))
    })
}

fn to_corner(places: Vec<Place>) -> Vec<Place> {
    let (left, top) = places
        .iter()
        .fold((f64::MAX, f64::MAX), |(left, top), &(x, y)| {
            (x.min(left), y.min(top))
        });
    places
        .into_iter()
        .map(|(x, y)| (x - left, y - top))
        .collect()
}

/// The tidiest of a few candidates. A tree falls back on layers, which never cross.
fn of_connected(graph: &Graph) -> Vec<Place> {
    let order = graph.order();
    let is_tree = graph.size() < graph.order();
    let is_path = is_tree && graph.degrees().all(|degree| degree <= 2);
    if is_tree && order > MAX_RELAXED_TREE && !is_path {
        return layers(graph);
    } else if is_path {
        return line(graph);
    } else if let Some(board) = Board::of(graph).filter(|board| !board.needs_border()) {
        return board.places();
    } else if let Some(places) = two_sides(graph) {
        return places;
    } else if graph.size() > MAX_COMPARED_SIZE && 4 * graph.size() > order * order / 2 {
        return circle(order);
    }
    let distances: Vec<Vec<usize>> = graph
        .vertices()
        .map(|v| Traversal::from(graph, [v]).depths())
        .collect();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut candidates = Vec::new();
    for _ in 0..if order <= 40 {
        8
    } else if order <= 200 {
        3
    } else {
        1
    } {
        candidates.push(levelled(relax(&distances, &mut rng)));
    }
    if is_tree {
        return candidates
            .into_iter()
            .find(|places| flaws(graph, places) == (0, 0))
            .unwrap_or_else(|| layers(graph));
    } else if graph.size() > MAX_COMPARED_SIZE {
        return candidates.swap_remove(0);
    }
    candidates.push(circle(order));
    let untidiness = |places: &Vec<Place>| {
        let (near, crossings) = flaws(graph, places);
        8 * near + crossings
    };
    let plain = candidates
        .into_iter()
        .min_by_key(untidiness)
        .unwrap_or_default();
    // Symmetry is worth a few crossings.
    let symmetric = rings(graph).into_iter().min_by_key(untidiness);
    spread(
        symmetric
            .filter(|places| untidiness(places) <= untidiness(&plain) + order / 3)
            .unwrap_or(plain),
    )
}

/// Drawings on up to three concentric circles, which an automorphism rotates.
fn rings(graph: &Graph) -> Vec<Vec<Place>> {
    let order = graph.order();
    let generators = if order <= 60 {
        symmetry::generators(graph, &vec![0; order])
    } else {
        Vec::new()
    };
    let draw = |turn: &Permutation, start: usize| {
        let mut places = vec![None; order];
        let mut first = Some(start);
        let orbit = |v: usize| {
            successors(Some(v), move |&u| {
                Some(turn[u] as usize).filter(|&u| u != v)
            })
        };
        let size = orbit(start).count();
        for ring in 1..=3 {
            let Some(v) = first.filter(|&v| orbit(v).count() == size) else {
                break;
            };
            orbit(v).zip(circle(size)).for_each(|(u, (x, y))| {
                places[u] = Some((x * f64::from(ring), y * f64::from(ring)))
            });
            first = graph.neighbours(v).find(|&u| places[u].is_none());
        }
        places.into_iter().collect::<Option<Vec<_>>>()
    };
    let turns = symmetry::elements(&generators, 200);
    turns
        .iter()
        .flat_map(|turn| [0, order - 1].map(|start| draw(turn, start)))
        .flatten()
        .collect()
}

/// Enlarged, within reason, until the closest two vertices are nearly an edge apart.
fn spread(places: Vec<Place>) -> Vec<Place> {
    let gaps = places
        .iter()
        .enumerate()
        .flat_map(|(i, a)| places[..i].iter().map(|b| (a.0 - b.0).hypot(a.1 - b.1)));
    let scale = (0.8 / gaps.fold(f64::MAX, f64::min)).clamp(1.0, 2.0);
    places
        .into_iter()
        .map(|(x, y)| (scale * x, scale * y))
        .collect()
}

fn line(path: &Graph) -> Vec<Place> {
    let end = path.vertices().find(|&v| path.degree(v) <= 1);
    Traversal::from(path, end)
        .depths()
        .into_iter()
        .map(|depth| (depth as f64, 0.0))
        .collect()
}

/// A complete bipartite graph other than a star, with one side above the other.
fn two_sides(graph: &Graph) -> Option<Vec<Place>> {
    let (lower, upper): (Vec<_>, Vec<_>) = graph.vertices().partition(|&v| graph.has_edge(0, v));
    let crosses = |(u, v)| graph.has_edge(0, u) != graph.has_edge(0, v);
    let is_complete = graph.size() == lower.len() * upper.len() && graph.edges().all(crosses);
    (is_complete && lower.len().min(upper.len()) > 1).then_some(())?;
    let gap = (lower.len().max(upper.len()) as f64 / 3.0).max(1.6);
    let mut places = vec![(0.0, 0.0); graph.order()];
    for (side, y) in [(upper, 0.0), (lower, gap)] {
        for (i, &v) in side.iter().enumerate() {
            places[v] = (i as f64 - side.len() as f64 / 2.0, y);
        }
    }
    Some(places)
}

fn circle(order: usize) -> Vec<Place> {
    let step = std::f64::consts::TAU / order as f64;
    let radius = (order as f64 / 5.5).max(0.7);
    (0..order)
        .map(|v| {
            (
                radius * (step * v as f64).sin(),
                -radius * (step * v as f64).cos(),
            )
        })
        .collect()
}

/// A tree hung from its centre, each subtree over a stretch as wide as it has leaves.
fn layers(tree: &Graph) -> Vec<Place> {
    let end = Traversal::of(tree).farthest().map_or(0, |(v, _)| v);
    let from_end = Traversal::from(tree, [end]);
    let (other_end, length) = from_end.farthest().unwrap_or((0, 0));
    let hung = Traversal::from(
        tree,
        [(0..length / 2).fold(other_end, |v, _| from_end.parent[v])],
    );
    let mut leaves = vec![0.0f64; tree.order()];
    let mut next_free = vec![0.0; tree.order()];
    let depths = hung.depths();
    for &v in hung.order.iter().rev() {
        leaves[v] = leaves[v].max(1.0);
        leaves[hung.parent[v]] += if hung.parent[v] == v { 0.0 } else { leaves[v] };
    }
    let mut places = vec![(0.0, 0.0); tree.order()];
    let rise = (leaves[hung.order[0]] / (4.0 * length.max(1) as f64)).max(1.0);
    for &v in &hung.order {
        let left = next_free[hung.parent[v]];
        next_free[hung.parent[v]] += leaves[v];
        (next_free[v], places[v]) = (
            left,
            (0.8 * (left + leaves[v] / 2.0), rise * depths[v] as f64),
        );
    }
    places
}

/// Moves pairs towards their distance in the graph, in random order and ever more gently
/// (Zheng, Pawar and Goodman, "Graph Drawing by Stochastic Gradient Descent").
fn relax(distances: &[Vec<usize>], rng: &mut ChaCha8Rng) -> Vec<Place> {
    const ROUNDS: i32 = 40;
    let order = distances.len();
    let mut places: Vec<Place> = (0..order).map(|_| (rng.random(), rng.random())).collect();
    let longest = distances
        .iter()
        .flatten()
        .max()
        .map_or(1.0, |&distance| distance as f64);
    for round in 0..ROUNDS {
        let step = longest
            * longest
            * (0.01 / (longest * longest)).powf(f64::from(round) / f64::from(ROUNDS - 1));
        for _ in 0..(order * order).clamp(400, 1 << 20) {
            let u = rng.random_range(0..order);
            let v = rng.random_range(0..order);
            let dx = places[u].0 - places[v].0;
            let dy = places[u].1 - places[v].1;
            let wanted = distances[u][v] as f64;
            let length = (dx * dx + dy * dy).sqrt().max(1e-9);
            let pull = (step / (wanted * wanted)).min(1.0) * (length - wanted) / (2.0 * length);
            places[u] = (places[u].0 - pull * dx, places[u].1 - pull * dy);
            places[v] = (places[v].0 + pull * dx, places[v].1 + pull * dy);
        }
    }
    if order <= 200 {
        (0..200).for_each(|_| settle(distances, &mut places));
    }
    places
}

/// One sweep of stress majorisation, which removes the last trembling.
fn settle(distances: &[Vec<usize>], places: &mut [Place]) {
    for (v, row) in distances.iter().enumerate() {
        let mut x = 0.0;
        let mut y = 0.0;
        let mut total = 0.0;
        for (&(ux, uy), wanted) in places
            .iter()
            .zip(row.iter().map(|&distance| distance as f64))
            .filter(|&(_, wanted)| wanted > 0.0)
        {
            let dx = places[v].0 - ux;
            let dy = places[v].1 - uy;
            let weight = 1.0 / (wanted * wanted);
            let stretch = wanted / (dx * dx + dy * dy).sqrt().max(1e-9);
            (x, y, total) = (
                x + weight * (ux + stretch * dx),
                y + weight * (uy + stretch * dy),
                total + weight,
            );
        }
        places[v] = (x / total, y / total);
    }
}

/// Turned so that its bounding box is smallest, and wider than high.
fn levelled(places: Vec<Place>) -> Vec<Place> {
    let turned = |degrees: i32| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        to_corner(
            places
                .iter()
                .map(|&(x, y)| (x * cos - y * sin, x * sin + y * cos))
                .collect(),
        )
    };
    let bulk = |places: &Vec<Place>| {
        let (width, height) = extent(places);
        ((width + 1.0) * (height + 0.5) * 1e6) as u64
    };
    (0..180).map(turned).min_by_key(bulk).unwrap_or_default()
}

/// The number of vertices too near an edge or one another, and the number of crossings.
pub(super) fn flaws(graph: &Graph, places: &[Place]) -> (usize, usize) {
    let side = |a: Place, b: Place, c: Place| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
    let edges: Vec<_> = graph.edges().collect();
    let mut near = 0;
    let mut crossings = 0;
    for (i, &(u, v)) in edges.iter().enumerate() {
        let (a, b) = (places[u], places[v]);
        let (dx, dy) = (b.0 - a.0, b.1 - a.1);
        let touches = |&w: &usize| {
            let along = (((places[w].0 - a.0) * dx + (places[w].1 - a.1) * dy)
                / (dx * dx + dy * dy))
                .clamp(0.0, 1.0);
            w != u
                && w != v
                && (a.0 + along * dx - places[w].0).hypot(a.1 + along * dy - places[w].1)
                    < CLEARANCE
        };
        let crosses = |&&(s, t): &&(usize, usize)| {
            let (c, d) = (places[s], places[t]);
            side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
        };
        (near, crossings) = (
            near + graph.vertices().filter(touches).count(),
            crossings + edges[..i].iter().filter(crosses).count(),
        );
    }
    (near, crossings)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::Selection;

    #[test]
    fn forests_are_drawn_without_crossings() {
        for text in [
            "forests n=9",
            "random-tree n=40,150 samples=3",
            "star leaves=40",
        ] {
            for forest in text
                .parse::<Selection>()
                .unwrap()
                .graphs(1)
                .map(Result::unwrap)
            {
                assert_eq!(flaws(&forest, &layout(&forest)).1, 0, "{text}");
            }
        }
    }
}
