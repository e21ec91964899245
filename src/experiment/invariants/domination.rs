use super::Yields::{GameValue, Number, Simulation, Truth};
use super::{Call, FINGERPRINTS, Invariant, entry, found};
use crate::experiment::number::{Gap, Value};
use crate::experiment::revision::{Reach, Revision};
use crate::games::Player::{self, Max, Min};
use crate::games::domination::Variant::{self, Connected, L, Ordinary, Total, Z};
use crate::games::domination::bujtas::{self, Ledger, Turn};
use crate::games::play::Random;

const POSITION_IGNORED: Revision = Revision {
    reach: Reach::Dominated,
    reason: "the dominated vertices were ignored",
};
const FORCED_OPENING: Revision = Revision {
    reach: Reach::Dominated,
    reason: "the first move of the connected game was forced onto a dominated vertex",
};

#[rustfmt::skip]
pub(super) const INVARIANTS: &[Invariant] = &[
    entry("gamma", Number, "domination number: the fewest more vertices that dominate the graph", |c| found(c.domination(Ordinary)?.domination_number(c.solver)))
        .with_textbook().revised(&[POSITION_IGNORED]),
    entry("gamma_g", GameValue, "length of the domination game when Dominator starts", |c| length(c, Ordinary, Min))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_g_staller", GameValue, "the same when Staller starts", |c| length(c, Ordinary, Max))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_tg", GameValue, "total domination game; needs no isolated vertex", |c| length(c, Total, Min))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_tg_staller", GameValue, "the same when Staller starts", |c| length(c, Total, Max))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_zg", GameValue, "Z-domination game; needs no isolated vertex", |c| length(c, Z, Min))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_zg_staller", GameValue, "the same when Staller starts", |c| length(c, Z, Max))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_lg", GameValue, "L-domination game; needs no isolated vertex", |c| length(c, L, Min))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_lg_staller", GameValue, "the same when Staller starts", |c| length(c, L, Max))
        .with_textbook().revised(&[FINGERPRINTS]),
    entry("gamma_cg", GameValue, "connected domination game; needs a connected graph", |c| length(c, Connected, Min))
        .with_textbook().revised(&[FINGERPRINTS, FORCED_OPENING]),
    entry("gamma_cg_staller", GameValue, "the same when Staller starts", |c| length(c, Connected, Max))
        .with_textbook().revised(&[FINGERPRINTS, FORCED_OPENING]),
    entry("gamma_g_critical", Truth, "declaring any one vertex dominated lowers gamma_g",
        |c| found(c.domination(Ordinary)?.is_critical(c.solver))).with_textbook().revised(&[FINGERPRINTS]),
    entry("bujtas_worst", Number, "on forests: the longest game over every move that Bujtás's strategy permits",
        |c| found(bujtas::worst_length(&c.residual()?, Min, c.solver.whole_budget()))),
    entry("bujtas_worst_staller", Number, "the same when Staller starts",
        |c| found(bujtas::worst_length(&c.residual()?, Max, c.solver.whole_budget()))),
    entry("bujtas_random", Simulation, "length of her strategy against a seeded random Staller",
        |c| Ok(against_random(c, Min)?.turns.len().into())),
    entry("bujtas_random_staller", Simulation, "the same when Staller starts",
        |c| Ok(against_random(c, Max)?.turns.len().into())),
    entry("bujtas_greedy", Simulation, "length of her strategy against a Staller who gains least",
        |c| Ok(against_greedy(c, Min)?.turns.len().into())),
    entry("bujtas_greedy_staller", Simulation, "the same when Staller starts",
        |c| Ok(against_greedy(c, Max)?.turns.len().into())),
    entry("bujtas_extra", Simulation, "e* in the play of bujtas_greedy",
        |c| Ok(against_greedy(c, Min)?.extra_points().into())),
    entry("bujtas_critical", Simulation, "critical turns in that play",
        |c| Ok(against_greedy(c, Min)?.critical_turns().into())),
    entry("bujtas_gain", Simulation, "points gained at a turn of that play, counted from 1",
        |c| Ok(turn(c)?.gain.into())).taking(&["turn"]),
    entry("bujtas_phase", Simulation, "the phase of a turn of that play",
        |c| Ok(u32::from(turn(c)?.phase).into())).taking(&["turn"]),
];

fn against_random(call: &Call, first: Player) -> Result<Ledger, Gap> {
    let mut staller = Random::new(call.rng(), false);
    Ledger::of_play(
        &call.domination(Ordinary)?,
        first,
        &mut staller,
        &call.solver.budget,
    )?
    .ok_or(Gap::Undefined)
}

fn against_greedy(call: &Call, first: Player) -> Result<Ledger, Gap> {
    let game = call.domination(Ordinary)?;
    let mut staller = bujtas::Greedy::new(&game).ok_or(Gap::Undefined)?;
    Ledger::of_play(&game, first, &mut staller, &call.solver.budget)?.ok_or(Gap::Undefined)
}

fn turn(call: &Call) -> Result<Turn, Gap> {
    against_greedy(call, Min)?
        .turns
        .get(call.whole(0)?.wrapping_sub(1))
        .cloned()
        .ok_or(Gap::Undefined)
}

fn length(call: &mut Call, variant: Variant, first: Player) -> Value {
    found(
        call.domination(variant)?
            .length_in(call.window, first, call.solver),
    )
}
