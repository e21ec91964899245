//! Registering games whose moves are vertices, and which have their own drawings and strategies.

use super::play::{Position, Strategy};
use crate::limits::Limit;
use crate::registry::{Chooser, Ending, Look, MoveFacts, Playable, Seat};
use crate::search::{Player, Solver, Window};

/// A position that can be drawn and described.
pub(super) trait Depicted: Position {
    /// How a vertex is drawn.
    fn look(&self, v: usize) -> Look;

    /// Whether an edge still matters.
    fn is_live(&self, u: usize, v: usize) -> bool {
        self.is_legal(u) && self.is_legal(v)
    }

    /// Whether the game, which is over, ended in a dead end.
    fn is_stranded(&self) -> bool {
        false
    }

    /// Plays `v`, and says what that did, with vertices called by their `names`.
    fn play_and_tell(&mut self, v: usize, names: &[String]) -> String;
}

/// The names of some vertices, with blanks between them.
pub(super) fn list(vertices: impl IntoIterator<Item = usize>, names: &[String]) -> String {
    let list: Vec<_> = vertices.into_iter().map(|v| names[v].as_str()).collect();
    if list.is_empty() {
        "nothing".into()
    } else {
        list.join(" ")
    }
}

/// A position in which a move is known by its vertex.
pub(super) struct Shown<P>(pub P);

impl<P: Depicted> Playable for Shown<P> {
    fn moves(&self, _: Player) -> Vec<usize> {
        self.0.moves()
    }

    fn ending(&self, _: Player) -> Option<Ending> {
        self.0.is_over().then(|| match self.0.is_stranded() {
            true => Ending::Stranded,
            false => Ending::Finished,
        })
    }

    fn facts(&self, _: Player, v: usize, names: &[String]) -> MoveFacts {
        MoveFacts {
            name: names[v].clone(),
            is_counted: true,
            vertices: vec![v],
        }
    }

    fn play(&mut self, _: Player, v: usize, names: &[String]) -> String {
        self.0.play_and_tell(v, names)
    }

    fn value(&self, mover: Player, _: Window, solver: &mut Solver) -> Result<u32, Limit> {
        self.0.value(mover, solver)
    }

    fn value_after(&self, mover: Player, v: usize, solver: &mut Solver) -> Result<u32, Limit> {
        let mut next = self.0.clone();
        next.play(v);
        next.value(mover.other(), solver)
    }

    fn look(&self, v: usize) -> Look {
        self.0.look(v)
    }

    fn is_live(&self, u: usize, v: usize) -> bool {
        self.0.is_live(u, v)
    }
}

/// The position at which a strategy takes its `seat`, in the game that began at `start`.
pub(crate) fn position_at<P: Position>(seat: Seat, mut start: P) -> P {
    for &v in seat.played {
        start.play(v);
    }
    start
}

/// `strategy` playing for `side` from `position` on.
pub(crate) fn seated<'a, P: Position + 'a>(
    strategy: impl Strategy<P> + 'a,
    side: Player,
    position: P,
) -> Box<dyn Chooser + 'a> {
    Box::new(Seated {
        strategy,
        side,
        position,
    })
}

struct Seated<S, P> {
    strategy: S,
    side: Player,
    position: P,
}

impl<P: Position, S: Strategy<P>> Chooser for Seated<S, P> {
    fn choose(&mut self) -> Result<usize, Limit> {
        self.strategy.choose(&self.position, self.side)
    }

    fn observe(&mut self, side: Player, played: usize) {
        self.position.play(played);
        self.strategy.observe(&self.position, side, played);
    }
}
