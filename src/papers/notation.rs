//! How the papers write their invariants.

/// A prime or a hat says that the other player starts.
const SYMBOLS: &[(&str, &str)] = &[
    ("gamma", r"\gamma"),
    ("gamma_t", r"\gamma_t"),
    ("gamma_c", r"\gamma_c"),
    ("gamma_i", r"\gamma_i"),
    ("gamma_g", r"\gamma_g"),
    ("gamma_g_staller", r"\gamma'_g"),
    ("gamma_tg", r"\gamma_{tg}"),
    ("gamma_tg_staller", r"\gamma'_{tg}"),
    ("gamma_zg", r"\gamma_{Zg}"),
    ("gamma_zg_staller", r"\gamma'_{Zg}"),
    ("gamma_lg", r"\gamma_{Lg}"),
    ("gamma_lg_staller", r"\gamma'_{Lg}"),
    ("gamma_cg", r"\gamma_{cg}"),
    ("gamma_cg_staller", r"\gamma'_{cg}"),
    ("iota_g", r"\iota_g"),
    ("iota_g_staller", r"\iota'_g"),
    ("i_g", "i_g"),
    ("i_g_max", r"\hat{\imath}_g"),
    ("b_g", "b_g"),
    ("b_g_max", r"\hat{b}_g"),
    ("b_gp", "b_{g,p}"),
    ("b_gp_max", r"\hat{b}_{g,p}"),
    ("b_sim", r"b_{\mathrm{sim}}"),
    ("b_sim_max", r"\hat{b}_{\mathrm{sim}}"),
    ("D_pi", r"D_\pi"),
    ("ksets", r"\kappa"),
    ("tau", r"\tau"),
    ("alpha", r"\alpha"),
    ("omega", r"\omega"),
    ("chi", r"\chi"),
    ("min_degree", r"\delta"),
    ("max_degree", r"\Delta"),
    ("eps", r"\varepsilon"),
];

/// The symbol for `name` in LaTeX, if it has one.
pub(crate) fn symbol(name: &str) -> Option<&'static str> {
    let entry = SYMBOLS.iter().find(|entry| entry.0 == name)?;
    Some(entry.1)
}
