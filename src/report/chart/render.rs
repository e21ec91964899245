//! Laying out and drawing a chart.

use super::axis::Axis;
use super::data::{Chart, Datum, Series, Style};
use super::legend::{self, Look, MARKER, TEXT};
use crate::report::scene::{Colour, Point, Recorder, Text, UNITS};
use crate::report::{Rich, Scene};
use anyhow::{Result, anyhow};
use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::{
    ChartBuilder, ChartContext, Color, IntoDrawingArea, LineSeries, Polygon, RGBColor, Rectangle,
};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The width of the figure and the height of its plot, in points, for one and for two columns of a journal.
const SIZES: [Point; 2] = [(246.0, 140.0), (504.0, 230.0)];
const LABEL: f32 = 8.5;
/// Beyond this many points a line has no markers.
const MAX_MARKERS: usize = 45;
/// The most cells along a side of a heat map.
const MAX_CELLS: usize = 150;

type Plot<'a, 'b> = ChartContext<'a, Recorder<'b>, Cartesian2d<Axis, Axis>>;

fn rgb(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

fn units(points: f32) -> u32 {
    (points * UNITS).round() as u32
}

/// The borders of cells around some values, which are spaced evenly if there are too many.
fn borders(values: impl Iterator<Item = f64>, is_log: bool) -> Vec<f64> {
    let mut values: Vec<f64> = values
        .map(|value| if is_log { value.ln() } else { value })
        .collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    if let [low, .., high] = values[..] {
        let is_dense = !is_log
            && values.iter().all(|value| value.fract() == 0.0)
            && high - low < 2.0 * values.len() as f64;
        let steps = if values.len() > MAX_CELLS {
            MAX_CELLS - 1
        } else if is_dense {
            (high - low) as usize
        } else {
            0
        };
        if steps > 0 {
            values = (0..=steps)
                .map(|i| low + (high - low) * i as f64 / steps as f64)
                .collect();
        }
    }
    let outer = |a: Option<&f64>, b: Option<&f64>, sign: f64| {
        a.map(|a| b.map_or(a + sign / 2.0, |b| a + (a - b) / 2.0))
    };
    let first = outer(values.first(), values.get(1), -1.0);
    let last = outer(values.last(), values.iter().nth_back(1), 1.0);
    let inner = values.windows(2).map(|pair| pair[0].midpoint(pair[1]));
    first
        .into_iter()
        .chain(inner)
        .chain(last)
        .map(|border| if is_log { border.exp() } else { border })
        .collect()
}

/// A heat map's cells, by their corners, with their values.
fn cells(chart: &Chart) -> Vec<([(f64, f64); 2], f64)> {
    let points = || {
        chart
            .series
            .iter()
            .filter(|series| series.style == Style::Cells)
            .flat_map(|series| &series.points)
    };
    let xs = borders(points().map(|p| p.x), chart.figure.log_x);
    let ys = borders(points().map(|p| p.y), chart.figure.log_y);
    let mut sums = BTreeMap::<_, (f64, f64)>::new();
    for point in points() {
        let place = |borders: &[f64], value| {
            borders
                .partition_point(|&border| border <= value)
                .clamp(1, borders.len() - 1)
        };
        let sum = sums
            .entry((place(&xs, point.x), place(&ys, point.y)))
            .or_default();
        *sum = (sum.0 + point.z, sum.1 + 1.0);
    }
    let value = |(sum, count): (f64, f64)| {
        if chart.figure.value.is_some() {
            sum / count
        } else {
            sum
        }
    };
    sums.into_iter()
        .map(|((i, j), sum)| ([(xs[i - 1], ys[j - 1]), (xs[i], ys[j])], value(sum)))
        .collect()
}

fn axes(chart: &Chart, cells: &[([(f64, f64); 2], f64)], size: Point) -> (Axis, Axis) {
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
    let reach = if figure.log_y { 5.0 } else { 3.0 };
    for Datum { x, y, .. } in chart
        .series
        .iter()
        .filter(|series| series.style == Style::Curve)
        .flat_map(|series| &series.points)
    {
        xs.push(*x);
        ys.extend(
            (measured().next().is_none() || (-reach..=1.0 + reach).contains(&data.fraction(*y)))
                .then_some(y),
        );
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
    let is_legible = |axis: &Axis| {
        let room = |pair: &[(f64, String)]| {
            (axis.fraction(pair[1].0) - axis.fraction(pair[0].0)) as f32 * (size.0 - 50.0)
        };
        axis.ticks
            .windows(2)
            .all(|pair| room(pair) > Rich::plain(&pair[1].1).width(TEXT) + 7.0)
    };
    (
        (3..=(size.0 / 25.0) as usize)
            .rev()
            .map(x_axis)
            .find(is_legible)
            .unwrap_or_else(|| x_axis(2)),
        y,
    )
}

pub(super) fn render(chart: &Chart) -> Result<Scene> {
    let (width, plot_height) = SIZES[usize::from(chart.figure.columns == Some(2))];
    let cells = cells(chart);
    let (x_axis, y_axis) = axes(chart, &cells, (width, plot_height));
    let widest = |axis: &Axis| {
        axis.ticks
            .iter()
            .map(|tick| Rich::plain(&tick.1).width(TEXT))
            .fold(0.0, f32::max)
    };
    let left = widest(&y_axis) + 22.0;
    let right = (widest(&x_axis) / 2.0).max(5.0);
    let bottom = 28.0;
    let inner = width - left - right;

    let mut scene = Scene {
        width,
        height: 3.0,
        marks: Vec::new(),
    };
    let title = Text::new(
        Rich::marked(&chart.figure.title),
        (width / 2.0, 12.0),
        9.0,
        0.5,
    )
    .fitted(width - 8.0);
    scene.height += if title.rich.is_empty() { 0.0 } else { 15.0 };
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
    let heaviest = chart
        .series
        .iter()
        .filter(|series| series.style == Style::Marks)
        .flat_map(|series| &series.points)
        .fold(1.0, |most, point| point.z.max(most));
    let sizes = (heaviest > 1.0).then(|| format!("largest mark: {heaviest} graphs"));
    let note = sizes
        .into_iter()
        .chain((!chart.note.is_empty()).then(|| chart.note.clone()))
        .collect::<Vec<_>>()
        .join("; ");
    scene.paste(
        legend::legend(&chart.series, &note, inner),
        (left, scene.height),
    );
    let top = scene.height + 4.0;
    scene.height = top + plot_height + bottom;
    scene.write(
        Text::new(
            chart.x_label.clone(),
            (left + inner / 2.0, scene.height - 4.5),
            LABEL,
            0.5,
        )
        .fitted(inner),
    );
    scene.write(Text {
        upright: true,
        ..Text::new(
            chart.y_label.clone(),
            (10.5, top + plot_height / 2.0),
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
    let draw = || -> Result<(), Box<dyn std::error::Error + '_>> {
        let area = Recorder(&scene).into_drawing_area();
        let mut builder = ChartBuilder::on(&area);
        builder
            .margin_top(units(top))
            .margin_right(units(right))
            .x_label_area_size(units(bottom))
            .y_label_area_size(units(left));
        let mut plot = builder.build_cartesian_2d(x_axis, y_axis.clone())?;
        plot.configure_mesh()
            .bold_line_style(RGBColor(232, 232, 232).stroke_width(units(0.4)))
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
            draw_series(&mut plot, &scene, series, look, &y_axis, heaviest)
        })
    };
    draw().map_err(|error| anyhow!("cannot draw the figure: {error}"))?;
    Ok(scene.into_inner())
}

fn place(plot: &Plot, point: &Datum) -> Point {
    let (x, y) = plot.backend_coord(&(point.x, point.y));
    (x as f32 / UNITS, y as f32 / UNITS)
}

/// The lowest and highest point in each narrow strip, which look the same as all of them.
fn thinned(plot: &Plot, points: &[Datum]) -> Vec<Datum> {
    let strips =
        points.chunk_by(|a, b| (3.0 * place(plot, a).0) as i32 == (3.0 * place(plot, b).0) as i32);
    let extremes = |strip: &[Datum]| {
        let by_height = |a: &&Datum, b: &&Datum| a.y.total_cmp(&b.y);
        let mut ends: Vec<Datum> = strip
            .iter()
            .min_by(by_height)
            .into_iter()
            .chain(strip.iter().max_by(by_height))
            .copied()
            .collect();
        ends.sort_by(|a, b| a.x.total_cmp(&b.x));
        ends.dedup_by_key(|point| point.x);
        ends
    };
    strips.flat_map(extremes).collect()
}

fn draw_series<'b>(
    plot: &mut Plot<'_, 'b>,
    scene: &RefCell<Scene>,
    series: &Series,
    look: Look,
    y_axis: &Axis,
    heaviest: f64,
) -> Result<(), Box<dyn std::error::Error + 'b>> {
    let points = &series.points;
    match series.style {
        Style::Cells => {}
        Style::Bars(width) => {
            let bar = |p: &Datum| {
                Rectangle::new(
                    [(p.x - width / 2.0, y_axis.low), (p.x + width / 2.0, p.y)],
                    rgb(look.bar_colour()).filled(),
                )
            };
            plot.draw_series(points.iter().map(bar))?;
        }
        Style::Curve => {
            let is_inside = |point: &Datum| (y_axis.low..=y_axis.high).contains(&point.y);
            for stretch in points.split(|point| !is_inside(point)) {
                let mut places: Vec<_> = stretch.iter().map(|point| place(plot, point)).collect();
                if let [(x, y)] = places[..] {
                    places = vec![(x - 8.0, y), (x + 8.0, y)];
                }
                scene.borrow_mut().marks.extend(look.dashed(&places));
            }
        }
        Style::Line => {
            let line = thinned(plot, points)
                .into_iter()
                .map(|point| (point.x, point.y));
            plot.draw_series(LineSeries::new(
                line,
                rgb(look.colour).stroke_width(units(0.9)),
            ))?;
            // A long line still gets a few markers, to match it with the legend in greyscale.
            let stride = if points.len() <= MAX_MARKERS {
                1
            } else {
                points.len() / 8
            };
            scene.borrow_mut().marks.extend(
                points
                    .iter()
                    .skip(stride / 2)
                    .step_by(stride)
                    .map(|point| look.marker(place(plot, point), MARKER)),
            );
        }
        Style::Marks => {
            // Of marks that would hide one another, the heaviest stands for all.
            let mut marks = BTreeMap::new();
            let grain = if points.len() > 5000 { 2.0 } else { 0.25 };
            for point in points {
                let (x, y) = place(plot, point);
                let kept = marks
                    .entry(((x / grain) as i32, (y / grain) as i32))
                    .or_insert(((x, y), point.z));
                kept.1 = kept.1.max(point.z);
            }
            let base = if marks.len() > 1000 {
                0.9
            } else if heaviest > 1.0 {
                1.2
            } else {
                MARKER
            };
            let radius = |weight: f64| {
                base * (1.0 + 2.0 * (weight.max(1.0).ln() / heaviest.max(20.0).ln()) as f32)
            };
            scene.borrow_mut().marks.extend(
                marks
                    .into_values()
                    .map(|(at, weight)| look.marker(at, radius(weight))),
            );
        }
    }
    Ok(())
}
