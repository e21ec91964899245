//! A verdict from narrowed game values is the verdict from exact ones.

use crate::expressions::seeded;
use crate::support::graphs;
use graphgames::expr::{Evaluator, Expr, Leaf, Scope};
use graphgames::expr::{Gap, Number, Value};
use graphgames::families::LazyGraph;
use graphgames::games::{Solver, Window};
use graphgames::graph::Graph;
use graphgames::registry::Setup;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::LazyLock;

/// A scope that is asked for exact values alone.
struct Exactly<S>(S);

impl<S: Scope> Scope for Exactly<S> {
    fn leaf(&mut self, leaf: &Leaf, _: Window) -> Value {
        self.0.leaf(leaf, Window::ALL)
    }
}

/// The values of `gamma_cg` and `nimber`, which are clamped as far as they may be. `None` is undefined.
#[derive(Clone, Copy, Debug)]
struct Given([Option<u32>; 2]);

impl Scope for Given {
    fn leaf(&mut self, leaf: &Leaf, window: Window) -> Value {
        let value = self.0[usize::from(leaf.name == "nimber")].ok_or(Gap::Undefined)?;
        Ok(Number::from_game_value(window.clamp(value)))
    }

    fn can_narrow(&self, _: &Leaf) -> bool {
        true
    }
}

fn given() -> impl Strategy<Value = Given> {
    let value = prop_oneof![
        6 => (0..8u32).prop_map(Some),
        3 => Just(Some(u32::MAX)),
        1 => select(vec![Some(u32::MAX - 1), None]),
    ];
    [value.clone(), value].prop_map(Given)
}

/// A comparison of mostly linear expressions in `values`.
fn comparison(values: &'static [&'static str]) -> impl Strategy<Value = String> {
    let awkward = [
        "inf", "-inf", "e", "2^-2000", "2^32 - 1", "2^32 - 2", "10^30", "0/0",
    ];
    let atom = prop_oneof![
        5 => select(values).prop_map(String::from),
        4 => (-1..7i32).prop_map(|whole| whole.to_string()),
        1 => select(vec!["1/2", "7/3"]).prop_map(String::from),
        2 => select(awkward.to_vec()).prop_map(String::from),
    ];
    let side = atom.prop_recursive(2, 4, 2, |inner| {
        let forms = [
            "(A) + (B)",
            "(A) - (B)",
            "(A) * (B)",
            "(A)/(B)",
            "-(A)",
            "max(A, B)",
        ];
        (select(forms.to_vec()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    });
    let relation = select(vec!["<", "<=", "==", "!=", ">=", ">"]);
    (side.clone(), relation, side)
        .prop_map(|(left, relation, right)| format!("{left} {relation} {right}"))
}

/// Checks the value of a comparison, and whether it is tight, wherever exact values decide them.
fn agree(text: &str, narrowed: &mut impl Scope, exact: &mut Exactly<impl Scope>) {
    let expr: Expr = text.parse().unwrap();
    let is_decided = |gap: Option<&Gap>| matches!(gap, None | Some(Gap::Undefined));
    let value = expr.evaluate(exact);
    if is_decided(value.as_ref().err()) {
        assert_eq!(expr.evaluate(narrowed), value, "{text}");
        assert_eq!(expr.test(narrowed), expr.test(exact), "{text}");
    }
}

#[test]
fn the_hard_cases_come_out_right() {
    for text in [
        "2 gamma_cg <= gamma_cg + 3",
        "2 gamma_cg - gamma_cg > 3",
        "gamma_cg > 10^10",
        "nimber < 10^10",
        "nimber/2^2000 < 3/2^2000",
        "nimber + 1 <= inf",
        "nimber * inf > 0",
        "gamma_cg/inf < 1",
    ] {
        for nimber in 0..5 {
            let mut given = Given([Some(u32::MAX), Some(nimber)]);
            let mut exact = Exactly(given);
            agree(text, &mut given, &mut exact);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn clamping_changes_no_verdict(text in comparison(&["gamma_cg", "nimber"]), given in given()) {
        agree(&text, &mut given.clone(), &mut Exactly(given));
    }
}

static GRAPHS: LazyLock<Vec<Graph>> =
    LazyLock::new(|| [graphs("graphs n=1..5"), graphs("trees n=7")].concat());

const GAME_VALUES: &[&str] = &[
    "gamma_g",
    "gamma_tg_staller",
    "gamma_cg",
    "nimber",
    "b_g",
    "girth",
    "max_edge_deleted(gamma_g)",
    "min_edge_deleted(gamma_cg)",
    "max_vertex_deleted(gamma_tg)",
    "min_vertex_deleted(nimber)",
    "max_spanning_tree(gamma_cg_staller)",
    "min_spanning_tree(b_g)",
    "max_edge_deleted(min_vertex_deleted(textbook(gamma_g)))",
    "max_edge_added(gamma_tg)",
    "min_vertex_dominated(gamma_g)",
    "max_vertex_dominated(gamma_cg)",
    "min_first_move(gamma_cg)",
    "max_first_move(nimber)",
    "min_edge_deleted(max_first_move(b_g))",
    "min_vertex_deleted(original(gamma_g))",
    "count_first_move(gamma_g > 1)",
    "count_edge_added(gamma_g < original(gamma_g))",
    "relabelled(b_g_max)",
    "kernel(nimber)",
];

proptest! {
    #![proptest_config(seeded(300))]

    /// The comparisons share one graph, so that each meets what those before it proved.
    #[test]
    fn the_solvers_give_the_same_verdicts_narrowed(
        texts in prop::collection::vec(comparison(GAME_VALUES), 30),
        graph in select(&GRAPHS[..]),
        dominated in prop::option::of(Just("0".to_owned())),
    ) {
        let lazy_graph = LazyGraph::from(graph);
        let setup = Setup { dominated: dominated.into_iter().collect(), ..Setup::default() };
        let starts = setup.resolve(&lazy_graph).unwrap();
        let params = Vec::new();
        let [mut one, mut other] = [(); 2].map(|()| Evaluator::new(Solver::default(), 0));
        let mut narrowed = one.on(&lazy_graph, &params, &starts);
        let mut exact = Exactly(other.on(&lazy_graph, &params, &starts));
        for text in &texts {
            agree(text, &mut narrowed, &mut exact);
        }
    }
}
