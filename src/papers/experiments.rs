//! The papers that `reproduce` checks, and their experiments.

use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Paper {
    /// Kobayashi, "On Structural Parameterizations of Node Kayles"
    Kayles,
    /// Bujtás, "Domination game on forests"
    Domination,
    /// Kinnersley and Prałat, "Game brush number"
    Brushing,
}

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../experiments/papers/", $name, ".toml")))),*]
    };
}

/// Each name starts with its paper's.
pub(crate) const EXPERIMENTS: &[(&str, &str)] = embed![
    "kayles-values",
    "kayles-ksets",
    "kayles-vertex-cover",
    "kayles-modular-width",
    "kayles-kernel",
    "domination-bounds",
    "domination-three-fifths",
    "domination-strategy",
    "domination-lemmas",
    "brushing-bounds",
    "brushing-configurations",
    "brushing-ratios",
    "brushing-complete",
    "brushing-trajectory",
    "brushing-fractional",
    "brushing-random",
];

/// The order of each paper's statements, and remarks on it.
pub(crate) const OUTLINES: [&str; 3] = [
    include_str!("../../experiments/outlines/kayles.toml"),
    include_str!("../../experiments/outlines/domination.toml"),
    include_str!("../../experiments/outlines/brushing.toml"),
];
