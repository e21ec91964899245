//! The pruning of the brushing game, for the shared search.
//!
//! **Monotonicity** (Lemma 9 of Kinnersley and Prałat). An added brush never lengthens the game.

use super::{Game, Rules};
use crate::games::search::length::{self, Bounds, LengthGame};
use crate::games::search::shape::{Fingerprint, Shaper};
use crate::games::{Player, Solver, Window};
use crate::graph::modules::twin_classes;
use crate::graph::{MAX_SET_ORDER, Set, by_width};
use crate::limits::Limit;

pub(super) fn length(
    game: &Game,
    mover: Player,
    window: Window,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    if game.most_moves() >= Bounds::MAX.into() || game.needs.iter().any(|&need| need >> 31 > 0) {
        return Err(Limit::TooLarge);
    }
    // Twins go side by side, in the order of their needs.
    let (mut vertices, mut follows_twin) = (Vec::new(), Vec::new());
    for mut class in twin_classes(game.graph) {
        class.members.retain(|&v| game.needs[v] > 0);
        class.members.sort_by_key(|&v| game.needs[v]);
        follows_twin.extend((0..class.members.len()).map(|i| i > 0 && solver.uses_symmetry()));
        vertices.extend(class.members);
    }
    let mut end = 0;
    let fields: Vec<_> = vertices
        .iter()
        .map(|&v| Field::next(&mut end, game.needs[v]))
        .collect();
    if end > MAX_SET_ORDER {
        return Err(Limit::TooLarge);
    }
    by_width!(end, K => {
        let mut start = Needs { packed: [0; K], dirty: Set::below(vertices.len()) };
        for (field, &v) in fields.iter().zip(&vertices) {
            start.packed[field.word] |= game.needs[v] << field.shift;
        }
        let follows_twin = (0..vertices.len()).filter(|&v| follows_twin[v]).collect();
        let open = game.graph.induced(&vertices).open_sets();
        length::solve(&Brushing { rules: game.rules, open, fields, follows_twin }, start, mover, window, solver)
    })
}

/// Where a vertex's need lies in the packed words.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u32,
}

impl Field {
    /// The first field for needs up to `most` from bit `end` on, which moves past it.
    fn next(end: &mut usize, most: u64) -> Self {
        let bits = most.ilog2() as usize + 1;
        let start = if *end % 64 + bits > 64 {
            end.next_multiple_of(64)
        } else {
            *end
        };
        *end = start + bits;
        Self {
            word: start / 64,
            shift: start as u32 % 64,
            mask: u32::MAX >> (32 - bits),
        }
    }
}

#[derive(Clone, Copy)]
struct Needs<const K: usize> {
    packed: [u64; K],
    dirty: Set<K>,
}

struct Brushing<const K: usize> {
    rules: Rules,
    open: Vec<Set<K>>,
    fields: Vec<Field>,
    /// The vertices that are twins of the vertex before them.
    follows_twin: Set<K>,
}

impl<const K: usize> Brushing<K> {
    #[inline(always)]
    fn need(&self, position: &Needs<K>, v: usize) -> u64 {
        let field = self.fields[v];
        position.packed[field.word % K] >> field.shift & u64::from(field.mask)
    }

    /// Lowers the need of the dirty vertex `v`, and says whether it fires.
    #[inline(always)]
    fn lower(&self, position: &mut Needs<K>, v: usize, by: u64) -> bool {
        let (field, need) = (self.fields[v], self.need(position, v));
        position.packed[field.word % K] -= need.min(by) << field.shift;
        need <= by
    }

    #[inline(always)]
    fn brushes_for(&self, need: u64) -> u32 {
        (if self.rules.brush == 1 {
            need
        } else {
            need.div_ceil(self.rules.brush)
        }) as u32
    }

    /// A lower bound on the brushes that clean the position. In each component some vertex fires
    /// first. In the ordinary game every brush, held or new, also comes to rest somewhere, and a
    /// vertex of odd need takes a new brush or keeps one.
    #[inline(always)]
    fn fewest_brushes(&self, position: &Needs<K>) -> u32 {
        let mut sum = 0;
        for part in position.dirty.components(&self.open) {
            let (mut least, mut spare) = (u64::MAX, 0);
            for v in part {
                let need = self.need(position, v);
                least = least.min(need);
                spare += (need + need % 2) as i64 - (self.open[v] & part).len() as i64;
            }
            let by_parity = if self.rules == Rules::ORDINARY {
                (spare + (least - least % 2) as i64 + 1) / 2
            } else {
                0
            };
            sum += self.brushes_for(least).max(by_parity.max(0) as u32);
        }
        sum
    }

    /// The brushes it takes to fire a least need again and again, if they are at most `most`.
    #[inline(always)]
    fn greedy_brushes(&self, mut position: Needs<K>, at_least: u32, most: u32) -> Option<u32> {
        let mut brushes = 0;
        while brushes.max(at_least) <= most {
            let mut least = u64::MAX;
            for v in position.dirty {
                least = least.min(self.need(&position, v) << 16 | v as u64);
            }
            if position.dirty.is_empty() {
                return Some(brushes);
            }
            brushes += self.brushes_for(least >> 16);
            position = self.give(position, least as u16 as usize, u64::MAX);
        }
        None
    }

    /// The position after lowering the need of `v`.
    #[inline(always)]
    fn give(&self, mut position: Needs<K>, v: usize, by: u64) -> Needs<K> {
        let mut firing = Set::<K>::EMPTY;
        if self.lower(&mut position, v, by) {
            (firing, position.dirty) = (Set::single(v), position.dirty.without(v));
        }
        while let Some(fired) = firing.first() {
            firing = firing.without(fired);
            for u in self.open[fired] & position.dirty {
                if self.lower(&mut position, u, 2 * self.rules.edge) {
                    (firing, position.dirty) = (firing.with(u), position.dirty.without(u));
                }
            }
        }
        position
    }
}

struct Scratch<const K: usize> {
    ranked: Vec<(i64, usize)>,
    shaper: Shaper<K>,
}

impl<const K: usize> LengthGame<K> for Brushing<K> {
    type Position = Needs<K>;
    type Scratch = Scratch<K>;

    fn scratch(&self) -> Scratch<K> {
        Scratch {
            ranked: Vec::with_capacity(self.open.len()),
            shaper: Shaper::default(),
        }
    }

    #[inline(always)]
    fn key(&self, position: &Needs<K>) -> [u64; K] {
        position.packed
    }

    #[inline(always)]
    fn size(&self, position: &Needs<K>) -> usize {
        position.dirty.len()
    }

    #[inline(always)]
    fn shape(&self, position: &Needs<K>, scratch: &mut Scratch<K>) -> Fingerprint {
        let describe = |v: usize| (self.open[v] & position.dirty, self.need(position, v) as u32);
        let rules = self.rules.edge << 32 | self.rules.brush;
        scratch
            .shaper
            .fingerprint(self.open.len(), position.dirty, describe)
            + Fingerprint::of_rules("brushing", rules)
    }

    /// Min can supply the brushes of any one way of cleaning the graph, whatever Max does.
    #[inline(always)]
    fn bounds(
        &self,
        position: &Needs<K>,
        mover: Player,
        target: u32,
        _: &mut Scratch<K>,
    ) -> Bounds {
        let (lower, starts) = (
            self.fewest_brushes(position),
            u32::from(mover == Player::Min),
        );
        let most = (target + starts) / 2;
        match self.greedy_brushes(*position, lower, most) {
            Some(brushes) => Bounds {
                lower,
                upper: (2 * brushes).saturating_sub(starts),
            },
            None => Bounds {
                lower,
                upper: Bounds::MAX,
            },
        }
    }

    #[inline(always)]
    fn moves(
        &self,
        position: &Needs<K>,
        mover: Player,
        scratch: &mut Scratch<K>,
        out: &mut Vec<Needs<K>>,
    ) {
        let ranked = &mut scratch.ranked;
        ranked.clear();
        for v in position.dirty {
            let need = self.need(position, v);
            // Twins with equal needs are interchangeable, and taking the first keeps them in order.
            if !(self.follows_twin.contains(v) && self.need(position, v - 1) == need) {
                ranked.push((
                    if mover == Player::Min {
                        need as i64
                    } else {
                        -(need as i64)
                    },
                    v,
                ));
            }
        }
        ranked.sort_unstable();
        // A move that fires `u` leaves what playing `u` as well would. So Min can skip `u`, and
        // Max can skip that move.
        let mut done = Set::EMPTY;
        for &(_, v) in ranked.iter() {
            if mover == Player::Min && done.contains(v) {
                continue;
            }
            let next = self.give(*position, v, self.rules.brush);
            let fired = position.dirty - next.dirty;
            if mover == Player::Min || !fired.meets(done) {
                out.push(next);
            }
            done |= if mover == Player::Min {
                fired
            } else {
                Set::single(v)
            };
        }
    }
}
