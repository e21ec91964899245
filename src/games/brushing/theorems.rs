//! The theorems of the brushing game. `docs/solvers.md` has the proofs.

use super::rules::{Brushing, Layout, Needs};
use super::{Game, Share, proof};
use crate::certificate::{bounds, certify};
use crate::graph::modules::twin_classes;
use crate::graph::structure::is_forest;
use crate::graph::{Set, by_width};
use crate::limits::Limit;
use crate::search::{
    self, Bounds, Fingerprint, INFINITE, Player, Question, Rules, Shaper, Solver, Sums, Theorems,
    Window,
};

pub(super) fn length(
    game: &Game,
    mover: Player,
    window: Window,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    let twins = Twins::of(game, solver.uses_symmetry())?;
    by_width!(solver.width(twins.layout.bits), K => {
        let theorems = BrushingTheorems::<K>::new(game, twins);
        let question = Question { position: theorems.game.start(), mover, window };
        let by_sums = solver.tuning.sums.allows(theorems.suits_sums(game));
        if solver.proofs.is_some() {
            certify(&proof::subject(game, mover), window, solver, &mut |draft, solver| {
                bounds::prove::<K, _>(&theorems, question, by_sums, draft, solver)
            })
        } else if by_sums {
            search::by_sums(&theorems, question, solver)
        } else {
            search::by_theorems(&theorems, question, solver)
        }
    })
}

/// The dirty vertices with twins side by side, in the order of their needs.
pub(crate) struct Twins {
    pub layout: Layout,
    /// The vertices, as numbered there, that may be swapped with the one before.
    followers: Vec<usize>,
}

impl Twins {
    pub fn of(game: &Game, may_swap: bool) -> Result<Self, Limit> {
        let mut vertices = Vec::new();
        let mut followers = Vec::new();
        for mut class in twin_classes(game.graph) {
            class.members.retain(|&v| game.needs[v] > 0);
            class.members.sort_by_key(|&v| game.needs[v]);
            let first = vertices.len();
            vertices.extend(class.members);
            if may_swap {
                followers.extend(first + 1..vertices.len());
            }
        }
        let layout = Layout::in_order(game, vertices)?;
        Ok(Self { layout, followers })
    }
}

pub(crate) struct BrushingTheorems<const K: usize> {
    game: Brushing<K>,
    /// The vertices that are twins of the vertex before them.
    follows_twin: Set<K>,
    rules: Fingerprint,
    is_forest: bool,
}

impl<const K: usize> BrushingTheorems<K> {
    pub fn new(game: &Game, twins: Twins) -> Self {
        let Share { edge, brush } = game.share;
        Self {
            game: Brushing::new(game, twins.layout),
            follows_twin: twins.followers.into_iter().collect(),
            rules: Fingerprint::of_rules("brushing", edge << 32 | brush),
            is_forest: is_forest(game.graph),
        }
    }

    /// Only a firing splits a position, so sums need a graph that is nearly a forest, and small needs.
    pub fn suits_sums(&self, game: &Game) -> bool {
        const VERTICES_PER_CYCLE: usize = 16;
        let order = game.graph.order();
        let is_nearly_forest =
            self.is_forest || game.graph.size() < order + order / VERTICES_PER_CYCLE;
        is_nearly_forest && game.share.edge <= game.share.brush
    }

    /// The dirty neighbours of `v`, and its need as a colour.
    #[inline(always)]
    pub fn describe(&self, position: &Needs<K>, v: usize) -> (Set<K>, u32) {
        let need = self.game.need(position, v) as u32;
        (self.game.open[v] & position.dirty, need)
    }

    #[inline(always)]
    fn brushes_for(&self, need: u64) -> u32 {
        match self.game.share.brush {
            1 => need as u32,
            brush => need.div_ceil(brush) as u32,
        }
    }

    /// A lower bound on the brushes that clean the position. In each component some vertex fires
    /// first. In the ordinary game every brush, held or new, also comes to rest somewhere, and a
    /// vertex of odd need takes a new brush or keeps one.
    #[inline(always)]
    pub fn fewest_brushes(&self, position: &Needs<K>) -> u32 {
        let game = &self.game;
        let mut sum = 0;
        for part in position.dirty.components(&game.open) {
            let mut least = u64::MAX;
            // The odd needs, less the brushes held.
            let mut wanting = 0;
            for v in part {
                let need = game.need(position, v);
                least = least.min(need);
                wanting += (need + need % 2) as i64 - (game.open[v] & part).len() as i64;
            }
            let mut brushes = self.brushes_for(least);
            if game.share == Share::ORDINARY {
                let first = (least - least % 2) as i64;
                brushes = brushes.max(((wanting + first + 1) / 2).max(0) as u32);
            }
            sum += brushes;
        }
        sum
    }

    /// One firing neighbour is enough for a `light` vertex, so a connected *cluster* of them fires all
    /// at once, and only its needs matter. These are the `moves` that repeat an earlier one's need there.
    #[inline(always)]
    fn repeats_in_clusters(&self, position: Needs<K>, light: Set<K>, moves: Set<K>) -> Set<K> {
        let game = &self.game;
        let mut repeats = Set::EMPTY;
        let mut unseen = moves & light;
        while let Some(v) = unseen.first() {
            unseen = unseen.without(v);
            for u in light.component(v, &game.open) & unseen {
                repeats = repeats.with_if(u, game.need(&position, u) == game.need(&position, v));
            }
            unseen -= repeats;
        }
        repeats
    }

    /// The other moves that leave a game at least as long as the firing move `v` does: the vertices
    /// that it fires, and their dirty neighbour if they have just one.
    #[inline(always)]
    fn weaker_moves(&self, position: Needs<K>, v: usize) -> Set<K> {
        let game = &self.game;
        let dirty = game.give(position, v, game.share.brush).dirty;
        let fired = position.dirty - dirty;
        let beside = fired.union_of(&game.open) & dirty;
        let delivers_a_brush = 2 * game.share.edge >= game.share.brush;
        if delivers_a_brush && beside.len() == 1 {
            fired.without(v) | beside
        } else {
            fired.without(v)
        }
    }

    /// The brushes it takes to fire a least need again and again, if they are at most `most`.
    /// `take` hears of each vertex with its brushes.
    #[inline(always)]
    pub fn greedy_brushes(
        &self,
        mut position: Needs<K>,
        most: u32,
        mut take: impl FnMut(usize, u32),
    ) -> Option<u32> {
        let mut brushes = 0;
        while !position.dirty.is_empty() {
            // The need, and then the vertex.
            let mut least = u64::MAX;
            for v in position.dirty {
                least = least.min(self.game.need(&position, v) << 16 | v as u64);
            }
            brushes += self.brushes_for(least >> 16);
            if brushes > most {
                return None;
            }
            let v = least as u16 as usize;
            take(v, self.brushes_for(least >> 16));
            position = self.game.give(position, v, u64::MAX);
        }
        Some(brushes)
    }
}

impl<const K: usize> Theorems for BrushingTheorems<K> {
    type Game = Brushing<K>;
    type Scratch = Shaper<K>;

    #[inline(always)]
    fn rules(&self) -> &Brushing<K> {
        &self.game
    }

    /// Min can supply the brushes of any one way of cleaning the graph, whatever Max does.
    #[inline(always)]
    fn bounds(&self, position: Needs<K>, mover: Player, target: u32) -> Bounds {
        let lower = self.fewest_brushes(&position);
        let min_starts = u32::from(mover == Player::Min);
        let turns = target.saturating_add(min_starts) / 2;
        let mut upper = INFINITE;
        if lower <= turns
            && let Some(brushes) = self.greedy_brushes(position, turns, |_, _| {})
        {
            upper = (2 * brushes).saturating_sub(min_starts);
        }
        Bounds { lower, upper }
    }

    /// Twins with equal needs are interchangeable, and taking the first keeps them in order. Min
    /// skips a move that is weaker than another, and Max the other.
    #[inline(always)]
    fn sensible_moves(&self, position: Needs<K>, mover: Player) -> impl Iterator<Item = usize> {
        let game = &self.game;
        let mut moves = Set::<K>::EMPTY;
        let mut firing = Set::<K>::EMPTY;
        let mut light = Set::<K>::EMPTY;
        for v in position.dirty {
            let need = game.need(&position, v);
            let is_repeat = self.follows_twin.contains(v) && game.need(&position, v - 1) == need;
            moves = moves.with_if(v, !is_repeat);
            firing = firing.with_if(v, need <= game.share.brush);
            light = light.with_if(v, need <= 2 * game.share.edge);
        }
        moves -= self.repeats_in_clusters(position, light, moves - firing);
        for v in firing {
            if moves.contains(v) {
                let weaker = self.weaker_moves(position, v);
                match mover {
                    Player::Min => moves -= weaker,
                    Player::Max if weaker.meets(moves) => moves = moves.without(v),
                    Player::Max => {}
                }
            }
        }
        moves.iter()
    }

    #[inline(always)]
    fn fingerprint(&self, position: Needs<K>, shaper: &mut Shaper<K>) -> Option<Fingerprint> {
        let describe = |v| self.describe(&position, v);
        Some(shaper.fingerprint(self.game.open.len(), position.dirty, describe) + self.rules)
    }

    #[inline(always)]
    fn size(&self, position: Needs<K>) -> usize {
        position.dirty.len()
    }
}

impl<const K: usize> Sums for BrushingTheorems<K> {
    const BOUNDS_PAY: bool = true;

    #[inline(always)]
    fn components(&self, position: Needs<K>) -> impl Iterator<Item = Needs<K>> {
        let parts = position.dirty.components(&self.game.open);
        parts.map(
            #[inline(always)]
            move |part| self.game.restricted(&position, part),
        )
    }

    /// Whether adding brushes, whole or in part, turns `harder` into `easier`. Smaller needs alone
    /// are not enough: a vertex that has fired passes no cascade on.
    fn is_no_harder(&self, easier: Needs<K>, harder: Needs<K>) -> bool {
        let game = &self.game;
        let fired = harder.dirty - easier.dirty;
        easier.dirty.iter().all(|v| {
            let received = 2 * game.share.edge * (game.open[v] & fired).len() as u64;
            game.need(&easier, v) + received <= game.need(&harder, v)
        })
    }

    #[inline(always)]
    fn most_moves(&self, position: Needs<K>) -> u32 {
        let mut sum = 0;
        for v in position.dirty {
            sum += self.brushes_for(self.game.need(&position, v));
        }
        sum
    }

    fn is_tree_like(&self) -> bool {
        self.is_forest
    }

    #[inline(always)]
    fn estimate(&self, part: Needs<K>) -> u32 {
        const PER_VERTEX: u32 = 30;
        100 * self.fewest_brushes(&part) + PER_VERTEX * part.dirty.len() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tests::graphs;
    use crate::graph::graph6;
    use crate::search::Referee;

    fn theorems(game: &Game) -> BrushingTheorems<1> {
        BrushingTheorems::new(game, Twins::of(game, true).unwrap())
    }

    #[test]
    fn the_theorems_hold_in_every_position() {
        let mut referee = Referee::default();
        let small = ["graphs n=1..5", "connected n=6 max_edges=7", "trees n=7,8"];
        let sparse = ["connected n=7 max_degree=3", "cycle n=3,4 + path n=2..4"];
        let cases = [
            ((1, 1), [&small[..], &sparse].concat()),
            ((1, 2), [&small[..], &sparse].concat()),
            ((2, 3), small.to_vec()),
            ((1, 3), small.to_vec()),
            ((3, 2), vec!["connected n=2..4"]),
        ];
        for (p, selections) in cases {
            for graph in graphs(&selections) {
                let game = Game::of(Share::fractional(p.into()).unwrap(), &graph);
                let outcome = referee.check_sums(&theorems(&game));
                assert!(outcome.is_ok(), "{outcome:?} in {game:?}");
            }
        }
        assert!(referee.repeated_shapes > 10_000 && referee.skipped_moves > 10_000);
    }

    #[test]
    fn skipping_moves_is_sound_where_smaller_needs_can_last_longer() {
        for name in ["H?`adIQ", "IQkEGH`DO"] {
            let graph = graph6::parse(name).unwrap();
            Referee::default()
                .check_theorems(&theorems(&Game::new(&graph)))
                .unwrap();
        }
    }
}
