//! The positions that the fast searches take on a few graphs.
//!
//! Any change to a search shows here, so none is made by accident. If it was meant, run
//! `scripts/campaign` and `scripts/benchmark`, and then copy the new counts in.

use graphgames::families::graph;
use graphgames::games::domination::{self, Variant};
use graphgames::games::{Isolation, Player, Solver, brushing, kayles};
use graphgames::graph::Graph;
use graphgames::limits::Limit;
use graphgames::search::{self, Method};

const SIGNATURE: &str = "\
nimber of queen n=11: 4480
nimber of grid rows=3 cols=24: 18816
nimber of line(grid rows=4 cols=7): 12160
nimber of torus rows=5 cols=9: 3072
nimber of random-tree n=60: 6400
nimber of path n=300: 3712
gamma_g of random-regular n=28 d=4: 13824
gamma_g of grid rows=2 cols=24: 34688
gamma_g of grid rows=6 cols=6: 125440
gamma_g of random-tree n=70: 11392
gamma_tg of random-tree n=70: 2944
gamma_zg of petersen n=12 k=2: 1408
gamma_lg of cycle n=20: 2560
gamma_cg of grid rows=4 cols=7: 1280
iota_g of random-tree n=70: 13440
b_g of grid rows=3 cols=6: 114688
b_g of random-tree n=28: 3968
b_g of complete n=11: 2816
b of gnp n=22 p=0.3: 23168
";

fn solve(invariant: &str, graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    let variant = match invariant {
        "nimber" => return kayles::nimber(graph, solver),
        "b" => return brushing::brush_number(graph, solver),
        "b_g" => return brushing::Game::new(graph).length(Player::Min, solver),
        "iota_g" => return search::value(&Isolation::<4>::new(graph)?, Player::Min, solver),
        "gamma_g" => Variant::Ordinary,
        "gamma_tg" => Variant::Total,
        "gamma_zg" => Variant::Z,
        "gamma_lg" => Variant::L,
        _ => Variant::Connected,
    };
    let game = domination::Game::of(variant, graph).unwrap();
    game.length(Player::Min, solver)
}

#[test]
fn the_searches_take_the_positions_that_they_did() {
    let mut signature = String::new();
    for line in SIGNATURE.lines() {
        let (case, _) = line.split_once(": ").unwrap();
        let (invariant, family) = case.split_once(" of ").unwrap();
        let mut solver = Solver::with(Method::Fast, 256 << 20, 1);
        solve(invariant, &graph(family).unwrap(), &mut solver).unwrap();
        signature += &format!("{case}: {}\n", solver.budget.positions());
    }
    assert!(signature == SIGNATURE, "the signature is now:\n{signature}");
}
