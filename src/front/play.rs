//! The position that a user describes by a game, a start and some moves.

use crate::families::Rational;
use crate::number::Gap;
use crate::registry::{GameEntry, Opening, Playable, Setup, SetupKind};
use crate::search::Player;
use anyhow::{Result, anyhow, bail, ensure};

/// The most legal moves that a message lists.
const MAX_LISTED: usize = 20;

/// Checks that `game` has a use for the parameter `p` and for `setup`. The user's options start with `prefix`.
pub fn refuse_what_is_foreign(
    game: &GameEntry,
    p: Rational,
    setup: &Setup,
    prefix: &str,
) -> Result<()> {
    let name = game.name;
    ensure!(
        game.has_parameter || p == 1.into(),
        "the game `{name}` takes no {prefix}p"
    );
    for kind in SetupKind::ALL {
        ensure!(
            game.starts_from.contains(&kind) || !setup.has(kind),
            "the game `{name}` takes no {prefix}{}",
            kind.name()
        );
    }
    Ok(())
}

/// A position, and how it came about.
pub struct Resumed<'a> {
    pub position: Box<dyn Playable + 'a>,
    pub mover: Player,
    pub played: Vec<usize>,
}

impl<'a> Resumed<'a> {
    /// The first position.
    pub fn begin(game: &GameEntry, opening: Opening<'a>, first: Player) -> Result<Self> {
        let explain = |gap| match (gap, game.needs) {
            (Gap::Limit(limit), _) => limit.into(),
            (_, Some(needs)) => anyhow!("this game needs {needs}"),
            (_, None) => anyhow!("this game is not defined on this graph"),
        };
        Ok(Self {
            position: game.begin(opening).map_err(explain)?,
            mover: first,
            played: Vec::new(),
        })
    }

    /// Makes the move called `name`, given the `names` of the vertices.
    pub fn play(&mut self, name: &str, names: &[String]) -> Result<()> {
        let chosen = self.move_called(name, names)?;
        self.position.play(self.mover, chosen, names);
        self.played.push(chosen);
        self.mover = self.mover.other();
        Ok(())
    }

    fn move_called(&self, name: &str, names: &[String]) -> Result<usize> {
        let legal = self.position.moves(self.mover);
        let name_of = |&chosen: &usize| self.position.facts(self.mover, chosen, names).name;
        let mut namesakes = legal.iter().filter(|chosen| name_of(chosen) == name);
        match (namesakes.next(), namesakes.next()) {
            (Some(&chosen), None) => Ok(chosen),
            (Some(_), Some(_)) => bail!("two legal moves are called `{name}`"),
            (None, _) if legal.is_empty() => {
                bail!("the move `{name}` is not legal: the game is over")
            }
            (None, _) => {
                let mut listed: Vec<_> = legal.iter().take(MAX_LISTED).map(name_of).collect();
                listed.extend((legal.len() > MAX_LISTED).then(|| "...".into()));
                bail!(
                    "the move `{name}` is not legal; the legal moves are {}",
                    listed.join(", ")
                )
            }
        }
    }
}
