//! What verification has to say of a value.

use crate::limits::Limit;
use std::fmt;

/// How the invariants behind a value were verified. Those that come with the graph leave no trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Evidence {
    /// Whether the checker accepted a certificate of one.
    pub is_certified: bool,
    /// Whether a second solver gave the same value of one.
    pub is_recomputed: bool,
    /// Whether one has no second opinion.
    pub is_lacking: bool,
    /// The limit that kept one from being verified.
    pub limit: Option<Limit>,
}

/// The first word of stored evidence.
const STORED: &str = "evidence";

impl Evidence {
    /// That of a value that has no second opinion.
    pub(crate) fn lacking() -> Self {
        Self {
            is_lacking: true,
            ..Self::default()
        }
    }

    /// That of a value whose verification ran into `limit`.
    pub(crate) fn cut_short(limit: Limit) -> Self {
        Self {
            limit: Some(limit),
            ..Self::default()
        }
    }

    /// The evidence for something that rests on both values.
    pub fn and(self, other: Self) -> Self {
        Self {
            is_certified: self.is_certified || other.is_certified,
            is_recomputed: self.is_recomputed || other.is_recomputed,
            is_lacking: self.is_lacking || other.is_lacking,
            limit: self.limit.max(other.limit),
        }
    }

    /// Whether all that has a second opinion was confirmed, and there is some.
    pub fn confirms(self) -> bool {
        self.limit.is_none() && (self.is_certified || self.is_recomputed)
    }

    /// The word in a column `verified`.
    pub fn word(self) -> &'static str {
        match self.limit {
            Some(limit) => limit.name(),
            None if !self.confirms() => "unavailable",
            None if self.is_lacking => "partly",
            None => "yes",
        }
    }

    /// What did the confirming, if anything did.
    pub fn means(self) -> &'static str {
        match (self.is_certified, self.is_recomputed) {
            (true, true) => "certificate and second solver",
            (true, false) => "certificate",
            (false, true) => "second solver",
            (false, false) => "",
        }
    }

    /// As a journal stores it.
    pub(crate) fn encode(self) -> String {
        let words = [
            Some(STORED),
            self.is_certified.then_some("certified"),
            self.is_recomputed.then_some("recomputed"),
            self.is_lacking.then_some("lacking"),
            self.limit.map(Limit::name),
        ];
        Vec::from_iter(words.into_iter().flatten()).join(" ")
    }

    pub(crate) fn decode(text: &str) -> Option<Self> {
        let mut evidence = Self::default();
        for word in text.strip_prefix(STORED)?.split_whitespace() {
            match word {
                "certified" => evidence.is_certified = true,
                "recomputed" => evidence.is_recomputed = true,
                "lacking" => evidence.is_lacking = true,
                limit => evidence.limit = Some(serde_json::from_value(limit.into()).ok()?),
            }
        }
        Some(evidence)
    }
}

impl fmt::Display for Evidence {
    /// What can be said of one graph, such as `verified by certificate`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.limit {
            Some(limit) => write!(out, "not verified ({limit})"),
            None if !self.confirms() => write!(out, "not verified"),
            None if self.is_lacking => write!(out, "partly verified by {}", self.means()),
            None => write!(out, "verified by {}", self.means()),
        }
    }
}

/// The error that a value failed verification, with the details.
#[derive(Clone, Debug)]
pub struct Mismatch(pub String);

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "a value failed verification, so a solver has a bug: {}",
            self.0
        )
    }
}

impl std::error::Error for Mismatch {}
