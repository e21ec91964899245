//! The two couplings of Section 4 of the paper. In each, two games run side by side, and an Oracle
//! adds brushes so that the same vertices are clean in both. All players go by need.

use crate::games::Player;
use crate::games::brushing::{ByNeed, Game, Share};
use crate::games::play::{Position, Strategy};
use crate::graph::Graph;
use crate::limits::{Budget, Limit};
use num_rational::Ratio;

/// A game with one player who goes by need, and the Oracle's account in it.
struct Side<'g> {
    game: Game<'g>,
    player: ByNeed,
    /// The need that the Oracle has met.
    aided: u64,
    /// How many of its firings the other game has followed.
    followed: usize,
}

impl<'g> Side<'g> {
    fn new(game: Game<'g>, player: Player) -> Self {
        Self {
            player: ByNeed::new(&game, player),
            game,
            aided: 0,
            followed: 0,
        }
    }

    fn choose(&mut self) -> Result<usize, Limit> {
        self.player.choose(&self.game, Player::Min)
    }

    fn play(&mut self, v: usize) {
        self.game.play(v);
        self.player.observe(&self.game, Player::Min, v);
    }

    /// The Oracle cleans, in order, what is clean in `other`.
    fn follow(&mut self, other: &mut Self) {
        for &v in
            &other.game.fired()[std::mem::replace(&mut other.followed, other.game.fired().len())..]
        {
            self.aided += self.game.needs()[v];
            self.game.place(v, u64::MAX);
        }
    }

    fn synchronise(&mut self, other: &mut Self) {
        while self.followed < self.game.fired().len() || other.followed < other.game.fired().len() {
            self.follow(other);
            other.follow(self);
        }
    }
}

/// How the coupling of Theorem 17 went.
#[derive(Clone, Copy, Debug)]
pub struct FractionalCoupling {
    /// The greatest `d_A` or `-d_B` at any vertex and time.
    pub discrepancy: Ratio<i64>,
    /// The Oracle's brushes in the fractional game, plus `p` times those in the ordinary game.
    pub oracle: Ratio<u64>,
}

impl FractionalCoupling {
    /// Player `a` plays the fractional game on `graph` by imagining the ordinary one, `1/p` rounds to a round.
    pub fn play(graph: &Graph, share: Share, a: Player, budget: &Budget) -> Result<Self, Limit> {
        let mut ordinary = Side::new(Game::new(graph), a);
        let mut fractional = Side::new(Game::of(share, graph), a.other());
        // In units of `1/b` for `p = a/b`: `d_A`, and `-d_B`.
        let mut ahead = vec![0i64; graph.order()];
        let mut behind = vec![0i64; graph.order()];
        let p = share.edge as i64;
        let one = share.brush as i64;
        let mut worst = 0;
        let mut meter = budget.meter();
        let mut add = |discrepancies: &mut [i64], v: usize, change: i64| {
            discrepancies[v] += change;
            worst = worst.max(discrepancies[v]);
        };
        let greatest = |game: &Game, discrepancies: &[i64]| {
            graph
                .vertices()
                .rev()
                .filter(|&v| game.is_legal(v))
                .max_by_key(|&v| discrepancies[v])
        };
        let rounds_by = |round: u64| (round * share.brush).div_ceil(share.edge);
        let mut round = 0;
        while !fractional.game.is_over() {
            round += 1;
            let v = fractional.choose()?;
            fractional.play(v);
            add(&mut behind, v, one);
            for _ in rounds_by(round - 1)..rounds_by(round) {
                meter.spend(1 + graph.order() / 16)?;
                let Some(v) = greatest(&ordinary.game, &behind) else {
                    break;
                };
                ordinary.play(v);
                add(&mut behind, v, -p);
                if !ordinary.game.is_over() {
                    let v = ordinary.choose()?;
                    ordinary.play(v);
                    add(&mut ahead, v, p);
                }
            }
            if let Some(v) = greatest(&fractional.game, &ahead) {
                fractional.play(v);
                add(&mut ahead, v, -one);
            }
            ordinary.synchronise(&mut fractional);
        }
        let oracle = Ratio::new(fractional.aided + share.edge * ordinary.aided, share.brush);
        Ok(Self {
            discrepancy: Ratio::new(worst, one),
            oracle,
        })
    }
}

/// How the coupling of Theorem 5 went.
#[derive(Clone, Copy, Debug)]
pub struct CompleteCoupling {
    /// The turns played.
    pub length: u64,
    /// The Oracle's brushes in the real game.
    pub oracle: u64,
    /// `D_π` for the order in which the vertices fired.
    pub bound: Ratio<u64>,
}

impl CompleteCoupling {
    /// Min plays on `graph` as she would in the fractional game on `complete`, which has the same order.
    pub fn play(
        graph: &Graph,
        complete: &Graph,
        share: Share,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut real = Side::new(Game::new(graph), Player::Max);
        let mut imagined = Side::new(Game::of(share, complete), Player::Min);
        let mut length = 0u64;
        let mut meter = budget.meter();
        real.synchronise(&mut imagined);
        while !real.game.is_over() {
            meter.tick()?;
            let v = if length.is_multiple_of(2) {
                imagined.choose()?
            } else {
                real.choose()?
            };
            real.play(v);
            imagined.play(v);
            real.synchronise(&mut imagined);
            length += 1;
        }
        let mut is_earlier = vec![false; graph.order()];
        let term = |(i, &v): (usize, &usize)| {
            is_earlier[v] = true;
            deviation(
                graph,
                share,
                v,
                i,
                graph.neighbours(v).filter(|&u| is_earlier[u]).count(),
            )
        };
        let bound = Ratio::new(
            imagined.game.fired().iter().enumerate().map(term).sum(),
            share.brush,
        );
        Ok(Self {
            length,
            oracle: real.aided,
            bound,
        })
    }
}

/// The term of `D_π` for `v`, times the denominator of `p`, if `before` vertices precede it and
/// `earlier` of those are its neighbours.
fn deviation(
    graph: &Graph,
    Share { edge, brush }: Share,
    v: usize,
    before: usize,
    earlier: usize,
) -> u64 {
    let unreceived = (before as u64 * edge).saturating_sub(earlier as u64 * brush);
    2 * unreceived
        + (graph.degree(v) as u64 * brush).saturating_sub((graph.order() as u64 - 1) * edge)
}

/// The greatest `D_π` over all orders of the vertices, by dynamic programming over the set that comes first.
pub fn greatest_deviation(
    graph: &Graph,
    share: Share,
    budget: &Budget,
) -> Result<Ratio<u64>, Limit> {
    if graph.order() > 20 {
        return Err(Limit::TooLarge);
    }
    let open = graph.open_sets::<1>();
    let mut best = vec![0; 1 << graph.order()];
    let mut meter = budget.meter();
    for set in 1..best.len() {
        meter.tick()?;
        let last = |v: usize| {
            let earlier = (open[v].0[0] & set as u64).count_ones() as usize;
            best[set ^ 1 << v] + deviation(graph, share, v, set.count_ones() as usize - 1, earlier)
        };
        best[set] = graph
            .vertices()
            .filter(|v| set >> v & 1 == 1)
            .map(last)
            .max()
            .unwrap_or(0);
    }
    Ok(Ratio::new(best[best.len() - 1], share.brush))
}
