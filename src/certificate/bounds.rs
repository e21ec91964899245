//! Proofs of bounds on the length of a monotone game. One code writes both, as [goals](super::oracle).

use super::ledger::{Draft, Fact, Halt, Ledger};
use super::oracle::{Oracle, Side, is_strict};
use crate::limits::Limit;
use crate::search::dyadic::{Dyadic, ONE, grain, whole};
use crate::search::length::{self, LengthSearch};
use crate::search::sums::{self, Sum, SumSearch};
use crate::search::theorems::PositionOf;
use crate::search::worker::{Stop, Worker};
use crate::search::{self, Player, Question, Rules, Solver, Sums};

/// How a game's positions and bounds are written. Vertices and items are numbered as in the format.
pub(crate) trait Provable: Sums<Game: Rules<Move = usize>> {
    fn vertex(&self, chosen: usize) -> usize;

    fn an_item(&self, component: PositionOf<Self>) -> usize;

    /// The items, in orders that correspond for positions with equal fingerprints.
    fn items_by_shape(&self, position: PositionOf<Self>, scratch: &mut Self::Scratch)
    -> Vec<usize>;

    /// The items of `position` that a `part` of one of its cuts lacks.
    fn items_outside(&self, _position: PositionOf<Self>, _part: PositionOf<Self>) -> Vec<usize> {
        unreachable!("this game has no cuts")
    }

    /// A step that gives a lower bound of at least `goal`.
    fn lower_step(&self, position: PositionOf<Self>, goal: Dyadic) -> Option<Step>;

    /// At most `most` vertices that end the game.
    fn cover(&self, position: PositionOf<Self>, most: u32) -> Option<Vec<usize>>;
}

/// A line that bounds the length without looking at any option.
pub(crate) struct Step {
    pub word: &'static str,
    pub numbers: Vec<usize>,
    pub bound: Dyadic,
}

/// The bounds with the prover to move, and with the opponent.
impl Fact for [Dyadic; 2] {
    const NONE: Self = [Dyadic::MIN; 2];

    fn and(self, other: Self) -> Self {
        [self[0].max(other[0]), self[1].max(other[1])]
    }
}

/// Answers the question, and proves each bound that the window needs.
pub(crate) fn prove<const K: usize, G: Provable>(
    game: &G,
    question: Question<PositionOf<G>>,
    by_sums: bool,
    draft: &mut Draft,
    solver: &mut Solver,
) -> Result<u32, Halt> {
    let value = match by_sums {
        true => search::by_sums(game, question, solver)?,
        false => search::by_theorems(game, question, solver)?,
    };
    let sides = [
        (Player::Max, "at-least", value > question.window.low),
        (Player::Min, "at-most", value < question.window.high),
    ];
    for (prover, conclusion, _) in sides.into_iter().filter(|side| side.2) {
        let side = Side { prover };
        let mut goal = side.sign() * whole(value);
        if question.mover == prover {
            goal += 1 - ONE;
        }
        let proved = by_sums
            && prove_by_numbers::<K, G>(game, side, question.position, goal, draft, solver)?;
        if !proved {
            draft.line("lengths", [side.sign()]);
            Ledger::new(draft).fill::<K>(solver, length::FINGERPRINT_COST, |ledger, worker| {
                let oracle = Oracle::Lengths(LengthSearch::new(game));
                Writer::new(game, side, oracle, ledger).need(worker, None, question.position, goal)
            })?;
        }
        draft.line(conclusion, [value.into()]);
    }
    Ok(value)
}

/// Proves `goal` if it holds although the opponent may pass, and says whether it does.
fn prove_by_numbers<const K: usize, G: Provable>(
    game: &G,
    side: Side,
    start: PositionOf<G>,
    goal: Dyadic,
    draft: &mut Draft,
    solver: &mut Solver,
) -> Result<bool, Halt> {
    let passer = (!game.passing_never_helps()).then_some(side.prover.other());
    let cuts = solver.tuning.reductions;
    let cost = sums::fingerprint_cost(game);
    let holds = solver.search::<K, _>(cost, |worker| {
        let mut oracle = Oracle::Numbers(SumSearch::new(game, passer, cuts));
        let Sum { largest, rest } = oracle.split(worker, start)?;
        let holds = oracle.meets(worker, side, largest, goal - side.sign() * rest)?;
        Ok(u32::from(holds))
    });
    if matches!(holds, Ok(0) | Err(Limit::TooLarge)) {
        return Ok(false);
    }
    holds?;
    draft.line("numbers", [side.sign()]);
    Ledger::new(draft).fill::<K>(solver, cost, |ledger, worker| {
        let oracle = Oracle::Numbers(SumSearch::new(game, passer, cuts));
        Writer::new(game, side, oracle, ledger).need(worker, None, start, goal)
    })?;
    Ok(true)
}

struct Writer<'a, 'b, G: Provable> {
    game: &'a G,
    side: Side,
    oracle: Oracle<'a, G>,
    ledger: &'a mut Ledger<'b, PositionOf<G>, [Dyadic; 2]>,
    scratch: G::Scratch,
}

impl<'a, 'b, G: Provable> Writer<'a, 'b, G> {
    fn new(
        game: &'a G,
        side: Side,
        oracle: Oracle<'a, G>,
        ledger: &'a mut Ledger<'b, PositionOf<G>, [Dyadic; 2]>,
    ) -> Self {
        Self {
            game,
            side,
            oracle,
            ledger,
            scratch: G::Scratch::default(),
        }
    }

    fn by_numbers(&self) -> bool {
        matches!(self.oracle, Oracle::Numbers(_))
    }

    fn is_proved(&self, position: PositionOf<G>, goal: Dyadic) -> bool {
        let most = self.game.most_moves(position);
        let evident = match self.side.prover {
            Player::Max => whole(most.min(1)),
            Player::Min => -whole(most),
        };
        evident >= goal || self.ledger.fact(position)[usize::from(!is_strict(goal))] >= goal
    }

    /// Records a bound that a step has given for the turn that it speaks of.
    fn learn(&mut self, position: PositionOf<G>, bound: Dyadic) {
        let mut fact = [bound; 2];
        if !self.by_numbers() {
            fact[usize::from(is_strict(bound))] = Dyadic::MIN;
        }
        self.ledger.learn(position, fact);
    }

    /// Proves `goal` for the `position` that is the current one, or its option after `chosen`.
    fn need<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        chosen: Option<usize>,
        position: PositionOf<G>,
        goal: Dyadic,
    ) -> Result<(), Halt> {
        let game = self.game;
        let vertex = chosen.map(|chosen| game.vertex(chosen));
        let Sum { largest, rest } = self.oracle.split(worker, position)?;
        let mut goals = Vec::new();
        if let Oracle::Numbers(search) = &mut self.oracle
            && largest != position
        {
            for part in game.components(position).filter(|&part| part != largest) {
                goals.push((part, self.side.sign() * search.number(worker, part)?));
            }
        }
        goals.push((largest, goal - self.side.sign() * rest));
        for (part, goal) in goals {
            if !self.is_proved(part, goal) {
                self.ledger
                    .go(vertex, (part != position).then(|| game.an_item(part)))?;
                self.prove(worker, part, goal)?;
                self.ledger.back();
            }
        }
        Ok(())
    }

    /// Proves `goal` for the current position.
    fn prove<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: PositionOf<G>,
        goal: Dyadic,
    ) -> Result<(), Halt> {
        let game = self.game;
        if self.is_proved(position, goal) || self.prove_at_once(position, goal) {
            return Ok(());
        }
        if game.most_moves(position) == 0 {
            return Err(Halt::no_proof());
        }
        worker.tick(0)?;
        self.ledger.classify(
            position,
            &mut self.scratch,
            |position, scratch| game.fingerprint(position, scratch).expect("it has shapes"),
            |position, scratch| game.items_by_shape(position, scratch),
        );
        if self.is_proved(position, goal) || self.prove_by_cut(worker, position, goal)? {
            Ok(())
        } else if is_strict(goal) {
            self.prove_by_move(worker, position, goal - 1)
        } else {
            self.prove_by_replies(worker, position, goal)
        }
    }

    /// Proves `goal` by a step that looks at no option, if there is one.
    fn prove_at_once(&mut self, position: PositionOf<G>, goal: Dyadic) -> bool {
        let step = match self.side.prover {
            Player::Max => self.game.lower_step(position, goal),
            Player::Min => self.cover_step(position, goal),
        };
        let Some(Step {
            word,
            numbers,
            bound,
        }) = step
        else {
            return false;
        };
        debug_assert!(bound >= goal);
        self.ledger
            .draft
            .line(word, numbers.into_iter().map(|number| number as i64));
        // Only a strict lower bound depends on whose turn it is.
        match self.side.prover == Player::Max && is_strict(bound) {
            true => self.learn(position, bound),
            false => self.ledger.learn(position, [bound; 2]),
        }
        true
    }

    fn cover_step(&self, position: PositionOf<G>, goal: Dyadic) -> Option<Step> {
        let most = ((1 - goal) / (2 * ONE)).max(0) as u32;
        let cover = self.game.cover(position, most)?;
        (!cover.is_empty()).then(|| Step {
            word: "cover",
            bound: 1 - 2 * whole(cover.len() as u32),
            numbers: cover,
        })
    }

    /// Proves `goal` by the cut that the search would try, if that is close enough.
    fn prove_by_cut<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: PositionOf<G>,
        goal: Dyadic,
    ) -> Result<bool, Halt> {
        let side = self.side;
        let Oracle::Numbers(search) = &mut self.oracle else {
            return Ok(false);
        };
        let Some(cut) = search.cut(worker, position, side.prover)? else {
            return Ok(false);
        };
        let goal_left = goal - side.sign() * cut.sum.rest;
        if !self
            .oracle
            .meets(worker, side, cut.sum.largest, goal_left)?
        {
            return Ok(false);
        }
        let larger_rest = side.sign() * self.oracle.split(worker, cut.larger)?.rest;
        let larger_goal = goal_left + larger_rest;
        let smaller = cut.smaller.map(|smaller| (smaller, goal - larger_goal));
        for (part, goal) in smaller.into_iter().chain([(cut.larger, larger_goal)]) {
            if !self.is_proved(part, goal) {
                self.ledger
                    .drop_items(self.game.items_outside(position, part))?;
                self.need(worker, None, part, goal)?;
                self.ledger.back();
            }
        }
        let cut_off = self.game.items_outside(position, cut.larger);
        self.ledger
            .draft
            .line("cut", cut_off.into_iter().map(|item| item as i64));
        self.learn(position, goal);
        Ok(true)
    }

    /// Proves that the bound exceeds `y`.
    fn prove_by_move<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: PositionOf<G>,
        y: Dyadic,
    ) -> Result<(), Halt> {
        let goal = y - self.side.prover_adds();
        let Some((chosen, option)) = self.choose(worker, position, goal)? else {
            return match grain(y) < ONE {
                true => self.prove(worker, position, y + grain(y)),
                false => Err(Halt::no_proof()),
            };
        };
        self.need(worker, Some(chosen), option, goal)?;
        self.ledger
            .draft
            .line("move", [self.game.vertex(chosen) as i64]);
        self.learn(position, y + 1);
        Ok(())
    }

    /// A move of the prover whose option meets `goal`: if possible one that is already proved, or
    /// else the one that the search took.
    fn choose<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: PositionOf<G>,
        goal: Dyadic,
    ) -> Result<Option<(usize, PositionOf<G>)>, Stop> {
        let side = self.side;
        let rules = self.game.rules();
        let mut candidates = Vec::new();
        for chosen in self.game.sensible_moves(position, side.prover) {
            let option = rules.play(position, side.prover, chosen);
            let sum = self.oracle.split(worker, option)?;
            let goal_left = goal - side.sign() * sum.rest;
            if self.is_proved(sum.largest, goal_left) {
                return Ok(Some((chosen, option)));
            }
            let rank = match &self.oracle {
                Oracle::Numbers(search) => {
                    let comparison = side.comparison(goal + side.prover_adds() + 1).0;
                    search.rank(sum, comparison) + search.distaste(side.prover, chosen)
                }
                Oracle::Lengths(_) => rules.rank(position, side.prover, chosen).into(),
            };
            let is_unknown = !self.oracle.recalls(worker, side, sum.largest, goal_left);
            candidates.push(((is_unknown, rank), (chosen, option), sum.largest, goal_left));
        }
        candidates.sort_by_key(|candidate| candidate.0);
        for (_, choice, largest, goal_left) in candidates {
            if self.oracle.meets(worker, side, largest, goal_left)? {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    /// Proves that the bound is at least `y`.
    fn prove_by_replies<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: PositionOf<G>,
        y: Dyadic,
    ) -> Result<(), Halt> {
        let game = self.game;
        let opponent = self.side.prover.other();
        if self.by_numbers() {
            self.prove(worker, position, y - grain(y) + 1)?;
        }
        for chosen in game.sensible_moves(position, opponent) {
            let option = game.rules().play(position, opponent, chosen);
            self.need(
                worker,
                Some(chosen),
                option,
                y - self.side.opponent_adds() + 1,
            )?;
        }
        let number = self.side.sign() * y;
        let power = (ONE / grain(y)).ilog2();
        let fraction = [number / ONE, number % ONE / grain(y), power.into()];
        self.ledger.draft.line("all", fraction);
        self.learn(position, y);
        Ok(())
    }
}
