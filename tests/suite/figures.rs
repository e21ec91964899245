use crate::support::Desk;

const AWKWARD: &str = r"a<b & c_d 5% \e";
const TREES: &str = "graphgames solve n,gamma_g,leaves --graphs 'trees n=2..10' > t.csv";

fn texts(svg: &str) -> Vec<&str> {
    svg.lines()
        .filter_map(|line| line.strip_suffix("</text>")?.split_once('>'))
        .map(|(_, text)| text)
        .collect()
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

#[test]
#[ignore = "needs pdflatex with TikZ and booktabs, and pdftotext"]
fn a_paper_with_a_figure_a_drawing_and_tables_compiles() {
    let desk = Desk::new();
    awkward_run(&desk);
    desk.pipe(
        format!("{AWKWARD}\tx\nx\t[$#^~{{}}]"),
        "draw --out drawing.tex",
    )
    .exits(0);
    desk.shell(&format!(
        "{TREES}; graphgames plot t.csv -x n -y 'max(gamma_g)' -y 'ceil(n/2)' --out plot.tex"
    ))
    .exits(0);
    let body = r"\includegraphics{e/figures/f.pdf}\par\input{drawing}\par\input{plot}\par\input{e/claims}\par\input{e/summary}";
    desk.write("paper.tex", format!(r"\documentclass{{article}}\usepackage{{graphicx,tikz,booktabs}}\begin{{document}}{body}\end{{document}}"));
    let text = desk
        .shell(
            "pdflatex -halt-on-error -interaction=nonstopmode paper.tex && pdftotext paper.pdf -",
        )
        .exits(0);
    assert!(text.contains(AWKWARD), "{text}");
}
