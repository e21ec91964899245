//! The library's errors as exceptions, and its remarks as warnings.

use crate::expr::Mismatch;
use crate::limits::Limit;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::fmt::Display;
use std::io;

pub mod classes {
    pyo3::import_exception!(graphgames._errors, InvalidCertificate);
    pyo3::import_exception!(graphgames._errors, Mismatch);
    pyo3::import_exception!(graphgames._errors, Undecided);
    pyo3::import_exception!(graphgames._errors, Undefined);
}

/// An error on its way to Python.
pub struct Raised(pub anyhow::Error);

pub type Answer<T> = Result<T, Raised>;

impl<E: Into<anyhow::Error>> From<E> for Raised {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> Self {
        let error = match error.downcast::<Self>() {
            Ok(exception) => return exception,
            Err(error) => error,
        };
        let message = format!("{error:#}");
        if error.is::<Mismatch>() {
            classes::Mismatch::new_err(message)
        } else if let Some(limit) = error.downcast_ref::<Limit>() {
            classes::Undecided::new_err((message, limit.name()))
        } else if let Some(cause) = error.downcast_ref::<io::Error>() {
            io::Error::new(cause.kind(), message).into()
        } else {
            PyValueError::new_err(message)
        }
    }
}

/// Tells the user what the command would write to standard error.
pub fn warn(py: Python, remark: Option<impl Display>) -> PyResult<()> {
    if let Some(remark) = remark {
        let errors = py.import("graphgames._errors")?;
        errors.call_method1("warn", (remark.to_string(),))?;
    }
    Ok(())
}

/// Warns that this many `graphs`, if any, met a `fate`.
pub fn warn_of(py: Python, graphs: u64, fate: &str) -> PyResult<()> {
    warn(
        py,
        (graphs > 0).then(|| format!("{graphs} graph(s) {fate}")),
    )
}
