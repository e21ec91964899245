//! Questions about one graph.

use super::bounds::{bracket, time_for_a_question};
use super::errors::{Answer, Raised, classes, warn};
use super::options::Options;
use super::request::{Given, Start};
use super::values;
use super::waiting::Waiter;
use crate::builtin::BUILTIN;
use crate::experiment::plan::refuse_aggregates;
use crate::experiment::plan::verification::{caveat, lacking_textbook};
use crate::experiment::{Limits, Reading};
use crate::expr::{Evaluator, Evidence, Expr, Gap, Leaf, SECOND_SOLVER_TIME, Scope, Verifier};
use crate::families::{GivenGraph, Params};
use crate::limits::{Limit, Proved, Resources};
use crate::registry::{Setup, VertexSetup};
use crate::search::{Method, Window};
use anyhow::{Result, anyhow};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

/// Starting a thread takes longer than solving a small graph. So a graph up to this order is first
/// tried on the calling thread, for this long and with this much memory.
const SMALL_ORDER: usize = 64;
const FIRST_TRY: Duration = Duration::from_millis(2);
const FIRST_TRY_BYTES: usize = 32 << 20;

thread_local! {
    /// The evaluator of first tries, whose tables serve call after call.
    static AT_HAND: Cell<Option<Evaluator>> = const { Cell::new(None) };
}

/// A graph with its starting position.
pub struct Subject {
    pub given: GivenGraph,
    pub setup: Setup,
    pub starts: Vec<VertexSetup>,
    options: Options,
}

impl Subject {
    pub fn new(given: Given, start: Start, options: &Bound<PyDict>) -> Answer<Arc<Self>> {
        let given = given.at(0);
        let setup = Setup::from(start);
        let mut lazy_graph = given.lazy();
        // A message need not spell it out.
        lazy_graph.name = Some("that was given".into());
        let starts = setup.resolve(&lazy_graph)?;
        drop(lazy_graph);
        Ok(Arc::new(Self {
            given,
            setup,
            starts,
            options: Options::read(options)?,
        }))
    }

    /// Runs `job` on the calling thread if it is quick, and otherwise under the user's limits.
    pub fn compute<T: Send + 'static>(
        &self,
        py: Python,
        job: impl Fn(&mut Evaluator) -> Result<T> + Send + Sync + 'static,
    ) -> Answer<T> {
        if self.suits_a_first_try() {
            match py.detach(|| first_try(&job)) {
                Err(error) if error.is::<Limit>() => {}
                outcome => return Ok(outcome?),
            }
        }
        self.wait(py, self.options.timeout, job)
    }

    fn suits_a_first_try(&self) -> bool {
        let options = self.options;
        let is_usual =
            options.memory.is_none() && options.seed.is_none() && options.solver.is_none();
        let has_time = options.timeout.is_none_or(|timeout| timeout >= FIRST_TRY);
        is_usual && has_time && self.given.graph.order() <= SMALL_ORDER
    }

    pub fn wait<T: Send + 'static>(
        &self,
        py: Python,
        timeout: Option<Duration>,
        job: impl FnOnce(&mut Evaluator) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        let options = Options {
            timeout,
            ..self.options
        };
        Waiter::new().wait(py, options, move |limits| {
            let solver = limits.solver(options.solver.unwrap_or_default());
            job(&mut Evaluator::new(solver, options.seed.unwrap_or(0)))
        })
    }

    /// The value or the set that `expr` names. A limit is an error.
    fn read(&self, expr: &Expr, evaluator: &mut Evaluator) -> Result<Reading> {
        let lazy_graph = self.given.lazy();
        let params = Params::default();
        let mut instance = evaluator.on(&lazy_graph, &params, &self.starts);
        let reading = match expr {
            Expr::Leaf(leaf) => Reading::of_leaf(leaf, &mut instance),
            _ => expr.evaluate(&mut instance).into(),
        };
        if let Some(mismatch) = evaluator.verifier.mismatch.take() {
            return Err(mismatch.into());
        }
        reading
            .limit()
            .map_or(Ok(reading), |limit| Err(limit.into()))
    }

    /// What quick questions prove of the `value` of a game.
    fn bounds(&self, value: &Leaf, evaluator: &mut Evaluator) -> Proved {
        let graph = &self.given.graph;
        let lazy_graph = self.given.lazy();
        let params = Params::default();
        // No game without a parameter lasts longer.
        let ceiling = graph.order() + graph.size() + 1;
        bracket(ceiling as u32, |low| {
            evaluator.solver.budget.begin(0);
            let mut instance = evaluator.on(&lazy_graph, &params, &self.starts);
            let window = Window { low, high: low + 1 };
            let clamped = instance.leaf(value, window).ok()?;
            Some(clamped.compare(&low.into()).ok()?.is_gt())
        })
    }
}

fn first_try<T>(job: impl Fn(&mut Evaluator) -> Result<T>) -> Result<T> {
    let mut evaluator = AT_HAND.take().unwrap_or_else(|| {
        let limits = Limits {
            resources: Arc::new(Resources::new(FIRST_TRY_BYTES, 1)),
            timeout: Some(FIRST_TRY),
        };
        Evaluator::new(limits.solver(Method::Fast), 0)
    });
    evaluator.solver.budget.begin(0);
    let outcome = job(&mut evaluator);
    AT_HAND.set(Some(evaluator));
    outcome
}

/// The value of an expression, or the text of a set.
#[pyfunction]
pub fn solve(
    text: &str,
    given: Given,
    start: Start,
    verify: bool,
    options: &Bound<PyDict>,
) -> Answer<Py<PyAny>> {
    let py = options.py();
    let subject = Subject::new(given, start, options)?;
    let expr = Arc::new(parse(py, text, &subject.setup)?);
    let job = {
        let subject = subject.clone();
        let expr = expr.clone();
        move |evaluator: &mut Evaluator| {
            evaluator.verifier = Verifier::new(verify, false, SECOND_SOLVER_TIME);
            let reading = subject.read(&expr, evaluator)?;
            Ok((reading, evaluator.verifier.evidence))
        }
    };
    let outcome = match verify {
        // A verifier that runs out of time still gives the value, so a first try would pass.
        true => subject.wait(py, subject.options.timeout, job),
        false => subject.compute(py, job),
    };
    let (reading, evidence) = outcome.map_err(|Raised(error)| match error.downcast_ref() {
        Some(&limit) => undecided(py, limit, &expr, &subject).unwrap_or_else(|raised| raised),
        None => Raised(error),
    })?;
    if verify {
        insist_on(py, evidence, &expr)?;
    }
    let exception = match reading {
        Reading::Gap(Gap::Undefined) => {
            classes::Undefined::new_err(format!("`{expr}` is not defined on this graph"))
        }
        Reading::Gap(_) => classes::Undecided::new_err((
            format!("`{expr}` is undecided: inexact numbers are too close to call"),
            String::from(reading),
        )),
        _ => return Ok(values::reading(py, &reading, expr.is_surely_condition())?),
    };
    Err(exception.into())
}

fn parse(py: Python, text: &str, setup: &Setup) -> Answer<Expr> {
    let [expr] = <[Expr; 1]>::try_from(Expr::parse_row(text, &BUILTIN)?)
        .map_err(|_| anyhow!("in `{text}`: expected one expression, found a list"))?;
    refuse_aggregates(&expr)?;
    expr.invariants().try_for_each(|one| setup.admit(one))?;
    warn(py, caveat(&lacking_textbook(&expr).collect()))?;
    Ok(expr)
}

/// The exception for a `limit`, with bounds if `expr` is the value of a game.
fn undecided(py: Python, limit: Limit, expr: &Expr, subject: &Arc<Subject>) -> Answer<Raised> {
    let message = format!("`{expr}` is undecided ({limit})");
    let value = match expr {
        Expr::Leaf(leaf) if leaf.is_game_value() => leaf.clone(),
        _ => return Ok(classes::Undecided::new_err((message, limit.name())).into()),
    };
    let shared = subject.clone();
    let job = move |evaluator: &mut Evaluator| Ok(shared.bounds(&value, evaluator));
    let time = time_for_a_question(subject.options.timeout);
    let Proved { at_least, at_most } = subject.wait(py, Some(time), job)?;
    Ok(classes::Undecided::new_err((message, limit.name(), at_least, at_most)).into())
}

/// Fails if verification hit a limit, and warns if something has no second opinion.
fn insist_on(py: Python, evidence: Evidence, expr: &Expr) -> PyResult<()> {
    let message = format!("`{expr}` is {evidence}");
    if let Some(limit) = evidence.limit {
        return Err(classes::Undecided::new_err((message, limit.name())));
    }
    warn(py, evidence.is_lacking.then_some(message))
}
