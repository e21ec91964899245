//! Which results of a search are recorded, and when they are written and read.

use super::{Archive, Claims, Ending, Kind, Notes, Page, page};
use crate::limits::Limit;
use crate::search::Solver;
use crate::search::worker::Stop;
use std::time::{Duration, Instant};

/// Recording may take this part of the time. Beyond that, only costlier entries are recorded.
const TIME_PART: u32 = 40;
/// The same for shards, which must also read what the others write.
const SHARED_TIME_PART: u32 = 10;
/// Fewer words take little longer to write than none.
const BULKY_WORDS: usize = 2048;
/// Results are held back for this long, or until they fill their room.
const HELD_TIME: Duration = Duration::from_secs(10);
/// Shards exchange their results after this part of the time that the search has taken so far.
const EXCHANGE_PART: u32 = 200;
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// On a slow file system, a pause also lasts this many times as long as the quickest exchange.
const PAUSES_PER_EXCHANGE: u32 = 20;
/// A table may have to grow after this many restored entries.
const RESTORED_AT_ONCE: usize = 64;

/// Records the long searches on one graph, one after another.
pub(in crate::search) struct Recorder {
    archive: Box<dyn Archive>,
    /// The name of the search that is running.
    search: u128,
    began: Instant,
    room_words: usize,
    unwritten: Vec<Page>,
    unwritten_words: usize,
    written: Instant,
    /// The time spent on the archive since the last writing.
    spent: Duration,
    /// How often the least work has been doubled for lack of time.
    thrift: u32,
    /// When to exchange results next, if other shards run this search too.
    exchange: Option<Instant>,
    quickest_exchange: Duration,
    /// When the last exchange ended, until the search has found its way back down.
    restarted: Option<Instant>,
    has_timed_out: bool,
}

impl Recorder {
    pub(super) fn new(archive: Box<dyn Archive>, room_bytes: usize) -> Self {
        let now = Instant::now();
        Self {
            archive,
            search: 0,
            began: now,
            room_words: room_bytes / 8,
            unwritten: Vec::new(),
            unwritten_words: 0,
            written: now,
            spent: Duration::ZERO,
            thrift: 0,
            exchange: None,
            quickest_exchange: LONGEST_PAUSE,
            restarted: None,
            has_timed_out: false,
        }
    }

    pub(super) fn identity(&self) -> u128 {
        self.archive.identity()
    }

    pub fn is_shared(&self) -> bool {
        self.archive.shard().is_some()
    }

    /// How many positions an entry must have taken to be recorded. At first all are, since on
    /// sparse graphs most of the work is in cheap entries that are used again and again.
    pub fn least_work(&self) -> u64 {
        match u32::from(self.archive.least_rank()) + self.thrift {
            0 => 0,
            rank => 2u64.saturating_pow(rank),
        }
    }

    /// Takes in what a thread has noted of a table whose keys have `key_words` words.
    pub fn take(&mut self, kind: Kind, key_words: usize, notes: &mut Notes) {
        if notes.words.is_empty() {
            return;
        }
        let search = self.search;
        let is_open = |page: &Page| page.search == search && page.kind == kind;
        let at = self.unwritten.iter().rposition(is_open).unwrap_or_else(|| {
            self.unwritten.push(Page {
                search,
                kind,
                width: key_words + 1,
                words: Vec::new(),
            });
            self.unwritten.len() - 1
        });
        self.unwritten_words += notes.words.len();
        self.unwritten[at].words.append(&mut notes.words);
    }

    /// Hears how many `positions` have been searched on the graph, writes if that is due, and asks
    /// whether to go on.
    pub fn advance(&mut self, positions: u64) -> Result<(), Stop> {
        self.archive.hear(positions);
        let now = Instant::now();
        if let Some(restarted) = self.restarted.take() {
            // The positions near the root are costly to list, so the way down counts as exchanging.
            let pause = ((now - restarted) * PAUSES_PER_EXCHANGE).min(LONGEST_PAUSE);
            self.exchange = self.exchange.map(|due| due.max(now + pause));
        }
        if self.exchange.is_some_and(|due| now > due) {
            return Err(Stop::Restart);
        }
        if self.unwritten_words > self.room_words || now - self.written > HELD_TIME {
            self.write();
        }
        Ok(())
    }

    fn write(&mut self) {
        let began = Instant::now();
        self.archive.write(&std::mem::take(&mut self.unwritten));
        let now = Instant::now();
        let spent = std::mem::take(&mut self.spent) + (now - began);
        let part = if self.is_shared() {
            SHARED_TIME_PART
        } else {
            TIME_PART
        };
        if self.unwritten_words > BULKY_WORDS && spent * part > now - self.written {
            self.thrift += 1;
        } else {
            self.thrift = self.thrift.saturating_sub(1);
        }
        self.unwritten_words = 0;
        self.written = now;
    }

    /// Begins to record the search of this name, and shows what is already recorded of it.
    pub fn begin(&mut self, search: u128, claims: &mut Claims, see: &mut dyn FnMut(&Page)) {
        self.search = search;
        self.began = Instant::now();
        self.read(claims, see);
        self.exchange = self.is_shared().then(|| Instant::now() + SHORTEST_PAUSE);
    }

    fn read(&mut self, claims: &mut Claims, see: &mut dyn FnMut(&Page)) {
        self.archive.read(self.search, &mut |page| match page.kind {
            Kind::Claims => claims.hear(&page),
            Kind::Positions | Kind::Shapes => see(&page),
        });
        if let Some(own) = self.archive.shard() {
            claims.index(own);
        }
    }

    /// If it is time, writes the results and the `line` of play, and shows what the others have written.
    pub fn exchange(
        &mut self,
        mut line: Vec<u64>,
        claims: &mut Claims,
        see: &mut dyn FnMut(&Page),
    ) {
        let began = Instant::now();
        let is_due = self.exchange.is_some_and(|due| began >= due);
        let Some(shard) = self.archive.shard().filter(|_| is_due) else {
            return;
        };
        // Several threads may be on one move.
        line.sort_unstable();
        line.dedup();
        let own = Claims::page(self.search, shard, line);
        claims.hear(&own);
        self.unwritten.push(own);
        self.write();
        self.read(claims, see);
        self.spent = self.written.elapsed();
        self.quickest_exchange = self.quickest_exchange.min(began.elapsed());
        let pause = (self.began.elapsed() / EXCHANGE_PART)
            .max(self.quickest_exchange * PAUSES_PER_EXCHANGE)
            .clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        let ended = Instant::now();
        self.exchange = Some(ended + pause);
        self.restarted = Some(ended);
    }

    /// Hears that the search has ended, by this `limit` if any.
    pub fn end(&mut self, limit: Option<Limit>) {
        self.has_timed_out |= limit == Some(Limit::Timeout);
        if limit.is_some() || self.is_shared() {
            self.write();
        }
    }

    pub(super) fn close(&mut self, ending: Ending) {
        if ending != Ending::Decided {
            self.write();
        }
        if ending != Ending::Interrupted {
            self.archive.close(self.has_timed_out);
        }
    }
}

impl Solver {
    /// Puts the entries of `page` into their table, and calls `make_room` now and then.
    pub(in crate::search) fn restore<const K: usize>(
        &mut self,
        page: &Page,
        mut make_room: impl FnMut(&mut Self),
    ) {
        for words in page.words.chunks(RESTORED_AT_ONCE * page.width) {
            match page.kind {
                Kind::Positions if page.width == K + 1 => {
                    page::restore::<K>(words, &mut self.positions.view(false));
                }
                Kind::Shapes if page.width == 3 => {
                    page::restore::<2>(words, &mut self.shapes.view(false));
                }
                _ => unreachable!("the name of a search fixes the width of its keys"),
            }
            make_room(self);
        }
    }
}
