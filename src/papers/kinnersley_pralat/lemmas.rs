//! The paper's statements about configurations, checked on every configuration of a small graph.
//! The names are those of `violations(...)`.

use crate::games::Player;
use crate::games::brushing::rules::{Brushing, Layout};
use crate::games::brushing::{Game, Share};
use crate::games::play::Position;
use crate::graph::Graph;
use crate::limits::{Budget, Limit};
use crate::registry::Tallies;
use crate::search::textbook::with_textbook;
use crate::search::worker::Stop;
use std::collections::BTreeSet;

/// The configurations of larger graphs are too many.
const MAX_ORDER: usize = 16;
/// So are those whose needs take more words.
const NEED_WORDS: usize = 1;

/// Calls `visit` with each configuration, up to the brushes that fire a vertex by themselves.
/// If `sorted`, only with those that never increase.
fn for_each_configuration<E: From<Limit>>(
    start: &Game,
    sorted: bool,
    budget: &Budget,
    mut visit: impl FnMut(&[u64], &Game) -> Result<(), E>,
) -> Result<(), E> {
    if start.order() > MAX_ORDER {
        return Err(Limit::TooLarge.into());
    }
    let mut brushes = vec![0; start.order()];
    let mut meter = budget.meter();
    loop {
        meter.tick()?;
        let mut game = start.clone();
        brushes
            .iter()
            .enumerate()
            .for_each(|(v, &count)| game.place(v, count));
        visit(&brushes, &game)?;
        let has_room = |&v: &usize| {
            brushes[v] * start.share.brush < start.needs()[v]
                && !(sorted && v > 0 && brushes[v] == brushes[v - 1])
        };
        let Some(v) = (0..brushes.len()).rfind(has_room) else {
            return Ok(());
        };
        brushes[v] += 1;
        brushes[v + 1..].fill(0);
    }
}

/// The clean sets at which firing can stop, over every order of firing, straight from the rule.
fn final_sets(graph: &Graph, brushes: &[u64]) -> Vec<u32> {
    let mut seen = BTreeSet::new();
    let mut pending = vec![0u32];
    let mut finals = Vec::new();
    while let Some(clean) = pending.pop() {
        let can_fire = |&v: &usize| {
            let received = graph.neighbours(v).filter(|u| clean >> u & 1 == 1).count();
            clean >> v & 1 == 0 && brushes[v] as usize + received >= graph.degree(v) - received
        };
        let next: Vec<u32> = graph
            .vertices()
            .filter(can_fire)
            .map(|v| clean | 1 << v)
            .collect();
        finals.extend(next.is_empty().then_some(clean));
        pending.extend(next.into_iter().filter(|&set| seen.insert(set)));
    }
    finals
}

fn clean_set(game: &Game) -> u32 {
    game.fired().iter().map(|v| 1 << v).sum()
}

/// Observation 7 and Lemma 11.
pub fn audit_cleaning(graph: &Graph, budget: &Budget) -> Result<Tallies, Limit> {
    let mut tallies = Tallies::default();
    for_each_configuration::<Limit>(&Game::new(graph), false, budget, |brushes, game| {
        let finals = final_sets(graph, brushes);
        tallies.check("brush_firing_order", finals == [clean_set(game)]);
        for v in graph.vertices() {
            let mut more = brushes.to_vec();
            more[v] += 1;
            let less = finals[0];
            let more = final_sets(graph, &more)[0];
            tallies.check("brush_monotone", less & !more == 0);
            if graph.degree(v) == 2 && brushes[v] == 0 {
                let cleans = |set: u32| set.count_ones() as usize == graph.order();
                tallies.check("brush_lemma_11", cleans(less) == cleans(more));
            }
        }
        Ok(())
    })?;
    Ok(tallies)
}

/// Lemma 9, by the textbook solver. It is checked for one more brush, and the rest follows by adding up.
pub fn audit_extra_brush(graph: &Graph, share: Share, budget: &Budget) -> Result<Tallies, Limit> {
    let start = Game::of(share, graph);
    let layout = Layout::of(&start)?;
    if layout.bits > 64 * NEED_WORDS {
        return Err(Limit::TooLarge);
    }
    let rules = Brushing::<NEED_WORDS>::new(&start, layout);
    with_textbook(&rules, budget, |textbook| {
        let mut tallies = Tallies::default();
        for_each_configuration::<Stop>(&start, false, budget, |_, game| {
            for v in game.moves() {
                let mut more = game.clone();
                more.place(v, 1);
                for first in [Player::Min, Player::Max] {
                    let before = textbook.value(rules.position(game), first)?;
                    let saved = before.checked_sub(textbook.value(rules.position(&more), first)?);
                    tallies.check("brush_lemma_9", saved.is_some_and(|saved| saved <= 2));
                }
            }
            Ok(())
        })?;
        Ok(tallies)
    })
}

/// The critical triangle of a complete graph. Other graphs have no cases.
pub fn audit_critical_triangle(graph: &Graph, budget: &Budget) -> Result<Tallies, Limit> {
    let order = graph.order();
    let mut tallies = Tallies::default();
    if graph.degrees().all(|degree| degree + 1 == order) {
        for_each_configuration::<Limit>(&Game::new(graph), true, budget, |brushes, game| {
            let is_filled = (1..=order / 2).all(|i| brushes[i - 1] as usize > order - 2 * i);
            tallies.check("critical_triangle", game.is_over() == is_filled);
            Ok(())
        })?;
    }
    Ok(tallies)
}
