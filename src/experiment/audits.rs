//! The table of statements about plays and positions, for `violations(...)` and `cases(...)`.

use super::invariants::Call;
use super::number::Gap;
use super::revision::Revision;
use crate::games::audit::Tallies;
use crate::games::domination::bujtas;
use crate::games::{brushing, kayles};

/// A statement that is checked case by case on a graph.
pub struct Audit {
    /// Its name.
    pub name: &'static str,
    /// What it says.
    pub about: &'static str,
    /// The changes to its counts since the first release, oldest first.
    pub revisions: &'static [Revision],
    pub(super) examination: &'static Examination,
}

/// A search that checks several statements at once.
pub(super) struct Examination {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub run: fn(&mut Call) -> Result<Tallies, Gap>,
}

impl Audit {
    /// The same audit with these revisions.
    pub const fn revised(self, revisions: &'static [Revision]) -> Self {
        Self { revisions, ..self }
    }

    /// The name with its arguments.
    pub fn signature(&self) -> String {
        [&[self.name], self.examination.parameters]
            .concat()
            .join(", ")
    }
}

const PLAYS: Examination = Examination {
    name: "plays",
    parameters: &["plays"],
    run: |c| match (c.whole(0)?, c.residual()?) {
        // The lemmas count from a white forest.
        (_, start) if start.points() < 3 * start.forest().order() => Err(Gap::Undefined),
        (0, start) => Ok(bujtas::audit_every_play(
            &start,
            bujtas::permitted,
            c.solver.whole_budget(),
        )?),
        (plays, start) => Ok(bujtas::audit_random_plays(
            &start,
            bujtas::permitted,
            plays,
            &mut c.rng(),
            &c.solver.budget,
        )?),
    },
};
const ALGORITHM: Examination = Examination {
    name: "algorithm",
    parameters: &[],
    run: |c| {
        Ok(kayles::lemmas::audit_algorithm(
            c.graph()?,
            c.solver.whole_budget(),
        )?)
    },
};
const QUOTIENTS: Examination = Examination {
    name: "quotients",
    parameters: &[],
    run: |c| {
        Ok(kayles::lemmas::audit_quotients(
            c.graph()?,
            &c.solver.budget,
        )?)
    },
};
const CLEANING: Examination = Examination {
    name: "cleaning",
    parameters: &[],
    run: |c| {
        Ok(brushing::lemmas::audit_cleaning(
            c.graph()?,
            &c.solver.budget,
        )?)
    },
};
const EXTRA_BRUSH: Examination = Examination {
    name: "extra brush",
    parameters: &["p"],
    run: |c| {
        Ok(brushing::lemmas::audit_extra_brush(
            c.graph()?,
            c.share(0)?,
            c.solver.whole_budget(),
        )?)
    },
};
const TRIANGLE: Examination = Examination {
    name: "triangle",
    parameters: &[],
    run: |c| {
        Ok(brushing::lemmas::audit_critical_triangle(
            c.graph()?,
            &c.solver.budget,
        )?)
    },
};

const fn audit(
    name: &'static str,
    examination: &'static Examination,
    about: &'static str,
) -> Audit {
    Audit {
        name,
        about,
        revisions: &[],
        examination,
    }
}

/// Every such statement. `plays` is the number of random plays from each start, or 0 for every play.
#[rustfmt::skip]
pub static AUDITS: &[Audit] = &[
    audit("ksets_visited", &ALGORITHM, "Algorithm 1 visits a set just if it is a K-set by the definition"),
    audit("ksets_of_quotient", &QUOTIENTS, "a K-set expands a K-set of the quotient, or is one of a module"),
    audit("tree_quotient", &QUOTIENTS, "a quotient of a tree has no cycle"),
    audit("bujtas_lemma_1", &PLAYS, "white vertices keep their neighbours, and no vertex becomes isolated"),
    audit("bujtas_lemma_2", &PLAYS, "every move gains at least 3"),
    audit("bujtas_lemma_3", &PLAYS, "a blue leaf in a component of order at least 3 allows a gain of 7"),
    audit("bujtas_lemma_4", &PLAYS, "k turns of phase 1 gain exactly 5k + e*"),
    audit("bujtas_lemma_4_at_least", &PLAYS, "they gain at least that"),
    audit("bujtas_lemma_5", &PLAYS, "at most r_k/3 + e* vertices are critical centres after phase 1"),
    audit("bujtas_lemma_5_staller", &PLAYS, "at most (r_k - r_0)/3 + e* + b_0 are when Staller starts"),
    audit("bujtas_lemma_6", &PLAYS, "k turns of phase 2 gain at least 5k"),
    audit("bujtas_lemma_7", &PLAYS, "the structure of a position that allows no gain of 7"),
    audit("bujtas_lemma_8", &PLAYS, "the structure of positions in phases 3 and 4"),
    audit("bujtas_lemma_9", &PLAYS, "the gains that components allow in phases 3 and 4"),
    audit("bujtas_lemma_10", &PLAYS, "a gain of 3 by Staller in phase 3 falls under case (a), (b) or (c)"),
    audit("bujtas_lemma_11", &PLAYS, "5c* is at most the number of vertices not red when phase 3 starts"),
    audit("bujtas_lemma_12", &PLAYS, "k turns of phase 3 gain at least 5k - c*"),
    audit("bujtas_lemma_13", &PLAYS, "k turns of phase 4 gain exactly 5k"),
    audit("bujtas_turns", &PLAYS, "a play has at most (3n - e* + c*)/5 turns"),
    audit("bujtas_turns_staller", &PLAYS, "it has at most (3n - e* - e0 + c*)/5 when Staller starts"),
    audit("brush_firing_order", &CLEANING, "what a configuration cleans does not depend on the order of firing"),
    audit("brush_monotone", &CLEANING, "one more brush cleans no less"),
    audit("brush_lemma_9", &EXTRA_BRUSH, "one more brush shortens the game by 0, 1 or 2 turns"),
    audit("brush_lemma_11", &CLEANING, "the first brush on a vertex of degree 2 never decides whether all is cleaned"),
    audit("critical_triangle", &TRIANGLE, "K_n is clean just if its i-th fullest vertex was given n - 2i + 1 brushes"),
];
