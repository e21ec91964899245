//! Errors for names that do not exist.

/// A name is near another if at most one in this many of its letters is mistyped.
const LETTERS_PER_SLIP: usize = 3;
/// The most names that a message lists when none is near.
const MAX_LISTED: usize = 12;

/// The message for an unknown `name` of some `kind`. It gives the nearest of the `known` names if
/// that may be what was meant, and otherwise all of them if they are few.
pub fn unknown<S: AsRef<str>>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let mut names: Vec<String> = Vec::new();
    for other in known {
        if !names.iter().any(|seen| seen == other.as_ref()) {
            names.push(other.as_ref().into());
        }
    }
    let hint = match nearest(name, &names) {
        Some(nearest) => format!("; the nearest is `{nearest}`"),
        None if names.is_empty() => "; there are none here".into(),
        None if names.len() <= MAX_LISTED => format!("; the choices are `{}`", names.join("`, `")),
        None => String::new(),
    };
    format!("unknown {kind} `{name}`{hint}")
}

/// The nearest of the names that `name` mistypes, shortens or lengthens.
fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    let name = name.to_lowercase();
    let slips = |other: &String| strsim::damerau_levenshtein(&name, &other.to_lowercase());
    let is_near = |other: &&String| {
        let lowered = other.to_lowercase();
        let letters = name.chars().count().max(lowered.chars().count());
        let is_mistyped = slips(other) * LETTERS_PER_SLIP <= letters;
        is_mistyped || abbreviates(&name, &lowered) || abbreviates(&lowered, &name)
    };
    known
        .iter()
        .filter(is_near)
        .min_by_key(|other| slips(other))
}

fn abbreviates(short: &str, long: &str) -> bool {
    const SHORTEST: usize = 3;
    short.len() >= SHORTEST && long.starts_with(short)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_likely_name_is_suggested() {
        let known = ["queen", "floor", "n", "chi", "diameter", "gamma_g"].map(String::from);
        for (name, meant) in [
            ("wheel", None),
            ("planar", None),
            ("k", None),
            ("rho", None),
            ("N", Some("n")),
            ("quene", Some("queen")),
            ("gama_g", Some("gamma_g")),
            ("diam", Some("diameter")),
        ] {
            assert_eq!(nearest(name, &known).map(String::as_str), meant, "{name}");
        }
    }
}
