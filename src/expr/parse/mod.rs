//! A precedence-climbing parser.

mod names;
mod operands;

pub(crate) use names::known_names;

use super::op::OPERATIONS;
use super::tokens::{Token, tokenise};
use super::{ATOM, Expr, Op, Precedence};
use crate::builtin::BUILTIN;
use crate::families::parse_rational;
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
        let mut list = numbers(parse(text, columns, registry)?)?;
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
        numbers(parse(text, &[], registry)?)
    }

    /// Parses the columns of rows about single graphs. Unlike other expressions, they may be sets.
    ///
    /// # Errors
    /// As for [`Self::parse`].
    pub fn parse_row(text: &str, registry: &Registry) -> Result<Vec<Self>> {
        parse(text, &[], registry)
    }

    /// Parses an expression that is true or false. A comment runs from `#` to the end of its line.
    ///
    /// # Errors
    /// As for [`Self::parse`], or if it is a number.
    pub fn parse_condition(text: &str, registry: &Registry) -> Result<Self> {
        let code = |line| str::split_once(line, '#').map_or(line, |(code, _)| code);
        let lines: Vec<&str> = text.split('\n').map(code).collect();
        let condition = Self::parse(&lines.join("\n"), registry)?;
        ensure!(
            condition.is_condition(),
            "`{text}` is a number, not a condition: compare it with something"
        );
        Ok(condition)
    }
}

/// The `list`, unless it has a set.
fn numbers(list: Vec<Expr>) -> Result<Vec<Expr>> {
    operands::refuse_sets(&list).map_err(|cause| anyhow!(cause))?;
    Ok(list)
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
        let mut previous = None;
        let mut middle = None::<Expr>;
        loop {
            let token = self.peek();
            let at = self.place();
            let written = OPERATIONS.iter().find(|entry| {
                entry.notation == token && entry.precedence < ATOM && entry.operands == 2
            });
            let juxtaposed = is_word(token) || token == "(";
            let Some(op) = written
                .map(|entry| entry.op)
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
        let token = self.peek();
        let at = self.place();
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
}

fn apply(op: Op, args: Vec<Expr>, at: usize) -> Parsed<Expr> {
    operands::refuse_sets(&args).map_err(|cause| (cause, at))?;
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
