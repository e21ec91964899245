//! `guess`, held to what `check` says of each line.

use crate::support::{Desk, column};

/// The lines that `guess QUESTION GRAPHS` prints. `check` must find that each holds, and that a
/// bound is tight on as many graphs as it says, and on its witness.
fn confirmed(question: &str, graphs: &str) -> Vec<String> {
    let desk = Desk::new();
    let out = desk.run(&format!("guess {question} {graphs}")).exits(0);
    let confirm = |line: &str| {
        let quoted = shlex::try_quote(line).unwrap();
        let report = desk.run(&format!("check {quoted} {graphs}")).exits(0);
        assert!(report.starts_with("holds"), "{line}\n{report}");
        let (claim, evidence) = line.split_once("  # ").unwrap();
        let is_inequality = !claim.contains("==");
        if let Some(tight) = evidence.strip_prefix("tight on ").filter(|_| is_inequality) {
            let (count, witness) = tight.split_once(", first on ").unwrap();
            let totals = report.lines().last().unwrap();
            assert_eq!(totals.split_whitespace().nth(2), Some(count), "{line}");
            let equality = claim.replace("<=", "==").replace(">=", "==");
            let verdict = desk.pipe(witness, &format!("check '{equality}' --format graph6"));
            assert!(verdict.exits(0).starts_with("holds"), "{line}");
        }
        claim.to_owned()
    };
    let claims: Vec<String> = out.lines().map(confirm).collect();
    assert!(!claims.is_empty());
    claims
}

#[test]
fn formulas_hold_on_the_same_graphs() {
    for (question, graphs, expected) in [
        ("gamma --in n", "cycle n=3..14", "gamma == ceil(n/3)"),
        (
            "gamma_g --in n",
            "path n=1..20",
            "gamma_g == ceil(n/2) - if(n%4 == 3, 1, 0)",
        ),
        ("m --in n", "trees n=1..9", "m == n - 1"),
        ("n/3 --in m+2", "path n=1..9", "n/3 == ((m + 2) - 1)/3"),
        ("-m --in -n", "path n=1..9", "-m == (-n) + 1"),
        ("'n > 2' --in n", "path n=1..12", "(n > 2) == 1 or n <= 2"),
        (
            "'max(gamma)' --in n",
            "trees n=2..11",
            "max(gamma) == floor(n/2)",
        ),
        ("'count()' --in n", "path n=1..9", "count() == 1 + 0*n"),
    ] {
        assert_eq!(
            confirmed(question, &format!("--graphs '{graphs}'")),
            [expected]
        );
    }
    let odd = confirmed("n^2%7 --in n", "--graphs 'path n=1..60' --where 'n%2 == 1'");
    assert_eq!(odd, ["n^2%7 == periodic((n - 1)/2, 1, 2, 4, 0, 4, 2, 1)"]);
}

#[test]
fn the_period_of_the_paths_predicts_longer_ones() {
    let claim = &confirmed("nimber --in n", "--graphs 'path n=1..130'")[0];
    assert!(
        claim.ends_with("or n == 31 or n == 34 or n == 51"),
        "{claim}"
    );
    let check = format!("check '{claim}' --graphs 'path n=131..200'");
    assert!(Desk::new().run(&check).exits(0).starts_with("holds"));
}

#[test]
fn bounds_hold_and_are_as_tight_as_they_say() {
    let connected = "--graphs 'connected n=1..6'";
    assert!(confirmed("gamma_g --in gamma", connected).contains(&"gamma_g <= 2 gamma - 1".into()));
    assert!(confirmed("m --in n,max_degree", connected).contains(&"m >= n - 1".into()));
    confirmed(
        "gamma_g/n --in 1/n,m",
        "--graphs 'trees n=2..8' --where 'leaves > 2'",
    );
    confirmed("m --in '10^20 n + 1'", "--graphs 'connected n=2..4'");
    let identity = confirmed("'m + 2 leaves' --in n,leaves", "--graphs 'trees n=2..7'");
    assert_eq!(identity, ["m + 2*leaves == n + 2 leaves - 1"]);
}

#[test]
fn bounds_allow_for_infinite_and_undefined_values() {
    let all = "--graphs 'graphs n=1..5'";
    let excused = confirmed("girth --in n", all);
    assert!(
        excused.contains(&"girth <= n or girth == inf".into()),
        "{excused:?}"
    );
    confirmed("gamma --in diameter,girth", all);
    confirmed("gamma --in gamma_tg,n", all);
}

#[test]
fn nothing_fits_squares_or_too_few_terms() {
    for (graphs, reason) in [
        ("n=1..30", "30 terms confirm no"),
        ("n=1..4", "there are 4"),
    ] {
        let guess = format!("guess m --in n --graphs 'complete {graphs}'");
        let out = Desk::new().run(&guess).exits(0);
        assert!(
            out.starts_with("nothing fits") && out.contains(reason),
            "{out}"
        );
    }
}

#[test]
fn a_guess_that_an_undecided_graph_could_refute_says_so() {
    let desk = Desk::new();
    // The comparison is too close to call where n is 2, and false elsewhere.
    let open = "(sqrt(2)^2 == n)";
    for question in [
        format!("'m + {open}' --in n --graphs 'path n=1..12'"),
        format!("'max(m + {open})' --in n --graphs 'trees n=1..9'"),
        format!("'m + {open}' --in n --graphs 'connected n=1..5'"),
        format!("m --in n --where 'not {open}' --graphs 'connected n=1..5'"),
    ] {
        let out = desk.run(&format!("guess {question}")).exits(3);
        let says_so = |line: &str| line.contains("# 1 undecided could refute it");
        assert!(!out.is_empty() && out.lines().all(says_so), "{out}");
    }
    let graphs = "--graphs 'complete n=1..8' --graphs 'path n=5000'";
    let solved = desk.run(&format!("solve gamma_g {graphs}")).exits(3);
    assert_eq!(column(&solved, "status")[8], "too-large");
    let out = desk.run(&format!("guess gamma_g --in n {graphs}")).exits(3);
    assert!(out.starts_with("gamma_g == 1  # 1 undecided"), "{out}");
}

#[test]
fn senseless_guesses_are_refused() {
    for (question, cause) in [
        ("m --in n,gamma,leaves", "one or two variables"),
        ("m --in 'max(n)'", "aggregate"),
        ("'max(m)' --in n,gamma", "one invariant or parameter"),
        ("'max(m)/gamma' --in n", "outside the aggregate"),
        ("m --in 'sqrt(n)'", "exact values"),
    ] {
        let guess = format!("guess {question} --graphs 'trees n=2..6'");
        Desk::new().run(&guess).refuses(&[cause]);
    }
}
