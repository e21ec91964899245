//! Disjoint unions and Cartesian products of two batches.

use super::batch::MAX_PRINTED_ORDER;
use super::{Batch, Graphs, LazyGraph};
use crate::graph::{Graph, GraphError, Pace};
use anyhow::{Context, Result, ensure};
use std::sync::Arc;

/// Each graph of `left` with each graph of `right`. Their parameters get these `names`.
pub(super) fn combine(left: Arc<Batch>, sign: char, right: Batch, names: &[Arc<str>]) -> Batch {
    let values = left
        .params
        .iter()
        .chain(&right.params)
        .map(|&(_, value)| value);
    let key = format!("{} {sign} {}", left.key, right.key);
    Batch {
        params: names.iter().cloned().zip(values).collect(),
        len: left.len.zip(right.len).map(|(a, b)| a.saturating_mul(b)),
        estimate: left.estimate.saturating_mul(right.estimate),
        phase: crc32fast::hash(key.as_bytes()).into(),
        // More samples would renumber the pairs.
        key: format!("{key} by {}", right.estimate),
        open: Box::new(move || {
            let pairs = Pairs {
                left: (left.open)()?,
                sign,
                right: (right.open)()?,
            };
            ensure!(
                pairs.count() <= 1 << 26,
                "too many pairs of graphs: the limit is 2^26 for each two batches"
            );
            Ok(Arc::new(pairs))
        }),
    }
}

struct Pairs {
    left: Arc<dyn Graphs>,
    sign: char,
    right: Arc<dyn Graphs>,
}

impl Graphs for Pairs {
    fn count(&self) -> usize {
        self.left.count().saturating_mul(self.right.count())
    }

    fn get(&self, index: usize) -> Result<LazyGraph<'_>> {
        let left = self.left.get(index / self.right.count())?;
        let right = self.right.get(index % self.right.count())?;
        let name = || format!("{} {} {}", left.label(), self.sign, right.label());
        let orders = left.order().zip(right.order());
        let (left_order, right_order) =
            orders.with_context(|| format!("`{}` is not a graph", name()))?;
        let is_union = self.sign == '+';
        let order = match is_union {
            true => left_order.saturating_add(right_order),
            false => left_order.saturating_mul(right_order),
        };
        let name = (order > MAX_PRINTED_ORDER as u128).then(name);
        let build = move |pace: &Pace| -> Result<Graph, GraphError> {
            crate::graph::check_limits(order, 0)?;
            let [left, right] = [&left, &right].map(|factor| {
                let graph = factor.graph_at(pace);
                graph.expect("what has an order is a graph")
            });
            match is_union {
                true => left?.union_at(right?, pace),
                false => left?.product_at(right?, pace),
            }
        };
        let mut lazy_graph = LazyGraph::lazy(order, None, Box::new(build));
        lazy_graph.name = name.map(Into::into);
        Ok(lazy_graph)
    }
}
