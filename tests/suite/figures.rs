use crate::support::{Desk, graphs};
use graphgames::graph::graph6::to_graph6;
use graphgames::graph::symmetry::canonical;
use std::collections::BTreeSet;

const AWKWARD: &str = r"a<b & c_d 5% \e";
const TREES: &str = "graphgames solve n,gamma_g,leaves --graphs 'trees n=2..10' > t.csv";

/// The labels of the groups that draw text.
fn texts(svg: &str) -> Vec<&str> {
    let labels = svg.split("aria-label=\"").skip(1);
    labels.filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn every_kind_of_plot_is_the_same_on_every_run() {
    let desk = Desk::new();
    desk.shell(TREES).exits(0);
    for options in [
        "-y 'mean(gamma_g)' -y 3n/5",
        "-y gamma_g --by 'leaves % 3' --log-y",
        "",
        "-y leaves --kind heatmap --columns 2",
    ] {
        for name in ["a.svg", "a.png", "a.pdf", "a.tex"] {
            let bytes = [(); 2].map(|()| {
                desk.run(&format!("plot t.csv -x n {options} --out {name}"))
                    .exits(0);
                std::fs::read(desk.path(name)).unwrap()
            });
            assert!(
                bytes[0] == bytes[1] && bytes[0].len() > 1000,
                "{options} {name}"
            );
        }
    }
}

#[test]
fn whole_numbers_get_whole_ticks_and_odd_data_plots() {
    let plot = |csv: &str, options: &str| {
        Desk::new()
            .pipe(csv, &format!("plot -x a -y b {options}"))
            .exits(0)
    };
    assert_eq!(
        texts(&plot("a,b\n1,1\n2,3\n", ""))[2..],
        ["1", "2", "3", "1", "2"]
    );
    assert_eq!(
        plot("\u{feff}a;b\r\n1;1\r\n;\r\n2; 3\r\n", ""),
        plot("a,b\n1,1\n2,3\n", "")
    );
    assert_eq!(
        plot("graph6\ta\tb\n@\t1\t1\n  \n@\t2\t3\n", ""),
        plot("a,b\n1,1\n2,3\n", "")
    );
    Desk::new()
        .pipe("a,b,status\n1,2,ok\n1,2,\n", "plot -x a -y b")
        .refuses(&["line 3", "status"]);
    Desk::new()
        .pipe("a,b\n1\n", "plot -x a -y b")
        .refuses(&["line 2", "1 cells"]);
    assert!(plot("a,b\n", "").contains("no data"));
    assert!(texts(&plot("a,b\n5,0.25\n", "")).contains(&"0.25"));
    assert!(plot("a,b\n0,1\n1,-1\n2,1e300\n", "--log-x --log-y").contains("positive values only"));
    Desk::new()
        .pipe("a,b\n1,2\n2,many\n", "plot -x a -y b")
        .refuses(&["line 3", "`many`"]);
    Desk::new()
        .pipe("a,beta\n", "plot -x a -y bta")
        .refuses(&["the nearest is `beta`"]);
}

#[track_caller]
fn plotted(csv: &str, options: &str) -> String {
    Desk::new().pipe(csv, &format!("plot {options}")).exits(0)
}

#[test]
fn a_tabulated_row_stands_for_its_count_of_graphs() {
    let solve = "solve n,nimber --graphs 'trees n=8..10'";
    let each = Desk::new().run(solve).exits(0);
    let tabulated = Desk::new().run(&format!("{solve} --tabulate")).exits(0);
    for options in [
        "-x nimber",
        "-x n -y 'mean(nimber)'",
        "-x n -y 'count()'",
        "-x n -y nimber",
    ] {
        assert!(
            plotted(&tabulated, options) == plotted(&each, options),
            "{options}"
        );
    }
    assert!(
        plotted(&tabulated, "-x n -y 'sum(count)' --label a --y-label a")
            == plotted(&each, "-x n -y 'count()' --label a --y-label a")
    );
    Desk::new()
        .pipe(&tabulated, "plot -x n -y 'sum(count)' -y 'mean(nimber)'")
        .refuses(&["count()"]);
    Desk::new()
        .pipe("a,count\n1,0.5\n", "plot -x a")
        .refuses(&["line 2", "`0.5`"]);
}

#[test]
fn an_aggregate_over_an_undecided_or_infinite_value_is_left_out() {
    // The ticks reach 90 only if the point at n = 3 is drawn.
    let shows_last_point = |svg: &str| texts(svg).contains(&"80");
    let table = |last: &str| format!("n,g,status\n1,1,ok\n2,2,ok\n3,90,ok\n{last}\n");
    assert!(shows_last_point(&plotted(
        &table("3,,ok"),
        "-x n -y 'max(g)'"
    )));
    assert!(shows_last_point(&plotted(
        &table("3,inf,ok"),
        "-x n -y 'min(g)'"
    )));
    for (last, options, note) in [
        ("3,,timeout", "-y 'max(g)'", "without 1 undecided graphs"),
        ("3,,memory", "-y 'mean(g)'", "without 1 undecided graphs"),
        (
            "3,,timeout",
            "-y 'max(30n)' --where 'g > 0'",
            "without 1 undecided graphs",
        ),
        (",,timeout", "-y 'max(g)'", "without 1 undecided graphs"),
        ("3,inf,ok", "-y 'max(g)'", "without infinite values"),
        ("3,inf,ok", "-y 'mean(g)'", "without infinite values"),
    ] {
        let svg = plotted(&table(last), &format!("-x n {options}"));
        assert!(
            svg.contains(note) && !shows_last_point(&svg),
            "{last} {options}"
        );
    }
    let summary = "n,invariant,undecided,max\n1,g,0,1\n2,g,0,2\n3,g,4,90\n";
    assert!(!shows_last_point(&plotted(summary, "-x n -y max")));
}

#[test]
fn a_table_as_people_save_it_gives_the_same_plot() {
    let clean = plotted("n,g\n1,1\n2,3\n", "-x n -y g");
    for csv in [
        "N,G\n1,1\n2,3\n",
        "sep=;\nn;g\n1;1\n2;3\n",
        "My results, at last\n\nn;g\n1;1\n2;3\n",
        "n,g\r1,1\r2,3\r",
        "n,g\n1,1\nn,g\n2,3\n",
        "n,N,g\n1,7,1\n2,7,3\n",
    ] {
        assert!(plotted(csv, "-x n -y g") == clean, "{csv:?}");
    }
    Desk::new()
        .pipe("name,n,g\na,1,1\nTotal,1,1\n", "plot -x n -y g")
        .refuses(&["line 3", "totals"]);
}

#[test]
fn too_large_a_gallery_is_refused_before_it_is_laid_out() {
    for selection in ["gnp n=100 p=0.5 samples=1000", "random-regular n=10^6 d=50"] {
        Desk::new()
            .run(&format!("draw --graphs '{selection}' --out d.png"))
            .refuses(&["the limit is 50000 vertices and 100000 edges"]);
    }
}

fn awkward_run(desk: &Desk) {
    let experiment = format!(
        "title = '{AWKWARD}'\ninvariants = ['gamma_g_staller', '2^n']\n[[graphs]]\nname = '{AWKWARD}'\nfamily = 'trees'\nn = '2..6'\n\
         [[claims]]\nname = '{AWKWARD}'\nsays = '{AWKWARD}'\nholds = 'm >= 1'\n\
         [[figures]]\nname = 'f'\ntitle = '{AWKWARD}'\ncaption = '{AWKWARD}'\nx = 'n'\ny = ['max(gamma_g)', 'ceil(n/2)']\nlog_y = true"
    );
    desk.write("e.toml", experiment).run("run e.toml").exits(0);
}

#[test]
fn users_text_stays_text() {
    let desk = Desk::new();
    awkward_run(&desk);
    assert!(texts(&desk.read("e/figures/f.svg")).contains(&r"a&lt;b &amp; c_d 5% \e"));
    assert!(!desk.read("e/report.html").contains("a<b"));
    assert!(
        desk.read("e/claims.tex")
            .contains(r"a\(<\)b \& c\_d 5\% \(\backslash\)e")
    );
}

const PRODUCT: &str = r"$\gamma_g(P_m \square P_n)$";
const SQUARES: &str = "a,b\n1,1\n2,4\n";

#[test]
fn latex_in_a_label_is_passed_on_or_typeset_or_refused() {
    let plot = |label: &str, format: &str| {
        let command = format!("plot -x a -y b --y-label '{label}' --to {format}");
        Desk::new().pipe(SQUARES, &command)
    };
    assert!(plot(PRODUCT, "tikz").exits(0).contains(PRODUCT));
    // Glyphs are named by their code: a gamma and a square, and no backslash or dollar sign.
    let svg = plot(PRODUCT, "svg").exits(0);
    let has_glyph = |c: char| svg.contains(&format!("-{:x}\" d=", u32::from(c)));
    assert_eq!(
        ['γ', '□', '\\', '$'].map(has_glyph),
        [true, true, false, false]
    );
    let pdf = plot(PRODUCT, "pdf").exits(0);
    assert!(pdf.contains("+CMUSerif-Roman") && pdf.contains("+KaTeX_Math-Italic"));

    assert!(plot(r"$\mine{G}$", "tikz").exits(0).contains(r"$\mine{G}$"));
    for format in ["svg", "png", "pdf"] {
        plot(r"$\mine{G}$", format).refuses(&[r"$\mine{G}$", ".tex"]);
    }
}

#[test]
fn a_character_that_is_lacking_is_named() {
    for format in ["svg", "png", "pdf", "tex"] {
        let desk = Desk::new();
        for (input, command) in [
            (SQUARES, "plot -x a -y b --title 漢"),
            ("漢 x\nx y\n", "draw"),
            ("漢 x\nx y\n", "play kayles"),
        ] {
            let ran = desk.pipe(input, &format!("{command} --out f.{format}"));
            assert!(ran.code == 0 && ran.err.contains("U+6F22"), "{ran:?}");
        }
    }
    let known = Desk::new().pipe(SQUARES, "plot -x a -y b --title 'Prałat Жук γ ≤ ∞'");
    assert_eq!(known.err, "");
}

#[test]
fn a_run_outlives_text_that_it_cannot_typeset() {
    let desk = Desk::new();
    let figure = "[[figures]]\nname = 'f'\nx = 'n'\ntitle = '漢 $\\mine$'";
    desk.write(
        "e.toml",
        format!("[[graphs]]\nfamily = 'path n=2'\n{figure}"),
    );
    let ran = desk.run("run e.toml");
    assert!(ran.err.contains("U+6F22") && ran.err.contains(r"$\mine$"));
    ran.exits(0);
}

#[test]
fn a_heat_map_has_its_ticks_at_its_cells() {
    let csv = "a,b\n3,0.1\n30,0.3\n70,0.5\n";
    let svg = plotted(csv, "-x a -y b --kind heatmap");
    assert!(texts(&svg).ends_with(&["0.1", "0.3", "0.5", "3", "30", "70"]));
}

#[test]
fn marks_of_different_sizes_have_a_key() {
    let csv = "a,b,count\n1,1,1\n1,2,250\n";
    let svg = plotted(csv, "-x a -y b");
    assert!(texts(&svg).starts_with(&["graphs per mark:", "1", "10", "250"]));
    assert!(!plotted("a,b\n1,1\n1,2\n", "-x a -y b").contains("per mark"));
}

#[test]
fn a_steep_bound_leaves_the_plot_rather_than_empty_it() {
    let svg = plotted("a,b\n1,1\n2,3\n3,5\n4,6\n7,7\n", "-x a -y b -y '2a - 1'");
    assert!(!texts(&svg).contains(&"10"));
}

#[test]
fn a_period_is_marked_only_where_the_values_have_it() {
    let paths = Desk::new().run("solve n,nimber --graphs 'path n=1..120'");
    let paths = paths.exits(0);
    let plot = |options: &str| plotted(&paths, &format!("-x n -y nimber {options}"));
    assert!(plot("--period 34").contains("period 34, from 52 on"));
    assert!(plot("--period 33").contains("no period 33"));
    assert!(plot("--period 34 --where 'n < 110'").contains("no period 34"));
}

/// The distinct x and the distinct y of the vertices in a TikZ drawing, counted.
fn columns_and_rows(tikz: &str) -> [usize; 2] {
    let vertices = tikz.lines().filter(|line| line.contains("[vertex"));
    let places: Vec<_> = vertices
        .filter_map(|line| {
            line.split_once(" at (")?
                .1
                .split_once(')')?
                .0
                .split_once(',')
        })
        .collect();
    let count = |values: BTreeSet<&str>| values.len();
    [
        count(places.iter().map(|place| place.0).collect()),
        count(places.iter().map(|place| place.1).collect()),
    ]
}

#[test]
fn boards_and_two_sides_are_drawn_as_such_from_graph6() {
    for (selection, shape) in [
        ("grid rows=3 cols=7", [7, 3]),
        ("king rows=4 cols=5", [5, 4]),
        ("knight rows=5 cols=5", [5, 5]),
        ("queen n=6", [6, 6]),
        ("bipartite a=3 b=4", [7, 2]),
    ] {
        let shuffled = to_graph6(&canonical(&graphs(selection)[0]));
        let tikz = Desk::new().pipe(shuffled, "draw --to tikz").exits(0);
        assert_eq!(columns_and_rows(&tikz), shape, "{selection}");
        assert_eq!(tikz.contains("bend left"), selection.starts_with("queen"));
    }
}

#[test]
fn a_tikz_drawing_has_named_nodes_and_styles() {
    let draw = |selection| Desk::new().run(&format!("draw --graphs '{selection}' --to tikz"));
    let tikz = draw("path n=2").exits(0);
    for part in [
        "vertex/.style=",
        "edge/.style=",
        r"\draw[edge] (v0) -- (v1);",
    ] {
        assert!(tikz.contains(part), "{tikz}");
    }
    assert!(draw("path n=2,3").exits(0).contains("(g2v1) -- (g2v2)"));
}

#[test]
#[ignore = "needs pdflatex with TikZ and booktabs, and pdftotext"]
fn a_paper_with_figures_drawings_and_tables_compiles_and_nothing_overflows() {
    let desk = Desk::new();
    awkward_run(&desk);
    let names = format!("{AWKWARD}\tx\nx\t[$#^~{{}}]\nx\t漢ąłőγ");
    desk.pipe(names, "draw --out drawing.tex").exits(0);
    desk.shell(&format!(
        "set -e; {TREES}
         graphgames plot t.csv -x n -y 'max(gamma_g)' -y 'ceil(n/2)' --y-label '{PRODUCT}' --out plot.tex
         graphgames play brushing --graphs 'rook rows=2 cols=3' --out game.tex
         graphgames table '2^n' --rows param.rows --cols param.cols --graphs 'grid rows=1..70 cols=1..6' --out long.tex
         graphgames reproduce kayles"
    ))
    .exits(0);
    let inputs = [
        "drawing",
        "plot",
        "game",
        "long",
        "e/claims",
        "e/summary",
        "reproduction/claims",
        "reproduction/kayles-vertex-cover/summary",
    ];
    let body = inputs
        .map(|name| format!("\\par\\noindent\\input{{{name}}}\n"))
        .concat();
    desk.write(
        "paper.tex",
        format!(
            r"\documentclass{{article}}\usepackage{{amssymb,graphicx,tikz,booktabs}}
              \begin{{document}}\includegraphics{{e/figures/f.pdf}}{body}\end{{document}}"
        ),
    );
    let compile = "pdflatex -halt-on-error -interaction=nonstopmode paper.tex";
    let text = desk
        .shell(&format!("{compile} && pdftotext paper.pdf -"))
        .exits(0);
    assert!(text.contains(AWKWARD) && text.contains("U+6F22"), "{text}");
    assert!(!text.contains("Overfull"), "{text}");
}
