//! The graphs that attain an extreme in each group.

use super::Question;
use super::points::{Coordinates, by_size, is_undecided};
use crate::experiment::plan::{Plan, Reading};
use crate::experiment::run::{self, Delivery, Limits};
use crate::experiment::spec::Spec;
use crate::expr::{Expr, Gap, Number, Value};
use crate::graph::graph6;
use crate::text::inert;
use anyhow::Result;
use foldhash::{HashMap, HashSet};
use std::cmp::Ordering;
use std::io::Write;

/// The question that [`Extremes`] answer.
#[derive(Clone)]
pub struct Extremal {
    /// What is to be extreme.
    pub value: Expr,
    /// The graphs that agree on all of these make a group.
    pub by: Vec<Expr>,
    /// Whether the least value is wanted, and not the greatest.
    pub is_minimum: bool,
}

/// The extremal graphs of each group, and the undecided graphs that might be.
pub struct Extremes {
    /// The names of the graphs' values.
    pub names: Vec<String>,
    /// By increasing group, and within a group in the order of the input.
    pub graphs: Vec<ExtremalGraph>,
    /// The graphs on which `where`, the group or the value is undefined.
    pub skipped: u64,
}

/// A graph that is extremal, or may be.
pub struct ExtremalGraph {
    /// Its graph6, its sparse6 if it is large, or its name if it cannot be built.
    pub label: String,
    /// The values that make its group, then the value that is to be extreme.
    pub values: Vec<Value>,
    /// How sure its place is.
    pub standing: Standing,
}

/// How sure it is that a graph is extremal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// No graph of its group beats it.
    Extremal,
    /// None is known to, but an undecided graph or a value too close to call could.
    Provisional,
    /// Its own value or group is not known, or whether it meets `where`.
    Undecided(Gap),
}

impl Standing {
    /// The word in the column `status`.
    pub fn status(self) -> String {
        match self {
            Self::Extremal => "ok".into(),
            Self::Provisional => "provisional".into(),
            Self::Undecided(gap) => Reading::Gap(gap).into(),
        }
    }
}

/// The graphs of a group that have one value, which no other is known to beat.
struct Leaders {
    value: Number,
    labels: Vec<String>,
}

/// The state of the search. It holds only graphs that may be in the answer.
#[derive(Default)]
struct Race {
    /// A group has several values only if they are too close to call.
    groups: HashMap<Vec<Value>, Vec<Leaders>>,
    undecided: Vec<ExtremalGraph>,
    skipped: u64,
}

impl Question for Extremal {
    type Answer = Extremes;

    fn spec(&self, graphs: Spec) -> Result<Spec> {
        Ok(Spec {
            invariants: self.by.iter().chain([&self.value]).cloned().collect(),
            keep: None,
            ..graphs
        })
    }

    fn answer(
        &self,
        plan: &Plan,
        limits: &Limits,
        mut watch: impl FnMut(&Delivery) + Send,
    ) -> Result<Extremes> {
        let mut race = Race::default();
        run::stream(plan, limits, |delivery| {
            watch(&delivery);
            self.enter(&mut race, &delivery, plan)
        })?;
        Ok(Extremes {
            names: plan.spec.invariants.iter().map(Expr::to_string).collect(),
            skipped: race.skipped,
            graphs: self.results(race),
        })
    }
}

impl Extremal {
    fn beats(&self, one: &Number, other: &Number) -> bool {
        let wanted = if self.is_minimum {
            Ordering::Less
        } else {
            Ordering::Greater
        };
        one.compare(other) == Ok(wanted)
    }

    /// Lets the graphs of a slice compete.
    fn enter(&self, race: &mut Race, delivery: &Delivery, plan: &Plan) -> Result<()> {
        let mut contenders = Vec::new();
        for cell in &delivery.slice.cells {
            let at = Coordinates::of(cell, delivery, plan);
            if cell.is_skipped(plan) || at.as_ref().is_some_and(Coordinates::is_undefined) {
                race.skipped += cell.count;
            }
            contenders.push(at.filter(|at| !at.is_undefined()));
        }
        for ((label, cell), &(index, _)) in delivery.slice.stored().zip(&delivery.slice.rows) {
            let Some(at) = &contenders[cell] else {
                continue;
            };
            if let Some(gap) = at.gap() {
                race.undecided.push(ExtremalGraph {
                    label: readable(label, index as usize, delivery)?,
                    values: at.values.clone(),
                    standing: Standing::Undecided(gap),
                });
            } else if let [group @ .., Ok(value)] = &at.values[..] {
                let leaders = race.groups.entry(group.to_vec()).or_default();
                if let Some(labels) = self.place_among(leaders, value) {
                    labels.push(readable(label, index as usize, delivery)?);
                }
            }
        }
        Ok(())
    }

    /// The list that a graph with `value` joins, unless it is beaten. Those that it beats are dropped.
    fn place_among<'a>(
        &self,
        leaders: &'a mut Vec<Leaders>,
        value: &Number,
    ) -> Option<&'a mut Vec<String>> {
        if leaders.iter().any(|other| self.beats(&other.value, value)) {
            return None;
        }
        leaders.retain(|other| !self.beats(value, &other.value));
        let known = leaders.iter().position(|other| other.value == *value);
        let at = known.unwrap_or_else(|| {
            leaders.push(Leaders {
                value: value.clone(),
                labels: Vec::new(),
            });
            leaders.len() - 1
        });
        Some(&mut leaders[at].labels)
    }

    fn results(&self, race: Race) -> Vec<ExtremalGraph> {
        let width = self.by.len();
        let open_groups: HashSet<&[Value]> = (race.undecided.iter())
            .map(|graph| &graph.values[..width])
            .collect();
        let vague: Vec<&[Value]> = (open_groups.iter().copied())
            .filter(|group| group.iter().any(is_undecided))
            .collect();
        let mut graphs = Vec::new();
        for (group, leaders) in race.groups {
            let could_be_it = |other: &&[Value]| {
                let mut pairs = other.iter().zip(&group);
                pairs.all(|(theirs, ours)| is_undecided(theirs) || theirs == ours)
            };
            let is_open = open_groups.contains(&group[..]) || vague.iter().any(could_be_it);
            let standing = if is_open || leaders.len() > 1 {
                Standing::Provisional
            } else {
                Standing::Extremal
            };
            for Leaders { value, labels } in leaders {
                let values = [&group[..], &[Ok(value)]].concat();
                graphs.extend(labels.into_iter().map(|label| ExtremalGraph {
                    label,
                    values: values.clone(),
                    standing,
                }));
            }
        }
        graphs.extend(race.undecided);
        graphs.sort_by(|a, b| {
            let pairs = a.values[..width].iter().zip(&b.values);
            pairs.fold(Ordering::Equal, |order, (a, b)| order.then(by_size(a, b)))
        });
        graphs
    }
}

/// A label that another command can read. The runner gives a large graph only a name.
fn readable(label: &str, index: usize, delivery: &Delivery) -> Result<String> {
    if !label.contains(' ') {
        return Ok(label.into());
    }
    let graphs = (delivery.batch.open)()?;
    let graph = graphs.get(index)?.into_graph();
    Ok(graph.map_or_else(|_| label.into(), |graph| graph6::to_sparse6(&graph)))
}

impl Extremes {
    /// The number of graphs that are listed but not known to be extremal.
    pub fn unsure(&self) -> usize {
        let is_unsure = |graph: &&ExtremalGraph| graph.standing != Standing::Extremal;
        self.graphs.iter().filter(is_unsure).count()
    }

    /// Writes the columns `graph6`, the values and `status`, which is `ok` for an extremal graph.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, out: impl Write) -> Result<()> {
        let mut out = csv::Writer::from_writer(out);
        out.write_field("graph6")?;
        for name in &self.names {
            out.write_field(inert(name))?;
        }
        out.write_record(["status"])?;
        for graph in &self.graphs {
            out.write_field(&graph.label)?;
            for value in &graph.values {
                out.write_field(value.as_ref().map(Number::to_string).unwrap_or_default())?;
            }
            out.write_record([graph.standing.status()])?;
        }
        Ok(out.flush()?)
    }
}
