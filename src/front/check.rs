//! One conjecture as an experiment, and the report on it.

use crate::experiment::judge::claims::{self, Counts, Finding};
use crate::experiment::plan::{Plan, Reading};
use crate::experiment::run::Census;
use crate::experiment::spec::{Claim, Condition, Spec};
use crate::expr::{Expr, Leaf, Op, aggregate};
use crate::number::Number;
use crate::registry::Registry;
use crate::report::tables::aligned;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;

/// A conjecture to test.
pub struct Check<'a> {
    pub claim: &'a str,
    /// Its hypothesis.
    pub given: Option<&'a str>,
    /// Whether the report shows the least slack.
    pub slack: bool,
    /// The graphs whose rows are kept.
    pub pass: Option<Pass>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Pass {
    /// The graphs on which it fails
    Counterexamples,
    /// The graphs on which it holds with equality
    Tight,
}

/// The lesser and the greater side of a single inequality.
fn sides(claim: &Expr) -> Result<[Expr; 2]> {
    match claim {
        Expr::Apply(Op::AtMost | Op::Less, sides) => Some([sides[0].clone(), sides[1].clone()]),
        Expr::Apply(Op::AtLeast | Op::Greater, sides) => Some([sides[1].clone(), sides[0].clone()]),
        _ => None,
    }
    .context("--slack needs a claim that is a single inequality")
}

/// The condition that `claim` holds, with equality in one of its inequalities.
fn tightness(claim: &Expr) -> Result<Expr> {
    let links = claim.inequalities();
    let links = links.context("--pass tight needs an inequality, or a chain of them")?;
    let equality = |link: &Expr| anyhow::Ok(Expr::Apply(Op::Equal, sides(link)?.into()));
    let mut some_equality = equality(links[0])?;
    if links.len() == 1 {
        return Ok(some_equality);
    }
    for link in &links[1..] {
        some_equality = Expr::Apply(Op::Or, vec![some_equality, equality(link)?]);
    }
    Ok(Expr::Apply(Op::And, vec![claim.clone(), some_equality]))
}

impl Check<'_> {
    /// An experiment with the one claim. Its columns are the order and, if asked for, the slack.
    pub fn spec(&self, graphs: Spec, registry: &Registry) -> Result<Spec> {
        let holds = Expr::parse_condition(self.claim, registry)?;
        ensure!(
            holds.aggregates().is_empty() || !self.slack && self.pass.is_none(),
            "--slack and --pass need a claim about each graph"
        );
        let parse = |text| Expr::parse_condition(text, registry);
        let given = self.given.map(parse).transpose()?;
        let where_given = |expr: Expr, otherwise: Number| match given.clone() {
            Some(given) => Expr::Leaf(Leaf::guarded(given, expr, Expr::Number(otherwise))),
            None => expr,
        };
        let keep = match self.pass {
            None => None,
            Some(Pass::Counterexamples) => Some(Expr::Apply(Op::Not, vec![holds.clone()])),
            Some(Pass::Tight) => Some(tightness(&holds)?),
        };
        let keep = keep.map(|keep| Condition(where_given(keep, false.into())));
        let mut invariants = vec!["n".parse()?];
        if self.slack {
            let [lesser, greater] = sides(&holds)?;
            let slack = Expr::Apply(Op::Subtract, vec![greater, lesser]);
            invariants.push(where_given(slack, Number::INFINITY));
        }
        let mut spec = Spec {
            invariants,
            keep: Some(keep.unwrap_or_else(Condition::never)),
            ..graphs
        };
        let mut claim = Claim {
            name: holds.to_string(),
            ..Claim::default()
        };
        if holds.aggregates().is_empty() {
            // A filter would hide the order of a graph on which it is undefined or undecided.
            claim.given = given.map(Condition);
        } else {
            spec.filter = given.map(Condition);
        }
        claim.holds = Some(Condition(holds));
        spec.claims = vec![claim.into()];
        Ok(spec)
    }
}

/// The verdict, the witness and the counts by order.
pub fn report(plan: &Plan, census: &Census, finding: &Finding) -> String {
    let claim = &plan.claims[0];
    let given = plan
        .spec
        .filter
        .as_ref()
        .or(claim.claim.given.as_ref())
        .map(|given| format!(" where {}", given.0))
        .unwrap_or_default();
    let mut text = format!("{}: {}{given}\n", finding.verdict.name(), claim.holds);
    if let Some(witness) = &finding.witness {
        let role = finding.role(claim).to_lowercase();
        text += &format!(
            "{role}: {} (order {}, size {})\n",
            witness.label(),
            witness.order,
            witness.size
        );
        let has_names = plan
            .parts
            .iter()
            .any(|part| part.source.named_graphs().is_some());
        if has_names && !claim.is_aggregate() && finding.origin != witness.label() {
            text += &format!("from: {}\n", finding.origin);
        }
        if let Some(place) = witness.place {
            text += &format!("from: the graph at index {place}\n");
        }
    }
    if claim.is_aggregate() {
        let failure = (finding.counts.failed > 0 && !finding.origin.is_empty())
            .then(|| format!("; it fails first at {}", finding.origin));
        text += &format!("{} graphs checked", finding.counts.checked);
        for (count, outcome) in [
            (finding.counts.skipped, "skipped"),
            (finding.counts.undecided, "undecided"),
        ] {
            if count > 0 {
                text += &format!(", {count} {outcome}");
            }
        }
        return text + &failure.unwrap_or_default() + "\n";
    }
    let value = |group: &crate::experiment::Group, column: usize| {
        group.evaluate(&plan.spec.invariants[column], plan, plan.spec.solver)
    };
    let mut orders = BTreeMap::<_, (Counts, Vec<_>)>::new();
    for (group, reading) in claims::outcomes(plan, claim, census) {
        if *reading == Reading::Unmet {
            continue;
        }
        let (counts, slacks) = orders
            .entry(value(group, 0).ok().and_then(|order| order.integer()))
            .or_default();
        counts.add(reading, group.cell.count);
        slacks.extend((plan.spec.invariants.len() > 1).then(|| (value(group, 1), 1)));
    }
    let row = |name: String, counts: Counts, slack: String| {
        let numbers = [
            counts.checked,
            counts.tight,
            counts.failed,
            counts.skipped,
            counts.undecided,
        ]
        .map(|count| count.to_string());
        [name].into_iter().chain(numbers).chain([slack]).collect()
    };
    let slack_header = if plan.spec.invariants.len() > 1 {
        "least_slack"
    } else {
        ""
    };
    let mut rows = vec![
        [
            "n",
            "checked",
            "tight",
            "failed",
            "skipped",
            "undecided",
            slack_header,
        ]
        .map(String::from)
        .to_vec(),
    ];
    for (order, (counts, slacks)) in orders {
        let slack = aggregate(Op::Min, slacks.into_iter())
            .map(|least| least.to_string())
            .unwrap_or_default();
        rows.push(row(
            order.map_or("?".into(), |order| order.to_string()),
            counts,
            slack,
        ));
    }
    rows.push(row("all".into(), finding.counts, String::new()));
    text + &aligned(&rows)
}
