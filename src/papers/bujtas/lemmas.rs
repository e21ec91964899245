//! The paper's lemmas, checked on positions and plays. The names are those of `violations(...)`.

use super::Colour::{Blue, Red, White};
use super::{Ledger, Phase, Residual, Rule};
use crate::games::Player;
use crate::graph::structure::Traversal;
use crate::limits::{Budget, Limit};
use crate::registry::Tallies;
use crate::search::memo::Memo;
use rand::Rng;
use rand::seq::IndexedRandom;

/// Plays grow so fast in number that no larger forest could be finished.
const MAX_EXHAUSTIVE_ORDER: usize = 64;

/// Checks the lemmas in every position of every play that `rule` permits, for both starts.
///
/// # Errors
/// If the budget's time or memory runs out, or the graph is too large.
pub fn audit_every_play(start: &Residual, rule: Rule, budget: &Budget) -> Result<Tallies, Limit> {
    if start.forest().order() > MAX_EXHAUSTIVE_ORDER {
        return Err(Limit::TooLarge);
    }
    let mut auditor = Auditor::new(rule);
    let mut seen = Memo::new(budget, 0);
    for first in [Player::Min, Player::Max] {
        auditor.explore(start, first, &mut seen)?;
    }
    Ok(auditor.tallies)
}

/// Checks the lemmas along `plays` plays from each start, in which both sides choose at random
/// among the moves open to them.
///
/// # Errors
/// If the budget's time or memory runs out, or the graph is too large.
pub fn audit_random_plays(
    start: &Residual,
    rule: Rule,
    plays: usize,
    rng: &mut impl Rng,
    budget: &Budget,
) -> Result<Tallies, Limit> {
    let mut auditor = Auditor::new(rule);
    let mut meter = budget.meter();
    for first in (0..plays).flat_map(|_| [Player::Min, Player::Max]) {
        let mut residual = start.clone();
        let mut mover = first;
        while residual.points() > 0 {
            meter.spend(residual.forest().order())?;
            let (phase, moves) = auditor.moves(&residual, mover);
            check_position(&residual, phase, mover, &mut auditor.tallies);
            auditor.enter(
                &mut residual,
                mover,
                *moves.choose(rng).expect("the game is not over"),
                phase,
            );
            mover = mover.other();
        }
        auditor.check_play(&residual);
        (auditor.ledger, auditor.centres) = Default::default();
    }
    Ok(auditor.tallies)
}

struct Auditor {
    rule: Rule,
    ledger: Ledger,
    /// Each critical centre of each position after phase 1 of the current play.
    centres: Vec<usize>,
    tallies: Tallies,
}

impl Auditor {
    fn new(rule: Rule) -> Self {
        Self {
            rule,
            ledger: Ledger::default(),
            centres: Vec::new(),
            tallies: Tallies::default(),
        }
    }

    fn moves(&self, residual: &Residual, mover: Player) -> (Phase, Vec<usize>) {
        let phase = self.ledger.turns.last().map_or(0, |turn| turn.phase);
        match mover {
            Player::Min => (self.rule)(residual, phase),
            Player::Max => (
                phase,
                residual
                    .forest()
                    .vertices()
                    .filter(|&v| residual.colour(v) != Red)
                    .collect(),
            ),
        }
    }

    fn enter(&mut self, residual: &mut Residual, mover: Player, v: usize, phase: Phase) {
        self.centres.extend(
            residual
                .forest()
                .vertices()
                .filter(|&u| phase > 1 && residual.is_critical_centre(u)),
        );
        self.ledger.record(residual, mover, v, phase);
    }

    fn explore(
        &mut self,
        residual: &Residual,
        mover: Player,
        seen: &mut Memo<(u64, Phase, Player), ()>,
    ) -> Result<(), Limit> {
        seen.meter.tick()?;
        if residual.points() == 0 {
            self.check_play(residual);
            return Ok(());
        }
        let (phase, moves) = self.moves(residual, mover);
        let white = residual
            .forest()
            .vertices()
            .map(|v| u64::from(residual.colour(v) == White) << v)
            .sum();
        if seen.get(&(white, phase, mover)).is_none() {
            seen.insert((white, phase, mover), ())?;
            check_position(residual, phase, mover, &mut self.tallies);
        }
        for v in moves {
            let mut next = residual.clone();
            let centres = self.centres.len();
            self.enter(&mut next, mover, v, phase);
            self.explore(&next, mover.other(), seen)?;
            self.ledger.turns.pop();
            self.centres.truncate(centres);
        }
        Ok(())
    }

    /// The lemmas about a whole play, which has ended in `end`.
    fn check_play(&mut self, end: &Residual) {
        let Self {
            ledger, tallies, ..
        } = self;
        let order = end.forest().order() as i64;
        let turns = ledger.turns.len() as i64;
        let extra = ledger.extra_points();
        let critical = ledger.critical_turns();
        let surplus = |phase| {
            Some(ledger.phase(phase))
                .filter(|turns| !turns.is_empty())
                .map(|turns| turns.iter().map(|turn| turn.gain as i64 - 5).sum::<i64>())
        };
        let reds_after = |phase| {
            ledger
                .turns
                .iter()
                .find(|turn| turn.phase > phase)
                .map_or(end.reds(), |turn| turn.reds_before) as i64
        };
        if let Some(surplus) = surplus(1) {
            tallies.check("bujtas_lemma_4", surplus == extra && extra >= 0);
            tallies.check("bujtas_lemma_4_at_least", surplus >= extra && extra >= 0);
        }
        surplus(2).inspect(|&surplus| tallies.check("bujtas_lemma_6", surplus >= 0));
        if let Some(surplus) = surplus(3) {
            tallies.check("bujtas_lemma_11", 5 * critical <= order - reds_after(2));
            tallies.check("bujtas_lemma_12", surplus >= -critical);
        }
        surplus(4).inspect(|&surplus| tallies.check("bujtas_lemma_13", surplus == 0));
        for excuses in (0..ledger.turns.len()).filter_map(|i| ledger.excuses(i)) {
            tallies.check("bujtas_lemma_10", excuses.contains(&true));
        }
        let mut centres = self.centres.clone();
        centres.sort_unstable();
        centres.dedup();
        let excess = 3 * (centres.len() as i64 - extra);
        if let Some(opening) = surplus(0) {
            // The opening gains 3 for each red vertex and 1 for each blue one, so its surplus is e0.
            let reds = reds_after(0);
            let blues = opening + 5 - 3 * reds;
            tallies.check(
                "bujtas_lemma_5_staller",
                excess <= reds_after(1) - reds + 3 * blues,
            );
            tallies.check(
                "bujtas_turns_staller",
                5 * turns <= 3 * order - extra - opening + critical,
            );
        } else {
            tallies.check("bujtas_lemma_5", excess <= reds_after(1));
            tallies.check("bujtas_turns", 5 * turns <= 3 * order - extra + critical);
        }
    }
}

/// The lemmas about the position before a turn of `phase`.
fn check_position(residual: &Residual, phase: Phase, mover: Player, tallies: &mut Tallies) {
    let graph = residual.graph();
    let forest = residual.forest();
    let with = |colour| {
        forest
            .vertices()
            .filter(move |&v| residual.colour(v) == colour)
    };
    let gain = |v: usize| residual.gain(v).map_or(0, |(gain, _)| gain);
    let best = forest.vertices().map(gain).max().unwrap_or(0);
    let is_single = |v: usize| residual.whites(v).next().is_none();
    let is_paired = |v: usize| {
        residual.whites(v).count() == 1
            && residual.whites(v).all(|u| residual.whites(u).count() == 1)
    };
    let is_blue_leaf = |v: usize| residual.colour(v) == Blue && graph.degree(v) == 1;
    let has_blue_leaf = |v: usize| graph.neighbours(v).any(is_blue_leaf);
    // Whether `v` has exactly one neighbour besides `u`, and that one `fits`.
    let other_fits = |v: usize, u: usize, fits: &dyn Fn(usize) -> bool| {
        graph.degree(v) == 2 && graph.neighbours(v).all(|z| z == u || fits(z))
    };
    let is_thin = with(White).all(|v| is_single(v) || is_paired(v))
        && with(Blue).all(|v| graph.degree(v) <= 4);
    let traversal = Traversal::of(&graph);
    let large: Vec<&[usize]> = traversal
        .components()
        .filter(|part| part.len() >= 3)
        .collect();

    let keeps_neighbours = with(White).all(|v| graph.list(v) == forest.list(v));
    tallies.check(
        "bujtas_lemma_1",
        keeps_neighbours && with(White).chain(with(Blue)).all(|v| graph.degree(v) > 0),
    );
    tallies.check(
        "bujtas_lemma_2",
        with(White).chain(with(Blue)).all(|v| gain(v) >= 3),
    );
    if mover == Player::Min
        && large
            .iter()
            .any(|part| part.iter().any(|&v| is_blue_leaf(v)))
    {
        tallies.check("bujtas_lemma_3", best >= 7);
    }
    if best < 7 {
        let mut blues = large
            .iter()
            .copied()
            .flatten()
            .copied()
            .filter(|&v| residual.colour(v) == Blue);
        let is_sound = |v| {
            !is_blue_leaf(v)
                && graph
                    .neighbours(v)
                    .filter(|&u| is_single(u))
                    .all(|u| other_fits(v, u, &is_paired))
        };
        tallies.check("bujtas_lemma_7", is_thin && blues.all(is_sound));
    }
    if phase < 3 {
        return;
    }
    let fits = |z| is_paired(z) || is_single(z) && has_blue_leaf(z);
    let is_sound = |v| {
        graph
            .neighbours(v)
            .filter(|&u| is_single(u) && !has_blue_leaf(u))
            .all(|u| other_fits(v, u, &fits))
    };
    tallies.check("bujtas_lemma_8", is_thin && with(Blue).all(is_sound));
    for part in large {
        match (
            part.iter().filter(|&&v| is_blue_leaf(v)).count(),
            part.len(),
        ) {
            // A path BWB, or a short component without a blue leaf.
            (2 | 0, 3) => {}
            (0, _) => tallies.check("bujtas_lemma_9", part.iter().all(|&v| gain(v) <= 6)),
            _ => tallies.check("bujtas_lemma_9", best >= 8),
        }
    }
}
