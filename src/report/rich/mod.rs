//! Text with mathematics in it.
//!
//! A [`Rich`] is a row of texts and formulas. Each formula is held as LaTeX, which the user wrote or
//! `expression` made. It goes into `.tex` files as it is, and into all others as a [`Setting`] of glyphs.

mod expression;
mod font;
mod latex;
mod setting;

pub(super) use font::{Font, Glyph};
pub(super) use setting::{Placed, Setting};

use crate::expr::Expr;
use std::fmt;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// A line of text and mathematics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rich(pub(super) Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Span {
    Text(String),
    Math(Arc<Formula>),
}

#[derive(Debug, PartialEq)]
pub(super) struct Formula {
    pub latex: String,
    pub setting: Result<Setting, Flaw>,
}

/// Something in a text that cannot be shown as it was meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// A character that the fonts lack. Its code stands in its place.
    Character(char),
    /// A character that pdfLaTeX lacks. Its code stands in its place, unless XeLaTeX or LuaLaTeX is used.
    LatexCharacter(char),
    /// A formula that cannot be typeset without LaTeX itself. Its source stands in its place.
    Formula {
        /// What was between the dollar signs.
        latex: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(character) => write!(
                out,
                "the font lacks `{character}`, so pictures show its code, {}",
                code_point(*character)
            ),
            Self::LatexCharacter(character) => write!(
                out,
                "pdflatex lacks `{character}`, so it shows its code, {}",
                code_point(*character)
            ),
            Self::Formula { latex, cause } => write!(
                out,
                "cannot typeset `${latex}$`, which only a .tex file can hold: {cause}"
            ),
        }
    }
}

fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}

/// The text with accents composed, and blanks for the characters that no file format can hold.
fn printable(text: &str) -> String {
    let is_void = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let characters = text.nfc().map(|c| if is_void(c) { ' ' } else { c });
    characters.collect()
}

/// The formula that `text` starts with, and what follows its closing dollar sign.
fn leading_formula(text: &str) -> Option<(Rich, &str)> {
    let mut dollars = text.match_indices('$').map(|(at, _)| at);
    let end = dollars.find(|&at| !text[..at].ends_with('\\'))?;
    let inside = &text[..end];
    let after = &text[end + 1..];
    if let Some(expr) = expression::meant_by(inside) {
        return Some((Rich::math(&expr), after));
    }
    // Pandoc's rule, by which "$1 or $2" are prices.
    let is_hugged = !inside.is_empty() && inside.trim() == inside;
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let has_command = inside.contains('\\') && !starts_with_digit(inside);
    let is_latex = is_hugged && !starts_with_digit(after) || has_command;
    is_latex.then(|| (Rich::formula(&latex::without_comments(inside)), after))
}

impl Rich {
    /// Text in which no character is special.
    pub fn plain(text: &str) -> Self {
        Self(vec![Span::Text(printable(text))])
    }

    /// Text with mathematics between dollar signs: an expression such as `$gamma_g <= 3n/5$`, or
    /// else LaTeX. Everything outside them stays text.
    pub fn marked(text: &str) -> Self {
        let mut rich = Self::default();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('$') {
            let (shown, unread) = leading_formula(after).unwrap_or((Self::plain("$"), after));
            rich = rich.then(Self::plain(before)).then(shown);
            rest = unread;
        }
        rich.then(Self::plain(rest))
    }

    /// An expression in the papers' notation.
    pub fn math(expr: &Expr) -> Self {
        expression::sentence(expr)
    }

    /// A formula in LaTeX's math mode.
    pub(super) fn formula(latex: &str) -> Self {
        let latex = printable(latex);
        let setting = Setting::of_formula(&latex);
        Self(vec![Span::Math(Arc::new(Formula { latex, setting }))])
    }

    /// This followed by `other`.
    pub fn then(mut self, other: Self) -> Self {
        for span in other.0 {
            match (self.0.last_mut(), span) {
                (Some(Span::Text(last)), Span::Text(next)) => last.push_str(&next),
                (_, span) => self.0.push(span),
            }
        }
        self
    }

    /// The `parts` that are not empty, with `separator` between them.
    pub(super) fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts
            .reduce(|whole, part| whole.then(Self::plain(separator)).then(part))
            .unwrap_or_default()
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        let is_blank = |span: &Span| matches!(span, Span::Text(text) if text.is_empty());
        self.0.iter().all(is_blank)
    }

    pub(super) fn setting(&self) -> Setting {
        let mut whole = Setting::default();
        for span in &self.0 {
            match span {
                Span::Text(text) => whole.add_text(text),
                Span::Math(formula) => match &formula.setting {
                    Ok(setting) => whole.add(setting),
                    Err(_) => whole.add_text(&span.to_string()),
                },
            }
        }
        whole
    }

    pub(super) fn width(&self, size: f32) -> f32 {
        self.setting().width * size
    }

    /// The formulas that cannot be typeset.
    pub(super) fn formula_flaws(&self) -> impl Iterator<Item = Flaw> {
        self.0.iter().filter_map(|span| match span {
            Span::Math(formula) => formula.setting.as_ref().err().cloned(),
            Span::Text(_) => None,
        })
    }

    /// What its [`Self::setting`] cannot show.
    pub(super) fn flaws(&self) -> Vec<Flaw> {
        let mut flaws: Vec<_> = self.formula_flaws().collect();
        for span in &self.0 {
            if let Span::Text(text) = span {
                let lacking = text.chars().filter(|&c| Glyph::of_text(c).is_none());
                flaws.extend(lacking.map(Flaw::Character));
            }
        }
        flaws
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            Self::Math(formula) => write!(out, "${}$", formula.latex),
        }
    }
}

impl fmt::Display for Rich {
    /// The text, with each formula as LaTeX between dollar signs.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| span.fmt(out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_latex(marked: &str, latex: &str) {
        let rich = Rich::marked(marked);
        assert_eq!(rich.to_latex(), latex);
        assert_eq!(rich.flaws(), []);
    }

    #[test]
    fn expressions_take_the_papers_notation() {
        for (marked, latex) in [
            (
                "$gamma <= gamma_g_staller <= 2 gamma$",
                r"$\gamma \le \gamma'_g \le 2 \gamma$",
            ),
            ("$3^(n/3)$ $2^10$", "$3^{n/3}$ $2^{10}$"),
            ("$a < n and not tree$", "$a < n$ and not tree"),
            ("$b_g_max^2 * 3$", r"${\hat{b}_g}^{2} \cdot 3$"),
            ("$ceil(sqrt(n))$", r"$\lceil \sqrt{n} \rceil$"),
        ] {
            assert_latex(marked, latex);
        }
    }

    #[test]
    fn latex_passes_through() {
        for text in [
            r"$\gamma_g(P_m \square P_n)$",
            r"$\frac{3n}{5} \ne \binom{n}{2}$ and $\mathbb{E}[X]$",
            "$f(x)$, $(a + b) + 1.50$",
        ] {
            assert_latex(text, text);
        }
        assert_latex("$50% of n$", r"$50\% of n$");
    }

    #[test]
    fn other_text_stays_text() {
        assert_latex(
            r"<b> & a_b 5% \alpha $1 or $2",
            r"\(<\)b\(>\) \& a\_b 5\% \(\backslash\)alpha \$1 or \$2",
        );
        assert_latex("Prałat, Erdo\u{30b}s", r"Pra\l{}at, Erd\H{o}s");
    }

    #[test]
    fn what_cannot_be_shown_is_named() {
        let rich = Rich::marked(r"漢 $\mine$ $\text{字}$");
        let flaws: Vec<_> = rich.flaws().iter().map(Flaw::to_string).collect();
        assert!(flaws[0].contains(r"\mine"), "{flaws:?}");
        assert!(flaws[1].contains("U+5B57") && flaws[2].contains("U+6F22"));
        let glyphs = rich.setting().glyphs;
        let shown: String = glyphs.iter().map(|at| at.glyph.character).collect();
        assert!(shown.starts_with(r"[U+6F22] $\mine$"));
    }
}
