//! A precedence-climbing parser.

use super::tokens::{Token, tokenise};
use super::{
    ATOM, DERIVATIONS, Derivation, Expr, Leaf, LeafKind, OPERATIONS, Op, Precedence, write_call,
};
use crate::builtin::BUILTIN;
use crate::families::parse_rational;
use crate::names::unknown;
use crate::number::Number;
use crate::registry::Registry;
use anyhow::{Result, anyhow, ensure};

const MAX_TOKENS: usize = 500;
const MAX_DEPTH: usize = 50;

/// A cause, and the byte at which it lies.
type Parsed<T> = Result<T, (String, usize)>;

impl std::str::FromStr for Expr {
    type Err = anyhow::Error;

    /// Knows the names of [`Registry::builtin`].
    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &BUILTIN)
    }
}

impl Expr {
    /// Parses an expression over the names in `registry`.
    ///
    /// # Errors
    /// If the text is malformed, too long or has an unknown name. The message gives the column.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self> {
        Self::parse_over(text, &[], registry)
    }

    /// Parses an expression in which the names of `columns` come before those of invariants.
    ///
    /// # Errors
    /// As for [`Self::parse`].
    pub fn parse_over(text: &str, columns: &[String], registry: &Registry) -> Result<Self> {
        let mut list = parse(text, columns, registry)?;
        ensure!(
            list.len() == 1,
            "in `{text}`: expected one expression, found a list"
        );
        Ok(list.remove(0))
    }

    /// Parses expressions separated by commas.
    ///
    /// # Errors
    /// As for [`Self::parse`].
    pub fn parse_list(text: &str, registry: &Registry) -> Result<Vec<Self>> {
        parse(text, &[], registry)
    }

    /// Parses an expression that is true or false.
    ///
    /// # Errors
    /// As for [`Self::parse`], or if it is a number.
    pub fn parse_condition(text: &str, registry: &Registry) -> Result<Self> {
        let condition = Self::parse(text, registry)?;
        ensure!(
            condition.is_condition(),
            "`{text}` is a number, not a condition: compare it with something"
        );
        Ok(condition)
    }
}

fn parse(text: &str, columns: &[String], registry: &Registry) -> Result<Vec<Expr>> {
    let parsed = tokenise(text)
        .map_err(|at| ("this character has no meaning here".into(), at))
        .and_then(|tokens| {
            if let Some(&(_, at)) = tokens.get(MAX_TOKENS) {
                return Err((
                    format!("the expression is too long: the limit is {MAX_TOKENS} tokens"),
                    at,
                ));
            }
            let mut parser = Parser {
                tokens,
                next: 0,
                end: text.len(),
                depth: 0,
                columns,
                registry,
            };
            let list = parser.list()?;
            match parser.peek() {
                "" => Ok(list),
                other => parser.fail(format!("did not expect `{other}`")),
            }
        });
    parsed.map_err(|(cause, at)| {
        let shown: String = text.chars().take(200).collect();
        anyhow!(
            "in `{shown}`, column {}: {cause}",
            text[..at].chars().count() + 1
        )
    })
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    end: usize,
    depth: usize,
    columns: &'a [String],
    registry: &'a Registry,
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !["and", "or", "not", "implies"].contains(&token)
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |token| token.0)
    }

    fn place(&self) -> usize {
        self.tokens.get(self.next).map_or(self.end, |token| token.1)
    }

    fn fail<T>(&self, cause: impl Into<String>) -> Parsed<T> {
        Err((cause.into(), self.place()))
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) {
            Ok(())
        } else {
            self.fail(format!("expected `{token}`"))
        }
    }

    fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut list = vec![self.expression(0)?];
        while self.eat(",") {
            list.push(self.expression(0)?);
        }
        Ok(list)
    }

    /// An expression whose operations bind at least as tightly as `least`.
    fn expression(&mut self, least: Precedence) -> Parsed<Expr> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return self.fail(format!(
                "the expression is nested too deeply: the limit is {MAX_DEPTH}"
            ));
        }
        let mut left = self.operand()?;
        // The last operation at this level, and its right operand if it was a comparison.
        let (mut previous, mut middle) = (None, None::<Expr>);
        loop {
            let (token, at) = (self.peek(), self.place());
            let written = OPERATIONS
                .iter()
                .find(|entry| entry.1 == token && entry.2 < ATOM && entry.3 == 2);
            let juxtaposed = is_word(token) || token == "(";
            let Some(op) = written
                .map(|entry| entry.0)
                .or(juxtaposed.then_some(Op::Multiply))
            else {
                break;
            };
            if op.precedence() < least {
                break;
            }
            if juxtaposed
                && (matches!(previous, Some(Op::Divide | Op::Modulo)) || self.touches_exponent())
            {
                return self
                    .fail("this product can be read in two ways: write `*`, or use brackets");
            }
            self.next += usize::from(!juxtaposed);
            let right = self.expression(if op == Op::Power {
                Op::Negate.precedence()
            } else {
                op.operand_precedence(1)
            })?;
            let chained = middle.take().filter(|_| op.is_comparison());
            middle = op.is_comparison().then(|| right.clone());
            left = match chained {
                Some(middle) => {
                    Expr::Apply(Op::And, vec![left, apply(op, vec![middle, right], at)?])
                }
                None => apply(op, vec![left, right], at)?,
            };
            if left.parts(|_| true).len() > 4 * MAX_TOKENS {
                return self.fail(
                    "the expression is too long once its chained comparisons are written out",
                );
            }
            previous = Some(op);
        }
        self.depth -= 1;
        Ok(left)
    }

    /// Whether the next token follows an exponent without a blank, as the `n` in `2^2n` does.
    fn touches_exponent(&self) -> bool {
        matches!(self.tokens[..self.next], [.., ("^", _), (exponent, at)] if at + exponent.len() == self.place())
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let (token, at) = (self.peek(), self.place());
        self.next += 1;
        match token {
            "(" => self
                .expression(0)
                .and_then(|inner| self.expect(")").map(|()| inner)),
            "-" => apply(
                Op::Negate,
                vec![self.expression(Op::Negate.precedence())?],
                at,
            ),
            "not" => apply(Op::Not, vec![self.expression(Op::Not.precedence())?], at),
            _ if is_word(token) => self.named(token, at),
            _ if token.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                parse_rational(token)
                    .map(|value| Expr::Number(value.into()))
                    .map_err(|error| (error.to_string(), at))
            }
            "" => Err(("the expression ends too soon".into(), at)),
            _ => Err((
                format!("expected a number, a name or `(`, found `{token}`"),
                at,
            )),
        }
    }

    /// A name of `arity` 0 takes no brackets, so that `n (n - 1)` is a product.
    fn arguments(&mut self, name: &str, arity: usize) -> Parsed<Vec<Expr>> {
        if arity == 0 {
            return Ok(Vec::new());
        }
        if !self.eat("(") {
            return self.fail(format!("`{name}` needs its arguments in brackets"));
        }
        let args = if self.peek() == ")" {
            Vec::new()
        } else {
            self.list()?
        };
        self.expect(")").map(|()| args)
    }

    fn named(&mut self, name: &'a str, at: usize) -> Parsed<Expr> {
        let function = OPERATIONS.iter().rfind(|entry| entry.1 == name);
        let is_call = function.is_some() && self.peek() == "(";
        if !is_call && self.columns.iter().any(|column| column == name) {
            return self.leaf(name, LeafKind::Column, 0, at);
        }
        let derivation = DERIVATIONS.iter().find(|entry| entry.0 == name);
        if let Some((kind, arity)) = self.registered(name) {
            let is_reserved = function.is_some()
                || derivation.is_some()
                || ["inf", "violations", "cases"].contains(&name);
            if is_reserved {
                return Err((
                    format!("`{name}` is a word of the language, and is registered too"),
                    at,
                ));
            }
            self.leaf(name, kind, arity, at)
        } else if let Some(&(op, _, _, arity)) = function {
            self.function(op, arity, at)
        } else if let Some(&(_, derivation, _)) = derivation {
            self.leaf(name, LeafKind::Derived(derivation), 1, at)
        } else if name
            .strip_prefix("param.")
            .is_some_and(|rest| !rest.is_empty())
        {
            self.leaf(name, LeafKind::Parameter, 0, at)
        } else if name == "inf" {
            Ok(Expr::Number(Number::INFINITY))
        } else if name == "violations" || name == "cases" {
            self.audit(name)
        } else {
            Err((self.unknown(name), at))
        }
    }

    /// What the registry means by `name`, and how many arguments that takes.
    fn registered(&self, name: &str) -> Option<(LeafKind, usize)> {
        if let Some(invariant) = self.registry.invariant(name) {
            return Some((
                LeafKind::Invariant(invariant.clone()),
                invariant.parameters.len(),
            ));
        }
        let reduction = self.registry.reduction(name)?;
        Some((LeafKind::Derived(Derivation::Reduced(reduction.reduce)), 1))
    }

    fn unknown(&self, name: &str) -> String {
        let functions = OPERATIONS
            .iter()
            .filter(|entry| entry.2 == ATOM && entry.3 > 0)
            .map(|entry| entry.1);
        if !self.columns.is_empty() {
            let columns = self.columns.iter().map(String::as_str);
            return unknown(
                "column",
                name,
                columns.chain(functions.map(|name| name as &str)),
            );
        }
        let invariants = self.registry.invariants().map(|invariant| invariant.name);
        let derivations = DERIVATIONS.iter().map(|entry| entry.0);
        let reductions = self.registry.reductions().iter().map(|one| one.name);
        unknown(
            "invariant",
            name,
            invariants
                .chain(derivations)
                .chain(reductions)
                .chain(functions),
        )
    }

    fn function(&mut self, op: Op, arity: usize, at: usize) -> Parsed<Expr> {
        let args = self.arguments(op.notation(), arity)?;
        match (op, args.len()) {
            (Op::Count, 0) => Ok(Expr::Apply(op, vec![Expr::Number(true.into())])),
            (Op::Min, 2..) => apply(Op::Lesser, args, at),
            (Op::Max, 2..) => apply(Op::Larger, args, at),
            (_, given) if given == arity => apply(op, args, at),
            (_, given) => Err((wrong_count(op.notation(), arity, given), at)),
        }
    }

    fn leaf(&mut self, name: &str, kind: LeafKind, arity: usize, at: usize) -> Parsed<Expr> {
        let args = self.arguments(name, arity)?;
        if args.len() != arity {
            return Err((wrong_count(name, arity, args.len()), at));
        }
        let shown: Vec<_> = args.iter().map(Expr::to_string).collect();
        leaf(name, &shown, kind, args, at)
    }

    /// `violations(STATEMENT)` or `cases(STATEMENT)`, perhaps with the statement's arguments after it.
    fn audit(&mut self, count: &str) -> Parsed<Expr> {
        self.expect("(")?;
        let (name, at) = (self.peek(), self.place());
        let Some((audit, statement)) = self.registry.statement(name) else {
            let known = self.registry.statements().map(|(_, other)| other.name);
            return self.fail(unknown("statement", name, known));
        };
        self.next += 1;
        let args = if self.eat(",") {
            self.list()?
        } else {
            Vec::new()
        };
        self.expect(")")?;
        if args.len() != audit.parameters.len() {
            return Err((
                format!(
                    "`{name}` is written `{count}({})`",
                    audit.signature(statement)
                ),
                at,
            ));
        }
        let shown: Vec<_> = std::iter::once(name.to_owned())
            .chain(args.iter().map(Expr::to_string))
            .collect();
        let kind = match count {
            "cases" => LeafKind::Cases(audit.clone(), statement),
            _ => LeafKind::Violations(audit.clone(), statement),
        };
        leaf(count, &shown, kind, args, at)
    }
}

fn wrong_count(name: &str, arity: usize, given: usize) -> String {
    format!("`{name}` takes {arity} argument(s), not {given}")
}

fn leaf(head: &str, shown: &[String], kind: LeafKind, args: Vec<Expr>, at: usize) -> Parsed<Expr> {
    if args.iter().any(|arg| !arg.aggregates().is_empty()) {
        return Err((
            format!("`{head}` is about one graph, so it cannot hold an aggregate"),
            at,
        ));
    }
    let mut name = String::new();
    write_call(&mut name, head, shown).expect("a string takes any text");
    Ok(Expr::Leaf(Leaf { name, kind, args }))
}

fn apply(op: Op, args: Vec<Expr>, at: usize) -> Parsed<Expr> {
    let conditions = if op <= Op::Not || op.counts() {
        args.len()
    } else {
        usize::from(op == Op::If)
    };
    if let Some(number) = args[..conditions].iter().find(|arg| !arg.is_condition()) {
        return Err((
            format!(
                "`{}` needs a condition, and `{number}` is a number",
                op.notation()
            ),
            at,
        ));
    }
    if op.is_aggregate() && !args[0].aggregates().is_empty() {
        return Err(("an aggregate cannot hold another".into(), at));
    }
    Ok(Expr::Apply(op, args))
}
