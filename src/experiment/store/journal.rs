//! The journal: an append-only file of finished work.
//!
//! Each line is a CRC-32 in hexadecimal, a blank and a JSON record. A slice has a second JSON value
//! after a tab, so that the journal can be indexed without parsing the results.

use super::Shard;
use super::lock::{self, Access};
use crate::experiment::plan::Plan;
use crate::experiment::run::{Slice, Span};
use crate::search::Method;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The version of the journal format that this release writes and reads.
pub const FORMAT: u32 = 1;
/// How long finished work may wait for the disk.
const SYNC_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Record {
    /// The first line.
    Journal {
        format: u32,
        experiment: String,
        shard: Shard,
    },
    Start(Launch),
    /// What the readings of later slices mean. Layouts are numbered in order.
    Layout(Layout),
    Slice(Entry),
    /// The latest start ran for this long, and perhaps finished its shard.
    Stop {
        seconds: f64,
        finished: bool,
    },
}

/// One invocation, with all that is needed to rebuild its plan.
#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    /// The experiment file, which relative paths start from.
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) seed: u64,
    pub(super) solver: Method,
    pub(super) full: bool,
    #[serde(default)]
    pub(super) verify: bool,
    /// When it began, which the first release recorded only in the provenance, to the second.
    #[serde(default)]
    pub(super) began: Option<SystemTime>,
    /// Where, when and by what release it ran.
    pub provenance: serde_json::Value,
}

impl Launch {
    /// When it began, if that is known.
    pub(super) fn time(&self) -> Option<SystemTime> {
        self.began
            .or_else(|| humantime::parse_rfc3339(self.provenance["started"].as_str()?).ok())
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Layout {
    pub context: String,
    pub measures: Vec<String>,
}

/// Which graphs a slice covers.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub layout: usize,
    /// The batch's key, which includes the version of its generator.
    pub batch: String,
    pub total: usize,
    pub span: Span,
    /// The limits that the slice's one graph ran into, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit: Option<Allowance>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Allowance {
    pub seconds: Option<f64>,
    pub bytes: usize,
    /// The time for second solvers, if values are verified.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_solver_seconds: Option<f64>,
}

impl Allowance {
    pub fn new(plan: &Plan, timeout: Option<Duration>, bytes: usize) -> Self {
        let second_solver_time = timeout.unwrap_or(plan.second_solver_time());
        Self {
            seconds: timeout.map(|timeout| timeout.as_secs_f64()),
            bytes,
            second_solver_seconds: plan.spec.verify.then_some(second_solver_time.as_secs_f64()),
        }
    }

    pub fn exceeds(self, other: Self) -> bool {
        self.seconds.unwrap_or(f64::INFINITY) > other.seconds.unwrap_or(f64::INFINITY)
            || self.bytes > other.bytes
            || self.second_solver_seconds > other.second_solver_seconds
    }
}

/// Where a slice's results are in the file.
#[derive(Clone, Copy)]
pub(super) struct Place {
    offset: u64,
    length: usize,
    checksum: u32,
}

/// A slice's entry, and the place of its results.
pub(super) type PlacedEntry = (Entry, Place);

/// The index of a journal.
pub(super) struct Journal {
    pub path: PathBuf,
    /// Only a journal that is written stays open, since a folder may hold more than a process can open.
    writer: Option<File>,
    /// The end of the last whole record.
    end: u64,
    synced: Instant,
    pub header: Option<(String, Shard)>,
    /// Each start, with its seconds and whether it finished, if it stopped in good order.
    pub starts: Vec<(Launch, Option<(f64, bool)>)>,
    pub layouts: Vec<Layout>,
    pub slices: foldhash::HashMap<String, Vec<PlacedEntry>>,
}

impl Journal {
    /// Opens the journal at `path`. One that is to be `written` is created, and stays locked.
    pub fn open(path: &Path, written: bool) -> Result<Self> {
        // Windows cannot shorten a file that was opened for appending.
        let file = File::options()
            .read(true)
            .write(written)
            .create(written)
            .truncate(false)
            .open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        let access = match written {
            true => Access::Exclusive,
            false => Access::Shared,
        };
        lock::take(&file, access, path)?;
        let mut journal = Self::of_file(path, &file)?;
        if written {
            file.set_len(journal.end)
                .with_context(|| format!("cannot write {}", path.display()))?;
            journal.writer = Some(file);
        }
        Ok(journal)
    }

    /// The journal at `path` as it is now, though another run may be writing it. On Windows that is an error.
    pub fn peek(path: &Path) -> Result<Self> {
        Self::of_file(path, &File::open(path)?)
    }

    fn of_file(path: &Path, file: &File) -> Result<Self> {
        let mut journal = Self {
            path: path.into(),
            writer: None,
            end: 0,
            synced: Instant::now(),
            header: None,
            starts: Vec::new(),
            layouts: Vec::new(),
            slices: Default::default(),
        };
        journal.scan(file)?;
        Ok(journal)
    }

    /// Indexes every whole record. A last line without its end is a torn write, and is dropped.
    fn scan(&mut self, file: &File) -> Result<()> {
        let mut input = BufReader::with_capacity(1 << 16, file);
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            input
                .read_until(b'\n', &mut line)
                .with_context(|| format!("cannot read {}", self.path.display()))?;
            let Some(whole) = line.strip_suffix(b"\n") else {
                break;
            };
            // Git on Windows may have changed the line ends of a stored folder.
            let whole = whole.strip_suffix(b"\r").unwrap_or(whole);
            let place = || format!("{}, line {number}", self.path.display());
            let is_intact = |body: &&[u8]| {
                whole.starts_with(format!("{:08x} ", crc32fast::hash(body)).as_bytes())
            };
            let Some(body) = whole.get(9..).filter(is_intact) else {
                bail!(
                    "{} is damaged; if it is a line of results, delete it and that work will be done again",
                    place()
                );
            };
            let head = body.split(|&byte| byte == b'\t').next().unwrap_or_default();
            if number == 1 {
                let format = serde_json::from_slice::<serde_json::Value>(head)
                    .ok()
                    .and_then(|first| first["journal"]["format"].as_u64());
                let format = format
                    .with_context(|| format!("{} is not the header of a journal", place()))?;
                ensure!(
                    format == u64::from(FORMAT),
                    "{} has format {format}, and this release reads format {FORMAT}",
                    place()
                );
            }
            let record = serde_json::from_slice(head).with_context(place)?;
            self.index(record, &line, 9 + head.len() + 1);
        }
        Ok(())
    }

    /// Takes in a record whose `line` has any results from byte `results_at` on.
    fn index(&mut self, record: Record, line: &[u8], results_at: usize) {
        match record {
            Record::Journal {
                experiment, shard, ..
            } => self.header = Some((experiment, shard)),
            Record::Start(start) => self.starts.push((start, None)),
            Record::Layout(layout) => self.layouts.push(layout),
            Record::Slice(mut entry) => {
                let slices = self
                    .slices
                    .entry(std::mem::take(&mut entry.batch))
                    .or_default();
                let results = line.get(results_at..).unwrap_or_default();
                let place = Place {
                    offset: self.end + results_at as u64,
                    length: results.len(),
                    checksum: crc32fast::hash(results),
                };
                slices.push((entry, place));
            }
            Record::Stop { seconds, finished } => self
                .starts
                .last_mut()
                .into_iter()
                .for_each(|last| last.1 = Some((seconds, finished))),
        }
        self.end += line.len() as u64;
    }

    pub fn append(&mut self, record: Record, results: Option<&Slice>) -> Result<()> {
        let mut line = b"00000000 ".to_vec();
        serde_json::to_writer(&mut line, &record)?;
        let results_at = line.len() + 1;
        if let Some(slice) = results {
            line.push(b'\t');
            serde_json::to_writer(&mut line, slice)?;
        }
        let checksum = format!("{:08x}", crc32fast::hash(&line[9..]));
        line[..8].copy_from_slice(checksum.as_bytes());
        line.push(b'\n');
        let mut file = self.writer.as_ref().expect("it was opened to be written");
        let at_end = file.seek(SeekFrom::End(0));
        let mut written = at_end.and_then(|_| file.write_all(&line));
        // The outputs that follow a stop must not reach the disk before the work behind them.
        let is_due = self.synced.elapsed() > SYNC_INTERVAL || matches!(record, Record::Stop { .. });
        if written.is_ok() && is_due {
            written = crate::text::sync(file);
            self.synced = Instant::now();
        }
        if let Err(error) = written {
            // Nothing may follow half a record.
            let _ = file.set_len(self.end);
            bail!(
                "cannot write {}: {error}; finished work is kept, so make room and run the same command again",
                self.path.display()
            );
        }
        self.index(record, &line, results_at);
        Ok(())
    }

    /// Waits until all that was appended is on the disk.
    pub fn sync(&mut self) -> Result<()> {
        let synced = self.writer.iter().try_for_each(crate::text::sync);
        synced.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// The number of `layout`, which is recorded if it is new.
    pub fn number_of(&mut self, layout: Layout) -> Result<usize> {
        if !self.layouts.contains(&layout) {
            self.append(Record::Layout(layout.clone()), None)?;
        }
        Ok(self
            .layouts
            .iter()
            .position(|other| *other == layout)
            .expect("it was just added"))
    }

    pub fn read(&self, (_, place): &PlacedEntry) -> Result<Slice> {
        let name = || format!("{}, byte {}", self.path.display(), place.offset);
        let mut bytes = vec![0; place.length];
        let mut fill = |mut file: &File| {
            file.seek(SeekFrom::Start(place.offset))?;
            file.read_exact(&mut bytes)
        };
        // On Windows the lock keeps out every other handle.
        let filled = match &self.writer {
            Some(file) => fill(file),
            None => File::open(&self.path).and_then(|file| fill(&file)),
        };
        filled.with_context(|| format!("cannot read {}", name()))?;
        ensure!(
            crc32fast::hash(&bytes) == place.checksum,
            "{} has changed since this run began: run the same command again",
            name()
        );
        serde_json::from_slice(&bytes).with_context(name)
    }
}
