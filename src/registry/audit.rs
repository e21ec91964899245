//! Counting the cases in which statements about plays and positions hold and fail.

use super::{Call, Gap, Revision};

/// A search that checks several statements, case by case, on a graph.
pub struct Audit {
    /// The names of its arguments.
    pub parameters: &'static [&'static str],
    /// What it checks.
    pub statements: Vec<Statement>,
    /// The changes to its counts since its first release, oldest first.
    pub revisions: &'static [Revision],
    pub(crate) run: fn(&mut Call) -> Result<Tallies, Gap>,
}

/// One of the things that an [`Audit`] checks.
#[derive(Clone, Copy)]
pub struct Statement {
    /// Its name in `violations(...)`, and in the [`Tallies`].
    pub name: &'static str,
    /// What it says.
    pub about: &'static str,
}

impl Audit {
    /// The audit that `run` carries out. As yet it has no statements.
    pub fn new(run: fn(&mut Call) -> Result<Tallies, Gap>) -> Self {
        Self {
            parameters: &[],
            statements: Vec::new(),
            revisions: &[],
            run,
        }
    }

    /// Adds a statement.
    pub fn checking(mut self, name: &'static str, about: &'static str) -> Self {
        self.statements.push(Statement { name, about });
        self
    }

    /// Names its arguments.
    pub fn taking(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    /// Lists its revisions. A change that can alter its counts adds one to the end.
    pub fn revised(self, revisions: &'static [Revision]) -> Self {
        Self { revisions, ..self }
    }

    /// The name of `statement`, followed by the arguments.
    pub fn signature(&self, statement: Statement) -> String {
        [&[statement.name], self.parameters].concat().join(", ")
    }
}

/// How one statement fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The cases that met its hypothesis.
    pub cases: u64,
    /// Those in which it failed.
    pub violations: u64,
}

/// How several statements fared, by name.
#[derive(Clone, Debug, Default)]
pub struct Tallies(Vec<(&'static str, Tally)>);

impl Tallies {
    /// Records one case of `statement`.
    pub fn check(&mut self, statement: &'static str, holds: bool) {
        let at = self
            .0
            .iter()
            .position(|&(name, _)| name == statement)
            .unwrap_or_else(|| {
                self.0.push((statement, Tally::default()));
                self.0.len() - 1
            });
        self.0[at].1.cases += 1;
        self.0[at].1.violations += u64::from(!holds);
    }

    /// How `statement` fared.
    pub fn of(&self, statement: &str) -> Tally {
        self.0
            .iter()
            .find(|&&(name, _)| name == statement)
            .map_or_else(Tally::default, |&(_, tally)| tally)
    }

    /// The statements that failed in some case.
    pub fn violated(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.0
            .iter()
            .filter(|(_, tally)| tally.violations > 0)
            .map(|&(name, _)| name)
    }
}
