//! LaTeX tables that stay on the page, and need only the booktabs package.

use super::Rich;

/// In 10 pt type, this many points fit a line of `article` in any of its sizes, after an indent.
const LINE_WIDTH: f32 = 310.0;
const FONT_SIZE: f32 = 10.0;
/// Twice LaTeX's `\tabcolsep`.
const COLUMN_GAP: f32 = 12.0;
/// A wider column has its cells broken into lines. Two of them fit side by side.
const WIDEST_COLUMN: f32 = 140.0;
/// A longer table is cut into parts, between which a page can break.
const MOST_LINES: usize = 32;

const RAGGED: &str = r"\raggedright\let\\\tabularnewline ";

fn line(cells: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(cells).join(" & ") + " \\\\\n"
}

/// The ranges that cut `sizes` into as few runs as have sums of at most `room`.
fn runs(sizes: impl Iterator<Item = f32>, room: f32) -> Vec<std::ops::Range<usize>> {
    let mut runs = Vec::new();
    let mut run = 0..0;
    let mut used = 0.0;
    for size in sizes {
        if used + size > room && !run.is_empty() {
            runs.push(run.clone());
            run.start = run.end;
            used = 0.0;
        }
        used += size;
        run.end += 1;
    }
    runs.push(run);
    runs
}

/// A table whose first row and first column are headings. If it is too wide or too long for a
/// page, it becomes several, which each repeat the headings.
pub(super) fn grid(rows: &[Vec<Rich>]) -> String {
    let measure = |row: &Vec<Rich>| row.iter().map(|cell| cell.width(FONT_SIZE)).collect();
    let widths: Vec<Vec<f32>> = rows.iter().map(measure).collect();
    let natural: Vec<f32> = (0..rows[0].len())
        .map(|column| widths.iter().map(|row| row[column]).fold(0.0, f32::max))
        .collect();
    let is_broken = |column: usize| natural[column] > WIDEST_COLUMN;
    let room_for = |column: usize| natural[column].min(WIDEST_COLUMN) + COLUMN_GAP;
    let lines_of = |row: &Vec<f32>| match row.iter().copied().fold(0.0, f32::max) {
        ..=WIDEST_COLUMN => 1.0,
        // Ragged lines are not full.
        widest => (1.3 * widest / WIDEST_COLUMN).ceil(),
    };
    let panels = runs((1..natural.len()).map(room_for), LINE_WIDTH - room_for(0));
    let blocks = runs(widths[1..].iter().map(lines_of), MOST_LINES as f32);

    let mut parts = Vec::new();
    for panel in panels {
        let columns: Vec<_> = [0].into_iter().chain(panel.map(|i| i + 1)).collect();
        let format = |&column: &usize| match column {
            _ if is_broken(column) => format!("p{{{}em}}", WIDEST_COLUMN / FONT_SIZE),
            0 => "l".into(),
            _ => "r".into(),
        };
        let format: String = columns.iter().map(format).collect();
        let row = |row: &Vec<Rich>| {
            line(columns.iter().map(|&column| match is_broken(column) {
                true => format!("{RAGGED}{}", row[column].to_breakable_latex()),
                false => row[column].to_latex(),
            }))
        };
        for block in &blocks {
            let header = row(&rows[0]);
            let body: String = rows[1..][block.clone()].iter().map(row).collect();
            parts.push(format!(
                "\\begin{{tabular}}{{{format}}}\n\\toprule\n{header}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n"
            ));
        }
    }
    parts.join("\\par\\bigskip\n")
}

/// A table of prose as wide as the text, whose columns take these `shares` of it. Each row is a
/// `tabular` of its own, so that a page can break after it.
pub(super) struct Flowing {
    format: String,
    text: String,
}

impl Flowing {
    pub fn new(shares: &[f32]) -> Self {
        let gaps = 2 * (shares.len() - 1);
        let column =
            |share: &f32| format!(r"p{{{share}\dimexpr\linewidth-{gaps}\tabcolsep-1pt\relax}}");
        let columns: String = shares.iter().map(column).collect();
        Self {
            format: format!("@{{}}{columns}@{{}}"),
            text: String::new(),
        }
    }

    pub fn heading(&mut self, heading: &Rich) {
        self.text += &format!(
            "\\par\\bigskip\\noindent\\textbf{{{}}}\\par\\nobreak\\smallskip\n",
            heading.to_breakable_latex()
        );
    }

    /// Adds a row of LaTeX below one of booktabs's rules, or none.
    pub fn row(&mut self, rule: &str, cells: impl IntoIterator<Item = String>) {
        let cells = line(cells.into_iter().map(|cell| format!("{RAGGED}{cell}")));
        self.text += &format!("\\graphgamesrow{{{rule}\n{cells}}}\n");
    }

    /// Keeps the last row on a page with the next.
    pub fn hold(&mut self) {
        self.text += "\\nobreak\n";
    }

    pub fn end_table(&mut self) {
        self.text += "\\nobreak\\smallskip\\hrule height\\heavyrulewidth\n";
    }

    pub fn finish(self) -> String {
        format!(
            "\\par\\begingroup\\footnotesize\\raggedright\\setlength{{\\parskip}}{{0pt plus 2pt}}\\setlength{{\\tabcolsep}}{{4pt}}\n\
             \\def\\graphgamesrow#1{{\\noindent\\begin{{tabular}}[b]{{{}}}#1\\end{{tabular}}\\par}}\n{}\\par\\endgroup\n",
            self.format, self.text
        )
    }
}
