use super::options::{Work, parse_time};
use super::progress::Progress;
use super::{Status, print, say};
use crate::experiment::run::Hunt;
use crate::expr::Expr;
use crate::families::{Rational, Space, parse_rational};
use crate::graph::graph6::to_graph6;
use crate::limits::Limit;
use crate::registry::Registry;
use crate::text::inert;
use anyhow::Result;
use indicatif::HumanCount;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Look for graphs that make an expression large, by local search; prints each new best as CSV
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames hunt gamma_g --graphs 'trees n=20' --target 12
  graphgames hunt 'gamma_g - ceil(n/2)' --graphs 'connected n=14 min_degree=2' --time 10m
  graphgames hunt gamma_g --graphs 'regular n=24 d=3' --where 'girth >= 4'

A hunt that finds nothing proves nothing. It exits with 3 if it misses --target or meets no graph.")]
pub struct Args {
    /// The expression to maximise
    #[arg(allow_hyphen_values = true)]
    objective: String,
    /// Where to look: one order of trees, unicyclic, regular, connected or graphs, with any limits that the family takes
    #[arg(long, value_name = "SPACE")]
    graphs: Space,
    /// A condition that the graphs must meet
    #[arg(long = "where", value_name = "EXPR")]
    given: Option<String>,
    /// How long to hunt
    #[arg(long, default_value = "60s", value_parser = parse_time)]
    time: Duration,
    /// Stop on reaching this value
    #[arg(long, value_name = "VALUE", value_parser = parse_rational, allow_hyphen_values = true)]
    target: Option<Rational>,
    #[command(flatten)]
    work: Work,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let hunt = Hunt {
            space: self.graphs,
            objective: Expr::parse(&self.objective, registry)?,
            given: self
                .given
                .as_deref()
                .map(|text| Expr::parse_condition(text, registry))
                .transpose()?,
            target: self.target.map(Into::into),
            time: self.time,
            seed: self.work.seed.unwrap_or(0),
            method: self.work.solver.unwrap_or_default(),
        };
        let fresh_limits = || self.work.limits(&Progress::new(true), Default::default());
        let limits = fresh_limits();
        let began = Instant::now();
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(["graph6", &inert(&hunt.objective.to_string()), "seconds"])?;
        print(header.into_inner()?)?;
        let latest = Mutex::new(None);
        let bag = hunt.run(&limits, |graph, value| {
            let evidence = match hunt.verify(graph, value, &limits) {
                // Another thread has ended the hunt, and so given up its share of the limits.
                Err(error) if error.is::<Limit>() => hunt.verify(graph, value, &fresh_limits())?,
                evidence => evidence?,
            };
            *latest.lock().expect("no thread panics") = Some(evidence);
            print(format!(
                "{},{value},{:.2}\n",
                to_graph6(graph),
                began.elapsed().as_secs_f64()
            ))
        })?;
        let best = bag.best.as_ref().map(|(_, value)| value);
        let evidence = latest.into_inner().expect("no thread panics");
        let outcome = match best.zip(evidence) {
            Some((value, evidence)) => format!("the best has the value {value}, {evidence}"),
            None => "none met the conditions".into(),
        };
        say(format!(
            "Examined {} graphs, {} of them undecided; {outcome}",
            HumanCount(bag.examined),
            HumanCount(bag.undecided)
        ));
        Ok(
            if best.is_some_and(|value| hunt.target.is_none() || hunt.is_reached(value)) {
                Status::Done
            } else {
                Status::Undecided
            },
        )
    }
}
