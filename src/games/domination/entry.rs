//! The names of the domination games, and how they are drawn.

use super::{Game, Variant, relatives};
use crate::games::FINGERPRINTS;
use crate::games::play::Position;
use crate::games::shown::{Depicted, Shown, list};
use crate::registry::{
    GameEntry, Gap, Invariant, Look, Opening, Reach, Registry, Revision, SelfReduction, SetupKind,
    Shade,
};
use crate::search::{Player, Scoring};

const POSITION_IGNORED: Revision = Revision {
    reach: Reach::From(SetupKind::Dominated),
    reason: "the dominated vertices were ignored",
};
const FORCED_OPENING: Revision = Revision {
    reach: Reach::From(SetupKind::Dominated),
    reason: "the first move of the connected game was forced onto a dominated vertex",
};

pub(in crate::games) fn register(registry: &mut Registry) {
    use Variant::{Connected, L, Ordinary, Total, Z};

    registry.add_game(entry(Ordinary).alias("gamma_g"));
    for variant in [Total, Z, L, Connected] {
        registry.add_game(entry(variant));
    }

    let lengths = [
        lengths(
            Ordinary,
            ["gamma_g", "gamma_g_staller"],
            "length of the domination game when Dominator starts",
        ),
        lengths(
            Total,
            ["gamma_tg", "gamma_tg_staller"],
            "total domination game; needs no isolated vertex",
        ),
        lengths(
            Z,
            ["gamma_zg", "gamma_zg_staller"],
            "Z-domination game; needs no isolated vertex",
        ),
        lengths(
            L,
            ["gamma_lg", "gamma_lg_staller"],
            "L-domination game; needs no isolated vertex",
        ),
        lengths(
            Connected,
            ["gamma_cg", "gamma_cg_staller"],
            "connected domination game; needs a connected graph",
        ),
    ];
    let invariants = [gamma()]
        .into_iter()
        .chain(relatives::invariants())
        .map(Invariant::with_textbook)
        .chain(lengths.into_iter().flatten())
        .chain([critical()]);
    registry.add_invariants("Domination", invariants);
}

impl<'g> Game<'g> {
    /// The first position of a variant.
    pub(crate) fn from_opening(variant: Variant, opening: Opening<'g>) -> Result<Self, Gap> {
        let mut game = Self::of(variant, opening.graph).ok_or(Gap::Undefined)?;
        for v in opening.dominated() {
            game.dominate(v);
        }
        Ok(game)
    }
}

fn entry(variant: Variant) -> GameEntry {
    let [name, title] = match variant {
        Variant::Ordinary => ["domination", "The domination game"],
        Variant::Total => ["total", "The total domination game"],
        Variant::Z => ["z", "The Z-domination game"],
        Variant::L => ["l", "The L-domination game"],
        Variant::Connected => ["connected", "The connected domination game"],
    };
    let game = GameEntry::new(name, title, Scoring::Length, move |opening| {
        Ok(Box::new(Shown(Game::from_opening(variant, opening)?)))
    });
    let game = game
        .sides("Dominator", "Staller")
        .starting_from(SetupKind::Dominated);
    match variant {
        Variant::Ordinary => game,
        Variant::Connected => game.needing("a connected graph"),
        Variant::Total | Variant::Z | Variant::L => {
            game.needing("a graph without isolated vertices")
        }
    }
}

/// The lengths of a variant when Dominator starts and when Staller does.
fn lengths(variant: Variant, names: [&'static str; 2], about: &'static str) -> [Invariant; 2] {
    let revisions: &[Revision] = match variant {
        Variant::Connected => &[FINGERPRINTS, FORCED_OPENING],
        _ => &[FINGERPRINTS],
    };
    let length = |name, about, first| {
        let invariant = Invariant::game_value(name, about, move |call| {
            let game = Game::from_opening(variant, call.opening()?)?;
            Ok(game.length_in(call.window, first, call.solver)?)
        })
        .of_game(&entry(variant), first);
        match variant {
            Variant::Connected => invariant.with_textbook().revised(revisions),
            _ => invariant.with_certificates().revised(revisions),
        }
    };
    [
        length(names[0], about, Player::Min),
        length(names[1], "the same when Staller starts", Player::Max),
    ]
}

fn gamma() -> Invariant {
    let about = "domination number: the fewest more vertices that dominate the graph";
    Invariant::number("gamma", about, |call| {
        let game = Game::from_opening(Variant::Ordinary, call.opening()?)?;
        Ok(game.domination_number(call.solver)?)
    })
    .attained_by(SelfReduction::AttachLeaf)
    .revised(&[POSITION_IGNORED])
}

fn critical() -> Invariant {
    let about = "declaring any one vertex dominated lowers gamma_g";
    Invariant::truth("gamma_g_critical", about, |call| {
        let game = Game::from_opening(Variant::Ordinary, call.opening()?)?;
        Ok(game.is_critical(call.solver)?)
    })
    .with_certificates()
    .revised(&[FINGERPRINTS])
}

impl Game<'_> {
    /// Bujtás's colour and points: white is undominated, blue is dominated but still of use, and
    /// red is spent. A vertex that the connected game has yet to reach is of use, so points never rise.
    fn colour_and_points(&self, v: usize) -> (Shade, usize) {
        if !self.is_dominated(v) {
            (Shade::White, 3)
        } else if self.would_gain(v) {
            (Shade::Blue, 2)
        } else {
            (Shade::Red, 0)
        }
    }

    fn points(&self) -> usize {
        let of_vertex = |v| self.colour_and_points(v).1;
        self.graph.vertices().map(of_vertex).sum()
    }
}

impl Depicted for Game<'_> {
    fn look(&self, v: usize) -> Look {
        let (shade, points) = self.colour_and_points(v);
        Look {
            shade,
            text: points.to_string(),
        }
    }

    fn is_live(&self, u: usize, v: usize) -> bool {
        !self.is_dominated(u) || !self.is_dominated(v)
    }

    fn is_stranded(&self) -> bool {
        self.undominated > 0
    }

    fn play_and_tell(&mut self, v: usize, names: &[String]) -> String {
        let before = self.clone();
        self.play(v);
        let is_new = |&u: &usize| self.is_dominated(u) && !before.is_dominated(u);
        let newly = list(self.graph.vertices().filter(is_new), names);
        let gain = before.points() - self.points();
        format!("dominates {newly}; {gain} points")
    }
}
