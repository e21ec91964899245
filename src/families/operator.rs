//! The operators of selections, and the batches that they make from other batches.

use super::batch::is_printed;
use super::constructions::{complement, corona, direct, join, line, power, strong, subdivide};
use super::{Batch, Graphs, LazyGraph};
use crate::graph::{Graph, GraphError, Pace, check_limits};
use anyhow::{Result, ensure};
use std::sync::Arc;

/// The most pairs of graphs from two batches.
const MAX_PAIRS: usize = 1 << 26;

/// How each operator is written, and what it makes.
#[rustfmt::skip]
pub static OPERATORS: &[(&str, &str)] = &[
    ("A + B", "the disjoint union, with the vertices of A first"),
    ("A x B", "the Cartesian product; the pair (a, b) is the vertex a n(B) + b"),
    ("strong(A, B)", "the strong product, numbered likewise"),
    ("direct(A, B)", "the direct, or tensor, product, numbered likewise"),
    ("join(A, B)", "the disjoint union with every edge between A and B"),
    ("line(A)", "the line graph; the edges of A are numbered in the order of their greater, then their lesser end"),
    ("complement(A)", "the complement"),
    ("corona(A)", "A with a new leaf at each vertex"),
    ("subdivide(A)", "A with a new vertex in each edge"),
    ("power(A, k)", "vertices are adjacent if they are at most k apart in A"),
];

type Made = Result<Graph, GraphError>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Union,
    Cartesian,
    Strong,
    Direct,
    Join,
    Line,
    Complement,
    Corona,
    Subdivide,
    /// Its second operand has no graph, only the parameter `k`.
    Power,
}

impl Operator {
    /// Those that are written as functions.
    pub const CALLED: [Self; 8] = [
        Self::Strong,
        Self::Direct,
        Self::Join,
        Self::Line,
        Self::Complement,
        Self::Corona,
        Self::Subdivide,
        Self::Power,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Union => "+",
            Self::Cartesian => "x",
            Self::Strong => "strong",
            Self::Direct => "direct",
            Self::Join => "join",
            Self::Line => "line",
            Self::Complement => "complement",
            Self::Corona => "corona",
            Self::Subdivide => "subdivide",
            Self::Power => "power",
        }
    }

    pub fn is_unary(self) -> bool {
        matches!(
            self,
            Self::Line | Self::Complement | Self::Corona | Self::Subdivide
        )
    }

    pub fn is_infix(self) -> bool {
        matches!(self, Self::Union | Self::Cartesian)
    }

    /// The operator applied to operands that are written like this.
    pub fn write(self, operands: &[impl AsRef<str>]) -> String {
        let operands: Vec<&str> = operands.iter().map(AsRef::as_ref).collect();
        match operands[..] {
            [left, right] if self.is_infix() => format!("{left} {} {right}", self.name()),
            _ => format!("{}({})", self.name(), operands.join(", ")),
        }
    }

    /// The order of the result, if it takes no building of a large graph.
    fn order(self, operands: &[LazyGraph]) -> Option<u128> {
        let first = operands[0].known_order()?;
        let second = || operands[1].known_order();
        Some(match self {
            Self::Union | Self::Join => first.saturating_add(second()?),
            Self::Cartesian | Self::Strong | Self::Direct => first.saturating_mul(second()?),
            Self::Line => operands[0].known_size()?,
            Self::Complement | Self::Power => first,
            Self::Corona => first.saturating_mul(2),
            Self::Subdivide => first.saturating_add(operands[0].known_size()?),
        })
    }

    fn apply(self, operands: &[LazyGraph], exponent: usize, pace: &Pace) -> Made {
        let graph = |i: usize| operands[i].graph_at(pace).expect("an operand is a graph");
        let first = graph(0)?;
        match self {
            Self::Union => first.union_at(graph(1)?, pace),
            Self::Cartesian => first.product_at(graph(1)?, pace),
            Self::Strong => strong(first, graph(1)?, pace),
            Self::Direct => direct(first, graph(1)?, pace),
            Self::Join => join(first, graph(1)?, pace),
            Self::Line => line(first, pace),
            Self::Complement => complement(first, pace),
            Self::Corona => corona(first, pace),
            Self::Subdivide => subdivide(first, pace),
            Self::Power => power(first, exponent, pace),
        }
    }
}

/// An operator at its place in a selection.
#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub operator: Operator,
    /// Whether each operand needs brackets around it.
    pub brackets: [bool; 2],
}

impl Operation {
    /// As [`Operator::write`], with the brackets.
    pub fn write(self, operands: impl IntoIterator<Item = String>) -> String {
        let enclose = |(text, is_enclosed)| {
            if is_enclosed {
                format!("({text})")
            } else {
                text
            }
        };
        let operands: Vec<_> = operands
            .into_iter()
            .zip(self.brackets)
            .map(enclose)
            .collect();
        self.operator.write(&operands)
    }

    /// The operation on each graph of `batch`.
    pub fn on_each(self, batch: Batch) -> Batch {
        let open = move || {
            let operands = (batch.open)()?;
            Ok(Arc::new(Results {
                operation: self,
                left: operands,
                right: None,
                exponent: 0,
            }) as Arc<dyn Graphs>)
        };
        Batch {
            key: self.operator.write(&[batch.key]),
            open: Box::new(open),
            ..batch
        }
    }

    /// The operation on each graph of `left` with each graph of `right`.
    pub fn on_pairs(self, left: Arc<Batch>, right: Batch) -> Batch {
        let key = self.operator.write(&[&left.key, &right.key]);
        let exponent = match self.operator {
            Operator::Power => right.params[0].1.to_integer() as usize,
            _ => 0,
        };
        Batch {
            params: [&left.params[..], &right.params].concat(),
            len: left.len.zip(right.len).map(|(a, b)| a.saturating_mul(b)),
            estimate: left.estimate.saturating_mul(right.estimate),
            phase: crc32fast::hash(key.as_bytes()).into(),
            // More samples would renumber the pairs. This ending also does the work of brackets.
            key: format!("{key} by {}", right.estimate),
            open: Box::new(move || {
                let pairs = Results {
                    operation: self,
                    left: (left.open)()?,
                    right: Some((right.open)()?),
                    exponent,
                };
                ensure!(
                    pairs.count() <= MAX_PAIRS,
                    "too many pairs of graphs: the limit is 2^{} for each two batches",
                    MAX_PAIRS.ilog2()
                );
                Ok(Arc::new(pairs))
            }),
        }
    }

    /// A name with a blank in it, which sets it apart from any graph6.
    fn name(self, operands: &[LazyGraph]) -> String {
        self.write(operands.iter().map(|operand| {
            let name = operand
                .origin
                .clone()
                .unwrap_or_else(|| operand.label().into());
            let lacks_blank = self.operator.is_unary() && !name.contains(' ');
            if lacks_blank {
                format!("graph6 {name}")
            } else {
                name
            }
        }))
    }
}

/// The graphs that an operation makes from one or two open batches.
struct Results {
    operation: Operation,
    left: Arc<dyn Graphs>,
    right: Option<Arc<dyn Graphs>>,
    exponent: usize,
}

impl Results {
    /// How many results each graph on the left has.
    fn width(&self) -> usize {
        self.right.as_ref().map_or(1, |right| right.count())
    }
}

impl Graphs for Results {
    fn count(&self) -> usize {
        self.left.count().saturating_mul(self.width())
    }

    fn get(&self, index: usize) -> Result<LazyGraph<'_>> {
        let mut operands = vec![self.left.get(index / self.width())?];
        if let Some(right) = &self.right {
            operands.push(right.get(index % self.width())?);
        }
        let operator = self.operation.operator;
        let order = operator.order(&operands);
        let has_origins = operands.iter().all(|operand| operand.origin.is_some());
        let origin = (has_origins || !is_printed(order)).then(|| self.operation.name(&operands));
        let build = move |pace: &Pace| {
            check_limits(order.unwrap_or(0), 0)?;
            operator.apply(&operands, self.exponent, pace)
        };
        let lazy_graph = LazyGraph::lazy(order, None, Box::new(build));
        Ok(match origin {
            Some(origin) => lazy_graph.coming_from(origin),
            None => lazy_graph,
        })
    }
}
