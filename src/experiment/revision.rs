//! Revisions: the changes after which a stored value can no longer be trusted.
//!
//! Each invariant, each audit and the expression language keeps a list of its revisions, oldest
//! first. A revision's number is its place in that list, from 1, so a list only ever grows at its end.

use super::Setup;
use super::expr::{Expr, Leaf, LeafKind, Op};
use crate::games::Method;
use std::collections::{BTreeMap, BTreeSet};

/// A change that can alter values.
#[derive(Clone, Copy)]
pub struct Revision {
    /// The values that it can alter. The others stay valid.
    pub reach: Reach,
    /// Why they must be computed again, in words for the user.
    pub reason: &'static str,
}

/// The values that a [`Revision`] can alter.
#[derive(Clone, Copy)]
pub enum Reach {
    /// All of them.
    Everywhere,
    /// Those found by one of these solvers.
    Solvers(&'static [Method]),
    /// Those of a starting position with dominated vertices.
    Dominated,
    /// Those of a starting position with brushes.
    Brushes,
    /// Those of one of these operations.
    Operations(&'static [Op]),
}

/// The revisions of the expression language.
const LANGUAGE: &[Revision] = &[Revision {
    reach: Reach::Operations(&[Op::And, Op::Or, Op::Implies]),
    reason: "`and`, `or` and `implies` depended on the order of their sides where one is undefined",
}];

/// One revision of one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revised {
    /// The name of the invariant or the audit, or `expressions`.
    pub subject: &'static str,
    /// The revision's number.
    pub number: usize,
    /// The revision's reason.
    pub reason: &'static str,
}

/// A line for each reason among `revisions`, such as `b_g, b_g_max: a rule was false`.
pub fn explain<'a>(revisions: impl IntoIterator<Item = &'a Revised>) -> Vec<String> {
    let mut subjects: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for revised in revisions {
        subjects
            .entry(revised.reason)
            .or_default()
            .push(revised.subject);
    }
    subjects
        .iter()
        .map(|(reason, subjects)| format!("{}: {reason}", subjects.join(", ")))
        .collect()
}

impl Reach {
    fn covers(self, part: &Expr, method: Method, setup: &Setup) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Solvers(methods) => methods.contains(&method),
            Self::Dominated => !setup.dominated.is_empty(),
            Self::Brushes => !setup.brushes.is_empty(),
            Self::Operations(ops) => matches!(part, Expr::Apply(op, _) if ops.contains(op)),
        }
    }
}

/// The name and the revisions of the invariant or the audit that `part` is.
fn own_revisions(part: &Expr) -> Option<(&'static str, &'static [Revision])> {
    let Expr::Leaf(Leaf { kind, .. }) = part else {
        return None;
    };
    match kind {
        LeafKind::Invariant(invariant) => Some((invariant.name, invariant.revisions)),
        LeafKind::Violations(audit) | LeafKind::Cases(audit) => Some((audit.name, audit.revisions)),
        _ => None,
    }
}

/// The revisions that bear on `expr`, when `method` evaluates it from the position `setup`.
pub(super) fn bearing_on(expr: &Expr, method: Method, setup: &Setup) -> BTreeSet<Revised> {
    let mut found = BTreeSet::new();
    for (part, method) in expr.parts_with_methods(method) {
        let lists = own_revisions(part)
            .into_iter()
            .chain([("expressions", LANGUAGE)]);
        for (subject, revisions) in lists {
            for (revision, number) in revisions.iter().zip(1..) {
                if revision.reach.covers(part, method, setup) {
                    found.insert(Revised {
                        subject,
                        number,
                        reason: revision.reason,
                    });
                }
            }
        }
    }
    found
}
