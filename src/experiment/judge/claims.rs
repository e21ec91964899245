//! Verdicts on claims.

use super::verified::Verified;
use crate::experiment::plan::measure::Measure;
use crate::experiment::plan::{Plan, PlannedClaim, Reading};
use crate::experiment::run::{Census, Group, Slice, Witness};
use crate::experiment::spec::Expect;
use crate::expr::{Expr, Leaf, Op, Scope, aggregate};
use crate::number::{Gap, Value};
use crate::search::Window;
use foldhash::HashMap;

/// What the search showed about a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds on every graph searched.
    Holds,
    /// It has a counterexample.
    Refuted,
    /// It has a counterexample, as the experiment expects.
    Erratum,
    /// It is within its tolerance: evidence, not proof.
    Consistent,
    /// No counterexample was found, but a limit was hit.
    Undecided,
    /// No graph met its hypothesis.
    Vacuous,
}

impl Verdict {
    /// The word in `claims.csv`.
    pub fn name(self) -> &'static str {
        [
            "holds",
            "refuted",
            "erratum",
            "consistent",
            "undecided",
            "vacuous",
        ][self as usize]
    }

    /// What the word means.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Holds => "true in every case searched",
            Self::Refuted => "false, with a counterexample",
            Self::Erratum => "false as printed, with a counterexample",
            Self::Consistent => "an asymptotic claim within its tolerance: evidence, not proof",
            Self::Undecided => "no counterexample, but a limit was hit",
            Self::Vacuous => "no graph met the hypothesis",
        }
    }
}

/// How many graphs had each outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Those that met the hypothesis and were decided.
    pub checked: u64,
    /// Those with equality in an inequality or a chain of them. For a claim about groups, the groups with it.
    pub tight: u64,
    /// The counterexamples. For a claim about groups, the groups that fail.
    pub failed: u64,
    /// Those on which the hypothesis, the conclusion or the operand of an aggregate is undefined.
    pub skipped: u64,
    /// Those on which a limit was hit, or a comparison was too close to call.
    pub undecided: u64,
}

impl Counts {
    /// Counts `graphs` graphs with this reading of a test.
    pub fn add(&mut self, reading: &Reading, graphs: u64) {
        let counts: &mut [&mut u64] = match reading {
            Reading::True => &mut [&mut self.checked],
            Reading::Tight => &mut [&mut self.checked, &mut self.tight],
            Reading::False => &mut [&mut self.checked, &mut self.failed],
            Reading::Gap(Gap::Undefined) => &mut [&mut self.skipped],
            Reading::Gap(_) => &mut [&mut self.undecided],
            Reading::Unmet | Reading::Number(_) | Reading::Set(_) | Reading::Evidence(_) => &mut [],
        };
        counts.iter_mut().for_each(|count| **count += graphs);
    }
}

/// A claim's verdict and the evidence for it.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The verdict.
    pub verdict: Verdict,
    /// Whether that is what the experiment expects.
    pub is_expected: bool,
    /// The graphs by outcome.
    pub counts: Counts,
    /// The cases that met the hypothesis: an audit's positions or plays, and otherwise the graphs.
    pub cases: u64,
    /// The least counterexample, or else the least tight or attaining graph.
    pub witness: Option<Witness>,
    /// The family and parameters of the witness, or the group that fails.
    pub origin: String,
    /// How many of the graphs that it rests on were verified, if that was asked for.
    pub verified: Option<Verified>,
    /// The graphs whose readings the witness shares.
    pub(super) witness_group: Option<Group>,
}

impl Finding {
    /// Whether the claim is refuted, or an expected erratum did not show.
    pub fn is_failure(&self) -> bool {
        !self.is_expected && !self.is_open()
    }

    /// What the witness is to `claim`.
    pub fn role(&self, claim: &PlannedClaim) -> &'static str {
        match (self.counts.failed, claim.is_aggregate()) {
            (1.., _) => "Smallest counterexample",
            (0, true) => "Smallest example",
            (0, false) => "Smallest tight graph",
        }
    }

    /// Whether the search settled nothing.
    pub fn is_open(&self) -> bool {
        matches!(self.verdict, Verdict::Undecided | Verdict::Vacuous)
    }
}

/// The findings on the plan's claims, in order.
pub fn judge(plan: &Plan, census: &Census) -> Vec<Finding> {
    plan.claims
        .iter()
        .map(|claim| judge_one(plan, claim, census))
        .collect()
}

/// Each group that `claim` is about, with the reading of its test.
pub fn outcomes<'a>(
    plan: &Plan,
    claim: &PlannedClaim,
    census: &'a Census,
) -> Vec<(&'a Group, &'a Reading)> {
    let groups = census
        .groups
        .iter()
        .filter(|group| plan.parts[group.part].is_among(&claim.claim.on));
    with_readings(plan, &claim.test(), groups)
}

/// The claims that some graph of a slice refutes, each with such a graph.
pub fn counterexamples<'a>(
    plan: &'a Plan,
    part: usize,
    slice: &'a Slice,
) -> impl Iterator<Item = (&'a PlannedClaim, &'a str)> {
    let may_fail = slice
        .cells
        .iter()
        .any(|cell| cell.readings.contains(&Reading::False));
    let about_part =
        move |claim: &&PlannedClaim| may_fail && plan.parts[part].is_among(&claim.claim.on);
    plan.claims
        .iter()
        .filter(about_part)
        .filter_map(move |claim| {
            let at = plan.parts[part].position(&claim.test())?;
            let failing = slice
                .cells
                .iter()
                .find(|cell| cell.readings.get(at) == Some(&Reading::False))?;
            Some((claim, failing.first.1.as_str()))
        })
}

fn with_readings<'a>(
    plan: &Plan,
    measure: &Measure,
    groups: impl Iterator<Item = &'a Group>,
) -> Vec<(&'a Group, &'a Reading)> {
    let places: Vec<_> = plan
        .parts
        .iter()
        .map(|part| part.position(measure))
        .collect();
    // Where the experiment's own `where` is undecided, that is the only reading.
    groups
        .filter_map(|group| {
            Some((
                group,
                group
                    .cell
                    .readings
                    .get(places[group.part]?)
                    .or(group.cell.readings.first())?,
            ))
        })
        .collect()
}

fn least<'a>(groups: impl Iterator<Item = &'a Group>) -> Option<&'a Group> {
    groups
        .filter(|group| group.cell.least.is_some())
        .min_by_key(|group| &group.cell.least)
}

fn judge_one(plan: &Plan, claim: &PlannedClaim, census: &Census) -> Finding {
    let outcomes = outcomes(plan, claim, census);
    let mut counts = Counts {
        skipped: census.skipped(plan, &claim.claim.on),
        ..Counts::default()
    };
    outcomes
        .iter()
        .for_each(|(group, reading)| counts.add(reading, group.cell.count));
    let having = |wanted: Reading| {
        least(
            outcomes
                .iter()
                .filter(move |(_, reading)| **reading == wanted)
                .map(|(group, _)| *group),
        )
    };
    let (shown, failing_group) = match claim.is_aggregate() {
        true => judge_groups(plan, claim, &outcomes, &mut counts),
        false => (
            having(Reading::False).or_else(|| having(Reading::Tight)),
            None,
        ),
    };
    let cases_of = |cases: &Expr| {
        let leaf = Expr::Leaf(claim.guarded(cases));
        let in_group = |group: &Group| {
            group
                .evaluate(&leaf, plan, claim.method)
                .ok()
                .and_then(|cases| cases.integer())
        };
        outcomes
            .iter()
            .map(|(group, _)| in_group(group).unwrap_or(0) as u64 * group.cell.count)
            .sum()
    };
    let verdict = match (counts, claim.claim.expect) {
        (Counts { failed: 1.., .. }, Expect::Refuted) => Verdict::Erratum,
        (Counts { failed: 1.., .. }, Expect::Holds) => Verdict::Refuted,
        (Counts { undecided: 1.., .. }, _) => Verdict::Undecided,
        (Counts { checked: 0, .. }, _) => Verdict::Vacuous,
        _ if claim.claim.tolerance.is_some() => Verdict::Consistent,
        _ => Verdict::Holds,
    };
    Finding {
        verdict,
        is_expected: match claim.claim.expect {
            Expect::Holds => matches!(verdict, Verdict::Holds | Verdict::Consistent),
            Expect::Refuted => verdict == Verdict::Erratum,
        },
        counts,
        cases: claim.cases.as_ref().map_or(counts.checked, cases_of),
        verified: Verified::of_claim(plan, claim, census),
        witness_group: shown.cloned(),
        witness: shown.and_then(|group| group.cell.least.clone()),
        origin: failing_group
            .or(shown.map(|group| group.origin(plan)))
            .unwrap_or_default(),
    }
}

/// Judges a claim about aggregates in each class of graphs that agree on its other values.
/// Returns the witness, and a description of the first class that fails.
fn judge_groups<'a>(
    plan: &Plan,
    claim: &PlannedClaim,
    outcomes: &[(&'a Group, &Reading)],
    counts: &mut Counts,
) -> (Option<&'a Group>, Option<String>) {
    let grouping = claim.grouping();
    let mut classes = Vec::<(Vec<Value>, Vec<&Group>)>::new();
    let mut index = HashMap::default();
    for &(group, _) in outcomes.iter().filter(|(_, reading)| reading.holds()) {
        let key: Vec<Value> = grouping
            .iter()
            .map(|expr| group.evaluate(expr, plan, claim.method))
            .collect();
        if let Some(&Err(gap)) = key.iter().find(|value| value.is_err()) {
            counts.checked -= group.cell.count;
            counts.add(&Reading::Gap(gap), group.cell.count);
            continue;
        }
        let at = *index.entry(key.clone()).or_insert(classes.len());
        classes.resize_with(classes.len().max(at + 1), || (key.clone(), Vec::new()));
        classes[at].1.push(group);
    }
    // A graph that may or may not belong to some class leaves every aggregate in doubt.
    let doubt = (counts.undecided > 0).then_some(Gap::TooClose);
    let mut passing = Vec::new();
    let mut failing = Vec::new();
    let mut first_failure = None;
    for (key, members) in &classes {
        let mut class = Class {
            plan,
            claim,
            members,
            doubt,
            shown: Vec::new(),
            is_left_out: vec![false; members.len()],
        };
        let reading = Reading::from(claim.holds.test(&mut class));
        counts.tight += u64::from(reading == Reading::Tight);
        if let Reading::Gap(_) = reading {
            let graphs = members.iter().map(|group| group.cell.count).sum();
            counts.checked -= graphs;
            counts.add(&reading, graphs);
            continue;
        }
        counts.checked -= class.left_out();
        counts.skipped += class.left_out();
        if reading.holds() {
            passing.extend(class.shown);
        } else {
            counts.failed += 1;
            failing.extend(class.shown);
            let values = grouping
                .iter()
                .zip(key.iter().flatten())
                .map(|(expr, value)| format!("{expr} = {value}"));
            first_failure.get_or_insert_with(|| values.collect::<Vec<_>>().join(", "));
        }
    }
    (
        least(if counts.failed > 0 { failing } else { passing }.into_iter()),
        first_failure.filter(|text| !text.is_empty()),
    )
}

/// A class of graphs as a scope for a claim about aggregates.
struct Class<'a, 'c> {
    plan: &'c Plan,
    claim: &'c PlannedClaim,
    members: &'c [&'a Group],
    doubt: Option<Gap>,
    /// The groups that are counted, or attain an extreme.
    shown: Vec<&'a Group>,
    /// For each member, whether the operand of some aggregate is undefined on it.
    is_left_out: Vec<bool>,
}

impl Class<'_, '_> {
    /// The number of graphs that some aggregate left out.
    fn left_out(&self) -> u64 {
        let members = self.members.iter().zip(&self.is_left_out);
        members
            .filter(|(_, is_left_out)| **is_left_out)
            .map(|(group, _)| group.cell.count)
            .sum()
    }
}

impl Scope for Class<'_, '_> {
    fn leaf(&mut self, leaf: &Leaf, _: Window) -> Value {
        self.members[0].evaluate(&Expr::Leaf(leaf.clone()), self.plan, self.claim.method)
    }

    fn aggregate(&mut self, op: Op, operand: &Expr) -> Value {
        let members = self.members.iter().copied();
        let values: Vec<(&Group, Value)> = if op.counts() {
            let readings = with_readings(self.plan, &self.claim.counted(op, operand), members);
            readings
                .into_iter()
                .map(|(group, reading)| (group, reading.value()))
                .collect()
        } else {
            members
                .map(|group| (group, group.evaluate(operand, self.plan, self.claim.method)))
                .collect()
        };
        for (is_left_out, (_, value)) in self.is_left_out.iter_mut().zip(&values) {
            *is_left_out |= *value == Err(Gap::Undefined);
        }
        let weighted = values
            .iter()
            .map(|(group, value)| (value.clone(), group.cell.count));
        let result = aggregate(op, weighted.chain(self.doubt.map(|gap| (Err(gap), 1))))?;
        let marked = if op.counts() {
            (op != Op::All).into()
        } else {
            result.clone()
        };
        let is_shown =
            |value: &Value| !matches!(op, Op::Sum | Op::Mean) && value.as_ref() == Ok(&marked);
        self.shown.extend(
            values
                .iter()
                .filter(|(_, value)| is_shown(value))
                .map(|(group, _)| group),
        );
        Ok(result)
    }
}
