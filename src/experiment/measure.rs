//! Measures: the things that are read off each graph.

use super::Reading;
use super::expr::{Expr, Leaf, Scope};
use super::instance::Instance;
use super::number::Gap;
use crate::games::{Method, Window};
use crate::limits::Limit;
use std::time::Duration;

/// How long the textbook solvers may take to verify one graph, unless there is a timeout.
const VERIFICATION_TIME: Duration = Duration::from_secs(10);

/// Something read off each graph.
#[derive(Clone)]
pub(super) struct Measure {
    /// Determines its readings.
    pub id: String,
    kind: MeasureKind,
    pub method: Method,
    witnessed: Witnessed,
}

#[derive(Clone)]
enum MeasureKind {
    Exact(Leaf),
    Test {
        given: Option<Expr>,
        holds: Option<Expr>,
    },
    /// True or false by whether the textbook solvers agree, and unmet if they run into a limit.
    Verification(Vec<Expr>),
}

/// The readings for which the least graph must be found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Witnessed {
    Never,
    FalseOrTight,
    TrueOrTight,
    Always,
}

impl Measure {
    pub fn exact(leaf: &Leaf, method: Method, witnessed: Witnessed) -> Self {
        let id = format!("{} [{method:?}, {witnessed:?}]", leaf.name);
        Self {
            id,
            kind: MeasureKind::Exact(leaf.clone()),
            method,
            witnessed,
        }
    }

    pub fn test(
        given: Option<&Expr>,
        holds: Option<&Expr>,
        method: Method,
        witnessed: Witnessed,
    ) -> Self {
        let [when, what] = [given, holds].map(|part| part.map_or("true".into(), Expr::to_string));
        let kind = MeasureKind::Test {
            given: given.cloned(),
            holds: holds.cloned(),
        };
        Self {
            id: format!("if {when} then {what} [{method:?}, {witnessed:?}]"),
            kind,
            method,
            witnessed,
        }
    }

    pub fn verification(columns: &[Expr], method: Method) -> Self {
        Self {
            id: "verification".into(),
            kind: MeasureKind::Verification(columns.to_vec()),
            method,
            witnessed: Witnessed::Never,
        }
    }

    /// The leaf whose exact value this is.
    pub fn leaf(&self) -> Option<&Leaf> {
        if let MeasureKind::Exact(leaf) = &self.kind {
            Some(leaf)
        } else {
            None
        }
    }

    pub fn take(&self, instance: &mut Instance) -> Reading {
        instance.using(self.method, |instance| match &self.kind {
            MeasureKind::Exact(leaf) => instance.leaf(leaf, Window::ALL).into(),
            MeasureKind::Verification(columns) => verify(columns, instance),
            MeasureKind::Test { given, holds } => {
                match given.as_ref().map(|given| given.evaluate(instance)) {
                    Some(Ok(met)) if !met.is_true() => Reading::Unmet,
                    Some(Err(gap)) => Reading::Gap(gap),
                    _ => holds
                        .as_ref()
                        .map_or(Reading::True, |holds| holds.test(instance).into()),
                }
            }
        })
    }

    pub fn wants_witness(&self, reading: &Reading) -> bool {
        match self.witnessed {
            Witnessed::Never => false,
            Witnessed::FalseOrTight => matches!(reading, Reading::False | Reading::Tight),
            Witnessed::TrueOrTight => reading.holds(),
            Witnessed::Always => *reading != Reading::Gap(Gap::Undefined),
        }
    }
}

fn verify(columns: &[Expr], instance: &mut Instance) -> Reading {
    let budget = &mut instance.solver.budget;
    let timeout = budget.extend(budget.timeout().or(Some(VERIFICATION_TIME)));
    let compare = |column: &Expr| {
        let first = Reading::from(column.evaluate(instance));
        let second = if first.is_undecided() {
            first.clone()
        } else {
            instance
                .using(Method::Textbook, |instance| column.evaluate(instance))
                .into()
        };
        match second.limit() {
            Some(Limit::Interrupted) => second,
            _ if second.is_undecided() => Reading::Unmet,
            _ if first == second => Reading::True,
            _ => Reading::False,
        }
    };
    let readings: Vec<Reading> = columns.iter().map(compare).collect();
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
