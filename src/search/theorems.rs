//! The second layer of trust: statements that a game opts into, and that its searches then assume.

use super::{Bounds, Fingerprint, INFINITE, Player, Rules, Scoring};

pub(crate) type PositionOf<T> = <<T as Theorems>::Game as Rules>::Position;
pub(crate) type MoveOf<T> = <<T as Theorems>::Game as Rules>::Move;

/// What is known about a game of [`Scoring::Length`]. Each method that is overridden is a theorem,
/// which needs a proof and a test by a [`Referee`](super::Referee).
pub trait Theorems: Sync {
    /// The game.
    type Game: Rules;
    /// One thread's working space for fingerprints: a [`Shaper`](super::Shaper), or `()`.
    type Scratch: Default;

    /// Its rules.
    fn rules(&self) -> &Self::Game;

    /// **Bounds.** The length lies in these. They need be no tighter than it takes to decide
    /// whether it is at most `target`.
    fn bounds(&self, _position: PositionOf<Self>, _mover: Player, _target: u32) -> Bounds {
        Bounds::UNKNOWN
    }

    /// **Dominated moves.** If the game is not over, one of these legal moves is optimal.
    fn sensible_moves(
        &self,
        position: PositionOf<Self>,
        mover: Player,
    ) -> impl Iterator<Item = MoveOf<Self>> {
        self.rules().moves(position, mover)
    }

    /// **Isomorphism.** Positions with equal fingerprints have equal values, also in other graphs.
    /// A fingerprint must include the game's [`Fingerprint::of_rules`].
    fn fingerprint(
        &self,
        _position: PositionOf<Self>,
        _scratch: &mut Self::Scratch,
    ) -> Option<Fingerprint> {
        None
    }

    /// How much is left, such as a number of vertices. This only guides the search.
    fn size(&self, _position: PositionOf<Self>) -> usize {
        0
    }
}

/// A game of [`Scoring::Length`] that is a *monotone sum*, so that a finer value than the length
/// adds over components. Both players have the same moves, every move counts, and no position is
/// stranded. The manual's page on the solvers has the theorem.
///
/// It asks a little more of the [`Theorems`]: the bounds and the skipping of moves must also be
/// sound in any sum, and if either player may pass. Skipping by a monotone order is.
pub trait Sums: Theorems {
    /// Whether the bounds save more than they cost in a search for numbers.
    const BOUNDS_PAY: bool = false;

    /// **Components.** The position is the sum of these: each move is a move in just one of them,
    /// and leaves the others alone. None of them is finished.
    fn components(&self, position: PositionOf<Self>) -> impl Iterator<Item = PositionOf<Self>>;

    /// **Monotonicity.** A transitive order in which every move leads down, and such that if
    /// `easier` is no harder than `harder`:
    ///
    /// - each option of `easier` is no harder than some option of `harder`;
    /// - for each option of `harder`, `easier` or one of its options is no harder than that.
    fn is_no_harder(&self, easier: PositionOf<Self>, harder: PositionOf<Self>) -> bool;

    /// **Longest play.** No play from the position has more moves than this, which is below 2^16.
    /// It is 0 just if the game is over.
    fn most_moves(&self, position: PositionOf<Self>) -> u32;

    /// **No passes.** Whether in every position that can arise, by play or by cuts, the game is no
    /// shorter if Max starts.
    fn passing_never_helps(&self) -> bool {
        false
    }

    /// **Cutting.** Two smaller positions whose numbers, with either passer, add up to no less than
    /// that of the component. `None` if there are none that are likely to come close.
    fn harder_halves(&self, _component: PositionOf<Self>) -> Option<[PositionOf<Self>; 2]> {
        None
    }

    /// A smaller position that [is no harder](Self::is_no_harder) than the component and falls
    /// apart. `None` if there is none that is likely to come close.
    fn easier_sum(&self, _component: PositionOf<Self>) -> Option<PositionOf<Self>> {
        None
    }

    /// Whether the graph is so like a tree that fingerprints always pay. This only guides the search.
    fn is_tree_like(&self) -> bool {
        false
    }

    /// A guess at the length of a component, in hundredths of a move. This only orders the moves.
    fn estimate(&self, component: PositionOf<Self>) -> u32;

    /// How far the move is from the middle of the graph, from 0 to 100. This only orders the moves.
    fn remoteness(&self, _chosen: MoveOf<Self>) -> u32 {
        0
    }
}

/// A game of which nothing is known beyond its rules.
pub(super) struct NoTheorems<'a, R>(pub &'a R);

impl<R: Rules> Theorems for NoTheorems<'_, R> {
    type Game = R;
    type Scratch = ();

    fn rules(&self) -> &R {
        self.0
    }

    /// Looks at the moves without making them, which spares the table the last level of the search.
    #[inline(always)]
    fn bounds(&self, position: R::Position, mover: Player, target: u32) -> Bounds {
        let rules = self.0;
        let mut moves = rules.moves(position, mover).peekable();
        if moves.peek().is_none() {
            Bounds::exactly(final_score(rules, position, mover))
        } else if target == 0 && moves.all(|chosen| cost(rules, chosen) > 0) {
            Bounds::at_least(1)
        } else {
            Bounds::UNKNOWN
        }
    }
}

/// Lengths and wins are both searched as a *score*, which Min wants low. This is what a move adds.
#[inline(always)]
pub(super) fn cost<R: Rules>(rules: &R, chosen: R::Move) -> u32 {
    u32::from(R::SCORING == Scoring::Length && rules.is_counted(chosen))
}

/// The score of a position without moves.
#[inline(always)]
pub(super) fn final_score<R: Rules>(rules: &R, position: R::Position, mover: Player) -> u32 {
    match R::SCORING {
        Scoring::Win => u32::from(rules.winner(position, mover) == Player::Max),
        _ if rules.is_stranded(position) => INFINITE,
        _ => 0,
    }
}
