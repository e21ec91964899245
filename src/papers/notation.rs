//! How the papers write their invariants.

/// A name, its letter and its subscript.
const SYMBOLS: &[(&str, &str, &str)] = &[
    ("gamma", "γ", ""),
    ("gamma_g", "γ", "g"),
    ("gamma_tg", "γ", "tg"),
    ("gamma_zg", "γ", "Zg"),
    ("gamma_lg", "γ", "Lg"),
    ("gamma_cg", "γ", "cg"),
    ("b_g", "b", "g"),
    ("b_gp", "b", "g,p"),
    ("b_sim", "b", "sim"),
    ("tau", "τ", ""),
    ("D_pi", "D", "π"),
    ("min_degree", "δ", ""),
    ("max_degree", "Δ", ""),
    ("eps", "ε", ""),
];

/// A letter with its subscript.
pub(crate) struct Symbol {
    pub letter: &'static str,
    pub subscript: &'static str,
    /// A prime says that the other player starts.
    pub is_primed: bool,
}

/// The symbol for `name`, if it has one.
pub(crate) fn symbol(name: &str) -> Option<Symbol> {
    let stem = name.strip_suffix("_staller").or(name.strip_suffix("_max"));
    let &(_, letter, subscript) = SYMBOLS
        .iter()
        .find(|symbol| symbol.0 == stem.unwrap_or(name))?;
    Some(Symbol {
        letter,
        subscript,
        is_primed: stem.is_some(),
    })
}
