//! Counting together the graphs whose readings agree. Such counts merge exactly, in any order.

use crate::experiment::plan::{Part, Plan, Reading};
use crate::experiment::spec::Source;
use crate::expr::{Evidence, Expr, Leaf, Scope};
use crate::families::{LazyGraph, Params, format_rational};
use crate::graph::{graph6, symmetry};
use crate::number::{Gap, Value};
use crate::search::{Method, Window};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// The most vertices of a witness that is put in canonical form.
const MAX_CANONICAL_ORDER: usize = 200;

/// The indices `start`, `start + step` and so on below `end`, within a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub step: usize,
}

impl Span {
    pub(crate) fn below(end: usize) -> Self {
        Self {
            start: 0,
            end,
            step: 1,
        }
    }

    pub(crate) fn of_one(index: usize) -> Self {
        Self {
            start: index,
            ..Self::below(index + 1)
        }
    }

    pub(crate) fn contains(self, index: usize) -> bool {
        (self.start..self.end).contains(&index)
            && (index - self.start).is_multiple_of(self.step.max(1))
    }

    /// The indices.
    pub fn indices(self) -> impl ExactSizeIterator<Item = usize> {
        (self.start..self.end).step_by(self.step.max(1))
    }

    /// The first `count` indices, and the rest.
    pub(crate) fn split(self, count: usize) -> (Self, Self) {
        let middle = self
            .start
            .saturating_add(count.saturating_mul(self.step))
            .min(self.end);
        (
            Self {
                end: middle,
                ..self
            },
            Self {
                start: middle,
                ..self
            },
        )
    }
}

/// A graph that shows something. The least is by order, size, then canonical graph6.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Witness {
    /// The number of vertices.
    pub order: u64,
    /// The number of edges.
    pub size: u64,
    /// The canonical graph6, or the name of a graph too large for that.
    pub canonical: String,
    /// The graph with its own labels, if the results depend on them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labelled: Option<String>,
    /// Its place among the graphs that a program gave. Journals do not keep this.
    #[serde(skip)]
    pub place: Option<usize>,
}

impl Witness {
    /// The graph6 or the name to show.
    pub fn label(&self) -> &str {
        self.labelled.as_ref().unwrap_or(&self.canonical)
    }
}

/// Graphs with the same readings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    /// One for each measure of the part, or only the filter's if that is not met.
    pub readings: Vec<Reading>,
    /// How many graphs.
    pub count: u64,
    /// The index in its batch and the label of the first of them.
    pub first: (usize, String),
    /// The least of them, if a claim may need it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub least: Option<Witness>,
}

impl Cell {
    pub(crate) fn offer_witness(&mut self, lazy_graph: &LazyGraph, is_labelled: bool) {
        let (order, size) = lazy_graph
            .order_and_size()
            .map_or((0, 0), |(order, size)| (order as u64, size as u64));
        if self
            .least
            .as_ref()
            .is_some_and(|least| (least.order, least.size) < (order, size))
        {
            return;
        }
        let graph = (order <= MAX_CANONICAL_ORDER as u64)
            .then(|| lazy_graph.graph()?.ok())
            .flatten();
        let canonical = graph.map_or_else(
            || lazy_graph.label().into(),
            |graph| graph6::to_graph6(&symmetry::canonical(graph)),
        );
        self.keep_least(Some(Witness {
            order,
            size,
            canonical,
            labelled: is_labelled.then(|| lazy_graph.label().into()),
            place: lazy_graph.given.map(|given| given.place),
        }));
    }

    fn keep_least(&mut self, other: Option<Witness>) {
        self.least = self.least.take().into_iter().chain(other).min();
    }

    /// Whether the graphs are left out by the experiment's `where`.
    pub fn is_filtered_out(&self, plan: &Plan) -> bool {
        plan.spec.filter.is_some() && !self.readings[0].holds() && !self.readings[0].is_undecided()
    }

    /// Whether they are left out because that `where` is undefined on them.
    pub fn is_skipped(&self, plan: &Plan) -> bool {
        plan.spec.filter.is_some() && self.readings[0] == Reading::Gap(Gap::Undefined)
    }

    /// How its readings were verified.
    pub fn evidence(&self) -> Evidence {
        Reading::evidence_among(&self.readings)
    }

    /// `ok`, or why some reading is missing.
    pub fn status(&self) -> String {
        self.readings
            .iter()
            .find(|reading| reading.is_undecided())
            .map_or("ok".into(), |reading| reading.clone().into())
    }
}

/// The results of a span of one batch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slice {
    /// The graphs that it covers.
    pub span: Span,
    /// Their readings, in the order of each cell's first graph.
    pub cells: Vec<Cell>,
    /// For each stored row, the graph's index and its cell.
    pub rows: Vec<(u32, u32)>,
    /// For each stored row, a line with the graph's label.
    pub labels: String,
    /// How many of its graphs lack a vertex of the starting position. Journals do not keep this.
    #[serde(skip)]
    pub without_start: u64,
    /// The certificates of its graphs in order, if the plan keeps them. No journal stores them.
    #[serde(skip)]
    pub certificates: String,
}

impl Slice {
    /// Each stored row's label and cell number.
    pub fn stored(&self) -> impl Iterator<Item = (&str, usize)> {
        self.labels
            .split('\n')
            .zip(&self.rows)
            .map(|(label, &(_, cell))| (label, cell as usize))
    }

    /// One slice for several of one batch, with its rows in order.
    pub(crate) fn join(mut slices: Vec<Self>) -> Option<Self> {
        if slices.len() <= 1 {
            return slices.pop();
        }
        let mut cells: Vec<(Cell, usize)> = Vec::new();
        let mut rows: Vec<(u32, usize, &str)> = Vec::new();
        for slice in &slices {
            let offset = cells.len();
            cells.extend(slice.cells.iter().cloned().zip(offset..));
            rows.extend(
                slice
                    .stored()
                    .zip(&slice.rows)
                    .map(|((label, cell), row)| (row.0, offset + cell, label)),
            );
        }
        cells.sort_by_key(|(cell, _)| cell.first.0);
        rows.sort_by_key(|row| row.0);
        let mut renumbered = vec![0; cells.len()];
        cells
            .iter()
            .zip(0..)
            .for_each(|((_, old), new)| renumbered[*old] = new);
        Some(Self {
            span: Span {
                start: 0,
                end: slices.iter().map(|slice| slice.span.end).max()?,
                step: 1,
            },
            cells: cells.into_iter().map(|(cell, _)| cell).collect(),
            without_start: slices.iter().map(|slice| slice.without_start).sum(),
            certificates: String::new(),
            labels: rows.iter().flat_map(|row| [row.2, "\n"]).collect(),
            rows: rows.iter().map(|row| (row.0, renumbered[row.1])).collect(),
        })
    }
}

/// A cell with where its graphs came from.
#[derive(Clone, Debug)]
pub struct Group {
    /// The number of the plan's part.
    pub part: usize,
    /// The family's parameters.
    pub params: Params,
    /// The graphs.
    pub cell: Cell,
}

impl Group {
    /// The value of `expr` on these graphs, from the readings taken by `method`.
    ///
    /// # Errors
    /// If it is undefined or undecided on them.
    pub fn evaluate(&self, expr: &Expr, plan: &Plan, method: Method) -> Value {
        expr.evaluate(&mut Readings {
            part: &plan.parts[self.part],
            params: &self.params,
            readings: &self.cell.readings,
            method,
        })
    }

    /// The part's name with the parameters, such as `spider legs=1 length=3`.
    pub fn origin(&self, plan: &Plan) -> String {
        let part = &plan.parts[self.part];
        if let Source::Family(selection) = &part.source
            && part.name == selection.name()
            && let Some(text) = selection.describe(&self.params)
        {
            return text;
        }
        let add =
            |text, (name, value): &(_, _)| format!("{text} {name}={}", format_rational(*value));
        self.params.iter().fold(part.name.clone(), add)
    }
}

/// Stored readings as a scope for expressions.
pub(crate) struct Readings<'a> {
    pub part: &'a Part,
    pub params: &'a Params,
    pub readings: &'a [Reading],
    pub method: Method,
}

impl Readings<'_> {
    /// The reading of the exact value of `leaf`, or that of the filter if it is the only one.
    pub fn of(&self, leaf: &Leaf) -> Option<&Reading> {
        let at = self.part.position_of_leaf(&leaf.name, self.method)?;
        self.readings.get(at).or(self.readings.first())
    }
}

impl Scope for Readings<'_> {
    fn leaf(&mut self, leaf: &Leaf, _: Window) -> Value {
        let value = match leaf.parameter() {
            Some(name) => self
                .params
                .iter()
                .find(|(other, _)| **other == *name)
                .map(|&(_, value)| Ok(value.into())),
            None => self.of(leaf).map(Reading::value),
        };
        value.unwrap_or(Err(Gap::Undefined))
    }
}

/// Every distinct outcome of an experiment, with its multiplicity, in order of first appearance.
#[derive(Default)]
pub struct Census {
    /// The outcomes, without those of graphs that the experiment's `where` leaves out.
    pub groups: Vec<Group>,
    /// How many graphs the experiment's `where` leaves out.
    pub filtered_out: u64,
    /// For each part, how many of those it leaves out because it is undefined on them.
    skipped: HashMap<usize, u64>,
    /// For each part and kind of evidence, how many it leaves out on that evidence.
    pub(crate) filter_evidence: HashMap<(usize, Evidence), u64>,
    /// The groups of the latest part and parameters. Batches come in order, so earlier ones are complete.
    open: HashMap<Vec<Reading>, usize>,
}

impl Census {
    /// Adds the next slice.
    pub fn add(&mut self, plan: &Plan, part: usize, params: &Params, slice: &Slice) {
        if self
            .groups
            .last()
            .is_some_and(|last| last.part != part || last.params != *params)
        {
            self.open.clear();
        }
        for cell in &slice.cells {
            if cell.is_filtered_out(plan) {
                self.filtered_out += cell.count;
                *self
                    .filter_evidence
                    .entry((part, cell.evidence()))
                    .or_default() += cell.count;
                if cell.is_skipped(plan) {
                    *self.skipped.entry(part).or_default() += cell.count;
                }
            } else if let Some(&at) = self.open.get(&cell.readings) {
                self.groups[at].cell.count += cell.count;
                self.groups[at].cell.keep_least(cell.least.clone());
            } else {
                self.open.insert(cell.readings.clone(), self.groups.len());
                self.groups.push(Group {
                    part,
                    params: params.clone(),
                    cell: cell.clone(),
                });
            }
        }
    }

    /// The groups of each part and choice of parameters.
    pub fn by_parameters(&self) -> impl Iterator<Item = &[Group]> {
        self.groups
            .chunk_by(|a, b| a.part == b.part && a.params == b.params)
    }

    /// The number of graphs on which the experiment's `where` is undefined, in the parts that `on`
    /// names, or in all if it is empty.
    pub fn skipped(&self, plan: &Plan, on: &[String]) -> u64 {
        self.skipped
            .iter()
            .filter(|(part, _)| plan.parts[**part].is_among(on))
            .map(|(_, count)| count)
            .sum()
    }

    /// The number of graphs.
    pub fn graphs(&self) -> u64 {
        self.groups.iter().map(|group| group.cell.count).sum()
    }

    /// The number of graphs with a reading that is undecided.
    pub fn undecided(&self) -> u64 {
        let cells = self.groups.iter().map(|group| &group.cell);
        cells
            .filter(|cell| cell.readings.iter().any(Reading::is_undecided))
            .map(|cell| cell.count)
            .sum()
    }
}
