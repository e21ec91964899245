//! Tables as aligned text, CSV and LaTeX.

use super::account::{Chapter, Check};
use super::latex::{self, Flowing};
use super::{Flaw, Outcome, Rich};
use crate::experiment::{Verdict, Verified};
use crate::expr::Expr;
use crate::text::inert;
use anyhow::Result;
use std::collections::BTreeSet;

/// Rows as text, with the columns lined up.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(width)
        .collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("{cell:width$}"))
            .collect();
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The columns that `--verify` adds to `claims.csv`.
const VERIFICATION_COLUMNS: [&str; 4] = [
    "verified",
    "verified_by",
    "verified_graphs",
    "partly_verified_graphs",
];

fn verification_cells(verified: &Verified) -> [String; 4] {
    [
        verified.evidence.word().into(),
        verified.evidence.means().into(),
        verified.fully.to_string(),
        verified.partly.to_string(),
    ]
}

fn are_verified(outcomes: &[Outcome]) -> bool {
    outcomes.iter().any(|outcome| outcome.plan.spec.verify)
}

/// `claims.csv`.
pub(super) fn claims_csv(outcomes: &[Outcome]) -> Result<Vec<u8>> {
    let mut out = csv::Writer::from_writer(Vec::new());
    let header = [
        "name",
        "verdict",
        "checked",
        "tight",
        "witness",
        "failed",
        "skipped",
        "undecided",
        "cases",
        "witness_from",
        "experiment",
        "paper",
        "statement",
        "range",
        "where",
        "holds",
        "solver",
    ];
    let added = VERIFICATION_COLUMNS
        .iter()
        .filter(|_| are_verified(outcomes));
    out.write_record(header.iter().chain(added))?;
    for outcome in outcomes {
        for (claim, finding) in outcome.findings() {
            let counts = finding.counts;
            let witness = finding
                .witness
                .as_ref()
                .map_or("", |witness| witness.label());
            let given = claim
                .given
                .as_ref()
                .map(Expr::to_string)
                .unwrap_or_default();
            let spec = &outcome.plan.spec;
            let holds = claim.holds.to_string();
            let range = outcome.range(claim);
            let texts = [
                &finding.origin,
                &spec.name(),
                &spec.paper,
                &claim.claim.statement,
                &range,
                &given,
                &holds,
            ]
            .map(|text| inert(text));
            let front = [
                inert(&claim.claim.name),
                finding.verdict.name().into(),
                counts.checked.to_string(),
                counts.tight.to_string(),
                witness.into(),
            ];
            let numbers = [
                counts.failed,
                counts.skipped,
                counts.undecided,
                finding.cases,
            ]
            .map(|count| count.to_string());
            out.write_record(
                front
                    .into_iter()
                    .chain(numbers)
                    .chain(texts)
                    .chain([claim.method.name().into()])
                    .chain(finding.verified.iter().flat_map(verification_cells)),
            )?;
        }
    }
    Ok(out.into_inner()?)
}

/// The verdicts in brief, under a header.
pub fn verdicts(outcomes: &[Outcome]) -> Vec<Vec<String>> {
    let row = |(claim, finding): (
        &crate::experiment::PlannedClaim,
        &crate::experiment::Finding,
    )| {
        let verdict = match finding.is_failure() && finding.counts.failed == 0 {
            true => "holds, though expected to fail",
            false => finding.verdict.name(),
        };
        let witness = finding
            .witness
            .as_ref()
            .map_or("", |witness| witness.label());
        let witness = if witness.len() > 40 {
            &finding.origin
        } else {
            witness
        };
        let checked = finding.counts.checked.to_string();
        let tight = finding.counts.tight.to_string();
        [
            &claim.claim.name,
            &claim.claim.statement,
            verdict,
            &checked,
            &tight,
            witness,
        ]
        .into_iter()
        .chain(
            finding
                .verified
                .iter()
                .map(|verified| verified.evidence.word()),
        )
        .map(String::from)
        .collect()
    };
    let header = [
        "claim",
        "statement",
        "verdict",
        "checked",
        "tight",
        "witness",
    ]
    .into_iter()
    .chain(are_verified(outcomes).then_some("verified"))
    .map(String::from)
    .collect();
    std::iter::once(header)
        .chain(outcomes.iter().flat_map(Outcome::findings).map(row))
        .collect()
}

/// `claims.tex`, and what pdfLaTeX cannot show of it.
pub(super) fn claims_latex(chapters: &[Chapter]) -> (String, BTreeSet<Flaw>) {
    const HEADER: [&str; 4] = ["Statement", "Range", "Verdict", "How verified"];
    const SHARES: [f32; 4] = [0.4, 0.24, 0.17, 0.19];
    const MAX_WITNESS: usize = 40;
    let mut table = Flowing::new(&SHARES);
    let mut flaws = BTreeSet::new();
    for chapter in chapters {
        if chapters.len() > 1 {
            table.heading(&Rich::plain(chapter.paper));
        }
        table.row(r"\toprule", HEADER.map(String::from));
        table.hold();
        for statement in &chapter.statements {
            let label = Rich::plain(statement.label);
            flaws.extend(label.latex_flaws());
            for (i, check) in statement.checks.iter().enumerate() {
                let cells = claim_cells(chapter, check);
                flaws.extend(cells.iter().flat_map(Rich::latex_flaws));
                let mut cells = cells.map(|cell| cell.to_breakable_latex());
                let witness = check.finding.witness.as_ref().map(|graph| graph.label());
                if let Some(code) = witness.filter(|code| code.len() <= MAX_WITNESS) {
                    cells[2] += &format!("; witness {}", Rich::code_to_latex(code));
                }
                if i > 0 {
                    table.row(r"\addlinespace", cells);
                } else {
                    cells[0] = format!(r"\textbf{{{}.}} {}", label.to_breakable_latex(), cells[0]);
                    table.row(r"\midrule", cells);
                }
            }
        }
        table.end_table();
    }
    (table.finish(), flaws)
}

fn claim_cells(chapter: &Chapter, check: &Check) -> [Rich; 4] {
    let verdict = check.finding.verdict;
    let prefix = Rich::plain(match verdict {
        _ if check.is_correction() => "Corrected:",
        Verdict::Erratum => "As printed:",
        _ => "",
    });
    let verdict = format!("{}; {}", verdict.name(), check.tally());
    [
        Rich::joined([prefix, check.says(), check.formula(), check.note()], " "),
        Rich::joined(chapter.brief_range(check), "; "),
        Rich::plain(&verdict),
        Rich::plain(&check.basis()),
    ]
}

/// `summary.tex`: the range of each exact column for each choice of parameters.
pub(super) fn summary_latex(outcome: &Outcome) -> String {
    let plan = &outcome.plan;
    let columns = outcome.plan.exact_columns();
    let header = [Rich::plain("graphs"), Rich::plain("count")]
        .into_iter()
        .chain(columns.iter().map(Rich::math));
    let mut rows = vec![header.collect::<Vec<_>>()];
    for groups in outcome.census.by_parameters() {
        let range = |column: &Expr| {
            let values = crate::experiment::summary::Distribution::of(column, plan, groups);
            match &values.values[..] {
                _ if values.undecided > 0 => "undecided".into(),
                [] => String::new(),
                [only] => only.0.to_string(),
                [least, .., greatest] => format!("{} to {}", least.0, greatest.0),
            }
        };
        let count = groups
            .iter()
            .map(|group| group.cell.count)
            .sum::<u64>()
            .to_string();
        rows.push(
            [groups[0].origin(plan), count]
                .into_iter()
                .chain(columns.iter().map(range))
                .map(|cell| Rich::plain(&cell))
                .collect(),
        );
    }
    latex::grid(&rows)
}
