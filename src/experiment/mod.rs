//! Experiments: from a specification, through measurements on many graphs, to verdicts.
//!
//! A [`Spec`] becomes a [`Plan`] of measures. The [`engine`] takes them on each graph and counts
//! equal outcomes together in a [`Census`], from which claims, summaries and figures all follow.
//!
//! ```
//! use graphgames::experiment::{Limits, Plan, Spec, Verdict, claims, survey};
//!
//! let spec = Spec::parse(r#"
//!     [[graphs]]
//!     family = "trees"
//!     n = "2..10"
//!
//!     [[claims]]
//!     name = "half"
//!     holds = "gamma_g <= n/2"
//! "#, "half.toml")?;
//! let plan = Plan::new(spec)?;
//! let census = survey(&plan, &Limits::default(), |_| Ok(()))?;
//! let finding = &claims::judge(&plan, &census)[0];
//! assert_eq!((finding.verdict, finding.witness.as_ref().unwrap().order), (Verdict::Refuted, 5));
//! # anyhow::Ok(())
//! ```

pub mod aggregate;
pub mod audits;
mod census;
pub mod claims;
pub mod engine;
pub mod estimate;
pub mod expr;
pub mod folder;
pub mod hunt;
mod instance;
pub mod invariants;
mod key;
mod measure;
pub mod number;
mod plan;
mod planned_claim;
mod reading;
pub mod revision;
pub mod rows;
mod source;
pub mod spec;
mod subgraphs;
pub mod summary;
mod verification;

pub use census::{Cell, Census, Group, Slice, Span, Witness};
pub use claims::{Finding, Verdict};
pub use engine::{Limits, survey};
pub use instance::{Examiner, Setup, Start};
pub use plan::{Part, Plan};
pub use planned_claim::PlannedClaim;
pub use reading::Reading;
pub use source::Source;
pub use spec::Spec;
pub use verification::Verification;
