//! Cutting an expression's text into tokens.

/// A word, a number or a symbol in its standard spelling, with the byte at which it starts.
pub(super) type Token<'a> = (&'a str, usize);

/// Each spelling before any that it starts with.
const SYMBOLS: &[(&str, &str)] = &[
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("**", "^"),
    ("&&", "and"),
    ("||", "or"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("=", "=="),
    ("<", "<"),
    (">", ">"),
    ("!", "not"),
    ("+", "+"),
    ("-", "-"),
    ("−", "-"),
    ("*", "*"),
    ("·", "*"),
    ("×", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    (",", ","),
];

/// The tokens, or the place of a character that belongs to none.
pub(super) fn tokenise(text: &str) -> Result<Vec<Token<'_>>, usize> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let run =
            |belongs: fn(char) -> bool| &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        let (written, standard) = if first.is_ascii_digit() || first == '.' {
            let number = run(|c| c.is_ascii_digit() || c == '.');
            (number, number)
        } else if first.is_alphabetic() || first == '_' {
            let word = run(|c| c.is_alphanumeric() || c == '_' || c == '.');
            (word, if word == "mod" { "%" } else { word })
        } else {
            *SYMBOLS
                .iter()
                .find(|(spelling, _)| rest.starts_with(spelling))
                .ok_or(at)?
        };
        tokens.push((standard, at));
        rest = rest[written.len()..].trim_start();
    }
    Ok(tokens)
}
