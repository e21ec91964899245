//! Pictures of a witness: the graph alone, and the game on it.

use super::{Drawing, Scene};
use crate::experiment::judge::claims::Finding;
use crate::experiment::plan::{Plan, PlannedClaim};
use crate::experiment::run::Limits;
use crate::graph::{Graph, graph6};
use crate::limits::Limit;
use crate::number::Number;
use crate::registry::{GameEntry, Opening, Playable};
use crate::search::{Player, Scoring, Solver, Window};
use std::time::Duration;

/// Larger witnesses are named but not drawn.
const MAX_DRAWN: usize = 80;
/// A game that needs more pictures or more time is not shown.
const MAX_FRAMES: usize = 25;
const TIME: Duration = Duration::from_secs(5);

/// Positions, each with its caption.
pub(super) type Frames = Vec<(Scene, String)>;

fn graph(finding: &Finding) -> Option<Graph> {
    let graph = graph6::parse(finding.witness.as_ref()?.label()).ok()?;
    (1..=MAX_DRAWN).contains(&graph.order()).then_some(graph)
}

pub(super) fn drawing(finding: &Finding) -> Option<Scene> {
    Some(Drawing::new(&graph(finding)?).ok()?.plain())
}

/// The game that `claim` is about on its counterexample, if it has one and that can be shown.
pub(super) fn play(
    plan: &Plan,
    claim: &PlannedClaim,
    finding: &Finding,
    limits: &Limits,
) -> Option<Frames> {
    // A starting position names vertices, and graph6 has lost their names.
    (finding.counts.failed > 0 && plan.setup.is_empty()).then_some(())?;
    let (game, first) = match &claim.claim.game {
        Some(name) => (plan.spec.registry.game(name)?, Player::Min),
        None => {
            let mut invariants = claim.holds.invariants();
            let (game, first) = invariants.find_map(|invariant| invariant.game.as_ref())?;
            (game, *first)
        }
    };
    let graph = graph(finding)?;
    // The claim may give the game's parameter any value.
    let needs_parameter = claim
        .holds
        .invariants()
        .any(|invariant| invariant.game.is_some() && !invariant.parameters.is_empty());
    (!needs_parameter).then_some(())?;
    let parameters = Vec::from_iter(game.has_parameter.then(|| Number::from(1)));
    let quick = Limits {
        resources: limits.resources.clone(),
        timeout: Some(TIME),
    };
    let mut show = Show {
        game,
        opening: Opening::new(&graph, &[], &parameters),
        drawing: Drawing::new(&graph).ok()?,
        names: graph.vertices().map(|v| v.to_string()).collect(),
        solver: quick.solver(claim.method),
    };
    match game.scoring {
        Scoring::Nimber => show.first_moves(first),
        Scoring::Length | Scoring::Win => show.optimal_line(first),
    }
    .ok()
}

struct Show<'a> {
    game: &'a GameEntry,
    opening: Opening<'a>,
    drawing: Drawing<'a>,
    names: Vec<String>,
    solver: Solver,
}

impl<'a> Show<'a> {
    fn begin(&self) -> Result<Box<dyn Playable + 'a>, Limit> {
        self.game.begin(self.opening).map_err(|_| Limit::TooLarge)
    }

    fn add(
        &self,
        frames: &mut Frames,
        position: &dyn Playable,
        played: &[usize],
        caption: String,
    ) -> Result<(), Limit> {
        frames.push((
            self.drawing.position(position, &self.names, played),
            caption,
        ));
        match frames.len() {
            ..=MAX_FRAMES => Ok(()),
            _ => Err(Limit::TooLarge),
        }
    }

    /// What each first move leaves, since a nimber rests on them all.
    fn first_moves(&mut self, mover: Player) -> Result<Frames, Limit> {
        let start = self.begin()?;
        let nimber = start.value(mover, Window::ALL, &mut self.solver)?;
        let mut frames = Frames::new();
        self.add(
            &mut frames,
            &*start,
            &[],
            format!("The start: nimber {nimber}"),
        )?;
        let moves = self
            .game
            .valued_moves(&*start, mover, &self.names, &mut self.solver)?;
        for valued in moves {
            let mut position = self.begin()?;
            position.play(mover, valued.number, &self.names);
            let name = &valued.facts.name;
            let caption = format!("First move {name}: nimber {}", valued.leaves);
            self.add(&mut frames, &*position, &valued.facts.vertices, caption)?;
        }
        Ok(frames)
    }

    fn optimal_line(&mut self, mut mover: Player) -> Result<Frames, Limit> {
        let mut position = self.begin()?;
        let mut frames = Frames::new();
        let caption = match position.ending(mover) {
            Some(_) => "The game is over before the first move",
            None => "The start of an optimal play",
        };
        self.add(&mut frames, &*position, &[], caption.into())?;
        while position.ending(mover).is_none() {
            let moves = self
                .game
                .valued_moves(&*position, mover, &self.names, &mut self.solver)?;
            let best = moves.iter().find(|valued| valued.is_best);
            let best = best.expect("a game that has not ended has a move");
            let effect = position.play(mover, best.number, &self.names);
            let side = self.game.side(mover);
            let caption = format!(
                "{}. {side} plays {}: {effect}",
                frames.len(),
                best.facts.name
            );
            self.add(&mut frames, &*position, &best.facts.vertices, caption)?;
            mover = mover.other();
        }
        Ok(frames)
    }
}
