//! The standard parameters and classes as columns of `solve`.

use crate::support::{Desk, column, rows};

const NUMBERS: &str = "alpha,omega,chi,matching,packing,gamma_t,gamma_c,gamma_i,grundy_domination,\
                       radius,connectivity,triangles,automorphisms,orbits";
const CLASSES: &str = "regular,triangle_free,chordal,planar,hamiltonian,vertex_transitive";

/// The values of `columns` for one graph, with commas between them.
fn values(graph6: &str, columns: &str, options: &str) -> String {
    let ran = Desk::new().pipe(graph6, &format!("solve {columns} {options}"));
    let row = rows(&ran.exits(0)).remove(0);
    let values: Vec<_> = columns.split(',').map(|name| row[name].as_str()).collect();
    values.join(",")
}

#[test]
fn each_name_has_its_value_by_either_solver() {
    let petersen = "IheA@GUAo";
    for (graph6, numbers, classes) in [
        (petersen, "4,2,3,5,1,4,4,3,5,2,3,0,120,1", "1,1,0,0,0,1"),
        // Two triangles that share a vertex.
        ("D{c", "2,3,3,2,1,2,1,1,2,1,1,2,8,2", "0,0,1,1,0,0"),
        // No vertex, one, two apart and two adjacent.
        ("?", "0,0,0,0,0,0,0,0,0,,0,0,1,0", "1,1,1,1,0,1"),
        ("@", "1,1,1,0,1,,1,1,1,0,0,0,1,1", "1,1,1,1,0,1"),
        ("A?", "2,1,1,0,2,,,2,2,inf,0,0,2,1", "1,1,1,1,0,1"),
        ("A_", "1,2,2,1,1,2,1,1,1,1,1,0,2,1", "1,1,1,1,0,1"),
    ] {
        for solver in ["--solver fast", "--solver textbook"] {
            assert_eq!(values(graph6, NUMBERS, solver), numbers, "{graph6}");
            assert_eq!(values(graph6, CLASSES, solver), classes, "{graph6}");
        }
    }
}

#[test]
fn the_domination_parameters_leave_out_what_is_dominated() {
    let path_of_seven = "FhCGG";
    let columns = "gamma,gamma_t,gamma_c,gamma_i,grundy_domination,packing";
    assert_eq!(values(path_of_seven, columns, ""), "3,4,5,3,6,3");
    assert_eq!(
        values(path_of_seven, columns, "--dominated 0,1,2,3"),
        "1,2,1,1,3,1"
    );
}

#[test]
#[ignore = "needs Debian's package nauty"]
fn nauty_agrees() {
    let desk = Desk::new();
    let shell = |script: &str| desk.shell(&format!("set -eo pipefail; {script}")).exits(0);
    shell(
        "(nauty-geng -q 8; nauty-geng -q -d3 -D3 14; nauty-genrang -q -g -S1 -e40 30 2000
          nauty-genrang -q -g -S2 -P2 30 500; nauty-genrang -q -g -S3 -e50 60 10) > all.g6",
    );
    let numbers = [
        ("alpha", 'h'),
        ("omega", 'k'),
        ("triangles", 'T'),
        ("orbits", 'o'),
        ("automorphisms", 'a'),
        ("radius", 'z'),
        ("diameter", 'Z'),
        ("min(connectivity, 2)", 'c'),
    ];
    for (name, key) in numbers {
        let ours = shell(&format!("graphgames solve '{name}' < all.g6"));
        let theirs = shell(&format!("nauty-pickg -q -V --{key} all.g6 2>&1 >/dev/null"));
        assert_eq!(rows(&ours).len(), theirs.lines().count());
        for (ours, line) in column(&ours, name).iter().zip(theirs.lines()) {
            let theirs = line.rsplit('=').next().unwrap().replace("-1", "inf");
            // nauty rounds a large order of a group.
            assert!(
                *ours == theirs || theirs.contains('e'),
                "{name} is {ours}: {line}"
            );
        }
    }
    for (name, filter) in [
        ("planar", "nauty-planarg -q"),
        ("regular", "nauty-pickg -q -r"),
        ("triangle_free", "nauty-pickg -q -T0"),
        ("vertex_transitive", "nauty-pickg -q -t"),
    ] {
        let table = shell(&format!("graphgames solve {name} < all.g6"));
        let members = rows(&table).into_iter().filter(|row| row[name] == "1");
        let ours: String = members.map(|row| format!("{}\n", row["graph6"])).collect();
        assert_eq!(ours, shell(&format!("{filter} all.g6")), "{name}");
    }
}
