//! The files that are built from the journals. They exist only while the latest run is finished.

use super::Folder;
use crate::experiment::plan::Plan;
use crate::experiment::spec::Source;
use crate::text;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The outputs that can also cover several experiments.
pub const OVERVIEW: [&str; 3] = ["claims.csv", "claims.tex", "report.html"];
/// The other outputs, apart from the figures.
const OWN: [&str; 4] = [MANIFEST, "results.csv", "summary.csv", "summary.tex"];
const MANIFEST: &str = "manifest.json";
/// The extensions with which each figure is saved.
pub const FIGURE_FORMATS: [&str; 3] = ["svg", "png", "pdf"];
/// Those of a figure that is a table.
pub const TABLE_FORMATS: [&str; 3] = ["csv", "md", "tex"];
/// That of a figure that is a sequence.
pub const SEQUENCE_FORMATS: [&str; 1] = ["txt"];

/// The files of the figures in the text of an experiment, even if this release would refuse the rest.
fn figure_files(experiment: &str) -> Option<Vec<String>> {
    let table: toml::Table = experiment.parse().ok()?;
    let figures = table.get("figures")?.as_array()?;
    let files = |figure: &toml::Value| {
        let name = figure.get("name")?.as_str()?;
        let formats = match figure.get("kind").and_then(toml::Value::as_str) {
            Some("table") => &TABLE_FORMATS[..],
            Some("sequence") => &SEQUENCE_FORMATS,
            _ => &FIGURE_FORMATS,
        };
        let is_plain = !name.contains(std::path::is_separator);
        let file = |extension| format!("{name}.{extension}");
        is_plain.then(|| Vec::from_iter(formats.iter().map(file)))
    };
    Some(figures.iter().filter_map(files).flatten().collect())
}

/// The outputs of the experiments with these texts, the manifest first.
fn paths<'a>(folder: &Path, experiments: impl IntoIterator<Item = &'a str>) -> Vec<PathBuf> {
    let tables = OWN.iter().chain(&OVERVIEW);
    let mut paths: Vec<_> = tables.map(|name| folder.join(name)).collect();
    for file in experiments.into_iter().filter_map(figure_files).flatten() {
        paths.push(folder.join("figures").join(file));
    }
    paths
}

/// Fails if an output of `plan` in `folder` would replace one of its inputs.
pub(super) fn spare_inputs(folder: &Path, plan: &Plan) -> Result<()> {
    let mut inputs = vec![&plan.spec.path];
    for part in &plan.parts {
        if let Source::File(path, _) = &part.source {
            inputs.push(path);
        }
    }
    paths(folder, [plan.spec.text.as_str()])
        .iter()
        .try_for_each(|output| text::spare_inputs(output, &inputs))
}

/// The text of the experiment that the outputs in `folder` were built for.
fn finished_experiment(folder: &Path) -> Option<String> {
    let manifest = text::read(&folder.join(MANIFEST)).ok()?;
    let manifest: serde_json::Value = serde_json::from_str(&manifest).ok()?;
    Some(manifest["experiment"].as_str()?.into())
}

impl Folder {
    /// Removes what earlier runs built, so that it cannot pass for the outputs of a later one.
    ///
    /// # Errors
    /// If a file cannot be removed.
    pub fn clear_outputs(&self) -> Result<()> {
        let finished = finished_experiment(&self.path);
        let started = self.history().map(|(_, start, _)| start.text.as_str());
        let experiments: BTreeSet<&str> = started.chain(finished.as_deref()).collect();
        paths(&self.path, experiments)
            .iter()
            .try_for_each(|path| text::remove(path))?;
        text::sync_folder(&self.path)
    }
}
