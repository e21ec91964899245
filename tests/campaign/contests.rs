//! For each game: its graphs, and the positions and values that are compared on one of them.

use crate::maker_breaker::MakerBreaker;
use crate::panel::Panel;
use crate::sources::{Menu, relabelled};
use graphgames::families::Selection;
use graphgames::games::domination::Variant;
use graphgames::games::play::Position;
use graphgames::games::{Independence, Isolation, Misere, brushing, domination, kayles};
use graphgames::graph::{Graph, graph6};
use graphgames::search::{self, INFINITE, Method, Player, Question, Rules, Solver};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

pub struct Contest {
    pub weight: u32,
    pub graphs: Menu,
    pub run: fn(&Graph, &mut Panel, &mut ChaCha8Rng),
}

pub const CONTESTS: &[Contest] = &[
    Contest {
        weight: 20,
        graphs: KAYLES_GRAPHS,
        run: node_kayles,
    },
    Contest {
        weight: 10,
        graphs: DOMINATION_GRAPHS,
        run: domination_games,
    },
    Contest {
        weight: 1,
        graphs: DOMINATION_GRAPHS,
        run: padded_domination_games,
    },
    Contest {
        weight: 10,
        graphs: BRUSHING_GRAPHS,
        run: brushing_games,
    },
    Contest {
        weight: 4,
        graphs: DOMINATION_GRAPHS,
        run: sibling_games,
    },
];

const KAYLES_GRAPHS: Menu = &[
    (200, "graphs n=1..8"),
    (200, "connected n=9,10 max_degree=3"),
    (200, "trees n=8..16"),
    (200, "gnp n=9..18 p=0.12,0.2,0.35,0.6 samples=20"),
    (50, "random-forest n=12..20 samples=20"),
    (50, "random-blow-up n=12..20 classes=4..10 samples=4"),
    (50, "connected n=5,6 + connected n=4..6"),
    (20, "random-regular n=12..20:2 d=3,4 samples=10"),
    (20, "path n=2 x connected n=5..7"),
    (4, "gnp n=20..28:2 p=0.1,0.2,0.3,0.5 samples=4"),
    (2, "king rows=2..5 cols=6"),
    (2, "queen n=4..7"),
    (2, "grid rows=2..4 cols=5..7"),
    (2, "petersen n=7..14 k=1..3"),
    (2, "gnp n=70,140 p=0.75,0.85 samples=4"),
    (1, "gnp n=300 p=0.95"),
];

const DOMINATION_GRAPHS: Menu = &[
    (200, "graphs n=1..7"),
    (300, "connected n=8 max_edges=12"),
    (200, "connected n=9,10 max_degree=3"),
    (100, "trees n=7..12"),
    (50, "connected n=4,5 + connected n=3..6"),
    (50, "gnp n=9..12 p=0.15,0.25,0.5 samples=20"),
    (20, "random-forest n=10..14 samples=20"),
    (5, "random-regular n=12..16:2 d=2,3 samples=10"),
    (2, "random-tree n=14..17 samples=20"),
    (2, "gnp n=14..18 p=0.2,0.3 samples=10"),
    (1, "gnp n=70 p=0.9 samples=4"),
];

const BRUSHING_GRAPHS: Menu = &[
    (100, "graphs n=1..5"),
    (100, "connected n=6,7 max_edges=8"),
    (50, "trees n=5..10"),
    (50, "connected n=8,9 max_degree=3"),
    (30, "connected n=3,4 + connected n=2..4"),
    (10, "connected n=6"),
    (5, "connected n=10 max_degree=3"),
    (2, "random-tree n=12..15 samples=20"),
];

/// The starts of a game, each with the ending of its invariant's name.
const DOMINATOR_STALLER: [(Player, &str); 2] = [(Player::Min, ""), (Player::Max, "_staller")];
const MIN_MAX: [(Player, &str); 2] = [(Player::Min, ""), (Player::Max, "_max")];

/// The graph's name in a failure's message, which is only written if there is one.
struct Named<'a>(&'a Graph);

impl std::fmt::Debug for Named<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&graph6::to_graph6(self.0))
    }
}

fn node_kayles(graph: &Graph, panel: &mut Panel, rng: &mut ChaCha8Rng) {
    panel.compare("nimber", &Named(graph), Method::Plain, |window, solver| {
        kayles::nimber_in(window, graph, solver)
    });
    if graph.order() <= 20 && rng.random_ratio(1, 8) {
        panel.compare(
            "ksets",
            &Named(graph),
            Method::Textbook,
            |window, solver| Ok(window.clamp(kayles::count_ksets(graph, solver)? as u32)),
        );
    }
}

/// Makes a few random moves, or in half of the cases none.
fn advance(position: &mut impl Position, rng: &mut ChaCha8Rng) {
    for _ in 0..*[0, 0, 0, 1, 1, 2].choose(rng).unwrap() {
        if let Some(&v) = position.moves().choose(rng) {
            position.play(v);
        }
    }
}

/// The position's own moves must explain its length. They are written apart from the searches' rules.
fn check_moves(position: &impl Position, mover: Player, length: u32, rng: &mut ChaCha8Rng) {
    if position.order() > 8 || !rng.random_ratio(1, 50) {
        return;
    }
    let mut solver = Solver::with(Method::Plain, 1 << 28, 1);
    let options = position.move_values(mover, &mut solver).unwrap();
    match mover.best(options.iter().map(|&(_, rest)| rest.saturating_add(1))) {
        Some(best) => assert_eq!(best, length),
        None => assert!(position.is_over() && [0, INFINITE].contains(&length)),
    }
}

const VARIANTS: [(Variant, &str); 5] = [
    (Variant::Ordinary, "gamma_g"),
    (Variant::Total, "gamma_tg"),
    (Variant::Z, "gamma_zg"),
    (Variant::L, "gamma_lg"),
    (Variant::Connected, "gamma_cg"),
];

fn domination_games(graph: &Graph, panel: &mut Panel, rng: &mut ChaCha8Rng) {
    let chance = *[0.0, 0.0, 0.1, 0.3].choose(rng).unwrap();
    let dominated: Vec<_> = graph
        .vertices()
        .filter(|_| rng.random_bool(chance))
        .collect();
    compare_domination(graph, &dominated, panel, rng);
}

/// Two unlike positions with one fingerprint seldom differ in value, and must meet in one table. So
/// this puts a whole class through one solver that fingerprints everything.
pub fn sweep_by_shape(panel: &mut Panel) {
    let class: Selection = "connected n=7..9 max_edges=14".parse().unwrap();
    panel.is_sweeping = true;
    for graph in class.graphs(0).map(Result::unwrap) {
        let mut game = domination::Game::new(&graph);
        for _ in 0..2 {
            for (mover, ending) in DOMINATOR_STALLER {
                let name = format!("gamma_g{ending}");
                panel.compare(&name, &game, Method::Plain, |window, solver| {
                    game.length_in(window, mover, solver)
                });
            }
            game.dominate(0);
        }
    }
    panel.is_sweeping = false;
}

/// Beside a star or a path that is nearly all dominated, a small graph takes the paths of a large
/// sparse one, and its vertices are spread over several words.
fn padded_domination_games(graph: &Graph, panel: &mut Panel, rng: &mut ChaCha8Rng) {
    let paddings = [
        "star leaves=27",
        "star leaves=35",
        "path n=40",
        "cycle n=70",
        "path n=140",
    ];
    let padding = graphgames::families::graph(paddings.choose(rng).unwrap()).unwrap();
    let (padded, old) = relabelled(&graph.union(&padding).unwrap(), rng);
    let undominated = graph.order() + rng.random_range(0..3);
    let dominated: Vec<_> = padded
        .vertices()
        .filter(|&v| old[v] >= undominated)
        .collect();
    compare_domination(&padded, &dominated, panel, rng);
}

fn compare_domination(graph: &Graph, dominated: &[usize], panel: &mut Panel, rng: &mut ChaCha8Rng) {
    for (variant, name) in VARIANTS {
        let Some(mut game) = domination::Game::of(variant, graph) else {
            continue;
        };
        dominated.iter().for_each(|&v| game.dominate(v));
        advance(&mut game, rng);
        for (mover, ending) in DOMINATOR_STALLER {
            let name = format!("{name}{ending}");
            let length = panel.compare(&name, &game, Method::Plain, |window, solver| {
                game.length_in(window, mover, solver)
            });
            check_moves(&game, mover, length, rng);
        }
        if variant == Variant::Ordinary {
            panel.compare("gamma", &game, Method::Textbook, |window, solver| {
                Ok(window.clamp(game.domination_number(solver)?))
            });
        }
    }
}

fn brushing_games(graph: &Graph, panel: &mut Panel, rng: &mut ChaCha8Rng) {
    // The needs of the last take several words.
    let fractions = [
        (1, 2),
        (2, 3),
        (1, 3),
        (2, 5),
        (4, 3),
        (1_000_001, 2_000_000),
    ];
    let p = match rng.random_ratio(1, 3) {
        true => *fractions.choose(rng).unwrap(),
        false => (1, 1),
    };
    let mut game = brushing::Game::of(brushing::Share::fractional(p.into()).unwrap(), graph);
    let chance = if p.0 > p.1 {
        0.7
    } else {
        *[0.0, 0.15, 0.3].choose(rng).unwrap()
    };
    for v in graph.vertices().filter(|_| rng.random_bool(chance)) {
        game.place(v, 1);
    }
    for (mover, ending) in MIN_MAX {
        let name = format!("{}{ending}", if p == (1, 1) { "b_g" } else { "b_gp" });
        let length = panel.compare(&name, &game, Method::Plain, |window, solver| {
            game.length_in(window, mover, solver)
        });
        check_moves(&game, mover, length, rng);
    }
    if p == (1, 1) && graph.order() <= 10 {
        panel.compare("b", &game, Method::Textbook, |window, solver| {
            Ok(window.clamp(game.brush_number(solver)?))
        });
    }
}

/// A game without theorems has the pruned search as its fast solver, so the textbook one is its
/// oracle. That also checks the search which is the oracle of the others.
fn sibling_games(graph: &Graph, panel: &mut Panel, rng: &mut ChaCha8Rng) {
    let mut contest = Siblings { graph, panel, rng };
    let isolation = Isolation::<4>::new(graph).unwrap();
    contest.compare("iota_g", &isolation, &DOMINATOR_STALLER, Method::Plain);
    let independence = Independence::new(graph).unwrap();
    contest.compare("i_g", &independence, &MIN_MAX, Method::Textbook);
    let misere = Misere::new(graph).unwrap();
    contest.compare("misere_wins", &misere, &MIN_MAX[..1], Method::Textbook);
    if graph.order() <= 9 {
        let maker_breaker = MakerBreaker::new(graph).unwrap();
        contest.compare(
            "dominator_wins",
            &maker_breaker,
            &DOMINATOR_STALLER,
            Method::Textbook,
        );
    }
}

struct Siblings<'a> {
    graph: &'a Graph,
    panel: &'a mut Panel,
    rng: &'a mut ChaCha8Rng,
}

impl Siblings<'_> {
    fn compare(
        &mut self,
        name: &str,
        rules: &impl Rules,
        starts: &[(Player, &str)],
        oracle: Method,
    ) {
        for &(mover, ending) in starts {
            let mut position = rules.start();
            if self.rng.random()
                && let Some(chosen) = rules.moves(position, mover.other()).choose(self.rng)
            {
                position = rules.play(position, mover.other(), chosen);
            }
            let place = (Named(self.graph), position);
            self.panel.compare(
                &format!("{name}{ending}"),
                &place,
                oracle,
                |window, solver| {
                    search::answer(
                        rules,
                        Question {
                            position,
                            mover,
                            window,
                        },
                        solver,
                    )
                },
            );
        }
    }
}
