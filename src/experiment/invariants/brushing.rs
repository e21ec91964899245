use super::Yields::{GameValue, Number, Simulation};
use super::{Call, FINGERPRINTS, Invariant, defined, entry, found};
use crate::experiment::number::{self, Gap, Value};
use crate::experiment::revision::{Reach, Revision};
use crate::games::Method;
use crate::games::Player::{self, Max, Min};
use crate::games::brushing::coupling::{CompleteCoupling, FractionalCoupling, greatest_deviation};
use crate::games::brushing::{Board, Share, Trajectory};
use num_rational::Ratio;

const POSITION_IGNORED: Revision = Revision {
    reach: Reach::Brushes,
    reason: "the brushes already placed were ignored",
};
const FALSE_SKIP: Revision = Revision {
    reach: Reach::Solvers(&[Method::Fast, Method::NoSymmetry]),
    reason: "the brushing solver skipped moves by a false rule",
};
/// The revisions of the lengths of the game under optimal play.
const OF_LENGTHS: &[Revision] = &[FINGERPRINTS, FALSE_SKIP];

#[rustfmt::skip]
pub(super) const INVARIANTS: &[Invariant] = &[
    entry("b", Number, "brush number: the fewest more brushes that clean the graph", |c| found(c.brushing(Share::ORDINARY)?.brush_number(c.solver)))
        .with_textbook().revised(&[POSITION_IGNORED]),
    entry("b_g", GameValue, "length of the brushing game when Min starts", |c| length(c, Share::ORDINARY, Min))
        .with_textbook().revised(OF_LENGTHS),
    entry("b_g_max", GameValue, "the same when Max starts", |c| length(c, Share::ORDINARY, Max))
        .with_textbook().revised(OF_LENGTHS),
    entry("b_gp", GameValue, "length of the fractional game when Min starts",
        |c| length(c, c.share(0)?, Min)).taking(&["p"]).with_textbook().revised(OF_LENGTHS),
    entry("b_gp_max", GameValue, "the same when Max starts", |c| length(c, c.share(0)?, Max)).taking(&["p"])
        .with_textbook().revised(OF_LENGTHS),
    entry("b_g_primed", GameValue, "b_g with one brush on each vertex of degree 2 beforehand", |c| primed(c, Min))
        .with_textbook().revised(OF_LENGTHS),
    entry("b_g_primed_max", GameValue, "the same when Max starts", |c| primed(c, Max))
        .with_textbook().revised(OF_LENGTHS),
    entry("b_sim", Simulation, "length when Min plays a least need and Max a greatest, ties to the lowest vertex",
        |c| Ok(trajectory(c, Share::ORDINARY, Min)?.length().into())),
    entry("b_sim_max", Simulation, "the same when Max starts",
        |c| Ok(trajectory(c, Share::ORDINARY, Max)?.length().into())),
    entry("b_sim_fractional", Simulation, "b_sim in the fractional game",
        |c| Ok(trajectory(c, c.share(0)?, Min)?.length().into())).taking(&["p"]),
    entry("b_sim_turns", Simulation, "turns of the play of b_sim until k vertices are clean", |c| {
        let turns = trajectory(c, Share::ORDINARY, Min)?.turns;
        defined(c.whole(0)?.checked_sub(1).map_or(Some(0), |k| turns.get(k).copied()))
    }).taking(&["k"]),
    entry("b_sim_cleaned", Simulation, "vertices clean before the last move of that play",
        |c| Ok(trajectory(c, Share::ORDINARY, Min)?.cleaned_before_the_end().into())),
    entry("b_sim_given", Simulation, "brushes played on the i-th fullest vertex in that play", given).taking(&["i"]),
    entry("b_vs_greedy", Simulation, "length when Min plays as in b_sim and Max replies best",
        |c| found(c.brushing(Share::ORDINARY)?.length_against(Min, Min, c.solver))),
    entry("b_vs_balanced", Simulation, "length when Max plays as in b_sim and Min replies best",
        |c| found(c.brushing(Share::ORDINARY)?.length_against(Max, Min, c.solver))),
    entry("bg", Number, "length of the board game BG(w, h, t)", |c| board(c, &[])).taking(BOARD),
    entry("bg_vs_greedy", Number, "the same when Min is greedy", |c| board(c, &[Min])).taking(BOARD),
    entry("bg_vs_balanced", Number, "the same when Max is balanced", |c| board(c, &[Max])).taking(BOARD),
    entry("bg_sim", Number, "the same when both are", |c| board(c, &[Min, Max])).taking(BOARD),
    entry("fractional_discrepancy", Simulation, "greatest d_A or -d_B in the coupling of Theorem 17, A being either player",
        |c| Ok(fractional(c, |coupling| coupling.discrepancy)?.into())).taking(&["p"]),
    entry("fractional_oracle", Simulation, "most brushes of its Oracle, those in the ordinary game weighing p",
        |c| fraction(fractional(c, |coupling| coupling.oracle)?)).taking(&["p"]),
    entry("coupled_length", Simulation, "length of the coupling of Theorem 5 with the fractional game on K_n",
        |c| Ok(coupled(c)?.length.into())).taking(&["p"]),
    entry("coupled_oracle", Simulation, "brushes that its Oracle adds to the real game",
        |c| Ok(coupled(c)?.oracle.into())).taking(&["p"]),
    entry("coupled_d_pi", Simulation, "D_pi for its order of cleaning", |c| fraction(coupled(c)?.bound)).taking(&["p"]),
    entry("max_d_pi", Number, "the greatest D_pi over all orders of at most 20 vertices",
        |c| fraction(greatest_deviation(c.graph()?, c.share(0)?, &c.solver.budget)?)).taking(&["p"]),
];

const BOARD: &[&str] = &["w", "h", "t"];

fn fraction(ratio: Ratio<u64>) -> Value {
    number::Number::from(*ratio.numer()).over(&(*ratio.denom()).into())
}

fn primed(call: &mut Call, first: Player) -> Value {
    let (graph, mut game) = (call.graph()?, call.brushing(Share::ORDINARY)?);
    graph
        .vertices()
        .filter(|&v| graph.degree(v) == 2)
        .for_each(|v| game.place(v, 1));
    found(game.length_in(call.window, first, call.solver))
}

/// A complete graph is played a phase at a time and never built, unless the textbook method is asked for.
fn trajectory(call: &Call, share: Share, first: Player) -> Result<Trajectory, Gap> {
    let (order, size) = call.order_and_size()?;
    let is_plain =
        share == Share::ORDINARY && call.starts.is_empty() && call.solver.method.assumes_theorems();
    if is_plain && 2 * size == order * order.saturating_sub(1) {
        return Ok(Trajectory::of_complete(order as usize, first));
    }
    Ok(Trajectory::of(
        &call.brushing(share)?,
        first,
        &call.solver.budget,
        |_| {},
    )?)
}

fn given(call: &mut Call) -> Value {
    let mut brushes = vec![0u64; call.graph()?.order()];
    Trajectory::of(
        &call.brushing(Share::ORDINARY)?,
        Min,
        &call.solver.budget,
        |v| brushes[v] += 1,
    )?;
    brushes.sort_unstable();
    defined(brushes.into_iter().nth_back(call.whole(0)?.wrapping_sub(1)))
}

fn board(call: &mut Call, fixed: &[Player]) -> Value {
    let board = Board {
        width: call.whole(0)?,
        height: call.whole(1)?,
        opening: call.whole(2)?,
    };
    found(board.length(fixed, call.solver.whole_budget()))
}

fn fractional<T: Ord>(call: &Call, figure: fn(FractionalCoupling) -> T) -> Result<T, Gap> {
    let (graph, share) = (
        call.graph()?,
        Some(call.share(0)?)
            .filter(|share| share.p() <= 1.into())
            .ok_or(Gap::Undefined)?,
    );
    let [min, max] = [Min, Max]
        .map(|a| FractionalCoupling::play(graph, share, a, &call.solver.budget).map(figure));
    Ok(min?.max(max?))
}

fn coupled(call: &Call) -> Result<CompleteCoupling, Gap> {
    Ok(CompleteCoupling::play(
        call.graph()?,
        &call.complete()?,
        call.share(0)?,
        &call.solver.budget,
    )?)
}

fn length(call: &mut Call, share: Share, first: Player) -> Value {
    found(
        call.brushing(share)?
            .length_in(call.window, first, call.solver),
    )
}
