//! The checkpoint of one graph: a folder in which each process appends to a file of its own.
//!
//! No file has two writers, and none is renamed over another. So no locks are needed, and a reader
//! on another machine sees at worst a file that ends early.

use super::log::{self, FIRST_LINE, HEADER_BYTES, Header};
use super::{BUILD, Checkpoints, Name, TIMED_OUT};
use crate::experiment::store::admission::visible_names;
use crate::search::checkpoint::{Archive, Kind, Page};
use crate::text;
use anyhow::{Context, Result};
use foldhash::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant, SystemTime};
use xxhash_rust::xxh3::xxh3_128;

/// The claims of a shard that has been silent for this long have lapsed.
const CLAIM_TIME: Duration = Duration::from_secs(120);
/// What is left of a checkpoint for which there is no room.
const REMNANT_BYTES: u64 = 16 << 10;

/// A page in a file.
type Place = (Arc<Path>, Header);

pub(super) struct GraphArchive {
    all: Arc<Checkpoints>,
    name: Name,
    folder: PathBuf,
    /// Whether this shard is the one that journals the graph.
    is_owner: bool,
    /// The file that is being written, and its length.
    own: Option<(PathBuf, u64)>,
    /// How far each other file has been scanned.
    scanned: HashMap<String, u64>,
    /// The pages that have been found and not yet shown, by their search.
    unread: HashMap<u128, Vec<Place>>,
    is_resumed: bool,
    /// Entries of lower ranks were dropped for lack of room.
    least_rank: u8,
    positions: u64,
}

fn micros(time: SystemTime) -> u64 {
    let since = time.duration_since(SystemTime::UNIX_EPOCH);
    since.unwrap_or_default().as_micros() as u64
}

/// Shows the pages at `places` that are intact.
fn read_pages(places: &[Place], mut see: impl FnMut(Page, &Header)) {
    for run in places.chunk_by(|one, other| one.0 == other.0) {
        let Ok(file) = File::open(&run[0].0) else {
            continue;
        };
        for (_, header) in run {
            if let Some(page) = header.read(&file) {
                see(page, header);
            }
        }
    }
}

impl GraphArchive {
    pub fn new(all: Arc<Checkpoints>, name: Name, is_owner: bool) -> Self {
        Self {
            folder: all.path(name),
            all,
            name,
            is_owner,
            own: None,
            scanned: HashMap::default(),
            unread: HashMap::default(),
            is_resumed: false,
            least_rank: 0,
            positions: 0,
        }
    }

    /// How the names of this shard's files begin, in this run and in earlier ones.
    fn prefix(&self) -> String {
        let shard = self.all.shard;
        format!("{:016x}-shard-{}-of-{}-", *BUILD, shard.index, shard.count)
    }

    fn new_path(&self) -> PathBuf {
        let unique = RandomState::new().hash_one(SystemTime::now());
        self.folder.join(format!("{}{unique:016x}", self.prefix()))
    }

    /// Finds the pages that other processes of this build have added.
    fn scan(&mut self) {
        let build = format!("{:016x}-", *BUILD);
        let lapsed = micros(SystemTime::now() - CLAIM_TIME);
        let names = visible_names(&self.folder);
        self.scanned.retain(|name, _| names.contains(name));
        for name in names.into_iter().filter(|name| name.starts_with(&build)) {
            let path: Arc<Path> = self.folder.join(&name).into();
            if self.own.as_ref().is_some_and(|(own, _)| **own == *path) {
                continue;
            }
            let end = self.scanned.entry(name).or_default();
            for header in log::scan(&path, end).unwrap_or_default() {
                if header.kind != Kind::Claims || header.time > lapsed {
                    let places = self.unread.entry(header.search).or_default();
                    places.push((path.clone(), header));
                }
            }
        }
    }

    /// The size of this shard's files.
    fn bytes(&self) -> u64 {
        let prefix = self.prefix();
        let files = self.scanned.iter();
        let earlier = files.filter(|(name, _)| name.starts_with(&prefix));
        let own = self.own.as_ref().map_or(0, |(_, length)| *length);
        own + earlier.map(|(_, end)| end).sum::<u64>()
    }

    fn append(&mut self, pages: &[Page]) -> Result<()> {
        let reopened = self.own.as_ref().and_then(|(path, _)| {
            let file = File::options().write(true).open(path);
            file.ok()
        });
        let mut file = match reopened {
            Some(file) => file,
            None => {
                self.all
                    .existing()
                    .entry(self.name)
                    .or_insert_with(|| Some(Instant::now()));
                let path = self.new_path();
                std::fs::create_dir_all(&self.folder)?;
                let file = File::create_new(&path)?;
                self.own = Some((path, 0));
                file
            }
        };
        let (_, length) = self.own.as_mut().expect("a file is open");
        let mut bytes = Vec::new();
        if *length == 0 {
            bytes.extend(FIRST_LINE);
        }
        let time = micros(SystemTime::now());
        for page in pages {
            log::encode(page, time, &mut bytes);
        }
        // This goes over whatever a failed write has left. Closing the file sends it to an NFS server.
        file.seek(SeekFrom::Start(*length))?;
        file.write_all(&bytes)?;
        *length += bytes.len() as u64;
        Ok(())
    }

    /// Replaces this shard's files by one that has the costliest entries, in at most `bytes` bytes.
    fn thin_out(&mut self, bytes: u64) -> Result<()> {
        let prefix = self.prefix();
        // A run that was killed at this step has left its hidden draft.
        for entry in std::fs::read_dir(&self.folder)?.flatten() {
            let name = entry.file_name();
            if name.to_string_lossy().starts_with(&format!(".{prefix}")) {
                text::remove(&entry.path())?;
            }
        }
        let mut names = visible_names(&self.folder);
        names.retain(|name| name.starts_with(&prefix));
        let mut places: Vec<Place> = Vec::new();
        for name in &names {
            let path: Arc<Path> = self.folder.join(name).into();
            let headers = log::scan(&path, &mut 0).unwrap_or_default();
            places.extend(headers.into_iter().map(|header| (path.clone(), header)));
        }
        places.retain(|(_, header)| header.kind != Kind::Claims);
        places.sort_by_key(|(_, header)| header.time);

        let mut bytes_by_rank = [0; 256];
        read_pages(&places, |page, _| {
            for rank in page.ranks() {
                bytes_by_rank[usize::from(rank)] += 8 * page.width as u64;
            }
            // The header stays for as long as any entry does.
            let highest = page.ranks().max().unwrap_or_default();
            bytes_by_rank[usize::from(highest)] += HEADER_BYTES as u64;
        });
        let fits = |&least: &u8| bytes_by_rank[least.into()..].iter().sum::<u64>() <= bytes;
        let least = (0..u8::MAX).find(fits).unwrap_or(u8::MAX);
        text::replace(&self.new_path(), |out| {
            let mut outcome = out.write_all(FIRST_LINE);
            read_pages(&places, |mut page, header| {
                page.keep_from(least);
                if outcome.is_ok() && !page.words.is_empty() {
                    let mut bytes = Vec::new();
                    log::encode(&page, header.time, &mut bytes);
                    outcome = out.write_all(&bytes);
                }
            });
            Ok(outcome?)
        })?;
        self.own = None;
        self.least_rank = least;
        for name in names {
            text::remove(&self.folder.join(name))?;
        }
        self.scan();
        Ok(())
    }

    fn keep(&mut self, pages: &[Page]) -> Result<()> {
        self.append(pages)?;
        if self.bytes() > self.all.bytes_per_graph {
            self.thin_out(self.all.bytes_per_graph / 2)?;
        }
        Ok(())
    }

    fn mark(&mut self, has_timed_out: bool) -> Result<()> {
        let marker = self.folder.join(TIMED_OUT);
        if !has_timed_out {
            return text::remove(&marker);
        }
        std::fs::write(&marker, "")?;
        if !self.all.has_room_for(self.bytes()) {
            self.thin_out(REMNANT_BYTES)?;
        }
        Ok(())
    }

    /// A search can go on without a checkpoint, so a failure is only reported.
    fn report(&self, outcome: Result<()>) {
        let failure = || format!("cannot write the checkpoint {}", self.folder.display());
        if let Err(error) = outcome.with_context(failure)
            && !self.all.has_failed.swap(true, Relaxed)
        {
            self.all.notify(format!("{error:#}; the search goes on"));
        }
    }
}

impl Archive for GraphArchive {
    fn identity(&self) -> u128 {
        xxh3_128(format!("{} {}", *BUILD, self.name).as_bytes())
    }

    fn shard(&self) -> Option<usize> {
        self.all.is_spread.then_some(self.all.shard.index)
    }

    fn least_rank(&self) -> u8 {
        self.least_rank
    }

    fn read(&mut self, search: u128, see: &mut dyn FnMut(Page)) {
        if self.all.may_have(self.name) {
            self.scan();
        }
        let mut places = self.unread.remove(&search).unwrap_or_default();
        places.sort_by_key(|(_, header)| header.time);
        let has_news = !places.is_empty() && !self.all.is_spread;
        if has_news && !std::mem::replace(&mut self.is_resumed, true) {
            self.all
                .notify(format!("going on from {}", self.folder.display()));
        }
        read_pages(&places, |page, _| {
            self.all.heartbeats.fetch_add(1, Relaxed);
            see(page);
        });
    }

    fn write(&mut self, pages: &[Page]) {
        if !pages.is_empty() {
            let outcome = self.keep(pages);
            self.report(outcome);
        }
    }

    fn hear(&mut self, positions: u64) {
        let before = std::mem::replace(&mut self.positions, positions);
        self.all.positions.fetch_add(positions - before, Relaxed);
        self.all.heartbeats.fetch_add(1, Relaxed);
    }

    fn close(&mut self, has_timed_out: bool) {
        if self.is_owner && self.all.may_have(self.name) && self.folder.exists() {
            let outcome = self.mark(has_timed_out);
            self.report(outcome);
        }
    }
}
