//! Reading the fields of an experiment file.

use super::Condition;
use crate::builtin::BUILTIN;
use crate::expr::Expr;
use crate::families::{Rational, parse_rational};
use crate::registry::Registry;
use anyhow::{Result, bail};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use std::cell::RefCell;
use std::ops::{Deref, DerefMut, Range};
use toml::{Spanned, Value};

thread_local! {
    /// The registry of the file that this thread is reading. Serde hands no context to a field,
    /// and only an error that a field raises gets its place in the file.
    static NAMES: RefCell<Option<Registry>> = const { RefCell::new(None) };
}

/// Reads TOML whose expressions use the names in `registry`.
pub(super) fn from_toml<T: DeserializeOwned>(
    text: &str,
    registry: &Registry,
) -> Result<T, toml::de::Error> {
    NAMES.set(Some(registry.clone()));
    let read = toml::from_str(text);
    NAMES.set(None);
    read
}

fn with_names<T>(parse: impl FnOnce(&Registry) -> T) -> T {
    NAMES.with_borrow(|names| parse(names.as_ref().unwrap_or(&BUILTIN)))
}

/// A table of an experiment, with its place in the file if it came from one.
#[derive(Clone)]
pub struct Located<T> {
    table: T,
    span: Range<usize>,
}

impl<T> Located<T> {
    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl<T> From<T> for Located<T> {
    fn from(table: T) -> Self {
        Self { table, span: 0..0 }
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.table
    }
}

impl<T> DerefMut for Located<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.table
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let spanned = Spanned::deserialize(input)?;
        Ok(Self {
            span: spanned.span(),
            table: spanned.into_inner(),
        })
    }
}

impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        with_names(|registry| Expr::parse_condition(&text, registry))
            .map(Self)
            .map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        with_names(|registry| Expr::parse(&text, registry)).map_err(D::Error::custom)
    }
}

pub(super) fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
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

/// The columns of the results, which may be sets.
pub(super) fn row<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Expr>, D::Error> {
    let mut columns = Vec::new();
    for text in one_or_many::<D, String>(input)? {
        let parsed = with_names(|registry| Expr::parse_row(&text, registry));
        columns.extend(parsed.map_err(D::Error::custom)?);
    }
    Ok(columns)
}

/// An expression, or `graphs` for the name of each `[[graphs]]` table.
pub(super) fn series_key<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Expr>, D::Error> {
    let text = String::deserialize(input)?;
    let columns = if text == "graphs" {
        std::slice::from_ref(&text)
    } else {
        &[]
    };
    with_names(|registry| Expr::parse_over(&text, columns, registry))
        .map(Some)
        .map_err(D::Error::custom)
}

pub(super) fn vertex_names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    one_or_many::<D, Value>(input)?
        .iter()
        .map(|name| as_text(name).map_err(D::Error::custom))
        .collect()
}

pub(super) fn tolerance<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Rational>, D::Error> {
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
pub(super) fn as_text(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(whole) => whole.to_string(),
        Value::Boolean(truth) => truth.to_string(),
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
