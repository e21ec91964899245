//! Evaluating expressions on one graph.

use super::audits::Audit;
use super::expr::{Derivation, Expr, Leaf, LeafKind, Scope};
use super::invariants::Call;
use super::number::{Gap, Number, Value};
use crate::families::{Params, Specimen};
use crate::games::audit::{Tallies, Tally};
use crate::games::{Method, Solver, Window, kayles};
use crate::graph::{Graph, MAX_ORDER};
use anyhow::{Context, Result};
use rand::seq::SliceRandom;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A starting position, by the names of the vertices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Setup {
    /// The vertices that are dominated before the domination games start.
    pub dominated: Vec<String>,
    /// The brushes that are placed before the brushing game starts.
    pub brushes: BTreeMap<String, u64>,
}

/// What a [`Setup`] gives one vertex.
#[derive(Clone, Copy, Default)]
pub struct Start {
    /// Whether it is dominated.
    pub dominated: bool,
    /// The brushes on it.
    pub brushes: u64,
}

impl Setup {
    /// Whether the games start as usual.
    pub fn is_empty(&self) -> bool {
        self.dominated.is_empty() && self.brushes.is_empty()
    }

    /// The start of each vertex of `specimen`, or nothing if the games start as usual.
    pub fn resolve(&self, specimen: &Specimen) -> Result<Vec<Start>> {
        let can_start = |&order: &u128| !self.is_empty() && order <= MAX_ORDER.into();
        let Some(order) = specimen.order().filter(can_start) else {
            return Ok(Vec::new());
        };
        let mut starts = vec![Start::default(); order as usize];
        let find = |name: &String| {
            specimen
                .vertex(name)
                .with_context(|| format!("the graph {} has no vertex `{name}`", specimen.label()))
        };
        for name in &self.dominated {
            starts[find(name)?].dominated = true;
        }
        for (name, &brushes) in &self.brushes {
            starts[find(name)?].brushes = brushes;
        }
        Ok(starts)
    }
}

/// One thread's means of evaluating expressions, graph after graph.
pub struct Examiner {
    /// The solver that does the work.
    pub solver: Solver,
    seed: u64,
    notes: Notes,
}

impl Examiner {
    /// `seed` drives simulated plays.
    pub fn new(solver: Solver, seed: u64) -> Self {
        Self {
            solver,
            seed,
            notes: Notes::default(),
        }
    }

    /// The scope of one graph.
    pub fn on<'a>(
        &'a mut self,
        specimen: &'a Specimen,
        params: &'a Params,
        starts: &'a [Start],
    ) -> Instance<'a> {
        self.notes
            .values
            .iter_mut()
            .for_each(|note| note.known = Known::Nothing);
        self.notes.audits.clear();
        Instance {
            specimen,
            params,
            starts,
            seed: self.seed,
            solver: &mut self.solver,
            notes: &mut self.notes,
        }
    }
}

/// What has been computed on the current graph.
#[derive(Default)]
struct Notes {
    /// Entries outlive their graph, which spares allocating their names again.
    values: Vec<Note>,
    audits: Vec<(AuditKey, Result<Tallies, Gap>)>,
}

/// An examination's name and arguments, and the solvers that it ran with.
type AuditKey = (&'static str, Vec<Number>, Method);

struct Note {
    name: String,
    method: Method,
    known: Known,
}

enum Known {
    Nothing,
    Within(Window),
    Value(Value),
}

/// A graph with its parameters, as a scope for expressions.
pub struct Instance<'a> {
    specimen: &'a Specimen<'a>,
    params: &'a Params,
    starts: &'a [Start],
    seed: u64,
    pub(super) solver: &'a mut Solver,
    notes: &'a mut Notes,
}

impl Scope for Instance<'_> {
    fn leaf(&mut self, leaf: &Leaf, window: Window) -> Value {
        if let Some(name) = leaf.parameter() {
            return self
                .params
                .iter()
                .find(|(other, _)| **other == *name)
                .map(|&(_, value)| value.into())
                .ok_or(Gap::Undefined);
        }
        let at = self.find(leaf).unwrap_or_else(|| {
            self.notes.values.push(Note {
                name: leaf.name.clone(),
                method: self.solver.method,
                known: Known::Nothing,
            });
            self.notes.values.len() - 1
        });
        let proved = match &self.notes.values[at].known {
            Known::Value(value) => return value.clone(),
            Known::Within(proved) if window.clamp(proved.low) == window.clamp(proved.high) => {
                return Ok(Number::from_game_value(window.clamp(proved.low)));
            }
            Known::Within(proved) => *proved,
            Known::Nothing => Window::ALL,
        };
        let asked = Window {
            low: proved.clamp(window.low),
            high: proved.clamp(window.high),
        };
        let value = self.compute(leaf, asked);

        self.notes.values[at].known = match value
            .as_ref()
            .ok()
            .and_then(Number::game_value)
            .filter(|_| leaf.is_game_value())
        {
            Some(found) => {
                let (low, high) = (
                    if found > asked.low { found } else { proved.low },
                    if found < asked.high {
                        found
                    } else {
                        proved.high
                    },
                );
                if low == high {
                    Known::Value(value.clone())
                } else {
                    Known::Within(Window { low, high })
                }
            }
            None => Known::Value(value.clone()),
        };
        value
    }

    fn can_narrow(&self, leaf: &Leaf) -> bool {
        // The textbook solvers find the exact value whatever they are asked.
        (self.solver.method != Method::Textbook || matches!(leaf.kind, LeafKind::Derived(_)))
            && self
                .find(leaf)
                .is_none_or(|at| !matches!(self.notes.values[at].known, Known::Value(_)))
    }
}

impl Instance<'_> {
    fn find(&self, leaf: &Leaf) -> Option<usize> {
        self.notes
            .values
            .iter()
            .position(|note| note.method == self.solver.method && note.name == leaf.name)
    }

    /// Evaluates with another method.
    pub(super) fn using<T>(&mut self, method: Method, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.solver.method, method);
        let result = evaluate(self);
        self.solver.method = before;
        result
    }

    fn call<'c>(&'c mut self, args: &'c [Number], window: Window) -> Call<'c> {
        Call {
            specimen: self.specimen,
            starts: self.starts,
            seed: self.seed,
            solver: self.solver,
            args,
            window,
        }
    }

    fn arguments(&mut self, leaf: &Leaf) -> Result<Vec<Number>, Gap> {
        leaf.args.iter().map(|arg| arg.evaluate(self)).collect()
    }

    fn compute(&mut self, leaf: &Leaf, window: Window) -> Value {
        match leaf.kind {
            LeafKind::Invariant(invariant) => {
                let args = self.arguments(leaf)?;
                let number = (invariant.compute)(&mut self.call(&args, window))?;
                Ok(match number.game_value() {
                    Some(value) if leaf.is_game_value() => Number::from_game_value(value),
                    _ => number,
                })
            }
            LeafKind::Violations(audit) => Ok(self.tally(audit, leaf)?.violations.into()),
            LeafKind::Cases(audit) => Ok(self.tally(audit, leaf)?.cases.into()),
            LeafKind::Derived(derivation) => self.derive(derivation, &leaf.args[0], window),
            LeafKind::Parameter | LeafKind::Column => Err(Gap::Undefined),
        }
    }

    fn tally(&mut self, audit: &Audit, leaf: &Leaf) -> Result<Tally, Gap> {
        let key = (
            audit.examination.name,
            self.arguments(leaf)?,
            self.solver.method,
        );
        let at = self
            .notes
            .audits
            .iter()
            .position(|(other, _)| *other == key)
            .unwrap_or_else(|| {
                let tallies = (audit.examination.run)(&mut self.call(&key.1, Window::ALL));
                self.notes.audits.push((key, tallies));
                self.notes.audits.len() - 1
            });
        self.notes.audits[at]
            .1
            .as_ref()
            .map(|tallies| tallies.of(audit.name))
            .map_err(|gap| *gap)
    }

    /// The value of `expr` on another graph, whose vertex `i` starts as vertex `origins[i]` does here.
    pub(super) fn on(
        &mut self,
        expr: &Expr,
        window: Window,
        graph: Graph,
        origins: impl Iterator<Item = usize>,
    ) -> Value {
        self.solver.budget.check(1)?;
        let starts: Vec<Start> = origins
            .filter_map(|v| self.starts.get(v).copied())
            .collect();
        let (specimen, notes) = (&graph.into(), &mut Notes::default());
        expr.evaluate_in(
            window,
            &mut Instance {
                specimen,
                params: self.params,
                starts: &starts,
                seed: self.seed,
                solver: self.solver,
                notes,
            },
        )
    }

    fn derive(&mut self, derivation: Derivation, expr: &Expr, window: Window) -> Value {
        match derivation {
            Derivation::Itself => return expr.evaluate_in(window, self),
            Derivation::Textbook => {
                return self.using(Method::Textbook, |instance| {
                    expr.evaluate_in(window, instance)
                });
            }
            _ => {}
        }
        let graph = self
            .specimen
            .graph_within(&self.solver.budget)
            .ok_or(Gap::Undefined)??;
        let size = match derivation {
            Derivation::Completed => graph.order() * graph.order() / 2,
            _ => graph.size(),
        };
        let bytes = Graph::bytes_for(graph.order(), size);
        let _space = self.solver.with_room(|budget| budget.reserve(bytes))?;
        let cut = |cliques, to| {
            kayles::reduce_twins(graph, move |class| {
                if class.is_clique == cliques {
                    to
                } else {
                    usize::MAX
                }
            })
        };
        let (wanted, subgraphs) = match derivation {
            Derivation::Extreme(wanted, subgraphs) => (wanted, subgraphs),
            Derivation::Relabelled => {
                let mut order: Vec<usize> = graph.vertices().collect();
                order.shuffle(&mut self.call(&[], Window::ALL).rng());
                return self.using(Method::NoSymmetry, |instance| {
                    instance.on(expr, window, graph.induced(&order), order.iter().copied())
                });
            }
            Derivation::Completed => {
                let complete = self.call(&[], Window::ALL).complete()?;
                return self.on(expr, window, complete, graph.vertices());
            }
            // Twins that start differently are not alike.
            _ if !self.starts.is_empty() => return Err(Gap::Undefined),
            Derivation::CliquesCut => return self.on(expr, window, cut(true, 1), 0..0),
            Derivation::IndependentsCut => return self.on(expr, window, cut(false, 2), 0..0),
            _ => return self.on(expr, window, kayles::kernel(graph), 0..0),
        };
        self.extreme(wanted, subgraphs, graph, expr, window)
    }
}
