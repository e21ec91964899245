//! Errors for names that do not exist.

/// The message for an unknown `name` of some `kind`, with the nearest of the `known` names.
pub fn unknown<S: AsRef<str>>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let lowered = name.to_lowercase();
    let distance = |other: &S| strsim::damerau_levenshtein(&lowered, other.as_ref());
    match known.into_iter().min_by_key(distance) {
        Some(nearest) => format!(
            "unknown {kind} `{name}`; the nearest is `{}`",
            nearest.as_ref()
        ),
        None => format!("unknown {kind} `{name}`; there are none here"),
    }
}
