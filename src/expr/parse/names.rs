//! Parsing what starts with a name: a column, an invariant, a function or a statement.

use super::{Parsed, Parser, apply, operands};
use crate::expr::op::{OPERATIONS, Syntax};
use crate::expr::{
    ATOM, COLUMN_PREFIX, Derivation, Expr, Leaf, LeafKind, Number, Op, SETS, write_call,
};
use crate::names::unknown;
use crate::registry::Registry;

fn functions() -> impl Iterator<Item = &'static str> {
    let is_function = |entry: &&Syntax| entry.precedence == ATOM && entry.operands > 0;
    OPERATIONS
        .iter()
        .filter(is_function)
        .map(|entry| entry.notation)
}

/// The names of the invariants, operators and functions.
pub(crate) fn known_names(registry: &Registry) -> impl Iterator<Item = String> {
    let invariants = registry.invariants().map(|invariant| invariant.name);
    let reductions = registry.reductions().iter().map(|one| one.name);
    let words = invariants
        .chain(reductions)
        .chain(SETS.map(|entry| entry.0))
        .chain(functions());
    words
        .map(String::from)
        .chain(Derivation::all().map(|(name, _)| name))
}

impl<'a> Parser<'a> {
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

    pub(super) fn named(&mut self, name: &'a str, at: usize) -> Parsed<Expr> {
        let function = OPERATIONS.iter().rfind(|entry| entry.notation == name);
        let is_call = function.is_some() && self.peek() == "(";
        if !is_call && self.columns.iter().any(|column| column == name) {
            return self.leaf(name, LeafKind::Column, 0, at);
        }
        let set = SETS.iter().find(|entry| entry.0 == name);
        let derived = Derivation::named(name).map(LeafKind::Derived);
        let operator = derived.or(set.map(|entry| LeafKind::Set(entry.1)));
        if let Some((kind, arity)) = self.registered(name) {
            let is_reserved = function.is_some()
                || operator.is_some()
                || ["inf", "violations", "cases"].contains(&name);
            if is_reserved {
                return Err((
                    format!("`{name}` is a word of the language, and is registered too"),
                    at,
                ));
            }
            self.leaf(name, kind, arity, at)
        } else if let Some(syntax) = function {
            self.function(syntax.op, syntax.operands, at)
        } else if let Some(kind) = operator {
            self.leaf(name, kind, 1, at)
        } else if name
            .strip_prefix("param.")
            .is_some_and(|rest| !rest.is_empty())
        {
            self.leaf(name, LeafKind::Parameter, 0, at)
        } else if name == "inf" {
            Ok(Expr::Number(Number::INFINITY))
        } else if name == "violations" || name == "cases" {
            self.audit(name)
        } else if self.registry.has_columns() {
            self.leaf(name, LeafKind::Supplied, 0, at)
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
        if !self.columns.is_empty() {
            let columns = self.columns.iter().cloned();
            unknown("column", name, columns.chain(functions().map(String::from)))
        } else if name.starts_with(COLUMN_PREFIX) {
            format!("`{name}` needs graphs from a table, and these have no columns")
        } else {
            unknown("invariant", name, known_names(self.registry))
        }
    }

    fn function(&mut self, op: Op, arity: usize, at: usize) -> Parsed<Expr> {
        let args = self.arguments(op.notation(), arity)?;
        match (op, args.len()) {
            (Op::Count, 0) => Ok(Expr::Apply(op, vec![Expr::Number(true.into())])),
            (Op::Min, 2..) => apply(Op::Lesser, args, at),
            (Op::Max, 2..) => apply(Op::Larger, args, at),
            (Op::Periodic, 2..) => apply(op, args, at),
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
        self.checked(name, &shown, kind, args, at)
    }

    /// `violations(STATEMENT)` or `cases(STATEMENT)`, perhaps with the statement's arguments after it.
    fn audit(&mut self, count: &str) -> Parsed<Expr> {
        self.expect("(")?;
        let name = self.peek();
        let at = self.place();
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
        self.checked(count, &shown, kind, args, at)
    }

    /// The leaf that is written `head(shown)`, if it can take these arguments.
    fn checked(
        &self,
        head: &str,
        shown: &[String],
        kind: LeafKind,
        args: Vec<Expr>,
        at: usize,
    ) -> Parsed<Expr> {
        let mut name = String::new();
        write_call(&mut name, head, shown).expect("a string takes any text");
        let leaf = Leaf { name, kind, args };
        operands::check(head, &leaf, self.registry).map_err(|cause| (cause, at))?;
        Ok(Expr::Leaf(leaf))
    }
}

fn wrong_count(name: &str, arity: usize, given: usize) -> String {
    format!("`{name}` takes {arity} argument(s), not {given}")
}
