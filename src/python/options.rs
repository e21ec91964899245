//! The keyword arguments that every computation takes.

use super::errors::Answer;
use crate::experiment::{Limits, Spec};
use crate::front::limits::{MAX_THREADS, parse_memory, parse_time, resources};
use crate::names::unknown;
use crate::search::Method;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const NAMES: [&str; 5] = ["timeout", "memory", "threads", "seed", "solver"];

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub timeout: Option<Duration>,
    pub memory: Option<usize>,
    pub threads: Option<usize>,
    pub seed: Option<u64>,
    pub solver: Option<Method>,
}

impl Options {
    pub fn read(keywords: &Bound<PyDict>) -> Answer<Self> {
        let mut options = Self::default();
        for (name, value) in keywords {
            options.set(&name.to_string(), &value)?;
        }
        Ok(options)
    }

    /// `None` leaves an option as it is.
    pub fn set(&mut self, name: &str, value: &Bound<PyAny>) -> Answer<()> {
        if !NAMES.contains(&name) {
            return Err(PyTypeError::new_err(unknown("option", name, NAMES)).into());
        }
        if !value.is_none() {
            let parsed = self.parse(name, value);
            parsed.with_context(|| format!("{name}={value:?}"))?;
        }
        Ok(())
    }

    fn parse(&mut self, name: &str, value: &Bound<PyAny>) -> Result<()> {
        let text = value.to_string();
        let whole = || value.extract::<u64>().ok();
        match name {
            "timeout" => {
                let span = value
                    .extract()
                    .ok()
                    .map(|span: Duration| span.as_secs_f64());
                let seconds = span.or_else(|| value.extract().ok());
                let text = seconds.map_or(text, |seconds| seconds.to_string());
                self.timeout = Some(parse_time(&text)?);
            }
            "memory" => {
                let text = whole().map_or(text, |bytes| format!("{bytes}B"));
                self.memory = Some(parse_memory(&text)?);
            }
            "threads" => {
                let threads = whole().unwrap_or(0);
                ensure!(
                    (1..=MAX_THREADS.into()).contains(&threads),
                    "expected a whole number from 1 to {MAX_THREADS}"
                );
                self.threads = Some(threads as usize);
            }
            "seed" => self.seed = Some(whole().context("expected a whole number below 2^64")?),
            _ => {
                let known = Method::value_variants().iter().map(|method| method.name());
                let method = Method::from_str(&text, false).ok();
                self.solver = Some(method.with_context(|| unknown("solver", &text, known))?);
            }
        }
        Ok(())
    }

    /// The limits, which end all work when `stop` is set.
    pub fn limits(&self, stop: Arc<AtomicBool>) -> Limits {
        Limits {
            resources: Arc::new(resources(self.threads, self.memory).interrupted_by(stop)),
            timeout: self.timeout,
        }
    }

    /// Lets these options overrule the experiment's own.
    pub fn overrule(&self, spec: Spec) -> Spec {
        spec.overruled(self.seed, self.solver)
    }
}
