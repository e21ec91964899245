//! Counting the cases in which statements about plays and positions hold and fail.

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
