//! Cells that stand where a vertex's name should, but are something else.

use super::Ends;
use crate::graph::formats::unknown_format;
use crate::sheet::{Row, is_number, number, starts_with_cell_error};
use anyhow::{Result, ensure};
use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

/// What programs write for a missing value.
const MISSING: [&str; 7] = ["NA", "N/A", "n/a", "NaN", "nan", "NULL", "null"];
/// Words that are no names in a column of numbers, in lower case.
const NOT_NUMBERS: [&str; 7] = ["inf", "-inf", "infinity", "none", "total", "totals", "sum"];
const OVERRULE: &str = "if it is meant so, say --format edges";

/// Checks the `ends` of `rows`. What is merely odd passes if the user has vouched for the file.
pub(super) fn check(rows: &[&Row], ends: Ends, is_vouched: bool) -> Result<()> {
    let numbers = |row: &Row| ends.iter().filter(|&&end| is_number(row.cell(end))).count();
    let odd_rows = rows.iter().filter(|row| numbers(row) < 2).count();
    let is_all_but_numeric = odd_rows == 1 && rows.len() > 2;
    let mut spellings: HashMap<String, &str> = HashMap::default();
    let mut checked = foldhash::HashSet::default();
    for row in rows {
        let line = row.line;
        for name in ends.map(|end| row.cell(end)) {
            if !checked.insert(name) {
                continue;
            }
            refuse_syntax(name, row, rows.len() == 1)?;
            let is_stray = is_all_but_numeric
                && !is_number(name)
                && (numbers(row) == 0
                    || name.contains(|c: char| c.is_numeric() || c.is_whitespace())
                    || NOT_NUMBERS.contains(&name.to_lowercase().as_str()));
            let is_missing = MISSING.contains(&name) || starts_with_cell_error(name);
            ensure!(
                is_vouched || !is_stray && !is_missing,
                "line {line}: `{name}` does not look like a vertex of this graph; {OVERRULE}"
            );
            let other = spellings.insert(spelling(name), name).unwrap_or(name);
            ensure!(
                other.nfc().eq(name.nfc()) || is_vouched && !is_number(name),
                "line {line}: `{other}` and `{name}` may or may not be one vertex: \
                 spell each vertex one way{}",
                match is_number(name) {
                    true => String::new(),
                    false => format!("; {OVERRULE}"),
                }
            );
        }
    }
    Ok(())
}

/// Refuses the punctuation of some other notation.
fn refuse_syntax(name: &str, row: &Row, is_only_row: bool) -> Result<()> {
    let opened = name.matches(['(', '[', '{']).count();
    let is_cut = opened != name.matches([')', ']', '}']).count() && !row.starts_quoted;
    let is_sign = name.chars().all(|c| "-=<>|:;,~–—→↔".contains(c));
    let is_dashed = name
        .split_once('-')
        .is_some_and(|(u, v)| is_number(u) && is_number(v));
    let is_edge = name.contains("->") || name.contains("--") || is_only_row && is_dashed;
    let is_marked = name.ends_with(':') || name.contains(|c: char| c.is_control() && c != '\n');
    if is_cut || is_sign || is_edge || is_marked {
        let cause = format!("`{}` is not a vertex's name", name.escape_debug());
        return Err(unknown_format(row.line, cause));
    }
    Ok(())
}

/// What is left of a name without the changes that typing and spreadsheets make.
fn spelling(name: &str) -> String {
    let is_invisible = |c: &char| matches!(c, '\u{200b}' | '\u{feff}');
    let normal: String = name.nfkc().filter(|c| !is_invisible(c)).collect();
    let normal = normal.trim_end_matches(['.', ',', ';']);
    // `01` and `1` are different words of a code, but `1.0` and `1E+00` are `1`.
    let is_reformatted = normal.contains(['.', '+']);
    match number(normal).filter(|value| is_reformatted && value.fract() == 0.0) {
        Some(whole) => whole.to_string(),
        // `a` and `A`, or `v1` and `V1`, often differ on purpose.
        None if normal.chars().filter(|c| c.is_alphabetic()).count() <= 2 => normal.into(),
        None => normal.to_lowercase(),
    }
}
