//! Expressions as LaTeX that needs no package.

use super::Rich;
use crate::builtin::BUILTIN;
use crate::expr::{ATOM, COLUMN_PREFIX, Expr, Leaf, LeafKind, Op};
use crate::papers::notation::symbol;

/// What an expression may hold, and a formula in LaTeX would not.
const TELLTALES: [&str; 8] = ["<=", ">=", "==", "!=", "*", "%", "^(", "^-"];

/// The expression in `text`, unless that reads as well as LaTeX, which keeps its brackets.
///
/// Single letters are variables, and so are names such as `gamma_sp`, which another program may have added.
pub(super) fn meant_by(text: &str) -> Option<Expr> {
    let bytes = text.as_bytes();
    let has_word = bytes
        .windows(2)
        .any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let has_long_script = bytes
        .windows(3)
        .any(|three| b"^_".contains(&three[0]) && three[1..].iter().all(u8::is_ascii_digit));
    let has_telltale = TELLTALES.iter().any(|sign| text.contains(sign));
    let is_padded = text.trim() != text;
    (has_word || has_long_script || has_telltale || is_padded).then_some(())?;

    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let subscripted = words.filter(|word| with_subscript(word).is_some());
    let letters = ('a'..='z').chain('A'..='Z').map(String::from);
    let variables: Vec<_> = letters
        .chain(subscripted.chain(["eps"]).map(String::from))
        .collect();
    Expr::parse_over(text, &variables, &BUILTIN).ok()
}

/// The expression with its outermost connectives as words, between which a line can break.
pub(super) fn sentence(expr: &Expr) -> Rich {
    let (op, args) = match expr {
        Expr::Apply(op, args) if *op <= Op::Not && chain(expr).is_none() => (*op, args),
        Expr::Leaf(leaf) if leaf.args.is_empty() && letter(leaf).is_none() => {
            return Rich::plain(&word(leaf));
        }
        _ => return Rich::formula(&latex(expr)),
    };
    let clause = |i: usize| match needs_brackets(op, args, i) {
        true => Rich::joined([Rich::plain("("), sentence(&args[i]), Rich::plain(")")], ""),
        false => sentence(&args[i]),
    };
    match op {
        Op::Not => Rich::plain("not ").then(clause(0)),
        _ => Rich::joined([clause(0), clause(1)], &format!(" {} ", op.notation())),
    }
}

fn needs_brackets(op: Op, args: &[Expr], i: usize) -> bool {
    let is_chained = op <= Op::Not && chain(&args[i]).is_some();
    args[i].precedence() < op.operand_precedence(i) && !is_chained
}

fn latex(expr: &Expr) -> String {
    let (op, args) = match expr {
        Expr::Number(number) => return number.to_string().replace("inf", r"\infty"),
        Expr::Leaf(leaf) => return call(leaf),
        Expr::Apply(op, args) => (*op, args),
    };
    let operand = |i: usize| match needs_brackets(op, args, i) {
        true => format!("({})", latex(&args[i])),
        false => latex(&args[i]),
    };
    match op {
        Op::E => "e".into(),
        Op::Floor => format!(r"\lfloor {} \rfloor", list(args)),
        Op::Ceil => format!(r"\lceil {} \rceil", list(args)),
        Op::Abs => format!(r"\mathopen|{}\mathclose|", list(args)),
        Op::Sqrt => format!(r"\sqrt{{{}}}", list(args)),
        Op::Log2 => format!(r"\log_2({})", list(args)),
        Op::Count if matches!(args[0], Expr::Number(_)) => upright("count"),
        Op::Ln | Op::Exp | Op::Min | Op::Max | Op::Lesser | Op::Larger => {
            format!(r"\{}({})", op.notation(), list(args))
        }
        _ if op.precedence() == ATOM => format!("{}({})", upright(op.notation()), list(args)),
        Op::Power => match operand(0) {
            base if base.contains(['_', '^', '\'']) => {
                format!("{{{base}}}^{{{}}}", latex(&args[1]))
            }
            base => format!("{base}^{{{}}}", latex(&args[1])),
        },
        Op::Not => format!(r"\textrm{{not }} {}", operand(0)),
        Op::Negate => format!("-{}", operand(0)),
        Op::Multiply => product(&args[0], &operand(0), &operand(1)),
        Op::Divide => format!("{}/{}", operand(0), operand(1)),
        _ => chain(expr).unwrap_or_else(|| format!("{} {} {}", operand(0), sign(op), operand(1))),
    }
}

fn sign(op: Op) -> &'static str {
    match op {
        Op::AtMost => r"\le",
        Op::AtLeast => r"\ge",
        Op::Equal => "=",
        Op::Unequal => r"\ne",
        Op::Implies => r"\Rightarrow",
        Op::Modulo => r"\bmod",
        Op::And => r"\textrm{ and }",
        Op::Or => r"\textrm{ or }",
        other => other.notation(),
    }
}

fn list(args: &[Expr]) -> String {
    Vec::from_iter(args.iter().map(latex)).join(", ")
}

fn call(leaf: &Leaf) -> String {
    let name = letter(leaf).unwrap_or_else(|| upright(&word(leaf)));
    match leaf.args.is_empty() {
        true => name,
        false => format!("{name}({})", list(&leaf.args)),
    }
}

fn upright(word: &str) -> String {
    format!(r"\textrm{{{}}}", word.replace('_', r"\_"))
}

fn bare_name(leaf: &Leaf) -> &str {
    let head = leaf.name.split('(').next().unwrap_or_default();
    head.trim_start_matches("param.")
        .trim_start_matches(COLUMN_PREFIX)
}

/// The leaf's name as a letter with its decorations, if it is one.
fn letter(leaf: &Leaf) -> Option<String> {
    let name = bare_name(leaf);
    let is_letter = name.len() == 1 && name != "_";
    let known = symbol(name).or(is_letter.then_some(name));
    known.map(String::from).or_else(|| with_subscript(name))
}

/// The leaf's name in words. The user's own columns keep their spelling.
fn word(leaf: &Leaf) -> String {
    match leaf.kind {
        LeafKind::Column | LeafKind::Supplied => bare_name(leaf).into(),
        _ => bare_name(leaf).replace('_', " "),
    }
}

/// A name such as `gamma_sp` or `b_x` as a letter with a subscript, unless it is a built-in one.
fn with_subscript(name: &str) -> Option<String> {
    let (head, subscript) = name.split_once('_')?;
    let letter = match head {
        "gamma" => r"\gamma",
        _ if head.len() == 1 => head,
        _ => return None,
    };
    let is_plain = subscript.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_plain && BUILTIN.invariant(name).is_none()).then(|| format!("{letter}_{{{subscript}}}"))
}

/// Factors stand side by side unless that could be misread.
fn product(first: &Expr, left: &str, right: &str) -> String {
    let is_word = |text: &str| text.starts_with(r"\textrm");
    let last_name = &left[left.rfind('\\').unwrap_or(0)..];
    let ends_in_word = is_word(last_name) && last_name.ends_with('}');
    let starts_with_number = right.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let is_quotient = matches!(first, Expr::Apply(Op::Divide | Op::Modulo, _));
    if starts_with_number || is_quotient || ends_in_word {
        format!(r"{left} \cdot {right}")
    } else if is_word(right) {
        format!(r"{left}\,{right}")
    } else {
        format!("{left} {right}")
    }
}

/// The comparisons of a conjunction, in order.
fn links(expr: &Expr) -> Option<Vec<(Op, &[Expr])>> {
    match expr {
        Expr::Apply(Op::And, args) => Some([links(&args[0])?, links(&args[1])?].concat()),
        Expr::Apply(op, sides) if op.is_comparison() => Some(vec![(*op, &sides[..])]),
        _ => None,
    }
}

/// A conjunction such as `a <= b and b < c` as `a \le b < c`.
fn chain(expr: &Expr) -> Option<String> {
    const WAYS: [[Op; 3]; 2] = [
        [Op::Less, Op::AtMost, Op::Equal],
        [Op::Greater, Op::AtLeast, Op::Equal],
    ];
    let links = links(expr).filter(|links| links.len() > 1)?;
    let is_monotone = WAYS
        .iter()
        .any(|way| links.iter().all(|(op, _)| way.contains(op)));
    let is_linked = links.windows(2).all(|pair| {
        let shared = &pair[0].1[1];
        shared.to_string() == pair[1].1[0].to_string() && !matches!(shared, Expr::Number(_))
    });
    let mut terms = links.iter().flat_map(|(_, sides)| *sides);
    let needs_no_brackets = terms.all(|term| term.precedence() > Op::Less.precedence());
    (is_monotone && is_linked && needs_no_brackets).then(|| {
        let add = |text, (op, sides): &(Op, &[Expr])| {
            format!("{text} {} {}", sign(*op), latex(&sides[1]))
        };
        links.iter().fold(latex(&links[0].1[0]), add)
    })
}
