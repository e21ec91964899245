mod players;
mod show;

use super::Status;
use super::options::{Input, Work};
use super::progress::Progress;
use crate::families::{Rational, parse_rational};
use crate::front::play::refuse_what_is_foreign;
use crate::number::Number;
use crate::registry::{GameEntry, Opening, Registry};
use crate::report::ImageFormat;
use crate::search::Player;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use players::{OPTIMAL, RANDOM};
use show::Show;
use std::path::PathBuf;

const MAX_ORDER: u128 = 10_000;

/// Show the value of every move and an optimal line, or a game between strategies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  graphgames play kayles --graphs 'path n=7'
  graphgames play domination --graphs 'spider legs=3 length=3' --min bujtas --max worst --out game.svg
  graphgames play brushing --graphs 'complete n=5' --min greedy --max balanced")]
pub struct Args {
    /// The game
    game: String,
    /// Who moves first
    #[arg(long, default_value = "min")]
    first: First,
    /// The strategy of Min or Dominator, or of the first player in Node Kayles
    #[arg(
        long,
        visible_alias = "dominator",
        value_name = "STRATEGY",
        default_value = OPTIMAL
    )]
    min: String,
    /// The strategy of Max or Staller, or of the second player in Node Kayles
    #[arg(
        long,
        visible_alias = "staller",
        value_name = "STRATEGY",
        default_value = OPTIMAL
    )]
    max: String,
    /// Moves to make before the position is examined
    #[arg(long, value_name = "MOVE,...", value_delimiter = ',')]
    moves: Vec<String>,
    /// The parameter of a game that has one, as the fractional brushing game does
    #[arg(long, value_parser = parse_rational, default_value = "1")]
    p: Rational,
    /// Print just one of the two tables, as CSV
    #[arg(long, value_name = "TABLE")]
    csv: Option<Part>,
    /// Also draw the game as a strip: .svg, .png, .pdf or .tex
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: Work,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum First {
    #[value(alias = "dominator")]
    Min,
    #[value(alias = "staller")]
    Max,
}

/// One of the tables that the command prints.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Each legal move, the value after it, and whether it is optimal
    Moves,
    /// The turns of the game
    Turns,
}

/// The command with the registry's games and strategies as its choices.
pub fn with_choices(command: clap::Command, registry: &Registry) -> clap::Command {
    let game = |game: &GameEntry| {
        PossibleValue::new(game.name)
            .aliases(&game.aliases)
            .help(game.about)
    };
    let games: Vec<_> = registry.games().map(game).collect();
    let strategies = strategy_choices(registry);
    // `mut_arg` would move the game behind the files.
    command.mut_args(|arg| match arg.get_id().as_str() {
        "game" => arg.value_parser(games.clone()),
        "min" | "max" => arg.value_parser(strategies.clone()),
        _ => arg,
    })
}

/// Each name of a strategy once, with its meaning in every game that has it.
fn strategy_choices(registry: &Registry) -> Vec<PossibleValue> {
    let mut choices = vec![
        PossibleValue::new(OPTIMAL).help("The first of the optimal moves"),
        PossibleValue::new(RANDOM).help("A seeded random move"),
    ];
    for name in registry.strategies().iter().map(|strategy| strategy.name) {
        if choices.iter().all(|choice| choice.get_name() != name) {
            let namesakes = registry
                .strategies()
                .iter()
                .filter(|other| other.name == name);
            let meanings: Vec<_> = namesakes
                .map(|one| format!("In {}: {}", one.game, one.about))
                .collect();
            choices.push(PossibleValue::new(name).help(meanings.join(". ")));
        }
    }
    choices
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let game = registry.game(&self.game).context("there is no such game")?;
        if let Some(out) = &self.out {
            crate::text::spare_inputs(out, &self.input.paths())?;
            ImageFormat::of(out)?;
        }
        let plan = self.work.plan(self.input.spec(registry)?)?;
        let setup = plan.spec.setup();
        refuse_what_is_foreign(game, self.p, &setup, "--")?;
        let mut found = None;
        plan.for_each_graph(|lazy_graph| {
            ensure!(found.is_none(), "play takes one graph, and there are more");
            ensure!(
                lazy_graph.order().is_none_or(|order| order <= MAX_ORDER),
                "the graph is too large: the limit is {MAX_ORDER} vertices"
            );
            found = Some((
                setup.resolve(&lazy_graph)?,
                lazy_graph.names(),
                lazy_graph.into_graph()?,
            ));
            Ok(())
        })?;
        let (starts, names, graph) = found.context("there is no graph to play on")?;
        let parameters = Vec::from_iter(game.has_parameter.then(|| Number::from(self.p)));
        let show = Show {
            args: &self,
            registry,
            game,
            opening: Opening::new(&graph, &starts, &parameters),
            names,
            limits: self.work.limits(&Progress::new(true), Default::default()),
        };
        show.run()?;
        Ok(Status::Done)
    }

    fn first(&self) -> Player {
        match self.first {
            First::Min => Player::Min,
            First::Max => Player::Max,
        }
    }

    fn strategy(&self, side: Player) -> &str {
        match side {
            Player::Min => &self.min,
            Player::Max => &self.max,
        }
    }
}
