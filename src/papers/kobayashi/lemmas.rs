//! The paper's statements about values and K-sets, checked from the definitions on small graphs.
//! The names are those of `violations(...)`.

use crate::games::kayles::{NodeKayles, textbook};
use crate::graph::structure::{is_forest, is_tree};
use crate::graph::{Graph, Set};
use crate::limits::{Budget, Limit, Meter};
use crate::registry::Tallies;
use crate::search::textbook::with_textbook;
use crate::search::{Player, Rules, Scoring};
use std::collections::{BTreeMap, BTreeSet};

/// Node Kayles scored only by who wins: the player who cannot move loses.
struct NormalPlay(NodeKayles<1>);

impl Rules for NormalPlay {
    type Position = Set<1>;
    type Move = usize;
    const SCORING: Scoring = Scoring::Win;

    fn start(&self) -> Set<1> {
        self.0.start()
    }

    fn moves(&self, left: Set<1>, mover: Player) -> impl Iterator<Item = usize> {
        self.0.moves(left, mover)
    }

    fn play(&self, left: Set<1>, mover: Player, v: usize) -> Set<1> {
        self.0.play(left, mover, v)
    }
}

fn by_textbook(rules: &impl Rules, budget: &Budget) -> Result<u32, Limit> {
    with_textbook(rules, budget, |textbook| {
        textbook.value(rules.start(), Player::Min)
    })
}

/// Whether the first player wins, by a search that knows nothing of nimbers.
pub fn first_player_wins(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    Ok(by_textbook(&NormalPlay(NodeKayles::new(graph)?), budget)? == 1)
}

/// The nimber from its definition, without adding up components.
pub fn unsplit_nimber(graph: &Graph, budget: &Budget) -> Result<u32, Limit> {
    by_textbook(&NodeKayles::<1>::new(graph)?, budget)
}

/// A K-set triple of Definition 1, which partitions the vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triple {
    /// The K-set `W`, which is connected and not empty.
    pub kset: Vec<usize>,
    /// `N(X)`.
    pub separator: Vec<usize>,
    /// The independent set `X`.
    pub played: Vec<usize>,
}

/// One triple for each K-set, found from the definition.
///
/// # Errors
/// If the budget's time or memory runs out, or the graph is too large.
pub fn triples(graph: &Graph, budget: &Budget) -> Result<Vec<Triple>, Limit> {
    let triple = |(kset, played): (Set<1>, Set<1>)| {
        let [kset, separator, played] = [kset, Set::below(graph.order()) - kset - played, played]
            .map(|set| set.iter().collect());
        Triple {
            kset,
            separator,
            played,
        }
    };
    Ok(by_definition(graph, &mut budget.meter())?
        .into_iter()
        .map(triple)
        .collect())
}

/// Each K-set with an independent set that leaves exactly it.
fn by_definition(graph: &Graph, meter: &mut Meter) -> Result<BTreeMap<Set<1>, Set<1>>, Limit> {
    let closed = graph.closed_neighbourhoods::<1>()?;
    let all = Set::below(graph.order());
    let mut found = BTreeMap::new();
    let mut pending = vec![(Set::EMPTY, all, 0)];
    while let Some((played, left, next)) = pending.pop() {
        meter.tick()?;
        if left.components(&closed).count() == 1 {
            found.entry(left).or_insert(played);
        }
        pending.extend(
            left.iter()
                .filter(|&v| v >= next)
                .map(|v| (played.with(v), left - closed[v], v)),
        );
    }
    Ok(found)
}

/// Lemma 3: Algorithm 1 visits exactly the K-sets.
pub fn audit_algorithm(graph: &Graph, budget: &Budget) -> Result<Tallies, Limit> {
    let defined: BTreeSet<_> = by_definition(graph, &mut budget.meter())?
        .into_keys()
        .collect();
    let visited: BTreeSet<_> = textbook::solve::<1>(graph, budget)?.1.into_keys().collect();
    let mut tallies = Tallies::default();
    defined.union(&visited).for_each(|set| {
        tallies.check(
            "ksets_visited",
            defined.contains(set) && visited.contains(set),
        )
    });
    Ok(tallies)
}

/// Lemmas 7 and 10, for every partition into modules.
pub fn audit_quotients(graph: &Graph, budget: &Budget) -> Result<Tallies, Limit> {
    if graph.order() > 20 {
        return Err(Limit::TooLarge);
    }
    let open = graph.open_sets::<1>();
    let all = Set::below(graph.order());
    let mut meter = budget.meter();
    let is_module = |set: &Set<1>| {
        (all - *set)
            .iter()
            .all(|v| !open[v].meets(*set) || set.is_subset(open[v]))
    };
    let mut ksets_of =
        |vertices: &[usize], expand: &dyn Fn(usize) -> Set<1>| -> Result<Vec<Set<1>>, Limit> {
            let ksets = by_definition(&graph.induced(vertices), &mut meter)?.into_keys();
            Ok(ksets
                .map(|kset| kset.iter().fold(Set::EMPTY, |union, i| union | expand(i)))
                .collect())
        };
    let modules: Vec<Set<1>> = (1..1 << graph.order())
        .map(|bits| Set([bits]))
        .filter(is_module)
        .collect();
    let ksets = ksets_of(&all.iter().collect::<Vec<_>>(), &Set::single)?;
    let mut tallies = Tallies::default();
    let mut pending = vec![(Vec::new(), all)];
    while let Some((parts, rest)) = pending.pop() {
        if let Some(first) = rest.first() {
            let fitting = modules
                .iter()
                .filter(|module| module.contains(first) && module.is_subset(rest));
            pending
                .extend(fitting.map(|&module| ([&parts[..], &[module]].concat(), rest - module)));
            continue;
        }
        // One vertex of each module induces the quotient.
        let delegates: Vec<usize> = parts.iter().filter_map(|part| part.first()).collect();
        let mut explained = ksets_of(&delegates, &|i| parts[i])?;
        for members in parts.iter().map(|part| part.iter().collect::<Vec<_>>()) {
            explained.extend(ksets_of(&members, &|i| Set::single(members[i]))?);
        }
        ksets
            .iter()
            .for_each(|kset| tallies.check("ksets_of_quotient", explained.contains(kset)));
        if is_tree(graph) {
            tallies.check("tree_quotient", is_forest(&graph.induced(&delegates)));
        }
    }
    Ok(tallies)
}
