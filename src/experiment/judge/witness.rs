//! Verifying one graph before it is reported, if that is quick.

use super::claims::Finding;
use super::verified::evidence_at;
use crate::experiment::plan::measure::Measure;
use crate::experiment::plan::{Plan, PlannedClaim, Reading};
use crate::experiment::run::{Hunt, Limits};
use crate::experiment::spec::Source;
use crate::expr::{Derivation, Evaluator, Evidence, Expr, LeafKind, Mismatch, Verifier};
use crate::families::{LazyGraph, Params};
use crate::graph::{Graph, graph6};
use crate::limits::Limit;
use crate::number::Number;
use crate::registry::Yields;
use crate::search::Method;
use anyhow::{Result, ensure};
use std::time::Duration;

/// The time for verifying one graph that no one asked to have verified.
const QUICK: Duration = Duration::from_secs(1);

impl Finding {
    /// How the witness of this finding on `claim` is verified, if there is one. Unless the whole
    /// plan was, the witness is solved again, as it is shown.
    ///
    /// # Errors
    /// With a [`Mismatch`] if it is no witness, or if the run is interrupted.
    pub fn verify_witness(
        &self,
        plan: &Plan,
        claim: &PlannedClaim,
        limits: &Limits,
    ) -> Result<Option<Evidence>> {
        let (Some(witness), Some(group)) = (&self.witness, &self.witness_group) else {
            return Ok(None);
        };
        let part = &plan.parts[group.part];
        let measures = plan.grounds(claim);
        if plan.spec.verify {
            let places = part.evidence_positions(&measures);
            return Ok(Some(evidence_at(&places, group)));
        }
        // A position names the vertices as the file does, and graph6 has lost those names.
        let needs_names = !plan.setup.is_empty() && !matches!(part.source, Source::Family(_));
        let mut exprs = measures.iter().flat_map(Measure::expressions);
        if needs_names || !exprs.all(|expr| follows_from_label(&expr)) {
            return Ok(Some(Evidence::lacking()));
        }
        let Ok(graph) = graph6::parse(witness.label()) else {
            return Ok(Some(Evidence::cut_short(Limit::TooLarge)));
        };
        let lazy_graph = graph.into();
        let starts = plan.setup.resolve(&lazy_graph)?;
        let mut evaluator = quick_evaluator(claim.method, plan.spec.seed, limits);
        let mut instance = evaluator.on(&lazy_graph, &group.params, &starts);
        for measure in &measures {
            let place = part.position(measure);
            let Some(reported) = place.and_then(|at| group.cell.readings.get(at)) else {
                continue;
            };
            let found = measure.take(&mut instance);
            compare(
                reported,
                &found,
                &measure.id,
                witness.label(),
                instance.verifier,
            )?;
        }
        Ok(Some(evaluator.verifier.evidence))
    }
}

impl Hunt {
    /// How it is verified that `graph` meets the condition, and that its objective has this `value`.
    ///
    /// # Errors
    /// With a [`Mismatch`] if that is not so, or if the hunt is interrupted.
    pub fn verify(&self, graph: &Graph, value: &Number, limits: &Limits) -> Result<Evidence> {
        let lazy_graph = LazyGraph::from(graph.clone());
        let label = graph6::to_graph6(graph);
        let params = Params::default();
        let mut evaluator = quick_evaluator(self.method, self.seed, limits);
        let mut instance = evaluator.on(&lazy_graph, &params, &[]);
        let condition = self.given.iter().map(|given| (given, true.into()));
        for (expr, reported) in condition.chain([(&self.objective, value.clone())]) {
            let found = expr.evaluate(&mut instance).into();
            let reported = Reading::Number(reported);
            compare(
                &reported,
                &found,
                &expr.to_string(),
                &label,
                instance.verifier,
            )?;
        }
        Ok(evaluator.verifier.evidence)
    }
}

fn quick_evaluator(method: Method, seed: u64, limits: &Limits) -> Evaluator {
    let quick = Limits {
        resources: limits.resources.clone(),
        timeout: Some(QUICK),
    };
    let mut evaluator = Evaluator::new(quick.solver(method), seed);
    evaluator.verifier = Verifier::new(true, false, QUICK);
    evaluator
}

/// Whether a witness as it is shown determines `expr`. A table's row is lost by then, and an audit,
/// a reduction or a user's function may depend on how the vertices were numbered.
fn follows_from_label(expr: &Expr) -> bool {
    expr.parts(|_| true).into_iter().all(|part| match part {
        Expr::Leaf(leaf) => match &leaf.kind {
            LeafKind::Invariant(invariant) => invariant.yields != Yields::Anything,
            LeafKind::Supplied
            | LeafKind::Violations(..)
            | LeafKind::Cases(..)
            | LeafKind::Derived(Derivation::Reduced(_)) => false,
            _ => true,
        },
        _ => true,
    })
}

/// Fails if the reading of `what` that was `found` by `verifier` contradicts the `reported` one.
fn compare(
    reported: &Reading,
    found: &Reading,
    what: &str,
    label: &str,
    verifier: &mut Verifier,
) -> Result<()> {
    if let Some(mismatch) = verifier.mismatch.take() {
        return Err(mismatch.into());
    }
    match found.limit() {
        Some(Limit::Interrupted) => return Err(Limit::Interrupted.into()),
        Some(limit) => verifier.rely_on(Evidence::cut_short(limit)),
        None => {
            let [before, now] = [reported, found].map(|reading| String::from(reading.clone()));
            ensure!(
                reported == found || reported.is_undecided(),
                Mismatch(format!(
                    "`{what}` of {label} was {before}, and is now {now}"
                ))
            );
        }
    }
    Ok(())
}
