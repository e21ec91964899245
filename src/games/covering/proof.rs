//! Certificates of the covering games.

use super::{Covering, Items};
use crate::certificate::bounds::{self, Provable, Step};
use crate::certificate::oracle::is_strict;
use crate::certificate::{Subject, certify};
use crate::graph::Set;
use crate::limits::Limit;
use crate::search::dyadic::{Dyadic, ONE, whole};
use crate::search::{Player, Question, Shaper, Solver, Window};

impl<const W: usize> Covering<W> {
    /// As [`Self::length`], with a proof. The game must start as the `subject` says.
    pub fn certify(
        &self,
        subject: &Subject,
        mover: Player,
        window: Window,
        solver: &mut Solver,
    ) -> Result<u32, Limit> {
        let position = self.start;
        let question = Question {
            position,
            mover,
            window,
        };
        let by_sums = solver.tuning.sums.allows(self.suits_sums(position));
        certify(subject, window, solver, &mut |draft, solver| {
            bounds::prove::<W, _>(self, question, by_sums, draft, solver)
        })
    }
}

impl<const W: usize> Provable for Covering<W> {
    fn vertex(&self, v: usize) -> usize {
        v
    }

    fn an_item(&self, component: Set<W>) -> usize {
        component.first().expect("a component is not empty")
    }

    fn items_by_shape(&self, left: Set<W>, shaper: &mut Shaper<W>) -> Vec<usize> {
        let order = self.open.len();
        let (members, describe) = self.described(left);
        let mut place = vec![0; order];
        for (i, v) in shaper
            .ordering(order, members, describe)
            .into_iter()
            .enumerate()
        {
            place[v] = i;
        }
        let mut items: Vec<_> = left.iter().collect();
        items.sort_by_key(|&item| match &self.items {
            Items::Edges(ends) => {
                let places = ends[item].iter().map(|v| place[v]);
                (places.clone().min(), places.max())
            }
            _ => (Some(item / order), Some(place[item % order])),
        });
        items
    }

    fn items_outside(&self, left: Set<W>, part: Set<W>) -> Vec<usize> {
        (left - part).iter().collect()
    }

    fn lower_step(&self, left: Set<W>, goal: Dyadic) -> Option<Step> {
        let bound = whole(self.packing(left));
        if bound >= goal {
            let mut numbers = Vec::new();
            self.pack(left, |item| numbers.push(item));
            return Some(Step {
                word: "packing",
                numbers,
                bound,
            });
        }
        let bound = is_strict(goal).then(|| whole(self.stalling(left)) - ONE + 1)?;
        (bound >= goal).then(|| Step {
            word: "stall",
            numbers: (left - self.taken_alone(left)).iter().collect(),
            bound,
        })
    }

    fn cover(&self, left: Set<W>, most: u32) -> Option<Vec<usize>> {
        let mut cover = Vec::new();
        self.greedy_cover(left, most, |v| cover.push(v))?;
        Some(cover)
    }
}
