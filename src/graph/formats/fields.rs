//! Splitting the lines of tables into fields.

use std::borrow::Cow;

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%'])
}

/// The separator of a table with this first line. A blank stands for any run of blanks and tabs.
pub(super) fn separator(line: &str) -> char {
    let unquoted: String = without_attributes(line).split('"').step_by(2).collect();
    // In `1 2 0,5` the comma is a decimal point.
    let is_numbers = |field: &str| {
        field
            .split_whitespace()
            .filter(|word| word.parse::<f64>().is_ok())
            .count()
            > 1
    };
    let separates = |&mark: &char| {
        unquoted
            .split_once(mark)
            .is_some_and(|(first, _)| !is_numbers(first))
    };
    ['\t', ';', ','].into_iter().find(separates).unwrap_or(' ')
}

/// The line without a trailing comment or the dictionary that networkx appends.
fn without_attributes(line: &str) -> &str {
    let starts_tail = |&(at, mark): &(usize, char)| {
        let may_start =
            mark == '#' && line[..at].ends_with([' ', '\t']) || mark == '{' && line.ends_with('}');
        may_start
            && line[..at].ends_with([' ', '\t', ',', ';'])
            && line[..at].matches('"').count().is_multiple_of(2)
    };
    line.char_indices()
        .find(starts_tail)
        .map_or(line, |(at, _)| &line[..at])
}

/// The fields of a line, unquoted and trimmed, without the empty ones at its end.
pub(super) fn split(line: &str, separator: char) -> Vec<Cow<'_, str>> {
    let line = without_attributes(line);
    let by_blanks = separator == ' ' || separator == '\t' && !line.trim().contains('\t');
    let mut fields: Vec<Cow<str>> = if line.contains('"') {
        let line = if by_blanks {
            line.replace('\t', " ")
        } else {
            line.replace(&format!("{separator} \""), &format!("{separator}\""))
        };
        let mut reader = csv::ReaderBuilder::new();
        reader
            .has_headers(false)
            .buffer_capacity(line.len() + 1)
            .delimiter(if by_blanks { b' ' } else { separator as u8 });
        let record = reader
            .from_reader(line.as_bytes())
            .into_records()
            .flatten()
            .next()
            .unwrap_or_default();
        record
            .iter()
            .map(|field| field.trim().to_owned().into())
            .collect()
    } else if by_blanks {
        line.split_whitespace().map(Cow::from).collect()
    } else {
        line.split(separator)
            .map(|field| field.trim().into())
            .collect()
    };
    if by_blanks {
        fields.retain(|field| !field.is_empty());
    }
    fields.truncate(
        fields
            .iter()
            .rposition(|field| !field.is_empty())
            .map_or(0, |last| last + 1),
    );
    fields
}

pub(super) fn number(field: &str) -> Option<f64> {
    field.parse().ok().filter(|value: &f64| value.is_finite())
}
