//! The experiment file.

use super::expr::Expr;
use super::{Setup, Source};
use crate::families::{Rational, Selection, parse_rational};
use crate::games::Method;
use crate::graph::formats::{Format, ReadOptions};
use crate::names::unknown;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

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
    #[serde(deserialize_with = "one_or_many")]
    pub invariants: Vec<Expr>,
    #[serde(rename = "where")]
    pub filter: Option<Condition>,
    pub keep: Option<Condition>,
    #[serde(deserialize_with = "vertex_names")]
    pub dominated: Vec<String>,
    pub brushes: BTreeMap<String, u64>,
    pub graphs: Vec<Spanned<GraphsSpec>>,
    pub claims: Vec<Spanned<Claim>>,
    pub figures: Vec<Spanned<Figure>>,
    /// Whether the `full` ranges replace the others.
    #[serde(skip)]
    pub full: bool,
    /// Whether the listed invariants are computed again by their second opinions.
    #[serde(skip)]
    pub verify: bool,
    /// The file that this came from, which errors name and paths are relative to.
    #[serde(skip)]
    pub path: PathBuf,
    /// That file's text.
    #[serde(skip)]
    pub text: String,
}

/// One `[[graphs]]` table.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct GraphsSpec {
    pub name: Option<String>,
    pub family: Option<String>,
    pub file: Option<PathBuf>,
    pub format: Option<Format>,
    pub header: Option<bool>,
    pub drop_loops: bool,
    pub full: toml::Table,
    #[serde(flatten)]
    pub parameters: toml::Table,
}

/// One `[[claims]]` table.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Claim {
    pub name: String,
    pub statement: String,
    pub says: String,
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
}

/// A kind of figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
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
    #[value(skip)]
    Gallery,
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

impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Expr::parse_condition(&String::deserialize(input)?)
            .map(Self)
            .map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?
            .parse()
            .map_err(D::Error::custom)
    }
}

fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    let items = match Value::deserialize(input)? {
        Value::Array(items) => items,
        one => vec![one],
    };
    items
        .into_iter()
        .map(|item| T::deserialize(item).map_err(|error| D::Error::custom(error.message())))
        .collect()
}

/// An expression, or `graphs` for the name of each `[[graphs]]` table.
fn series_key<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Expr>, D::Error> {
    let text = String::deserialize(input)?;
    let columns = if text == "graphs" {
        std::slice::from_ref(&text)
    } else {
        &[]
    };
    Expr::parse_over(&text, columns)
        .map(Some)
        .map_err(D::Error::custom)
}

fn vertex_names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    one_or_many::<D, Value>(input)?
        .iter()
        .map(|name| as_text(name).map_err(D::Error::custom))
        .collect()
}

fn tolerance<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Rational>, D::Error> {
    let tolerance = as_text(&Value::deserialize(input)?)
        .and_then(|text| parse_rational(&text))
        .map_err(D::Error::custom)?;
    if tolerance < 0.into() {
        Err(D::Error::custom("a tolerance cannot be negative"))
    } else {
        Ok(Some(tolerance))
    }
}

/// A number, a string or a list of them as a selection would write it.
fn as_text(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(whole) => whole.to_string(),
        Value::Float(decimal) => decimal.to_string(),
        Value::Array(items) => items
            .iter()
            .map(as_text)
            .collect::<Result<Vec<_>>>()?
            .join(","),
        other => bail!(
            "expected a number, a range or a list, found a {}",
            other.type_str()
        ),
    })
}

impl Spec {
    /// Reads an experiment file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&crate::text::read(path)?, path)
    }

    /// Parses the `text` of the experiment file at `path`.
    pub fn parse(text: &str, path: impl Into<PathBuf>) -> Result<Self> {
        let place = Self {
            path: path.into(),
            text: text.into(),
            ..Self::default()
        };
        let format = text
            .parse::<toml::Table>()
            .ok()
            .and_then(|table| table.get("format")?.as_integer());
        if let Some(format) = format.filter(|&format| format != i64::from(FORMAT)) {
            bail!(
                "{} has format {format}, and this release reads format {FORMAT}",
                place.path.display()
            );
        }
        match toml::from_str(text) {
            Ok(spec) => Ok(Self {
                path: place.path,
                text: place.text,
                ..spec
            }),
            Err(error) => Err(place.locate(
                error.span().unwrap_or(0..0),
                anyhow!(with_nearest_name(error.message())),
            )),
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
    pub(super) fn locate(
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

impl GraphsSpec {
    /// The source, with its name and a description of its range.
    pub(super) fn source(&self, spec: &Spec, free: &[String]) -> Result<(Source, String, String)> {
        const KEYS: [&str; 7] = [
            "name",
            "family",
            "file",
            "format",
            "header",
            "drop_loops",
            "full",
        ];
        match (&self.family, &self.file) {
            (Some(family), None) => {
                let (mut text, mut parameters) = (family.clone(), self.parameters.clone());
                parameters.extend(self.full.clone().into_iter().filter(|_| spec.full));
                for (name, value) in &parameters {
                    text += &format!(
                        " {name}={}",
                        as_text(value).with_context(|| format!("parameter `{name}`"))?
                    );
                }
                let selection = Selection::parse(&text, free)?;
                let name = self
                    .name
                    .clone()
                    .unwrap_or_else(|| selection.family().into());
                Ok((Source::Family(selection), name, text))
            }
            (None, Some(file)) => {
                if let Some(key) = self.parameters.keys().next() {
                    bail!(unknown("key", key, KEYS));
                }
                let options = ReadOptions {
                    format: self.format,
                    header: self.header,
                    drop_loops: self.drop_loops,
                };
                let path = if file == Path::new("-") {
                    file.clone()
                } else {
                    spec.path.with_file_name("").join(file)
                };
                let name = self.name.clone().unwrap_or_else(|| {
                    file.file_stem()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into()
                });
                Ok((
                    Source::File(path, options),
                    name,
                    file.display().to_string(),
                ))
            }
            (family, _) => {
                ensure!(family.is_none(), "give `family` or `file`, not both");
                let misspelt = self.parameters.keys().min_by_key(|key| {
                    KEYS.map(|known| strsim::damerau_levenshtein(key, known))
                        .into_iter()
                        .min()
                });
                bail!(
                    "`[[graphs]]` needs `family` or `file`{}",
                    misspelt.map_or(String::new(), |key| format!(
                        ": {}",
                        unknown("key", key, KEYS)
                    ))
                )
            }
        }
    }
}
