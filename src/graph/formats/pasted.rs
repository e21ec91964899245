//! A graph pasted from Python, SageMath or Mathematica: `[(0, 1), (1, 2)]`, `{0: [1, 4], 1: [2]}`
//! or `{1 <-> 2, 2 <-> 3}`.

use super::{Builder, Content, Format, Labelled, ReadOptions, recognise, unknown_format};
use crate::sheet::{Line, Row};
use anyhow::Result;
use std::iter::Peekable;

const MAX_DEPTH: usize = 16;
const LINK: &str = "<->";
/// The keys of a document about a graph, which are not its vertices.
const JSON_KEYS: [&str; 6] = ["nodes", "vertices", "edges", "links", "adjacency", "graph"];

enum Value<'a> {
    Name(&'a str),
    /// The opening bracket, and what it holds.
    Group(&'a str, Vec<Entry<'a>>),
}

/// A value, perhaps followed by `:` or `<->` and another.
struct Entry<'a> {
    line: usize,
    value: Value<'a>,
    partner: Option<(&'a str, Value<'a>)>,
}

/// Whether these first lines open a literal, rather than hold graph6 that starts with a bracket.
pub(super) fn may_start(head: &[Line]) -> bool {
    head.first().is_some_and(|line| {
        let text = line.text.trim();
        text.starts_with(['[', '{']) && text.contains(['(', '\'', '<'])
    })
}

/// The graph, if the text is one expression in brackets.
pub(super) fn read(
    lines: &[Content],
    format: Option<Format>,
    options: ReadOptions,
) -> Option<Result<Vec<Labelled>>> {
    let (first, text) = lines[0];
    if !text.starts_with(['[', '{']) {
        return None;
    }
    let mut tokens = lines.iter().flat_map(|&line| tokens(line)).peekable();
    let unknown = || unknown_format(first, "these brackets hold no list of edges or neighbours");
    let Some(Value::Group(_, entries)) = value(&mut tokens, 0) else {
        return Some(Err(unknown()));
    };
    if tokens.any(|(_, token)| token != ";") {
        return None;
    }
    if let Some(rows) = rows(&entries) {
        let options = ReadOptions {
            header: None,
            ..options
        };
        return Some(recognise::read_rows(&rows, LIST, format, options));
    }
    let Some(lists) = entries.iter().map(neighbours).collect::<Option<Vec<_>>>() else {
        return Some(Err(unknown()));
    };
    let build = || {
        let mut builder = Builder::default();
        for (entry, (name, others)) in entries.iter().zip(lists) {
            let v = builder.vertex(&name);
            for other in others {
                let u = builder.vertex(&other);
                builder.add(v, u, entry.line, options)?;
            }
        }
        Ok(vec![builder.finish(first)?])
    };
    Some(build())
}

/// Stands for the separator of rows that came from a list, which has no header.
pub(super) const LIST: char = '[';

fn tokens<'a>((line, mut text): Content<'a>) -> impl Iterator<Item = Content<'a>> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let ends_name = |c: char| c.is_whitespace() || "()[]{},:;<".contains(c);
        let length = match text.chars().next()? {
            quote @ ('"' | '\'') => text[1..].find(quote).map_or(text.len(), |end| end + 2),
            _ if text.starts_with(LINK) => LINK.len(),
            _ => text.find(ends_name).unwrap_or(text.len()).max(1),
        };
        let token;
        (token, text) = text.split_at(length);
        Some((line, token))
    })
}

fn value<'a>(
    tokens: &mut Peekable<impl Iterator<Item = Content<'a>>>,
    depth: usize,
) -> Option<Value<'a>> {
    let (_, token) = tokens.next().filter(|_| depth < MAX_DEPTH)?;
    let closing = match token {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        ")" | "]" | "}" | "," | ":" | ";" | "<" | LINK => return None,
        name => return Some(Value::Name(name.trim_matches(['"', '\'']))),
    };
    let mut entries = Vec::new();
    while tokens.next_if(|&(_, next)| next == closing).is_none() {
        let line = tokens.peek()?.0;
        let first = value(tokens, depth + 1)?;
        let partner = match tokens.next_if(|&(_, next)| next == ":" || next == LINK) {
            Some((_, mark)) => Some((mark, value(tokens, depth + 1)?)),
            None => None,
        };
        entries.push(Entry {
            line,
            value: first,
            partner,
        });
        // NumPy prints no commas.
        tokens.next_if(|&(_, next)| next == ",");
    }
    Some(Value::Group(token, entries))
}

/// A vertex's name, which may be a tuple.
fn name(value: &Value) -> Option<String> {
    match value {
        Value::Name(name) => Some((*name).into()),
        Value::Group("(", parts) => {
            let parts: Option<Vec<_>> = parts.iter().map(|part| name(&part.value)).collect();
            Some(format!("({})", parts?.join(", ")))
        }
        Value::Group(..) => None,
    }
}

/// The entries as the rows of a table, if each is a list of names and perhaps attributes.
fn rows(entries: &[Entry]) -> Option<Vec<Row>> {
    let cell = |(column, entry): (usize, &Entry)| match &entry.value {
        _ if entry.partner.is_some() => None,
        Value::Group("{", _) | Value::Name("None") if column == 2 => Some("{}".into()),
        other => name(other),
    };
    let row = |entry: &Entry| match (&entry.value, &entry.partner) {
        (Value::Group(_, cells), None) if !cells.is_empty() => Some(Row {
            line: entry.line,
            cells: cells.iter().enumerate().map(cell).collect::<Option<_>>()?,
            starts_quoted: false,
        }),
        _ => None,
    };
    let rows: Vec<Row> = entries.iter().map(row).collect::<Option<_>>()?;
    (!rows.is_empty()).then_some(rows)
}

/// A vertex and its neighbours, from `1 <-> 2`, `1: [2, 3]` or `1: {2: {}, 3: {}}`.
fn neighbours(entry: &Entry) -> Option<(String, Vec<String>)> {
    let vertex = name(&entry.value)?;
    let others = match entry.partner.as_ref()? {
        (LINK, other) => vec![name(other)?],
        (_, Value::Group(_, others)) if !JSON_KEYS.contains(&vertex.as_str()) => others
            .iter()
            .map(|other| name(&other.value))
            .collect::<Option<_>>()?,
        _ => return None,
    };
    Some((vertex, others))
}
