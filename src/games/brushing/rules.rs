//! The brushing game for the searches, with all needs packed into a few words.

use super::{Game, Share};
use crate::graph::{MAX_SET_ORDER, Set};
use crate::limits::Limit;
use crate::search::{Bounds, Packed, Player, Rules, Scoring};

/// A need is below 2 to this power.
const NEED_BITS: u32 = 31;

/// Where a vertex's need lies in the packed words.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u32,
}

/// A place for the need of each dirty vertex of a position.
pub(crate) struct Layout {
    /// The vertices, as they are numbered in the search.
    vertices: Vec<usize>,
    fields: Vec<Field>,
    /// The bits that all the fields take.
    pub bits: usize,
}

impl Layout {
    /// For the dirty vertices in increasing order.
    pub fn of(game: &Game) -> Result<Self, Limit> {
        let dirty = game.graph.vertices().filter(|&v| game.needs[v] > 0);
        Self::in_order(game, dirty.collect())
    }

    /// For these dirty `vertices`, which must be all of them.
    pub fn in_order(game: &Game, vertices: Vec<usize>) -> Result<Self, Limit> {
        let is_too_long = game.most_moves() >= Bounds::STORED_INFINITE.into();
        if is_too_long || game.needs.iter().any(|&need| need >> NEED_BITS > 0) {
            return Err(Limit::TooLarge);
        }
        let mut end: usize = 0;
        let mut fields = Vec::with_capacity(vertices.len());
        for &v in &vertices {
            let bits = game.needs[v].ilog2() as usize + 1;
            let fits_in_word = end % 64 + bits <= 64;
            let start = if fits_in_word {
                end
            } else {
                end.next_multiple_of(64)
            };
            end = start + bits;
            fields.push(Field {
                word: start / 64,
                shift: start as u32 % 64,
                mask: u32::MAX >> (32 - bits),
            });
        }
        if end > MAX_SET_ORDER {
            return Err(Limit::TooLarge);
        }
        Ok(Self {
            vertices,
            fields,
            bits: end,
        })
    }
}

/// A settled position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Needs<const K: usize> {
    packed: [u64; K],
    /// The vertices of positive need.
    pub dirty: Set<K>,
}

impl<const K: usize> Packed for Needs<K> {
    const WORDS: usize = K;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        words[..K].copy_from_slice(&self.packed);
    }
}

pub(crate) struct Brushing<const K: usize> {
    pub share: Share,
    pub open: Vec<Set<K>>,
    layout: Layout,
    start: Needs<K>,
}

impl<const K: usize> Brushing<K> {
    /// The game that starts from the position `game`.
    pub fn new(game: &Game, layout: Layout) -> Self {
        Self {
            share: game.share,
            open: game.graph.induced(&layout.vertices).open_sets(),
            start: Self::pack(game, &layout),
            layout,
        }
    }

    /// The position `game`, which has no larger needs than the start.
    pub fn position(&self, game: &Game) -> Needs<K> {
        Self::pack(game, &self.layout)
    }

    fn pack(game: &Game, layout: &Layout) -> Needs<K> {
        let mut needs = Needs {
            packed: [0; K],
            dirty: Set::EMPTY,
        };
        for (i, (field, &v)) in layout.fields.iter().zip(&layout.vertices).enumerate() {
            debug_assert!(game.needs[v] <= field.mask.into());
            needs.packed[field.word] |= game.needs[v] << field.shift;
            needs.dirty = needs.dirty.with_if(i, game.needs[v] > 0);
        }
        needs
    }

    /// The number that the graph has for the vertex `v` of the search.
    pub fn in_graph(&self, v: usize) -> usize {
        self.layout.vertices[v]
    }

    #[inline(always)]
    pub fn need(&self, position: &Needs<K>, v: usize) -> u64 {
        let field = self.layout.fields[v];
        position.packed[field.word % K] >> field.shift & u64::from(field.mask)
    }

    /// The position in which only the vertices of `part` are still dirty, with the same needs.
    #[inline(always)]
    pub fn restricted(&self, position: &Needs<K>, part: Set<K>) -> Needs<K> {
        if part == position.dirty {
            return *position;
        }
        let mut packed = [0; K];
        for v in part {
            let field = self.layout.fields[v];
            packed[field.word % K] |= self.need(position, v) << field.shift;
        }
        Needs {
            packed,
            dirty: part,
        }
    }

    /// Lowers the need of the dirty vertex `v`, and says whether it fires.
    #[inline(always)]
    fn lower(&self, position: &mut Needs<K>, v: usize, by: u64) -> bool {
        let field = self.layout.fields[v];
        let need = self.need(position, v);
        position.packed[field.word % K] -= need.min(by) << field.shift;
        need <= by
    }

    /// The position after lowering the need of the dirty vertex `v`, and firing what then can.
    #[inline(always)]
    pub fn give(&self, mut position: Needs<K>, v: usize, by: u64) -> Needs<K> {
        if !self.lower(&mut position, v, by) {
            return position;
        }
        let mut firing = Set::<K>::single(v);
        position.dirty = position.dirty.without(v);
        while let Some(fired) = firing.first() {
            firing = firing.without(fired);
            for u in self.open[fired] & position.dirty {
                if self.lower(&mut position, u, 2 * self.share.edge) {
                    firing = firing.with(u);
                    position.dirty = position.dirty.without(u);
                }
            }
        }
        position
    }
}

impl<const K: usize> Rules for Brushing<K> {
    type Position = Needs<K>;
    type Move = usize;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Needs<K> {
        self.start
    }

    #[inline(always)]
    fn moves(&self, position: Needs<K>, _: Player) -> impl Iterator<Item = usize> {
        position.dirty.iter()
    }

    #[inline(always)]
    fn play(&self, position: Needs<K>, _: Player, v: usize) -> Needs<K> {
        self.give(position, v, self.share.brush)
    }

    /// Min tries the least needs first, and Max the greatest.
    #[inline(always)]
    fn rank(&self, position: Needs<K>, mover: Player, v: usize) -> i32 {
        let need = self.need(&position, v) as i32;
        match mover {
            Player::Min => need,
            Player::Max => -need,
        }
    }
}
