//! Computing values a second time, by other code.

use super::{Reading, measured_leaves};
use crate::expr::{Expr, Instance};
use crate::limits::Limit;
use crate::number::Gap;
use crate::registry::SecondOpinion;
use crate::search::Method;
use std::collections::BTreeSet;
use std::time::Duration;

/// How long the second opinions on one graph may take, unless there is a timeout.
const VERIFICATION_TIME: Duration = Duration::from_secs(10);

/// What can and what cannot be confirmed of some columns.
#[derive(Clone)]
pub struct Verification {
    /// The leaves of the columns for which the second method runs other code.
    leaves: Vec<Expr>,
    second: Method,
    /// The invariants and audits in the columns that would only be computed in the same way again.
    pub unconfirmed: BTreeSet<&'static str>,
}

/// The name and the second opinion of the invariant or the audit that `part` is.
fn second_opinion(part: &Expr) -> Option<(&'static str, SecondOpinion)> {
    let subject = part.subject()?;
    Some((subject.name, subject.second_opinion))
}

/// The invariants and audits that `expr` asks of the textbook or the plain solver, which have none.
pub(crate) fn lacking_textbook(expr: &Expr) -> impl Iterator<Item = &'static str> {
    expr.parts_with_methods(Method::Fast)
        .into_iter()
        .filter(|&(_, method)| !method.assumes_theorems())
        .filter_map(|(part, _)| second_opinion(part))
        .filter(|&(_, opinion)| opinion == SecondOpinion::Lacking)
        .map(|(name, _)| name)
}

impl Verification {
    /// The verification of `columns` that the method `first` has computed.
    pub(crate) fn new(columns: &[Expr], first: Method) -> Self {
        let second = match first {
            Method::Textbook | Method::Plain => Method::Fast,
            _ => Method::Textbook,
        };
        let mut leaves = Vec::new();
        let mut unconfirmed = BTreeSet::new();
        for leaf in columns.iter().flat_map(measured_leaves) {
            let leaf = Expr::Leaf(leaf.clone());
            if let Some(operator) = leaf.set_operator() {
                unconfirmed.insert(operator);
                continue;
            }
            let mut runs_other_code = false;
            let first_time = leaf.parts_with_methods(first);
            let second_time = leaf.parts_with_methods(second);
            for ((part, before), (_, after)) in first_time.into_iter().zip(second_time) {
                match second_opinion(part) {
                    Some((_, SecondOpinion::Textbook)) if before != after => runs_other_code = true,
                    Some((_, SecondOpinion::Needless)) | None => {}
                    Some((name, _)) => _ = unconfirmed.insert(name),
                }
            }
            if runs_other_code {
                leaves.push(leaf);
            }
        }
        Self {
            leaves,
            second,
            unconfirmed,
        }
    }

    /// True or false by whether the second opinions agree, and unmet if either side ran into a limit.
    pub(crate) fn take(&self, instance: &mut Instance) -> Reading {
        let budget = &mut instance.solver.budget;
        let timeout = budget.extend(budget.timeout().or(Some(VERIFICATION_TIME)));
        let compare = |leaf: &Expr| {
            let first = Reading::from(leaf.evaluate(instance));
            let second = if first.is_undecided() {
                first.clone()
            } else {
                instance
                    .using(self.second, |instance| leaf.evaluate(instance))
                    .into()
            };
            match second.limit() {
                Some(Limit::Interrupted) => second,
                _ if second.is_undecided() => Reading::Unmet,
                _ if first == second => Reading::True,
                _ => Reading::False,
            }
        };
        let readings: Vec<Reading> = self.leaves.iter().map(compare).collect();
        instance.solver.budget.extend(timeout);
        let worst = [
            Reading::Gap(Gap::Limit(Limit::Interrupted)),
            Reading::False,
            Reading::Unmet,
        ];
        worst
            .into_iter()
            .find(|reading| readings.contains(reading))
            .unwrap_or(Reading::True)
    }

    /// The word in the column `verified` when no second opinion differs.
    pub(crate) fn agreement(&self) -> &'static str {
        if self.leaves.is_empty() {
            "unavailable"
        } else if self.unconfirmed.is_empty() {
            "yes"
        } else {
            "partly"
        }
    }
}
