//! Graph files as people bring them.

use crate::expressions::seeded;
use crate::support::{Desk, column, graphs};
use graphgames::families::Selection;
use graphgames::graph::formats::{Format, ReadOptions, Reader};
use graphgames::graph::symmetry::canonical;
use proptest::prelude::*;

/// The order and size of each graph in `text`.
#[track_caller]
pub fn read(text: impl AsRef<[u8]>, options: &str) -> String {
    let table = Desk::new()
        .pipe(text, &format!("solve n,m {options}"))
        .exits(0);
    let sizes = column(&table, "n")
        .into_iter()
        .zip(column(&table, "m"))
        .map(|(order, size)| format!("{order},{size}"));
    sizes.collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn refuses(text: &str, parts: &[&str]) {
    Desk::new()
        .write("in.txt", text)
        .run("solve n in.txt")
        .refuses(&[&["in.txt"], parts].concat());
}

fn edges(text: &'static str) -> Vec<(usize, usize)> {
    Reader::new("text", text.as_bytes(), ReadOptions::default())
        .read_all()
        .unwrap()[0]
        .graph
        .edges()
        .collect()
}

#[test]
fn graph6_as_people_save_it() {
    for text in [
        ">>graph6<<Bw\r\n",
        "\u{feff}Bw\n",
        "\n\nBw\n\n",
        "Bw",
        " Bw \n",
        "# a comment\nBw",
    ] {
        assert_eq!(read(text, ""), "3,3", "{text:?}");
    }
    assert_eq!(
        read(
            "\u{feff}Bw\r\n"
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
            ""
        ),
        "3,3"
    );
    assert_eq!(read("@\n?\n>>sparse6<<:An\nBw\n", ""), "1,0 0,0 2,1 3,3");
    assert_eq!(read("", ""), "");
    assert!(
        Desk::new()
            .pipe("?", "solve nimber,gamma_g,gamma_tg,gamma_cg,b_g,b_sim")
            .exits(0)
            .ends_with("?,0,0,0,0,0,0,ok\n")
    );
}

#[test]
fn sparse6_whole_and_incremental() {
    assert_eq!(edges(":CoJ"), [(0, 2), (1, 2)]);
    assert_eq!(
        (edges(":Db"), read(":Db", "")),
        (vec![(0, 1)], "5,1".into())
    );
    assert_eq!(read(":CoJ\n;f\n;f\n", ""), "4,2 4,3 4,2");
    refuses(";f", &["line 1", "needs a graph before it"]);
}

#[test]
fn broken_graph6_is_refused_with_its_line() {
    for (text, cause) in [
        ("B>", "bad character"),
        ("C", "too short"),
        ("~?", "too short"),
        ("Bw?", "too long"),
        (":", "too short"),
        ("&B??", "digraph6"),
    ] {
        refuses(&format!("Bw\n\n{text}\n"), &["line 3", cause]);
        refuses(text, &["line 1", cause]);
    }
    let ran = Desk::new().pipe("Bw\nC\nBw\n", "solve n");
    assert_eq!(
        (ran.code, ran.out.as_str()),
        (2, "graph6,n,status\nBw,3,ok\n")
    );
}

#[test]
fn a_backslash_survives_every_output() {
    let desk = Desk::new();
    assert_eq!(read("C\\", ""), "4,4");
    desk.write("g.g6", "C\\\n").write(
        "e.toml",
        "invariants = 'm'\n[[graphs]]\nfile = 'g.g6'\n[[claims]]\nname = 'c'\nholds = 'b_sim < 0'",
    );
    desk.run("run e.toml").exits(1);
    assert_eq!(column(&desk.read("e/results.csv"), "graph6"), ["C\\"]);
    assert_eq!(column(&desk.read("e/claims.csv"), "witness"), ["C\\"]);
    assert!(
        desk.read("e/report.html").contains("<code>C\\</code>")
            && desk.read("e/claims.tex").contains(r"C\(\backslash\)")
    );
}

#[test]
fn dimacs_and_pace() {
    let table = Desk::new()
        .pipe("c x\np edge 3 1\ne 1 2\n", "solve n,m,nimber,gamma_g")
        .exits(0);
    assert!(table.ends_with(",3,1,0,2,ok\n"));
    for header in ["p edge 3 4", "p col 3 2"] {
        assert_eq!(
            read(
                format!("c\n{header}\nn 1 5\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"),
                ""
            ),
            "3,2"
        );
    }
    assert_eq!(
        read("p tw 4 2\n1 2\nc between\n2 3\np ds 2 1\n1 2", ""),
        "4,2 2,1"
    );
    refuses("p edge 3 1\ne 1 4\n", &["line 2", "no vertex 4"]);
    refuses("p edge 3 2\ne 1 2\n", &["line 1", "promises 2 edges"]);
    refuses(
        "p edge 1000000000000 0\n",
        &["line 1", "the limit is 10000000"],
    );
    refuses("e 1 2\ne 2 3\n", &["line 1", "p edge"]);
}

#[test]
fn edge_lists() {
    assert!(
        Desk::new()
            .pipe("1 2\n2 5\n", "solve n,nimber")
            .exits(0)
            .ends_with(",3,2,ok\n")
    );
    assert!(
        Desk::new()
            .pipe("1 2\n2 5\n", "play kayles")
            .exits(0)
            .contains("\n5 ")
    );
    assert!(
        Desk::new()
            .pipe("1 2\n2 5\n", "draw")
            .exits(0)
            .contains("aria-label=\"5\"")
    );
    for text in [
        "a#1 b\nb c",
        "1,2\n2,3",
        "1;2\n2;3",
        "1\t2\n2\t3",
        "1, 2\n2, 3",
        "\"a b\",\"c\"\n\"c\",\"d, e\"",
        "\"a b\" c\nc d",
        "source,target\n1,2\n2,3",
        "From To\na b\nb c",
        "x,y\n1,2\n2,3",
        ",source,target\n0,a,b\n1,b,c",
        "1 2 0.5\n2 3 7",
        "1;2;0,5\n2;3;1,5",
        "1 2 0,5\n2 3 1,5",
        "0 1 {'weight': 2, 'a': 1}\n1 2 {}",
        "# c\n% d\n1 2 # e\n2 3",
        "1 2\n2 1\n3 2",
        "1,2,,\n,,,\n2,3,,",
        "1 2\r2 3\r",
        "c d\nd e",
        "p q\nq r",
        "New York\tRome\nRome\tOslo",
    ] {
        assert_eq!(read(text, ""), "3,2", "{text:?}");
    }
    assert_eq!(
        (
            read("a b\nb c", "--header"),
            read("x y\n1 2", "--no-header")
        ),
        ("2,1".into(), "4,2".into())
    );
    refuses("source,target\n", &["line 1", "no edge"]);
    refuses("1 2\n3\n", &["line 2", "two vertex names"]);
    refuses(
        "(0, 1), (1, 2)\n",
        &["line 1", "both as an edge and as a vertex"],
    );
    refuses("1,2\n2.0,3\n", &["`2` and `2.0`"]);
    refuses("0 2 3 4\n1 2\n", &["line 1", "--format edges"]);
}

#[test]
fn loops_are_refused_unless_dropped() {
    for text in [
        "1 2\n2 2\n",
        "p edge 2 2\ne 1 1\ne 1 2\n",
        "1: 2\n2: 1 2\n",
        "0 1 0 0\n1 1 0 0\n0 0 0 0\n0 0 0 0\n",
        "\n:AJ\n",
    ] {
        refuses(text, &["line 2", "--drop-loops"]);
        assert!(read(text, "--drop-loops").ends_with(",1"), "{text:?}");
    }
}

#[test]
fn lists_and_matrices() {
    assert_eq!(read("1:\n2: 3\n3: 2\n\n1: 2\n2: 1\n", ""), "3,1 2,1");
    assert_eq!(
        read("0 1 1 0\n1 0 0 0\n1 0 0 0\n0 0 0 0\n\n0 1\n1 0\n", ""),
        "4,2 2,1"
    );
    assert_eq!(read("010\n101\n010\n", ""), "3,2");
    let both = "0 1 0\n1 0 1\n0 1 0\n";
    refuses(both, &["--format matrix", "--format edges"]);
    assert_eq!(
        (read(both, "--format matrix"), read(both, "--format edges")),
        ("3,2".into(), "2,1".into())
    );
    assert_eq!(
        column(
            &Desk::new()
                .write("a.mat", both)
                .run("solve n a.mat")
                .exits(0),
            "n"
        ),
        ["3"]
    );
    refuses(
        "0 1 0 0\n1 0 1 0\n0 0 0 1\n0 0 1 0\n",
        &["row 3, column 2", "not symmetric"],
    );
    refuses(
        "0 1 0 0\n1 0 1 0\n0 1 0 1\n",
        &["row 4, column 1", "not square"],
    );
    refuses(
        "0 1 0 0\n1 0 1\n0 1 0 1\n0 0 1 0\n",
        &["row 2, column 4", "not square"],
    );
    refuses("1: 2 3\n2: 1\n", &["line 1", "vertex 3"]);
}

#[test]
fn generators_at_their_edges() {
    let desk = Desk::new();
    assert_eq!(
        (1..=6)
            .map(|n| graphs(&format!("trees n={n}")).len())
            .collect::<Vec<_>>(),
        [1, 1, 1, 2, 3, 6]
    );
    assert_eq!(read(desk.run("gen gnp n=5 p=0,1").exits(0), ""), "5,0 5,10");
    desk.run("gen gnp n=5 p=1.5")
        .refuses(&["not a probability"]);
    desk.run("gen complete n=10000000")
        .refuses(&["the limit is 100000000"]);
    desk.run("gen gnp n=10000000 p=0.5")
        .refuses(&["the limit is 100000000"]);
    desk.run("gen tress n=5")
        .refuses(&["the nearest is `trees`"]);
    desk.run("gen grid rows=2 col=3")
        .refuses(&["the nearest is `cols`"]);
    desk.run("gen petersen n=6 k=3").refuses(&["2k < n"]);
    desk.run("solve nimbr")
        .refuses(&["the nearest is `nimber`"]);
    desk.run("solve n nothing.g6").refuses(&["nothing.g6"]);
}

#[test]
fn what_is_written_reads_back() {
    for format in [
        Format::Graph6,
        Format::Sparse6,
        Format::Dimacs,
        Format::Edges,
        Format::Adjacency,
        Format::Matrix,
    ] {
        for graph in [graphs("connected n=4..5"), graphs("random-tree n=16,64,70")].concat() {
            let mut text = Vec::new();
            format.write(&graph, &mut text).unwrap();
            let read = Reader::new("text", std::io::Cursor::new(text), ReadOptions::default())
                .read_all()
                .unwrap();
            assert_eq!(canonical(&read[0].graph), canonical(&graph), "{format:?}");
        }
    }
}

fn pieces(pieces: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..14)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn any_file_gives_graphs_or_an_error_with_a_line(
        bytes in prop_oneof![
            pieces(&["0", "1", "2", "0 1", " ", " ", "\n", "\n", "\r", ",", ";", "\t", ":", "\"", "#", "{", "}", "e ", "c", "p edge 2 1\n", "Bw", "~", "é", "?", "[", "]", "(", ")", "'", "<->", "graph6", "source,target\n", "sep=", "a"]).prop_map(String::into_bytes),
            prop::collection::vec(any::<u8>(), 0..10),
        ],
        format in prop::option::of(prop::sample::select(vec![Format::Graph6, Format::Dimacs, Format::Edges, Format::Adjacency, Format::Matrix])),
    ) {
        if let Err(error) = Reader::new("file", std::io::Cursor::new(bytes), ReadOptions { format, ..ReadOptions::default() }).read_all() {
            prop_assert!(format!("{error:#}").starts_with("file, line "), "{error:#}");
        }
    }

    #[test]
    fn any_selection_gives_graphs_or_an_error(
        family in prop::sample::select(graphgames::families::FAMILIES.iter().map(|family| family.name).collect::<Vec<_>>()),
        rest in pieces(&[" n=", " n=", " k=", " p=", " d=", " rows=", " cols=", "0", "1", "2", "3", "..", ":", ",", "/", "-", " x path n=", " + "]),
    ) {
        if let Ok(selection) = format!("{family}{rest}").parse::<Selection>() {
            let is_small = !rest.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() > 1);
            prop_assert!(!is_small || selection.graphs(0).count() as u128 == selection.count().0);
        }
    }
}
