//! From a part's source to the readings of each graph.

use super::{Plan, Reading};
use crate::expr::{Evaluator, Verifier};
use crate::families::{Batch, LazyGraph, Params};
use anyhow::{Error, Result, anyhow};

impl Plan {
    /// Checks before any work is done that each part has the columns that are asked of it.
    pub(super) fn check_columns(&self) -> Result<()> {
        for (part, graphs) in self.parts.iter().zip(&self.spec.graphs) {
            if !part.variables.0.is_empty() {
                let check = |columns: &[String]| part.variables.check(columns, &self.spec.registry);
                let checked = part.source.check_columns(check);
                checked.map_err(|error| self.spec.locate(graphs.span(), error))?;
            }
        }
        Ok(())
    }

    /// Checks that some graph has the vertices of the starting position, which would use up a stream.
    pub(crate) fn check_start(&self) -> Result<()> {
        if self.setup.is_empty() {
            return Ok(());
        }
        let mut outcome = Ok(());
        for batch in (0..self.parts.len()).flat_map(|part| self.batches(part)) {
            let graphs = (batch?.open)()?;
            for index in 0..graphs.count() {
                if self.setup.resolve(&graphs.get(index)?).is_ok() {
                    return Ok(());
                } else if outcome.is_ok() {
                    outcome = Err(self.missing_start());
                }
            }
        }
        outcome
    }

    /// The error for a starting position that no graph has, most likely by a slip in a name.
    pub(crate) fn missing_start(&self) -> Error {
        let named = self.setup.dominated.iter().chain(self.setup.brushes.keys());
        anyhow!(
            "no graph has every vertex of the starting position: `{}`",
            Vec::from_iter(named.cloned()).join("`, `")
        )
    }

    /// The batches of a part. Only now can the columns of a stream be checked.
    pub(crate) fn batches(&self, part: usize) -> impl Iterator<Item = Result<Batch>> + Send {
        let part = &self.parts[part];
        let check = |columns: &[String]| part.variables.check(columns, &self.spec.registry);
        part.source.checked_batches(self.spec.seed, check)
    }

    /// Calls `visit` with each graph in turn.
    ///
    /// # Errors
    /// If a graph cannot be read or generated, or `visit` fails.
    pub fn for_each_graph(&self, mut visit: impl FnMut(LazyGraph) -> Result<()>) -> Result<()> {
        let sources = self.parts.iter().map(|part| &part.source);
        for batch in sources.flat_map(|source| source.batches(self.spec.seed)) {
            let graphs = (batch?.open)()?;
            for index in 0..graphs.count() {
                visit(graphs.get(index)?)?;
            }
        }
        Ok(())
    }

    /// Replaces `readings` with those of a part's measures, or if the filter is not met with its
    /// reading and any evidence for that. Returns whether the graph has the vertices of the starting position.
    pub(crate) fn read(
        &self,
        part: usize,
        lazy_graph: &LazyGraph,
        params: &Params,
        evaluator: &mut Evaluator,
        readings: &mut Vec<Reading>,
    ) -> Result<bool> {
        let part = &self.parts[part];
        let supplied = part.variables.read(lazy_graph.row)?;
        evaluator.verifier = Verifier::new(
            self.spec.verify,
            self.spec.keeps_certificates,
            self.second_solver_time(),
        );
        let starts = self.setup.resolve(lazy_graph);
        let instance = match &starts {
            Ok(starts) => evaluator.on(lazy_graph, params, starts),
            Err(_) => evaluator.on(lazy_graph, params, &[]).without_start(),
        };
        let mut instance = instance.supplying(&supplied);
        readings.clear();
        let of_filter = 1 + usize::from(self.spec.verify);
        for measure in &part.measures {
            readings.push(measure.take(&mut instance));
            if self.spec.filter.is_some() && readings.len() == of_filter && !readings[0].holds() {
                break;
            }
        }
        match instance.verifier.mismatch.take() {
            Some(mismatch) => Err(mismatch.into()),
            None => Ok(starts.is_ok()),
        }
    }
}
