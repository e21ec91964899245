use super::options::{Input, Work, for_each_specimen};
use super::progress::Progress;
use super::{Status, print};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use graphgames::experiment::Limits;
use graphgames::families::{Rational, parse_rational};
use graphgames::games::brushing::{self, ByNeed, Rules};
use graphgames::games::domination::bujtas::{
    Adversary, Bujtas, Greedy, Ledger, Residual, permitted,
};
use graphgames::games::domination::{self, Variant};
use graphgames::games::play::{Optimal, Random, Strategy, play_out};
use graphgames::games::{Player, kayles};
use graphgames::limits::Budget;
use graphgames::report::drawing::{Depicted, Drawing, gallery};
use graphgames::report::tables::aligned;
use graphgames::report::{ImageFormat, Rich};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow;
use std::path::PathBuf;

const MAX_ORDER: usize = 10_000;
const MAX_FRAMES: usize = 400;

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

/// A strategy that only one game has, if it applies.
type Special<'a, P> = Option<Box<dyn Strategy<P> + 'a>>;

/// What all games need in order to be shown.
struct Table<'a> {
    args: &'a Args,
    graph: &'a graphgames::graph::Graph,
    names: Vec<String>,
    limits: &'a Limits,
    /// What the sides are called.
    sides: [&'a str; 2],
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.out.as_deref().map(ImageFormat::of).transpose()?;
        let (plan, mut found) = (self.work.plan(self.input.spec()?)?, None);
        for_each_specimen(&plan, |specimen| {
            ensure!(found.is_none(), "play takes one graph, and there are more");
            ensure!(
                specimen
                    .order_and_size()
                    .is_none_or(|(order, _)| order <= MAX_ORDER as u128),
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
        let table = |sides| Table {
            args: &self,
            graph: &graph,
            names,
            limits: &limits,
            sides,
        };
        let variant = match self.game {
            Name::Kayles => {
                return table(["first", "second"]).show(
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
                        .and_then(|p| Rules::fractional(p.into()))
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
                return table(["Min", "Max"]).show(game, "moves left", special, |_, _| Vec::new());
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
        let annotate = |start: &domination::Game, line: &[(Player, usize)]| {
            if self.min == Style::Bujtas {
                ledger_notes(start, line)
            } else {
                Vec::new()
            }
        };
        table(["Dominator", "Staller"]).show(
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

impl Table<'_> {
    fn show<'s, P: Depicted>(
        &self,
        mut start: P,
        value_name: &str,
        special: impl Fn(&P, Style, Player) -> Result<Special<'s, P>>,
        annotate: impl Fn(&P, &[(Player, usize)]) -> Vec<String>,
    ) -> Result<Status> {
        let Self { args, names, .. } = self;
        let mut mover = if args.first == First::Min {
            Player::Min
        } else {
            Player::Max
        };
        for name in &args.moves {
            let v = names
                .iter()
                .position(|other| other == name.trim())
                .with_context(|| format!("the graph has no vertex `{name}`"))?;
            ensure!(start.is_legal(v), "the move `{name}` is not legal");
            start.play(v);
            mover = mover.other();
        }
        let method = args.work.solver.unwrap_or_default();
        let (mut solver, mut rival) = (self.limits.solver(method), None);
        if (args.min, args.max) == (Style::Optimal, Style::Optimal) {
            print(format!(
                "{value_name}: {} ({} to move)\n\n",
                start.value(mover, &mut solver)?,
                self.sides[mover as usize]
            ))?;
            let moves = start.move_values(mover, &mut solver)?;
            let best = P::preference(mover).best(moves.iter().map(|&(_, value)| value));
            let row = |&(v, value): &(usize, u32)| {
                vec![
                    names[v].clone(),
                    value.to_string(),
                    if Some(value) == best {
                        "best".into()
                    } else {
                        String::new()
                    },
                ]
            };
            let header = vec!["move".into(), format!("{value_name} after it")];
            print(
                aligned(
                    &[header]
                        .into_iter()
                        .chain(moves.iter().map(row))
                        .collect::<Vec<_>>(),
                ) + "\n",
            )?;
        }
        let mut spare = Some(&mut solver);
        let mut strategy = |style, side: Player| -> Result<Option<Box<dyn Strategy<P> + '_>>> {
            let mut rng = ChaCha8Rng::seed_from_u64(args.work.seed.unwrap_or(0));
            rng.set_stream(side as u64);
            match (style, special(&start, style, side)?) {
                (Style::Optimal, _) => Ok(spare
                    .take()
                    .map(|solver| Box::new(Optimal(solver)) as Box<_>)),
                (Style::Random, _) => Ok(Some(Box::new(Random::new(rng, true)))),
                (_, Some(special)) => Ok(Some(special)),
                _ => bail!(
                    "{} has no strategy `{}` in this game on this graph; see --help",
                    self.sides[side as usize],
                    format!("{style:?}").to_lowercase()
                ),
            }
        };
        let mut min =
            strategy(args.min, Player::Min)?.context("the first to ask gets the solver")?;
        let mut max = strategy(args.max, Player::Max)?
            .unwrap_or_else(|| Box::new(Optimal(rival.insert(self.limits.solver(method)))));
        let (mut before, mut line, mut effects) = (start.clone(), Vec::new(), Vec::new());
        play_out(
            &mut start.clone(),
            mover,
            &mut *min,
            &mut *max,
            |after, side, v| {
                effects.push(after.effect(&std::mem::replace(&mut before, after.clone()), names));
                line.push((side, v));
                Ok(())
            },
        )?;
        let (notes, mut rows) = (
            annotate(&start, &line),
            vec![
                ["turn", "player", "move", "effect"]
                    .map(String::from)
                    .to_vec(),
            ],
        );
        rows[0].extend(notes.first().map(|_| "ledger".into()));
        for (i, (&(side, v), effect)) in line.iter().zip(effects).enumerate() {
            rows.push(
                [
                    (i + 1).to_string(),
                    self.sides[side as usize].into(),
                    names[v].clone(),
                    effect,
                ]
                .into_iter()
                .chain(notes.get(i).cloned())
                .collect(),
            );
        }
        print(aligned(&rows) + &format!("\nThe game ends after {} move(s).\n", line.len()))?;
        args.out
            .as_ref()
            .map_or(Ok(()), |path| self.strip(start, &line)?.save(path))?;
        Ok(Status::Done)
    }

    fn strip<P: Depicted>(
        &self,
        mut position: P,
        line: &[(Player, usize)],
    ) -> Result<graphgames::report::Scene> {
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
