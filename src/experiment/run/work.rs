//! Taking a part's measures on a span of graphs.

use super::queue::Lease;
use super::{Cell, Slice, Span};
use crate::experiment::plan::{Plan, Reading};
use crate::expr::Evaluator;
use crate::families::LazyGraph;
use crate::limits::Limit;
use crate::search::checkpoint::Ending;
use anyhow::{Error, Result};
use foldhash::HashMap;
use std::time::{Duration, Instant};

/// Measures graphs off the front of the lease until `pace` has passed or another thread wants work.
/// A graph that hits a limit gets a slice of its own, so that it can be retried alone.
pub(super) fn measure(
    plan: &Plan,
    lease: &mut Lease,
    evaluator: &mut Evaluator,
    pace: Duration,
) -> (Vec<Slice>, Option<Error>) {
    let open = lease.open.clone();
    let started = Instant::now();
    let part = &plan.parts[open.task.part];
    let params = &open.task.batch.params;
    let keep = plan.keep().and_then(|keep| part.position(&keep));
    let builder = |span: Span| SliceBuilder {
        plan,
        part: open.task.part,
        keep,
        slice: empty(span),
        index: HashMap::default(),
    };
    let mut decided = builder(lease.span);
    let mut readings = Vec::new();
    evaluator.solver.record_in(open.task.archives.clone());
    let mut step = |decided: &mut SliceBuilder, span: Span| -> Result<Option<Slice>> {
        let lazy_graph = open.graphs.get(span.start)?;
        evaluator
            .solver
            .budget
            .begin(open.offset + span.start as u64 + 1);
        evaluator.solver.open_record(span.start);
        let has_start = plan.read(
            open.task.part,
            &lazy_graph,
            params,
            evaluator,
            &mut readings,
        )?;
        let is_interrupted = |reading: &Reading| reading.limit() == Some(Limit::Interrupted);
        if readings.iter().any(is_interrupted) {
            evaluator.solver.close_record(Ending::Interrupted);
            return Err(Limit::Interrupted.into());
        }
        let is_cut_short = readings.iter().any(Reading::is_cut_short);
        evaluator.solver.close_record(match is_cut_short {
            true => Ending::CutShort,
            false => Ending::Decided,
        });
        let mut alone = is_cut_short.then(|| builder(span));
        let slice = match &mut alone {
            Some(alone) => alone.add(span, &lazy_graph, &readings, has_start),
            None => decided.add(span, &lazy_graph, &readings, has_start),
        };
        if let Some(certificates) = evaluator.verifier.certificates.take() {
            slice.certificates += &certificates;
        }
        Ok(alone.map(|builder| builder.slice))
    };
    let mut undecided = None;
    let mut failure = None;
    while lease.span.start < lease.span.end && undecided.is_none() {
        let (one, rest) = lease.span.split(1);
        match step(&mut decided, one) {
            Ok(alone) => (undecided, lease.span) = (alone, rest),
            Err(error) => {
                failure = Some(error).filter(|error| !error.is::<Limit>());
                break;
            }
        }
        let elapsed = started.elapsed();
        if elapsed > pace || elapsed > pace / 100 && lease.is_wanted_back() {
            break;
        }
    }
    // An empty batch is delivered too, so that its emptiness is on record.
    let decided = Some(decided.slice).filter(|slice| !slice.cells.is_empty() || open.total == 0);
    (decided.into_iter().chain(undecided).collect(), failure)
}

fn empty(span: Span) -> Slice {
    Slice {
        span: span.split(0).0,
        cells: Vec::new(),
        rows: Vec::new(),
        labels: String::new(),
        without_start: 0,
        certificates: String::new(),
    }
}

/// A slice under construction.
struct SliceBuilder<'a> {
    plan: &'a Plan,
    part: usize,
    /// Where the reading of `keep` is.
    keep: Option<usize>,
    slice: Slice,
    /// For each cell's readings: its number, and whether it needs a witness and its rows stored.
    index: HashMap<Vec<Reading>, (usize, bool, bool)>,
}

impl SliceBuilder<'_> {
    fn add(
        &mut self,
        one: Span,
        lazy_graph: &LazyGraph,
        readings: &[Reading],
        has_start: bool,
    ) -> &mut Slice {
        let (number, witnessed, stored) = self.index.get(readings).copied().unwrap_or_else(|| {
            let cell = Cell {
                readings: readings.to_vec(),
                count: 0,
                first: (one.start, lazy_graph.label().into()),
                least: None,
            };
            let mut pairs = self.plan.parts[self.part].measures.iter().zip(readings);
            let witnessed = pairs.any(|(measure, reading)| measure.wants_witness(reading));
            let is_kept = self
                .keep
                .and_then(|at| readings.get(at))
                .is_none_or(Reading::holds);
            let stored = !cell.is_filtered_out(self.plan)
                && (is_kept || readings.iter().any(Reading::is_undecided));
            let entry = (self.slice.cells.len(), witnessed, stored);
            self.slice.cells.push(cell);
            self.index.insert(readings.to_vec(), entry);
            entry
        });
        let cell = &mut self.slice.cells[number];
        cell.count += 1;
        if witnessed {
            cell.offer_witness(lazy_graph, self.plan.is_labelled);
        }
        if stored {
            self.slice.rows.push((one.start as u32, number as u32));
            self.slice.labels.push_str(&lazy_graph.label());
            self.slice.labels.push('\n');
        }
        self.slice.without_start += u64::from(!has_start);
        self.slice.span.end = one.end;
        &mut self.slice
    }
}
