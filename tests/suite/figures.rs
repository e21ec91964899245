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
