//! All integration tests, in one binary so that they link once.

mod commands;
mod docs;
mod expressions;
mod families;
mod figures;
mod guesses;
mod inputs;
mod lost_work;
mod narrowing;
mod papers;
mod parameter_columns;
mod parameters;
mod properties;
mod questions;
mod readings;
mod reference;
mod registry;
mod revisions;
mod second_opinions;
mod slurm;
mod solvers;
mod strategies;
mod structure;
mod support;
mod sweeps;
mod verdicts;
