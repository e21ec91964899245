//! From lines to rows.

use super::{Line, Lines, Row, has_content, is_number};
use anyhow::{Result, bail, ensure};
use csv_core::ReadRecordResult;

/// As a separator, any run of blanks and tabs.
const BLANKS: char = ' ';

/// What brackets mean in a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Brackets {
    /// They hold a cell together, as in `(0, 0) (1, 0) {'weight': 2}`.
    Group,
    /// Nothing, as in graph6.
    Plain,
}

/// Splits the lines of one table.
pub(crate) struct Splitter {
    separator: char,
    brackets: Brackets,
    quoting: csv_core::Reader,
    /// The lines so far of a row in which a quote is still open.
    unfinished: Option<Line>,
}

/// The separator that a line such as `sep=;` declares, for Excel's sake.
pub(crate) fn declared_separator(line: &str) -> Option<char> {
    let rest = line.trim_matches([' ', '"']).strip_prefix("sep=")?;
    rest.chars().next().filter(char::is_ascii)
}

impl Splitter {
    /// For the table whose first row is `line`, unless its separator was `declared`.
    pub fn like(line: &str, declared: Option<char>, brackets: Brackets) -> Self {
        let separator = declared.unwrap_or_else(|| separator_of(line, brackets));
        Self {
            separator,
            brackets,
            quoting: csv_core::ReaderBuilder::new()
                .delimiter(separator as u8)
                .build(),
            unfinished: None,
        }
    }

    /// The cells of `line`, taken as a table's first row.
    pub fn first_row(line: &Line, declared: Option<char>, brackets: Brackets) -> Option<Row> {
        Self::like(&line.text, declared, brackets).push(line).ok()?
    }

    /// The separator, which is a blank if any run of blanks and tabs separates.
    pub fn separator(&self) -> char {
        self.separator
    }

    /// The next row that is not empty, or `None` at the end.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Row>> {
        while let Some(line) = lines.next()? {
            if let Some(row) = self.push(&line)? {
                return Ok(Some(row));
            }
        }
        self.finish().map(|()| None)
    }

    /// The rows of `lines` that are not empty.
    pub fn rows(&mut self, lines: &[Line]) -> Result<Vec<Row>> {
        let rows = lines.iter().filter_map(|line| self.push(line).transpose());
        let rows = rows.collect::<Result<_>>()?;
        self.finish().map(|()| rows)
    }

    /// The row that `line` completes, unless that is empty.
    pub fn push(&mut self, line: &Line) -> Result<Option<Row>> {
        let mut whole = match self.unfinished.take() {
            Some(mut begun) => {
                begun.text.push('\n');
                begun.text.push_str(&line.text);
                if !line.text.contains('"') {
                    self.unfinished = Some(begun);
                    return Ok(None);
                }
                begun
            }
            None if has_content(&line.text) => line.clone(),
            None => return self.check_comment(line).map(|()| None),
        };
        let text = without_comment(&whole.text, self.separator);
        let Some(cells) = self.cells(text) else {
            whole.text.truncate(text.len());
            self.unfinished = Some(whole);
            return Ok(None);
        };
        let row = Row {
            line: whole.number,
            cells,
            starts_quoted: text.trim_start().starts_with('"'),
        };
        Ok((row.width() > 0).then_some(row))
    }

    /// CSV has no comments, so `#1,#2` is as likely to be a row.
    fn check_comment(&self, line: &Line) -> Result<()> {
        let text = line.text.trim();
        let after_mark = text.trim_start_matches(['#', '%']);
        let may_be_row = matches!(self.separator, ',' | ';')
            && text.contains(self.separator)
            && after_mark.starts_with(char::is_alphanumeric);
        ensure!(
            !may_be_row,
            "line {}: `{text}` reads both as a comment and as a row: \
             put a blank after the mark, or the first cell in quotes",
            line.number
        );
        Ok(())
    }

    fn finish(&self) -> Result<()> {
        match &self.unfinished {
            Some(line) => bail!("line {}: a quote is never closed", line.number),
            None => Ok(()),
        }
    }

    /// The cells, or `None` if a quote is still open.
    fn cells(&mut self, text: &str) -> Option<Vec<String>> {
        let outer = outside_groups(text, self.brackets);
        let by_blanks = self.separator == BLANKS
            || self.separator == '\t' && !text.contains('\t') && !outer.contains('"');
        let mut cells = if outer.contains('"') {
            self.quoted_cells(text)?
        } else {
            let separates = |c: char| c == self.separator || by_blanks && c.is_whitespace();
            let marks = outer.match_indices(separates).chain([(text.len(), "")]);
            let mut start = 0;
            let cell_before = |(end, mark): (usize, &str)| {
                let cell = text[start..end].trim().to_owned();
                start = end + mark.len();
                cell
            };
            marks.map(cell_before).collect()
        };
        if by_blanks {
            cells.retain(|cell| !cell.is_empty());
        }
        Some(cells)
    }

    fn quoted_cells(&mut self, text: &str) -> Option<Vec<String>> {
        // A quote only counts at the very start of a cell.
        let separator = self.separator;
        let record = match separator {
            BLANKS => text.replace('\t', " "),
            _ => text.replace(&format!("{separator} \""), &format!("{separator}\"")),
        };
        let record = format!("{}\n", record.trim_start_matches(' '));
        let mut unquoted = vec![0; record.len()];
        let mut ends = vec![0; record.len()];
        self.quoting.reset();
        let (result, _, _, count) =
            self.quoting
                .read_record(record.as_bytes(), &mut unquoted, &mut ends);
        let mut start = 0;
        let cell_before = |&end: &usize| {
            let cell = String::from_utf8_lossy(&unquoted[start..end]);
            start = end;
            cell.trim().to_owned()
        };
        (result == ReadRecordResult::Record)
            .then(|| ends[..count].iter().map(cell_before).collect())
    }
}

/// `text` with each byte that is inside brackets masked, if they group and are balanced.
fn outside_groups(text: &str, brackets: Brackets) -> String {
    if brackets == Brackets::Plain {
        return text.into();
    }
    let mut outer = String::with_capacity(text.len());
    let mut depth = 0usize;
    for c in text.chars() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        match depth {
            0 => outer.push(c),
            _ => outer.extend(std::iter::repeat_n('_', c.len_utf8())),
        }
    }
    if depth == 0 { outer } else { text.into() }
}

/// The line without a comment at its end. Where cells may hold blanks, `Room #1` is no comment.
fn without_comment(line: &str, separator: char) -> &str {
    let starts_comment = |&at: &usize| {
        let before = &line[..at];
        let after = &line[at + 1..];
        let stands_alone = after.starts_with(' ') && !before.trim_end().ends_with(separator);
        before.ends_with([' ', '\t'])
            && (separator == BLANKS || stands_alone || separator == '\t' && after.starts_with(' '))
            && before.matches('"').count().is_multiple_of(2)
    };
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    marks.find(starts_comment).map_or(line, |at| &line[..at])
}

fn separator_of(line: &str, brackets: Brackets) -> char {
    let outer = outside_groups(without_comment(line, ',').trim(), brackets);
    let unquoted = outer.split('"').step_by(2).collect::<Vec<_>>().join("_");
    let separates = |&mark: &char| {
        let Some((first, rest)) = unquoted.split_once(mark) else {
            return false;
        };
        let words: Vec<_> = first.split_whitespace().collect();
        let holds_an_edge = words.iter().filter(|word| is_number(word)).count() > 1;
        let is_decimal_comma = mark == ','
            && matches!(words[..], [_, _, whole] if is_number(&format!("{whole}.{rest}")));
        !holds_an_edge && !is_decimal_comma
    };
    let marks = ['\t', ';', ','];
    marks.into_iter().find(separates).unwrap_or(BLANKS)
}
