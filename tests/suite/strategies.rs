//! The papers' strategies, and that the checks on them can fail.

use crate::support::{Desk, column, graphs};
use graphgames::games::brushing::{self, Trajectory};
use graphgames::games::domination::Game;
use graphgames::games::play::{Optimal, Position, Random, play_out};
use graphgames::games::{Method, Player, Solver, kayles};
use graphgames::graph::Graph;
use graphgames::papers::bujtas::{self, Adversary, Bujtas, Greedy, Ledger, Residual, Rule};
use graphgames::papers::kobayashi;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

#[test]
fn the_quick_strategy_plays_permitted_moves_and_predicts_its_gains() {
    let budget = Solver::default().budget;
    for (forest, seed) in graphs("random-forest n=20,200 samples=20")
        .iter()
        .chain(&graphs("spider legs=9 length=2,3"))
        .zip(0..)
    {
        let (game, first) = (
            Game::new(forest),
            if seed % 2 == 0 {
                Player::Min
            } else {
                Player::Max
            },
        );
        let ledger = match seed % 3 {
            0 => Ledger::of_play(&game, first, &mut Greedy::new(&game).unwrap(), &budget),
            _ => Ledger::of_play(
                &game,
                first,
                &mut Random::new(ChaCha8Rng::seed_from_u64(seed), false),
                &budget,
            ),
        };
        let (mut residual, mut phase) = (Residual::of(&game).unwrap(), 0);
        for turn in ledger.unwrap().unwrap().turns {
            let gains: Vec<usize> = forest
                .vertices()
                .filter_map(|v| Some(residual.gain(v)?.0))
                .collect();
            if turn.player == Player::Min {
                let (next_phase, moves) = bujtas::permitted(&residual, phase);
                assert!(turn.phase == next_phase && moves.contains(&turn.vertex));
                phase = next_phase;
            } else if seed % 3 == 0 {
                assert_eq!(Some(&turn.gain), gains.iter().min());
            }
            let (predicted, reds) = (residual.gain(turn.vertex), residual.reds());
            residual.play(turn.vertex, |_| {});
            assert_eq!(predicted, Some((turn.gain, residual.reds() - reds)));
            assert_eq!(
                residual.points(),
                forest
                    .vertices()
                    .map(|v| residual.colour(v) as usize)
                    .sum::<usize>()
            );
        }
        assert_eq!(residual.points(), 0);
    }
}

#[test]
fn gains_are_right_from_any_starting_position() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for forest in graphs("random-forest n=12,40 samples=100") {
        let mut game = Game::new(&forest);
        for v in forest.vertices().filter(|_| rng.random_bool(0.4)) {
            game.dominate(v);
        }
        let before = Residual::of(&game).unwrap();
        for v in forest.vertices() {
            let by_the_rules = game.is_legal(v).then(|| {
                let mut next = game.clone();
                next.play(v);
                let after = Residual::of(&next).unwrap();
                (
                    before.points() - after.points(),
                    after.reds() - before.reds(),
                )
            });
            assert_eq!(before.gain(v), by_the_rules, "{forest:?} at {v}");
        }
    }
}

#[test]
fn the_adversary_does_at_least_as_well_as_optimal_play() {
    let mut solver = Solver::default();
    let budget = Solver::default().budget;
    for tree in graphs("trees n=8..9") {
        let (game, start) = (Game::new(&tree), Residual::of(&Game::new(&tree)).unwrap());
        let mut staller = Adversary::new(start.clone(), &budget).unwrap();
        let length = play_out(
            &mut game.clone(),
            Player::Min,
            &mut Bujtas::new(&game).unwrap(),
            &mut staller,
            |_, _, _| Ok(()),
        )
        .unwrap() as u32;
        assert!(length <= bujtas::worst_length(&start, Player::Min, &budget).unwrap());
        let optimum = game.length(Player::Min, &mut solver).unwrap();
        let optimal = play_out(
            &mut game.clone(),
            Player::Min,
            &mut Optimal(&mut solver),
            &mut Optimal(&mut Solver::default()),
            |_, _, _| Ok(()),
        );
        assert!(optimal == Ok(optimum.into()) && length >= optimum);
    }
}

fn violated(rule: Rule) -> BTreeSet<&'static str> {
    let budget = Solver::default().budget;
    let audit = |forest: &Graph| {
        bujtas::audit_every_play(&Residual::of(&Game::new(forest)).unwrap(), rule, &budget).unwrap()
    };
    graphs("forests n=2..10")
        .iter()
        .flat_map(|forest| audit(forest).violated().collect::<Vec<_>>())
        .collect()
}

#[test]
fn broken_strategies_break_the_lemmas() {
    assert_eq!(violated(bujtas::permitted), ["bujtas_lemma_4"].into());
    let without_rules_three: Rule = |residual, phase| match bujtas::permitted(residual, phase) {
        (3, _) => (
            3,
            residual
                .forest()
                .vertices()
                .filter(|&v| residual.gain(v).is_some_and(|(gain, _)| gain >= 6))
                .collect(),
        ),
        other => other,
    };
    assert!(
        violated(without_rules_three).is_superset(&["bujtas_lemma_10", "bujtas_lemma_12"].into())
    );
    let skipping_to_phase_three: Rule = |residual, phase| bujtas::permitted(residual, phase.max(3));
    assert!(
        violated(skipping_to_phase_three)
            .is_superset(&["bujtas_lemma_5", "bujtas_lemma_8", "bujtas_lemma_9"].into())
    );
    let careless: Rule = |residual, phase| bujtas::permitted(residual, phase.max(4));
    assert!(
        violated(careless)
            .is_superset(&["bujtas_lemma_13", "bujtas_turns", "bujtas_turns_staller"].into())
    );
}

#[test]
fn a_broken_kernel_or_bound_is_refuted() {
    let mut solver = Solver::with(Method::Textbook, 1 << 28, 1);
    let mut changes = |reduce: &dyn Fn(&Graph) -> Graph| {
        graphs("graphs n=1..6")
            .iter()
            .filter(|graph| {
                kayles::nimber(graph, &mut solver) != kayles::nimber(&reduce(graph), &mut solver)
            })
            .count()
    };
    assert_eq!(changes(&kayles::kernel), 0);
    assert!(changes(&|graph| kayles::reduce_twins(graph, |_| 1)) > 0);
    for claim in [
        "ksets < 3^tau + n - tau - 2^tau",
        "b_g <= 2b - 2",
        "gamma_g <= 2 gamma - 2",
        "kernel(n) <= nd",
    ] {
        Desk::new()
            .run(&format!("check '{claim}' --graphs 'connected n=2..5'"))
            .exits(1);
    }
}

#[test]
fn triples_partition_the_vertices() {
    let (path, budget) = (&graphs("path n=4")[0], Solver::default().budget);
    let triples = kobayashi::triples(path, &budget).unwrap();
    assert_eq!(triples.len(), 5);
    assert!(triples.contains(&kobayashi::Triple {
        kset: vec![2, 3],
        separator: vec![1],
        played: vec![0]
    }));
}

#[test]
fn the_game_by_phases_is_the_game_turn_by_turn() {
    let budget = Solver::default().budget;
    for (order, first) in (0..80)
        .chain([257])
        .flat_map(|order| [(order, Player::Min), (order, Player::Max)])
    {
        let complete = Graph::complete(order).unwrap();
        assert_eq!(
            Trajectory::of(&brushing::Game::new(&complete), first, &budget, |_| {}),
            Ok(Trajectory::of_complete(order, first))
        );
    }
    assert_eq!(
        [100, 1000].map(|order| Trajectory::of_complete(order, Player::Min).length()),
        [3667, 367_763]
    );
}

#[test]
fn simulated_players_go_by_need() {
    let budget = Solver::default().budget;
    for graph in graphs("gnp n=30 p=0.1,0.5 samples=5") {
        let (start, mut mover) = (brushing::Game::new(&graph), Player::Min);
        let mut game = start.clone();
        Trajectory::of(&start, mover, &budget, |v| {
            let wanted = mover.best(game.needs().iter().filter(|&&need| need > 0));
            assert_eq!(
                Some(v),
                game.needs().iter().position(|need| Some(need) == wanted)
            );
            game.place(v, 1);
            mover = mover.other();
        })
        .unwrap();
    }
}

#[test]
fn known_values_of_special_games() {
    let solve = |invariant: &str, graphs: &str| {
        column(
            &Desk::new()
                .run(&format!("solve '{invariant}' --graphs '{graphs}'"))
                .exits(0),
            invariant,
        )
        .join(" ")
    };
    assert_eq!(solve("b_gp(1/2)", "complete n=2..7"), "1 1 3 3 7 7");
    assert_eq!(solve("b_gp(2/3)", "complete n=2..7"), "1 3 3 7 9 13");
    assert_eq!(
        solve("b_g", "complete n=2..11"),
        "1 3 5 9 13 17 23 29 36 43"
    );
    assert_eq!(
        column(
            &Desk::new().pipe("E@dW", "solve gamma_lg").exits(0),
            "gamma_lg"
        ),
        ["5"]
    );
    let critical = Desk::new()
        .run("solve n --where gamma_g_critical --graphs 'trees n=2..13'")
        .exits(0);
    assert_eq!(column(&critical, "n"), ["13", "13"]);
}
