//! The names of the strategy's invariants, lemmas and players.

use super::{
    Adversary, Bujtas, Greedy, Ledger, Residual, Turn, audit_every_play, audit_random_plays,
    permitted, worst_length,
};
use crate::games::domination::{Game, Variant};
use crate::games::play::Random;
use crate::games::shown::{position_at, seated};
use crate::limits::Limit;
use crate::registry::{
    Audit, Call, Chooser, Gap, Invariant, Notes, Registry, Seat, StrategyEntry, Tallies,
};
use crate::search::Player::{self, Max, Min};

const GAME: &str = "domination";
const IF_STALLER_STARTS: &str = "the same when Staller starts";

pub(in crate::papers) fn register(registry: &mut Registry) {
    registry.add_paper_invariants("Bujtás's strategy", invariants());
    registry.add_audit(lemmas());
    registry.add_strategy(StrategyEntry {
        game: GAME,
        name: "greedy",
        about: "on forests, Dominator gains most and Staller least",
        prepare: |seat| Ok(greedy(seat)),
        notes: None,
    });
    registry.add_strategy(StrategyEntry {
        game: GAME,
        name: "bujtas",
        about: "on forests, Dominator's four phases",
        prepare: |seat| Ok(four_phases(seat)),
        notes: Some(Notes {
            heading: "ledger",
            write: ledger_notes,
        }),
    });
    registry.add_strategy(StrategyEntry {
        game: GAME,
        name: "worst",
        about: "on forests, Staller's best reply to those phases",
        prepare: adversary,
        notes: None,
    });
}

fn invariants() -> [Invariant; 10] {
    let worst = |name, about, first| {
        Invariant::number(name, about, move |call| {
            Ok(worst_length(
                &residual(call)?,
                first,
                call.solver.whole_budget(),
            )?)
        })
    };
    let random = |name, about, first| {
        Invariant::simulation(name, about, move |call| {
            Ok(against_random(call, first)?.turns.len())
        })
    };
    let greedy = |name, about, first| {
        Invariant::simulation(name, about, move |call| {
            Ok(against_greedy(call, first)?.turns.len())
        })
    };
    [
        worst(
            "bujtas_worst",
            "on forests: the longest game over every move that Bujtás's strategy permits",
            Min,
        ),
        worst("bujtas_worst_staller", IF_STALLER_STARTS, Max),
        random(
            "bujtas_random",
            "length of her strategy against a seeded random Staller",
            Min,
        ),
        random("bujtas_random_staller", IF_STALLER_STARTS, Max),
        greedy(
            "bujtas_greedy",
            "length of her strategy against a Staller who gains least",
            Min,
        ),
        greedy("bujtas_greedy_staller", IF_STALLER_STARTS, Max),
        Invariant::simulation("bujtas_extra", "e* in the play of bujtas_greedy", |call| {
            Ok(against_greedy(call, Min)?.extra_points())
        }),
        Invariant::simulation("bujtas_critical", "critical turns in that play", |call| {
            Ok(against_greedy(call, Min)?.critical_turns())
        }),
        Invariant::simulation(
            "bujtas_gain",
            "points gained at a turn of that play, counted from 1",
            |call| Ok(turn(call)?.gain),
        )
        .taking(&["turn"]),
        Invariant::simulation("bujtas_phase", "the phase of a turn of that play", |call| {
            Ok(u32::from(turn(call)?.phase))
        })
        .taking(&["turn"]),
    ]
}

fn lemmas() -> Audit {
    Audit::new(audit_plays)
        .taking(&["plays"])
        .checking(
            "bujtas_lemma_1",
            "white vertices keep their neighbours, and no vertex becomes isolated",
        )
        .checking("bujtas_lemma_2", "every move gains at least 3")
        .checking(
            "bujtas_lemma_3",
            "a blue leaf in a component of order at least 3 allows a gain of 7",
        )
        .checking("bujtas_lemma_4", "k turns of phase 1 gain exactly 5k + e*")
        .checking("bujtas_lemma_4_at_least", "they gain at least that")
        .checking(
            "bujtas_lemma_5",
            "at most r_k/3 + e* vertices are critical centres after phase 1",
        )
        .checking(
            "bujtas_lemma_5_staller",
            "at most (r_k - r_0)/3 + e* + b_0 are when Staller starts",
        )
        .checking("bujtas_lemma_6", "k turns of phase 2 gain at least 5k")
        .checking(
            "bujtas_lemma_7",
            "the structure of a position that allows no gain of 7",
        )
        .checking(
            "bujtas_lemma_8",
            "the structure of positions in phases 3 and 4",
        )
        .checking(
            "bujtas_lemma_9",
            "the gains that components allow in phases 3 and 4",
        )
        .checking(
            "bujtas_lemma_10",
            "a gain of 3 by Staller in phase 3 falls under case (a), (b) or (c)",
        )
        .checking(
            "bujtas_lemma_11",
            "5c* is at most the number of vertices not red when phase 3 starts",
        )
        .checking(
            "bujtas_lemma_12",
            "k turns of phase 3 gain at least 5k - c*",
        )
        .checking("bujtas_lemma_13", "k turns of phase 4 gain exactly 5k")
        .checking("bujtas_turns", "a play has at most (3n - e* + c*)/5 turns")
        .checking(
            "bujtas_turns_staller",
            "it has at most (3n - e* - e0 + c*)/5 when Staller starts",
        )
}

/// The argument is the number of random plays from each start, or 0 for every play.
fn audit_plays(call: &mut Call) -> Result<Tallies, Gap> {
    let plays = call.whole(0)?;
    let start = residual(call)?;
    // The lemmas count from a white forest.
    if start.points() < 3 * start.forest().order() {
        return Err(Gap::Undefined);
    }
    let tallies = match plays {
        0 => audit_every_play(&start, permitted, call.solver.whole_budget()),
        _ => audit_random_plays(
            &start,
            permitted,
            plays,
            &mut call.rng(),
            &call.solver.budget,
        ),
    };
    Ok(tallies?)
}

fn game<'g>(call: &Call<'g>) -> Result<Game<'g>, Gap> {
    Game::from_opening(Variant::Ordinary, call.opening()?)
}

fn residual<'g>(call: &Call<'g>) -> Result<Residual<'g>, Gap> {
    Residual::of(&game(call)?).ok_or(Gap::Undefined)
}

fn against_random(call: &Call, first: Player) -> Result<Ledger, Gap> {
    let mut staller = Random::new(call.rng(), false);
    Ledger::of_play(&game(call)?, first, &mut staller, &call.solver.budget)?.ok_or(Gap::Undefined)
}

fn against_greedy(call: &Call, first: Player) -> Result<Ledger, Gap> {
    let game = game(call)?;
    let mut staller = Greedy::new(&game).ok_or(Gap::Undefined)?;
    Ledger::of_play(&game, first, &mut staller, &call.solver.budget)?.ok_or(Gap::Undefined)
}

fn turn(call: &Call) -> Result<Turn, Gap> {
    let turns = against_greedy(call, Min)?.turns;
    let index = call.whole(0)?.checked_sub(1).ok_or(Gap::Undefined)?;
    turns.get(index).cloned().ok_or(Gap::Undefined)
}

fn game_at(seat: Seat<'_>) -> Option<Game<'_>> {
    let start = Game::from_opening(Variant::Ordinary, seat.opening).ok()?;
    Some(position_at(seat, start))
}

fn greedy(seat: Seat<'_>) -> Option<Box<dyn Chooser + '_>> {
    let game = game_at(seat)?;
    Some(seated(Greedy::new(&game)?, seat.side, game))
}

fn four_phases(seat: Seat<'_>) -> Option<Box<dyn Chooser + '_>> {
    let game = game_at(seat).filter(|_| seat.side == Min)?;
    Some(seated(Bujtas::new(&game)?, Min, game))
}

fn adversary(seat: Seat<'_>) -> Result<Option<Box<dyn Chooser + '_>>, Limit> {
    if seat.side == Max
        && let Some(game) = game_at(seat)
        && let Some(start) = Residual::of(&game)
    {
        return Ok(Some(seated(Adversary::new(start, seat.budget)?, Max, game)));
    }
    Ok(None)
}

/// Each turn's phase, the extra points so far, and whether it is critical.
fn ledger_notes(seat: Seat, line: &[(Player, usize)]) -> Vec<String> {
    let Some(mut residual) = game_at(seat).and_then(|game| Residual::of(&game)) else {
        return Vec::new();
    };
    let mut ledger = Ledger::default();
    let mut phase = 0;
    let mut notes = Vec::new();
    for &(side, v) in line {
        if side == Min {
            phase = permitted(&residual, phase).0;
        }
        ledger.record(&mut residual, side, v, phase);
        notes.push(format!("phase {phase}; e* = {}", ledger.extra_points()));
    }
    for (i, note) in notes.iter_mut().enumerate() {
        if ledger.is_critical(i) {
            note.push_str("; critical");
        }
    }
    notes
}
