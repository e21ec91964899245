//! What one measure gives on one graph.

use crate::expr::{Evidence, Instance, Leaf, LeafKind, Scope, Truth};
use crate::limits::Limit;
use crate::number::{Gap, Number, Value};
use crate::search::Window;
use serde::{Deserialize, Serialize};

/// The outcome of a measure.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Reading {
    /// An invariant's value.
    Number(Number),
    /// A set of moves, vertices or edges, as in `{a b}`.
    Set(String),
    /// The graph does not meet a test's hypothesis.
    Unmet,
    /// A test fails.
    False,
    /// A test holds.
    True,
    /// A test holds with equality.
    Tight,
    /// There is no value.
    Gap(Gap),
    /// How the reading before this one was verified.
    Evidence(Evidence),
}

/// The stored names of the readings that are not numbers.
const NAMES: [(Reading, &str); 9] = [
    (Reading::Unmet, "unmet"),
    (Reading::False, "false"),
    (Reading::True, "true"),
    (Reading::Tight, "tight"),
    (Reading::Gap(Gap::Undefined), "undefined"),
    (Reading::Gap(Gap::TooClose), "too-close"),
    (Reading::Gap(Gap::Limit(Limit::Timeout)), "timeout"),
    (Reading::Gap(Gap::Limit(Limit::Memory)), "memory"),
    (Reading::Gap(Gap::Limit(Limit::TooLarge)), "too-large"),
];

impl Reading {
    /// The exact value of `leaf`, or its set.
    pub(crate) fn of_leaf(leaf: &Leaf, instance: &mut Instance) -> Self {
        match leaf.kind {
            LeafKind::Set(kind) => {
                let set = instance.set(kind, &leaf.args[0]);
                set.map_or_else(Self::Gap, Self::Set)
            }
            _ => instance.leaf(leaf, Window::ALL).into(),
        }
    }

    /// The reading as a value. A test is 1 if it holds.
    ///
    /// # Errors
    /// If it is a gap or a set.
    pub fn value(&self) -> Value {
        match self {
            Self::Number(number) => Ok(number.clone()),
            Self::Set(_) => Err(Gap::Undefined),
            Self::Gap(gap) => Err(*gap),
            _ => Ok(self.holds().into()),
        }
    }

    /// Whether this is a test that holds.
    pub fn holds(&self) -> bool {
        matches!(self, Self::True | Self::Tight)
    }

    /// Whether there is an answer that was not found.
    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::Gap(Gap::TooClose | Gap::Limit(_)))
    }

    /// All the evidence among `readings`.
    pub(crate) fn evidence_among<'a>(readings: impl IntoIterator<Item = &'a Self>) -> Evidence {
        let join = |all: Evidence, reading: &Self| match reading {
            Self::Evidence(evidence) => all.and(*evidence),
            _ => all,
        };
        readings.into_iter().fold(Evidence::default(), join)
    }

    /// Whether higher limits might give more: a value, or its verification.
    pub(crate) fn is_cut_short(&self) -> bool {
        match self {
            Self::Evidence(evidence) => evidence.limit.is_some(),
            _ => self.limit().is_some(),
        }
    }

    /// The limit that was hit, if any.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Gap(Gap::Limit(limit)) = self {
            Some(*limit)
        } else {
            None
        }
    }
}

impl From<Value> for Reading {
    fn from(value: Value) -> Self {
        value.map_or_else(Self::Gap, Self::Number)
    }
}

impl From<Result<Truth, Gap>> for Reading {
    fn from(truth: Result<Truth, Gap>) -> Self {
        match truth {
            Ok(Truth::False) => Self::False,
            Ok(Truth::True) => Self::True,
            Ok(Truth::Tight) => Self::Tight,
            Err(gap) => Self::Gap(gap),
        }
    }
}

impl From<Reading> for String {
    fn from(reading: Reading) -> Self {
        match reading {
            Reading::Number(number) => number.encode(),
            Reading::Set(text) => text,
            Reading::Evidence(evidence) => evidence.encode(),
            other => NAMES
                .iter()
                .find(|(named, _)| *named == other)
                .map_or("interrupted", |(_, name)| name)
                .into(),
        }
    }
}

impl TryFrom<String> for Reading {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.starts_with('{') {
            return Ok(Self::Set(text));
        }
        let named = NAMES
            .iter()
            .find(|(_, name)| *name == text)
            .map(|(reading, _)| reading.clone());
        named
            .or_else(|| Evidence::decode(&text).map(Self::Evidence))
            .or_else(|| Number::decode(&text).map(Self::Number))
            .ok_or(format!("`{text}` is not a reading"))
    }
}
