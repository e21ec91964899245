//! What to measure for a claim.

use super::measure::{Measure, Witnessed};
use super::{measured_leaves, refuse_aggregates};
use crate::experiment::spec::{Claim, Expect, Spec};
use crate::expr::{Expr, Leaf, Op};
use crate::names::unknown;
use crate::search::Method;
use anyhow::{Context, Result, bail, ensure};

/// A claim with its tolerance and its audit written out as conditions.
pub struct PlannedClaim {
    /// The claim as stated.
    pub claim: Claim,
    /// The hypothesis.
    pub given: Option<Expr>,
    /// The conclusion.
    pub holds: Expr,
    /// For an audit, the leaf that counts its cases.
    pub cases: Option<Expr>,
    /// The solvers that check it.
    pub method: Method,
}

impl PlannedClaim {
    pub(crate) fn new(claim: &Claim, spec: &Spec) -> Result<Self> {
        ensure!(!claim.name.is_empty(), "a claim needs a `name`");
        if let Some(name) = claim
            .game
            .as_ref()
            .filter(|name| spec.registry.game(name).is_none())
        {
            bail!(unknown(
                "game",
                name,
                spec.registry.games().map(|game| game.name)
            ));
        }
        let mut given = claim.given.clone().map(|condition| condition.0);
        let (mut holds, cases) = match (&claim.holds, &claim.audit) {
            (Some(holds), None) => (holds.0.clone(), None),
            (None, Some(audit)) => {
                let parse = |text: String| Expr::parse(&text, &spec.registry);
                let examined = parse(format!("cases({audit}) > 0"))?;
                given = Some(given.map_or(examined.clone(), |given| {
                    Expr::Apply(Op::And, vec![given, examined])
                }));
                (
                    parse(format!("violations({audit}) == 0"))?,
                    Some(parse(format!("cases({audit})"))?),
                )
            }
            _ => bail!("a claim needs either `holds` or `audit`"),
        };
        if let Some(tolerance) = claim.tolerance {
            ensure!(
                claim.expect == Expect::Holds,
                "an erratum needs a counterexample, not a tolerance"
            );
            holds = loosen(&holds, &Expr::Number(tolerance.into()))
                .context("a tolerance needs comparisons to loosen")?;
        }
        given
            .iter()
            .chain(&claim.by)
            .try_for_each(refuse_aggregates)?;
        ensure!(
            claim.by.is_empty() || !holds.aggregates().is_empty(),
            "`by` groups the graphs for aggregates, and this claim has none"
        );
        Ok(Self {
            claim: claim.clone(),
            given,
            holds,
            cases,
            method: claim.solver.unwrap_or(spec.solver),
        })
    }

    /// Whether it is about groups of graphs rather than each one.
    pub fn is_aggregate(&self) -> bool {
        !self.holds.aggregates().is_empty()
    }

    /// The expressions whose values make a group.
    pub(crate) fn grouping(&self) -> Vec<Expr> {
        let outside = self
            .holds
            .leaves(Op::is_aggregate)
            .into_iter()
            .cloned()
            .map(Expr::Leaf);
        self.claim.by.iter().cloned().chain(outside).collect()
    }

    /// The test of the claim on one graph, or of its hypothesis alone if it is about groups.
    pub(crate) fn test(&self) -> Measure {
        let holds = Some(&self.holds).filter(|_| !self.is_aggregate());
        Measure::test(
            self.given.as_ref(),
            holds,
            self.method,
            Witnessed::FalseOrTight,
        )
    }

    /// The test behind `count`, `any` or `all`.
    pub(crate) fn counted(&self, op: Op, condition: &Expr) -> Measure {
        let witnessed = if op == Op::All {
            Witnessed::FalseOrTight
        } else {
            Witnessed::TrueOrTight
        };
        Measure::test(self.given.as_ref(), Some(condition), self.method, witnessed)
    }

    pub(crate) fn measures(&self) -> Vec<Measure> {
        let exact = |expr: &Expr, witnessed| {
            measured_leaves(expr)
                .map(|leaf| Measure::exact(leaf, self.method, witnessed))
                .collect::<Vec<_>>()
        };
        let mut measures = vec![self.test()];
        if self.is_aggregate() {
            measures.extend(
                self.grouping()
                    .iter()
                    .flat_map(|expr| exact(expr, Witnessed::Never)),
            );
        }
        for (op, operand) in self.holds.aggregates() {
            match op {
                Op::Min | Op::Max => measures.extend(exact(operand, Witnessed::Always)),
                Op::Sum | Op::Mean => measures.extend(exact(operand, Witnessed::Never)),
                _ => measures.push(self.counted(op, operand)),
            }
        }
        // Counting cases only where the hypothesis holds keeps an audit off the graphs it excludes.
        measures.extend(
            self.cases
                .iter()
                .map(|cases| Measure::exact(&self.guarded(cases), self.method, Witnessed::Never)),
        );
        measures
    }

    /// A leaf that is `expr` where the hypothesis holds, and 0 elsewhere.
    pub(crate) fn guarded(&self, expr: &Expr) -> Leaf {
        let zero = Expr::Number(0.into());
        let given = self.given.clone().unwrap_or(zero.clone());
        Leaf::guarded(given, expr.clone(), zero)
    }
}

/// The condition with each comparison allowed to miss by `tolerance` times its right side.
fn loosen(condition: &Expr, tolerance: &Expr) -> Option<Expr> {
    let apply = |op, args: &[&Expr]| Expr::Apply(op, args.iter().copied().cloned().collect());
    let Expr::Apply(op, sides) = condition else {
        return None;
    };
    let [left, right] = &sides[..] else {
        return None;
    };
    let excess = match op {
        Op::And => {
            return Some(apply(
                Op::And,
                &[&loosen(left, tolerance)?, &loosen(right, tolerance)?],
            ));
        }
        Op::Equal => apply(Op::Abs, &[&apply(Op::Subtract, &[left, right])]),
        Op::Less | Op::AtMost => apply(Op::Subtract, &[left, right]),
        Op::Greater | Op::AtLeast => apply(Op::Subtract, &[right, left]),
        _ => return None,
    };
    Some(apply(
        Op::AtMost,
        &[
            &excess,
            &apply(Op::Multiply, &[tolerance, &apply(Op::Abs, &[right])]),
        ],
    ))
}
