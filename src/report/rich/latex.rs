//! Text for a `.tex` file, which needs no package and never stops pdfLaTeX.

use super::{Flaw, Rich, Span, code_point};
use unicode_normalization::UnicodeNormalization;

/// In a narrow column, a word of more ems may break anywhere, if it must.
const WIDEST_WORD: f32 = 7.5;
const RELUCTANT_BREAK: &str = r"\penalty999{}";

/// What LaTeX calls the characters of text that are special or foreign to it.
#[rustfmt::skip]
const TEXT: &[(char, &str)] = &[
    ('$', r"\$"), ('&', r"\&"), ('#', r"\#"), ('%', r"\%"), ('_', r"\_"), ('^', r"\^{}"), ('~', r"\~{}"),
    ('`', r"\`{}"), ('[', "{[}"), (']', "{]}"), ('*', "{*}"), ('"', r"\texttt{\char34}"),
    ('ß', r"\ss{}"), ('æ', r"\ae{}"), ('Æ', r"\AE{}"), ('œ', r"\oe{}"), ('Œ', r"\OE{}"), ('ø', r"\o{}"),
    ('Ø', r"\O{}"), ('ł', r"\l{}"), ('Ł', r"\L{}"), ('ı', r"\i{}"), ('§', r"\S{}"), ('…', r"\dots{}"),
    ('–', r"\textendash{}"), ('—', r"\textemdash{}"), ('‘', "{`}"), ('’', "{'}"), ('“', "{``}"), ('”', "{''}"),
    ('\u{a0}', "~"), ('\u{2009}', r"\,"),
];

/// Likewise for those that need math mode.
#[rustfmt::skip]
const MATH: &[(char, &str)] = &[
    ('\\', r"\backslash"), ('{', r"\{"), ('}', r"\}"), ('<', "<"), ('>', ">"), ('|', "|"),
    ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"), ('ε', r"\varepsilon"), ('ζ', r"\zeta"),
    ('η', r"\eta"), ('θ', r"\theta"), ('ι', r"\iota"), ('κ', r"\kappa"), ('λ', r"\lambda"), ('μ', r"\mu"),
    ('ν', r"\nu"), ('ξ', r"\xi"), ('π', r"\pi"), ('ρ', r"\rho"), ('σ', r"\sigma"), ('τ', r"\tau"),
    ('υ', r"\upsilon"), ('φ', r"\varphi"), ('χ', r"\chi"), ('ψ', r"\psi"), ('ω', r"\omega"),
    ('Γ', r"\Gamma"), ('Δ', r"\Delta"), ('Θ', r"\Theta"), ('Λ', r"\Lambda"), ('Ξ', r"\Xi"), ('Π', r"\Pi"),
    ('Σ', r"\Sigma"), ('Φ', r"\Phi"), ('Ψ', r"\Psi"), ('Ω', r"\Omega"),
    ('≤', r"\le"), ('≥', r"\ge"), ('≠', r"\ne"), ('≈', r"\approx"), ('−', "-"), ('±', r"\pm"), ('·', r"\cdot"),
    ('×', r"\times"), ('√', r"\surd"), ('∞', r"\infty"), ('∈', r"\in"), ('→', r"\to"), ('⇒', r"\Rightarrow"),
    ('⌊', r"\lfloor"), ('⌋', r"\rfloor"), ('⌈', r"\lceil"), ('⌉', r"\rceil"), ('′', "{}'"), ('°', r"{}^\circ"),
    ('⁰', "{}^0"), ('¹', "{}^1"), ('²', "{}^2"), ('³', "{}^3"), ('⁴', "{}^4"), ('⁵', "{}^5"), ('⁶', "{}^6"),
    ('⁷', "{}^7"), ('⁸', "{}^8"), ('⁹', "{}^9"), ('⁻', "{}^-"),
    ('₀', "{}_0"), ('₁', "{}_1"), ('₂', "{}_2"), ('₃', "{}_3"), ('₄', "{}_4"), ('₅', "{}_5"), ('₆', "{}_6"),
    ('₇', "{}_7"), ('₈', "{}_8"), ('₉', "{}_9"),
];

/// The combining accents that LaTeX's default encoding has.
#[rustfmt::skip]
const ACCENTS: &[(char, &str)] = &[
    ('\u{300}', r"\`"), ('\u{301}', r"\'"), ('\u{302}', r"\^"), ('\u{303}', r"\~"), ('\u{304}', r"\="),
    ('\u{306}', r"\u"), ('\u{307}', r"\."), ('\u{308}', "\\\""), ('\u{30a}', r"\r"), ('\u{30b}', r"\H"),
    ('\u{30c}', r"\v"), ('\u{323}', r"\d"), ('\u{327}', r"\c"),
];

fn find(table: &[(char, &'static str)], character: char) -> Option<&'static str> {
    let entry = table.iter().find(|entry| entry.0 == character)?;
    Some(entry.1)
}

/// The character in text mode, if pdfLaTeX has it.
fn spelt(character: char) -> Option<String> {
    if let Some(name) = find(TEXT, character) {
        return Some(name.into());
    }
    if let Some(name) = find(MATH, character) {
        return Some(format!(r"\({name}\)"));
    }
    match Vec::from_iter(character.nfd())[..] {
        _ if character.is_ascii() => Some(character.into()),
        [letter, accent] if letter.is_ascii_alphabetic() => {
            Some(format!("{}{{{letter}}}", find(ACCENTS, accent)?))
        }
        _ => None,
    }
}

fn in_text(character: char) -> String {
    // Only XeTeX and LuaTeX, which read all of Unicode, have `\Umathchar`.
    spelt(character).unwrap_or_else(|| {
        let code = code_point(character);
        format!(r"\ifdefined\Umathchar {character}\else{{[{code}]}}\fi{{}}")
    })
}

fn in_math(character: char) -> String {
    match find(MATH, character) {
        _ if character.is_ascii() => character.into(),
        Some(name) => format!(r"\ensuremath{{{name}}}"),
        None => format!(r"\textrm{{{}}}", in_text(character)),
    }
}

/// The formula with each bare `%` and `#` escaped, since the first would hide the rest of the line.
pub(super) fn without_comments(latex: &str) -> String {
    let mut kept = String::new();
    let mut is_escaped = false;
    for character in latex.chars() {
        if matches!(character, '%' | '#') && !is_escaped {
            kept.push('\\');
        }
        is_escaped = character == '\\' && !is_escaped;
        kept.push(character);
    }
    kept
}

impl Rich {
    /// The text as LaTeX. It needs no package, unless the user's own formulas do.
    pub fn to_latex(&self) -> String {
        self.latex_with(f32::INFINITY)
    }

    /// The same for a narrow column.
    pub(in crate::report) fn to_breakable_latex(&self) -> String {
        self.latex_with(WIDEST_WORD)
    }

    /// A graph6 in a narrow column.
    pub(in crate::report) fn code_to_latex(code: &str) -> String {
        const UNBROKEN: usize = 4;
        let letters: Vec<_> = code.chars().map(in_text).collect();
        let pieces: Vec<_> = letters.chunks(UNBROKEN).map(<[_]>::concat).collect();
        format!(r"\texttt{{{}}}", pieces.join(RELUCTANT_BREAK))
    }

    fn latex_with(&self, widest_word: f32) -> String {
        let word = |word: &str| {
            let is_long = Self::plain(word).width(1.0) > widest_word;
            let letters: Vec<_> = word.chars().map(in_text).collect();
            let joined = letters.join(if is_long { RELUCTANT_BREAK } else { "" });
            // Twice, since the first pass leaves a pair in a longer run.
            joined.replace("--", "-{}-").replace("--", "-{}-")
        };
        let span = |span: &Span| match span {
            Span::Text(text) => Vec::from_iter(text.split(' ').map(word)).join(" "),
            Span::Math(formula) => {
                format!(
                    "${}$",
                    String::from_iter(formula.latex.chars().map(in_math))
                )
            }
        };
        self.0.iter().map(span).collect()
    }

    /// What pdfLaTeX cannot show of it.
    pub(in crate::report) fn latex_flaws(&self) -> Vec<Flaw> {
        let source = self.to_string();
        let lacking = source.chars().filter(|&c| spelt(c).is_none());
        lacking.map(Flaw::LatexCharacter).collect()
    }
}
