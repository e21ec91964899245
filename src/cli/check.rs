use super::options::{Input, Work};
use super::progress::Progress;
use super::{Status, print, say};
use crate::experiment::judge::claims::{self, Counts, Finding};
use crate::experiment::judge::verified::Verified;
use crate::experiment::plan::{Plan, Reading};
use crate::experiment::run::{self, Census, Delivery};
use crate::experiment::spec::{Claim, Condition, Spec};
use crate::expr::{Expr, Leaf, Op, aggregate};
use crate::graph::formats::Format;
use crate::number::Number;
use crate::registry::Registry;
use crate::report::tables::aligned;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;

/// Test a conjecture on graphs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames check 'gamma_g <= 3n/5' --graphs 'trees n=2..14' --slack
  graphgames check 'gamma_g <= ceil(n/2)' --where 'min_degree >= 2' --graphs 'connected n=3..8'
  graphgames check 'gamma_g <= 3n/5' --graphs 'trees n=15' --pass tight | graphgames draw --out tight.svg")]
pub struct Args {
    /// The conjecture, such as 'gamma <= gamma_g <= 2 gamma - 1'
    #[arg(allow_hyphen_values = true)]
    claim: String,
    /// Its hypothesis
    #[arg(long = "where", value_name = "EXPR")]
    given: Option<String>,
    /// Also show the least slack of the inequality, which takes exact values
    #[arg(long)]
    slack: bool,
    /// Print these graphs as graph6, and the report on standard error
    #[arg(long, value_name = "WHICH")]
    pass: Option<Pass>,
    /// Verify every value, by a certificate or else by a second solver
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: Work,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Pass {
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
    .context("--slack and --pass tight need a claim that is a single inequality")
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let registry = &self.input.names(registry);
        let holds = Expr::parse_condition(&self.claim, registry)?;
        ensure!(
            holds.aggregates().is_empty() || !self.slack && self.pass.is_none(),
            "--slack and --pass need a claim about each graph"
        );
        let given = self
            .given
            .as_deref()
            .map(|text| Expr::parse_condition(text, registry))
            .transpose()?;
        let plan = self.work.plan(self.spec(holds, given, registry)?)?;
        let progress = Progress::new(self.pass.is_some());
        let limits = self.work.limits(&progress, Default::default());
        let shown = progress.begin("check", &plan, 1);
        let census = run::survey(&plan, &limits, |delivery| {
            progress.advance(&plan, &delivery);
            if self.pass.is_some() {
                pass_on(&delivery)
            } else {
                Ok(())
            }
        })?;
        drop(shown);
        let finding = &claims::judge(&plan, &census)[0];
        let evidence = finding.verify_witness(&plan, &plan.claims[0], &limits)?;
        let report = report(&plan, &census, finding);
        if self.pass.is_some() {
            say(report.trim_end())
        } else {
            print(report)?
        }
        if let Some(evidence) = evidence {
            let role = finding.role(&plan.claims[0]).to_lowercase();
            say(format!("the {role} is {evidence}"));
        }
        if let Some(verified) = Verified::of_all(&plan, &census) {
            say(verified);
        }
        Ok(Status::of([finding].into_iter(), 0))
    }

    /// An experiment with the one claim. Its columns are the order and, if asked for, the slack.
    fn spec(&self, holds: Expr, given: Option<Expr>, registry: &Registry) -> Result<Spec> {
        let where_given = |expr: Expr, otherwise: Number| match given.clone() {
            Some(given) => Expr::Leaf(Leaf::guarded(given, expr, Expr::Number(otherwise))),
            None => expr,
        };
        let keep = match self.pass {
            None => None,
            Some(Pass::Counterexamples) => Some(Expr::Apply(Op::Not, vec![holds.clone()])),
            Some(Pass::Tight) => Some(Expr::Apply(Op::Equal, sides(&holds)?.into())),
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
            verify: self.verify,
            keep: Some(keep.unwrap_or_else(Condition::never)),
            ..self.input.spec(registry)?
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

fn pass_on(Delivery { batch, slice, .. }: &Delivery) -> Result<()> {
    let mut lines = Vec::new();
    let is_kept = |cell: usize| {
        let keep = slice.cells[cell].readings.last();
        keep.is_some_and(Reading::holds)
    };
    for ((label, _), &(index, _)) in slice
        .stored()
        .zip(&slice.rows)
        .filter(|&((_, cell), _)| is_kept(cell))
    {
        if label.contains(' ') {
            // A large graph has only a name, which the next tool could not read.
            Format::Sparse6.write(
                &(batch.open)()?.get(index as usize)?.into_graph()?,
                &mut lines,
            )?;
        } else {
            lines.extend(label.bytes().chain([b'\n']));
        }
    }
    print(lines)
}

fn report(plan: &Plan, census: &Census, finding: &Finding) -> String {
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
