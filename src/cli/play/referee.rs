//! Playing and showing a game of any kind, within the limits of the command.

use super::{Args, First, Style};
use crate::cli::{Status, print};
use anyhow::{Context, Result, ensure};
use graphgames::experiment::Limits;
use graphgames::games::play::{Optimal, Position, Random, Strategy, play_out};
use graphgames::games::{Player, Solver};
use graphgames::graph::Graph;
use graphgames::limits::Limit;
use graphgames::report::drawing::{Depicted, Drawing, gallery};
use graphgames::report::tables::aligned;
use graphgames::report::{Rich, Scene};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::cell::RefCell;

const MAX_FRAMES: usize = 400;
/// A generous measure of the memory that a move takes until it is printed, apart from its effect.
const BYTES_PER_MOVE: usize = 512;
/// An effect is held in its row, and in the printed text, which grows by doubling.
const COPIES_OF_AN_EFFECT: usize = 4;

/// A strategy that only one game has, if it applies.
pub type Special<'a, P> = Option<Box<dyn Strategy<P> + 'a>>;

/// What all games need in order to be shown.
pub struct Referee<'a> {
    pub args: &'a Args,
    pub graph: &'a Graph,
    pub names: Vec<String>,
    pub limits: &'a Limits,
    /// What the sides are called.
    pub sides: [&'a str; 2],
}

/// Optimal play by a solver that both sides use, so that one clock runs for the whole command.
struct SharedOptimal<'a>(&'a RefCell<Solver>);

impl<P: Position> Strategy<P> for SharedOptimal<'_> {
    fn choose(&mut self, position: &P, side: Player) -> Result<usize, Limit> {
        Optimal(&mut self.0.borrow_mut()).choose(position, side)
    }
}

/// A game as it was played.
#[derive(Default)]
struct Transcript {
    line: Vec<(Player, usize)>,
    /// What each move of the line did, in words.
    effects: Vec<String>,
}

impl Referee<'_> {
    pub fn show<'s, P: Depicted>(
        &self,
        mut start: P,
        value_name: &str,
        special: impl Fn(&P, Style, Player) -> Result<Special<'s, P>>,
        annotate: impl Fn(&P, &[(Player, usize)]) -> Vec<String>,
    ) -> Result<Status> {
        let args = self.args;
        let mover = self.open(&mut start)?;
        let solver = RefCell::new(self.limits.solver(args.work.solver.unwrap_or_default()));
        // The first check starts the clock.
        solver.borrow().budget.check(0)?;
        if args.min == Style::Optimal && args.max == Style::Optimal {
            self.print_values(&start, mover, value_name, &mut solver.borrow_mut())?;
        }
        let strategy = |style, side: Player| -> Result<Box<dyn Strategy<P> + '_>> {
            let mut rng = ChaCha8Rng::seed_from_u64(args.work.seed.unwrap_or(0));
            rng.set_stream(side as u64);
            Ok(match style {
                Style::Optimal => Box::new(SharedOptimal(&solver)),
                Style::Random => Box::new(Random::new(rng, true)),
                _ => special(&start, style, side)?.with_context(|| {
                    format!(
                        "{} has no strategy `{}` in this game on this graph; see --help",
                        self.sides[side as usize],
                        format!("{style:?}").to_lowercase()
                    )
                })?,
            })
        };
        let mut min = strategy(args.min, Player::Min)?;
        let mut max = strategy(args.max, Player::Max)?;
        let Transcript { line, effects } =
            self.play(&start, mover, &mut *min, &mut *max, &solver)?;
        self.print_game(&line, effects, &annotate(&start, &line))?;
        if let Some(path) = &args.out {
            self.strip(start.clone(), &line)?.save(path)?;
        }
        Ok(Status::Done)
    }

    /// Makes the moves of `--moves`, and returns who is then to move.
    fn open(&self, position: &mut impl Position) -> Result<Player> {
        let mut mover = match self.args.first {
            First::Min => Player::Min,
            First::Max => Player::Max,
        };
        for name in &self.args.moves {
            let v = self
                .names
                .iter()
                .position(|other| other == name.trim())
                .with_context(|| format!("the graph has no vertex `{name}`"))?;
            ensure!(position.is_legal(v), "the move `{name}` is not legal");
            position.play(v);
            mover = mover.other();
        }
        Ok(mover)
    }

    /// Prints the value of the position and of each move.
    fn print_values<P: Position>(
        &self,
        position: &P,
        mover: Player,
        value_name: &str,
        solver: &mut Solver,
    ) -> Result<()> {
        let value = position.value(mover, solver)?;
        let side = self.sides[mover as usize];
        print(format!("{value_name}: {value} ({side} to move)\n\n"))?;
        let moves = position.move_values(mover, solver)?;
        let best = P::preference(mover).best(moves.iter().map(|&(_, value)| value));
        let mut rows = vec![vec!["move".into(), format!("{value_name} after it")]];
        for (v, value) in moves {
            let mark = if Some(value) == best { "best" } else { "" };
            rows.push(vec![self.names[v].clone(), value.to_string(), mark.into()]);
        }
        print(aligned(&rows) + "\n")
    }

    /// Plays to the end, unless the time runs out or the transcript outgrows the memory.
    fn play<P: Depicted>(
        &self,
        start: &P,
        mover: Player,
        min: &mut dyn Strategy<P>,
        max: &mut dyn Strategy<P>,
        solver: &RefCell<Solver>,
    ) -> Result<Transcript, Limit> {
        let mut transcript = Transcript::default();
        let mut before = start.clone();
        let mut room = self.limits.resources.memory();
        play_out(&mut start.clone(), mover, min, max, |after, side, v| {
            solver.borrow().budget.check(1)?;
            let effect = after.effect(&before, &self.names);
            let bytes = BYTES_PER_MOVE + COPIES_OF_AN_EFFECT * effect.len();
            room = room.checked_sub(bytes).ok_or(Limit::Memory)?;
            before.play(v);
            transcript.line.push((side, v));
            transcript.effects.push(effect);
            Ok(())
        })?;
        Ok(transcript)
    }

    /// Prints a row for each move, with a note if there are any.
    fn print_game(
        &self,
        line: &[(Player, usize)],
        effects: Vec<String>,
        notes: &[String],
    ) -> Result<()> {
        let mut header = ["turn", "player", "move", "effect"]
            .map(String::from)
            .to_vec();
        header.extend(notes.first().map(|_| "ledger".into()));
        let mut rows = vec![header];
        for (i, (&(side, v), effect)) in line.iter().zip(effects).enumerate() {
            let mut row = vec![
                (i + 1).to_string(),
                self.sides[side as usize].into(),
                self.names[v].clone(),
                effect,
            ];
            row.extend(notes.get(i).cloned());
            rows.push(row);
        }
        print(aligned(&rows) + &format!("\nThe game ends after {} move(s).\n", line.len()))
    }

    fn strip<P: Depicted>(&self, mut position: P, line: &[(Player, usize)]) -> Result<Scene> {
        ensure!(
            line.len() < MAX_FRAMES,
            "the game is too long to draw: the limit is {MAX_FRAMES} positions"
        );
        let drawing = Drawing::new(self.graph)?;
        let mut frames = vec![(
            position.depict(&drawing, &self.names, None),
            Rich::plain("start"),
        )];
        for (i, &(side, v)) in line.iter().enumerate() {
            position.play(v);
            let caption = format!(
                "{}. {} plays {}",
                i + 1,
                self.sides[side as usize],
                self.names[v]
            );
            frames.push((
                position.depict(&drawing, &self.names, Some(v)),
                Rich::plain(&caption),
            ));
        }
        Ok(gallery(frames))
    }
}
