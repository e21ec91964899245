use super::{Status, print};
use crate::expr::{DERIVATIONS, FOLDS, SETS, VARIATIONS};
use crate::families::{Family, OPERATORS};
use crate::registry::{Invariant, Registry, SecondOpinion};
use crate::report::tables::aligned;
use anyhow::Result;

/// List the invariants, games, families, operators and statements
#[derive(clap::Args)]
#[command(
    after_help = "For --verify, [certificate] marks the invariants whose values can be proved, and [textbook] those that only have a second solver. [witness] marks those that witness(x) takes."
)]
pub struct Args {
    /// Only these [default: all]
    topic: Option<Section>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Section {
    Invariants,
    Games,
    Families,
    Operators,
    Statements,
}

const FUNCTIONS: [(&str, &str); 6] = [
    (
        "+ - * / % ^",
        "exact arithmetic; 3n/5 and p n^2 are products",
    ),
    (
        "< <= == != >= >",
        "comparisons, which chain; and, or, not, implies",
    ),
    (
        "floor ceil abs",
        "exact, as are min(a, b), max(a, b) and if(condition, a, b)",
    ),
    (
        "periodic(i, a, b, ...)",
        "a if i is 0, b if i is 1, and so on round and round",
    ),
    (
        "e ln log2 exp sqrt",
        "inexact, as are fractional powers; a comparison too close to call is undecided",
    ),
    (
        "count any all min max sum mean",
        "with one argument: over a group of graphs",
    ),
];

fn section(title: &str, entries: impl Iterator<Item = (String, String)>) -> String {
    format!(
        "{title}\n{}",
        aligned(
            &entries
                .map(|(name, about)| vec![format!("  {name}"), about])
                .collect::<Vec<_>>()
        )
    )
}

fn invariant(invariant: &Invariant) -> (String, String) {
    let mark = match invariant.second_opinion {
        SecondOpinion::Certificate => " [certificate]",
        SecondOpinion::Textbook => " [textbook]",
        _ => "",
    };
    let witness = invariant.self_reduction.map_or("", |_| " [witness]");
    (
        invariant.signature(),
        format!("{}{mark}{witness}", invariant.about),
    )
}

fn family(family: &Family) -> (String, String) {
    /// More optional parameters than this would widen the whole table, so they join the description.
    const MOST_OPTIONS: usize = 3;
    let mut words = vec![family.name.to_owned()];
    let mut options = Vec::new();
    for parameter in family.parameters {
        if parameter.optional {
            options.push(parameter.name);
        } else {
            words.push(parameter.name.into());
        }
    }
    options.extend(family.is_random().then_some("samples"));
    let mut about = vec![family.about.to_owned(), family.condition().into()];
    if options.len() > MOST_OPTIONS {
        words.push("[limits]".into());
        about.push(format!("the limits are {}", options.join(", ")));
    } else {
        words.extend(options.iter().map(|name| format!("[{name}]")));
    }
    about.retain(|clause| !clause.is_empty());
    (words.join(" "), about.join("; "))
}

fn invariants(registry: &Registry, for_papers: bool) -> impl Iterator<Item = String> {
    let heading = if for_papers {
        "Invariants for the papers"
    } else {
        "Invariants"
    };
    let topics = registry
        .topics()
        .filter(move |topic| topic.is_for_papers == for_papers);
    topics.map(move |topic| {
        let entries = topic.invariants.iter().map(|entry| invariant(entry));
        section(&format!("{heading}: {}", topic.title), entries)
    })
}

fn games(registry: &Registry) -> String {
    let entries = registry
        .games()
        .map(|game| (game.name.into(), game.about.into()));
    section("Games, for play", entries)
}

fn families(registry: &Registry) -> String {
    let families = registry.families().iter().copied().map(family);
    let operators = OPERATORS
        .iter()
        .map(|&(form, about)| (form.into(), about.into()));
    section("Families, and operators on them", families.chain(operators))
}

fn operators(registry: &Registry) -> String {
    let functions = FUNCTIONS
        .iter()
        .map(|&(names, about)| (names.into(), about.into()));
    let [least, greatest, count] = FOLDS.map(|(start, _)| start);
    let variations = VARIATIONS.map(|(end, _, about)| {
        (
            format!("{least}{end}(x)"),
            format!("the least x over {about}; also {greatest} and {count}"),
        )
    });
    let sets = SETS.map(|(name, _, about)| (name, about));
    let derivations = DERIVATIONS.iter().map(|&(name, _, about)| (name, about));
    let reductions = registry
        .reductions()
        .iter()
        .map(|one| (one.name, one.about));
    let of_x = |(name, about): (&str, &str)| (format!("{name}(x)"), about.into());
    section(
        "Operators",
        functions
            .chain(variations)
            .chain(derivations.chain(reductions).chain(sets).map(of_x)),
    )
}

fn statements(registry: &Registry) -> String {
    let title = "Statements, for violations(...) and cases(...); 0 plays means every play";
    let entries = registry
        .statements()
        .map(|(audit, statement)| (audit.signature(statement), statement.about.into()));
    section(title, entries)
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<Status> {
        let mut sections = Vec::new();
        sections.extend(invariants(registry, false).map(|text| (Section::Invariants, text)));
        sections.push((Section::Games, games(registry)));
        sections.push((Section::Families, families(registry)));
        sections.push((Section::Operators, operators(registry)));
        sections.extend(invariants(registry, true).map(|text| (Section::Invariants, text)));
        sections.push((Section::Statements, statements(registry)));
        sections.retain(|(section, _)| self.topic.is_none_or(|wanted| wanted == *section));
        let texts: Vec<_> = sections.into_iter().map(|(_, text)| text).collect();
        print(texts.join("\n"))?;
        Ok(Status::Done)
    }
}
