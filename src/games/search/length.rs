//! Games in which one player wants few moves and the other many: a null-window search.

use super::shape::{Fingerprint, Payoff};
use super::{Key, Probe, Stop};
use crate::games::{Player, Solver, Window};
use crate::graph::with_fast_bits;
use crate::limits::Limit;

/// The number of moves left under optimal play lies in `lower..=upper`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub lower: u32,
    pub upper: u32,
}

impl Bounds {
    /// The longest game that a table entry can describe.
    pub const MAX: u32 = u16::MAX as u32;
    pub const UNKNOWN: Self = Self {
        lower: 0,
        upper: Self::MAX,
    };

    /// Whether at most `moves` moves are left, if the bounds tell.
    #[inline(always)]
    pub fn within(self, moves: u32) -> Option<bool> {
        (self.upper <= moves || self.lower > moves).then_some(self.upper <= moves)
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        self.lower << 16 | self.upper
    }

    #[inline(always)]
    fn unpack(entry: Option<u32>) -> Self {
        entry.map_or(Self::UNKNOWN, |packed| Self {
            lower: packed >> 16,
            upper: packed & Self::MAX,
        })
    }
}

/// The rules and the pruning of one game on one graph, whose keys have `K` words.
pub(crate) trait LengthGame<const K: usize>: Sync {
    type Position: Copy + Sync;
    /// One thread's working space.
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// Words that determine the rest of the game.
    fn key(&self, position: &Self::Position) -> [u64; K];

    /// A measure of how much is left, zero when the game is over.
    fn size(&self, position: &Self::Position) -> usize;

    /// A fingerprint of the position and the rules.
    fn shape(&self, position: &Self::Position, scratch: &mut Self::Scratch) -> Fingerprint;

    /// Bounds found without search. They need be no tighter than it takes to decide whether at
    /// most `target` moves are left, but must decide that if `target` is 0 or the game is over.
    fn bounds(
        &self,
        position: &Self::Position,
        mover: Player,
        target: u32,
        scratch: &mut Self::Scratch,
    ) -> Bounds;

    /// Appends the positions after the mover's moves, likeliest best first. Moves may be left out
    /// as long as an optimal one stays.
    fn moves(
        &self,
        position: &Self::Position,
        mover: Player,
        scratch: &mut Self::Scratch,
        out: &mut Vec<Self::Position>,
    );
}

/// The length of the game from `start`, clamped to `window`.
pub(crate) fn solve<const K: usize, G: LengthGame<K>>(
    game: &G,
    start: G::Position,
    mover: Player,
    window: Window,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    let symmetry = solver.uses_symmetry();
    solver.search(|probe| {
        let payoff = symmetry.then(|| Payoff::new(20));
        Search {
            game,
            probe,
            scratch: game.scratch(),
            stack: Vec::with_capacity(64),
            payoff,
        }
        .value(start, mover, window)
    })
}

struct Search<'a, const K: usize, G: LengthGame<K>> {
    game: &'a G,
    probe: Probe<'a, K>,
    scratch: G::Scratch,
    /// The moves of every position on the current line.
    stack: Vec<G::Position>,
    payoff: Option<Payoff>,
}

impl<const K: usize, G: LengthGame<K>> Search<'_, K, G> {
    fn value(&mut self, start: G::Position, mover: Player, window: Window) -> Result<u32, Stop> {
        let (mut lower, mut upper) = (0, Bounds::MAX);
        // Questions far from the value are cheap and the two beside it are unavoidable, so walk
        // to it from an estimate.
        let mut guess = if window.high - window.low <= 1 {
            window.low
        } else {
            self.play_out(start, mover)
        };
        while window.clamp(lower) < window.clamp(upper) {
            let target = guess.clamp(window.clamp(lower), window.clamp(upper) - 1);
            if self.within(&start, mover, target)? {
                upper = target;
            } else {
                lower = target + 1;
            }
            guess = target;
            self.probe
                .budget()
                .prove(lower, (upper < Bounds::MAX).then_some(upper));
        }
        Ok(window.clamp(lower))
    }

    /// The length of the game in which both players always take their likeliest move.
    fn play_out(&mut self, mut position: G::Position, mut mover: Player) -> u32 {
        let mut length = 0;
        while self.game.size(&position) > 0 {
            self.game
                .moves(&position, mover, &mut self.scratch, &mut self.stack);
            (position, mover, length) = (self.stack[0], mover.other(), length + 1);
            self.stack.clear();
        }
        length
    }

    #[inline(always)]
    fn key(&self, position: &G::Position, mover: Player) -> Key<K> {
        Key::new(self.game.key(position), mover as u64)
    }

    /// Whether the game from `position` lasts at most `target` more moves.
    fn within(&mut self, position: &G::Position, mover: Player, target: u32) -> Result<bool, Stop> {
        with_fast_bits(
            #[inline(always)]
            || self.recall_or_search(position, mover, target),
        )
    }

    #[inline(always)]
    fn recall_or_search(
        &mut self,
        position: &G::Position,
        mover: Player,
        target: u32,
    ) -> Result<bool, Stop> {
        let key = self.key(position, mover);
        let mut known = Bounds::unpack(self.probe.positions.get(&key));
        if let Some(answer) = known.within(target) {
            return Ok(answer);
        }
        known = known.and(self.game.bounds(position, mover, target, &mut self.scratch));
        if let Some(answer) = known.within(target) {
            return Ok(answer);
        }
        let (size, before) = (self.game.size(position), self.probe.searched);
        let mut shape_key = None;
        if before > 64 && self.payoff.as_mut().is_some_and(|payoff| payoff.pays(size)) {
            let key = Key::new(
                self.game.shape(position, &mut self.scratch).words(),
                mover as u64,
            );
            known = known.and(Bounds::unpack(self.probe.shapes.get(&key)));
            shape_key = Some(key);
        }
        let answer = match known.within(target) {
            Some(answer) => answer,
            None => self.search_moves(position, mover, target)?,
        };
        known = known.and(match answer {
            true => Bounds {
                lower: 0,
                upper: target,
            },
            false => Bounds {
                lower: target + 1,
                upper: Bounds::MAX,
            },
        });
        let work = self.probe.searched - before;
        self.probe.positions.put(&key, known.pack(), work);
        if let (Some(key), Some(payoff)) = (shape_key, &mut self.payoff) {
            self.probe.shapes.put(&key, known.pack(), work);
            payoff.record(size, work);
        }
        Ok(answer)
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G::Position,
        mover: Player,
        target: u32,
    ) -> Result<bool, Stop> {
        self.probe.tick()?;
        let (first, wish, next) = (self.stack.len(), mover == Player::Min, mover.other());
        self.game
            .moves(position, mover, &mut self.scratch, &mut self.stack);
        let moves = first..self.stack.len();
        for child in &self.stack[moves.clone()] {
            self.probe.positions.prefetch(&self.key(child, next));
        }
        // A move that is already known to succeed spares searching any.
        let mut succeeds = false;
        for child in &self.stack[moves.clone()] {
            let known = Bounds::unpack(self.probe.positions.get(&self.key(child, next)));
            if known.within(target - 1) == Some(wish) {
                succeeds = true;
                break;
            }
        }
        if !succeeds {
            let hash = |search: &Self, i: usize| search.key(&search.stack[i], next).hash;
            let test = |search: &mut Self, i: usize| {
                let child = search.stack[i];
                Ok(search.within(&child, next, target - 1)? == wish)
            };
            succeeds = self.probe.crowd().find(self, moves, hash, test)?.is_some();
        }
        self.stack.truncate(first);
        Ok(succeeds == wish)
    }
}
