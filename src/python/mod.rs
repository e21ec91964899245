//! `graphgames._native`: the half of the Python package that calls the library.
//!
//! It knows vertices by their numbers. The other half, in `python/graphgames`, reads the graphs of
//! other libraries, translates the names of their vertices, and has the docstrings.
//!
//! [`one`] answers questions about one graph, and [`many`] those about the graphs of a
//! [`Request`](request::Request). All work goes through [`waiting`], which lets go of the GIL and
//! heeds Ctrl-C.

mod bounds;
mod errors;
mod exhibits;
mod functions;
mod many;
mod one;
mod options;
mod positions;
mod request;
mod rows;
mod values;
mod waiting;

use crate::builtin::BUILTIN;
use crate::cli;
use crate::registry::Yields;
use pyo3::prelude::*;
use std::ffi::OsString;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

/// The exit status of a Rust program that panics.
const PANICKED: u8 = 101;

/// What the registry says of an invariant.
#[derive(IntoPyObject)]
struct Described {
    name: &'static str,
    parameters: Vec<&'static str>,
    about: &'static str,
    topic: &'static str,
    is_truth: bool,
}

#[pyfunction]
fn invariants() -> Vec<Described> {
    let mut described = Vec::new();
    for topic in BUILTIN.topics() {
        described.extend(topic.invariants.iter().map(|invariant| Described {
            name: invariant.name,
            parameters: invariant.parameters.to_vec(),
            about: invariant.about,
            topic: topic.title,
            is_truth: invariant.yields == Yields::Truth,
        }));
    }
    described
}

/// Runs the command on `args`. A job script starts it again by the words of `launcher`.
#[pyfunction]
fn command(py: Python, args: Vec<OsString>, launcher: Vec<PathBuf>) -> u8 {
    cli::LAUNCHER.get_or_init(|| launcher);
    py.detach(|| {
        // As an exception, a panic would end in the status 1, which means "refuted".
        let status = catch_unwind(AssertUnwindSafe(|| cli::execute(&BUILTIN, args)));
        let _ = std::io::stdout().flush();
        status.unwrap_or(PANICKED)
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::exhibits::{Picture, Table, draw, plot};
    #[pymodule_export]
    use super::many::{certificate, check, extremal, guess, run, table, verify};
    #[pymodule_export]
    use super::one::solve;
    #[pymodule_export]
    use super::positions::{draw_position, moves};
    #[pymodule_export]
    use super::request::NumberedGraph;
    #[pymodule_export]
    use super::rows::sweep;
    #[pymodule_export]
    use super::{command, invariants};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
