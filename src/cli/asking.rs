//! What `table`, `extremal` and `guess` share.

use super::options::{Input, Work};
use super::progress::Progress;
use super::say;
use crate::experiment::questions::Question;
use crate::experiment::spec::{Condition, Spec};
use crate::expr::Expr;
use crate::registry::Registry;
use anyhow::Result;

/// The graphs that a question is about, and its limits.
#[derive(clap::Args)]
pub struct Asking {
    /// Only the graphs that meet this condition
    #[arg(long = "where", value_name = "EXPR")]
    given: Option<String>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    work: Work,
}

impl Asking {
    /// Answers `question`, with a progress bar called `name`.
    pub fn ask<Q: Question>(
        &self,
        name: &str,
        question: &Q,
        registry: &Registry,
    ) -> Result<Q::Answer> {
        let parse = |text| Expr::parse_condition(text, registry).map(Condition);
        let graphs = Spec {
            filter: self.given.as_deref().map(parse).transpose()?,
            ..self.input.spec(registry)?
        };
        let plan = self.work.plan(question.spec(graphs)?)?;
        let progress = Progress::new(false);
        let limits = self.work.limits(&progress, Default::default());
        let _shown = progress.begin(name, &plan, 1);
        question.answer(&plan, &limits, |delivery| progress.advance(&plan, delivery))
    }
}

pub fn report_skipped(graphs: u64) {
    if graphs > 0 {
        say(format!(
            "{graphs} graph(s) were skipped, since an expression is undefined on them"
        ));
    }
}
