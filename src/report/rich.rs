//! Text with italics, subscripts and superscripts, and expressions typeset as such.

use crate::builtin::BUILTIN;
use crate::expr::{ATOM, Expr, Leaf, LeafKind, Op};
use crate::papers::notation::symbol;

/// A line of styled text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rich(pub(super) Vec<Run>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Run {
    pub text: String,
    pub italic: bool,
    pub level: Level,
    /// Whether it is mathematics, which LaTeX sets in its own mode.
    pub is_math: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Level {
    Base,
    Below,
    Above,
}

/// What LaTeX calls each character that is special to it or foreign to it, and whether that needs math mode.
const LATEX: &[(char, &str, bool)] = &[
    ('\\', r"\backslash", true),
    ('{', r"\{", true),
    ('}', r"\}", true),
    ('<', "<", true),
    ('>', ">", true),
    ('|', "|", true),
    ('$', r"\$", false),
    ('&', r"\&", false),
    ('#', r"\#", false),
    ('%', r"\%", false),
    ('_', r"\_", false),
    ('^', r"\^{}", false),
    ('~', r"\~{}", false),
    ('`', r"\`{}", false),
    ('[', "{[}", false),
    (']', "{]}", false),
    ('*', "{*}", false),
    ('"', r"\texttt{\char34}", false),
    ('\n', " ", false),
    ('γ', r"\gamma", true),
    ('τ', r"\tau", true),
    ('δ', r"\delta", true),
    ('Δ', r"\Delta", true),
    ('ε', r"\varepsilon", true),
    ('π', r"\pi", true),
    ('≤', r"\le", true),
    ('≥', r"\ge", true),
    ('≠', r"\ne", true),
    ('−', "-", true),
    ('·', r"\cdot", true),
    ('×', r"\times", true),
    ('′', "{}'", true),
    ('√', r"\surd", true),
    ('⌊', r"\lfloor", true),
    ('⌋', r"\rfloor", true),
    ('⌈', r"\lceil", true),
    ('⌉', r"\rceil", true),
    ('⇒', r"\Rightarrow", true),
    ('\u{2009}', r"\,", true),
    ('⁻', "{}^-", true),
    ('⁰', "{}^0", true),
    ('¹', "{}^1", true),
    ('²', "{}^2", true),
    ('³', "{}^3", true),
    ('⁴', "{}^4", true),
    ('⁵', "{}^5", true),
    ('⁶', "{}^6", true),
    ('⁷', "{}^7", true),
    ('⁸', "{}^8", true),
    ('⁹', "{}^9", true),
    ('∞', r"\infty", true),
];

/// The letter and the subscript of a name such as `gamma_sp` or `b_x`, unless it is a built-in one.
fn as_subscripted(name: &str) -> Option<(&str, &str)> {
    let (head, subscript) = name.split_once('_')?;
    let letter = match head {
        "gamma" => "γ",
        _ if head.len() == 1 => head,
        _ => return None,
    };
    let is_plain = subscript.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_plain && BUILTIN.invariant(name).is_none()).then_some((letter, subscript))
}

impl Rich {
    /// Text in which no character is special.
    pub fn plain(text: &str) -> Self {
        let printable = text.chars().map(|c| {
            if c.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&c) {
                ' '
            } else {
                c
            }
        });
        Self(vec![Run {
            text: printable.collect(),
            italic: false,
            level: Level::Base,
            is_math: false,
        }])
    }

    /// Text in which an expression between dollar signs, such as `$gamma_g <= 3n/5$`, is typeset.
    /// Single letters in it are variables, and so are names such as `gamma_sp`, which another program
    /// may have added. Anything else stays as it is.
    pub fn marked(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let subscripted = words.filter(|word| as_subscripted(word).is_some());
        let letters: Vec<String> = ('a'..='z')
            .chain('A'..='Z')
            .map(String::from)
            .chain(subscripted.chain(["eps"]).map(String::from))
            .collect();
        let mut rich = Self::default();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('$') {
            let formula = after.split_once('$').and_then(|(inside, after)| {
                Some((Expr::parse_over(inside, &letters, &BUILTIN).ok()?, after))
            });
            rich.0.extend(
                Self::plain(if formula.is_some() {
                    before
                } else {
                    &rest[..=before.len()]
                })
                .0,
            );
            rest = formula.as_ref().map_or(after, |&(_, after)| after);
            rich.0.extend(
                formula
                    .into_iter()
                    .flat_map(|(expr, _)| Self::math(&expr).0),
            );
        }
        rich.then(Self::plain(rest))
    }

    /// An expression in the papers' notation.
    pub fn math(expr: &Expr) -> Self {
        let mut rich = Self::default();
        rich.typeset(expr, Level::Base);
        rich
    }

    /// This followed by `other`.
    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|run| run.text.is_empty())
    }

    fn push(&mut self, text: &str, italic: bool, level: Level) {
        match self
            .0
            .last_mut()
            .filter(|last| last.is_math && last.italic == italic && last.level == level)
        {
            Some(last) => last.text.push_str(text),
            None if text.is_empty() => {}
            None => self.0.push(Run {
                text: text.into(),
                italic,
                level,
                is_math: true,
            }),
        }
    }

    fn around(&mut self, open: &str, args: &[Expr], close: &str, level: Level) {
        self.push(open, false, level);
        for (i, arg) in args.iter().enumerate() {
            self.push(if i > 0 { ", " } else { "" }, false, level);
            self.typeset(arg, level);
        }
        self.push(close, false, level);
    }

    fn name(&mut self, leaf: &Leaf, level: Level) {
        if matches!(leaf.kind, LeafKind::Violations(..) | LeafKind::Cases(..)) {
            return self.push(&leaf.name, false, level);
        }
        let name = leaf
            .name
            .split('(')
            .next()
            .unwrap_or_default()
            .trim_start_matches("param.");
        let below = if level == Level::Base {
            Level::Below
        } else {
            level
        };
        if let Some(symbol) = symbol(name) {
            self.push(symbol.letter, true, level);
            self.push(if symbol.is_primed { "′" } else { "" }, false, level);
            self.push(symbol.subscript, false, below);
        } else if let Some((letter, subscript)) = as_subscripted(name) {
            self.push(letter, true, level);
            self.push(subscript, false, below);
        } else {
            self.push(name, name.chars().count() == 1, level);
        }
        if !leaf.args.is_empty() {
            self.around("(", &leaf.args, ")", level);
        }
    }

    fn typeset(&mut self, expr: &Expr, level: Level) {
        let (op, args) = match expr {
            Expr::Number(number) if number.is_infinite() => return self.push("∞", false, level),
            Expr::Number(number) => return self.push(&number.to_string(), false, level),
            Expr::Leaf(leaf) => return self.name(leaf, level),
            Expr::Apply(op, args) => (*op, args),
        };
        let operand = |rich: &mut Self, i: usize| {
            let (open, close) = if args[i].precedence() < op.operand_precedence(i) {
                ("(", ")")
            } else {
                ("", "")
            };
            rich.around(open, &args[i..=i], close, level);
        };
        let sign = match op {
            Op::E => return self.push("e", true, level),
            Op::Floor => return self.around("⌊", args, "⌋", level),
            Op::Ceil => return self.around("⌈", args, "⌉", level),
            Op::Abs => return self.around("|", args, "|", level),
            Op::Sqrt => return self.around("√(", args, ")", level),
            Op::Log2 if level == Level::Base => {
                self.push("log", false, level);
                self.push("2", false, Level::Below);
                return self.around("(", args, ")", level);
            }
            Op::Count if matches!(args[0], Expr::Number(_)) => {
                return self.push("count", false, level);
            }
            _ if op.precedence() == ATOM => {
                return self.around(&format!("{}(", op.notation()), args, ")", level);
            }
            Op::Power if level == Level::Base => {
                operand(self, 0);
                return self.typeset(&args[1], Level::Above);
            }
            Op::And if let Some((op, right)) = continues_chain(&args[0], &args[1]) => {
                self.typeset(&args[0], level);
                self.push(&spaced(op, level), false, level);
                return self.typeset(right, level);
            }
            Op::Multiply => product_sign(&args[0], &args[1]).into(),
            _ => spaced(op, level),
        };
        if args.len() == 2 {
            operand(self, 0);
        }
        self.push(
            if args.len() == 2 {
                &sign
            } else {
                sign.trim_start()
            },
            false,
            level,
        );
        operand(self, args.len() - 1);
    }

    /// The text as HTML.
    pub fn to_html(&self) -> String {
        let element = |tag: &str, inside: String| format!("<{tag}>{inside}</{tag}>");
        let run = |run: &Run| {
            let text = if run.italic {
                element("i", escape_xml(&run.text))
            } else {
                escape_xml(&run.text)
            };
            match run.level {
                Level::Base => text,
                Level::Below => element("sub", text),
                Level::Above => element("sup", text),
            }
        };
        self.0.iter().map(run).collect()
    }

    /// The text as LaTeX that needs no package.
    pub fn to_latex(&self) -> String {
        let escape = |text: &str| -> String {
            let one = |c: char| match LATEX.iter().find(|entry| entry.0 == c) {
                Some((_, name, true)) => format!("\\({name}\\)"),
                Some((_, name, false)) => (*name).into(),
                None => c.into(),
            };
            text.chars()
                .map(one)
                .collect::<String>()
                .replace("--", "-{}-")
        };
        let run = |run: &Run| {
            let text = if run.italic {
                format!("\\textit{{{}}}", escape(&run.text))
            } else {
                escape(&run.text)
            };
            match run.level {
                Level::Base => text,
                Level::Below => format!("\\textsubscript{{{text}}}"),
                Level::Above => format!("\\textsuperscript{{{text}}}"),
            }
        };
        self.0.iter().map(run).collect()
    }
}

fn spaced(op: Op, level: Level) -> String {
    let sign = match op {
        Op::AtMost => "≤",
        Op::AtLeast => "≥",
        Op::Equal => "=",
        Op::Unequal => "≠",
        Op::Subtract | Op::Negate => "−",
        Op::Implies => "⇒",
        Op::Modulo => return " mod ".into(),
        other => other.notation(),
    };
    if op.precedence() <= Op::Add.precedence() && level == Level::Base {
        format!(" {sign} ")
    } else {
        sign.into()
    }
}

/// Factors stand side by side unless that could be misread.
fn product_sign(left: &Expr, right: &Expr) -> &'static str {
    let text = Rich::math(right)
        .0
        .into_iter()
        .next()
        .map(|run| (run.text, run.italic))
        .unwrap_or_default();
    let is_word = |expr| {
        Rich::math(expr)
            .0
            .last()
            .is_some_and(|run| !run.italic && run.text.ends_with(char::is_alphabetic))
    };
    if text.0.starts_with(|c: char| c.is_ascii_digit() || c == '−')
        || matches!(left, Expr::Apply(Op::Divide | Op::Modulo, _))
        || is_word(left)
    {
        "\u{2009}·\u{2009}"
    } else if text.1 || right.precedence() <= Op::Add.precedence() {
        ""
    } else {
        "\u{2009}"
    }
}

/// If `next` compares the last term of the chain `chain`, its relation and its right side.
fn continues_chain<'a>(chain: &Expr, next: &'a Expr) -> Option<(Op, &'a Expr)> {
    match (chain, next) {
        (Expr::Apply(Op::And, links), _) => {
            continues_chain(&links[0], &links[1]).and(continues_chain(&links[1], next))
        }
        (Expr::Apply(first, before), Expr::Apply(second, after))
            if is_monotone([*first, *second]) =>
        {
            (before[1].to_string() == after[0].to_string() && !matches!(after[0], Expr::Number(_)))
                .then_some((*second, &after[1]))
        }
        _ => None,
    }
}

/// Whether the relations all rise or all fall, as those of a chain do.
fn is_monotone(relations: [Op; 2]) -> bool {
    [
        [Op::Less, Op::AtMost, Op::Equal],
        [Op::Greater, Op::AtLeast, Op::Equal],
    ]
    .iter()
    .any(|way| relations.iter().all(|op| way.contains(op)))
}

pub(super) fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_take_the_papers_notation() {
        let html = Rich::marked("$gamma <= gamma_g_staller <= 2 gamma$, $3^(n/3)$").to_html();
        assert_eq!(
            html,
            "<i>γ</i> ≤ <i>γ</i>′<sub>g</sub> ≤ 2<i>γ</i>, 3<sup><i>n</i></sup><sup>/3</sup>"
        );
        assert!(
            Rich::marked("$a < n and n >= c$")
                .to_html()
                .contains(" and ")
        );
    }

    #[test]
    fn other_text_stays_text() {
        let rich = Rich::marked(r"<b> & a_b 5% \ $1 or $2");
        assert_eq!(rich.to_html(), r"&lt;b&gt; &amp; a_b 5% \ $1 or $2");
        assert_eq!(
            rich.to_latex(),
            r"\(<\)b\(>\) \& a\_b 5\% \(\backslash\) \$1 or \$2"
        );
    }
}
