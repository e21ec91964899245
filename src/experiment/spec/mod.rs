//! The experiment file.

mod fields;
mod graphs;
mod source;

pub use fields::Located;
pub use graphs::GraphsSpec;
pub use source::Source;

use crate::builtin::BUILTIN;
use crate::expr::Expr;
use crate::families::Rational;
use crate::names::unknown;
use crate::registry::{Registry, Setup};
use crate::search::Method;
use anyhow::{Result, anyhow, bail};
use fields::{one_or_many, row, series_key, tolerance, vertex_names};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// The version of the experiment format that this release reads.
pub const FORMAT: u32 = 1;

/// An experiment as its file states it. `docs/experiments.md` describes each key.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Spec {
    pub format: Option<u32>,
    pub title: String,
    pub about: String,
    pub paper: String,
    pub seed: u64,
    pub solver: Method,
    #[serde(deserialize_with = "row")]
    pub invariants: Vec<Expr>,
    #[serde(rename = "where")]
    pub filter: Option<Condition>,
    pub keep: Option<Condition>,
    #[serde(deserialize_with = "vertex_names")]
    pub dominated: Vec<String>,
    pub brushes: BTreeMap<String, u64>,
    pub graphs: Vec<Located<GraphsSpec>>,
    pub claims: Vec<Located<Claim>>,
    pub figures: Vec<Located<Figure>>,
    /// What the names of families and invariants mean.
    #[serde(skip)]
    pub registry: Registry,
    /// Whether the `full` ranges replace the others.
    #[serde(skip)]
    pub full: bool,
    /// Whether each value is verified, by a certificate or else by a second solver.
    #[serde(skip)]
    pub verify: bool,
    /// How long second solvers may take on one graph without a timeout, if not for 10 s.
    #[serde(skip)]
    pub second_solver_time: Option<std::time::Duration>,
    /// Whether slices come with the certificates of their values.
    #[serde(skip)]
    pub keeps_certificates: bool,
    /// The file that this came from, which errors name and paths are relative to.
    #[serde(skip)]
    pub path: PathBuf,
    /// That file's text.
    #[serde(skip)]
    pub text: String,
}

/// One `[[claims]]` table.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Claim {
    pub name: String,
    pub statement: String,
    pub says: String,
    pub note: String,
    pub where_says: String,
    pub witness_says: String,
    pub game: Option<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub on: Vec<String>,
    #[serde(rename = "where")]
    pub given: Option<Condition>,
    pub holds: Option<Condition>,
    pub audit: Option<String>,
    pub expect: Expect,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<Rational>,
    #[serde(deserialize_with = "one_or_many")]
    pub by: Vec<Expr>,
    pub solver: Option<Method>,
}

/// What an experiment expects of a claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Expect {
    /// That it holds.
    #[default]
    Holds,
    /// That it fails, as an erratum does.
    Refuted,
}

/// One `[[figures]]` table.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Figure {
    pub name: String,
    pub title: String,
    pub caption: String,
    pub kind: Option<FigureKind>,
    #[serde(deserialize_with = "one_or_many")]
    pub on: Vec<String>,
    #[serde(rename = "where")]
    pub given: Option<Condition>,
    pub x: Option<Expr>,
    #[serde(deserialize_with = "one_or_many")]
    pub y: Vec<Expr>,
    pub value: Option<Expr>,
    #[serde(deserialize_with = "series_key")]
    pub by: Option<Expr>,
    #[serde(deserialize_with = "one_or_many")]
    pub labels: Vec<String>,
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    pub log_x: bool,
    pub log_y: bool,
    pub columns: Option<u8>,
    pub period: Option<NonZeroUsize>,
}

/// A kind of figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum FigureKind {
    /// One value of each y for each x; means get a confidence band
    Lines,
    /// A mark for each pair of values, sized by how many graphs have it
    Scatter,
    /// How many graphs have each value of x
    Histogram,
    /// A colour for each pair of x and y: the number of graphs, or `value`
    Heatmap,
    /// Drawings of the stored graphs
    #[cfg_attr(feature = "cli", value(skip))]
    Gallery,
    /// A row for each y and a column for each x: the number of graphs, or `value`
    #[cfg_attr(feature = "cli", value(skip))]
    Table,
    /// The one y of each x, as a b-file for the OEIS
    #[cfg_attr(feature = "cli", value(skip))]
    Sequence,
}

impl Figure {
    /// Every expression in it.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let given = self.given.iter().map(|condition| &condition.0);
        self.x
            .iter()
            .chain(&self.by)
            .chain(&self.y)
            .chain(&self.value)
            .chain(given)
    }
}

/// An expression that is true or false.
#[derive(Clone)]
pub struct Condition(pub Expr);

impl Condition {
    /// The condition that no graph meets.
    pub fn never() -> Self {
        Self(Expr::Number(false.into()))
    }
}

impl Spec {
    /// Reads an experiment file that uses the names in `registry`.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`Self::parse`].
    pub fn read(path: &Path, registry: &Registry) -> Result<Self> {
        Self::parse_in(&crate::text::read(path)?, path, registry)
    }

    /// Parses the `text` of the experiment file at `path`, with the built-in names.
    ///
    /// # Errors
    /// If it is of another format, or has an unknown key or a faulty value. The message gives the line.
    pub fn parse(text: &str, path: impl Into<PathBuf>) -> Result<Self> {
        Self::parse_in(text, path, &BUILTIN)
    }

    /// Parses the `text` of the experiment file at `path`, with the names in `registry`.
    ///
    /// # Errors
    /// As for [`Self::parse`].
    pub fn parse_in(text: &str, path: impl Into<PathBuf>, registry: &Registry) -> Result<Self> {
        let place = Self {
            path: path.into(),
            text: text.into(),
            ..Self::default()
        };
        let table: toml::Table = text.parse().unwrap_or_default();
        let format = table.get("format").and_then(toml::Value::as_integer);
        if let Some(format) = format.filter(|&format| format != i64::from(FORMAT)) {
            bail!(
                "{} has format {format}, and this release reads format {FORMAT}",
                place.path.display()
            );
        }
        let parts = table.get("graphs").and_then(toml::Value::as_array);
        let registry = match parts
            .into_iter()
            .flatten()
            .any(|part| part.get("file").is_some())
        {
            true => registry.with_columns(),
            false => registry.clone(),
        };
        match fields::from_toml(text, &registry) {
            Ok(spec) => Ok(Self {
                path: place.path,
                text: place.text,
                registry,
                ..spec
            }),
            Err(error) => Err(place.locate(
                error.span().unwrap_or(0..0),
                anyhow!(with_nearest_name(error.message())),
            )),
        }
    }

    /// The same experiment with another seed or solver, where one is given.
    pub fn overruled(self, seed: Option<u64>, solver: Option<Method>) -> Self {
        Self {
            seed: seed.unwrap_or(self.seed),
            solver: solver.unwrap_or(self.solver),
            ..self
        }
    }

    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// The starting position.
    pub fn setup(&self) -> Setup {
        Setup {
            dominated: self.dominated.clone(),
            brushes: self.brushes.clone(),
        }
    }

    /// Adds to `error` the file and line of `span`, if this came from a file.
    pub(crate) fn locate(
        &self,
        span: std::ops::Range<usize>,
        error: anyhow::Error,
    ) -> anyhow::Error {
        if self.path.as_os_str().is_empty() {
            return error;
        }
        let line = 1 + self
            .text
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count();
        error.context(format!("{}, line {line}", self.path.display()))
    }
}

/// Rewrites serde's "unknown field `x`, expected one of `a`, `b`".
fn with_nearest_name(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(name)) => unknown("key", name, quoted),
        (Some("unknown variant"), Some(name)) => unknown("choice", name, quoted),
        _ => message.into(),
    }
}

/// A name as the journals' keys spell it.
pub(super) fn quoted(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}

/// Names of vertices as the journals' keys spell them: `["a", "b"]`.
pub(super) fn quoted_list(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| quoted(name)).collect();
    format!("[{}]", names.join(", "))
}
