//! The papers' experiments count each graph once, can fail, and do not assume what they check.

use crate::support::project;
use graphgames::experiment::{
    Condition, Limits, Part, Plan, Source, Spec, Verdict, claims, survey,
};
use graphgames::expr::Expr;
use graphgames::games::Method;
use graphgames::registry::Registry;
use std::collections::BTreeSet;

fn spec(name: &str) -> Spec {
    Spec::read(
        &project(&format!("experiments/papers/{name}.toml")),
        &Registry::builtin(),
    )
    .unwrap()
}

/// The orders of a part's graphs, unless they are random.
fn orders(part: &Part) -> BTreeSet<u128> {
    let Source::Family(selection) = &part.source else {
        panic!("{} is no family", part.name);
    };
    if selection.is_random() {
        return BTreeSet::new();
    }
    let is_exhaustive = ["graphs", "connected", "forests", "trees", "caterpillars"]
        .iter()
        .any(|family| part.range.starts_with(&format!("{family} ")));
    let order = |batch: graphgames::families::Batch| {
        if is_exhaustive {
            // Generating these would take long.
            let (_, n) = batch.params.iter().find(|(name, _)| &**name == "n")?;
            return u128::try_from(n.to_integer()).ok();
        }
        Some((batch.open)().unwrap().get(0).ok()?.order_and_size()?.0)
    };
    selection.batches(0).filter_map(order).collect()
}

#[test]
fn no_claim_searches_one_order_in_two_families() {
    let mut pairs = 0;
    for entry in std::fs::read_dir(project("experiments/papers")).unwrap() {
        let path = entry.unwrap().path();
        for full in [false, true] {
            let plan = Plan::new(Spec {
                full,
                ..Spec::read(&path, &Registry::builtin()).unwrap()
            })
            .unwrap();
            let orders: Vec<_> = plan.parts.iter().map(orders).collect();
            // Unions of different combs can have one order.
            for claim in plan
                .claims
                .iter()
                .filter(|claim| claim.claim.name != "combs")
            {
                let searched: Vec<_> = (0..orders.len())
                    .filter(|&part| plan.parts[part].is_among(&claim.claim.on))
                    .map(|part| &orders[part])
                    .collect();
                for (i, one) in searched.iter().enumerate() {
                    for other in &searched[..i] {
                        assert!(
                            one.is_disjoint(other),
                            "{}: {one:?}, {other:?}",
                            claim.claim.name
                        );
                        pairs += usize::from(!one.is_empty() && !other.is_empty());
                    }
                }
            }
        }
    }
    assert!(pairs > 50);
}

#[test]
fn a_solver_that_returned_zero_would_fail_the_asymptotic_claims() {
    for (experiment, name, invariant) in [
        ("brushing-fractional", "fractional-value", "b_gp(param.p)"),
        ("brushing-fractional", "fractional-value", "b_g)"),
        ("brushing-fractional", "fractional-with-p-one", "b_gp(1)"),
        (
            "brushing-fractional",
            "fractional-oracle",
            "fractional_oracle(param.p)",
        ),
        ("brushing-random", "d-is-small", "coupled_d_pi(param.p)"),
        ("kayles-ksets", "ksets-general", "ksets"),
        ("kayles-modular-width", "ksets-modular-width", "ksets"),
        ("kayles-modular-width", "ksets-modular-width-trees", "ksets"),
    ] {
        let mut spec = spec(experiment);
        spec.invariants.clear();
        spec.figures.clear();
        spec.claims.retain(|claim| claim.name == name);
        let registry = Registry::builtin();
        let holds = &mut spec.claims[0].holds;
        let stated = holds.take().unwrap().0.to_string();
        let zeroed = stated.replace(invariant, &format!("0*{invariant}"));
        *holds = Some(Condition(
            Expr::parse_condition(&zeroed, &registry).unwrap(),
        ));
        let plan = Plan::new(spec).unwrap();
        let census = survey(&plan, &Limits::default(), |_| Ok(())).unwrap();
        assert_eq!(
            claims::judge(&plan, &census)[0].verdict,
            Verdict::Refuted,
            "{zeroed}"
        );
    }
}

#[test]
fn what_the_fast_solvers_prune_with_is_checked_and_drawn_without_them() {
    for (experiment, exempt) in [
        ("brushing-bounds", &["stars", "cycles", "triangles"][..]),
        ("brushing-configurations", &[]),
        ("domination-bounds", &["exceeds-all-spanning-trees"]),
        ("kayles-kernel", &[]),
    ] {
        let plan = Plan::new(spec(experiment)).unwrap();
        // The figures use this one.
        assert_eq!(plan.spec.solver, Method::Textbook, "{experiment}");
        let pruned = plan
            .claims
            .iter()
            .filter(|claim| claim.method != Method::Textbook);
        let names: Vec<_> = pruned.map(|claim| claim.claim.name.as_str()).collect();
        assert_eq!(names, exempt);
    }
}
