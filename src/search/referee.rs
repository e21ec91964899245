//! Testing theorems as statements, over every position of a small game, apart from any search.

use super::dyadic::{Dyadic, ONE, whole};
use super::textbook::with_textbook;
use super::theorems::{PositionOf, cost};
use super::{Fingerprint, INFINITE, Player, Rules, Sums, Theorems};
use crate::limits::{Budget, Resources};
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

const PLAYERS: [Player; 2] = [Player::Min, Player::Max];
/// Monotonicity is checked for every pair among this many positions, evenly spread.
const PAIRED_POSITIONS: usize = 120;

/// Checks what a game claims in its [`Theorems`] and [`Sums`] against the definitions. Use one for
/// many games, so that it compares fingerprints between them.
#[derive(Default)]
pub struct Referee {
    lengths_by_shape: HashMap<Fingerprint, [u32; 2]>,
    numbers_by_shape: HashMap<(Fingerprint, Player), Dyadic>,
    /// How many positions it has examined.
    pub positions: usize,
    /// How many of them had the fingerprint of an earlier one.
    pub repeated_shapes: usize,
    /// How many legal moves the theorems skipped.
    pub skipped_moves: usize,
    /// How many cuts it has checked.
    pub cuts: usize,
}

impl Referee {
    /// Checks the bounds, the sensible moves and the fingerprints of every position that can arise.
    ///
    /// # Errors
    /// Names the first statement that fails, and where.
    pub fn check_theorems<T: Theorems>(&mut self, theorems: &T) -> Result<()> {
        let rules = theorems.rules();
        let positions = positions(rules);
        let lengths = lengths(rules, &positions)?;
        for &position in &positions {
            self.positions += 1;
            for mover in PLAYERS {
                let length = lengths[&position][mover as usize];
                check_bounds(theorems, position, mover, length)?;
                let legal = options(rules, position, mover, rules.moves(position, mover));
                let kept = options(
                    rules,
                    position,
                    mover,
                    theorems.sensible_moves(position, mover),
                );
                ensure!(
                    kept.iter().all(|option| legal.contains(option)),
                    "a sensible move of {mover:?} is illegal in {position:?}"
                );
                self.skipped_moves += legal.len().saturating_sub(kept.len());
                let kept_lengths = kept.iter().map(|(option, cost)| {
                    lengths[option][mover.other() as usize].saturating_add(*cost)
                });
                ensure!(
                    legal.is_empty() || mover.best(kept_lengths) == Some(length),
                    "no sensible move of {mover:?} is optimal in {position:?}"
                );
            }
            if let Some(shape) = theorems.fingerprint(position, &mut T::Scratch::default()) {
                let earlier = self.lengths_by_shape.insert(shape, lengths[&position]);
                self.repeated_shapes += usize::from(earlier.is_some());
                ensure!(
                    earlier.is_none_or(|earlier| earlier == lengths[&position]),
                    "{position:?} has the fingerprint of a position of another length"
                );
            }
        }
        Ok(())
    }

    /// Checks all that [`Self::check_theorems`] does, the hypotheses of the theorem on sums, and its
    /// conclusions with either passer.
    ///
    /// # Errors
    /// Names the first statement that fails, and where.
    pub fn check_sums<S: Sums>(&mut self, sums: &S) -> Result<()> {
        self.check_theorems(sums)?;
        let positions = positions(sums.rules());
        check_order(sums, &positions)?;
        let mut by_passer = PLAYERS.map(|passer| Passing::new(sums, passer));
        for &position in &positions {
            check_components(sums, position)?;
            for game in &mut by_passer {
                let number = game.check(position)?;
                self.cuts += game.check_cuts(position, number)?;
                if let Some(shape) = sums.fingerprint(position, &mut S::Scratch::default()) {
                    let earlier = self.numbers_by_shape.insert((shape, game.passer), number);
                    ensure!(
                        earlier.is_none_or(|earlier| earlier == number),
                        "{position:?} has the fingerprint of a position of another number"
                    );
                }
            }
            let [low, high] = by_passer.each_mut().map(|game| game.number(position));
            ensure!(
                low == high || !sums.passing_never_helps(),
                "a pass helps in {position:?}"
            );
        }
        Ok(())
    }
}

/// Every position that can arise, whoever makes each move.
fn positions<R: Rules>(rules: &R) -> Vec<R::Position> {
    let mut found = vec![rules.start()];
    let mut seen = HashSet::from([rules.start()]);
    let mut next = 0;
    while let Some(&position) = found.get(next) {
        for mover in PLAYERS {
            let options = rules
                .moves(position, mover)
                .map(|chosen| rules.play(position, mover, chosen));
            found.extend(options.filter(|&option| seen.insert(option)));
        }
        next += 1;
    }
    found
}

/// The length of each position, when Min starts and when Max does.
fn lengths<R: Rules>(
    rules: &R,
    positions: &[R::Position],
) -> Result<HashMap<R::Position, [u32; 2]>> {
    let budget = Budget::new(Arc::new(Resources::new(usize::MAX, 1)), None);
    Ok(with_textbook(rules, &budget, |textbook| {
        let mut lengths = HashMap::new();
        for &position in positions {
            let min = textbook.value(position, Player::Min)?;
            lengths.insert(position, [min, textbook.value(position, Player::Max)?]);
        }
        Ok(lengths)
    })?)
}

/// Where each of the `moves` leads, and what it costs.
fn options<R: Rules>(
    rules: &R,
    position: R::Position,
    mover: Player,
    moves: impl Iterator<Item = R::Move>,
) -> Vec<(R::Position, u32)> {
    let option = |chosen| (rules.play(position, mover, chosen), cost(rules, chosen));
    moves.map(option).collect()
}

/// In a sum both players have the same options.
fn all_options<S: Sums>(sums: &S, position: PositionOf<S>) -> Vec<PositionOf<S>> {
    let rules = sums.rules();
    let moves = rules.moves(position, Player::Min);
    moves
        .map(|chosen| rules.play(position, Player::Min, chosen))
        .collect()
}

fn check_bounds<T: Theorems>(
    theorems: &T,
    position: PositionOf<T>,
    mover: Player,
    length: u32,
) -> Result<()> {
    let near = (0..3).flat_map(|gap| [length.saturating_sub(gap), length.saturating_add(gap)]);
    for target in near.chain([0, INFINITE - 1]) {
        let bounds = theorems.bounds(position, mover, target);
        ensure!(
            (bounds.lower..=bounds.upper).contains(&length),
            "{bounds:?} miss the length {length} of {position:?} with {mover:?} to move"
        );
    }
    Ok(())
}

fn check_order<S: Sums>(sums: &S, positions: &[PositionOf<S>]) -> Result<()> {
    let spread = positions
        .iter()
        .step_by(positions.len().div_ceil(PAIRED_POSITIONS));
    let sample: Vec<_> = spread
        .map(|&position| (position, all_options(sums, position)))
        .collect();
    for (harder, harder_options) in &sample {
        ensure!(
            harder_options
                .iter()
                .all(|&option| sums.is_no_harder(option, *harder)),
            "a move from {harder:?} leads up the order"
        );
        for (easier, easier_options) in sample
            .iter()
            .filter(|(easier, _)| sums.is_no_harder(*easier, *harder))
        {
            let max_can_follow = easier_options.iter().all(|&option| {
                harder_options
                    .iter()
                    .any(|&other| sums.is_no_harder(option, other))
            });
            let min_can_follow = harder_options.iter().all(|&other| {
                easier_options
                    .iter()
                    .chain([easier])
                    .any(|&option| sums.is_no_harder(option, other))
            });
            ensure!(
                max_can_follow && min_can_follow,
                "{easier:?} does not follow {harder:?}"
            );
        }
    }
    Ok(())
}

/// The options of a position must be those of its components, each beside the other components.
fn check_components<S: Sums>(sums: &S, position: PositionOf<S>) -> Result<()> {
    let split = |position| sums.components(position).collect::<HashSet<_>>();
    let parts = split(position);
    let whole: Vec<_> = all_options(sums, position).into_iter().map(split).collect();
    let mut by_parts = Vec::new();
    for &part in &parts {
        for option in all_options(sums, part) {
            let others = parts.iter().copied().filter(|&other| other != part);
            by_parts.push(others.chain(split(option)).collect::<HashSet<_>>());
        }
    }
    ensure!(
        whole.len() == by_parts.len()
            && whole.iter().all(|option| by_parts.contains(option))
            && by_parts.iter().all(|option| whole.contains(option)),
        "{position:?} is not the sum of its components"
    );
    let most = sums.most_moves(position);
    let rest = all_options(sums, position)
        .into_iter()
        .map(|option| sums.most_moves(option));
    ensure!(
        rest.max().map_or(most == 0, |rest| rest < most),
        "a play from {position:?} can outlast the most moves"
    );
    Ok(())
}

/// The game in which one player may pass, solved from the definitions and never split.
struct Passing<'a, S: Sums> {
    sums: &'a S,
    passer: Player,
    lengths: HashMap<(PositionOf<S>, Player), u32>,
    numbers: HashMap<PositionOf<S>, Option<Dyadic>>,
}

impl<'a, S: Sums> Passing<'a, S> {
    fn new(sums: &'a S, passer: Player) -> Self {
        Self {
            sums,
            passer,
            lengths: HashMap::new(),
            numbers: HashMap::new(),
        }
    }

    fn length(&mut self, position: PositionOf<S>, mover: Player) -> u32 {
        if let Some(&length) = self.lengths.get(&(position, mover)) {
            return length;
        }
        let mut choices = Vec::new();
        for option in all_options(self.sums, position) {
            choices.push(1 + self.length(option, mover.other()));
        }
        if mover == self.passer && !choices.is_empty() {
            choices.push(self.length(position, mover.other()));
        }
        let length = mover.best(choices).unwrap_or(0);
        self.lengths.insert((position, mover), length);
        length
    }

    /// `None` if an interval is empty.
    fn number(&mut self, position: PositionOf<S>) -> Option<Dyadic> {
        if let Some(&number) = self.numbers.get(&position) {
            return number;
        }
        let options = all_options(self.sums, position).into_iter();
        let numbers: Vec<_> = options
            .map(|option| self.number(option))
            .collect::<Option<_>>()?;
        let number = match numbers.iter().max().zip(numbers.iter().min()) {
            Some((&a, &b)) => self.simplest_between(a, b + 2 * ONE),
            None => Some(0),
        };
        self.numbers.insert(position, number);
        number
    }

    fn simplest_between(&self, low: Dyadic, high: Dyadic) -> Option<Dyadic> {
        (0..=ONE.ilog2()).rev().find_map(|power| {
            let multiples = (low >> power) + 1..=(high - 1) >> power;
            self.passer
                .best(multiples)
                .map(|multiple| multiple << power)
        })
    }

    /// Checks that the cuts of a position bound its `number`, and counts them.
    fn check_cuts(&mut self, position: PositionOf<S>, number: Dyadic) -> Result<usize> {
        let sums = self.sums;
        let is_smaller = |part| sums.most_moves(part) < sums.most_moves(position);
        let halves = sums.harder_halves(position);
        if let Some(halves) = halves {
            let sum: Option<Dyadic> = halves.iter().map(|&half| self.number(half)).sum();
            ensure!(
                sum >= Some(number) && halves.into_iter().all(is_smaller),
                "{halves:?} are no harder halves of {position:?}"
            );
        }
        let easier = sums.easier_sum(position);
        if let Some(easier) = easier {
            let is_bound = self.number(easier).is_some_and(|less| less <= number);
            ensure!(
                is_bound && is_smaller(easier) && sums.is_no_harder(easier, position),
                "{easier:?} is no easier sum for {position:?}"
            );
        }
        Ok(usize::from(halves.is_some()) + usize::from(easier.is_some()))
    }

    /// Checks the conclusions of the theorem at one position, and returns its number.
    fn check(&mut self, position: PositionOf<S>) -> Result<Dyadic> {
        let sums = self.sums;
        let place = |passer| format!("{position:?} when {passer:?} may pass");
        let number = self.number(position);
        let parts: Option<Dyadic> = sums
            .components(position)
            .map(|part| self.number(part))
            .sum();
        let Some(number) = number.filter(|_| number == parts) else {
            anyhow::bail!(
                "the numbers of the components do not add in {}",
                place(self.passer)
            );
        };
        for (mover, rounded) in [(Player::Min, number), (Player::Max, number + ONE - 1)] {
            let length = self.length(position, mover);
            ensure!(
                whole(length) == rounded / ONE * ONE,
                "the number does not give the length of {}",
                place(self.passer)
            );
            check_bounds(sums, position, mover, length)?;
            let rules = sums.rules();
            let kept = sums.sensible_moves(position, mover);
            let kept =
                mover.best(kept.map(|chosen| self.number(rules.play(position, mover, chosen))));
            let all = all_options(sums, position).into_iter();
            ensure!(
                kept == mover.best(all.map(|option| self.number(option))),
                "skipping moves of {mover:?} changes the number of {}",
                place(self.passer)
            );
        }
        Ok(number)
    }
}
