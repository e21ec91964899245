//! The chromatic number.

use super::cliques::clique_number;
use super::structure::{is_bipartite, split};
use super::vertex_cover::independence_number;
use super::{Graph, SMALL_ORDER, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;
use std::cmp::Reverse;

/// Up to this order a graph is searched whole, and beyond it cut down first.
const WHOLE_ORDER: usize = 64;

/// The fewest colours for the vertices such that neighbours differ.
///
/// # Errors
/// The budget ran out, or a part that needs a search has over 4,096 vertices.
pub fn chromatic_number(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    let mut colours = clique_number(graph, budget)?;
    if colours <= 2 && is_bipartite(graph) {
        return Ok(colours);
    }
    colours = colours.max(3);
    if (SMALL_ORDER..=WHOLE_ORDER).contains(&graph.order()) {
        let largest_class = independence_number(graph, budget)?;
        colours = colours.max(graph.order().div_ceil(largest_class));
    }
    while !is_colourable(graph, colours, budget)? {
        colours += 1;
    }
    Ok(colours)
}

fn is_colourable(graph: &Graph, colours: usize, budget: &Budget) -> Result<bool, Limit> {
    if graph.order() <= WHOLE_ORDER {
        return search(graph, colours, budget);
    }
    // The core is copied, and then copied again as its components.
    let _space = budget.reserve(2 * Graph::bytes_for(graph.order(), graph.size()))?;
    let mut meter = budget.meter();
    for part in split(&graph.induced(&core(graph, colours))) {
        meter.spend(part.size())?;
        if !search(&part, colours, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What is left when vertices with fewer neighbours than `colours` are removed again and again.
/// Those can be coloured last.
fn core(graph: &Graph, colours: usize) -> Vec<usize> {
    let mut degree: Vec<usize> = graph.degrees().collect();
    let mut removed: Vec<usize> = graph.vertices().filter(|&v| degree[v] < colours).collect();
    while let Some(v) = removed.pop() {
        for u in graph.neighbours(v) {
            if degree[u] == colours {
                removed.push(u);
            }
            degree[u] -= 1;
        }
    }
    graph.vertices().filter(|&v| degree[v] >= colours).collect()
}

fn search(graph: &Graph, colours: usize, budget: &Budget) -> Result<bool, Limit> {
    let order = graph.order();
    by_width!(order, W => recurse(order, || {
        let mut colouring = Colouring::<W> {
            open: graph.open_sets(),
            barred: vec![Set::EMPTY; colours],
            meter: budget.meter(),
        };
        colouring.extends(Set::below(order), 0)
    }))
}

/// Colours next a vertex with the fewest choices (Brélaz, "New methods to color the vertices of a
/// graph").
struct Colouring<'a, const W: usize> {
    open: Vec<Set<W>>,
    /// For each colour, the vertices that cannot have it.
    barred: Vec<Set<W>>,
    meter: Meter<'a>,
}

impl<const W: usize> Colouring<'_, W> {
    /// Whether `rest` can be coloured too, if the first `used` colours have appeared.
    fn extends(&mut self, mut rest: Set<W>, used: usize) -> Result<bool, Limit> {
        self.meter.spend(W * W)?;
        let Some(v) = with_fast_bits(
            #[inline(always)]
            || self.most_constrained(&mut rest, used),
        ) else {
            return Ok(true);
        };
        let part = rest.component(v, &self.open);
        Ok(self.extends_at(v, part, used)? && (part == rest || self.extends(rest - part, used)?))
    }

    /// As [`Self::extends`], by trying each colour for `v`.
    fn extends_at(&mut self, v: usize, rest: Set<W>, used: usize) -> Result<bool, Limit> {
        // The unused colours are all alike, so one of them is tried.
        let offered = 0..self.barred.len().min(used + 1);
        let choices: Set<W> = offered
            .filter(|&colour| !self.barred[colour].contains(v))
            .collect();
        let is_twin = |&u: &usize| self.open[u].without(v) == self.open[v].without(u);
        let twins: Set<W> = rest.iter().filter(is_twin).collect();
        let mut succeeds = false;
        for colour in choices {
            let before = self.barred[colour];
            self.barred[colour] |= self.open[v];
            succeeds = self.extends(rest.without(v), used.max(colour + 1))?;
            // Twins have the same choices, so a colour that fails for one fails for all.
            self.barred[colour] = before | twins;
            if succeeds {
                break;
            }
        }
        for colour in choices {
            self.barred[colour] -= twins;
        }
        Ok(succeeds)
    }

    /// Also drops from `rest` vertices with more choices than neighbours, which can be coloured last.
    #[inline(always)]
    fn most_constrained(&self, rest: &mut Set<W>, used: usize) -> Option<usize> {
        let mut best = None;
        for v in *rest {
            let barred = self.barred[..used].iter().filter(|set| set.contains(v));
            let choices = self.barred.len() - barred.count();
            let degree = (self.open[v] & *rest).len();
            if choices > degree {
                *rest = rest.without(v);
            } else {
                best = best.max(Some((Reverse(choices), degree, v)));
            }
        }
        best.map(|(_, _, v)| v)
    }
}
