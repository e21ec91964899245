//! Evaluating expressions on one graph.

use super::variations::Variation;
use super::verifier::Job;
use super::{Derivation, Evidence, Expr, Leaf, LeafKind, Scope, Variations, Verifier};
use crate::families::{LazyGraph, Params};
use crate::graph::Graph;
use crate::number::{Gap, Number, Value};
use crate::registry::{
    Audit, Call, Invariant, SecondOpinion, Statement, Tallies, Tally, VertexSetup,
};
use crate::search::{Method, Solver, Window};
use rand::seq::SliceRandom;
use std::hash::Hash;

/// One thread's means of evaluating expressions, graph after graph.
pub struct Evaluator {
    /// The solver that does the work.
    pub solver: Solver,
    seed: u64,
    notes: Computed,
    pub(crate) verifier: Verifier,
}

impl Evaluator {
    /// `seed` drives simulated plays.
    pub fn new(solver: Solver, seed: u64) -> Self {
        Self {
            solver,
            seed,
            notes: Computed::default(),
            verifier: Verifier::default(),
        }
    }

    /// The scope of one graph.
    pub fn on<'a>(
        &'a mut self,
        lazy_graph: &'a LazyGraph,
        params: &'a Params,
        starts: &'a [VertexSetup],
    ) -> Instance<'a> {
        for note in &mut self.notes.values {
            note.known = Learnt::Nothing;
            note.evidence = Evidence::default();
        }
        self.notes.audits.clear();
        Instance {
            lazy_graph,
            params,
            starts,
            has_start: true,
            supplied: &[],
            seed: self.seed,
            solver: &mut self.solver,
            notes: &mut self.notes,
            verifier: &mut self.verifier,
        }
    }
}

/// What has been computed on the current graph.
#[derive(Default)]
struct Computed {
    /// Entries outlive their graph, which spares allocating their names again.
    values: Vec<Note>,
    audits: Vec<(AuditKey, Result<Tallies, Gap>)>,
}

/// An audit's first statement, its arguments, and the solvers that it ran with.
type AuditKey = (&'static str, Vec<Number>, Method);

struct Note {
    name: String,
    method: Method,
    known: Learnt,
    evidence: Evidence,
}

enum Learnt {
    Nothing,
    Within(Window),
    Value(Value),
}

/// A graph with its parameters, as a scope for expressions.
pub struct Instance<'a> {
    pub(super) lazy_graph: &'a LazyGraph<'a>,
    params: &'a Params,
    pub(super) starts: &'a [VertexSetup],
    has_start: bool,
    supplied: &'a [(&'a str, Value)],
    seed: u64,
    pub(crate) solver: &'a mut Solver,
    notes: &'a mut Computed,
    pub(crate) verifier: &'a mut Verifier,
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
                known: Learnt::Nothing,
                evidence: Evidence::default(),
            });
            self.notes.values.len() - 1
        });
        self.verifier.rely_on(self.notes.values[at].evidence);
        let proved = match &self.notes.values[at].known {
            Learnt::Value(value) => return value.clone(),
            Learnt::Within(proved) if window.clamp(proved.low) == window.clamp(proved.high) => {
                return Ok(Number::from_game_value(window.clamp(proved.low)));
            }
            Learnt::Within(proved) => *proved,
            Learnt::Nothing => Window::ALL,
        };
        let asked = Window {
            low: proved.clamp(window.low),
            high: proved.clamp(window.high),
        };
        let noted = self.notes.values[at].evidence;
        let outer = std::mem::replace(&mut self.verifier.evidence, noted);
        let label = ("leaf", &leaf.name, asked, self.solver.method);
        let value = self.within(label, |instance| instance.compute(leaf, asked));
        self.notes.values[at].evidence = self.verifier.evidence;
        self.verifier.rely_on(outer);

        self.notes.values[at].known = match value
            .as_ref()
            .ok()
            .and_then(Number::game_value)
            .filter(|_| leaf.is_game_value())
        {
            Some(found) => {
                let low = if found > asked.low { found } else { proved.low };
                let high = if found < asked.high {
                    found
                } else {
                    proved.high
                };
                if low == high {
                    Learnt::Value(value.clone())
                } else {
                    Learnt::Within(Window { low, high })
                }
            }
            None => Learnt::Value(value.clone()),
        };
        value
    }

    fn can_narrow(&self, leaf: &Leaf) -> bool {
        // The textbook solvers find the exact value whatever they are asked.
        (self.solver.method != Method::Textbook || matches!(leaf.kind, LeafKind::Derived(_)))
            && self
                .find(leaf)
                .is_none_or(|at| !matches!(self.notes.values[at].known, Learnt::Value(_)))
    }
}

impl<'a> Instance<'a> {
    /// Gives the values of the [supplied](LeafKind::Supplied) columns, by their leaves' names.
    pub fn supplying(self, supplied: &'a [(&'a str, Value)]) -> Self {
        Self { supplied, ..self }
    }

    /// Says that the graph lacks a vertex of the starting position. All that does not come with the
    /// graph is then undefined.
    pub(crate) fn without_start(self) -> Self {
        Self {
            has_start: false,
            ..self
        }
    }

    /// The graph, to compute something from.
    pub(super) fn graph(&self) -> Result<&'a Graph, Gap> {
        if !self.has_start {
            return Err(Gap::Undefined);
        }
        let built = self.lazy_graph.graph_within(&self.solver.budget);
        Ok(built.ok_or(Gap::Undefined)??)
    }

    fn find(&self, leaf: &Leaf) -> Option<usize> {
        self.notes
            .values
            .iter()
            .position(|note| note.method == self.solver.method && note.name == leaf.name)
    }

    /// Evaluates with another method.
    pub(crate) fn using<T>(&mut self, method: Method, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.solver.method, method);
        let result = evaluate(self);
        self.solver.method = before;
        result
    }

    /// Evaluates under a `label` that says what, by which checkpoints tell its searches from others.
    pub(super) fn within<T>(
        &mut self,
        label: impl Hash,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.solver.enter(label);
        let result = evaluate(self);
        self.solver.leave(outer);
        result
    }

    fn call<'c>(&'c mut self, args: &'c [Number], window: Window) -> Call<'c> {
        Call {
            lazy_graph: self.lazy_graph,
            starts: self.starts,
            seed: self.seed,
            solver: self.solver,
            args,
            window,
        }
    }

    pub(super) fn arguments(&mut self, leaf: &Leaf) -> Result<Vec<Number>, Gap> {
        leaf.args.iter().map(|arg| arg.evaluate(self)).collect()
    }

    fn compute(&mut self, leaf: &Leaf, window: Window) -> Value {
        match &leaf.kind {
            LeafKind::Invariant(invariant) => {
                if !self.has_start && invariant.second_opinion != SecondOpinion::Needless {
                    return Err(Gap::Undefined);
                }
                let args = self.arguments(leaf)?;
                self.verified(invariant, &args, window, &|call| invariant.compute(call))
            }
            LeafKind::Violations(..) | LeafKind::Cases(..) if !self.has_start => {
                Err(Gap::Undefined)
            }
            LeafKind::Violations(audit, statement) => {
                Ok(self.tally(audit, statement, leaf)?.violations.into())
            }
            LeafKind::Cases(audit, statement) => {
                Ok(self.tally(audit, statement, leaf)?.cases.into())
            }
            LeafKind::Derived(derivation) => self.derive(*derivation, &leaf.args[0], window),
            LeafKind::Supplied => {
                let found = self.supplied.iter().find(|(name, _)| *name == leaf.name);
                found.map_or(Err(Gap::Undefined), |(_, value)| value.clone())
            }
            LeafKind::Parameter | LeafKind::Column | LeafKind::Set(_) => Err(Gap::Undefined),
        }
    }

    /// What `solve` gives for `invariant`, verified as that invariant can be if that is asked for.
    pub(super) fn verified(
        &mut self,
        invariant: &Invariant,
        args: &[Number],
        window: Window,
        solve: &dyn Fn(&mut Call) -> Value,
    ) -> Value {
        if self.verifier.is_idle() {
            return solve(&mut self.call(args, window));
        }
        let mut verifier = std::mem::take(self.verifier);
        let value = verifier.compute(&Job { invariant, solve }, &mut self.call(args, window));
        *self.verifier = verifier;
        value
    }

    fn tally(&mut self, audit: &Audit, statement: &Statement, leaf: &Leaf) -> Result<Tally, Gap> {
        let args = self.arguments(leaf)?;
        self.verifier.rely_on(Evidence::lacking());
        let key = (audit.statements[0].name, args, self.solver.method);
        let known = self
            .notes
            .audits
            .iter()
            .position(|(other, _)| *other == key);
        let at = known.unwrap_or_else(|| {
            let tallies = (audit.run)(&mut self.call(&key.1, Window::ALL));
            self.notes.audits.push((key, tallies));
            self.notes.audits.len() - 1
        });
        match &self.notes.audits[at].1 {
            Ok(tallies) => Ok(tallies.of(statement.name)),
            Err(gap) => Err(*gap),
        }
    }

    /// The value of `expr` on another graph or from another position.
    pub(super) fn on(&mut self, expr: &Expr, window: Window, variation: Variation) -> Value {
        self.solver.budget.check(1)?;
        let notes = &mut self.originals(expr);
        let outer = self
            .solver
            .enter(("graph", &variation.graph, &variation.starts));
        let lazy_graph = &variation.graph.into();
        let value = expr.evaluate_in(
            window,
            &mut Instance {
                lazy_graph,
                params: self.params,
                starts: &variation.starts,
                has_start: true,
                supplied: &[],
                seed: self.seed,
                solver: self.solver,
                notes,
                verifier: self.verifier,
            },
        );
        self.solver.leave(outer);
        value
    }

    /// The value of each `original(...)` in `expr`, for another graph to start out with. If this
    /// graph is itself derived, it started out with them too.
    fn originals(&mut self, expr: &Expr) -> Computed {
        let mut notes = Computed::default();
        for (part, method) in expr.parts_with_methods(self.solver.method) {
            if matches!(part.derivation(), Some(Derivation::Original)) {
                let value = self.using(method, |instance| part.evaluate(instance));
                notes.values.push(Note {
                    name: part.to_string(),
                    method,
                    known: Learnt::Value(value),
                    // Evaluating it has already counted its evidence.
                    evidence: Evidence::default(),
                });
            }
        }
        notes
    }

    fn derive(&mut self, derivation: Derivation, expr: &Expr, window: Window) -> Value {
        let method = derivation.method().unwrap_or(self.solver.method);
        self.using(method, |instance| match derivation {
            _ if derivation.stays() => expr.evaluate_in(window, instance),
            Derivation::Over(fold, Variations::FirstMoves) => {
                instance.over_first_moves(fold, expr, window)
            }
            _ => instance.derive_by_other_graphs(derivation, expr, window),
        })
    }

    fn derive_by_other_graphs(
        &mut self,
        derivation: Derivation,
        expr: &Expr,
        window: Window,
    ) -> Value {
        let graph = self.graph()?;
        let size = match derivation {
            Derivation::Completed => graph.order() * graph.order() / 2,
            _ => graph.size(),
        };
        let bytes = Graph::bytes_for(graph.order(), size);
        let _space = self.solver.with_room(|budget| budget.reserve(bytes))?;
        let variation = match derivation {
            Derivation::Over(fold, variations) => {
                return self.over_graphs(fold, variations, graph, expr, window);
            }
            Derivation::Relabelled => {
                let mut order: Vec<usize> = graph.vertices().collect();
                order.shuffle(&mut self.call(&[], Window::ALL).rng());
                let starts = order.iter().filter_map(|&v| self.starts.get(v).copied());
                Variation {
                    graph: graph.induced(&order),
                    starts: starts.collect(),
                }
            }
            Derivation::Completed => Variation {
                graph: self.call(&[], Window::ALL).complete()?,
                starts: self.starts.to_vec(),
            },
            // A reduction takes vertices for alike that a starting position may tell apart.
            Derivation::Reduced(_) if !self.starts.is_empty() => return Err(Gap::Undefined),
            Derivation::Reduced(reduce) => Variation {
                graph: reduce(graph),
                starts: Vec::new(),
            },
            _ => unreachable!("the others stay on the graph"),
        };
        self.on(expr, window, variation)
    }
}
