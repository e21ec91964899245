//! The numbered lines of a stream.

use crate::text::Input;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::VecDeque;
use std::io::{BufRead, ErrorKind, Read};

const MAX_LINE: u64 = 1 << 30;

/// A line without its end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

/// Reads lines that end in LF, CR LF or CR.
pub(crate) struct Lines {
    input: Input,
    /// The number of the last line taken from `input`.
    count: usize,
    waiting: VecDeque<Line>,
}

impl Lines {
    pub fn new(input: Input) -> Self {
        Self {
            input,
            count: 0,
            waiting: VecDeque::new(),
        }
    }

    /// Reads the next line into `line`, whose memory is used again. False at the end.
    pub fn read(&mut self, line: &mut Line) -> Result<bool> {
        if let Some(next) = self.waiting.pop_front() {
            *line = next;
            return Ok(true);
        }
        self.count += 1;
        line.number = self.count;
        let has_text = self.read_to_line_feed(&mut line.text);
        if !has_text.with_context(|| format!("line {}", line.number))? {
            return Ok(false);
        }
        line.text
            .truncate(line.text.trim_end_matches(['\r', '\n']).len());
        if let Some(end) = line.text.find('\r') {
            for text in line.text[end + 1..].split('\r') {
                self.count += 1;
                self.waiting.push_back(Line {
                    number: self.count,
                    text: text.into(),
                });
            }
            line.text.truncate(end);
        }
        Ok(true)
    }

    fn read_to_line_feed(&mut self, text: &mut String) -> Result<bool> {
        text.clear();
        let read = self.input.by_ref().take(MAX_LINE).read_line(text);
        let bytes = read.map_err(|error| match error.kind() {
            ErrorKind::InvalidData => anyhow!(NotText),
            _ => error.into(),
        })?;
        ensure!(
            (bytes as u64) < MAX_LINE,
            "the line is longer than the limit of 1 GiB"
        );
        Ok(bytes > 0)
    }

    /// The next line, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Line>> {
        let mut line = Line::default();
        Ok(self.read(&mut line)?.then_some(line))
    }

    /// Makes `lines` the next to be read.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        for line in lines.into_iter().rev() {
            self.waiting.push_front(line);
        }
    }

    /// Whether reading on may have to wait for the stream.
    pub fn may_wait(&self) -> bool {
        self.waiting.is_empty() && self.input.buffer().is_empty()
    }
}

/// The input is binary, or in another encoding.
#[derive(Debug, thiserror::Error)]
#[error("this is not UTF-8 text: save it as UTF-8, or unpack it")]
pub(crate) struct NotText;
