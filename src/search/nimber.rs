//! Nimbers from the rules alone, by asking "is it `k`?" and stopping at the first move that says no.

use super::cache::{FingerprintCost, Search};
use super::known::{Ask, Known, Mex};
use super::options::Options;
use super::packed::{by_words, words};
use super::walk::walk;
use super::worker::{Stop, Worker};
use super::{Bounds, Key, Player, Question, Rules, Solver, Window};
use crate::limits::{Budget, Limit};

pub(super) fn answer<R: Rules>(
    rules: &R,
    question: Question<R::Position>,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    by_words!(R::Position, K => solver.search::<K, _>(FingerprintCost::FREE, |worker| {
        let mut search = NimberSearch { rules, options: Options::new() };
        find_nimber(question.window, worker.budget(), |k| search.is(worker, question.position, k))
    }))
}

/// The nimber clamped to `window`, given a way to ask whether it `is` some number.
pub(crate) fn find_nimber(
    window: Window,
    budget: &Budget,
    mut is: impl FnMut(u32) -> Result<bool, Stop>,
) -> Result<u32, Stop> {
    let mut least = 0;
    let mut test = |target| {
        while least <= target {
            if is(least)? {
                return Ok(Bounds::exactly(least));
            }
            least += 1;
        }
        Ok(Bounds::at_least(least))
    };
    walk(window, 0, &mut test, &|known| {
        budget.prove(known.lower, known.upper)
    })
}

struct NimberSearch<'a, R: Rules> {
    rules: &'a R,
    options: Options<R>,
}

impl<R: Rules> NimberSearch<'_, R> {
    fn is<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: R::Position,
        k: u32,
    ) -> Result<bool, Stop> {
        let ask = if k < Known::SEPARATE {
            Ask::Is(k)
        } else {
            Ask::Exact
        };
        Ok(self.ask(worker, position, ask)?.nimber() == Some(k))
    }

    fn ask<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: R::Position,
        ask: Ask,
    ) -> Result<Known, Stop> {
        let known = self.recall(worker, position);
        if known.answers(ask) {
            return Ok(known);
        }
        self.settle(worker, position, ask, known)
    }
}

impl<const K: usize, R: Rules> Search<K> for NimberSearch<'_, R> {
    type Position = R::Position;
    type Query = Ask;
    type Knowledge = Known;

    fn key(&self, position: R::Position) -> Key<K> {
        Key::new(words(&position), 0)
    }

    fn held_bytes(&self) -> usize {
        self.options.held_bytes()
    }

    fn answers(known: Known, ask: Ask) -> bool {
        known.answers(ask)
    }

    fn search_moves(
        &mut self,
        worker: &mut Worker<K>,
        position: R::Position,
        ask: Ask,
        mut known: Known,
    ) -> Result<Known, Stop> {
        let moves = self.rules.moves(position, Player::Min);
        let places = self.options.push(self.rules, position, Player::Min, moves);
        let option = |search: &Self, i: usize| search.options.steps[i].position;
        let hash = |search: &Self, i| Search::<K>::key(search, option(search, i)).hash;
        if let Ask::Is(k) = ask {
            for j in (0..=k).rev() {
                if known.is(k).is_none() && known.is(j).is_none() {
                    let exists = worker.any(self, places.clone(), hash, |search, worker, i| {
                        search.is(worker, option(search, i), j)
                    })?;
                    known = known.given_option(j, exists);
                }
            }
        } else {
            let mut seen = Mex::default();
            for i in places.clone() {
                let nimber = self.ask(worker, option(self, i), Ask::Exact)?.nimber();
                seen.insert(nimber.expect("the nimber was asked for"));
            }
            known = Known::exactly(seen.least_missing());
        }
        self.options.pop(places);
        Ok(known)
    }
}
