//! Which graphs an experiment is about.

use super::fields::as_text;
use super::{Source, Spec};
use crate::families::{GivenGraphs, Selection};
use crate::graph::formats::{Format, ReadOptions};
use crate::names::unknown;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One `[[graphs]]` table.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct GraphsSpec {
    pub name: Option<String>,
    pub says: Option<String>,
    pub family: Option<String>,
    pub file: Option<PathBuf>,
    pub format: Option<Format>,
    pub header: Option<bool>,
    pub drop_loops: bool,
    full: toml::Table,
    #[serde(skip)]
    given: Option<Arc<GivenGraphs>>,
    #[serde(flatten)]
    parameters: toml::Table,
}

impl GraphsSpec {
    /// The graphs of a selection, such as `trees n=5..12`.
    pub fn of_family(selection: &str) -> Self {
        Self {
            family: Some(selection.into()),
            ..Self::default()
        }
    }

    /// The graphs in a file, or on standard input if the path is `-`.
    pub fn of_file(path: PathBuf, options: ReadOptions) -> Self {
        Self {
            file: Some(path),
            format: options.format,
            header: options.header,
            drop_loops: options.drop_loops,
            ..Self::default()
        }
    }

    /// Graphs that a program has in hand.
    pub fn of_given(graphs: GivenGraphs) -> Self {
        Self {
            given: Some(Arc::new(graphs)),
            ..Self::default()
        }
    }

    /// The source, with its name and a description of its range.
    pub(crate) fn source(&self, spec: &Spec, free: &[String]) -> Result<(Source, String, String)> {
        const KEYS: [&str; 8] = [
            "name",
            "says",
            "family",
            "file",
            "format",
            "header",
            "drop_loops",
            "full",
        ];
        if let Some(given) = &self.given {
            let range = format!("{} given graph(s)", given.0.len());
            return Ok((Source::Given(given.clone()), "given".into(), range));
        }
        match (&self.family, &self.file) {
            (Some(family), None) => {
                let mut text = family.clone();
                let mut parameters = self.parameters.clone();
                parameters.extend(self.full.clone().into_iter().filter(|_| spec.full));
                for (name, value) in &parameters {
                    text += &format!(
                        " {name}={}",
                        as_text(value).with_context(|| format!("parameter `{name}`"))?
                    );
                }
                let selection = Selection::parse(&text, free, spec.registry.families())?;
                let name = self.name.clone().unwrap_or_else(|| selection.name());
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
