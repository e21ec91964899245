//! Keeping the costly results of long searches, for a later run or for other machines.
//!
//! A search keeps all its progress in the tables, and each entry is a fact about the game. So once
//! a search has proved long, a [`Recorder`] copies its entries onto [`Page`]s as they are
//! made, and those go to an [`Archive`]. Whoever runs the same search puts them into its own tables.
//! A page that is lost or late only costs time.
//!
//! What an entry means depends on the search, so a page bears the search's name, which
//! [`naming`] derives. Shards that run one search at once also tell each other their [`Claims`].

mod claims;
mod naming;
mod page;
mod recorder;

pub(super) use claims::Claims;
pub(super) use naming::SAMPLE_POSITIONS;
pub(super) use page::Notes;
pub(crate) use page::{Kind, Page};
pub(super) use recorder::Recorder;

use super::Solver;
use naming::Trail;
use std::sync::{Arc, Mutex};

/// Results wait in this part of a thread's memory, so that a search of a second or so writes nothing.
const ROOM_PART: usize = 128;
const LEAST_ROOM: usize = 64 << 10;
const MOST_ROOM: usize = 8 << 20;

/// Where the pages of the searches on one graph are kept. It may lose any, but must alter none.
pub(crate) trait Archive: Send {
    /// Stands for the graph, its starting position, the seed and the build of the program.
    fn identity(&self) -> u128;

    /// The number of this shard, if others may be searching the graph too.
    fn shard(&self) -> Option<usize>;

    /// The logarithm of the least work of the entries that there is room for.
    fn least_rank(&self) -> u8;

    /// Shows the pages of `search` that others have written since the last call, oldest first.
    fn read(&mut self, search: u128, see: &mut dyn FnMut(Page));

    fn write(&mut self, pages: &[Page]);

    /// Hears how many `positions` have been searched on the graph.
    fn hear(&mut self, positions: u64);

    /// Hears that the work on the graph has ended, other than by an interruption, and whether a
    /// search ran out of time.
    fn close(&mut self, has_timed_out: bool);
}

/// How the work on a graph has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Decided,
    /// By a limit.
    CutShort,
    Interrupted,
}

/// Opens the archive of each graph of a batch, by its index.
pub(crate) type Archives = Arc<dyn Fn(usize) -> Box<dyn Archive> + Send + Sync>;

/// What a solver needs to record its long searches.
pub(super) struct Keeper {
    archives: Archives,
    graph: usize,
    /// The memory for results that are not yet written.
    room_bytes: usize,
    pub trail: Trail,
    /// There is none until a search on the graph proves long.
    pub recorder: Option<Mutex<Recorder>>,
}

impl Keeper {
    pub fn recorder(&mut self) -> &mut Recorder {
        let open = || Mutex::new(Recorder::new((self.archives)(self.graph), self.room_bytes));
        let recorder = self.recorder.get_or_insert_with(open);
        recorder.get_mut().expect("no thread panics")
    }
}

impl Solver {
    /// Has long searches recorded in `archives`, if any, from now on.
    pub(crate) fn record_in(&mut self, archives: Option<Archives>) {
        self.keeper = archives.map(|archives| {
            Box::new(Keeper {
                archives,
                graph: 0,
                room_bytes: (self.positions.share(1) / ROOM_PART).clamp(LEAST_ROOM, MOST_ROOM),
                trail: Trail::default(),
                recorder: None,
            })
        });
    }

    /// Says which graph of the batch comes next.
    pub(crate) fn open_record(&mut self, graph: usize) {
        if let Some(keeper) = &mut self.keeper {
            keeper.graph = graph;
            keeper.recorder = None;
        }
    }

    pub(crate) fn close_record(&mut self, ending: Ending) {
        if let Some(keeper) = &mut self.keeper
            && keeper.recorder.is_some()
        {
            keeper.recorder().close(ending);
            keeper.recorder = None;
        }
    }
}
