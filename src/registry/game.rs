//! Registering a game.

use super::{Call, Gap, Invariant, MoveFacts, Opening, Playable, Revision, SetupKind, playable};
use crate::graph::Graph;
use crate::limits::Limit;
use crate::search::{Player, Rules, Scoring, Solver};
use std::sync::Arc;

type Begin = dyn for<'a> Fn(Opening<'a>) -> Result<Box<dyn Playable + 'a>, Gap> + Send + Sync;

/// A game with its names.
///
/// Unless the entry says otherwise, asking for the game from a starting position is an error.
#[derive(Clone)]
#[non_exhaustive]
pub struct GameEntry {
    /// Its name in `play`.
    pub name: &'static str,
    /// Its other names there.
    pub aliases: Vec<&'static str>,
    /// Its title.
    pub about: &'static str,
    /// What its values mean.
    pub scoring: Scoring,
    /// What it needs in order to be defined, in words.
    pub needs: Option<&'static str>,
    /// Whether it has a parameter, which `play` takes as `--p`.
    pub has_parameter: bool,
    /// The starting positions that it can begin from.
    pub starts_from: Vec<SetupKind>,
    /// Whether its rules get more of the [`Opening`] than the graph.
    sees_opening: bool,
    ignored: Vec<SetupKind>,
    sides: [&'static str; 2],
    values: Vec<NamedValue>,
    revisions: &'static [Revision],
    has_certificates: bool,
    begin: Arc<Begin>,
}

/// The invariant that is a game's value for one first player.
#[derive(Clone, Copy)]
struct NamedValue {
    name: &'static str,
    first: Player,
    about: &'static str,
}

/// A legal move with what it is worth.
#[derive(Clone, Debug)]
pub struct ValuedMove {
    /// Its number in the position.
    pub number: usize,
    /// How the user sees it.
    pub facts: MoveFacts,
    /// The value of the position after it.
    pub leaves: u32,
    /// Whether no move is better.
    pub is_best: bool,
}

impl GameEntry {
    /// The game whose rules on a graph `rules` gives. That may fail with a
    /// [`Limit`], or with [`Gap::Undefined`] where there is no such game.
    pub fn from_rules<R: Rules + 'static, E: Into<Gap>>(
        name: &'static str,
        about: &'static str,
        rules: impl Fn(&Graph) -> Result<R, E> + Send + Sync + 'static,
    ) -> Self {
        Self {
            sees_opening: false,
            ..Self::from_opening(name, about, move |opening| rules(opening.graph))
        }
    }

    /// As [`Self::from_rules`], for rules that can [start from](Self::starting_from) a position.
    pub fn from_opening<R: Rules + 'static, E: Into<Gap>>(
        name: &'static str,
        about: &'static str,
        rules: impl Fn(Opening) -> Result<R, E> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, about, R::SCORING, move |opening| {
            let rules = rules(opening).map_err(Into::into)?;
            let start = rules.start();
            Ok(playable(rules, start))
        })
    }

    /// The game whose first position `begin` gives, usually by [`playable`]. Unlike
    /// [`Self::from_opening`], it can fit its sets to the graph, and draw and describe its own moves.
    pub fn new(
        name: &'static str,
        about: &'static str,
        scoring: Scoring,
        begin: impl for<'a> Fn(Opening<'a>) -> Result<Box<dyn Playable + 'a>, Gap>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self {
            name,
            aliases: Vec::new(),
            about,
            scoring,
            needs: None,
            has_parameter: false,
            starts_from: Vec::new(),
            sees_opening: true,
            ignored: Vec::new(),
            sides: ["Min", "Max"],
            values: Vec::new(),
            revisions: &[],
            has_certificates: false,
            begin: Arc::new(begin),
        }
    }

    /// Names the sides, which are otherwise Min and Max.
    pub fn sides(mut self, min: &'static str, max: &'static str) -> Self {
        self.sides = [min, max];
        self
    }

    /// Adds the invariant `name`: the value when `first` moves first. Under [`Scoring::Win`] it is
    /// the condition that Min wins. Its second opinion is the textbook solver's.
    pub fn value(mut self, name: &'static str, first: Player, about: &'static str) -> Self {
        self.values.push(NamedValue { name, first, about });
        self
    }

    /// Lists the revisions of those invariants. A change to the rules adds one to the end.
    pub fn revised(self, revisions: &'static [Revision]) -> Self {
        Self { revisions, ..self }
    }

    /// Says that its fast solver writes certificates.
    pub(crate) fn with_certificates(mut self) -> Self {
        self.has_certificates = true;
        self
    }

    /// Gives it another name in `play`.
    pub fn alias(mut self, alias: &'static str) -> Self {
        self.aliases.push(alias);
        self
    }

    /// Says where it is defined, as in "this game needs a connected graph".
    pub fn needing(mut self, words: &'static str) -> Self {
        self.needs = Some(words);
        self
    }

    /// Gives it one parameter, `p`, which it finds in [`Opening::args`].
    pub fn with_parameter(mut self) -> Self {
        self.has_parameter = true;
        self
    }

    /// Says that its first position heeds this part of the [`Opening`].
    ///
    /// # Panics
    /// If it was made by [`Self::from_rules`], and so cannot.
    pub fn starting_from(mut self, kind: SetupKind) -> Self {
        assert!(
            self.sees_opening,
            "`{}` sees only the graph: make it by GameEntry::from_opening",
            self.name
        );
        self.starts_from.push(kind);
        self
    }

    /// Says that this kind of starting position has no meaning in it. Its invariants can then be
    /// computed beside those of a game in which it has.
    pub fn ignoring(mut self, kind: SetupKind) -> Self {
        self.ignored.push(kind);
        self
    }

    /// What a side is called.
    pub fn side(&self, side: Player) -> &'static str {
        self.sides[side as usize]
    }

    /// The first position.
    ///
    /// # Errors
    /// If the game is not defined there, or the graph is too large.
    pub fn begin<'a>(&self, opening: Opening<'a>) -> Result<Box<dyn Playable + 'a>, Gap> {
        (self.begin)(opening)
    }

    /// Each legal move in a position of this game, given the `names` of the vertices.
    ///
    /// # Errors
    /// If the solver hits a limit.
    pub fn valued_moves(
        &self,
        position: &dyn Playable,
        mover: Player,
        names: &[String],
        solver: &mut Solver,
    ) -> Result<Vec<ValuedMove>, Limit> {
        let mut moves = Vec::new();
        for number in position.moves(mover) {
            // Each search may end too soon to look at the clock itself.
            solver.budget.check(1)?;
            moves.push(ValuedMove {
                number,
                facts: position.facts(mover, number, names),
                leaves: position.value_after(mover, number, solver)?,
                is_best: false,
            });
        }
        let taste = match self.scoring {
            // Either player wins by leaving the nimber 0.
            Scoring::Nimber => Player::Min,
            Scoring::Length => mover,
            // Min wants the value 1.
            Scoring::Win => mover.other(),
        };
        let worth =
            |valued: &ValuedMove| valued.leaves.saturating_add(valued.facts.is_counted.into());
        let best = taste.best(moves.iter().map(worth));
        for valued in &mut moves {
            valued.is_best = Some(worth(valued)) == best;
        }
        Ok(moves)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> + '_ {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub(super) fn invariants(&self) -> impl Iterator<Item = Invariant> + '_ {
        self.values.iter().map(|&value| self.invariant(value))
    }

    fn invariant(&self, NamedValue { name, first, about }: NamedValue) -> Invariant {
        let begin = self.begin.clone();
        let solve = move |call: &mut Call| -> Result<u32, Gap> {
            let position = begin(call.opening()?)?;
            Ok(position.value(first, call.window, call.solver)?)
        };
        let mut invariant = match self.scoring {
            Scoring::Win => Invariant::truth(name, about, move |call| Ok(solve(call)? == 1)),
            Scoring::Length | Scoring::Nimber => Invariant::game_value(name, about, solve),
        };
        if self.has_parameter {
            invariant = invariant.taking(&["p"]);
        }
        for kind in SetupKind::ALL {
            if !self.starts_from.contains(&kind) && !self.ignored.contains(&kind) {
                invariant = invariant.refusing(kind);
            }
        }
        invariant = invariant.of_game(self, first);
        match self.has_certificates {
            true => invariant.with_certificates().revised(self.revisions),
            false => invariant.with_textbook().revised(self.revisions),
        }
    }
}
