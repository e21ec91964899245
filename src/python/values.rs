//! Numbers to and from Python.

use crate::experiment::Reading;
use crate::number::{Gap, Number, Value};
use num_rational::BigRational;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

/// A float with no more binary digits than this before and after its point is taken to be exact.
const WHOLE_BITS: i32 = 32;
const FRACTION_BITS: i32 = 8;

/// An `int` or a `Fraction` if the number is exact and finite, and otherwise a `float`.
pub fn number(py: Python, number: &Number) -> PyResult<Py<PyAny>> {
    if let Some(small) = number.integer() {
        return small.into_py_any(py);
    }
    match number.big() {
        Some(big) if big.is_integer() => big.to_integer().into_py_any(py),
        Some(fraction) => fraction.into_py_any(py),
        None => number.to_f64().into_py_any(py),
    }
}

/// A number, a `bool` if it `is_truth`, the text of a set, or `None` for a gap.
pub fn reading(py: Python, reading: &Reading, is_truth: bool) -> PyResult<Py<PyAny>> {
    match reading {
        Reading::Number(truth) if is_truth => truth.is_true().into_py_any(py),
        Reading::Number(value) => number(py, value),
        Reading::Set(members) => members.into_py_any(py),
        _ => Ok(py.None()),
    }
}

/// The value of an `int`, a `Fraction`, a `float`, or the name of a gap.
pub fn from_python(value: &Bound<PyAny>) -> PyResult<Value> {
    if value.is_instance_of::<PyFloat>() {
        Ok(of_float(value.extract()?))
    } else if let Ok(name) = value.extract::<String>() {
        Ok(Reading::try_from(name).map_or(Err(Gap::Undefined), |gap| gap.value()))
    } else {
        Ok(Number::exact(value.extract()?))
    }
}

/// A float such as 2.5 is meant as it is. One such as `1 / 3` was rounded, which must refute nothing.
fn of_float(float: f64) -> Value {
    let is_short =
        float.abs() < 2f64.powi(WHOLE_BITS) && (float * 2f64.powi(FRACTION_BITS)).fract() == 0.0;
    match BigRational::from_float(float) {
        Some(exact) if is_short => Number::exact(exact),
        Some(_) => Number::around([float]),
        None if float.is_nan() => Err(Gap::Undefined),
        None if float > 0.0 => Ok(Number::INFINITY),
        None => Ok(Number::INFINITY.negated()),
    }
}
