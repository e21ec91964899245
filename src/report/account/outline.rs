//! What a report says of a paper beside its experiments.

use anyhow::Result;
use serde::Deserialize;

/// The order of a paper's statements, and remarks on it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    /// The `paper` of its experiments.
    pub(in crate::report) paper: String,
    /// Its notation.
    pub(in crate::report) about: String,
    /// Each `statement` of its claims, in the order of the paper.
    statements: Vec<String>,
    #[serde(default)]
    pub(in crate::report) misprints: Vec<Misprint>,
    #[serde(default)]
    pub(in crate::report) remarks: Vec<String>,
}

/// An erratum that takes reading, and no search.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::report) struct Misprint {
    pub statement: String,
    pub printed: String,
    pub reason: String,
    pub correction: String,
}

impl Outline {
    /// Reads the TOML of an outline.
    ///
    /// # Errors
    /// If a key is missing or unknown.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(toml::from_str(text)?)
    }

    /// Where `statement` stands in the paper. Those that it does not list come last.
    pub(in crate::report) fn place(&self, statement: &str) -> usize {
        let place = self.statements.iter().position(|other| other == statement);
        place.unwrap_or(self.statements.len())
    }
}
