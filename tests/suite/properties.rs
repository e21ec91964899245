//! The fast solvers against the textbook ones, on seeded random positions.

use crate::support::graphs;
use graphgames::games::brushing::{self, Share, brush_number};
use graphgames::games::domination::{self, Variant, domination_number};
use graphgames::games::play::Position;
use graphgames::games::{Method, Player, Solver, Window, kayles};
use graphgames::graph::vertex_cover::{textbook_vertex_cover_number, vertex_cover_number};
use graphgames::graph::{Graph, paths, structure};
use graphgames::limits::{Budget, Limit, Resources};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;
use std::time::Duration;

/// Solvers that must all agree. They are kept from graph to graph, as in a sweep.
fn solvers() -> [Solver; 4] {
    [
        (Method::Fast, 1 << 28, 1),
        (Method::NoSymmetry, 1 << 28, 1),
        (Method::Fast, 1 << 14, 1),
        (Method::Fast, 1 << 20, 3),
    ]
    .map(|(method, memory, threads)| Solver::with(method, memory, threads))
}

/// Calls `check` with a randomly relabelled copy of each graph.
fn for_each(selections: &[&str], mut check: impl FnMut(&Graph, &mut ChaCha8Rng)) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for graph in selections.iter().flat_map(|selection| graphs(selection)) {
        let mut order: Vec<usize> = graph.vertices().collect();
        order.shuffle(&mut rng);
        check(&graph.induced(&order), &mut rng);
    }
}

/// Checks the value, and its clamp to a window near it.
#[track_caller]
fn agree(
    solvers: &mut [Solver],
    graph: &Graph,
    rng: &mut ChaCha8Rng,
    solve: impl Fn(Window, &mut Solver) -> Result<u32, Limit>,
) {
    let value = solve(Window::ALL, &mut Solver::with(Method::Textbook, 1 << 30, 1)).unwrap();
    for (i, solver) in solvers.iter_mut().enumerate() {
        let low = value
            .saturating_add(rng.random_range(0..4))
            .saturating_sub(2);
        for window in [
            Window {
                low,
                high: low + rng.random_range(0..3),
            },
            Window::ALL,
        ] {
            solver.budget.begin(0);
            assert_eq!(
                solve(window, solver),
                Ok(window.clamp(value)),
                "solver {i}, {window:?}, {graph:?}"
            );
        }
    }
}

fn player(rng: &mut ChaCha8Rng) -> Player {
    if rng.random() {
        Player::Min
    } else {
        Player::Max
    }
}

#[test]
fn nimbers_agree() {
    let mut solvers = solvers();
    let selections = [
        "gnp n=0..26:2 p=0.08,0.15,0.3,0.6 samples=4",
        "random-forest n=10..34:4 samples=8",
        "random-tree n=1..34:3 samples=8",
        "random-caterpillar n=30,40 samples=2",
        "random-regular n=12..26:2 d=3,4 samples=2",
        "random-blow-up n=30,70 classes=4..12 samples=2",
        "gnp n=70,140 p=0.7,0.85",
        "gnp n=300 p=0.93",
        "grid rows=2..4 cols=5..7",
        "king rows=2..5 cols=6",
        "knight rows=3..4 cols=6",
        "queen n=4..8",
        "cycle n=30,70",
        "comb n=12 length=1..2",
        "petersen n=7..12 k=1..3",
        "cycle n=5..7 + cycle n=5..7",
    ];
    for_each(&selections, |graph, rng| {
        agree(&mut solvers, graph, rng, |window, solver| {
            kayles::nimber_in(window, graph, solver)
        });
        let count = |method| kayles::count_ksets(graph, &mut Solver::with(method, 1 << 30, 1));
        assert_eq!(count(Method::Fast), count(Method::Textbook), "{graph:?}");
    });
}

#[test]
fn domination_games_agree() {
    let mut solvers = solvers();
    let selections = [
        "gnp n=0..16 p=0.12,0.25,0.5 samples=3",
        "random-forest n=6..18:2 p=0.3 samples=10",
        "random-tree n=5..19 samples=10",
        "random-caterpillar n=12..18:3 samples=4",
        "random-regular n=10..18:2 d=2,3 samples=2",
        "random-blow-up n=16 classes=6..9",
        "gnp n=70,140 p=0.85",
        "grid rows=2..4 cols=4",
        "cycle n=5..9 + path n=3..8",
        "sunlet n=5..8",
    ];
    for_each(&selections, |graph, rng| {
        let other =
            [Variant::Total, Variant::Z, Variant::L, Variant::Connected][rng.random_range(0..4)];
        // A twin's being played matters in the L-game, which is too much for the textbook solver.
        let variants = [Variant::Ordinary, other]
            .into_iter()
            .filter(|&variant| variant != Variant::L || graph.order() < 16);
        for mut game in variants.filter_map(|variant| domination::Game::of(variant, graph)) {
            let chance = [0.0, 0.0, 0.15, 0.4][rng.random_range(0..4)];
            graph
                .vertices()
                .filter(|_| rng.random_bool(chance))
                .for_each(|v| game.dominate(v));
            if let Some(&v) = game.moves().first().filter(|_| rng.random_bool(0.2)) {
                game.play(v);
            }
            let mover = player(rng);
            agree(&mut solvers, graph, rng, |window, solver| {
                game.length_in(window, mover, solver)
            });
        }
    });
}

/// Large sparse graphs are solved as sums. Short cycles are where a pass would help a player.
#[test]
fn domination_games_agree_on_sums_with_cycles() {
    let mut solvers = solvers();
    let selections = [
        "gnp n=36 p=0.06,0.09 samples=25",
        "random-regular n=36 d=2,3 samples=25",
        "cycle n=5,6,9,10 + random-tree n=31 samples=10",
        "petersen n=5 k=2 + cycle n=5..7 + path n=21",
    ];
    for_each(&selections, |graph, rng| {
        // What is left is a few whole components and parts of others, small enough for the textbook solver.
        let (mut game, start) = (domination::Game::new(graph), rng.random_range(0..36));
        let traversal = structure::Traversal::from(graph, (start..36).chain(graph.vertices()));
        traversal.order[rng.random_range(12..19)..]
            .iter()
            .for_each(|&v| game.dominate(v));
        let mover = player(rng);
        agree(&mut solvers, graph, rng, |window, solver| {
            game.length_in(window, mover, solver)
        });
    });
}

#[test]
fn brushing_games_agree() {
    let mut solvers = solvers();
    let selections = [
        "gnp n=0..7 p=0.3,0.6 samples=6",
        "gnp n=8,9 p=0.25 samples=6",
        "random-forest n=6..13 samples=6",
        "random-regular n=8 d=2,3 samples=3",
        "random-blow-up n=6 classes=2..4 samples=4",
        "friendship triangles=2..4",
        "sunlet n=3..5",
        "cycle n=3..5 + star leaves=2..4",
    ];
    for_each(&selections, |graph, rng| {
        let p = [
            (1, 1),
            (1, 1),
            (1, 1),
            (1, 2),
            (2, 3),
            (1, 3),
            (2, 5),
            (4, 3),
        ][rng.random_range(0..8)];
        let mut game = brushing::Game::of(Share::fractional(p.into()).unwrap(), graph);
        let chance = if p == (4, 3) {
            0.6
        } else {
            [0.0, 0.2][rng.random_range(0..2)]
        };
        graph
            .vertices()
            .filter(|_| rng.random_bool(chance))
            .for_each(|v| game.place(v, 1));
        let mover = player(rng);
        agree(&mut solvers, graph, rng, |window, solver| {
            game.length_in(window, mover, solver)
        });
    });
}

/// These searches are long enough for other threads to join and for tables to grow and overflow.
#[test]
fn threads_and_small_tables_agree_on_longer_searches() {
    type Solve = fn(&Graph, &mut Solver) -> Result<u32, Limit>;
    let cases: [(&str, Solve); 5] = [
        ("gnp n=34 p=0.15 samples=2", kayles::nimber),
        ("queen n=10", kayles::nimber),
        ("random-regular n=28 d=3 samples=2", |graph, solver| {
            domination::Game::new(graph).length(Player::Min, solver)
        }),
        ("random-regular n=16 d=3", |graph, solver| {
            brushing::Game::new(graph).length(Player::Max, solver)
        }),
        ("gnp n=20 p=0.3", brush_number),
    ];
    for (selection, solve) in cases {
        for_each(&[selection], |graph, _| {
            let plain = solve(graph, &mut Solver::with(Method::NoSymmetry, 1 << 30, 1));
            for (memory, threads) in [(1 << 30, 4), (1 << 20, 1), (1 << 20, 3)] {
                assert_eq!(
                    solve(graph, &mut Solver::with(Method::Fast, memory, threads)),
                    plain,
                    "{selection}"
                );
            }
        });
    }
}

#[test]
fn plain_numbers_agree() {
    let mut solvers = solvers();
    let small = [
        "gnp n=0..13 p=0.15,0.3,0.6 samples=4",
        "random-forest n=13 samples=5",
        "random-blow-up n=12 classes=3..6",
    ];
    for_each(&small, |graph, rng| {
        agree(&mut solvers, graph, rng, |window, solver| {
            Ok(window.clamp(brush_number(graph, solver)?))
        })
    });
    let large = [
        "gnp n=18..26:4 p=0.1,0.2,0.4 samples=5",
        "random-forest n=24 samples=9",
        "gnp n=70,140 p=0.6",
    ];
    for_each(&[&small[..], &large].concat(), |graph, rng| {
        agree(&mut solvers[..1], graph, rng, |window, solver| {
            Ok(window.clamp(domination_number(graph, solver)?))
        });
    });
    for_each(
        &[&large[..], &["gnp n=66 p=0.03 samples=3", "cycle n=65,66"]].concat(),
        |graph, _| {
            let budget = &solvers[0].budget;
            let parts = structure::split(graph);
            let expected =
                parts
                    .iter()
                    .map(|part| match part.degrees().all(|degree| degree == 2) {
                        true => part.order().div_ceil(2),
                        false => textbook_vertex_cover_number(part, budget).unwrap(),
                    });
            assert_eq!(
                vertex_cover_number(graph, budget),
                Ok(expected.sum()),
                "{graph:?}"
            );
        },
    );
}

#[test]
fn predicates_count_the_known_numbers_of_graphs() {
    let (budget, all) = (Solver::default().budget, graphs("graphs n=7"));
    let count = |test: &dyn Fn(&Graph) -> bool| all.iter().filter(|graph| test(graph)).count();
    // OEIS A057864, A086991, A033995, A006785 and A006787.
    assert_eq!(
        count(&|graph| paths::is_traceable(graph, &budget).unwrap()),
        734
    );
    assert_eq!(
        count(&|graph| structure::is_claw_free(graph, &budget).unwrap()),
        302
    );
    assert_eq!(count(&structure::is_bipartite), 88);
    assert_eq!(
        count(&|graph| structure::girth(graph, &budget)
            .unwrap()
            .is_none_or(|girth| girth >= 4)),
        107
    );
    assert_eq!(
        count(&|graph| structure::girth(graph, &budget)
            .unwrap()
            .is_none_or(|girth| girth >= 5)),
        48
    );
}

#[test]
fn a_limit_is_never_a_value() {
    let hard = &graphs("gnp n=120 p=0.06")[0];
    let limited = |method, memory, timeout| {
        Solver::new(
            method,
            Budget::new(Arc::new(Resources::new(memory, 2)), timeout),
        )
    };
    let brief = Some(Duration::from_millis(50));
    assert_eq!(
        kayles::nimber(hard, &mut limited(Method::Fast, 1 << 26, brief)),
        Err(Limit::Timeout)
    );
    assert_eq!(
        domination::Game::new(hard).length(Player::Min, &mut limited(Method::Fast, 1 << 26, brief)),
        Err(Limit::Timeout)
    );
    assert_eq!(
        brushing::Game::new(hard).length(Player::Min, &mut limited(Method::Fast, 1 << 26, brief)),
        Err(Limit::Timeout)
    );
    assert_eq!(
        kayles::nimber(hard, &mut limited(Method::Textbook, 1 << 20, None)),
        Err(Limit::Memory)
    );
    assert_eq!(
        kayles::nimber(&graphs("cycle n=5000")[0], &mut Solver::default()),
        Err(Limit::TooLarge)
    );
}
