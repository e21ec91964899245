use super::{Status, print};
use anyhow::Result;
use graphgames::experiment::audits::AUDITS;
use graphgames::experiment::expr::DERIVATIONS;
use graphgames::experiment::invariants::{GROUPS, Invariant, SecondOpinion};
use graphgames::families::{FAMILIES, Family};
use graphgames::report::tables::aligned;

/// List the invariants, families, operators and statements
#[derive(clap::Args)]
#[command(after_help = "[textbook] marks the invariants that have a second solver, for --verify.")]
pub struct Args {
    /// Only these [default: all]
    topic: Option<Topic>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Topic {
    Invariants,
    Families,
    Operators,
    Statements,
}

const FUNCTIONS: [(&str, &str); 5] = [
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
        SecondOpinion::Textbook => " [textbook]",
        _ => "",
    };
    (invariant.signature(), format!("{}{mark}", invariant.about))
}

fn family(family: &Family) -> (String, String) {
    let parameters = family.parameters.iter().map(|p| {
        if p.optional {
            format!(" [{}]", p.name)
        } else {
            format!(" {}", p.name)
        }
    });
    let signature = parameters
        .chain(family.is_random().then(|| " [samples]".into()))
        .fold(family.name.to_owned(), |text, word| text + &word);
    (
        signature,
        [family.about, family.condition()]
            .join("; ")
            .trim_end_matches("; ")
            .into(),
    )
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let invariants = GROUPS.iter().map(|(title, group)| {
            (
                Topic::Invariants,
                section(&format!("Invariants: {title}"), group.iter().map(invariant)),
            )
        });
        let functions = FUNCTIONS
            .iter()
            .map(|&(names, about)| (names.into(), about.into()));
        let operators = functions.chain(
            DERIVATIONS
                .iter()
                .map(|&(name, _, about)| (format!("{name}(x)"), about.into())),
        );
        let statements = AUDITS
            .iter()
            .map(|audit| (audit.signature(), audit.about.into()));
        let others = [
            (
                Topic::Families,
                section(
                    "Families (A + B is a disjoint union, A x B a Cartesian product)",
                    FAMILIES.iter().map(family),
                ),
            ),
            (Topic::Operators, section("Operators", operators)),
            (
                Topic::Statements,
                section(
                    "Statements, for violations(...) and cases(...); 0 plays means every play",
                    statements,
                ),
            ),
        ];
        let chosen = invariants
            .chain(others)
            .filter(|(topic, _)| self.topic.is_none_or(|wanted| wanted == *topic));
        print(chosen.map(|(_, text)| text).collect::<Vec<_>>().join("\n"))?;
        Ok(Status::Done)
    }
}
