//! The user's own functions as invariants.

use super::request::NumberedGraph;
use super::values;
use super::waiting::Line;
use crate::limits::Limit;
use crate::registry::{Call, Invariant};
use pyo3::prelude::*;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

/// The invariant that the calling thread computes as `function(graph, place)`. A graph has a place
/// if it is one that the user gave.
pub fn invariant(name: &str, function: Py<PyAny>, line: Line) -> Invariant {
    let function = Arc::new(function);
    let compute = move |call: &mut Call| {
        let graph = NumberedGraph(call.graph()?.clone());
        let place = call.lazy_graph.given.map(|given| given.place);
        let function = function.clone();
        let errand =
            move |py: Python| values::from_python(&function.bind(py).call1((graph, place))?);
        line.ask(errand).unwrap_or(Err(Limit::Interrupted.into()))
    };
    Invariant::opaque(lasting(name), "a Python function", compute)
}

/// A registry needs names that last for ever, so each is kept once.
fn lasting(name: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().expect("nothing panics under this lock");
    if !kept.contains(name) {
        kept.insert(name.to_owned().leak());
    }
    kept.get(name).expect("it was just put there")
}
