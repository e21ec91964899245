//! Verifying each invariant as it is computed, and only as far as its window asks.

use super::{Evidence, Mismatch};
use crate::limits::Limit;
use crate::number::{Gap, Value};
use crate::registry::{Call, Invariant, SecondOpinion};
use crate::search::{Method, Proofs};
use std::time::{Duration, Instant};

/// How long the second solvers may take on one graph, unless a timeout or the plan says otherwise.
pub(crate) const SECOND_SOLVER_TIME: Duration = Duration::from_secs(10);

/// An invariant, or a value of its game, and how to find that by the method of a call's solver.
pub(crate) struct Job<'a> {
    pub invariant: &'a Invariant,
    pub solve: &'a dyn Fn(&mut Call) -> Value,
}

/// The verification of the values on one graph. By default it does nothing.
#[derive(Default)]
pub(crate) struct Verifier {
    /// Whether values are verified.
    pub verifies: bool,
    /// The certificates so far, if they are kept.
    pub certificates: Option<String>,
    /// The evidence for the values that were used since this was last taken.
    pub evidence: Evidence,
    /// The first failure. It stands even if the expression can do without that value.
    pub mismatch: Option<Mismatch>,
    /// What is left for second solvers, if there is no timeout.
    time_left: Duration,
    /// Whether the graph's time ran out, after which its values are computed without verification.
    has_given_up: bool,
}

impl Verifier {
    pub fn new(verifies: bool, keeps_certificates: bool, second_solver_time: Duration) -> Self {
        Self {
            verifies,
            certificates: keeps_certificates.then(String::new),
            time_left: second_solver_time,
            ..Self::default()
        }
    }

    pub fn is_idle(&self) -> bool {
        !self.verifies && self.certificates.is_none()
    }

    /// Notes that a value with this `evidence` is used.
    pub fn rely_on(&mut self, evidence: Evidence) {
        self.evidence = self.evidence.and(evidence);
    }

    /// The value that `job` asks for. If only its verification hits a limit, it still has its value.
    pub fn compute(&mut self, job: &Job, call: &mut Call) -> Value {
        match job.invariant.second_opinion {
            SecondOpinion::Needless => (job.solve)(call),
            SecondOpinion::Lacking => {
                self.rely_on(Evidence::lacking());
                (job.solve)(call)
            }
            _ if self.has_given_up => {
                self.rely_on(Evidence::cut_short(Limit::Timeout));
                (job.solve)(call)
            }
            SecondOpinion::Certificate if call.solver.method.assumes_theorems() => {
                self.certify(job, call)
            }
            _ => {
                let value = (job.solve)(call);
                self.recompute(value, job, call)
            }
        }
    }

    fn certify(&mut self, job: &Job, call: &mut Call) -> Value {
        let asked = Proofs {
            are_checked: self.verifies,
            text: self.certificates.take(),
            ..Proofs::default()
        };
        let outer = call.solver.proofs.replace(asked);
        let value = (job.solve)(call);
        let proofs = std::mem::replace(&mut call.solver.proofs, outer).unwrap_or_default();
        self.certificates = proofs.text;
        if let Some(failure) = proofs.failure {
            return self.fail(failure);
        }
        match value {
            Err(Gap::Limit(limit)) if self.verifies => {
                self.stop_at(limit, call)?;
                (job.solve)(call)
            }
            Ok(_) if proofs.count > 0 => {
                self.evidence.is_certified = true;
                value
            }
            // A certificate cannot name every position, nor say that a game is undefined.
            _ => self.recompute(value, job, call),
        }
    }

    /// Gives back `value`, unless a second solver finds another.
    fn recompute(&mut self, value: Value, job: &Job, call: &mut Call) -> Value {
        if let Err(Gap::Limit(limit)) = value {
            self.rely_on(Evidence::cut_short(limit));
            return value;
        } else if !self.verifies {
            return value;
        }
        let first = call.solver.method;
        for &method in second_methods(first, job.invariant.second_opinion) {
            let second = self.compute_by(method, job, call);
            if let Err(Gap::Limit(limit)) = second {
                self.stop_at(limit, call)?;
                return value;
            }
            if second != value {
                let tell = |value: Value, method: Method| {
                    let number = value.map_or("no value".into(), |number| number.to_string());
                    format!("the {} solver gives {number}", method.name())
                };
                return self.fail(format!(
                    "{} of {}: {}, and {}",
                    job.invariant.name,
                    call.lazy_graph.label(),
                    tell(value, first),
                    tell(second, method)
                ));
            }
        }
        self.evidence.is_recomputed = true;
        value
    }

    fn compute_by(&mut self, method: Method, job: &Job, call: &mut Call) -> Value {
        let has_timeout = call.solver.budget.timeout().is_some();
        if !has_timeout {
            if self.time_left.is_zero() {
                return Err(Limit::Timeout.into());
            }
            call.solver.budget.extend(Some(self.time_left));
        }
        let began = Instant::now();
        let first = std::mem::replace(&mut call.solver.method, method);
        let value = (job.solve)(call);
        call.solver.method = first;
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        if !has_timeout {
            call.solver.budget.extend(None);
        }
        value
    }

    /// Notes that verification ran into `limit`. If it used up the graph's time, that starts afresh.
    fn stop_at(&mut self, limit: Limit, call: &mut Call) -> Result<(), Limit> {
        let timeout = call.solver.budget.timeout();
        if limit == Limit::Interrupted {
            return Err(limit);
        } else if limit == Limit::Timeout && timeout.is_some() {
            call.solver.budget.extend(timeout);
            self.has_given_up = true;
        }
        self.rely_on(Evidence::cut_short(limit));
        Ok(())
    }

    fn fail(&mut self, details: String) -> Value {
        self.mismatch.get_or_insert(Mismatch(details));
        Err(Limit::Mismatch.into())
    }
}

/// The methods that must agree with a value by the method `first`.
fn second_methods(first: Method, opinion: SecondOpinion) -> &'static [Method] {
    match (first, opinion) {
        (Method::Fast | Method::NoSymmetry, _) => &[Method::Textbook],
        // The claim in hand may be one of the theorems that certificates and fast solvers assume.
        (Method::Textbook, SecondOpinion::Certificate) => &[Method::Plain],
        (Method::Plain, SecondOpinion::Certificate) => &[Method::Textbook],
        (Method::Textbook, _) => &[Method::Fast],
        // Without a plain solver of its own, it ran the same code as one of these.
        (Method::Plain, _) => &[Method::Fast, Method::Textbook],
    }
}
