//! Building a large graph within a job's limits.

use super::GraphError;
use crate::limits::Budget;
use std::cell::Cell;

/// Counts the steps of building a graph, and consults a budget once in many. The default never stops.
#[derive(Default)]
pub(crate) struct Pace<'a> {
    budget: Option<&'a Budget>,
    steps: Cell<usize>,
}

impl<'a> Pace<'a> {
    const STEPS_PER_CHECK: usize = 1 << 14;

    pub fn within(budget: &'a Budget) -> Self {
        Self {
            budget: Some(budget),
            steps: Cell::new(0),
        }
    }

    /// Counts work comparable to adding this many edges.
    #[inline]
    pub fn advance(&self, steps: usize) -> Result<(), GraphError> {
        let Some(budget) = self.budget else {
            return Ok(());
        };
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() < Self::STEPS_PER_CHECK {
            return Ok(());
        }
        self.steps.set(0);
        budget.check(0).map_err(GraphError::Stopped)
    }
}
