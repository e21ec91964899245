//! The HTML report, and b-files.

use crate::support::{Desk, Row, project};

/// The part of `text` from `start` to the next `end`.
#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).expect(start);
    rest.split_once(end).expect(end).0
}

/// What a reader sees of some HTML, apart from pictures and formulas.
fn words(html: &str) -> String {
    let after_tags = html.split('<').filter_map(|part| part.split_once('>'));
    after_tags.map(|(_, text)| text).collect()
}

/// Checks the report of `reproduce`, given the rows of its `claims.csv`.
pub fn assert_is_fit_for_a_referee(report: &str, claims: &[Row]) {
    for foreign in ["src=", "url(", "href=\"http", "no data", "no period"] {
        assert!(!report.contains(foreign), "{foreign}");
    }
    let body = between(report, "<body>", "</body>");
    let seen = words(body);
    for code in [
        "param.", "plays=", "n=", "..", "==", "bujtas_", "gamma", "b_g", "$", "\\", "&lt;",
    ] {
        assert!(
            !seen.contains(code),
            "{code}: {:?}",
            seen.split_once(code).map(|cut| cut.1.lines().next())
        );
    }
    assert!(seen.contains("Versteegen") && seen.contains("The bracket is added, not subtracted"));
    for claim in claims {
        let row = format!("<tr data-claim=\"{}\">", claim["name"]);
        assert_eq!(body.matches(&row).count(), 1, "{row}");
    }

    let tables: Vec<_> = body.split("<table class=\"checks\">").skip(1).collect();
    assert_eq!(tables.len(), 3);
    for (table, paper) in tables.iter().zip(["kayles", "domination", "brushing"]) {
        let outline =
            std::fs::read_to_string(project(&format!("experiments/outlines/{paper}.toml")));
        let outline: toml::Table = outline.unwrap().parse().unwrap();
        let listed = outline["statements"].as_array().unwrap().iter();
        let listed: Vec<_> = listed
            .map(|name| name.as_str().unwrap().replace('\'', "&#x27;"))
            .collect();
        let headings = table.split("scope=\"rowgroup\">").skip(1);
        let shown: Vec<_> = headings
            .map(|rest| rest.split('<').next().unwrap().trim())
            .collect();
        assert_eq!(shown, listed);
    }

    // The words about each witness are fixed, so these are the graphs and values that they speak of.
    let errata: Vec<_> = body.split("<article").skip(1).collect();
    let witnesses: [&[&str]; 7] = [
        &["is CR.", "First move 3"],
        &[
            "is B?.",
            "is CF.",
            "The start: nimber 1",
            "First move 3: nimber 0",
        ],
        &["is BW.", "1. Dominator plays 2: dominates 0 1 2; 9 points"],
        &["phase 4"],
        &["wrong signs"],
        &["is @.", "over before the first move"],
        &["is Q??OOCC?GA?@?CG?g?__?A?E??W.", "5. Min plays"],
    ];
    assert_eq!(errata.len(), witnesses.len());
    for (erratum, expected) in errata.iter().zip(witnesses) {
        let sections = between(erratum, "</h4>", "</article>").split("<section>");
        let parts: Vec<_> = sections.skip(1).map(words).collect();
        assert_eq!(parts.len(), 3);
        assert!(parts[0].starts_with("As printed") && parts[2].starts_with("Correction"));
        assert!(
            expected.iter().all(|text| parts[1].contains(text)),
            "{}",
            parts[1]
        );
    }
}

#[test]
fn a_users_counterexample_comes_with_its_range_its_play_and_its_basis() {
    let desk = Desk::new();
    let experiment = "[[graphs]]\nfamily = 'trees'\nn = '2..6'\nfull = { n = '2..7' }\n\
                      [[claims]]\nname = 'half'\nwhere = 'n >= 3'\nholds = 'gamma_g <= n/2'\n";
    desk.write("e.toml", experiment);
    desk.run("run e.toml --profile full").exits(1);
    let report = desk.read("e/report.html");
    for part in [
        "all trees of order 2 to 7",
        r"$n \ge 3$",
        r"$\gamma_g \le n/2$",
        "By pruned search. Not verified separately.",
        "3. Dominator plays",
    ] {
        assert!(report.contains(part), "{part}");
    }
    desk.write("e.toml", format!("{experiment}game = 'dominaton'"));
    desk.run("run e.toml").refuses(&["line 5", "`domination`"]);
}

#[test]
fn a_b_file_has_consecutive_whole_terms_and_nothing_else() {
    // A002187 and A000055 of the OEIS.
    let desk = Desk::new();
    let paths = "table nimber --rows n --graphs 'path n=0..6'";
    desk.run(&format!("{paths} --out b002187.txt")).exits(0);
    assert_eq!(
        desk.read("b002187.txt"),
        "0 0\n1 1\n2 1\n3 2\n4 0\n5 3\n6 1\n"
    );
    let trees = |question: &str| desk.run(&format!("table {question} --graphs 'trees n=4..7'"));
    assert_eq!(
        trees("'count()' --rows n --to b-file").exits(0),
        "4 2\n5 3\n6 6\n7 11\n"
    );
    assert!(
        trees("m --rows n --to csv")
            .exits(0)
            .starts_with("n,m\n4,3\n")
    );
    for (question, cause) in [
        ("m --rows n --where 'n != 6'", "term 6 is missing"),
        ("leaves --rows n", "term 4 is 2 to 3"),
        ("n/2 --rows n", "term 5 is 2.5"),
        ("girth --rows n", "term 4 is inf"),
        ("m --rows n/2", "index 2.5"),
        ("m --rows n --cols leaves", "--cols"),
    ] {
        trees(&format!("{question} --to b-file")).refuses(&[cause]);
    }
}

#[test]
fn a_b_file_stops_before_an_undecided_term() {
    // The longer path is past the solver's limit.
    let command = "table nimber --rows 'min(n, 2)' --graphs 'path n=1,100000' --to b-file";
    let b_file = Desk::new().run(command).exits(3);
    assert_eq!(b_file, "1 1\n# It stops here, since term 2 is undecided.\n");
}

#[test]
fn an_experiment_writes_a_sequence_and_removes_it_when_it_is_dropped() {
    let desk = Desk::new();
    let graphs = "[[graphs]]\nfamily = 'trees n=4..6'\n";
    let figure = "[[figures]]\nname = 'most'\nkind = 'sequence'\nx = 'n'\ny = 'max(leaves)'";
    desk.write("e.toml", format!("{graphs}{figure}"));
    desk.run("run e.toml").exits(0);
    assert_eq!(desk.read("e/figures/most.txt"), "4 3\n5 4\n6 5\n");
    assert!(desk.read("e/report.html").contains("3, 4, 5."));
    desk.write("e.toml", graphs).run("run e.toml").exits(0);
    assert!(!desk.path("e/figures/most.txt").exists());
}
