//! Exact solvers and reproducible experiments for three games on graphs: Node Kayles, the
//! domination game and the brushing game.
//!
//! ```
//! use graphgames::games::{Player, Solver, brushing, domination, kayles};
//!
//! let grid = graphgames::families::graph("grid rows=3 cols=4")?;
//! let mut solver = Solver::default();
//!
//! assert_eq!(kayles::nimber(&grid, &mut solver)?, 0);
//! assert_eq!(domination::Game::new(&grid).length(Player::Min, &mut solver)?, 5);
//! assert_eq!(brushing::Game::new(&grid).length(Player::Min, &mut solver)?, 9);
//! # anyhow::Ok(())
//! ```
//!
//! | Module | What it holds |
//! |---|---|
//! | [`graph`] | graphs, file formats, symmetry and structural parameters |
//! | [`families`] | generators, from `path n=5` to every tree of an order |
//! | [`search`] | the [`Rules`](search::Rules) of a game, and the solvers that follow from them |
//! | [`games`] | the games that come with the library, and their strategies |
//! | [`limits`] | time, memory and threads |
//! | [`registry`] | the names of invariants, games and families, to which a program adds its own |
//! | [`papers`] | the strategies and lemmas that only the three papers need |
//! | [`expr`] | expressions, and their exact numbers |
//! | [`experiment`] | claims, the runner with its journal, and tables, extremes and guesses |
//! | `report` | figures, drawings, tables and HTML; needs the feature `report` |
//! | `cli` | the `graphgames` command on any registry; needs the feature `cli` |
//!
//! A solver that hits a limit returns a [`limits::Limit`], never an estimate.

#![warn(missing_docs, clippy::missing_errors_doc)]

mod builtin;
pub mod certificate;
#[cfg(feature = "cli")]
pub mod cli;
pub mod experiment;
pub mod expr;
pub mod families;
mod fit;
#[cfg(feature = "cli")]
mod front;
pub mod games;
pub mod graph;
pub mod limits;
mod names;
mod number;
pub mod papers;
#[cfg(feature = "python")]
mod python;
pub mod registry;
#[cfg(feature = "report")]
pub mod report;
pub mod search;
mod sheet;
mod stack;
#[cfg_attr(
    not(feature = "report"),
    allow(dead_code, reason = "reports write the files")
)]
mod text;
