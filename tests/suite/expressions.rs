use graphgames::expr::{Expr, Leaf, Scope};
use graphgames::expr::{Gap, Value};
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
        ("periodic(n, 5, 6, 1/0) + periodic(-1, 0, 0, 20)", "26"),
        ("e", "2.718281828"),
    ] {
        assert_eq!(value(text).as_deref(), Ok(expected), "{text}");
    }
    assert_eq!(value("sqrt(2)^2 == 2"), Err(Gap::TooClose));
    assert_eq!(value("floor(ln(e))"), Err(Gap::TooClose));
    assert_eq!(value("periodic(n/4, 1, 2)"), Err(Gap::Undefined));
    assert_eq!(value("1/(n - 10)"), Err(Gap::Undefined));
    assert!(matches!(value("9^9^9"), Err(Gap::Limit(_))));
}

#[test]
fn an_operation_on_infinity_gives_its_limit_or_is_undefined() {
    #[rustfmt::skip]
    let limits = [
        ("inf", "inf"), ("-inf", "-inf"), ("inf + inf", "inf"), ("1 - inf", "-inf"), ("e + inf", "inf"),
        ("-2 inf", "-inf"), ("inf * inf", "inf"), ("inf/(-3)", "-inf"), ("n/inf", "0"),
        ("inf^2", "inf"), ("inf^-1", "0"), ("(-inf)^3", "-inf"), ("(-inf)^2", "inf"), ("sqrt(inf)", "inf"),
        ("2^inf", "inf"), ("0.5^inf", "0"), ("0.5^-inf", "inf"), ("0^inf", "0"), ("inf^-inf", "0"),
        ("exp(inf)", "inf"), ("exp(-inf)", "0"), ("ln(inf)", "inf"), ("log2(inf)", "inf"),
        ("floor(inf)", "inf"), ("ceil(-inf)", "-inf"), ("abs(-inf)", "inf"),
        ("min(inf, 3)", "3"), ("max(e, inf)", "inf"),
        ("inf == inf", "1"), ("inf < inf", "0"), ("-inf < -2^200 < e < inf", "1"), ("2^2000 < inf", "1"),
    ];
    for (text, expected) in limits {
        assert_eq!(value(text).as_deref(), Ok(expected), "{text}");
    }
    #[rustfmt::skip]
    let undefined = [
        "inf - inf", "-inf + inf", "0 * inf", "inf * 0", "inf/inf", "inf/0", "inf % 2", "2 % inf", "1^inf",
        "inf^0", "0^-inf", "(-2)^inf", "sqrt(-inf)", "ln(-inf)",
    ];
    for text in undefined {
        assert_eq!(value(text), Err(Gap::Undefined), "{text}");
    }
}

#[test]
fn logic_does_not_depend_on_the_order_of_its_operands() {
    // Each outweighs those before it in an `or`.
    let by_weight = ["1 < 0", "0/0 < 1", "ln(e) < 1", "9^9^9 < 1", "0 < 1"];
    let outcomes = by_weight.map(value);
    assert_eq!(outcomes[1..3], [Err(Gap::Undefined), Err(Gap::TooClose)]);
    assert!(matches!(outcomes[3], Err(Gap::Limit(_))));
    for (i, a) in by_weight.iter().enumerate() {
        for (j, b) in by_weight.iter().enumerate() {
            for text in [
                format!("{a} or {b}"),
                format!("not (not {a} and not {b})"),
                format!("not {a} implies {b}"),
            ] {
                assert_eq!(value(&text), outcomes[i.max(j)], "{text}");
            }
        }
    }
    for chain in ["0/0 < 3 < 2", "3 < 2 < 0/0"] {
        assert_eq!(value(chain).as_deref(), Ok("0"), "{chain}");
    }
    for text in [
        "9^9^9 + 0/0",
        "0/0 + 9^9^9",
        "9^9^9 < 0/0",
        "max(9^9^9, 1, 0/0)",
        "if(0/0 < 1, 2, 2)",
    ] {
        assert_eq!(value(text), Err(Gap::Undefined), "{text}");
    }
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
        ("gamma_cg < inf", u32::MAX - 1, u32::MAX),
        ("gamma_cg < 10^30", u32::MAX - 1, u32::MAX),
    ] {
        let mut scope = Tens::default();
        text.parse::<Expr>().unwrap().evaluate(&mut scope).unwrap();
        assert_eq!(scope.0, [Window { low, high }], "{text}");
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
        "inf",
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
