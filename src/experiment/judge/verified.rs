//! How many graphs were verified, and how.

use crate::experiment::plan::{Plan, PlannedClaim, Reading, verification};
use crate::experiment::run::{Census, Group};
use crate::expr::Evidence;
use crate::registry::SecondOpinion;
use std::collections::BTreeSet;
use std::fmt;

/// The verification of many graphs. Those that a `where` leaves out count too, since leaving them
/// out rests on values. A graph on which there was nothing to compute does not count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verified {
    /// The graphs on which every value was confirmed.
    pub fully: u64,
    /// Those on which some values were, and the others have no second opinion.
    pub partly: u64,
    /// Those on which no value has a second opinion.
    pub unavailable: u64,
    /// Those on which a limit was hit.
    pub cut_short: u64,
    /// The evidence for all of them together.
    pub evidence: Evidence,
    /// The invariants and audits that have no second opinion.
    pub unconfirmed: BTreeSet<&'static str>,
}

impl Verified {
    /// No graph yet of `plan`, if that verifies.
    pub fn begin(plan: &Plan) -> Option<Self> {
        plan.spec.verify.then(|| Self {
            unconfirmed: plan.without_second_opinion(),
            ..Self::default()
        })
    }

    /// All that was measured, if `plan` verifies.
    pub fn of_all(plan: &Plan, census: &Census) -> Option<Self> {
        let mut verified = Self::begin(plan)?;
        for group in &census.groups {
            verified.add(group.cell.evidence(), group.cell.count);
        }
        verified.add_filtered_out(plan, census, &[]);
        Some(verified)
    }

    /// What `claim` rests on, if `plan` verifies.
    pub fn of_claim(plan: &Plan, claim: &PlannedClaim, census: &Census) -> Option<Self> {
        let measures = plan.spec.verify.then(|| plan.grounds(claim))?;
        let mut verified = Self {
            unconfirmed: verification::having(SecondOpinion::Lacking, &measures),
            ..Self::default()
        };
        for (number, part) in plan.parts.iter().enumerate() {
            if !part.is_among(&claim.claim.on) {
                continue;
            }
            let places = part.evidence_positions(&measures);
            for group in census.groups.iter().filter(|group| group.part == number) {
                verified.add(evidence_at(&places, group), group.cell.count);
            }
        }
        verified.add_filtered_out(plan, census, &claim.claim.on);
        Some(verified)
    }

    fn add_filtered_out(&mut self, plan: &Plan, census: &Census, on: &[String]) {
        for (&(part, evidence), &graphs) in &census.filter_evidence {
            if plan.parts[part].is_among(on) {
                self.add(evidence, graphs);
            }
        }
    }

    /// Counts `graphs` graphs with this `evidence`.
    pub fn add(&mut self, evidence: Evidence, graphs: u64) {
        self.evidence = self.evidence.and(evidence);
        match (evidence.confirms(), evidence.is_lacking) {
            _ if evidence.limit.is_some() => self.cut_short += graphs,
            (true, false) => self.fully += graphs,
            (true, true) => self.partly += graphs,
            (false, true) => self.unavailable += graphs,
            (false, false) => {}
        }
    }
}

/// The evidence among the readings of `group` at these `places`.
pub(super) fn evidence_at(places: &[usize], group: &Group) -> Evidence {
    let readings = places.iter().filter_map(|&at| group.cell.readings.get(at));
    Reading::evidence_among(readings)
}

impl fmt::Display for Verified {
    /// Such as `verified 47 of 47 graphs by certificate`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graphs = self.fully + self.partly + self.unavailable + self.cut_short;
        let means = self.evidence.means();
        match (self.fully, self.partly) {
            (0, 0) => write!(out, "verified no graph")?,
            (fully, 0) => write!(out, "verified {fully} of {graphs} graphs by {means}")?,
            (0, partly) => write!(
                out,
                "partly verified {partly} of {graphs} graphs by {means}"
            )?,
            (fully, partly) => write!(
                out,
                "verified {fully} of {graphs} graphs, and {partly} more partly, by {means}"
            )?,
        }
        if let Some(limit) = self.evidence.limit {
            write!(out, "; {} ran into a limit ({limit})", self.cut_short)?;
        }
        if !self.unconfirmed.is_empty() {
            let names = Vec::from_iter(self.unconfirmed.iter().copied()).join(", ");
            write!(out, "; without a second opinion: {names}")?;
        }
        Ok(())
    }
}
