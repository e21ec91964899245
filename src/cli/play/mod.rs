mod referee;

use super::Status;
use super::options::{Input, Work, for_each_specimen};
use super::progress::Progress;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use graphgames::families::{Rational, parse_rational};
use graphgames::games::brushing::{self, ByNeed, Share};
use graphgames::games::domination::bujtas::{
    Adversary, Bujtas, Greedy, Ledger, Residual, permitted,
};
use graphgames::games::domination::{self, Variant};
use graphgames::games::{Player, kayles};
use graphgames::limits::Budget;
use graphgames::report::ImageFormat;
use referee::{Referee, Special};
use std::ops::ControlFlow;
use std::path::PathBuf;

const MAX_ORDER: usize = 10_000;

/// Show the value of every move and an optimal line, or a game between strategies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames play kayles --graphs 'path n=7'
  graphgames play domination --graphs 'spider legs=3 length=3' --min bujtas --max worst --out game.svg
  graphgames play brushing --graphs 'complete n=5' --min greedy --max balanced")]
pub struct Args {
    /// The game
    game: Name,
    /// Who moves first
    #[arg(long, default_value = "min")]
    first: First,
    /// The strategy of Min or Dominator, or of the first player in Node Kayles
    #[arg(
        long,
        visible_alias = "dominator",
        value_name = "STRATEGY",
        default_value = "optimal"
    )]
    min: Style,
    /// The strategy of Max or Staller, or of the second player in Node Kayles
    #[arg(
        long,
        visible_alias = "staller",
        value_name = "STRATEGY",
        default_value = "optimal"
    )]
    max: Style,
    /// Moves to make before the position is examined
    #[arg(long, value_name = "V,V,...", value_delimiter = ',')]
    moves: Vec<String>,
    /// The parameter of the fractional brushing game
    #[arg(long, value_parser = parse_rational, default_value = "1")]
    p: Rational,
    /// Also draw the game as a strip: .svg, .png, .pdf or .tex
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: Work,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// Node Kayles
    #[value(alias = "nimber")]
    Kayles,
    /// The domination game
    #[value(alias = "gamma_g")]
    Domination,
    /// The total domination game
    Total,
    /// The Z-domination game
    Z,
    /// The L-domination game
    L,
    /// The connected domination game
    Connected,
    /// The brushing game
    #[value(alias = "b_g")]
    Brushing,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum First {
    #[value(alias = "dominator")]
    Min,
    #[value(alias = "staller")]
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Style {
    /// The lowest optimal move
    Optimal,
    /// A seeded random move
    Random,
    /// Domination on forests: Dominator gains most and Staller least. Brushing: a least need
    Greedy,
    /// Brushing: a greatest need
    Balanced,
    /// Domination on forests: Dominator's four phases
    Bujtas,
    /// Domination on forests: Staller's best reply to them
    Worst,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if let Some(out) = &self.out {
            graphgames::text::spare_inputs(out, &self.input.paths())?;
            ImageFormat::of(out)?;
        }
        let (plan, mut found) = (self.work.plan(self.input.spec()?)?, None);
        for_each_specimen(&plan, |specimen| {
            ensure!(found.is_none(), "play takes one graph, and there are more");
            ensure!(
                specimen
                    .order()
                    .is_none_or(|order| order <= MAX_ORDER as u128),
                "the graph is too large: the limit is {MAX_ORDER} vertices"
            );
            found = Some((
                plan.spec.setup().resolve(&specimen)?,
                specimen.names(),
                specimen.into_graph()?,
            ));
            Ok(ControlFlow::Continue(()))
        })?;
        let (starts, names, graph) = found.context("there is no graph to play on")?;
        ensure!(
            self.game == Name::Brushing || plan.spec.brushes.is_empty() && self.p == 1.into(),
            "--brushes and --p belong to the brushing game"
        );
        ensure!(
            plan.spec.dominated.is_empty() || !matches!(self.game, Name::Kayles | Name::Brushing),
            "--dominated belongs to the domination games"
        );
        let limits = self.work.limits(&Progress::new(true), Default::default());
        let referee = |sides| Referee {
            args: &self,
            graph: &graph,
            names,
            limits: &limits,
            sides,
        };
        let variant = match self.game {
            Name::Kayles => {
                return referee(["first", "second"]).show(
                    kayles::Game::new(&graph),
                    "nimber",
                    |_, _, _| Ok(None),
                    |_, _| Vec::new(),
                );
            }
            Name::Brushing => {
                let parts = u32::try_from(*self.p.numer())
                    .ok()
                    .zip(u32::try_from(*self.p.denom()).ok());
                let mut game = brushing::Game::of(
                    parts
                        .and_then(|p| Share::fractional(p.into()))
                        .context("--p must be a positive fraction of up to 9 digits")?,
                    &graph,
                );
                starts
                    .iter()
                    .enumerate()
                    .for_each(|(v, start)| game.place(v, start.brushes));
                let special = |game: &brushing::Game, style, _| {
                    let taste = [(Style::Greedy, Player::Min), (Style::Balanced, Player::Max)]
                        .into_iter()
                        .find(|taste| taste.0 == style);
                    Ok(taste.map(|(_, side)| Box::new(ByNeed::new(game, side)) as Box<_>))
                };
                return referee(["Min", "Max"])
                    .show(game, "moves left", special, |_, _| Vec::new());
            }
            Name::Domination => Variant::Ordinary,
            Name::Total => Variant::Total,
            Name::Z => Variant::Z,
            Name::L => Variant::L,
            Name::Connected => Variant::Connected,
        };
        let needs = if variant == Variant::Connected {
            "a connected graph"
        } else {
            "a graph without isolated vertices"
        };
        let mut game = domination::Game::of(variant, &graph)
            .with_context(|| format!("this game needs {needs}"))?;
        (0..starts.len())
            .filter(|&v| starts[v].dominated)
            .for_each(|v| game.dominate(v));
        let budget = Budget::new(limits.resources.clone(), limits.timeout);
        // Its clock starts now, with the solver's, and not when a strategy first needs it.
        budget.check(0)?;
        let annotate = |start: &domination::Game, line: &[(Player, usize)]| {
            if self.min == Style::Bujtas {
                ledger_notes(start, line)
            } else {
                Vec::new()
            }
        };
        referee(["Dominator", "Staller"]).show(
            game,
            "moves left",
            |game, style, side| on_forests(game, style, side, &budget),
            annotate,
        )
    }
}

fn on_forests<'a, 'g: 'a>(
    game: &domination::Game<'g>,
    style: Style,
    side: Player,
    budget: &'a Budget,
) -> Result<Special<'a, domination::Game<'g>>> {
    Ok(match (style, side, Residual::of(game)) {
        (Style::Greedy, ..) => Greedy::new(game).map(|greedy| Box::new(greedy) as Box<_>),
        (Style::Bujtas, Player::Min, _) => {
            Bujtas::new(game).map(|bujtas| Box::new(bujtas) as Box<_>)
        }
        (Style::Worst, Player::Max, Some(start)) => Some(Box::new(Adversary::new(start, budget)?)),
        _ => None,
    })
}

/// Each turn's phase, the extra points so far, and whether it is critical.
fn ledger_notes(start: &domination::Game, line: &[(Player, usize)]) -> Vec<String> {
    let Some(mut residual) = Residual::of(start) else {
        return Vec::new();
    };
    let (mut ledger, mut phase, mut extras) = (Ledger::default(), 0, Vec::new());
    for &(side, v) in line {
        phase = if side == Player::Min {
            permitted(&residual, phase).0
        } else {
            phase
        };
        ledger.record(&mut residual, side, v, phase);
        extras.push(ledger.extra_points());
    }
    let note = |i: usize| {
        format!(
            "phase {}; e* = {}{}",
            ledger.turns[i].phase,
            extras[i],
            if ledger.is_critical(i) {
                "; critical"
            } else {
                ""
            }
        )
    };
    (0..line.len()).map(note).collect()
}
