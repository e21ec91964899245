//! Experiments: from a specification, through measurements on many graphs, to verdicts.
//!
//! A [`Spec`] is the experiment file. A [`Plan`] checks it, and works out what to measure on each
//! [`Part`] of its graphs. [`survey`] takes those measures on all threads. It delivers them in
//! [`Slice`]s, in which graphs with equal [`Reading`]s share a [`Cell`], and adds the slices up to
//! a [`Census`]. A [`Folder`] does the same through a journal, so that a run can be resumed or split
//! into [`Shard`]s. From the census, [`claims::judge`] draws a [`Finding`] for each [`Claim`].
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

pub(crate) mod judge;
pub(crate) mod plan;
pub mod questions;
pub(crate) mod run;
pub(crate) mod spec;
pub(crate) mod store;

pub use judge::claims::{self, Finding, Verdict};
pub use judge::summary;
pub use judge::tabulation::Tabulation;
pub use judge::verified::Verified;
pub use plan::{Part, Plan, PlannedClaim, Reading};
pub use run::{Cell, Census, Delivery, Group, Limits, Slice, Span, Witness, stream, survey};
pub use run::{Estimate, Hunt, HuntResult, estimate};
pub use spec::{Claim, Condition, Expect, Figure, FigureKind, GraphsSpec, Located, Source, Spec};
pub use store::{Event, Folder, RowWriter, Shard, unfinished_shards};
