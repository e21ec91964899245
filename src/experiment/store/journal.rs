//! The journal: an append-only file of finished work.
//!
//! Each line is a CRC-32 in hexadecimal, a blank and a JSON record. A slice has a second JSON value
//! after a tab, so that the journal can be indexed without parsing the results.

use super::Shard;
use crate::experiment::plan::Plan;
use crate::experiment::run::{Slice, Span};
use crate::search::Method;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::fs::{File, TryLockError};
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

/// A slice's entry, and the offset and length of its results in the file.
pub(super) type PlacedEntry = (Entry, u64, usize);

/// An open journal.
pub(super) struct Journal {
    pub path: PathBuf,
    file: File,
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
    /// Opens and locks the journal at `path`, creating it if it is to be `written`.
    pub fn open(path: &Path, written: bool) -> Result<Self> {
        let file = File::options()
            .read(true)
            .append(written)
            .create(written)
            .open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        // The lock ends with the process, however that ends.
        match if written {
            file.try_lock()
        } else {
            file.try_lock_shared()
        } {
            Err(TryLockError::WouldBlock) => bail!("another run is using {}", path.display()),
            // Some cluster file systems have no locks. Checksums still expose any interleaving.
            Err(TryLockError::Error(_)) | Ok(()) => {}
        }
        let journal = Self::of_file(path, file)?;
        if written {
            journal
                .file
                .set_len(journal.end)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(journal)
    }

    /// The journal at `path` as it is now, though another run may be writing it.
    pub fn peek(path: &Path) -> Result<Self> {
        Self::of_file(path, File::open(path)?)
    }

    fn of_file(path: &Path, file: File) -> Result<Self> {
        let (starts, layouts, slices) = Default::default();
        let mut journal = Self {
            path: path.into(),
            file,
            end: 0,
            synced: Instant::now(),
            header: None,
            starts,
            layouts,
            slices,
        };
        journal.scan()?;
        Ok(journal)
    }

    /// Indexes every whole record. A last line without its end is a torn write, and is dropped.
    fn scan(&mut self) -> Result<()> {
        let mut input = BufReader::with_capacity(1 << 16, self.file.try_clone()?);
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            input
                .read_until(b'\n', &mut line)
                .with_context(|| format!("cannot read {}", self.path.display()))?;
            let Some(whole) = line.strip_suffix(b"\n") else {
                break;
            };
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
            self.index(record, 9 + head.len() + 1, line.len());
        }
        Ok(())
    }

    /// Takes in a record whose line has `length` bytes, with any results from byte `results` on.
    fn index(&mut self, record: Record, results: usize, length: usize) {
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
                slices.push((
                    entry,
                    self.end + results as u64,
                    length.saturating_sub(results),
                ));
            }
            Record::Stop { seconds, finished } => self
                .starts
                .last_mut()
                .into_iter()
                .for_each(|last| last.1 = Some((seconds, finished))),
        }
        self.end += length as u64;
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
        let mut written = self.file.write_all(&line);
        // The outputs that follow a stop must not reach the disk before the work behind them.
        let is_due = self.synced.elapsed() > SYNC_INTERVAL || matches!(record, Record::Stop { .. });
        if written.is_ok() && is_due {
            written = crate::text::sync(&self.file);
            self.synced = Instant::now();
        }
        if let Err(error) = written {
            // Nothing may follow half a record.
            let _ = self.file.set_len(self.end);
            bail!(
                "cannot write {}: {error}; finished work is kept, so make room and run the same command again",
                self.path.display()
            );
        }
        self.index(record, results_at, line.len());
        Ok(())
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

    pub fn read(&self, &(_, offset, length): &PlacedEntry) -> Result<Slice> {
        let mut file = &self.file;
        let mut bytes = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        serde_json::from_slice(&bytes)
            .with_context(|| format!("{}, byte {offset}", self.path.display()))
    }
}
