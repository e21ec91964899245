//! The random families. They use only exact or correctly rounded arithmetic, so that a seed gives
//! the same graph on every machine.

use super::{Rational, trees};
use crate::graph::{Graph, GraphError, Pace, check_limits};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

type Made = Result<Graph, GraphError>;
type Edges = Vec<(usize, usize)>;

/// No graph within the limits has `2^48` pairs of vertices.
const PAIR_BITS: usize = 48;

fn chance(p: Rational, rng: &mut ChaCha8Rng) -> bool {
    rng.random_range(0..*p.denom()) < *p.numer()
}

fn pairs(n: usize) -> u128 {
    n as u128 * n.saturating_sub(1) as u128 / 2
}

fn finish(n: usize, edges: &Edges, pace: &Pace) -> Made {
    check_limits(n as u128, edges.len() as u128)?;
    Graph::build_at(n, edges.iter().copied(), pace)
}

/// Jumps from edge to edge, so that a sparse graph takes time in proportion to its size.
pub(super) fn gnp(n: usize, p: Rational, rng: &mut ChaCha8Rng, pace: &Pace) -> Made {
    let p = *p.numer() as f64 / *p.denom() as f64;
    check_limits(n as u128, (pairs(n) as f64 * p) as u128)?;
    // For each `i`, the chance of an edge among the next `2^i` pairs.
    let doubled = std::iter::successors(Some(p), |&hit| Some(hit * (2.0 - hit)));
    let hits: Vec<f64> = doubled
        .take_while(|&hit| hit < 1.0 - f64::EPSILON)
        .take(PAIR_BITS)
        .collect();
    let mut edges = Vec::new();
    let mut u = 0;
    let mut v = 1;
    loop {
        let threshold: f64 = rng.random();
        let mut passed = 0.0;
        for (i, hit) in hits.iter().enumerate().rev() {
            let further = passed + hit - passed * hit;
            if further <= threshold {
                passed = further;
                u += 1 << i;
            }
        }
        while u >= v && v < n {
            u -= v;
            v += 1;
        }
        if v >= n {
            check_limits(n as u128, edges.len() as u128)?;
            let wide = |&(u, v): &(u32, u32)| (u as usize, v as usize);
            return Graph::build_at(n, edges.iter().map(wide), pace);
        }
        pace.advance(1)?;
        edges.push((u as u32, v as u32));
        u += 1;
    }
}

/// Decodes a uniform Prüfer sequence.
fn tree_edges(n: usize, rng: &mut ChaCha8Rng, pace: &Pace) -> Result<Edges, GraphError> {
    let code: Vec<usize> = (2..n)
        .map(|_| rng.random_range(0..n))
        .chain((n > 1).then_some(n - 1))
        .collect();
    let mut children = vec![0u32; n];
    code.iter().for_each(|&v| children[v] += 1);
    let mut scanned = 0;
    let mut freed = None;
    let attach = |&parent: &usize| {
        let leaf = freed.take().unwrap_or_else(|| {
            scanned += 1 + children[scanned..]
                .iter()
                .position(|&count| count == 0)
                .expect("a tree has a leaf");
            scanned - 1
        });
        children[parent] -= 1;
        freed = (children[parent] == 0 && parent < scanned).then_some(parent);
        pace.advance(1).map(|()| (leaf, parent))
    };
    code.iter().map(attach).collect()
}

pub(super) fn tree(n: usize, rng: &mut ChaCha8Rng, pace: &Pace) -> Made {
    finish(n, &tree_edges(n, rng, pace)?, pace)
}

/// One pass in order, which is too quick to need stopping.
pub(super) fn caterpillar(n: usize, rng: &mut ChaCha8Rng, _: &Pace) -> Made {
    Ok(trees::caterpillar_of(n, |_| rng.random()))
}

pub(super) fn forest(n: usize, p: Rational, rng: &mut ChaCha8Rng, pace: &Pace) -> Made {
    let mut edges = tree_edges(n, rng, pace)?;
    edges.shuffle(rng);
    let mut degree: Vec<usize> = finish(n, &edges, pace)?.degrees().collect();
    edges.retain(|&(u, v)| {
        let cut = degree[u] > 1 && degree[v] > 1 && chance(p, rng);
        [u, v]
            .iter()
            .for_each(|&end| degree[end] -= usize::from(cut));
        !cut
    });
    finish(n, &edges, pace)
}

/// Steger and Wormald, "Generating random regular graphs quickly": join random free half-edges
/// unless that makes a loop or repeats an edge, and start again if stuck.
pub(super) fn regular(n: usize, d: usize, rng: &mut ChaCha8Rng, pace: &Pace) -> Made {
    check_limits(n as u128, n as u128 * d as u128 / 2)?;
    if 2 * d >= n && d > 0 {
        let complement = regular(n, n - 1 - d, rng, pace)?;
        let all = (0..n).flat_map(|v| (0..v).map(move |u| (u, v)));
        return Graph::build_at(n, all.filter(|&(u, v)| !complement.has_edge(u, v)), pace);
    }
    // So many failures in a row show that the pairing is all but certainly stuck.
    let patience = 100 + 20 * d * d;
    loop {
        let mut free: Vec<u32> = Vec::with_capacity(n * d);
        for v in 0..n as u32 {
            free.extend(std::iter::repeat_n(v, d));
            pace.advance(d)?;
        }
        // Growing a large set is one long step.
        let mut edges = foldhash::HashSet::with_capacity_and_hasher(n * d / 2, Default::default());
        let mut failures = 0;
        while !free.is_empty() && failures < patience {
            pace.advance(1)?;
            let [i, j] = [(); 2].map(|()| rng.random_range(0..free.len()));
            if free[i] != free[j] && edges.insert((free[i].min(free[j]), free[i].max(free[j]))) {
                free.swap_remove(i.max(j));
                free.swap_remove(i.min(j));
                failures = 0;
            } else {
                failures += 1;
            }
        }
        if free.is_empty() {
            let edges = edges.iter().map(|&(u, v)| (u as usize, v as usize));
            return Graph::build_at(n, edges, pace);
        }
    }
}

/// The bounds of `parts` non-empty stretches of `range`, uniformly at random.
fn cuts(range: std::ops::Range<usize>, parts: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let inner = rand::seq::index::sample(rng, range.len() - 1, parts - 1);
    let mut bounds: Vec<_> = inner
        .into_iter()
        .map(|i| range.start + i + 1)
        .chain([range.start, range.end])
        .collect();
    bounds.sort_unstable();
    bounds
}

/// Joins each two stretches completely with probability 1/2.
fn join_at_random(
    bounds: &[usize],
    edges: &mut Edges,
    rng: &mut ChaCha8Rng,
    pace: &Pace,
) -> Result<(), GraphError> {
    for (i, later) in bounds.windows(2).enumerate() {
        for earlier in bounds[..=i].windows(2).filter(|_| rng.random()) {
            for v in later[0]..later[1] {
                edges.extend((earlier[0]..earlier[1]).map(|u| (u, v)));
                pace.advance(earlier[1] - earlier[0])?;
            }
        }
    }
    Ok(())
}

pub(super) fn blow_up(n: usize, classes: usize, rng: &mut ChaCha8Rng, pace: &Pace) -> Made {
    let bounds = cuts(0..n, classes, rng);
    let mut edges = Edges::new();
    join_at_random(&bounds, &mut edges, rng, pace)?;
    for class in bounds.windows(2).filter(|_| rng.random()) {
        for v in class[0]..class[1] {
            edges.extend((class[0]..v).map(|u| (u, v)));
            pace.advance(v - class[0])?;
        }
    }
    finish(n, &edges, pace)
}

pub(super) fn substitution(n: usize, width: usize, rng: &mut ChaCha8Rng, pace: &Pace) -> Made {
    let mut modules = vec![(0, n)];
    let mut edges = Edges::new();
    while let Some((start, end)) = modules.pop() {
        let bounds = cuts(start..end, width.min(end - start), rng);
        join_at_random(&bounds, &mut edges, rng, pace)?;
        modules.extend(
            bounds
                .windows(2)
                .map(|part| (part[0], part[1]))
                .filter(|(start, end)| end - start > 1),
        );
    }
    finish(n, &edges, pace)
}

pub(super) fn small_cover(
    n: usize,
    cover: usize,
    p: Rational,
    rng: &mut ChaCha8Rng,
    pace: &Pace,
) -> Made {
    check_limits(n as u128, n as u128 * cover as u128)?;
    let mut edges = Edges::new();
    for v in 0..n {
        let touching = (0..v.min(cover)).map(|u| (u, v));
        edges.extend(touching.filter(|_| chance(p, rng)));
        pace.advance(cover)?;
    }
    finish(n, &edges, pace)
}
