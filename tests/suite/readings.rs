//! Text that could be taken for another graph: it gives the right one, or an error.

use crate::inputs::{read, refuses};
use crate::support::{Desk, column};
use graphgames::graph::formats::{Chunk, ReadOptions, Reader};
use std::collections::HashSet;

/// Checks the order and size of the graphs in each text, in which ` / ` is a line break.
#[track_caller]
fn all_give(expected: &str, texts: &[&str]) {
    let outcome = |text: &str| {
        let input = std::io::Cursor::new(text.replace(" / ", "\n"));
        match Reader::new("text", input, ReadOptions::default()).read_all() {
            Ok(all) => {
                let graphs = all.iter().map(|read| &read.graph);
                let counts = graphs.map(|graph| format!("{},{}", graph.order(), graph.size()));
                counts.collect::<Vec<_>>().join(" ")
            }
            Err(error) => error.to_string(),
        }
    };
    let outcomes = texts.iter().map(|text| (text, outcome(text)));
    let wrong: Vec<_> = outcomes.filter(|(_, found)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn all_refused(parts: &[&str], texts: &[&str]) {
    for text in texts {
        println!("{text}");
        refuses(&text.replace(" / ", "\n"), parts);
    }
}

#[test]
fn a_table_with_a_graph6_column_is_a_list_of_graphs() {
    all_give(
        "5,5 4,6",
        &[
            "graph_id,graph6,order / 1,Dhc,5 / 2,C~,4",
            "Dhc 2 / C~ 1",
            "1,Dhc / 2,C~",
            "Dhc five-cycle / C~ complete",
            "Dhc # five / C~ # four",
            "graph6 / Dhc / C~",
            "g6;value / Dhc;2 / C~;1",
            "Results / sep / \"Graph6\"\t\"note\" / \"Dhc\"\t\"a / b\" / C~\t",
            "graph6,n / Dhc,5 / graph6,n / C~,4",
        ],
    );
    let solved = Desk::new().run("solve n,girth --graphs 'graphs n=1..6'");
    let solved = solved.exits(0);
    assert_eq!(Desk::new().pipe(&solved, "solve n,girth").exits(0), solved);
    all_refused(
        &["line 3"],
        &[
            "graph6,n / Dhc,5 / C,4",
            "graph6,n / Dhc,5 / ,4",
            "graph6,n / Dhc,5 / C~",
            "graph6,n / Dhc,5 / path n=300,300",
            "Dhc 2 / C~ 1 / C 1",
        ],
    );
    all_refused(&["--format edges", "--format graph6"], &["Dhc C~ / C~ Bw"]);
}

#[test]
fn a_tables_other_cells_stay_with_their_graphs() {
    let text = "id,graph6,Rho\n1,Dhc,0.5\n2,C~,\n".as_bytes();
    let mut reader = Reader::new("text", text, ReadOptions::default());
    let Some(Chunk::Encoded(graphs)) = reader.next_chunk().unwrap() else {
        panic!("not a list of graphs");
    };
    assert_eq!(graphs.columns(), ["id", "Rho"]);
    assert_eq!(graphs.cells(0), ["1", "0.5"]);
    assert_eq!(graphs.cells(1), ["2", ""]);
}

#[test]
fn a_path_as_programs_and_people_write_it() {
    all_give(
        "3,2",
        &[
            ",u,v / 0,5,6 / 1,6,7",
            "\tu\tv / 0\t5\t6 / 1\t6\t7",
            ",0,1 / 0,5,6 / 1,6,7",
            "#,source,target / 0,5,6 / 1,6,7",
            "id,first,second / 0,5,6 / 1,6,7",
            "\"from\" \"to\" / \"1\" 5 6 / \"2\" 6 7",
            "\"\",\"V1\",\"V2\" / \"1\",5,6 / \"2\",6,7",
            "\"V1\",\"V2\" / \"a\",\"b\" / \"b\",\"c\"",
            "V1,V2 / V2,V3",
            "person,friend,weight / Ann,Bob,1 / Bob,Cy,2",
            "source,target,note / a,b,\"one / two, three\" / b,c,x",
            "source,target,note / a,b,\"one /  / # two\" / b,c,x",
            "My graph / source target / 1 2 / 2 3",
            "Edges / source,target / a,b / b,c",
            "Title: a path, drawn today / u;v / 1;2 / 2;3",
            "sep=; / source;target / 1;2 / 2;3",
            "source,target / a,b / source,target / b,c",
            "```csv / source,target / 1,2 / 2,3 / ```",
            ",,a,b / ,,b,c",
            "(0, 0) (1, 0) {} / (1, 0) (2, 0) {'weight': 2, 'a': \"b\"}",
            "(0, 0),(1, 0),{} / (1, 0),(2, 0),{}",
            "Bo Cy / Cy Al",
            "g6 h8 / h8 f7",
            "Room #1,Room #2 / Room #2,Room #3",
            "a b 0,5 / b c 1,5",
            "a b / b Zoe\u{308} / Zo\u{eb} b",
            "1 2 / 2 0",
            "a b red / a c blue",
            "ann bob red / bob eve blue",
            ",a,b,c / a,0,1,0 / b,1,0,1 / c,0,1,0",
            "  1 2 3 / 1 0 1 0 / 2 1 0 1 / 3 0 1 0",
            "A path,,, / ,a,b,c / a,0,1,0 / b,1,0,1 / c,0,1,0",
            "a,b,c / 0,1,0 / 1,0,1 / 0,1,0",
            "a 0 1 0 / b 1 0 1 / c 0 1 0",
            "p cep 3 2 / 1 2 / 2 3",
            "p tww 3 2 / 1 2 / 2 3",
            "[(0, 1), (1, 2)]",
            "[[0,1],[1,2]]",
            "[('a', 'b', None), /  ('b', 'c', None)]",
            "[((0, 0), (0, 1)), ((0, 1), (1, 1))]",
            "{1 <-> 2, 2 <-> 3}",
            "{1<->2,2<->3}",
            "{0: {1: {}}, 1: {0: {}, 2: {}}}",
        ],
    );
    all_give(
        "4,3",
        &["{0: [1, 4], 1: [2]}", "{0: [1, 4], 1: [2], 2: []}"],
    );
}

#[test]
fn names_with_blanks_are_never_cut() {
    let with_attributes = "Ann Lee Bob Ray {}\nBob Ray Cy Fox {}\n";
    let desk = Desk::new();
    for text in [
        with_attributes,
        "Ann Lee Bob Ray\nBob Ray Cy Fox\n",
        "Ann Lee Bob\nBob Cy\n",
    ] {
        for name in ["in.txt", "in.edgelist"] {
            let ran = desk.write(name, text).run(&format!("solve n {name}"));
            assert!(!ran.err.contains("--format"), "{ran:?}");
            ran.refuses(&["line 1", "quotes"]);
        }
    }
    desk.pipe(with_attributes, "solve n --format edges")
        .refuses(&["line 1", "quotes"]);
}

#[test]
fn two_readings_are_both_named_and_either_can_be_chosen() {
    let counted = "5 4\n0 1\n1 2\n2 3\n3 4\n";
    refuses(counted, &["numbers of vertices and edges", "--no-header"]);
    assert_eq!(read(counted, "--header"), "5,4");
    assert_eq!(read(counted, "--no-header"), "6,5");
    assert_eq!(read("5 2\n0 1\n1 2\n", "--header"), "5,2");

    let neighbours = "0 1 4\n1 0 2\n2 1 3\n3 2 4\n4 0 3\n";
    refuses(neighbours, &["--format adjacency", "--format edges"]);
    assert_eq!(read(neighbours, "--format adjacency"), "5,5");
    assert_eq!(read(neighbours, "--format edges"), "5,4");

    all_refused(
        &["line 1", "--header or --no-header"],
        &[
            "person,friend / Ann,Bob / Bob,Cy",
            "Graph 7 / 1 2 / 2 3",
            "0,1 / a,b / b,c",
        ],
    );
    all_refused(
        &["--format matrix", "--format edges"],
        &["[[0,1,0],[1,0,1],[0,1,0]]"],
    );
    all_refused(
        &["not square"],
        &[",a,b,c,note / a,0,1,0,x / b,1,0,1,y / c,0,1,0,z"],
    );
    all_refused(&["row numbers"], &["0,5,6 / 1,6,7"]);
    all_refused(&["both as a comment and as a row"], &["a,b / #c,b"]);
}

/// Two small numbers a row can look like much else. Such a list is never taken for another graph.
#[test]
fn every_short_list_of_pairs_gives_its_graph_or_an_error() {
    let pairs = || (0..4).flat_map(|u| (0..4).map(move |v| [u, v]));
    let pairs: Vec<[usize; 2]> = pairs().filter(|[u, v]| u != v).collect();
    let mut read_lists = 0;
    for length in 1..=4 {
        for code in 0..pairs.len().pow(length) {
            let pair = |place| pairs[code / pairs.len().pow(place) % pairs.len()];
            let list: Vec<[usize; 2]> = (0..length).map(pair).collect();
            let text: String = list.iter().map(|[u, v]| format!("{u} {v}\n")).collect();
            let input = std::io::Cursor::new(text.clone());
            let Ok(all) = Reader::new("text", input, ReadOptions::default()).read_all() else {
                continue;
            };
            let names: HashSet<_> = list.iter().flatten().collect();
            let edges: HashSet<_> = list.iter().map(|[u, v]| (u.min(v), u.max(v))).collect();
            let found = (all.len(), all[0].graph.order(), all[0].graph.size());
            assert_eq!(found, (1, names.len(), edges.len()), "{text}");
            read_lists += 1;
        }
    }
    assert!(read_lists > 22_000, "{read_lists} of 22620");
}

#[test]
fn slips_are_no_vertices() {
    all_refused(
        &["line 3"],
        &[
            "1,2 / 2,3 / 3,NaN",
            "1,2 / 2,3 / #N/A,3",
            "1,2 / 2,3 / Total,5",
            "1,2 / 2,3 / ca. 3,4",
            "1,2 / 2,3 / 3E+00,4",
            "1,2 / 2,3 / \u{ff13},4",
            "Ann,Bob / Bob,Cy / ANN,Cy",
            "a,b / b,c / c,\"d / d,e",
            "source target / a b / Ann Lee b",
        ],
    );
    assert_eq!(read("NA,EU\nEU,AS\n", "--format edges"), "3,2");
}

#[test]
fn a_stream_of_matrices_reads_back() {
    for selection in ["graphs n=1..4", "connected n=3", "graphs n=2", "path n=1"] {
        let [graph6, matrices] = ["graph6", "matrix"].map(|format| {
            let text = Desk::new().run(&format!("gen {selection} --format {format}"));
            column(
                &Desk::new().pipe(text.exits(0), "solve n").exits(0),
                "graph6",
            )
        });
        assert_eq!(matrices, graph6, "{selection}");
    }
}

#[test]
fn other_formats_get_the_recipe_and_no_hint() {
    let files: [&[u8]; 17] = [
        b"<?xml version=\"1.0\"?>\n<graphml>\n</graphml>\n",
        b"graph [\n node [\n id 0\n ]\n]\n",
        b"graph\n[\n node\n [\n id 0\n ]\n]\n",
        b"graph G {\n a -- b;\n}\n",
        b"digraph {\n a -> b\n}\n",
        b"// made today\ngraph {\n a -- b\n}\n",
        b"{\"nodes\": [{\"id\": 0}], \"links\": []}",
        b"{\n \"nodes\": [0, 1],\n \"edges\": [[0, 1]]\n}",
        b"*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n",
        b"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n",
        b"3 2\n2\n1 3\n2\n",
        b"4 4\n2 4\n1 3\n2 4\n1 3\n",
        b"4 6\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n",
        b"n,gamma_g,status\n1,1,ok\n2,1,ok\n",
        b"1 -> 2\n2 -> 3\n",
        b"PK\x03\x04\x14\x00\n",
        b"\x1f\x8b\x08\x00",
    ];
    for file in files {
        let ran = Desk::new().pipe(file, "solve n");
        let has_hint = ran.err.contains("--format") || ran.err.contains("--drop-loops");
        assert!(!has_hint, "{ran:?}");
        println!("{}", file.escape_ascii());
        ran.refuses(&["no known format", "Other formats"]);
    }
}

#[test]
fn a_file_that_is_read_in_another_way_is_solved_again() {
    let desk = Desk::new();
    desk.write("g.txt", "5 4\n0 1\n1 2\n2 3\n3 4\n");
    for (header, order) in [(false, "6"), (true, "5")] {
        let experiment = format!("invariants = 'n'\n[[graphs]]\nfile = 'g.txt'\nheader = {header}");
        desk.write("e.toml", experiment).run("run e.toml").exits(0);
        assert_eq!(column(&desk.read("e/results.csv"), "n"), [order]);
    }
}
