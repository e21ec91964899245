//! Games of covering items, as which the domination games and the isolation game are solved.
//!
//! A position is the set of items left. Each vertex covers some items, and playing it removes them.
//! It may be played if it covers one that is left, or in the Z-game, one other than itself.

mod bounds;
mod cuts;
mod proof;
mod theorems;

use super::rank_by_worth;
use crate::graph::structure::is_forest;
use crate::graph::{Graph, Set};
use crate::limits::Limit;
use crate::search::{self, Fingerprint, Player, Question, Rules, Scoring, Solver, Window};
use std::sync::OnceLock;

/// From this order on, a graph with few edges falls apart soon enough to repay a search by sums.
const LARGE_ORDER: usize = 36;
/// So does a position that already has two components of this many items.
const LARGE_COMPONENT: usize = 8;

/// What the items stand for.
enum Items<const W: usize> {
    Vertices,
    /// The vertices, and then a second item for each, which goes when it is played or dominated.
    VerticesTwice,
    /// The edges, each with its two ends.
    Edges(Vec<Set<W>>),
}

pub(crate) struct Covering<const W: usize> {
    open: Vec<Set<W>>,
    items: Items<W>,
    start: Set<W>,
    /// For each vertex, the items that it covers.
    cover: Vec<Set<W>>,
    /// For each item, the vertices that cover it.
    coverers: Vec<Set<W>>,
    /// Whether an item makes only its neighbours legal, as in the Z-game, or else all its coverers.
    needs_neighbour: bool,
    /// For each item, the items that share a coverer with it.
    near: Vec<Set<W>>,
    /// These two are found when a search by sums first needs them.
    sides: OnceLock<Vec<cuts::Side<W>>>,
    remoteness: OnceLock<Vec<u32>>,
    rules: Fingerprint,
    is_forest: bool,
    is_ordinary: bool,
    is_large_and_sparse: bool,
}

impl<const W: usize> Covering<W> {
    /// The ordinary game: a vertex covers its closed neighbourhood.
    pub fn ordinary(graph: &Graph, left: Set<W>) -> Self {
        let closed = graph.closed_sets();
        Self {
            is_ordinary: true,
            ..Self::new("domination", graph, closed.clone(), closed, left)
        }
    }

    /// The total game: a vertex covers its neighbours.
    pub fn total(graph: &Graph, left: Set<W>) -> Self {
        let open = graph.open_sets();
        Self::new("total domination", graph, open.clone(), open, left)
    }

    /// The Z-game.
    pub fn z(graph: &Graph, left: Set<W>) -> Self {
        let closed = graph.closed_sets();
        Self {
            needs_neighbour: true,
            ..Self::new("Z-domination", graph, closed.clone(), closed, left)
        }
    }

    /// The L-game. A vertex may be played for its own sake as long as its second item is left.
    pub fn l(graph: &Graph, undominated: Set<W>, played: Set<W>) -> Self {
        let seconds = |set: Set<W>| set.iter().map(|v| graph.order() + v).collect::<Set<W>>();
        let open = graph.open_sets::<W>();
        let cover = graph
            .vertices()
            .map(|v| open[v] | seconds(open[v].with(v)))
            .collect();
        let coverers = [open, graph.closed_sets()].concat();
        let left = undominated | seconds(undominated - played);
        Self {
            items: Items::VerticesTwice,
            ..Self::new("L-domination", graph, cover, coverers, left)
        }
    }

    /// The isolation game: a vertex covers the edges that meet its closed neighbourhood.
    pub fn of_edges(graph: &Graph, is_undominated: impl Fn(usize) -> bool) -> Self {
        let ends: Vec<_> = graph.edges().map(|(u, v)| Set::single(u).with(v)).collect();
        let closed = graph.closed_sets();
        let coverers: Vec<_> = ends.iter().map(|ends| ends.union_of(&closed)).collect();
        let mut cover = vec![Set::EMPTY; graph.order()];
        for (edge, &vertices) in coverers.iter().enumerate() {
            for v in vertices {
                cover[v] = cover[v].with(edge);
            }
        }
        let is_left = |&edge: &usize| ends[edge].iter().all(&is_undominated);
        let left = (0..ends.len()).filter(is_left).collect();
        Self {
            items: Items::Edges(ends),
            ..Self::new("isolation", graph, cover, coverers, left)
        }
    }

    fn new(
        name: &str,
        graph: &Graph,
        cover: Vec<Set<W>>,
        coverers: Vec<Set<W>>,
        start: Set<W>,
    ) -> Self {
        let is_forest = is_forest(graph);
        Self {
            open: graph.open_sets(),
            items: Items::Vertices,
            start,
            near: coverers
                .iter()
                .map(|moves| moves.union_of(&cover))
                .collect(),
            cover,
            coverers,
            needs_neighbour: false,
            sides: OnceLock::new(),
            remoteness: OnceLock::new(),
            rules: Fingerprint::of_rules(name, 0),
            is_forest,
            is_ordinary: false,
            is_large_and_sparse: graph.order() >= LARGE_ORDER && graph.size() < 2 * graph.order(),
        }
    }

    /// The length from the start, clamped to `window`, by the fast searches.
    pub fn length(&self, mover: Player, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
        let question = Question {
            position: self.start,
            mover,
            window,
        };
        self.answer_fast(question, solver)
    }

    /// Whether a search by sums is likely the faster.
    pub fn suits_sums(&self, left: Set<W>) -> bool {
        let large_parts = || {
            left.components(&self.near)
                .filter(|part| part.len() >= LARGE_COMPONENT)
        };
        self.is_forest || self.is_large_and_sparse || large_parts().count() >= 2
    }

    /// For each item, the moves that it makes legal.
    #[inline(always)]
    fn legal_by(&self) -> &[Set<W>] {
        match self.needs_neighbour {
            true => &self.open,
            false => &self.coverers,
        }
    }
}

impl<const W: usize> Rules for Covering<W> {
    /// The items left.
    type Position = Set<W>;
    type Move = usize;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Set<W> {
        self.start
    }

    #[inline(always)]
    fn moves(&self, left: Set<W>, _: Player) -> impl Iterator<Item = usize> {
        left.union_of(self.legal_by()).iter()
    }

    #[inline(always)]
    fn play(&self, left: Set<W>, _: Player, v: usize) -> Set<W> {
        left - self.cover[v]
    }

    /// An item with few others near it is worth more, being the harder to cover in passing.
    #[inline(always)]
    fn rank(&self, left: Set<W>, mover: Player, v: usize) -> i32 {
        const ANY_ITEM: u32 = 64;
        const LONE_ITEM: u32 = 256;
        let mut worth = 0;
        for item in self.cover[v] & left {
            worth += ANY_ITEM + LONE_ITEM / (self.near[item] & left).len() as u32;
        }
        rank_by_worth(mover, worth as usize)
    }

    fn answer_fast(&self, question: Question<Set<W>>, solver: &mut Solver) -> Result<u32, Limit> {
        if solver
            .tuning
            .sums
            .allows(self.suits_sums(question.position))
        {
            search::by_sums(self, question, solver)
        } else {
            search::by_theorems(self, question, solver)
        }
    }
}
