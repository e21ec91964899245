//! The keys under which a journal files its readings, as `docs/sweeps.md` specifies them.
//!
//! They are part of the stored format: another spelling would lose every user's finished work.

use super::measure::Witnessed;
use super::revision::Revised;
use crate::experiment::spec::{quoted, quoted_list};
use crate::registry::Setup;
use crate::search::Method;
use std::collections::BTreeSet;

/// What stands before each revision in a key.
const REVISION_SIGN: &str = " @";

/// The identity of the measure that reads `what`.
pub(crate) fn measure(what: &str, method: Method, witnessed: Witnessed) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let solver: String = method.name().split('-').map(capitalised).collect();
    let witnessed = match witnessed {
        Witnessed::Never => "Never",
        Witnessed::FalseOrTight => "FalseOrTight",
        Witnessed::TrueOrTight => "TrueOrTight",
        Witnessed::Always => "Always",
    };
    format!("{what} [{solver}, {witnessed}]")
}

/// What a measure reads, with the supplied `columns` that it uses. A later release may have
/// invariants of their names.
pub(crate) fn with_columns(what: &str, columns: &BTreeSet<String>) -> String {
    if columns.is_empty() {
        return what.into();
    }
    let names = Vec::from_iter(columns.iter().cloned());
    format!("{what} with columns {}", quoted_list(&names))
}

/// The identity of the measure that says how the readings of the measure `id` were verified.
pub(crate) fn evidence(id: &str) -> String {
    format!("evidence for {id}")
}

fn revision(revised: &Revised) -> String {
    format!("{}:{}", revised.subject, revised.number)
}

/// The key of a measure: its identity, then the revisions that bear on it.
pub(crate) fn with_revisions(id: &str, revisions: &BTreeSet<Revised>) -> String {
    let mut words = vec![id.to_owned()];
    words.extend(revisions.iter().map(revision));
    words.join(REVISION_SIGN)
}

/// The identity of the measure that has this key.
pub(crate) fn without_revisions(key: &str) -> &str {
    key.split_once(REVISION_SIGN).map_or(key, |(id, _)| id)
}

/// Whether the readings under `key` were taken after this revision.
pub(crate) fn has_revision(key: &str, revised: &Revised) -> bool {
    let wanted = revision(revised);
    key.split(REVISION_SIGN).any(|word| word == wanted)
}

/// A starting position, as `["a", "b"] {"c": 2}`.
pub(crate) fn setup(setup: &Setup) -> String {
    let brushes: Vec<_> = setup
        .brushes
        .iter()
        .map(|(name, count)| format!("{}: {count}", quoted(name)))
        .collect();
    format!(
        "{} {{{}}}",
        quoted_list(&setup.dominated),
        brushes.join(", ")
    )
}
