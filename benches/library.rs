//! Timings through the library, on one thread: `cargo bench`.

use divan::Bencher;
use graphgames::families::graph;
use graphgames::games::brushing::{self, Trajectory};
use graphgames::games::{Player, Solver, domination, kayles};
use graphgames::papers::bujtas::{Greedy, Ledger};

fn main() {
    divan::main();
}

#[divan::bench(args = [10_000, 100_000, 1_000_000], sample_count = 3)]
fn bujtas_against_greedy_on_a_random_forest(bencher: Bencher, order: usize) {
    let (forest, budget) = (
        graph(&format!("random-forest n={order}")).unwrap(),
        Solver::default().budget,
    );
    let game = domination::Game::new(&forest);
    bencher.bench(|| {
        Ledger::of_play(
            &game,
            Player::Min,
            &mut Greedy::new(&game).unwrap(),
            &budget,
        )
    });
}

#[divan::bench(args = [10_000, 1_000_000], sample_count = 3)]
fn greedy_against_balanced_on_a_complete_graph(order: usize) -> u64 {
    Trajectory::of_complete(order, Player::Min).length()
}

#[divan::bench(args = [1000, 10_000], sample_count = 3)]
fn generating_and_playing_out_gnp_one_half(order: usize) -> u64 {
    let (graph, budget) = (
        graph(&format!("gnp n={order} p=1/2")).unwrap(),
        Solver::default().budget,
    );
    Trajectory::of(&brushing::Game::new(&graph), Player::Min, &budget, |_| {})
        .unwrap()
        .length()
}

#[divan::bench(args = [500, 5000], sample_count = 3)]
fn nimber_with_twenty_twin_classes(bencher: Bencher, order: usize) {
    let blown_up = graph(&format!("random-blow-up n={order} classes=20")).unwrap();
    bencher.bench(|| kayles::nimber(&blown_up, &mut Solver::default()));
}

#[divan::bench(args = ["petersen n=5 k=2", "grid rows=4 cols=5"])]
fn all_three_games_with_a_fresh_solver(bencher: Bencher, selection: &str) {
    let graph = graph(selection).unwrap();
    bencher.bench(|| {
        let solver = &mut Solver::default();
        let dominating = domination::Game::new(&graph).length(Player::Min, solver);
        [
            kayles::nimber(&graph, solver),
            dominating,
            brushing::Game::new(&graph).length(Player::Min, solver),
        ]
    });
}
