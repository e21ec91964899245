use super::Yields::{GameValue, Number, Truth};
use super::{FINGERPRINTS, Invariant, entry, found};
use crate::games::kayles;

#[rustfmt::skip]
pub(super) const INVARIANTS: &[Invariant] = &[
    entry("nimber", GameValue, "value of Node Kayles; the first player wins if it is positive",
        |c| found(kayles::nimber_in(c.window, c.graph()?, c.solver))).with_textbook().revised(&[FINGERPRINTS]),
    entry("ksets", Number, "K-sets: the connected vertex sets that arise in play",
        |c| found(kayles::count_ksets(c.graph()?, c.solver))).with_textbook(),
    entry("first_player_wins", Truth, "by a plain search that knows nothing of nimbers",
        |c| found(kayles::lemmas::first_player_wins(c.graph()?, c.solver.whole_budget()))),
    entry("nimber_unsplit", Number, "the nimber by a plain search that knows nothing of components",
        |c| found(kayles::lemmas::unsplit_nimber(c.graph()?, c.solver.whole_budget()))),
];
