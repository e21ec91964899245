//! What a verdict rests on.

use super::{Check, listed};
use crate::experiment::Verified;
use crate::expr::{Expr, LeafKind};
use crate::registry::{Invariant, SecondOpinion, Yields};
use crate::search::Method;
use indicatif::HumanCount;
use std::collections::BTreeSet;

/// A way of finding values. A claim's ways are listed in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Pruned,
    Plain,
    Textbook,
    Simulation,
    Direct,
}

impl Way {
    fn of(invariant: &Invariant, method: Method) -> Option<Self> {
        Some(match (invariant.second_opinion, method) {
            (SecondOpinion::Needless, _) => return None,
            _ if invariant.yields == Yields::Simulation => Self::Simulation,
            (SecondOpinion::Lacking, _) => Self::Direct,
            (_, Method::Textbook) => Self::Textbook,
            (SecondOpinion::Certificate, Method::Plain) => Self::Plain,
            _ => Self::Pruned,
        })
    }

    fn words(self) -> &'static str {
        match self {
            Self::Pruned => "pruned search",
            Self::Plain => "search that assumes no theorem",
            Self::Textbook => "search from the definitions",
            Self::Simulation => "simulated play",
            Self::Direct => "direct computation",
        }
    }
}

pub(super) fn describe(check: &Check) -> String {
    let confirmation = match &check.finding.verified {
        Some(verified) => confirmation(verified),
        None => "Not verified separately.".into(),
    };
    format!("{} {confirmation}", means(check))
}

fn means(check: &Check) -> String {
    let claim = check.claim;
    if claim.cases.is_some() {
        return format!(
            "Case by case, in {} cases.",
            HumanCount(check.finding.cases)
        );
    }
    let way = |(part, method): (&Expr, Method)| match part {
        Expr::Leaf(leaf) => match &leaf.kind {
            LeafKind::Invariant(invariant) => Way::of(invariant, method),
            _ => None,
        },
        _ => None,
    };
    let parts = claim.holds.parts_with_methods(claim.method);
    let mut ways: BTreeSet<_> = parts.into_iter().filter_map(way).collect();
    if ways.is_empty() {
        ways.insert(Way::Direct);
    }
    let ways: Vec<_> = ways.into_iter().map(Way::words).collect();
    format!("By {}.", listed(&ways))
}

fn confirmation(verified: &Verified) -> String {
    let graphs = verified.fully + verified.partly + verified.unavailable + verified.cut_short;
    let means = verified.evidence.means();
    let share = |count: u64| format!("{} of {} graphs", HumanCount(count), HumanCount(graphs));
    let mut sentences = Vec::new();
    if verified.fully > 0 {
        sentences.push(format!("Verified {} by {means}.", share(verified.fully)));
    }
    if verified.partly > 0 {
        sentences.push(format!(
            "Partly verified {} by {means}.",
            share(verified.partly)
        ));
    }
    if verified.cut_short > 0 {
        sentences.push(format!(
            "Verifying {} hit a limit.",
            share(verified.cut_short)
        ));
    }
    if sentences.is_empty() {
        sentences.push("Not verified: there is no second solver.".into());
    }
    sentences.join(" ")
}
