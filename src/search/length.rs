//! Lengths and wins, by asking whether a score is at most a target: a null-window search.

use super::cache::{FingerprintCost, Knowledge, Search};
use super::options::{Options, Step};
use super::packed::{by_words, words};
use super::theorems::{PositionOf, final_score};
use super::walk::walk;
use super::worker::{Stop, Worker};
use super::{
    Bounds, Fingerprint, INFINITE, Key, Player, Question, Rules, Scoring, Solver, Theorems, Window,
};
use crate::graph::with_fast_bits;
use crate::limits::Limit;
use foldhash::HashSet;

pub(crate) const FINGERPRINT_COST: FingerprintCost = FingerprintCost {
    sixteenths: 20,
    delay: 64,
};

/// Answers by a search that prunes with `theorems`.
///
/// # Errors
/// If the solver's time or memory runs out.
pub fn by_theorems<T: Theorems>(
    theorems: &T,
    question: Question<PositionOf<T>>,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    by_words!(PositionOf<T>, K => solver.search::<K, _>(FINGERPRINT_COST, |worker| {
        LengthSearch::new(theorems).value(worker, question)
    }))
}

pub(crate) struct LengthSearch<'a, T: Theorems> {
    theorems: &'a T,
    scratch: T::Scratch,
    options: Options<T::Game>,
}

/// A position with the player to move.
type Turn<T> = (PositionOf<T>, Player);

impl<'a, T: Theorems> LengthSearch<'a, T> {
    pub fn new(theorems: &'a T) -> Self {
        Self {
            theorems,
            scratch: T::Scratch::default(),
            options: Options::new(),
        }
    }

    pub fn value<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        question: Question<PositionOf<T>>,
    ) -> Result<u32, Stop> {
        let turn = (question.position, question.mover);
        let Window { low, high } = question.window;
        if T::Game::SCORING == Scoring::Win {
            let min_wins = self.bound(worker, turn, 0)?.upper == 0;
            return Ok(question.window.clamp(min_wins.into()));
        }
        let guess = match high - low {
            0 | 1 => low,
            _ => self.play_out(worker, turn)?,
        };
        let budget = worker.budget();
        walk(
            question.window,
            guess,
            &mut |target| self.bound(worker, turn, target),
            &|known| budget.prove(known.lower, known.upper),
        )
    }

    /// The score of the game in which both players always take their likeliest move.
    fn play_out<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        (mut position, mut mover): Turn<T>,
    ) -> Result<u32, Stop> {
        let rules = self.theorems.rules();
        let mut score = 0;
        loop {
            worker.heed_clock()?;
            let moves = self.theorems.sensible_moves(position, mover);
            let Some(chosen) = moves.min_by_key(|&chosen| rules.rank(position, mover, chosen))
            else {
                return Ok(score);
            };
            score += u32::from(rules.is_counted(chosen));
            position = rules.play(position, mover, chosen);
            mover = mover.other();
        }
    }

    /// Keeps one of each shape and cost among the options from `first` on, and says where they end.
    #[cold]
    fn drop_repeats<const K: usize>(
        &mut self,
        worker: &Worker<K>,
        first: usize,
        mover: Player,
    ) -> Result<usize, Stop> {
        let mut met_by_cost = [HashSet::default(), HashSet::default()];
        for step in self.options.steps.split_off(first) {
            let met = &mut met_by_cost[step.cost as usize];
            if !self.is_repeat(worker, (step.position, mover.other()), met)? {
                self.options.steps.push(step);
            }
        }
        Ok(self.options.steps.len())
    }

    /// Bounds that decide whether the score is at most `target`.
    pub fn bound<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        turn: Turn<T>,
        target: u32,
    ) -> Result<Bounds, Stop> {
        with_fast_bits(
            #[inline(always)]
            || {
                let known = self.recall(worker, turn);
                if known.within(target).is_some() {
                    return Ok(known);
                }
                worker.heed_clock()?;
                let known = known.and(self.theorems.bounds(turn.0, turn.1, target));
                if known.within(target).is_some() {
                    return Ok(known);
                }
                self.settle(worker, turn, target, known)
            },
        )
    }
}

impl<const K: usize, T: Theorems> Search<K> for LengthSearch<'_, T> {
    type Position = Turn<T>;
    /// The target.
    type Query = u32;
    type Knowledge = Bounds;

    #[inline(always)]
    fn key(&self, (position, mover): Turn<T>) -> Key<K> {
        Key::new(words(&position), mover as u64)
    }

    #[inline(always)]
    fn size(&self, (position, _): Turn<T>) -> usize {
        self.theorems.size(position)
    }

    #[inline(always)]
    fn fingerprint(&mut self, (position, _): Turn<T>) -> Option<Fingerprint> {
        self.theorems.fingerprint(position, &mut self.scratch)
    }

    #[inline(always)]
    fn held_bytes(&self) -> usize {
        self.options.held_bytes()
    }

    #[inline(always)]
    fn answers(known: Bounds, target: u32) -> bool {
        known.within(target).is_some()
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        worker: &mut Worker<K>,
        (position, mover): Turn<T>,
        target: u32,
        known: Bounds,
    ) -> Result<Bounds, Stop> {
        let rules = self.theorems.rules();
        let moves = self.theorems.sensible_moves(position, mover);
        let mut places = self.options.push(rules, position, mover, moves);
        if worker.compares_options(self.theorems.size(position)) {
            places.end = self.drop_repeats(worker, places.start, mover)?;
        }
        if places.is_empty() {
            return Ok(Bounds::exactly(final_score(rules, position, mover)));
        }
        let after = |step: Step<PositionOf<T>>| (step.position, mover.other());
        for &step in &self.options.steps[places.clone()] {
            worker.positions.prefetch(&self.key(after(step)));
        }
        // A move that is already known to succeed spares searching any.
        let mut choice = Choice::new(mover, target);
        for &step in &self.options.steps[places.clone()] {
            let option = self.recall(worker, after(step)).plus(step.cost);
            if choice.is_success(option) {
                choice.consider(option);
                self.options.pop(places);
                return Ok(known.and(choice.bounds));
            }
        }
        let hash =
            |search: &Self, i: usize| Search::<K>::key(search, after(search.options.steps[i])).hash;
        worker.any(
            self,
            places.clone(),
            hash,
            #[inline(always)]
            |search, worker, i| {
                let step = search.options.steps[i];
                let rest = match target.checked_sub(step.cost) {
                    Some(rest) => search.bound(worker, after(step), rest)?,
                    None => Bounds::UNKNOWN,
                };
                Ok(choice.consider(rest.plus(step.cost)))
            },
        )?;
        self.options.pop(places);
        Ok(known.and(choice.bounds))
    }
}

/// What the options considered so far say about a position.
struct Choice {
    mover: Player,
    target: u32,
    /// The bound that a successful move gives. Until there is one, the bound that holds if the
    /// mover has no other moves.
    bounds: Bounds,
}

impl Choice {
    #[inline(always)]
    fn new(mover: Player, target: u32) -> Self {
        let bounds = match mover {
            Player::Min => Bounds::at_least(INFINITE),
            Player::Max => Bounds::at_most(0),
        };
        Self {
            mover,
            target,
            bounds,
        }
    }

    /// Whether a move with this score gets the mover to the wanted side of the target.
    #[inline(always)]
    fn is_success(&self, option: Bounds) -> bool {
        option.within(self.target) == Some(self.mover == Player::Min)
    }

    /// Takes in a move whose bounds decide the target, and says whether it succeeds.
    #[inline(always)]
    fn consider(&mut self, option: Bounds) -> bool {
        debug_assert!(option.within(self.target).is_some());
        let is_success = self.is_success(option);
        self.bounds = match (self.mover, is_success) {
            (Player::Min, true) => Bounds::at_most(option.upper),
            (Player::Min, false) => Bounds::at_least(option.lower.min(self.bounds.lower)),
            (Player::Max, true) => Bounds::at_least(option.lower),
            (Player::Max, false) => Bounds::at_most(option.upper.max(self.bounds.upper)),
        };
        is_success
    }
}
