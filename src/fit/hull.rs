//! The exact convex hull of some points, and the linear bounds that its facets give.
//!
//! This is the double description method (Motzkin, Raiffa, Thompson and Thrall), which needs no
//! general position. The linear forms that are negative at no point make a cone. Each point in turn
//! cuts that cone, whose lines are the equations of the hull and whose extreme rays are the facets.

use super::Fraction;
use super::linear::{Linear, common_denominator};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use rand::SeedableRng;
use rand::seq::SliceRandom;

/// How the last coordinate compares with a function of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Equal,
    AtMost,
    AtLeast,
}

/// A statement about the last coordinate of every point.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    pub relation: Relation,
    pub function: Linear,
}

/// The bounds on the last coordinate that follow from no others, or else the equation that gives it.
/// None mentions a coordinate that is a linear function of earlier ones.
pub fn bounds(points: &[Vec<Fraction>]) -> Vec<Bound> {
    let Some(first) = points.first() else {
        return Vec::new();
    };
    let mut points: Vec<Vector> = points.iter().map(|point| homogeneous(point)).collect();
    // In a random order most points fall inside the hull so far, and change nothing.
    points.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0));
    let mut hull = Hull::empty(first.len() + 1);
    points.iter().for_each(|point| hull.add(point));

    let equation = hull.equations.iter().find_map(solved);
    if let Some(Bound { function, .. }) = equation {
        let relation = Relation::Equal;
        return vec![Bound { relation, function }];
    }
    let forms = hull.facets.iter().map(|facet| &facet.form);
    let mut bounds: Vec<Bound> = forms.filter_map(solved).collect();
    bounds.sort();
    bounds
}

/// A point as a positive multiple of `(1, x, y, ...)`, or a linear form on such points.
type Vector = Vec<BigInt>;

fn homogeneous(point: &[Fraction]) -> Vector {
    let scale = common_denominator(point.iter());
    let scaled = point.iter().map(|number| (number * &scale).to_integer());
    [scale.clone()].into_iter().chain(scaled).collect()
}

/// The inequality `form >= 0` solved for the last coordinate, if that occurs.
fn solved(form: &Vector) -> Option<Bound> {
    let (last, others) = form.split_last().filter(|(last, _)| !last.is_zero())?;
    let moved = |factor: &BigInt| Fraction::new(-factor, last.clone());
    Some(Bound {
        relation: if last.is_negative() {
            Relation::AtMost
        } else {
            Relation::AtLeast
        },
        function: Linear {
            slopes: others[1..].iter().map(moved).collect(),
            constant: moved(&others[0]),
        },
    })
}

fn value(form: &Vector, point: &Vector) -> BigInt {
    form.iter().zip(point).map(|(a, b)| a * b).sum()
}

/// A positive multiple of `form` plus the multiple of `positive` that makes it vanish at `point`,
/// where `positive` must be positive.
fn through(point: &Vector, form: &Vector, positive: &Vector) -> Vector {
    let scale = value(positive, point);
    let excess = value(form, point);
    let pairs = form.iter().zip(positive);
    let sum: Vector = pairs.map(|(a, b)| a * &scale - b * &excess).collect();
    let divisor = sum.iter().fold(BigInt::zero(), |gcd, entry| gcd.gcd(entry));
    sum.into_iter().map(|entry| entry / &divisor).collect()
}

struct Facet {
    /// It is negative at no point.
    form: Vector,
    /// The numbers of the corners at which it vanishes, in increasing order.
    corners: Vec<usize>,
}

impl Facet {
    fn touches(&self, corner: &usize) -> bool {
        self.corners.binary_search(corner).is_ok()
    }
}

struct Hull {
    /// A basis of the forms that vanish at every point, in the order of their last coordinates.
    equations: Vec<Vector>,
    facets: Vec<Facet>,
    /// The dimension of the hull plus 1.
    rank: usize,
    /// How many points lay outside when they were added. These are the corners.
    corners: usize,
}

impl Hull {
    fn empty(width: usize) -> Self {
        let unit = |i| (0..width).map(|j| u8::from(i == j).into()).collect();
        Self {
            equations: (0..width).map(unit).collect(),
            facets: Vec::new(),
            rank: 0,
            corners: 0,
        }
    }

    fn add(&mut self, point: &Vector) {
        let is_broken = |equation| !value(equation, point).is_zero();
        let is_cut = |facet: &Facet| value(&facet.form, point).is_negative();
        if let Some(broken) = self.equations.iter().position(is_broken) {
            self.raise_dimension(point, broken);
        } else if self.facets.iter().any(is_cut) {
            self.stretch(point);
        } else {
            return;
        }
        self.corners += 1;
    }

    /// Makes a pyramid with its apex at `point`. The equation that is `broken` becomes its base.
    fn raise_dimension(&mut self, point: &Vector, broken: usize) {
        let mut base = self.equations.remove(broken);
        if value(&base, point).is_negative() {
            base = base.iter().map(|entry| -entry).collect();
        }
        for equation in &mut self.equations {
            *equation = through(point, equation, &base);
        }
        for facet in &mut self.facets {
            facet.form = through(point, &facet.form, &base);
            facet.corners.push(self.corners);
        }
        self.facets.push(Facet {
            form: base,
            corners: (0..self.corners).collect(),
        });
        self.rank += 1;
    }

    /// Replaces the facets that `point` lies beyond with those that join it to the horizon.
    fn stretch(&mut self, point: &Vector) {
        let heights = self.facets.iter().map(|facet| value(&facet.form, point));
        let heights: Vec<BigInt> = heights.collect();
        let those = |is_wanted: fn(&BigInt) -> bool| {
            let pairs = self.facets.iter().zip(&heights);
            pairs.filter_map(move |(facet, height)| is_wanted(height).then_some(facet))
        };
        let mut facets = Vec::new();
        for cut in those(BigInt::is_negative) {
            for kept in those(BigInt::is_positive) {
                if let Some(mut corners) = self.ridge(cut, kept) {
                    corners.push(self.corners);
                    let form = through(point, &cut.form, &kept.form);
                    facets.push(Facet { form, corners });
                }
            }
        }
        for (mut facet, height) in self.facets.drain(..).zip(heights) {
            if height.is_zero() {
                facet.corners.push(self.corners);
            }
            if !height.is_negative() {
                facets.push(facet);
            }
        }
        self.facets = facets;
    }

    /// The corners that two facets share, if they are adjacent: then no third facet has them all.
    fn ridge(&self, one: &Facet, other: &Facet) -> Option<Vec<usize>> {
        let mut shared = one.corners.clone();
        shared.retain(|corner| other.touches(corner));
        let are_enough = shared.len() + 2 >= self.rank;
        let has_them = |facet: &&Facet| shared.iter().all(|corner| facet.touches(corner));
        (are_enough && self.facets.iter().filter(has_them).count() == 2).then_some(shared)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;
    use std::collections::BTreeSet;

    fn whole(number: i64) -> Fraction {
        Fraction::from_integer(number.into())
    }

    fn of<const N: usize>(points: &[[i64; N]]) -> Vec<Bound> {
        let points: Vec<_> = points.iter().map(|p| p.map(whole).to_vec()).collect();
        bounds(&points)
    }

    /// The planes through three of the points that are not vertical and have all points on one side.
    fn supporting_planes(points: &[[i64; 3]]) -> BTreeSet<Bound> {
        let mut planes = BTreeSet::new();
        for a in points {
            let from_a = |point: &[i64; 3]| [0, 1, 2].map(|i| point[i] - a[i]);
            for u in points.iter().map(from_a) {
                for v in points.iter().map(from_a) {
                    let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
                    let height = |point: &[i64; 3]| (0..3).map(|i| normal[i] * point[i]).sum();
                    let level: i64 = height(a);
                    if normal[2] == 0 || points.iter().any(|point| height(point) < level) {
                        continue;
                    }
                    let relation = match normal[2] {
                        _ if points.iter().all(|point| height(point) == level) => Relation::Equal,
                        ..0 => Relation::AtMost,
                        _ => Relation::AtLeast,
                    };
                    let over = |number| whole(number) / whole(normal[2]);
                    let function = Linear {
                        slopes: vec![over(-normal[0]), over(-normal[1])],
                        constant: over(level),
                    };
                    planes.insert(Bound { relation, function });
                }
            }
        }
        planes
    }

    #[test]
    fn the_bounds_are_the_supporting_planes_through_three_points() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for round in 0..300 {
            // A small box makes many points collinear or coplanar.
            let reach = 1 + round % 4;
            let mut points = vec![[0, 0, 0], [1, 0, 0], [0, 1, 1]];
            for _ in 0..round % 19 {
                points.push([(); 3].map(|()| rng.random_range(-reach..=reach)));
            }
            let expected = Vec::from_iter(supporting_planes(&points));
            assert_eq!(of(&points), expected, "{points:?}");
        }
    }

    #[test]
    fn a_coordinate_that_earlier_ones_give_is_left_out() {
        let texts = |points: &[[i64; 3]]| -> Vec<String> {
            let text = |b: &Bound| format!("{:?} {}", b.relation, b.function.text(&["n", "m"]));
            of(points).iter().map(text).collect()
        };
        let trees = [[1, 0, 0], [2, 1, 2], [3, 2, 2], [2, 1, 1]];
        assert_eq!(
            texts(&trees),
            ["AtMost 2", "AtMost 2n - 2", "AtLeast n - 1"]
        );
        assert_eq!(texts(&[[5, 1, 3], [5, 2, 5]]), ["Equal 2m + 1"]);
        assert_eq!(texts(&[[5, 1, 3], [5, 1, 4]]), ["AtMost 4", "AtLeast 3"]);
        assert_eq!(texts(&[[5, 1, 3]]), ["Equal 3"]);
        assert!(texts(&[]).is_empty());
    }
}
