//! `report.html`: one file that needs nothing else.

use super::drawing::Drawing;
use super::outcome::Exhibit;
use super::{Outcome, Rich, two_way};
use crate::experiment::Verified;
use crate::experiment::judge::claims::{Finding, Verdict};
use crate::experiment::plan::PlannedClaim;
use crate::experiment::spec::{Figure, Located};
use crate::expr::Evidence;
use crate::graph::graph6;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Larger witnesses are named but not drawn.
const MAX_DRAWN: usize = 80;

/// `1234567` as `1,234,567`.
fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// Keys that end in `_html` hold markup that is already escaped. The template escapes the rest.
fn claim(
    outcome: &Outcome,
    claim: &PlannedClaim,
    finding: &Finding,
    witness_evidence: Option<Evidence>,
    id: String,
) -> Value {
    let stated = &claim.claim;
    let counts = finding.counts;
    let label = finding.witness.as_ref().map(|witness| witness.label());
    let graph = label
        .and_then(|label| graph6::parse(label).ok())
        .filter(|graph| (1..=MAX_DRAWN).contains(&graph.order()));
    let tallies = [
        (counts.checked, "checked"),
        (
            if claim.cases.is_some() {
                finding.cases
            } else {
                0
            },
            "cases",
        ),
        (counts.tight, "tight"),
        (counts.failed, "failed"),
        (counts.skipped, "skipped"),
        (counts.undecided, "undecided"),
    ];
    let tallies: Vec<_> = tallies
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(*count)))
        .collect();
    json!({
        "id": id,
        "name": stated.name,
        "statement": stated.statement,
        "paper": outcome.plan.spec.paper,
        "verdict": finding.verdict.name(),
        "is_notable": !finding.is_expected || finding.verdict == Verdict::Erratum,
        "is_missing_erratum": finding.is_failure() && counts.failed == 0,
        "says_html": Rich::marked(&stated.says).to_html(),
        "given_html": stated.given.as_ref().map(|given| Rich::math(&given.0).to_html()),
        "holds_html": stated.holds.as_ref().map(|holds| Rich::math(&holds.0).to_html()),
        "audit": stated.audit,
        "tolerance": stated.tolerance.filter(|&tolerance| tolerance > 0.into()).map(|tolerance| crate::families::format_rational(tolerance * 100)),
        "range": outcome.range(claim),
        "solver": claim.method.name(),
        "tallies": tallies.join(", "),
        "witness": label.filter(|label| label.len() <= 60 && *label != finding.origin),
        "role": format!("{} in the range", finding.role(claim)),
        "origin": finding.origin,
        "witness_evidence": witness_evidence.map(|evidence| evidence.to_string()),
        "verified": finding.verified.as_ref().map(Verified::to_string),
        "seal": finding.verified.as_ref().map(|verified| verified.evidence.to_string()),
        "drawing_html": graph.and_then(|graph| Some(Drawing::new(&graph).ok()?.plain().svg())),
    })
}

fn figure((figure, exhibit): (&Located<Figure>, &Exhibit)) -> Value {
    let mut shown = match exhibit {
        Exhibit::Picture(scene) => {
            json!({ "is_wide": scene.width > 300.0, "svg_html": scene.svg() })
        }
        Exhibit::Table(table) => {
            let title = match figure.title.as_str() {
                "" => Rich::math(&table.question.value),
                title => Rich::marked(title),
            };
            let line = |row: &Vec<Rich>| row.iter().map(Rich::to_html).collect::<Vec<_>>();
            let rows: Vec<_> = two_way::typeset(table).iter().map(line).collect();
            json!({ "is_wide": true, "title_html": title.to_html(), "rows_html": rows })
        }
    };
    shown["name"] = figure.name.as_str().into();
    shown["caption_html"] = Rich::marked(&figure.caption).to_html().into();
    shown
}

fn experiment((number, outcome): (usize, &Outcome)) -> Value {
    let spec = &outcome.plan.spec;
    let claims = outcome
        .findings()
        .enumerate()
        .map(|(i, (planned, finding))| {
            claim(
                outcome,
                planned,
                finding,
                outcome.witness_evidence[i],
                format!("claim-{number}-{i}"),
            )
        });
    json!({
        "id": format!("experiment-{number}"),
        "paper": spec.paper,
        "title_html": Rich::marked(&outcome.title()).to_html(),
        "about_html": Rich::marked(&spec.about).to_html(),
        "graphs": grouped(outcome.census.graphs()),
        "undecided": outcome.census.undecided(),
        "ranges": outcome.plan.parts.iter().map(|part| &part.range).collect::<Vec<_>>(),
        "seed": spec.seed,
        "command": outcome.command,
        "claims": claims.collect::<Vec<_>>(),
        "figures": spec.figures.iter().zip(&outcome.figures).map(figure).collect::<Vec<_>>(),
    })
}

pub(super) fn report(title: &str, outcomes: &[Outcome]) -> Result<String> {
    let experiments: Vec<Value> = outcomes.iter().enumerate().map(experiment).collect();
    let verdicts = [
        Verdict::Holds,
        Verdict::Consistent,
        Verdict::Erratum,
        Verdict::Refuted,
        Verdict::Undecided,
        Verdict::Vacuous,
    ]
    .map(|verdict| {
        let count = outcomes
            .iter()
            .flat_map(Outcome::findings)
            .filter(|(_, finding)| finding.verdict == verdict)
            .count();
        json!({ "name": verdict.name(), "count": count, "meaning": verdict.meaning() })
    });
    let claims = experiments
        .iter()
        .flat_map(|experiment| experiment["claims"].as_array())
        .flatten();
    let mut seals = BTreeMap::<&str, u64>::new();
    for seal in claims.clone().filter_map(|claim| claim["seal"].as_str()) {
        *seals.entry(seal).or_default() += 1;
    }
    let seals: Vec<_> = seals.into_iter().rev().collect();
    let notable: Vec<_> = claims.filter(|claim| claim["is_notable"] == true).collect();
    let context = json!({
        "title": title,
        "title_html": Rich::marked(title).to_html(),
        "version": env!("CARGO_PKG_VERSION"),
        "verdicts": verdicts,
        "seals": seals,
        "notable": notable,
        "experiments": experiments,
    });
    // The name's extension turns escaping on.
    Ok(minijinja::Environment::new().render_named_str(
        "report.html",
        include_str!("report.html"),
        minijinja::value::Serde(context),
    )?)
}
