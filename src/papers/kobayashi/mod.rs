//! Kobayashi, "On Structural Parameterizations of Node Kayles".

mod lemmas;

pub use lemmas::{Triple, triples};

use crate::games::kayles::reduce_twins;
use crate::graph::Graph;
use crate::registry::{Audit, Invariant, Reduction, Registry};
use lemmas::{audit_algorithm, audit_quotients, first_player_wins, unsplit_nimber};

pub(super) fn register(registry: &mut Registry) {
    let about = "by a plain search that knows nothing of nimbers";
    let wins = Invariant::truth("first_player_wins", about, |call| {
        Ok(first_player_wins(
            call.graph()?,
            call.solver.whole_budget(),
        )?)
    });
    let about = "the nimber by a plain search that knows nothing of components";
    let unsplit = Invariant::number("nimber_unsplit", about, |call| {
        Ok(unsplit_nimber(call.graph()?, call.solver.whole_budget())?)
    });
    registry.add_paper_invariants("Node Kayles", [wins, unsplit]);

    let algorithm =
        Audit::new(|call| Ok(audit_algorithm(call.graph()?, call.solver.whole_budget())?))
            .checking(
                "ksets_visited",
                "Algorithm 1 visits a set just if it is a K-set by the definition",
            );
    registry.add_audit(algorithm);
    let quotients = Audit::new(|call| Ok(audit_quotients(call.graph()?, &call.solver.budget)?))
        .checking(
            "ksets_of_quotient",
            "a K-set expands a K-set of the quotient, or is one of a module",
        )
        .checking("tree_quotient", "a quotient of a tree has no cycle");
    registry.add_audit(quotients);

    registry.add_reduction(Reduction {
        name: "cliques_cut",
        about: "x with each clique of twins cut to one vertex",
        reduce: cut_cliques,
    });
    registry.add_reduction(Reduction {
        name: "independents_cut",
        about: "x with each independent class of twins cut to two vertices",
        reduce: cut_independents,
    });
}

fn cut_cliques(graph: &Graph) -> Graph {
    reduce_twins(graph, |class| if class.is_clique { 1 } else { usize::MAX })
}

fn cut_independents(graph: &Graph) -> Graph {
    reduce_twins(graph, |class| if class.is_clique { usize::MAX } else { 2 })
}
