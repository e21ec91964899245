//! Look up, search and store: the step that every search takes at every position.

use super::worker::{Stop, Worker};
use super::{Fingerprint, Key, When};
use crate::graph::with_fast_bits;
use foldhash::HashSet;

/// What is known about the value of a position, in a form that fits a table entry.
pub(crate) trait Knowledge: Copy {
    const NOTHING: Self;

    /// What both say together.
    fn and(self, other: Self) -> Self;

    /// An entry that says no more than this does.
    fn pack(self) -> u32;

    fn unpack(entry: u32) -> Self;

    #[inline(always)]
    fn from_table(entry: Option<u32>) -> Self {
        entry.map_or(Self::NOTHING, Self::unpack)
    }
}

/// A recursive search whose keys have `K` words.
pub(crate) trait Search<const K: usize> {
    type Position: Copy;
    type Query: Copy;
    type Knowledge: Knowledge;

    fn key(&self, position: Self::Position) -> Key<K>;

    /// Positions of one size are taken to be alike in whether fingerprints pay.
    fn size(&self, _position: Self::Position) -> usize {
        0
    }

    fn fingerprint(&mut self, _position: Self::Position) -> Option<Fingerprint> {
        None
    }

    /// The heap memory that the current line of play holds.
    fn held_bytes(&self) -> usize;

    fn answers(known: Self::Knowledge, query: Self::Query) -> bool;

    /// Adds to `known` what answers the `query`, by searching the position's moves.
    fn search_moves(
        &mut self,
        worker: &mut Worker<K>,
        position: Self::Position,
        query: Self::Query,
        known: Self::Knowledge,
    ) -> Result<Self::Knowledge, Stop>;

    /// Whether an option is isomorphic to one that was `met` before it, and so need not be searched.
    /// The tables would tell later, but by then another thread or shard may have taken it up.
    fn is_repeat(
        &mut self,
        worker: &Worker<K>,
        option: Self::Position,
        met: &mut HashSet<Fingerprint>,
    ) -> Result<bool, Stop> {
        worker.heed_clock()?;
        let shape = with_fast_bits(
            #[inline(always)]
            || self.fingerprint(option),
        );
        Ok(shape.is_some_and(|shape| !met.insert(shape)))
    }

    /// What the table says about the position under its own labels.
    #[inline(always)]
    fn recall(&self, worker: &Worker<K>, position: Self::Position) -> Self::Knowledge {
        Knowledge::from_table(worker.positions.get(&self.key(position)))
    }

    /// Adds to `known` what answers the `query`, from an isomorphic position if one has been solved
    /// and else by search, and stores that.
    #[inline(always)]
    fn settle(
        &mut self,
        worker: &mut Worker<K>,
        position: Self::Position,
        query: Self::Query,
        mut known: Self::Knowledge,
    ) -> Result<Self::Knowledge, Stop> {
        let key = self.key(position);
        let size = self.size(position);
        let before = worker.searched;
        let mut shape_key = None;
        if worker.payoff.pays(size, before)
            && let Some(fingerprint) = self.fingerprint(position)
        {
            let shape = Key::new(fingerprint.words(), key.tag());
            known = known.and(Knowledge::from_table(worker.shapes.get(&shape)));
            shape_key = Some(shape);
        }
        let is_new = !Self::answers(known, query);
        if is_new {
            worker.tick(self.held_bytes())?;
            known = self.search_moves(worker, position, query, known)?;
            debug_assert!(Self::answers(known, query));
        }
        let work = worker.searched - before;
        worker.positions.put(&key, known.pack(), work);
        if let Some(shape) = shape_key {
            if is_new {
                worker.shapes.put(&shape, known.pack(), work);
            }
            worker.payoff.record(size, work);
        }
        Ok(known)
    }
}

/// Options are compared with each other where they are likely to cost this much for each vertex.
const WORK_FOR_COMPARING: u64 = 512;
/// The first few positions that a thread searches lie near the root.
const FIRST_POSITIONS: u64 = 4;
/// A search that starts again after this many positions is likely to be long.
const LONG_SEARCH: u64 = 4096;

impl<const K: usize> Worker<'_, K> {
    /// Whether a position of this size is so costly that the [repeats](Search::is_repeat) among its
    /// options should be left out.
    #[inline(always)]
    pub fn compares_options(&self, size: usize) -> bool {
        let is_costly = match self.payoff.usual_work(size) {
            Some(work) => work > WORK_FOR_COMPARING * size as u64,
            None => self.searched <= FIRST_POSITIONS && self.budget().positions() >= LONG_SEARCH,
        };
        self.payoff.when.allows(is_costly)
    }
}

/// What a fingerprint costs in one kind of search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FingerprintCost {
    /// In sixteenths of the cost of searching a position.
    pub sixteenths: u64,
    /// A search takes none until it has searched this many positions.
    pub delay: u64,
}

impl FingerprintCost {
    pub const FREE: Self = Self {
        sixteenths: 0,
        delay: 0,
    };
}

/// Decides, for each size of position, whether fingerprints have saved more than they cost.
pub(crate) struct Payoff {
    when: When,
    cost: FingerprintCost,
    by_size: Vec<Lookups>,
}

#[derive(Clone, Copy, Default)]
struct Lookups {
    hits: u64,
    misses: u64,
    /// The positions searched after the misses.
    searched: u64,
}

impl Payoff {
    /// Hits need a stock of entries, so each size starts with this many to its credit.
    const HOPEFUL_HITS: u64 = 16;

    pub fn new(when: When, cost: FingerprintCost) -> Self {
        Self {
            when,
            cost,
            by_size: Vec::new(),
        }
    }

    /// Whether to fingerprint the next position of this size, `searched` positions into the search.
    #[inline(always)]
    fn pays(&mut self, size: usize, searched: u64) -> bool {
        if !self.when.allows(searched >= self.cost.delay) {
            return false;
        }
        if size >= self.by_size.len() {
            self.by_size.resize(size + 1, Lookups::default());
        }
        let lookups = self.by_size[size];
        // A hit saves what a miss costs on average.
        let per_hit = (lookups.searched + 1) as f32 / (lookups.misses + 1) as f32;
        let saved = (lookups.hits + Self::HOPEFUL_HITS) as f32 * per_hit;
        let spent = self.cost.sixteenths * (lookups.hits + lookups.misses);
        self.when.allows(16.0 * saved >= spent as f32)
    }

    /// The positions that were searched, on average, for one of this size.
    #[inline(always)]
    fn usual_work(&self, size: usize) -> Option<u64> {
        let lookups = self.by_size.get(size)?;
        lookups.searched.checked_div(lookups.misses)
    }

    /// Records a lookup after which `searched` positions were searched: none, if it hit.
    #[inline(always)]
    fn record(&mut self, size: usize, searched: u64) {
        let lookups = &mut self.by_size[size];
        lookups.hits += u64::from(searched == 0);
        lookups.misses += u64::from(searched > 0);
        lookups.searched += searched;
    }
}
