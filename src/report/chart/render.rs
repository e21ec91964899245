//! Laying out and drawing a chart.

use super::axis::Axis;
use super::cells::{self, Cell};
use super::data::{Chart, Datum, Style};
use super::legend::{self, MarkSizes, TEXT};
use super::series::{draw_series, rgb, thinned, units};
use crate::report::scene::{Colour, Point, Recorder, Text};
use crate::report::{Rich, Scene};
use anyhow::{Result, anyhow};
use plotters::prelude::{ChartBuilder, Color, IntoDrawingArea, Polygon, RGBColor, Rectangle};
use std::cell::RefCell;

/// The width of the figure and the height of its plot, in points, for one and for two columns of a journal.
const SIZES: [Point; 2] = [(246.0, 140.0), (504.0, 230.0)];
const LABEL: f32 = 9.5;
const TITLE: f32 = 10.0;
/// How far beyond the data, in parts of their range, the plot grows for a formula: for one that runs
/// among them, and for one that is mostly out of their range, on a linear and on a logarithmic scale.
const NEAR_REACH: f64 = 0.2;
const FAR_REACH: [f64; 2] = [3.0, 5.0];
/// The room that a tick's label needs beside the next, in points.
const TICK_GAP: f32 = 7.0;
/// The shades of successive periods.
const BANDS: [RGBColor; 2] = [RGBColor(222, 233, 243), RGBColor(240, 245, 250)];
/// The blank between a label and the edge of the figure, in points.
const MARGIN: f32 = 2.5;

fn axes(chart: &Chart, cells: &[Cell], size: Point) -> (Axis, Axis) {
    let figure = chart.figure;
    let measured = || {
        chart
            .series
            .iter()
            .filter(|series| series.style != Style::Curve)
            .flat_map(|series| series.points.iter().map(move |p| (series.style, *p)))
    };
    let (mut xs, mut ys): (Vec<f64>, Vec<f64>) = cells.iter().flat_map(|cell| cell.0).unzip();
    for (style, Datum { x, y, z }) in measured() {
        let (across, up) = match style {
            Style::Bars(width) => (width / 2.0, [if figure.log_y { 0.5 } else { 0.0 }, y]),
            Style::Line => (0.0, [y - z, y + z]),
            _ => (0.0, [y, y]),
        };
        xs.extend([x - across, x + across]);
        ys.extend(up);
    }
    // A bound that runs far from the data leaves the plot rather than flatten them.
    let data = Axis::new(ys.iter().copied(), false, figure.log_y, 0.0, 1);
    for curve in chart.series.iter().filter(|one| one.style == Style::Curve) {
        let is_within = |reach: f64, point: &Datum| {
            measured().next().is_none() || (-reach..=1.0 + reach).contains(&data.fraction(point.y))
        };
        let near = curve.points.iter().filter(|p| is_within(NEAR_REACH, p));
        let reach = match 2 * near.count() >= curve.points.len() {
            true => NEAR_REACH,
            false => FAR_REACH[usize::from(figure.log_y)],
        };
        xs.extend(curve.points.iter().map(|point| point.x));
        let shown = curve.points.iter().filter(|point| is_within(reach, point));
        ys.extend(shown.map(|point| point.y));
    }
    let is_whole = |coordinate: fn(&Datum) -> f64| {
        measured().next().is_some()
            && measured().all(|(_, point)| coordinate(&point).fract() == 0.0)
    };
    let is_bars = chart
        .series
        .iter()
        .any(|series| matches!(series.style, Style::Bars(_)));
    let wide_bars = chart
        .series
        .iter()
        .all(|series| matches!(series.style, Style::Bars(width) if width * chart.series.len() as f64 > 0.8));
    let padding = if cells.is_empty() { 0.045 } else { 0.0 };
    let mut y = Axis::new(
        ys.into_iter(),
        is_whole(|point| point.y),
        figure.log_y,
        padding,
        (size.1 / 19.0) as usize,
    );
    if is_bars && !figure.log_y {
        y.low = 0.0;
    }
    // Fewer ticks, until their labels keep apart.
    let x_axis = |most| {
        Axis::new(
            xs.iter().copied(),
            is_whole(|point| point.x) || is_bars && wide_bars,
            figure.log_x,
            padding,
            most,
        )
    };
    let gap =
        |label: &str| f64::from((Rich::marked(label).width(TEXT) + TICK_GAP) / (size.0 - 50.0));
    let is_legible = |axis: &Axis| {
        let room = |pair: &[(f64, String)]| axis.fraction(pair[1].0) - axis.fraction(pair[0].0);
        let mut pairs = axis.ticks.windows(2);
        pairs.all(|pair| room(pair) > gap(&pair[1].1))
    };
    let mut candidates = (3..=(size.0 / 25.0) as usize).rev().map(x_axis);
    let mut x = candidates.find(is_legible).unwrap_or_else(|| x_axis(2));
    if let Some(values) = cells::uneven_values(chart, |point| point.x, figure.log_x) {
        x.tick_at(&values, gap);
    }
    if let Some(values) = cells::uneven_values(chart, |point| point.y, figure.log_y) {
        y.tick_at(&values, |_| f64::from((TEXT + TICK_GAP) / size.1));
    }
    (x, y)
}

/// How far a label reaches above and below its baseline. All but tall formulas get the same room.
fn extent(label: &Rich, size: f32) -> [f32; 2] {
    let setting = label.setting();
    [setting.height.max(0.85), setting.depth.max(0.3)].map(|ems| ems * size)
}

pub(super) fn render(chart: &Chart) -> Result<Scene> {
    let (width, plot_height) = SIZES[usize::from(chart.figure.columns == Some(2))];
    let cells = cells::cells(chart);
    let (x_axis, y_axis) = axes(chart, &cells, (width, plot_height));
    let widest = |axis: &Axis| {
        axis.ticks
            .iter()
            .map(|tick| Rich::marked(&tick.1).width(TEXT))
            .fold(0.0, f32::max)
    };
    let title = Rich::marked(&chart.figure.title);
    let [x_above, x_below] = extent(&chart.x_label, LABEL);
    let [y_above, y_below] = extent(&chart.y_label, LABEL);
    let [title_above, title_below] = extent(&title, TITLE);
    let left = MARGIN + y_above + y_below + widest(&y_axis) + 9.0;
    let right = (widest(&x_axis) / 2.0).max(5.0);
    let bottom = 15.0 + x_above + x_below + MARGIN;
    let inner = width - left - right;

    let mut scene = Scene::blank(width, 3.0);
    let baseline = (width / 2.0, scene.height + title_above);
    let title = Text::new(title, baseline, TITLE, 0.5).fitted(width - 8.0);
    if !title.rich.is_empty() {
        scene.height += title_above + title_below + 4.0;
    }
    scene.write(title);
    let is_counted = chart.figure.value.is_none();
    let spread = cells.iter().map(|cell| cell.1).fold(0.0, f64::max)
        / cells.iter().map(|cell| cell.1).fold(f64::MAX, f64::min);
    let scale = Axis::new(
        cells.iter().map(|cell| cell.1),
        cells.iter().all(|cell| cell.1.fract() == 0.0),
        is_counted && spread > 50.0,
        0.0,
        5,
    );
    if !cells.is_empty() {
        let default = || {
            chart
                .figure
                .value
                .as_ref()
                .map_or(Rich::plain("graphs"), Rich::math)
        };
        let label = chart
            .figure
            .labels
            .first()
            .map_or_else(default, |label| Rich::marked(label));
        scene.paste(
            legend::colour_bar(label, &scale, inner),
            (left, scene.height),
        );
    }
    let sizes = MarkSizes::of(&chart.series);
    scene.paste(
        legend::legend(&chart.series, sizes, &chart.note, inner),
        (left, scene.height),
    );
    let top = scene.height + 4.0;
    scene.height = top + plot_height + bottom;
    scene.write(
        Text::new(
            chart.x_label.clone(),
            (left + inner / 2.0, scene.height - MARGIN - x_below),
            LABEL,
            0.5,
        )
        .fitted(inner),
    );
    scene.write(Text {
        upright: true,
        ..Text::new(
            chart.y_label.clone(),
            (MARGIN + y_above, top + plot_height / 2.0),
            LABEL,
            0.5,
        )
        .fitted(plot_height)
    });
    if chart.series.iter().all(|series| series.points.is_empty()) {
        scene.write(Text::new(
            Rich::plain("no data"),
            (left + inner / 2.0, top + plot_height / 2.0 - 4.0),
            LABEL,
            0.5,
        ));
    }

    let scene = RefCell::new(scene);
    let draw =
        || -> Result<(), Box<dyn std::error::Error + '_>> {
            let area = Recorder(&scene).into_drawing_area();
            let mut builder = ChartBuilder::on(&area);
            builder
                .margin_top(units(top))
                .margin_right(units(right))
                .x_label_area_size(units(bottom))
                .y_label_area_size(units(left));
            let mut plot = builder.build_cartesian_2d(x_axis, y_axis.clone())?;
            // The axis cuts the last period short.
            let length = chart
                .figure
                .period
                .map_or(0.0, |length| length.get() as f64);
            plot.draw_series(chart.periods.iter().zip(BANDS.iter().cycle()).map(
                |(start, shade)| {
                    let corners = [
                        (start - 0.5, y_axis.low),
                        (start + length - 0.5, y_axis.high),
                    ];
                    Rectangle::new(corners, shade.filled())
                },
            ))?;
            plot.configure_mesh()
                .bold_line_style(RGBColor(226, 226, 226).stroke_width(units(0.4)))
                .axis_style(rgb(Colour::INK).stroke_width(units(0.6)))
                .set_all_tick_mark_size(units(2.5))
                .label_style(("serif", units(TEXT)))
                .draw()?;
            plot.draw_series(cells.iter().map(|&(corners, value)| {
                Rectangle::new(
                    corners,
                    rgb(legend::shade(scale.fraction(value)))
                        .filled()
                        .stroke_width(units(0.2)),
                )
            }))?;
            let looks: Vec<_> = chart
                .series
                .iter()
                .zip(legend::looks(&chart.series))
                .collect();
            for (series, look) in looks.iter().filter(|(series, _)| {
                series.style == Style::Line && series.points.iter().any(|point| point.z > 0.0)
            }) {
                let points = thinned(&plot, &series.points);
                let outline = points
                    .iter()
                    .map(|p| (p.x, p.y + p.z))
                    .chain(points.iter().rev().map(|p| (p.x, p.y - p.z)));
                plot.draw_series([Polygon::new(
                    outline.collect::<Vec<_>>(),
                    rgb(look.colour.towards(Colour::WHITE, 0.78))
                        .filled()
                        .stroke_width(units(0.6)),
                )])?;
            }
            looks.iter().try_for_each(|&(series, look)| {
                draw_series(&mut plot, &scene, series, look, &y_axis, sizes)
            })
        };
    draw().map_err(|error| anyhow!("cannot draw the figure: {error}"))?;
    Ok(scene.into_inner())
}
