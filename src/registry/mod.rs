//! Everything that users call by name: invariants, games, families and statements.
//!
//! The expression language, the runner and the commands know no game. They look names up in a
//! [`Registry`], so whatever is added to one works everywhere.
//!
//! - An [`Invariant`] is a number of a graph. It is computed from a [`Call`], and lists the
//!   [`Revision`]s after which its stored values are no longer trusted.
//! - A [`GameEntry`] is a game for `play`, with an invariant for each first player. From an
//!   [`Opening`], which is a graph with the user's [`Setup`], it makes a [`Playable`] position.
//!   A [`StrategyEntry`] adds a way to play it.
//! - An [`Audit`] checks several statements case by case, and a [`Reduction`] turns a graph into
//!   another.
//!
//! ```
//! use graphgames::experiment::{Limits, Plan, Spec, Verdict, claims, survey};
//! use graphgames::games::{Independence, Player};
//! use graphgames::registry::{GameEntry, Invariant, Registry};
//!
//! let mut registry = Registry::builtin();
//! let game = GameEntry::from_rules("mine", "My game", Independence::new)
//!     .value("my_length", Player::Min, "its length when Min starts");
//! registry.add_game(game);
//! let ends = Invariant::number("ends", "ends of edges", |call| Ok(2 * call.graph()?.size()));
//! registry.add_invariants("Mine", [ends]);
//!
//! let text = r#"
//!     graphs = [{ family = "trees n=2..7" }]
//!     claims = [{ name = "short", holds = "my_length < ends" }]
//! "#;
//! let plan = Plan::new(Spec::parse_in(text, "mine.toml", &registry)?)?;
//! let census = survey(&plan, &Limits::default(), |_| Ok(()))?;
//! assert_eq!(claims::judge(&plan, &census)[0].verdict, Verdict::Holds);
//! # anyhow::Ok(())
//! ```

mod audit;
mod by_rules;
mod call;
mod game;
mod invariant;
mod playable;
mod revision;
mod setup;

pub use crate::number::Gap;
pub use audit::{Audit, Statement, Tallies, Tally};
pub use by_rules::playable;
pub use call::Call;
pub use game::{GameEntry, ValuedMove};
pub use invariant::{Invariant, SecondOpinion, SelfReduction, Yields};
pub use playable::{Chooser, Ending, Look, MoveFacts, Notes, Playable, Seat, Shade, StrategyEntry};
pub use revision::{Reach, Revision};
pub use setup::{Opening, Setup, SetupKind, VertexSetup};

use crate::families::Family;
use crate::graph::Graph;
use anyhow::{Result, ensure};
use std::sync::Arc;

/// A set of names with their meanings. [`Registry::builtin`] has those of the `graphgames` command.
#[derive(Clone)]
pub struct Registry {
    topics: Vec<Topic>,
    games: Vec<Arc<GameEntry>>,
    strategies: Vec<StrategyEntry>,
    audits: Vec<Arc<Audit>>,
    reductions: Vec<Reduction>,
    families: Vec<&'static Family>,
    has_columns: bool,
}

/// Invariants that are listed together.
#[derive(Clone)]
pub struct Topic {
    /// Their heading.
    pub title: &'static str,
    /// Whether they serve only to check a paper.
    pub is_for_papers: bool,
    /// The invariants, in the order of their registration.
    pub invariants: Vec<Arc<Invariant>>,
}

/// An operator `NAME(x)`, which evaluates `x` on a smaller graph. It is undefined from a starting position.
#[derive(Clone, Copy)]
pub struct Reduction {
    /// Its name in expressions.
    pub name: &'static str,
    /// What it gives.
    pub about: &'static str,
    /// Makes the smaller graph.
    pub reduce: fn(&Graph) -> Graph,
}

impl Registry {
    /// A registry without any names.
    pub fn empty() -> Self {
        Self {
            topics: Vec::new(),
            games: Vec::new(),
            strategies: Vec::new(),
            audits: Vec::new(),
            reductions: Vec::new(),
            families: Vec::new(),
            has_columns: false,
        }
    }

    /// The same names, for graphs from files. Any other name in an expression is then taken for a
    /// column of those files, and is looked up when they are opened.
    pub fn with_columns(&self) -> Self {
        Self {
            has_columns: true,
            ..self.clone()
        }
    }

    /// Whether it comes from [`Self::with_columns`].
    pub fn has_columns(&self) -> bool {
        self.has_columns
    }

    /// Adds a game, and the invariants that its entry names.
    ///
    /// # Panics
    /// If a name is taken, or an invariant's name is not a word.
    pub fn add_game(&mut self, game: GameEntry) {
        for name in game.names() {
            assert!(self.game(name).is_none(), "two games are called `{name}`");
        }
        self.add_invariants(game.about, game.invariants());
        self.games.push(Arc::new(game));
    }

    /// Adds invariants under the heading `topic`, which may be new.
    ///
    /// # Panics
    /// If a name is taken, or is not a word of letters, digits and `_`.
    pub fn add_invariants(
        &mut self,
        topic: &'static str,
        invariants: impl IntoIterator<Item = Invariant>,
    ) {
        for invariant in invariants {
            self.file(invariant, topic, false);
        }
    }

    /// Adds invariants that serve only to check a paper. They are listed after the others.
    ///
    /// # Panics
    /// As for [`Self::add_invariants`].
    pub fn add_paper_invariants(
        &mut self,
        topic: &'static str,
        invariants: impl IntoIterator<Item = Invariant>,
    ) {
        for invariant in invariants {
            self.file(invariant, topic, true);
        }
    }

    fn file(&mut self, invariant: Invariant, title: &'static str, is_for_papers: bool) {
        self.claim_word(invariant.name);
        let is_wanted =
            |topic: &Topic| topic.title == title && topic.is_for_papers == is_for_papers;
        let at = self.topics.iter().position(is_wanted).unwrap_or_else(|| {
            self.topics.push(Topic {
                title,
                is_for_papers,
                invariants: Vec::new(),
            });
            self.topics.len() - 1
        });
        self.topics[at].invariants.push(Arc::new(invariant));
    }

    /// Checks that an expression can call something new by `name`.
    ///
    /// # Errors
    /// If it is taken, or is not a word of letters, digits and `_`.
    pub fn check_word(&self, name: &str) -> Result<()> {
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        ensure!(is_word, "`{name}` is not a word of letters, digits and `_`");
        let is_free = self.invariant(name).is_none() && self.reduction(name).is_none();
        ensure!(is_free, "the name `{name}` is taken");
        Ok(())
    }

    fn claim_word(&self, name: &str) {
        if let Err(error) = self.check_word(name) {
            panic!("{error}");
        }
    }

    /// Adds a strategy for `play`.
    ///
    /// # Panics
    /// If its game is unknown, or has a strategy of that name.
    pub fn add_strategy(&mut self, strategy: StrategyEntry) {
        let StrategyEntry { game, name, .. } = strategy;
        assert!(
            self.games().any(|other| other.name == game),
            "no game is called `{game}`"
        );
        assert!(
            self.strategy(game, name).is_none(),
            "two strategies are called `{name}`"
        );
        self.strategies.push(strategy);
    }

    /// Adds the statements of an audit, for `violations(...)` and `cases(...)`.
    ///
    /// # Panics
    /// If the name of a statement is taken.
    pub fn add_audit(&mut self, audit: Audit) {
        for Statement { name, .. } in &audit.statements {
            assert!(
                self.statement(name).is_none(),
                "two statements are called `{name}`"
            );
        }
        self.audits.push(Arc::new(audit));
    }

    /// Adds an operator that evaluates on a smaller graph.
    ///
    /// # Panics
    /// As for [`Self::add_invariants`].
    pub fn add_reduction(&mut self, reduction: Reduction) {
        self.claim_word(reduction.name);
        self.reductions.push(reduction);
    }

    /// Adds a family of graphs.
    ///
    /// # Panics
    /// If its name is taken.
    pub fn add_family(&mut self, family: &'static Family) {
        let name = family.name;
        let is_free = self.families.iter().all(|other| other.name != name);
        assert!(is_free, "two families are called `{name}`");
        self.families.push(family);
    }

    /// The invariants by topic, with those for the papers last.
    pub fn topics(&self) -> impl Iterator<Item = &Topic> {
        let main = self.topics.iter().filter(|topic| !topic.is_for_papers);
        main.chain(self.topics.iter().filter(|topic| topic.is_for_papers))
    }

    /// Every invariant.
    pub fn invariants(&self) -> impl Iterator<Item = &Arc<Invariant>> {
        self.topics().flat_map(|topic| &topic.invariants)
    }

    /// The invariant of this name.
    pub fn invariant(&self, name: &str) -> Option<&Arc<Invariant>> {
        self.invariants().find(|invariant| invariant.name == name)
    }

    /// Every game.
    pub fn games(&self) -> impl Iterator<Item = &GameEntry> {
        self.games.iter().map(Arc::as_ref)
    }

    /// The game of this name or alias.
    pub fn game(&self, name: &str) -> Option<&GameEntry> {
        self.games()
            .find(|game| game.names().any(|own| own == name))
    }

    /// The strategies of all games.
    pub fn strategies(&self) -> &[StrategyEntry] {
        &self.strategies
    }

    /// The strategy of this name in the game called `game`.
    pub fn strategy(&self, game: &str, name: &str) -> Option<&StrategyEntry> {
        let is_wanted = |strategy: &&StrategyEntry| strategy.game == game && strategy.name == name;
        self.strategies.iter().find(is_wanted)
    }

    /// Every statement, with the audit that checks it.
    pub fn statements(&self) -> impl Iterator<Item = (&Arc<Audit>, Statement)> {
        self.audits.iter().flat_map(|audit| {
            audit
                .statements
                .iter()
                .map(move |&statement| (audit, statement))
        })
    }

    /// The statement of this name, with the audit that checks it.
    pub fn statement(&self, name: &str) -> Option<(&Arc<Audit>, Statement)> {
        self.statements()
            .find(|(_, statement)| statement.name == name)
    }

    /// Every reduction.
    pub fn reductions(&self) -> &[Reduction] {
        &self.reductions
    }

    /// The reduction of this name.
    pub fn reduction(&self, name: &str) -> Option<&Reduction> {
        self.reductions
            .iter()
            .find(|reduction| reduction.name == name)
    }

    /// Every family.
    pub fn families(&self) -> &[&'static Family] {
        &self.families
    }
}
