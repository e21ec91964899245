//! Everything that a finished run writes into its folder.

use super::chart::{RunTable, plot};
use super::drawing::{Drawing, gallery};
use super::sequence::Sequence;
use super::witness::{self, Frames};
use super::{Flaw, ImageFormat, Outline, Rich, Scene, TableFormat, account, html, tables};
use crate::experiment::judge::claims::{self, Finding};
use crate::experiment::judge::summary;
use crate::experiment::judge::verified::Verified;
use crate::experiment::plan::{Plan, PlannedClaim};
use crate::experiment::questions::TwoWayTable;
use crate::experiment::run::{Census, Limits};
use crate::experiment::spec::{Figure, FigureKind};
use crate::experiment::store::{self, Folder};
use crate::expr::Evidence;
use crate::graph::graph6;
use crate::text;
use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

const MAX_GALLERY: usize = 120;

/// A finished experiment.
pub struct Outcome {
    /// What was asked.
    pub plan: Plan,
    /// What was measured.
    pub census: Census,
    /// The command that repeats it.
    pub command: String,
    /// For each claim that has a witness, how that was verified.
    pub witness_evidence: Vec<Option<Evidence>>,
    /// What its figures, tables and report could not show as it was written.
    pub flaws: BTreeSet<Flaw>,
    findings: Vec<Finding>,
    /// For each claim that has a counterexample, the game on it.
    pub(super) plays: Vec<Option<Frames>>,
    pub(super) figures: Vec<Exhibit>,
}

/// What a figure of an experiment has become.
pub(super) enum Exhibit {
    Picture(Scene),
    Table(Box<TwoWayTable>),
    Sequence(Box<Sequence>),
}

impl Exhibit {
    /// Writes it into `folder` in each of its formats.
    fn save(&self, folder: &Path, name: &str) -> Result<()> {
        let extensions = match self {
            Self::Picture(_) => &store::FIGURE_FORMATS[..],
            Self::Table(_) => &store::TABLE_FORMATS,
            Self::Sequence(_) => &store::SEQUENCE_FORMATS,
        };
        for extension in extensions {
            let path = folder.join(format!("{name}.{extension}"));
            match self {
                // A formula that cannot be typeset must not cost a finished run its outputs.
                Self::Picture(scene) => text::write(&path, scene.encode(ImageFormat::of(&path)?)?)?,
                Self::Table(table) => text::write(&path, TableFormat::of(&path)?.encode(table)?)?,
                Self::Sequence(sequence) => text::write(&path, sequence.to_b_file())?,
            }
        }
        Ok(())
    }
}

/// Where, when and by what release a run is being made.
pub fn provenance(limits: &Limits) -> serde_json::Value {
    let system = sysinfo::System::new_with_specifics(
        sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing()),
    );
    let processors = system.as_ref().map_or(&[][..], |system| system.cpus());
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "commit": env!("GRAPHGAMES_COMMIT"),
        "started": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        "machine": {
            "os": std::env::consts::OS,
            "architecture": std::env::consts::ARCH,
            "processor": processors.first().map(sysinfo::Cpu::brand),
            "cores": processors.len(),
        },
        "threads": limits.resources.threads(),
        "memory_bytes": limits.resources.memory(),
        "timeout_seconds": limits.timeout.map(|timeout| timeout.as_secs_f64()),
    })
}

impl Outcome {
    /// Builds every output from the journals of `folder` and writes them into `path`.
    ///
    /// # Errors
    /// If a graph is missing from the journals, or reading or writing fails.
    pub fn write(
        plan: Plan,
        folder: &Folder,
        path: &Path,
        limits: &Limits,
        command: String,
    ) -> Result<Self> {
        // The manifest comes last, so a folder without one is known to be unfinished.
        folder.clear_outputs()?;
        let (census, findings, witness_evidence) =
            text::replace(&path.join("results.csv"), |out| {
                let census = folder.collect(&plan, limits, out)?;
                let findings = claims::judge(&plan, &census);
                // Within the replacement, so that a mismatch leaves no table of values.
                let judged = plan.claims.iter().zip(&findings);
                let witness_evidence = judged
                    .map(|(claim, finding)| finding.verify_witness(&plan, claim, limits))
                    .collect::<Result<_>>()?;
                Ok((census, findings, witness_evidence))
            })?;
        text::replace(&path.join("summary.csv"), |out| {
            summary::write(&plan, &census, out)
        })?;
        let figures_path = path.join("figures");
        std::fs::create_dir_all(&figures_path)
            .with_context(|| format!("cannot create {}", figures_path.display()))?;
        let draw = |figure: &Figure| {
            let exhibit = match figure.kind {
                Some(FigureKind::Table) => {
                    Exhibit::Table(TwoWayTable::of_figure(figure, &plan, &census)?.into())
                }
                Some(FigureKind::Sequence) => {
                    Exhibit::Sequence(Sequence::of_figure(figure, &plan, &census)?.into())
                }
                Some(FigureKind::Gallery) => {
                    Exhibit::Picture(stored_graphs(&path.join("results.csv"), figure)?)
                }
                _ => Exhibit::Picture(plot(figure, &RunTable::new(&plan, &census, figure))?),
            };
            exhibit.save(&figures_path, &figure.name)?;
            Ok(exhibit)
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(
                limits
                    .resources
                    .threads()
                    .min(plan.spec.figures.len())
                    .max(1),
            )
            .build()?;
        let figures = pool.install(|| {
            plan.spec
                .figures
                .par_iter()
                .map(|figure| draw(figure))
                .collect::<Result<_>>()
        })?;
        let judged = plan.claims.iter().zip(&findings);
        let plays = judged
            .map(|(claim, finding)| witness::play(&plan, claim, finding, limits))
            .collect();
        let mut outcome = Self {
            flaws: BTreeSet::new(),
            findings,
            witness_evidence,
            plays,
            plan,
            census,
            command,
            figures,
        };
        text::write(&path.join("summary.tex"), tables::summary_latex(&outcome))?;
        outcome.flaws =
            write_overview(&outcome.title(), std::slice::from_ref(&outcome), &[], path)?;
        for exhibit in &outcome.figures {
            if let Exhibit::Picture(scene) = exhibit {
                outcome.flaws.extend(scene.flaws(ImageFormat::Pdf));
            }
        }
        text::sync_folder(&figures_path)?;
        text::sync_folder(path)?;
        text::write(
            &path.join("manifest.json"),
            format!("{:#}\n", outcome.manifest(folder)),
        )?;
        Ok(outcome)
    }

    /// Each claim with what was found.
    pub fn findings(&self) -> impl Iterator<Item = (&PlannedClaim, &Finding)> {
        self.plan.claims.iter().zip(&self.findings)
    }

    /// The figures that are pictures, each with its name.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, &Scene)> {
        let figures = self.plan.spec.figures.iter().zip(&self.figures);
        figures.filter_map(|(figure, exhibit)| match exhibit {
            Exhibit::Picture(scene) => Some((figure.name.as_str(), scene)),
            Exhibit::Table(_) | Exhibit::Sequence(_) => None,
        })
    }

    /// How many graphs were verified, if that was asked for.
    pub fn verified(&self) -> Option<Verified> {
        Verified::of_all(&self.plan, &self.census)
    }

    /// The experiment's title, or else its name.
    pub fn title(&self) -> String {
        Some(self.plan.spec.title.clone())
            .filter(|title| !title.is_empty())
            .unwrap_or_else(|| self.plan.spec.name())
    }

    /// The graphs that were searched for `claim`.
    pub(super) fn range(&self, claim: &PlannedClaim) -> String {
        let parts = self
            .plan
            .parts
            .iter()
            .filter(|part| part.is_among(&claim.claim.on));
        let filter = self
            .plan
            .spec
            .filter
            .iter()
            .map(|filter| format!("only where {}", filter.0));
        parts
            .map(|part| part.range.clone())
            .chain(filter)
            .collect::<Vec<_>>()
            .join("; ")
    }

    fn manifest(&self, folder: &Folder) -> serde_json::Value {
        let describe = |(shard, start, seconds): (store::Shard, &store::Launch, Option<f64>)| {
            let mut run = start.provenance.clone();
            (run["shard"], run["seconds"]) = (
                shard.to_string().into(),
                seconds
                    .map(|seconds| (seconds * 1000.0).round() / 1000.0)
                    .into(),
            );
            run
        };
        let spec = &self.plan.spec;
        let runs: Vec<_> = folder.history().map(describe).collect();
        let verified = self.verified().map(|verified| {
            json!({
                "fully": verified.fully,
                "partly": verified.partly,
                "unavailable": verified.unavailable,
                "cut_short": verified.cut_short,
                "by": verified.evidence.means(),
                "without_second_opinion": verified.unconfirmed,
            })
        });
        json!({
            "format": store::FORMAT,
            "name": spec.name(),
            "experiment": spec.text,
            "profile": if spec.full { "full" } else { "quick" },
            "seed": spec.seed,
            "solver": spec.solver,
            "version": env!("CARGO_PKG_VERSION"),
            "commit": env!("GRAPHGAMES_COMMIT"),
            "machine": runs.last().map(|run| &run["machine"]),
            "graphs": self.census.graphs(),
            "undecided": self.census.undecided(),
            "verified": verified,
            "seconds": (runs.iter().filter_map(|run| run["seconds"].as_f64()).sum::<f64>() * 1000.0).round() / 1000.0,
            "runs": runs,
        })
    }
}

/// Writes `claims.csv`, `claims.tex` and `report.html` over some experiments, of which those about one
/// paper stand together. Returns what they could not show as it was written.
///
/// # Errors
/// If writing fails.
pub fn write_overview(
    title: &str,
    outcomes: &[Outcome],
    outlines: &[Outline],
    path: &Path,
) -> Result<BTreeSet<Flaw>> {
    let chapters = account::chapters(outcomes, outlines);
    let (latex, mut flaws) = tables::claims_latex(&chapters);
    let (html, html_flaws) = html::report(title, &chapters)?;
    flaws.extend(html_flaws);
    text::write(&path.join("claims.csv"), tables::claims_csv(outcomes)?)?;
    text::write(&path.join("claims.tex"), latex)?;
    text::write(&path.join("report.html"), html)?;
    Ok(flaws)
}

/// Drawings of the first rows of `results.csv` that are decided and belong to the figure's parts.
fn stored_graphs(results: &Path, figure: &Figure) -> Result<Scene> {
    let mut pictures = Vec::new();
    let mut count = 0;
    for row in csv::Reader::from_path(results)?.into_records() {
        let row = row?;
        if row.iter().next_back() == Some("ok")
            && (figure.on.is_empty() || figure.on.iter().any(|name| text::inert(name) == row[1]))
        {
            count += 1;
            let graph = (count <= MAX_GALLERY)
                .then(|| graph6::parse(&row[0]).ok())
                .flatten();
            pictures.extend(graph.and_then(|graph| {
                Some((
                    Drawing::new(&graph).ok()?.plain(),
                    Rich::formula(&format!("n = {}", graph.order())),
                ))
            }));
        }
    }
    if pictures.len() < count || count == 0 {
        pictures.push((
            Scene::default(),
            Rich::plain(&format!("{} of {count} graphs are shown", pictures.len())),
        ));
    }
    Ok(gallery(pictures))
}
