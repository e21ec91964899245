//! Playing and showing a game of any kind, within the limits of the command.

use super::players::{Contestant, OPTIMAL};
use super::{Args, Part};
use crate::cli::draw::report_flaws;
use crate::cli::print;
use crate::experiment::run::Limits;
use crate::front::play::Resumed;
use crate::limits::{Budget, Limit};
use crate::number::Number;
use crate::registry::{Ending, GameEntry, MoveFacts, Opening, Playable, Registry, Seat};
use crate::report::drawing::{Drawing, gallery};
use crate::report::tables::aligned;
use crate::report::{ImageFormat, Rich, Scene};
use crate::search::{Player, Scoring, Solver, Window};
use crate::text::inert;
use anyhow::{Result, ensure};

const MAX_FRAMES: usize = 400;
/// A generous measure of the memory that a move takes until it is printed, apart from its effect.
const BYTES_PER_MOVE: usize = 512;
/// An effect is held in its row, and in the printed text, which grows by doubling.
const COPIES_OF_AN_EFFECT: usize = 4;

/// One game, and all that the command says of it.
pub struct Show<'a> {
    pub args: &'a Args,
    pub registry: &'a Registry,
    pub game: &'a GameEntry,
    pub opening: Opening<'a>,
    pub names: Vec<String>,
    pub limits: Limits,
}

/// A game as it was played.
struct Transcript {
    line: Vec<(Player, usize)>,
    facts: Vec<MoveFacts>,
    /// What each move of the line did, in words.
    effects: Vec<String>,
    ending: Ending,
}

fn print_csv(rows: &[Vec<String>]) -> Result<()> {
    let mut out = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        out.write_record(row.iter().map(|cell| inert(cell)))?;
    }
    print(out.into_inner()?)
}

impl<'a> Show<'a> {
    pub fn run(&self) -> Result<()> {
        let Resumed {
            mut position,
            mover,
            played,
        } = self.after_given_moves()?;
        let mut solver = self
            .limits
            .solver(self.args.work.solver.unwrap_or_default());
        let budget = Budget::new(self.limits.resources.clone(), self.limits.timeout);
        // The first check starts a clock, and both run for the whole command.
        solver.budget.check(0)?;
        budget.check(0)?;
        let is_optimal = self.args.min == OPTIMAL && self.args.max == OPTIMAL;
        match self.args.csv {
            None if is_optimal => self.print_values(&*position, mover, &mut solver)?,
            Some(Part::Moves) => {
                self.print_moves_as_csv(&*position, mover, &mut solver)?;
                if self.args.out.is_none() {
                    return Ok(());
                }
            }
            _ => {}
        }
        let seats = [Player::Min, Player::Max].map(|side| Seat {
            opening: self.opening,
            played: &played,
            side,
            budget: &budget,
        });
        let contestants = [
            Contestant::new(self, seats[0])?,
            Contestant::new(self, seats[1])?,
        ];
        let transcript = self.play(&mut *position, mover, contestants, &mut solver)?;
        let turns = self.turns(&transcript, seats);
        match self.args.csv {
            None => print(format!(
                "{}\n{}\n",
                aligned(&turns),
                self.last_words(&transcript)
            ))?,
            Some(Part::Turns) => print_csv(&turns)?,
            Some(Part::Moves) => {}
        }
        if let Some(path) = &self.args.out {
            let strip = self.strip(&transcript)?;
            report_flaws(&strip, ImageFormat::of(path)?)?;
            strip.save(path)?;
        }
        Ok(())
    }

    /// The position after the moves of `--moves`.
    fn after_given_moves(&self) -> Result<Resumed<'a>> {
        let mut resumed = Resumed::begin(self.game, self.opening, self.args.first())?;
        for name in &self.args.moves {
            resumed.play(name.trim(), &self.names)?;
        }
        Ok(resumed)
    }

    fn value_in_words(&self, value: u32) -> String {
        match self.game.scoring {
            Scoring::Win if value == 1 => self.game.side(Player::Min).into(),
            Scoring::Win => self.game.side(Player::Max).into(),
            Scoring::Length | Scoring::Nimber => Number::from_game_value(value).to_string(),
        }
    }

    /// Prints the value of the position and of each move.
    fn print_values(
        &self,
        position: &dyn Playable,
        mover: Player,
        solver: &mut Solver,
    ) -> Result<()> {
        let meaning = match self.game.scoring {
            Scoring::Nimber => "nimber",
            Scoring::Length => "moves left",
            Scoring::Win => "winner",
        };
        let value = self.value_in_words(position.value(mover, Window::ALL, solver)?);
        let side = self.game.side(mover);
        print(format!("{meaning}: {value} ({side} to move)\n\n"))?;
        let mut rows = vec![vec!["move".into(), format!("{meaning} after it")]];
        for valued in self
            .game
            .valued_moves(position, mover, &self.names, solver)?
        {
            let is_free = self.game.scoring == Scoring::Length && !valued.facts.is_counted;
            let mark = match (valued.is_best, is_free) {
                (true, true) => "best, not counted",
                (true, false) => "best",
                (false, true) => "not counted",
                (false, false) => "",
            };
            rows.push(vec![
                valued.facts.name,
                self.value_in_words(valued.leaves),
                mark.into(),
            ]);
        }
        print(aligned(&rows) + "\n")
    }

    fn print_moves_as_csv(
        &self,
        position: &dyn Playable,
        mover: Player,
        solver: &mut Solver,
    ) -> Result<()> {
        let mut rows = vec![["move", "value_after", "best"].map(String::from).to_vec()];
        for valued in self
            .game
            .valued_moves(position, mover, &self.names, solver)?
        {
            rows.push(vec![
                valued.facts.name,
                self.value_in_words(valued.leaves),
                u8::from(valued.is_best).to_string(),
            ]);
        }
        print_csv(&rows)
    }

    /// Plays to the end, unless the time runs out or the transcript outgrows the memory.
    fn play(
        &self,
        position: &mut dyn Playable,
        mut mover: Player,
        mut contestants: [Contestant; 2],
        solver: &mut Solver,
    ) -> Result<Transcript, Limit> {
        let mut line = Vec::new();
        let mut facts = Vec::new();
        let mut effects = Vec::new();
        let mut room = self.limits.resources.memory();
        loop {
            if let Some(ending) = position.ending(mover) {
                return Ok(Transcript {
                    line,
                    facts,
                    effects,
                    ending,
                });
            }
            solver.budget.check(1)?;
            let chosen = contestants[mover as usize].choose(self, position, mover, solver)?;
            facts.push(position.facts(mover, chosen, &self.names));
            let effect = position.play(mover, chosen, &self.names);
            let bytes = BYTES_PER_MOVE + COPIES_OF_AN_EFFECT * effect.len();
            room = room.checked_sub(bytes).ok_or(Limit::Memory)?;
            for contestant in &mut contestants {
                contestant.observe(mover, chosen);
            }
            line.push((mover, chosen));
            effects.push(effect);
            mover = mover.other();
        }
    }

    /// A header, and a row for each move with the strategies' notes.
    fn turns(&self, transcript: &Transcript, seats: [Seat; 2]) -> Vec<Vec<String>> {
        let header = ["turn", "player", "move", "effect"];
        let mut rows = vec![header.map(String::from).to_vec()];
        for (i, &(side, _)) in transcript.line.iter().enumerate() {
            rows.push(vec![
                (i + 1).to_string(),
                self.game.side(side).into(),
                transcript.facts[i].name.clone(),
                transcript.effects[i].clone(),
            ]);
        }
        for seat in seats {
            let strategy = self
                .registry
                .strategy(self.game.name, self.args.strategy(seat.side));
            if let Some(notes) = strategy.and_then(|strategy| strategy.notes) {
                rows[0].push(notes.heading.into());
                for (row, note) in rows[1..]
                    .iter_mut()
                    .zip((notes.write)(seat, &transcript.line))
                {
                    row.push(note);
                }
            }
        }
        rows
    }

    fn last_words(&self, transcript: &Transcript) -> String {
        let facts = &transcript.facts;
        let counted = facts.iter().filter(|facts| facts.is_counted).count();
        let mut length = match facts.len() - counted {
            0 => format!("{counted} move(s)"),
            free => format!("{counted} move(s), and {free} more that did not count"),
        };
        if !self.args.moves.is_empty() {
            length += &format!(", beyond the {} given", self.args.moves.len());
        }
        match transcript.ending {
            Ending::Finished => format!("The game ends after {length}."),
            Ending::Stranded => {
                format!("The game cannot be finished: no move is left after {length}.")
            }
            Ending::Won(side) => format!(
                "The game ends after {length}. Winner: {}.",
                self.game.side(side)
            ),
        }
    }

    fn strip(&self, transcript: &Transcript) -> Result<Scene> {
        ensure!(
            transcript.line.len() < MAX_FRAMES,
            "the game is too long to draw: the limit is {MAX_FRAMES} positions"
        );
        let drawing = Drawing::new(self.opening.graph)?;
        let mut position = self.after_given_moves()?.position;
        let start = drawing.position(&*position, &self.names, &[]);
        let mut frames = vec![(start, Rich::plain("start"))];
        for (i, &(side, chosen)) in transcript.line.iter().enumerate() {
            position.play(side, chosen, &self.names);
            let facts = &transcript.facts[i];
            let caption = format!("{}. {} plays {}", i + 1, self.game.side(side), facts.name);
            let frame = drawing.position(&*position, &self.names, &facts.vertices);
            frames.push((frame, Rich::plain(&caption)));
        }
        Ok(gallery(frames))
    }
}
