//! The graphs that were searched, in words.

use super::listed;
use crate::experiment::plan::{Part, Plan};
use crate::experiment::spec::{Claim, Source};
use crate::report::Rich;

/// The families whose parameter `n` is the order, and what to call their graphs.
const BY_ORDER: [(&str, &str); 12] = [
    ("graphs", "all graphs"),
    ("connected", "all connected graphs"),
    ("trees", "all trees"),
    ("forests", "all isolate-free forests"),
    ("caterpillars", "all caterpillars"),
    ("unicyclic", "all unicyclic graphs"),
    ("regular", "all connected regular graphs"),
    ("path", "paths"),
    ("cycle", "cycles"),
    ("complete", "complete graphs"),
    ("gnp", "random graphs"),
    ("random-tree", "random trees"),
];

/// The parameters that limit a family, and what they say.
const LIMITS: [(&str, &str); 4] = [
    ("min_degree", "minimum degree at least"),
    ("max_degree", "maximum degree at most"),
    ("max_edges", "size at most"),
    ("samples", "a sample of"),
];

pub(super) fn of_claim(plan: &Plan, claim: &Claim) -> Vec<Rich> {
    let mut lines = of_parts(plan, &claim.on);
    lines.extend(match (claim.where_says.as_str(), &claim.given) {
        ("", Some(given)) => Some(Rich::plain("only where ").then(Rich::math(&given.0))),
        ("", None) => None,
        (words, _) => Some(Rich::marked(words)),
    });
    lines
}

/// A line for each part that is among `on`, and for what the whole experiment adds.
pub(in crate::report) fn of_parts(plan: &Plan, on: &[String]) -> Vec<Rich> {
    let parts = plan.parts.iter().zip(&plan.spec.graphs);
    let mut lines: Vec<_> = parts
        .filter(|(part, _)| part.is_among(on))
        .map(|(part, graphs)| match &graphs.says {
            Some(says) => filled_in(says, part),
            None => of_part(part),
        })
        .collect();
    let filter = plan.spec.filter.iter();
    lines.extend(filter.map(|filter| Rich::plain("only where ").then(Rich::math(&filter.0))));
    if !plan.spec.dominated.is_empty() {
        let names = plan.spec.dominated.join(", ");
        lines.push(Rich::plain(&format!("with {names} dominated at the start")));
    }
    for (name, brushes) in &plan.spec.brushes {
        let words = format!("with {brushes} on vertex {name} at the start");
        lines.push(Rich::plain(&words));
    }
    lines
}

/// The parameters of a selection with their ranges, as they are written.
fn settings(selection: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    let words = selection.split_whitespace();
    words.filter_map(|word| word.split_once('='))
}

/// `says` with the range of the parameter in place of each `<NAME>`. Of namesakes, the last counts.
fn filled_in(says: &str, part: &Part) -> Rich {
    let fill = |text: String, (name, range)| text.replace(&format!("<{name}>"), &in_words(range));
    Rich::marked(&settings(&part.range).rev().fold(says.into(), fill))
}

fn of_part(part: &Part) -> Rich {
    let (family, rest) = part.range.split_once(' ').unwrap_or((&part.range, ""));
    let is_setting = |word: &str| word.contains('=') && !word.contains(['(', ')', '$']);
    match part.source {
        Source::Family(_) if !rest.is_empty() && rest.split_whitespace().all(is_setting) => {}
        Source::Family(_) => return Rich::plain(&part.range),
        _ => return Rich::plain(&format!("the graphs in {}", part.range)),
    }
    let noun = BY_ORDER.iter().find(|entry| entry.0 == family);
    let mut words = noun.map_or(format!("{family} graphs"), |entry| entry.1.into());
    let mut clauses = Vec::new();
    for (name, range) in settings(rest) {
        let range = in_words(range);
        match LIMITS.iter().find(|entry| entry.0 == name) {
            _ if name == "n" && noun.is_some() => words += &format!(" of order {range}"),
            Some((_, limit)) => clauses.push(format!("{limit} {range}")),
            None if name.len() == 1 => clauses.push(format!("${name}$ = {range}")),
            None => clauses.push(format!("{} = {range}", name.replace('_', " "))),
        }
    }
    if !clauses.is_empty() {
        words += &format!(" with {}", clauses.join("; "));
    }
    Rich::marked(&words)
}

/// A range such as `2..29:3,50,10^4` as `2 to 29 in steps of 3, 50 and $10^4$`.
fn in_words(range: &str) -> String {
    let number = |text: &str| match text.contains('^') {
        true => format!("${text}$"),
        false => text.into(),
    };
    let item = |item: &str| {
        let Some((first, rest)) = item.split_once("..") else {
            return number(item);
        };
        let (last, steps) = match rest.split_once(':') {
            Some((last, step)) => (last, format!(" in steps of {}", number(step))),
            None => (rest, String::new()),
        };
        format!("{} to {}{steps}", number(first), number(last))
    };
    let items: Vec<_> = range.split(',').map(item).collect();
    listed(&items)
}
