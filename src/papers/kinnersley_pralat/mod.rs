//! Kinnersley and Prałat, "Game brush number".

mod board;
mod coupling;
mod lemmas;

use crate::games::brushing::entry::{POSITION_IGNORED, length};
use crate::games::brushing::{Game, Share, Trajectory};
use crate::number::{Number, Value};
use crate::registry::{Audit, Call, Gap, Invariant, Registry};
use crate::search::Player::{self, Max, Min};
use board::Board;
use coupling::{CompleteCoupling, FractionalCoupling, greatest_deviation};
use lemmas::{audit_cleaning, audit_critical_triangle, audit_extra_brush};
use num_rational::Ratio;

const TOPIC: &str = "Brushing";
const IF_MAX_STARTS: &str = "the same when Max starts";

pub(super) fn register(registry: &mut Registry) {
    let about = "b_g with one brush on each vertex of degree 2 beforehand";
    let primed_lengths = [
        length("b_g_primed", about, Min, primed),
        length("b_g_primed_max", IF_MAX_STARTS, Max, primed),
    ];
    registry.add_paper_invariants(TOPIC, primed_lengths);
    registry.add_paper_invariants(TOPIC, simulations());
    registry.add_paper_invariants(TOPIC, board_games());
    registry.add_paper_invariants(TOPIC, couplings());
    for audit in audits() {
        registry.add_audit(audit);
    }
}

fn primed<'g>(call: &Call<'g>) -> Result<Game<'g>, Gap> {
    let mut game = Game::ordinary(call)?;
    let graph = game.graph();
    for v in graph.vertices().filter(|&v| graph.degree(v) == 2) {
        game.place(v, 1);
    }
    Ok(game)
}

fn simulations() -> [Invariant; 8] {
    let simulated = |name, about, first| {
        Invariant::simulation(name, about, move |call| {
            Ok(trajectory(call, first)?.length())
        })
    };
    let against = |name, about, fixed| {
        Invariant::simulation(name, about, move |call| {
            Ok(Game::ordinary(call)?.length_against(fixed, Min, call.solver)?)
        })
    };
    [
        simulated(
            "b_sim",
            "length when Min plays a least need and Max a greatest, ties to the lowest vertex",
            Min,
        ),
        simulated("b_sim_max", IF_MAX_STARTS, Max),
        Invariant::simulation(
            "b_sim_fractional",
            "b_sim in the fractional game",
            fractional_length,
        )
        .taking(&["p"]),
        Invariant::simulation(
            "b_sim_turns",
            "turns of the play of b_sim until k vertices are clean",
            turns_until,
        )
        .taking(&["k"]),
        Invariant::simulation(
            "b_sim_cleaned",
            "vertices clean before the last move of that play",
            |call| Ok(trajectory(call, Min)?.cleaned_before_the_end()),
        ),
        Invariant::simulation(
            "b_sim_given",
            "brushes played on the i-th fullest vertex in that play",
            given,
        )
        .taking(&["i"]),
        against(
            "b_vs_greedy",
            "length when Min plays as in b_sim and Max replies best",
            Min,
        ),
        against(
            "b_vs_balanced",
            "length when Max plays as in b_sim and Min replies best",
            Max,
        ),
    ]
}

/// A complete graph is played a phase at a time and never built, if the method may assume theorems.
fn trajectory(call: &Call, first: Player) -> Result<Trajectory, Gap> {
    let (order, size) = call.order_and_size()?;
    let is_complete = 2 * size == order * order.saturating_sub(1);
    if is_complete && call.starts.is_empty() && call.solver.method.assumes_theorems() {
        return Ok(Trajectory::of_complete(order as usize, first));
    }
    let game = Game::ordinary(call)?;
    Ok(Trajectory::of(&game, first, &call.solver.budget, |_| {})?)
}

fn fractional_length(call: &mut Call) -> Result<u64, Gap> {
    if share(call)? == Share::ORDINARY {
        return Ok(trajectory(call, Min)?.length());
    }
    let game = Game::fractional(call)?;
    Ok(Trajectory::of(&game, Min, &call.solver.budget, |_| {})?.length())
}

fn turns_until(call: &mut Call) -> Result<u64, Gap> {
    let turns = trajectory(call, Min)?.turns;
    match call.whole(0)? {
        0 => Ok(0),
        clean => turns.get(clean - 1).copied().ok_or(Gap::Undefined),
    }
}

fn given(call: &mut Call) -> Result<u64, Gap> {
    let game = Game::ordinary(call)?;
    let mut brushes = vec![0; game.graph().order()];
    Trajectory::of(&game, Min, &call.solver.budget, |v| brushes[v] += 1)?;
    brushes.sort_unstable();
    let fuller = call.whole(0)?.checked_sub(1).ok_or(Gap::Undefined)?;
    brushes.into_iter().nth_back(fuller).ok_or(Gap::Undefined)
}

fn board_games() -> [Invariant; 4] {
    let length = |name, about, fixed: &'static [Player]| {
        Invariant::number(name, about, move |call| {
            let board = Board {
                width: call.whole(0)?,
                height: call.whole(1)?,
                opening: call.whole(2)?,
            };
            Ok(board.length(fixed, call.solver.whole_budget())?)
        })
        .taking(&["w", "h", "t"])
    };
    [
        length("bg", "length of the board game BG(w, h, t)", &[]),
        length("bg_vs_greedy", "the same when Min is greedy", &[Min]),
        length("bg_vs_balanced", "the same when Max is balanced", &[Max]),
        length("bg_sim", "the same when both are", &[Min, Max]),
    ]
}

fn couplings() -> impl Iterator<Item = Invariant> {
    let plays = [
        Invariant::simulation(
            "fractional_discrepancy",
            "greatest d_A or -d_B in the coupling of Theorem 17, A being either player",
            |call| fractional(call, |coupling| coupling.discrepancy),
        ),
        Invariant::simulation(
            "fractional_oracle",
            "most brushes of its Oracle, those in the ordinary game weighing p",
            |call| fraction(fractional(call, |coupling| coupling.oracle)?),
        ),
        Invariant::simulation(
            "coupled_length",
            "length of the coupling of Theorem 5 with the fractional game on K_n",
            |call| Ok(coupled(call)?.length),
        ),
        Invariant::simulation(
            "coupled_oracle",
            "brushes that its Oracle adds to the real game",
            |call| Ok(coupled(call)?.oracle),
        ),
        Invariant::simulation("coupled_d_pi", "D_pi for its order of cleaning", |call| {
            fraction(coupled(call)?.bound)
        }),
    ];
    let about = "the greatest D_pi over all orders of at most 20 vertices";
    let greatest = Invariant::number("max_d_pi", about, |call| {
        fraction(greatest_deviation(
            call.graph()?,
            share(call)?,
            &call.solver.budget,
        )?)
    });
    let plays = plays
        .into_iter()
        .map(|play| play.revised(&[POSITION_IGNORED]));
    plays
        .chain([greatest])
        .map(|invariant| invariant.taking(&["p"]))
}

fn share(call: &Call) -> Result<Share, Gap> {
    Share::of_argument(&call.args[0])
}

/// The couplings are defined only from a graph without brushes.
fn share_of_coupling(call: &Call) -> Result<Share, Gap> {
    match call.opening()?.brushes().next() {
        Some(_) => Err(Gap::Undefined),
        None => share(call),
    }
}

fn fraction(ratio: Ratio<u64>) -> Value {
    Number::from(*ratio.numer()).over(&(*ratio.denom()).into())
}

/// The greater `figure` of the two couplings, in which either player imagines the ordinary game.
fn fractional<T: Ord>(call: &Call, figure: fn(FractionalCoupling) -> T) -> Result<T, Gap> {
    let graph = call.graph()?;
    let share = share_of_coupling(call)?;
    if share.p() > 1.into() {
        return Err(Gap::Undefined);
    }
    let play = |player| FractionalCoupling::play(graph, share, player, &call.solver.budget);
    Ok(figure(play(Min)?).max(figure(play(Max)?)))
}

fn coupled(call: &Call) -> Result<CompleteCoupling, Gap> {
    let graph = call.graph()?;
    let complete = call.complete()?;
    let share = share_of_coupling(call)?;
    Ok(CompleteCoupling::play(
        graph,
        &complete,
        share,
        &call.solver.budget,
    )?)
}

fn audits() -> [Audit; 3] {
    let cleaning = Audit::new(|call| Ok(audit_cleaning(call.graph()?, &call.solver.budget)?))
        .checking(
            "brush_firing_order",
            "what a configuration cleans does not depend on the order of firing",
        )
        .checking("brush_monotone", "one more brush cleans no less")
        .checking(
            "brush_lemma_11",
            "the first brush on a vertex of degree 2 never decides whether all is cleaned",
        );
    let extra_brush = Audit::new(|call| {
        Ok(audit_extra_brush(
            call.graph()?,
            share(call)?,
            call.solver.whole_budget(),
        )?)
    })
    .taking(&["p"])
    .checking(
        "brush_lemma_9",
        "one more brush shortens the game by 0, 1 or 2 turns",
    );
    let triangle =
        Audit::new(|call| Ok(audit_critical_triangle(call.graph()?, &call.solver.budget)?))
            .checking(
                "critical_triangle",
                "K_n is clean just if its i-th fullest vertex was given n - 2i + 1 brushes",
            );
    [cleaning, extra_brush, triangle]
}
