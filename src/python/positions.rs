//! The position after some moves of a game.

use super::errors::Answer;
use super::exhibits::Picture;
use super::one::Subject;
use super::request::{Given, Start};
use super::values;
use crate::builtin::BUILTIN;
use crate::families::parse_rational;
use crate::front::play::{Resumed, refuse_what_is_foreign};
use crate::names::unknown;
use crate::number::Number;
use crate::registry::{GameEntry, Opening};
use crate::report::Drawing;
use crate::search::Player;
use anyhow::{Context, Result};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::sync::Arc;

/// A game and the moves that have been made in it, by the names of the given graph's vertices.
#[derive(FromPyObject)]
pub struct Play {
    game: String,
    first: String,
    p: String,
    moves: Vec<String>,
}

/// A [`Play`] whose names have been looked up.
struct Situation {
    subject: Arc<Subject>,
    game: &'static GameEntry,
    first: Player,
    parameters: Vec<Number>,
    moves: Vec<String>,
    names: Vec<String>,
}

impl Situation {
    fn new(play: Play, subject: &Arc<Subject>) -> Result<Self> {
        let known = BUILTIN.games().map(|game| game.name);
        let game = BUILTIN.game(&play.game);
        let game = game.with_context(|| unknown("game", &play.game, known))?;
        let p = parse_rational(&play.p)?;
        refuse_what_is_foreign(game, p, &subject.setup, "")?;
        Ok(Self {
            subject: subject.clone(),
            game,
            first: side(game, &play.first)?,
            parameters: Vec::from_iter(game.has_parameter.then(|| p.into())),
            moves: play.moves,
            names: subject.given.lazy().names(),
        })
    }

    fn resume(&self) -> Result<Resumed<'_>> {
        let Subject { given, starts, .. } = &*self.subject;
        let opening = Opening::new(&given.graph, starts, &self.parameters);
        let mut resumed = Resumed::begin(self.game, opening, self.first)?;
        for name in &self.moves {
            resumed.play(name, &self.names)?;
        }
        Ok(resumed)
    }
}

/// The side that `name` means: `min`, `max`, or what the game calls either.
fn side(game: &GameEntry, name: &str) -> Result<Player> {
    let names = [
        ("min", Player::Min),
        ("max", Player::Max),
        (game.side(Player::Min), Player::Min),
        (game.side(Player::Max), Player::Max),
    ];
    let found = names.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    let known = names.map(|(own, _)| own.to_lowercase());
    Ok(found.with_context(|| unknown("side", name, known))?.1)
}

/// The vertices of a move, the value that it leaves, and whether it is optimal.
type Valued = (Vec<usize>, Py<PyAny>, bool);

/// Each legal move.
#[pyfunction]
pub fn moves(
    play: Play,
    given: Given,
    start: Start,
    options: &Bound<PyDict>,
) -> Answer<Vec<Valued>> {
    let py = options.py();
    let subject = Subject::new(given, start, options)?;
    let situation = Situation::new(play, &subject)?;
    let moves = subject.compute(py, move |evaluator| {
        let resumed = situation.resume()?;
        let Situation { game, names, .. } = &situation;
        let solver = &mut evaluator.solver;
        let moves = game.valued_moves(&*resumed.position, resumed.mover, names, solver);
        moves.context("the values of the moves are undecided")
    })?;
    let mut valued = Vec::new();
    for one in moves {
        let leaves = values::number(py, &Number::from_game_value(one.leaves))?;
        valued.push((one.facts.vertices, leaves, one.is_best));
    }
    Ok(valued)
}

/// The position, with these `labels` beside the vertices.
#[pyfunction]
pub fn draw_position(
    play: Play,
    given: Given,
    start: Start,
    labels: Vec<String>,
    options: &Bound<PyDict>,
) -> Answer<Picture> {
    let subject = Subject::new(given, start, options)?;
    let situation = Situation::new(play, &subject)?;
    subject.wait(options.py(), None, move |_| {
        let drawing = Drawing::new(&situation.subject.given.graph)?;
        let position = situation.resume()?.position;
        Ok(Picture(drawing.position(&*position, &labels, &[])))
    })
}
