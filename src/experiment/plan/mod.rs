//! What to measure on which graphs, as worked out from an experiment.

mod claim;
mod columns;
pub(super) mod key;
pub(super) mod measure;
mod reading;
pub mod revision;
mod taking;
pub(crate) mod verification;

pub use claim::PlannedClaim;
pub use reading::Reading;

use super::spec::Located;
use super::spec::{Claim, Figure, FigureKind, Source, Spec};
use crate::expr::{Expr, Leaf, LeafKind};
use crate::names::unknown;
use crate::registry::{Setup, Yields};
use crate::search::Method;
use anyhow::{Result, bail, ensure};
use columns::Variables;
use measure::{Measure, Witnessed};
use std::collections::BTreeSet;
use std::ops::Deref;

/// A checked experiment, ready to run.
pub struct Plan {
    /// The experiment.
    pub spec: Spec,
    /// Its graphs, with what is measured on them.
    pub parts: Vec<Part>,
    /// Its claims.
    pub claims: Vec<PlannedClaim>,
    /// The invariants and audits that stand inside `textbook(...)` but have no textbook solver.
    pub lacking_textbook: BTreeSet<&'static str>,
    pub(crate) setup: Setup,
    /// Whether results depend on how the vertices are numbered, so that witnesses keep their labels.
    pub(crate) is_labelled: bool,
}

/// One `[[graphs]]` table and its measures.
pub struct Part {
    /// The name by which claims and figures refer to it.
    pub name: String,
    /// Its family and ranges, or its file.
    pub range: String,
    /// Its graphs.
    pub source: Source,
    pub(crate) measures: Vec<Measure>,
    /// The columns that the measures need of its table.
    variables: Variables,
}

impl Part {
    /// Where the readings of `measure` are.
    pub(crate) fn position(&self, measure: &Measure) -> Option<usize> {
        self.measures
            .iter()
            .position(|other| other.id == measure.id)
    }

    /// Where the evidence for `measures` is.
    pub(crate) fn evidence_positions(&self, measures: &[Measure]) -> Vec<usize> {
        let place = |measure: &Measure| self.position(&measure.evidence());
        measures.iter().filter_map(place).collect()
    }

    /// Where the exact values of the leaf called `name` are, by `method`.
    pub(crate) fn position_of_leaf(&self, name: &str, method: Method) -> Option<usize> {
        self.measures.iter().position(|measure| {
            measure.method == method && measure.leaf().is_some_and(|leaf| leaf.name == name)
        })
    }

    /// Whether a claim or a figure that is `on` these names is about this part.
    pub fn is_among(&self, on: &[String]) -> bool {
        on.is_empty() || on.contains(&self.name)
    }

    fn add(&mut self, measure: Measure) {
        if self.position(&measure).is_none() {
            self.variables.0.extend(measure.columns.iter().cloned());
            self.measures.push(measure);
        }
    }
}

pub(crate) fn refuse_aggregates(expr: &Expr) -> Result<()> {
    ensure!(
        expr.aggregates().is_empty(),
        "`{expr}` holds an aggregate, but here it must be about one graph"
    );
    Ok(())
}

/// The leaves that take measuring: a batch already knows its parameters and its name.
pub(crate) fn measured_leaves(expr: &Expr) -> impl Iterator<Item = &Leaf> {
    expr.leaves(|_| false)
        .into_iter()
        .filter(|leaf| !matches!(leaf.kind, LeafKind::Parameter | LeafKind::Column))
}

impl Plan {
    /// Checks `spec` and works out its measures.
    ///
    /// # Errors
    /// If a family, parameter, claim or figure is faulty, or an invariant refuses the starting position.
    pub fn new(spec: Spec) -> Result<Self> {
        let located = |claim: &Located<Claim>| {
            PlannedClaim::new(claim, &spec).map_err(|error| spec.locate(claim.span(), error))
        };
        let claims: Vec<_> = spec.claims.iter().map(located).collect::<Result<_>>()?;
        let conditions = spec
            .filter
            .iter()
            .chain(&spec.keep)
            .map(|condition| &condition.0);
        let general: Vec<&Expr> = spec.invariants.iter().chain(conditions).collect();
        general.iter().copied().try_for_each(refuse_aggregates)?;
        let of_claims = claims.iter().flat_map(|claim| {
            claim
                .given
                .iter()
                .chain([&claim.holds])
                .chain(&claim.claim.by)
        });
        let of_figures = spec.figures.iter().flat_map(|figure| figure.expressions());
        let all: Vec<&Expr> = general
            .iter()
            .copied()
            .chain(of_claims)
            .chain(of_figures)
            .collect();
        let free: Vec<String> = all
            .iter()
            .flat_map(|expr| expr.parameters())
            .map(String::from)
            .collect();
        let setup = spec.setup();
        let invariants = || all.iter().flat_map(|expr| expr.invariants());
        invariants().try_for_each(|invariant| setup.admit(invariant))?;
        let heeds_labels = |yields| matches!(yields, Yields::Simulation | Yields::Anything);
        let is_labelled =
            !setup.is_empty() || invariants().any(|invariant| heeds_labels(invariant.yields));

        let lacking_textbook = all
            .iter()
            .copied()
            .flat_map(verification::lacking_textbook)
            .collect();

        let mut parts = Vec::new();
        for graphs in &spec.graphs {
            let (source, name, range) = graphs
                .source(&spec, &free)
                .map_err(|error| spec.locate(graphs.span(), error))?;
            parts.push(Part {
                name,
                range,
                source,
                measures: Vec::new(),
                variables: Variables::default(),
            });
        }
        ensure!(
            !parts.is_empty(),
            "{} names no graphs: add a `[[graphs]]` table",
            spec.path.display()
        );
        check_references(&parts, &[], general.into_iter())?;
        let mut plan = Self {
            lacking_textbook,
            setup,
            spec,
            parts,
            claims,
            is_labelled,
        };
        plan.check_claims_and_figures()?;
        plan.assign_measures();
        plan.check_columns()?;
        Ok(plan)
    }

    fn check_claims_and_figures(&self) -> Result<()> {
        for (i, (planned, claim)) in self.claims.iter().zip(&self.spec.claims).enumerate() {
            let Claim { name, on, by, .. } = &planned.claim;
            let check = || {
                ensure!(
                    self.claims[..i]
                        .iter()
                        .all(|other| other.claim.name != *name),
                    "two claims are called `{name}`"
                );
                check_references(
                    &self.parts,
                    on,
                    planned.given.iter().chain([&planned.holds]).chain(by),
                )
            };
            check().map_err(|error| self.spec.locate(claim.span(), error))?;
        }
        for (i, located) in self.spec.figures.iter().enumerate() {
            let figure @ Figure { name, .. } = &**located;
            let check = || {
                let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
                ensure!(
                    !name.is_empty() && name.chars().all(is_plain),
                    "a figure needs a `name` of letters, digits, `-` and `_`"
                );
                // On Windows and macOS, names that differ only in case are one file.
                let is_namesake =
                    |other: &Located<Figure>| other.name.to_lowercase() == name.to_lowercase();
                ensure!(
                    !self.spec.figures[..i].iter().any(is_namesake),
                    "two figures are called `{name}`"
                );
                figure.check()?;
                check_references(&self.parts, &figure.on, figure.expressions())
            };
            check().map_err(|error| self.spec.locate(located.span(), error))?;
        }
        Ok(())
    }

    /// The filter comes first, and exact values before the tests that could use them.
    fn assign_measures(&mut self) {
        let filter = self.filter();
        let keep = self.keep();
        let method = self.spec.solver;
        for part in &mut self.parts {
            let plotted = self
                .spec
                .figures
                .iter()
                .map(Deref::deref)
                .filter(|figure| part.is_among(&figure.on));
            let exact = self
                .spec
                .invariants
                .iter()
                .chain(plotted.flat_map(Figure::expressions))
                .flat_map(measured_leaves);
            let mut measures: Vec<_> = exact
                .map(|leaf| Measure::exact(leaf, method, Witnessed::Never))
                .collect();
            measures.extend(
                self.claims
                    .iter()
                    .filter(|claim| part.is_among(&claim.claim.on))
                    .flat_map(PlannedClaim::measures),
            );
            measures.sort_by_key(|measure| measure.leaf().is_none());
            for measure in filter.iter().cloned().chain(measures) {
                let evidence = measure.evidence();
                part.add(measure);
                if self.spec.verify {
                    part.add(evidence);
                }
            }
            if let Some(keep) = &keep {
                part.add(keep.clone());
            }
        }
    }

    /// The measures that the verdict on `claim` rests on.
    pub(crate) fn grounds(&self, claim: &PlannedClaim) -> Vec<Measure> {
        self.filter().into_iter().chain(claim.measures()).collect()
    }

    pub(crate) fn filter(&self) -> Option<Measure> {
        self.spec
            .filter
            .as_ref()
            .map(|filter| Measure::test(Some(&filter.0), None, self.spec.solver, Witnessed::Never))
    }

    pub(crate) fn keep(&self) -> Option<Measure> {
        self.spec
            .keep
            .as_ref()
            .map(|keep| Measure::test(Some(&keep.0), None, self.spec.solver, Witnessed::Never))
    }

    /// All besides the measures that determines the readings and the rows that are stored.
    pub(crate) fn context(&self) -> String {
        let [filter, keep] = [self.filter(), self.keep()]
            .map(|measure| measure.map(|measure| measure.id).unwrap_or_default());
        format!(
            "seed {}; where {filter}; keep {keep}; start {}; labelled {}",
            self.spec.seed,
            key::setup(&self.setup),
            self.is_labelled
        )
    }

    /// The number of graphs, if it is known without reading any file, and whether that is exact.
    pub fn count(&self) -> Option<(u128, bool)> {
        self.parts
            .iter()
            .try_fold((0u128, true), |(sum, exact), part| {
                part.source
                    .count()
                    .map(|(count, also_exact)| (sum.saturating_add(count), exact && also_exact))
            })
    }
}

/// Checks that `on` names parts, and that some part among them has each parameter that is used.
fn check_references<'a>(
    parts: &[Part],
    on: &[String],
    exprs: impl Iterator<Item = &'a Expr>,
) -> Result<()> {
    if let Some(name) = on
        .iter()
        .find(|name| parts.iter().all(|part| part.name != **name))
    {
        bail!(unknown(
            "set of graphs",
            name,
            parts.iter().map(|part| &part.name)
        ));
    }
    let known: Vec<_> = parts
        .iter()
        .filter(|part| part.is_among(on))
        .flat_map(|part| part.source.parameter_names())
        .collect();
    let used: Vec<_> = exprs.flat_map(Expr::parameters).collect();
    for part in parts.iter().filter(|part| part.is_among(on)) {
        for name in &used {
            part.source.refuse_shared_parameter(name)?;
        }
    }
    match used
        .into_iter()
        .find(|name| known.iter().all(|other| **other != **name))
    {
        Some(name) => bail!(unknown(
            "parameter",
            &format!("param.{name}"),
            known.iter().map(|name| format!("param.{name}"))
        )),
        None => Ok(()),
    }
}

impl Figure {
    /// Checks that the figure has the expressions that its kind needs.
    ///
    /// # Errors
    /// If one is missing or out of place.
    pub fn check(&self) -> Result<()> {
        if self.kind != Some(FigureKind::Gallery) {
            ensure!(self.x.is_some(), "a figure needs `x`");
            let is_histogram = self.kind.is_none_or(|kind| kind == FigureKind::Histogram);
            ensure!(
                is_histogram || !self.y.is_empty(),
                "this kind of figure needs `y`"
            );
            ensure!(
                self.kind != Some(FigureKind::Histogram) || self.y.is_empty(),
                "a histogram takes no `y`"
            );
            ensure!(
                self.kind != Some(FigureKind::Heatmap) || self.y.len() == 1,
                "a heat map takes one `y`"
            );
            ensure!(
                self.kind != Some(FigureKind::Table) || self.y.len() == 1 && self.by.is_none(),
                "a table takes one `y`, and no `by`"
            );
            ensure!(
                self.kind != Some(FigureKind::Sequence) || self.y.len() == 1 && self.by.is_none(),
                "a sequence takes one `y`, and no `by`"
            );
        }
        ensure!(
            self.columns.is_none_or(|columns| matches!(columns, 1 | 2)),
            "`columns` is 1 or 2"
        );
        let per_graph = self
            .x
            .iter()
            .chain(&self.by)
            .chain(self.given.iter().map(|given| &given.0));
        let is_pointwise = matches!(
            self.kind,
            Some(FigureKind::Scatter | FigureKind::Heatmap | FigureKind::Table)
        );
        per_graph
            .chain(self.y.iter().filter(|_| is_pointwise))
            .try_for_each(refuse_aggregates)
    }
}
