//! The file of a checkpoint: a line with the format, and then pages, each behind a header.
//!
//! All is in 64-bit little-endian words. A header has seven: two for the name of the search, the
//! time of writing in microseconds, the kind of page plus 256 times its width, the number of its
//! words, their XXH3 hash, and that of the header so far.

use crate::search::checkpoint::{Kind, Page};
use std::fs::File;
use std::io::{BufReader, Read, Result, Seek, SeekFrom};
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

/// A file that starts otherwise is of another format, and is passed over.
pub const FIRST_LINE: &[u8] = b"graphgames checkpoint 1\n";
pub const HEADER_BYTES: usize = 7 * 8;
const KINDS: [Kind; 3] = [Kind::Positions, Kind::Shapes, Kind::Claims];

/// What is known of a page in a file before its words are read.
#[derive(Clone, Copy)]
pub struct Header {
    pub search: u128,
    pub time: u64,
    pub kind: Kind,
    width: usize,
    /// Where its words are.
    offset: u64,
    bytes: u64,
    checksum: u64,
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let (words, _) = bytes.as_chunks();
    words.iter().map(|&word| u64::from_le_bytes(word))
}

/// Adds `page` with its header to `out`.
pub fn encode(page: &Page, time: u64, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + HEADER_BYTES, 0);
    out.extend(page.words.iter().flat_map(|word| word.to_le_bytes()));
    let kind = KINDS.iter().position(|&kind| kind == page.kind);
    let fields = [
        page.search as u64,
        (page.search >> 64) as u64,
        time,
        (page.width << 8 | kind.expect("all kinds are listed")) as u64,
        page.words.len() as u64,
        xxh3_64(&out[start + HEADER_BYTES..]),
    ];
    let mut header = fields.map(u64::to_le_bytes).concat();
    header.extend(xxh3_64(&header).to_le_bytes());
    out[start..][..HEADER_BYTES].copy_from_slice(&header);
}

impl Header {
    /// The header that ends at `offset`, if it is intact.
    fn decode(bytes: &[u8; HEADER_BYTES], offset: u64) -> Option<Self> {
        let fields: [u64; 7] = Vec::from_iter(words(bytes)).try_into().ok()?;
        let [low, high, time, shape, count, checksum, own_checksum] = fields;
        let width = shape >> 8;
        let is_intact = own_checksum == xxh3_64(&bytes[..HEADER_BYTES - 8]);
        (is_intact && count.checked_rem(width) == Some(0)).then_some(Self {
            search: u128::from(high) << 64 | u128::from(low),
            time,
            kind: *KINDS.get(shape as usize & 0xff)?,
            width: width as usize,
            offset,
            bytes: count.checked_mul(8)?,
            checksum,
        })
    }

    /// The page, if it can be read and is intact.
    pub fn read(&self, mut file: &File) -> Option<Page> {
        let mut bytes = vec![0; self.bytes as usize];
        file.seek(SeekFrom::Start(self.offset)).ok()?;
        file.read_exact(&mut bytes).ok()?;
        (xxh3_64(&bytes) == self.checksum).then(|| Page {
            search: self.search,
            kind: self.kind,
            width: self.width,
            words: words(&bytes).collect(),
        })
    }
}

/// The headers from byte `end` on, which is moved past them. They stop before a page that is
/// damaged or not yet wholly written.
pub fn scan(path: &Path, end: &mut u64) -> Result<Vec<Header>> {
    // Opening the file anew makes NFS look at the server.
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut input = BufReader::new(file);
    let mut headers = Vec::new();
    if *end == 0 {
        let mut first_line = [0; FIRST_LINE.len()];
        input.read_exact(&mut first_line)?;
        if first_line != FIRST_LINE {
            return Ok(headers);
        }
        *end = FIRST_LINE.len() as u64;
    }
    input.seek(SeekFrom::Start(*end))?;
    let mut bytes = [0; HEADER_BYTES];
    while input.read_exact(&mut bytes).is_ok()
        && let Some(header) = Header::decode(&bytes, *end + HEADER_BYTES as u64)
        && header.bytes <= length.saturating_sub(header.offset)
        && input.seek_relative(header.bytes as i64).is_ok()
    {
        *end = header.offset + header.bytes;
        headers.push(header);
    }
    Ok(headers)
}
