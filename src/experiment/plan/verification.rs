//! Which invariants of a plan have which second opinions.

use super::Plan;
use super::measure::Measure;
use crate::expr::{Expr, SECOND_SOLVER_TIME};
use crate::registry::SecondOpinion;
use crate::search::Method;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::time::Duration;

/// The invariants and audits in `expr`, each with its second opinion and the method that computes it.
/// A set counts as one that has none.
fn subjects(
    expr: &Expr,
    method: Method,
) -> impl Iterator<Item = (&'static str, SecondOpinion, Method)> {
    let parts = match expr.set_operator() {
        Some(_) => Vec::new(),
        None => expr.parts_with_methods(method),
    };
    let set = expr
        .set_operator()
        .map(|name| (name, SecondOpinion::Lacking, method));
    let of_part = |(part, method): (&Expr, Method)| {
        let subject = part.subject()?;
        Some((subject.name, subject.second_opinion, method))
    };
    parts.into_iter().filter_map(of_part).chain(set)
}

/// The invariants and audits that `expr` asks of the textbook or the plain solver, which have none.
pub(crate) fn lacking_textbook(expr: &Expr) -> impl Iterator<Item = &'static str> {
    subjects(expr, Method::Fast)
        .filter(|&(_, opinion, method)| {
            opinion == SecondOpinion::Lacking && !method.assumes_theorems()
        })
        .map(|(name, ..)| name)
}

/// The invariants and audits in `measures` whose second opinion is `wanted`.
pub(crate) fn having<'a>(
    wanted: SecondOpinion,
    measures: impl IntoIterator<Item = &'a Measure>,
) -> BTreeSet<&'static str> {
    let exprs = measures.into_iter().flat_map(Measure::expressions);
    let of_one = |expr: Expr| Vec::from_iter(subjects(&expr, Method::Fast));
    exprs
        .flat_map(of_one)
        .filter(|&(_, opinion, _)| opinion == wanted)
        .map(|(name, ..)| name)
        .collect()
}

/// Names with commas between them.
fn listed(names: &BTreeSet<&str>) -> String {
    Vec::from_iter(names.iter().copied()).join(", ")
}

/// What to tell the user of the invariants that [`lacking_textbook`] gives, if there are any.
pub(crate) fn caveat(lacking: &BTreeSet<&str>) -> Option<String> {
    (!lacking.is_empty()).then(|| {
        format!(
            "there is no textbook solver for {}, so textbook(...) or plain(...) is no confirmation there",
            listed(lacking)
        )
    })
}

impl Plan {
    /// How long second solvers may take on one graph, unless there is a timeout.
    pub(crate) fn second_solver_time(&self) -> Duration {
        self.spec.second_solver_time.unwrap_or(SECOND_SOLVER_TIME)
    }

    /// What the user should know if `textbook(...)` or `plain(...)` confirms less than it seems to.
    pub fn caveat(&self) -> Option<String> {
        caveat(&self.lacking_textbook)
    }

    /// Checks that some listed column gets certificates, and says if another gets none.
    ///
    /// # Errors
    /// If none does.
    pub fn check_certificates(&self) -> Result<Option<String>> {
        let columns = Vec::from_iter(self.spec.invariants.iter().map(Expr::to_string));
        ensure!(
            !self.columns_with_certificates(true).is_empty(),
            "there are no certificates for {}: they are for the invariants that `graphgames list` marks [certificate], by the fast or the no-symmetry solver",
            columns.join(",")
        );
        let lacking = self.columns_with_certificates(false);
        let caveat = || format!("there are no certificates for {}", listed(&lacking));
        Ok((!lacking.is_empty()).then(caveat))
    }

    /// The invariants and audits that nothing can verify.
    pub fn without_second_opinion(&self) -> BTreeSet<&'static str> {
        let measures = self.parts.iter().flat_map(|part| &part.measures);
        having(SecondOpinion::Lacking, measures)
    }

    /// The invariants and audits in the listed columns that get certificates, or else those that
    /// get none and do not come with the graph.
    pub fn columns_with_certificates(&self, wanted: bool) -> BTreeSet<&'static str> {
        let is_certified = |opinion, method: Method| {
            opinion == SecondOpinion::Certificate && method.assumes_theorems()
        };
        let columns = self.spec.invariants.iter();
        columns
            .flat_map(|column| subjects(column, self.spec.solver))
            .filter(|&(_, opinion, _)| opinion != SecondOpinion::Needless)
            .filter(|&(_, opinion, method)| is_certified(opinion, method) == wanted)
            .map(|(name, ..)| name)
            .collect()
    }
}
