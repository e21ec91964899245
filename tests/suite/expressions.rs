use crate::support::{Desk, rows};
use graphgames::experiment::expr::{Expr, Leaf, Scope};
use graphgames::experiment::number::{Gap, Value};
use graphgames::games::Window;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Every leaf is 10, and the windows asked for are noted.
#[derive(Default)]
struct Tens(Vec<Window>);

impl Scope for Tens {
    fn leaf(&mut self, leaf: &Leaf, window: Window) -> Value {
        self.0.extend(leaf.is_game_value().then_some(window));
        Ok(window.clamp(10).into())
    }

    fn can_narrow(&self, _: &Leaf) -> bool {
        true
    }
}

fn value(text: &str) -> Result<String, Gap> {
    text.parse::<Expr>()
        .unwrap()
        .evaluate(&mut Tens::default())
        .map(|number| number.to_string())
}

#[test]
fn expressions_mean_what_a_mathematician_means() {
    for (text, expected) in [
        ("3n/5", "6"),
        ("3/5*n", "6"),
        ("n(n-1)/2", "45"),
        ("2 n^2", "200"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-1", "0.5"),
        ("1/3", "1/3"),
        ("0.1 + 0.2 == 0.3", "1"),
        ("3 > 2 > 1", "1"),
        ("1 <= 3 <= 2", "0"),
        ("n ≤ 10 and not n ≠ 10", "1"),
        ("-7 mod 3", "2"),
        ("ceil(7n/20) + floor(-1/2)", "3"),
        ("8^(2/3)", "4"),
        ("sqrt(9/4)", "1.5"),
        ("ceil(log2(8))", "3"),
        ("3^50", "717897987691852588770249"),
        ("min(3, n, 2)", "2"),
        ("ln(e^2) > 1.999999", "1"),
        ("n < 5 implies 1/0 == 1", "1"),
        ("if(n > 5, 1, 1/0)", "1"),
        ("e", "2.718281828"),
    ] {
        assert_eq!(value(text).as_deref(), Ok(expected), "{text}");
    }
    assert_eq!(value("sqrt(2)^2 == 2"), Err(Gap::TooClose));
    assert_eq!(value("floor(ln(e))"), Err(Gap::TooClose));
    assert_eq!(value("1/(n - 10)"), Err(Gap::Undefined));
    assert!(matches!(value("9^9^9"), Err(Gap::Limit(_))));
}

#[test]
fn bad_expressions_say_where_and_why() {
    let (deep, long) = (
        format!("{}n{}", "(".repeat(60), ")".repeat(60)),
        "n + ".repeat(300),
    );
    for (text, cause) in [
        (
            "gama_g <= 3",
            "column 1: unknown invariant `gama_g`; the nearest is `gamma_g`",
        ),
        ("n +", "column 4: the expression ends too soon"),
        ("(n", "expected `)`"),
        ("n $ 2", "column 3"),
        ("1/2n", "two ways"),
        ("3 * 2^2n", "two ways"),
        ("b_gp", "needs its arguments"),
        ("n and tree", "needs a condition"),
        ("max(min(n))", "cannot hold another"),
        (&deep, "nested too deeply"),
        (&long, "too long"),
    ] {
        let error = text.parse::<Expr>().err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_comparison_asks_only_what_it_needs() {
    for (text, low, high) in [
        ("gamma_g <= 3n/5", 6, 7),
        ("gamma_g < 6", 5, 6),
        ("5 gamma_g == 3n", 5, 7),
        ("n - 2 b_g >= 3", 3, 4),
        ("nimber^2 > 3", 0, u32::MAX),
    ] {
        let mut scope = Tens::default();
        text.parse::<Expr>().unwrap().evaluate(&mut scope).unwrap();
        assert_eq!(scope.0, [Window { low, high }], "{text}");
    }
}

#[test]
fn narrowed_comparisons_agree_with_exact_values() {
    let tests = "gamma_g <= n/2, 2 gamma_g == n, gamma_g > 3, 7 - gamma_g >= gamma_g_staller, nimber != 2, nimber < 1, b_g/b >= 3/2, \
                 max_edge_deleted(gamma_g) > gamma_g, min_vertex_deleted(nimber) <= 1, min_spanning_tree(b_g) < 3, gamma_g >= sqrt(n)";
    let solve = |front: &str| {
        let mut table = rows(
            &Desk::new()
                .run(&format!(
                    "solve '{front}' --graphs 'connected n=2..5' --graphs 'trees n=8' --where '{}'",
                    "n > 0"
                ))
                .exits(0),
        );
        table
            .iter_mut()
            .for_each(|row| row.retain(|name, _| name == "graph6"));
        table
    };
    for test in tests.split(',') {
        let filtered = Desk::new()
            .run(&format!(
                "solve n --graphs 'connected n=2..5' --graphs 'trees n=8' --where '{test}'"
            ))
            .exits(0);
        let exact = Desk::new()
            .run(&format!(
                "solve '{test}' --graphs 'connected n=2..5' --graphs 'trees n=8'"
            ))
            .exits(0);
        let passing = exact.lines().filter(|line| line.ends_with(",1,ok")).count();
        assert!(passing > 0 && passing < solve("n").len(), "{test}");
        assert_eq!(filtered.lines().count() - 1, passing, "{test}");
    }
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn soup() -> impl Strategy<Value = String> {
    let tokens = [
        "n",
        "gamma_g",
        "b_gp(",
        "param.k",
        "tree",
        "0",
        "2",
        "0.5",
        "9223372036854775807",
        "e",
        "(",
        "(",
        ")",
        ")",
        ",",
        "+",
        "-",
        "*",
        "/",
        "^",
        "%",
        "<=",
        "==",
        "and",
        "not",
        "implies",
        "sqrt(",
        "ln(",
        "floor(",
        "max(",
        "if(",
        "textbook(",
        "cases(",
        "≤",
        ".",
        "",
    ];
    prop::collection::vec(prop::sample::select(tokens.to_vec()), 0..9)
        .prop_map(|tokens| tokens.join(" "))
}

fn formula() -> impl Strategy<Value = String> {
    let atom = prop::sample::select(vec![
        "n",
        "gamma_g",
        "0",
        "1",
        "3",
        "0.25",
        "e",
        "4611686018427387904",
        "0.0000000000001",
    ])
    .prop_map(String::from);
    atom.prop_recursive(4, 16, 2, |inner| {
        let operator = prop::sample::select(vec!["+", "-", "*", "/", "^", "%", "<", "=="]);
        let function = prop::sample::select(vec!["-", "sqrt", "ln", "log2", "exp", "abs", "ceil"]);
        prop_oneof![
            (inner.clone(), operator, inner.clone())
                .prop_map(|(left, operator, right)| format!("({left}) {operator} ({right})")),
            (function, inner).prop_map(|(function, argument)| format!("{function}({argument})")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_text_is_refused_or_survives_printing(text in prop_oneof![soup(), formula(), ".{0,12}"]) {
        if let Ok(expr) = text.parse::<Expr>() {
            let again: Expr = expr.to_string().parse().unwrap();
            prop_assert_eq!(again.evaluate(&mut Tens::default()), expr.evaluate(&mut Tens::default()));
        }
    }
}
