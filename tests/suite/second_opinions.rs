//! Only other code counts as a confirmation.

use crate::support::{Desk, column};

#[test]
fn verify_says_yes_only_if_other_code_agrees() {
    let desk = Desk::new();
    for (columns, word, unconfirmed) in [
        (
            "mw,girth,bujtas_worst",
            "unavailable",
            "bujtas_worst, girth, mw",
        ),
        ("'textbook(nimber)'", "yes", ""),
        ("'relabelled(b_g)'", "yes", ""),
        (
            "'violations(brush_monotone)'",
            "unavailable",
            "brush_monotone",
        ),
        ("n", "unavailable", ""),
        ("gamma_g,mw", "partly", "mw"),
        ("'max_edge_deleted(gamma_g - leaves)'", "partly", "leaves"),
        ("n,gamma_g/m,tau,param.n", "yes", ""),
        ("nimber --solver textbook", "yes", ""),
    ] {
        let ran = desk.run(&format!("solve {columns} --graphs 'path n=5' --verify"));
        let named = ran.err.split_once("second opinion: ");
        assert_eq!(
            named.map_or("", |(_, names)| names.trim()),
            unconfirmed,
            "{ran:?}"
        );
        assert_eq!(column(&ran.exits(0), "verified"), [word], "{columns}");
    }
}

#[test]
fn textbook_of_what_has_one_implementation_is_said_to_confirm_nothing() {
    let check = |claim| Desk::new().run(&format!("check '{claim}' --graphs 'path n=5'"));
    let vacuous = check("mw == textbook(mw)");
    assert!(
        vacuous.err.contains("no textbook solver for mw"),
        "{vacuous:?}"
    );
    assert!(!check("tau/n == textbook(tau/n)").err.contains("textbook"));
}
