//! Reading a selection.
//!
//! ```text
//! selection = product ["+" selection]
//! product   = operand ["x" product]
//! operand   = (FAMILY | ["graph6"] CODE | [OPERATOR] "(" selection ["," selection] ")") setting*
//! ```
//!
//! Settings after a closing bracket belong to the last family before it, which is how the keys of an
//! experiment file get there.

use super::Family;
use super::factor::Factor;
use super::family::{Kind, family, from};
use super::operator::{Operation, Operator};
use super::range::is_in_name;
use super::selection::Node;
use crate::graph::graph6;
use crate::names::unknown;
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

const MAX_DEPTH: usize = 16;
/// Blanks around these separate nothing.
const GLUE: [char; 5] = ['=', ',', '.', ':', '/'];

static GIVEN: Family = family("graph6", &[], "", Kind::Given);
static EXPONENT: Family = family("", &[from("k", 1)], "", Kind::Bare);

/// Reads a selection among `families`, which may set the names in `free`.
pub(super) fn parse(text: &str, free: &[String], families: &[&'static Family]) -> Result<Node> {
    let mut depth = 0;
    for letter in text.chars() {
        depth += i64::from(letter == '(') - i64::from(letter == ')');
        ensure!(depth >= 0, "a `)` has no `(`");
    }
    ensure!(depth == 0, "a `(` has no `)`");
    let mut parser = Parser {
        text,
        free,
        families,
        earlier: Vec::new(),
        factors: 0,
    };
    parser.selection(text, &[], 0)
}

struct Parser<'a> {
    text: &'a str,
    free: &'a [String],
    families: &'a [&'static Family],
    /// The parameters of the factors so far.
    earlier: Vec<Arc<str>>,
    factors: u64,
}

/// The places of `sign` outside all brackets.
fn places(text: &str, sign: char) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, letter)| {
        depth += i64::from(letter == '(') - i64::from(letter == ')');
        (depth == 0 && letter == sign).then_some(at)
    })
}

/// The text on either side of the first `sign` that is a word of its own.
fn around(text: &str, sign: char) -> Option<[&str; 2]> {
    let mut sides = places(text, sign).map(|at| [&text[..at], &text[at + 1..]]);
    sides.find(|[left, right]| {
        let begins = left.is_empty() || left.ends_with(char::is_whitespace);
        let ends = right.is_empty() || right.starts_with(char::is_whitespace);
        let is_glued = left.trim_end().ends_with(GLUE) || right.trim_start().starts_with(GLUE);
        begins && ends && !is_glued
    })
}

fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match words.last_mut() {
            Some(last) if last.ends_with(GLUE) || word.starts_with(GLUE) => last.push_str(word),
            _ => words.push(word.to_owned()),
        }
    }
    words
}

fn sets_exponent(word: &str) -> bool {
    word.starts_with("k=")
}

impl Parser<'_> {
    /// Reads `text`, whose last family also gets the settings in `more`.
    fn selection(&mut self, text: &str, more: &[String], depth: usize) -> Result<Node> {
        ensure!(
            depth < MAX_DEPTH,
            "too many factors: the limit is {MAX_DEPTH}"
        );
        for (sign, operator) in [('+', Operator::Union), ('x', Operator::Cartesian)] {
            if let Some(sides) = around(text, sign) {
                return self.pair(operator, sides, more, depth);
            }
        }
        let (Some(open), Some(close)) = (text.find('('), places(text, ')').next()) else {
            return self.factor(&[&words(text), more].concat());
        };
        let name = text[..open].trim();
        let inside = &text[open + 1..close];
        let more = [&words(&text[close + 1..]), more].concat();
        if name.is_empty() {
            return self.selection(inside, &more, depth + 1);
        }
        ensure!(
            !name.contains('='),
            "a range has no brackets: write `n/2-1/2` for `(n-1)/2`"
        );
        let known = Operator::CALLED.map(Operator::name);
        let operator = Operator::CALLED
            .into_iter()
            .find(|known| known.name() == name);
        let operator = operator.with_context(|| unknown("operator", name, known))?;
        if operator == Operator::Power {
            return self.power(inside, more, depth);
        }
        let commas: Vec<_> = places(inside, ',')
            .filter(|&at| !self.is_value(&inside[at + 1..]))
            .collect();
        match (operator.is_unary(), &commas[..]) {
            (true, []) => Ok(node(
                operator,
                vec![self.selection(inside, &more, depth + 1)?],
            )?),
            (false, &[at]) => self.pair(operator, [&inside[..at], &inside[at + 1..]], &more, depth),
            (true, _) => bail!("`{name}` takes one graph, as in `{name}(path n=3)`"),
            (false, _) => bail!("`{name}` takes two graphs, as in `{name}(path n=3, cycle n=4)`"),
        }
    }

    fn pair(
        &mut self,
        operator: Operator,
        sides: [&str; 2],
        more: &[String],
        depth: usize,
    ) -> Result<Node> {
        let left = self.selection(sides[0], &[], depth + 1)?;
        let right = self.selection(sides[1], more, depth + 1)?;
        node(operator, vec![left, right])
    }

    /// Whether `text`, which follows a comma, goes on with a list of values rather than begin a graph.
    fn is_value(&self, text: &str) -> bool {
        let text = text.trim_start();
        let name = text
            .split(|letter| !is_in_name(letter))
            .next()
            .unwrap_or_default();
        let is_number =
            text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
        let is_family = self
            .families
            .iter()
            .any(|family| text.starts_with(&format!("{} ", family.name)));
        let is_set = |word: &String| {
            let set = word.split('=').rev().skip(1);
            set.filter_map(|before| before.rsplit(|letter| !is_in_name(letter)).next())
                .any(|set| set == name)
        };
        is_number || !is_family && words(self.text).iter().any(is_set)
    }

    /// Reads `A, 2`, `A, k=2..4`, or `A` with `k` among the settings in `more`.
    fn power(&mut self, inside: &str, mut more: Vec<String>, depth: usize) -> Result<Node> {
        let commas: Vec<_> = places(inside, ',').collect();
        let after = |at: usize| words(&inside[at + 1..]);
        let is_named = |&at: &usize| after(at).first().is_some_and(|word| sets_exponent(word));
        let spaced = commas
            .iter()
            .filter(|&&at| inside[at + 1..].starts_with(' '));
        let (base, exponent) = if let Some(at) = commas.iter().copied().find(is_named) {
            (&inside[..at], after(at))
        } else if let Some(at) = more.iter().position(|word| sets_exponent(word)) {
            (inside, vec![more.remove(at)])
        } else if let (&[at], _) | (_, &[&at]) = (&commas[..], &spaced.collect::<Vec<_>>()[..]) {
            (&inside[..at], words(&format!("k={}", &inside[at + 1..])))
        } else {
            bail!("`power` takes a graph and an exponent, as in `power(cycle n=9, k=2)`");
        };
        let base = self.selection(base, &more, depth + 1)?;
        let exponent = self.settle(&EXPONENT, &exponent)?;
        node(Operator::Power, vec![base, Node::Factor(exponent)])
    }

    fn factor(&mut self, words: &[String]) -> Result<Node> {
        let (name, settings) = words.split_first().context("a family is missing")?;
        if let Some(family) = self.families.iter().find(|family| family.name == name) {
            return self.settle(family, settings).map(Node::Factor);
        }
        let is_announced = name == GIVEN.name;
        let words = &words[usize::from(is_announced)..];
        let (code, settings) = words.split_first().context("a graph6 is missing")?;
        let graph = match graph6::parse(code) {
            Ok(graph) => graph,
            Err(error) if is_announced => return Err(error),
            Err(_) if Operator::CALLED.iter().any(|known| known.name() == name) => {
                bail!("`{name}` is an operator, and needs brackets: `{name}(...)`")
            }
            // A name in small letters would be the graph6 of a large graph, and so be very long.
            Err(error) if !name.starts_with(char::is_lowercase) && settings.is_empty() => {
                return Err(error.context(format!("`{name}` is neither a family nor graph6")));
            }
            Err(_) => {
                let known = self.families.iter().map(|family| family.name);
                bail!(unknown("family", name, known))
            }
        };
        let mut factor = self.settle(&GIVEN, settings)?;
        factor.given = Some((code.clone(), graph.into()));
        Ok(Node::Factor(factor))
    }

    /// The next factor.
    fn settle(&mut self, family: &'static Family, settings: &[String]) -> Result<Factor> {
        let mut factor = Factor::parse(family, settings, self.free, &self.earlier)?;
        factor.place = self.factors;
        self.factors += 1;
        self.earlier.extend(factor.names.iter().cloned());
        Ok(factor)
    }
}

fn node(operator: Operator, operands: Vec<Node>) -> Result<Node> {
    let mut brackets = [false; 2];
    for (place, operand) in operands.iter().enumerate() {
        match operand {
            Node::Factor(Factor { family, .. }) => {
                let is_graph = !matches!(family.kind, Kind::Bare);
                let is_exponent = std::ptr::eq(*family, &EXPONENT);
                ensure!(is_graph || is_exponent, "`{}` is not a graph", family.name);
            }
            Node::Operation(inner, _) => {
                let inner = inner.operator;
                let binds_tighter = inner == Operator::Cartesian && operator == Operator::Union;
                let goes_on = place == 1 && inner == operator;
                let are_infix = operator.is_infix() && inner.is_infix();
                brackets[place] = are_infix && !binds_tighter && !goes_on;
            }
        }
    }
    Ok(Node::Operation(Operation { operator, brackets }, operands))
}
