//! What the report and `claims.tex` say of each claim, in words and in the order of its paper.

mod basis;
mod outline;
mod range;

pub use outline::Outline;
pub(super) use range::of_parts as describe_graphs;

use super::{Outcome, Rich};
use crate::experiment::judge::claims::Finding;
use crate::experiment::plan::PlannedClaim;
use crate::expr::Evidence;
use crate::families::format_rational;
use indicatif::HumanCount;
use std::borrow::Borrow;

/// What a claim's `statement` ends with if it corrects that statement.
const CORRECTED: &str = ", corrected";

/// The experiments about one paper, or one experiment about none.
pub(super) struct Chapter<'a> {
    pub paper: &'a str,
    pub outline: Option<&'a Outline>,
    pub outcomes: &'a [Outcome],
    pub statements: Vec<Statement<'a>>,
}

/// A statement of a paper with all its checks, or a claim that stands alone.
pub(super) struct Statement<'a> {
    pub label: &'a str,
    pub checks: Vec<Check<'a>>,
}

/// A claim with what was found.
#[derive(Clone, Copy)]
pub(super) struct Check<'a> {
    pub outcome: &'a Outcome,
    /// Its place among the experiment's claims.
    pub number: usize,
    pub claim: &'a PlannedClaim,
    pub finding: &'a Finding,
}

pub(super) fn chapters<'a>(outcomes: &'a [Outcome], outlines: &'a [Outline]) -> Vec<Chapter<'a>> {
    let chapter = |outcomes: &'a [Outcome]| {
        let paper = outcomes[0].plan.spec.paper.as_str();
        let outline = outlines.iter().find(|outline| outline.paper == paper);
        let mut statements = statements(outcomes);
        if let Some(outline) = outline {
            statements.sort_by_key(|statement| outline.place(statement.label));
        }
        Chapter {
            paper,
            outline,
            outcomes,
            statements,
        }
    };
    let by_paper = outcomes.chunk_by(|a, b| a.plan.spec.paper == b.plan.spec.paper);
    by_paper.map(chapter).collect()
}

fn statements(outcomes: &[Outcome]) -> Vec<Statement<'_>> {
    let mut statements: Vec<Statement> = Vec::new();
    for outcome in outcomes {
        for (number, (claim, finding)) in outcome.findings().enumerate() {
            let check = Check {
                outcome,
                number,
                claim,
                finding,
            };
            let label = match claim.claim.statement.as_str() {
                "" => &claim.claim.name,
                statement => statement.trim_end_matches(CORRECTED),
            };
            match statements.iter_mut().find(|known| known.label == label) {
                Some(statement) => statement.checks.push(check),
                None => statements.push(Statement {
                    label,
                    checks: vec![check],
                }),
            }
        }
    }
    statements
}

/// The items as `a, b and c`.
fn listed(items: &[impl Borrow<str>]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} and {}", most.join(", "), last.borrow())
        }
        _ => items.concat(),
    }
}

impl Chapter<'_> {
    /// The range of `check`, or where to find it if it is long and an earlier statement has it.
    pub fn brief_range(&self, check: &Check) -> Vec<Rich> {
        const LONG: usize = 5;
        let range = check.range();
        if range.len() < LONG {
            return range;
        }
        let is_own = |other: &Check| std::ptr::eq(other.claim, check.claim);
        let statements = self.statements.iter();
        let mut earlier = statements.take_while(|statement| !statement.checks.iter().any(is_own));
        match earlier.find(|statement| statement.checks.iter().all(|one| one.range() == range)) {
            Some(statement) => vec![Rich::plain(&format!("as for {}", statement.label))],
            None => range,
        }
    }
}

impl Check<'_> {
    pub fn is_correction(&self) -> bool {
        self.claim.claim.statement.ends_with(CORRECTED)
    }

    /// The claim in words, or else as its formula.
    pub fn says(&self) -> Rich {
        match self.claim.claim.says.as_str() {
            "" => self.conclusion(),
            says => Rich::marked(says),
        }
    }

    /// The formula that goes with the words. Those of a paper's statement stand alone.
    pub fn formula(&self) -> Rich {
        let stated = &self.claim.claim;
        match stated.statement.is_empty() && !stated.says.is_empty() {
            true => self.conclusion(),
            false => Rich::default(),
        }
    }

    fn conclusion(&self) -> Rich {
        let stated = &self.claim.claim;
        match &stated.holds {
            Some(holds) => Rich::math(&holds.0),
            None => Rich::math(&self.claim.holds),
        }
    }

    pub fn note(&self) -> Rich {
        Rich::marked(&self.claim.claim.note)
    }

    /// What was searched: a line for each set of graphs, and then one for the hypothesis.
    pub fn range(&self) -> Vec<Rich> {
        range::of_claim(&self.outcome.plan, &self.claim.claim)
    }

    /// The counts behind the verdict.
    pub fn tally(&self) -> String {
        let counts = self.finding.counts;
        let mut parts = vec![format!("{} checked", HumanCount(counts.checked))];
        let is_exact = self.claim.claim.tolerance.is_none();
        let (tight, failed) = match self.claim.is_aggregate() {
            true => (0, 0),
            false => (if is_exact { counts.tight } else { 0 }, counts.failed),
        };
        for (count, what) in [
            (failed, "failed"),
            (tight, "with equality"),
            (counts.skipped, "skipped as undefined"),
            (counts.undecided, "undecided"),
        ] {
            parts.extend((count > 0).then(|| format!("{} {what}", HumanCount(count))));
        }
        let tolerance = self.claim.claim.tolerance.filter(|&part| part > 0.into());
        parts.extend(tolerance.map(|part| format!("to within {}%", format_rational(part * 100))));
        parts.join(", ")
    }

    /// How the values were found, and whether anything confirms them.
    pub fn basis(&self) -> String {
        basis::describe(self)
    }

    pub fn witness_evidence(&self) -> Option<Evidence> {
        self.outcome.witness_evidence[self.number]
    }
}
