//! A family with ranges for its parameters, or a union or product of such.

use super::all_graphs::Class;
use super::batch::{Indexed, MAX_PRINTED_ORDER};
use super::combined::combine;
use super::range::parse_values;
use super::table::{Args, Kind, between};
use super::{
    Batch, FAMILIES, Family, Graphs, LazyGraph, Parameter, Params, Rational, format_rational,
};
use crate::graph::{Graph, Pace};
use crate::names::unknown;
use anyhow::{Context, Result, bail, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};
use std::sync::Arc;

/// Part of every batch key. Raise it when a generator's graphs or their order change, so that no
/// journal is resumed against other graphs. `tests/suite/families.rs` pins the order.
const GENERATORS: u32 = 1;
const BATCH: u64 = 1 << 16;
const MAX_COMBINATIONS: usize = 10_000_000;
const SAMPLES: Parameter = Parameter {
    optional: true,
    ..between("samples", 1, 1 << 40)
};

/// The graphs that a text such as `trees n=5..12` or `path n=2..5 x cycle n=4` stands for.
#[derive(Clone)]
pub struct Selection {
    family: &'static Family,
    /// The family's own parameters in its order, then the free ones. The last varies fastest.
    values: Vec<(Arc<str>, Vec<Rational>)>,
    samples: u64,
    /// How each graph is combined with each graph of another selection.
    combined: Option<(char, Box<Selection>)>,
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
    /// If a family or a parameter is unknown, or a value is missing or out of range.
    pub fn parse(text: &str, free: &[String], families: &[&'static Family]) -> Result<Self> {
        // Blanks around `=`, `,` and `..` separate nothing.
        let mut words: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let glue = ['=', ',', '.', ':', '/'];
            match words
                .last_mut()
                .filter(|last| last.ends_with(glue) || word.starts_with(glue))
            {
                Some(last) => last.push_str(word),
                None => words.push(word.to_owned()),
            }
        }
        Self::from_words(&words, free, families, 0).with_context(|| format!("in `{}`", text.trim()))
    }

    fn from_words(
        words: &[String],
        free: &[String],
        families: &[&'static Family],
        depth: usize,
    ) -> Result<Self> {
        ensure!(depth < 16, "too many factors: the limit is 16");
        // Products bind more tightly than unions.
        let operator = ['+', 'x']
            .into_iter()
            .find_map(|sign| Some((sign, words.iter().position(|w| *w == sign.to_string())?)));
        if let Some((sign, at)) = operator {
            let left = Self::from_words(&words[..at], free, families, depth + 1)?;
            ensure!(
                left.combined.is_none(),
                "write the product last, as in `A + B x C`"
            );
            let right = Self::from_words(&words[at + 1..], free, families, depth + 1)?;
            return Ok(Self {
                combined: Some((sign, Box::new(right))),
                ..left
            });
        }
        let Some((name, settings)) = words.split_first() else {
            bail!("a family is missing")
        };
        let family = families.iter().copied().find(|family| family.name == name);
        let family = family
            .with_context(|| unknown("family", name, families.iter().map(|family| family.name)))?;
        let own: Vec<_> = family
            .parameters
            .iter()
            .chain(family.is_random().then_some(&SAMPLES))
            .collect();
        let mut values: Vec<(Arc<str>, _)> = Vec::new();
        for setting in settings {
            let (name, text) = setting
                .split_once('=')
                .with_context(|| format!("expected `name=values`, found `{setting}`"))?;
            let parameter = own.iter().find(|parameter| parameter.name == name);
            if parameter.is_none()
                && !free.iter().any(|other| other == name)
                && !matches!(family.kind, Kind::Bare)
            {
                bail!(unknown(
                    "parameter",
                    name,
                    own.iter().map(|parameter| parameter.name)
                ));
            }
            ensure!(
                values.iter().all(|(other, _)| **other != *name),
                "`{name}` is given twice"
            );
            let list = parse_values(text).with_context(|| format!("parameter `{name}`"))?;
            parameter.map_or(Ok(()), |parameter| {
                list.iter().try_for_each(|&value| parameter.admit(value))
            })?;
            values.push((name.into(), list));
        }
        if let Some(missing) = own
            .iter()
            .find(|p| !p.optional && values.iter().all(|(name, _)| **name != *p.name))
        {
            bail!("`{}` needs the parameter `{}`", family.name, missing.name);
        }
        let samples = values
            .extract_if(.., |(name, _)| family.is_random() && &**name == "samples")
            .next();
        let samples = match samples.as_ref().map(|(_, list)| list.as_slice()) {
            None => 1,
            Some([count]) => count.to_integer() as u64,
            Some(_) => bail!("`samples` is one number"),
        };
        values.sort_by_key(|(name, _)| {
            own.iter()
                .position(|parameter| *parameter.name == **name)
                .unwrap_or(own.len())
        });
        let combinations = values.iter().fold(1usize, |product, (_, list)| {
            product.saturating_mul(list.len())
        });
        ensure!(
            combinations <= MAX_COMBINATIONS,
            "too many choices of parameters: the limit is {MAX_COMBINATIONS}"
        );
        let selection = Self {
            family,
            values,
            samples,
            combined: None,
        };
        ensure!(
            selection.choices().next().is_some(),
            "`{}` needs {}",
            family.name,
            family.requires.0
        );
        Ok(selection)
    }

    /// The name of the family, or of the first if several are combined.
    pub fn family(&self) -> &'static str {
        self.family.name
    }

    /// Whether the graphs depend on the seed.
    pub fn is_random(&self) -> bool {
        self.family.is_random()
            || self
                .combined
                .as_ref()
                .is_some_and(|(_, other)| other.is_random())
    }

    /// The parameters' names as they were written, factor after factor.
    fn written_names(&self) -> Vec<&Arc<str>> {
        let factors = std::iter::successors(Some(self), |factor| {
            factor.combined.as_ref().map(|(_, next)| &**next)
        });
        let values = factors.flat_map(|factor| &factor.values);
        values.map(|(name, _)| name).collect()
    }

    /// The names of the parameters. In a union or product a repeated name is numbered: `n1`, `n2`.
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
            let (graphs, error) = (batch.open)()
                .map_or_else(|error| (None, Some(Err(error))), |open| (Some(open), None));
            let each = |graphs: Arc<dyn Graphs>| {
                (0..graphs.count()).map(move |i| graphs.get(i)?.into_graph())
            };
            graphs.into_iter().flat_map(each).chain(error)
        })
    }

    /// The number of graphs, and whether that is exact rather than an upper bound.
    pub fn count(&self) -> (u128, bool) {
        let of_choice = |(_, args): (Params, Args)| match self.family.kind {
            Kind::Ranked(count, _) => count(args.at(0)),
            Kind::All { connected } => class(&args, connected).unlimited_count(),
            _ => self.samples,
        };
        let exact = !matches!(self.family.kind, Kind::All { .. })
            || self
                .choices()
                .all(|(_, args)| args.0.iter().flatten().count() == 1);
        let (times, also_exact) = self
            .combined
            .as_ref()
            .map_or((1, true), |(_, other)| other.count());
        (
            self.choices()
                .map(of_choice)
                .map(u128::from)
                .sum::<u128>()
                .saturating_mul(times),
            exact && also_exact,
        )
    }

    /// The batches, in order.
    pub fn batches(&self, seed: u64) -> Batches<'_> {
        self.batches_of_factor(seed, 0)
    }

    fn batches_of_factor(&self, seed: u64, factor: u64) -> Batches<'_> {
        let own = self
            .choices()
            .zip(0..)
            .flat_map(move |((params, args), ordinal)| {
                self.batches_for(params, args, ordinal, [seed, factor])
            });
        let Some((sign, other)) = &self.combined else {
            return Box::new(own);
        };
        let names = self.parameter_names();
        Box::new(own.map(Arc::new).flat_map(move |left| {
            let names = names.clone();
            other
                .batches_of_factor(seed, factor + 1)
                .map(move |right| combine(left.clone(), *sign, right, &names))
        }))
    }

    /// Each choice of values that meets the family's condition.
    fn choices(&self) -> impl Iterator<Item = (Params, Args)> + Send + '_ {
        let choice = |mut number: usize| {
            let pick = |(name, list): &(Arc<str>, Vec<Rational>)| {
                let value = list[number % list.len()];
                number /= list.len();
                (name.clone(), value)
            };
            let mut params: Params = self.values.iter().rev().map(pick).collect();
            params.reverse();
            let value_of = |own: &Parameter| {
                params
                    .iter()
                    .find(|(name, _)| **name == *own.name)
                    .map(|&(_, value)| value)
            };
            let args = Args(self.family.parameters.iter().map(value_of).collect());
            (self.family.requires.1)(&args).then_some((params, args))
        };
        (0..self.values.iter().map(|(_, list)| list.len()).product()).filter_map(choice)
    }

    fn batches_for(
        &self,
        params: Params,
        args: Args,
        ordinal: u64,
        [seed, factor]: [u64; 2],
    ) -> Batches<'static> {
        let describe = |params: &[(Arc<str>, Rational)]| {
            let add =
                |text, (name, value): &(_, _)| format!("{text} {name}={}", format_rational(*value));
            params.iter().fold(self.family.name.to_owned(), add)
        };
        // Free parameters tell batches apart, but leave the graphs as they are.
        let (mut key, own) = (
            describe(&params),
            describe(&params[..args.0.iter().flatten().count()]),
        );
        if self.family.is_random() {
            key += &format!(" seed={seed}");
        }
        let family = self.family;
        let graphs = match family.kind {
            Kind::Ranked(count, _) => count(args.at(0)),
            Kind::All { connected } => class(&args, connected).unlimited_count(),
            _ => self.samples,
        };
        let batches = if let Kind::All { connected } = family.kind {
            class(&args, connected).parts()
        } else {
            graphs.div_ceil(BATCH)
        };
        // Where there is much to lose, the phase does not depend on the ranges, which may be widened.
        let phase = if graphs < 64 {
            ordinal * graphs
        } else {
            crc32fast::hash(key.as_bytes()).into()
        };
        let name = if matches!(family.kind, Kind::Bare) {
            key.clone()
        } else {
            own
        };
        Box::new((0..batches).map(move |number| {
            let len = (!matches!(family.kind, Kind::All { .. }))
                .then(|| (graphs - number * BATCH).min(BATCH));
            let recipe = Recipe {
                family,
                args: args.clone(),
                name: name.clone(),
                seed,
                factor,
            };
            Batch {
                key: format!("{key} v{GENERATORS} #{number}"),
                params: params.clone(),
                len: len.map(|len| len as usize),
                estimate: len
                    .unwrap_or(graphs * (number + 1) / batches - graphs * number / batches),
                phase: phase + number,
                open: Box::new(move || recipe.clone().open(number, len.unwrap_or(0) as usize)),
            }
        }))
    }
}

impl Parameter {
    fn admit(&self, value: Rational) -> Result<()> {
        let (name, shown) = (self.name, format_rational(value));
        match self.bounds {
            None if value < 0.into() || value > 1.into() => {
                bail!("{name}={shown} is not a probability")
            }
            Some(_) if !value.is_integer() => bail!("{name}={shown} is not a whole number"),
            Some((least, _)) if value < least.into() => {
                bail!("{name}={shown} is too small: the least is {least}")
            }
            Some((_, most)) if value > most.into() => {
                bail!("{name}={shown} is too large: the limit is {most}")
            }
            _ => Ok(()),
        }
    }
}

fn class(args: &Args, connected: bool) -> Class {
    Class {
        order: args.at(0),
        connected,
        degrees: (args.optional(1), args.optional(2)),
        max_edges: args.optional(3),
    }
}

/// All that determines the graphs of one choice of parameters.
#[derive(Clone)]
struct Recipe {
    family: &'static Family,
    args: Args,
    name: String,
    seed: u64,
    factor: u64,
}

impl Recipe {
    fn open(self, batch: u64, count: usize) -> Result<Arc<dyn Graphs>> {
        if let Kind::All { connected } = self.family.kind {
            return Ok(Arc::new(class(&self.args, connected).generate(batch)?));
        }
        // The factors of a product are independent even if their parameters agree.
        let stream_key =
            Sha256::digest(format!("{} {} {}", self.name, self.seed, self.factor)).into();
        Ok(Arc::new(Indexed {
            count,
            make: move |i| self.make(batch * BATCH + i as u64, stream_key),
        }))
    }

    fn make(&self, index: u64, stream_key: [u8; 32]) -> Result<LazyGraph<'static>> {
        let mut lazy_graph = match self.family.kind {
            Kind::Named(draft) => {
                let blueprint = draft(&self.args);
                LazyGraph::lazy(
                    blueprint.order,
                    Some(blueprint.size),
                    Box::new(move |pace| blueprint.build(pace)),
                )
            }
            Kind::Random(sample) => {
                let args = self.args.clone();
                let build = move |pace: &Pace| {
                    let mut rng = ChaCha8Rng::from_seed(stream_key);
                    rng.set_stream(index);
                    sample(&args, &mut rng, pace)
                };
                LazyGraph::lazy(self.args.at(0) as u128, None, Box::new(build))
            }
            Kind::Built(build) => {
                let places = 0..self.family.parameters.len();
                let values: Vec<_> = places.map(|i| self.args.at(i)).collect();
                build(&values).with_context(|| self.name.clone())?.into()
            }
            Kind::Ranked(_, unrank) => return Ok(unrank(self.args.at(0), index).into()),
            Kind::All { .. } | Kind::Bare => LazyGraph::default(),
        };
        if lazy_graph
            .order()
            .is_none_or(|order| order > MAX_PRINTED_ORDER as u128)
        {
            let sample = self
                .family
                .is_random()
                .then(|| format!(" seed={} sample={index}", self.seed));
            lazy_graph.name = Some((self.name.clone() + &sample.unwrap_or_default()).into());
        }
        Ok(lazy_graph)
    }
}
