//! The differential campaign: every fast solver against a search that assumes no theorem.
//!
//! `cargo test` runs a seeded slice, and `scripts/campaign` as much as you ask for. One stream mixes
//! all games, graphs and positions, and the solvers keep their tables throughout, as in a sweep.

mod contests;
#[path = "../../examples/maker_breaker.rs"]
#[expect(dead_code, reason = "only its rules are used")]
mod maker_breaker;
mod panel;
mod sources;

use contests::CONTESTS;
use panel::Panel;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use sources::Sources;

/// The values of the mixed stream in `cargo test`.
const SLICE: u64 = 40_000;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

#[test]
fn the_fast_solvers_agree_with_searches_that_assume_no_theorem() {
    let seed = setting("CAMPAIGN_SEED", 1);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut sources = Sources::default();
    let mut panel = Panel::new(seed);
    contests::sweep_by_shape(&mut panel);
    let wanted = panel.total() + setting("CAMPAIGN_VALUES", SLICE);
    while panel.total() < wanted {
        let contest = CONTESTS
            .choose_weighted(&mut rng, |contest| contest.weight)
            .unwrap();
        let graph = sources.next(contest.graphs, &mut rng);
        (contest.run)(&graph, &mut panel, &mut rng);
    }
    panel.print();
}
