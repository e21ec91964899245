//! `report.html`: one file that needs nothing else.
//!
//! In the template's context, keys that end in `_html` hold markup that is already escaped. The
//! template escapes the rest.

use super::account::{Chapter, Check, Statement, describe_graphs};
use super::outcome::Exhibit;
use super::rich::Span;
use super::scene::{SvgWriter, escape_xml};
use super::{Flaw, Outcome, Rich, Scene, two_way, witness};
use crate::experiment::judge::claims::Verdict;
use crate::experiment::spec::Figure;
use crate::expr::Evidence;
use anyhow::Result;
use indicatif::HumanCount;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const VERDICTS: [Verdict; 6] = [
    Verdict::Holds,
    Verdict::Consistent,
    Verdict::Erratum,
    Verdict::Refuted,
    Verdict::Undecided,
    Verdict::Vacuous,
];
/// A longer graph6 is left to `claims.csv`.
const MAX_LABEL: usize = 60;
/// A figure of more points takes the whole width of the page.
const NARROW: f32 = 300.0;

/// The report, and the formulas in it that could not be typeset.
pub(super) fn report(title: &str, chapters: &[Chapter]) -> Result<(String, BTreeSet<Flaw>)> {
    let mut page = Page::default();
    let title = Rich::marked(title);
    let outcomes = || chapters.iter().flat_map(|chapter| chapter.outcomes);
    let numbered = chapters.iter().zip(1..);
    let context = json!({
        "title": title.to_string().replace('$', ""),
        "title_html": page.html(&title),
        "version": env!("CARGO_PKG_VERSION"),
        "verdicts": verdicts(outcomes()),
        "is_verified": outcomes().any(|outcome| outcome.plan.spec.verify),
        "is_collection": outcomes().count() > 1,
        "chapters": Vec::from_iter(numbered.map(|(chapter, number)| page.chapter(chapter, number))),
        "glyphs_html": page.svg.definitions(),
    });
    // The name's extension turns escaping on.
    let html = minijinja::Environment::new().render_named_str(
        "report.html",
        include_str!("report.html"),
        minijinja::value::Serde(context),
    )?;
    Ok((html, page.flaws))
}

/// The verdicts that occur, with their counts.
fn verdicts<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Vec<Value> {
    let findings: Vec<_> = outcomes.flat_map(Outcome::findings).collect();
    let counted = |verdict: Verdict| {
        let count = findings
            .iter()
            .filter(|pair| pair.1.verdict == verdict)
            .count();
        let row = json!({ "name": verdict.name(), "count": count, "meaning": verdict.meaning() });
        (count > 0).then_some(row)
    };
    VERDICTS.into_iter().filter_map(counted).collect()
}

#[derive(Default)]
struct Page {
    svg: SvgWriter,
    flaws: BTreeSet<Flaw>,
    /// How many figures have been numbered.
    figures: usize,
}

impl Page {
    fn html(&mut self, rich: &Rich) -> String {
        self.flaws.extend(rich.formula_flaws());
        // A browser would break a line between a formula and the comma after it.
        let mut words = vec![(String::new(), false)];
        for span in &rich.0 {
            let (word, has_formula) = words.last_mut().expect("there is a first word");
            match span {
                Span::Math(formula) if formula.setting.is_ok() => {
                    *word += &self.svg.inline(&Rich(vec![span.clone()]));
                    *has_formula = true;
                }
                _ => {
                    let text = escape_xml(&span.to_string());
                    let mut pieces = text.split(' ');
                    word.extend(pieces.next());
                    words.extend(pieces.map(|piece| (piece.into(), false)));
                }
            }
        }
        let shown = |(word, has_formula)| match has_formula {
            true => format!(r#"<span class="whole">{word}</span>"#),
            false => word,
        };
        Vec::from_iter(words.into_iter().map(shown)).join(" ")
    }

    fn marked(&mut self, text: &str) -> String {
        self.html(&Rich::marked(text))
    }

    fn lines(&mut self, lines: &[Rich]) -> Vec<String> {
        lines.iter().map(|line| self.html(line)).collect()
    }

    fn picture(&mut self, scene: &Scene) -> Value {
        json!({ "svg_html": self.svg.picture(scene), "width": scene.width.round() })
    }

    fn chapter(&mut self, chapter: &Chapter, number: usize) -> Value {
        let mut statements = Vec::new();
        let mut errata = Vec::new();
        for (i, statement) in chapter.statements.iter().enumerate() {
            let id = format!("{number}-{}", i + 1);
            let checks = statement.checks.iter();
            let checks = checks.map(|check| self.check(check, &chapter.brief_range(check)));
            let checks: Vec<_> = checks.collect();
            let mut add_erratum = |mut erratum: Value| {
                erratum["label"] = statement.label.into();
                erratum["id"] = id.as_str().into();
                errata.push(erratum);
            };
            if let Some(erratum) = self.erratum(statement) {
                add_erratum(erratum);
            }
            let misprints = chapter
                .outline
                .iter()
                .flat_map(|outline| &outline.misprints);
            let misprint = misprints
                .into_iter()
                .find(|slip| slip.statement == statement.label);
            if let Some(misprint) = misprint {
                add_erratum(json!({
                    "printed_html": [self.marked(&misprint.printed)],
                    "reason_html": self.marked(&misprint.reason),
                    "corrections": [{ "says_html": self.marked(&misprint.correction) }],
                }));
            }
            statements.push(json!({
                "id": id,
                "label": statement.label,
                "checks": checks,
                "has_misprint": misprint.is_some(),
            }));
        }
        let outline = chapter.outline;
        let remarks = outline.iter().flat_map(|outline| &outline.remarks);
        let mut commands: Vec<_> = chapter.outcomes.iter().map(|one| &one.command).collect();
        commands.dedup();
        let mut figures = Vec::new();
        for outcome in chapter.outcomes {
            let exhibits = outcome.plan.spec.figures.iter().zip(&outcome.figures);
            figures.extend(exhibits.map(|(figure, exhibit)| self.figure(figure, exhibit)));
        }
        json!({
            "id": number,
            "paper": chapter.paper,
            "about_html": outline.map(|outline| self.marked(&outline.about)),
            "statements": statements,
            "errata": errata,
            "remarks_html": Vec::from_iter(remarks.map(|remark| self.marked(remark))),
            "figures": figures,
            "experiments": Vec::from_iter(chapter.outcomes.iter().map(|one| self.experiment(one))),
            "commands": commands,
        })
    }

    /// A row of the table.
    fn check(&mut self, check: &Check, range: &[Rich]) -> Value {
        let finding = check.finding;
        let is_refuted = finding.counts.failed > 0;
        json!({
            "name": check.claim.claim.name,
            "says_html": self.html(&check.says()),
            "formula_html": self.html(&check.formula()),
            "note_html": self.html(&check.note()),
            "range_html": self.lines(range),
            "verdict": finding.verdict.name(),
            "is_correction": check.is_correction(),
            "is_refuted": is_refuted,
            "is_missing_erratum": finding.is_failure() && !is_refuted,
            "tally": check.tally(),
            "basis": check.basis(),
            "witness": (finding.witness.is_some() && !is_refuted).then(|| self.witness(check)),
        })
    }

    fn witness(&mut self, check: &Check) -> Value {
        let finding = check.finding;
        let label = finding.witness.as_ref().map(|witness| witness.label());
        let play = &check.outcome.plays[check.number];
        let frames = play
            .iter()
            .flatten()
            .map(|(scene, caption)| json!({ "picture": self.picture(scene), "caption": caption }));
        let frames: Vec<_> = frames.collect();
        let drawing = witness::drawing(finding).filter(|_| frames.is_empty());
        let says = &check.claim.claim.witness_says;
        // The origin is a selection, which a paper's reader would not know.
        let has_own_words = check
            .outcome
            .plan
            .spec
            .graphs
            .iter()
            .any(|graphs| graphs.says.is_some());
        let needs_origin = says.is_empty() && !has_own_words;
        json!({
            "role": finding.role(check.claim),
            "graph6": label.filter(|label| label.len() <= MAX_LABEL && *label != finding.origin),
            "origin": needs_origin.then_some(&finding.origin),
            "evidence": check.witness_evidence().map(|evidence| evidence.to_string()),
            "is_confirmed": check.witness_evidence().is_some_and(Evidence::confirms),
            "says_html": self.marked(says),
            "picture": drawing.map(|scene| self.picture(&scene)),
            "frames": frames,
        })
    }

    /// The three parts of an erratum, if `statement` has a counterexample.
    fn erratum(&mut self, statement: &Statement) -> Option<Value> {
        let checks = || statement.checks.iter();
        let refuted: Vec<_> = checks()
            .filter(|one| one.finding.counts.failed > 0)
            .collect();
        let mut printed: Vec<_> = refuted.iter().map(|check| check.says()).collect();
        printed.dedup();
        let is_expected = refuted.first()?.finding.is_expected;
        let corrections = checks().filter(|check| check.is_correction());
        Some(json!({
            "is_unexpected": !is_expected,
            "printed_html": self.lines(&printed),
            "witnesses": Vec::from_iter(refuted.iter().map(|check| self.witness(check))),
            "corrections": Vec::from_iter(corrections.map(|check| self.check(check, &check.range()))),
        }))
    }

    fn figure(&mut self, figure: &Figure, exhibit: &Exhibit) -> Value {
        let title = |default: Rich| match figure.title.as_str() {
            "" => default,
            title => Rich::marked(title),
        };
        let mut shown = match exhibit {
            Exhibit::Picture(scene) => {
                json!({ "is_wide": scene.width > NARROW, "picture": self.picture(scene) })
            }
            Exhibit::Table(table) => {
                let rows = two_way::typeset(table);
                json!({
                    "is_wide": true,
                    "title_html": self.html(&title(Rich::math(&table.question.value))),
                    "rows_html": Vec::from_iter(rows.iter().map(|row| self.lines(row))),
                })
            }
            Exhibit::Sequence(sequence) => {
                let first = sequence
                    .terms
                    .first()
                    .map(|[index, _]| format!(" = {index} on"));
                let heading = title(Rich::math(&sequence.value))
                    .then(Rich::plain(", from "))
                    .then(Rich::math(&sequence.index))
                    .then(Rich::plain(&first.unwrap_or_default()));
                let terms = sequence.terms.iter().map(|[_, value]| value.to_string());
                json!({
                    "is_wide": true,
                    "title_html": self.html(&heading),
                    "terms": Vec::from_iter(terms),
                    "stop": sequence.stop.as_ref().map(|stop| stop.reason()),
                })
            }
        };
        self.figures += 1;
        shown["number"] = self.figures.into();
        shown["name"] = figure.name.as_str().into();
        shown["caption_html"] = self.marked(&figure.caption).into();
        shown
    }

    fn experiment(&mut self, outcome: &Outcome) -> Value {
        let spec = &outcome.plan.spec;
        json!({
            "title_html": self.marked(&outcome.title()),
            "about_html": self.marked(&spec.about),
            "graphs": HumanCount(outcome.census.graphs()).to_string(),
            "undecided": outcome.census.undecided(),
            "range_html": self.lines(&describe_graphs(&outcome.plan, &[])),
            "verified": outcome.verified().map(|verified| verified.to_string()),
            "seed": spec.seed,
        })
    }
}
