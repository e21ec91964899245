//! Families with ranges for their parameters, and operators on them.

use super::factor::{Factor, refuse_too_many};
use super::family::Kind;
use super::operator::Operation;
use super::range::Scope;
use super::recipe::Count;
use super::{Batch, FAMILIES, Family, Graphs, Params, syntax};
use crate::graph::Graph;
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

/// The graphs that a text such as `trees n=5..12` or `line(path n=2..5 x cycle n=4)` stands for.
#[derive(Clone)]
pub struct Selection {
    root: Node,
    count: Count,
}

impl std::str::FromStr for Selection {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &[], &Vec::from_iter(FAMILIES))
    }
}

type Batches<'a> = Box<dyn Iterator<Item = Batch> + Send + 'a>;

impl Selection {
    /// Reads a selection among `families`. The names in `free` may be given values though the
    /// family has no use for them.
    ///
    /// # Errors
    /// If a family, an operator or a parameter is unknown, or a value is missing or out of range.
    pub fn parse(text: &str, free: &[String], families: &[&'static Family]) -> Result<Self> {
        let read = || {
            let root = syntax::parse(text, free, families)?;
            let count = root.count()?;
            anyhow::Ok(Self { root, count })
        };
        read().with_context(|| format!("in `{}`", text.trim()))
    }

    /// The name of the family, or of the first if several are combined.
    pub fn family(&self) -> &'static str {
        self.root.factors()[0].family.name
    }

    /// What to call all of its graphs, such as `trees` or `line(grid)`. A union or a Cartesian product
    /// goes by its first operand.
    pub fn name(&self) -> String {
        self.root.name()
    }

    /// Whether the graphs depend on the seed.
    pub fn is_random(&self) -> bool {
        let factors = self.root.factors();
        factors.iter().any(|factor| factor.family.is_random())
    }

    /// Whether each choice of parameters gives just one graph, which [`Self::describe`] then names.
    pub fn has_named_graphs(&self) -> bool {
        let is_single = |factor: &&Factor| {
            matches!(
                factor.family.kind,
                Kind::Named(_) | Kind::Built(_) | Kind::Given | Kind::Bare
            )
        };
        self.root.factors().iter().all(is_single)
    }

    /// The selection of the graphs that have the `params` of one of this selection's batches, such as
    /// `line(grid rows=4 cols=5)`. `None` if they are not those of a batch.
    pub fn describe(&self, params: &Params) -> Option<String> {
        let names = self.written_names();
        (names.len() == params.len()).then_some(())?;
        let values = params.iter().map(|&(_, value)| value);
        let scope: Params = names.into_iter().cloned().zip(values).collect();
        self.root.describe(&scope, &mut 0)
    }

    /// The parameters' names as they were written, factor after factor.
    fn written_names(&self) -> Vec<&Arc<str>> {
        let factors = self.root.factors().into_iter();
        factors.flat_map(|factor| &factor.names).collect()
    }

    /// The names of the parameters. One that several factors have is numbered: `n1`, `n2`.
    pub fn parameter_names(&self) -> Vec<Arc<str>> {
        let written = self.written_names();
        let mut names: Vec<Arc<str>> = Vec::new();
        for &name in &written {
            let is_repeated = written.iter().filter(|&&other| other == name).count() > 1;
            let is_free = |new: &Arc<str>| !names.contains(new) && !written.contains(&new);
            let numbered = (1..).map(|i| format!("{name}{i}").into()).find(is_free);
            names.push(numbered.filter(|_| is_repeated).unwrap_or(name.clone()));
        }
        names
    }

    /// Checks that `param.NAME` means one thing here.
    ///
    /// # Errors
    /// If several factors have a parameter called `name`. The error names the choices.
    pub fn refuse_shared_parameter(&self, name: &str) -> Result<()> {
        let choices: Vec<String> = std::iter::zip(self.written_names(), self.parameter_names())
            .filter(|(written, _)| ***written == *name)
            .map(|(_, numbered)| format!("`param.{numbered}`"))
            .collect();
        ensure!(
            choices.len() <= 1,
            "several factors have a parameter `{name}`: for `param.{name}` write {}",
            choices.join(" or ")
        );
        Ok(())
    }

    /// Every graph, in order.
    pub fn graphs(&self, seed: u64) -> impl Iterator<Item = Result<Graph>> + '_ {
        self.batches(seed).flat_map(|batch| {
            let (graphs, error) = match (batch.open)() {
                Ok(graphs) => (Some(graphs), None),
                Err(error) => (None, Some(Err(error))),
            };
            let each = |graphs: Arc<dyn Graphs>| {
                (0..graphs.count()).map(move |i| graphs.get(i)?.into_graph())
            };
            graphs.into_iter().flat_map(each).chain(error)
        })
    }

    /// The number of graphs, and whether that is exact rather than an upper bound.
    pub fn count(&self) -> (u128, bool) {
        (self.count.graphs, self.count.is_exact)
    }

    /// The batches, in order.
    pub fn batches(&self, seed: u64) -> Batches<'_> {
        let names = self.parameter_names();
        Box::new(self.root.batches(seed, Vec::new()).map(move |mut batch| {
            for (param, name) in batch.params.iter_mut().zip(&names) {
                param.0 = name.clone();
            }
            batch
        }))
    }
}

/// A selection or one of its operands.
#[derive(Clone)]
pub(super) enum Node {
    Factor(Factor),
    Operation(Operation, Vec<Node>),
}

impl Node {
    fn factors(&self) -> Vec<&Factor> {
        match self {
            Self::Factor(factor) => vec![factor],
            Self::Operation(_, operands) => operands.iter().flat_map(Self::factors).collect(),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Factor(factor) if factor.family.name.is_empty() => factor.names.join(" "),
            Self::Factor(factor) => factor.family.name.into(),
            Self::Operation(operation, operands) if operation.operator.is_infix() => {
                operands[0].name()
            }
            Self::Operation(operation, operands) => {
                operation.write(operands.iter().map(Self::name))
            }
        }
    }

    /// Describes the choice whose parameters follow the first `used` of `scope`.
    fn describe(&self, scope: &Scope, used: &mut usize) -> Option<String> {
        match self {
            Self::Factor(factor) => {
                *used += factor.names.len();
                let choice = factor.choice(&scope[..*used]).ok()??;
                Some(factor.describe(&choice, true))
            }
            Self::Operation(operation, operands) => {
                let texts = operands.iter().map(|operand| operand.describe(scope, used));
                Some(operation.write(texts.collect::<Option<Vec<_>>>()?))
            }
        }
    }

    /// Counts the graphs, and so checks every choice of parameters.
    fn count(&self) -> Result<Count> {
        let factors = self.factors();
        // Factors that no later one can depend on are counted apart.
        let tied = factors.iter().rposition(|factor| factor.looks_back);
        let (together, apart) = factors.split_at(tied.map_or(1, |last| last + 1));
        let mut count = Count::exactly(1);
        for group in apart.chunks(1).chain([together]) {
            let mut progress = Progress::default();
            count = count.times(progress.count(group, &[], 0)?);
            if let Some(barren) = group.get(progress.factors_chosen) {
                bail!(barren.lack());
            }
        }
        Ok(count)
    }

    fn batches(&self, seed: u64, scope: Params) -> Batches<'_> {
        let (operation, operands) = match self {
            Self::Factor(factor) => return Box::new(factor.batches(seed, &scope)),
            Self::Operation(operation, operands) => (*operation, operands),
        };
        let lefts = operands[0].batches(seed, scope.clone());
        let Some(second) = operands.get(1) else {
            return Box::new(lefts.map(move |batch| operation.on_each(batch)));
        };
        Box::new(lefts.map(Arc::new).flat_map(move |left| {
            let rights = second.batches(seed, [&scope[..], &left.params].concat());
            rights.map(move |right| operation.on_pairs(left.clone(), right))
        }))
    }
}

/// How far the counting of some factors has got.
#[derive(Default)]
struct Progress {
    choices: usize,
    /// The most factors that have had a choice at once.
    factors_chosen: usize,
}

impl Progress {
    /// The graphs of the `factors` from `first` on, given the choices in `scope` for those before.
    fn count(&mut self, factors: &[&Factor], scope: &Scope, first: usize) -> Result<Count> {
        self.factors_chosen = self.factors_chosen.max(first);
        let Some(factor) = factors.get(first) else {
            return Ok(Count::exactly(1));
        };
        let mut total = Count::exactly(0);
        for choice in factor.choices(scope) {
            self.choices += 1;
            refuse_too_many(self.choices)?;
            if let Some(choice) = choice? {
                let rest = self.count(factors, &[scope, &choice.params].concat(), first + 1)?;
                total = total.plus(factor.count(&choice)?.times(rest));
            }
        }
        Ok(total)
    }
}
