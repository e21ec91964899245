//! The names of the brushing game, and how it is drawn.

use super::{ByNeed, Game, Share};
use crate::games::FINGERPRINTS;
use crate::games::play::Position;
use crate::games::shown::{Depicted, Shown, list, position_at, seated};
use crate::limits::Limit;
use crate::number::Number;
use crate::registry::{
    Call, Chooser, GameEntry, Gap, Invariant, Look, Opening, Reach, Registry, Revision, Seat,
    SetupKind, Shade, StrategyEntry,
};
use crate::search::Player::{self, Max, Min};
use crate::search::{Method, Scoring};

const NAME: &str = "brushing";
const IF_MAX_STARTS: &str = "the same when Max starts";

pub(crate) const POSITION_IGNORED: Revision = Revision {
    reach: Reach::From(SetupKind::Brushes),
    reason: "the brushes already placed were ignored",
};
const FALSE_SKIP: Revision = Revision {
    reach: Reach::Solvers(&[Method::Fast, Method::NoSymmetry]),
    reason: "the brushing solver skipped moves by a false rule",
};

pub(in crate::games) fn register(registry: &mut Registry) {
    let game = GameEntry::new(NAME, "The brushing game", Scoring::Length, |opening| {
        Ok(Box::new(Shown(begin(opening).ok_or(Gap::Undefined)?)))
    });
    let game = game
        .alias("b_g")
        .with_parameter()
        .starting_from(SetupKind::Brushes)
        .needing("--p to be a positive fraction of up to 9 digits");
    registry.add_game(game.clone());
    registry.add_strategy(StrategyEntry {
        game: NAME,
        name: "greedy",
        about: "a least need",
        prepare: |seat| Ok(by_need(seat, Min)),
        notes: None,
    });
    registry.add_strategy(StrategyEntry {
        game: NAME,
        name: "balanced",
        about: "a greatest need",
        prepare: |seat| Ok(by_need(seat, Max)),
        notes: None,
    });

    let about = "brush number: the fewest more brushes that clean the graph";
    let brush_number = Invariant::number("b", about, |call| {
        Ok(Game::ordinary(call)?.brush_number(call.solver)?)
    });
    let about = "length of the brushing game when Min starts";
    let about_fractional = "length of the fractional game when Min starts";
    let invariants = [
        brush_number.with_textbook().revised(&[POSITION_IGNORED]),
        length("b_g", about, Min, Game::ordinary).of_game(&game, Min),
        length("b_g_max", IF_MAX_STARTS, Max, Game::ordinary).of_game(&game, Max),
        length("b_gp", about_fractional, Min, Game::fractional)
            .of_game(&game, Min)
            .taking(&["p"]),
        length("b_gp_max", IF_MAX_STARTS, Max, Game::fractional)
            .of_game(&game, Max)
            .taking(&["p"]),
    ];
    registry.add_invariants("Brushing", invariants);
}

/// The length under optimal play from the position that `start` gives.
pub(crate) fn length(
    name: &'static str,
    about: &'static str,
    first: Player,
    start: for<'g> fn(&Call<'g>) -> Result<Game<'g>, Gap>,
) -> Invariant {
    Invariant::game_value(name, about, move |call| {
        Ok(start(call)?.length_in(call.window, first, call.solver)?)
    })
    .with_certificates()
    .revised(&[FINGERPRINTS, FALSE_SKIP])
}

impl Share {
    /// The share for an argument `p`, which must be a positive fraction.
    pub(crate) fn of_argument(p: &Number) -> Result<Self, Gap> {
        let p = p
            .rational()
            .filter(|p| *p.numer() > 0)
            .ok_or(Gap::Undefined)?;
        let narrow = |part: i64| u32::try_from(part).map_err(|_| Limit::TooLarge);
        let p = (narrow(*p.numer())?, narrow(*p.denom())?);
        Self::fractional(p.into()).ok_or(Gap::Undefined)
    }
}

impl Game<'_> {
    /// The first position of the ordinary game.
    pub(crate) fn ordinary<'g>(call: &Call<'g>) -> Result<Game<'g>, Gap> {
        Ok(with_brushes(Share::ORDINARY, call.opening()?))
    }

    /// The first position of the fractional game whose `p` is the first argument.
    pub(crate) fn fractional<'g>(call: &Call<'g>) -> Result<Game<'g>, Gap> {
        let share = Share::of_argument(&call.args[0])?;
        Ok(with_brushes(share, call.opening()?))
    }
}

fn with_brushes(share: Share, opening: Opening<'_>) -> Game<'_> {
    let mut game = Game::of(share, opening.graph);
    for (v, count) in opening.brushes() {
        game.place(v, count);
    }
    game
}

fn begin(opening: Opening<'_>) -> Option<Game<'_>> {
    let share = Share::of_argument(&opening.args[0]).ok()?;
    Some(with_brushes(share, opening))
}

/// The strategy that plays as `taste` would, on whichever side it sits.
fn by_need(seat: Seat<'_>, taste: Player) -> Option<Box<dyn Chooser + '_>> {
    let game = position_at(seat, begin(seat.opening)?);
    Some(seated(ByNeed::new(&game, taste), seat.side, game))
}

impl Depicted for Game<'_> {
    fn look(&self, v: usize) -> Look {
        if !self.is_legal(v) {
            return Shade::Grey.into();
        }
        let held = self.held(v);
        Look {
            shade: if held > 0.into() {
                Shade::Blue
            } else {
                Shade::White
            },
            text: held.to_string(),
        }
    }

    fn play_and_tell(&mut self, v: usize, names: &[String]) -> String {
        let before = self.fired.len();
        self.play(v);
        let fired = self.fired[before..].iter().copied();
        format!("fires {}", list(fired, names))
    }
}
