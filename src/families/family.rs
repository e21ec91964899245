//! What a family is: its parameters, and its way of making graphs.

use super::named::Blueprint;
use super::{Rational, format_rational};
use crate::graph::{Graph, GraphError, MAX_ORDER, Pace};
use anyhow::{Result, bail};
use rand_chacha::ChaCha8Rng;

/// A way of making graphs from parameters.
pub struct Family {
    /// Its name in a selection.
    pub name: &'static str,
    /// Its parameters. A random family also takes `samples`.
    pub parameters: &'static [Parameter],
    /// What its graphs are, with the distribution if they are random.
    pub about: &'static str,
    pub(super) kind: Kind,
    /// A condition between the parameters, in words and as a test.
    pub(super) requires: (&'static str, fn(&Args) -> bool),
}

/// A parameter of a family.
#[derive(Clone, Copy)]
pub struct Parameter {
    /// Its name.
    pub name: &'static str,
    /// Whether it may be left out.
    pub optional: bool,
    /// The least and the greatest whole number allowed, or `None` for a probability.
    pub bounds: Option<(i64, i64)>,
    pub(super) shape: Shape,
}

/// How a parameter is given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Each of its values makes other graphs.
    Number,
    /// A number, 0 or 1, whose bare name means 1.
    Flag,
    /// All of its values together describe one graph. A family has at most one, as its last.
    List,
}

pub(super) enum Kind {
    Named(fn(&Args) -> Blueprint),
    /// The first parameter is the order.
    Random(fn(&Args, &mut ChaCha8Rng, &Pace) -> Result<Graph, GraphError>),
    /// The number of graphs of an order, and the graph of an order and a rank.
    Ranked(fn(usize) -> u64, fn(usize, u64) -> Graph),
    All {
        connected: bool,
    },
    Regular,
    Unicyclic,
    /// The graph whose graph6 is written in the selection.
    Given,
    /// One graph from the values of all parameters.
    Built(fn(&[usize]) -> Result<Graph, GraphError>),
    /// Only parameters.
    Bare,
}

/// The values of a family's parameters, in the order of its entry.
#[derive(Clone)]
pub(super) struct Args {
    pub numbers: Vec<Option<Rational>>,
    pub list: Vec<usize>,
}

impl Args {
    pub fn optional(&self, i: usize) -> Option<usize> {
        self.numbers[i].map(|value| value.to_integer() as usize)
    }

    pub fn at(&self, i: usize) -> usize {
        self.optional(i).expect("required parameters are checked")
    }
}

impl Parameter {
    /// A parameter that takes the whole numbers from `least` to `most`.
    pub const fn between(name: &'static str, least: u32, most: u32) -> Self {
        between(name, least as i64, most as usize)
    }

    pub(super) fn admit(&self, value: Rational) -> Result<()> {
        let fault = match self.bounds {
            None if value < 0.into() || value > 1.into() => "not a probability".into(),
            Some(_) if !value.is_integer() => "not a whole number".into(),
            Some((least, _)) if value < least.into() => format!("too small: the least is {least}"),
            Some((_, most)) if value > most.into() => format!("too large: the limit is {most}"),
            _ => return Ok(()),
        };
        bail!("{}={} is {fault}", self.name, format_rational(value))
    }
}

impl Family {
    /// A family with one graph for each choice of values, which `build` gets in the order of the
    /// `parameters`. Journals know its graphs by its name, so a change to them needs a new name.
    ///
    /// # Panics
    /// If a parameter is optional or a probability.
    pub const fn new(
        name: &'static str,
        parameters: &'static [Parameter],
        about: &'static str,
        build: fn(&[usize]) -> Result<Graph, GraphError>,
    ) -> Self {
        let mut unchecked = parameters;
        while let [parameter, rest @ ..] = unchecked {
            let is_whole = matches!(parameter.bounds, Some((0.., _)));
            assert!(is_whole && !parameter.optional, "use Parameter::between");
            unchecked = rest;
        }
        family(name, parameters, about, Kind::Built(build))
    }

    /// Whether its graphs depend on the seed.
    pub fn is_random(&self) -> bool {
        matches!(self.kind, Kind::Random(_))
    }

    /// The condition between its parameters, or an empty string.
    pub fn condition(&self) -> &'static str {
        self.requires.0
    }

    pub(super) const fn requiring(self, words: &'static str, test: fn(&Args) -> bool) -> Self {
        Self {
            requires: (words, test),
            ..self
        }
    }
}

pub(super) const fn family(
    name: &'static str,
    parameters: &'static [Parameter],
    about: &'static str,
    kind: Kind,
) -> Family {
    Family {
        name,
        parameters,
        about,
        kind,
        requires: ("", |_| true),
    }
}

pub(super) const fn between(name: &'static str, least: i64, most: usize) -> Parameter {
    Parameter {
        name,
        optional: false,
        bounds: Some((least, most as i64)),
        shape: Shape::Number,
    }
}

pub(super) const fn from(name: &'static str, least: i64) -> Parameter {
    between(name, least, MAX_ORDER as usize)
}

pub(super) const fn optional(parameter: Parameter) -> Parameter {
    Parameter {
        optional: true,
        ..parameter
    }
}

pub(super) const fn probability(name: &'static str) -> Parameter {
    Parameter {
        bounds: None,
        ..from(name, 0)
    }
}

pub(super) const fn flag(name: &'static str) -> Parameter {
    Parameter {
        shape: Shape::Flag,
        ..optional(between(name, 0, 1))
    }
}

pub(super) const fn list(name: &'static str, least: i64) -> Parameter {
    Parameter {
        shape: Shape::List,
        ..from(name, least)
    }
}
