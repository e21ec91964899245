//! The fast solver. It asks "is the nimber `k`?" where that is cheaper than finding the nimber
//! (Lemoine and Viennot, "Nimbers are inevitable").
//!
//! Both answers follow from the definition. If some option has the nimber `j`, the position's is
//! not `j`. If none has, the position's is at most `j`. In a sum, the smaller components are solved
//! outright and the question is passed on to the largest. The constants affect only the speed.

use super::board::{Board, Sum, push_if};
use super::known::Known;
use super::mirror::Mirrors;
use crate::games::search::shape::{Payoff, Shaper};
use crate::games::search::{Key, Probe, Stop};
use crate::games::{Solver, Window};
use crate::graph::{Graph, Pext, Ranking, Set, by_width, with_fast_bits};
use crate::limits::Limit;

/// From this mean degree on, options so seldom fall apart that they are not split.
const DENSE: usize = 5;
/// An option with at most this percentage of the vertices is tried early: one figure in general, and
/// one for asking a small nimber of a position with cycles, which few moves break up.
const CHEAP: [usize; 2] = [82, 91];
/// Up to this size a position that is asked a second question is solved outright.
const ASKED_ONCE: usize = 22;

pub(super) fn nimber(graph: &Graph, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
    let symmetry = solver.uses_symmetry();
    by_width!(graph.order(), W => {
        let mirrors = if symmetry { Mirrors::of(graph) } else { Mirrors::default() };
        solver.search(|probe| {
            let mut search = Search { probe, payoff: symmetry.then(|| Payoff::new(10)), mirrors: &mirrors};
            let (mut frame, mut whole) = (Frame::<W, W>::new(graph.closed_sets()), [Sum::unsplit(Set::below(graph.order()))]);
            frame.board.split(&mut whole);
            let mut nimber = 0;
            while nimber < window.high && !frame.sum_is(&mut search, whole[0], nimber)? {
                nimber += 1;
                search.probe.budget().prove(nimber, None);
            }
            Ok(window.clamp(nimber))
        })
    })
}

struct Search<'a, const W: usize> {
    probe: Probe<'a, W>,
    payoff: Option<Payoff>,
    mirrors: &'a Mirrors<W>,
}

/// The part of the search that works with sets of `V` words, in a graph that needs `W`.
struct Frame<const W: usize, const V: usize> {
    board: Board<V>,
    /// If `V` is less than `W`, the graph's vertices that this frame numbers from 0.
    within: Ranking<W>,
    /// The open options of every position on the current line.
    options: Vec<Sum<V>>,
    shaper: Shaper<V>,
    /// Takes over once a position fits in one word.
    narrow: Option<Box<Frame<W, 1>>>,
}

/// A position's options: where they start on the stack, and the nimbers of the small ones as bits.
#[derive(Clone, Copy)]
struct Listed {
    first: usize,
    seen: u64,
    /// Options up to this size are left to a bare search.
    glance: usize,
    has_cycles: bool,
}

impl<const W: usize, const V: usize> Frame<W, V> {
    fn new(closed: Vec<Set<V>>) -> Self {
        Self {
            board: Board::new(closed),
            within: Ranking::new(Pext::if_fast()),
            options: Vec::new(),
            shaper: Shaper::default(),
            narrow: None,
        }
    }

    /// The set in the graph's own numbering.
    #[inline(always)]
    fn widen(&self, set: Set<V>) -> Set<W> {
        if V == W {
            set.resized()
        } else {
            self.within.vertices(set.resized())
        }
    }

    #[inline(always)]
    fn key(&self, set: Set<V>) -> Key<W> {
        Key::new(self.widen(set).0, 0)
    }

    #[inline(always)]
    fn recall(&self, search: &Search<W>, set: Set<V>) -> Known {
        if set.is_empty() {
            Known::exactly(0)
        } else {
            Known(search.probe.positions.get(&self.key(set)).unwrap_or(0))
        }
    }

    #[inline(always)]
    fn nimber(&mut self, search: &mut Search<W>, set: Set<V>) -> Result<u32, Stop> {
        let known = self.recall(search, set);
        let known = if known.nimber().is_some() {
            known
        } else {
            self.search(search, set, None, known)?
        };
        Ok(known.nimber().expect("the nimber was asked for"))
    }

    /// The nimber of all but the largest component.
    #[inline(always)]
    fn heap(
        &mut self,
        search: &mut Search<W>,
        Sum {
            mut others,
            mut heap,
            ..
        }: Sum<V>,
    ) -> Result<u32, Stop> {
        while let Some(seed) = others.first() {
            let part = others.component(seed, &self.board.closed);
            others -= part;
            heap ^= self.nimber(search, part)?;
        }
        Ok(heap)
    }

    #[inline(always)]
    fn sum_is(&mut self, search: &mut Search<W>, sum: Sum<V>, k: u32) -> Result<bool, Stop> {
        let (k, known) = (
            k ^ self.heap(search, sum)?,
            self.recall(search, sum.largest),
        );
        match known.is(k) {
            Some(answer) => Ok(answer),
            None => Ok(self.search(search, sum.largest, Some(k), known)?.nimber() == Some(k)),
        }
    }

    /// Adds to `known` whether the nimber of `set` is the one in `question`, or without one, the nimber.
    fn search(
        &mut self,
        search: &mut Search<W>,
        set: Set<V>,
        question: Option<u32>,
        known: Known,
    ) -> Result<Known, Stop> {
        with_fast_bits(
            #[inline(always)]
            || {
                if V == 1 || set.len() > 64 {
                    // Against a nimber that is large for the size, asking prunes too little.
                    let question = question
                        .filter(|&k| k < Known::SEPARATE && set.len() > 10 + 2 * k as usize)
                        .filter(|_| set.len() > ASKED_ONCE || known.0 == 0);
                    return self.recall_or_search(search, set, question, known);
                }
                // Only the frame of the whole graph gets here, so `set` is in the graph's numbering.
                let narrow = self
                    .narrow
                    .get_or_insert_with(|| Box::new(Frame::new(Vec::new())));
                narrow.within.reset(set.resized());
                let rows = set.iter().map(|v| self.board.closed[v].resized());
                narrow.board.rebuild(rows, &narrow.within);
                narrow.search(search, Set::below(set.len()), question, known)
            },
        )
    }

    #[inline(always)]
    fn recall_or_search(
        &mut self,
        search: &mut Search<W>,
        set: Set<V>,
        question: Option<u32>,
        mut known: Known,
    ) -> Result<Known, Stop> {
        let (size, before, mut shape_key) = (set.len(), search.probe.searched, None);
        if search
            .payoff
            .as_mut()
            .is_some_and(|payoff| payoff.pays(size))
        {
            let describe = |v: usize| (self.board.closed[v].without(v) & set, 0);
            let order = self.board.closed.len();
            let shape = self.shaper.fingerprint(order, set, describe) + *super::RULES;
            let key = Key::new(shape.words(), 0);
            (known, shape_key) = (
                known.and(Known(search.probe.shapes.get(&key).unwrap_or(0))),
                Some(key),
            );
        }
        if known.nimber().is_none() && question.is_none_or(|k| known.is(k).is_none()) {
            search.probe.tick()?;
            let listed = self.list_options(search, set, question);
            known = match question {
                None => Known::exactly(self.mex(search, listed)?),
                Some(k) => self.decide(search, listed, size, k, known)?,
            };
            self.options.truncate(listed.first);
        }
        let work = search.probe.searched - before;
        search.probe.positions.put(&self.key(set), known.0, work);
        if let (Some(key), Some(payoff)) = (shape_key, &mut search.payoff) {
            search.probe.shapes.put(&key, known.0, work);
            payoff.record(size, work);
        }
        Ok(known)
    }

    #[inline(always)]
    fn list_options(&mut self, search: &Search<W>, set: Set<V>, question: Option<u32>) -> Listed {
        let (mut listed, mut to_small, mut left) = (
            Listed {
                first: self.options.len(),
                seen: 0,
                glance: 0,
                has_cycles: false,
            },
            Set::<V>::EMPTY,
            0,
        );
        for v in set {
            let rest = set - self.board.closed[v];
            let is_small = rest.len() <= Board::<V>::SMALL;
            to_small = to_small.with_if(v, is_small);
            push_if(&mut self.options, Sum::unsplit(rest), !is_small);
            left += rest.len();
        }
        for v in to_small {
            listed.seen |= 1 << self.board.small(set - self.board.closed[v]);
        }
        if search.mirrors.may_help(set.len()) && search.mirrors.has_balanced_option(self.widen(set))
        {
            listed.seen |= 1;
        }
        if question.is_some_and(|k| listed.seen >> k & 1 == 1) {
            return listed;
        }
        let (size, options) = (set.len(), &mut self.options[listed.first..]);
        let degree_sum = size * (size - 1) - left;
        listed.has_cycles = degree_sum >= 2 * size + 4;
        if degree_sum < DENSE * size {
            self.board.split(options);
        } else if V == 1 && question.is_some_and(|k| k <= 1) && 4 * left < 3 * size * size {
            listed.glance = Board::<V>::GLANCE;
        }
        for option in &self.options[listed.first..] {
            if option.largest.len() >= listed.glance {
                search.probe.positions.prefetch(&self.key(option.largest));
            }
        }
        listed
    }

    #[inline(always)]
    fn mex(
        &mut self,
        search: &mut Search<W>,
        Listed {
            first, mut seen, ..
        }: Listed,
    ) -> Result<u32, Stop> {
        let (options, mut beyond) = (first..self.options.len(), Vec::new());
        let hash = |frame: &Self, i: usize| frame.key(frame.options[i].largest).hash;
        search.probe.crowd().find(
            self,
            options,
            hash,
            #[inline(always)]
            |frame, i| {
                let option = frame.options[i];
                match frame.heap(search, option)? ^ frame.nimber(search, option.largest)? {
                    nimber @ ..64 => seen |= 1 << nimber,
                    nimber => beyond.push(nimber),
                }
                Ok(false)
            },
        )?;
        Ok((seen.trailing_ones()..)
            .find(|nimber| !beyond.contains(nimber))
            .unwrap_or(0))
    }

    /// Looks for an option of nimber `k` among the cheap ones. Failing that, a lower nimber is
    /// likely missing, and the lowest is the easiest to prove so.
    #[inline(always)]
    fn decide(
        &mut self,
        search: &mut Search<W>,
        listed: Listed,
        size: usize,
        k: u32,
        known: Known,
    ) -> Result<Known, Stop> {
        let (
            Listed {
                first,
                mut seen,
                glance,
                has_cycles,
            },
            mut end,
        ) = (listed, listed.first);
        for i in (first..self.options.len()).take_while(|_| listed.seen >> k & 1 == 0) {
            let option = self.options[i];
            let nimber = if option.largest.len() >= glance {
                self.recall(search, option.largest).nimber()
            } else {
                None
            };
            match nimber {
                Some(nimber) if option.others.is_empty() => {
                    seen |= 1u64.unbounded_shl(nimber ^ option.heap)
                }
                _ => {
                    (self.options[end], end) = (
                        Sum {
                            size: option.largest.len() as u32,
                            ..option
                        },
                        end + 1,
                    )
                }
            }
        }
        let mut known = known.excluding(seen);
        if known.is(k).is_some() {
            return Ok(known);
        }
        let options = &mut self.options[first..end];
        options.sort_unstable_by_key(|option| option.size);
        let cheap = first
            + options.partition_point(|option| {
                100 * option.largest.len() <= CHEAP[usize::from(has_cycles && k <= 5)] * size
            });
        for (j, last) in (k > 0)
            .then_some((k, cheap))
            .into_iter()
            .chain((0..=k).map(|j| (j, end)))
        {
            if known.is(k).is_some() || known.is(j).is_some() {
                continue;
            }
            let hash = |frame: &Self, i: usize| frame.key(frame.options[i].largest).hash;
            let found = search.probe.crowd().find(
                self,
                first..last,
                hash,
                #[inline(always)]
                |frame, i| match frame.options[i] {
                    Sum { largest, .. } if largest.len() < glance => search
                        .probe
                        .tick()
                        .map(|()| frame.board.is_at_a_glance(largest, j)),
                    option => frame.sum_is(search, option, j),
                },
            )?;
            known = if found.is_some() {
                known.excluding(1 << j)
            } else if last == end {
                known.at_most(j)
            } else {
                known
            };
        }
        Ok(known)
    }
}
