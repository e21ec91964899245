//! The isolation game (Brešar, Dravec, Johnston, Kuenzel and Rall, "Isolation game on graphs").
//!
//! A move must dominate a vertex that is undominated and has an undominated neighbour. So the game
//! ends when the undominated vertices are independent. Dominator wants that soon and Staller late.

use super::covering::Covering;
use super::rank_by_worth;
use crate::certificate::Subject;
use crate::graph::{Graph, MAX_SET_ORDER, Set, by_plain_width, by_width};
use crate::limits::Limit;
use crate::registry::{GameEntry, Gap, Opening, Playable, SetupKind, playable};
use crate::search::{self, Player, Question, Rules, Scoring, Solver};

/// The rules of the isolation game, on sets of `V` words.
pub struct Isolation<const V: usize = 4> {
    graph: Graph,
    closed: Vec<Set<V>>,
}

impl<const V: usize> Isolation<V> {
    /// The game on `graph`.
    ///
    /// # Errors
    /// If the graph has more than `64 * V` vertices.
    pub fn new(graph: &Graph) -> Result<Self, Limit> {
        Ok(Self {
            closed: graph.closed_neighbourhoods()?,
            graph: graph.clone(),
        })
    }

    /// Those of the `undominated` vertices that have an undominated neighbour.
    pub fn position(&self, undominated: Set<V>) -> Set<V> {
        let has_neighbour = |&v: &usize| self.closed[v].meets(undominated.without(v));
        undominated.iter().filter(has_neighbour).collect()
    }
}

impl<const V: usize> Rules for Isolation<V> {
    /// The undominated vertices that have an undominated neighbour.
    type Position = Set<V>;
    type Move = usize;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Set<V> {
        self.position(Set::below(self.graph.order()))
    }

    fn moves(&self, left: Set<V>, _: Player) -> impl Iterator<Item = usize> {
        left.union_of(&self.closed).iter()
    }

    fn play(&self, left: Set<V>, _: Player, v: usize) -> Set<V> {
        self.position(left - self.closed[v])
    }

    fn rank(&self, left: Set<V>, mover: Player, v: usize) -> i32 {
        rank_by_worth(mover, (left - self.play(left, mover, v)).len())
    }

    /// A move is legal just if it dominates an end of an edge that has no dominated end yet. So this
    /// is a game of covering the edges.
    fn answer_fast(&self, question: Question<Set<V>>, solver: &mut Solver) -> Result<u32, Limit> {
        let graph = &self.graph;
        if graph.size() > MAX_SET_ORDER && solver.proofs.is_none() {
            return search::by_rules(self, question, solver);
        }
        by_width!(solver.width(graph.order().max(graph.size())), W => {
            let covering = Covering::<W>::of_edges(graph, |v| question.position.contains(v));
            let Question { position, mover, window } = question;
            if solver.proofs.is_none() {
                return covering.length(mover, window, solver);
            }
            let ending = if mover == Player::Max { "_staller" } else { "" };
            let given = (self.start() - position).iter().collect();
            let subject = Subject { graph, invariant: format!("iota_g{ending}"), given };
            covering.certify(&subject, mover, window, solver)
        })
    }
}

pub(super) fn entry() -> GameEntry {
    GameEntry::new("isolation", "The isolation game", Scoring::Length, begin)
        .sides("Dominator", "Staller")
        .value("iota_g", Player::Min, "its length when Dominator starts")
        .value(
            "iota_g_staller",
            Player::Max,
            "the same when Staller starts",
        )
        .with_certificates()
        .starting_from(SetupKind::Dominated)
        .ignoring(SetupKind::Brushes)
}

fn begin(opening: Opening<'_>) -> Result<Box<dyn Playable + '_>, Gap> {
    let order = opening.graph.order();
    let begun = by_plain_width!(order, V => {
        let rules = Isolation::<V>::new(opening.graph)?;
        let position = rules.position(Set::below(order) - opening.dominated().collect());
        Ok(playable(rules, position))
    });
    Ok(begun?)
}
