//! Measures: the things that are read off each graph.

use super::revision::{self, Revised};
use super::{Reading, key};
use crate::expr::{Evidence, Expr, Instance, Leaf};
use crate::number::Gap;
use crate::registry::Setup;
use crate::search::Method;
use std::collections::BTreeSet;

/// Something read off each graph.
#[derive(Clone)]
pub(crate) struct Measure {
    /// Determines its readings, together with its revisions.
    pub id: String,
    kind: MeasureKind,
    /// The supplied columns that it uses.
    pub columns: BTreeSet<String>,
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
    /// How the measure before it was verified.
    Evidence,
}

/// The readings for which the least graph must be found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Witnessed {
    Never,
    FalseOrTight,
    TrueOrTight,
    Always,
}

impl Measure {
    pub fn exact(leaf: &Leaf, method: Method, witnessed: Witnessed) -> Self {
        let expr = Expr::Leaf(leaf.clone());
        let columns = expr.supplied().map(String::from).collect();
        Self {
            id: key::measure(&key::with_columns(&leaf.name, &columns), method, witnessed),
            columns,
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
        let supplied = given.into_iter().chain(holds).flat_map(Expr::supplied);
        let columns = supplied.map(String::from).collect();
        let test = key::with_columns(&format!("if {when} then {what}"), &columns);
        Self {
            id: key::measure(&test, method, witnessed),
            columns,
            kind,
            method,
            witnessed,
        }
    }

    /// The measure that follows this one if values are verified.
    pub fn evidence(&self) -> Self {
        Self {
            id: key::evidence(&self.id),
            kind: MeasureKind::Evidence,
            method: self.method,
            columns: BTreeSet::new(),
            witnessed: Witnessed::Never,
        }
    }

    /// What it evaluates.
    pub fn expressions(&self) -> Vec<Expr> {
        match &self.kind {
            MeasureKind::Exact(leaf) => vec![Expr::Leaf(leaf.clone())],
            MeasureKind::Test { given, holds } => given.iter().chain(holds).cloned().collect(),
            MeasureKind::Evidence => Vec::new(),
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

    /// The revisions that bear on its readings from the position `setup`.
    pub fn revisions(&self, setup: &Setup) -> BTreeSet<Revised> {
        let of = |expr: &Expr| revision::bearing_on(expr, self.method, setup);
        let mut revisions: BTreeSet<_> = self.expressions().iter().flat_map(of).collect();
        if let MeasureKind::Test {
            holds: Some(holds), ..
        } = &self.kind
            && holds.inequalities().is_some_and(|links| links.len() > 1)
        {
            revisions.insert(revision::CHAINS);
        }
        revisions
    }

    pub fn take(&self, instance: &mut Instance) -> Reading {
        let reading = instance.using(self.method, |instance| match &self.kind {
            MeasureKind::Exact(leaf) => Reading::of_leaf(leaf, instance),
            MeasureKind::Evidence => {
                Reading::Evidence(std::mem::take(&mut instance.verifier.evidence))
            }
            MeasureKind::Test { given, holds } => {
                match given.as_ref().map(|given| given.evaluate(instance)) {
                    Some(Ok(met)) if !met.is_true() => Reading::Unmet,
                    Some(Err(gap)) => Reading::Gap(gap),
                    _ => holds
                        .as_ref()
                        .map_or(Reading::True, |holds| holds.test(instance).into()),
                }
            }
        });
        if let Some(limit) = reading.limit() {
            instance.verifier.rely_on(Evidence::cut_short(limit));
        }
        reading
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
