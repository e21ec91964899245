//! The checker accepts the solvers' proofs, and no forged one.

use crate::support::{graphs, project};
use graphgames::certificate::{Proved, verify};
use graphgames::games::domination::Variant;
use graphgames::games::{Isolation, Player, Solver, brushing, domination, kayles};
use graphgames::graph::{Graph, graph6};
use graphgames::limits::Limit;
use graphgames::search::{self, Method, Proofs, When};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn check(text: &str) -> Result<Vec<Proved>, String> {
    let mut proved = Vec::new();
    verify(text.as_bytes(), |one| proved.push(one)).map_err(|error| error.to_string())?;
    Ok(proved)
}

/// A certificate of one proof, whose lines are separated by semicolons here.
fn certificate(proof: &str) -> String {
    format!(
        "graphgames-certificate 1\nproof {}\nend\ndone\n",
        proof.replace("; ", "\n")
    )
}

/// Each has what is wrong with it, the proof, and the complaint about its last step. The graphs are
/// `A_` K2, `Bg` P3, `Bw` K3, `Ch` P4, `Cl` C4, `` C` `` 2K2, `Cs` K(1,3) and `DhC` P5.
const FORGERIES: &[[&str; 3]] = &[
    [
        "a nimber too large",
        "Bg nimber; tiny 3; at-least 3",
        "not proved",
    ],
    [
        "a nimber too small",
        "Bg nimber; tiny 3; at-most 1",
        "not proved",
    ],
    [
        "a nimber without proof",
        "Bg nimber; at-most 2",
        "not proved",
    ],
    [
        "a length too large",
        "Bg gamma_g; packing 0; at-least 2",
        "not proved",
    ],
    [
        "a length too small",
        "Ch gamma_g; lengths -1; cover 1 2; at-most 1",
        "not proved",
    ],
    [
        "the other player's start",
        "Bg gamma_g_staller; lengths -1; cover 1; at-most 1",
        "not proved",
    ],
    [
        "a lower bound as an upper one",
        "Ch gamma_g; at-most 1",
        "not proved",
    ],
    [
        "a bound from an earlier section",
        "Ch gamma_g; packing 0 3; lengths 1; at-least 2",
        "not proved",
    ],
    [
        "a bound on an option as one on the start",
        "Ch gamma_g; lengths -1; go 1 -1; at-most 1",
        "not proved",
    ],
    [
        "an option with another nimber",
        "Bg nimber; tiny 2; has 0 0",
        "may lack",
    ],
    [
        "an option that is not proved",
        "Bg nimber; has 1 0",
        "may lack",
    ],
    [
        "a missing option",
        "Bg nimber; go 0 -1; has 0 2; back; lacks 0",
        "may have",
    ],
    [
        "a missing reply of Min",
        "Bg gamma_g; all 2 0 0",
        "reply is missing",
    ],
    [
        "a missing reply of Max",
        "Bg gamma_g_staller; lengths -1; all 1 0 0",
        "reply is missing",
    ],
    [
        "a claim about a finished game",
        "A_ gamma_g 0 1; all 5 0 0",
        "no reply",
    ],
    [
        "an inclusion the wrong way round",
        "Cs gamma_g; go 1 -1; move 2; back; all 2 0 0",
        "reply is missing",
    ],
    [
        "a brush beside a firing as weaker",
        "Ch b_g_max 1; lengths -1; all 1 0 0",
        "reply is missing",
    ],
    [
        "a cycle among the claims",
        "Cl gamma_g; go -1 -1; same 4 1 0; all 3 0 0",
        "no reply",
    ],
    [
        "a nimber that rests on itself",
        "Bg nimber; go 0 -1; same 1 1 -2; back; go 2 -1; same 1 1 2; back; has 1 0",
        "may lack",
    ],
    [
        "a map that breaks an edge",
        "Ch nimber; same 2 -1 1 2 1 0",
        "no isomorphism",
    ],
    [
        "a map that forgets a dominated neighbour",
        "DhC gamma_g 1 3 4; same 1 1 0 1 1 2",
        "no isomorphism",
    ],
    [
        "a map that is not one to one",
        "C` nimber; same 2 1 0 2 1 -2",
        "not one to one",
    ],
    [
        "a map that is too short",
        "Ch nimber; same 3 1 0",
        "too short",
    ],
    [
        "a map that is too long",
        "Ch nimber; same 5 1 0",
        "too long",
    ],
    [
        "a map out of the graph",
        "Ch nimber; same 4 1 1",
        "out of range",
    ],
    ["a map that stretches", "Ch nimber; same 4 2 0", "bad run"],
    [
        "a map as if needs did not matter",
        "Cl b_g 0; lengths -1; go -1 -1; same 4 -1 3; at-most 0",
        "not proved",
    ],
    [
        "a mirror that fixes a vertex",
        "Bg nimber; mirror 3 -1 2",
        "no mirror",
    ],
    [
        "a mirror across an edge",
        "Ch nimber; mirror 4 -1 3",
        "no mirror",
    ],
    [
        "a mirror onto another position",
        "DhC nimber; go 1 -1; mirror 2 1 -3",
        "no mirror",
    ],
    [
        "a split of a connected position",
        "Ch gamma_g; numbers 1; go -1 0; packing 0 3; back; go -1 3; packing 0 3; back; at-least 3",
        "not proved",
    ],
    [
        "a split at a dominated vertex",
        "Bg gamma_g 1; numbers 1; at-least 2",
        "not proved",
    ],
    ["a sum of lengths", "C` gamma_g; at-least 2", "not proved"],
    [
        "a component that is gone",
        "Ch nimber; go 0 1",
        "no such item",
    ],
    [
        "a number whose simpler rival is open",
        "Ch gamma_g; numbers 1; all 2 0 0",
        "simpler",
    ],
    [
        "a fraction of a move",
        "Bg gamma_g; all 0 1 1",
        "no such step",
    ],
    [
        "a move that is illegal",
        "Ch gamma_g 0 1; move 0",
        "illegal",
    ],
    [
        "a move for its own sake in the Z-game",
        "Bg gamma_zg 1 2; move 0",
        "illegal",
    ],
    [
        "a cover with a hole",
        "Ch gamma_g; lengths -1; cover 1",
        "goes on",
    ],
    ["too few brushes", "Bw b_g; lengths -1; cover 0", "goes on"],
    [
        "a cover as a lower bound",
        "Bg gamma_g; cover 1",
        "no such step",
    ],
    [
        "a packing of near items",
        "Bg gamma_g; packing 0 2",
        "shares a move",
    ],
    [
        "a packing that repeats",
        "Bg gamma_g; packing 0 0",
        "shares a move",
    ],
    [
        "a packing of a dominated vertex",
        "Ch gamma_g 3; packing 0 3",
        "is gone",
    ],
    [
        "stalling on items that go together",
        "A_ gamma_g_staller; stall",
        "taken alone",
    ],
    [
        "stalling when Min starts",
        "Cs gamma_g; stall 0; at-least 2",
        "not proved",
    ],
    [
        "a cut whose halves both count for a lower bound",
        "A_ gamma_g_staller; numbers 1; cut 0; at-least 2",
        "not proved",
    ],
    [
        "a cut with one half left out of an upper bound",
        "Ch gamma_g; numbers -1; cut 0 1 2; at-most 1",
        "not proved",
    ],
    [
        "a cut without numbers",
        "Ch gamma_g; lengths -1; cut 0 1",
        "no such step",
    ],
    [
        "a cut in brushing",
        "Ch b_g; numbers -1; cut 0 1",
        "no such step",
    ],
    ["dropping in brushing", "Ch b_g; drop 0", "no such step"],
    [
        "a packing in brushing",
        "Ch b_g; packing 0 3",
        "no such step",
    ],
    [
        "parity in the fractional game",
        "Cs b_gp(1/3); parity; at-least 2",
        "not proved",
    ],
    [
        "a way back from the start",
        "Bg nimber; back",
        "no way back",
    ],
    [
        "a tiny size without end",
        "Bg nimber; tiny 33",
        "no such step",
    ],
    ["a game that is undefined", "A? gamma_tg", "isolated"],
    [
        "a game without certificates",
        "Bg gamma_cg",
        "bad graph or invariant",
    ],
    ["a graph that is cut", "Dh nimber", "bad graph or invariant"],
    [
        "a number that overflows",
        "Bg gamma_g; at-least 9223372036854775807",
        "bad number",
    ],
];

#[test]
fn each_forged_proof_is_rejected_at_its_false_step() {
    let mut wrong = Vec::new();
    for [fault, proof, complaint] in FORGERIES {
        let place = format!("line {}: ", 1 + proof.split("; ").count());
        let outcome = check(&certificate(proof));
        if !outcome
            .as_ref()
            .is_err_and(|error| error.starts_with(&place) && error.contains(complaint))
        {
            wrong.push((fault, outcome));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_examples_of_the_format_are_judged_as_it_says() {
    let page = std::fs::read_to_string(project("docs/certificate-format.md")).unwrap();
    let examples = page.lines().filter(|line| line.contains("; "));
    let proofs = examples.filter_map(|line| line.strip_prefix("proof "));
    let accepted: Vec<_> = proofs
        .map(|proof| check(&certificate(proof)).is_ok())
        .collect();
    assert_eq!(accepted, [true, true, false, false, false]);
}

/// Proofs by the solvers, each with its value. They take every kind of step between them.
fn genuine() -> Vec<(String, i64)> {
    type Solve = fn(&Graph, &mut Solver) -> Result<u32, Limit>;
    let games: [Solve; 8] = [
        kayles::nimber,
        |graph, solver| domination::Game::new(graph).length(Player::Min, solver),
        |graph, solver| {
            domination::Game::of(Variant::Total, graph)
                .unwrap()
                .length(Player::Max, solver)
        },
        |graph, solver| {
            domination::Game::of(Variant::Z, graph)
                .unwrap()
                .length(Player::Min, solver)
        },
        |graph, solver| {
            domination::Game::of(Variant::L, graph)
                .unwrap()
                .length(Player::Max, solver)
        },
        |graph, solver| search::value(&Isolation::<4>::new(graph)?, Player::Max, solver),
        |graph, solver| brushing::Game::new(graph).length(Player::Min, solver),
        |graph, solver| {
            let share = brushing::Share::fractional((2, 3).into()).unwrap();
            brushing::Game::of(share, graph).length(Player::Max, solver)
        },
    ];
    let mut proofs = Vec::new();
    for selection in [
        "cycle n=6,7",
        "random-tree n=8",
        "grid rows=2 cols=3",
        "friendship triangles=2",
    ] {
        for graph in graphs(selection) {
            for (solve, sums) in games
                .iter()
                .flat_map(|game| [(game, When::Never), (game, When::Always)])
            {
                let mut solver = Solver::default();
                solver.proofs = Some(Proofs::kept());
                solver.tuning.sums = sums;
                solver.tuning.mirrors = sums;
                solver.tuning.reductions = sums;
                solver.tuning.bare_searches = When::Never;
                solve(&graph, &mut solver).unwrap();
                let value = solve(&graph, &mut Solver::with(Method::Textbook, 1 << 28, 1));
                proofs.push((solver.proofs.unwrap().text.unwrap(), value.unwrap().into()));
            }
        }
    }
    proofs
}

#[test]
fn genuine_proofs_are_accepted_and_cut_ones_are_not() {
    let proofs = genuine();
    for (text, value) in &proofs {
        let proved = &check(text).unwrap()[0];
        assert_eq!((proved.at_least, proved.at_most), (*value, Some(*value)));
        assert!(check(&text.replace('\n', "\r\n")).is_ok());
    }
    for word in [
        "same", "has", "lacks", "mirror", "move", "all", "cover", "packing", "stall", "parity",
        "numbers", "drop", "cut",
    ] {
        assert!(
            proofs
                .iter()
                .any(|(text, _)| text.contains(&format!("\n{word}"))),
            "{word}"
        );
    }
    let endless = format!(
        "Bg gamma_g; lengths -1; cover{}",
        " 1".repeat((1 << 20) + 1)
    );
    assert!(
        check(&certificate(&endless))
            .unwrap_err()
            .contains("too long a line")
    );
    let text = proofs[0].0.trim_end();
    assert!((0..text.len()).all(|end| check(&text[..end]).is_err()));
    assert!(check(&text.replace("certificate 1", "certificate 2")).is_err());
}

/// Changes a line or two, and mostly claims a false value or another graph as well.
#[test]
fn no_mutant_of_a_proof_gives_a_false_value() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let proofs = genuine();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let (text, value) = proofs.choose(&mut rng).unwrap();
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        for _ in 0..rng.random_range(1..3) {
            let at = rng.random_range(2..lines.len() - 2);
            mutate(&mut lines, at, &mut rng);
        }
        if rng.random_ratio(2, 3) {
            let (word, claim) = *[("at-least", value + 1), ("at-most", value - 1)]
                .choose(&mut rng)
                .unwrap();
            for line in lines.iter_mut().filter(|line| line.starts_with(word)) {
                *line = format!("{word} {claim}");
            }
        }
        if let Ok(proved) = check(&lines.join("\n")) {
            assert!(allows(&proved[0], *value), "{}", lines.join("\n"));
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

fn allows(proved: &Proved, value: i64) -> bool {
    proved.at_least <= value && proved.at_most.is_none_or(|most| value <= most)
}

fn mutate(lines: &mut Vec<String>, at: usize, rng: &mut ChaCha8Rng) {
    let other = rng.random_range(2..lines.len() - 2);
    let mut words: Vec<String> = lines[at].split(' ').map(String::from).collect();
    let word = rng.random_range(0..words.len());
    match rng.random_range(0..6) {
        0 => _ = lines.remove(at),
        1 => lines.insert(at, lines[other].clone()),
        2 => lines.swap(at, other),
        change => {
            let number = words[word].parse::<i64>().unwrap_or(0);
            let numbers = [number - 1, number + 1, -number, 63, 64, 1 << 20, -1 << 20];
            let number = numbers.choose(rng).unwrap().to_string();
            match change {
                3 => words.push(number),
                _ => words[word] = number,
            }
            lines[at] = words.join(" ");
        }
    }
}

/// A proof is tied to its graph by every step, so on a graph that differs in one pair it must fail
/// or be true.
#[test]
fn a_proof_moved_to_another_graph_gives_no_false_value() {
    let mut accepted = 0;
    for (text, _) in genuine() {
        let heading: Vec<_> = text.lines().nth(1).unwrap().split(' ').collect();
        let graph = graph6::parse(heading[1]).unwrap();
        let mut kept = Vec::new();
        for (u, v) in graph.vertices().flat_map(|v| (0..v).map(move |u| (u, v))) {
            let added: Vec<_> = graph.edges().chain([(u, v)]).collect();
            let other = match graph.has_edge(u, v) {
                true => graph.without_edge(u, v),
                false => Graph::from_edges(graph.order(), &added).unwrap(),
            };
            let moved = text.replacen(heading[1], &graph6::to_graph6(&other), 1);
            // Either half of a proof may survive alone.
            let lower = moved
                .split_inclusive('\n')
                .take_while(|line| !line.ends_with("s -1\n"));
            for text in [moved.clone(), lower.collect::<String>() + "end\ndone\n"] {
                kept.extend(check(&text).into_iter().flatten());
            }
        }
        if !kept.is_empty() {
            let input: String = kept
                .iter()
                .map(|proved| proved.graph6.clone() + "\n")
                .collect();
            let arguments = format!("solve '{}' --solver textbook", heading[2]);
            let output = crate::support::Desk::new().pipe(input, &arguments).exits(0);
            for (proved, value) in kept.iter().zip(crate::support::column(&output, heading[2])) {
                assert!(allows(proved, value.parse().unwrap()), "{proved:?}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 20);
}

#[test]
fn the_checker_is_short_and_builds_with_rustc_alone() {
    let source = project("src/certificate/checker.rs");
    assert!(std::fs::read_to_string(&source).unwrap().lines().count() <= 700);
    let desk = crate::support::Desk::new();
    desk.write("good", &genuine()[0].0)
        .write("bad", certificate(FORGERIES[0][1]));
    desk.write("garbled", [genuine()[0].0.as_bytes(), b"\xff\n"].concat());
    let script = format!(
        "rustc '{}' && ./checker < good && ! ./checker < bad && ! ./checker < garbled",
        source.display()
    );
    assert!(desk.shell(&script).exits(0).contains("at_most: Some(0)"));
}
