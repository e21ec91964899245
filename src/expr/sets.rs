//! The columns that hold a set of moves, vertices or edges in place of a number.

use super::variations::{Change, Variation, undominated};
use super::{Evidence, Expr, Instance, Leaf, LeafKind};
use crate::graph::Graph;
use crate::number::{Gap, Number};
use crate::registry::SelfReduction;
use crate::search::{Move, Window};

/// What a [set](LeafKind::Set) holds. Its argument is an invariant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetKind {
    /// The optimal first moves of the game whose value that is.
    BestMoves,
    /// Some vertices or edges that attain it.
    Witness,
}

/// The kinds of sets, with their names and what they mean.
pub(crate) const SETS: [(&str, SetKind, &str); 2] = [
    (
        "best_moves",
        SetKind::BestMoves,
        "as a column: the optimal first moves of the game whose value is x",
    ),
    (
        "witness",
        SetKind::Witness,
        "as a column: a set that attains x, if x is marked [witness]",
    ),
];

impl Expr {
    /// The name of its operator, if it is a set and not a number.
    pub fn set_operator(&self) -> Option<&'static str> {
        let Self::Leaf(Leaf {
            kind: LeafKind::Set(kind),
            ..
        }) = self
        else {
            return None;
        };
        let entry = SETS.iter().find(|entry| entry.1 == *kind);
        entry.map(|entry| entry.0)
    }
}

impl Leaf {
    /// How to find a set that attains it.
    pub(super) fn self_reduction(&self) -> Option<SelfReduction> {
        match &self.kind {
            LeafKind::Invariant(invariant) => invariant.self_reduction,
            _ => None,
        }
    }
}

/// Blanks part the members of a set, so a name that has one is quoted.
fn as_member(name: String) -> String {
    if name.contains(|c: char| c.is_whitespace() || c == '"') {
        serde_json::Value::from(name).to_string()
    } else {
        name
    }
}

/// A graph that is changed step by step, while an invariant keeps its value.
struct Reducing<'s, 'a> {
    instance: &'s mut Instance<'a>,
    invariant: &'s Expr,
    value: Number,
    current: Variation,
}

impl Reducing<'_, '_> {
    /// Makes the change if it keeps the value, and says whether it does.
    fn attempt(&mut self, change: Change) -> Result<bool, Gap> {
        let changed = change.apply(&self.current.graph, &self.current.starts)?;
        let is_kept = match self
            .instance
            .on(self.invariant, Window::ALL, changed.clone())
        {
            Err(Gap::Undefined) => false,
            value => value? == self.value,
        };
        if is_kept {
            self.current = changed;
        }
        Ok(is_kept)
    }

    /// Those of the `members` whose `change` alters the value. They are tried from the last, since
    /// deleting a vertex renumbers the later ones.
    fn needed<T: Copy>(
        &mut self,
        members: impl Iterator<Item = T>,
        change: impl Fn(T) -> Change,
    ) -> Result<Vec<T>, Gap> {
        let mut needed = Vec::new();
        for member in Vec::from_iter(members).into_iter().rev() {
            if !self.attempt(change(member))? {
                needed.push(member);
            }
        }
        needed.reverse();
        Ok(needed)
    }

    /// The first vertices of `graph` that can all be given a leaf, as many as the value says.
    fn forced(&mut self, graph: &Graph) -> Result<Vec<usize>, Gap> {
        let mut forced = Vec::new();
        for v in graph.vertices() {
            if Number::from(forced.len()) != self.value && self.attempt(Change::AttachLeaf(v))? {
                forced.push(v);
            }
        }
        Ok(forced)
    }
}

impl Instance<'_> {
    /// The set of this `kind` for an invariant, in the user's names, as in `{a b}`.
    pub(crate) fn set(&mut self, kind: SetKind, invariant: &Expr) -> Result<String, Gap> {
        let Expr::Leaf(leaf) = invariant else {
            return Err(Gap::Undefined);
        };
        self.verifier.rely_on(Evidence::lacking());
        let graph = self.graph()?;
        let names: Vec<String> = self.lazy_graph.names().into_iter().map(as_member).collect();
        let members = match kind {
            SetKind::BestMoves => self.best_moves(leaf, &names)?,
            SetKind::Witness => {
                let self_reduction = leaf.self_reduction().ok_or(Gap::Undefined)?;
                self.witness(invariant, self_reduction, graph, &names)?
            }
        };
        Ok(format!("{{{}}}", members.join(" ")))
    }

    fn witness(
        &mut self,
        invariant: &Expr,
        self_reduction: SelfReduction,
        graph: &Graph,
        names: &[String],
    ) -> Result<Vec<String>, Gap> {
        const COPIES: usize = 3;
        let value = invariant.evaluate(self)?;
        if value.is_infinite() {
            return Err(Gap::Undefined);
        }
        let bytes = COPIES * Graph::bytes_for(graph.order(), graph.size());
        let _space = self.solver.with_room(|budget| budget.reserve(bytes))?;
        let starts = self.starts;
        let mut reducing = Reducing {
            instance: self,
            invariant,
            value,
            current: Variation {
                graph: graph.clone(),
                starts: starts.to_vec(),
            },
        };
        let vertices = match self_reduction {
            SelfReduction::AttachLeaf => reducing.forced(graph)?,
            SelfReduction::DeleteVertex => {
                reducing.needed(graph.vertices(), Change::DeleteVertex)?
            }
            SelfReduction::Dominate => {
                reducing.needed(undominated(graph, starts), Change::Dominate)?
            }
            SelfReduction::DeleteEdge => {
                let edges = reducing.needed(graph.edges(), |(u, v)| Change::DeleteEdge(u, v))?;
                return Ok(edges.into_iter().map(|edge| edge.name(names)).collect());
            }
        };
        Ok(vertices.into_iter().map(|v| v.name(names)).collect())
    }
}
