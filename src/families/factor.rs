//! A family with values for its parameters, and the choices that they allow.

use super::family::{Args, Kind, Shape, between, optional};
use super::range::{Scope, Values, distinct, value_in};
use super::recipe::{Count, Recipe};
use super::{Batch, Family, Parameter, Params, Rational, format_rational};
use crate::graph::Graph;
use crate::names::unknown;
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

/// The most choices of parameters that are gone through to check or count a selection.
pub(super) const MAX_CHOICES: usize = 10_000_000;
const SAMPLES: Parameter = optional(between("samples", 1, 1 << 40));

pub(super) fn refuse_too_many(choices: usize) -> Result<()> {
    ensure!(
        choices <= MAX_CHOICES,
        "too many choices of parameters: the limit is {MAX_CHOICES}"
    );
    Ok(())
}

/// One `name=values`.
#[derive(Clone)]
struct Setting {
    name: Arc<str>,
    /// `None` for a free parameter, which the family has no use for.
    parameter: Option<&'static Parameter>,
    values: Values,
    /// The values, unless they are tied.
    fixed: Option<Arc<[Rational]>>,
}

impl Setting {
    fn parse(word: &str, family: &'static Family) -> Result<Self> {
        let (name, text) = word.split_once('=').unwrap_or((word, "true"));
        let parameter = parameters_of(family).find(|parameter| parameter.name == name);
        let is_flag = parameter.is_some_and(|parameter| parameter.shape == Shape::Flag);
        ensure!(
            is_flag || word.contains('='),
            "expected `name=values`, found `{word}`"
        );
        let text = match text {
            "true" if is_flag => "1",
            "false" if is_flag => "0",
            _ => text,
        };
        let mut setting = Self {
            name: name.into(),
            parameter,
            values: Values::parse(text).with_context(|| format!("parameter `{name}`"))?,
            fixed: None,
        };
        if setting.values.names().next().is_none() {
            setting.fixed = Some(setting.values_in(&[])?);
        }
        Ok(setting)
    }

    fn is_list(&self) -> bool {
        self.parameter.is_some_and(|own| own.shape == Shape::List)
    }

    fn uses(&self, name: &str) -> bool {
        self.values.names().any(|used| used == name)
    }

    fn values_in(&self, scope: &Scope) -> Result<Arc<[Rational]>> {
        if let Some(fixed) = &self.fixed {
            return Ok(fixed.clone());
        }
        let values = self.values.list(scope);
        let values = values.with_context(|| format!("parameter `{}`", self.name))?;
        if let Some(parameter) = self.parameter {
            values
                .iter()
                .try_for_each(|&value| parameter.admit(value))?;
        }
        Ok(if self.is_list() {
            values
        } else {
            distinct(values)
        }
        .into())
    }
}

fn parameters_of(family: &'static Family) -> impl Iterator<Item = &'static Parameter> {
    let samples = family.is_random().then_some(&SAMPLES);
    family.parameters.iter().chain(samples)
}

/// A leaf of a selection.
#[derive(Clone)]
pub(super) struct Factor {
    pub family: &'static Family,
    /// Its number among the selection's factors, from the left.
    pub place: u64,
    /// The graph6 and the graph of [`Kind::Given`].
    pub given: Option<(String, Arc<Graph>)>,
    /// The names of the family's own parameters in its order, then of the free ones.
    pub names: Vec<Arc<str>>,
    /// The same parameters, but each after those that it uses. The last varies fastest.
    settings: Vec<Setting>,
    list: Option<Setting>,
    samples: u64,
    /// Whether it uses a parameter of an earlier factor.
    pub looks_back: bool,
}

/// A value for each parameter of a factor.
pub(super) struct Choice {
    pub params: Params,
    pub args: Args,
}

impl Factor {
    /// Reads the `words` that follow a family's name. They may set the names in `free`, and use the
    /// parameters of `earlier` factors.
    pub fn parse(
        family: &'static Family,
        words: &[String],
        free: &[String],
        earlier: &[Arc<str>],
    ) -> Result<Self> {
        let mut settings: Vec<Setting> = Vec::new();
        for word in words {
            let setting = Setting::parse(word, family)?;
            let is_new = settings.iter().all(|other| other.name != setting.name);
            ensure!(is_new, "`{}` is given twice", setting.name);
            settings.push(setting);
        }
        check_names(family, &settings, free)?;
        let samples = take_samples(family, &mut settings)?;
        let list = settings.extract_if(.., |setting| setting.is_list()).next();
        settings.sort_by_key(|setting| {
            let mut own = family.parameters.iter();
            let place = own.position(|parameter| *parameter.name == *setting.name);
            place.unwrap_or(usize::MAX)
        });
        let names: Vec<_> = settings
            .iter()
            .map(|setting| setting.name.clone())
            .collect();
        let mut looks_back = false;
        for setting in settings.iter().chain(&list) {
            let others = names.iter().filter(|&name| *name != setting.name);
            for used in setting.values.names() {
                if others.clone().all(|name| **name != *used) {
                    ensure!(
                        earlier.iter().any(|name| **name == *used),
                        "parameter `{}`: `{used}` is not a number, nor another parameter",
                        setting.name
                    );
                    looks_back = true;
                }
            }
        }
        let fixed = settings.iter().filter_map(|setting| setting.fixed.as_ref());
        refuse_too_many(fixed.fold(1, |product, values| values.len().saturating_mul(product)))?;
        Ok(Self {
            family,
            place: 0,
            given: None,
            names,
            settings: in_order_of_use(settings)?,
            list,
            samples,
            looks_back,
        })
    }

    /// Each combination of values, after the parameters of earlier factors in `scope`. `None` stands
    /// for a tied range that was empty, so that no step of the iterator takes long.
    fn combinations(
        &self,
        scope: &Scope,
    ) -> impl Iterator<Item = Result<Option<Params>>> + use<'_> {
        let mut chosen = scope.to_vec();
        let outer = scope.len();
        // For each setting that has a value: all of its values, and the place of the next.
        let mut dials: Vec<(Arc<[Rational]>, usize)> = Vec::new();
        let mut has_begun = false;
        std::iter::from_fn(move || {
            if std::mem::replace(&mut has_begun, true) {
                while dials
                    .pop_if(|(values, next)| *next == values.len())
                    .is_some()
                {}
                let depth = dials.len();
                let (values, next) = dials.last_mut()?;
                chosen.truncate(outer + depth);
                chosen[outer + depth - 1].1 = values[*next];
                *next += 1;
            }
            for setting in &self.settings[dials.len()..] {
                let values = match setting.values_in(&chosen) {
                    Ok(values) if values.is_empty() => return Some(Ok(None)),
                    Ok(values) => values,
                    Err(error) => return Some(Err(error)),
                };
                chosen.push((setting.name.clone(), values[0]));
                dials.push((values, 1));
            }
            Some(Ok(Some(chosen.clone())))
        })
    }

    /// For each combination of values, the choice, if it meets the family's condition.
    pub fn choices(&self, scope: &Scope) -> impl Iterator<Item = Result<Option<Choice>>> + use<'_> {
        self.combinations(scope).map(|chosen| match chosen? {
            Some(chosen) => self.choice(&chosen),
            None => Ok(None),
        })
    }

    /// The choice whose values end `scope`, if it meets the family's condition.
    pub fn choice(&self, scope: &Scope) -> Result<Option<Choice>> {
        let own = &scope[scope.len() - self.names.len()..];
        let mut list = Vec::new();
        if let Some(setting) = &self.list {
            let values = setting.values_in(scope)?;
            list.extend(values.iter().map(|value| value.to_integer() as usize));
            if list.is_empty() {
                return Ok(None);
            }
        }
        let parameters = self.family.parameters.iter();
        let numbers = parameters.map(|parameter| value_in(own, parameter.name));
        let numbers = numbers.collect();
        let args = Args { numbers, list };
        let named = |name: &Arc<str>| Some((name.clone(), value_in(own, name)?));
        let params = self.names.iter().filter_map(named).collect();
        Ok((self.family.requires.1)(&args).then_some(Choice { params, args }))
    }

    /// Why it has no choice at all.
    pub fn lack(&self) -> String {
        let is_tied = self
            .settings
            .iter()
            .chain(&self.list)
            .any(|setting| setting.fixed.is_none());
        let ranges = is_tied.then_some("ranges that are not empty");
        let condition = Some(self.family.condition()).filter(|words| !words.is_empty());
        let needs: Vec<_> = condition.into_iter().chain(ranges).collect();
        format!("`{}` needs {}", self.family.name, needs.join(", and "))
    }

    pub fn count(&self, choice: &Choice) -> Result<Count> {
        self.family.count(&choice.args, self.samples)
    }

    /// The choice as a selection. Free parameters tell batches apart, but leave the graphs as they are.
    pub fn describe(&self, choice: &Choice, with_free: bool) -> String {
        let own = choice.args.numbers.iter().flatten().count();
        let (own, free) = choice.params.split_at(own);
        let word = |(name, value): &(_, _)| format!("{name}={}", format_rational(*value));
        let mut words = vec![self.family.name.to_owned()];
        words.extend(self.given.as_ref().map(|(code, _)| code.clone()));
        words.extend(own.iter().map(word));
        if let Some(list) = &self.list {
            let values: Vec<_> = choice.args.list.iter().map(usize::to_string).collect();
            words.push(format!("{}={}", list.name, values.join(",")));
        }
        if with_free || matches!(self.family.kind, Kind::Bare) {
            words.extend(free.iter().map(word));
        }
        // The exponent of a power is a factor without a name.
        words.join(" ").trim_start().into()
    }

    /// The batches, in order. The selection was counted when it was read, which met any error.
    pub fn batches(&self, seed: u64, scope: &Scope) -> impl Iterator<Item = Batch> + use<'_> {
        const CHECKED: &str = "every choice was checked";
        let choices = self
            .choices(scope)
            .filter_map(|choice| choice.expect(CHECKED));
        choices.zip(0..).flat_map(move |(choice, ordinal)| {
            let graphs = self.count(&choice).expect(CHECKED).graphs as u64;
            let key = self.describe(&choice, true);
            let recipe = Recipe {
                family: self.family,
                name: self.describe(&choice, false),
                args: choice.args,
                given: self.given.as_ref().map(|(_, graph)| graph.clone()),
                seed,
                place: self.place,
                stems: Default::default(),
            };
            recipe.batches(key, choice.params, graphs, ordinal)
        })
    }
}

/// Checks that each setting has a use, and that none is missing.
fn check_names(family: &'static Family, settings: &[Setting], free: &[String]) -> Result<()> {
    let takes_any = matches!(family.kind, Kind::Bare) && family.parameters.is_empty();
    for Setting {
        name, parameter, ..
    } in settings
    {
        let is_free = free.iter().any(|other| **other == **name);
        let is_used = settings
            .iter()
            .any(|other| other.name != *name && other.uses(name));
        if parameter.is_none() && !(takes_any || is_free || is_used) {
            let known = parameters_of(family).map(|parameter| parameter.name);
            bail!(unknown("parameter", name, known));
        }
    }
    for parameter in family.parameters {
        let is_set = settings
            .iter()
            .any(|setting| *setting.name == *parameter.name);
        ensure!(
            is_set || parameter.optional,
            "`{}` needs the parameter `{}`",
            family.name,
            parameter.name
        );
    }
    Ok(())
}

fn take_samples(family: &Family, settings: &mut Vec<Setting>) -> Result<u64> {
    let is_samples = |setting: &mut Setting| family.is_random() && *setting.name == *SAMPLES.name;
    let Some(setting) = settings.extract_if(.., is_samples).next() else {
        return Ok(1);
    };
    match setting.fixed.as_deref() {
        Some([count]) => Ok(count.to_integer() as u64),
        _ => bail!("`samples` is one number"),
    }
}

/// Puts off each setting until after those that it uses. The order in which they were written cannot
/// decide, since the keys of an experiment file have none.
fn in_order_of_use(mut waiting: Vec<Setting>) -> Result<Vec<Setting>> {
    let mut ordered = Vec::new();
    while let Some(first) = waiting.first() {
        let is_ready = |setting: &Setting| {
            let mut others = waiting.iter().filter(|other| other.name != setting.name);
            others.all(|other| !setting.uses(&other.name))
        };
        let Some(ready) = waiting.iter().position(is_ready) else {
            bail!(
                "the range of `{}` rests on ranges that use each other",
                first.name
            );
        };
        ordered.push(waiting.remove(ready));
    }
    Ok(ordered)
}
